/*
 * upload.h
 *	  The statements that take a file, all with the same parameters.
 */
#ifndef PGPPROF_UPLOAD_H
#define PGPPROF_UPLOAD_H

#include "client/db/database.h"

typedef struct Upload
{
	char *bytes;
	size_t size;
	int64 microseconds;		/* since 1970: the time, should the profile have none */
	const char *labels;		/* JSON */
	const char *cumulative; /* "true", "false" or NULL */
	const char *name;
} Upload;

/* Each gives one row: the number of rows stored, or the time in microseconds. */
extern char *upload_to_store_sql(void);
extern char *upload_time_sql(void);

/* Makes the table if it is missing. */
extern char *upload_to_table_sql(PGconn *connection, const char *table);

/* Makes one of those the statement that upload_send runs.  Logs why if it fails. */
extern bool upload_prepare(PGconn *connection, const char *sql);

/* The caller collects the result. */
extern bool upload_send(PGconn *connection, const Upload *upload, const char *store);

#endif
