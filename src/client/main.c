/*
 * main.c
 *	  pgpprof moves profiles in and out of a database.  It holds no profile
 *	  logic: the extension does all of that.
 */
#include "postgres_fe.h"

#include "client/commands/commands.h"
#include "common/logging.h"

int
main(int argc, char **argv)
{
	static int (*const commands[])(const Options *) = {
		[COMMAND_LOAD] = run_load,	   [COMMAND_SCRAPE] = run_scrape,
		[COMMAND_EXPORT] = run_export, [COMMAND_TOP] = run_top,
		[COMMAND_DIFF] = run_diff,	   [COMMAND_SYMBOLS] = run_symbols,
		[COMMAND_SERVE] = run_serve,   [COMMAND_CHANGES] = run_changes,
	};
	static Options options;
	int status;

	pg_logging_init(argv[0]);
	options_parse(argc, argv, &options);
	status = commands[options.command](&options);
	if (fflush(stdout) != 0 || ferror(stdout))
		pg_fatal("could not write to standard output: %m");
	return status;
}
