/*
 * retry.c
 *	  Backing off from a profile that fails.
 */
#include "postgres_fe.h"

#include <math.h>

#include "client/clock.h"
#include "client/retry.h"

#define FIRST_WAIT_SECONDS 0.25
#define LONGEST_WAIT_SECONDS 30

/* Then its timeouts are taken to be its own fault.  A worker's absence never is. */
#define PATIENCE_SECONDS 86400

bool
retry_later(Retry *retry, DbStatus status, const DbMessage *error)
{
	double now = monotonic_seconds();

	if (retry->failures == 0 || status == DB_WORKER_DOWN)
		retry->first_failed_at = now;
	retry->due = now + Min(ldexp(FIRST_WAIT_SECONDS, retry->failures), LONGEST_WAIT_SECONDS);
	retry->failures++;
	retry->crashes += status == DB_INTERRUPTED && db_is_crash(error);
	return status != DB_REFUSED && retry->crashes < DB_MAX_INTERRUPTIONS &&
		   now < retry->first_failed_at + PATIENCE_SECONDS;
}
