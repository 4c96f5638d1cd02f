/*
 * request.h
 *	  An HTTP request, and its answer.
 */
#ifndef PGPPROF_SERVER_REQUEST_H
#define PGPPROF_SERVER_REQUEST_H

#include <microhttpd.h>
#include <netinet/in.h>

#include "client/server/server.h"
#include "lib/ilist.h"
#include "lib/stringinfo.h"

#define JSON_TYPE "application/json"

typedef struct Bytes
{
	const char *data; /* NULL for none, as opposed to empty */
	size_t size;
} Bytes;

#define bytes_of(buffer) ((Bytes){(buffer)->data, (buffer)->len})

/* reply.c has the status of each.  Agents retry only TOO_SLOW, and those from INTERNAL on. */
typedef enum Fault
{
	FAULT_NONE,
	FAULT_MALFORMED,
	FAULT_UNAUTHENTICATED,
	FAULT_FORBIDDEN,
	FAULT_NOT_FOUND,
	FAULT_WRONG_METHOD,
	FAULT_TOO_SLOW,
	FAULT_TOO_LARGE,
	FAULT_WRONG_TYPE,
	FAULT_REFUSED,
	FAULT_INTERNAL,
	FAULT_UNIMPLEMENTED,
	FAULT_UNAVAILABLE,
	FAULT_DEADLINE,
	NFAULTS
} Fault;

typedef struct Request
{
	struct MHD_Connection *connection;
	const char *path;
	const struct Route *route;
	double started_at;
	char sender[INET6_ADDRSTRLEN];
	Credentials credentials;
	const char *org_id; /* its tenants, or NULL */

	StringInfoData body;
	size_t reserved_bytes; /* of the budget for all bodies */
	dlist_node arriving;   /* while it is linked, body.c's lock guards the body */
	bool has_given_way;
	bool is_json; /* for Connect and OTLP, as opposed to protobuf */

	/* The answer: a fault and its reason, or else content. */
	Fault fault;
	char *reason;
	bool misses_only_worker; /* so the rest of its profiles are worth a try */
	const char *content_type;
	StringInfoData content;
	bool is_answered;
} Request;

/* A header, and a parameter of the URL.  NULL if it has none. */
extern const char *request_header(const Request *request, const char *name);
extern const char *request_parameter(const Request *request, const char *name);

/* Whether its Content-Type is this, with or without parameters. */
extern bool request_has_type(const Request *request, const char *type);

extern int request_socket(const Request *request);

/* Sets the address that a proxy forwarded, or else the peer's. */
extern void request_find_sender(Request *request);

/* From X-Scope-OrgID.  False comes with a fault. */
extern bool request_find_tenants(Request *request, bool allows_several);

/*
 * The parameters of the URL, as a JSON object that the caller frees; or a fault, and NULL.
 * Unless "format" is NULL, it replaces the parameter of that name.
 */
extern char *request_parameters(Request *request, const char *format, Fault if_not_utf8);

/* Both replace an earlier fault, and return false. */
extern bool request_fail(Request *request, Fault fault, const char *format, ...)
	pg_attribute_printf(3, 4);
extern bool request_fail_with(Request *request, Fault fault, const DbMessage *error);

#endif
