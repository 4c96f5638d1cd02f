/*
 * file_sd.c
 *	  Target groups in the files that match a pattern.
 *
 * The provider's memory has each file's stamp, and whether it was then sound.
 */
#include "postgres_fe.h"

#include <glob.h>

#include "client/discovery/groups.h"
#include "client/files.h"

#define CHECK_SECONDS 0.5

/* It changes when the file does, or when a link leads elsewhere, as a ConfigMap's do. */
static json_t *
stamp_of(const char *path)
{
	struct stat status = {0};

	(void) stat(path, &status);
	return json_pack("[IIII]", (json_int_t) status.st_ino, (json_int_t) status.st_size,
					 (json_int_t) status.st_ctim.tv_sec, (json_int_t) status.st_ctim.tv_nsec);
}

static bool
read_groups(Provider *provider, const char *path)
{
	struct stat status;
	size_t size;
	char *bytes = file_read(path, &size, &status);
	char *problem;

	if (bytes == NULL)
		return false;
	problem = groups_publish(provider, "__meta_filepath", path, bytes, size);
	pfree(bytes);
	if (problem == NULL)
		return true;
	pg_log_error("%s: %s; its targets stay as they were", path, problem);
	pfree(problem);
	return false;
}

static bool
check_file(Provider *provider, const char *path, json_t *seen)
{
	json_t *before = json_object_get(provider->memory, path);
	json_t *stamp = stamp_of(path);
	bool is_sound = json_equal(stamp, json_array_get(before, 0))
						? json_is_true(json_array_get(before, 1))
						: read_groups(provider, path);

	json_object_set_new_nocheck(seen, path, json_pack("[ob]", stamp, is_sound));
	return is_sound;
}

static bool
is_pattern(const char *place)
{
	return strpbrk(place, "*?[") != NULL;
}

static int
is_worse_than_missing(const char *path, int error)
{
	return error != ENOENT;
}

/* A file that was named outright is expected to exist; one that a pattern matched may go. */
static void
refresh(Provider *provider)
{
	glob_t paths = {0};
	int flags = is_pattern(provider->place) ? 0 : GLOB_NOCHECK | GLOB_NOESCAPE;
	int status = glob(provider->place, flags, is_worse_than_missing, &paths);

	if (status == 0 || status == GLOB_NOMATCH)
	{
		json_t *seen = json_object();
		bool all_sound = true;

		for (size_t i = 0; i < paths.gl_pathc; i++)
			all_sound &= check_file(provider, paths.gl_pathv[i], seen);
		provider_retain(provider, seen);
		json_decref(provider->memory);
		provider->memory = seen;
		provider->is_failing = !all_sound;
	}
	else
		provider_report(provider, pg_strdup("could not read a directory"));
	globfree(&paths);
}

void
file_sd_prepare(Provider *provider)
{
	glob_t paths = {0};

	if (is_pattern(provider->place) && glob(provider->place, 0, NULL, &paths) == GLOB_NOMATCH)
		pg_log_warning("no file matches %s yet", provider->place);
	globfree(&paths);
	provider->name = pg_strdup(provider->place);
	provider->refresh = refresh;
	provider->pause_seconds = CHECK_SECONDS;
}
