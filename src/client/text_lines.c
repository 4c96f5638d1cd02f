/*
 * text_lines.c
 *	  The lines of a small text file, however they end.
 */
#include "postgres_fe.h"

#include "client/files.h"
#include "client/text.h"
#include "client/text_lines.h"
#include "common/logging.h"

bool
text_lines_read(const char *path, LineReader read_line, void *data)
{
	struct stat status;
	size_t size;
	char *text = file_read(path, &size, &status);
	const char *problem = NULL;
	char *line = text;
	int number = 0;

	if (text == NULL)
		return false;
	if (starts_with(line, BYTE_ORDER_MARK))
		line += strlen(BYTE_ORDER_MARK);
	while (problem == NULL && line < text + size)
	{
		char *end = line + strcspn(line, "\r\n");
		char *next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : 1);
		bool has_nul = *end == '\0' && end < text + size;

		number++;
		*end = '\0';
		problem = has_nul ? "it is not UTF-8 text" : read_line(data, line);
		line = next;
	}
	if (problem != NULL)
		pg_log_error("%s, line %d: %s", path, number, problem);
	pfree(text);
	return problem == NULL;
}
