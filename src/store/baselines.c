/*
 * baselines.c
 *	  Taking a cumulative source's delta, and the next entry of its baseline.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "ops/delta.h"
#include "pg/args.h"
#include "pg/results.h"

/* NULL if there are no entries. */
static LedgerLog *
log_arg(FunctionCallInfo fcinfo, int n)
{
	Datum *elements;
	Slice *entries;
	int count;

	require_arg(fcinfo, n, "entries");
	deconstruct_array(PG_GETARG_ARRAYTYPE_P(n), BYTEAOID, -1, false, TYPALIGN_INT, &elements, NULL,
					  &count);
	entries = array_new(Slice, count);
	foreach_index(i, (uint32) count)
		entries[i] = datum_bytes(elements[i]);
	return count > 0 ? ledger_log_read(entries, count) : NULL;
}

PG_FUNCTION_INFO_V1(pprof_advance_baseline);
Datum
pprof_advance_baseline(PG_FUNCTION_ARGS)
{
	LedgerLog *log;
	LoggedAdvance step;

	require_arg(fcinfo, 3, "cur");
	require_arg(fcinfo, 4, "same_clock");
	if (PG_ARGISNULL(1))
		log = log_arg(fcinfo, 0);
	else
		log = log_of_snapshots(PG_GETARG_PROFILE(1, PART_ALL),
							   PG_ARGISNULL(2) ? NULL : PG_GETARG_PROFILE(2, PART_ALL));
	step = profile_advance_log(log, PG_GETARG_PROFILE(3, PART_ALL), PG_GETARG_BOOL(4));
	return record_datum(fcinfo,
						(Datum[]){PointerGetDatum(step.delta), bytea_datum(step.entry),
								  Int32GetDatum(step.place), BoolGetDatum(step.restarted)},
						NULL);
}
