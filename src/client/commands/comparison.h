/*
 * comparison.h
 *	  The query behind pgpprof diff.
 */
#ifndef PGPPROF_COMPARISON_H
#define PGPPROF_COMPARISON_H

#include "client/commands/subject.h"

/* Whether functions are compared by their cost, and not by their share of it. */
extern bool is_absolute(const Options *options);

/*
 * The first row has "has_base", "has_other", "sample_type", "per", "base_total", "other_total",
 * "base_cost", "other_cost", "change_pct", "is_empty" and "failed"; and "svg" and "json", if those
 * are asked for.  The rest is for print_table.
 */
extern const char *comparison_sql(Statement *statement, const Options *options, const Subject *base,
								  const Subject *other);

#endif
