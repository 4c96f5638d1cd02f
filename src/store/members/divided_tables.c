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

#include "fmgr.h"
#include "miscadmin.h"
#include "replication/walsender.h"
#include "utils/rls.h"

static bool
wants_own_rows(void)
{
	return InSecurityRestrictedOperation() || /* the store's routines, ANALYZE and the like */
		   InNoForceRLSOperation() ||		  /* a foreign key */
		   !row_security ||					  /* pg_dump, and its restore */
		   am_walsender;
}

/* No STORE_FUNCTION_INFO, since pg_dump must work under any release's catalog. */
PG_FUNCTION_INFO_V1(pprof_refuse_divided);
Datum
pprof_refuse_divided(PG_FUNCTION_ARGS)
{
	if (!wants_own_rows())
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("table \"%s\" does not have the rows of its store's members",
					   NameStr(*PG_GETARG_NAME(0))),
				errhint("Use the store's views and functions. Its owner can also name the table in "
						"each member's schema, and this one after SET row_security = off."));
	PG_RETURN_BOOL(true);
}
