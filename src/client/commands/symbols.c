/*
 * symbols.c
 *	  pgpprof symbols.
 *
 * Each binary is one statement, so all of its symbols are stored or none.
 */
#include "postgres_fe.h"

#include "client/commands/commands.h"
#include "client/commands/session.h"
#include "client/log.h"
#include "client/symbols.h"

typedef struct Uploader
{
	const Options *options;
	Db db;
	char *table; /* as SQL; NULL for the store */
	int stored;
	int known;
	int failed;
} Uploader;

static void
upload_symbols(Uploader *uploader, const Symbols *symbols, const char *subject)
{
	const Options *options = uploader->options;
	const Argument *arguments =
		ARGUMENTS({"symbols", symbols->array.data, AS_BINARY, symbols->array.len},
				  {"replace", BOOLEAN_TEXT(options->replace != NULL)}, {"store", options->store},
				  {"table", uploader->table, AS_SQL});
	DbRequest request = {uploader->table != NULL ? "symbols_into_table" : "symbols_into_store", 1,
						 &arguments, .generic_plan = true};
	DbStatus status = DB_INTERRUPTED;
	PGresult *result;

	for (int i = 0; i < DB_MAX_INTERRUPTIONS && status == DB_INTERRUPTED; i++)
		status = db_run(&uploader->db, &request, &result);
	if (status != DB_OK)
	{
		log_message(PG_LOG_ERROR, subject, uploader->db.error);
		uploader->failed++;
		if (status == DB_UNAVAILABLE)
			exit(EXIT_FAILURE);
		return;
	}
	if (strcmp(PQgetvalue(result, 0, 0), "0") == 0)
		uploader->known++;
	else
	{
		pg_log_info("%s: %lld ranges, %s lines", subject, (long long) symbols->nranges,
					symbols->has_lines ? "with" : "without");
		uploader->stored++;
	}
	PQclear(result);
}

static void
upload_file(Uploader *uploader, const char *path)
{
	Symbols symbols = {0};

	if (!symbols_add_file(&symbols, path, NULL))
		uploader->failed++;
	else if (symbols.build_id[0] == '\0' && uploader->options->table == NULL)
	{
		pg_log_error("\"%s\" has no build id", path);
		pg_log_error_hint("Link it with --build-id, or give it to pgpprof load --binary.");
		uploader->failed++;
	}
	else
		upload_symbols(uploader, &symbols, path);
	symbols_free(&symbols);
}

/* Some binaries, such as the kernel's, are never found, so that is no failure. */
static void
upload_missing(Uploader *uploader)
{
	PGresult *missing =
		session_query(&uploader->db, "missing_symbols",
					  ARGUMENTS({"store", uploader->options->store, AS_IDENTIFIER}));

	for (int row = 0; row < PQntuples(missing); row++)
	{
		const char *id = PQgetvalue(missing, row, 0);
		const char *file = PQgetvalue(missing, row, 1);
		char *subject = psprintf("%.*s (%.*s)", quotable_length(file, strlen(file)), file,
								 quotable_length(id, strlen(id)), id);
		Symbols symbols = {0};

		if (symbols_add_build_id(&symbols, id, file))
			upload_symbols(uploader, &symbols, subject);
		else if (symbols.is_stripped)
			pg_log_warning("%s: it is stripped, and no debug file was found", subject);
		else
			pg_log_warning("%s: no symbols were found", subject);
		symbols_free(&symbols);
		pg_free(subject);
	}
	PQclear(missing);
}

int
run_symbols(const Options *options)
{
	Uploader uploader = {.options = options};

	if (options->narguments == 0 && (options->table != NULL || options->replace != NULL))
		usage_error("--%s needs a file", options->table != NULL ? "table" : "replace");
	session_open(&uploader.db, options);
	if (options->table != NULL)
		uploader.table = session_table(&uploader.db, options->table, "create_symbols_table", NULL);
	if (options->narguments == 0)
		upload_missing(&uploader);
	for (int i = 0; i < options->narguments; i++)
		upload_file(&uploader, options->arguments[i]);
	db_close(&uploader.db);
	pg_free(uploader.table);
	pg_log_info("%d stored, %d already there, %d failed", uploader.stored, uploader.known,
				uploader.failed);
	return uploader.failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
