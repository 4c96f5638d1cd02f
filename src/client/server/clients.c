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

typedef struct Client
{
	dlist_node link;
	int socket;
	Phase phase;
	double deadline;
	bool was_too_slow;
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
	nbusy += (phase != PHASE_IDLE) - (client->phase != PHASE_IDLE);
	client->phase = phase;
	client->deadline = phase == PHASE_WAITING
						   ? INFINITY
						   : monotonic_seconds() +
								 server.timeout_seconds * (phase == PHASE_IDLE ? IDLE_TIMEOUTS : 1);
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

bool
client_was_too_slow(struct MHD_Connection *connection)
{
	bool was_too_slow;

	pthread_mutex_lock(&lock);
	was_too_slow = client_of(connection)->was_too_slow;
	pthread_mutex_unlock(&lock);
	return was_too_slow;
}

/* One that is late with its body is first left a way to hear why. */
void
clients_cut_off_late(void)
{
	double now = monotonic_seconds();
	dlist_iter next;

	pthread_mutex_lock(&lock);
	dlist_foreach(next, &clients)
	{
		Client *client = dlist_container(Client, link, next.cur);

		if (client->deadline > now)
			continue;
		shutdown(client->socket, client->phase == PHASE_SENDING_BODY && !client->was_too_slow
									 ? SHUT_RD
									 : SHUT_RDWR);
		client->was_too_slow = true;
		client->deadline = now + 1;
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
