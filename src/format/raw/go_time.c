/*
 * go_time.c
 *	  Times and durations as Go prints them.
 */
#include "postgres.h"

#include "common/int.h"
#include "core/profile.h"
#include "format/raw/go_time.h"
#include "format/text/numbers.h"
#include "format/text/words.h"
#include "utils/datetime.h"

#define NANOS_PER_SECOND INT64CONST(1000000000)
#define SECOND_DIGITS 9

/* Removes a number of so many digits, and the separator after it. */
static bool
take_field(Slice *text, size_t digits, const char *separator, uint64 most, int *field)
{
	uint64 value;

	if (text->len < digits || !parse_unsigned((Slice){text->data, digits}, &value) || value > most)
		return false;
	*field = value;
	*text = slice_from(*text, text->data + digits);
	return slice_skip(text, slice_from_cstring(separator));
}

bool
go_time_parse(Slice text, int64 *nanos)
{
	struct pg_tm tm;
	int zone_hours;
	int zone_minutes;
	int64 second_nanos;
	int64 minutes;
	int128 total;
	bool is_west;

	if (!take_field(&text, 4, "-", 9999, &tm.tm_year) ||
		!take_field(&text, 2, "-", MONTHS_PER_YEAR, &tm.tm_mon) ||
		!take_field(&text, 2, " ", 31, &tm.tm_mday) ||
		!take_field(&text, 2, ":", 23, &tm.tm_hour) || !take_field(&text, 2, ":", 59, &tm.tm_min) ||
		parse_decimal(slice_take_word(&text), SECOND_DIGITS, &second_nanos) != DECIMAL_EXACT)
		return false;
	is_west = slice_skip(&text, SLICE("-"));
	if ((!is_west && !slice_skip(&text, SLICE("+"))) ||
		!take_field(&text, 2, "", 23, &zone_hours) ||
		!take_field(&text, 2, "", 59, &zone_minutes) || second_nanos < 0 ||
		second_nanos >= SECS_PER_MINUTE * NANOS_PER_SECOND || tm.tm_mon == 0 || tm.tm_mday == 0 ||
		tm.tm_mday > day_tab[isleap(tm.tm_year)][tm.tm_mon - 1])
		return false;

	minutes =
		(int64) (date2j(tm.tm_year, tm.tm_mon, tm.tm_mday) - UNIX_EPOCH_JDATE) * HOURS_PER_DAY +
		tm.tm_hour;
	minutes = minutes * MINS_PER_HOUR + tm.tm_min +
			  (zone_hours * MINS_PER_HOUR + zone_minutes) * (is_west ? 1 : -1);
	total = (int128) minutes * SECS_PER_MINUTE * NANOS_PER_SECOND + second_nanos;
	*nanos = (int64) total;
	return *nanos == total;
}

/* Appends a fraction of so many digits, without its trailing zeros. */
static void
append_fraction(StringInfo out, uint64 fraction, int digits)
{
	if (fraction == 0)
		return;
	for (; fraction % 10 == 0; fraction /= 10)
		digits--;
	appendStringInfo(out, ".%0*llu", digits, (unsigned long long) fraction);
}

void
go_time_append(StringInfo out, int64 nanos)
{
	int64 fraction = (nanos % NANOS_PER_SECOND + NANOS_PER_SECOND) % NANOS_PER_SECOND;
	pg_time_t seconds = nanos / NANOS_PER_SECOND - (nanos < 0 && fraction != 0);
	const struct pg_tm *tm = pg_gmtime(&seconds);

	appendStringInfo(out, "%04d-%02d-%02d %02d:%02d:%02d", tm->tm_year + 1900, tm->tm_mon + 1,
					 tm->tm_mday, tm->tm_hour, tm->tm_min, tm->tm_sec);
	append_fraction(out, fraction, SECOND_DIGITS);
	appendStringInfoString(out, " +0000 UTC");
}

/* A unit is 10 ^ digits nanoseconds, times a factor. */
static const struct
{
	const char *name;
	int digits;
	int factor;
} units[] = {
	{"ns", 0, 1},
	{"us", 3, 1},
	{"\xc2\xb5s", 3, 1},
	{"ms", 6, 1},
	{"s", 9, 1},
	{"m", 9, SECS_PER_MINUTE},
	{"h", 9, SECS_PER_HOUR},
};

static bool
take_duration_part(Slice *text, int64 *nanos)
{
	Slice number = {text->data, 0};

	while (number.len < text->len &&
		   (is_digit(text->data[number.len]) || text->data[number.len] == '.'))
		number.len++;
	*text = slice_from(*text, text->data + number.len);
	for (size_t i = 0; i < lengthof(units); i++)
		if (slice_skip(text, slice_from_cstring(units[i].name)))
			return parse_decimal(number, units[i].digits, nanos) == DECIMAL_EXACT &&
				   !pg_mul_s64_overflow(*nanos, units[i].factor, nanos);
	return false;
}

bool
go_duration_parse(Slice text, int64 *nanos)
{
	int sign = slice_skip(&text, SLICE("-")) ? -1 : 1;

	*nanos = 0;
	do
	{
		int64 part;

		if (!take_duration_part(&text, &part) || pg_add_s64_overflow(*nanos, sign * part, nanos))
			return false;
	} while (text.len > 0);
	return true;
}

/* Go would write a fraction of a second in a smaller unit, but reads this as well. */
void
go_duration_append(StringInfo out, int64 nanos)
{
	unsigned long long seconds = absolute_value(nanos) / NANOS_PER_SECOND;

	if (nanos < 0)
		appendStringInfoChar(out, '-');
	if (seconds >= SECS_PER_HOUR)
		appendStringInfo(out, "%lluh", seconds / SECS_PER_HOUR);
	if (seconds >= SECS_PER_MINUTE)
		appendStringInfo(out, "%llum", seconds / SECS_PER_MINUTE % MINS_PER_HOUR);
	appendStringInfo(out, "%llu", seconds % SECS_PER_MINUTE);
	append_fraction(out, absolute_value(nanos) % NANOS_PER_SECOND, SECOND_DIGITS);
	appendStringInfoChar(out, 's');
}
