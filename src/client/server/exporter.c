/*
 * exporter.c
 *	  Serving /metrics, and nothing else.
 */
#include "postgres_fe.h"

#include "client/exporter.h"
#include "client/server/guard.h"
#include "client/server/listener.h"
#include "client/server/metrics.h"
#include "common/logging.h"

#define MAX_CLIENTS 64U
#define IDLE_SECONDS 10U

static enum MHD_Result
answer(void *data, struct MHD_Connection *connection, const char *path, const char *method,
	   const char *version, const char *piece, size_t *piece_size, void **context)
{
	Exporter *exporter = data;
	const char *host =
		MHD_lookup_connection_value(connection, MHD_HEADER_KIND, MHD_HTTP_HEADER_HOST);
	unsigned status = MHD_HTTP_OK;
	struct MHD_Response *response;
	enum MHD_Result result;
	StringInfoData text;

	initStringInfo(&text);
	if (exporter->checks_host && host != NULL && !names_loopback(host))
		status = MHD_HTTP_FORBIDDEN;
	else if (strcmp(path, "/metrics") != 0)
		status = MHD_HTTP_NOT_FOUND;
	else
		exporter->append_metrics(&text, exporter->argument);
	response = MHD_create_response_from_buffer(text.len, text.data, MHD_RESPMEM_MUST_FREE);
	if (response == NULL)
		return MHD_NO;
	MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, METRICS_TYPE);
	result = MHD_queue_response(connection, status, response);
	MHD_destroy_response(response);
	return result;
}

void
exporter_start(Exporter *exporter, const char *address)
{
	Listener listener = listener_bind(address);

	exporter->checks_host = listener.is_loopback;
	if (listen(listener.socket, SOMAXCONN) == 0)
		exporter->daemon = MHD_start_daemon(
			MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL, answer, exporter,
			MHD_OPTION_LISTEN_SOCKET, listener.socket, MHD_OPTION_CONNECTION_LIMIT, MAX_CLIENTS,
			MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, MHD_OPTION_END);
	if (exporter->daemon == NULL)
		pg_fatal("could not listen on %s: %m", address);
	pg_log_info("listening on http://%s", listener.address);
	pfree(listener.address);
}

void
exporter_stop(Exporter *exporter)
{
	if (exporter->daemon != NULL)
		MHD_stop_daemon(exporter->daemon);
}
