/*
 * text.c
 *	  Text that is safe to show.
 */
#include "postgres_fe.h"

#include "client/text.h"
#include "mb/pg_wchar.h"

static bool
is_control(const uint8 *character)
{
	return character[0] < ' ' || character[0] == 0x7f ||
		   (character[0] == 0xc2 && character[1] < 0xa0);
}

/* The second byte of a control character is not UTF-8 by itself. */
void
append_printable(StringInfo out, const char *text, size_t length)
{
	for (const char *end = text + length; text < end;)
	{
		int bytes = pg_encoding_verifymbchar(PG_UTF8, text, (int) (end - text));

		if (bytes > 0 && !is_control((const uint8 *) text))
		{
			appendBinaryStringInfo(out, text, bytes);
			text += bytes;
		}
		else
			appendStringInfo(out, "\\x%02x", (uint8) *text++);
	}
}

char *
printable(const char *text)
{
	StringInfoData out;

	initStringInfo(&out);
	append_printable(&out, text, strlen(text));
	return out.data;
}
