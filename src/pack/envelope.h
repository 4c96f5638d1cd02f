/*
 * envelope.h
 *	  The bytes of the private type _pprof.packed, version 1.
 *
 *	version		1 byte
 *	CRC-32C		4 bytes, little-endian, of all that follows
 *	kind		1 byte
 *	length		a varint: that of the contents before compression
 *	contents	zstd frames, or raw where that is no longer
 *
 * A packed row keeps only numbers, which mean something in its dictionary.
 * row.h and dictionary.h say what each kind holds.
 */
#ifndef PPROF_ENVELOPE_H
#define PPROF_ENVELOPE_H

#include "core/damage.h"

typedef struct varlena Packed;

typedef enum PackedKind
{
	PACKED_SAMPLES = 1, /* never compressed */
	PACKED_DETAILS,
	PACKED_LABELS,
	PACKED_NAMES,
	PACKED_STACKS,
	PACKED_TALLY
} PackedKind;

extern Packed *envelope_seal(PackedKind kind, Slice contents);

/* Raises an error unless the value is whole, and of this version.  It may be toasted. */
extern void envelope_check(Packed *value);

/* The same, and gives the contents, which may point into the value. */
extern Cursor envelope_open(Packed *value, PackedKind kind);

/* Of a value that has been opened. */
extern uint32 envelope_checksum(Packed *value);

#endif
