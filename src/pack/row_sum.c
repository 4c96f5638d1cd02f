/*
 * row_sum.c
 *	  Adding up packed rows into another.
 */
#include "postgres.h"

#include "common/int.h"
#include "core/samples.h"
#include "core/sort.h"
#include "core/text.h"
#include "ops/select/labels.h"
#include "pack/row_sum.h"

/* The rest of what a profile may take is left for its symbols, so that it can be unpacked. */
#define MAX_SAMPLE_BYTES (MAX_FILE_BYTES / 4 * 3)

/* These take some 100 MB to add up. */
#define MAX_REPORT_SAMPLES (1 << 21)

/* Fetching a row takes as long as decoding some thousand samples. */
#define FREQUENT_SET_SAMPLES 2048
#define MAX_FREQUENT_SETS 128

struct RowSum
{
	ProfileBuilder *builder; /* its nodes are stack numbers, and its label sets the dictionary's */
	StringTable span_labels;
	bool is_for_reports;
	uint64 input_samples;
	RowHead head;
	uint32 mapping_capacity;
	int128 duration;
	bool *is_checked; /* by label set */
	uint32 nsets;
};

RowSum *
row_sum_create(StringTable span_labels)
{
	RowSum *sum = palloc0(sizeof(RowSum));

	sum->builder = builder_create(BUILDER_MERGE_SAMPLES);
	sum->span_labels = span_labels;
	return sum;
}

RowSum *
row_sum_create_for_reports(void)
{
	RowSum *sum = row_sum_create((StringTable){0});

	sum->is_for_reports = true;
	return sum;
}

static void
start_with(RowSum *sum, const PackedRow *row)
{
	sum->head = (RowHead){.dictionary = row->head.dictionary, .preamble = row->head.preamble};
	sum->mapping_capacity = 0;
	sum->nsets = row->dictionary->labels.nlabel_sets;
	sum->is_checked = MemoryContextAllocZero(sum->builder->context, sum->nsets);
	sum->builder->profile.header.period = row->profile.header.period;
	for (int type = 0; type < row->profile.header.ntypes; type++)
		builder_add_sample_type(sum->builder, row->profile.header.types[type]);
}

/* A binary that a restart has loaded elsewhere takes the general way. */
static bool
add_mappings(RowSum *sum, const RowHead *head)
{
	foreach_index(i, head->nmappings)
	{
		const RowMapping *own = &head->mappings[i];
		uint32 place = i < sum->head.nmappings && sum->head.mappings[i].id == own->id ? i : 0;

		while (place < sum->head.nmappings && sum->head.mappings[place].id != own->id)
			place++;
		if (place == sum->head.nmappings)
		{
			array_reserve(sum->builder->context, sum->head.mappings, sum->mapping_capacity,
						  place + 1);
			sum->head.mappings[sum->head.nmappings++] = *own;
		}
		if ((sum->head.mappings[place].start != own->start && !sum->is_for_reports) ||
			(i == 0) != (place == 0))
			return false;
		sum->head.mappings[place].flags = Max(sum->head.mappings[place].flags, own->flags);
	}
	return true;
}

static void
add_head(RowSum *sum, const PackedRow *row)
{
	const ProfileHeader *own = &row->profile.header;
	ProfileHeader *header = &sum->builder->profile.header;

	sum->head.generation = Max(sum->head.generation, row->head.generation);
	sum->head.sample_bytes = Max(sum->head.sample_bytes, row->head.sample_bytes);
	sum->head.has_moved_addresses |= row->head.has_moved_addresses;
	sum->duration += own->duration_nanos;
	header->period = Max(header->period, own->period);
	if (own->time_nanos != 0 && (header->time_nanos == 0 || own->time_nanos < header->time_nanos))
		header->time_nanos = own->time_nanos;
}

/* A label may have become a span label since it was packed, and a merge sorts a repeated key. */
static bool
is_fit_for_rollup(RowSum *sum, const Profile *tables, uint32 set)
{
	const Label *labels = label_set_labels(tables, set);

	for (uint32 i = 0; !sum->is_checked[set] && i < tables->label_sets[set].nlabels; i++)
		if (is_span_label(text_shown(tables->label_strings.items[labels[i].key]),
						  sum->span_labels) ||
			(i > 0 && labels[i].key == labels[i - 1].key &&
			 label_value_compare(tables->label_strings, &labels[i - 1], &labels[i]) > 0))
			return false;
	sum->is_checked[set] = true;
	return true;
}

