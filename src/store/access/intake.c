/*
 * intake.c
 *	  The functions that lend a role the owner's rights for a write.
 *
 * A writer may add profiles and change nothing, which no grant on the tables can
 * say.  So the work is done as the store's owner, between two checks that are
 * made as the caller.  All three are in sql/extension/store.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "miscadmin.h"
#include "pg/args.h"
#include "store/access/catalog.h"
#include "store/access/language.h"
#include "store/access/run_as.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"

typedef struct Steps
{
	FmgrInfo admit_writer;
	FmgrInfo claim;
	FmgrInfo write;
	FmgrInfo check_series_policy;
} Steps;

static Steps *
steps_of(FmgrInfo *function, const char *claim, const char *write)
{
	if (function->fn_extra == NULL)
	{
		Steps *steps = MemoryContextAlloc(function->fn_mcxt, sizeof(Steps));

		fmgr_info_cxt(private_routine("admit_writer"), &steps->admit_writer, function->fn_mcxt);
		if (claim != NULL)
			fmgr_info_cxt(private_routine(claim), &steps->claim, function->fn_mcxt);
		fmgr_info_cxt(private_routine(write), &steps->write, function->fn_mcxt);
		fmgr_info_cxt(private_routine("check_series_policy"), &steps->check_series_policy,
					  function->fn_mcxt);
		function->fn_extra = steps;
	}
	return function->fn_extra;
}

static Datum
invoke(void *call)
{
	return FunctionCallInvoke((FunctionCallInfo) call);
}

static Datum
caller_name(void)
{
	return DirectFunctionCall1(namein, CStringGetDatum(GetUserNameFromId(GetUserId(), false)));
}

/*
 * The store is the last argument.  "write" takes it first, then the others, the caller, and
 * whether that is under a policy.  It gives what it has stored, and the series for a policy to
 * judge.  "claim", if any, takes the store and the first argument, and gives series to be judged
 * before that.
 */
static Datum
take_in(FunctionCallInfo fcinfo, const char *claim, const char *write)
{
	LOCAL_FCINFO(call, FUNC_MAX_ARGS);
	Steps *steps = steps_of(fcinfo->flinfo, claim, write);
	int store = PG_NARGS() - 1;
	Oid series;
	bool under_policy;
	HeapTupleHeader outcome;
	bool is_null;

	InitFunctionCallInfoData(*call, &steps->admit_writer, 1, InvalidOid, NULL, NULL);
	call->args[0] = fcinfo->args[store];
	series = DatumGetObjectId(invoke(call));
	under_policy = is_under_policy(series);
	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();

	if (under_policy && claim != NULL)
	{
		InitFunctionCallInfoData(*call, &steps->claim, 2, InvalidOid, NULL, NULL);
		call->args[1] = fcinfo->args[0];
		FunctionCall2(&steps->check_series_policy, PG_GETARG_DATUM(store),
					  run_as(table_owner(series), true, invoke, call));
	}

	InitFunctionCallInfoData(*call, &steps->write, store + 3, InvalidOid, NULL, NULL);
	memcpy(&call->args[1], fcinfo->args, sizeof(NullableDatum) * store);
	call->args[store + 1] = (NullableDatum){caller_name()};
	call->args[store + 2] = (NullableDatum){BoolGetDatum(under_policy)};
	outcome = DatumGetHeapTupleHeader(run_as(table_owner(series), true, invoke, call));

	if (under_policy)
		FunctionCall2(&steps->check_series_policy, PG_GETARG_DATUM(store),
					  GetAttributeByName(outcome, "claimed", &is_null));
	return GetAttributeByName(outcome, "stored", &fcinfo->isnull);
}

STORE_FUNCTION_INFO(pprof_ingest);
Datum
pprof_ingest(PG_FUNCTION_ARGS)
{
	return take_in(fcinfo, NULL, "route_profile");
}

STORE_FUNCTION_INFO(pprof_offer_push);
Datum
pprof_offer_push(PG_FUNCTION_ARGS)
{
	return take_in(fcinfo, NULL, "route_push");
}

STORE_FUNCTION_INFO(pprof_pyroscope_copy);
Datum
pprof_pyroscope_copy(PG_FUNCTION_ARGS)
{
	return take_in(fcinfo, "claim_copy", "route_copy");
}

/* Symbols name the frames of every series, so no policy could say whose they are. */
STORE_FUNCTION_INFO(pprof_add_symbols);
Datum
pprof_add_symbols(PG_FUNCTION_ARGS)
{
	LOCAL_FCINFO(call, 4);
	bool replaces = !PG_ARGISNULL(1) && PG_GETARG_BOOL(1);
	FmgrInfo add_symbols;
	Oid series;

	require_arg(fcinfo, 0, "symbols");
	require_arg(fcinfo, 2, "store");
	series =
		DatumGetObjectId(OidFunctionCall1(private_routine("admit_writer"), PG_GETARG_DATUM(2)));
	if (replaces)
		OidFunctionCall2(private_routine("require_owner"), PG_GETARG_DATUM(2),
						 CStringGetTextDatum("replace symbols in"));
	if (is_under_policy(series) && !may_run_as(table_owner(series)))
		ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
				errmsg("a role under a policy cannot add symbols to store \"%s\"",
					   NameStr(*PG_GETARG_NAME(2))),
				errhint("Name the frames before they are stored, with pgpprof load --binary."));

	fmgr_info(private_routine("add_symbols"), &add_symbols);
	InitFunctionCallInfoData(*call, &add_symbols, 4, InvalidOid, NULL, NULL);
	call->args[0] = fcinfo->args[2];
	call->args[1] = fcinfo->args[0];
	call->args[2] = (NullableDatum){BoolGetDatum(replaces)};
	call->args[3] = (NullableDatum){caller_name()};
	return run_as(table_owner(series), true, invoke, call);
}

/* For the function _pprof.X, this runs _pprof.X_as_owner once _pprof.admit_to_X has let the caller
 * in. */
STORE_FUNCTION_INFO(pprof_lend_rights);
Datum
pprof_lend_rights(PG_FUNCTION_ARGS)
{
	LOCAL_FCINFO(call, FUNC_MAX_ARGS);
	const char *name = get_func_name(fcinfo->flinfo->fn_oid);
	FmgrInfo work;
	Oid series;
	Datum result;

	require_arg(fcinfo, 0, "store");
	series = DatumGetObjectId(
		OidFunctionCall1(private_routine(psprintf("admit_to_%s", name)), PG_GETARG_DATUM(0)));
	fmgr_info(private_routine(psprintf("%s_as_owner", name)), &work);
	InitFunctionCallInfoData(*call, &work, PG_NARGS(), InvalidOid, NULL, NULL);
	memcpy(call->args, fcinfo->args, sizeof(NullableDatum) * PG_NARGS());
	result = run_as(table_owner(series), true, invoke, call);
	fcinfo->isnull = call->isnull;
	return result;
}
