/*
 * series_wrapper.c
 *	  A foreign-data wrapper that gives the series of a store's members.
 *
 * Users join the table "series" to the store's views, and it must stay a table to take their
 * policies.  So a distributed store gives it a foreign table as a child.  The store's own
 * routines read ONLY the parent.
 *
 * Scanned through the parent, it reads as the store's owner, since the executor has applied
 * the parent's grants and policies.  Scanned by itself, it has only the caller's rights.
 */
#include "postgres.h"

#include "executor/spi.h"
#include "foreign/fdwapi.h"
#include "miscadmin.h"
#include "optimizer/cost.h"
#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "optimizer/planmain.h"
#include "optimizer/restrictinfo.h"
#include "store/access/catalog.h"
#include "store/access/language.h"
#include "store/access/run_as.h"
#include "store/scan/records.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"

#define ROUTINE "series_of_members"
#define USUAL_SERIES 10000

typedef struct SeriesScan
{
	TupleDesc columns; /* the routine's */
	Tuplestorestate *rows;
	TupleTableSlot *row;
} SeriesScan;

static void
estimate_size(PlannerInfo *root, RelOptInfo *relation, Oid table)
{
	relation->tuples = USUAL_SERIES;
	set_baserel_size_estimates(root, relation);
}

static void
add_paths(PlannerInfo *root, RelOptInfo *relation, Oid table)
{
	ForeignPath *path = makeNode(ForeignPath);

	path->path = (Path){T_ForeignPath,
						T_ForeignScan,
						relation,
						relation->reltarget,
						get_baserel_parampathinfo(root, relation, relation->lateral_relids),
						.rows = relation->rows,
						.total_cost = USUAL_SERIES * cpu_tuple_cost};
	add_path(relation, &path->path);
}

static ForeignScan *
make_plan(PlannerInfo *root, RelOptInfo *relation, Oid table, ForeignPath *path, List *targets,
		  List *clauses, Plan *outer)
{
	const AppendRelInfo *link =
		root->append_rel_array != NULL ? root->append_rel_array[relation->relid] : NULL;

	return make_foreignscan(targets, extract_actual_clauses(clauses, false), relation->relid, NIL,
							list_make1_oid(link != NULL ? link->parent_reloid : InvalidOid), NIL,
							NIL, outer);
}

static void
begin_scan(ForeignScanState *node, int flags)
{
}

static void
keep_row(void *argument, const Datum *values, const bool *nulls)
{
	const SeriesScan *scan = argument;

	tuplestore_putvalues(scan->rows, scan->columns, (Datum *) values, (bool *) nulls);
}

static SeriesScan *
fetch_series(ForeignScanState *node)
{
	MemoryContext caller = MemoryContextSwitchTo(node->ss.ps.state->es_query_cxt);
	SeriesScan *scan = palloc(sizeof(SeriesScan));
	Oid schema = RelationGetNamespace(node->ss.ss_currentRelation);
	Oid parent = linitial_oid(castNode(ForeignScan, node->ss.ps.plan)->fdw_private);
	bool is_through_parent = OidIsValid(parent) && parent == get_relname_relid("series", schema);
	NameData store;

	namestrcpy(&store, get_namespace_name(schema));
	scan->columns = result_columns(ROUTINE);
	scan->rows = tuplestore_begin_heap(false, false, work_mem);
	scan->row = MakeTupleTableSlot(scan->columns, &TTSOpsMinimalTuple);
	MemoryContextSwitchTo(caller);
	if (is_through_parent && is_under_policy(parent))
		OidFunctionCall1(private_routine("check_policies"), NameGetDatum(&store));
	store_read_checked(is_through_parent, ROUTINE, &(NullableDatum){NameGetDatum(&store)}, keep_row,
					   scan);
	return scan;
}

/* By name, since the user may have added columns. */
static TupleTableSlot *
next_row(ForeignScanState *node)
{
	TupleTableSlot *slot = ExecClearTuple(node->ss.ss_ScanTupleSlot);
	SeriesScan *scan;

	if (node->fdw_state == NULL)
		node->fdw_state = fetch_series(node);
	scan = node->fdw_state;
	if (!tuplestore_gettupleslot(scan->rows, true, false, scan->row))
		return slot;
	for (int i = 0; i < slot->tts_tupleDescriptor->natts; i++)
	{
		Form_pg_attribute wanted = TupleDescAttr(slot->tts_tupleDescriptor, i);
		int number = SPI_fnumber(scan->columns, NameStr(wanted->attname));

		slot->tts_isnull[i] = true;
		if (number > 0 && TupleDescAttr(scan->columns, number - 1)->atttypid == wanted->atttypid)
			slot->tts_values[i] = slot_getattr(scan->row, number, &slot->tts_isnull[i]);
	}
	return ExecStoreVirtualTuple(slot);
}

static void
restart_scan(ForeignScanState *node)
{
	if (node->fdw_state != NULL)
		tuplestore_rescan(((SeriesScan *) node->fdw_state)->rows);
}

static void
end_scan(ForeignScanState *node)
{
	if (node->fdw_state != NULL)
		tuplestore_end(((SeriesScan *) node->fdw_state)->rows);
}

STORE_FUNCTION_INFO(pprof_series_wrapper);
Datum
pprof_series_wrapper(PG_FUNCTION_ARGS)
{
	FdwRoutine *wrapper = makeNode(FdwRoutine);

	wrapper->GetForeignRelSize = estimate_size;
	wrapper->GetForeignPaths = add_paths;
	wrapper->GetForeignPlan = make_plan;
	wrapper->BeginForeignScan = begin_scan;
	wrapper->IterateForeignScan = next_row;
	wrapper->ReScanForeignScan = restart_scan;
	wrapper->EndForeignScan = end_scan;
	PG_RETURN_POINTER(wrapper);
}
