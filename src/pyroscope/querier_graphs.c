/*
 * querier_graphs.c
 *	  The flame graphs in the answers to Pyroscope's queries.
 */
#include "postgres.h"

#include "common/int.h"
#include "core/text.h"
#include "core/writer.h"
#include "format/wire.h"
#include "ops/report/callsite.h"
#include "ops/report/tree_cut.h"
#include "pg/analysis_args.h"
#include "pg/label_json.h"
#include "pg/results.h"
#include "pyroscope/flame_levels.h"
#include "pyroscope/flame_threshold.h"
#include "store/access/catalog.h"
#include "store/query/quick_reports.h"
#include "store/query/summing.h"
#include "utils/numeric.h"

/* All three functions start so.  There is a request and a call site for each side. */
enum
{
	ARG_STORE,
	ARG_REQUESTS,
	ARG_CALL_SITES = ARG_REQUESTS + NSIDES,
	ARG_MAX_NODES = ARG_CALL_SITES + NSIDES,
	ARG_IS_DIFF,
	ARG_IS_BARE
};

static Column
whole_side(Name store, NullableDatum request, StringTable call_site)
{
	Profile *sum = request.isnull ? NULL : sum_request(store, request.value, call_site.count > 0);

	if (sum != NULL && call_site.count > 0)
		sum = profile_open(profile_select(profile_open(profile_store(sum), PART_ALL), call_site),
						   PART_ALL);
	return column_default(sum);
}

static void
leave_out_negatives(Column side)
{
	int64 *values;

	if (side.profile == NULL || side.type < 0)
		return;
	values = array_copy(int64, profile_values(side.profile, side.type), side.profile->nsamples);
	foreach_index(sample, side.profile->nsamples)
		values[sample] = Max(values[sample], 0);
	side.profile->values[side.type] = values;
}

static FlameGraph
graph_args(FunctionCallInfo fcinfo)
{
	const NullableDatum *requests = &fcinfo->args[ARG_REQUESTS];
	uint32 rank = max_nodes_arg(fcinfo, ARG_MAX_NODES);
	uint32 max_nodes = flame_threshold_room(rank);
	bool may_be_quick = max_nodes != NO_NODE_LIMIT;
	StringTable call_sites[NSIDES] = {0};
	Column sides[NSIDES] = {{.type = -1}, {.type = -1}};

	require_arg(fcinfo, ARG_STORE, "store");
	for (int side = 0; side < NSIDES; side++)
	{
		if (!PG_ARGISNULL(ARG_CALL_SITES + side))
			call_sites[side] = text_array_arg(fcinfo, ARG_CALL_SITES + side, "callSite");
		may_be_quick &= call_sites[side].count == 0;
	}
	if (!may_be_quick || !quick_flame_graph(PG_GETARG_NAME(ARG_STORE), requests, max_nodes, sides))
		for (int side = 0; side < NSIDES; side++)
			sides[side] = whole_side(PG_GETARG_NAME(ARG_STORE), requests[side], call_sites[side]);
	for (int side = 0; side < NSIDES; side++)
		leave_out_negatives(sides[side]);
	return flame_threshold_cut(flame_graph_build(sides, max_nodes), rank);
}

static void
push_number(JsonbParseState **json, JsonbIteratorToken token, int64 number)
{
	pushJsonbValue(json, token,
				   &(JsonbValue){.type = jbvNumeric, .val.numeric = int64_to_numeric(number)});
}

static void
push_figure(JsonbParseState **json, Slice key, int64 number)
{
	jsonb_push_string(json, WJB_KEY, key);
	push_number(json, WJB_VALUE, number);
}

static void
push_level(JsonbParseState **json, const int64 *values, uint32 count, bool is_bare)
{
	if (!is_bare)
	{
		pushJsonbValue(json, WJB_BEGIN_OBJECT, NULL);
		jsonb_push_string(json, WJB_KEY, SLICE("values"));
	}
	pushJsonbValue(json, WJB_BEGIN_ARRAY, NULL);
	foreach_index(i, count)
		push_number(json, WJB_ELEM, values[i]);
	pushJsonbValue(json, WJB_END_ARRAY, NULL);
	if (!is_bare)
		pushJsonbValue(json, WJB_END_OBJECT, NULL);
}

static int64
total_of(const FlameGraph *graph)
{
	int64 total;

	if (pg_add_s64_overflow(graph->totals[SIDE_BASE][ROOT_NODE],
							graph->totals[SIDE_OTHER][ROOT_NODE], &total))
		ereport(ERROR, errcode(ERRCODE_NUMERIC_VALUE_OUT_OF_RANGE),
				errmsg("the sum of the two sides of the diff is out of range"));
	return total;
}

