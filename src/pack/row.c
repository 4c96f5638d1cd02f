/*
 * row.c
 *	  The samples of a packed row.
 */
#include "postgres.h"

#include "core/divisor.h"
#include "core/samples.h"
#include "core/sort.h"
#include "pack/rice.h"
#include "pack/row.h"

#define HAS_JIT_CODE 1
#define HAS_MOVED_ADDRESSES 2

/* With fewer, the sums of the label sets would save too little for their bytes. */
#define MIN_SAMPLES_PER_SET 8

static void
put_head(StringInfo row, const RowHead *head, const Profile *profile)
{
	put_signed(row, head->dictionary);
	put_varint(row, head->generation);
	put_varint(row, head->preamble);
	put_varint(row, head->sample_bytes);
	put_varint(row,
			   head->has_jit_code * HAS_JIT_CODE | head->has_moved_addresses * HAS_MOVED_ADDRESSES);
	put_varint(row, head->nmappings);
	foreach_index(i, head->nmappings)
	{
		put_varint(row, head->mappings[i].id);
		put_varint(row, head->mappings[i].flags);
		put_signed(row, head->mappings[i].start - (i > 0 ? head->mappings[i - 1].start : 0));
	}
	put_signed(row, profile->header.time_nanos);
	put_signed(row, profile->header.duration_nanos);
	put_signed(row, profile->header.period);
	put_varint(row, profile->nsamples);
	put_varint(row, profile->nlabel_sets);
	put_varint(row, profile->notes.comments.count);
	put_new_strings(row, profile->notes.comments, 0);
}

static RowHead
get_head(Cursor *row)
{
	RowHead head = {get_signed(row)};
	uint64 start = 0;
	uint32 flags;

	head.generation = get_count(row, PG_INT32_MAX);
	head.preamble = get_count(row, MAX_STRINGS);
	head.sample_bytes = get_count(row, PG_INT32_MAX);
	flags = get_count(row, HAS_JIT_CODE | HAS_MOVED_ADDRESSES);
	head.has_jit_code = flags & HAS_JIT_CODE;
	head.has_moved_addresses = flags & HAS_MOVED_ADDRESSES;
	head.nmappings = get_count(row, MAX_MAPPINGS);
	head.mappings = array_new(RowMapping, head.nmappings);
	foreach_index(i, head.nmappings)
	{
		head.mappings[i].id = get_index(row, MAX_MAPPINGS);
		head.mappings[i].flags = get_varint(row);
		start += get_signed(row);
		head.mappings[i].start = start;
	}
	return head;
}

/* The counts of a CPU profile and their times have the same quotients. */
static void
put_values(StringInfo row, int64 *const *values, int ntypes, const SortItem *order, uint32 count)
{
	uint64 *rests = array_new(uint64, count);
	int64 *quotients = array_zeroed(int64, count);

	for (int type = 0; type < ntypes; type++)
	{
		Divisor divisor = values_divisor(values[type], count);
		int64 least = PG_INT64_MAX;
		bool is_same = type > 0;

		foreach_index(i, count)
		{
			int64 value = values[type][order != NULL ? order[i].index : i];
			int64 quotient = exact_quotient(value, divisor);

			is_same &= quotient == quotients[i];
			quotients[i] = quotient;
			least = Min(least, quotient);
		}
		put_signed(row, is_same ? -divisor.number : divisor.number);
		if (is_same)
			continue;
		foreach_index(i, count)
			rests[i] = (uint64) quotients[i] - (uint64) least;
		put_signed(row, least);
		rice_put(row, rests, count);
	}
	pfree(rests);
	pfree(quotients);
}

static void
put_set_sums(StringInfo row, const Profile *profile)
{
	int64 *sums[MAX_SAMPLE_TYPES];

	for (int type = 0; type < profile->header.ntypes; type++)
	{
		sums[type] = array_zeroed(int64, profile->nlabel_sets);
		foreach_index(i, profile->nsamples)
			sums[type][profile->sample_label_sets[i]] += profile->values[type][i];
	}
	put_values(row, sums, profile->header.ntypes, NULL, profile->nlabel_sets);
}

static void
get_values(Cursor *row, QuotientColumn *columns, int ntypes)
{
	for (int type = 0; type < ntypes; type++)
	{
		int64 divisor = get_signed(row);

		if (divisor < 0 && type > 0)
		{
			columns[type] = columns[type - 1];
			columns[type].divisor = -divisor;
			continue;
		}
		columns[type] = (QuotientColumn){divisor, get_signed(row), .same_as = type};
		columns[type].bits = get_string(row);
	}
}

Packed *
row_write(const RowHead *head, const Profile *profile, const uint32 *sets)
{
	uint32 count = profile->nsamples;
	SortItem *order = array_new(SortItem, count);
	uint64 *numbers = array_new(uint64, Max(count, profile->nlabel_sets));
	StringInfo row = makeStringInfo();

	foreach_index(i, count)
		order[i] = (SortItem){profile->sample_nodes[i], i};
	sort_items(order, count, NULL, NULL);

	put_head(row, head, profile);
	foreach_index(set, profile->nlabel_sets)
		numbers[set] = sets[set];
	rice_put(row, numbers, profile->nlabel_sets);
	foreach_index(i, count)
		numbers[i] = order[i].key - (i > 0 ? order[i - 1].key : 0);
	rice_put(row, numbers, count);
	foreach_index(i, count)
		numbers[i] = profile->sample_label_sets[order[i].index];
	rice_put(row, numbers, count);
	put_values(row, profile->values, profile->header.ntypes, order, count);
	if (count >= MIN_SAMPLES_PER_SET * Max(profile->nlabel_sets, 1))
		put_set_sums(row, profile);
	put_bytes(row, (Slice){(char[RICE_SLACK]){0}, RICE_SLACK});
	return envelope_seal(PACKED_SAMPLES, buffer_contents(row));
}

