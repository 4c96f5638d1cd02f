/*
 * dictionary.c
 *	  Reading a dictionary from its parts, and writing a new one.
 */
#include "postgres.h"

#include "pack/dictionary.h"
#include "utils/memutils.h"

/* Those from the place "first" on, before which the dictionary had this generation. */
static Cursor *
open_parts(Dictionary *dictionary, PackedKind kind, size_t field, uint32 first, uint32 generation)
{
	Cursor *parts = array_new(Cursor, dictionary->nparts - first);

	foreach_index(i, dictionary->nparts - first)
	{
		parts[i] =
			envelope_open(*(Packed **) ((char *) &dictionary->parts[first + i] + field), kind);
		if (get_signed(&parts[i]) != dictionary->id || get_varint(&parts[i]) != generation)
			report_damage("A part of a dictionary is missing, or is another's.");
		generation = get_count(&parts[i], PG_INT32_MAX);
	}
	if (kind != PACKED_LABELS && generation != dictionary->generation)
		report_damage("The columns of a dictionary do not go together.");
	dictionary->generation = generation;
	return parts;
}

typedef struct LabelSizes
{
	uint32 strings;
	uint32 sets;
	uint32 labels;
	uint32 preambles;
	uint32 stacks;
} LabelSizes;

static LabelSizes
get_label_sizes(Cursor *part, LabelSizes most)
{
	LabelSizes sizes;

	sizes.strings = get_count(part, most.strings);
	sizes.sets = get_count(part, most.sets);
	sizes.labels = get_count(part, most.labels);
	sizes.preambles = get_count(part, most.preambles);
	sizes.stacks = get_count(part, most.stacks);
	return sizes;
}

static void
put_labels(StringInfo part, const Dictionary *dictionary, DictionarySizes before)
{
	const Profile *tables = &dictionary->labels;

	put_varint(part, tables->label_strings.count);
	put_varint(part, tables->nlabel_sets);
	put_varint(part, tables->nlabels);
	put_varint(part, dictionary->preambles.count);
	put_varint(part, dictionary->nstacks);
	put_new_strings(part, tables->label_strings, before.label_strings);
	put_new_strings(part, dictionary->preambles, before.preambles);
	for (uint32 set = before.label_sets; set < tables->nlabel_sets; set++)
	{
		const Label *labels = label_set_labels(tables, set);

		put_varint(part, dictionary->bare_sets[set]);
		put_varint(part, tables->label_sets[set].nlabels);
		foreach_index(i, tables->label_sets[set].nlabels)
		{
			put_varint(part, labels[i].key);
			put_varint(part, labels[i].text);
			if (labels[i].text != 0)
				continue;
			put_signed(part, labels[i].number);
			put_varint(part, labels[i].unit);
		}
	}
}

static void
get_labels(Cursor *part, Dictionary *dictionary, LabelSizes after)
{
	Profile *tables = &dictionary->labels;

	get_new_strings(part, &tables->label_strings, after.strings);
	get_new_strings(part, &dictionary->preambles, after.preambles);
	for (; tables->nlabel_sets < after.sets; tables->nlabel_sets++)
	{
		uint32 count;

		dictionary->bare_sets[tables->nlabel_sets] = get_count(part, tables->nlabel_sets);
		count = get_count(part, MAX_SAMPLE_LABELS);
		checked_index(tables->nlabels + count, (uint64) after.labels + 1);
		tables->label_sets[tables->nlabel_sets] = (LabelSet){tables->nlabels, count};
		foreach_index(i, count)
		{
			Label *label = &tables->labels[tables->nlabels++];

			*label = (Label){get_index(part, tables->label_strings.count)};
			label->text = get_index(part, tables->label_strings.count);
			if (label->text != 0)
				continue;
			label->number = get_signed(part);
			label->unit = get_index(part, tables->label_strings.count);
		}
	}
	dictionary->nstacks = after.stacks;
}

Dictionary *
dictionary_open(int64 id, const DictionaryPart *parts, uint32 nparts, DictionaryTrees *trees)
{
	Dictionary *dictionary = palloc(sizeof(Dictionary));
	Profile *tables = &dictionary->labels;
	LabelSizes room = {0};
	Cursor *contents;

	*dictionary =
		(Dictionary){.id = id, .context = CurrentMemoryContext, .parts = parts, .nparts = nparts};
	dictionary->trees =
		trees != NULL ? trees
					  : array_copy(DictionaryTrees, &(DictionaryTrees){CurrentMemoryContext}, 1);
	contents = open_parts(dictionary, PACKED_LABELS, offsetof(DictionaryPart, labels), 0, 0);
	if (nparts > 0)
	{
		Cursor last = contents[nparts - 1];

		room = get_label_sizes(
			&last, (LabelSizes){MAX_STRINGS, MAX_LABELS, MAX_LABELS, MAX_STRINGS, MAX_STACK_NODES});
	}
	tables->label_strings = (StringTable){array_new(Slice, Max(room.strings, HOLE + 1)), HOLE + 1};
	tables->label_strings.items[0] = SLICE("");
	tables->label_strings.items[HOLE] = HOLE_TEXT;
	tables->label_sets = array_new(LabelSet, room.sets);
	tables->labels = array_new(Label, room.labels);
	dictionary->bare_sets = array_new(uint32, room.sets);
	dictionary->preambles.items = array_new(Slice, room.preambles);
	foreach_index(i, nparts)
		get_labels(&contents[i], dictionary, get_label_sizes(&contents[i], room));
	return dictionary;
}

