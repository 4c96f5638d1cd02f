/*
 * querier_exemplars.c
 *	  Adding up raw rows by profile, or by profile and span.
 *
 * Most profiles are one row, so their exemplars are handed over row by row.  A
 * profile that was split has a row in each of several series, and those come
 * series by series.  So its exemplars are pending until the end of their batch.
 */
#include "postgres.h"

#include "core/reader.h"
#include "core/text.h"
#include "pg/label_json.h"
#include "pyroscope/querier_exemplars.h"
#include "store/scan/row_labels.h"
#include "store/time/group_sums.h"
#include "utils/memutils.h"

#define SPAN_ID_LABEL SLICE("span_id")
#define TRACE_ID_LABEL SLICE("trace_id")

typedef struct ExemplarScan
{
	MemoryContext context;
	ExemplarReader reader;
	StringPool series;		  /* the ids of those met so far */
	LabelList *series_labels; /* under the same indexes */
	uint32 series_capacity;

	/* Of the last row */
	int64 batch;
	int64 snapshot_id;
	LabelList labels;

	MemoryContext pending_context;
	StringPool keys;
	Exemplar *pending; /* under the same indexes */
	uint32 pending_capacity;
} ExemplarScan;

static void
hand_over_pending(ExemplarScan *scan)
{
	MemoryContext caller = MemoryContextSwitchTo(scan->pending_context);

	foreach_index(i, scan->keys.strings.count)
		if (scan->pending[i].value != 0)
			scan->reader.take(scan->reader.state, &scan->pending[i]);
	MemoryContextReset(scan->pending_context);
	string_pool_init(&scan->keys);
	scan->pending = NULL;
	scan->pending_capacity = 0;
	MemoryContextSwitchTo(caller);
}

static LabelList
labels_of_series(ExemplarScan *scan, const StoreRow *row)
{
	uint32 known = scan->series.strings.count;
	uint32 series = string_pool_add(&scan->series, BYTES_OF(row->series_id));

	if (series == known)
	{
		MemoryContext caller = MemoryContextSwitchTo(scan->context);

		array_reserve(scan->context, scan->series_labels, scan->series_capacity, series + 1);
		scan->series_labels[series] =
			labels_from_jsonb(DatumGetJsonbPCopy(JsonbPGetDatum(row->labels)), "labels");
		MemoryContextSwitchTo(caller);
	}
	return scan->series_labels[series];
}

static void
start_row(ExemplarScan *scan, const StoreRow *row)
{
	if (row->batch != scan->batch ||
		(row->snapshot_id != scan->snapshot_id && !scan->reader.may_be_split))
		hand_over_pending(scan);
	scan->batch = row->batch;
	scan->snapshot_id = row->snapshot_id;
	scan->labels = labels_of_series(scan, row);
}

/* The search starts at a place, since lists that are compared are mostly alike. */
static bool
has_label(LabelList labels, const LabelValue *wanted, uint32 place)
{
	foreach_index(i, labels.count)
	{
		const LabelValue *label = &labels.items[(place + i) % labels.count];

		if (slice_equal(label->key, wanted->key) && slice_equal(label->text, wanted->text))
			return true;
	}
	return false;
}

static LabelList
common_labels(LabelList some, LabelList others)
{
	LabelList common = {0};

	if (some.items == others.items)
		return some;
	common.items = array_new(LabelValue, some.count);
	foreach_index(i, some.count)
		if (has_label(others, &some.items[i], i))
			common.items[common.count++] = some.items[i];
	return common;
}

/* The place of the pending exemplar that a part of a row belongs to. */
static uint32
join_exemplar(ExemplarScan *scan, const StoreRow *row, ExemplarKey key, LabelList sample_labels)
{
	MemoryContext caller = MemoryContextSwitchTo(scan->pending_context);
	uint32 known = scan->keys.strings.count;
	uint32 place = string_pool_add(&scan->keys, BYTES_OF(key));
	Exemplar *exemplar;

	array_reserve(scan->pending_context, scan->pending, scan->pending_capacity, place + 1);
	exemplar = &scan->pending[place];
	if (place == known)
		*exemplar = (Exemplar){key, row->at, 0, scan->labels, sample_labels};
	exemplar->series_labels = common_labels(exemplar->series_labels, scan->labels);
	exemplar->sample_labels = common_labels(exemplar->sample_labels, sample_labels);
	MemoryContextSwitchTo(caller);
	return place;
}

