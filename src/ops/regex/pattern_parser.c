/*
 * pattern_parser.c
 *	  What the files that translate a pattern share.
 */
#include "postgres.h"

#include "core/text.h"
#include "ops/regex/pattern_parser.h"

void
report_bad_pattern(Slice source, const char *place, const char *problem)
{
	ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("invalid regular expression in %s: %s", place, problem),
			errdetail("The pattern is \"%s\".", text_for_message(source)));
}

Slice
take_span(Slice *text, const char *set, size_t limit)
{
	Slice span = {text->data, 0};

	while (span.len < Min(text->len, limit) && is_in_set(span.data[span.len], set))
		span.len++;
	*text = slice_from(*text, span.data + span.len);
	return span;
}

Slice
take_name(Slice *text)
{
	return take_span(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_",
					 SIZE_MAX);
}
