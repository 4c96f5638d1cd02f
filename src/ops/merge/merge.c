/*
 * merge.c
 *	  Adding up profiles, one at a time.
 */
#include "postgres.h"

#include "core/call_tree.h"
#include "core/copier.h"
#include "core/damage.h"
#include "core/reader.h"
#include "core/varint.h"
#include "core/writer.h"
#include "ops/merge/merge.h"
#include "ops/merge/merge_mappings.h"
#include "ops/merge/merge_types.h"
#if PG_VERSION_NUM >= 160000
#include "varatt.h"
#endif

struct Merge
{
	MergeKind kind;
	ProfileBuilder *builder;
	StringPool shapes;
	StringPool comments;
	MergedMappings mappings;
	bool has_input;

	/*
	 * How often the sum of the durations has passed a bigint, upwards less
	 * downwards.  Only the whole sum must fit, whatever the order of the rows.
	 */
	int64 duration_wraps;
};

/* A serialized merge: this, its shapes, and a transient profile. */
typedef struct SerializedMerge
{
	MergeKind kind;
	uint32 nshapes;
	uint32 main_mapping;
	int64 duration_wraps;
} SerializedMerge;

Merge *
merge_create(MergeKind kind)
{
	Merge *merge = palloc0(sizeof(Merge));

	merge->kind = kind;
	merge->builder = builder_create(BUILDER_MERGE_SAMPLES);
	string_pool_init(&merge->shapes);
	string_pool_init(&merge->comments);
	merged_mappings_init(&merge->mappings);
	return merge;
}

static void
add_header(Merge *merge, const ProfileHeader *input)
{
	ProfileHeader *sum = &merge->builder->profile.header;

	if (input->time_nanos != 0 && (sum->time_nanos == 0 || input->time_nanos < sum->time_nanos))
		sum->time_nanos = input->time_nanos;
	if (!merge->has_input || input->period > sum->period)
		sum->period = input->period;
	if (__builtin_add_overflow(sum->duration_nanos, input->duration_nanos, &sum->duration_nanos))
		merge->duration_wraps += input->duration_nanos > 0 ? 1 : -1;
}

/* Once two inputs differ, the note is empty, and no later one can change that. */
static void
keep_if_agreed(Merge *merge, Slice *note, Slice input)
{
	if (!merge->has_input)
	{
		MemoryContext caller = MemoryContextSwitchTo(merge->builder->context);

		*note = slice_copy(input);
		MemoryContextSwitchTo(caller);
	}
	else if (!slice_equal(*note, input))
		*note = SLICE("");
}

static void
add_notes(Merge *merge, const ProfileNotes *input)
{
	ProfileNotes *sum = &merge->builder->profile.notes;

	keep_if_agreed(merge, &sum->drop_frames, input->drop_frames);
	keep_if_agreed(merge, &sum->keep_frames, input->keep_frames);
	keep_if_agreed(merge, &sum->doc_url, input->doc_url);
	foreach_index(i, input->comments.count)
		string_pool_add(&merge->comments, input->comments.items[i]);
	if (merge->comments.strings.count > MAX_COMMENTS)
		report_named_limit(MAX_COMMENTS, "comments", "max_comments");
	sum->comments = merge->comments.strings;
}

static void
add_by_names(Merge *merge, Profile *input)
{
	Frames *frames = frames_stored(input);

	profile_load(input, PART_STACKS | PART_VALUES);
	copy_frames_by_name(merge->builder, input, frames);
	copy_all_samples(merge->builder, input,
					 call_tree_push_all(&merge->builder->stacks, input, frames), NULL);
}

/* The input's addresses are relative to its mappings. */
static void
add_by_locations(Merge *merge, Profile *input, uint32 main_mapping)
{
	Copier *copier = copier_create_unmapped(input, merge->builder);

	foreach_index(i, input->nmappings)
		copier_set_mapping(copier, i,
						   merged_mappings_add(&merge->mappings, merge->builder,
											   &input->mappings[i], i == main_mapping));
	copy_all_samples(merge->builder, input,
					 copy_all_stacks(merge->builder, input, copy_all_locations(copier)),
					 copy_all_label_sets(copier));
}

