/*
 * process.h
 *	  What the commands that keep running need of their process.
 */
#ifndef PGPPROF_PROCESS_H
#define PGPPROF_PROCESS_H

#include <signal.h>

/* Set by SIGTERM and SIGINT. */
extern volatile sig_atomic_t stop_requested;

/* Takes those signals, ignores SIGPIPE, and allows as many sockets as it may. */
extern void prepare_process(void);

/* A detached thread that leaves signals to the main one.  Exits if it cannot. */
extern void start_thread(void *(*run)(void *), void *argument);

#endif
