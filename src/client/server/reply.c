/*
 * reply.c
 *	  Statuses, headers, and faults as each protocol tells them.
 */
#include "postgres_fe.h"

#include <gnutls/gnutls.h>
#include <jansson.h>
#include <sys/socket.h>

#include "client/server/messages.h"
#include "client/server/reply.h"
#include "proto/otlp.pb-c.h"

/* Nothing from elsewhere, nothing inline, no text as markup, and no frame around it. */
#define PAGE_POLICY \
	"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';" \
	" base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

/* Connect's clients go by the code, and take only a few for permanent. */
static const struct
{
	int status;
	const char *code;
} faults[NFAULTS] = {
	[FAULT_NONE] = {MHD_HTTP_OK},
	[FAULT_MALFORMED] = {MHD_HTTP_BAD_REQUEST, "invalid_argument"},
	[FAULT_UNAUTHENTICATED] = {MHD_HTTP_UNAUTHORIZED, "unauthenticated"},
	[FAULT_FORBIDDEN] = {MHD_HTTP_FORBIDDEN, "permission_denied"},
	[FAULT_NOT_FOUND] = {MHD_HTTP_NOT_FOUND, "not_found"},
	[FAULT_WRONG_METHOD] = {MHD_HTTP_METHOD_NOT_ALLOWED, "invalid_argument"},
	[FAULT_TOO_SLOW] = {MHD_HTTP_REQUEST_TIMEOUT, "deadline_exceeded"},
	[FAULT_TOO_LARGE] = {413, "invalid_argument"}, /* libmicrohttpd keeps renaming these two */
	[FAULT_REFUSED] = {422, "invalid_argument"},
	[FAULT_WRONG_TYPE] = {MHD_HTTP_UNSUPPORTED_MEDIA_TYPE, "invalid_argument"},
	[FAULT_INTERNAL] = {MHD_HTTP_INTERNAL_SERVER_ERROR, "internal"},
	[FAULT_UNIMPLEMENTED] = {MHD_HTTP_NOT_IMPLEMENTED, "unimplemented"},
	[FAULT_UNAVAILABLE] = {MHD_HTTP_SERVICE_UNAVAILABLE, "unavailable"},
	[FAULT_DEADLINE] = {MHD_HTTP_GATEWAY_TIMEOUT, "deadline_exceeded"},
};

int
fault_status(Fault fault, Protocol protocol)
{
	return faults[fault == FAULT_REFUSED && protocol != PROTOCOL_PLAIN ? FAULT_MALFORMED : fault]
		.status;
}

static void
write_fault(Request *request)
{
	StringInfo content = &request->content;
	Otlp__Status status = OTLP__STATUS__INIT;
	json_t *fault;
	char *text;

	resetStringInfo(content);
	if (request->route->protocol == PROTOCOL_OTLP)
	{
		request->is_json = request_has_type(request, JSON_TYPE);
		request->content_type = request->is_json ? JSON_TYPE : OTLP_PROTOBUF_TYPE;
		status.message = request->reason;
		request_put_message(request, &status.base);
		return;
	}
	request->content_type = JSON_TYPE;
	fault =
		json_pack("{s:s, s:s}", "code", faults[request->fault].code, "message", request->reason);
	text = json_dumps(fault, JSON_COMPACT);
	appendStringInfoString(content, text);
	free(text);
	json_decref(fault);
}

static void
add_header(struct MHD_Response *response, bool is_wanted, const char *name, const char *value)
{
	if (is_wanted)
		MHD_add_response_header(response, name, value);
}

enum MHD_Result
reply_queue(Request *request, bool keeps_connection)
{
	Fault fault = request->fault;
	struct MHD_Response *response;
	enum MHD_Result result;

	if (fault != FAULT_NONE)
		write_fault(request);
	response = MHD_create_response_from_buffer(request->content.len, request->content.data,
											   MHD_RESPMEM_MUST_FREE);
	if (response == NULL)
		return MHD_NO;
	request->content.data = NULL;
	add_header(response, request->content_type != NULL, "Content-Type", request->content_type);
	add_header(response, true, "X-Content-Type-Options", "nosniff");
	add_header(response, true, "Content-Security-Policy", PAGE_POLICY);
	add_header(response, true, "Cache-Control", "no-store");
	add_header(response, !keeps_connection, "Connection", "close");
	add_header(response, fault == FAULT_UNAUTHENTICATED, "WWW-Authenticate",
			   "Basic realm=\"pgpprof\", charset=\"UTF-8\"");
	add_header(response, fault == FAULT_WRONG_METHOD, "Allow", request->route->method);
	add_header(response, fault == FAULT_UNAVAILABLE, "Retry-After", "5");
	result = MHD_queue_response(request->connection, fault_status(fault, request->route->protocol),
								response);
	MHD_destroy_response(response);
	request->is_answered = true;
	return result;
}

/* The socket does not block, and so little always fits. */
void
reply_last_word(Request *request)
{
	const union MHD_ConnectionInfo *tls =
		MHD_get_connection_info(request->connection, MHD_CONNECTION_INFO_GNUTLS_SESSION);
	int status = fault_status(request->fault, request->route->protocol);
	StringInfoData reply;

	write_fault(request);
	initStringInfo(&reply);
	appendStringInfo(&reply,
					 "HTTP/1.1 %d %s\r\nConnection: close\r\nContent-Type: %s\r\n"
					 "Content-Length: %d\r\n\r\n",
					 status, MHD_get_reason_phrase_for(status), request->content_type,
					 request->content.len);
	appendBinaryStringInfo(&reply, request->content.data, request->content.len);
	if (tls != NULL && tls->tls_session != NULL)
		gnutls_record_send(tls->tls_session, reply.data, reply.len);
	else
		send(request_socket(request), reply.data, reply.len, MSG_DONTWAIT);
	pfree(reply.data);
}
