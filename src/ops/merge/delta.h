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

/* One step of a source whose baseline is kept as a log. */
typedef struct Advance
{
	StoredProfile *delta;
	Slice entry;
	uint32 place; /* as ledger_log_write gives it */
	bool restarted;
} Advance;

/*
 * With no "log", only the gauges are left.  Unless "same_clock", the times of the
 * two say nothing of the time between them.  Spoils both.
 */
extern Advance profile_advance(LedgerLog *log, Profile *cur, bool same_clock);

/* A log of one snapshot, and of the samples that only earlier ones had, which may be NULL. */
extern Slice first_log_entry(const Profile *prev, const Profile *omitted);

#endif
