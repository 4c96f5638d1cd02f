/*
 * heapprofile.c
 *	  V8's sampling heap profile.
 */
#include "postgres.h"

#include "format/v8/heapprofile.h"

static bool
is_heapprofile(const Glimpse *glimpse)
{
	return glimpse_has_json_key(glimpse, "selfSize");
}

const Format heapprofile_format = {"heapprofile", is_heapprofile, NULL,
								   "It looks like a .heapprofile."};
