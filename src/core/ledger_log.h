/*
 * ledger_log.h
 *	  A ledger as a series of entries, each with what one snapshot changed.
 *
 *	version			1 byte
 *	CRC-32C			of the rest; this and the next are varints
 *	CRC-32C			of the entry before, or 0
 *	header			the sample types; the last snapshot's totals, time and build id
 *	columns			each its raw length, and then itself, compressed
 *
 * The first entry is the change from an empty ledger.  Which sample types are
 * counters is part of the version.
 */
#ifndef PPROF_LEDGER_LOG_H
#define PPROF_LEDGER_LOG_H

#include "core/ledger.h"

typedef struct LedgerLog LedgerLog;

/* A log with no entries yet. */
extern LedgerLog *ledger_log_create(Ledger *ledger);

/* Replays at least one entry, which must outlast the log.  Damage raises XX001. */
extern LedgerLog *ledger_log_read(const Slice *entries, uint32 count);

extern Ledger *ledger_log_ledger(const LedgerLog *log);

/*
 * An entry with what has changed in the ledger, and its place in the log.  At
 * place 0, it replaces all others.  Spoils the log.
 */
extern Slice ledger_log_write(LedgerLog *log, uint32 *place);

#endif
