/*
 * upload.c
 *	  Running a statement on files.
 */
#include "postgres_fe.h"

#include "client/db/upload.h"

typedef struct Run
{
	Argument arguments[7];
	char time[sizeof("-9223372036854775808")];
} Run;

/* A custom plan would convert the file while it plans, and again on every plan. */
DbStatus
upload_run(Db *db, const char *statement, const Argument *shared, const Upload *const *uploads,
		   int count, int64 *answers)
{
	Run *runs = pg_malloc(sizeof(Run) * count);
	const Argument **lists = pg_malloc(sizeof(Argument *) * count);
	PGresult **results = pg_malloc(sizeof(PGresult *) * count);
	DbStatus status;

	for (int i = 0; i < count; i++)
	{
		runs[i] = (Run){{{"file", uploads[i]->bytes, AS_BINARY, uploads[i]->size},
						 {"microseconds", runs[i].time},
						 {"labels", uploads[i]->labels},
						 {"cumulative", uploads[i]->cumulative},
						 {"name", uploads[i]->name},
						 {"store", uploads[i]->store},
						 {.more = shared}}};
		snprintf(runs[i].time, sizeof(runs[i].time), INT64_FORMAT, uploads[i]->microseconds);
		lists[i] = runs[i].arguments;
	}
	status = db_run(db, &(DbRequest){statement, count, lists, .generic_plan = true}, results);
	for (int i = 0; status == DB_OK && i < count; i++)
	{
		answers[i] = strtoll(PQgetvalue(results[i], 0, 0), NULL, 10);
		PQclear(results[i]);
	}
	pg_free(results);
	pg_free(lists);
	pg_free(runs);
	return status;
}
