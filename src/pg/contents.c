/*
 * contents.c
 *	  The functions that list a profile's samples, stacks, labels and functions.
 */
#include "postgres.h"

#include "ops/report/listing.h"
#include "pg/args.h"
#include "pg/label_json.h"
#include "pg/results.h"

static Datum
row_values_datum(int64 *const *columns, int ncolumns, uint32 row)
{
	int64 values[MAX_SAMPLE_TYPES];

	for (int column = 0; column < ncolumns; column++)
		values[column] = columns[column][row];
	return values_datum(values, ncolumns);
}

/* Samples share their stacks and labels, so a small profile can have huge rows. */
static void
check_samples_bytes(const Profile *profile, const Frames *frames)
{
	uint64 *stacks = frames_stack_bytes(profile, frames, VARHDRSZ);
	uint64 *sets = array_zeroed(uint64, profile->nlabel_sets);
	uint64 total = 0;

	foreach_index(set, profile->nlabel_sets)
		for (uint32 i = 0; i < profile->label_sets[set].nlabels; i++)
			sets[set] += profile->label_strings.items[label_set_labels(profile, set)[i].key].len +
						 profile->label_strings.items[label_set_labels(profile, set)[i].text].len;
	foreach_index(sample, profile->nsamples)
		total += stacks[profile->sample_nodes[sample]] + sets[profile->sample_label_sets[sample]];
	check_limit(total, MAX_ROWS_BYTES, "bytes as rows");
	pfree(stacks);
}

PG_FUNCTION_INFO_V1(pprof_samples);
Datum
pprof_samples(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	Profile *profile;
	const Frames *frames;
	uint32 *stack;
	int type;

	if (PG_ARGISNULL(0))
		return (Datum) 0;
	profile = PG_GETARG_PROFILE(0, PART_NAMES | PART_STACKS | PART_VALUES | PART_LABELS);
	type = sample_type_arg(fcinfo, 1, profile);
	frames = frames_shown(profile);
	check_samples_bytes(profile, frames);
	stack = array_new(uint32, MAX_STACK_DEPTH);
	foreach_index(sample, profile->nsamples)
	{
		uint32 depth = frames_of_stack(profile, frames, profile->sample_nodes[sample], stack);

		row_begin(rows);
		row_end(rows,
				(Datum[]){shown_array_datum(frames->names, stack, depth),
						  JsonbPGetDatum(labels_to_jsonb(
							  labels_of_set(profile, profile->sample_label_sets[sample]))),
						  Int64GetDatum(profile->values[type][sample]),
						  row_values_datum(profile->values, profile->header.ntypes, sample)},
				NULL);
	}
	return (Datum) 0;
}

static void
check_stacks_bytes(const StackList *stacks)
{
	uint64 *sizes = call_tree_stack_bytes(stacks->tree, VARHDRSZ);
	uint64 total = 0;

	foreach_index(i, stacks->count)
		total += sizes[stacks->nodes[i]];
	check_limit(total, MAX_ROWS_BYTES, "bytes as rows");
	pfree(sizes);
}

PG_FUNCTION_INFO_V1(pprof_stacks);
Datum
pprof_stacks(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	Profile *profile;
	StackList stacks;
	uint32 *stack;
	int type;

	if (PG_ARGISNULL(0))
		return (Datum) 0;
	profile = PG_GETARG_PROFILE(0, PART_NAMES);
	type = sample_type_arg(fcinfo, 1, profile);
	stacks = profile_stacks(profile, frames_shown(profile), type);
	check_stacks_bytes(&stacks);
	stack = array_new(uint32, MAX_STACK_DEPTH);
	foreach_index(i, stacks.count)
	{
		uint32 node = stacks.nodes[i];

		call_tree_path(stacks.tree, node, stack);
		row_begin(rows);
		row_end(rows,
				(Datum[]){shown_array_datum(stacks.tree->names, stack, stacks.tree->depths[node]),
						  Int64GetDatum(stacks.values[type][node]),
						  row_values_datum(stacks.values, profile->header.ntypes, node)},
				NULL);
	}
	return (Datum) 0;
}

PG_FUNCTION_INFO_V1(pprof_labels);
Datum
pprof_labels(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	Profile *profile;
	LabelTotals totals;

	if (PG_ARGISNULL(0))
		return (Datum) 0;
	profile = PG_GETARG_PROFILE(0, PART_LABELS);
	totals = profile_label_totals(profile, sample_type_arg(fcinfo, 1, profile));
	foreach_index(i, totals.count)
	{
		const LabelTotal *row = &totals.rows[i];

		row_begin(rows);
		row_end(rows,
				(Datum[]){shown_text_datum(row->key), shown_text_datum(row->value),
						  Int64GetDatum(row->total), Int64GetDatum(row->nsamples)},
				NULL);
	}
	return (Datum) 0;
}

PG_FUNCTION_INFO_V1(pprof_functions);
Datum
pprof_functions(PG_FUNCTION_ARGS)
{
	StringTable keys = profile_function_keys(PG_GETARG_PROFILE(0, PART_NAMES));

	return shown_array_datum(keys, NULL, keys.count);
}

PG_FUNCTION_INFO_V1(pprof_function_key);
Datum
pprof_function_key(PG_FUNCTION_ARGS)
{
	return shown_text_datum(function_key(slice_arg(fcinfo, 0)));
}
