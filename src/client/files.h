/*
 * files.h
 *	  Finding, reading and writing files.
 */
#ifndef PGPPROF_FILES_H
#define PGPPROF_FILES_H

#include <sys/stat.h>

typedef struct Paths
{
	char **items;
	int count;
	int unreadable; /* directories that were logged and left out */
} Paths;

/* Adds a path, or for a directory every file under it that is not hidden, sorted. */
extern void paths_add(Paths *paths, const char *path);

/* Reads a file, or standard input for "-", and adds a NUL.  Logs why if it returns NULL. */
extern char *file_read(const char *path, size_t *size, struct stat *status);

/* Replaces a file whole, or not at all; exits if it cannot. */
extern void file_replace(const char *path, const char *bytes, size_t size);

#endif
