/*
 * packer.c
 *	  Turning profiles into packed rows.  unpack.c is its mirror.
 */
#include "postgres.h"

#include "core/copier.h"
#include "core/meaning.h"
#include "core/reader.h"
#include "core/text.h"
#include "ops/select/labels.h"
#include "pack/packer.h"
#include "pack/row.h"
#include "utils/builtins.h"

/* The most that a frame, a value and a label take in a sample of a pprof file. */
#define FRAME_FILE_BYTES 4
#define VALUE_FILE_BYTES 10
#define LABEL_FILE_BYTES 25

/* An array by index, whose entries are NO_INDEX until they are set. */
typedef struct IndexMap
{
	uint32 *items;
	uint32 count;
	uint32 capacity;
} IndexMap;

struct Packer
{
	MemoryContext context;
	Dictionary *dictionary;
	DictionarySizes before;
	StringTable span_labels;
	ProfileBuilder *locations; /* has the label sets too */
	ProfileBuilder *names;
	StringPool preambles;
	StringPool mapping_keys; /* under the same indexes as the mappings */
	IndexMap bare_sets;
	IndexMap node_stacks;
	IndexMap node_name_nodes; /* as far as this batch has needed them */
	IndexMap stack_nodes;
	IndexMap stack_name_nodes;
};

static uint32 *
map_entry(const Packer *packer, IndexMap *map, uint32 index)
{
	if (unlikely(index >= map->count))
	{
		array_reserve(packer->context, map->items, map->capacity, (size_t) index + 1);
		memset(map->items + map->count, 0xff, sizeof(uint32) * (index + 1 - map->count));
		map->count = index + 1;
	}
	return &map->items[index];
}

static IndexMap
map_of(const uint32 *items, uint32 count)
{
	return (IndexMap){array_copy(uint32, items, count), count, count};
}

static void
check_same_index(uint32 interned, uint32 stored)
{
	if (interned != stored)
		report_damage("A dictionary that is still growing has an entry twice.");
}

static void
adopt_strings(StringPool *pool, StringTable strings)
{
	foreach_index(i, strings.count)
		check_same_index(string_pool_add(pool, strings.items[i]), i);
}

static ProfileBuilder *
adopt_tree(Profile *tables)
{
	ProfileBuilder *builder = builder_create(BUILDER_KEEP_SAMPLES);

	builder_expect(builder, tables->nfunctions, tables->nlocations, 0);
	adopt_strings(&builder->names, tables->names);
	adopt_strings(&builder->files, tables->files);
	foreach_index(i, tables->nfunctions)
		check_same_index(builder_function(builder, &tables->functions[i]), i);
	foreach_index(i, tables->nlocations)
		check_same_index(builder_location(builder, &tables->locations[i],
										  location_lines(tables, &tables->locations[i])),
						 i);
	stack_tree_adopt(&builder->stacks, tables->nodes, tables->nnodes);
	return builder;
}

/* The same binary may be mapped twice alike, so a key ends in a count. */
static uint32
intern_mapping_key(Packer *packer, const Mapping *mapping, uint32 repeat)
{
	StringInfoData key;
	uint32 index;

	initStringInfo(&key);
	put_string(&key, mapping->file);
	put_string(&key, mapping->build_id);
	put_varint(&key, mapping->offset);
	put_varint(&key, mapping->limit - mapping->start);
	put_varint(&key, repeat);
	index = string_pool_add(&packer->mapping_keys, buffer_contents(&key));
	pfree(key.data);
	if (index == packer->locations->profile.nmappings)
		builder_add_mapping(packer->locations, mapping);
	return index;
}

Packer *
packer_create(Dictionary *dictionary, StringTable span_labels)
{
	Packer *packer = palloc0(sizeof(Packer));
	NumberedTree *by_locations = dictionary_by_locations(dictionary);
	NumberedTree *by_names = dictionary_by_names(dictionary);
	Profile *labels = &dictionary->labels;

	packer->context = CurrentMemoryContext;
	packer->dictionary = dictionary;
	packer->before = dictionary_sizes(dictionary);
	packer->span_labels = span_labels;
	packer->locations = adopt_tree(&by_locations->tables);
	packer->names = adopt_tree(&by_names->tables);
	string_pool_init(&packer->preambles);
	adopt_strings(&packer->preambles, dictionary->preambles);
	string_pool_init(&packer->mapping_keys);
	foreach_index(i, by_locations->tables.nmappings)
		for (uint32 repeat = 0;
			 intern_mapping_key(packer, &by_locations->tables.mappings[i], repeat) != i; repeat++)
			CHECK_FOR_INTERRUPTS();

	adopt_strings(&packer->locations->label_strings, labels->label_strings);
	foreach_index(set, labels->nlabel_sets)
		check_same_index(builder_label_set(packer->locations,
										   labels->labels + labels->label_sets[set].first_label,
										   labels->label_sets[set].nlabels),
						 set);
	packer->bare_sets = map_of(dictionary->bare_sets, labels->nlabel_sets);

	packer->stack_nodes = map_of(by_locations->stack_nodes, dictionary->nstacks);
	packer->stack_name_nodes = map_of(by_names->stack_nodes, dictionary->nstacks);
	map_entry(packer, &packer->node_stacks, by_locations->tables.nnodes - 1);
	foreach_index(stack, dictionary->nstacks)
		packer->node_stacks.items[by_locations->stack_nodes[stack]] = stack;
	*map_entry(packer, &packer->node_name_nodes, ROOT_NODE) = ROOT_NODE;
	dictionary->generation++;
	return packer;
}

