/*
 * weights.c
 *	  Weighing each row by the part of a range that it stands for.
 */
#include "postgres.h"

#include "access/xact.h"
#include "core/sort.h"
#include "store/time/weights.h"
#include "utils/array.h"

static const double *
factors_of(const Weights *weights, uint32 source)
{
	ArrayType *factors = DatumGetArrayTypeP(weights->factors.items[source]);

	if (ARR_HASNULL(factors) ||
		ArrayGetNItems(ARR_NDIM(factors), ARR_DIMS(factors)) != weights->ncolumns)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("a source needs a weight for each column"));
	return (const double *) ARR_DATA_PTR(factors);
}

static Spans
presence_of_column(const Weights *weights, int column)
{
	Spans present = {CurrentMemoryContext};

	foreach_index(i, weights->sources.count)
	{
		const SourceTimes *source =
			presence_find(&weights->presence, DatumGetInt64(weights->sources.items[i]));

		if (source != NULL && factors_of(weights, i)[column] > 0)
			spans_add_all(&present, &source->present);
	}
	spans_unite(&present);
	return present;
}

static void
measure_presence(Weights *weights)
{
	for (int column = 0; column < weights->ncolumns; column++)
		weights->time_present[column] =
			spans_length_within(&weights->present[column], weights->presence.range);
}

Weights
weights_of(Name store, Datum request, int ncolumns)
{
	Datum by_source = record_field(request, "weights");
	Datum plan = record_field(request, "plan");
	Weights weights = {ncolumns, fields_of(by_source, "source_id"), fields_of(by_source, "weights"),
					   .of_row = array_zeroed(double, ncolumns)};

	if (weights.sources.count > 0 && DatumGetBool(record_field(request, "is_mean")))
	{
		weights.presence =
			presence_load(store, plan, MEASURE_GAUGE, span_of_range(record_field(plan, "asked")),
						  GetCurrentTransactionStartTimestamp());
		weights.present = array_new(Spans, ncolumns);
		weights.time_present = array_new(int64, ncolumns);
		for (int column = 0; column < ncolumns; column++)
			weights.present[column] = presence_of_column(&weights, column);
		measure_presence(&weights);
	}
	return weights;
}

void
weights_write_presence(const Weights *weights, StringInfo bytes)
{
	for (int column = 0; weights->present != NULL && column < weights->ncolumns; column++)
		spans_write(&weights->present[column], bytes);
}

void
weights_add_presence(Weights *weights, Cursor bytes)
{
	if (weights->present == NULL || cursor_remaining(&bytes) == 0)
		return;
	for (int column = 0; column < weights->ncolumns; column++)
		spans_add_written(&weights->present[column], &bytes);
	measure_presence(weights);
}

static double
time_stood(const Presence *presence, const StoreRow *row)
{
	const SourceTimes *source = presence_find(presence, row->source_id);
	Extents extents = source != NULL ? row_extents(source, row) : (Extents){0};
	double time = 0;

	foreach_index(i, extents.count)
	{
		const Extent *extent = &extents.items[i];

		time += (double) span_length(
					span_overlap((Span){extent->since, extent->until}, presence->range)) /
				extent->divisor;
	}
	return time;
}

static int
compare_source_ids(const void *id, const void *source)
{
	RETURN_IF_ORDERED(*(const int64 *) id, DatumGetInt64(*(const Datum *) source));
	return 0;
}

bool
weights_find(Weights *weights, const StoreRow *row)
{
	const Datum *source;
	const double *factors;
	double stood;
	bool adds = !row->is_neighbour;

	if (weights->sources.count == 0)
		return adds;
	source = bsearch(&row->source_id, weights->sources.items, weights->sources.count, sizeof(Datum),
					 compare_source_ids);
	if (source == NULL)
		return false;
	factors = factors_of(weights, source - weights->sources.items);
	stood = time_stood(&weights->presence, row);
	for (int column = 0; column < weights->ncolumns; column++)
	{
		weights->of_row[column] = factors[column];
		if (weights->present != NULL)
			weights->of_row[column] *= stood / (double) Max(weights->time_present[column], 1);
		adds |= weights->of_row[column] > 0;
	}
	return adds;
}
