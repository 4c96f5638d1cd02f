/*
 * compression.h
 *	  The compression around a file.
 */
#ifndef PPROF_COMPRESSION_H
#define PPROF_COMPRESSION_H

#include "core/slice.h"

/*
 * Undoes every layer of gzip, zstd and LZ4, and the hex in which the type prints itself, up to
 * MAX_FILE_BYTES.  A plain file is returned as it is.
 */
extern Slice file_decompress(Slice file);

/* One gzip member, with no name and no timestamp. */
extern Slice file_gzip(Slice plain);

#endif
