/*
 * address.c
 *	  Reading a postgresql:// URL without giving away a password.
 */
#include "postgres_fe.h"

#include "client/activity/address.h"
#include "client/text.h"
#include "libpq-fe.h"

bool
address_is_postgresql(const char *url)
{
	return starts_with(url, "postgresql://") || starts_with(url, "postgres://");
}

static const char *
option_or(const PQconninfoOption *options, const char *keyword, const char *otherwise)
{
	while (strcmp(options->keyword, keyword) != 0)
		options++;
	return options->val != NULL ? options->val : otherwise;
}

static const char *
variable_or(const char *name, const char *otherwise)
{
	const char *value = getenv(name);

	return value != NULL ? value : otherwise;
}

/* libpq would take part of a password with a bare @ or / for the host, port or database. */
static bool
has_stray_at_sign(const char *url)
{
	const char *authority = strstr(url, "://") + strlen("://");
	const char *last = strrchr(authority, '@');

	return last != NULL && last != authority + strcspn(authority, "@/?");
}

/* With & for ?, as in /shop&password=..., it would be in a name that errors quote. */
static bool
has_stray_password(const char *url)
{
	const char *password = strstr(url, "&password=");

	return password != NULL && password < url + strcspn(url, "?");
}

char *
address_instance(const char *url)
{
	bool would_leak = has_stray_at_sign(url) || has_stray_password(url);
	PQconninfoOption *options = would_leak ? NULL : PQconninfoParse(url, NULL);
	const char *host = variable_or("PGHOST", "localhost");
	const char *port;
	char *instance = NULL;

	if (options == NULL)
		return NULL;
	host = option_or(options, "host",
					 option_or(options, "hostaddr", option_or(options, "service", host)));
	port = option_or(options, "port", variable_or("PGPORT", DEF_PGPORT_STR));
	if (port[strspn(port, "0123456789,")] == '\0')
		instance = psprintf("%s:%s", host, port);
	PQconninfoFree(options);
	return instance;
}

/*
 * PGPASSWORD is the store's, and must not be offered to other servers.  An empty password
 * overrides it, and still lets libpq look in the password file, whose lines name their hosts.
 */
char *
address_connection_string(const char *url)
{
	PQconninfoOption *options = PQconninfoParse(url, NULL);
	bool has_own = option_or(options, "password", option_or(options, "service", NULL)) != NULL;
	const char *query = strchr(url, '?');

	PQconninfoFree(options);
	if (has_own)
		return pg_strdup(url);
	if (query == NULL)
		return psprintf("%s?password=", url);
	return psprintf("%s%spassword=", url,
					query[1] == '\0' || strchr(url, '\0')[-1] == '&' ? "" : "&");
}
