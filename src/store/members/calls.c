/*
 * calls.c
 *	  Judging a caller, and sending its call to a member.
 */
#include "postgres.h"

#include "catalog/pg_proc.h"
#include "core/damage.h"
#include "executor/spi.h"
#include "funcapi.h"
#include "miscadmin.h"
#include "pg/args.h"
#include "pg/results.h"
#include "store/access/language.h"
#include "store/access/run_as.h"
#include "store/members/calls.h"
#include "store/members/errors.h"
#include "store/members/notices.h"
#include "store/members/visit.h"
#include "store/members/wire.h"
#include "store/scan/records.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/queryenvironment.h"
#include "utils/timestamp.h"

typedef struct MemberCall
{
	Oid function;
	const NullableDatum *arguments;
	Tuplestorestate *rows;
	TupleDesc columns;
	bool writes;
	Errand errand;
	Slice notices;
} MemberCall;

/* NULL if the routine has none of that name. */
static NullableDatum
named_argument(const MemberCall *call, const char *name)
{
	int place = routine_argument(call->function, name);

	return place >= 0 ? call->arguments[place] : (NullableDatum){.isnull = true};
}

/* members/calls.sql says why a question's first visit is special. */
static const char *
sender_for(const Errand *errand)
{
	static TimestampTz last_question;

	if (errand->question == 0 || errand->question == last_question)
		return "send";
	last_question = errand->question;
	return "send_first";
}

static void
exchange(void *argument)
{
	MemberCall *call = argument;
	WireFormat format = wire_format_of_arguments(call->function);
	StringInfo request = makeStringInfo();
	Datum values[FUNC_MAX_ARGS];
	bool nulls[FUNC_MAX_ARGS];
	Cursor reply;

	for (int i = 0; i < format.ncolumns; i++)
	{
		values[i] = call->arguments[i].value;
		nulls[i] = call->arguments[i].isnull;
	}
	errand_write(&call->errand, request);
	wire_put_row(request, format, values, nulls);
	reply = cursor_over(datum_bytes(send_to_member(
		sender_for(&call->errand), call->arguments[0].value, call->arguments[1].value,
		bytea_datum(buffer_contents(request)), call->writes)));
	call->notices = get_string(&reply);
	if (call->rows == NULL)
		return;
	format = wire_format_of_row(call->columns);
	while (cursor_remaining(&reply) > 0 && continue_unless_interrupted())
	{
		MemoryContext scratch = scratch_begin();

		wire_get_row(&reply, format, values, nulls);
		tuplestore_putvalues(call->rows, call->columns, values, nulls);
		scratch_end(scratch, NULL);
	}
}

static Datum
exchange_as_owner(void *call)
{
	with_database_encoding(exchange, call);
	return (Datum) 0;
}

/* The rows are no parameter, which debug_print_plan would show to the caller. */
static Datum
apply_policies(void *argument)
{
	const MemberCall *series = argument;
	const char *statement = TextDatumGetCString(
		OidFunctionCall1(private_routine("policy_statement"), series->arguments[0].value));
	StringInfo ids = makeStringInfo();
	bool is_null;

	SPI_connect();
	SPI_register_relation(
		&(EphemeralNamedRelationData){{"series", InvalidOid, series->columns, ENR_NAMED_TUPLESTORE,
									   (double) tuplestore_tuple_count(series->rows)},
									  series->rows});
	if (SPI_execute(statement, true, 0) != SPI_OK_SELECT)
		elog(ERROR, "could not apply the policies on series");
	for (uint64 row = 0; row < SPI_processed; row++)
	{
		int64 id = DatumGetInt64(
			SPI_getbinval(SPI_tuptable->vals[row], SPI_tuptable->tupdesc, 1, &is_null));

		put_bytes(ids, BYTES_OF(id));
	}
	SPI_finish();
	return PointerGetDatum(ids);
}

/* Of those that the call's question or series could need. */
static Slice
series_in_sight(const MemberCall *call, Oid owner)
{
	MemberCall series = {private_routine("series_part"),
						 (NullableDatum[]){call->arguments[0], call->arguments[1],
										   named_argument(call, "question"),
										   named_argument(call, "series")},
						 tuplestore_begin_heap(false, false, work_mem),
						 result_columns("series_part"), .errand = {"series_part", MyProcPid}};
	StringInfo ids;

	run_as(owner, true, exchange_as_owner, &series);
	ids = (StringInfo) DatumGetPointer(run_as(GetUserId(), false, apply_policies, &series));
	tuplestore_end(series.rows);
	return buffer_contents(ids);
}

void
call_member(Oid function, const NullableDatum *arguments, Tuplestorestate *rows, TupleDesc columns)
{
	MemoryContext scratch = scratch_begin();
	Datum store = arguments[0].value;
	Oid series = store_series_table(NameStr(*DatumGetName(store)));
	Oid owner = table_owner(series);
	MemberCall call = {function,
					   arguments,
					   rows,
					   columns,
					   func_volatile(function) == PROVOLATILE_VOLATILE,
					   {get_func_name(function), MyProcPid}};
	NullableDatum question = named_argument(&call, "question");

	if (!question.isnull)
		call.errand.question = DatumGetTimestampTz(record_field(question.value, "asked_at"));
	namestrcpy(&call.errand.caller, GetUserNameFromId(GetUserId(), false));
	call.errand.has_policy = !call.writes && is_under_policy(series);
	if (!may_run_as(owner) || call.errand.has_policy)
		OidFunctionCall2(private_routine("admit_to_members"), store, BoolGetDatum(call.writes));
	if (call.errand.has_policy)
		call.errand.series_in_sight = series_in_sight(&call, owner);
	run_as(owner, true, exchange_as_owner, &call);
	raise_notices(call.notices, !call.writes);
	scratch_end(scratch, NULL);
}
