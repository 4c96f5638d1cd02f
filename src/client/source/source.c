/*
 * source.c
 *	  What the profiles say of a file, and how far to trust the one that is found.
 */
#include "postgres_fe.h"

#include <fcntl.h>
#include <unistd.h>

#include "client/source/parts.h"
#include "client/source/source.h"
#include "common/logging.h"
#include "common/string.h"

void
source_check_directories(char *const *directories, int count)
{
	for (int i = 0; i < count; i++)
	{
		int descriptor = open(directories[i], O_RDONLY | O_DIRECTORY);

		if (descriptor < 0)
			pg_fatal("could not open directory \"%s\": %m", directories[i]);
		close(descriptor);
	}
}

/* Windows's slashes become ours, and empty parts and "." go. */
static char *
tidy_path(const char *path)
{
	StringInfoData tidy;

	initStringInfo(&tidy);
	for (int size; *(path += strspn(path, "/\\")) != '\0'; path += size)
	{
		size = (int) strcspn(path, "/\\");
		if (size > 1 || path[0] != '.')
			appendStringInfo(&tidy, "%s%.*s", tidy.len > 0 ? "/" : "", size, path);
	}
	return tidy.data;
}

static const char *
text_at(const json_t *object, const char *key)
{
	const char *text = json_string_value(json_object_get(object, key));

	return text != NULL ? text : "";
}

/* "" if no profile has the label, and NULL if they differ in it. */
static const char *
common_label(const json_t *facts, const char *label)
{
	const json_t *origins = json_object_get(facts, "origins");
	const char *value = text_at(json_array_get(origins, 0), label);

	for (size_t i = 1; i < json_array_size(origins); i++)
		if (strcmp(value, text_at(json_array_get(origins, i), label)) != 0)
			return NULL;
	return value;
}

static SourceFile
file_of_facts(const json_t *facts)
{
	const char *name = text_at(facts, "file");
	const char *package = text_at(facts, "package");
	const char *repository = common_label(facts, "service_repository");
	const char *ref = common_label(facts, "service_git_ref");
	const char *root = common_label(facts, "service_root_path");
	SourceFile file = {.is_absolute =
						   name[0] == '/' || name[0] == '\\' || strchr(name, ':') != NULL,
					   .is_own = json_is_true(json_object_get(facts, "is_own")),
					   .repository = repository != NULL ? repository_url(repository) : NULL,
					   .ref = ref != NULL && ref[0] != '\0' ? ref : NULL,
					   .root = tidy_path(root != NULL ? root : "")};

	if (pg_str_endswith(name, ".go"))
		file.go_package = strrchr(package, '/');

	/* A class with no package stands for its own, and has a capital. */
	file.is_in_package = strpbrk(name, "/\\") == NULL && package[0] >= 'a' && package[0] <= 'z' &&
						 (pg_str_endswith(name, ".java") || pg_str_endswith(name, ".kt") ||
						  pg_str_endswith(name, ".scala"));
	file.name = file.is_in_package ? psprintf("%s/%s", package, name) : tidy_path(name);
	for (size_t i = 0; file.is_in_package && package[i] != '\0'; i++)
		if (package[i] == '.')
			file.name[i] = '/';
	return file;
}

static char *
doubt_about(const Match *match, const char *ref)
{
	const char *directory = match->directory;
	const char *so = "so this source may be another version's.";
	char *head;
	char *doubt;

	if (match->is_weak)
		return pstrdup(
			"Only the file's name matches, so this may be another file, or another version's.");
	if (ref == NULL)
		return psprintf("The profiles differ in service_git_ref, %s", so);
	if (ref[0] == '\0')
		return psprintf("The profiles have no service_git_ref, %s", so);
	if (git_is_at(directory, ref))
		return NULL;
	if ((head = git_commit(directory, "HEAD")) == NULL)
		return psprintf("The profiles are of %s and the checkout's commit is unknown, %s", ref, so);
	doubt = psprintf("The profiles are of %.*s and the checkout is at %.12s, %s",
					 is_commit_id(ref) ? 12 : (int) strlen(ref), ref, head, so);
	pfree(head);
	return doubt;
}

json_t *
source_describe(char *const *directories, int count, const json_t *facts, int first, int last)
{
	SourceFile file = file_of_facts(facts);
	Match match = search_directories(directories, strlen(file.name) < MAXPGPATH ? count : 0, &file);
	json_t *lines = match.directory != NULL ? read_lines(match.descriptor, first, last) : NULL;
	char *doubt =
		lines != NULL ? doubt_about(&match, common_label(facts, "service_git_ref")) : NULL;
	char *url = file_url(&file, &match);
	json_t *described = json_pack("{s:s, s:i, s:o?, s:s?, s:s?}", "path",
								  match.directory != NULL ? match.path : text_at(facts, "file"),
								  "first", first, "lines", lines, "doubt", doubt, "url", url);

	if (match.directory != NULL)
		close(match.descriptor);
	pg_free(match.path);
	pg_free(url);
	pg_free(doubt);
	pg_free(file.repository);
	pfree(file.root);
	pfree(file.name);
	return described;
}
