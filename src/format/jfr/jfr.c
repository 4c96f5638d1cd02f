/*
 * jfr.c
 *	  Java Flight Recorder's recordings.
 */
#include "postgres.h"

#include "format/jfr/jfr.h"

static bool
is_jfr(const Glimpse *glimpse)
{
	return slice_starts_with(glimpse->file, SLICE("FLR\0"));
}

const Format jfr_format = {"jfr", is_jfr, NULL, "It looks like a JFR recording."};
