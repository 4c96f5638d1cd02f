/*
 * builder.c
 *	  Interning the entries of a profile.
 */
#include "postgres.h"

#include "common/int.h"
#include "core/builder.h"
#include "core/reader.h"
#include "core/sample_type.h"
#include "core/samples.h"
#include "core/sort.h"
#include "core/writer.h"

ProfileBuilder *
builder_create(BuilderMode mode)
{
	ProfileBuilder *builder = palloc0(sizeof(ProfileBuilder));

	builder->mode = mode;
	builder->context = CurrentMemoryContext;
	string_pool_init(&builder->names);
	string_pool_init(&builder->files);
	string_pool_init(&builder->label_strings);
	stack_tree_init(&builder->stacks);
	hash_index_init(&builder->function_index);
	hash_index_init(&builder->location_index);
	hash_index_init(&builder->label_set_index);
	hash_index_init(&builder->sample_index);

	builder_name(builder, SLICE(""));
	builder_file(builder, SLICE(""));
	builder_label_string(builder, SLICE(""));

	/* Entries with no lines or labels still point into these. */
	array_reserve(builder->context, builder->profile.lines, builder->line_capacity, 1);
	array_reserve(builder->context, builder->profile.labels, builder->label_capacity, 1);
	return builder;
}

ProfileBuilder *
builder_create_like(Profile *model, BuilderMode mode)
{
	ProfileBuilder *builder = builder_create(mode);

	profile_load(model, PART_NOTES);
	builder->profile.notes = model->notes;
	builder->profile.header = model->header;
	builder->profile.header.ntypes = 0;
	for (int type = 0; type < model->header.ntypes; type++)
		builder_add_sample_type(builder, model->header.types[type]);
	return builder;
}

void
builder_expect(ProfileBuilder *builder, uint32 functions, uint32 locations, uint32 samples)
{
	Profile *profile = &builder->profile;

	hash_index_reserve(&builder->names.index, functions);
	hash_index_reserve(&builder->function_index, functions);
	hash_index_reserve(&builder->location_index, locations);
	hash_index_reserve(&builder->stacks.index, samples);
	builder_expect_samples(builder, samples);
	array_reserve(builder->context, profile->functions, builder->function_capacity, functions);
	array_reserve(builder->context, profile->locations, builder->location_capacity, locations);
	array_reserve(builder->context, profile->lines, builder->line_capacity, locations);
}

int
builder_add_sample_type(ProfileBuilder *builder, ValueType type)
{
	Profile *profile = &builder->profile;
	int column = profile->header.ntypes;
	MemoryContext previous;

	check_limit(column + 1, MAX_SAMPLE_TYPES, "sample types");
	check_limit((uint64) profile->nsamples * (column + 1), MAX_VALUES, "values");

	previous = MemoryContextSwitchTo(builder->context);
	profile->header.types[column] = (ValueType){slice_copy(type.name), slice_copy(type.unit)};
	profile->values[column] = array_zeroed(int64, builder->sample_capacity);
	MemoryContextSwitchTo(previous);
	return profile->header.ntypes++;
}

int
builder_sample_type(ProfileBuilder *builder, ValueType type)
{
	for (int column = 0; column < builder->profile.header.ntypes; column++)
		if (value_type_equal(&builder->profile.header.types[column], &type))
			return column;
	return builder_add_sample_type(builder, type);
}

static void
set_mapping(ProfileBuilder *builder, uint32 index, const Mapping *mapping)
{
	Mapping *copy = &builder->profile.mappings[index];
	MemoryContext previous = MemoryContextSwitchTo(builder->context);

	builder->mapping_bytes += mapping->file.len + mapping->build_id.len;
	check_limit(builder->mapping_bytes, MAX_FILE_BYTES, "bytes of strings");
	*copy = *mapping;
	copy->file = slice_copy(mapping->file);
	copy->build_id = slice_copy(mapping->build_id);
	MemoryContextSwitchTo(previous);
}

