/*
 * parallel.c
 *	  Sharing a request's rows among parallel workers.
 */
#include "postgres.h"

#include "access/parallel.h"
#include "access/xact.h"
#include "core/damage.h"
#include "optimizer/cost.h"
#include "optimizer/paths.h"
#include "pg/args.h"
#include "pg/results.h"
#include "storage/proc.h"
#include "store/access/catalog.h"
#include "store/access/language.h"
#include "store/members/visit.h"
#include "store/scan/parallel.h"
#include "store/scan/records.h"

#define QUEUE_BYTES 65536

/* The keys of the shared memory.  A queue's is that of the first, plus its worker's number. */
enum
{
	KEY_STATE = 1,
	KEY_STATE_LENGTH,
	KEY_FIRST_QUEUE
};

typedef struct DictionaryList
{
	MemoryContext context;
	int64 *ids;
	uint32 count;
	uint32 capacity;
	int64 bytes;
} DictionaryList;

static void
take_dictionary(void *argument, const Datum *values, const bool *nulls)
{
	DictionaryList *list = argument;

	array_reserve(list->context, list->ids, list->capacity, list->count + 1);
	list->ids[list->count++] = DatumGetInt64(values[0]);
	list->bytes += DatumGetInt64(values[1]);
}

ParallelScan
parallel_scan_plan(Name store, Datum request, int least_work)
{
	DictionaryList list = {CurrentMemoryContext};
	ParallelScan scan = {store, request, .nparticipants = 1};

	/* A worker would know nothing of a visit. */
	if (max_parallel_workers_per_gather == 0 || !IsUnderPostmaster || IsInParallelMode() ||
		OidIsValid(visited_schema()))
		return scan;
	store_read("rollup_dictionaries",
			   (NullableDatum[]){{NameGetDatum(store)}, {record_field(request, "plan")}},
			   take_dictionary, &list);
	if (list.count < 2 || list.bytes < (int64) min_parallel_table_scan_size * BLCKSZ * least_work)
		return scan;
	scan.nparticipants = Min(max_parallel_workers_per_gather + 1, (int64) list.count);
	scan.dictionaries = list.ids;
	scan.ndictionaries = list.count;
	return scan;
}

/* The leader has other rows too, so it is dealt to last. */
bool
parallel_scan_has(const ParallelScan *scan, int64 dictionary)
{
	for (uint32 i = 0; i < scan->ndictionaries; i++)
		if (scan->dictionaries[i] == dictionary)
			return (int) ((i + 1) % scan->nparticipants) == scan->participant;
	return scan->participant == 0;
}

static Slice
serialize_scan(const ParallelScan *scan, Slice task)
{
	StringInfo state = makeStringInfo();

	put_bytes(state, BYTES_OF(*scan->store));
	put_string(state, datum_bytes(scan->request));
	put_varint(state, scan->nparticipants);
	put_string(state,
			   (Slice){(const char *) scan->dictionaries, sizeof(int64) * scan->ndictionaries});
	put_string(state, task);
	return buffer_contents(state);
}

static ParallelScan
restore_scan(Slice bytes, Slice *task)
{
	Cursor state = cursor_over(bytes);
	ParallelScan scan = {array_copy(NameData, get_bytes(&state, sizeof(NameData)).data, 1)};
	Slice dictionaries;

	scan.request = bytea_datum(get_string(&state));
	scan.nparticipants = get_varint(&state);
	dictionaries = get_string(&state);
	scan.dictionaries = array_copy_bytes(dictionaries.data, dictionaries.len);
	scan.ndictionaries = dictionaries.len / sizeof(int64);
	*task = get_string(&state);
	return scan;
}

static void *
allocate_shared(ParallelContext *context, uint64 key, size_t size)
{
	void *memory = shm_toc_allocate(context->toc, size);

	shm_toc_insert(context->toc, key, memory);
	return memory;
}

static ParallelContext *
launch_workers(const char *entry, int count, Slice state)
{
	ParallelContext *context = CreateParallelContext("$libdir/pprof", entry, count);

	shm_toc_estimate_keys(&context->estimator, KEY_FIRST_QUEUE + count);
	shm_toc_estimate_chunk(&context->estimator, state.len);
	shm_toc_estimate_chunk(&context->estimator, sizeof(size_t));
	shm_toc_estimate_chunk(&context->estimator, (size_t) QUEUE_BYTES * count);
	InitializeParallelDSM(context);
	copy_bytes(allocate_shared(context, KEY_STATE, state.len), state.data, state.len);
	*(size_t *) allocate_shared(context, KEY_STATE_LENGTH, sizeof(size_t)) = state.len;
	for (int worker = 0; worker < count; worker++)
		shm_mq_set_receiver(
			shm_mq_create(allocate_shared(context, KEY_FIRST_QUEUE + worker, QUEUE_BYTES),
						  QUEUE_BYTES),
			MyProc);
	LaunchParallelWorkers(context);
	return context;
}

static Slice
receive_result(ParallelContext *context, int worker)
{
	shm_mq_handle *queue =
		shm_mq_attach(shm_toc_lookup(context->toc, KEY_FIRST_QUEUE + worker, false), context->seg,
					  context->worker[worker].bgwhandle);
	Size len;
	void *data;

	if (shm_mq_receive(queue, &len, &data, false) == SHM_MQ_SUCCESS)
		return slice_copy((Slice){data, len});

	/* This raises the worker's own error, if it had one. */
	WaitForParallelWorkersToFinish(context);
	ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
			errmsg("lost connection to parallel worker"));
}

Slice *
parallel_run(ParallelScan leader, Slice task, ParallelWork work, const char *entry)
{
	Slice *results = array_new(Slice, leader.nparticipants);
	ParallelScan scan = leader;
	ParallelContext *context;

	EnterParallelMode();
	context = launch_workers(entry, leader.nparticipants - 1, serialize_scan(&leader, task));
	for (scan.participant = 0; scan.participant < scan.nparticipants; scan.participant++)
		if (scan.participant == 0 || scan.participant > context->nworkers_launched)
			results[scan.participant] = work(&scan, task);
	for (int worker = 0; worker < context->nworkers_launched; worker++)
		results[worker + 1] = receive_result(context, worker);
	WaitForParallelWorkersToFinish(context);
	DestroyParallelContext(context);
	ExitParallelMode();
	return results;
}

void
parallel_worker_main(dsm_segment *segment, shm_toc *contents, ParallelWork work)
{
	shm_mq *queue = shm_toc_lookup(contents, KEY_FIRST_QUEUE + ParallelWorkerNumber, false);
	Slice state = {shm_toc_lookup(contents, KEY_STATE, false),
				   *(size_t *) shm_toc_lookup(contents, KEY_STATE_LENGTH, false)};
	Slice task;
	ParallelScan scan;
	Slice result;

	checked_finfo(); /* a worker loads the library anew, so its leader's may be older */
	scan = restore_scan(state, &task);
	scan.participant = ParallelWorkerNumber + 1;
	result = work(&scan, task);
	shm_mq_set_sender(queue, MyProc);
	shm_mq_send(shm_mq_attach(queue, segment, NULL), result.len, result.data, false, true);
}
