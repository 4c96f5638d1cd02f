/*
 * slice.h
 *	  A run of bytes that something else owns.
 *
 * Strings in profiles may hold NULs, so they are never C strings.
 */
#ifndef PPROF_SLICE_H
#define PPROF_SLICE_H

typedef struct Slice
{
	const char *data;
	size_t len;
} Slice;

#define SLICE(literal) ((Slice){(literal), sizeof(literal) - 1})
#define BYTES_OF(object) ((Slice){(const char *) &(object), sizeof(object)})

static inline Slice
slice_from_cstring(const char *string)
{
	return (Slice){string, strlen(string)};
}

static inline bool
slice_equal(Slice a, Slice b)
{
	return a.len == b.len && (a.len == 0 || memcmp(a.data, b.data, a.len) == 0);
}

/* Bytewise order; a prefix sorts first. */
static inline int
slice_compare(Slice a, Slice b)
{
	size_t shorter = Min(a.len, b.len);
	int order = shorter == 0 ? 0 : memcmp(a.data, b.data, shorter);

	return order != 0 ? order : (a.len > b.len) - (a.len < b.len);
}

static inline bool
slice_starts_with(Slice slice, Slice prefix)
{
	return slice.len >= prefix.len && slice_equal((Slice){slice.data, prefix.len}, prefix);
}

static inline bool
slice_ends_with(Slice slice, Slice suffix)
{
	return slice.len >= suffix.len &&
		   slice_equal((Slice){slice.data + slice.len - suffix.len, suffix.len}, suffix);
}

static inline Slice
slice_before(Slice text, const char *end)
{
	return (Slice){text.data, end - text.data};
}

static inline Slice
slice_from(Slice text, const char *start)
{
	return (Slice){start, text.data + text.len - start};
}

/* Remove the prefix or suffix and return true, if it is there. */
extern bool slice_skip(Slice *text, Slice prefix);
extern bool slice_chop(Slice *text, Slice suffix);

/* Where a string first or last occurs, or NULL. */
extern const char *slice_find(Slice text, Slice wanted);
extern const char *slice_find_last(Slice text, Slice wanted);

static inline bool
slice_contains(Slice text, Slice wanted)
{
	return slice_find(text, wanted) != NULL;
}

/* What follows the last mark, or precedes the first of some bytes.  All of it if there is none. */
extern Slice slice_after_last(Slice text, Slice mark);
extern Slice slice_up_to_any(Slice text, const char *bytes);

/* With one byte in place of another.  A copy, unless nothing changes. */
extern Slice slice_translate(Slice text, char from, char to);

/* A copy in the current memory context. */
static inline Slice
slice_copy(Slice slice)
{
	char *copy = palloc(slice.len);

	if (slice.len > 0)
		memcpy(copy, slice.data, slice.len);
	return (Slice){copy, slice.len};
}

#endif
