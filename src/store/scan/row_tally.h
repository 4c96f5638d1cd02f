/*
 * row_tally.h
 *	  A row's sums from its tally (pack/tallies.h), where it has one that holds.
 *
 * Like a dictionary, a tally has the names of rows that a policy may hide.  So it is read as
 * the store's owner, and only a key that has a number in the caller's row may be given away.
 */
#ifndef PPROF_ROW_TALLY_H
#define PPROF_ROW_TALLY_H

#include "ops/own/attribution.h"
#include "pack/tallies.h"
#include "store/scan/scan.h"

typedef struct OpenTally
{
	MemoryContext context;
	const PackedTally *packed; /* NULL if it is of no use */
	void *state;			   /* its reader's */

	/* Private */
	int64 dictionary_id;
	int32 number;
	Attribution *attribution;
} OpenTally;

typedef void (*TallyCloser)(void *argument, OpenTally *open);

/* The tallies of one service and bucket, since a scan's rows come in that order. */
typedef struct TallyCache
{
	Name store;
	TallyKind kind;
	TallyCloser close; /* gets each one that has a state, before it goes */
	void *argument;
	MemoryContext context;
	TimestampTz bucket;
	int64 bucket_length;
	Slice service;
	List *open;
} TallyCache;

/* It lives in the memory context that is current now. */
extern TallyCache tally_cache_create(Name store, TallyKind kind, TallyCloser close, void *argument);
extern void tally_cache_close_all(TallyCache *cache);

typedef struct RowTally
{
	OpenTally *open;
	TallyColumns columns;
} RowTally;

/* Of all the row's samples.  False if they have to be added up instead. */
extern bool row_tally(TallyCache *cache, const StoreRow *row, int type, RowTally *tally);

/* For charges: says whose each key is, as a frame.  That of NO_FRAME_KEY is nobody's. */
extern Attribution *tally_attribution(const StoreRow *row, OpenTally *open);

#endif
