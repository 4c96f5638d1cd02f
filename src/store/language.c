/*
 * language.c
 *	  The language pprof_store_sql: SQL functions on the tables of a store.
 *
 * A store is a schema that the caller names.  Putting it on the search path
 * would let its functions and operators capture our calls, and EXECUTE would
 * plan every statement each time.  So a function in this language takes the
 * store as its first argument, and writes @store@.series as an extension's
 * script writes @extschema@.  Its statements are planned once for each store.
 * (The one that makes a store calls its argument new_store.)  In all else it is
 * like LANGUAGE sql, except that only one of them may give rows.
 *
 * This is also the one place where a store's tables are touched, so it decides
 * whose rights apply.  A caller who could become the store's owner does, and so
 * no code of the owner's ever has a superuser's rights.  Only a read that a
 * policy must judge, and anybody else's call, keeps the caller's.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "executor/functions.h"
#include "executor/spi.h"
#include "executor/tstoreReceiver.h"
#include "funcapi.h"
#include "miscadmin.h"
#include "store/acting.h"
#include "utils/builtins.h"
#include "utils/datum.h"
#include "utils/expandeddatum.h"
#include "utils/hsearch.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/syscache.h"
#include "utils/tuplestore.h"

#define STORE_MARK "@store@"

typedef struct RoutineKey
{
	Oid function;
	TransactionId xmin; /* these two tell when it has been replaced */
	ItemPointerData tid;
	NameData store;
} RoutineKey;

/* A function, for one store. */
typedef struct Routine
{
	RoutineKey key;
	SPIPlanPtr plan;
	SQLFunctionParseInfoPtr arguments;
	Oid result_type;
	bool is_volatile;
	bool makes_store;
} Routine;

typedef struct Call
{
	const Routine *routine;
	ParamListInfo parameters;
	DestReceiver *receiver;
} Call;

/* The mark may also open a string, as in '@store@.series'::regclass. */
static char *
fill_in_store(const char *body, const char *store)
{
	const char *identifier = quote_identifier(store);
	const char *literal = quote_literal_cstr(identifier);
	StringInfoData sql;

	initStringInfo(&sql);
	for (const char *mark; (mark = strstr(body, STORE_MARK)) != NULL;
		 body = mark + strlen(STORE_MARK))
	{
		bool opens_string = mark > body && mark[-1] == '\'';

		appendBinaryStringInfo(&sql, body, mark - body - opens_string);
		if (opens_string)
			appendBinaryStringInfo(&sql, literal, strlen(literal) - 1);
		else
			appendStringInfoString(&sql, identifier);
	}
	appendStringInfoString(&sql, body);
	return sql.data;
}

typedef struct Preparation
{
	Routine routine;
	char *sql;
} Preparation;

static Datum
prepare_statements(void *argument)
{
	Preparation *preparation = argument;
	Routine *routine = &preparation->routine;

	SPI_connect();
	routine->plan = SPI_prepare_params(preparation->sql, (ParserSetupHook) sql_fn_parser_setup,
									   routine->arguments, CURSOR_OPT_PARALLEL_OK);
	if (routine->plan == NULL || SPI_keepplan(routine->plan) != 0)
		elog(ERROR, "could not prepare a statement: %s", SPI_result_code_string(SPI_result));
	SPI_finish();
	return (Datum) 0;
}

/*
 * Even parsing can run the owner's code, in the check of a domain.  And that
 * code may have renamed the store, to have the next call keep its caller's rights.
 */
static Datum
act_on_store(const Routine *routine, Datum (*work)(void *), void *argument)
{
	Oid series;
	bool as_owner;

	if (routine->makes_store)
		return act_as(GetUserId(), false, work, argument);
	series = store_series_table(NameStr(routine->key.store));
	as_owner =
		may_act_as(table_owner(series)) && (routine->is_volatile || !is_under_policy(series));
	return act_as(as_owner ? table_owner(series) : GetUserId(), as_owner, work, argument);
}

