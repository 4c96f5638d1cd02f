/*
 * owners.c
 *	  pgpprof load --owners.
 */
#include "postgres_fe.h"

#include "client/commands/session.h"
#include "client/files.h"
#include "client/load/load.h"
#include "client/log.h"

void
load_owners(Db *db, const Options *options)
{
	const char *service = json_string_value(json_object_get(options->labels, "service_name"));
	struct stat file_status;
	size_t size = 0;
	char *bytes = file_read(options->owners, &size, &file_status);
	PGresult *result;

	if (bytes == NULL)
		exit(EXIT_FAILURE);
	result = session_query(db, "load_owners",
						   ARGUMENTS({"contents", bytes, AS_BINARY, size}, {"service", service},
									 {"root", options->root}, {"store", options->store}));
	pg_log_info("rules of owners for %s%s: %s", service != NULL ? "service " : "all services",
				service != NULL ? service : "", first_value(result, "rules"));
	PQclear(result);
	pfree(bytes);
}
