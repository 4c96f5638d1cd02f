/*
 * builder.h
 *	  Puts a profile together, entry by entry.
 *
 * Every builder_xxx that returns an index interns: it gives the same index for
 * the same entry.  Entries that no sample reaches are left out of the result.
 * The profile limits are checked as it grows.
 */
#ifndef PPROF_BUILDER_H
#define PPROF_BUILDER_H

#include "core/profile.h"

typedef enum BuilderMode
{
	BUILDER_KEEP_SAMPLES, /* as they come: duplicates and zeros too */
	BUILDER_SUM_SAMPLES,  /* one for each stack and label set */
	BUILDER_MERGE_SAMPLES /* the same, without those that end all zero */
} BuilderMode;

typedef struct ProfileBuilder
{
	/*
	 * The caller sets profile.header and profile.notes, whose strings must
	 * last as long as the builder, but adds sample types through the function
	 * below.  The rest is private; builder_profile shows it.
	 */
	Profile profile;

	BuilderMode mode;
	MemoryContext context;
	StringPool names;
	StringPool files;
	StringPool label_strings;
	StackTree stacks;
	HashIndex function_index;
	HashIndex location_index;
	HashIndex label_set_index;
	HashIndex sample_index;
	uint32 *named_locations; /* by name, or NO_INDEX: saves two lookups */
	uint32 nnamed_locations;
	uint32 named_location_capacity;
	uint32 mapping_capacity;
	uint32 function_capacity;
	uint32 location_capacity;
	uint32 line_capacity;
	uint32 label_set_capacity;
	uint32 label_capacity;
	uint32 sample_capacity;
	size_t mapping_bytes;
	bool overflowed; /* some sum is spread over several samples */
} ProfileBuilder;

/* The builder lives in the memory context that is current now. */
extern ProfileBuilder *builder_create(BuilderMode mode);

/* A builder with the header, sample types and notes of another profile. */
extern ProfileBuilder *builder_create_like(Profile *model, BuilderMode mode);

/* Makes room for about so many entries, which is quicker than growing. */
extern void builder_expect(ProfileBuilder *builder, uint32 functions, uint32 locations,
						   uint32 samples);
extern void builder_expect_samples(ProfileBuilder *builder, uint32 samples);

/* Adds a column, in which earlier samples are 0, and returns its number. */
extern int builder_add_sample_type(ProfileBuilder *builder, ValueType type);

/* The column of a sample type, added if it is new. */
extern int builder_sample_type(ProfileBuilder *builder, ValueType type);

/* Mappings are not interned, and all are kept. */
extern uint32 builder_add_mapping(ProfileBuilder *builder, const Mapping *mapping);
extern void builder_replace_mapping(ProfileBuilder *builder, uint32 index, const Mapping *mapping);

/* Strings are UTF-8 (see text.h).  The empty string is always index 0. */
static inline uint32
builder_name(ProfileBuilder *builder, Slice name)
{
	return string_pool_add(&builder->names, name);
}

static inline uint32
builder_file(ProfileBuilder *builder, Slice file)
{
	return string_pool_add(&builder->files, file);
}

static inline uint32
builder_label_string(ProfileBuilder *builder, Slice string)
{
	return string_pool_add(&builder->label_strings, string);
}

extern uint32 builder_function(ProfileBuilder *builder, const Function *function);

/* "lines" has location->nlines entries, outermost first; first_line is ignored. */
extern uint32 builder_location(ProfileBuilder *builder, const Location *location,
							   const Line *lines);

/* The same for a whole table, whose first_line entries point into "lines".  Maps them. */
extern uint32 *builder_locations(ProfileBuilder *builder, const Location *locations, uint32 count,
								 const Line *lines);

/* A location that is one line, with no address. */
static inline uint32
builder_line_location(ProfileBuilder *builder, Line line)
{
	return builder_location(builder, &(Location){.mapping = NO_INDEX, .nlines = 1}, &line);
}

/* A location that is a function's name and nothing else. */
extern uint32 builder_named_location(ProfileBuilder *builder, Slice name);

/* The stack "node" with one more location at its leaf.  Start from ROOT_NODE. */
static inline uint32
builder_push(ProfileBuilder *builder, uint32 node, uint32 location)
{
	return stack_tree_push(&builder->stacks, node, location);
}

/*
 * Reorders "labels".  As in google/pprof, one with no text, number or unit is
 * no label.  Sets keep the order in which they are first passed here.
 */
extern uint32 builder_label_set(ProfileBuilder *builder, Label *labels, uint32 nlabels);

static inline Label
builder_text_label(ProfileBuilder *builder, Slice key, Slice text)
{
	return (Label){.key = builder_label_string(builder, key),
				   .text = builder_label_string(builder, text)};
}

/* A numeric label that survives even if it is 0 and has no unit. */
extern Label builder_number_label(ProfileBuilder *builder, Slice key, int64 number, Slice unit);

/* "values" has one entry for each sample type. */
extern void builder_sample(ProfileBuilder *builder, uint32 node, uint32 label_set,
						   const int64 *values);

/* The same for whole columns.  Where a sample type's column is NULL, its values are 0. */
extern void builder_samples(ProfileBuilder *builder, uint32 count, const uint32 *nodes,
							const uint32 *label_sets, int64 *const *columns);

/* The profile so far, valid until the builder next changes. */
extern const Profile *builder_profile(ProfileBuilder *builder);

/*
 * The profile so far, with its sums settled as the mode says.  The caller may
 * point its fields elsewhere, but must not write to the tables.
 */
extern Profile *builder_result(ProfileBuilder *builder);

/* Stores builder_result.  The builder can go on afterwards. */
extern StoredProfile *builder_finish(ProfileBuilder *builder);

#endif
