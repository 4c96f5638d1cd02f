/*
 * ledger_concealment.h
 *	  Takes the names and labels out of a ledger, and keeps its counters.
 *
 * What was deleted from a store must not stay in a baseline.  But without its
 * counters, the next delta would have all that those samples ever counted.  So
 * each sample gives way to a hash of its frames and labels, which stands at the
 * root in place of a label set.  A snapshot that has the sample again takes it over.
 */
#ifndef PPROF_LEDGER_CONCEALMENT_H
#define PPROF_LEDGER_CONCEALMENT_H

#include "core/ledger.h"

extern Ledger *ledger_conceal(const Ledger *ledger);

/* Gives the samples from "first" on, which are new, the rows that were concealed for them. */
extern void ledger_recall(Ledger *ledger, uint32 first);

#endif
