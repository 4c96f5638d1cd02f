/*
 * summing.c
 *	  Adding up the matching samples of a plan's rows into one profile.
 */
#include "postgres.h"

#include "core/file_size.h"
#include "core/samples.h"
#include "core/sort.h"
#include "core/text.h"
#include "ops/blend.h"
#include "ops/pick.h"
#include "pg/args.h"
#include "pg/times.h"
#include "store/records.h"
#include "store/row_labels.h"
#include "store/summing.h"
#include "utils/memutils.h"

/* A sum is weighed against the limit whenever it has gained so many samples. */
#define WEIGH_EVERY (1U << 18)

/* Its numbering is not yet the result's, so it is given up only when it is well over. */
#define HOPELESS_BYTES (MAX_FILE_BYTES / 8 * 9)

typedef struct Sum
{
	Blend *blend;
	Merge *plain_rows; /* by names: they come last, as a merge's first tree needs no hashing */
	int ncolumns;
	Records weights; /* by source, in order; none if there is no gauge */
	const double *source_weights;
	bool by_names;
	LabelChoice labels;
	bool must_fit;
	bool keeps_comments;
	bool keeps_unnamed; /* of no effect by names */
	uint32 weighed_at;
	bool has_input;
	int64 time;
	int128 duration;

	/* In place of the blend */
	const TermReader *terms;
	const Share *share;
	uint128 terms_total; /* in which a negative value counts as one that does not fit */
} Sum;

/* The sum of the rows of one dictionary. */
typedef struct ShelfSum
{
	Profile model; /* the header and notes of the first */
	int64 *by_stack[MAX_SAMPLE_TYPES];
	Grouping grouping; /* where labels are kept, its builder has the samples in place of those */
	uint32 weighed_at;
	StringPool signatures;
	RowMapping *mappings; /* as some row has them, the main one first */
	uint32 nmappings;
	uint32 *mapping_places; /* by the dictionary's id */
} ShelfSum;

static bool
keeps_labels(const Sum *sum)
{
	return !sum->by_names && (sum->labels.all || sum->labels.keys.count > 0);
}

static bool
is_due_to_weigh(const Sum *sum, uint32 nsamples, uint32 *weighed_at)
{
	if (!sum->must_fit || nsamples < *weighed_at + WEIGH_EVERY)
		return false;
	*weighed_at = nsamples;
	return true;
}

static void
check_hope(const Profile *profile)
{
	if (samples_file_size(profile, NULL) > HOPELESS_BYTES)
		report_limit(MAX_FILE_BYTES, "bytes as uncompressed protobuf");
}

static void
weigh_if_due(Sum *sum, const Profile *so_far)
{
	if (is_due_to_weigh(sum, so_far->nsamples, &sum->weighed_at))
		check_hope(so_far);
}

static void
fit(const Sum *sum, Profile *profile)
{
	blend_fit(sum->blend, profile, sum->source_weights);
	if (!sum->keeps_comments)
		profile->notes.comments.count = 0;
}

static void
add_fitted(Sum *sum, Profile *profile)
{
	blend_add(sum->blend, profile);
	weigh_if_due(sum, blend_so_far(sum->blend));
}

static bool
terms_fit(const Sum *sum)
{
	return sum->terms_total <= PG_INT64_MAX;
}

static void
add_term(Sum *sum, Profile *term)
{
	foreach_index(sample, term->nsamples)
		sum->terms_total += (uint64) term->values[0][sample];
	if (term->nsamples > 0 && terms_fit(sum))
		sum->terms->take(sum->terms->state, (Column){term, 0});
}

static void
add_whole_profile(Sum *sum, Profile *profile, const bool *matches)
{
	profile_load(profile, PART_STACKS | PART_VALUES | (matches != NULL ? PART_LABELS : 0));
	if (matches != NULL)
	{
		samples_keep_matching(profile, matches);
		samples_drop_unused_nodes(profile);
	}
	if (!sum->by_names && (!sum->labels.all || sum->labels.without_spans))
		labels_keep(profile, &sum->labels);
	fit(sum, profile);
	if (!sum->by_names)
		add_fitted(sum, profile);
	else if (sum->terms != NULL && !sum->terms->merges_plain_rows)
		add_term(sum, profile);
	else
	{
		merge_add(sum->plain_rows, profile);
		weigh_if_due(sum, merge_so_far(sum->plain_rows));
	}
}

