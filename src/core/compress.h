/*
 * compress.h
 *	  Compresses and checksums stored bytes.
 */
#ifndef PPROF_COMPRESS_H
#define PPROF_COMPRESS_H

#include "core/slice.h"
#include "lib/stringinfo.h"

/* Bytes are stored raw where that is no longer. */
extern void compress_section(Slice raw, StringInfo stored);
extern Slice decompress_section(Slice stored, size_t raw_len);

extern uint32 checksum_of(Slice bytes);

/* Raises XX001 unless it is theirs. */
extern void verify_checksum(Slice bytes, uint32 checksum);

#endif
