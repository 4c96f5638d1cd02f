/*
 * summing.c
 *	  Adding up the matching samples of a plan's rows into one profile.
 */
#include "postgres.h"

#include "core/damage.h"
#include "core/file_size.h"
#include "core/samples.h"
#include "core/text.h"
#include "ops/merge/blend.h"
#include "ops/select/pick.h"
#include "pg/args.h"
#include "pg/results.h"
#include "pg/times.h"
#include "store/members/parts.h"
#include "store/query/summing.h"
#include "store/scan/dictionary_sum.h"
#include "store/scan/records.h"
#include "store/time/weights.h"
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
	Weights weights;
	bool is_neighbour; /* the row in hand */
	bool by_names;
	LabelChoice labels;
	LabelChoice series_labels; /* those to put on the samples */
	bool must_fit;
	bool keeps_comments;
	bool keeps_unnamed; /* of no effect by names */
	uint32 weighed_at;
	bool has_input;
	int64 time;
	int128 duration;

	/* In place of the blend */
	const TermReader *terms;
	const ParallelScan *scan;
	uint128 terms_total; /* in which a negative value counts as one that does not fit */
} Sum;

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
	blend_fit(sum->blend, profile, sum->weights.of_row, sum->is_neighbour);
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
add_whole_profile(Sum *sum, Profile *profile, const bool *matches, LabelList of_series)
{
	profile_load(profile, PART_STACKS | PART_VALUES | (matches != NULL ? PART_LABELS : 0));
	if (matches != NULL)
	{
		samples_keep_matching(profile, matches);
		samples_drop_unused_nodes(profile);
	}
	if (!sum->by_names && (!sum->labels.all || sum->labels.without_spans))
		labels_keep(profile, &sum->labels);
	if (of_series.count > 0)
		labels_put(profile, of_series);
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

static void
add_packed_row(Sum *sum, StoreRow *row, LabelList of_series)
{
	Profile *profile = row_contents(row);
	Profile *preamble;
	DictionarySum *partial;

	for (int type = 0; type < profile->header.ntypes; type++)
		if (blend_reads(sum->blend, &profile->header.types[type]))
			row_values(row->packed, type);
	fit(sum, profile);
	if (row->cached->state == NULL)
		row->cached->state = dictionary_sum_create(row, sum->by_names, &sum->labels);
	partial = row->cached->state;
	preamble = dictionary_sum_preamble(partial, row->packed);
	if (preamble != NULL)
		blend_add(sum->blend, preamble);
	dictionary_sum_add(partial, row, of_series);
	if (is_due_to_weigh(sum, partial->grouping.groups->profile.nsamples, &partial->weighed_at))
	{
		Profile so_far = dictionary_sum_so_far(partial);

		check_hope(&so_far);
	}
}

/* NULL for a packed row that can be added up by its numbers. */
static Profile *
whole_profile_of(const Sum *sum, StoreRow *row)
{
	Profile *profile = row_contents(row);

	if (sum->by_names)
		return row_named_alone(row);
	if (row->stored == NULL)
	{
		if (!row->packed->head.has_jit_code && !row->packed->head.has_moved_addresses)
			return NULL;
		profile = cached_unpack(row->cached, row->packed, row->values);
	}
	if (!sum->keeps_unnamed)
		symbolize(row_symbolizer(row), profile);
	return profile;
}

static void
note_input(Sum *sum, int64 time, int128 duration)
{
	if (time != 0 && (sum->time == 0 || time < sum->time))
		sum->time = time;
	sum->duration += duration;
	sum->has_input = true;
}

static void
take_row(void *state, StoreRow *row)
{
	Sum *sum = state;
	const ProfileHeader *header;
	LabelList of_series = {0};
	Profile *whole;

	if (sum->terms != NULL && !(terms_fit(sum) && parallel_scan_has(sum->scan, row->dictionary_id)))
		return;
	if (!weights_find(&sum->weights, row) || !row_has_match(row))
		return;
	header = &row_contents(row)->header;
	note_input(sum, header->time_nanos, header->duration_nanos);
	sum->is_neighbour = row->is_neighbour;

	if (!sum->by_names && sum->series_labels.keys.count > 0)
		of_series = row_series_labels(row, &sum->series_labels);
	whole = whole_profile_of(sum, row);
	if (whole != NULL)
		add_whole_profile(sum, whole, row_matches(row), of_series);
	else
		add_packed_row(sum, row, of_series);
}

static void
add_dictionary_sum(void *state, CachedDictionary *cached)
{
	Sum *sum = state;
	Profile profile;

	if (cached->state == NULL)
		return;
	if (sum->terms != NULL)
	{
		profile = dictionary_sum_as_term(cached->state);
		add_term(sum, &profile);
		return;
	}
	profile = dictionary_sum_result(cached->state);
	if (!sum->by_names && !sum->keeps_unnamed)
		symbolize(cached->symbolizer, &profile);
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
sum_of(Name store, Datum request)
{
	Datum wanted = record_field(request, "columns");
	Fields names = fields_of(wanted, "name");
	Fields units = fields_of(wanted, "unit");
	Fields is_gauge = fields_of(wanted, "is_gauge");
	Fields is_default = fields_of(wanted, "is_default");
	BlendColumn *columns = array_new(BlendColumn, names.count);
	bool by_names = DatumGetBool(record_field(request, "by_names"));

	foreach_index(i, names.count)
		columns[i] = (BlendColumn){
			{text_stored(datum_bytes(names.items[i])), text_stored(datum_bytes(units.items[i]))},
			DatumGetBool(is_gauge.items[i]),
			DatumGetBool(is_default.items[i])};
	return (Sum){
		.blend = blend_create(by_names ? MERGE_TREE : MERGE_WHOLE, columns, names.count),
		.plain_rows = merge_create(MERGE_TREE),
		.ncolumns = names.count,
		.weights = weights_of(store, request, names.count),
		.by_names = by_names,
		.keeps_comments = DatumGetBool(record_field(request, "keeps_comments")),
		.keeps_unnamed = DatumGetBool(record_field(request, "keeps_unnamed")),
		.labels = {.all = record_nullable_field(request, "keep_labels").isnull,
				   .without_spans = !record_nullable_field(request, "span_labels").isnull,
				   .keys = names_field(request, "keep_labels"),
				   .span_labels = names_field(request, "span_labels")},
		.series_labels = {.keys = names_field(request, "series_labels")},
	};
}

static void
add_own_rows(Sum *sum, Name store, Datum request)
{
	if (sum->ncolumns > 0)
		scan_rows(store, record_field(request, "plan"),
				  (RowReader){take_row, add_dictionary_sum, sum});
	if (merge_so_far(sum->plain_rows)->header.ntypes > 0)
		add_fitted(sum, merge_result(sum->plain_rows));
}

/*
 * A gauge's mean is over the time in which any member has it.  So they are first asked when that
 * is, and then weigh their rows as one store would.  Their sums are not yet rounded.
 */
Slice
sum_part(Name store, Datum request, Slice bytes)
{
	Cursor task = cursor_over(bytes);
	Sum sum = sum_of(store, request);
	StringInfo part = makeStringInfo();

	if (get_varint(&task) == FIND_PRESENCE)
	{
		weights_write_presence(&sum.weights, part);
		return buffer_contents(part);
	}
	sum.must_fit = get_varint(&task);
	weights_add_presence(&sum.weights, task);
	add_own_rows(&sum, store, request);
	if (sum.has_input)
	{
		put_signed(part, sum.time);
		put_bytes(part, BYTES_OF(sum.duration));
		blend_write(sum.blend, part);
	}
	return buffer_contents(part);
}

static bool
add_presence(void *state, Cursor part)
{
	weights_add_presence(&((Sum *) state)->weights, part);
	return true;
}

static bool
add_part(void *state, Cursor part)
{
	Sum *sum = state;
	MemoryContext scratch;
	int64 time;
	int128 duration;

	if (cursor_remaining(&part) == 0)
		return true;
	time = get_signed(&part);
	memcpy(&duration, get_bytes(&part, sizeof(duration)).data, sizeof(duration));
	note_input(sum, time, duration);
	scratch = scratch_begin();
	blend_add_written(sum->blend, part);
	scratch_end(scratch, NULL);
	weigh_if_due(sum, blend_so_far(sum->blend));
	return true;
}

static void
add_members(Sum *sum, Name store, Datum request)
{
	StringInfo task = task_begin(ADD_UP_PROFILE);

	if (sum->weights.present != NULL)
		ask_members(store, request, task_begin(FIND_PRESENCE), add_presence, sum);
	put_varint(task, sum->must_fit);
	weights_write_presence(&sum->weights, task);
	ask_members(store, request, task, add_part, sum);
}

static Profile *
add_up(Name store, Datum request, bool must_fit, bool with_members)
{
	Sum sum = sum_of(store, request);
	NullableDatum since = record_nullable_field(request, "since");
	NullableDatum until = record_nullable_field(request, "until");
	Profile *result;

	sum.must_fit = must_fit;
	if (with_members)
		add_members(&sum, store, request);
	add_own_rows(&sum, store, request);
	if (!sum.has_input)
		return NULL;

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

Profile *
sum_request(Name store, Datum request, bool must_fit)
{
	return add_up(store, request, must_fit, true);
}

Profile *
sum_own_rows(Name store, Datum request)
{
	return add_up(store, request, false, false);
}

bool
request_is_for_one_counter(Datum request)
{
	Fields is_gauge = fields_of(record_field(request, "columns"), "is_gauge");

	return is_gauge.count == 1 && !DatumGetBool(is_gauge.items[0]);
}

bool
request_has_terms(Datum request)
{
	return DatumGetBool(record_field(request, "by_names")) && request_is_for_one_counter(request);
}

bool
sum_terms(const ParallelScan *scan, TermReader reader)
{
	MemoryContext context =
		AllocSetContextCreate(CurrentMemoryContext, "pprof terms", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	Sum sum = sum_of(scan->store, scan->request);

	sum.terms = &reader;
	sum.scan = scan;
	scan_rows(scan->store, record_field(scan->request, "plan"),
			  (RowReader){take_row, add_dictionary_sum, &sum});
	if (merge_so_far(sum.plain_rows)->header.ntypes > 0)
		add_term(&sum, merge_result(sum.plain_rows));
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(context);
	return terms_fit(&sum);
}
