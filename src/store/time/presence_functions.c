/*
 * presence_functions.c
 *	  What the store's SQL needs of presence.
 *
 * The row types that these take are in sql/extension/store/schema/types.sql.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "funcapi.h"
#include "pg/args.h"
#include "pg/results.h"
#include "store/access/catalog.h"
#include "store/scan/records.h"
#include "store/time/presence.h"
#include "utils/lsyscache.h"
#include "utils/timestamp.h"
#include "utils/typcache.h"

#define FIELDS 3 /* in each of those row types */

typedef struct RunList
{
	Run *items;
	uint32 count;
	uint32 capacity;
} RunList;

static void
append_runs(RunList *list, Datum array, MemoryContext context)
{
	Records records = records_of(array, FIELDS);

	array_reserve(context, list->items, list->capacity, (size_t) list->count + records.count + 1);
	foreach_index(i, records.count)
	{
		const Datum *fields = record_at(records, i);

		list->items[list->count++] =
			(Run){DatumGetInt64(fields[0]), DatumGetInt64(fields[1]), DatumGetInt64(fields[2])};
	}
}

STORE_FUNCTION_INFO(pprof_runs_transition);
Datum
pprof_runs_transition(PG_FUNCTION_ARGS)
{
	MemoryContext context = aggregate_context(fcinfo);
	RunList *list;

	if (PG_ARGISNULL(1))
		return unchanged_state(fcinfo);
	list = PG_ARGISNULL(0) ? MemoryContextAllocZero(context, sizeof(RunList))
						   : (RunList *) PG_GETARG_POINTER(0);
	append_runs(list, PG_GETARG_DATUM(1), context);
	PG_RETURN_POINTER(list);
}

STORE_FUNCTION_INFO(pprof_runs_final);
Datum
pprof_runs_final(PG_FUNCTION_ARGS)
{
	const RunList *list = (RunList *) PG_GETARG_POINTER(0);
	Run *runs = array_copy(Run, list->items, list->count);
	uint32 count = runs_join(runs, list->count);
	Oid type = get_element_type(get_func_rettype(fcinfo->flinfo->fn_oid));
	TupleDesc columns = lookup_rowtype_tupdesc(type, -1);
	Datum *rows = array_new(Datum, count);

	foreach_index(i, count)
		rows[i] = HeapTupleGetDatum(heap_form_tuple(
			columns,
			(Datum[FIELDS]){Int64GetDatum(runs[i].first), Int64GetDatum(runs[i].last),
							Int64GetDatum(runs[i].snapshots)},
			(bool[FIELDS]){false}));
	ReleaseTupleDesc(columns);
	PG_RETURN_ARRAYTYPE_P(construct_array(rows, count, type, -1, false, TYPALIGN_DOUBLE));
}

static SourceRuns *
sources_of(Records records)
{
	SourceRuns *sources = array_new(SourceRuns, records.count);

	foreach_index(i, records.count)
	{
		const Datum *fields = record_at(records, i);
		RunList list = {0};

		append_runs(&list, fields[1], CurrentMemoryContext);
		sources[i] = (SourceRuns){DatumGetInt64(fields[0]), list.items,
								  runs_join(list.items, list.count), DatumGetInt64(fields[2])};
	}
	return sources;
}

STORE_FUNCTION_INFO(pprof_shares);
Datum
pprof_shares(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	Records sources = records_of(PG_GETARG_DATUM(0), FIELDS);
	Records records = records_of(PG_GETARG_DATUM(1), FIELDS);
	Visit *visits = array_new(Visit, records.count);
	const double *shares;

	foreach_index(i, records.count)
	{
		const Datum *fields = record_at(records, i);

		visits[i] =
			(Visit){DatumGetInt64(fields[0]), DatumGetInt64(fields[1]), DatumGetInt64(fields[2])};
	}
	shares = presence_shares(sources_of(sources), sources.count, visits, records.count,
							 PG_GETARG_BOOL(2));
	foreach_index(i, records.count)
	{
		row_begin(rows);
		row_end(rows,
				(Datum[]){record_at(records, i)[0], record_at(records, i)[1],
						  Float8GetDatum(shares[i])},
				NULL);
	}
	return (Datum) 0;
}

STORE_FUNCTION_INFO(pprof_stays);
Datum
pprof_stays(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	Records records = records_of(PG_GETARG_DATUM(0), FIELDS);
	const SourceRuns *sources = stays_as_solid_runs(sources_of(records), records.count);

	foreach_index(source, records.count)
		foreach_index(i, sources[source].nruns)
		{
			const Run *run = &sources[source].runs[i];

			row_begin(rows);
			row_end(rows,
					(Datum[]){Int64GetDatum(sources[source].source),
							  TimestampTzGetDatum(run->first), TimestampTzGetDatum(run->last)},
					NULL);
		}
	return (Datum) 0;
}
