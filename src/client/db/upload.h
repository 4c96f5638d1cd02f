/*
 * upload.h
 *	  The statements that take a file, all with the same parameters.
 */
#ifndef PGPPROF_UPLOAD_H
#define PGPPROF_UPLOAD_H

#include "client/db/database.h"

/* What a file may not say itself.  NULL leaves each to the file. */
typedef struct Reading
{
	const char *format;
	const char *sample_type; /* of plain counts, which then need a unit and a period */
	const char *unit;
	const char *period;
	const char *seconds; /* of a profile that has no duration */
	const char *symbols; /* to name frames with: a bytea[] in binary */
	int symbols_size;
} Reading;

typedef struct Upload
{
	char *bytes;
	size_t size;
	int64 microseconds;		/* since 1970: the time, should the profile have none */
	const char *labels;		/* JSON */
	const char *cumulative; /* "true", "false" or NULL */
	const char *name;
	const char *store;
	Reading reading;
} Upload;

/*
 * Each statement answers with a number: of the rows stored, or the earliest time in
 * microseconds.  These read a file's profiles from "rows", and the caller frees them.
 */
extern char *upload_to_store_sql(const char *rows);
extern char *upload_time_sql(const char *rows);

/* Makes the table if it is missing. */
extern DbStatus upload_to_table_sql(Db *db, const char *rows, const char *table, char **sql);

/* Finds those rows.  Until the extension is updated from 1.0, they cannot follow a Reading. */
extern DbStatus upload_rows_sql(Db *db, const Reading *reading, const char **rows);

/*
 * These store a target's response, whose labels name the type that its endpoint
 * gives in Go.  Any line that ends in a number reads as folded text, and so do
 * many error messages, so the second stores none and answers UPLOAD_IS_FOLDED.
 */
extern const char upload_any_response_sql[];
extern const char upload_response_sql[];

#define UPLOAD_IS_FOLDED (-1)

/* Gives as "name" the table that $1 names, quoted, even if it does not exist yet. */
#define FROM_TABLE_NAME \
	" FROM (SELECT string_agg(quote_ident(part), '.') FROM unnest(parse_ident($1)) AS part) AS t (name)"

/* Runs one of those on each upload, in one transaction.  The answers are set only by DB_OK. */
extern DbStatus upload_run(Db *db, const char *sql, const Upload *const *uploads, int count,
						   int64 *answers);

#endif
