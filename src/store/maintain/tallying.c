/*
 * tallying.c
 *	  Making the tallies of some packed rollups.
 *
 * It takes any bytes, so it reads their dictionary with its caller's rights.
 */
#include "postgres.h"

#include "pack/tallies.h"
#include "pg/results.h"
#include "store/access/catalog.h"
#include "store/scan/dictionary_cache.h"
#include "store/scan/records.h"

STORE_FUNCTION_INFO(pprof_tallies_of);
Datum
pprof_tallies_of(PG_FUNCTION_ARGS)
{
	Dictionary *dictionary = dictionary_fetch(PG_GETARG_NAME(0), PG_GETARG_INT64(1));
	Fields series = fields_of(PG_GETARG_DATUM(2), "series_id");
	Fields samples = fields_of(PG_GETARG_DATUM(2), "samples");
	int64 *series_ids = array_new(int64, series.count);
	PackedRow **rows = array_new(PackedRow *, series.count);
	Datum tallies[NTALLY_KINDS];

	foreach_index(i, series.count)
	{
		series_ids[i] = DatumGetInt64(series.items[i]);
		rows[i] = row_open(PG_DETOAST_DATUM_PACKED(samples.items[i]), dictionary);
		row_stacks(rows[i]); /* now, so that they outlast the scratch memory */
	}
	for (TallyKind kind = 0; kind < NTALLY_KINDS; kind++)
	{
		MemoryContext scratch = scratch_begin();

		tallies[kind] =
			scratch_end(scratch, tally_write(kind, dictionary, series_ids, rows, series.count));
	}
	return record_datum(fcinfo, tallies, NULL);
}
