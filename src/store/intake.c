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
#include "store/acting.h"
#include "store/language.h"

#define STORE_ARG 4

typedef struct Steps
{
	FmgrInfo admit_writer;
	FmgrInfo ingest;
	FmgrInfo check_series_policy;
} Steps;

static Steps *
steps_of(FmgrInfo *function)
{
	if (function->fn_extra == NULL)
	{
		Steps *steps = MemoryContextAlloc(function->fn_mcxt, sizeof(Steps));

		fmgr_info_cxt(private_routine("admit_writer"), &steps->admit_writer, function->fn_mcxt);
		fmgr_info_cxt(private_routine("ingest"), &steps->ingest, function->fn_mcxt);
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
