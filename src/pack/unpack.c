/*
 * unpack.c
 *	  Giving back the profile that a packed row was made from.  packer.c is its mirror.
 */
#include "postgres.h"

#include "core/samples.h"
#include "pack/unpack.h"
#include "utils/builtins.h"

typedef struct Details
{
	Cursor holes;
	Cursor hole_texts;
	Cursor jit_code;
} Details;

static Details
open_details(PackedValues values)
{
	Details details = {0};
	Cursor contents;

	if (values.details == NULL)
		return details;
	contents = envelope_open(values.details, PACKED_DETAILS);
	if (get_varint(&contents) != envelope_checksum(values.samples))
		report_damage("The details of a packed row are another's.");
	details.holes = get_column(&contents);
	details.hole_texts = get_column(&contents);
	details.jit_code = get_column(&contents);
	return details;
}

static Slice
get_hole_text(Details *details)
{
	uint32 code = get_count(&details->holes, MAX_STRING_BYTES * 2 + 1);
	Slice bytes = get_bytes(&details->hole_texts, code >> 1);
	char *digits;

	if ((code & 1) == 0)
		return bytes;
	digits = palloc(bytes.len * 2);
	return (Slice){digits, hex_encode(bytes.data, bytes.len, digits)};
}

static Label
unpack_label(ProfileBuilder *builder, const Slice *strings, const Label *shared, Details *details)
{
	Cursor *holes = &details->holes;
	Label label = {.key = builder_label_string(builder, strings[shared->key])};
	bool is_hole = shared->text == HOLE;

	label.text =
		builder_label_string(builder, is_hole ? get_hole_text(details) : strings[shared->text]);
	if (label.text == 0)
	{
		label.number = is_hole ? get_signed(holes) : shared->number;
		label.unit =
			builder_label_string(builder, is_hole ? get_string(holes) : strings[shared->unit]);
	}
	return label;
}

static void
unpack_label_sets(ProfileBuilder *builder, PackedRow *row, Details details)
{
	const Profile *shared = &row->dictionary->labels;
	const uint32 *sets = row_label_sets(row);
	Label *labels = array_new(Label, Min(shared->nlabels, MAX_SAMPLE_LABELS));

	foreach_index(own, row->profile.nlabel_sets)
	{
		uint32 count = shared->label_sets[sets[own]].nlabels;

		for (uint32 i = 0; i < count; i++)
			labels[i] = unpack_label(builder, shared->label_strings.items,
									 &label_set_labels(shared, sets[own])[i], &details);
		if (builder_label_set(builder, labels, count) != own)
			report_damage("A packed row has a label set twice.");
	}
	pfree(labels);
}

const Profile *
unpack_labels(PackedRow *row, PackedValues values)
{
	ProfileBuilder *builder = builder_create(BUILDER_KEEP_SAMPLES);

	unpack_label_sets(builder, row, open_details(values));
	return builder_profile(builder);
}

Copier *
unpack_copier(Dictionary *dictionary)
{
	return copier_create_unmapped(&dictionary_by_locations(dictionary)->tables, NULL);
}

static void
unpack_mappings(ProfileBuilder *builder, const RowHead *head, const Profile *shared, Copier *copier)
{
	foreach_index(i, head->nmappings)
	{
		Mapping mapping = row_mapping(shared, &head->mappings[i]);

		copier_set_mapping(copier, head->mappings[i].id, builder_add_mapping(builder, &mapping));
	}
}

/* Nothing more is interned after this, so the locations can be edited in place. */
static void
restore_addresses(ProfileBuilder *builder, const RowHead *head, const Profile *shared,
				  Copier *copier, Cursor jit_code)
{
	Profile *own = &builder->profile;

	if (own->nmappings != head->nmappings ||
		head->has_jit_code != (cursor_remaining(&jit_code) > 0))
		report_damage("A packed row lacks a mapping or an address.");
	foreach_index(i, own->nlocations)
	{
		Location *location = &own->locations[i];

		if (location->mapping != NO_INDEX && location->address != 0 &&
			!location_lacks_name(own, location))
			location->address += head->mappings[location->mapping].start -
								 shared->mappings[head->mappings[location->mapping].id].start;
	}
	while (cursor_remaining(&jit_code) > 0 && continue_unless_interrupted())
	{
		uint32 copy = copy_location(copier, get_index(&jit_code, shared->nlocations));

		own->locations[copy].mapping = get_count(&jit_code, head->nmappings) - 1;
		own->locations[copy].address = get_varint(&jit_code);
	}
}

Profile *
unpack_profile(PackedRow *row, PackedValues values, Copier *copier)
{
	const NumberedTree *tree = dictionary_by_locations(row->dictionary);
	ProfileBuilder *builder = builder_create_like(&row->profile, BUILDER_KEEP_SAMPLES);
	Details details = open_details(values);
	const uint32 *stacks = row_stacks(row);
	const uint32 *sets = row_sample_sets(row);
	int64 sample[MAX_SAMPLE_TYPES];

	for (int type = 0; type < row->profile.header.ntypes; type++)
		row_values(row, type);
	copier_retarget_unmapped(copier, builder);
	unpack_mappings(builder, &row->head, &tree->tables, copier);
	unpack_label_sets(builder, row, details);
	foreach_index(i, row->profile.nsamples)
	{
		sample_values(&row->profile, i, sample);
		builder_sample(builder, copy_stack(copier, tree->stack_nodes[stacks[i]]), sets[i], sample);
	}
	restore_addresses(builder, &row->head, &tree->tables, copier, details.jit_code);
	return builder_result(builder);
}
