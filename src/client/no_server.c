/*
 * no_server.c
 *	  What stands in for server/ in a build without its libraries.
 */
#include "postgres_fe.h"

#include "client/commands/commands.h"
#include "common/logging.h"

int
run_serve(const Options *options)
{
	pg_log_error("this pgpprof cannot serve");
	pg_log_error_hint("Install the headers of libmicrohttpd and GnuTLS, and build it again.");
	return EXIT_FAILURE;
}
