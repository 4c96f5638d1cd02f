/*
 * words.c
 *	  Taking a line of text apart at its blanks.
 */
#include "postgres.h"

#include "format/text/words.h"

Slice
slice_trim_end(Slice text)
{
	while (text.len > 0 && is_blank(text.data[text.len - 1]))
		text.len--;
	return text;
}

Slice
slice_trim(Slice text)
{
	while (text.len > 0 && is_blank(text.data[0]))
		text = slice_from(text, text.data + 1);
	return slice_trim_end(text);
}

Slice
slice_without_bom(Slice text)
{
	slice_skip(&text, SLICE("\xef\xbb\xbf"));
	return text;
}

Slice
slice_take_word(Slice *text)
{
	Slice all = slice_trim(*text);
	size_t len = 0;

	while (len < all.len && !is_blank(all.data[len]))
		len++;
	*text = slice_trim(slice_from(all, all.data + len));
	return (Slice){all.data, len};
}

Slice
slice_take_last_word(Slice *text)
{
	Slice all = slice_trim_end(*text);
	size_t start = all.len;

	while (start > 0 && !is_blank(all.data[start - 1]))
		start--;
	*text = slice_trim_end((Slice){all.data, start});
	return slice_from(all, all.data + start);
}

Slice
slice_take_parenthesized(Slice *text)
{
	int depth = 0;

	if (!slice_ends_with(*text, SLICE(")")))
		return SLICE("");
	for (size_t i = text->len; i-- > 0;)
	{
		depth += (text->data[i] == ')') - (text->data[i] == '(');
		if (depth == 0)
		{
			Slice inside = {text->data + i + 1, text->len - i - 2};

			if (i > 0 && !is_blank(text->data[i - 1]))
				break;
			*text = slice_trim((Slice){text->data, i});
			return inside;
		}
	}
	return SLICE("");
}
