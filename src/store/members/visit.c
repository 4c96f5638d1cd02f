/*
 * visit.c
 *	  Running a routine on a member.
 */
#include "postgres.h"

#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "core/damage.h"
#include "core/sort.h"
#include "executor/spi.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "pg/args.h"
#include "pg/results.h"
#include "store/access/catalog.h"
#include "store/access/language.h"
#include "store/access/run_as.h"
#include "store/members/errors.h"
#include "store/members/memos.h"
#include "store/members/notices.h"
#include "store/members/redirect.h"
#include "store/members/visit.h"
#include "store/members/wire.h"
#include "utils/builtins.h"
#include "utils/datum.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"
#include "utils/snapmgr.h"

static const char *const shared_settings[] = {"TimeZone", "DateStyle", "client_min_messages",
											  "pprof.org_id"};

typedef struct Visit
{
	Name member;
	Oid schema;
	Cursor call;
	Errand errand;
	Slice sight[NSIGHT_KINDS];
	Memo *memo;
	StringInfo rows;
	StringInfo notices;
} Visit;

static Visit *current;

void
errand_write(const Errand *errand, StringInfo bytes)
{
	put_string(bytes, SLICE(PPROF_VERSION));
	put_string(bytes, slice_from_cstring(errand->routine));
	put_varint(bytes, errand->pid);
	put_signed(bytes, errand->question);
	put_string(bytes, slice_from_cstring(NameStr(errand->caller)));
	put_varint(bytes, errand->has_policy);
	put_string(bytes, errand->series_in_sight);
	for (size_t i = 0; i < lengthof(shared_settings); i++)
	{
		const char *value = GetConfigOption(shared_settings[i], true, false);

		put_string(bytes, slice_from_cstring(value != NULL ? value : ""));
	}
}

static char *
get_cstring(Cursor *bytes)
{
	Slice text = get_string(bytes);

	pg_verifymbstr(text.data, (int) text.len, false);
	return pnstrdup(text.data, text.len);
}

/* The settings hold until the caller's nest level ends. */
static Errand
errand_read(Cursor *bytes)
{
	const char *version = get_cstring(bytes);
	Errand errand;

	if (strcmp(version, PPROF_VERSION) != 0)
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("the store has pprof %s, but its member has %s", version, PPROF_VERSION),
				errhint("Install the same release on every server."));
	errand.routine = get_cstring(bytes);
	errand.pid = (int) get_varint(bytes);
	errand.question = get_signed(bytes);
	namestrcpy(&errand.caller, get_cstring(bytes));
	errand.has_policy = get_varint(bytes) != 0;
	errand.series_in_sight = slice_copy(get_string(bytes));
	for (size_t i = 0; i < lengthof(shared_settings); i++)
		set_for_now(shared_settings[i], get_cstring(bytes));
	return errand;
}

/* Memos */

static Memo *
current_memo(void)
{
	if (current == NULL || current->memo == NULL)
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("only a store may put a question to its member"));
	return current->memo;
}

void **
visit_leftover(MemoryContext *context)
{
	*context = current_memo()->context;
	return &current_memo()->leftover;
}

STORE_FUNCTION_INFO(pprof_remembered_survey);
Datum
pprof_remembered_survey(PG_FUNCTION_ARGS)
{
	Memo *memo = current_memo();
	Datum question = PointerGetDatum(PG_GETARG_HEAPTUPLEHEADER(1));
	MemoryContext caller;
	Datum survey;

	for (int i = 0; i < list_length(memo->surveyed); i++)
		if (datumIsEqual(PointerGetDatum(list_nth(memo->surveyed, i)), question, false, -1))
			return datumCopy(PointerGetDatum(list_nth(memo->surveys, i)), false, -1);
	survey = OidFunctionCall2(private_routine("make_survey"), PG_GETARG_DATUM(0), question);
	caller = MemoryContextSwitchTo(memo->context);
	memo->surveys = lappend(memo->surveys, DatumGetPointer(datumCopy(survey, false, -1)));
	memo->surveyed = lappend(memo->surveyed, DatumGetPointer(datumCopy(question, false, -1)));
	MemoryContextSwitchTo(caller);
	return survey;
}

