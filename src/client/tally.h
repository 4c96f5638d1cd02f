/*
 * tally.h
 *	  How much of something each sender holds, as a JSON object of integers.
 */
#ifndef PGPPROF_TALLY_H
#define PGPPROF_TALLY_H

#include <jansson.h>

static inline int64
tally_of(const json_t *tally, const char *holder)
{
	return json_integer_value(json_object_get(tally, holder));
}

/* The tally may start as NULL.  One who holds nothing is forgotten. */
static inline void
tally_add(json_t **tally, const char *holder, int64 amount)
{
	int64 sum = tally_of(*tally, holder) + amount;

	if (*tally == NULL)
		*tally = json_object();
	if (sum == 0)
		json_object_del(*tally, holder);
	else
		json_object_set_new_nocheck(*tally, holder, json_integer(sum));
}

#endif
