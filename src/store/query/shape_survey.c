/*
 * shape_survey.c
 *	  The sample types that the rows of a plan have.
 */
#include "postgres.h"

#include "format/format.h"
#include "pg/args.h"
#include "pg/label_json.h"
#include "pg/results.h"
#include "store/access/catalog.h"
#include "store/scan/records.h"
#include "store/scan/row_labels.h"
#include "utils/memutils.h"

/* The rows of one source that have the same type, sample types and default. */
typedef struct Shape
{
	int64 source_id;
	Slice type;
	Datum sample_types;
	Datum units;
	int default_column;
	int64 snapshots;
	TimestampTz latest;
} Shape;

typedef struct ShapeSurvey
{
	MemoryContext context;
	StringInfoData key;
	StringPool keys; /* under the same indexes as the shapes */
	Shape *shapes;
	uint32 capacity;
	uint32 last; /* the shape of the row before */
	StringPool matching_sources;
	bool source_matches; /* whether that row's is known to be among those */
	bool has_sums;		 /* so that any source may be the one that matches */

	/* The pieces of this batch that each shape has counted.  Only a split one comes twice. */
	int64 batch;
	MemoryContext batch_context;
	StringPool counted;
} ShapeSurvey;

static Slice
type_of(Jsonb *labels)
{
	const JsonbValue *name = jsonb_member(&labels->root, TYPE_LABEL, jbvString);

	return name != NULL ? jsonb_string(name) : SLICE("");
}

static bool
has_shape(const StoreRow *row, const Shape *shape)
{
	return row->default_column == shape->default_column &&
		   slice_equal(datum_bytes(row->sample_types), datum_bytes(shape->sample_types)) &&
		   slice_equal(datum_bytes(row->units), datum_bytes(shape->units));
}

static uint32
find_shape(ShapeSurvey *survey, const StoreRow *row)
{
	uint32 known = survey->keys.strings.count;
	Slice type = type_of(row->labels);
	uint32 shape;

	resetStringInfo(&survey->key);
	put_signed(&survey->key, row->source_id);
	put_signed(&survey->key, row->default_column);
	put_string(&survey->key, type);
	put_string(&survey->key, datum_bytes(row->sample_types));
	put_string(&survey->key, datum_bytes(row->units));
	shape = string_pool_add(&survey->keys, buffer_contents(&survey->key));
	if (shape == known)
	{
		MemoryContext caller = MemoryContextSwitchTo(survey->context);

		array_reserve(survey->context, survey->shapes, survey->capacity, shape + 1);
		survey->shapes[shape] = (Shape){row->source_id,
										slice_copy(type),
										bytea_datum(datum_bytes(row->sample_types)),
										bytea_datum(datum_bytes(row->units)),
										row->default_column,
										.latest = row->at};
		MemoryContextSwitchTo(caller);
	}
	return shape;
}

static bool
is_new_piece(ShapeSurvey *survey, const StoreRow *row)
{
	int64 piece[] = {survey->last, row->snapshot_id};

	if (row->batch != survey->batch)
	{
		MemoryContext caller = MemoryContextSwitchTo(survey->batch_context);

		MemoryContextReset(survey->batch_context);
		string_pool_init(&survey->counted);
		survey->batch = row->batch;
		MemoryContextSwitchTo(caller);
	}
	return string_pool_add_new(&survey->counted, BYTES_OF(piece));
}

static bool
source_matches(const ShapeSurvey *survey, int64 source_id)
{
	return survey->has_sums
			   ? survey->matching_sources.strings.count > 0
			   : string_pool_find(&survey->matching_sources, BYTES_OF(source_id)) != NO_INDEX;
}

/* Once a source has a matching sample, no further row of it is opened. */
static void
take_shape(void *state, StoreRow *row)
{
	ShapeSurvey *survey = state;
	Shape *shape;

	if (row->starts_series)
		survey->source_matches = source_matches(survey, row->source_id);
	if (!survey->source_matches && row_has_match(row))
	{
		string_pool_add(&survey->matching_sources, BYTES_OF(row->source_id));
		survey->source_matches = true;
	}
	if (row->starts_series || !has_shape(row, &survey->shapes[survey->last]))
		survey->last = find_shape(survey, row);
	shape = &survey->shapes[survey->last];
	shape->latest = Max(shape->latest, row->at);
	if (!row->is_neighbour && is_new_piece(survey, row))
		shape->snapshots += row->snapshots;
}

STORE_FUNCTION_INFO(pprof_shapes);
Datum
pprof_shapes(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	ShapeSurvey survey = {CurrentMemoryContext, .batch = PG_INT64_MIN};

	survey.batch_context =
		AllocSetContextCreate(CurrentMemoryContext, "pprof batch", ALLOCSET_DEFAULT_SIZES);
	survey.has_sums = !record_nullable_field(PG_GETARG_DATUM(1), "sums").isnull;
	initStringInfo(&survey.key);
	string_pool_init(&survey.keys);
	string_pool_init(&survey.matching_sources);
	scan_rows(PG_GETARG_NAME(0), PG_GETARG_DATUM(1), (RowReader){take_shape, NULL, &survey});
	foreach_index(i, survey.keys.strings.count)
	{
		const Shape *shape = &survey.shapes[i];

		if (!source_matches(&survey, shape->source_id))
			continue;
		row_begin(rows);
		row_end(rows,
				(Datum[]){Int64GetDatum(shape->source_id), shown_text_datum(shape->type),
						  shape->sample_types, shape->units, Int32GetDatum(shape->default_column),
						  Int64GetDatum(shape->snapshots), TimestampTzGetDatum(shape->latest)},
				NULL);
	}
	return (Datum) 0;
}