/* Sight */

Oid
visited_schema(void)
{
	return current != NULL ? current->schema : InvalidOid;
}

bool
visit_is_restricted(void)
{
	return current != NULL && current->errand.has_policy && !InNoForceRLSOperation();
}

static void
take_source(void *argument, const Datum *values, const bool *nulls)
{
	StringInfo ids = argument;
	int64 id = DatumGetInt64(values[0]);

	put_bytes(&ids[SIGHT_SOURCES], BYTES_OF(id));
	if (DatumGetBool(values[1]))
		put_bytes(&ids[SIGHT_OWN_SOURCES], BYTES_OF(id));
}

static void
find_sight(Visit *visit)
{
	Slice series = visit->errand.series_in_sight;
	int count = (int) (series.len / sizeof(int64));
	Datum *items = array_new(Datum, count);
	StringInfoData ids[NSIGHT_KINDS];

	for (int i = 0; i < count; i++)
		items[i] = Int64GetDatum(((const int64 *) series.data)[i]);
	for (SightKind kind = 0; kind < NSIGHT_KINDS; kind++)
		initStringInfo(&ids[kind]);
	put_bytes(&ids[SIGHT_SERIES], series);
	store_read(
		"sources_in_sight",
		(NullableDatum[]){{NameGetDatum(visit->member)},
						  {PointerGetDatum(construct_array(items, count, INT8OID, sizeof(int64),
														   FLOAT8PASSBYVAL, TYPALIGN_DOUBLE))},
						  {NameGetDatum(&visit->errand.caller)}},
		take_source, ids);
	for (SightKind kind = 0; kind < NSIGHT_KINDS; kind++)
		visit->sight[kind] = buffer_contents(&ids[kind]);
}

static int
compare_ids(const void *a, const void *b)
{
	RETURN_IF_ORDERED(*(const int64 *) a, *(const int64 *) b);
	return 0;
}

STORE_FUNCTION_INFO(pprof_is_in_sight);
Datum
pprof_is_in_sight(PG_FUNCTION_ARGS)
{
	uint32 kind = PG_GETARG_UINT32(0);
	int64 id = PG_GETARG_INT64(1);

	PG_RETURN_BOOL(visit_is_restricted() && kind < NSIGHT_KINDS &&
				   bsearch(&id, current->sight[kind].data, current->sight[kind].len / sizeof(int64),
						   sizeof(int64), compare_ids) != NULL);
}

STORE_FUNCTION_INFO(pprof_session_pid);
Datum
pprof_session_pid(PG_FUNCTION_ARGS)
{
	PG_RETURN_INT32(current != NULL ? current->errand.pid : MyProcPid);
}

/* The visit itself */

typedef struct RowWriter
{
	DestReceiver receiver;
	StringInfo bytes;
	WireFormat format;
} RowWriter;

static void
start_rows(DestReceiver *self, int operation, TupleDesc columns)
{
	((RowWriter *) self)->format = wire_format_of_row(columns);
}

static bool
write_row(TupleTableSlot *slot, DestReceiver *self)
{
	const RowWriter *writer = (RowWriter *) self;

	slot_getallattrs(slot);
	wire_put_row(writer->bytes, writer->format, slot->tts_values, slot->tts_isnull);
	return true;
}

static void
end_rows(DestReceiver *self)
{
}

