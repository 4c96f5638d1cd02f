/*
 * pattern_class.h
 *	  Translates the parts of a pattern that match one character.
 */
#ifndef PPROF_PATTERN_CLASS_H
#define PPROF_PATTERN_CLASS_H

#include "ops/regex/pattern_parser.h"

/* The next character as it stands, and the way to write one. */
extern uint32 parse_literal(PatternParser *parser);
extern void emit_character(PatternParser *parser, uint32 code);

/* Whether an octal code starts so far ahead.  A lone digit other than 0 is a backreference. */
extern bool sees_octal(const PatternParser *parser, size_t ahead);

/* What follows an opening bracket. */
extern Atom parse_brackets(PatternParser *parser);

/* A character, an escape, or a class such as \d or \pL. */
extern void parse_single(PatternParser *parser);

#endif
