/*
 * search.c
 *	  Looking for a binary by its base name, which is all that the eBPF profiler sends.
 */
#include "postgres_fe.h"

#include <glob.h>

#include "client/symbols/search.h"
#include "common/string.h"
#include "lib/stringinfo.h"

#define USUAL_DIRECTORIES "{/usr/local,/usr,}/{bin,sbin,lib,lib64,lib/*-linux-*}"

/* Through the process's own root, since it may be in a container.  NULL if it has no such file. */
static char *
mapped_path(const char *process, const char *name)
{
	char maps[MAXPGPATH];
	FILE *file;
	StringInfoData line;
	char *found = NULL;

	snprintf(maps, sizeof(maps), "%s/maps", process);
	file = fopen(maps, "r");
	if (file == NULL)
		return NULL;
	initStringInfo(&line);
	while (found == NULL && pg_get_line_buf(file, &line))
	{
		const char *base = strrchr(line.data, '/');

		if (base == NULL || strncmp(base + 1, name, strlen(name)) != 0)
			continue;
		pg_strip_crlf(line.data);
		if (strcmp(base + 1, name) == 0)
			found = psprintf("%s/root%s", process, strchr(line.data, '/'));
		else if (strcmp(base + 1 + strlen(name), " (deleted)") == 0)
			found = psprintf("%s/exe", process);
	}
	pg_free(line.data);
	fclose(file);
	return found;
}

void
search_binary(const char *name, bool (*take)(const char *path, void *state), void *state)
{
	glob_t places = {0};
	size_t nprocesses;
	bool is_taken = false;

	glob("/proc/[0-9]*", 0, NULL, &places);
	nprocesses = places.gl_pathc;
	glob(USUAL_DIRECTORIES, GLOB_APPEND | GLOB_BRACE, NULL, &places);
	for (size_t i = 0; i < places.gl_pathc && !is_taken; i++)
	{
		const char *place = places.gl_pathv[i];
		char *path = i < nprocesses ? mapped_path(place, name) : psprintf("%s/%s", place, name);

		is_taken = path != NULL && take(path, state);
		pg_free(path);
	}
	globfree(&places);
}
