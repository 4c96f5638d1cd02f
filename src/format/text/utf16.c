/*
 * utf16.c
 *	  Turning UTF-16 into UTF-8.
 */
#include "postgres.h"

#include <iconv.h>

#include "core/varint.h"
#include "format/text/utf16.h"

/* The most that is written between checks for interrupts. */
#define STEP_BYTES (1 << 20)

static bool
is_utf16(const Glimpse *glimpse)
{
	return slice_starts_with(glimpse->file, SLICE("\xff\xfe")) ||
		   slice_starts_with(glimpse->file, SLICE("\xfe\xff"));
}

const Format utf16_format = {
	"UTF-16", is_utf16, NULL,
	"It looks like UTF-16 text, which pprof_import reads. A binary file that a shell redirected as text is lost."};

static void
convert(iconv_t converter, Slice file, StringInfo text)
{
	char *next = unconstify(char *, file.data);

	for (size_t left = file.len; left > 0 && continue_unless_interrupted();)
	{
		size_t room = STEP_BYTES;
		char *end;

		enlargeStringInfo(text, STEP_BYTES);
		end = text->data + text->len;
		if (iconv(converter, &next, &left, &end, &room) == (size_t) -1 && errno != E2BIG)
			ereport(ERROR, errcode(ERRCODE_CHARACTER_NOT_IN_REPERTOIRE),
					errmsg("invalid UTF-16 at byte %zu", file.len - left));
		text->len += STEP_BYTES - room;
		check_limit(text->len, MAX_FILE_BYTES, "bytes as UTF-8");
	}
}

Slice
utf16_to_utf8(Slice file)
{
	StringInfo text;
	iconv_t converter;

	if (!is_utf16(&(Glimpse){file}))
		return file;
	text = makeStringInfo();
	converter = iconv_open("UTF-8", "UTF-16");
	if ((intptr_t) converter == -1)
		elog(ERROR, "could not set up iconv: %m");
	PG_TRY();
	{
		convert(converter, file, text);
	}
	PG_FINALLY();
	{
		iconv_close(converter);
	}
	PG_END_TRY();
	return buffer_contents(text);
}
