/*
 * slowdown_follow.c
 *	  Summing each group's candidates by block, here or on a member.
 */
#include "postgres.h"

#include "core/damage.h"
#include "core/sort.h"
#include "pg/args.h"
#include "pg/results.h"
#include "store/access/catalog.h"
#include "store/access/language.h"
#include "store/query/slowdown_follow.h"
#include "store/query/slowdown_paths.h"

/* NULL unless the group is compared. */
static const SlowdownScan *
scan_of(const Follower *follower, uint32 group)
{
	return group < follower->count && follower->scans[group].candidates != NULL
			   ? &follower->scans[group]
			   : NULL;
}

static void
follow_sum(void *state, const StoreRow *row, uint32 group, int128 sum)
{
	const Follower *follower = state;
	const SlowdownScan *scan = scan_of(follower, group);

	if (scan != NULL)
		scan->candidates->totals[follower->side][block_holding(scan->sides[follower->side], row->at,
															   row->source_id)] += (double) sum;
}

/* A group with no candidates has no stack looked at. */
static bool
has_candidates(void *state, uint32 group)
{
	const SlowdownScan *scan = scan_of(state, group);

	return scan != NULL && scan->candidates->count > 0;
}

static void
follow_samples(void *state, StoreRow *row, const uint32 *groups, const int64 *values, int64 factor)
{
	const Follower *follower = state;
	uint32 count = row->contents->nsamples;
	SortItem *order = array_new(SortItem, count);
	uint32 *paths = array_zeroed(uint32, count);
	int64 *ordered = array_new(int64, count);
	RowStacks stacks = {0};
	bool is_mixed = false;

	for (uint32 i = 0; i < count; i++)
	{
		order[i] = (SortItem){groups[i], i};
		is_mixed |= groups[i] != groups[0];
	}
	if (is_mixed)
		sort_items(order, count, NULL, NULL);
	for (uint32 first = 0, end = 0; first < count; first = end)
	{
		const SlowdownScan *scan = scan_of(follower, (uint32) order[first].key);
		bool needs_paths = has_candidates(state, (uint32) order[first].key);

		if (needs_paths && stacks.index == NULL)
			stacks = row_stacks_for_paths(row);
		for (; end < count && order[end].key == order[first].key; end++)
		{
			ordered[end] = values[order[end].index];
			if (needs_paths && ordered[end] != 0)
				paths[end] = stack_path(stacks, order[end].index, scan->candidates);
		}
		if (scan != NULL)
			slowdown_candidates_add(
				scan->candidates, follower->side,
				block_holding(scan->sides[follower->side], row->at, row->source_id), paths + first,
				ordered + first, end - first, factor);
	}
}

void
follow_plan(Follower *follower, Datum plan)
{
	GroupReader reader = {follow_sum, .state = follower, .needs_samples = has_candidates};

	foreach_index(group, follower->count)
		if (has_candidates(follower, group))
			reader.take_samples = follow_samples;
	groups_scan(follower->groups, plan, reader);
}

/* A task has each group's labels, blocks and candidates, and a part has their sums in turn. */
void
follow_member(const Follower *follower, Datum plan, int member, const List *groups)
{
	MemoryContext scratch = scratch_begin();
	StringInfo task = makeStringInfo();
	ListCell *cell;
	Cursor part;

	foreach(cell, groups)
	{
		const SlowdownScan *scan = scan_of(follower, lfirst_int(cell));

		if (scan == NULL)
			continue;
		put_group_labels(task, follower->groups, lfirst_int(cell));
		blocks_write_starts(scan->sides[follower->side], task);
		put_varint(task, scan->candidates->count);
		foreach_index(i, scan->candidates->count)
			put_string(task, scan->candidates->names.strings.items[i]);
	}
	if (task->len > 0)
	{
		part = cursor_over(datum_bytes(OidFunctionCall4(
			private_routine("ask_for_block_sums"), NameGetDatum(follower->groups->store),
			Int32GetDatum(member), plan, bytea_datum(buffer_contents(task)))));
		foreach(cell, groups)
		{
			const SlowdownScan *scan = scan_of(follower, lfirst_int(cell));

			if (scan != NULL)
				slowdown_candidates_add_written(scan->candidates, follower->side,
												scan->sides[follower->side]->count, &part);
		}
	}
	scratch_end(scratch, NULL);
}

/* Any reader can send a task.  Its side is the base, as a member sees only one. */
static SlowdownScan
read_scan(Cursor *task, uint32 *ncandidates)
{
	Blocks *blocks = palloc(sizeof(Blocks));
	StringTable names;

	*blocks = blocks_read_starts(task);
	names.count = get_count(task, cursor_remaining(task));
	*ncandidates += names.count;
	check_limit(*ncandidates, MAX_CANDIDATES, "functions that changed in some group");
	names.items = array_new(Slice, names.count);
	foreach_index(i, names.count)
		names.items[i] = get_string(task);
	return (SlowdownScan){.sides[SIDE_BASE] = blocks,
						  .candidates = slowdown_candidates_create(names)};
}

STORE_FUNCTION_INFO(pprof_block_sums_of);
Datum
pprof_block_sums_of(PG_FUNCTION_ARGS)
{
	MemoryContext scratch = scratch_begin();
	Groups groups = groups_create(PG_GETARG_NAME(0), PG_GETARG_DATUM(2), PG_GETARG_DATUM(3));
	Cursor task = cursor_over(slice_arg(fcinfo, 4));
	Follower follower = {&groups, .side = SIDE_BASE};
	StringInfo part = makeStringInfo();
	SlowdownScan *scans = array_new(SlowdownScan, 1);
	uint32 capacity = 1;
	uint32 ncandidates = 0;
	List *order = NIL;
	ListCell *cell;

	while (cursor_remaining(&task) > 0 && continue_unless_interrupted())
	{
		uint32 group = get_group_by_labels(&task, &groups);

		array_reserve(CurrentMemoryContext, scans, capacity, group + 1);
		while (follower.count <= group)
			scans[follower.count++] = (SlowdownScan){0};
		if (scans[group].candidates != NULL)
			report_damage("A group is listed twice.");
		scans[group] = read_scan(&task, &ncandidates);
		order = lappend_int(order, (int) group);
	}
	follower.scans = scans;
	follow_plan(&follower, PG_GETARG_DATUM(1));
	foreach(cell, order)
	{
		const SlowdownScan *scan = &scans[lfirst_int(cell)];

		slowdown_candidates_write(scan->candidates, SIDE_BASE, scan->sides[SIDE_BASE]->count, part);
	}
	return scratch_end(scratch, DatumGetPointer(bytea_datum(buffer_contents(part))));
}
