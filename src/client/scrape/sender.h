/*
 * sender.h
 *	  A bounded queue of profiles, and the threads that ingest them.
 *
 * They are threads so that a slow or absent database delays no scrape.  A
 * profile is sent until it is stored or refused, which is safe because ingest skips
 * repeats.  A target's profiles go one at a time, which keeps them in order and
 * lets a target that is slow to ingest hold up only one connection.
 */
#ifndef PGPPROF_SENDER_H
#define PGPPROF_SENDER_H

#include "client/db/upload.h"

typedef struct Sender Sender;

/* A connection is opened when the others are busy. */
extern Sender *sender_start(const DbLogin *login, bool allows_folded, int max_connections,
							size_t max_bytes);

/* Copies its arguments.  A full queue drops the oldest of the target that has most, and logs it. */
extern void sender_add(Sender *sender, const char *target, const Upload *upload);

/* For Prometheus. */
extern void sender_append_metrics(Sender *sender, StringInfo text);

/*
 * Waits until the queue is empty, or nothing has been sent for so many seconds.
 * Logs what is left, and returns whether all that was ever added is stored.
 * The program must then exit.
 */
extern bool sender_finish(Sender *sender, int patience_seconds);

#endif
