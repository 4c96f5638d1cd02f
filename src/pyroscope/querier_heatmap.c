/*
 * querier_heatmap.c
 *	  Counting profiles or spans by group, step and value.
 *
 * Each cell keeps only its largest, so memory follows the answer, however many there are.
 */
#include "postgres.h"

#include "core/samples.h"
#include "core/sort.h"
#include "pg/args.h"
#include "pg/label_json.h"
#include "pg/results.h"
#include "pyroscope/querier_exemplars.h"
#include "store/access/catalog.h"
#include "store/scan/column_place.h"
#include "store/time/history.h"
#include "store/time/steps.h"

#define MAX_HEATMAP_CELLS 1000000U

enum
{
	ARG_STORE,
	ARG_PLAN,
	ARG_COLUMN,
	ARG_STEPS,
	ARG_GROUP_BY,
	ARG_OF_SPANS,
	ARG_FLOORS,
	ARG_MAY_BE_SPLIT
};

/* It is hashed as bytes, so it has no padding. */
typedef struct HeatmapKey
{
	int64 step_end;
	uint32 group;
	uint32 bucket;
} HeatmapKey;

typedef struct HeatmapCell
{
	HeatmapKey key;
	int64 count;
	int64 least;

	/* Of its exemplar */
	int64 value;
	TimestampTz at;
	ExemplarKey exemplar;
	uint32 labels;
} HeatmapCell;

typedef struct Heatmap
{
	MemoryContext context;
	ColumnPlace column;
	Steps steps;
	const int64 *floors;
	uint32 nfloors;
	StringPool labels; /* the exemplars', as jsonb */
	StringPool keys;
	HeatmapCell *cells; /* under the same indexes */
	uint32 capacity;
} Heatmap;

static uint32
bucket_of(const Heatmap *heatmap, int64 value)
{
	uint32 bucket = 0;

	while (bucket + 1 < heatmap->nfloors && heatmap->floors[bucket + 1] <= value)
		bucket++;
	return bucket;
}

static HeatmapCell *
cell_of(Heatmap *heatmap, HeatmapKey key)
{
	uint32 known = heatmap->keys.strings.count;
	uint32 place = string_pool_add(&heatmap->keys, BYTES_OF(key));

	if (place == MAX_HEATMAP_CELLS)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("answer would have more than %u cells or exemplars", MAX_HEATMAP_CELLS),
				errhint("Take a longer step, a shorter range, or fewer groups."));
	array_reserve(heatmap->context, heatmap->cells, heatmap->capacity, place + 1);
	if (place == known)
		heatmap->cells[place] = (HeatmapCell){key, .least = PG_INT64_MAX};
	return &heatmap->cells[place];
}

/* The largest comes first, and then the earliest, so the order of the rows has no say. */
static int
compare_to_exemplar(const Exemplar *exemplar, const HeatmapCell *cell)
{
	const ExemplarKey *a = &exemplar->key;
	const ExemplarKey *b = &cell->exemplar;
	int order;

	RETURN_IF_ORDERED(cell->value, exemplar->value);
	RETURN_IF_ORDERED(exemplar->at, cell->at);
	order = memcmp(a->span_id, b->span_id, sizeof(a->span_id));
	RETURN_IF_ORDERED(order, 0);
	RETURN_IF_ORDERED(a->snapshot_id, b->snapshot_id);
	return memcmp(a->trace_id, b->trace_id, sizeof(a->trace_id));
}

static void
take_exemplar(void *state, const Exemplar *exemplar)
{
	Heatmap *heatmap = state;
	int64 value = (int64) exemplar->value;
	const Steps *steps = &heatmap->steps;
	Span step = step_at(steps, time_bounded(exemplar->at) - steps->hold_their_ends);
	HeatmapCell *cell;

	if (value != exemplar->value)
		report_value_overflow(&heatmap->column.wanted);
	cell =
		cell_of(heatmap, (HeatmapKey){step.until, exemplar->key.group, bucket_of(heatmap, value)});
	cell->least = Min(cell->least, value);
	if (cell->count++ > 0 && compare_to_exemplar(exemplar, cell) >= 0)
		return;
	cell->value = value;
	cell->at = exemplar->at;
	cell->exemplar = exemplar->key;
	cell->labels = string_pool_add(
		&heatmap->labels, datum_bytes(JsonbPGetDatum(labels_to_jsonb(exemplar_labels(exemplar)))));
}

static Datum
id_datum(const char *id, size_t digits)
{
	return shown_text_datum((Slice){id, id[0] != '\0' ? digits : 0});
}

static void
put_cell(Rows *rows, const Heatmap *heatmap, const Profile *groups, const HeatmapCell *cell)
{
	const ExemplarKey *exemplar = &cell->exemplar;

	row_begin(rows);
	row_end(rows,
			(Datum[]){JsonbPGetDatum(labels_to_jsonb(labels_of_set(groups, cell->key.group))),
					  TimestampTzGetDatum(cell->key.step_end),
					  Int32GetDatum((int32) cell->key.bucket + 1), Int64GetDatum(cell->count),
					  Int64GetDatum(cell->least), Int64GetDatum(cell->value),
					  TimestampTzGetDatum(cell->at), Int64GetDatum(exemplar->snapshot_id),
					  id_datum(exemplar->span_id, sizeof(exemplar->span_id)),
					  id_datum(exemplar->trace_id, sizeof(exemplar->trace_id)),
					  bytea_datum(heatmap->labels.strings.items[cell->labels])},
			NULL);
}

STORE_FUNCTION_INFO(pprof_querier_count_cells);
Datum
pprof_querier_count_cells(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	ArrayType *floors = PG_GETARG_ARRAYTYPE_P(ARG_FLOORS);
	Heatmap heatmap = {CurrentMemoryContext, .steps = steps_of(PG_GETARG_DATUM(ARG_STEPS)),
					   .floors = (const int64 *) ARR_DATA_PTR(floors),
					   .nfloors = ArrayGetNItems(ARR_NDIM(floors), ARR_DIMS(floors))};
	const Profile *groups;

	if (ARR_HASNULL(floors))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("an element of floors is null"));
	column_place_init(&heatmap.column, PG_GETARG_DATUM(ARG_COLUMN));
	string_pool_init(&heatmap.labels);
	string_pool_init(&heatmap.keys);
	groups =
		scan_exemplars(PG_GETARG_NAME(ARG_STORE), PG_GETARG_DATUM(ARG_PLAN),
					   PG_GETARG_DATUM(ARG_COLUMN), text_array_arg(fcinfo, ARG_GROUP_BY, "groupBy"),
					   (ExemplarReader){take_exemplar, &heatmap, PG_GETARG_BOOL(ARG_OF_SPANS),
										PG_GETARG_BOOL(ARG_MAY_BE_SPLIT)});
	foreach_index(i, heatmap.keys.strings.count)
		put_cell(rows, &heatmap, groups, &heatmap.cells[i]);
	return (Datum) 0;
}
