/*
 * process.c
 *	  Signals, limits and threads.
 */
#include "postgres_fe.h"

#include <pthread.h>
#include <sys/resource.h>

#include "client/process.h"
#include "common/logging.h"

volatile sig_atomic_t stop_requested;

static void
request_stop(int signal)
{
	stop_requested = true;
}

void
prepare_process(void)
{
	struct rlimit files;

	if (getrlimit(RLIMIT_NOFILE, &files) == 0)
	{
		files.rlim_cur = files.rlim_max;
		setrlimit(RLIMIT_NOFILE, &files);
	}
	pqsignal(SIGTERM, request_stop);
	pqsignal(SIGINT, request_stop);
	pqsignal(SIGPIPE, SIG_IGN);
}

void
start_thread(void *(*run)(void *), void *argument)
{
	pthread_t thread;
	sigset_t all;
	sigset_t before;

	sigfillset(&all);
	pthread_sigmask(SIG_BLOCK, &all, &before);
	errno = pthread_create(&thread, NULL, run, argument);
	if (errno != 0)
		pg_fatal("could not start a thread: %m");
	pthread_detach(thread);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
}