/* A profile on its way in. */
typedef struct Input
{
	Profile *profile;
	RowHead head;
	StringInfoData holes;
	StringInfoData hole_texts; /* apart from their lengths, which repeat */
	StringInfoData jit_code;
} Input;

/* Address 0 means that there is none, so no address may be moved there. */
static bool
would_move_to_zero(const Profile *profile, uint32 mapping, uint64 shift)
{
	for (uint32 i = 0; shift != 0 && i < profile->nlocations; i++)
		if (profile->locations[i].mapping == mapping && profile->locations[i].address == -shift)
			return true;
	return false;
}

static void
pack_mappings(Packer *packer, Input *input)
{
	const Profile *profile = input->profile;
	IndexMap taken = {0};

	input->head.nmappings = profile->nmappings;
	input->head.mappings = array_new(RowMapping, profile->nmappings);
	foreach_index(i, profile->nmappings)
	{
		const Mapping *own = &profile->mappings[i];
		uint32 repeat = 0;
		uint32 id;

		do
		{
			CHECK_FOR_INTERRUPTS();
			id = intern_mapping_key(packer, own, repeat++);
		} while (*map_entry(packer, &taken, id) != NO_INDEX ||
				 would_move_to_zero(profile, i,
									packer->locations->profile.mappings[id].start - own->start));
		taken.items[id] = i;
		input->head.mappings[i] = (RowMapping){id, own->flags, own->start};
	}
	if (taken.items != NULL)
		pfree(taken.items);
}

/* Gives a location the address that it has in the dictionary.  True if it is JIT-compiled code. */
static bool
place_location(const Packer *packer, Input *input, Location *location)
{
	const Profile *profile = input->profile;
	uint64 shift = 0;

	if (location->mapping != NO_INDEX)
		shift =
			packer->locations->profile.mappings[input->head.mappings[location->mapping].id].start -
			profile->mappings[location->mapping].start;
	if (location->address == 0)
		return false;
	if (location_lacks_name(profile, location))
		input->head.has_moved_addresses |= shift != 0;
	else if (location->mapping == NO_INDEX ||
			 mapping_is_anonymous(&profile->mappings[location->mapping]))
		return true;
	else
		location->address += shift;
	return false;
}

/*
 * Such code moves with every process, and within one.  In the dictionary it has
 * no mapping, and its address only counts the profile's locations that are alike.
 */
static uint32
pack_jit_location(Packer *packer, Input *input, Copier *copier, IndexMap *alike,
				  const Location *location)
{
	const Line *lines = location_lines(input->profile, location);
	Location stand_in = *location;
	uint32 *count;
	uint32 id;

	stand_in.mapping = NO_INDEX;
	stand_in.address = 1;
	count = map_entry(packer, alike, copy_edited_location(copier, &stand_in, lines));
	stand_in.address += ++*count;
	id = copy_edited_location(copier, &stand_in, lines);

	put_varint(&input->jit_code, id);
	put_varint(&input->jit_code, (uint32) (location->mapping + 1));
	put_varint(&input->jit_code, location->address);
	input->head.has_jit_code = true;
	return id;
}

static uint32 *
pack_locations(Packer *packer, Input *input)
{
	Profile *profile = input->profile;
	Copier *copier = copier_create_unmapped(profile, packer->locations);
	bool *is_jit = array_new(bool, profile->nlocations);
	IndexMap alike = {0};
	uint32 *ids;

	pack_mappings(packer, input);
	foreach_index(i, profile->nmappings)
		copier_set_mapping(copier, i, input->head.mappings[i].id);
	foreach_index(i, profile->nlocations)
		is_jit[i] = place_location(packer, input, &profile->locations[i]);
	if (memchr(is_jit, true, profile->nlocations) == NULL)
		return copy_all_locations(copier);

	ids = array_new(uint32, profile->nlocations);
	foreach_index(i, profile->nlocations)
		ids[i] = is_jit[i]
					 ? pack_jit_location(packer, input, copier, &alike, &profile->locations[i])
					 : copy_location(copier, i);
	pfree(alike.items);
	return ids;
}

