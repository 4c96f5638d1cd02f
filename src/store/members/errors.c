/*
 * errors.c
 *	  Giving Citus's failures the SQLSTATEs that callers act on.
 */
#include "postgres.h"

#include "store/access/language.h"
#include "store/members/errors.h"

#define VISIT_MARK "visit to member "

void
mark_error_of_visit(void *member)
{
	errcontext(VISIT_MARK "\"%s\"", NameStr(*(Name) member));
}

static int
code_for_caller(const ErrorData *error)
{
	int code = error->sqlerrcode;
	int class = ERRCODE_TO_CATEGORY(code);

	/* The session that has ended is not the caller's. */
	if (code == ERRCODE_ADMIN_SHUTDOWN || code == ERRCODE_CRASH_SHUTDOWN)
		return ERRCODE_CONNECTION_FAILURE;
	if (error->context != NULL && strstr(error->context, VISIT_MARK) != NULL)
		return code;

	/* The member has moved since the call was planned, and its old shards are gone. */
	if (code == ERRCODE_UNDEFINED_TABLE)
		return ERRCODE_T_R_SERIALIZATION_FAILURE;
	if (class == ERRCODE_DATA_EXCEPTION || class == ERRCODE_PROGRAM_LIMIT_EXCEEDED ||
		code == ERRCODE_FEATURE_NOT_SUPPORTED || code == ERRCODE_INTERNAL_ERROR)
		return ERRCODE_CONNECTION_FAILURE;
	return code;
}

Datum
send_to_member(const char *sender, Datum store, Datum member, Datum call, bool writes)
{
	MemoryContext caller = CurrentMemoryContext;
	Datum reply;

	PG_TRY();
	{
		reply =
			OidFunctionCall4(private_routine(sender), store, member, call, BoolGetDatum(writes));
	}
	PG_CATCH();
	{
		ErrorData *error;

		MemoryContextSwitchTo(caller);
		error = CopyErrorData();
		FlushErrorState();
		error->sqlerrcode = code_for_caller(error);
		ReThrowError(error);
	}
	PG_END_TRY();
	return reply;
}
