/*
 * queue.h
 *	  The pushes that could not be stored while their agents waited, and a thread that keeps trying.
 */
#ifndef PGPPROF_SERVER_QUEUE_H
#define PGPPROF_SERVER_QUEUE_H

#include "client/server/push.h"

extern void queue_start(size_t max_bytes);

/*
 * Copies it, unless it is there already.  The sender that has most gives way.  A suspect, which may
 * have crashed its session, may do so only once more.
 */
extern void queue_add(const Push *push, bool is_suspect);

/* Both count the one that is being tried. */
extern int queue_length(void);
extern size_t queue_bytes(void);

#endif
