/*
 * activity.c
 *	  Runs libFuzzer on the sampler's readers: of a statement's text, and of a server's URL.
 */
#include "postgres_fe.h"

#include "client/activity/address.h"
#include "client/activity/sql_text.h"
#include "mb/pg_wchar.h"

extern int LLVMFuzzerTestOneInput(const uint8 *data, size_t size);

/* A single quote can be left only within a quoted name. */
static void
read_statement(const char *text, SqlSource source)
{
	StringInfoData scrubbed;

	initStringInfo(&scrubbed);
	sql_text_read(text, source, &scrubbed);
	if (pg_encoding_verifymbstr(PG_UTF8, scrubbed.data, scrubbed.len) != scrubbed.len ||
		(strchr(scrubbed.data, '\'') != NULL && strchr(scrubbed.data, '"') == NULL))
		abort();
	pfree(scrubbed.data);
}

int
LLVMFuzzerTestOneInput(const uint8 *data, size_t size)
{
	char *text = pnstrdup((const char *) data, size);
	char *instance = address_is_postgresql(text) ? address_instance(text) : NULL;

	read_statement(text, SQL_ACTIVITY);
	read_statement(text, SQL_STATISTICS);
	if (instance != NULL)
		pg_free(address_connection_string(text));
	pg_free(instance);
	pfree(text);
	return 0;
}
