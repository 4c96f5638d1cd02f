/*
 * format.c
 *	  What sniffers and readers share.
 */
#include "postgres.h"

#include "format/format.h"
#include "format/text/words.h"
#if PG_VERSION_NUM >= 160000
#include "varatt.h"
#endif

void
imported_add(Imported *imported, const StoredProfile *profile, const FileLabel *labels,
			 uint32 nlabels)
{
	MemoryContext caller;
	FileLabel *copies;

	imported->bytes += VARSIZE(profile);
	foreach_index(i, nlabels)
		imported->bytes += sizeof(FileLabel) + labels[i].key.len + labels[i].text.len;
	check_limit(nlabels, MAX_SAMPLE_LABELS, "labels");
	check_limit(imported->count + 1, MAX_FILE_PROFILES, "profiles in its file");
	check_limit(imported->bytes, MAX_IMPORTED_BYTES, "bytes in the profiles of its file");

	caller = MemoryContextSwitchTo(imported->context);
	copies = array_new(FileLabel, nlabels);
	foreach_index(i, nlabels)
		copies[i] = (FileLabel){slice_copy(labels[i].key), slice_copy(labels[i].text)};
	array_reserve(imported->context, imported->items, imported->capacity, imported->count + 1);
	imported->items[imported->count++] =
		(ImportedProfile){array_copy_bytes(profile, VARSIZE(profile)), copies, nlabels};
	MemoryContextSwitchTo(caller);
}

static bool
opens_json_object(Slice line)
{
	return slice_skip(&line, SLICE("{")) && (line.len == 0 || slice_trim(line).data[0] == '"');
}

bool
glimpse_has_json_key(const Glimpse *glimpse, const char *key)
{
	Slice quoted = slice_from_cstring(psprintf("\"%s\"", key));
	Slice rest = glimpse->file;

	if (!opens_json_object(glimpse->first_line))
		return false;
	for (const char *found; (found = slice_find(rest, quoted)) != NULL;)
	{
		CHECK_FOR_INTERRUPTS();
		rest = slice_from(rest, found + quoted.len);
		while (rest.len > 0 && (is_blank(rest.data[0]) || rest.data[0] == '\n'))
			rest = slice_from(rest, rest.data + 1);
		if (slice_starts_with(rest, SLICE(":")))
			return true;
	}
	return false;
}