/*
 * A merge also looks at each input's notes and mappings.  Few rows differ in
 * those, and each that does is shown to it as a profile with no samples.
 */
static void
add_preamble(Sum *sum, ShelfSum *shelf, PackedRow *row)
{
	uint32 nmappings = sum->by_names ? 0 : row->head.nmappings;
	uint32 known = shelf->signatures.strings.count;
	StringInfo signature = makeStringInfo();
	ProfileBuilder *empty;
	Profile *profile;

	put_varint(signature, row->head.preamble);
	put_bytes(signature,
			  (Slice){(const char *) row->head.mappings, sizeof(RowMapping) * nmappings});
	if (string_pool_add(&shelf->signatures, buffer_contents(signature)) != known &&
		row->profile.notes.comments.count == 0)
		return;

	empty = builder_create_like(&row->profile, BUILDER_KEEP_SAMPLES);
	foreach_index(i, nmappings)
	{
		const Profile *tables = &dictionary_by_locations(row->dictionary)->tables;
		const RowMapping *own = &row->head.mappings[i];
		Mapping mapping = row_mapping(tables, own);

		builder_add_mapping(empty, &mapping);
		if (shelf->mapping_places[own->id] == NO_INDEX)
		{
			shelf->mapping_places[own->id] = shelf->nmappings;
			shelf->mappings[shelf->nmappings++] = *own;
		}
	}
	profile = builder_result(empty);
	blend_add(sum->blend, profile);
}

/* The row must have been fitted. */
static ShelfSum *
start_shelf(const Sum *sum, StoreRow *row)
{
	MemoryContext caller = MemoryContextSwitchTo(row->shelf->context);
	ShelfSum *shelf = palloc0(sizeof(ShelfSum));
	ProfileBuilder *builder = builder_create_like(row->contents, BUILDER_SUM_SAMPLES);
	uint32 nmappings =
		sum->by_names ? 0 : dictionary_by_locations(row->shelf->dictionary)->tables.nmappings;

	builder->profile.notes.comments.count = 0;
	shelf->model.header = builder->profile.header;
	shelf->model.notes = builder->profile.notes;
	shelf->grouping = (Grouping){&sum->labels, builder};
	for (int type = 0; !keeps_labels(sum) && type < shelf->model.header.ntypes; type++)
		shelf->by_stack[type] = array_zeroed(int64, row->shelf->dictionary->nstacks);
	string_pool_init(&shelf->signatures);
	shelf->mappings = array_new(RowMapping, nmappings);
	shelf->mapping_places = array_of_no_index(nmappings);
	MemoryContextSwitchTo(caller);
	return shelf;
}

static void
add_by_stack(ShelfSum *shelf, StoreRow *row, const bool *matches)
{
	const Profile *profile = row->contents;
	const uint32 *stacks = row_stacks(row->packed);
	const uint32 *sets = matches != NULL ? row_sample_sets(row->packed) : NULL;
	uint32 count = profile->nsamples;
	uint32 *picked = NULL;

	if (matches != NULL)
	{
		picked = array_new(uint32, count + 1);
		count = 0;
		for (uint32 i = 0; i < profile->nsamples; i++)
		{
			picked[count] = i;
			count += matches[sets[i]];
		}
	}
	for (int type = 0; type < profile->header.ntypes; type++)
	{
		const int64 *values = profile->values[type];
		int64 *sums = shelf->by_stack[type];
		bool overflowed = false;

		CHECK_FOR_INTERRUPTS();
		for (uint32 next = 0; next < count; next++)
		{
			uint32 i = picked != NULL ? picked[next] : next;

			overflowed |= __builtin_add_overflow(sums[stacks[i]], values[i], &sums[stacks[i]]);
		}
		if (overflowed)
			report_value_overflow(&profile->header.types[type]);
	}
}

