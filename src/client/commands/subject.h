/*
 * subject.h
 *	  What export, top and diff look at: the profiles of a selector, of a query or of files.
 */
#ifndef PGPPROF_SUBJECT_H
#define PGPPROF_SUBJECT_H

#include "client/commands/session.h"

typedef struct Subject
{
	/* NULL unless it is a selector's.  The times are resolved already. */
	const char *selector;
	const char *since;
	const char *until;

	const char *query; /* the user's, or NULL */
	const char *files; /* an array of them in hex, or NULL */
} Subject;

/* An age or a timestamp, as a timestamp by the server's clock.  NULL stays NULL. */
extern const char *resolve_time(Db *db, const char *time);

/* The one that the command line names; of two paths, the last. */
extern Subject subject_of_options(Db *db, const Options *options);

/* The same selector in the range that --base gives. */
extern Subject subject_before(Db *db, const Subject *other, const char *range);

extern Subject subject_of_query(const char *sql);

/* A file, a directory or a pattern.  Exits for a file that is bad. */
extern Subject subject_of_files(Db *db, const Options *options, const char *path);

/* What the parts of reports.sql need to know of it and of the options. */
extern const Argument *subject_arguments(const Subject *subject, const Options *options,
										 const char *work);

/* "option" gave the query, if the subject is one. */
extern void report_empty_subject(const Subject *subject, const char *option)
	__attribute__((noreturn));

#endif
