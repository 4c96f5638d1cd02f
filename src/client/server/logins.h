/*
 * logins.h
 *	  The logins that PostgreSQL has lately accepted.
 */
#ifndef PGPPROF_SERVER_LOGINS_H
#define PGPPROF_SERVER_LOGINS_H

#include "client/db/login.h"

/*
 * As db_login_verify, but it asks at most once a minute for a good login.  While the database is
 * away, one that was good stays so: its profiles can then be queued.
 */
extern DbStatus login_check(Credentials credentials, DbMessage **error);

/* These two take, and copy, none as well. */
extern bool credentials_equal(Credentials a, Credentials b);
extern Credentials credentials_copy(Credentials credentials);

extern void credentials_free(Credentials *credentials);

#endif
