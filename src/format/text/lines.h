/*
 * lines.h
 *	  Reading a text format line by line.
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

#endif
