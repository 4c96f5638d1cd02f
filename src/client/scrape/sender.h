/*
 * sender.h
 *	  A bounded queue of profiles, and the thread that ingests them.
 *
 * It is a thread so that a slow or absent database delays no scrape.  A profile
 * is sent until the server answers, which is safe because ingest skips repeats.
 */
#ifndef PGPPROF_SENDER_H
#define PGPPROF_SENDER_H

#include "client/db/upload.h"

extern void sender_start(const DbLogin *login, const char *store, size_t max_bytes);

/* Copies the upload.  A full queue drops its oldest, and logs that. */
extern void sender_add(const Upload *upload);

/*
 * Waits until the queue is empty, or nothing has been sent for so many seconds.
 * Logs what is left, and returns whether all that was ever added is stored.
 */
extern bool sender_finish(int patience_seconds);

#endif