/* The builder's samples with the dictionary's symbols.  Its tables are shared with both. */
static Profile
labelled_sum(const ShelfSum *shelf, const NumberedTree *tree)
{
	const Profile *samples = builder_result(shelf->grouping.groups);
	Profile profile = tree->tables;

	profile.header = shelf->model.header;
	samples_take(&profile, samples);
	profile.sample_nodes = array_new(uint32, samples->nsamples);
	foreach_index(i, samples->nsamples)
		profile.sample_nodes[i] = tree->stack_nodes[samples->sample_nodes[i]];
	return profile;
}

static void
add_by_stack_and_labels(const Sum *sum, ShelfSum *shelf, StoreRow *row, const bool *matches)
{
	Profile *profile = row->contents;
	const uint32 *groups = row_groups(row, matches, &shelf->grouping);
	ProfileBuilder *builder = shelf->grouping.groups;

	row_stacks(row->packed);
	row_sample_sets(row->packed);
	if (matches != NULL)
		samples_keep_matching(profile, matches);
	foreach_index(i, profile->nsamples)
		profile->sample_label_sets[i] = groups[profile->sample_label_sets[i]];
	builder_samples(builder, profile->nsamples, profile->sample_nodes, profile->sample_label_sets,
					profile->values);
	if (is_due_to_weigh(sum, builder->profile.nsamples, &shelf->weighed_at))
	{
		Profile so_far = labelled_sum(shelf, dictionary_by_locations(row->shelf->dictionary));

		check_hope(&so_far);
	}
}

static void
add_packed_row(Sum *sum, StoreRow *row, const bool *matches)
{
	Profile *profile = row->contents;

	for (int type = 0; type < profile->header.ntypes; type++)
		if (blend_reads(sum->blend, &profile->header.types[type]))
			row_values(row->packed, type);
	fit(sum, profile);
	if (row->shelf->state == NULL)
		row->shelf->state = start_shelf(sum, row);
	add_preamble(sum, row->shelf->state, row->packed);
	if (keeps_labels(sum))
		add_by_stack_and_labels(sum, row->shelf->state, row, matches);
	else
		add_by_stack(row->shelf->state, row, matches);
}

static int
compare_source_ids(const void *id, const void *fields)
{
	RETURN_IF_ORDERED(*(const int64 *) id, DatumGetInt64(*(const Datum *) fields));
	return 0;
}

/* False for a source that has no matching sample. */
static bool
find_weights(Sum *sum, int64 source_id)
{
	const Datum *fields;
	ArrayType *weights;

	if (sum->weights.count == 0)
		return true;
	fields = bsearch(&source_id, sum->weights.fields, sum->weights.count,
					 sizeof(Datum) * sum->weights.width, compare_source_ids);
	if (fields == NULL)
		return false;
	weights = DatumGetArrayTypeP(fields[1]);
	if (ARR_HASNULL(weights) ||
		ArrayGetNItems(ARR_NDIM(weights), ARR_DIMS(weights)) != sum->ncolumns)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("a source needs a weight for each column"));
	sum->source_weights = (const double *) ARR_DATA_PTR(weights);
	return true;
}

/* NULL for a packed row that can be added up by its numbers. */
static Profile *
whole_profile_of(const Sum *sum, StoreRow *row)
{
	Profile *profile = row->contents;

	if (sum->by_names)
		return row_named_alone(row);
	if (row->stored == NULL)
	{
		if (!row->packed->head.has_jit_code && !row->packed->head.has_moved_addresses)
			return NULL;
		profile = shelf_unpack(row->shelf, row->packed, row->values);
	}
	if (!sum->keeps_unnamed)
		symbolize(row_symbolizer(row), profile);
	return profile;
}

