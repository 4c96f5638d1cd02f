/*
 * answers.c
 *	  A query's profile, and the reports on one that need not store it first.
 */
#include "postgres.h"

#include "core/canonical.h"
#include "core/damage.h"
#include "core/writer.h"
#include "ops/edit/compact.h"
#include "ops/report/tree_cut.h"
#include "pg/analysis_args.h"
#include "pg/report_rows.h"
#include "store/access/catalog.h"
#include "store/members/parts.h"
#include "store/query/quick_reports.h"
#include "store/query/summing.h"
#include "store/scan/records.h"

static Name
store_arg(FunctionCallInfo fcinfo)
{
	require_arg(fcinfo, 0, "store");
	return PG_GETARG_NAME(0);
}

static Profile *
sum_arg(FunctionCallInfo fcinfo, int n)
{
	return PG_ARGISNULL(n) ? NULL : sum_request(store_arg(fcinfo), PG_GETARG_DATUM(n), false);
}

/* Takes a task to make a profile, and gives NULL if no sample matches. */
static StoredProfile *
make_profile(Name store, Datum request, Cursor task)
{
	bool is_whole = get_varint(&task) == MAKE_PROFILE;
	Profile *sum = sum_request(store, request, is_whole);
	Granularity granularity;
	uint32 max_nodes;
	StringTable keep_labels;

	if (sum == NULL)
		return NULL;
	if (is_whole)
		return profile_store(sum);
	granularity = get_count(&task, GRANULARITY_PACKAGES);
	max_nodes = get_count(&task, NO_NODE_LIMIT);
	keep_labels.count = get_count(&task, cursor_remaining(&task));
	keep_labels.items = array_new(Slice, keep_labels.count);
	foreach_index(i, keep_labels.count)
		keep_labels.items[i] = get_string(&task);

	/* Where nodes weigh the same, the cut goes by the order of the stored profile. */
	return profile_compact(profile_canonical(sum), granularity, keep_labels, max_nodes);
}

static bool
take_profile(void *profile, Cursor part)
{
	if (cursor_remaining(&part) > 0)
		*(StoredProfile **) profile = (StoredProfile *) DatumGetPointer(
			bytea_datum(get_bytes(&part, cursor_remaining(&part))));
	return true;
}

/* A member that has all the rows makes it there. */
static Datum
profile_result(FunctionCallInfo fcinfo, StringInfo task)
{
	MemoryContext scratch = scratch_begin();
	StoredProfile *profile = NULL;

	if (!PG_ARGISNULL(1) && plan_has_sole_member(record_field(PG_GETARG_DATUM(1), "plan")))
		ask_members(store_arg(fcinfo), PG_GETARG_DATUM(1), task, take_profile, &profile);
	else if (!PG_ARGISNULL(1))
		profile =
			make_profile(store_arg(fcinfo), PG_GETARG_DATUM(1), cursor_over(buffer_contents(task)));
	fcinfo->isnull = profile == NULL;
	return scratch_end(scratch, profile);
}

STORE_FUNCTION_INFO(pprof_profile_of);
Datum
pprof_profile_of(PG_FUNCTION_ARGS)
{
	return profile_result(fcinfo, task_begin(MAKE_PROFILE));
}

STORE_FUNCTION_INFO(pprof_compact_of);
Datum
pprof_compact_of(PG_FUNCTION_ARGS)
{
	StringInfo task = task_begin(MAKE_COMPACT);
	StringTable keep_labels =
		PG_ARGISNULL(3) ? (StringTable){0} : text_array_arg(fcinfo, 3, "keep_labels");

	put_varint(task, granularity_arg(fcinfo, 2));
	put_varint(task, max_nodes_arg(fcinfo, 4));
	put_varint(task, keep_labels.count);
	foreach_index(i, keep_labels.count)
		put_string(task, keep_labels.items[i]);
	return profile_result(fcinfo, task);
}

STORE_FUNCTION_INFO(pprof_flamegraph_of);
Datum
pprof_flamegraph_of(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	uint32 max_nodes = max_nodes_arg(fcinfo, 3);
	Column sides[NSIDES];

	if (max_nodes == NO_NODE_LIMIT ||
		!quick_flame_graph(store_arg(fcinfo), &fcinfo->args[1], max_nodes, sides))
		for (int side = 0; side < NSIDES; side++)
			sides[side] = column_default(sum_arg(fcinfo, 1 + side));
	put_flame_graph(rows, flame_graph_build(sides, max_nodes));
	return (Datum) 0;
}

STORE_FUNCTION_INFO(pprof_top_of);
Datum
pprof_top_of(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	Granularity granularity = granularity_arg(fcinfo, 2);
	Profile *sum;
	Top top;

	if (PG_ARGISNULL(1))
		return (Datum) 0;
	if (granularity == GRANULARITY_FUNCTIONS
			? quick_top(store_arg(fcinfo), PG_GETARG_DATUM(1), &top)
			: granularity != GRANULARITY_PACKAGES &&
				  quick_source_top(store_arg(fcinfo), PG_GETARG_DATUM(1), granularity, &top))
		put_top(rows, top);
	else if ((sum = sum_arg(fcinfo, 1)) != NULL)
		put_top(rows, profile_top(column_default(sum), granularity));
	return (Datum) 0;
}

static Slice
run_member_task(Name store, Datum request, Slice task)
{
	Cursor rest = cursor_over(task);
	StoredProfile *profile;

	switch (get_index(&rest, NTASK_KINDS))
	{
		case FIND_PRESENCE:
		case ADD_UP_PROFILE:
			return sum_part(store, request, task);
		case ADD_UP_SOURCE_TOP:
			return source_top_part(store, request, get_count(&rest, GRANULARITY_PACKAGES));
		case MAKE_PROFILE:
		case MAKE_COMPACT:
			profile = make_profile(store, request, cursor_over(task));
			return profile != NULL ? datum_bytes(PointerGetDatum(profile)) : SLICE("");
		default:
			return quick_report_part(store, request, task);
	}
}

STORE_FUNCTION_INFO(pprof_run_member_task);
Datum
pprof_run_member_task(PG_FUNCTION_ARGS)
{
	MemoryContext scratch = scratch_begin();
	Slice part = run_member_task(PG_GETARG_NAME(0), PG_GETARG_DATUM(1),
								 part_decompress(slice_arg(fcinfo, 2)));

	return scratch_end(scratch, DatumGetPointer(part_compress(part)));
}
