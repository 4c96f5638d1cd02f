/*
 * varint.h
 *	  Base-128 integers, as in protobuf, and a buffer to write them to.
 */
#ifndef PPROF_VARINT_H
#define PPROF_VARINT_H

#include "core/array.h"
#include "core/slice.h"
#include "lib/stringinfo.h"
#include "port/pg_bitutils.h"

#define MAX_VARINT_BYTES 10

/* Small negative numbers become small odd ones. */
static inline uint64
zigzag(int64 value)
{
	return (uint64) value << 1 ^ (uint64) (value >> 63);
}

static inline int64
unzigzag(uint64 value)
{
	return (int64) (value >> 1) ^ -(int64) (value & 1);
}

static inline size_t
varint_size(uint64 value)
{
	return (pg_leftmost_one_pos64(value | 1) * 9 + 73) / 64;
}

/* Leaves the buffer without a terminating NUL. */
static inline void
put_varint(StringInfo buffer, uint64 value)
{
	uint8 *next;

	if (unlikely(buffer->maxlen - buffer->len <= MAX_VARINT_BYTES))
		enlargeStringInfo(buffer, MAX_VARINT_BYTES);
	next = (uint8 *) buffer->data + buffer->len;
	for (; value >= 0x80; value >>= 7)
		*next++ = (uint8) value | 0x80;
	*next++ = value;
	buffer->len = (char *) next - buffer->data;
}

static inline void
put_signed(StringInfo buffer, int64 value)
{
	put_varint(buffer, zigzag(value));
}

static inline void
put_bytes(StringInfo buffer, Slice bytes)
{
	enlargeStringInfo(buffer, bytes.len);
	copy_bytes(buffer->data + buffer->len, bytes.data, bytes.len);
	buffer->len += bytes.len;
}

/* Its length, then its bytes. */
static inline void
put_string(StringInfo buffer, Slice string)
{
	put_varint(buffer, string.len);
	put_bytes(buffer, string);
}

static inline Slice
buffer_contents(const StringInfoData *buffer)
{
	return (Slice){buffer->data, buffer->len};
}

typedef struct Cursor
{
	const uint8 *next;
	const uint8 *end;
} Cursor;

static inline Cursor
cursor_over(Slice bytes)
{
	return (Cursor){(const uint8 *) bytes.data, (const uint8 *) bytes.data + bytes.len};
}

static inline size_t
cursor_remaining(const Cursor *cursor)
{
	return cursor->end - cursor->next;
}

/* False if the number is cut short or too long. */
static inline bool
cursor_varint(Cursor *cursor, uint64 *value)
{
	uint64 result = 0;

	/* Most take one byte or two, in no order that a branch could predict. */
	if (likely(cursor->end - cursor->next >= 2 && (cursor->next[0] & cursor->next[1]) < 0x80))
	{
		uint32 is_long = cursor->next[0] >> 7;

		*value = (cursor->next[0] & 0x7f) | (cursor->next[1] << 7 & -is_long);
		cursor->next += 1 + is_long;
		return true;
	}
	for (int shift = 0; shift < 64 && cursor->next < cursor->end; shift += 7)
	{
		uint8 byte = *cursor->next++;

		result |= (uint64) (byte & 0x7f) << shift;
		if (byte < 0x80)
		{
			*value = result;
			return true;
		}
	}
	return false;
}

/* The same for a column whose numbers seldom need a second byte. */
static inline bool
cursor_small_varint(Cursor *cursor, uint64 *value)
{
	if (unlikely(cursor->next == cursor->end || *cursor->next >= 0x80))
		return cursor_varint(cursor, value);
	*value = *cursor->next++;
	return true;
}

/* False if there are not that many bytes. */
static inline bool
cursor_bytes(Cursor *cursor, uint64 len, Slice *bytes)
{
	if (unlikely(len > cursor_remaining(cursor)))
		return false;
	*bytes = (Slice){(const char *) cursor->next, len};
	cursor->next += len;
	return true;
}

/* Reads what put_string wrote.  False if it is cut short. */
static inline bool
cursor_string(Cursor *cursor, Slice *string)
{
	uint64 len;

	return cursor_varint(cursor, &len) && cursor_bytes(cursor, len, string);
}

#endif
