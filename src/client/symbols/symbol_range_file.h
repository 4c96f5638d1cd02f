/*
 * symbol_range_file.h
 *	  Writes a binary's symbols as pprof files, one for each symbol range.
 *
 * docs/symbols.md has the form.
 */
#ifndef PGPPROF_SYMBOL_RANGE_FILE_H
#define PGPPROF_SYMBOL_RANGE_FILE_H

#include "client/symbols.h"

/* Frames are told apart by their pointers, so the strings must last until the writer is done. */
typedef struct Frame
{
	const char *name; /* as the linker has it */
	const char *file; /* or NULL */
	int line;
} Frame;

typedef struct SymbolRangeWriter SymbolRangeWriter;

/* For the binary whose build id "symbols" has. */
extern SymbolRangeWriter *writer_begin(Symbols *symbols, const char *file);

/* Ranges come in order, with their frames innermost first. */
extern void writer_add(SymbolRangeWriter *writer, uint64 address, uint64 offset, uint64 length,
					   const Frame *frames, int count);

extern void writer_end(SymbolRangeWriter *writer);

#endif
