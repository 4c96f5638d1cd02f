/*
 * text.c
 *	  Converting between stored and shown strings.
 */
#include "postgres.h"

#include "catalog/namespace.h"
#include "core/text.h"
#include "core/varint.h"
#include "mb/pg_wchar.h"

#define MAX_MESSAGE_BYTES 200

/* Whether the database takes UTF-8 as it is. */
static bool
database_holds_utf8(void)
{
	return GetDatabaseEncoding() == PG_UTF8 || GetDatabaseEncoding() == PG_SQL_ASCII;
}

static bool
is_plain_ascii(Slice string)
{
	uint8 stray = 0;

	/* The high bit ends up set for a NUL and for a byte above 127. */
	for (size_t i = 0; i < string.len; i++)
		stray |= (uint8) string.data[i] | (uint8) (string.data[i] - 1);
	return stray < 0x80;
}

/* Appends as much as the database can hold, and returns how many bytes that was. */
static size_t
append_convertible(StringInfo shown, Slice stored, Oid conversion)
{
	size_t room;
	int done;

	if (database_holds_utf8())
	{
		done = pg_encoding_verifymbstr(PG_UTF8, stored.data, stored.len);
		appendBinaryStringInfo(shown, stored.data, done);
		return done;
	}
	if (!IS_HIGHBIT_SET(stored.data[0]) && stored.data[0] != '\0')
	{
		appendStringInfoChar(shown, stored.data[0]);
		return 1;
	}
	if (!OidIsValid(conversion))
		return 0;

	room = stored.len * MAX_CONVERSION_GROWTH + 1;
	enlargeStringInfo(shown, room);
	done =
		pg_do_encoding_conversion_buf(conversion, PG_UTF8, GetDatabaseEncoding(),
									  (unsigned char *) unconstify(char *, stored.data), stored.len,
									  (unsigned char *) shown->data + shown->len, room, true);
	shown->len += strlen(shown->data + shown->len);
	return done;
}

Slice
text_shown(Slice stored)
{
	Oid conversion = InvalidOid;
	StringInfoData shown;

	if (is_plain_ascii(stored))
		return stored;
	if (!database_holds_utf8())
		conversion = FindDefaultConversionProc(PG_UTF8, GetDatabaseEncoding());
	else if ((size_t) pg_encoding_verifymbstr(PG_UTF8, stored.data, stored.len) == stored.len)
		return stored;

	initStringInfo(&shown);
	for (size_t done = 0; done < stored.len;)
	{
		/* Verifying starts afresh after each bad byte, so keep its runs short. */
		Slice run = {stored.data + done, Min(stored.len - done, 256)};
		size_t converted = append_convertible(&shown, run, conversion);

		CHECK_FOR_INTERRUPTS();
		if (converted == 0)
			appendStringInfo(&shown, "\\x%02x", (uint8) run.data[0]);
		done += Max(converted, 1);
	}
	stored = slice_copy(buffer_contents(&shown));
	pfree(shown.data);
	return stored;
}

Slice
text_stored(Slice database_text)
{
	char *converted;

	if (database_holds_utf8() || is_plain_ascii(database_text))
		return database_text;
	converted = pg_server_to_any(database_text.data, database_text.len, PG_UTF8);
	return converted == database_text.data ? database_text : slice_from_cstring(converted);
}

StringTable
text_shown_table(StringTable stored)
{
	StringTable shown = {array_new(Slice, stored.count), stored.count};

	foreach_index(i, stored.count)
		shown.items[i] = text_shown(stored.items[i]);
	return shown;
}

bool
text_take_character(Slice *stored, uint32 *code)
{
	int len = 1;

	*code = (uint8) stored->data[0];
	if (IS_HIGHBIT_SET(*code))
	{
		len = pg_encoding_verifymbchar(PG_UTF8, stored->data,
									   Min(stored->len, MAX_MULTIBYTE_CHAR_LEN));
		*code = len > 0 ? utf8_to_unicode((const unsigned char *) stored->data) : 0xFFFD;
	}
	*stored = slice_from(*stored, stored->data + Max(len, 1));
	return len > 0;
}

char *
text_for_message(Slice stored)
{
	Slice shown;
	int len;

	if (stored.len == 0)
		return pstrdup("");
	shown = text_shown((Slice){stored.data, Min(stored.len, 4 * MAX_MESSAGE_BYTES)});
	len = pg_mbcliplen(shown.data, shown.len, MAX_MESSAGE_BYTES);
	return psprintf("%.*s%s", len, shown.data, (size_t) len < shown.len ? "..." : "");
}
