/*
 * scan.c
 *	  Reading the rows of a plan, packed or not.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "pg/args.h"
#include "pg/results.h"
#include "store/access/language.h"
#include "store/scan/records.h"
#include "store/scan/scan.h"
#include "store/scan/selectors.h"
#include "utils/memutils.h"
#include "utils/timestamp.h"

/* Where _pprof.rows has each column. */
typedef struct RowColumns
{
	int batch, source_id, series_id, labels, level, is_neighbour, snapshot_id, at, snapshots,
		sample_types, units, totals, default_column, all_match, sample_labels, profile,
		dictionary_id, samples, details, tally;
} RowColumns;

struct Scan
{
	RowReader reader;
	RowColumns columns;
	DictionaryCache cache;
	MemoryContext row_context;
	Selector selector;
	FrameSelector frames;
	ErrorContextCallback *callers; /* the error context outside the statement that gives the rows */

	/* Of the last row's series */
	int64 series_id;
	SampleSelector left;
};

static RowColumns
find_columns(void)
{
	TupleDesc row = result_columns("rows");

	return (RowColumns){
		.batch = column_index(row, "batch"),
		.source_id = column_index(row, "source_id"),
		.series_id = column_index(row, "series_id"),
		.labels = column_index(row, "labels"),
		.level = column_index(row, "level"),
		.is_neighbour = column_index(row, "is_neighbour"),
		.snapshot_id = column_index(row, "snapshot_id"),
		.at = column_index(row, "at"),
		.snapshots = column_index(row, "snapshots"),
		.sample_types = column_index(row, "sample_types"),
		.units = column_index(row, "units"),
		.totals = column_index(row, "totals"),
		.default_column = column_index(row, "default_column"),
		.all_match = column_index(row, "all_match"),
		.sample_labels = column_index(row, "sample_labels"),
		.profile = column_index(row, "profile"),
		.dictionary_id = column_index(row, "dictionary_id"),
		.samples = column_index(row, "samples"),
		.details = column_index(row, "details"),
		.tally = column_index(row, "tally"),
	};
}

static void
start_series(Scan *scan, const StoreRow *row)
{
	Selector left = selector_for_samples(scan->selector, row->labels);
	Selector *last = &scan->left.selector;
	bool is_same = left.count == last->count;

	for (uint32 i = 0; i < left.count; i++)
	{
		is_same &= left.matchers[i].name.data == last->matchers[i].name.data;
		last->matchers[i] = left.matchers[i];
	}
	last->count = left.count;
	scan->left.epoch += !is_same;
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
	const RowColumns *column = &scan->columns;
	bool is_packed = nulls[column->profile];
	StoreRow row;

	if (nulls[column->batch] || nulls[column->source_id] || nulls[column->series_id] ||
		nulls[column->labels] || nulls[column->level] || nulls[column->at] ||
		nulls[column->snapshots] || nulls[column->sample_types] || nulls[column->units] ||
		nulls[column->totals] || nulls[column->default_column] || nulls[column->all_match])
		report_damage("A row of the store has a null in it.");
	if (is_packed ? nulls[column->dictionary_id] || nulls[column->samples]
				  : nulls[column->sample_labels])
		report_damage("A row of the store has no profile.");
	row = (StoreRow){
		.scan = scan,
		.batch = DatumGetInt64(values[column->batch]),
		.source_id = DatumGetInt64(values[column->source_id]),
		.series_id = DatumGetInt64(values[column->series_id]),
		.starts_series = DatumGetInt64(values[column->series_id]) != scan->series_id,
		.labels = DatumGetJsonbP(values[column->labels]),
		.snapshot_id = nulls[column->snapshot_id] ? 0 : DatumGetInt64(values[column->snapshot_id]),
		.at = DatumGetTimestampTz(values[column->at]),
		.bucket_length = bucket_length(values[column->level]),
		.is_neighbour = DatumGetBool(values[column->is_neighbour]),
		.snapshots = DatumGetInt64(values[column->snapshots]),
		.sample_types = values[column->sample_types],
		.units = values[column->units],
		.totals = values[column->totals],
		.default_column = DatumGetInt32(values[column->default_column]),
		.all_match = DatumGetBool(values[column->all_match]),
		.left = &scan->left,
		.frames = &scan->frames,
	};
	if (is_packed)
	{
		row.dictionary_id = DatumGetInt64(values[column->dictionary_id]);
		row.tally = nulls[column->tally] ? 0 : DatumGetInt32(values[column->tally]);
		row.values.samples = (Packed *) DatumGetPointer(values[column->samples]);
		row.values.details =
			nulls[column->details] ? NULL : (Packed *) DatumGetPointer(values[column->details]);
	}
	else
	{
		row.stored = (StoredProfile *) DatumGetPointer(values[column->profile]);
		row.sample_labels = DatumGetJsonbP(values[column->sample_labels]);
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
	Scan scan = {reader, find_columns(), .callers = error_context_stack, .series_id = PG_INT64_MIN,
				 .left.epoch = 1};
	NullableDatum skimmed = {.isnull = true};

	/* A block that outlasts each reset saves a usual row any call of malloc. */
	scan.row_context = AllocSetContextCreate(context, "pprof row", 1 << 18, 1 << 18, 1 << 23);
	scan.selector = selector_parse(datum_bytes(record_field(plan, "selector")));
	scan.frames = (FrameSelector){selector_take_frame_matchers(&scan.selector), store, context};
	scan.left.selector.matchers = array_zeroed(Matcher, scan.selector.count);
	if (reader.skimmed_label != NULL)
		skimmed = (NullableDatum){shown_text_datum(*reader.skimmed_label)};
	dictionary_cache_init(&scan.cache, store, reader.close, reader.state);
	store_read("rows", (NullableDatum[]){{NameGetDatum(store)}, {plan}, skimmed}, take_row, &scan);
	dictionary_cache_close_all(&scan.cache);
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
		row->packed = dictionary_cache_open_row(&row->scan->cache, row->dictionary_id,
												row->values.samples, &row->cached);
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
	return &row->scan->cache.symbolizer;
}

Profile *
row_named_alone(StoreRow *row)
{
	Profile *profile = row_contents(row);

	if (row->stored == NULL)
	{
		if (!row->packed->head.has_moved_addresses || !cached_has_symbols(row->cached))
			return NULL;
		profile = cached_unpack(row->cached, row->packed, row->values);
	}
	symbolize(row_symbolizer(row), profile);
	return profile;
}

static const uint32 *
map_dictionary_stacks(CachedDictionary *cached, StackMapper map, void *state)
{
	if (cached->stack_map == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(cached->context);
		Profile stacks = tree_as_profile(cached_by_names(cached));

		cached->stack_map = map(state, &stacks);
		MemoryContextSwitchTo(caller);
	}
	return cached->stack_map;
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
	by_stack = map_dictionary_stacks(row->cached, map, state);
	stacks = row_stacks(row->packed);
	by_sample = array_new(uint32, count);
	for (uint32 i = 0; i < count; i++)
		by_sample[i] = by_stack[stacks[i]];
	return by_sample;
}