static void
take_row(void *state, StoreRow *row)
{
	Sum *sum = state;
	const ProfileHeader *header;
	Profile *whole;

	if (sum->terms != NULL && !(terms_fit(sum) && share_has(sum->share, row->dictionary_id)))
		return;
	if (!find_weights(sum, row->source_id) || !row_has_match(row))
		return;
	header = &row_contents(row)->header;
	if (header->time_nanos != 0 && (sum->time == 0 || header->time_nanos < sum->time))
		sum->time = header->time_nanos;
	sum->duration += header->duration_nanos;
	sum->has_input = true;

	whole = whole_profile_of(sum, row);
	if (whole != NULL)
		add_whole_profile(sum, whole, row_matches(row));
	else
		add_packed_row(sum, row, row_matches(row));
}

/* Many stacks have the same names, so they are added up by their nodes first. */
static Profile
unlabelled_sum(const ShelfSum *shelf, const NumberedTree *tree)
{
	Profile profile = tree->tables;
	int64 *by_node[MAX_SAMPLE_TYPES];

	profile.header = shelf->model.header;
	for (int type = 0; type < profile.header.ntypes; type++)
	{
		int64 *sums = by_node[type] = array_zeroed(int64, profile.nnodes);
		bool overflowed = false;

		foreach_index(stack, tree->nstacks)
			if (shelf->by_stack[type][stack] != 0)
				overflowed |= __builtin_add_overflow(sums[tree->stack_nodes[stack]],
													 shelf->by_stack[type][stack],
													 &sums[tree->stack_nodes[stack]]);
		if (overflowed)
			report_value_overflow(&profile.header.types[type]);
		profile.values[type] = shelf->by_stack[type];
	}
	profile.sample_nodes = array_new(uint32, tree->nstacks);
	foreach_index(node, profile.nnodes)
	{
		bool is_zero = true;

		for (int type = 0; type < profile.header.ntypes; type++)
			is_zero &= by_node[type][node] == 0;
		if (is_zero)
			continue;
		for (int type = 0; type < profile.header.ntypes; type++)
			profile.values[type][profile.nsamples] = by_node[type][node];
		profile.sample_nodes[profile.nsamples++] = node;
	}
	for (int type = 0; type < profile.header.ntypes; type++)
		pfree(by_node[type]);

	profile.label_strings = builder_profile(shelf->grouping.groups)->label_strings;
	profile.label_sets = array_zeroed(LabelSet, 1);
	profile.labels = array_new(Label, 1);
	profile.nlabel_sets = 1;
	profile.sample_label_sets = array_zeroed(uint32, profile.nsamples);
	return profile;
}

/* The dictionary's own starts may be those of rows that the query has not read. */
static void
use_mappings_of_rows(const ShelfSum *shelf, Profile *profile)
{
	Mapping *mappings = array_new(Mapping, shelf->nmappings);

	foreach_index(i, shelf->nmappings)
		mappings[i] = row_mapping(profile, &shelf->mappings[i]);
	foreach_index(i, profile->nlocations)
	{
		Location *location = &profile->locations[i];
		uint32 id = location->mapping;

		location->mapping = id == NO_INDEX ? NO_INDEX : shelf->mapping_places[id];
		if (location->mapping != NO_INDEX && location->address != 0)
			location->address += mappings[location->mapping].start - profile->mappings[id].start;
	}
	profile->mappings = mappings;
	profile->nmappings = shelf->nmappings;
}

/* Spoils the dictionary. */
static void
close_shelf(void *state, Shelf *closing)
{
	Sum *sum = state;
	const ShelfSum *shelf = closing->state;
	const NumberedTree *tree;
	Profile profile;

	if (shelf == NULL)
		return;
	tree = sum->by_names ? shelf_by_names(closing) : dictionary_by_locations(closing->dictionary);
	if (sum->terms != NULL)
	{
		profile = tree_as_profile(tree);
		profile.values[0] = shelf->by_stack[0];
		add_term(sum, &profile);
		return;
	}
	profile = keeps_labels(sum) ? labelled_sum(shelf, tree) : unlabelled_sum(shelf, tree);
	profile.notes = shelf->model.notes;
	samples_drop_unused_nodes(&profile);
	if (!sum->by_names)
		use_mappings_of_rows(shelf, &profile);
	if (!sum->by_names && !sum->keeps_unnamed)
		symbolize(closing->symbolizer, &profile);
	add_fitted(sum, &profile);
}

