/*
 * pattern_parser.h
 *	  What the files that translate a pattern share.  Private to them.
 */
#ifndef PPROF_PATTERN_PARSER_H
#define PPROF_PATTERN_PARSER_H

#include "core/varint.h"
#include "ops/regex/pattern_syntax.h"

typedef struct PatternParser
{
	Slice source;
	const char *place;
	Slice rest;
	StringInfoData out;
	size_t copied_bytes; /* what counted groups add to "out" */
	Translation result;
	uint32 group_capacity;
	size_t folded_codes; /* in the ranges whose case is folded */
	int depth;
	bool may_be_empty; /* of the atom, piece or alternatives parsed last */
	bool folds_case;
	bool in_lookaround;
	bool in_quote; /* between \Q and \E */
} PatternParser;

typedef enum Atom
{
	ATOM_NONE,		/* flags or a comment, which cannot repeat */
	ATOM_CHARACTER, /* one character, and quick to test */
	ATOM_OTHER
} Atom;

/* Raises 22023. */
extern void report_bad_pattern(Slice source, const char *place, const char *problem)
	__attribute__((noreturn, cold));

#define refuse(parser, problem) report_bad_pattern((parser)->source, (parser)->place, (problem))

static inline bool
is_in_set(char c, const char *set)
{
	return c != '\0' && strchr(set, c) != NULL;
}

/* Removes up to "limit" bytes of a set from the start, and returns them. */
extern Slice take_span(Slice *text, const char *set, size_t limit);

/* The same for letters, digits and underscores. */
extern Slice take_name(Slice *text);

static inline bool
skip(PatternParser *parser, const char *token)
{
	return slice_skip(&parser->rest, slice_from_cstring(token));
}

/* Whether the byte so far ahead is one of a set. */
static inline bool
sees(const PatternParser *parser, size_t ahead, const char *set)
{
	return ahead < parser->rest.len && is_in_set(parser->rest.data[ahead], set);
}

static inline void
emit(PatternParser *parser, const char *text)
{
	appendStringInfoString(&parser->out, text);
}

#endif
