/*
 * search.h
 *	  Where on this machine a binary of some name may be.
 */
#ifndef PGPPROF_SEARCH_H
#define PGPPROF_SEARCH_H

/*
 * Offers each path that may be the file with this base name, until "take" returns true: first
 * what running processes have mapped, then the usual directories.  The paths need not exist.
 */
extern void search_binary(const char *name, bool (*take)(const char *path, void *state),
						  void *state);

#endif
