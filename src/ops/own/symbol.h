/*
 * symbol.h
 *	  A frame's language, name, file and binary, wherever its profiler put them.
 */
#ifndef PPROF_SYMBOL_H
#define PPROF_SYMBOL_H

#include "core/slice.h"

/* Bits, so that a rule can be for several. */
typedef enum Language
{
	LANGUAGE_NONE = 0, /* an address, or a stand-in such as "(other)" */
	LANGUAGE_GO = 1 << 0,
	LANGUAGE_JVM = 1 << 1,
	LANGUAGE_PYTHON = 1 << 2,
	LANGUAGE_NODE = 1 << 3,
	LANGUAGE_RUBY = 1 << 4,
	LANGUAGE_RUST = 1 << 5,
	LANGUAGE_DOTNET = 1 << 6,
	LANGUAGE_NATIVE = 1 << 7 /* and whatever shows no other language */
} Language;

#define LANGUAGE_SCRIPTS (LANGUAGE_PYTHON | LANGUAGE_NODE | LANGUAGE_RUBY)

#define KERNEL_BINARY SLICE("[kernel]")

/* Stored strings, empty where unknown.  Paths have forward slashes. */
typedef struct Symbol
{
	Language language;
	Slice name;
	Slice file;
	Slice binary;
} Symbol;

/* The result points into the arguments, or into the current memory context. */
extern Symbol symbol_read(Slice name, Slice file, Slice binary);

static inline bool
is_upper(char c)
{
	return c >= 'A' && c <= 'Z';
}

static inline bool
is_decimal(char c)
{
	return c >= '0' && c <= '9';
}

static inline bool
is_identifier_byte(char c)
{
	return (c >= 'a' && c <= 'z') || is_upper(c) || is_decimal(c) || c == '_' || IS_HIGHBIT_SET(c);
}

static inline Slice
path_base(Slice path)
{
	return slice_after_last(path, SLICE("/"));
}

#endif
