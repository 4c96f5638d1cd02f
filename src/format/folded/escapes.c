/*
 * escapes.c
 *	  Names that would break a line of folded stacks apart.
 */
#include "postgres.h"

#include "core/varint.h"
#include "format/folded/escapes.h"
#include "format/text/numbers.h"
#include "format/text/words.h"

#define ESCAPE_BYTES 4

static bool
is_escapable(uint64 c)
{
	return c == ';' || c == '\n' || c == '#' || (c < 0x80 && is_blank((char) c));
}

/*
 * The byte that the escape at name.data[start] stands for, or 0 if that is no
 * escape.  \x5c is one only where a plain backslash would start another, so
 * that other backslashes mean themselves, as they do to every other tool.
 */
static char
escaped_byte(Slice name, size_t start)
{
	uint64 c = '\\';
	size_t next = start + 1;

	if (name.data[start] != '\\')
		return 0;
	for (; c == '\\'; next += ESCAPE_BYTES - 1)
		if (name.len - next < ESCAPE_BYTES - 1 || name.data[next] != 'x' ||
			!parse_hex((Slice){name.data + next + 1, 2}, &c))
			return 0;
	if (!is_escapable(c))
		return 0;
	return (char) (next - start == ESCAPE_BYTES ? c : '\\');
}

Slice
folded_unescape(Slice name, StringInfo buffer)
{
	if (likely(memchr(name.data, '\\', name.len) == NULL))
		return name;
	resetStringInfo(buffer);
	for (size_t i = 0; i < name.len; i++)
	{
		char c = escaped_byte(name, i);

		if (c != 0)
			i += ESCAPE_BYTES - 1;
		else
			c = name.data[i];
		appendStringInfoCharMacro(buffer, c);
	}
	return buffer_contents(buffer);
}

/* Blanks and "#" matter only at the ends of a line, which any name may be at. */
Slice
folded_escape(Slice name)
{
	StringInfoData escaped;
	Slice result = name;

	initStringInfo(&escaped);
	for (size_t i = 0; i < name.len; i++)
	{
		char c = name.data[i];

		if (c == ';' || c == '\n' || c == '\r' || escaped_byte(name, i) != 0 ||
			(is_blank(c) && (i == 0 || i + 1 == name.len)) ||
			(c == '#' && i == 0 && (name.len == 1 || is_blank(name.data[1]))))
			appendStringInfo(&escaped, "\\x%02x", c);
		else
			appendStringInfoCharMacro(&escaped, c);
	}
	if ((size_t) escaped.len != name.len)
		result = slice_copy(buffer_contents(&escaped));
	pfree(escaped.data);
	return result;
}
