/*
 * link.c
 *	  The address of a file at the profiles' commit, on its repository's site.
 */
#include "postgres_fe.h"

#include "client/source/parts.h"
#include "client/text.h"
#include "common/string.h"

#define DIGITS "0123456789"
#define HOST_BYTES "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-" DIGITS
#define PATH_BYTES HOST_BYTES "_~/"

char *
repository_url(const char *text)
{
	bool is_http = skip_prefix(&text, "http://");
	bool is_web = is_http || skip_prefix(&text, "https://");
	bool is_ssh = !is_web && skip_prefix(&text, "ssh://");
	size_t user_size = strcspn(text, "@/");
	bool has_user = text[user_size] == '@';
	const char *host = has_user ? text + user_size + 1 : text; /* a user may be a token */
	const char *path = host + strspn(host, HOST_BYTES);
	int host_size = (int) (path - host);
	int size;

	if (host_size == 0)
		return NULL;
	if ((is_web || is_ssh) && skip_prefix(&path, ":"))
		path += strspn(path, DIGITS);
	if (is_web)
		host_size = (int) (path - host);
	if (!skip_prefix(&path, "/") && !(has_user && skip_prefix(&path, ":")))
		return NULL;
	size = (int) strspn(path, PATH_BYTES);
	if (path[size] != '\0' || !is_plain_path(path))
		return NULL;
	if (path[size - 1] == '/')
		size--;
	if (size > 4 && strncmp(path + size - 4, ".git", 4) == 0)
		size -= 4;
	return psprintf("%s://%.*s/%.*s", is_http ? "http" : "https", host_size, host, size, path);
}

static char *
under_root(const SourceFile *file, const char *path)
{
	size_t size = strlen(file->root);

	if (size == 0 || (starts_with(path, file->root) && path[size] == '/'))
		return pstrdup(path);
	return psprintf("%s/%s", file->root, path);
}

/* What follows those whole parts in the name, or NULL. */
static const char *
after_parts(const char *name, const char *parts)
{
	for (const char *at = name; parts[0] != '\0' && (at = strstr(at, parts)) != NULL; at++)
		if ((at == name || at[-1] == '/') && at[strlen(parts)] == '/')
			return at + strlen(parts) + 1;
	return NULL;
}

/* Where the name alone says that the file is in the repository, or NULL. */
static char *
path_by_name(const SourceFile *file)
{
	const char *rest = after_parts(file->name, strstr(file->repository, "://") + 3);

	if (rest != NULL)
	{
		/* A Go module's major version is in its import path, and seldom a directory. */
		size_t digits = rest[0] == 'v' ? strspn(rest + 1, DIGITS) : 0;

		return under_root(file, digits > 0 && rest[digits + 1] == '/' ? rest + digits + 2 : rest);
	}
	if (!file->is_own || file->is_in_package)
		return NULL;
	if ((rest = after_parts(file->name, file->root)) != NULL)
		return psprintf("%s/%s", file->root, rest);

	/* Go's relative names start with the module, whose length is unknown. */
	return file->is_absolute || pg_str_endswith(file->name, ".go") ? NULL
																   : under_root(file, file->name);
}

static char *
path_in_repository(const SourceFile *file, const Match *match)
{
	char *prefix = match->directory != NULL ? git_prefix(match->directory) : NULL;
	char *path = prefix != NULL ? psprintf("%s%s", prefix, match->path) : path_by_name(file);

	pg_free(prefix);
	return path == NULL && match->directory != NULL ? under_root(file, match->path) : path;
}

static void
append_path(StringInfo url, const char *path)
{
	appendStringInfoChar(url, '/');
	for (; *path != '\0'; path++)
		appendStringInfo(url, strchr(PATH_BYTES, *path) != NULL ? "%c" : "%%%02X", (uint8) *path);
}

char *
file_url(const SourceFile *file, const Match *match)
{
	StringInfoData url = {0};
	char *path;

	if (file->repository == NULL || file->ref == NULL || !is_plain_path(file->ref))
		return NULL;
	path = path_in_repository(file, match);
	if (path != NULL && is_plain_path(path))
	{
		initStringInfo(&url);
		appendStringInfoString(&url, file->repository);
		append_path(&url, strstr(file->repository, "://bitbucket.org/") != NULL ? "src" : "blob");
		append_path(&url, file->ref);
		append_path(&url, path);
	}
	pg_free(path);
	return url.data;
}
