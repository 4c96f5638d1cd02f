/*
 * no_symbols.c
 *	  What stands in for symbols/ in a build without its libraries.
 */
#include "postgres_fe.h"

#include "client/symbols.h"
#include "common/logging.h"

bool
symbols_add_file(Symbols *symbols, const char *path, const char *name)
{
	pg_log_error("this pgpprof cannot read binaries");
	pg_log_error_hint("Install the headers of libdw and libiberty, and build it again.");
	exit(EXIT_FAILURE);
}

bool
symbols_add_build_id(Symbols *symbols, const char *build_id, const char *path)
{
	return symbols_add_file(symbols, path, NULL);
}

void
symbols_free(Symbols *symbols)
{
}
