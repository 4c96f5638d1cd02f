/*
 * querier_files.c
 *	  The pprof messages in the answers to Pyroscope's queries.
 */
#include "postgres.h"

#include "core/builder.h"
#include "core/sample_type.h"
#include "core/text.h"
#include "core/varint.h"
#include "format/pprof/pprof.h"
#include "ops/edit/compact.h"
#include "ops/report/tree_cut.h"
#include "pg/analysis_args.h"
#include "pg/results.h"
#include "pyroscope/flame_levels.h"
#include "pyroscope/leaf_cut.h"

/* Protobuf's readers refuse a message for one bad byte, so those become \xff, as they are shown. */
static void
make_utf8(Slice *string)
{
	StringInfo valid = NULL;
	Slice rest = *string;
	const char *copied = rest.data;
	uint32 code;

	while (rest.len > 0)
	{
		const char *start = rest.data;

		if (text_take_character(&rest, &code) && code != 0)
			continue;
		if (valid == NULL)
			valid = makeStringInfo();
		put_bytes(valid, (Slice){copied, start - copied});
		appendStringInfo(valid, "\\x%02x", (uint8) *start);
		copied = rest.data;
	}
	if (valid == NULL)
		return;
	put_bytes(valid, (Slice){copied, rest.data - copied});
	*string = buffer_contents(valid);
}

static void
make_table_utf8(StringTable table)
{
	foreach_index(i, table.count)
		make_utf8(&table.items[i]);
}

static void
make_profile_utf8(Profile *profile)
{
	ProfileHeader *header = &profile->header;

	make_table_utf8(profile->names);
	make_table_utf8(profile->files);
	make_table_utf8(profile->label_strings);
	foreach_index(i, profile->nmappings)
	{
		make_utf8(&profile->mappings[i].file);
		make_utf8(&profile->mappings[i].build_id);
	}
	for (int type = 0; type < header->ntypes; type++)
	{
		make_utf8(&header->types[type].name);
		make_utf8(&header->types[type].unit);
	}
	make_utf8(&header->default_type);
	make_utf8(&header->period_type.name);
	make_utf8(&header->period_type.unit);
}

static ValueType
value_type_args(FunctionCallInfo fcinfo, int n)
{
	require_arg(fcinfo, n, "type");
	require_arg(fcinfo, n + 1, "unit");
	return (ValueType){text_stored(slice_arg(fcinfo, n)), text_stored(slice_arg(fcinfo, n + 1))};
}

static Profile *
empty_profile(ValueType type)
{
	ProfileBuilder *builder = builder_create(BUILDER_KEEP_SAMPLES);

	builder_add_sample_type(builder, type);
	return profile_open(builder_finish(builder), PART_ALL);
}

/* A cut loses mappings and addresses, so a profile that fits is spared. */
static Profile *
cut_to_size(Profile *profile, uint32 max_nodes)
{
	if (profile->nnodes > max_nodes)
		profile = profile_open(
			profile_compact(profile, GRANULARITY_LINES, (StringTable){0}, max_nodes), PART_ALL);
	foreach_index(name, profile->names.count)
		if (slice_equal(profile->names.items[name], OTHER_NAME))
			profile->names.items[name] = PYROSCOPE_OTHER_NAME;
	return profile;
}

PG_FUNCTION_INFO_V1(pprof_querier_file);
Datum
pprof_querier_file(PG_FUNCTION_ARGS)
{
	MemoryContext scratch = scratch_begin();
	ValueType period_type = value_type_args(fcinfo, 3);
	Profile *profile = cut_to_size(PG_ARGISNULL(0) ? empty_profile(value_type_args(fcinfo, 1))
												   : PG_GETARG_PROFILE(0, PART_ALL),
								   max_nodes_arg(fcinfo, 5));

	if (!value_type_equal(&profile->header.period_type, &period_type))
		profile->header.period = 0;
	profile->header.period_type = period_type;
	profile->notes = (ProfileNotes){SLICE(""), SLICE(""), SLICE("")};
	make_profile_utf8(profile);
	return scratch_end(scratch, DatumGetPointer(bytea_datum(pprof_write(profile))));
}

PG_FUNCTION_INFO_V1(pprof_leaf_ends);
Datum
pprof_leaf_ends(PG_FUNCTION_ARGS)
{
	PG_RETURN_PROFILE(profile_leaf_ends(PG_GETARG_PROFILE(0, PART_ALL), Max(PG_GETARG_INT32(1), 0),
										PG_GETARG_BOOL(2)));
}
