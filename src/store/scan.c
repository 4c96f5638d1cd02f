/*
 * scan.c
 *	  Reading the rows of a plan, packed or not.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "core/meaning.h"
#include "core/text.h"
#include "ops/pick.h"
#include "pg/args.h"
#include "store/language.h"
#include "store/records.h"
#include "store/scan.h"
#include "store/selectors.h"
#include "utils/memutils.h"
#include "utils/timestamp.h"

/* The columns of _pprof.rows */
enum
{
	BATCH,
	SOURCE_ID,
	SERIES_ID,
	LABELS,
	LEVEL,
	SNAPSHOT_ID,
	AT,
	SNAPSHOTS,
	SAMPLE_TYPES,
	UNITS,
	TOTALS,
	DEFAULT_COLUMN,
	LOST_LABELS,
	ALL_MATCH,
	SAMPLE_LABELS,
	PROFILE,
	DICTIONARY_ID,
	SAMPLES,
	DETAILS
};

struct Scan
{
	RowReader reader;
	Shelves shelves;
	MemoryContext row_context;
	Selector selector;
	ErrorContextCallback *callers; /* the error context outside the statement that gives the rows */

	/* Of the last row's series.  The epoch counts the changes in what it leaves to the samples. */
	int64 series_id;
	Selector left;
	uint32 epoch;
};

typedef enum SetVerdict
{
	UNJUDGED,
	REJECTED,
	ACCEPTED
} SetVerdict;

/* Which of a dictionary's label sets match. */
typedef struct Verdicts
{
	uint32 epoch;
	bool needs_holes;
	StringTable shown;
	uint8 *by_set;
} Verdicts;

static void
start_series(Scan *scan, const StoreRow *row)
{
	Selector left = selector_for_samples(scan->selector, row->labels);
	bool is_same = left.count == scan->left.count;

	for (uint32 i = 0; i < left.count; i++)
	{
		is_same &= left.matchers[i].name.data == scan->left.matchers[i].name.data;
		scan->left.matchers[i] = left.matchers[i];
	}
	scan->left.count = left.count;
	scan->epoch += !is_same;
	scan->series_id = row->series_id;
}

static void
name_row(void *argument)
{
	const StoreRow *row = argument;

	errcontext("the row of series %lld at %s", (long long) row->series_id,
			   timestamptz_to_str(row->at));
}

static void
give_row(Scan *scan, StoreRow *row)
{
	ErrorContextCallback *statement = error_context_stack;

	error_context_stack = &(ErrorContextCallback){scan->callers, name_row, row};
	if (row->starts_series)
		start_series(scan, row);
	scan->reader.take(scan->reader.state, row);
	error_context_stack = statement;
}

static void
take_row(void *argument, const Datum *values, const bool *nulls)
{
	Scan *scan = argument;
	MemoryContext caller = MemoryContextSwitchTo(scan->row_context);
	bool is_packed = nulls[PROFILE];
	StoreRow row;

	for (int i = 0; i <= ALL_MATCH; i++)
		if (nulls[i] && i != SNAPSHOT_ID)
			report_damage("A row of the store has a null in it.");
	if (is_packed ? nulls[DICTIONARY_ID] || nulls[SAMPLES] : nulls[SAMPLE_LABELS])
		report_damage("A row of the store has no profile.");
	row = (StoreRow){
		.scan = scan,
		.batch = DatumGetInt64(values[BATCH]),
		.source_id = DatumGetInt64(values[SOURCE_ID]),
		.series_id = DatumGetInt64(values[SERIES_ID]),
		.starts_series = DatumGetInt64(values[SERIES_ID]) != scan->series_id,
		.labels = DatumGetJsonbP(values[LABELS]),
		.snapshot_id = nulls[SNAPSHOT_ID] ? 0 : DatumGetInt64(values[SNAPSHOT_ID]),
		.at = DatumGetTimestampTz(values[AT]),
		.snapshots = DatumGetInt64(values[SNAPSHOTS]),
		.sample_types = values[SAMPLE_TYPES],
		.units = values[UNITS],
		.totals = values[TOTALS],
		.default_column = DatumGetInt32(values[DEFAULT_COLUMN]),
		.all_match = DatumGetBool(values[ALL_MATCH]),
	};
	if (is_packed)
	{
		row.dictionary_id = DatumGetInt64(values[DICTIONARY_ID]);
		row.values.samples = (Packed *) DatumGetPointer(values[SAMPLES]);
		row.values.details = nulls[DETAILS] ? NULL : (Packed *) DatumGetPointer(values[DETAILS]);
	}
	else
	{
		row.stored = (StoredProfile *) DatumGetPointer(values[PROFILE]);
		row.sample_labels = DatumGetJsonbP(values[SAMPLE_LABELS]);
	}
	give_row(scan, &row);
	MemoryContextSwitchTo(caller);
	MemoryContextReset(scan->row_context);
}

