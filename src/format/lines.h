/*
 * lines.h
 *	  Reading text formats: lines, and the words and numbers in them.
 *
 * Text is a stored string (see core/text.h).  A byte order mark, blank lines
 * and the choice of LF, CRLF or CR make no difference.
 */
#ifndef PPROF_LINES_H
#define PPROF_LINES_H

#include "core/slice.h"

typedef struct LineReader
{
	Slice rest;
	Slice line; /* not blank, and without its trailing blanks */
	int64 number;
	char terminator;
	const char *format; /* for errors */
} LineReader;

extern LineReader lines_over(Slice text, const char *format);

/* Moves to the next line that is not blank; false if there is none. */
extern bool lines_next(LineReader *reader);

/* Raises 22P02 with the number and the content of the current line. */
extern void report_bad_line(const LineReader *reader, const char *problem)
	__attribute__((noreturn, cold));

static inline bool
is_blank(char c)
{
	return c == ' ' || c == '\t' || c == '\r';
}

static inline bool
is_digit(char c)
{
	return c >= '0' && c <= '9';
}

extern Slice slice_trim(Slice text);

/* Removes a byte order mark. */
extern Slice slice_without_bom(Slice text);

/* Remove the prefix or suffix and return true, if it is there. */
extern bool slice_skip(Slice *text, Slice prefix);
extern bool slice_chop(Slice *text, Slice suffix);

/* Remove a word and the blanks around it.  It is empty if there is none. */
extern Slice slice_take_word(Slice *text);
extern Slice slice_take_last_word(Slice *text);

/* Where a string first or last occurs, or NULL. */
extern const char *slice_find(Slice text, Slice wanted);
extern const char *slice_find_last(Slice text, Slice wanted);

static inline Slice
slice_before(Slice text, const char *end)
{
	return (Slice){text.data, end - text.data};
}

static inline Slice
slice_from(Slice text, const char *start)
{
	return (Slice){start, text.data + text.len - start};
}

/* True if the whole word is a number in range.  Hex may start with 0x. */
extern bool parse_unsigned(Slice word, uint64 *value);
extern bool parse_signed(Slice word, int64 *value);
extern bool parse_hex(Slice word, uint64 *value);

typedef enum DecimalStatus
{
	DECIMAL_EXACT,
	DECIMAL_CUT, /* a fraction was dropped */
	DECIMAL_OUT_OF_RANGE,
	DECIMAL_MALFORMED
} DecimalStatus;

/* Reads "12", "-2.5" or "1e3", times 10 ^ scale, with no floating point. */
extern DecimalStatus parse_decimal(Slice word, int scale, int64 *value);

#endif
