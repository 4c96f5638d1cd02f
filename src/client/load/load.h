/*
 * load.h
 *	  What pgpprof load can load.  Each but load_owners returns the exit status.
 */
#ifndef PGPPROF_LOAD_H
#define PGPPROF_LOAD_H

#include "client/db/database.h"
#include "client/options.h"

/* The command's arguments, and first any --owners. */
extern int load_files(const Options *options);

/* Exits if it fails. */
extern void load_owners(Db *db, const Options *options);

extern int load_from_pyroscope(const Options *options);

#endif
