/*
 * no_server.c
 *	  What stands in for server/ in a build without its libraries.
 */
#include "postgres_fe.h"

#include "client/commands/commands.h"
#include "client/exporter.h"
#include "common/logging.h"

static int
refuse(void)
{
	pg_log_error("this pgpprof cannot serve");
	pg_log_error_hint("Install the headers of libmicrohttpd and GnuTLS, and build it again.");
	return EXIT_FAILURE;
}

int
run_serve(const Options *options)
{
	return refuse();
}

void
exporter_start(Exporter *exporter, const char *address)
{
	exit(refuse());
}

void
exporter_stop(Exporter *exporter)
{
}
