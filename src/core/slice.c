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

Slice
slice_after_last(Slice text, Slice mark)
{
	const char *found = slice_find_last(text, mark);

	return found != NULL ? slice_from(text, found + mark.len) : text;
}

Slice
slice_up_to_any(Slice text, const char *bytes)
{
	for (; *bytes != '\0' && text.len > 0; bytes++)
	{
		const char *found = memchr(text.data, *bytes, text.len);

		if (found != NULL)
			text = slice_before(text, found);
	}
	return text;
}

Slice
slice_translate(Slice text, char from, char to)
{
	char *copy;

	if (text.len == 0 || memchr(text.data, from, text.len) == NULL)
		return text;
	copy = palloc(text.len);
	for (size_t i = 0; i < text.len; i++)
		copy[i] = (char) (text.data[i] == from ? to : text.data[i]);
	return (Slice){copy, text.len};
}
