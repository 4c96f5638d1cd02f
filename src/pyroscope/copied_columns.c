/*
 * copied_columns.c
 *	  Putting a profile together again, whose columns Pyroscope gives one at a time.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "core/builder.h"
#include "core/text.h"
#include "core/writer.h"
#include "ops/merge/blend.h"
#include "pg/args.h"
#include "pg/results.h"
#include "store/access/catalog.h"

static void
add_profile(Blend *blend, Profile *profile, const double *weights)
{
	blend_fit(blend, profile, weights, false);
	blend_add(blend, profile);
}

STORE_FUNCTION_INFO(pprof_join_columns);
Datum
pprof_join_columns(PG_FUNCTION_ARGS)
{
	MemoryContext scratch = scratch_begin();
	StringTable names = text_array_arg(fcinfo, 1, "sample_types");
	StringTable units = text_array_arg(fcinfo, 2, "units");
	BlendColumn *columns = array_new(BlendColumn, names.count);
	double *weights = array_new(double, names.count);
	ArrayIterator profiles = array_create_iterator(PG_GETARG_ARRAYTYPE_P(0), 0, NULL);
	Datum *readings;
	bool *are_counters;
	int count;
	Blend *blend;
	Datum profile;
	bool is_null;
	Profile *joined;

	deconstruct_array(PG_GETARG_ARRAYTYPE_P(3), INT4OID, sizeof(int32), true, TYPALIGN_INT,
					  &readings, &are_counters, &count);
	if (count != names.count || count != units.count)
		ereport(ERROR, errcode(ERRCODE_ARRAY_SUBSCRIPT_ERROR),
				errmsg("each column needs a sample type, a unit and a number of readings"));
	foreach_index(i, names.count)
	{
		columns[i] = (BlendColumn){{text_stored(names.items[i]), text_stored(units.items[i])},
								   .is_gauge = !are_counters[i],
								   .is_default = i + 1 == names.count};
		weights[i] = are_counters[i] ? 1 : 1.0 / Max(DatumGetInt32(readings[i]), 1);
	}

	blend = blend_create(MERGE_WHOLE, columns, count);
	add_profile(blend, builder_result(builder_create(BUILDER_KEEP_SAMPLES)), weights);
	while (array_iterate(profiles, &profile, &is_null))
		if (!is_null)
			add_profile(blend, profile_open((StoredProfile *) DatumGetPointer(profile), PART_ALL),
						weights);

	/* Pyroscope does not keep the period, and answers with a guess. */
	joined = blend_result(blend);
	joined->header.period = 0;
	joined->header.period_type =
		(ValueType){text_stored(slice_arg(fcinfo, 4)), text_stored(slice_arg(fcinfo, 5))};
	return scratch_end(scratch, profile_store(joined));
}
