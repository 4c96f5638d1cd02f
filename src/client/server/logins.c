/*
 * logins.c
 *	  Remembering good logins, so that a request need not cost a connection.
 */
#include "postgres_fe.h"

#include <gnutls/gnutls.h>
#include <pthread.h>

#include "client/clock.h"
#include "client/server/logins.h"
#include "client/server/server.h"

#define MAX_KNOWN 1024
#define TRUSTED_SECONDS 60

/* Wrong passwords must not take the database's connections, nor wait long for each other. */
#define MAX_CHECKS 2
#define WAIT_MS 5000

typedef struct Known
{
	Credentials credentials;
	double checked_at;
	bool is_in_doubt; /* it is being checked again */
} Known;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t check_ended = PTHREAD_COND_INITIALIZER;
static Known known[MAX_KNOWN];
static int nknown;
static int nchecks;

/* The time taken does not tell how much of a password was right. */
bool
credentials_equal(Credentials a, Credentials b)
{
	if (a.user == NULL || b.user == NULL)
		return a.user == b.user;
	return strcmp(a.user, b.user) == 0 && strlen(a.password) == strlen(b.password) &&
		   gnutls_memcmp(a.password, b.password, strlen(a.password)) == 0;
}

Credentials
credentials_copy(Credentials credentials)
{
	if (credentials.user == NULL)
		return credentials;
	return (Credentials){pg_strdup(credentials.user), pg_strdup(credentials.password)};
}

void
credentials_free(Credentials *credentials)
{
	pg_free(unconstify(char *, credentials->user));
	pg_free(unconstify(char *, credentials->password));
	*credentials = (Credentials){0};
}

static Known *
find_known(Credentials credentials)
{
	for (int i = 0; i < nknown; i++)
		if (credentials_equal(known[i].credentials, credentials))
			return &known[i];
	return NULL;
}

static void
forget(Known *login)
{
	credentials_free(&login->credentials);
	*login = known[--nknown];
}

static void
remember(Credentials credentials)
{
	Known *oldest = known;

	if (nknown == MAX_KNOWN)
	{
		for (int i = 1; i < nknown; i++)
			oldest = known[i].checked_at < oldest->checked_at ? &known[i] : oldest;
		forget(oldest);
	}
	known[nknown++] = (Known){credentials_copy(credentials), monotonic_seconds()};
}

/* Lets go of the lock meanwhile. */
static DbStatus
verify(Credentials credentials, DbMessage **error)
{
	DbLogin login = server.login;
	DbStatus status;
	Known *found;

	login.guest = credentials;
	nchecks++;
	pthread_mutex_unlock(&lock);
	status = db_login_verify(&login, error);
	pthread_mutex_lock(&lock);
	nchecks--;
	pthread_cond_broadcast(&check_ended);

	found = find_known(credentials);
	if (found != NULL)
		found->is_in_doubt = false;
	if (found == NULL && status == DB_OK)
		remember(credentials);
	else if (found != NULL && status == DB_REFUSED)
		forget(found);
	else if (found != NULL && status == DB_UNAVAILABLE)
	{
		db_message_free(*error);
		return DB_OK;
	}
	return status;
}

static bool
must_wait(const Known *found)
{
	return found != NULL ? found->is_in_doubt : nchecks >= MAX_CHECKS;
}

/*
 * One request checks a known login again, out of turn.  The others wait for that, since the last
 * check may be days old; but only until the database counts as away.
 */
DbStatus
login_check(Credentials credentials, DbMessage **error)
{
	struct timespec deadline = deadline_after(WAIT_MS);
	DbStatus status = DB_OK;
	Known *found;

	pthread_mutex_lock(&lock);
	while (must_wait(find_known(credentials)) &&
		   pthread_cond_timedwait(&check_ended, &lock, &deadline) == 0)
		continue;
	found = find_known(credentials);
	if (found != NULL && monotonic_seconds() - found->checked_at > TRUSTED_SECONDS)
	{
		found->checked_at = monotonic_seconds();
		found->is_in_doubt = true;
		status = verify(credentials, error);
	}
	else if (found == NULL && nchecks < MAX_CHECKS)
		status = verify(credentials, error);
	else if (found == NULL)
	{
		*error = db_message_new("too many logins wait to be checked", NULL);
		status = DB_UNAVAILABLE;
	}
	pthread_mutex_unlock(&lock);
	return status;
}
