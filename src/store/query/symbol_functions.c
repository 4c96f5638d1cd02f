/*
 * symbol_functions.c
 *	  What the store's SQL needs to keep symbols, to use them, and to list those that it lacks.
 */
#include "postgres.h"

#include "core/samples.h"
#include "core/writer.h"
#include "ops/symbols/naming.h"
#include "pg/args.h"
#include "pg/results.h"
#include "store/access/catalog.h"
#include "store/scan/scan.h"

STORE_FUNCTION_INFO(pprof_symbol_range_head);
Datum
pprof_symbol_range_head(PG_FUNCTION_ARGS)
{
	MemoryContext scratch = scratch_begin();
	const SymbolRange *symbol_range = symbol_range_open(PG_GETARG_RAW_VARLENA_P(0));
	Datum head = record_datum(
		fcinfo,
		(Datum[]){stored_text_datum(symbol_range->binary->build_id),
				  stored_text_datum(symbol_range->binary->file), Int64GetDatum(symbol_range->start),
				  Int64GetDatum(symbol_range->limit),
				  BoolGetDatum((symbol_range->binary->flags & MAPPING_HAS_LINE_NUMBERS) != 0)},
		NULL);

	return scratch_end(scratch, DatumGetPointer(head));
}

/* The profile may be anybody's, so the symbols are read with the caller's own rights. */
STORE_FUNCTION_INFO(pprof_symbolize);
Datum
pprof_symbolize(PG_FUNCTION_ARGS)
{
	MemoryContext scratch = scratch_begin();
	Profile *profile = PG_GETARG_PROFILE(1, PART_NAMES);
	Symbolizer symbolizer;
	Datum named;

	symbolizer_init(&symbolizer, PG_GETARG_NAME(0), false);
	named = scratch_end(scratch, symbolize(&symbolizer, profile) ? profile_store(profile) : NULL);
	return named != 0 ? named : PG_GETARG_DATUM(1);
}

typedef struct Missing
{
	Rows *rows;
	StringPool listed;
} Missing;

static void
list_missing(Missing *missing, Symbolizer *symbolizer, Profile *profile)
{
	const uint32 *unnamed = unnamed_by_mapping(profile);

	foreach_index(i, profile->nmappings)
	{
		const Mapping *mapping = &profile->mappings[i];

		if (unnamed[i] == 0 || mapping->build_id.len == 0 ||
			!string_pool_add_new(&missing->listed, mapping->build_id) ||
			symbolizer_has(symbolizer, mapping))
			continue;
		row_begin(missing->rows);
		row_end(missing->rows,
				(Datum[]){stored_text_datum(mapping->build_id), stored_text_datum(mapping->file)},
				(bool[]){false, mapping->file.len == 0});
	}
}

/* A dictionary's state marks the stacks of the rows read, as others may be a hidden series'. */
static void
take_row(void *state, StoreRow *row)
{
	Profile *contents = row_contents(row);
	const uint32 *stacks;

	if (row->stored != NULL)
	{
		if (profile_may_lack_names(contents))
			list_missing(state, row_symbolizer(row), contents);
		return;
	}
	if (!cached_may_lack_names(row->cached))
		return;
	if (row->cached->state == NULL)
		row->cached->state =
			MemoryContextAllocZero(row->cached->context, row->cached->dictionary->nstacks);
	stacks = row_stacks(row->packed);
	foreach_index(i, contents->nsamples)
		((bool *) row->cached->state)[stacks[i]] = true;
}

static void
close_dictionary(void *state, CachedDictionary *cached)
{
	Profile stacks;

	if (cached->state == NULL)
		return;
	stacks = tree_as_profile(dictionary_by_locations(cached->dictionary));
	stacks.sample_nodes = array_copy(uint32, stacks.sample_nodes, stacks.nsamples);
	foreach_index(i, stacks.nsamples)
		if (!((bool *) cached->state)[i])
			stacks.sample_nodes[i] = ROOT_NODE;
	samples_drop_unused_nodes(&stacks);
	list_missing(state, cached->symbolizer, &stacks);
}

STORE_FUNCTION_INFO(pprof_missing_symbols);
Datum
pprof_missing_symbols(PG_FUNCTION_ARGS)
{
	Missing missing = {rows_begin(fcinfo)};

	string_pool_init(&missing.listed);
	scan_rows(PG_GETARG_NAME(0), PG_GETARG_DATUM(1),
			  (RowReader){take_row, close_dictionary, &missing});
	return (Datum) 0;
}