static void
grow_tree(Dictionary *dictionary, GrowingTree *growing, PackedKind kind, size_t field)
{
	MemoryContext caller = MemoryContextSwitchTo(dictionary->trees->context);
	GrowingTree before = growing->tree != NULL ? *growing : (GrowingTree){tree_create()};
	MemoryContext scratch = AllocSetContextCreate(caller, "pprof parts", ALLOCSET_DEFAULT_SIZES);

	MemoryContextSwitchTo(scratch);
	growing->tree = NULL;
	tree_parts_read(before.tree,
					open_parts(dictionary, kind, field, before.nparts, before.generation),
					dictionary->nparts - before.nparts);
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(scratch);
	if (before.tree->nstacks != dictionary->nstacks)
		report_damage("The columns of a dictionary do not go together.");
	*growing = (GrowingTree){before.tree, dictionary->nparts, dictionary->generation};
}

static NumberedTree *
read_tree(Dictionary *dictionary, GrowingTree *growing, PackedKind kind, size_t field)
{
	MemoryContext caller = MemoryContextSwitchTo(dictionary->context);
	NumberedTree *tree;

	grow_tree(dictionary, growing, kind, field);
	tree = tree_copy_symbols(growing->tree);
	MemoryContextSwitchTo(caller);
	return tree;
}

NumberedTree *
dictionary_by_names(Dictionary *dictionary)
{
	if (dictionary->by_names == NULL)
		dictionary->by_names = read_tree(dictionary, &dictionary->trees->by_names, PACKED_NAMES,
										 offsetof(DictionaryPart, names));
	return dictionary->by_names;
}

NumberedTree *
dictionary_by_locations(Dictionary *dictionary)
{
	if (dictionary->by_locations == NULL)
		dictionary->by_locations = read_tree(dictionary, &dictionary->trees->by_locations,
											 PACKED_STACKS, offsetof(DictionaryPart, stacks));
	return dictionary->by_locations;
}

DictionarySizes
dictionary_sizes(const Dictionary *dictionary)
{
	return (DictionarySizes){
		dictionary->generation,			  dictionary->labels.label_strings.count,
		dictionary->labels.nlabel_sets,	  dictionary->preambles.count,
		tree_sizes(dictionary->by_names), tree_sizes(dictionary->by_locations)};
}

static Packed *
write_value(const Dictionary *dictionary, DictionarySizes before, PackedKind kind)
{
	StringInfoData part;
	Packed *value;

	initStringInfo(&part);
	put_signed(&part, dictionary->id);
	put_varint(&part, before.generation);
	put_varint(&part, dictionary->generation);
	if (kind == PACKED_LABELS)
		put_labels(&part, dictionary, before);
	else if (kind == PACKED_NAMES)
		tree_part_write(&part, dictionary->by_names, before.by_names);
	else
		tree_part_write(&part, dictionary->by_locations, before.by_locations);
	value = envelope_seal(kind, buffer_contents(&part));
	pfree(part.data);
	return value;
}

DictionaryPart
dictionary_write_part(const Dictionary *dictionary, DictionarySizes before)
{
	return (DictionaryPart){write_value(dictionary, before, PACKED_LABELS),
							write_value(dictionary, before, PACKED_NAMES),
							write_value(dictionary, before, PACKED_STACKS)};
}

static int64
table_bytes(StringTable strings)
{
	int64 bytes = sizeof(Slice) * strings.count;

	foreach_index(i, strings.count)
		bytes += strings.items[i].len;
	return bytes;
}

int64
dictionary_bytes(const Dictionary *dictionary)
{
	const Profile *tables = &dictionary->by_locations->tables;

	return table_bytes(tables->names) + table_bytes(tables->files) +
		   table_bytes(dictionary->labels.label_strings) + table_bytes(dictionary->preambles) +
		   sizeof(Label) * dictionary->labels.nlabels + sizeof(Mapping) * tables->nmappings +
		   sizeof(Function) * tables->nfunctions + sizeof(Location) * tables->nlocations +
		   sizeof(Line) * tables->nlines + sizeof(StackNode) * tables->nnodes;
}

Slice
preamble_write(const Profile *profile)
{
	const ProfileHeader *header = &profile->header;
	const Slice strings[] = {header->default_type,		 header->period_type.name,
							 header->period_type.unit,	 profile->notes.drop_frames,
							 profile->notes.keep_frames, profile->notes.doc_url};
	StringInfo preamble = makeStringInfo();

	for (size_t i = 0; i < lengthof(strings); i++)
		put_string(preamble, strings[i]);
	put_varint(preamble, header->ntypes);
	for (int type = 0; type < header->ntypes; type++)
	{
		put_string(preamble, header->types[type].name);
		put_string(preamble, header->types[type].unit);
	}
	return buffer_contents(preamble);
}

void
preamble_read(Slice preamble, Profile *profile)
{
	ProfileHeader *header = &profile->header;
	Slice *strings[] = {&header->default_type,		 &header->period_type.name,
						&header->period_type.unit,	 &profile->notes.drop_frames,
						&profile->notes.keep_frames, &profile->notes.doc_url};
	Cursor cursor = cursor_over(preamble);

	for (size_t i = 0; i < lengthof(strings); i++)
		*strings[i] = get_string(&cursor);
	header->ntypes = get_count(&cursor, MAX_SAMPLE_TYPES);
	for (int type = 0; type < header->ntypes; type++)
	{
		header->types[type].name = get_string(&cursor);
		header->types[type].unit = get_string(&cursor);
	}
}
