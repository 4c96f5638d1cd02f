/*
 * reader.h
 *	  Opens a stored value, decoding only the parts that are asked for.
 *
 * Every index in what has been loaded is within its table, and no stack has
 * more than MAX_STACK_DEPTH locations: a damaged value raises XX001 instead.
 * The tables belong to the caller, and are in the memory context that was
 * current at profile_open.
 */
#ifndef PPROF_READER_H
#define PPROF_READER_H

#include "core/profile.h"

typedef enum ProfilePart
{
	/* header, and the count of every table; always loaded */
	PART_HEADER = 0,
	/* names; functions' two names; locations' lines; lines' functions */
	PART_NAMES = 1 << 0,
	/* nodes and sample_nodes */
	PART_STACKS = 1 << 1,
	/* every column of values */
	PART_VALUES = 1 << 2,
	/* label_strings, labels, label_sets and sample_label_sets */
	PART_LABELS = 1 << 3,
	/* PART_NAMES, files, mappings, and the rest of functions, locations and lines */
	PART_SYMBOLS = 1 << 4,
	/* notes */
	PART_NOTES = 1 << 5,
	PART_ALL = (1 << 6) - 1
} ProfilePart;

/* "value" may be toasted, and must outlast the profile. */
extern Profile *profile_open(StoredProfile *value, int parts);

/* Loads what is still missing.  Does nothing for a builder's profile. */
extern void profile_load(Profile *profile, int parts);

/* Loads one column, and returns it. */
extern const int64 *profile_values(Profile *profile, int type);

/* That of the first mapping, without loading any symbol.  It may be empty. */
extern Slice profile_main_build_id(Profile *profile);

/* The sum of a column, from the header. */
extern int64 profile_total(const Profile *profile, int type);

#endif
