/*
 * json_text.c
 *	  Writing JSON.
 */
#include "postgres_fe.h"

#include "client/json_text.h"

void
append_json_string(StringInfo json, const char *text)
{
	appendStringInfoChar(json, '"');
	for (; *text != '\0'; text++)
		if (*text == '"' || *text == '\\')
			appendStringInfo(json, "\\%c", *text);
		else if ((uint8) *text < ' ')
			appendStringInfo(json, "\\u%04x", *text);
		else
			appendStringInfoCharMacro(json, *text);
	appendStringInfoChar(json, '"');
}
