/*
 * source.c
 *	  A file's lines, how far to trust them, and its link.
 */
#include "postgres_fe.h"

#include <fcntl.h>
#include <unistd.h>

#include "client/source/parts.h"
#include "client/source/source.h"
#include "client/text_lines.h"
#include "common/logging.h"
#include "common/string.h"
#include "mb/pg_wchar.h"

#define MAX_FILE_BYTES (16 << 20)
#define MAX_LINES 5000
#define MAX_LINE_BYTES 1000
#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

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

static json_t *
line_as_json(const char *line, int size)
{
	StringInfoData text;
	json_t *json;
	int at = 0;

	initStringInfo(&text);
	while (at < Min(size, MAX_LINE_BYTES))
	{
		int length = pg_encoding_mblen(PG_UTF8, line + at);
		bool is_valid =
			length <= size - at && pg_encoding_verifymbstr(PG_UTF8, line + at, length) == length;

		if (is_valid)
			appendBinaryStringInfo(&text, line + at, length);
		else
			appendStringInfoString(&text, REPLACEMENT_CHARACTER);
		at += is_valid ? length : 1;
	}
	if (at < size)
		appendStringInfoString(&text, "...");
	json = json_string(text.data);
	pfree(text.data);
	return json;
}

static json_t *
split_lines(const char *text, int first, int last)
{
	/* Among newlines, a lone carriage return ends no line. */
	const char *line_end = strchr(text, '\n') != NULL ? "\n" : "\r";
	json_t *lines = json_array();

	if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
		text += strlen(BYTE_ORDER_MARK);
	for (int number = 1; *text != '\0' && number <= last && number - first < MAX_LINES; number++)
	{
		int size = (int) strcspn(text, line_end);

		if (number >= first)
			json_array_append_new(lines,
								  line_as_json(text, size - (size > 0 && text[size - 1] == '\r')));
		text += size + (text[size] != '\0');
	}
	return lines;
}

/* NULL if the file is too large, or is not text. */
static json_t *
read_lines(int descriptor, int first, int last)
{
	StringInfoData text;
	char block[8192];
	ssize_t size;
	json_t *lines = NULL;

	initStringInfo(&text);
	while ((size = read(descriptor, block, sizeof(block))) > 0 && text.len < MAX_FILE_BYTES)
		appendBinaryStringInfo(&text, block, (int) size);
	if (size == 0 && memchr(text.data, '\0', text.len) == NULL)
		lines = split_lines(text.data, first, last);
	pfree(text.data);
	return lines;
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
