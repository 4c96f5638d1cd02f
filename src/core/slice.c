/*
 * slice.c
 *	  Looking for one run of bytes in another.
 */
#include "postgres.h"

#include "core/slice.h"

bool
slice_skip(Slice *text, Slice prefix)
{
	if (!slice_starts_with(*text, prefix))
		return false;
	*text = slice_from(*text, text->data + prefix.len);
	return true;
}

bool
slice_chop(Slice *text, Slice suffix)
{
	if (!slice_ends_with(*text, suffix))
		return false;
	text->len -= suffix.len;
	return true;
}

const char *
slice_find(Slice text, Slice wanted)
{
	return text.len < wanted.len ? NULL : memmem(text.data, text.len, wanted.data, wanted.len);
}

const char *
slice_find_last(Slice text, Slice wanted)
{
	for (; text.len >= wanted.len; text.len--)
		if (text.data[text.len - 1] == wanted.data[wanted.len - 1] && slice_ends_with(text, wanted))
			return text.data + text.len - wanted.len;
	return NULL;
}
