/*
 * first_samples.c
 *	  Holding back each thread's first allocation sample, and weighing it.
 */
#include "postgres.h"

#include "core/profile_limits.h"
#include "format/jfr/first_samples.h"
#include "utils/memutils.h"

#define MAX_THREADS (1U << 22)

typedef struct JfrAllocator
{
	bool has_no_past;
	bool has_first;
	int64 first_ticks;
	JfrSample first;
	JfrWeights later;
} JfrAllocator;

static void
forget_threads(JfrFirstSamples *firsts)
{
	MemoryContext caller = MemoryContextSwitchTo(firsts->context);

	MemoryContextReset(firsts->context);
	*firsts = (JfrFirstSamples){.context = firsts->context};
	id_map_init(&firsts->ids, 0);
	MemoryContextSwitchTo(caller);
}

void
jfr_first_samples_init(JfrFirstSamples *firsts)
{
	firsts->context =
		AllocSetContextCreate(CurrentMemoryContext, "JFR threads", ALLOCSET_DEFAULT_SIZES);
	forget_threads(firsts);
}

/*
 * A thread keeps its key from chunk to chunk.  NULL for none, and for a virtual one,
 * whose samples go on from those of whichever thread carries it.
 */
static JfrAllocator *
allocator_of(JfrFirstSamples *firsts, JfrChunk *chunk, const JfrStruct *event, JfrRole role)
{
	JfrStruct thread;
	uint32 index;

	if (jfr_constant(chunk, event, role) == NULL)
		return NULL;
	index = id_map_find(&firsts->ids, event->values[role]);
	if (likely(index != NO_INDEX))
		return &firsts->threads[index];
	if (!jfr_follow(chunk, event, role, &thread) || jfr_number(&thread, ROLE_VIRTUAL) != 0)
		return NULL;

	index = firsts->nthreads++;
	check_limit(firsts->nthreads, MAX_THREADS, "threads in its JFR recording");
	array_reserve(firsts->context, firsts->threads, firsts->capacity, firsts->nthreads);
	id_map_add(&firsts->ids, event->values[role], index);
	firsts->threads[index] = (JfrAllocator){0};
	return &firsts->threads[index];
}

void
jfr_note_thread_start(JfrFirstSamples *firsts, JfrChunk *chunk, const JfrStruct *event)
{
	JfrAllocator *thread = allocator_of(firsts, chunk, event, ROLE_THREAD);

	if (thread != NULL)
		thread->has_no_past = true;
}

static void
add_weight(JfrWeights *weights, int64 weight)
{
	weights->sum += weight;
	weights->count++;
	weights->greatest = Max(weights->greatest, weight);
}

bool
jfr_hold_first_sample(JfrFirstSamples *firsts, JfrChunk *chunk, const JfrStruct *event,
					  JfrSample *sample)
{
	JfrAllocator *thread = allocator_of(firsts, chunk, event, ROLE_EVENT_THREAD);
	int64 ticks = jfr_number(event, ROLE_START_TIME);

	if (thread == NULL)
		return false;

	/* Events are not in the order of their times. */
	if (!thread->has_first || ticks < thread->first_ticks)
	{
		JfrSample held = thread->first;

		thread->first = *sample;
		thread->first_ticks = ticks;
		if (!thread->has_first)
		{
			thread->has_first = true;
			return true;
		}
		*sample = held;
	}
	add_weight(&thread->later, sample->amount);
	add_weight(&firsts->later, sample->amount);
	return false;
}

bool
jfr_release_first_sample(JfrFirstSamples *firsts, JfrSample *sample)
{
	while (firsts->nthreads > 0)
	{
		const JfrAllocator *thread = &firsts->threads[--firsts->nthreads];
		const JfrWeights *peers = thread->later.count > 0 ? &thread->later : &firsts->later;

		if (!thread->has_first)
			continue;
		*sample = thread->first;
		if (!thread->has_no_past && sample->amount > peers->greatest)
			sample->amount = (int64) (peers->sum / Max(peers->count, 1));
		return true;
	}
	forget_threads(firsts);
	return false;
}
