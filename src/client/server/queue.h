/*
 * queue.h
 *	  The pushes that could not be stored while their agents waited, and a thread that keeps trying.
 */
#ifndef PGPPROF_SERVER_QUEUE_H
#define PGPPROF_SERVER_QUEUE_H

#include "client/server/push.h"

/* What a service's last try says of its next.  It is known while the service has a push queued. */
typedef enum Outlook
{
	OUTLOOK_FINE,
	OUTLOOK_MAY_HANG, /* it timed out; or missed a worker, which the next may not need */
	OUTLOOK_HELD	  /* its worker is down, so only its oldest push is tried */
} Outlook;

extern void queue_start(size_t max_bytes);

extern Outlook queue_outlook(const Push *push);

/*
 * Notes how a push went.  Unless it was stored or refused, this queues a copy, if none is there
 * already.  The sender that has most gives way.
 */
extern void queue_settle(const Push *push, const Outcome *outcome);

/* Both count the one that is being tried. */
extern int queue_length(void);
extern size_t queue_bytes(void);

#endif
