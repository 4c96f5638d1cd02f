/*
 * blend.c
 *	  Adding up the rows of a query, whatever their sample types.
 */
#include "postgres.h"

#include "core/damage.h"
#include "core/meaning.h"
#include "core/sample_type.h"
#include "core/samples.h"
#include "core/text.h"
#include "ops/merge/blend.h"
#include "ops/merge/gauge.h"

typedef struct Period
{
	int fitness; /* 1 if its profile has the result's default, and 2 if it is named for that too */
	ValueType type;
	int64 length;
} Period;

struct Blend
{
	MemoryContext context;
	Merge *merge;
	const BlendColumn *columns;
	int ncolumns;
	Period period;
};

Blend *
blend_create(MergeKind kind, const BlendColumn *columns, int ncolumns)
{
	Blend *blend = palloc(sizeof(Blend));

	check_limit(ncolumns, MAX_SAMPLE_TYPES, "sample types");
	*blend = (Blend){CurrentMemoryContext, merge_create(kind), columns, ncolumns,
					 .period.length = PG_INT64_MIN};
	return blend;
}

/* Strings that show alike are one to the query that chose the columns. */
static Slice
as_chosen(Slice stored)
{
	return text_stored(text_shown(stored));
}

/* The first of the profile's columns that converts to this one, and is not yet taken; or -1. */
static int
take_column(const ProfileHeader *header, const ValueType *wanted, bool *taken, int64 *factor)
{
	for (int type = 0; type < header->ntypes; type++)
	{
		if (taken[type] || !slice_equal(as_chosen(header->types[type].name), wanted->name))
			continue;
		*factor = unit_factor(as_chosen(header->types[type].unit), wanted->unit);
		if (*factor != 0)
		{
			taken[type] = true;
			return type;
		}
	}
	return -1;
}

static int
compare_periods(const Period *a, const Period *b)
{
	int order = value_type_compare(&a->type, &b->type);

	if (a->fitness != b->fitness)
		return a->fitness - b->fitness;
	return order != 0 ? order : (a->length > b->length) - (a->length < b->length);
}

/* The greatest wins, as in a merge, so that the order of the rows does not matter. */
static void
note_period(Blend *blend, Period period)
{
	MemoryContext caller;

	if (compare_periods(&period, &blend->period) <= 0)
		return;
	caller = MemoryContextSwitchTo(blend->context);
	period.type = value_type_equal(&period.type, &blend->period.type)
					  ? blend->period.type
					  : (ValueType){slice_copy(period.type.name), slice_copy(period.type.unit)};
	blend->period = period;
	MemoryContextSwitchTo(caller);
}

static void
fit_columns(Blend *blend, Profile *profile)
{
	const Profile own = *profile;
	ProfileHeader *header = &profile->header;
	Period period = {.type = header->period_type, .length = header->period};
	bool taken[MAX_SAMPLE_TYPES] = {0};

	*header = (ProfileHeader){.ntypes = blend->ncolumns};
	for (int i = 0; i < blend->ncolumns; i++)
	{
		const BlendColumn *column = &blend->columns[i];
		int64 factor;
		int type = take_column(&own.header, &column->type, taken, &factor);

		header->types[i] = column->type;
		profile->values[i] = type < 0	   ? array_zeroed(int64, own.nsamples)
							 : factor == 1 ? own.values[type]
										   : samples_times(&own, type, factor, &column->type);
		if (!column->is_default)
			continue;
		if (type == sample_type_default(&own.header))
			period.fitness = 1 + slice_equal(period.type.name, column->type.name);
		if (i + 1 < blend->ncolumns || own.header.default_type.len > 0)
			header->default_type = column->type.name;
	}
	note_period(blend, period);
}

bool
blend_reads(const Blend *blend, const ValueType *type)
{
	Slice name = as_chosen(type->name);

	for (int i = 0; i < blend->ncolumns; i++)
		if (slice_equal(name, blend->columns[i].type.name))
			return true;
	return false;
}

void
blend_fit(Blend *blend, Profile *profile, const double *weights, bool only_gauges)
{
	fit_columns(blend, profile);
	for (int i = 0; i < blend->ncolumns; i++)
		if (blend->columns[i].is_gauge)
			gauge_weigh(profile, i, weights[i]);
		else if (only_gauges)
			profile->values[i] = array_zeroed(int64, profile->nsamples);
}

void
blend_add(Blend *blend, Profile *profile)
{
	merge_add(blend->merge, profile);
}

void
blend_write(Blend *blend, StringInfo bytes)
{
	put_varint(bytes, blend->period.fitness);
	put_string(bytes, blend->period.type.name);
	put_string(bytes, blend->period.type.unit);
	put_signed(bytes, blend->period.length);
	put_bytes(bytes, merge_serialize(blend->merge));
}

void
blend_add_written(Blend *blend, Cursor bytes)
{
	Period period = {(int) get_count(&bytes, 2)};

	period.type.name = get_string(&bytes);
	period.type.unit = get_string(&bytes);
	period.length = get_signed(&bytes);
	note_period(blend, period);
	merge_add_serialized(blend->merge, get_bytes(&bytes, cursor_remaining(&bytes)));
}

const Profile *
blend_so_far(Blend *blend)
{
	return merge_so_far(blend->merge);
}

Profile *
blend_result(Blend *blend)
{
	Profile *result = merge_result(blend->merge);

	gauges_round(result);
	result->header.period_type = blend->period.type;
	result->header.period = blend->period.length;
	return result;
}
