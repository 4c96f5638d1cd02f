/*
 * text_lines.h
 *	  The lines of a small text file, however they end.
 */
#ifndef PGPPROF_TEXT_LINES_H
#define PGPPROF_TEXT_LINES_H

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* May change the line, and returns what is wrong with it, or NULL. */
typedef const char *(*LineReader)(void *data, char *line);

/* Stops at the first problem, logs it with its place, and returns false. */
extern bool text_lines_read(const char *path, LineReader read_line, void *data);

#endif
