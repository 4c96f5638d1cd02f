/*
 * batches.c
 *	  Running a statement on each of the files to load.
 *
 * Files go in batches, each a pipeline and one transaction.  A batch that fails
 * goes again a file at a time, so that only the bad ones are left out.
 */
#include "postgres_fe.h"

#include <sys/time.h>

#include "client/files.h"
#include "client/load/batches.h"
#include "client/load/progress.h"
#include "client/log.h"

#define BATCH_FILES 64
#define BATCH_BYTES (16 << 20)

/* The store's warning of a cumulative snapshot that is no later than its source's last. */
#define SNAPSHOT_LOST "01P51"

bool
read_input(Input *input)
{
	struct stat status;
	struct timeval now;

	if (input->failed || input->upload.bytes != NULL)
		return !input->failed;
	input->upload.bytes = file_read(input->upload.name, &input->upload.size, &status);
	input->failed = input->upload.bytes == NULL;
	if (input->failed)
		return false;

	gettimeofday(&now, NULL);
	input->rereadable = S_ISREG(status.st_mode) && strcmp(input->upload.name, "-") != 0;
	input->upload.microseconds =
		S_ISREG(status.st_mode)
			? status.st_mtim.tv_sec * INT64CONST(1000000) + status.st_mtim.tv_nsec / 1000
			: now.tv_sec * INT64CONST(1000000) + now.tv_usec;
	return true;
}

void
release_input(Input *input)
{
	if (!input->rereadable)
		return;
	pg_free(input->upload.bytes);
	input->upload.bytes = NULL;
}

static DbStatus
run_batch(Loader *loader, Input **batch, int count)
{
	const Upload *uploads[BATCH_FILES] = {0};
	int64 answers[BATCH_FILES];
	DbStatus status;

	for (int i = 0; i < count; i++)
		uploads[i] = &batch[i]->upload;
	status = upload_run(&loader->db, loader->statement, loader->arguments, uploads, count, answers);
	for (int i = 0; status == DB_OK && i < count; i++)
		batch[i]->answer = answers[i];
	return status;
}

/*
 * Only the pass that stores the files tells of warnings, so that each comes once.  A file that the
 * store has left out has failed.
 */
static void
log_warnings(const Loader *loader, Input **batch)
{
	if (!loader->is_storing)
		return;
	for (const DbMessage *warning = loader->db.warnings; warning != NULL; warning = warning->next)
	{
		Input *input = batch[warning->run];
		bool is_lost = warning->sqlstate != NULL && strcmp(warning->sqlstate, SNAPSHOT_LOST) == 0;

		log_message(is_lost ? PG_LOG_ERROR : PG_LOG_WARNING, input->upload.name, warning);
		input->failed |= is_lost;
	}
}

static void
run_alone(Loader *loader, Input *input)
{
	DbStatus status = DB_INTERRUPTED;

	for (int i = 0; i < DB_MAX_INTERRUPTIONS && status == DB_INTERRUPTED; i++)
		status = run_batch(loader, &input, 1);
	input->failed = status != DB_OK;
	loader->missed_worker |= status == DB_WORKER_DOWN;
	log_warnings(loader, &input);
	if (status != DB_OK)
		log_message(PG_LOG_ERROR, input->upload.name, loader->db.error);

	/* That would only repeat for every other file. */
	if (status == DB_UNAVAILABLE)
	{
		if (loader->db.error->hint == NULL)
			pg_log_error_hint(AGAIN_HINT);
		exit(EXIT_FAILURE);
	}
}

static void
finish_batch(Loader *loader, Input **batch, int count)
{
	DbStatus status = run_batch(loader, batch, count);

	progress_clear();
	if (status == DB_OK)
		log_warnings(loader, batch);
	for (int i = 0; i < count; i++)
	{
		if (status != DB_OK)
			run_alone(loader, batch[i]);
		release_input(batch[i]);
	}
}

void
run_on_all(Loader *loader, const char *statement, const char *verb)
{
	size_t symbols_size = argument_find(loader->arguments, "symbols")->size;
	Progress progress = progress_start();

	loader->statement = statement;
	for (int next = 0; next < loader->count;)
	{
		Input *batch[BATCH_FILES];
		size_t bytes = 0;
		int count = 0;
		int done = next;

		for (; next < loader->count && count < BATCH_FILES && bytes < BATCH_BYTES; next++)
			if (read_input(&loader->inputs[next]))
			{
				batch[count++] = &loader->inputs[next];
				bytes += loader->inputs[next].upload.size + symbols_size;
			}
		progress_show(&progress, (double) done / loader->count, "%s: %d of %d files", verb, done,
					  loader->count);
		if (count > 0)
			finish_batch(loader, batch, count);
		progress_clear();
	}
}
