/*
 * help.h
 *	  The text of --help.
 */
#ifndef PGPPROF_HELP_H
#define PGPPROF_HELP_H

extern void print_help(void);

#endif
