/*
 * merge_types.c
 *	  Deciding the sample types of a merge.
 */
#include "postgres.h"

#include "core/damage.h"
#include "core/meaning.h"
#include "core/sample_type.h"
#include "core/samples.h"
#include "core/text.h"
#include "core/varint.h"
#include "ops/merge/merge_types.h"

static Slice
encode_shape(const ProfileHeader *header)
{
	StringInfo shape = makeStringInfo();

	put_string(shape, header->period_type.name);
	put_string(shape, header->period_type.unit);
	put_string(shape, header->default_type);
	for (int type = 0; type < header->ntypes; type++)
	{
		put_string(shape, header->types[type].name);
		put_string(shape, header->types[type].unit);
	}
	return buffer_contents(shape);
}

static void
decode_shape(Slice shape, ProfileHeader *header)
{
	Cursor cursor = cursor_over(shape);

	header->period_type.name = get_string(&cursor);
	header->period_type.unit = get_string(&cursor);
	header->default_type = get_string(&cursor);
	for (header->ntypes = 0; cursor_remaining(&cursor) > 0 && header->ntypes < MAX_SAMPLE_TYPES;
		 header->ntypes++)
	{
		header->types[header->ntypes].name = get_string(&cursor);
		header->types[header->ntypes].unit = get_string(&cursor);
	}
}

static void
check_same_kind(const ProfileHeader *a, const ProfileHeader *b)
{
	int order = slice_compare(profile_kind(a), profile_kind(b));
	const ProfileHeader *first = order < 0 ? a : b;
	const ProfileHeader *second = order < 0 ? b : a;

	if (order != 0)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("cannot merge a \"%s\" profile with a \"%s\" profile",
					   text_for_message(profile_kind(first)),
					   text_for_message(profile_kind(second))),
				errhint("Filter or group the rows by pprof_type."));
}

static void
note_shape(StringPool *shapes, Slice shape)
{
	if (string_pool_add_new(shapes, shape) && shapes->strings.count > 1)
	{
		ProfileHeader first;
		ProfileHeader latest;

		decode_shape(shapes->strings.items[0], &first);
		decode_shape(shape, &latest);
		check_same_kind(&first, &latest);
	}
}

void
merge_types_note(StringPool *shapes, const ProfileHeader *header)
{
	note_shape(shapes, encode_shape(header));
}

void
merge_types_note_shape(StringPool *shapes, Slice shape, const ProfileHeader *sum)
{
	ProfileHeader input;

	decode_shape(shape, &input);
	for (int type = 0; type < input.ntypes; type++)
		if (sample_type_match(&input, type, sum) < 0)
			report_damage("A partial merge lacks a sample type of its input.");
	note_shape(shapes, shape);
}

/* What the inputs have in common.  Sets of types are bits, by the columns of "all". */
typedef struct Agreement
{
	uint64 shared_types;
	uint64 named_defaults;
	uint64 implied_defaults;
	bool same_lists;
	ValueType period_type;
} Agreement;

static uint64
type_bit(const ProfileHeader *shape, int type, const ProfileHeader *all)
{
	return UINT64CONST(1) << sample_type_match(shape, type, all);
}

static void
check_units(const ProfileHeader *shape, const ProfileHeader *all, uint64 own_types)
{
	for (int type = 0; type < shape->ntypes; type++)
		for (int other = 0; other < all->ntypes; other++)
		{
			const ValueType *a = &shape->types[type];
			const ValueType *b = &all->types[other];

			if ((own_types >> other & 1) == 0 && slice_equal(a->name, b->name) &&
				!slice_equal(a->unit, b->unit))
				ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
						errmsg("cannot merge sample type \"%s\" with \"%s\"",
							   text_for_message(value_type_spec(a)),
							   text_for_message(value_type_spec(b))),
						errdetail("A sample type must have the same unit in every profile."));
		}
}

static bool
same_list(const ProfileHeader *a, const ProfileHeader *b)
{
	bool same = a->ntypes == b->ntypes;

	for (int type = 0; same && type < a->ntypes; type++)
		same = value_type_equal(&a->types[type], &b->types[type]);
	return same;
}

static Agreement
find_agreement(StringTable shapes, const ProfileHeader *all)
{
	Agreement agreed = {.shared_types = PG_UINT64_MAX, .same_lists = true};
	ProfileHeader first;
	ProfileHeader shape;

	decode_shape(shapes.items[0], &first);
	foreach_index(i, shapes.count)
	{
		uint64 own_types = 0;
		int preferred;

		decode_shape(shapes.items[i], &shape);
		for (int type = 0; type < shape.ntypes; type++)
			own_types |= type_bit(&shape, type, all);
		check_units(&shape, all, own_types);
		agreed.shared_types &= own_types;
		if (agreed.shared_types == 0 && all->ntypes > 0)
			ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					errmsg("cannot merge profiles that have no sample type in common"),
					errdetail("The sample types of one are %s; those of another are %s.",
							  sample_type_list(&first, true), sample_type_list(&shape, true)));

		agreed.same_lists &= same_list(&first, &shape);
		if (value_type_compare(&shape.period_type, &agreed.period_type) > 0)
			agreed.period_type = shape.period_type;
		preferred = sample_type_default(&shape);
		if (preferred < 0)
			continue;
		agreed.implied_defaults |= type_bit(&shape, preferred, all);
		if (slice_equal(shape.default_type, shape.types[preferred].name))
			agreed.named_defaults |= type_bit(&shape, preferred, all);
	}
	return agreed;
}

static Slice
choose_default(const Agreement *agreed, const ProfileHeader *all)
{
	uint64 named = agreed->named_defaults & agreed->shared_types;
	uint64 implied = agreed->implied_defaults & agreed->shared_types;

	if (named != 0)
		return all->types[pg_rightmost_one_pos64(named)].name;
	if (agreed->same_lists)
		return SLICE("");
	return all
		->types[implied != 0 ? pg_rightmost_one_pos64(implied)
							 : pg_leftmost_one_pos64(agreed->shared_types)]
		.name;
}

void
merge_types_settle(const StringPool *shapes, Profile *result)
{
	Profile sorted = *result;
	Agreement agreed;

	samples_sort_columns(&sorted);
	agreed = find_agreement(string_table_sort(shapes->strings, NULL, NULL), &sorted.header);

	/* Where all lists agree, the builder's columns are in their order already. */
	if (!agreed.same_lists)
		*result = sorted;
	result->header.period_type = agreed.period_type;
	result->header.default_type = choose_default(&agreed, &sorted.header);
}
