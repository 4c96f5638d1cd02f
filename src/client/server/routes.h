/*
 * routes.h
 *	  Which request is answered how.
 */
#ifndef PGPPROF_SERVER_ROUTES_H
#define PGPPROF_SERVER_ROUTES_H

#include "client/server/request.h"

/* How a route's clients expect a fault to be told. */
typedef enum Protocol
{
	PROTOCOL_PLAIN,
	PROTOCOL_CONNECT,
	PROTOCOL_OTLP
} Protocol;

typedef struct Route
{
	const char *method;
	const char *path;				  /* as a shell's pattern */
	void (*answer)(Request *request); /* sets its content or its fault */
	Protocol protocol;
	enum
	{
		ROUTE_PUSHES, /* so a refusal is logged, since agents seldom show one */
		ROUTE_READS,
		ROUTE_IS_PAGE, /* another site may link to it */
		ROUTE_IS_OPEN  /* it tells nothing of profiles, and needs no login */
	} kind;
} Route;

#define MAX_ROUTES 24

/* They end with one that has no path. */
extern const Route routes[MAX_ROUTES];

/* Always sets a route, and perhaps a fault. */
extern bool request_find_route(Request *request, const char *method);

#endif
