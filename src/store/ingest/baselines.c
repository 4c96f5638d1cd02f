/*
 * baselines.c
 *	  Taking a cumulative source's delta, and the next entry of its baseline.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "core/ledger_concealment.h"
#include "ops/merge/delta.h"
#include "pg/args.h"
#include "pg/results.h"
#include "store/access/catalog.h"

/* NULL if there are no entries. */
static LedgerLog *
log_arg(FunctionCallInfo fcinfo, int n)
{
	Datum *elements;
	Slice *entries;
	int count;

	deconstruct_array(PG_GETARG_ARRAYTYPE_P(n), BYTEAOID, -1, false, TYPALIGN_INT, &elements, NULL,
					  &count);
	entries = array_new(Slice, count);
	foreach_index(i, (uint32) count)
		entries[i] = datum_bytes(elements[i]);
	return count > 0 ? ledger_log_read(entries, count) : NULL;
}

STORE_FUNCTION_INFO(pprof_advance_baseline);
Datum
pprof_advance_baseline(PG_FUNCTION_ARGS)
{
	Advance step =
		profile_advance(log_arg(fcinfo, 0), PG_GETARG_PROFILE(1, PART_ALL), PG_GETARG_BOOL(2));

	return record_datum(fcinfo,
						(Datum[]){PointerGetDatum(step.delta), bytea_datum(step.entry),
								  Int32GetDatum(step.place), BoolGetDatum(step.restarted)},
						NULL);
}

STORE_FUNCTION_INFO(pprof_concealed_baseline);
Datum
pprof_concealed_baseline(PG_FUNCTION_ARGS)
{
	const LedgerLog *log = log_arg(fcinfo, 0);

	if (log == NULL)
		PG_RETURN_NULL();
	return bytea_datum(
		ledger_log_write(ledger_log_create(ledger_conceal(ledger_log_ledger(log))), &(uint32){0}));
}

STORE_FUNCTION_INFO(pprof_first_baseline_entry);
Datum
pprof_first_baseline_entry(PG_FUNCTION_ARGS)
{
	require_arg(fcinfo, 0, "last");
	return bytea_datum(first_log_entry(PG_GETARG_PROFILE(0, PART_ALL),
									   PG_ARGISNULL(1) ? NULL : PG_GETARG_PROFILE(1, PART_ALL)));
}
