/*
 * intake.c
 *	  pprof_ingest: the one door through which a role gets the owner's rights.
 *
 * A writer may add profiles and change nothing, which no grant on the tables can
 * say.  So the work is done as the store's owner, between two checks that are
 * made as the caller.  All three are in sql/extension/store.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "miscadmin.h"
#include "nodes/value.h"
#include "parser/parse_func.h"
#include "store/acting.h"

#define STORE_ARG 4

typedef struct Steps
{
	FmgrInfo admit_writer;
	FmgrInfo ingest;
	FmgrInfo check_series_policy;
} Steps;

static void
look_up(char *name, FmgrInfo *step, MemoryContext context)
{
	List *qualified = list_make2(makeString("_pprof"), makeString(name));

	fmgr_info_cxt(LookupFuncName(qualified, -1, NULL, false), step, context);
}

static Steps *
steps_of(FmgrInfo *function)
{
	if (function->fn_extra == NULL)
	{
		Steps *steps = MemoryContextAlloc(function->fn_mcxt, sizeof(Steps));

		look_up("admit_writer", &steps->admit_writer, function->fn_mcxt);
		look_up("ingest", &steps->ingest, function->fn_mcxt);
		look_up("check_series_policy", &steps->check_series_policy, function->fn_mcxt);
		function->fn_extra = steps;
	}
	return function->fn_extra;
}

static Datum
invoke(void *call)
{
	return FunctionCallInvoke((FunctionCallInfo) call);
}

PG_FUNCTION_INFO_V1(pprof_ingest);
Datum
pprof_ingest(PG_FUNCTION_ARGS)
{
	LOCAL_FCINFO(call, STORE_ARG + 3);
	Steps *steps = steps_of(fcinfo->flinfo);
	Oid series;
	bool under_policy;
	HeapTupleHeader outcome;
	bool is_null;

	InitFunctionCallInfoData(*call, &steps->admit_writer, 1, InvalidOid, NULL, NULL);
	call->args[0] = fcinfo->args[STORE_ARG];
	series = DatumGetObjectId(invoke(call));
	under_policy = is_under_policy(series);
	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();

	InitFunctionCallInfoData(*call, &steps->ingest, STORE_ARG + 3, InvalidOid, NULL, NULL);
	memcpy(&call->args[1], fcinfo->args, sizeof(NullableDatum) * STORE_ARG);
	call->args[STORE_ARG + 1] = (NullableDatum){ObjectIdGetDatum(GetUserId())};
	call->args[STORE_ARG + 2] = (NullableDatum){BoolGetDatum(under_policy)};
	outcome = DatumGetHeapTupleHeader(act_as(table_owner(series), true, invoke, call));

	if (under_policy)
		FunctionCall2(&steps->check_series_policy, PG_GETARG_DATUM(STORE_ARG),
					  GetAttributeByName(outcome, "claimed", &is_null));
	return GetAttributeByName(outcome, "stored", &is_null);
}
