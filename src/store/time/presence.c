/*
 * presence.c
 *	  For how much of a step each source was there.
 */
#include "postgres.h"

#include "core/array.h"
#include "core/sort.h"
#include "store/time/presence.h"

typedef struct Span
{
	int64 since;
	int64 until;
} Span;

/* The stays that overlap a span. */
static Stays
stays_within(Stays stays, Span span)
{
	uint32 low = 0;
	uint32 end;

	for (uint32 high = stays.count; low < high;)
	{
		uint32 middle = low + (high - low) / 2;

		if (stays.items[middle].until <= span.since)
			low = middle + 1;
		else
			high = middle;
	}
	for (end = low; end < stays.count && stays.items[end].since < span.until; end++)
		CHECK_FOR_INTERRUPTS();
	return (Stays){stays.items + low, end - low};
}

/* The tails of all stays, to be passed in the order of their starts. */
typedef struct Tails
{
	Span *items;
	SortItem *order;
	uint32 count;
	uint32 passed;
	int64 reach; /* how far those that have been passed go */
} Tails;

static Tails
list_tails(const Stays *stays, uint32 nsources)
{
	Tails tails = {.reach = -FOREVER};
	size_t count = 0;

	foreach_index(source, nsources)
		count += stays[source].count;
	tails.items = array_new(Span, count);
	tails.order = array_new(SortItem, count);
	foreach_index(source, nsources)
		foreach_index(i, stays[source].count)
		{
			const Stay *stay = &stays[source].items[i];

			tails.items[tails.count] = (Span){stay->last, stay->until};
			tails.order[tails.count] = (SortItem){time_key(stay->last), tails.count};
			tails.count++;
		}
	sort_items(tails.order, tails.count, NULL, NULL);
	return tails;
}

/* How far the tails go that start before a time.  The times must not fall. */
static int64
tails_reach(Tails *tails, int64 time)
{
	for (; tails->passed < tails->count; tails->passed++)
	{
		const Span *tail = &tails->items[tails->order[tails->passed].index];

		if (tail->since >= time)
			break;
		tails->reach = Max(tails->reach, tail->until);
	}
	return tails->reach;
}

/*
 * A pod that is replaced just after a step starts has no snapshot in it, so the
 * step cannot count it, and its successor is not there yet.  Leaving that
 * moment out keeps a rolling deploy from showing as a dip.
 */
static Span
after_handover(Span step, const Stays *visitors, uint32 count, int64 unseen_until)
{
	int64 last_arrival = step.since;

	foreach_index(i, count)
	{
		const Stay *stay = visitors[i].items;

		if (visitors[i].count > 0 && stay->since <= step.since + stay->interval)
			last_arrival = Max(last_arrival, stay->since);
	}
	return (Span){Max(step.since, Min(last_arrival, unseen_until)), step.until};
}

static int64
length_within(const Stay *stay, Span span)
{
	return Max(Min(stay->until, span.until) - Max(stay->since, span.since), 0);
}

/* The time in a span for which any of the visitors is present. */
static int64
joint_length(const Stays *visitors, uint32 count, Span span)
{
	size_t total = 0;
	const Stay **stays;
	SortItem *order;
	uint32 nstays = 0;
	int64 length = 0;

	foreach_index(i, count)
		total += visitors[i].count;
	stays = array_new(const Stay *, total);
	order = array_new(SortItem, total);
	foreach_index(i, count)
		foreach_index(j, visitors[i].count)
		{
			stays[nstays] = &visitors[i].items[j];
			order[nstays] = (SortItem){time_key(stays[nstays]->since), nstays};
			nstays++;
		}
	sort_items(order, nstays, NULL, NULL);
	foreach_index(i, nstays)
	{
		const Stay *stay = stays[order[i].index];

		length += length_within(stay, span);
		span.since = Max(span.since, stay->until);
	}
	pfree(stays);
	pfree(order);
	return length;
}

/* A delta at the very start of a step stands for none of it; alone, it still counts. */
static double
share_of(Stays visitor, Span span, int64 joint)
{
	int64 own = 0;

	foreach_index(i, visitor.count)
		own += length_within(&visitor.items[i], span);
	return joint > 0 ? (double) own / (double) joint : 1;
}

static int
compare_source_ids(const void *id, const void *source)
{
	RETURN_IF_ORDERED(*(const int64 *) id, ((const SourceRuns *) source)->source);
	return 0;
}

static Span
step_of(const Visit *visit, bool backward)
{
	Span step = {time_bounded(visit->since), time_bounded(visit->until)};

	return backward ? (Span){-step.until, -step.since} : step;
}

double *
presence_shares(const SourceRuns *sources, uint32 nsources, const Visit *visits, uint32 nvisits,
				bool backward)
{
	const Stays *stays = stays_find(sources, nsources, backward);
	Stays *visitors = array_zeroed(Stays, nvisits);
	SortItem *order = array_new(SortItem, nvisits);
	double *shares = array_new(double, nvisits);
	Tails tails = list_tails(stays, nsources);

	foreach_index(i, nvisits)
		order[i] = (SortItem){time_key(step_of(&visits[i], backward).since), i};
	sort_items(order, nvisits, NULL, NULL);

	for (uint32 first = 0, end = 0; first < nvisits; first = end)
	{
		Span step = step_of(&visits[order[first].index], backward);
		int64 joint;

		for (; end < nvisits && order[end].key == order[first].key; end++)
		{
			const SourceRuns *source = bsearch(&visits[order[end].index].source, sources, nsources,
											   sizeof(SourceRuns), compare_source_ids);

			if (source != NULL)
				visitors[end] = stays_within(stays[source - sources], step);
		}

		/* In the mirror, a snapshot right on this edge is another step's. */
		step = after_handover(step, visitors + first, end - first,
							  tails_reach(&tails, step.since + backward));
		joint = joint_length(visitors + first, end - first, step);
		for (uint32 i = first; i < end; i++)
			shares[order[i].index] = share_of(visitors[i], step, joint);
	}
	return shares;
}
