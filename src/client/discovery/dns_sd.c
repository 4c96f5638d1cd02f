/*
 * dns_sd.c
 *	  A target for each address of a name.
 */
#include "postgres_fe.h"

#include <netdb.h>
#include <sys/socket.h>

#include "client/discovery/candidate.h"

#define MAX_PORT 65535

/* A host with both kinds of address would otherwise be two targets. */
static int
choose_family(const struct addrinfo *addresses)
{
	for (; addresses != NULL; addresses = addresses->ai_next)
		if (addresses->ai_family == AF_INET)
			return AF_INET;
	return AF_INET6;
}

/* Each is a group, so the order of the answer does not matter. */
static void
publish_address(Provider *provider, const char *name, const char *ip, const char *port)
{
	json_t *labels = json_object();
	json_t *endpoints = json_array();
	const char *problem;

	labels_set(labels, "service_name", name);
	json_object_update(labels, provider->config->options->labels);
	labels_set(labels, "__meta_dns_name", name);
	candidate_set_address(labels, ip, port);
	problem = candidate_add_all(provider->config, labels, endpoints);
	if (problem != NULL)
		provider_warn(provider, ip, problem);
	provider_publish(provider, ip, endpoints);
	json_decref(labels);
}

static void
publish_addresses(Provider *provider, const char *name, const char *port,
				  const struct addrinfo *addresses)
{
	int family = choose_family(addresses);
	json_t *seen = json_object();
	char ip[NI_MAXHOST];

	for (const struct addrinfo *next = addresses; next != NULL; next = next->ai_next)
		if (next->ai_family == family && getnameinfo(next->ai_addr, next->ai_addrlen, ip,
													 sizeof(ip), NULL, 0, NI_NUMERICHOST) == 0)
		{
			publish_address(provider, name, ip, port);
			json_object_set_new(seen, ip, json_null());
		}
	provider_retain(provider, seen);
	json_decref(seen);
}

/* "No such name" is an answer: it is what a service with no pods gives. */
static void
refresh(Provider *provider)
{
	const char *port = strchr(provider->place, ':') + 1;
	char *name = pnstrdup(provider->place, port - 1 - provider->place);
	struct addrinfo *addresses = NULL;
	int status =
		getaddrinfo(name, NULL, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &addresses);

	if (status == 0 || status == EAI_NONAME || status == EAI_NODATA)
		publish_addresses(provider, name, port, addresses);
	provider_report(provider, status != 0 ? pg_strdup(gai_strerror(status)) : NULL);
	if (status == 0)
		freeaddrinfo(addresses);
	pfree(name);
}

void
dns_sd_prepare(Provider *provider)
{
	const char *colon = strchr(provider->place, ':');
	char *end = NULL;
	long port = colon != NULL ? strtol(colon + 1, &end, 10) : 0;

	if (port < 1 || port > MAX_PORT || *end != '\0' || colon == provider->place)
		usage_error("--dns-sd takes NAME:PORT");
	provider->name = pg_strdup(provider->place);
	provider->refresh = refresh;
}
