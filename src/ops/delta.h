/*
 * delta.h
 *	  What happened between two snapshots of a cumulative profile.
 */
#ifndef PPROF_DELTA_H
#define PPROF_DELTA_H

#include "core/ledger_log.h"

typedef enum ResetPolicy
{
	RESET_CURRENT,
	RESET_NULL,
	RESET_ERROR,
	RESET_SUBTRACT
} ResetPolicy;

/*
 * "counters" are shown names of sample types, or NULL for the usual ones.
 * Returns NULL only for a restart under RESET_NULL.  Spoils "cur".
 */
extern StoredProfile *profile_delta(Profile *prev, Profile *cur, const StringTable *counters,
									ResetPolicy on_reset);

/* One step of a source whose snapshots may omit samples. */
typedef struct Advance
{
	StoredProfile *delta;
	StoredProfile *omitted; /* the samples of the baseline that "cur" lacks; NULL if none */
	bool restarted;
} Advance;

/*
 * As release 1.0 keeps a baseline: the last snapshot, "prev", and the samples that earlier ones
 * had and it has not, "omitted", which may be NULL.  With no "prev", only the
 * gauges are left.  Unless "same_clock", their times say nothing of the time
 * between them.  Spoils all three.
 */
extern Advance profile_advance(Profile *prev, Profile *omitted, Profile *cur, bool same_clock);

/* The same step, for a baseline that is kept as a log. */
typedef struct LoggedAdvance
{
	StoredProfile *delta;
	Slice entry;
	uint32 place; /* as ledger_log_write gives it */
	bool restarted;
} LoggedAdvance;

/* "log" is NULL for a source with no baseline.  Spoils both. */
extern LoggedAdvance profile_advance_log(LedgerLog *log, Profile *cur, bool same_clock);

/* A baseline of release 1.0, as a log with no entries yet. */
extern LedgerLog *log_of_snapshots(const Profile *prev, const Profile *omitted);

#endif
