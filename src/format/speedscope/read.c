/*
 * read.c
 *	  Reading the JSON of speedscope.
 */
#include "postgres.h"

#include "format/speedscope/speedscope.h"

static bool
is_speedscope(const Glimpse *glimpse)
{
	return glimpse_has_json_key(glimpse, "profiles") && glimpse_has_json_key(glimpse, "shared");
}

const Format speedscope_format = {"speedscope", is_speedscope, NULL,
								  "It looks like speedscope's JSON."};