PackedRow *
row_open_if_known(Packed *samples, Dictionary *dictionary)
{
	Cursor cursor = envelope_open(samples, PACKED_SAMPLES);
	PackedRow *row = palloc0(sizeof(PackedRow));
	Profile *profile = &row->profile;
	uint32 ncomments;
	int ntypes;

	row->head = get_head(&cursor);
	row->dictionary = dictionary;
	if (row->head.dictionary != dictionary->id)
		report_damage("A packed row belongs to another dictionary.");
	if (row->head.generation > dictionary->generation)
		return NULL;
	preamble_read(
		dictionary->preambles.items[checked_index(row->head.preamble, dictionary->preambles.count)],
		profile);
	ntypes = profile->header.ntypes;
	profile->header.time_nanos = get_signed(&cursor);
	profile->header.duration_nanos = get_signed(&cursor);
	profile->header.period = get_signed(&cursor);
	profile->nsamples = get_count(&cursor, ntypes == 0 ? 0 : Min(MAX_SAMPLES, MAX_VALUES / ntypes));
	profile->nlabel_sets = get_count(&cursor, profile->nsamples);
	ncomments = get_count(&cursor, MAX_COMMENTS);
	profile->notes.comments.items = array_new(Slice, ncomments);
	get_new_strings(&cursor, &profile->notes.comments, ncomments);

	row->set_bits = get_string(&cursor);
	row->stack_bits = get_string(&cursor);
	row->sample_set_bits = get_string(&cursor);
	get_values(&cursor, row->columns, ntypes);
	row->set_sums = get_bytes(&cursor, Max(cursor_remaining(&cursor), RICE_SLACK));
	row->set_sums.len -= RICE_SLACK;
	return row;
}

PackedRow *
row_open(Packed *samples, Dictionary *dictionary)
{
	PackedRow *row = row_open_if_known(samples, dictionary);

	if (row == NULL)
		report_damage("A packed row's dictionary is missing, or has lost a part.");
	return row;
}

Mapping
row_mapping(const Profile *tables, const RowMapping *own)
{
	Mapping mapping = tables->mappings[checked_index(own->id, tables->nmappings)];

	mapping_move(&mapping, own->start);
	mapping.flags = own->flags;
	return mapping;
}

static uint32 *
get_indexes(Slice bits, uint32 count, uint32 limit)
{
	uint64 *numbers = rice_get(bits, count);
	uint32 *indexes = array_new(uint32, count);

	for (uint32 i = 0; i < count; i++)
		indexes[i] = checked_index(numbers[i], limit);
	pfree(numbers);
	return indexes;
}

const uint32 *
row_label_sets(PackedRow *row)
{
	if (row->sets == NULL)
		row->sets = get_indexes(row->set_bits, row->profile.nlabel_sets,
								row->dictionary->labels.nlabel_sets);
	return row->sets;
}

const uint32 *
row_sample_sets(PackedRow *row)
{
	Profile *profile = &row->profile;

	if (profile->sample_label_sets == NULL)
		profile->sample_label_sets =
			get_indexes(row->sample_set_bits, profile->nsamples, profile->nlabel_sets);
	return profile->sample_label_sets;
}

const uint32 *
row_stacks(PackedRow *row)
{
	uint32 count = row->profile.nsamples;
	uint32 nstacks = row->dictionary->nstacks;

	if (row->profile.sample_nodes == NULL)
	{
		uint64 *gaps = rice_get(row->stack_bits, count);
		uint32 *stacks = array_new(uint32, count);
		uint32 stack = 0;

		for (uint32 i = 0; i < count; i++)
		{
			stack += checked_index(gaps[i], nstacks - stack);
			stacks[i] = stack;
		}
		pfree(gaps);
		row->profile.sample_nodes = stacks;
	}
	return row->profile.sample_nodes;
}

static int64 *
decode_column(QuotientColumn *columns, int type, uint32 count)
{
	QuotientColumn *column = &columns[columns[type].same_as];
	int64 *values = array_new(int64, count);
	uint64 divisor = columns[type].divisor;
	uint64 least = column->least;
	const uint64 *rests = column->rests != NULL ? column->rests : rice_get(column->bits, count);

	for (uint32 i = 0; i < count; i++)
		values[i] = (int64) ((rests[i] + least) * divisor);
	column->rests = rests;
	return values;
}

const int64 *
row_values(PackedRow *row, int type)
{
	if (row->profile.values[type] == NULL)
		row->profile.values[type] = decode_column(row->columns, type, row->profile.nsamples);
	return row->profile.values[type];
}

const int64 *
row_set_sums(const PackedRow *row, int type)
{
	Cursor sums = cursor_over(row->set_sums);
	QuotientColumn columns[MAX_SAMPLE_TYPES] = {0};

	if (row->set_sums.len == 0)
		return NULL;
	get_values(&sums, columns, checked_index(type, row->profile.header.ntypes) + 1);
	return decode_column(columns, type, row->profile.nlabel_sets);
}
