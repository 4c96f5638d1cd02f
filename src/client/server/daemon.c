/*
 * daemon.c
 *	  From the head of a request to its answer.
 */
#include "postgres_fe.h"

#include <math.h>

#include "client/clock.h"
#include "client/server/body.h"
#include "client/server/clients.h"
#include "client/server/daemon.h"
#include "client/server/encoding.h"
#include "client/server/guard.h"
#include "client/server/logins.h"
#include "client/server/metrics.h"
#include "client/server/reply.h"
#include "common/logging.h"

/* Jansson recurses 2,048 levels deep at most.  Only what is touched takes memory. */
#define STACK_BYTES ((size_t) 2 << 20)

/* For the head of a request, and for each piece of its body. */
#define CONNECTION_BYTES ((size_t) 64 << 10)

static Request *
begin_request(struct MHD_Connection *connection, const char *path, const char *method)
{
	Request *request = pg_malloc(sizeof(Request));

	*request = (Request){connection, path};
	initStringInfo(&request->body);
	initStringInfo(&request->content);
	client_enter(connection, PHASE_WAITING);
	request_find_sender(request);
	if (request_find_route(request, method) && guard_admits(request) &&
		request_find_tenants(request, request->route->kind != ROUTE_PUSHES) &&
		encoding_check(request))
		body_check_length(request);
	client_enter(connection, PHASE_SENDING_BODY);
	request->started_at = monotonic_seconds();
	return request;
}

/* False if its time is up.  Otherwise libmicrohttpd waits for the next piece until then. */
static bool
awaits_body(const Request *request)
{
	double left = request->started_at + server.timeout_seconds - monotonic_seconds();

	MHD_set_connection_option(request->connection, MHD_CONNECTION_OPTION_TIMEOUT,
							  (unsigned) ceil(Max(left, 1)));
	return left > 0;
}

static void
account_for(const Request *request)
{
	metrics_count(request);
	if (request->fault != FAULT_NONE &&
		(request->route->kind == ROUTE_PUSHES || request->fault == FAULT_INTERNAL ||
		 (request->credentials.user != NULL && request->fault == FAULT_UNAUTHENTICATED)))
		server_log(true, request->route->path, request->sender,
				   &(DbMessage){.text = request->reason});
}

/* Past half the limit no connection is kept, so that idle ones never lock new ones out. */
static enum MHD_Result
answer(Request *request)
{
	MHD_set_connection_option(request->connection, MHD_CONNECTION_OPTION_TIMEOUT, 0U);
	client_enter(request->connection, PHASE_WAITING);
	if (request->fault == FAULT_NONE && body_finish(request) && encoding_undo(request))
		request->route->answer(request);
	body_free(request);
	account_for(request);
	client_enter(request->connection, PHASE_TAKING_ANSWER);
	return reply_queue(request, !server.is_draining && clients_count() <= server.max_clients / 2);
}

/*
 * This is called for the head, for each piece of the body, and then with no piece.  The body of a
 * request that has failed is still read: an agent that is cut off while it sends hears no refusal,
 * and tries again.
 */
static enum MHD_Result
advance_request(void *unused, struct MHD_Connection *connection, const char *path,
				const char *method, const char *version, const char *piece, size_t *piece_size,
				void **context)
{
	Request *request = *context;

	if (request == NULL)
	{
		*context = request = begin_request(connection, path, method);
		if (request->fault != FAULT_NONE && request_header(request, "Expect") != NULL)
			return answer(request);
	}
	else if (*piece_size == 0)
		return answer(request);
	else if (request->fault == FAULT_NONE && !body_append(request, (Bytes){piece, *piece_size}))
		body_free(request);
	*piece_size = 0;
	return awaits_body(request) ? MHD_YES : MHD_NO;
}

static void
explain_early_end(Request *request, bool has_timed_out)
{
	if (request->fault == FAULT_NONE &&
		(has_timed_out || monotonic_seconds() >= request->started_at + server.timeout_seconds))
		request_fail(request, FAULT_TOO_SLOW,
					 "the body did not arrive within --timeout, %g seconds",
					 server.timeout_seconds);
	else if (request->fault == FAULT_NONE)
		request_fail(request, FAULT_MALFORMED,
					 "the body is cut short, or its chunks are malformed");
	account_for(request);
	reply_last_word(request);
}

static void
end_request(void *unused, struct MHD_Connection *connection, void **context,
			enum MHD_RequestTerminationCode cause)
{
	Request *request = *context;

	if (request == NULL)
		return;
	if (!request->is_answered)
		explain_early_end(request, cause == MHD_REQUEST_TERMINATED_TIMEOUT_REACHED);
	client_enter(connection, PHASE_IDLE);
	body_free(request);
	credentials_free(&request->credentials);
	pg_free(request->content.data);
	pg_free(request->reason);
	pg_free(request);
	*context = NULL;
}

struct MHD_Daemon *
daemon_start(int listener, const char *certificate, const char *key)
{
	struct MHD_OptionItem tls[] = {
		{MHD_OPTION_HTTPS_MEM_CERT, 0, unconstify(char *, certificate)},
		{MHD_OPTION_HTTPS_MEM_KEY, 0, unconstify(char *, key)},
		{MHD_OPTION_HTTPS_PRIORITIES, 0, "NORMAL:-VERS-TLS1.0:-VERS-TLS1.1"},
		{MHD_OPTION_END}};
	struct MHD_Daemon *daemon = MHD_start_daemon(
		MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC |
			(certificate != NULL ? MHD_USE_TLS : 0),
		0, NULL, NULL, advance_request, NULL, MHD_OPTION_LISTEN_SOCKET, listener,
		MHD_OPTION_CONNECTION_LIMIT, (unsigned) server.max_clients,
		MHD_OPTION_CONNECTION_MEMORY_LIMIT, CONNECTION_BYTES, MHD_OPTION_THREAD_STACK_SIZE,
		STACK_BYTES, MHD_OPTION_NOTIFY_CONNECTION, clients_notice, NULL,
		MHD_OPTION_NOTIFY_COMPLETED, end_request, NULL, MHD_OPTION_ARRAY,
		certificate != NULL ? tls : &tls[lengthof(tls) - 1], MHD_OPTION_END);

	if (daemon == NULL)
		pg_fatal("could not start the HTTP server%s",
				 certificate != NULL ? "; are --tls-cert and --tls-key a pair of PEM files?" : "");
	return daemon;
}
