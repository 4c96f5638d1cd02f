/*
 * format.h
 *	  What a format of profiles has to give, and what its reader hands back.
 *
 * A reader gets a file that is no longer compressed, and whose text is UTF-8.
 * It works in a memory context that is thrown away, so it need free only what
 * would otherwise grow with the file.  Its errors name the format and the place.
 */
#ifndef PPROF_FORMAT_H
#define PPROF_FORMAT_H

#include "core/profile.h"

#define MAX_FILE_PROFILES 65536U
#define MAX_IMPORTED_BYTES ((size_t) 512 << 20) /* as they are stored, with their labels */

/* A label of a whole profile.  Both are stored strings. */
typedef struct FileLabel
{
	Slice key;
	Slice text;
} FileLabel;

#define TYPE_LABEL SLICE("__name__")

typedef struct ImportedProfile
{
	StoredProfile *profile;
	FileLabel *labels;
	uint32 nlabels;
} ImportedProfile;

typedef struct Imported
{
	MemoryContext context;
	ImportedProfile *items;
	uint32 count;
	uint32 capacity;
	size_t bytes;
} Imported;

/*
 * Copies both.  Of labels with the same key the last wins, and an empty text is no label.
 * TYPE_LABEL is needed only where pprof_type would not tell.
 */
extern void imported_add(Imported *imported, const StoredProfile *profile, const FileLabel *labels,
						 uint32 nlabels);

/* What a sniffer looks at. */
typedef struct Glimpse
{
	Slice file;
	bool is_text;
	Slice first_line; /* of a text: trimmed, and not a comment; else empty */
} Glimpse;

typedef struct Format
{
	const char *name;

	/* Must not fail.  NULL for a format that is read only when it is named. */
	bool (*sniff)(const Glimpse *glimpse);

	/* NULL for what is only told apart, to be refused. */
	void (*read)(Slice file, Imported *imported);

	/* What to do with such a file where it is not read. */
	const char *hint;
} Format;

/* For sniffers: whether it is a JSON object with this key, at any depth. */
extern bool glimpse_has_json_key(const Glimpse *glimpse, const char *key);

/* The lines of a text that a sniffer may look at. */
#define MAX_SNIFFED_LINES 1000

#endif
