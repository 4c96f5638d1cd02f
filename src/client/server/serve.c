/*
 * serve.c
 *	  pgpprof serve, from its options to its last request.
 */
#include "postgres_fe.h"

#include <sys/socket.h>
#include <unistd.h>

#include "client/clock.h"
#include "client/commands/commands.h"
#include "client/commands/session.h"
#include "client/files.h"
#include "client/log.h"
#include "client/process.h"
#include "client/server/clients.h"
#include "client/server/daemon.h"
#include "client/server/health.h"
#include "client/server/listener.h"
#include "client/server/queue.h"
#include "client/source/source.h"
#include "client/text.h"
#include "client/upkeep.h"

#define TICK_MS 100
#define MAX_CONNECTIONS 256
#define MAX_CLIENTS 100000
#define MAX_BODY_BYTES (256 << 20)

/* With what follows, within the thirty seconds that Kubernetes allows. */
#define DRAIN_SECONDS 20

/* For the queue, if the database stays away. */
#define LAST_WAIT_SECONDS 5

Server server;

static void
check_serve_options(const Options *options)
{
	if (options->narguments > 0)
		usage_error("serve takes no argument, such as \"%s\"", options->arguments[0]);
	if ((options->tls_cert == NULL) != (options->tls_key == NULL))
		usage_error("--tls-cert and --tls-key go together");
	if (options->auth != NULL && options->allow_anyone != NULL)
		usage_error("--auth and --allow-anyone cannot be used together");

	/* libpq's default would be a database named after each user. */
	if (options->auth != NULL && options->dbname == NULL && getenv("PGDATABASE") == NULL &&
		getenv("PGSERVICE") == NULL)
		usage_error("--auth needs --dbname");
}

static void
configure(const Options *options)
{
	int connections = count_option("connections", options->connections, MAX_CONNECTIONS);

	server.store = options->store;
	server.trace_url = options->trace_url;
	if (server.trace_url != NULL && !starts_with(server.trace_url, "http://") &&
		!starts_with(server.trace_url, "https://"))
		usage_error("--trace-url takes a URL such as https://traces.example/trace/{trace_id}");
	server.sources = options->sources.items;
	server.nsources = options->sources.count;
	source_check_directories(server.sources, server.nsources);
	server.checks_logins = options->auth != NULL;
	server.checks_host = options->auth == NULL && options->allow_anyone == NULL;
	server.max_body_bytes = size_option("max-size", options->max_size);
	if (server.max_body_bytes > MAX_BODY_BYTES)
		usage_error("--max-size may be %d MB at most", MAX_BODY_BYTES >> 20);
	server.max_clients = count_option("max-clients", options->max_clients, MAX_CLIENTS);
	if (!parse_duration(options->timeout, &server.timeout_seconds) || server.timeout_seconds <= 0)
		usage_error("--timeout takes a time such as 30s, not \"%s\"", options->timeout);
	server.login = server.checks_logins ? session_login(options) : session_lasting_login(options);
	server.push_pool = pool_create(connections + 1); /* no one service gets the last */
	server.query_pool = pool_create(connections);
	server.health_pool = pool_create(1);
	upkeep_configure(&server.login, server.checks_logins, server.store);
}

static char *
read_pem(const char *path)
{
	char *text = path != NULL ? file_read(path, &(size_t){0}, &(struct stat){0}) : NULL;

	if (path != NULL && text == NULL)
		exit(EXIT_FAILURE);
	return text;
}

static void
announce(const Options *options, const Listener *listener)
{
	DbMessage *problem = health_check();

	if (server.checks_logins && !listener->is_loopback && options->tls_cert == NULL)
		pg_log_warning("without --tls-cert, passwords cross the network as they are");
	if (problem != NULL)
		log_message(PG_LOG_WARNING, "not ready", problem);
	db_message_free(problem);
	pg_log_info("listening on %s://%s", options->tls_cert != NULL ? "https" : "http",
				listener->address);
}

static void
tick(void)
{
	pg_usleep(TICK_MS * 1000L);
	clients_cut_off_late();
	server_log_repeats(false);
}

static void
drain(struct MHD_Daemon *daemon)
{
	double deadline = monotonic_seconds() + DRAIN_SECONDS;
	double stored_at = monotonic_seconds();
	int listener;

	server.is_draining = true;
	listener = MHD_quiesce_daemon(daemon);
	shutdown(listener, SHUT_RDWR);
	while (monotonic_seconds() < deadline &&
		   (clients_count_busy() > 0 ||
			(queue_length() > 0 && monotonic_seconds() < stored_at + LAST_WAIT_SECONDS)))
	{
		int queued = queue_length();
		bool was_busy = clients_count_busy() > 0;

		tick();

		/* Requests may have held every connection, so the queue's wait starts after them. */
		if (queue_length() < queued || was_busy)
			stored_at = monotonic_seconds();
	}

	/* What is still under way gets a moment to tell its client. */
	server.is_out_of_time = true;
	while (clients_count_busy() > 0 && monotonic_seconds() < deadline + 1)
		tick();
	MHD_stop_daemon(daemon);
	close(listener);
}

int
run_serve(const Options *options)
{
	static char *certificate;
	static char *key;
	struct MHD_Daemon *daemon;
	Listener listener;

	check_serve_options(options);
	listener = listener_bind(options->listen);
	if (!listener.is_loopback && options->auth == NULL && options->allow_anyone == NULL)
		usage_error("%s is not loopback, so it needs --auth, or else --allow-anyone",
					options->listen);
	certificate = read_pem(options->tls_cert);
	key = read_pem(options->tls_key);
	configure(options);
	prepare_process();
	queue_start(size_option("queue-size", options->queue_size));
	if (listen(listener.socket, SOMAXCONN) != 0)
		pg_fatal("could not listen on %s: %m", options->listen);
	daemon = daemon_start(listener.socket, certificate, key);
	announce(options, &listener);
	pfree(listener.address);
	if (options->no_maintain == NULL)
		upkeep_start();

	while (!stop_requested)
		tick();
	drain(daemon);
	upkeep_finish();
	if (queue_length() > 0)
		pg_log_error("%d queued pushes were never stored", queue_length());
	server_log_repeats(true);
	pool_close(server.push_pool);
	pool_close(server.query_pool);
	pool_close(server.health_pool);
	return EXIT_SUCCESS;
}
