/*
 * redirect.c
 *	  The planner's hook for visits.
 */
#include "postgres.h"

#include "access/table.h"
#include "catalog/pg_type.h"
#include "fmgr.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/planner.h"
#include "parser/parse_relation.h"
#include "store/access/language.h"
#include "store/members/redirect.h"
#include "store/members/visit.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"

/* A table that is not listed shows no row.  One with no column shows all. */
static const struct
{
	const char *table;
	const char *column;
	SightKind kind;
} conditions[] = {
	{"series", "id", SIGHT_SERIES},
	{"raw_unpacked", "series_id", SIGHT_SERIES},
	{"raw_packed", "series_id", SIGHT_SERIES},
	{"rollups_unpacked", "series_id", SIGHT_SERIES},
	{"rollups_packed", "series_id", SIGHT_SERIES},
	{"unbounded_labels", "series_id", SIGHT_SERIES},
	{"failures", "series_id", SIGHT_SERIES},
	{"snapshots", "source_id", SIGHT_SOURCES},
	{"coverage", "source_id", SIGHT_SOURCES},
	{"horizons", "source_id", SIGHT_SOURCES},
	{"builds", "source_id", SIGHT_SOURCES},
	{"handovers", "source_id", SIGHT_SOURCES},
	{"sources", "id", SIGHT_OWN_SOURCES},
	{"settings"},
	{"upkeep"},
	{"owners"},
};

static planner_hook_type next_planner;

static Node *
sight_condition(Oid table, int index)
{
	const char *name = get_rel_name(table);

	for (size_t i = 0; i < lengthof(conditions); i++)
	{
		AttrNumber column;

		if (strcmp(name, conditions[i].table) != 0)
			continue;
		if (conditions[i].column == NULL)
			return makeBoolConst(true, false);
		column = get_attnum(table, conditions[i].column);
		if (get_atttype(table, column) != INT8OID)
			break;
		return (Node *) makeFuncExpr(
			private_routine("is_in_sight"), BOOLOID,
			list_make2(makeConst(INT4OID, -1, InvalidOid, sizeof(int32),
								 Int32GetDatum(conditions[i].kind), false, true),
					   makeVar(index, column, INT8OID, -1, InvalidOid, 0)),
			InvalidOid, InvalidOid, COERCE_EXPLICIT_CALL);
	}
	return makeBoolConst(false, false);
}

static bool
have_same_columns(TupleDesc a, TupleDesc b)
{
	for (int i = 0; a->natts == b->natts && i < a->natts; i++)
		if (TupleDescAttr(a, i)->atttypid != TupleDescAttr(b, i)->atttypid)
			return false;
	return a->natts == b->natts;
}

static void
use_shard(Query *query, RangeTblEntry *entry)
{
	Oid id = DatumGetObjectId(
		OidFunctionCall1(private_routine("storage_of"), ObjectIdGetDatum(entry->relid)));
	Relation shell;
	Relation shard;

	if (id == entry->relid)
		return;
	shell = table_open(entry->relid, NoLock);
	shard = table_open(id, entry->rellockmode);
	if (shell->rd_rel->relkind != shard->rd_rel->relkind ||
		!have_same_columns(RelationGetDescr(shell), RelationGetDescr(shard)))
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("shard \"%s\" does not have the columns of its table",
					   RelationGetRelationName(shard)));
	table_close(shard, NoLock);
	table_close(shell, NoLock);
	entry->relid = id;
#if PG_VERSION_NUM >= 160000
	if (entry->perminfoindex != 0)
		list_nth_node(RTEPermissionInfo, query->rteperminfos, entry->perminfoindex - 1)->relid = id;
#endif
}

static bool
redirect(Node *node, void *unused)
{
	Query *query = (Query *) node;
	ListCell *cell;

	if (node == NULL || !IsA(node, Query))
		return node != NULL && expression_tree_walker(node, redirect, NULL);
	foreach(cell, query->rtable)
	{
		RangeTblEntry *entry = lfirst(cell);

		if (entry->rtekind != RTE_RELATION || entry->relkind == RELKIND_VIEW ||
			get_rel_namespace(entry->relid) != visited_schema())
			continue;
		if (visit_is_restricted())
			entry->securityQuals =
				lappend(entry->securityQuals,
						sight_condition(entry->relid, foreach_current_index(cell) + 1));
		use_shard(query, entry);
	}
	return query_tree_walker(query, redirect, NULL, 0);
}

static PlannedStmt *
plan_statement(Query *query, const char *text, int options, ParamListInfo parameters)
{
	if (OidIsValid(visited_schema()))
		redirect((Node *) query, NULL);
	return next_planner(query, text, options, parameters);
}

void
redirect_visits(void)
{
	if (next_planner != NULL)
		return;
	next_planner = planner_hook != NULL ? planner_hook : standard_planner;
	planner_hook = plan_statement;
}
