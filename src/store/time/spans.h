/*
 * spans.h
 *	  Sets of times, such as those at which any source is present.
 */
#ifndef PPROF_SPANS_H
#define PPROF_SPANS_H

#include "core/varint.h"

typedef struct Span
{
	int64 since;
	int64 until;
} Span;

typedef struct Spans
{
	MemoryContext context;
	Span *items;
	uint32 count;
	uint32 capacity;
} Spans;

/* It may be empty, with its end before its start. */
static inline Span
span_overlap(Span a, Span b)
{
	return (Span){Max(a.since, b.since), Min(a.until, b.until)};
}

static inline int64
span_length(Span span)
{
	return Max(0, span.until - span.since);
}

/* Of a tstzrange, with its ends bounded. */
extern Span span_of_range(Datum range);

extern void spans_add(Spans *spans, Span span);
extern void spans_add_all(Spans *spans, const Spans *more);

/* Sorts them, and joins those that touch. */
extern void spans_unite(Spans *spans);

/* Of spans that are united. */
extern int64 spans_length_within(const Spans *spans, Span within);

/* Spans as bytes, and adding those to others, which are then united. */
extern void spans_write(const Spans *spans, StringInfo bytes);
extern void spans_add_written(Spans *spans, Cursor *bytes);

/* One whose ends are bounded. */
extern void put_span(StringInfo bytes, Span span);
extern Span get_span(Cursor *bytes);

#endif
