/*
 * progress.h
 *	  Telling how far a long load has got.
 */
#ifndef PGPPROF_PROGRESS_H
#define PGPPROF_PROGRESS_H

typedef struct Progress
{
	double started_at; /* both by monotonic_seconds */
	double logged_at;
} Progress;

extern Progress progress_start(void);

/* "done" is from 0 to 1.  A terminal has one line that is written over, and a log gets one now and
 * then. */
extern void progress_show(Progress *progress, double done, const char *format, ...)
	pg_attribute_printf(3, 4);

/* Makes room on a terminal for a message. */
extern void progress_clear(void);

#endif
