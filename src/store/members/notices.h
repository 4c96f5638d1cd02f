/*
 * notices.h
 *	  Bringing a member's notices and warnings to the client.
 *
 * Citus passes on a worker's errors, but hides all else that it says.
 */
#ifndef PPROF_NOTICES_H
#define PPROF_NOTICES_H

#include "core/varint.h"

/* What the work would tell the client is added to "notices" instead. */
extern void capture_notices(StringInfo notices, void (*work)(void *), void *argument);

/* With "skips_repeats", one that another member has given in this statement is left out. */
extern void raise_notices(Slice notices, bool skips_repeats);

#endif
