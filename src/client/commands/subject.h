/*
 * subject.h
 *	  What top and diff look at: the profiles of a selector, of a query or of files.
 */
#ifndef PGPPROF_SUBJECT_H
#define PGPPROF_SUBJECT_H

#include "client/commands/statement.h"

typedef struct Subject
{
	/* A subquery of one row: the merged "profile", and the "profiles" and "seconds" that went into
	 * it.  Those two are NULL for a selector, as are the seconds unless every profile says. */
	const char *sql;

	/* These are NULL unless it is a selector's. */
	const char *selector;
	const char *since;
	const char *range; /* the first three arguments of pprof_query */
	const char *store; /* and the last */
} Subject;

/* The times are resolved already. */
extern Subject subject_of_selector(Statement *statement, const Options *options,
								   const char *selector, const char *since, const char *until);

extern Subject subject_of_query(const char *sql);

/* A file, a directory or a pattern.  Exits for a file that is bad. */
extern Subject subject_of_files(Statement *statement, const Options *options, const char *path);

/* Exits unless the command line names one kind of subject, and so many paths if that is files. */
extern void check_subject_options(const Options *options, int npaths);

/* What --focus and --ignore leave of the column "profile". */
extern const char *filtered_profile(Statement *statement, const Options *options);

/* For a FROM list: the "sample_type" and "unit" that a parameter means in the column "profile".
 * They are NULL for an unknown one, which the reports refuse. */
extern const char *join_sample_type(const char *sample_type);

/* "option" gave the query, if the subject is one. */
extern void report_empty_subject(const Subject *subject, const char *option)
	__attribute__((noreturn));

#endif