uint32
builder_add_mapping(ProfileBuilder *builder, const Mapping *mapping)
{
	Profile *profile = &builder->profile;

	check_limit(profile->nmappings + 1, MAX_MAPPINGS, "mappings");
	array_reserve(builder->context, profile->mappings, builder->mapping_capacity,
				  profile->nmappings + 1);
	set_mapping(builder, profile->nmappings, mapping);
	return profile->nmappings++;
}

void
builder_replace_mapping(ProfileBuilder *builder, uint32 index, const Mapping *mapping)
{
	Mapping old = builder->profile.mappings[index];

	builder->mapping_bytes -= old.file.len + old.build_id.len;
	set_mapping(builder, index, mapping);
	pfree(unconstify(char *, old.file.data));
	pfree(unconstify(char *, old.build_id.data));
}

uint32
builder_function(ProfileBuilder *builder, const Function *function)
{
	Profile *profile = &builder->profile;
	HashIndex *index = &builder->function_index;
	uint64 hash = hash_mix(index->seed, pack_pair(function->name, function->system_name));
	HashProbe probe =
		hash_index_probe(index, hash_mix(hash_mix(hash, function->file), function->start_line));

	while (hash_probe_next(index, &probe))
	{
		const Function *known = &profile->functions[probe.entry];

		if (known->name == function->name && known->system_name == function->system_name &&
			known->file == function->file && known->start_line == function->start_line)
			return probe.entry;
	}

	check_limit(profile->nfunctions + 1, MAX_FUNCTIONS, "functions");
	array_reserve(builder->context, profile->functions, builder->function_capacity,
				  profile->nfunctions + 1);
	profile->functions[profile->nfunctions] = *function;
	hash_index_insert(index, &probe, profile->nfunctions);
	return profile->nfunctions++;
}

static inline uint64
hash_location(uint64 seed, const Location *location, const Line *lines)
{
	uint64 hash = hash_mix(hash_mix(seed, location->address), location->mapping);

	for (uint32 i = 0; i < location->nlines; i++)
		hash =
			hash_mix(hash_mix(hash_mix(hash, lines[i].function), lines[i].line), lines[i].column);
	return hash;
}

static inline bool
same_location(const Profile *profile, const Location *known, const Location *location,
			  const Line *lines)
{
	const Line *known_lines = location_lines(profile, known);

	if (known->address != location->address || known->mapping != location->mapping ||
		known->nlines != location->nlines || known->is_folded != location->is_folded)
		return false;
	for (uint32 i = 0; i < known->nlines; i++)
		if (known_lines[i].function != lines[i].function || known_lines[i].line != lines[i].line ||
			known_lines[i].column != lines[i].column)
			return false;
	return true;
}

static inline uint32
intern_location(ProfileBuilder *builder, const Location *location, const Line *lines, uint64 hash)
{
	Profile *profile = &builder->profile;
	HashIndex *index = &builder->location_index;
	HashProbe probe = hash_index_probe(index, hash);

	while (hash_probe_next(index, &probe))
		if (same_location(profile, &profile->locations[probe.entry], location, lines))
			return probe.entry;

	check_limit(location->nlines, MAX_STACK_DEPTH, "frames in one stack");
	check_limit(profile->nlocations + 1, MAX_LOCATIONS, "locations");
	check_limit(profile->nlines + location->nlines, MAX_LINES, "lines in its locations");
	array_reserve(builder->context, profile->locations, builder->location_capacity,
				  profile->nlocations + 1);
	array_reserve(builder->context, profile->lines, builder->line_capacity,
				  profile->nlines + location->nlines);

	profile->locations[profile->nlocations] = *location;
	profile->locations[profile->nlocations].first_line = profile->nlines;
	for (uint32 i = 0; i < location->nlines; i++)
		profile->lines[profile->nlines++] = lines[i];
	hash_index_insert(index, &probe, profile->nlocations);
	return profile->nlocations++;
}

uint32
builder_location(ProfileBuilder *builder, const Location *location, const Line *lines)
{
	return intern_location(builder, location, lines,
						   hash_location(builder->location_index.seed, location, lines));
}

