/*
 * divided_tables.c
 *	  Refusing a user's query of a table whose rows are divided among members.
 *
 * It would take the store's own rows for all that there are.  No trigger fires for a read, no
 * policy holds for the owner, and a hook is not there until the library is loaded.  But whenever
 * the planner opens a table, it simplifies the expressions of its statistics objects.  So each
 * such table has one that calls this function.
 */
#include "postgres.h"

#include "access/table.h"
#include "fmgr.h"
#include "miscadmin.h"
#include "replication/walsender.h"
#include "storage/lmgr.h"
#include "utils/rel.h"
#include "utils/rls.h"

/* Being restricted is not enough, since the query of a materialized view is too. */
static bool
wants_own_rows(Relation table)
{
	bool is_store_routine = InSecurityRestrictedOperation() && InLocalUserIdChange();
	bool is_upkeep = InSecurityRestrictedOperation() && /* ANALYZE, REINDEX and the like */
					 CheckRelationLockedByMe(table, ShareUpdateExclusiveLock, true);
	bool is_foreign_key = InNoForceRLSOperation();
	bool is_dump = !row_security; /* or its restore */

	return is_store_routine || is_upkeep || is_foreign_key || is_dump || am_walsender;
}

/* No STORE_FUNCTION_INFO, since pg_dump must work under any release's catalog. */
PG_FUNCTION_INFO_V1(pprof_refuse_divided);
Datum
pprof_refuse_divided(PG_FUNCTION_ARGS)
{
	Relation table = table_open(PG_GETARG_OID(0), AccessShareLock);

	if (!wants_own_rows(table))
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("table \"%s\" does not have the rows of its store's members",
					   RelationGetRelationName(table)),
				errhint("Use the store's views and functions. Its owner can also name the table in "
						"each member's schema, and this one after SET row_security = off."));
	table_close(table, AccessShareLock);
	PG_RETURN_BOOL(true);
}
