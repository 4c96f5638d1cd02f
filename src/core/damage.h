/*
 * damage.h
 *	  Reading stored bytes that may be damaged, with every bound checked.
 */
#ifndef PPROF_DAMAGE_H
#define PPROF_DAMAGE_H

#include "core/varint.h"

/* Raises XX001. */
extern void report_damage(const char *problem) __attribute__((noreturn, cold));

static inline uint64
get_varint(Cursor *cursor)
{
	uint64 value;

	if (unlikely(!cursor_small_varint(cursor, &value)))
		report_damage("A number is cut short.");
	return value;
}

/* For a column in which numbers of one byte and of two are mixed. */
static inline uint64
get_mixed_varint(Cursor *cursor)
{
	uint64 value;

	if (unlikely(!cursor_varint(cursor, &value)))
		report_damage("A number is cut short.");
	return value;
}

static inline int64
get_signed(Cursor *cursor)
{
	return unzigzag(get_varint(cursor));
}

static inline uint32
checked_index(uint64 index, uint64 count)
{
	if (unlikely(index >= count))
		report_damage("An index or a count is out of range.");
	return index;
}

static inline uint32
get_index(Cursor *cursor, uint64 count)
{
	return checked_index(get_varint(cursor), count);
}

static inline uint32
get_count(Cursor *cursor, uint64 limit)
{
	return get_index(cursor, limit + 1);
}

static inline Slice
get_bytes(Cursor *cursor, uint64 len)
{
	Slice bytes;

	if (unlikely(!cursor_bytes(cursor, len, &bytes)))
		report_damage("A string or a column is cut short.");
	return bytes;
}

static inline Slice
get_string(Cursor *cursor)
{
	return get_bytes(cursor, get_varint(cursor));
}

/* A column of varints, preceded by its length. */
static inline Cursor
get_column(Cursor *cursor)
{
	return cursor_over(get_string(cursor));
}

static inline uint32
get_fixed32(Cursor *cursor)
{
	const uint8 *bytes = (const uint8 *) get_bytes(cursor, 4).data;

	return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32) bytes[3] << 24;
}

#endif
