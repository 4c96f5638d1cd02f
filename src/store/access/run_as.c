/*
 * run_as.c
 *	  Running with another role's rights.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/namespace.h"
#include "catalog/pg_class.h"
#include "commands/extension.h"
#include "executor/spi.h"
#include "miscadmin.h"
#include "pg/args.h"
#include "store/access/catalog.h"
#include "store/access/run_as.h"
#include "store/members/visit.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"
#include "utils/rls.h"
#include "utils/syscache.h"

#define LOCKED_SEARCH_PATH "pg_catalog, pg_temp"

bool
may_run_as(Oid role)
{
#if PG_VERSION_NUM >= 160000
	return member_can_set_role(GetUserId(), role);
#else
	return is_member_of_role(GetUserId(), role);
#endif
}

void
set_for_now(const char *name, const char *value)
{
	const char *old = GetConfigOption(name, true, false);

	if (strcmp(old != NULL ? old : "", value) != 0)
		set_config_option(name, value, PGC_USERSET, PGC_S_SESSION, GUC_ACTION_SAVE, true, 0, false);
}

/* After an error, the end of the (sub)transaction puts the user and the settings back. */
Datum
run_as(Oid role, bool sees_all, Datum (*work)(void *), void *argument)
{
	bool was_creating_extension = creating_extension;
	int nest_level = NewGUCNestLevel();
	Oid caller;
	int context;
	Datum result;

	GetUserIdAndSecContext(&caller, &context);
	SetUserIdAndSecContext(role, (context & ~SECURITY_NOFORCE_RLS) | SECURITY_RESTRICTED_OPERATION |
									 SECURITY_LOCAL_USERID_CHANGE |
									 (sees_all ? SECURITY_NOFORCE_RLS : 0));
	set_for_now("search_path", LOCKED_SEARCH_PATH);

	/* This is what tells the plan cache that a plan made under a forced policy will not do. */
	if (sees_all)
		set_for_now("row_security", "off");

	creating_extension = false;
	PG_TRY();
	{
		result = work(argument);
	}
	PG_FINALLY();
	{
		creating_extension = was_creating_extension;
	}
	PG_END_TRY();

	AtEOXact_GUC(false, nest_level);
	SetUserIdAndSecContext(caller, context);
	return result;
}

Oid
store_series_table(const char *store)
{
	Oid schema = LookupExplicitNamespace(store, true);
	Oid series = OidIsValid(schema) ? get_relname_relid("series", schema) : InvalidOid;

	if (!OidIsValid(series))
		ereport(ERROR, errcode(ERRCODE_INVALID_SCHEMA_NAME),
				errmsg("profile store \"%s\" does not exist", store));
	return series;
}

Oid
table_owner(Oid table)
{
	HeapTuple tuple = SearchSysCache1(RELOID, ObjectIdGetDatum(table));
	Oid owner;

	if (!HeapTupleIsValid(tuple))
		ereport(ERROR, errcode(ERRCODE_UNDEFINED_TABLE),
				errmsg("profile store was dropped while it was in use"));
	owner = ((Form_pg_class) GETSTRUCT(tuple))->relowner;
	ReleaseSysCache(tuple);
	return owner;
}

STORE_FUNCTION_INFO(pprof_have_one_owner);
Datum
pprof_have_one_owner(PG_FUNCTION_ARGS)
{
	const char *store = NameStr(*PG_GETARG_NAME(0));
	Oid owner = table_owner(store_series_table(store));
	Oid schema = get_namespace_oid(store, false);
	StringTable names = text_array_arg(fcinfo, 1, "relations");

	foreach_index(i, names.count)
	{
		Oid table = get_relname_relid(pnstrdup(names.items[i].data, names.items[i].len), schema);

		if (OidIsValid(table) && table_owner(table) != owner)
			PG_RETURN_BOOL(false);
	}
	PG_RETURN_BOOL(true);
}

bool
is_under_policy(Oid table)
{
	return visit_is_restricted() || check_enable_rls(table, InvalidOid, true) == RLS_ENABLED;
}

STORE_FUNCTION_INFO(pprof_may_act_as);
Datum
pprof_may_act_as(PG_FUNCTION_ARGS)
{
	PG_RETURN_BOOL(may_run_as(PG_GETARG_OID(0)));
}

static Datum
execute_statement(void *statement)
{
	int status;

	SPI_connect();
	status = SPI_execute(statement, false, 0);
	if (status < 0)
		elog(ERROR, "could not run a statement: %s", SPI_result_code_string(status));
	SPI_finish();
	return (Datum) 0;
}

STORE_FUNCTION_INFO(pprof_execute_as);
Datum
pprof_execute_as(PG_FUNCTION_ARGS)
{
	Oid role = PG_GETARG_OID(0);

	if (!may_run_as(role))
		ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
				errmsg("must be a member of role \"%s\"", GetUserNameFromId(role, false)));
	return run_as(role, false, execute_statement, text_to_cstring(PG_GETARG_TEXT_PP(1)));
}
