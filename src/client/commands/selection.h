/*
 * selection.h
 *	  A selector and a time range, as parameters of a query.
 */
#ifndef PGPPROF_SELECTION_H
#define PGPPROF_SELECTION_H

#include "client/commands/session.h"

/* The parameters $1 to $5 of a query. */
typedef enum SelectionParameter
{
	PARAMETER_SELECTOR,
	PARAMETER_SINCE,
	PARAMETER_UNTIL,
	PARAMETER_STORE,
	PARAMETER_SAMPLE_TYPE,
	SELECTION_PARAMETERS
} SelectionParameter;

/* The arguments of pprof_query, from those. */
#define SELECTION_ARGUMENTS "$1::text, $2::timestamptz, $3::timestamptz, $4::name"

extern void require_one_selector(const Options *options);

/* An age or a timestamp, as a timestamp by the server's clock.  NULL stays NULL. */
extern const char *resolve_time(Db *db, const char *time);

extern void selection_parameters(Db *db, const Options *options, const char **values);

extern void report_no_profiles(const char *selector, const char *since) __attribute__((noreturn));

#endif
