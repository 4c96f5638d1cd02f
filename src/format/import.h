/*
 * import.h
 *	  Reads a file of any format, telling which by its content.
 */
#ifndef PPROF_IMPORT_H
#define PPROF_IMPORT_H

#include "core/profile.h"

/* The file may be compressed.  Text is taken to be UTF-8. */
extern StoredProfile *import_file(Slice file);

#endif
