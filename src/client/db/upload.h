/*
 * upload.h
 *	  Running a statement on files.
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
	const char *store;

	/* For scrape: unless this is 0, a baseline that is any older is not to be used. */
	double watched_seconds;
} Upload;

/* It is one transaction, and "shared" has the other arguments.  Only DB_OK sets the answers. */
extern DbStatus upload_run(Db *db, const char *statement, const Argument *shared,
						   const Upload *const *uploads, int count, int64 *answers);

#endif