/* The routine is called as member 0 of the member, which is to say on its own tables. */
static Datum
run_routine(void *argument)
{
	Visit *visit = argument;
	Oid function = private_routine(visit->errand.routine);
	WireFormat format = wire_format_of_arguments(function);
	ParamListInfo parameters = makeParamList(format.ncolumns);
	RowWriter writer = {{write_row, start_rows, end_rows, end_rows, DestTuplestore}, visit->rows};
	StringInfo sql = makeStringInfo();
	Datum values[FUNC_MAX_ARGS];
	bool nulls[FUNC_MAX_ARGS];

	if (!is_for_members(function))
		ereport(ERROR, errcode(ERRCODE_WRONG_OBJECT_TYPE),
				errmsg("%s is not a routine for members", visit->errand.routine));
	wire_get_row(&visit->call, format, values, nulls);
	values[0] = NameGetDatum(visit->member);
	values[1] = Int32GetDatum(0);
	appendStringInfo(sql, "SELECT * FROM _pprof.%s(", quote_identifier(visit->errand.routine));
	for (int i = 0; i < format.ncolumns; i++)
	{
		parameters->params[i] = (ParamExternData){values[i], nulls[i], 0, wire_type(format, i)};
		appendStringInfo(sql, "$%d%c", i + 1, i + 1 < format.ncolumns ? ',' : ')');
	}

	SPI_connect();
	SPI_execute_extended(sql->data, &(SPIExecuteOptions){.params = parameters,
														 .read_only = func_volatile(function) !=
																	  PROVOLATILE_VOLATILE,
														 .dest = &writer.receiver});
	SPI_finish();
	return (Datum) 0;
}

static void
run_errand(void *argument)
{
	Visit *visit = argument;

	visit->memo = visit->errand.question != 0 ? find_memo(visit->schema, &visit->errand) : NULL;
	if (visit->memo != NULL)
	{
		PushCopiedSnapshot(visit->memo->snapshot);

		/* Every member would plan anew, which takes longer than reading a small share. */
		set_for_now("plan_cache_mode", "force_generic_plan");
	}
	if (visit->errand.has_policy)
		find_sight(visit);
	run_as(GetUserId(), !visit->errand.has_policy, run_routine, visit);
	if (visit->memo != NULL)
		PopActiveSnapshot();
}

static void
receive(void *argument)
{
	Visit *visit = argument;
	ErrorContextCallback mark = {error_context_stack, mark_error_of_visit, visit->member};

	error_context_stack = &mark;
	visit->errand = errand_read(&visit->call);
	current = visit;
	PG_TRY();
	{
		capture_notices(visit->notices, run_errand, visit);
	}
	PG_FINALLY();
	{
		current = NULL;
	}
	PG_END_TRY();
	error_context_stack = mark.previous;
}

static Datum
receive_as_owner(void *visit)
{
	with_database_encoding(receive, visit);
	return (Datum) 0;
}

/* Gives the notices, and then the rows. */
STORE_FUNCTION_INFO(pprof_visit);
Datum
pprof_visit(PG_FUNCTION_ARGS)
{
	MemoryContext scratch = scratch_begin();
	Visit visit = {PG_GETARG_NAME(0), .call = cursor_over(slice_arg(fcinfo, 1)),
				   .rows = makeStringInfo(), .notices = makeStringInfo()};
	Oid series = store_series_table(NameStr(*visit.member));
	StringInfo reply = makeStringInfo();

	if (current != NULL || !may_run_as(table_owner(series)))
		ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
				errmsg("only its store may call member \"%s\"", NameStr(*visit.member)));
	visit.schema = get_rel_namespace(series);
	redirect_visits();
	run_as(table_owner(series), true, receive_as_owner, &visit);
	put_string(reply, buffer_contents(visit.notices));
	put_bytes(reply, buffer_contents(visit.rows));
	return scratch_end(scratch, DatumGetPointer(bytea_datum(buffer_contents(reply))));
}

STORE_FUNCTION_INFO(pprof_is_visiting);
Datum
pprof_is_visiting(PG_FUNCTION_ARGS)
{
	PG_RETURN_BOOL(current != NULL);
}
