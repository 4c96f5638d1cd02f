/*
 * spans.c
 *	  Sets of times.
 */
#include "postgres.h"

#include "core/array.h"
#include "core/damage.h"
#include "core/sort.h"
#include "store/time/history.h"
#include "store/time/spans.h"
#include "utils/rangetypes.h"
#include "utils/timestamp.h"

Span
span_of_range(Datum range)
{
	RangeType *times = DatumGetRangeTypeP(range);
	RangeBound lower;
	RangeBound upper;
	bool is_empty;

	range_deserialize(lookup_type_cache(RangeTypeGetOid(times), TYPECACHE_RANGE_INFO), times,
					  &lower, &upper, &is_empty);
	if (is_empty)
		return (Span){0};
	return (Span){lower.infinite ? -FOREVER : time_bounded(DatumGetTimestampTz(lower.val)),
				  upper.infinite ? FOREVER : time_bounded(DatumGetTimestampTz(upper.val))};
}

void
spans_add(Spans *spans, Span span)
{
	uint32 last = spans->count - 1;

	if (span_length(span) == 0)
		return;
	if (spans->count > 0 && span.since <= spans->items[last].until &&
		span.until >= spans->items[last].since)
		spans->items[last] = (Span){Min(spans->items[last].since, span.since),
									Max(spans->items[last].until, span.until)};
	else
	{
		array_reserve(spans->context, spans->items, spans->capacity, spans->count + 1);
		spans->items[spans->count++] = span;
	}
}

void
spans_add_all(Spans *spans, const Spans *more)
{
	foreach_index(i, more->count)
		spans_add(spans, more->items[i]);
}

void
spans_unite(Spans *spans)
{
	uint32 count = spans->count;
	Span *unsorted;
	SortItem *order;

	if (count < 2)
		return;
	unsorted = array_copy(Span, spans->items, count);
	order = array_new(SortItem, count);
	foreach_index(i, count)
		order[i] = (SortItem){time_key(unsorted[i].since), i};
	sort_items(order, count, NULL, NULL);
	spans->count = 0;
	foreach_index(i, count)
		spans_add(spans, unsorted[order[i].index]);
	pfree(unsorted);
	pfree(order);
}

int64
spans_length_within(const Spans *spans, Span within)
{
	uint32 low = 0;
	int64 length = 0;

	for (uint32 high = spans->count; low < high;)
	{
		uint32 middle = low + (high - low) / 2;

		if (spans->items[middle].until <= within.since)
			low = middle + 1;
		else
			high = middle;
	}
	for (; low < spans->count && spans->items[low].since < within.until; low++)
		length += span_length(span_overlap(spans->items[low], within));
	return length;
}

void
put_span(StringInfo bytes, Span span)
{
	put_signed(bytes, span.since);
	put_varint(bytes, span.until - span.since);
}

/* A step may reach its whole length past either bound. */
Span
get_span(Cursor *bytes)
{
	int64 since = get_signed(bytes);
	uint64 length = get_varint(bytes);

	if (since < -3 * FOREVER || since > FOREVER || length > 2 * FOREVER)
		report_damage("A time is out of range.");
	return (Span){since, since + (int64) length};
}

void
spans_write(const Spans *spans, StringInfo bytes)
{
	put_varint(bytes, spans->count);
	foreach_index(i, spans->count)
		put_span(bytes, spans->items[i]);
}

void
spans_add_written(Spans *spans, Cursor *bytes)
{
	uint32 count = get_count(bytes, cursor_remaining(bytes));

	foreach_index(i, count)
		spans_add(spans, get_span(bytes));
	spans_unite(spans);
}