/* What it takes to find a profile's stacks in the tree of names. */
typedef struct Naming
{
	const Profile *profile;
	const Frames *frames;
	const uint32 *nodes;	/* the profile's, in the tree of locations */
	uint32 *name_locations; /* by name of a frame; NO_INDEX until it is needed */
	uint32 *path;
} Naming;

/* Climbs to a node whose names are known, and looks up only those on the way back down. */
static uint32
find_name_node(Packer *packer, Naming *naming, uint32 own)
{
	const StackNode *own_nodes = naming->profile->nodes;
	const Frames *frames = naming->frames;
	uint32 *known = packer->node_name_nodes.items;
	uint32 depth = 0;
	uint32 name_node;

	for (; known[naming->nodes[own]] == NO_INDEX; own = own_nodes[own].parent)
		naming->path[depth++] = own;
	name_node = known[naming->nodes[own]];
	foreach_index_reverse(i, depth)
	{
		uint32 location = own_nodes[naming->path[i]].item;

		for (uint32 frame = frames->first[location]; frame < frames->first[location + 1]; frame++)
		{
			uint32 name = frames->items[frame];

			if (naming->name_locations[name] == NO_INDEX)
				naming->name_locations[name] =
					builder_named_location(packer->names, frames->names.items[name]);
			name_node = builder_push(packer->names, name_node, naming->name_locations[name]);
		}
		known[naming->nodes[naming->path[i]]] = name_node;
	}
	return name_node;
}

/* Few of a profile's stacks are new, so only those are looked up by their names. */
static void
number_stack(Packer *packer, uint32 node, uint32 name_node)
{
	uint32 stack = packer->stack_nodes.count;

	packer->node_stacks.items[node] = stack;
	*map_entry(packer, &packer->stack_nodes, stack) = node;
	*map_entry(packer, &packer->stack_name_nodes, stack) = name_node;
}

/* Puts stack numbers in place of the samples' nodes, and returns the most locations in a stack. */
static uint32
pack_stacks(Packer *packer, Input *input)
{
	Profile *profile = input->profile;
	const Frames *frames = frames_stored(profile);
	const uint32 *nodes =
		copy_all_stacks(packer->locations, profile, pack_locations(packer, input));
	const uint32 *depths = stack_nodes_depths(profile->nodes, profile->nnodes);
	Naming naming = {profile, frames, nodes, array_of_no_index(frames->names.count),
					 array_new(uint32, profile->nnodes)};
	const uint32 *node_stacks;
	uint32 deepest = 0;

	map_entry(packer, &packer->node_name_nodes, packer->locations->stacks.count - 1);
	map_entry(packer, &packer->node_stacks, packer->locations->stacks.count - 1);
	node_stacks = packer->node_stacks.items;
	foreach_index(sample, profile->nsamples)
	{
		uint32 own = profile->sample_nodes[sample];
		uint32 ahead = profile->sample_nodes[Min(sample + PREFETCH_STEPS, profile->nsamples - 1)];

		__builtin_prefetch(&node_stacks[nodes[ahead]]);
		if (node_stacks[nodes[own]] == NO_INDEX)
			number_stack(packer, nodes[own], find_name_node(packer, &naming, own));
		profile->sample_nodes[sample] = node_stacks[nodes[own]];
		deepest = Max(deepest, depths[own]);
	}
	return deepest;
}

static uint32
intern_set(Packer *packer, Label *labels, uint32 count, uint32 bare)
{
	uint32 set = builder_label_set(packer->locations, labels, count);

	*map_entry(packer, &packer->bare_sets, set) = bare == NO_INDEX ? set : bare;
	return set;
}

/* Ids of spans are mostly random hex, which zstd does not quite halve.  The low bit says so. */
static void
put_hole_text(Input *input, Slice text)
{
	StringInfo texts = &input->hole_texts;
	bool is_hex = text.len % 2 == 0;

	for (size_t i = 0; is_hex && i < text.len; i++)
		is_hex = (text.data[i] >= '0' && text.data[i] <= '9') ||
				 (text.data[i] >= 'a' && text.data[i] <= 'f');
	put_varint(&input->holes, is_hex ? text.len | 1 : text.len << 1);
	if (!is_hex)
	{
		put_bytes(texts, text);
		return;
	}
	enlargeStringInfo(texts, text.len / 2);
	texts->len += hex_decode(text.data, text.len, texts->data + texts->len);
}

