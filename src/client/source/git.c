/*
 * git.c
 *	  Which commit a checkout is at, from the files that gitrepository-layout(5) describes.
 *
 * Running git would obey the checkout's configuration, which can name programs.
 */
#include "postgres_fe.h"

#include <unistd.h>

#include "client/source/parts.h"
#include "client/text.h"
#include "common/string.h"

#define MIN_ID_DIGITS 7

static FILE *
open_in(const char *directory, const char *name)
{
	char *path = psprintf("%s/%s", directory, name);
	FILE *file = fopen(path, "re");

	pfree(path);
	return file;
}

/* What follows the prefix on the file's first line, or NULL. */
static char *
first_line(const char *directory, const char *name, const char *prefix)
{
	FILE *file = open_in(directory, name);
	char line[MAXPGPATH];
	bool is_read = file != NULL && fgets(line, sizeof(line), file) != NULL;

	if (file != NULL)
		fclose(file);
	if (!is_read || !starts_with(line, prefix))
		return NULL;
	pg_strip_crlf(line);
	return pstrdup(line + strlen(prefix));
}

/* The directory that such a file points to, or else "otherwise". */
static char *
follow(const char *directory, const char *name, const char *prefix, const char *otherwise)
{
	char *line = first_line(directory, name, prefix);
	const char *target = line != NULL ? line : otherwise;
	char *path = target[0] == '/' ? pstrdup(target) : psprintf("%s/%s", directory, target);

	pg_free(line);
	return path;
}

/* The nearest directory that has a .git, or NULL.  "prefix" may be NULL. */
static char *
work_tree(const char *directory, char **prefix)
{
	char *real = realpath(directory, NULL);
	char *top = NULL;

	for (int end = real != NULL ? (int) strlen(real) : 0; end > 0 && top == NULL; end--)
	{
		char *marker;

		if (real[end] != '/' && real[end] != '\0')
			continue;
		marker = psprintf("%.*s/.git", end, real);
		if (access(marker, F_OK) == 0)
			top = pnstrdup(real, end);
		if (top != NULL && prefix != NULL)
			*prefix = real[end] == '/' ? psprintf("%s/", real + end + 1) : pstrdup("");
		pfree(marker);
	}
	free(real);
	return top;
}

char *
git_prefix(const char *directory)
{
	char *prefix = NULL;

	pg_free(work_tree(directory, &prefix));
	return prefix;
}

/* A line is "ID NAME".  After an annotated tag's comes "^ID", of its commit. */
static char *
packed_ref(const char *common, const char *name)
{
	FILE *file = open_in(common, "packed-refs");
	char line[MAXPGPATH];
	char *id = NULL;

	if (file == NULL)
		return NULL;
	while (id == NULL && fgets(line, sizeof(line), file) != NULL)
	{
		const char *space = strchr(line, ' ');

		pg_strip_crlf(line);
		if (space != NULL && strcmp(space + 1, name) == 0)
			id = pnstrdup(line, space - line);
	}
	if (id != NULL && fgets(line, sizeof(line), file) != NULL && line[0] == '^')
	{
		pfree(id);
		id = pnstrdup(line + 1, strcspn(line + 1, "\r\n"));
	}
	fclose(file);
	return id;
}

bool
is_commit_id(const char *ref)
{
	return strlen(ref) >= MIN_ID_DIGITS && ref[strspn(ref, "0123456789abcdefABCDEF")] == '\0';
}

char *
git_commit(const char *directory, const char *name)
{
	char *top = work_tree(directory, NULL);
	char *own;
	char *common;
	char *branch;
	char *id;

	if (top == NULL)
		return NULL;
	own = follow(top, ".git", "gitdir: ", ".git");
	common = follow(own, "commondir", "", ".");
	branch = first_line(own, name, "ref: ");
	if (branch != NULL)
		name = branch;
	id = first_line(strcmp(name, "HEAD") == 0 ? own : common, name, "");
	if (id == NULL)
		id = packed_ref(common, name);
	pg_free(branch);
	pfree(common);
	pfree(own);
	pfree(top);
	if (id != NULL && is_commit_id(id))
		return id;
	pg_free(id);
	return NULL;
}

bool
git_is_at(const char *directory, const char *ref)
{
	char *head = ref != NULL && is_plain_path(ref) ? git_commit(directory, "HEAD") : NULL;
	bool is_at;

	if (head == NULL)
		return false;
	is_at = is_commit_id(ref) && pg_strncasecmp(head, ref, strlen(ref)) == 0;
	if (!is_at)
	{
		char *tag = psprintf("refs/tags/%s", ref);
		char *tagged = git_commit(directory, tag);

		is_at = tagged != NULL && strcmp(tagged, head) == 0;
		pg_free(tagged);
		pfree(tag);
	}
	pfree(head);
	return is_at;
}