static Routine
compile_routine(const RoutineKey *key, HeapTuple tuple)
{
	Form_pg_proc function = (Form_pg_proc) GETSTRUCT(tuple);
	MemoryContext context =
		AllocSetContextCreate(CurrentMemoryContext, "pprof store routine", ALLOCSET_SMALL_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	Preparation preparation = {{
		.key = *key,
		.arguments = prepare_sql_fn_parse_info(tuple, NULL, InvalidOid),
		.result_type = function->prorettype,
		.is_volatile = function->provolatile == PROVOLATILE_VOLATILE,
	}};
	bool is_null;
	char **names = preparation.routine.arguments->argnames;

	preparation.routine.makes_store = names != NULL && strcmp(names[0], "new_store") == 0;
	MemoryContextSwitchTo(caller);
	preparation.sql = fill_in_store(
		TextDatumGetCString(SysCacheGetAttr(PROCOID, tuple, Anum_pg_proc_prosrc, &is_null)),
		NameStr(key->store));
	act_on_store(&preparation.routine, prepare_statements, &preparation);
	MemoryContextSetParent(context, CacheMemoryContext);
	return preparation.routine;
}

static const Routine *
find_routine(FunctionCallInfo fcinfo)
{
	static HTAB *routines;
	HeapTuple tuple = SearchSysCache1(PROCOID, ObjectIdGetDatum(fcinfo->flinfo->fn_oid));
	RoutineKey key;
	Routine *routine;

	if (!HeapTupleIsValid(tuple))
		elog(ERROR, "cache lookup failed for function %u", fcinfo->flinfo->fn_oid);
	if (PG_NARGS() == 0 || ((Form_pg_proc) GETSTRUCT(tuple))->proargtypes.values[0] != NAMEOID ||
		PG_ARGISNULL(0))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("the first argument must name a store"));
	if (routines == NULL)
		routines =
			hash_create("pprof store routines", 64,
						&(HASHCTL){.keysize = sizeof(RoutineKey), .entrysize = sizeof(Routine)},
						HASH_ELEM | HASH_BLOBS);

	memset(&key, 0, sizeof(key));
	key.function = fcinfo->flinfo->fn_oid;
	key.xmin = HeapTupleHeaderGetRawXmin(tuple->t_data);
	key.tid = tuple->t_self;
	namestrcpy(&key.store, NameStr(*PG_GETARG_NAME(0)));
	routine = hash_search(routines, &key, HASH_FIND, NULL);
	if (routine == NULL)
	{
		Routine compiled = compile_routine(&key, tuple);

		routine = hash_search(routines, &key, HASH_ENTER, NULL);
		compiled.key = routine->key;
		*routine = compiled;
	}
	ReleaseSysCache(tuple);
	return routine;
}

static ParamListInfo
parameters_of(FunctionCallInfo fcinfo, const Oid *types)
{
	ParamListInfo parameters = makeParamList(PG_NARGS());

	for (int i = 0; i < PG_NARGS(); i++)
		parameters->params[i] = (ParamExternData){
			.value = MakeExpandedObjectReadOnly(PG_GETARG_DATUM(i), PG_ARGISNULL(i),
												get_typlen(types[i])),
			.isnull = PG_ARGISNULL(i),
			.pflags = PARAM_FLAG_CONST,
			.ptype = types[i],
		};
	return parameters;
}

static Datum
execute_statements(void *argument)
{
	const Call *call = argument;
	int status;

	SPI_connect();
	status = SPI_execute_plan_extended(
		call->routine->plan, &(SPIExecuteOptions){.params = call->parameters,
												  .read_only = !call->routine->is_volatile,
												  .dest = call->receiver});
	if (status < 0)
		elog(ERROR, "could not run a statement: %s", SPI_result_code_string(status));
	SPI_finish();
	return (Datum) 0;
}

/* The receiver checks the types each time, since the owner can change a table's. */
static void
collect_rows(Call *call, Tuplestorestate *rows, TupleDesc columns)
{
	call->receiver = CreateDestReceiver(DestTuplestore);
	SetTuplestoreDestReceiverParams(call->receiver, rows, CurrentMemoryContext, false, columns,
									"a table of the profile store has been altered");
	act_on_store(call->routine, execute_statements, call);
	call->receiver->rDestroy(call->receiver);
}

/* NULL if there is no row. */
static Datum
first_row(FunctionCallInfo fcinfo, Call *call)
{
	Tuplestorestate *rows = tuplestore_begin_heap(false, false, work_mem);
	TupleDesc columns;
	bool is_row = get_call_result_type(fcinfo, NULL, &columns) == TYPEFUNC_COMPOSITE;
	TupleTableSlot *slot;
	Datum result = 0;

	if (is_row)
		BlessTupleDesc(columns);
	else
	{
		columns = CreateTemplateTupleDesc(1);
		TupleDescInitEntry(columns, 1, NULL, call->routine->result_type, -1, 0);
	}
	collect_rows(call, rows, columns);

	slot = MakeSingleTupleTableSlot(columns, &TTSOpsMinimalTuple);
	fcinfo->isnull = !tuplestore_gettupleslot(rows, true, false, slot);
	if (!fcinfo->isnull)
		result =
			is_row ? ExecFetchSlotHeapTupleDatum(slot) : slot_getattr(slot, 1, &fcinfo->isnull);
	if (!fcinfo->isnull && !is_row)
		result = datumCopy(result, TupleDescAttr(columns, 0)->attbyval,
						   TupleDescAttr(columns, 0)->attlen);
	ExecDropSingleTupleTableSlot(slot);
	tuplestore_end(rows);
	return result;
}

PG_FUNCTION_INFO_V1(pprof_store_sql_handler);
Datum
pprof_store_sql_handler(PG_FUNCTION_ARGS)
{
	const Routine *routine = find_routine(fcinfo);
	Call call = {routine, parameters_of(fcinfo, routine->arguments->argtypes), None_Receiver};
	const ReturnSetInfo *set = (ReturnSetInfo *) fcinfo->resultinfo;

	if (routine->result_type == VOIDOID)
		return act_on_store(routine, execute_statements, &call);
	if (!fcinfo->flinfo->fn_retset)
		return first_row(fcinfo, &call);
	InitMaterializedSRF(fcinfo, MAT_SRF_USE_EXPECTED_DESC);
	collect_rows(&call, set->setResult, set->setDesc);
	return (Datum) 0;
}
