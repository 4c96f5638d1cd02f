/*
 * scan.h
 *	  Reads the rows of a plan, packed or not.
 *
 * The rows come from _pprof.rows, with the caller's rights, so nobody can pass
 * off numbers of their own as a row.  Nothing of a row is opened until asked for.
 */
#ifndef PPROF_SCAN_H
#define PPROF_SCAN_H

#include "ops/own/owner_rules.h"
#include "ops/select/selector.h"
#include "store/scan/dictionary_cache.h"
#include "utils/jsonb.h"
#include "utils/timestamp.h"

typedef struct Scan Scan;

/* The matchers that a series' labels leave to its samples.  The epoch counts their changes. */
typedef struct SampleSelector
{
	Selector selector;
	uint32 epoch;
} SampleSelector;

/* The matchers that are about frames, and what row_frames.c keeps for the whole scan. */
typedef struct FrameSelector
{
	Selector selector;
	Name store;
	MemoryContext context;
	bool has_rules;
	OwnerRules rules;
} FrameSelector;

typedef struct StoreRow
{
	Scan *scan;
	int64 batch; /* the rows of one piece all have the same, and a batch's rows come together */
	int64 source_id;
	int64 series_id;
	bool starts_series; /* the row before was another series' */
	Jsonb *labels;		/* the series' */
	int64 snapshot_id;	/* 0 for a rollup */
	TimestampTz at;
	int64 bucket_length; /* 0 for a raw row */
	bool is_neighbour;	 /* it is timed outside the plan's range, but stands for some time within */
	int64 snapshots;
	Datum sample_types;
	Datum units;
	Datum totals;
	int default_column;
	bool all_match; /* as far as is known without opening it */

	/* A plain row */
	StoredProfile *stored;
	Jsonb *sample_labels;

	/* A packed one.  The last two are set by row_contents. */
	int64 dictionary_id;
	int32 tally; /* its number, or 0 */
	PackedValues values;
	PackedRow *packed;
	CachedDictionary *cached;

	/* Private */
	Profile *contents;
	const SampleSelector *left;
	FrameSelector *frames;
	const Profile *own_labels;
	const bool *matches;
} StoreRow;

typedef struct RowReader
{
	/* What it allocates is freed after each row. */
	void (*take)(void *state, StoreRow *row);
	EvictionCallback close; /* may be NULL */
	void *state;
	const Slice *skimmed_label; /* or NULL: see _pprof.rows */
} RowReader;

extern void scan_rows(Name store, Datum plan, RowReader reader);

/* Of all its samples, without opening it. */
extern int64 row_total(const StoreRow *row, int type);

/* Has the header and the counts.  The two below load a column of it, of either kind of row. */
extern Profile *row_contents(StoreRow *row);
extern const int64 *row_column(StoreRow *row, int type);
extern const uint32 *row_sets_of_samples(StoreRow *row);

extern Symbolizer *row_symbolizer(const StoreRow *row);

/*
 * The row as a profile of its own, symbolized, with its samples and label sets in the same order.
 * NULL for a packed row whose stacks have the right names in cached_by_names, as most have.
 */
extern Profile *row_named_alone(StoreRow *row);

/* Gives a number for each of a profile's samples, by the names in its stack. */
typedef uint32 *(*StackMapper)(void *state, Profile *profile);

/* The same for a row.  A dictionary's stacks are mapped once, so a scan has only one mapper. */
extern const uint32 *row_map_stacks(StoreRow *row, StackMapper map, void *state);

#endif