void
scan_rows(Name store, Datum plan, RowReader reader)
{
	MemoryContext context =
		AllocSetContextCreate(CurrentMemoryContext, "pprof scan", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	Scan scan = {reader, .callers = error_context_stack, .series_id = PG_INT64_MIN, .epoch = 1};

	/* A block that outlasts each reset saves a usual row any call of malloc. */
	scan.row_context = AllocSetContextCreate(context, "pprof row", 1 << 18, 1 << 18, 1 << 23);
	scan.selector = selector_parse(datum_bytes(record_field(plan, "selector")));
	scan.left.matchers = array_zeroed(Matcher, scan.selector.count);
	shelves_init(&scan.shelves, store, reader.close, reader.state);
	store_read("rows", (NullableDatum[]){{NameGetDatum(store)}, {plan}}, take_row, &scan);
	shelves_close_all(&scan.shelves);
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(context);
}

int64
row_total(const StoreRow *row, int type)
{
	int subscript = type + 1;
	bool is_null;
	Datum total = array_get_element(row->totals, 1, &subscript, -1, sizeof(int64), FLOAT8PASSBYVAL,
									TYPALIGN_DOUBLE, &is_null);

	if (is_null)
		report_damage("A row lacks a total.");
	return DatumGetInt64(total);
}

Profile *
row_contents(StoreRow *row)
{
	if (row->contents == NULL && row->stored != NULL)
		row->contents = profile_open(row->stored, PART_NOTES);
	else if (row->contents == NULL)
	{
		row->values.samples = pg_detoast_datum_packed(row->values.samples);
		row->packed = shelves_open_row(&row->scan->shelves, row->dictionary_id, row->values.samples,
									   &row->shelf);
		row->contents = &row->packed->profile;
	}
	return row->contents;
}

const int64 *
row_column(StoreRow *row, int type)
{
	Profile *contents = row_contents(row);

	checked_index(type, contents->header.ntypes);
	return row->stored != NULL ? profile_values(contents, type) : row_values(row->packed, type);
}

const uint32 *
row_sets_of_samples(StoreRow *row)
{
	Profile *contents = row_contents(row);

	profile_load(contents, PART_LABELS);
	return row->stored != NULL ? contents->sample_label_sets : row_sample_sets(row->packed);
}

Symbolizer *
row_symbolizer(const StoreRow *row)
{
	return &row->scan->shelves.symbolizer;
}

Profile *
row_named_alone(StoreRow *row)
{
	Profile *profile = row_contents(row);

	if (row->stored == NULL)
	{
		if (!row->packed->head.has_moved_addresses || !shelf_has_symbols(row->shelf))
			return NULL;
		profile = shelf_unpack(row->shelf, row->packed, row->values);
	}
	symbolize(row_symbolizer(row), profile);
	return profile;
}

static const uint32 *
map_shelf_stacks(Shelf *shelf, StackMapper map, void *state)
{
	if (shelf->stack_map == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(shelf->context);
		Profile stacks = tree_as_profile(shelf_by_names(shelf));

		shelf->stack_map = map(state, &stacks);
		MemoryContextSwitchTo(caller);
	}
	return shelf->stack_map;
}

const uint32 *
row_map_stacks(StoreRow *row, StackMapper map, void *state)
{
	Profile *alone = row_named_alone(row);
	uint32 count = row->contents->nsamples;
	const uint32 *by_stack;
	const uint32 *stacks;
	uint32 *by_sample;

	if (alone != NULL)
		return map(state, alone);
	by_stack = map_shelf_stacks(row->shelf, map, state);
	stacks = row_stacks(row->packed);
	by_sample = array_new(uint32, count);
	for (uint32 i = 0; i < count; i++)
		by_sample[i] = by_stack[stacks[i]];
	return by_sample;
}

/* The row's label sets under its own indexes, with every value. */
static Profile *
own_labels(StoreRow *row)
{
	if (row->stored != NULL)
	{
		profile_load(row_contents(row), PART_LABELS);
		return row->contents;
	}
	if (row->own_labels == NULL)
		row->own_labels = unpack_labels(row->packed, row->values);
	return unconstify(Profile *, row->own_labels);
}

/* Whether some label whose values only the rows have is among those chosen. */
static bool
chooses_hole(const Dictionary *dictionary, const LabelChoice *choice)
{
	const Profile *tables = &dictionary->labels;
	uint32 judged = NO_INDEX;

	foreach_index(i, tables->nlabels)
		if (tables->labels[i].text == HOLE && tables->labels[i].key != judged)
		{
			judged = tables->labels[i].key;
			if (label_is_chosen(choice, text_shown(tables->label_strings.items[judged])))
				return true;
		}
	return false;
}

static Verdicts *
verdicts_of(const Scan *scan, Shelf *shelf)
{
	const Profile *tables = &shelf->dictionary->labels;
	Verdicts *verdicts = shelf->verdicts;

	if (verdicts == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(shelf->context);

		shelf->verdicts = verdicts = palloc0(sizeof(Verdicts));
		verdicts->shown = text_shown_table(tables->label_strings);
		verdicts->by_set = array_new(uint8, tables->nlabel_sets);
		MemoryContextSwitchTo(caller);
	}
	if (verdicts->epoch != scan->epoch)
	{
		StringTable names = {array_new(Slice, scan->left.count), scan->left.count};

		foreach_index(i, names.count)
			names.items[i] = scan->left.matchers[i].name;
		verdicts->needs_holes = chooses_hole(
			shelf->dictionary, &(LabelChoice){.keys = string_table_sort(names, NULL, NULL)});
		memset(verdicts->by_set, UNJUDGED, tables->nlabel_sets);
		verdicts->epoch = scan->epoch;
	}
	return verdicts;
}

static const bool *
match_sets(StoreRow *row)
{
	Selector selector = row->scan->left;
	uint32 count = row_contents(row)->nlabel_sets;
	Verdicts *verdicts = row->stored == NULL ? verdicts_of(row->scan, row->shelf) : NULL;
	const uint32 *sets;
	bool *matches;

	if (verdicts == NULL || verdicts->needs_holes)
		return label_sets_matching(own_labels(row), selector);
	sets = row_label_sets(row->packed);
	matches = array_new(bool, count);
	for (uint32 i = 0; i < count; i++)
	{
		uint8 *verdict = &verdicts->by_set[sets[i]];

		if (*verdict == UNJUDGED)
			*verdict = label_set_matches(&row->shelf->dictionary->labels, verdicts->shown, sets[i],
										 selector)
						   ? ACCEPTED
						   : REJECTED;
		matches[i] = *verdict == ACCEPTED;
	}
	return matches;
}

const bool *
row_matches(StoreRow *row)
{
	if (!row->all_match && row->matches == NULL)
		row->matches = match_sets(row);
	return row->matches;
}

/* A row has no label set that no sample has. */
bool
row_has_match(StoreRow *row)
{
	const bool *matches = row_matches(row);

	return matches == NULL || memchr(matches, true, row->contents->nlabel_sets) != NULL;
}

uint32 *
row_groups(StoreRow *row, const bool *matches, Grouping *grouping)
{
	uint32 count = row_contents(row)->nlabel_sets;
	uint32 *groups = array_of_no_index(count);
	const Profile *shared = row->stored == NULL ? &row->shelf->dictionary->labels : NULL;

	if (shared != NULL && grouping->memo == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(row->shelf->context);

		grouping->memo = array_of_no_index(shared->nlabel_sets);
		grouping->needs_holes = chooses_hole(row->shelf->dictionary, grouping->choice);
		MemoryContextSwitchTo(caller);
	}
	foreach_index(i, count)
	{
		uint32 set;

		if (matches != NULL && !matches[i])
			continue;
		if (shared == NULL || grouping->needs_holes)
		{
			groups[i] = labels_subset(grouping->groups, own_labels(row), i, grouping->choice);
			continue;
		}
		set = row_label_sets(row->packed)[i];
		if (grouping->memo[set] == NO_INDEX)
			grouping->memo[set] = labels_subset(grouping->groups, shared, set, grouping->choice);
		groups[i] = grouping->memo[set];
	}
	return groups;
}

void
column_place_init(ColumnPlace *place, Datum result_column)
{
	place->wanted = (ValueType){datum_bytes(record_field(result_column, "name")),
								datum_bytes(record_field(result_column, "unit"))};
	initStringInfo(&place->shape);
}

bool
row_has_column(const StoreRow *row, ColumnPlace *place)
{
	Slice names = datum_bytes(row->sample_types);
	Slice units = datum_bytes(row->units);
	Slice known = buffer_contents(&place->shape);

	if (known.len != names.len + units.len || !slice_starts_with(known, names) ||
		!slice_ends_with(known, units))
	{
		StringTable own_names = text_array_of(row->sample_types, "sample_types");
		StringTable own_units = text_array_of(row->units, "units");

		resetStringInfo(&place->shape);
		put_bytes(&place->shape, names);
		put_bytes(&place->shape, units);
		place->type = -1;
		foreach_index_reverse(type, Min(own_names.count, own_units.count))
			if (slice_equal(own_names.items[type], place->wanted.name) &&
				unit_factor(own_units.items[type], place->wanted.unit) != 0)
			{
				place->type = type;
				place->factor = unit_factor(own_units.items[type], place->wanted.unit);
			}
	}
	return place->type >= 0;
}
