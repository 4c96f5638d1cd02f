/*
 * utf16.h
 *	  Text as PowerShell's redirection saves it.
 */
#ifndef PPROF_UTF16_H
#define PPROF_UTF16_H

#include "format/format.h"

/* A file that does not start with its byte order mark is returned as it is. */
extern Slice utf16_to_utf8(Slice file);

extern const Format utf16_format;

#endif
