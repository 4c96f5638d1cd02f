/*
 * notices.c
 *	  Capturing the protocol's notices, and raising them again.
 */
#include "postgres.h"

#include "access/xact.h"
#include "core/damage.h"
#include "core/string_pool.h"
#include "libpq/libpq.h"
#include "libpq/pqmq.h"
#include "store/members/notices.h"
#include "utils/memutils.h"

#define NOTICE_RESPONSE 'N'

static const PQcommMethods *client_methods;
static StringInfo captured;

static int
put_message(char type, const char *data, size_t len)
{
	if (type != NOTICE_RESPONSE)
		return client_methods->putmessage(type, data, len);
	put_string(captured, (Slice){data, len});
	return 0;
}

void
capture_notices(StringInfo notices, void (*work)(void *), void *argument)
{
	static PQcommMethods capturing;

	Assert(PqCommMethods != &capturing);
	client_methods = PqCommMethods;
	capturing = *client_methods;
	capturing.putmessage = put_message;
	captured = notices;
	PqCommMethods = &capturing;
	PG_TRY();
	{
		work(argument);
	}
	PG_FINALLY();
	{
		PqCommMethods = client_methods;
	}
	PG_END_TRY();
}

static bool
is_repeat(const char *message)
{
	static MemoryContext context;
	static TimestampTz statement;
	static StringPool raised;

	if (context == NULL)
		context = AllocSetContextCreate(TopMemoryContext, "pprof notices", ALLOCSET_SMALL_SIZES);
	if (statement != GetCurrentStatementStartTimestamp())
	{
		MemoryContext caller = MemoryContextSwitchTo(context);

		MemoryContextReset(context);
		string_pool_init(&raised);
		statement = GetCurrentStatementStartTimestamp();
		MemoryContextSwitchTo(caller);
	}
	return !string_pool_add_new(&raised, slice_from_cstring(message));
}

void
raise_notices(Slice notices, bool skips_repeats)
{
	for (Cursor next = cursor_over(notices); cursor_remaining(&next) > 0;)
	{
		Slice bytes = get_string(&next);
		StringInfo message = makeStringInfo();
		ErrorData notice;

		appendBinaryStringInfo(message, bytes.data, (int) bytes.len);
		pq_parse_errornotice(message, &notice);
		notice.elevel = Min(notice.elevel, WARNING);
		notice.context = NULL;
		if (notice.message != NULL && !(skips_repeats && is_repeat(notice.message)))
			ThrowErrorData(&notice);
	}
}