static void
add_contents(Merge *merge, Profile *input, uint32 main_mapping)
{
	if (!merge->has_input && merge->kind == MERGE_WHOLE)
		builder_expect(merge->builder, input->nfunctions, input->nlocations, input->nsamples);
	if (merge->kind == MERGE_TREE)
		add_by_names(merge, input);
	else
		add_by_locations(merge, input, main_mapping);
	profile_load(input, PART_NOTES);
	add_header(merge, &input->header);
	add_notes(merge, &input->notes);
	merge->has_input = true;
}

void
merge_add(Merge *merge, Profile *profile)
{
	merge_types_note(&merge->shapes, &profile->header);
	if (merge->kind == MERGE_WHOLE)
	{
		profile_load(profile, PART_ALL);
		make_addresses_relative(profile);
	}
	add_contents(merge, profile, 0);
}

Profile *
merge_result(Merge *merge)
{
	Profile *result = builder_result(merge->builder);

	merge_types_settle(&merge->shapes, result);
	if (merge->duration_wraps != 0)
		result->header.duration_nanos = 0;
	merged_mappings_settle(&merge->mappings, result);
	result->notes.comments = string_table_sort(result->notes.comments, NULL, NULL);
	return result;
}

const Profile *
merge_so_far(Merge *merge)
{
	return builder_profile(merge->builder);
}

StoredProfile *
merge_finish(Merge *merge)
{
	return profile_store(merge_result(merge));
}

Slice
merge_serialize(Merge *merge)
{
	StoredProfile *sum = profile_store_transient(builder_profile(merge->builder));
	StringTable shapes = merge->shapes.strings;
	StringInfo state = makeStringInfo();
	SerializedMerge head;

	memset(&head, 0, sizeof(head));
	head.kind = merge->kind;
	head.nshapes = shapes.count;
	head.main_mapping = merge->mappings.main;
	head.duration_wraps = merge->duration_wraps;
	put_bytes(state, (Slice){(const char *) &head, sizeof(head)});
	foreach_index(i, shapes.count)
		put_string(state, shapes.items[i]);
	put_bytes(state, (Slice){(const char *) sum, VARSIZE(sum)});
	pfree(sum);
	return buffer_contents(state);
}

static SerializedMerge
read_serialized_head(Cursor *cursor)
{
	SerializedMerge head;

	memcpy(&head, get_bytes(cursor, sizeof(head)).data, sizeof(head));
	if ((head.kind != MERGE_WHOLE && head.kind != MERGE_TREE) || head.nshapes == 0)
		report_damage("A partial merge is of no known kind, or has no input.");
	return head;
}

/* Any other header than a plain one would be followed as a TOAST pointer. */
static Profile *
read_serialized_sum(Cursor *cursor)
{
	Size size = cursor_remaining(cursor);
	StoredProfile *sum = array_copy_bytes(cursor->next, size);

	if (size < VARHDRSZ || !VARATT_IS_4B_U(sum) || VARSIZE(sum) != size)
		report_damage("The profile of a partial merge has the wrong length.");
	return profile_open(sum, PART_HEADER);
}

MergeKind
merge_serialized_kind(Slice state)
{
	Cursor cursor = cursor_over(state);

	return read_serialized_head(&cursor).kind;
}

/* Under Citus any role can pass a state, so none of it is trusted. */
void
merge_add_serialized(Merge *merge, Slice state)
{
	Cursor cursor = cursor_over(state);
	SerializedMerge head = read_serialized_head(&cursor);
	Cursor shapes = cursor;
	Profile *sum;

	if (head.kind != merge->kind)
		report_damage("Partial merges are of different kinds.");
	foreach_index(i, head.nshapes)
		get_string(&cursor);
	sum = read_serialized_sum(&cursor);
	foreach_index(i, head.nshapes)
		merge_types_note_shape(&merge->shapes, get_string(&shapes), &sum->header);
	merge->duration_wraps += head.duration_wraps;
	add_contents(merge, sum, head.main_mapping);
}
