/*
 * unpacking.c
 *	  A packed row's profile, and its summary of labels, for the views.
 *
 * These take a row's key, not its bytes, and read it with their caller's rights.
 */
#include "postgres.h"

#include "core/writer.h"
#include "pg/args.h"
#include "pg/results.h"
#include "store/access/catalog.h"
#include "store/access/language.h"
#include "store/ingest/label_summary.h"
#include "store/scan/dictionary_cache.h"
#include "utils/datum.h"

/* The store, level, series, snapshot and time */
#define KEY_ARGS 5

typedef struct FoundRow
{
	MemoryContext context;
	int64 dictionary_id;
	PackedValues values;
	PackedRow *row;
	CachedDictionary *cached;
} FoundRow;

static Packed *
copy_unless_null(Datum value, bool is_null)
{
	return is_null ? NULL : pg_detoast_datum_copy((Packed *) DatumGetPointer(value));
}

static void
take_row(void *argument, const Datum *values, const bool *nulls)
{
	FoundRow *found = argument;
	MemoryContext caller = MemoryContextSwitchTo(found->context);

	found->dictionary_id = nulls[0] ? 0 : DatumGetInt64(values[0]);
	found->values = (PackedValues){copy_unless_null(values[1], nulls[1]),
								   copy_unless_null(values[2], nulls[2])};
	MemoryContextSwitchTo(caller);
}

/* The dictionaries stay open from one row of a statement to the next. */
static DictionaryCache *
cache_of(FunctionCallInfo fcinfo)
{
	DictionaryCache *cache = fcinfo->flinfo->fn_extra;
	MemoryContext caller;

	if (cache != NULL && strcmp(NameStr(cache->store), NameStr(*PG_GETARG_NAME(0))) == 0)
		return cache;
	if (cache != NULL)
		dictionary_cache_close_all(cache);
	caller = MemoryContextSwitchTo(fcinfo->flinfo->fn_mcxt);
	if (cache == NULL)
		fcinfo->flinfo->fn_extra = cache = palloc(sizeof(DictionaryCache));
	dictionary_cache_init(cache, PG_GETARG_NAME(0), NULL, NULL);
	MemoryContextSwitchTo(caller);
	return cache;
}

static FoundRow
find_row(FunctionCallInfo fcinfo)
{
	FoundRow found = {CurrentMemoryContext};

	store_read("packed_row", fcinfo->args, take_row, &found);
	if (found.values.samples != NULL)
		found.row = dictionary_cache_open_row(cache_of(fcinfo), found.dictionary_id,
											  found.values.samples, &found.cached);
	fcinfo->isnull = found.row == NULL;
	return found;
}

STORE_FUNCTION_INFO(pprof_unpack);
Datum
pprof_unpack(PG_FUNCTION_ARGS)
{
	MemoryContext scratch = scratch_begin();
	FoundRow found = find_row(fcinfo);

	return scratch_end(scratch,
					   found.row == NULL
						   ? NULL
						   : profile_store(cached_unpack(found.cached, found.row, found.values)));
}

static Jsonb *
summarize_row(PackedRow *row, PackedValues values, StringTable span_labels)
{
	Profile profile = *unpack_labels(row, values);

	profile.header = row->profile.header;
	profile.nsamples = row->profile.nsamples;
	profile.sample_label_sets = unconstify(uint32 *, row_sample_sets(row));
	for (int type = 0; type < profile.header.ntypes; type++)
		profile.values[type] = unconstify(int64 *, row_values(row, type));
	return summarize_labels(&profile, span_labels);
}

STORE_FUNCTION_INFO(pprof_unpack_labels);
Datum
pprof_unpack_labels(PG_FUNCTION_ARGS)
{
	MemoryContext scratch = scratch_begin();
	FoundRow found = find_row(fcinfo);

	return scratch_end(
		scratch, found.row == NULL
					 ? NULL
					 : summarize_row(found.row, found.values, span_labels_arg(fcinfo, KEY_ARGS)));
}