uint32 *
builder_locations(ProfileBuilder *builder, const Location *locations, uint32 count,
				  const Line *lines)
{
	const HashIndex *index = &builder->location_index;
	const Profile *profile = &builder->profile;
	uint32 *result = array_zeroed(uint32, count + 3 * PREFETCH_STEPS);

	/* Each entry holds a hash until it gets its result. */
	foreach_index(i, count)
		result[i] = hash_location(index->seed, &locations[i], lines + locations[i].first_line);
	foreach_index(i, count)
	{
		uint32 far = hash_index_guess(index, result[i + 2 * PREFETCH_STEPS]);
		uint32 near = hash_index_guess(index, result[i + PREFETCH_STEPS]);

		hash_index_prefetch(index, result[i + 3 * PREFETCH_STEPS]);
		if (far != NO_INDEX)
			__builtin_prefetch(&profile->locations[far]);
		if (near != NO_INDEX)
			__builtin_prefetch(location_lines(profile, &profile->locations[near]));
		result[i] =
			intern_location(builder, &locations[i], lines + locations[i].first_line, result[i]);
	}
	return result;
}

uint32
builder_named_location(ProfileBuilder *builder, Slice name)
{
	uint32 index = builder_name(builder, name);

	array_reserve(builder->context, builder->named_locations, builder->named_location_capacity,
				  index + 1);
	while (builder->nnamed_locations <= index)
		builder->named_locations[builder->nnamed_locations++] = NO_INDEX;
	if (builder->named_locations[index] == NO_INDEX)
	{
		Line line = {.function = builder_function(builder, &(Function){.name = index})};

		builder->named_locations[index] = builder_line_location(builder, line);
	}
	return builder->named_locations[index];
}

/*
 * The values of a repeated key keep their order in a file that is only being
 * loaded.  Where samples are summed, they must not depend on it.
 */
static inline bool
label_precedes(const ProfileBuilder *builder, const Label *a, const Label *b)
{
	if (likely(a->key != b->key))
		return a->key < b->key;
	return builder->mode != BUILDER_KEEP_SAMPLES &&
		   label_value_compare(builder->label_strings.strings, a, b) < 0;
}

/* Drops the empty labels and sorts the rest, which are few, by insertion. */
static uint32
normalize_labels(const ProfileBuilder *builder, Label *labels, uint32 nlabels)
{
	uint32 kept = 0;

	check_limit(nlabels, MAX_SAMPLE_LABELS, "labels on one sample");
	foreach_index(i, nlabels)
	{
		Label label = labels[i];
		uint32 place;

		if (label.text != 0)
			label = (Label){.key = label.key, .text = label.text};
		else if (label.number == 0 && label.unit == 0)
			continue;
		for (place = kept++; place > 0 && label_precedes(builder, &label, &labels[place - 1]);
			 place--)
			labels[place] = labels[place - 1];
		labels[place] = label;
	}
	return kept;
}

static inline bool
same_labels(const Profile *profile, uint32 set, const Label *labels, uint32 nlabels)
{
	const Label *known = label_set_labels(profile, set);

	if (profile->label_sets[set].nlabels != nlabels)
		return false;
	for (uint32 i = 0; i < nlabels; i++)
		if (known[i].key != labels[i].key || known[i].text != labels[i].text ||
			known[i].unit != labels[i].unit || known[i].number != labels[i].number)
			return false;
	return true;
}

