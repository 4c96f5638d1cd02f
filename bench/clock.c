/*
 * clock.c
 *	  Preloaded into a live store's server, it moves the clock by the seconds in the file $CLOCK.
 *
 * PostgreSQL asks for the time in signal handlers, where libfaketime, which would read its file
 * there, is not safe.
 */
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static const volatile int64_t *offset;

static void __attribute__((constructor)) map_offset(void)
{
	const char *path = getenv("CLOCK");
	int file = path != NULL ? open(path, O_RDONLY) : -1;

	if (file < 0)
		abort();
	offset = mmap(NULL, sizeof(*offset), PROT_READ, MAP_SHARED, file, 0);
	close(file);
}

static struct timespec
moved_time(void)
{
	struct timespec now;

	clock_gettime(CLOCK_REALTIME, &now);
	now.tv_sec += offset != NULL ? *offset : 0; /* another library's constructor may come first */
	return now;
}

int
gettimeofday(struct timeval *restrict tv, void *restrict tz)
{
	struct timespec now = moved_time();

	*tv = (struct timeval){now.tv_sec, now.tv_nsec / 1000};
	return 0;
}

time_t
time(time_t *timer)
{
	time_t now = moved_time().tv_sec;

	if (timer != NULL)
		*timer = now;
	return now;
}