static Jsonb *
graph_to_jsonb(FlameGraph graph, bool is_diff, bool is_bare)
{
	FlameLevels levels = flame_levels(&graph, is_diff ? NSIDES : 1);
	JsonbParseState *json = NULL;

	pushJsonbValue(&json, WJB_BEGIN_OBJECT, NULL);
	if (!is_bare)
	{
		jsonb_push_string(&json, WJB_KEY, SLICE("flamegraph"));
		pushJsonbValue(&json, WJB_BEGIN_OBJECT, NULL);
	}
	push_figure(&json, SLICE("total"), total_of(&graph));
	push_figure(&json, SLICE("maxSelf"), levels.max_self);
	if (is_diff)
	{
		push_figure(&json, SLICE("leftTicks"), graph.totals[SIDE_BASE][ROOT_NODE]);
		push_figure(&json, SLICE("rightTicks"), graph.totals[SIDE_OTHER][ROOT_NODE]);
	}

	jsonb_push_string(&json, WJB_KEY, SLICE("names"));
	pushJsonbValue(&json, WJB_BEGIN_ARRAY, NULL);
	foreach_index(name, levels.names.count)
		jsonb_push_string(&json, WJB_ELEM, levels.names.items[name]);
	pushJsonbValue(&json, WJB_END_ARRAY, NULL);

	jsonb_push_string(&json, WJB_KEY, SLICE("levels"));
	pushJsonbValue(&json, WJB_BEGIN_ARRAY, NULL);
	foreach_index(level, levels.nlevels)
		push_level(&json, levels.values + levels.starts[level],
				   levels.starts[level + 1] - levels.starts[level], is_bare);
	pushJsonbValue(&json, WJB_END_ARRAY, NULL);
	if (!is_bare)
		pushJsonbValue(&json, WJB_END_OBJECT, NULL);
	return JsonbValueToJsonb(pushJsonbValue(&json, WJB_END_OBJECT, NULL));
}

STORE_FUNCTION_INFO(pprof_querier_levels);
Datum
pprof_querier_levels(PG_FUNCTION_ARGS)
{
	MemoryContext scratch = scratch_begin();

	return scratch_end(scratch, graph_to_jsonb(graph_args(fcinfo), PG_GETARG_BOOL(ARG_IS_DIFF),
											   PG_GETARG_BOOL(ARG_IS_BARE)));
}

/* The numbers are those of FlameGraphDiff in proto/querier.proto, which extends FlameGraph. */
static Slice
graph_to_protobuf(FlameGraph graph, bool is_diff)
{
	FlameLevels levels = flame_levels(&graph, is_diff ? NSIDES : 1);
	StringInfo values = makeStringInfo();
	StringInfo level = makeStringInfo();
	StringInfo message = makeStringInfo();
	StringInfo reply = makeStringInfo();

	foreach_index(name, levels.names.count)
		put_bytes_field(message, 1, text_stored(levels.names.items[name]));
	foreach_index(depth, levels.nlevels)
	{
		for (size_t i = levels.starts[depth]; i < levels.starts[depth + 1]; i++)
			put_varint(values, levels.values[i]);
		end_message(level, 1, values);
		end_message(message, 2, level);
	}
	put_number_field(message, 3, total_of(&graph));
	put_number_field(message, 4, levels.max_self);
	for (int side = 0; is_diff && side < NSIDES; side++)
		put_number_field(message, 5 + side, graph.totals[side][ROOT_NODE]);
	end_message(reply, 1, message);
	return buffer_contents(reply);
}

STORE_FUNCTION_INFO(pprof_querier_graph_message);
Datum
pprof_querier_graph_message(PG_FUNCTION_ARGS)
{
	MemoryContext scratch = scratch_begin();
	Slice reply = graph_to_protobuf(graph_args(fcinfo), PG_GETARG_BOOL(ARG_IS_DIFF));

	return scratch_end(scratch, DatumGetPointer(bytea_datum(reply)));
}

STORE_FUNCTION_INFO(pprof_querier_tree);
Datum
pprof_querier_tree(PG_FUNCTION_ARGS)
{
	MemoryContext scratch = scratch_begin();
	FlameGraph graph = graph_args(fcinfo);

	return scratch_end(scratch, DatumGetPointer(bytea_datum(flame_tree_bytes(&graph))));
}