static void
take_sum(void *state, const StoreRow *row, uint32 group, int128 sum)
{
	ExemplarScan *scan = state;
	uint32 place;

	start_row(scan, row);
	place = join_exemplar(scan, row, (ExemplarKey){row->snapshot_id, group}, (LabelList){0});
	scan->pending[place].value += sum;
}

/* False unless the label has so many hex digits, as spanSelector asks for, and not only zeros. */
static bool
read_id(LabelList labels, Slice key, char *id, size_t digits)
{
	for (uint32 place = 0; place < labels.count; place++)
	{
		const LabelValue *label = &labels.items[place];
		bool is_hex = true;
		bool is_zero = true;

		if (label->text.len != digits || !slice_equal(label->key, key))
			continue;
		for (size_t i = 0; i < digits; i++)
		{
			char c = label->text.data[i];

			is_hex &= isxdigit((uint8) c) != 0;
			is_zero &= c == '0';
			id[i] = (char) (c | 0x20);
		}
		if (is_hex && !is_zero)
			return true;
	}
	memset(id, 0, digits);
	return false;
}

/* The row's label sets, with strings that last as long as its exemplars are pending. */
static Profile
lasting_labels(const ExemplarScan *scan, StoreRow *row)
{
	Profile labels = *row_own_labels(row);
	MemoryContext caller = MemoryContextSwitchTo(scan->pending_context);
	StringTable *strings = &labels.label_strings;

	strings->items = array_copy(Slice, strings->items, strings->count);
	foreach_index(i, strings->count)
		strings->items[i] = slice_copy(strings->items[i]);
	MemoryContextSwitchTo(caller);
	return labels;
}

/* NO_INDEX if the label set has no span. */
static uint32
join_span(ExemplarScan *scan, const StoreRow *row, const Profile *labels, uint32 set, uint32 group)
{
	MemoryContext caller = MemoryContextSwitchTo(scan->pending_context);
	LabelList list = labels_of_set(labels, set);
	ExemplarKey key = {row->snapshot_id, group};

	MemoryContextSwitchTo(caller);
	if (!read_id(list, SPAN_ID_LABEL, key.span_id, sizeof(key.span_id)))
		return NO_INDEX;
	read_id(list, TRACE_ID_LABEL, key.trace_id, sizeof(key.trace_id));
	return join_exemplar(scan, row, key, list);
}

static void
take_samples(void *state, StoreRow *row, const uint32 *groups, const int64 *values, int64 factor)
{
	ExemplarScan *scan = state;
	const uint32 *sets = row_sets_of_samples(row);

	/* By label set.  Only owners divide one among groups. */
	uint32 *last_groups = array_of_no_index(row->contents->nlabel_sets);
	uint32 *places = array_of_no_index(row->contents->nlabel_sets);
	Profile labels;

	start_row(scan, row);
	labels = lasting_labels(scan, row);
	foreach_index(i, row->contents->nsamples)
	{
		uint32 set = sets[i];

		if (groups[i] == NO_INDEX || values[i] == 0)
			continue;
		if (last_groups[set] != groups[i])
			places[set] = join_span(scan, row, &labels, set, groups[i]);
		last_groups[set] = groups[i];
		if (places[set] != NO_INDEX)
			scan->pending[places[set]].value += (int128) values[i] * factor;
	}
}

const Profile *
scan_exemplars(Name store, Datum plan, Datum column, StringTable group_by, ExemplarReader reader)
{
	ExemplarScan scan = {CurrentMemoryContext, reader, .batch = PG_INT64_MIN};
	const Profile *groups;

	string_pool_init(&scan.series);
	scan.pending_context =
		AllocSetContextCreate(scan.context, "pprof exemplars", 1 << 18, 1 << 18, 1 << 23);
	groups = scan_group_sums(
		store, plan, column, group_by, NULL,
		(GroupReader){take_sum, reader.wants_spans ? take_samples : NULL, .state = &scan});
	hand_over_pending(&scan);
	MemoryContextDelete(scan.pending_context);
	return groups;
}

LabelList
exemplar_labels(const Exemplar *exemplar)
{
	LabelList own = exemplar->sample_labels;
	LabelList all = labels_with_room(exemplar->series_labels, own.count);
	StringTable of_series = labels_shown_keys(exemplar->series_labels);

	foreach_index(i, own.count)
	{
		const LabelValue *label = &own.items[i];

		if (label->kind == LABEL_TEXT && !slice_equal(label->key, SPAN_ID_LABEL) &&
			!slice_equal(label->key, TRACE_ID_LABEL) &&
			string_table_search(of_series, text_shown(label->key)) == NO_INDEX)
			all.items[all.count++] = *label;
	}
	return all;
}
