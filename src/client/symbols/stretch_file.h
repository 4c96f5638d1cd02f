/*
 * stretch_file.h
 *	  Writes ranges of a binary as pprof files, one for each stretch.  docs/symbols.md has the form.
 */
#ifndef PGPPROF_STRETCH_FILE_H
#define PGPPROF_STRETCH_FILE_H

#include "client/symbols.h"

/* Frames are told apart by their pointers, so the strings must last until the writer is done. */
typedef struct Frame
{
	const char *name; /* as the linker has it */
	const char *file; /* or NULL */
	int line;
} Frame;

typedef struct StretchWriter StretchWriter;

/* For the binary whose build id "symbols" has. */
extern StretchWriter *writer_begin(Symbols *symbols, const char *file);

/* Ranges come in order, with their frames innermost first. */
extern void writer_add(StretchWriter *writer, uint64 offset, uint64 length, const Frame *frames,
					   int count);

extern void writer_end(StretchWriter *writer);

#endif
