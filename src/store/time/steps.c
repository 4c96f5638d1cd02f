/*
 * steps.c
 *	  Cutting time into steps, and finding a step's sums.
 */
#include "postgres.h"

#include <math.h>

#include "core/damage.h"
#include "core/profile_limits.h"
#include "store/scan/records.h"
#include "store/time/history.h"
#include "store/time/steps.h"
#include "utils/timestamp.h"

#define MAX_CELLS MAX_SAMPLES

Steps
steps_of(Datum record)
{
	NullableDatum length = record_nullable_field(record, "length");
	Steps steps = {span_of_range(record_field(record, "range")),
				   .hold_their_ends = DatumGetBool(record_field(record, "hold_their_ends")),
				   .spread_buckets = DatumGetBool(record_field(record, "spread_buckets"))};

	if (!length.isnull)
	{
		const Interval *interval = DatumGetIntervalP(length.value);
		int128 exact = (int128) interval->day * USECS_PER_DAY + interval->time;

		steps.length = (int64) Max(1, Min(exact, 2 * FOREVER));
		steps.origin = DatumGetTimestampTz(record_field(record, "origin")) % steps.length;
	}
	return steps;
}

Span
step_at(const Steps *steps, int64 time)
{
	int64 offset;

	if (steps->length == 0)
		return steps->range;
	offset = (time - steps->origin) % steps->length;
	time -= offset < 0 ? offset + steps->length : offset;
	return (Span){time, time + steps->length};
}

static void
report_too_many_cells(void)
{
	ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
			errmsg("timeline would have more than %u rows", MAX_CELLS),
			errhint("Take a longer step, a shorter range, or fewer groups."));
}

void
steps_check_count(const Steps *steps, int64 length)
{
	if (steps->length > 0 && length / steps->length > MAX_CELLS)
		report_too_many_cells();
}

void
cells_init(Cells *cells)
{
	*cells = (Cells){CurrentMemoryContext};
	hash_index_init(&cells->index);
}

Cell *
cell_for(Cells *cells, Span span, uint32 group, bool is_bucket)
{
	HashIndex *index = &cells->index;
	HashProbe probe = hash_index_probe(index, hash_mix(hash_mix(index->seed, span.since), group));

	while (hash_probe_next(index, &probe))
	{
		Cell *cell = &cells->items[probe.entry];

		if (cell->span.since == span.since && cell->span.until == span.until &&
			cell->group == group && cell->is_bucket == is_bucket)
			return cell;
	}
	if (cells->count == MAX_CELLS)
		report_too_many_cells();
	array_reserve(cells->context, cells->items, cells->capacity, cells->count + 1);
	cells->items[cells->count] = (Cell){span, group, is_bucket};
	hash_index_insert(index, &probe, cells->count);
	return &cells->items[cells->count++];
}

/* Two doubles hold every bit of an integral. */
void
cell_write(const Cell *cell, StringInfo bytes)
{
	double integral[] = {(double) cell->integral,
						 (double) (cell->integral - (double) cell->integral)};

	put_span(bytes, cell->span);
	put_varint(bytes, cell->is_bucket | cell->is_timed << 1 | cell->is_present << 2);
	put_varint(bytes, cell->profiles);
	put_signed(bytes, (int64) (cell->total >> 64));
	put_varint(bytes, (uint64) cell->total);
	put_bytes(bytes, BYTES_OF(integral));
}

void
cells_add_written(Cells *cells, uint32 group, Cursor *bytes)
{
	Span span = get_span(bytes);
	uint64 flags = get_varint(bytes);
	Cell *cell = cell_for(cells, span, group, flags & 1);
	double integral[2];
	uint128 high;

	cell->is_timed |= flags >> 1 & 1;
	cell->is_present |= flags >> 2 & 1;
	cell->profiles += (int64) get_varint(bytes);
	high = (uint128) get_signed(bytes) << 64;
	cell->total += (int128) (high | get_varint(bytes));
	memcpy(integral, get_bytes(bytes, sizeof(integral)).data, sizeof(integral));
	if (!isfinite(integral[0]) || !isfinite(integral[1]))
		report_damage("An integral is not a number.");
	cell->integral += (long double) integral[0] + integral[1];
}

/* How much of an amount lies before a time in a bucket.  The parts are differences of these. */
static int128
amount_before(int128 amount, Span bucket, int64 time)
{
	int64 length = bucket.until - bucket.since;

	return amount / length * (time - bucket.since) +
		   amount % length * (time - bucket.since) / length;
}

void
cells_spread_buckets(Cells *cells, const Steps *steps)
{
	foreach_index(i, cells->count)
	{
		Cell bucket = cells->items[i];
		Span rest = span_overlap(bucket.span, steps->range);

		if (!bucket.is_bucket)
			continue;
		steps_check_count(steps, span_length(rest));
		while (rest.since < rest.until && continue_unless_interrupted())
		{
			Span step = step_at(steps, rest.since);
			Span part = span_overlap(step, rest);
			Cell *cell = cell_for(cells, step, bucket.group, false);

			cell->is_timed = true;
			cell->total += amount_before(bucket.total, bucket.span, part.until) -
						   amount_before(bucket.total, bucket.span, part.since);
			cell->profiles += (int64) (amount_before(bucket.profiles, bucket.span, part.until) -
									   amount_before(bucket.profiles, bucket.span, part.since));
			rest.since = part.until;
		}
	}
}
