/*
 * symbols.h
 *	  Reading the symbols of ELF files, in the form that the extension takes.
 *
 * The folder symbols/ does that.  Where its libraries are missing, no_symbols.c stands in for it.
 */
#ifndef PGPPROF_SYMBOLS_H
#define PGPPROF_SYMBOLS_H

#include "lib/stringinfo.h"

/* Starts as all zeros.  Each binary that is read adds its symbol ranges. */
typedef struct Symbols
{
	StringInfoData array; /* a bytea[] of pprof files, as the protocol sends one */
	int nsymbol_ranges;

	/* Of the last binary */
	char *build_id; /* empty if it has none */
	int64 nranges;
	bool has_lines;
	bool is_stripped; /* it was found by its build id, but with no more than exported names */
} Symbols;

/* "name" is what profiles call the file, or NULL for its own.  Logs why if it fails. */
extern bool symbols_add_file(Symbols *symbols, const char *path, const char *name);

/*
 * Looks for a binary by its build id: at the path that a profile gives, by its base name, in
 * the system's debug directories, and on the servers in DEBUGINFOD_URLS.  False if it is not
 * found, or only stripped.
 */
extern bool symbols_add_build_id(Symbols *symbols, const char *build_id, const char *path);

extern void symbols_free(Symbols *symbols);

#endif
