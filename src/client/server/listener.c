/*
 * listener.c
 *	  The option --listen.
 */
#include "postgres_fe.h"

#include <netdb.h>
#include <netinet/in.h>

#include "client/options.h"
#include "client/server/listener.h"
#include "common/logging.h"

static struct addrinfo *
resolve(const char *address)
{
	const struct addrinfo wanted = {.ai_flags = AI_PASSIVE | AI_NUMERICSERV,
									.ai_socktype = SOCK_STREAM};
	const char *colon = strrchr(address, ':');
	struct addrinfo *found;
	char *host;
	int status;

	if (colon == NULL || colon[1] == '\0' || strtoul(colon + 1, NULL, 10) > PG_UINT16_MAX)
		usage_error("--listen takes HOST:PORT, not \"%s\"", address);
	host = address[0] == '[' && colon[-1] == ']' ? pnstrdup(address + 1, colon - address - 2)
												 : pnstrdup(address, colon - address);
	status = getaddrinfo(host[0] != '\0' ? host : NULL, colon + 1, &wanted, &found);
	if (status != 0)
		pg_fatal("could not resolve \"%s\": %s", address, gai_strerror(status));
	pfree(host);
	return found;
}

static bool
is_loopback(const struct sockaddr *address)
{
	if (address->sa_family == AF_INET6)
		return IN6_IS_ADDR_LOOPBACK(&((const struct sockaddr_in6 *) address)->sin6_addr);
	return ntohl(((const struct sockaddr_in *) address)->sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
}

Listener
listener_bind(const char *address)
{
	struct addrinfo *found = resolve(address);
	Listener listener = {socket(found->ai_family, SOCK_STREAM | SOCK_NONBLOCK, 0),
						 .is_loopback = is_loopback(found->ai_addr)};
	char host[NI_MAXHOST];
	char port[NI_MAXSERV];

	if (listener.socket < 0 ||
		setsockopt(listener.socket, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
		bind(listener.socket, found->ai_addr, found->ai_addrlen) != 0 ||
		getsockname(listener.socket, found->ai_addr, &found->ai_addrlen) != 0 ||
		getnameinfo(found->ai_addr, found->ai_addrlen, host, sizeof(host), port, sizeof(port),
					NI_NUMERICHOST | NI_NUMERICSERV) != 0)
		pg_fatal("could not listen on %s: %m", address);
	listener.address = psprintf(found->ai_family == AF_INET6 ? "[%s]:%s" : "%s:%s", host, port);
	freeaddrinfo(found);
	return listener;
}
