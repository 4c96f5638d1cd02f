/*
 * symbolizer.c
 *	  Naming frames with a store's symbols.
 */
#include "postgres.h"

#include "core/damage.h"
#include "core/meaning.h"
#include "core/reader.h"
#include "ops/symbols/naming.h"
#include "pg/results.h"
#include "store/access/language.h"
#include "store/scan/symbolizer.h"
#include "utils/memutils.h"

#define MAX_OPEN_BYTES ((size_t) 128 << 20)

/* No build id is longer, and a mapping's may be any string. */
#define MAX_BUILD_ID_BYTES 256

typedef struct StoredRange
{
	int32 number;
	uint64 start;
	uint64 limit;
	const SymbolRange *open; /* if it is of the symbolizer's epoch */
	uint32 epoch;
	uint64 bias; /* if its binary has_biases */
} StoredRange;

typedef struct StoredBinary
{
	MemoryContext context;
	StoredRange *ranges;
	uint32 count;
	uint32 capacity;
	bool has_biases;
} StoredBinary;

void
symbolizer_init(Symbolizer *symbolizer, Name store, bool as_owner)
{
	*symbolizer = (Symbolizer){*store, as_owner, CurrentMemoryContext, .epoch = 1};
}

static void
take_any(void *state, const Datum *values, const bool *nulls)
{
	*(bool *) state = true;
}

bool
symbolizer_has_any(Symbolizer *symbolizer)
{
	if (symbolizer->open_ranges == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(symbolizer->context);

		string_pool_init(&symbolizer->build_ids);
		symbolizer->open_ranges =
			AllocSetContextCreate(symbolizer->context, "pprof symbols", ALLOCSET_DEFAULT_SIZES);
		MemoryContextSwitchTo(caller);
		store_read_checked(symbolizer->as_owner, "any_symbol_range",
						   (NullableDatum[]){{NameGetDatum(&symbolizer->store)}}, take_any,
						   &symbolizer->has_symbols);
	}
	return symbolizer->has_symbols;
}

static void
take_bounds(void *state, const Datum *values, const bool *nulls)
{
	StoredBinary *binary = state;

	if (nulls[0] || nulls[1] || nulls[2])
		report_damage("A row of symbols has a null in it.");
	array_reserve(binary->context, binary->ranges, binary->capacity, binary->count + 1);
	binary->ranges[binary->count++] =
		(StoredRange){DatumGetInt32(values[0]), DatumGetInt64(values[1]), DatumGetInt64(values[2])};
}

/* Valid until the next call.  NULL if the store has no symbols for it. */
static StoredBinary *
find_binary(Symbolizer *symbolizer, Slice build_id)
{
	uint32 index;

	if (build_id.len == 0 || build_id.len > MAX_BUILD_ID_BYTES || !symbolizer_has_any(symbolizer))
		return NULL;
	index = string_pool_find(&symbolizer->build_ids, build_id);
	if (index == NO_INDEX)
	{
		StoredBinary binary = {symbolizer->context};

		store_read_checked(
			symbolizer->as_owner, "symbol_ranges_of",
			(NullableDatum[]){{NameGetDatum(&symbolizer->store)}, {stored_text_datum(build_id)}},
			take_bounds, &binary);
		index = string_pool_add(&symbolizer->build_ids, build_id);
		array_reserve(symbolizer->context, symbolizer->binaries, symbolizer->binary_capacity,
					  index + 1);
		symbolizer->binaries[index] = binary;
	}
	return symbolizer->binaries[index].count > 0 ? &symbolizer->binaries[index] : NULL;
}

bool
symbolizer_has(Symbolizer *symbolizer, const Mapping *mapping)
{
	return find_binary(symbolizer, mapping->build_id) != NULL;
}

typedef struct Opening
{
	MemoryContext context;
	const SymbolRange *symbol_range;
} Opening;

static void
take_symbols(void *state, const Datum *values, const bool *nulls)
{
	Opening *opening = state;
	MemoryContext caller = MemoryContextSwitchTo(opening->context);

	if (!nulls[0])
		opening->symbol_range = symbol_range_open(PG_DETOAST_DATUM_COPY(values[0]));
	MemoryContextSwitchTo(caller);
}

static const SymbolRange *
open_symbol_range(Symbolizer *symbolizer, Slice build_id, StoredRange *stored)
{
	Opening opening = {symbolizer->open_ranges};

	if (stored->epoch == symbolizer->epoch)
		return stored->open;
	if (MemoryContextMemAllocated(opening.context, true) > MAX_OPEN_BYTES)
	{
		MemoryContextReset(opening.context);
		symbolizer->epoch++;
	}
	store_read_checked(symbolizer->as_owner, "symbols_of",
					   (NullableDatum[]){{NameGetDatum(&symbolizer->store)},
										 {stored_text_datum(build_id)},
										 {Int32GetDatum(stored->number)}},
					   take_symbols, &opening);
	if (opening.symbol_range == NULL)
		report_damage("A row of symbols is missing.");
	stored->epoch = symbolizer->epoch;
	return stored->open = opening.symbol_range;
}

/* Only a symbol range itself tells its bias.  Nearly every binary has one, so its ends suffice. */
static void
learn_biases(Symbolizer *symbolizer, Slice build_id, StoredBinary *binary)
{
	StoredRange *ranges = binary->ranges;
	uint64 first = symbol_range_bias(open_symbol_range(symbolizer, build_id, ranges));
	uint64 last =
		symbol_range_bias(open_symbol_range(symbolizer, build_id, &ranges[binary->count - 1]));

	foreach_index(i, binary->count)
		ranges[i].bias =
			first == last ? first
						  : symbol_range_bias(open_symbol_range(symbolizer, build_id, &ranges[i]));
	binary->has_biases = true;
}

bool
symbolize(Symbolizer *symbolizer, Profile *profile)
{
	Naming *naming = NULL;
	const uint32 *unnamed;

	if (!profile_may_lack_names(profile) || !symbolizer_has_any(symbolizer))
		return false;
	unnamed = unnamed_by_mapping(profile);
	foreach_index(mapping, profile->nmappings)
	{
		Slice build_id = profile->mappings[mapping].build_id;
		StoredBinary *binary = unnamed[mapping] > 0 ? find_binary(symbolizer, build_id) : NULL;
		bool is_virtual = mapping_has_virtual_addresses(&profile->mappings[mapping]);

		if (binary == NULL)
			continue;
		if (naming == NULL)
			naming = naming_begin(profile);
		if (is_virtual && !binary->has_biases)
			learn_biases(symbolizer, build_id, binary);
		foreach_index(i, binary->count)
		{
			StoredRange *symbol_range = &binary->ranges[i];
			uint64 bias = is_virtual ? symbol_range->bias : 0;

			if (naming_wants(naming, mapping, symbol_range->start + bias,
							 symbol_range->limit + bias))
				naming_offer(naming, mapping,
							 open_symbol_range(symbolizer, build_id, symbol_range));
		}
	}
	return naming != NULL && naming_end(naming);
}
