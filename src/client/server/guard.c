/*
 * guard.c
 *	  Keeping out other sites' pages, and whoever has no login.
 */
#include "postgres_fe.h"

#include <arpa/inet.h>

#include "client/server/guard.h"
#include "client/server/logins.h"
#include "client/server/routes.h"
#include "client/text.h"

static bool
header_is(const Request *request, const char *name, const char *value)
{
	const char *given = request_header(request, name);

	return given != NULL && strcmp(given, value) == 0;
}

bool
names_loopback(const char *authority)
{
	char *host = pnstrdup(authority, strcspn(authority, ":"));
	struct in_addr address;
	bool is_loopback =
		pg_strcasecmp(host, "localhost") == 0 || starts_with(authority, "[::1]") ||
		(inet_pton(AF_INET, host, &address) == 1 && ntohl(address.s_addr) >> 24 == IN_LOOPBACKNET);

	pfree(host);
	return is_loopback;
}

/* A browser's own word holds behind a proxy too, where Host may have been changed. */
static bool
comes_from_another_site(const Request *request, const char *host)
{
	const char *origin = request_header(request, "Origin");
	const char *authority = origin != NULL ? strstr(origin, "://") : NULL;

	if (request_header(request, "Sec-Fetch-Site") != NULL)
		return !header_is(request, "Sec-Fetch-Site", "same-origin") &&
			   !header_is(request, "Sec-Fetch-Site", "none");
	return origin != NULL && (authority == NULL || host == NULL ||
							  pg_strcasecmp(authority + strlen("://"), host) != 0);
}

static bool
has_login(Request *request)
{
	char *password = NULL;
	char *user = MHD_basic_auth_get_username_password(request->connection, &password);
	DbMessage *error = NULL;
	DbStatus status;

	if (user == NULL)
		return request_fail(request, FAULT_UNAUTHENTICATED,
							"give a PostgreSQL login as HTTP Basic credentials");
	request->credentials = (Credentials){pg_strdup(user), pg_strdup(password)};
	MHD_free(user);
	MHD_free(password);

	status = login_check(request->credentials, &error);
	if (status == DB_OK)
		return true;
	request_fail_with(request, status == DB_REFUSED ? FAULT_UNAUTHENTICATED : FAULT_UNAVAILABLE,
					  error);
	db_message_free(error);
	return false;
}

/* A browser sends credentials that it has kept with any site's request, so those prove nothing. */
bool
guard_admits(Request *request)
{
	const char *host = request_header(request, MHD_HTTP_HEADER_HOST);

	if (server.checks_host && host != NULL && !names_loopback(host))
		return request_fail(request, FAULT_FORBIDDEN,
							"without --auth, Host must be localhost or a loopback address");
	if (request->route->kind != ROUTE_IS_PAGE && comes_from_another_site(request, host))
		return request_fail(request, FAULT_FORBIDDEN, "a page of another site made this request");
	return !server.checks_logins || request->route->kind == ROUTE_IS_OPEN || has_login(request);
}