bool
row_sum_add(RowSum *sum, PackedRow *row)
{
	const Dictionary *dictionary = row->dictionary;
	const uint32 *sets = row_label_sets(row);
	const uint32 *own_sets = row_sample_sets(row);
	uint32 *bare_sets = array_new(uint32, row->profile.nsamples);

	if (sum->is_checked == NULL)
		start_with(sum, row);
	if (row->head.dictionary != sum->head.dictionary || row->head.preamble != sum->head.preamble ||
		row->head.has_jit_code || !add_mappings(sum, &row->head))
		return false;
	foreach_index(set, row->profile.nlabel_sets)
		if (!is_fit_for_rollup(sum, &dictionary->labels, dictionary->bare_sets[sets[set]]))
			return false;

	add_head(sum, row);
	foreach_index(i, row->profile.nsamples)
		bare_sets[i] = dictionary->bare_sets[sets[own_sets[i]]];
	for (int type = 0; type < row->profile.header.ntypes; type++)
		row_values(row, type);
	builder_samples(sum->builder, row->profile.nsamples, row_stacks(row), bare_sets,
					row->profile.values);
	sum->input_samples += row->profile.nsamples;
	if (sum->is_for_reports)
		return !row->head.has_moved_addresses &&
			   sum->builder->profile.nsamples <= MAX_REPORT_SAMPLES;
	return (uint64) sum->builder->profile.nsamples * sum->head.sample_bytes <= MAX_SAMPLE_BYTES;
}

/* Numbers the sets in use, the most frequent first, which makes their column shortest. */
static uint32 *
number_sets(Profile *profile, uint32 nsets)
{
	uint32 *uses = array_zeroed(uint32, nsets);
	SortItem *order = array_new(SortItem, nsets);
	const uint32 *ranks;

	foreach_index(i, profile->nsamples)
		uses[profile->sample_label_sets[i]]++;
	foreach_index(set, nsets)
		if (uses[set] > 0)
			order[profile->nlabel_sets++] = (SortItem){sort_key_descending(uses[set]), set};
	sort_items(order, profile->nlabel_sets, NULL, NULL);
	ranks = sort_ranks(order, profile->nlabel_sets, nsets);
	foreach_index(i, profile->nsamples)
		profile->sample_label_sets[i] = ranks[profile->sample_label_sets[i]];
	foreach_index(i, profile->nlabel_sets)
		uses[i] = order[i].index;
	return uses;
}

Packed *
row_sum_finish(RowSum *sum, int64 *totals)
{
	Profile *result = builder_result(sum->builder);
	const uint32 *sets = number_sets(result, sum->nsets);

	samples_check_magnitudes(result);
	for (int type = 0; type < result->header.ntypes; type++)
	{
		totals[type] = 0;
		foreach_index(i, result->nsamples)
			totals[type] += result->values[type][i];
	}
	result->header.duration_nanos = sum->duration == (int64) sum->duration ? sum->duration : 0;
	return row_write(&sum->head, result, sets);
}

/* The "count" samples whose label sets are numbered from "first" up to "end". */
static Packed *
write_sets(const RowSum *sum, const Profile *whole, const uint32 *sets, uint32 first, uint32 end,
		   uint32 count)
{
	Profile part = *whole;
	uint32 *picked = array_new(uint32, count + 1);

	part.nsamples = 0;
	for (uint32 i = 0; i < whole->nsamples; i++)
	{
		picked[part.nsamples] = i;
		part.nsamples += whole->sample_label_sets[i] - first < end - first;
	}
	part.nlabel_sets = end - first;
	part.sample_nodes = array_new(uint32, part.nsamples);
	part.sample_label_sets = array_new(uint32, part.nsamples);
	for (int type = 0; type < part.header.ntypes; type++)
		part.values[type] = array_new(int64, part.nsamples);
	foreach_index(i, part.nsamples)
	{
		part.sample_nodes[i] = whole->sample_nodes[picked[i]];
		part.sample_label_sets[i] = whole->sample_label_sets[picked[i]] - first;
		for (int type = 0; type < part.header.ntypes; type++)
			part.values[type][i] = whole->values[type][picked[i]];
	}
	return row_write(&sum->head, &part, sets + first);
}

List *
row_sum_finish_by_labels(RowSum *sum)
{
	Profile *result = builder_result(sum->builder);
	const uint32 *sets = number_sets(result, sum->nsets);
	uint32 *sizes = array_zeroed(uint32, result->nlabel_sets);
	uint32 nseen = 0;
	uint32 set = 0;
	uint32 left = result->nsamples;
	List *rows = NIL;

	foreach_index(i, sum->nsets)
		nseen += sum->is_checked[i];
	if (result->nlabel_sets < nseen || result->nsamples > sum->input_samples * 2 / 3)
		return NIL;
	samples_check_magnitudes(result);
	foreach_index(i, result->nsamples)
		sizes[result->sample_label_sets[i]]++;
	for (; set < result->nlabel_sets &&
		   sizes[set] >= Max(FREQUENT_SET_SAMPLES, result->nsamples / MAX_FREQUENT_SETS);
		 set++)
	{
		rows = lappend(rows, write_sets(sum, result, sets, set, set + 1, sizes[set]));
		left -= sizes[set];
	}
	if (left > 0)
		rows = lappend(rows, write_sets(sum, result, sets, set, result->nlabel_sets, left));
	return rows;
}
