/*
 * retry.h
 *	  When a queued profile that has failed is tried again, and when it is given up.
 */
#ifndef PGPPROF_RETRY_H
#define PGPPROF_RETRY_H

#include "client/db/message.h"

/* All zeros for one that has not failed. */
typedef struct Retry
{
	int failures;
	int crashes;
	double first_failed_at; /* both by monotonic_seconds */
	double due;
} Retry;

/* Notes a failure while the database was there.  False if the profile is to be dropped. */
extern bool retry_later(Retry *retry, DbStatus status, const DbMessage *error);

#endif
