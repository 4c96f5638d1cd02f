/*
 * import.h
 *	  Reads a file of any format.
 */
#ifndef PPROF_IMPORT_H
#define PPROF_IMPORT_H

#include "format/format.h"

/* Raises 22023 for a name that no format which is read has. */
extern const Format *format_named(Slice name);

/* What a file that is not compressed looks like: at the least, pprof or some other text. */
extern const Format *format_sniff(Slice file);

/* The file may be compressed, or UTF-16.  A NULL format is told by its content. */
extern Imported import_all(Slice file, const Format *format);

/* The same for a file that must have one profile. */
extern StoredProfile *import_one(Slice file, const Format *format);

/* Text of no format that is known. */
extern const Format other_text_format;

#endif
