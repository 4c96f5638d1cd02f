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
 * like LANGUAGE sql, except that its result is the rows of them all, and that one
 * with the argument "member" may be sent to another server (store/members/calls.h).
 *
 * This is also the one place where a store's tables are touched, so it decides
 * whose rights apply.  A caller who could become the store's owner does, and so
 * no code of the owner's ever has a superuser's rights.  Only a read that a
 * policy must judge, and anybody else's call, keeps the caller's.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "access/tupconvert.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "executor/functions.h"
#include "executor/spi.h"
#include "executor/tstoreReceiver.h"
#include "funcapi.h"
#include "miscadmin.h"
#include "nodes/value.h"
#include "parser/parse_func.h"
#include "parser/parser.h"
#include "store/access/catalog.h"
#include "store/access/language.h"
#include "store/access/run_as.h"
#include "store/members/calls.h"
#include "store/members/visit.h"
#include "utils/builtins.h"
#include "utils/datum.h"
#include "utils/expandeddatum.h"
#include "utils/hsearch.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/syscache.h"
#include "utils/tuplestore.h"

#define STORE_MARK "@store@"
#define ALTERED_TABLE "a table of the profile store has been altered"

typedef struct RoutineKey
{
	Oid function;
	TransactionId xmin; /* these two tell when it has been replaced */
	ItemPointerData tid;
	NameData store;
	bool is_in_visit; /* these two change its plan: see store/members/redirect.h */
	bool is_restricted;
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
	bool is_for_members;
} Routine;

typedef struct Call
{
	const Routine *routine;
	ParamListInfo parameters;
	DestReceiver *receiver;
	const NullableDatum *arguments;
} Call;

