/*
 * files.c
 *	  Finding, reading and writing files.
 */
#include "postgres_fe.h"

#include <fts.h>
#include <limits.h>
#include <signal.h>
#include <unistd.h>

#include "client/files.h"
#include "common/logging.h"
#include "lib/stringinfo.h"

/* Above the extension's limits, and below what one message to the server holds. */
#define MAX_FILE_BYTES (768 << 20)
#define READ_BYTES 65536

static void
append_path(Paths *paths, const char *path)
{
	paths->items = pg_realloc(paths->items, sizeof(char *) * (paths->count + 1));
	paths->items[paths->count++] = pg_strdup(path);
}

static int
compare_entries(const FTSENT **a, const FTSENT **b)
{
	return strcmp((*a)->fts_name, (*b)->fts_name);
}

void
paths_add(Paths *paths, const char *path)
{
	char *roots[] = {unconstify(char *, path), NULL};
	struct stat status;
	FTS *walk;

	if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISDIR(status.st_mode))
	{
		append_path(paths, path);
		return;
	}
	walk = fts_open(roots, FTS_LOGICAL, compare_entries);
	if (walk == NULL)
		pg_fatal("%s: %m", path);
	for (FTSENT *entry; (entry = fts_read(walk)) != NULL;)
	{
		if (entry->fts_level > 0 && entry->fts_name[0] == '.')
			fts_set(walk, entry, FTS_SKIP);
		else if (entry->fts_info == FTS_F || entry->fts_info == FTS_SLNONE)
			append_path(paths, entry->fts_path);
		else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR ||
				 entry->fts_info == FTS_NS)
		{
			pg_log_error("%s: %s", entry->fts_path, strerror(entry->fts_errno));
			paths->unreadable++;
		}
	}
	fts_close(walk);
}

static bool
read_all(FILE *file, StringInfo contents)
{
	while (!feof(file) && !ferror(file))
	{
		if (contents->len > MAX_FILE_BYTES)
		{
			errno = EFBIG;
			return false;
		}
		enlargeStringInfo(contents, READ_BYTES);
		contents->len += fread(contents->data + contents->len, 1, READ_BYTES, file);
	}
	contents->data[contents->len] = '\0';
	return !ferror(file);
}

char *
file_read(const char *path, size_t *size, struct stat *status)
{
	FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
	StringInfoData contents;

	initStringInfo(&contents);
	if (file == NULL || !read_all(file, &contents) || fstat(fileno(file), status) != 0)
	{
		pg_log_error("%s: %m", path);
		pfree(contents.data);
		contents.data = NULL;
	}
	if (file != NULL && file != stdin)
		fclose(file);
	*size = contents.len;
	return contents.data;
}

static bool
write_and_close(FILE *file, const char *bytes, size_t size, bool sync)
{
	bool written = file != NULL && fwrite(bytes, 1, size, file) == size && fflush(file) == 0 &&
				   (!sync || fsync(fileno(file)) == 0);
	int cause = errno;

	if (file != NULL && fclose(file) != 0)
		return false;
	errno = cause;
	return written;
}

static mode_t
new_file_mode(void)
{
	mode_t mask = umask(0);

	umask(mask);
	return 0666 & ~mask;
}

/* Signals wait, so that no temporary file is left behind. */
static void
replace_by_rename(const char *path, mode_t mode, const char *bytes, size_t size)
{
	char *temporary = psprintf("%s.XXXXXX", path);
	sigset_t all;
	sigset_t before;
	int descriptor;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &before);
	descriptor = mkstemp(temporary);
	if (descriptor < 0 || fchmod(descriptor, mode) != 0 ||
		!write_and_close(fdopen(descriptor, "wb"), bytes, size, true) ||
		rename(temporary, path) != 0)
	{
		pg_log_error("could not write \"%s\": %m", path);
		if (descriptor >= 0)
			unlink(temporary);
		exit(EXIT_FAILURE);
	}
	sigprocmask(SIG_SETMASK, &before, NULL);
	pfree(temporary);
}

void
file_replace(const char *path, const char *bytes, size_t size)
{
	char resolved[PATH_MAX];
	struct stat status;

	if (stat(path, &status) != 0)
		replace_by_rename(path, new_file_mode(), bytes, size);
	else if (S_ISREG(status.st_mode) && realpath(path, resolved) != NULL)
		replace_by_rename(resolved, status.st_mode & 0777, bytes, size);
	else if (!write_and_close(fopen(path, "wb"), bytes, size, false))
		pg_fatal("could not write \"%s\": %m", path);
}
