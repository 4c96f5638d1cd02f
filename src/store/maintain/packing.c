/*
 * packing.c
 *	  The type _pprof.packed, and what maintenance needs to make values of it.
 *
 * The aggregates here take any bytes, so they read dictionaries with their caller's rights.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "funcapi.h"
#include "pack/scrub.h"
#include "pg/args.h"
#include "pg/results.h"
#include "store/access/catalog.h"
#include "store/ingest/label_summary.h"
#include "store/scan/dictionary_cache.h"
#include "utils/builtins.h"
#include "utils/datum.h"
#include "utils/lsyscache.h"

static Datum
checked(Datum bytes)
{
	envelope_check((Packed *) DatumGetPointer(bytes));
	return bytes;
}

PG_FUNCTION_INFO_V1(pprof_packed_in);
Datum
pprof_packed_in(PG_FUNCTION_ARGS)
{
	return checked(byteain(fcinfo));
}

PG_FUNCTION_INFO_V1(pprof_packed_recv);
Datum
pprof_packed_recv(PG_FUNCTION_ARGS)
{
	return checked(bytearecv(fcinfo));
}

/* The aggregates both start with the store and the dictionary. */
static Dictionary *
dictionary_args(FunctionCallInfo fcinfo)
{
	require_arg(fcinfo, 1, "store");
	require_arg(fcinfo, 2, "dictionary");
	return dictionary_fetch(PG_GETARG_NAME(1), PG_GETARG_INT64(2));
}

typedef struct Batch
{
	Dictionary *dictionary;
	Packer *packer;
	ArrayBuildState *samples;
	ArrayBuildState *details;
} Batch;

static Batch *
batch_create(FunctionCallInfo fcinfo)
{
	MemoryContext context = aggregate_context(fcinfo);
	MemoryContext caller = MemoryContextSwitchTo(context);
	Batch *batch = palloc(sizeof(Batch));
	StringTable span_labels = span_labels_arg(fcinfo, 4);

	foreach_index(i, span_labels.count)
		span_labels.items[i] = slice_copy(span_labels.items[i]);
	batch->dictionary = dictionary_args(fcinfo);
	batch->packer = packer_create(batch->dictionary, span_labels);
	batch->samples = initArrayResult(BYTEAOID, context, false);
	batch->details = initArrayResult(BYTEAOID, context, false);
	MemoryContextSwitchTo(caller);
	return batch;
}

STORE_FUNCTION_INFO(pprof_pack_transition);
Datum
pprof_pack_transition(PG_FUNCTION_ARGS)
{
	Batch *batch = PG_ARGISNULL(0) ? batch_create(fcinfo) : (Batch *) PG_GETARG_POINTER(0);
	PackedValues values;

	require_arg(fcinfo, 3, "profile");
	values = packer_add(batch->packer, PG_GETARG_PROFILE(3, PART_ALL));
	accumArrayResult(batch->samples, PointerGetDatum(values.samples), false, BYTEAOID,
					 batch->samples->mcontext);
	accumArrayResult(batch->details, PointerGetDatum(values.details), values.details == NULL,
					 BYTEAOID, batch->details->mcontext);
	PG_RETURN_POINTER(batch);
}

static Datum
packed_array(ArrayBuildState *values, Oid type)
{
	values->element_type = type;
	return makeMdArrayResult(values, 1, &values->nelems, (int[]){1}, CurrentMemoryContext, false);
}

/* A _pprof.growth, with no rows if "batch" is NULL. */
static Datum
growth_datum(FunctionCallInfo fcinfo, const Dictionary *dictionary, DictionaryPart part,
			 const Batch *batch)
{
	TupleDesc columns;
	Oid packed;

	get_func_result_type(fcinfo->flinfo->fn_oid, NULL, &columns);
	packed = TupleDescAttr(columns, 2)->atttypid;
	return HeapTupleGetDatum(heap_form_tuple(
		columns,
		(Datum[]){Int32GetDatum(dictionary->generation),
				  Int64GetDatum(dictionary_bytes(dictionary)), PointerGetDatum(part.labels),
				  PointerGetDatum(part.names), PointerGetDatum(part.stacks),
				  batch != NULL ? packed_array(batch->samples, packed) : 0,
				  batch != NULL ? packed_array(batch->details, packed) : 0},
		(bool[]){false, false, false, false, false, batch == NULL, batch == NULL}));
}

STORE_FUNCTION_INFO(pprof_pack_final);
Datum
pprof_pack_final(PG_FUNCTION_ARGS)
{
	const Batch *batch = (Batch *) PG_GETARG_POINTER(0);

	return growth_datum(fcinfo, batch->dictionary, packer_finish(batch->packer), batch);
}

typedef struct Scrubbing
{
	Dictionary *dictionary;
	Scrub *scrub;
} Scrubbing;

STORE_FUNCTION_INFO(pprof_scrub_transition);
Datum
pprof_scrub_transition(PG_FUNCTION_ARGS)
{
	Scrubbing *state = PG_ARGISNULL(0) ? NULL : (Scrubbing *) PG_GETARG_POINTER(0);

	if (state == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(aggregate_context(fcinfo));

		state = palloc(sizeof(Scrubbing));
		state->dictionary = dictionary_args(fcinfo);
		state->scrub = scrub_create(state->dictionary);
		MemoryContextSwitchTo(caller);
	}
	require_arg(fcinfo, 3, "samples");
	scrub_keep(state->scrub, PG_GETARG_RAW_VARLENA_P(3));
	PG_RETURN_POINTER(state);
}

STORE_FUNCTION_INFO(pprof_scrub_final);
Datum
pprof_scrub_final(PG_FUNCTION_ARGS)
{
	const Scrubbing *state = (Scrubbing *) PG_GETARG_POINTER(0);

	return growth_datum(fcinfo, state->dictionary, scrub_finish(state->scrub), NULL);
}
