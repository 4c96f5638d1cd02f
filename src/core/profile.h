/*
 * profile.h
 *	  The in-memory model of a profile.
 *
 * A Profile is a set of tables that refer to each other by index.  No table
 * but the mappings and the samples holds the same entry twice.  Stacks, and
 * the lines of a location, run from the root to the leaf.
 *
 * A Profile comes from the reader (reader.h), and is then in the canonical
 * order of canonical.h, or from a builder (builder.h).  Either can be turned
 * into a stored value (writer.h).
 */
#ifndef PPROF_PROFILE_H
#define PPROF_PROFILE_H

#include "core/array.h"
#include "core/profile_limits.h"
#include "core/slice.h"
#include "core/stack_tree.h"
#include "core/string_pool.h"

/* A value of the SQL type.  Only reader.c and writer.c know its bytes. */
typedef struct varlena StoredProfile;

typedef struct ValueType
{
	Slice name;
	Slice unit;
} ValueType;

/* What a profile says of itself; cheap to read. */
typedef struct ProfileHeader
{
	int ntypes;
	ValueType types[MAX_SAMPLE_TYPES];
	Slice default_type; /* may be empty, or name no sample type */
	ValueType period_type;
	int64 period;
	int64 time_nanos;	  /* 0 if unset */
	int64 duration_nanos; /* 0 if unset */
} ProfileHeader;

/* The free text of a profile. */
typedef struct ProfileNotes
{
	Slice drop_frames;
	Slice keep_frames;
	Slice doc_url;
	StringTable comments;
} ProfileNotes;

#define MAPPING_HAS_FUNCTIONS 0x01
#define MAPPING_HAS_FILENAMES 0x02
#define MAPPING_HAS_LINE_NUMBERS 0x04
#define MAPPING_HAS_INLINE_FRAMES 0x08

typedef struct Mapping
{
	uint64 start;
	uint64 limit;
	uint64 offset;
	Slice file;
	Slice build_id;
	uint32 flags;
} Mapping;

typedef struct Function
{
	uint32 name;		/* in names */
	uint32 system_name; /* in names */
	uint32 file;		/* in files */
	int64 start_line;
} Function;

typedef struct Line
{
	uint32 function;
	int64 line;
	int64 column;
} Line;

typedef struct Location
{
	uint64 address;
	uint32 mapping; /* or NO_INDEX */
	uint32 first_line;
	uint32 nlines; /* may be 0 */
	bool is_folded;
} Location;

/* A string label if "text" is not 0, else a number with an optional unit. */
typedef struct Label
{
	uint32 key; /* all three in label_strings */
	uint32 text;
	uint32 unit;
	int64 number;
} Label;

/* Labels with the same key are neighbours. */
typedef struct LabelSet
{
	uint32 first_label;
	uint32 nlabels;
} LabelSet;

typedef struct Profile
{
	ProfileHeader header;
	ProfileNotes notes;

	/* Entry 0 of each is the empty string. */
	StringTable names;
	StringTable files;
	StringTable label_strings;

	Mapping *mappings; /* the first is the main binary */
	Function *functions;
	Location *locations;
	Line *lines;
	StackNode *nodes;	  /* their items are locations */
	LabelSet *label_sets; /* in the order of first appearance */
	Label *labels;
	uint32 nmappings;
	uint32 nfunctions;
	uint32 nlocations;
	uint32 nlines;
	uint32 nnodes;
	uint32 nlabel_sets;
	uint32 nlabels;

	/* The samples, a column at a time. */
	uint32 nsamples;
	uint32 *sample_nodes;
	uint32 *sample_label_sets;
	int64 *values[MAX_SAMPLE_TYPES];

	struct ProfileReader *reader; /* NULL unless from profile_open */
} Profile;

static inline const Line *
location_lines(const Profile *profile, const Location *location)
{
	return profile->lines + location->first_line;
}

/* Appends the lines of a location that came from "source" to the profile's, renumbered. */
static inline void
location_take_lines(Profile *profile, Location *location, const Profile *source,
					const uint32 *functions)
{
	const Line *lines = location_lines(source, location);

	location->first_line = profile->nlines;
	for (uint32 i = 0; i < location->nlines; i++)
		profile->lines[profile->nlines++] =
			(Line){functions[lines[i].function], lines[i].line, lines[i].column};
}

static inline const Label *
label_set_labels(const Profile *profile, uint32 set)
{
	return profile->labels + profile->label_sets[set].first_label;
}

/* Orders the values of two labels by content: numbers, then texts. */
static inline int
label_value_compare(StringTable strings, const Label *a, const Label *b)
{
	if (a->text != b->text)
		return slice_compare(strings.items[a->text], strings.items[b->text]);
	if (a->number != b->number)
		return a->number < b->number ? -1 : 1;
	return slice_compare(strings.items[a->unit], strings.items[b->unit]);
}

/* The function's name, else its system name, else 0. */
static inline uint32
function_frame_name(const Function *function)
{
	return function->name != 0 ? function->name : function->system_name;
}

/* Whether one of its frames goes by its address. */
static inline bool
location_lacks_name(const Profile *profile, const Location *location)
{
	for (uint32 i = 0; i < location->nlines; i++)
		if (function_frame_name(
				&profile->functions[location_lines(profile, location)[i].function]) == 0)
			return true;
	return location->nlines == 0;
}

static inline void
mapping_move(Mapping *mapping, uint64 start)
{
	mapping->limit += start - mapping->start;
	mapping->start = start;
}

static inline uint64
absolute_value(int64 value)
{
	return value < 0 ? -(uint64) value : (uint64) value;
}

static inline bool
sample_is_zero(const Profile *profile, uint32 sample)
{
	for (int type = 0; type < profile->header.ntypes; type++)
		if (profile->values[type][sample] != 0)
			return false;
	return true;
}

#endif
