/*
 * progress.c
 *	  Telling how far a long load has got.
 */
#include "postgres_fe.h"

#include <unistd.h>

#include "client/clock.h"
#include "client/load/progress.h"
#include "common/logging.h"

#define LOG_SECONDS 15

/* Any sooner, the pace says little. */
#define ESTIMATE_AFTER_SECONDS 5

Progress
progress_start(void)
{
	double now = monotonic_seconds();

	return (Progress){now, now};
}

static void
format_time_left(char *text, size_t size, double seconds)
{
	if (seconds < 100)
		snprintf(text, size, ", about %.0f s left", seconds);
	else if (seconds < 100 * 60)
		snprintf(text, size, ", about %.0f min left", seconds / 60);
	else
		snprintf(text, size, ", about %.1f h left", seconds / 3600);
}

void
progress_show(Progress *progress, double done, const char *format, ...)
{
	double now = monotonic_seconds();
	double elapsed = now - progress->started_at;
	char what[80];
	char left[40] = "";
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(what, sizeof(what), format, arguments);
	va_end(arguments);
	if (done > 0 && elapsed >= ESTIMATE_AFTER_SECONDS)
		format_time_left(left, sizeof(left), elapsed * (1 - done) / done);

	if (isatty(STDERR_FILENO))
		fprintf(stderr, "\r\033[K%s (%d%%%s)\r", what, (int) (100 * done), left);
	else if (done > 0 && now >= progress->logged_at + LOG_SECONDS)
	{
		pg_log_info("%s (%d%%%s)", what, (int) (100 * done), left);
		progress->logged_at = now;
	}
}

void
progress_clear(void)
{
	if (isatty(STDERR_FILENO))
		fputs("\r\033[K", stderr);
}
