/*
 * clients.c
 *	  Deadlines for HTTP connections.
 */
#include "postgres_fe.h"

#include <math.h>
#include <pthread.h>
#include <sys/socket.h>

#include "client/clock.h"
#include "client/server/clients.h"
#include "client/server/server.h"
#include "lib/ilist.h"

/* Over the minute after which some agents push, and balancers drop a connection themselves. */
#define IDLE_TIMEOUTS 2.5

/* A late body is first for its own thread to notice, which can still say why. */
#define GRACE_SECONDS 3

typedef struct Client
{
	dlist_node link;
	int socket;
	Phase phase;
	double deadline;
} Client;

/* A socket stays open while its client is listed. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static dlist_head clients = DLIST_STATIC_INIT(clients);
static atomic_int nclients;
static atomic_int nbusy;

static Client *
client_of(struct MHD_Connection *connection)
{
	return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

static void
set_phase(Client *client, Phase phase)
{
	const double seconds[] = {[PHASE_IDLE] = server.timeout_seconds * IDLE_TIMEOUTS,
							  [PHASE_SENDING_BODY] = server.timeout_seconds + GRACE_SECONDS,
							  [PHASE_WAITING] = INFINITY,
							  [PHASE_TAKING_ANSWER] = server.timeout_seconds};

	nbusy += (phase != PHASE_IDLE) - (client->phase != PHASE_IDLE);
	client->phase = phase;
	client->deadline = monotonic_seconds() + seconds[phase];
}

void
clients_notice(void *unused, struct MHD_Connection *connection, void **context,
			   enum MHD_ConnectionNotificationCode event)
{
	Client *client = *context;

	pthread_mutex_lock(&lock);
	if (event == MHD_CONNECTION_NOTIFY_STARTED)
	{
		*context = client = pg_malloc0(sizeof(Client));
		client->socket =
			MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
		set_phase(client, PHASE_IDLE);
		dlist_push_tail(&clients, &client->link);
		nclients++;
	}
	else if (client != NULL)
	{
		set_phase(client, PHASE_IDLE);
		dlist_delete(&client->link);
		pg_free(client);
		nclients--;
	}
	pthread_mutex_unlock(&lock);
}

void
client_enter(struct MHD_Connection *connection, Phase phase)
{
	pthread_mutex_lock(&lock);
	set_phase(client_of(connection), phase);
	pthread_mutex_unlock(&lock);
}

void
clients_cut_off_late(void)
{
	double now = monotonic_seconds();
	dlist_iter next;

	pthread_mutex_lock(&lock);
	dlist_foreach(next, &clients)
	{
		Client *client = dlist_container(Client, link, next.cur);

		if (client->deadline < now)
			shutdown(client->socket, SHUT_RDWR);
	}
	pthread_mutex_unlock(&lock);
}

int
clients_count(void)
{
	return nclients;
}

int
clients_count_busy(void)
{
	return nbusy;
}