uint32
builder_label_set(ProfileBuilder *builder, Label *labels, uint32 nlabels)
{
	Profile *profile = &builder->profile;
	HashIndex *index = &builder->label_set_index;
	uint64 hash = index->seed;
	HashProbe probe;

	nlabels = normalize_labels(builder, labels, nlabels);
	for (uint32 i = 0; i < nlabels; i++)
	{
		hash = hash_mix(hash, pack_pair(labels[i].key, labels[i].text | labels[i].unit));
		hash = hash_mix(hash, labels[i].number);
	}
	probe = hash_index_probe(index, hash);
	while (hash_probe_next(index, &probe))
		if (same_labels(profile, probe.entry, labels, nlabels))
			return probe.entry;

	check_limit(profile->nlabels + nlabels, MAX_LABELS, "labels in its distinct label sets");
	array_reserve(builder->context, profile->label_sets, builder->label_set_capacity,
				  profile->nlabel_sets + 1);
	array_reserve(builder->context, profile->labels, builder->label_capacity,
				  profile->nlabels + nlabels);

	profile->label_sets[profile->nlabel_sets] = (LabelSet){profile->nlabels, nlabels};
	for (uint32 i = 0; i < nlabels; i++)
		profile->labels[profile->nlabels++] = labels[i];
	hash_index_insert(index, &probe, profile->nlabel_sets);
	return profile->nlabel_sets++;
}

Label
builder_number_label(ProfileBuilder *builder, Slice key, int64 number, Slice unit)
{
	/* google/pprof takes a missing unit to be the key, so this changes no meaning. */
	if (number == 0 && unit.len == 0)
		unit = key.len > 0 ? key : SLICE("count");
	return (Label){
		.key = builder_label_string(builder, key),
		.unit = builder_label_string(builder, unit),
		.number = number,
	};
}

static void
grow_sample_columns(ProfileBuilder *builder)
{
	Profile *profile = &builder->profile;
	uint32 capacity = builder->sample_capacity;

	array_reserve(builder->context, profile->sample_nodes, capacity, profile->nsamples + 1);
	array_reserve(builder->context, profile->sample_label_sets, builder->sample_capacity, capacity);
	for (int type = 0; type < profile->header.ntypes; type++)
		profile->values[type] = repalloc_huge(profile->values[type], sizeof(int64) * capacity);
}

void
builder_expect_samples(ProfileBuilder *builder, uint32 samples)
{
	if (builder->mode != BUILDER_KEEP_SAMPLES)
		hash_index_reserve(&builder->sample_index, samples);
}

static inline uint32
append_sample(ProfileBuilder *builder, uint32 node, uint32 label_set, const int64 *values)
{
	Profile *profile = &builder->profile;
	uint32 sample = profile->nsamples;

	check_limit(sample + 1, MAX_SAMPLES, "samples");
	check_limit((uint64) (sample + 1) * profile->header.ntypes, MAX_VALUES, "values");
	if (unlikely(sample == builder->sample_capacity))
		grow_sample_columns(builder);

	profile->sample_nodes[sample] = node;
	profile->sample_label_sets[sample] = label_set;
	for (int type = 0; type < profile->header.ntypes; type++)
		profile->values[type][sample] = values[type];
	return profile->nsamples++;
}

/* Adds to a sample, unless one of the sums would overflow. */
static inline bool
add_values(Profile *profile, uint32 sample, const int64 *values)
{
	int64 sums[MAX_SAMPLE_TYPES];
	int ntypes = profile->header.ntypes;

	for (int type = 0; type < ntypes; type++)
		if (pg_add_s64_overflow(profile->values[type][sample], values[type], &sums[type]))
			return false;
	for (int type = 0; type < ntypes; type++)
		profile->values[type][sample] = sums[type];
	return true;
}

static inline uint64
hash_sample(const ProfileBuilder *builder, uint32 node, uint32 label_set)
{
	return hash_mix(builder->sample_index.seed, pack_pair(node, label_set));
}

/* Ends on the sample's entry, or on the free slot where it belongs. */
static inline HashProbe
probe_sample(const ProfileBuilder *builder, uint32 node, uint32 label_set, uint64 hash)
{
	const Profile *profile = &builder->profile;
	HashProbe probe = hash_index_probe(&builder->sample_index, hash);

	while (hash_probe_next(&builder->sample_index, &probe))
		if (profile->sample_nodes[probe.entry] == node &&
			profile->sample_label_sets[probe.entry] == label_set)
			break;
	return probe;
}