/* The values go in the order of the dictionary's labels, which is by the index of their keys. */
static void
put_holes(const Packer *packer, Input *input, uint32 own_set, uint32 set, const uint32 *strings)
{
	const Profile *shared = &packer->locations->profile;
	const Label *labels = label_set_labels(shared, set);
	const Label *own = NULL;

	foreach_index(i, shared->label_sets[set].nlabels)
	{
		if (i > 0 && labels[i].key == labels[i - 1].key)
			own++;
		else
			for (own = label_set_labels(input->profile, own_set);
				 strings[own->key] != labels[i].key;)
				own++;
		if (labels[i].text != HOLE)
			continue;
		put_hole_text(input, input->profile->label_strings.items[own->text]);
		if (own->text != 0)
			continue;
		put_signed(&input->holes, own->number);
		put_string(&input->holes, input->profile->label_strings.items[own->unit]);
	}
}

static uint32
pack_label_string(Packer *packer, const Profile *profile, uint32 *strings, uint32 string)
{
	if (strings[string] == NO_INDEX)
		strings[string] =
			builder_label_string(packer->locations, profile->label_strings.items[string]);
	return strings[string];
}

static uint32 *
pack_label_sets(Packer *packer, Input *input, uint32 *most_labels)
{
	const Profile *profile = input->profile;
	StringTable shown = text_shown_table(profile->label_strings);
	uint32 *strings = array_of_no_index(shown.count);
	uint32 *sets = array_new(uint32, profile->nlabel_sets);
	Label *all = array_new(Label, Min(profile->nlabels, MAX_SAMPLE_LABELS));
	Label *bare = array_new(Label, Min(profile->nlabels, MAX_SAMPLE_LABELS));
	bool *is_span = array_new(bool, shown.count);

	foreach_index(i, shown.count)
		is_span[i] = is_span_label(shown.items[i], packer->span_labels);
	foreach_index(set, profile->nlabel_sets)
	{
		const Label *own = label_set_labels(profile, set);
		uint32 count = profile->label_sets[set].nlabels;
		uint32 nbare = 0;

		for (uint32 i = 0; i < count; i++)
		{
			all[i] = (Label){pack_label_string(packer, profile, strings, own[i].key), HOLE};
			if (is_span[own[i].key])
				continue;
			all[i].text = pack_label_string(packer, profile, strings, own[i].text);
			all[i].unit = pack_label_string(packer, profile, strings, own[i].unit);
			all[i].number = own[i].number;
			if (all[i].text != HOLE)
				bare[nbare++] = all[i];
		}
		sets[set] = intern_set(packer, bare, nbare, NO_INDEX);
		if (nbare < count)
		{
			sets[set] = intern_set(packer, all, count, sets[set]);
			put_holes(packer, input, set, sets[set], strings);
		}
		*most_labels = Max(*most_labels, count);
	}
	return sets;
}

static Packed *
write_details(const Input *input, Packed *samples)
{
	StringInfo details = makeStringInfo();

	if (input->holes.len == 0 && input->jit_code.len == 0)
		return NULL;
	put_varint(details, envelope_checksum(samples));
	put_string(details, buffer_contents(&input->holes));
	put_string(details, buffer_contents(&input->hole_texts));
	put_string(details, buffer_contents(&input->jit_code));
	return envelope_seal(PACKED_DETAILS, buffer_contents(details));
}

PackedValues
packer_add(Packer *packer, Profile *profile)
{
	Input input = {profile, {packer->dictionary->id, packer->dictionary->generation}};
	uint32 most_labels = 0;
	const uint32 *sets;
	Packed *samples;

	profile_load(profile, PART_ALL);
	initStringInfo(&input.holes);
	initStringInfo(&input.hole_texts);
	initStringInfo(&input.jit_code);
	input.head.preamble = string_pool_add(&packer->preambles, preamble_write(profile));
	sets = pack_label_sets(packer, &input, &most_labels);
	input.head.sample_bytes = FRAME_FILE_BYTES * pack_stacks(packer, &input);
	input.head.sample_bytes +=
		VALUE_FILE_BYTES * (profile->header.ntypes + 1) + LABEL_FILE_BYTES * most_labels;
	samples = row_write(&input.head, profile, sets);
	return (PackedValues){samples, write_details(&input, samples)};
}

DictionaryPart
packer_finish(Packer *packer)
{
	Dictionary *dictionary = packer->dictionary;

	dictionary->nstacks = packer->stack_nodes.count;
	dictionary->labels = *builder_profile(packer->locations);
	dictionary->bare_sets = packer->bare_sets.items;
	dictionary->preambles = packer->preambles.strings;
	*dictionary->by_locations =
		(NumberedTree){dictionary->labels, packer->stack_nodes.items, dictionary->nstacks};
	*dictionary->by_names = (NumberedTree){*builder_profile(packer->names),
										   packer->stack_name_nodes.items, dictionary->nstacks};
	return dictionary_write_part(dictionary, packer->before);
}
