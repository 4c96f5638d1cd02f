/*
 * checks.h
 *	  Checks of the options that export, top, diff and changes share.
 */
#ifndef PGPPROF_CHECKS_H
#define PGPPROF_CHECKS_H

#include "client/options.h"

/* Exits unless the command line names one kind of subject, and so many paths if that is files. */
extern void check_subject_options(const Options *options, int npaths);

extern void check_table_options(const Options *options);
extern void check_gate_option(const Options *options);

/* NaN unless the text is digits, with or without a fraction. */
extern double plain_number(const char *text);

#endif
