/*
 * search.c
 *	  Finding a profile's file under the directories that the user gave.
 *
 * A profile has the path that the compiler saw, so the longest suffix of it that exists wins.  A
 * library's file must keep the part that says whose it is, or Go's net/http/server.go would be
 * taken for any server.go.  Between directories that have the same suffix, the one that is named as
 * in the path or as the repository wins, and then the one at the profiles' commit; if that leaves
 * several, none does.
 *
 * Whoever pushes a profile chooses the path.  It is opened a part at a time, each relative to the
 * last and never through a symbolic link, so nothing can change between a check and its use.
 */
#include "postgres_fe.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "client/source/parts.h"
#include "client/text.h"

/* Where build tools look for a path that is relative to a package's root. */
static const char *const source_roots[] = {"", "src/", "src/main/java/", "src/main/kotlin/",
										   "src/main/scala/"};

bool
is_plain_path(const char *path)
{
	return path[0] != '\0' && path[0] != '.' && path[0] != '/' && strstr(path, "/.") == NULL &&
		   strstr(path, "//") == NULL;
}

/* A regular file, or -1. */
static int
open_beneath(const char *directory, const char *path)
{
	int at = is_plain_path(path) ? open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
	char *parts = pstrdup(path);
	struct stat status;

	for (char *part = parts, *slash; at >= 0 && part != NULL; part = slash ? slash + 1 : NULL)
	{
		int flags = O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC;
		int next = -1;

		if ((slash = strchr(part, '/')) != NULL)
		{
			*slash = '\0';
			next = openat(at, part, flags | O_DIRECTORY);
		}
		/* Merely to open a device or a FIFO has effects. */
		else if (fstatat(at, part, &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISREG(status.st_mode))
			next = openat(at, part, flags);
		close(at);
		at = next;
	}
	pfree(parts);
	if (at < 0 || (fstat(at, &status) == 0 && S_ISREG(status.st_mode)))
		return at;
	close(at);
	return -1;
}

static const char *
next_part(const char *path)
{
	const char *slash = strchr(path, '/');

	return slash != NULL ? slash + 1 : NULL;
}

static bool
starts_with_part(const char *path, const char *part)
{
	return starts_with(path, part) && path[strlen(part)] == '/';
}

/* NULL if none will do. */
static const char *
shortest_suffix(const SourceFile *file)
{
	const char *shortest = NULL;

	if (file->is_in_package)
		return file->name;
	for (const char *part = file->name; part != NULL; part = next_part(part))
	{
		if (starts_with_part(part, ".."))
			return NULL;
		if (file->is_own || starts_with_part(part, "vendor") ||
			starts_with_part(part, "third_party") || starts_with_part(part, "node_modules"))
			shortest = part;

		/* A Python service is often installed among its libraries. */
		else if ((starts_with_part(part, "site-packages") ||
				  starts_with_part(part, "dist-packages")) &&
				 next_part(next_part(part)) != NULL)
			shortest = next_part(part);
	}
	return shortest;
}

static Match
search_directory(const char *directory, const SourceFile *file, const char *suffix)
{
	size_t nroots = suffix == file->name && !file->is_absolute ? lengthof(source_roots) : 1;

	for (int in_root = file->root[0] != '\0'; in_root >= 0; in_root--)
		for (size_t i = 0; i < nroots; i++)
		{
			char *path = psprintf("%s%s%s%s", in_root ? file->root : "", in_root ? "/" : "",
								  source_roots[i], suffix);
			int descriptor = open_beneath(directory, path);

			if (descriptor >= 0)
				return (Match){directory, path, descriptor};
			pfree(path);
		}
	return (Match){0};
}

/* "dropped" starts with the part before the suffix.  -1 if it cannot be the same file. */
static int
likeness(const char *directory, const SourceFile *file, const char *dropped, bool is_base_name)
{
	char *real = realpath(directory, NULL);
	const char *name = real != NULL ? strrchr(real, '/') : "/";
	const char *repository = file->repository != NULL ? strrchr(file->repository, '/') : "";
	bool is_named = starts_with_part(dropped, name + 1) || strcmp(repository, name) == 0;

	/* A Go package is a directory, so only a module's own is at the top. */
	bool is_other = is_base_name && file->go_package != NULL &&
					strcmp(file->go_package, name) != 0 &&
					strcmp(file->go_package, repository) != 0;

	free(real);
	return is_other ? -1 : 2 * is_named + git_is_at(directory, file->ref);
}

static void
discard(Match *match)
{
	if (match->directory != NULL)
		close(match->descriptor);
	pg_free(match->path);
	*match = (Match){0};
}

static bool
is_same_file(const Match *one, const Match *other)
{
	struct stat a;
	struct stat b;

	return one->directory != NULL && fstat(one->descriptor, &a) == 0 &&
		   fstat(other->descriptor, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

Match
search_directories(char *const *directories, int count, const SourceFile *file)
{
	const char *shortest = shortest_suffix(file);
	const char *dropped = "";
	Match best = {0};
	int best_likeness = -1;

	for (const char *suffix = file->name;
		 shortest != NULL && suffix != NULL && suffix <= shortest && best_likeness < 0;
		 dropped = suffix, suffix = next_part(suffix))
	{
		bool is_base_name = suffix != file->name && next_part(suffix) == NULL;

		/* .git/config is not config. */
		for (int i = 0; i < count && dropped[0] != '.'; i++)
		{
			Match match = search_directory(directories[i], file, suffix);
			int its_likeness;

			if (match.directory == NULL)
				continue;
			its_likeness = likeness(directories[i], file, dropped, is_base_name);
			match.is_weak = is_base_name && its_likeness == 0;
			if (its_likeness > best_likeness)
			{
				discard(&best);
				best = match;
				best_likeness = its_likeness;
				continue;
			}
			if (its_likeness == best_likeness && !is_same_file(&best, &match))
				discard(&best);
			discard(&match);
		}
	}
	return best;
}
