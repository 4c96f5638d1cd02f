/*
 * workload.c
 *	  A program for gperftools and jemalloc to profile.
 */
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

static void *volatile sink;

static void
spin(void)
{
	for (volatile int i = 0; i < 1000000; i++)
		continue;
}

static void
spin_twice(void)
{
	spin();
	spin();
}

static void
keep(size_t size)
{
	for (int i = 0; i < 1000; i++)
		sink = malloc(size);
}

static void
churn(void)
{
	for (int i = 0; i < 1000; i++)
	{
		sink = malloc(3000);
		free(sink);
	}
}

static void *
allocate_all(void *size)
{
	keep(*(size_t *) size);
	churn();
	return NULL;
}

/* With an argument, it also takes a third of a second of CPU time. */
int
main(int argc, char **argv)
{
	/* Two threads allocate unlike sizes from one stack. */
	for (size_t size = 100; size <= 10000; size *= 100)
	{
		pthread_t thread;

		if (pthread_create(&thread, NULL, allocate_all, &size) != 0)
			return 1;
		pthread_join(thread, NULL);
	}
	keep(5000);
	while (argc > 1 && clock() < CLOCKS_PER_SEC / 3)
	{
		spin();
		spin_twice();
	}
	return 0;
}
