/*
 * commands.h
 *	  The commands.  Each returns the program's exit status.
 */
#ifndef PGPPROF_COMMANDS_H
#define PGPPROF_COMMANDS_H

#include "client/options.h"

extern int run_load(const Options *options);
extern int run_scrape(const Options *options);
extern int run_export(const Options *options);
extern int run_top(const Options *options);
extern int run_diff(const Options *options);
extern int run_changes(const Options *options);
extern int run_symbols(const Options *options);
extern int run_serve(const Options *options);

#endif
