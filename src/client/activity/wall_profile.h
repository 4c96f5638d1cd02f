/*
 * wall_profile.h
 *	  Writing a profile of wall time whose frames are only names.
 */
#ifndef PGPPROF_WALL_PROFILE_H
#define PGPPROF_WALL_PROFILE_H

#include <jansson.h>

#include "lib/stringinfo.h"

#define WALL_FRAMES 3
#define WALL_LABELS 4

/* Its strings are UTF-8.  A label with an empty value is left out. */
typedef struct WallSample
{
	const char *frames[WALL_FRAMES]; /* from the root */
	struct
	{
		const char *name;
		const char *value;
	} labels[WALL_LABELS];
	int64 nanoseconds;
} WallSample;

typedef struct WallProfile
{
	StringInfo file;
	json_t *strings; /* their numbers, from 1 */
	json_t *frames;	 /* likewise */
} WallProfile;

/* It is appended to the file as profile.proto.  The times are in nanoseconds. */
extern WallProfile wall_profile_begin(StringInfo file, int64 start, int64 duration);
extern void wall_profile_add(WallProfile *profile, const WallSample *given);
extern void wall_profile_end(WallProfile *profile);

#endif