/* The mark may also open a string, as in '@store@.series'::regclass. */
static char *
fill_in_store(HeapTuple function, const char *store)
{
	bool is_null;
	const char *body =
		TextDatumGetCString(SysCacheGetAttr(PROCOID, function, Anum_pg_proc_prosrc, &is_null));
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
run_on_store(const Routine *routine, Datum (*work)(void *), void *argument)
{
	Oid series;
	bool as_owner;

	if (routine->makes_store)
		return run_as(GetUserId(), false, work, argument);
	series = store_series_table(NameStr(routine->key.store));
	as_owner =
		may_run_as(table_owner(series)) && (routine->is_volatile || !is_under_policy(series));
	return run_as(as_owner ? table_owner(series) : GetUserId(), as_owner, work, argument);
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
	char **names = preparation.routine.arguments->argnames;

	preparation.routine.makes_store = names != NULL && strcmp(names[0], "new_store") == 0;
	MemoryContextSwitchTo(caller);
	preparation.routine.is_for_members = is_for_members(key->function);
	preparation.sql = fill_in_store(tuple, NameStr(key->store));
	run_on_store(&preparation.routine, prepare_statements, &preparation);
	MemoryContextSetParent(context, CacheMemoryContext);
	return preparation.routine;
}

static HeapTuple
function_tuple(Oid function)
{
	HeapTuple tuple = SearchSysCache1(PROCOID, ObjectIdGetDatum(function));

	if (!HeapTupleIsValid(tuple))
		elog(ERROR, "cache lookup failed for function %u", function);
	return tuple;
}

static const Routine *
find_routine(Oid function, NullableDatum store)
{
	static HTAB *routines;
	HeapTuple tuple;
	RoutineKey key;
	Routine *routine;

	if (store.isnull)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("the first argument must name a store"));
	tuple = function_tuple(function);
	if (routines == NULL)
		routines =
			hash_create("pprof store routines", 64,
						&(HASHCTL){.keysize = sizeof(RoutineKey), .entrysize = sizeof(Routine)},
						HASH_ELEM | HASH_BLOBS);

	memset(&key, 0, sizeof(key));
	key.function = function;
	key.xmin = HeapTupleHeaderGetRawXmin(tuple->t_data);
	key.tid = tuple->t_self;
	namestrcpy(&key.store, NameStr(*DatumGetName(store.value)));
	key.is_in_visit = OidIsValid(visited_schema());
	key.is_restricted = visit_is_restricted();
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
parameters_of(const Routine *routine, const NullableDatum *arguments)
{
	const Oid *types = routine->arguments->argtypes;
	ParamListInfo parameters = makeParamList(routine->arguments->nargs);

	for (int i = 0; i < parameters->numParams; i++)
		parameters->params[i] = (ParamExternData){
			.value = MakeExpandedObjectReadOnly(arguments[i].value, arguments[i].isnull,
												get_typlen(types[i])),
			.isnull = arguments[i].isnull,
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

/*
 * "rows" is NULL if it returns void.  The receiver checks the types each time, since the
 * owner can change a table's.
 */
static void
collect_rows(Call *call, Tuplestorestate *rows, TupleDesc columns)
{
	if (call->routine->is_for_members && !call->arguments[1].isnull &&
		DatumGetInt32(call->arguments[1].value) != 0)
	{
		call_member(call->routine->key.function, call->arguments, rows, columns);
		return;
	}
	call->receiver = CreateDestReceiver(rows != NULL ? DestTuplestore : DestNone);
	if (rows != NULL)
		SetTuplestoreDestReceiverParams(call->receiver, rows, CurrentMemoryContext, false, columns,
										ALTERED_TABLE);
	run_on_store(call->routine, execute_statements, call);
	call->receiver->rDestroy(call->receiver);
}

static TupleDesc
one_column(Oid type)
{
	TupleDesc columns = CreateTemplateTupleDesc(1);

	TupleDescInitEntry(columns, 1, NULL, type, -1, 0);
	return columns;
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
		columns = one_column(call->routine->result_type);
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

STORE_FUNCTION_INFO(pprof_store_sql_handler);
Datum
pprof_store_sql_handler(PG_FUNCTION_ARGS)
{
	const Routine *routine = find_routine(fcinfo->flinfo->fn_oid, fcinfo->args[0]);
	Call call = {routine, parameters_of(routine, fcinfo->args), .arguments = fcinfo->args};
	const ReturnSetInfo *set = (ReturnSetInfo *) fcinfo->resultinfo;

	if (routine->result_type == VOIDOID)
		collect_rows(&call, NULL, NULL);
	else if (!fcinfo->flinfo->fn_retset)
		return first_row(fcinfo, &call);
	else
	{
		InitMaterializedSRF(fcinfo, MAT_SRF_USE_EXPECTED_DESC);
		collect_rows(&call, set->setResult, set->setDesc);
	}
	return (Datum) 0;
}

/* The syntax needs no other object, so it is checked even where check_function_bodies is off. */
STORE_FUNCTION_INFO(pprof_store_sql_validator);
Datum
pprof_store_sql_validator(PG_FUNCTION_ARGS)
{
	HeapTuple tuple;
	Form_pg_proc function;

	if (!CheckFunctionValidatorAccess(fcinfo->flinfo->fn_oid, PG_GETARG_OID(0)))
		PG_RETURN_VOID();
	tuple = function_tuple(PG_GETARG_OID(0));
	function = (Form_pg_proc) GETSTRUCT(tuple);
	if (function->pronargs == 0 || function->proargtypes.values[0] != NAMEOID)
		ereport(ERROR, errcode(ERRCODE_INVALID_FUNCTION_DEFINITION),
				errmsg("the first argument of %s must be the name of a store",
					   NameStr(function->proname)));
	raw_parser(fill_in_store(tuple, "profiles"), RAW_PARSE_DEFAULT);
	ReleaseSysCache(tuple);
	PG_RETURN_VOID();
}

Oid
private_routine(const char *name)
{
	return LookupFuncName(list_make2(makeString("_pprof"), makeString(pstrdup(name))), -1, NULL,
						  false);
}

int
routine_argument(Oid function, const char *name)
{
	HeapTuple tuple = function_tuple(function);
	SQLFunctionParseInfoPtr arguments = prepare_sql_fn_parse_info(tuple, NULL, InvalidOid);

	ReleaseSysCache(tuple);
	for (int i = 0; arguments->argnames != NULL && i < arguments->nargs; i++)
		if (arguments->argnames[i] != NULL && strcmp(arguments->argnames[i], name) == 0)
			return i;
	return -1;
}

bool
is_for_members(Oid function)
{
	return routine_argument(function, "member") == 1;
}

typedef struct RowReceiver
{
	DestReceiver receiver;
	TupleDesc columns;
	RowTaker take;
	void *argument;
} RowReceiver;

static void
check_columns(DestReceiver *self, int operation, TupleDesc columns)
{
	if (convert_tuples_by_position(columns, ((RowReceiver *) self)->columns, ALTERED_TABLE) != NULL)
		elog(ERROR, ALTERED_TABLE);
}

static bool
receive_row(TupleTableSlot *slot, DestReceiver *self)
{
	const RowReceiver *rows = (RowReceiver *) self;

	slot_getallattrs(slot);
	rows->take(rows->argument, slot->tts_values, slot->tts_isnull);
	return true;
}

static void
do_nothing(DestReceiver *self)
{
}

void
store_read(const char *name, const NullableDatum *arguments, RowTaker take, void *argument)
{
	Oid function = private_routine(name);
	const Routine *routine = find_routine(function, arguments[0]);
	RowReceiver rows = {{receive_row, check_columns, do_nothing, do_nothing, DestTuplestore},
						.take = take,
						.argument = argument};

	if (get_func_result_type(function, NULL, &rows.columns) != TYPEFUNC_COMPOSITE)
		rows.columns = one_column(routine->result_type);
	run_on_store(routine, execute_statements,
				 &(Call){routine, parameters_of(routine, arguments), &rows.receiver});
}

typedef struct Read
{
	const char *name;
	const NullableDatum *arguments;
	RowTaker take;
	void *argument;
} Read;

static Datum
check_and_read(void *argument)
{
	const Read *read = argument;

	OidFunctionCall1(private_routine("check_store"), read->arguments[0].value);
	store_read(read->name, read->arguments, read->take, read->argument);
	return (Datum) 0;
}

void
store_read_checked(bool as_owner, const char *name, const NullableDatum *arguments, RowTaker take,
				   void *argument)
{
	const char *store = NameStr(*DatumGetName(arguments[0].value));
	Read read = {name, arguments, take, argument};

	if (as_owner)
		run_as(table_owner(store_series_table(store)), true, check_and_read, &read);
	else
		check_and_read(&read);
}
