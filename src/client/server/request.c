/*
 * request.c
 *	  Reading the head of a request, and failing it.
 */
#include "postgres_fe.h"

#include <arpa/inet.h>
#include <netdb.h>

#include "client/labels.h"
#include "client/server/request.h"
#include "mb/pg_wchar.h"

#define OWN_REASON_BYTES 512

/* As in Pyroscope. */
#define MAX_TENANT_BYTES 150

const char *
request_header(const Request *request, const char *name)
{
	return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

const char *
request_parameter(const Request *request, const char *name)
{
	return MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, name);
}

bool
request_has_type(const Request *request, const char *type)
{
	const char *given = request_header(request, MHD_HTTP_HEADER_CONTENT_TYPE);

	return given != NULL && strcspn(given, "; \t") == strlen(type) &&
		   pg_strncasecmp(given, type, strlen(type)) == 0;
}

int
request_socket(const Request *request)
{
	return MHD_get_connection_info(request->connection, MHD_CONNECTION_INFO_CONNECTION_FD)
		->connect_fd;
}

/* From "10.0.0.1", "10.0.0.1:80, 10.0.0.2", "::1" or "\"[::1]:80\"".  Leaves it for anything else.
 */
static void
take_address(const char *text, char *address)
{
	const char *start = text + strspn(text, " \t\"[");
	char *given = pnstrdup(start, strcspn(start, " \t\",;]"));
	int family = strchr(given, '.') != NULL ? AF_INET : AF_INET6;
	struct in6_addr bits;
	char *host = given;

	/* An IPv4 peer of an IPv6 socket is the same replica as of an IPv4 one. */
	if (family == AF_INET && pg_strncasecmp(host, "::ffff:", strlen("::ffff:")) == 0)
		host += strlen("::ffff:");
	if (family == AF_INET)
		host[strcspn(host, ":")] = '\0';
	if (inet_pton(family, host, &bits) == 1)
		inet_ntop(family, &bits, address, INET6_ADDRSTRLEN);
	pfree(given);
}

/* A sender could give any label "instance" itself, so a false header gains it nothing. */
void
request_find_sender(Request *request)
{
	const struct sockaddr *peer =
		MHD_get_connection_info(request->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
			->client_addr;
	const char *standard = request_header(request, "Forwarded");
	const char *customary = request_header(request, "X-Forwarded-For");
	char host[NI_MAXHOST];

	if (getnameinfo(peer,
					peer->sa_family == AF_INET ? sizeof(struct sockaddr_in)
											   : sizeof(struct sockaddr_in6),
					host, sizeof(host), NULL, 0, NI_NUMERICHOST) == 0)
	{
		host[strcspn(host, "%")] = '\0';
		take_address(host, request->sender);
	}
	if (customary != NULL)
		take_address(customary, request->sender);
	else if (standard != NULL && strcasestr(standard, "for=") != NULL)
		take_address(strcasestr(standard, "for=") + strlen("for="), request->sender);
}

bool
request_find_tenants(Request *request, bool allows_several)
{
	const char *given = request_header(request, "X-Scope-OrgID");
	int size = given != NULL ? (int) strlen(given) : 0;

	if (size == 0)
		return true;
	if (pg_encoding_verifymbstr(PG_UTF8, given, size) < size)
		return request_fail(request, FAULT_MALFORMED, "X-Scope-OrgID is not UTF-8");
	if (!allows_several && strchr(given, '|') != NULL)
		return request_fail(request, FAULT_MALFORMED, "X-Scope-OrgID of a push must be one tenant");
	for (int i = 0; i < size; i += (int) strcspn(given + i, "|") + 1)
		if (strcspn(given + i, "|") > MAX_TENANT_BYTES)
			return request_fail(request, FAULT_MALFORMED,
								"a tenant in X-Scope-OrgID has over %d bytes", MAX_TENANT_BYTES);
	request->org_id = given;
	return true;
}

typedef struct Parameters
{
	json_t *pairs;
	bool has_nul;
	bool is_text;
} Parameters;

/* As in Go, the first of a repeated name counts. */
static enum MHD_Result
add_parameter(void *argument, enum MHD_ValueKind kind, const char *name, size_t name_size,
			  const char *value, size_t value_size)
{
	Parameters *parameters = argument;

	value = value != NULL ? value : "";
	parameters->has_nul |= strlen(name) != name_size || strlen(value) != value_size;
	if (json_object_get(parameters->pairs, name) == NULL)
		parameters->is_text &= labels_set(parameters->pairs, name, value);
	return MHD_YES;
}

char *
request_parameters(Request *request, const char *format, Fault if_not_utf8)
{
	Parameters parameters = {json_object(), .is_text = true};
	char *json = NULL;

	if (format != NULL)
		labels_set(parameters.pairs, "format", format);
	MHD_get_connection_values_n(request->connection, MHD_GET_ARGUMENT_KIND, add_parameter,
								&parameters);
	if (parameters.has_nul)
		request_fail(request, FAULT_MALFORMED, "a parameter of the URL has a NUL in it");
	else if (!parameters.is_text)
		request_fail(request, if_not_utf8, "a parameter of the URL is not UTF-8");
	else
		json = labels_json(parameters.pairs);
	json_decref(parameters.pairs);
	return json;
}

bool
request_fail(Request *request, Fault fault, const char *format, ...)
{
	char text[OWN_REASON_BYTES];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	return request_fail_with(request, fault, &(DbMessage){.text = text});
}

bool
request_fail_with(Request *request, Fault fault, const DbMessage *error)
{
	const char *more[] = {error->detail, error->hint};
	StringInfoData reason;

	initStringInfo(&reason);
	appendStringInfoString(&reason, error->text);
	for (size_t i = 0; i < lengthof(more); i++)
		if (more[i] != NULL)
			appendStringInfo(&reason, "%s %s", i == 0 || more[0] == NULL ? "." : "", more[i]);

	/* It may quote a stranger's bytes, and an answer must be UTF-8. */
	for (int i = 0;
		 (i += pg_encoding_verifymbstr(PG_UTF8, reason.data + i, reason.len - i)) < reason.len;)
		reason.data[i] = '?';
	pg_free(request->reason);
	request->reason = reason.data;
	request->fault = fault;
	return false;
}
