/*
 * ledger.h
 *	  What a store remembers of a cumulative source: the last counters of every
 *	  sample since it started.
 *
 * A ledger keeps only what tells samples apart, and only grows, so whatever is
 * in it keeps its number.  That lets it be stored as a log (ledger_log.h).
 */
#ifndef PPROF_LEDGER_H
#define PPROF_LEDGER_H

#include "core/profile.h"

/* A sample that is all zeros is forgotten once a snapshot omits it. */
typedef enum SampleState
{
	SAMPLE_UNKNOWN,
	SAMPLE_ZERO,
	SAMPLE_KNOWN
} SampleState;

/* A sample's row has its state here, and then its counters. */
#define STATE_COLUMN 0

typedef struct Ledger
{
	/* Of the last snapshot.  The header has only its sample types and its time. */
	ProfileHeader header;
	int64 totals[MAX_SAMPLE_TYPES];
	Slice build_id;

	/*
	 * Frames and label sets are bytes that are only compared; they name words
	 * by number.  Entry 0 of each pool is the empty string.
	 */
	StringPool words;
	StringPool frames;
	StringPool label_sets;
	StackTree stacks;

	uint32 nsamples;
	uint64 *keys; /* a node above a label set */
	int64 *rows;
	int width;
	int columns[MAX_SAMPLE_TYPES]; /* where a row has each sample type; -1 if it is no counter */

	MemoryContext context;
	HashIndex index;
	uint32 key_capacity;
	uint32 row_capacity;
} Ledger;

/* An empty ledger for a header's sample types, whose strings must outlast it. */
extern Ledger *ledger_create(const ProfileHeader *header);

/* The number of a sample, which is added as unknown if it is new. */
extern uint32 ledger_sample(Ledger *ledger, uint32 node, uint32 label_set);

/* The same for all of a profile's.  A location is its address, or its lines where it has none. */
extern uint32 *ledger_identify(Ledger *ledger, const Profile *profile);

/* Makes a profile, of the ledger's sample types, the last snapshot. */
extern void ledger_record(Ledger *ledger, const Profile *snapshot, const uint32 *samples);

static inline int64 *
ledger_row(const Ledger *ledger, uint32 sample)
{
	return ledger->rows + (size_t) sample * ledger->width;
}

static inline Slice
main_build_id(const Profile *profile)
{
	return profile->nmappings > 0 ? profile->mappings[0].build_id : SLICE("");
}

#endif
