/*
 * parts.h
 *	  What the files of this directory share.  The caller frees each text that it is given.
 */
#ifndef PGPPROF_SOURCE_PARTS_H
#define PGPPROF_SOURCE_PARTS_H

#include <jansson.h>

#include "lib/stringinfo.h"

/* What the profiles say of a file.  All of it is a stranger's text. */
typedef struct SourceFile
{
	char *name; /* with single slashes between its parts, and none in front */
	bool is_absolute;
	bool is_in_package; /* a JVM's, whose package has been put before its name */
	bool is_own;
	const char *go_package; /* the import path from its last slash, or NULL */

	/* Each is NULL unless all the profiles have the same. */
	char *repository; /* as an http or https URL */
	const char *ref;
	char *root; /* the service's directory in the repository, like "name"; or "" */
} SourceFile;

typedef struct Match
{
	const char *directory; /* NULL if there is no match */
	char *path;
	int descriptor;
	bool is_weak; /* nothing but the base name speaks for it */
} Match;

/* search.c */

/* No part of it is empty or starts with a dot. */
extern bool is_plain_path(const char *path);
extern Match search_directories(char *const *directories, int count, const SourceFile *file);

/* lines.c */

/* NULL if the file is too large, or is not text. */
extern json_t *read_lines(int descriptor, int first, int last);

/* git.c */

/* Where the directory is in its work tree, as "" or "a/b/"; NULL if it is in none. */
extern char *git_prefix(const char *directory);

/* The commit of "HEAD" or of a full name such as "refs/tags/v1"; or NULL. */
extern char *git_commit(const char *directory, const char *name);

/* Whether a service_git_ref is the commit that is checked out, or a tag of it. */
extern bool git_is_at(const char *directory, const char *ref);
extern bool is_commit_id(const char *ref);

/* link.c */

/* NULL if the text is no repository's address. */
extern char *repository_url(const char *text);

/* NULL if it cannot be told. */
extern char *file_url(const SourceFile *file, const Match *match);

#endif
