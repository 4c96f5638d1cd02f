/*
 * layout.h
 *	  The bytes of a stored value, format 1.  Private to core.
 *
 *	version			1 byte
 *	header length	4 bytes, little-endian
 *	header CRC-32C	4 bytes, little-endian
 *	header			the ProfileHeader, totals, table sizes, and for each
 *					section its raw length, stored length and CRC-32C
 *	sections		in the order below
 *
 * The header fits in the first TOAST chunk, so totals and times cost one index
 * lookup.  Each section is compressed by itself, so that a query opens only
 * those it needs; the ones that reports by name need come first.  Within a
 * section, each field of a table is a column of varints, preceded by its length
 * in bytes.  encode.c lists the columns.
 *
 * Nothing is aligned, and nothing depends on the machine's byte order.
 */
#ifndef PPROF_LAYOUT_H
#define PPROF_LAYOUT_H

#include "core/profile.h"
#include "core/stack_steps.h"
#include "core/varint.h"

#define LAYOUT_VERSION 1
#define PREAMBLE_BYTES 9

typedef enum SectionId
{
	SECTION_NAMES,
	SECTION_FRAMES,
	SECTION_STACKS,
	SECTION_LABELS,
	SECTION_FILES,
	SECTION_SOURCES,
	SECTION_NOTES,
	SECTION_VALUES /* and up: one for each sample type */
} SectionId;

#define MAX_SECTIONS (SECTION_VALUES + MAX_SAMPLE_TYPES)

/* No section of a profile within the limits comes near this. */
#define MAX_SECTION_BYTES (MAX_FILE_BYTES * 2)

/* In the column of system names; any other is its index plus one. */
#define SYSTEM_NAME_IS_NAME 0

/* The number of bytes that a location takes in the stacks section. */
static inline int
location_width(uint32 nlocations)
{
	return nlocations <= (1U << 8) ? 1 : nlocations <= (1U << 16) ? 2 : 3;
}

/* encode.c: a section's raw bytes, from a canonical profile */
extern void encode_section(const Profile *profile, int section, StringInfo raw);

/* decode.c: the reverse.  SECTION_SOURCES needs SECTION_FRAMES first. */
extern void decode_section(Profile *profile, int section, Slice raw);
extern Slice decode_main_build_id(Slice sources);
extern StackSteps decode_stack_steps(const Profile *profile, Slice raw);

#endif