void
builder_sample(ProfileBuilder *builder, uint32 node, uint32 label_set, const int64 *values)
{
	HashIndex *index = &builder->sample_index;
	HashProbe probe;

	if (builder->mode == BUILDER_KEEP_SAMPLES)
	{
		append_sample(builder, node, label_set, values);
		return;
	}

	probe = probe_sample(builder, node, label_set, hash_sample(builder, node, label_set));
	if (probe.entry == NO_INDEX)
		hash_index_insert(index, &probe, append_sample(builder, node, label_set, values));
	else if (unlikely(!add_values(&builder->profile, probe.entry, values)))
	{
		/*
		 * Negative values may yet bring the sum back in range, and success
		 * must not depend on their order.  Go on in a second sample.
		 */
		index->slots[probe.slot].entry = append_sample(builder, node, label_set, values);
		builder->overflowed = true;
	}
}

/* The places of some samples, of which those that are new are added with zeros. */
static uint32 *
place_samples(ProfileBuilder *builder, uint32 count, const uint32 *nodes, const uint32 *label_sets)
{
	static const int64 zeros[MAX_SAMPLE_TYPES];
	HashIndex *index = &builder->sample_index;
	uint32 *places = array_zeroed(uint32, count + 2 * PREFETCH_STEPS);

	/* Each entry holds a hash until it gets its result. */
	foreach_index(i, count)
		places[i] = hash_sample(builder, nodes[i], label_sets[i]);
	foreach_index(i, count)
	{
		HashProbe probe;

		hash_index_prefetch(index, places[i + 2 * PREFETCH_STEPS]);
		probe = probe_sample(builder, nodes[i], label_sets[i], places[i]);
		places[i] = probe.entry;
		if (probe.entry != NO_INDEX)
			continue;
		places[i] = append_sample(builder, nodes[i], label_sets[i], zeros);
		hash_index_insert(index, &probe, places[i]);
	}
	return places;
}

/* Adds whole columns, unless one of the sums would overflow. */
static bool
add_columns(Profile *profile, uint32 count, const uint32 *places, int64 *const *columns)
{
	bool overflows = false;

	for (int type = 0; type < profile->header.ntypes; type++)
	{
		int64 *sums = profile->values[type];
		const int64 *column = columns[type];

		foreach_index(i, column != NULL ? count : 0)
			overflows |= __builtin_add_overflow(sums[places[i]], column[i], &sums[places[i]]);
	}
	for (int type = 0; unlikely(overflows) && type < profile->header.ntypes; type++)
		foreach_index(i, columns[type] != NULL ? count : 0)
			profile->values[type][places[i]] -= columns[type][i];
	return !overflows;
}

void
builder_samples(ProfileBuilder *builder, uint32 count, const uint32 *nodes,
				const uint32 *label_sets, int64 *const *columns)
{
	int64 values[MAX_SAMPLE_TYPES] = {0};

	if (builder->mode != BUILDER_KEEP_SAMPLES)
	{
		uint32 *places = place_samples(builder, count, nodes, label_sets);
		bool is_added = add_columns(&builder->profile, count, places, columns);

		pfree(places);
		if (is_added)
			return;
	}
	foreach_index(i, count)
	{
		for (int type = 0; type < builder->profile.header.ntypes; type++)
			if (columns[type] != NULL)
				values[type] = columns[type][i];
		builder_sample(builder, nodes[i], label_sets[i], values);
	}
}

const Profile *
builder_profile(ProfileBuilder *builder)
{
	Profile *profile = &builder->profile;

	profile->names = builder->names.strings;
	profile->files = builder->files.strings;
	profile->label_strings = builder->label_strings.strings;
	profile->nodes = builder->stacks.nodes;
	profile->nnodes = builder->stacks.count;
	return profile;
}

Profile *
builder_result(ProfileBuilder *builder)
{
	Profile *result = array_copy(Profile, builder_profile(builder), 1);

	if (builder->overflowed)
		samples_sum_duplicates(result);
	if (builder->mode == BUILDER_MERGE_SAMPLES)
		samples_drop_zeros(result);
	return result;
}

StoredProfile *
builder_finish(ProfileBuilder *builder)
{
	return profile_store(builder_result(builder));
}
