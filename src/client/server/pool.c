/*
 * pool.c
 *	  Lending database connections, first come, first served, but never all to one sender.
 */
#include "postgres_fe.h"

#include <poll.h>
#include <pthread.h>

#include "client/clock.h"
#include "client/server/logins.h"
#include "client/server/pool.h"
#include "client/server/server.h"
#include "lib/ilist.h"

#define PATIENCE_CHECK_MS 200

typedef struct Slot
{
	Db db;			/* owns its guest's credentials */
	const Job *job; /* NULL if it is free */
	double used_at;
} Slot;

typedef struct Waiter
{
	dlist_node link;
	const Job *job;
	pthread_cond_t may_look;
} Waiter;

struct Pool
{
	pthread_mutex_t lock;
	dlist_head waiters;
	int nslots;
	Slot slots[FLEXIBLE_ARRAY_MEMBER];
};

static bool
gives_up(const void *argument)
{
	const Job *job = argument;

	return server.is_out_of_time || monotonic_seconds() > job->end_by ||
		   (job->client_socket >= 0 &&
			poll(&(struct pollfd){job->client_socket, POLLRDHUP}, 1, 0) > 0);
}

Pool *
pool_create(int max_connections)
{
	Pool *pool = pg_malloc0(offsetof(Pool, slots) + sizeof(Slot) * max_connections);

	pthread_mutex_init(&pool->lock, NULL);
	dlist_init(&pool->waiters);
	pool->nslots = max_connections;
	for (int i = 0; i < max_connections; i++)
		pool->slots[i].db = (Db){server.login, gives_up};
	return pool;
}

/*
 * The last used of those that are connected as this guest, since its backend's caches are the
 * warmest; else one that is not connected; else the longest unused.
 */
static Slot *
best_free_slot(Pool *pool, Credentials credentials)
{
	Slot *own = NULL;
	Slot *oldest = NULL;

	for (Slot *slot = pool->slots; slot < pool->slots + pool->nslots; slot++)
	{
		if (slot->job != NULL)
			continue;
		if (slot->db.connection != NULL && credentials_equal(slot->db.login.guest, credentials) &&
			(own == NULL || slot->used_at > own->used_at))
			own = slot;
		if (oldest == NULL || slot->used_at < oldest->used_at)
			oldest = slot;
	}
	return own != NULL ? own : oldest;
}

/*
 * The last connection is denied to a service that has all the others, and to an address that has
 * them under several names.  If they are one service's, the address may be a proxy's.
 */
static bool
has_its_share(const Pool *pool, const Job *job)
{
	int share = pool->nslots - 1;
	const char *first_name = NULL;
	bool has_several_names = false;
	int of_service = 0;
	int of_address = 0;

	if (job->service == NULL)
		return false;
	for (int i = 0; i < pool->nslots; i++)
	{
		const Job *other = pool->slots[i].job;

		if (other == NULL)
			continue;
		if (other->may_hang && job->may_hang)
			return true;
		of_service += strcmp(other->service, job->service) == 0;
		of_address += strcmp(other->sender, job->sender) == 0;
		first_name = first_name != NULL ? first_name : other->service;
		has_several_names |= strcmp(other->service, first_name) != 0;
	}
	return of_service >= share || (of_address >= share && has_several_names);
}

/* The first that may have a connection, or NULL. */
static Waiter *
first_waiter(Pool *pool)
{
	dlist_iter next;

	dlist_foreach(next, &pool->waiters)
		if (!has_its_share(pool, dlist_container(Waiter, link, next.cur)->job))
			return dlist_container(Waiter, link, next.cur);
	return NULL;
}

static void
wake_first_waiter(Pool *pool)
{
	Waiter *first = first_waiter(pool);

	if (first != NULL)
		pthread_cond_signal(&first->may_look);
}

/* NULL if the job is given up first. */
static Slot *
take_slot(Pool *pool, const Job *job)
{
	Waiter self = {.job = job, .may_look = PTHREAD_COND_INITIALIZER};
	Slot *slot = NULL;

	pthread_mutex_lock(&pool->lock);
	dlist_push_tail(&pool->waiters, &self.link);
	while (!gives_up(job))
	{
		struct timespec deadline = deadline_after(PATIENCE_CHECK_MS);

		if (!has_its_share(pool, job) && first_waiter(pool) == &self)
			slot = best_free_slot(pool, job->credentials);
		if (slot != NULL || monotonic_seconds() > job->start_by)
			break;
		pthread_cond_timedwait(&self.may_look, &pool->lock, &deadline);
	}
	if (slot != NULL)
		slot->job = job;
	dlist_delete(&self.link);
	wake_first_waiter(pool);
	pthread_mutex_unlock(&pool->lock);
	pthread_cond_destroy(&self.may_look);
	return slot;
}

static void
give_back(Pool *pool, Slot *slot)
{
	pthread_mutex_lock(&pool->lock);
	slot->job = NULL;
	slot->used_at = slot->db.connection != NULL ? monotonic_seconds() : 0;
	wake_first_waiter(pool);
	pthread_mutex_unlock(&pool->lock);
}

static Outcome
run_on(Db *db, const Job *job)
{
	Outcome outcome = {DB_INTERRUPTED, .had_connection = true};

	if (!credentials_equal(db->login.guest, job->credentials))
	{
		db_close(db);
		credentials_free(&db->login.guest);
		db->login.guest = credentials_copy(job->credentials);
	}
	db->patience = job;
	for (int i = 0; i < DB_MAX_INTERRUPTIONS && outcome.status == DB_INTERRUPTED; i++)
		outcome.status = db_run(db, &job->request, &outcome.result);
	if (outcome.status != DB_OK)
		outcome.result = NULL;
	outcome.error = db->error;
	outcome.warnings = db->warnings;
	db->error = db->warnings = NULL;
	return outcome;
}

Outcome
pool_run(Pool *pool, const Job *job)
{
	Slot *slot = take_slot(pool, job);
	Outcome outcome;

	if (slot == NULL)
		return (Outcome){
			DB_ABANDONED,
			.error = db_message_new("no connection to the database came free in time", NULL)};
	outcome = run_on(&slot->db, job);
	give_back(pool, slot);
	for (const DbMessage *warning = outcome.warnings; warning != NULL && job->subject != NULL;
		 warning = warning->next)
		server_log(false, job->subject, job->sender, warning);
	return outcome;
}

void
outcome_free(Outcome *outcome)
{
	PQclear(outcome->result);
	db_message_free(outcome->error);
	db_message_free(outcome->warnings);
	*outcome = (Outcome){outcome->status};
}

void
pool_close(Pool *pool)
{
	pthread_mutex_lock(&pool->lock);
	for (Slot *slot = pool->slots; slot < pool->slots + pool->nslots; slot++)
		if (slot->job == NULL)
			db_close(&slot->db);
	pthread_mutex_unlock(&pool->lock);
}
