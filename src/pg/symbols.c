/*
 * symbols.c
 *	  A profile's mappings, and naming its frames with the symbols given.
 */
#include "postgres.h"

#include "core/writer.h"
#include "ops/symbols/naming.h"
#include "pg/args.h"
#include "pg/results.h"
#include "utils/builtins.h"
#include "utils/memutils.h"

/* The kernel's addresses pass a bigint. */
static Datum
address_datum(uint64 address)
{
	return DirectFunctionCall3(numeric_in, CStringGetDatum(psprintf(UINT64_FORMAT, address)),
							   ObjectIdGetDatum(InvalidOid), Int32GetDatum(-1));
}

PG_FUNCTION_INFO_V1(pprof_mappings);
Datum
pprof_mappings(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	Profile *profile = PG_GETARG_PROFILE(0, PART_SYMBOLS | PART_STACKS);
	const uint32 *unnamed = unnamed_by_mapping(profile);

	foreach_index(i, profile->nmappings)
	{
		const Mapping *mapping = &profile->mappings[i];

		row_begin(rows);
		row_end(rows,
				(Datum[]){stored_text_datum(mapping->file), stored_text_datum(mapping->build_id),
						  address_datum(mapping->start), address_datum(mapping->limit),
						  address_datum(mapping->offset), Int64GetDatum(unnamed[i])},
				(bool[]){mapping->file.len == 0, mapping->build_id.len == 0, false, false, false,
						 false});
	}
	return (Datum) 0;
}

static void
offer_to_its_mappings(Naming *naming, const Profile *profile, Datum symbols)
{
	MemoryContext scratch = scratch_begin();
	const SymbolRange *symbol_range = symbol_range_open((StoredProfile *) DatumGetPointer(symbols));

	foreach_index(i, profile->nmappings)
		if (symbol_range_is_of(symbol_range, &profile->mappings[i]))
			naming_offer(naming, i, symbol_range);
	scratch_end(scratch, NULL);
}

PG_FUNCTION_INFO_V1(pprof_symbolize_with);
Datum
pprof_symbolize_with(PG_FUNCTION_ARGS)
{
	Profile *profile;
	ArrayIterator symbol_ranges;
	Naming *naming;
	Datum symbols;
	bool is_null;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	profile = PG_GETARG_PROFILE(0, PART_NAMES);
	if (PG_ARGISNULL(1) || !profile_may_lack_names(profile))
		return PG_GETARG_DATUM(0);
	naming = naming_begin(profile);
	symbol_ranges = array_create_iterator(PG_GETARG_ARRAYTYPE_P(1), 0, NULL);
	while (array_iterate(symbol_ranges, &symbols, &is_null))
		if (!is_null)
			offer_to_its_mappings(naming, profile, symbols);
	return naming_end(naming) ? PointerGetDatum(profile_store(profile)) : PG_GETARG_DATUM(0);
}