static StringTable
names_field(Datum request, const char *name)
{
	NullableDatum names = record_nullable_field(request, name);

	return names.isnull ? (StringTable){0}
						: string_table_sort(text_array_of(names.value, name), NULL, NULL);
}

static Sum
sum_of(Datum request)
{
	Records records = records_of(record_field(request, "columns"), 4);
	BlendColumn *columns = array_new(BlendColumn, records.count);
	bool by_names = DatumGetBool(record_field(request, "by_names"));

	foreach_index(i, records.count)
	{
		const Datum *fields = record_at(records, i);

		columns[i] = (BlendColumn){
			{text_stored(datum_bytes(fields[0])), text_stored(datum_bytes(fields[1]))},
			DatumGetBool(fields[2]),
			DatumGetBool(fields[3])};
	}
	return (Sum){
		.blend = blend_create(by_names ? MERGE_TREE : MERGE_WHOLE, columns, records.count),
		.plain_rows = merge_create(MERGE_TREE),
		.ncolumns = records.count,
		.weights = records_of(record_field(request, "weights"), 2),
		.source_weights = array_zeroed(double, records.count),
		.by_names = by_names,
		.keeps_comments = DatumGetBool(record_field(request, "keeps_comments")),
		.keeps_unnamed = DatumGetBool(record_field(request, "keeps_unnamed")),
		.labels = {.all = record_nullable_field(request, "keep_labels").isnull,
				   .without_spans = !record_nullable_field(request, "span_labels").isnull,
				   .keys = names_field(request, "keep_labels"),
				   .span_labels = names_field(request, "span_labels")},
	};
}

Profile *
sum_request(Name store, Datum request, bool must_fit)
{
	Sum sum = sum_of(request);
	NullableDatum since = record_nullable_field(request, "since");
	NullableDatum until = record_nullable_field(request, "until");
	Profile *result;

	sum.must_fit = must_fit;
	if (sum.ncolumns > 0)
		scan_rows(store, record_field(request, "plan"), (RowReader){take_row, close_shelf, &sum});
	if (!sum.has_input)
		return NULL;

	if (merge_so_far(sum.plain_rows)->header.ntypes > 0)
		add_fitted(&sum, merge_result(sum.plain_rows));
	result = blend_result(sum.blend);
	samples_check_magnitudes(result);
	result->header.time_nanos = sum.time;
	result->header.duration_nanos = sum.duration == (int64) sum.duration ? sum.duration : 0;
	if (!since.isnull && !until.isnull)
	{
		result->header.time_nanos = timestamp_to_nanos(DatumGetTimestampTz(since.value));
		result->header.duration_nanos =
			nanos_between(DatumGetTimestampTz(since.value), DatumGetTimestampTz(until.value));
	}
	return result;
}

bool
request_has_terms(Datum request)
{
	Records columns = records_of(record_field(request, "columns"), 4);

	return DatumGetBool(record_field(request, "by_names")) && columns.count == 1 &&
		   !DatumGetBool(record_at(columns, 0)[2]);
}

bool
sum_terms(const Share *share, TermReader reader)
{
	MemoryContext context =
		AllocSetContextCreate(CurrentMemoryContext, "pprof terms", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	Sum sum = sum_of(share->request);

	sum.terms = &reader;
	sum.share = share;
	scan_rows(share->store, record_field(share->request, "plan"),
			  (RowReader){take_row, close_shelf, &sum});
	if (merge_so_far(sum.plain_rows)->header.ntypes > 0)
		add_term(&sum, merge_result(sum.plain_rows));
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(context);
	return terms_fit(&sum);
}
