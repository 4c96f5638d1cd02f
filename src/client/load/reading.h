/*
 * reading.h
 *	  The options of pgpprof load that say what a file does not.
 */
#ifndef PGPPROF_READING_H
#define PGPPROF_READING_H

#include "client/db/statement.h"
#include "client/options.h"

/* As arguments of file_profiles.  "type" is the given __name__, or NULL.  Exits for a mistake. */
extern const Argument *reading_from_options(const Options *options, const char *type);

#endif
