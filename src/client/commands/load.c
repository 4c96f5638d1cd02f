/*
 * load.c
 *	  pgpprof load: which of its options go together.
 */
#include "postgres_fe.h"

#include "client/commands/commands.h"
#include "client/load/load.h"

static void
check_file_options(const Options *options)
{
	if (options->has_range || options->step != NULL || options->cacert != NULL ||
		options->headers.count > 0)
		usage_error("--since, --until, --step, --header and --cacert need --from-pyroscope");
	if (options->root != NULL && options->owners == NULL)
		usage_error("--root needs --owners");
	if (options->narguments == 0 && options->owners == NULL)
		usage_error("load needs a file, a directory or \"-\"");
	if (options->cumulative != NULL && options->no_cumulative != NULL)
		usage_error("--cumulative and --no-cumulative cannot be used together");
	if (options->cumulative != NULL && options->table != NULL)
		usage_error("--cumulative needs the store; in a table, take deltas with pprof_delta");
}

static void
check_copy_options(const Options *options)
{
	if (options->type || options->cumulative || options->no_cumulative || options->table ||
		options->format || options->rate || options->sample_type || options->unit ||
		options->duration || options->binaries.count > 0 || options->time || options->pattern ||
		options->owners || options->root)
		usage_error("--from-pyroscope takes none of the options for files");
	if (options->since == NULL)
		usage_error("--from-pyroscope needs --since, such as --since 30d");
	if (options->narguments > 1)
		usage_error("--from-pyroscope takes one selector at most");
}

int
run_load(const Options *options)
{
	if (options->from_pyroscope != NULL)
	{
		check_copy_options(options);
		return load_from_pyroscope(options);
	}
	check_file_options(options);
	return load_files(options);
}
