/*
 * json_reader.h
 *	  Pulls values from JSON text, with PostgreSQL's lexer.
 *
 * jsonb would refuse the \u0000 and lone surrogates that JavaScript's names
 * can hold, and take many times the text's size in memory.
 */
#ifndef PPROF_JSON_READER_H
#define PPROF_JSON_READER_H

#include "core/slice.h"

typedef struct JsonReader JsonReader;

/* The text is a stored string.  "format" is for errors. */
extern JsonReader *json_reader_begin(Slice text, const char *format);
extern void json_reader_end(JsonReader *reader);

/*
 * Walk an object or an array, whose values the caller must read or skip:
 *
 *		for (bool first = true; json_next_key(reader, first, &key); first = false)
 */
extern bool json_next_key(JsonReader *reader, bool first, Slice *key);
extern bool json_next_element(JsonReader *reader, bool first);

#define foreach_json_key(key, reader) \
	for (bool first_##key = true; json_next_key((reader), first_##key, &(key)); first_##key = false)
#define foreach_json_element(reader) \
	for (bool first_element = true; json_next_element((reader), first_element); \
		 first_element = false)

/* Where a value starts.  Keys come in any order, so one may have to be read later. */
typedef struct JsonPlace
{
	const char *start; /* NULL for a value that the text lacks */
	const char *line_start;
	int line_number;
} JsonPlace;

/* Skips a value.  Any reader of the same text can go to it. */
extern JsonPlace json_put_off_value(JsonReader *reader);
extern void json_go_to(JsonReader *reader, JsonPlace place);

/* Skips the value and returns true, if it is null. */
extern bool json_skip_null(JsonReader *reader);

/* A number as it is written. */
extern Slice json_read_numeral(JsonReader *reader);

/* A stored string. */
extern Slice json_read_string(JsonReader *reader);

/* The number times 10 ^ scale, without what is then still a fraction. */
extern int64 json_read_number(JsonReader *reader, int scale);

/* A number as it is written, or the string that stands for one. */
extern Slice json_read_scalar(JsonReader *reader);

/* The first character of the next token, or NUL at the end. */
extern char json_peek(const JsonReader *reader);

extern void json_skip_value(JsonReader *reader);

/* Raises 22P02 with the current line's number, and the text at the current token. */
extern void report_bad_json(const JsonReader *reader, const char *problem)
	__attribute__((noreturn, cold));

#endif
