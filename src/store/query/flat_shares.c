/*
 * flat_shares.c
 *	  How each function's flat share varies between the profiles of a plan.
 *
 * One pass: the rows of a batch are held until each of its profiles has a total,
 * and their shares then go into a running mean and variance for each function.
 */
#include "postgres.h"

#include "core/frames.h"
#include "core/sort.h"
#include "pg/args.h"
#include "pg/results.h"
#include "store/access/catalog.h"
#include "store/scan/column_place.h"
#include "store/scan/row_labels.h"

/* Of the profiles in which the function has a share, by Welford's method. */
typedef struct Moments
{
	int64 count;
	double sum;
	double mean;
	double squares; /* of the distances from the mean */
	double scratch; /* 0 between uses */
} Moments;

typedef struct Flat
{
	uint32 name;
	double value;
} Flat;

/* Where a row's flats end.  A snapshot that was split has several rows. */
typedef struct RowFlats
{
	int64 snapshot_id;
	uint32 end;
} RowFlats;

typedef struct Shares
{
	MemoryContext context;
	ColumnPlace place;
	StringPool names;
	Moments *moments; /* by name */
	uint32 moment_capacity;
	int64 profiles;

	/* Of this batch */
	int64 batch;
	Flat *flats;
	uint32 nflats;
	uint32 flat_capacity;
	RowFlats *rows;
	uint32 nrows;
	uint32 row_capacity;
} Shares;

/* For each sample, the name that its stack ends in; NO_INDEX for the empty stack. */
static uint32 *
leaf_names(void *state, Profile *profile)
{
	Shares *shares = state;
	const Frames *frames = frames_shown(profile);
	uint32 known = shares->names.strings.count;
	uint32 *names = array_of_no_index(frames->names.count);
	uint32 *leaves = array_new(uint32, profile->nsamples);

	profile_load(profile, PART_STACKS);
	foreach_index(sample, profile->nsamples)
	{
		uint32 location = profile->nodes[profile->sample_nodes[sample]].item;
		uint32 leaf =
			location != NO_INDEX ? frames->items[frames->first[location + 1] - 1] : NO_INDEX;

		if (leaf != NO_INDEX && names[leaf] == NO_INDEX)
			names[leaf] = string_pool_add(&shares->names, frames->names.items[leaf]);
		leaves[sample] = leaf != NO_INDEX ? names[leaf] : NO_INDEX;
	}
	array_reserve(shares->context, shares->moments, shares->moment_capacity,
				  shares->names.strings.count + 1);
	memset(shares->moments + known, 0, sizeof(Moments) * (shares->names.strings.count - known));
	return leaves;
}

static void
note_share(Moments *moments, double share)
{
	double distance = share - moments->mean;

	moments->count++;
	moments->sum += share;
	moments->mean += distance / (double) moments->count;
	moments->squares += distance * (share - moments->mean);
}

static uint32
first_flat(const Shares *shares, uint32 row)
{
	return row > 0 ? shares->rows[row - 1].end : 0;
}

static void
note_profile(Shares *shares, const SortItem *rows, uint32 count)
{
	double total = 0;

	foreach_index(i, count)
		for (uint32 flat = first_flat(shares, rows[i].index);
			 flat < shares->rows[rows[i].index].end; flat++)
		{
			shares->moments[shares->flats[flat].name].scratch += shares->flats[flat].value;
			total += shares->flats[flat].value;
		}
	foreach_index(i, count)
		for (uint32 flat = first_flat(shares, rows[i].index);
			 flat < shares->rows[rows[i].index].end; flat++)
		{
			Moments *moments = &shares->moments[shares->flats[flat].name];

			if (moments->scratch > 0)
				note_share(moments, 100 * moments->scratch / total);
			moments->scratch = 0;
		}
	shares->profiles += total > 0;
}

static void
finish_batch(Shares *shares)
{
	SortItem *order = array_new(SortItem, shares->nrows);

	foreach_index(i, shares->nrows)
		order[i] = (SortItem){shares->rows[i].snapshot_id, i};
	sort_items(order, shares->nrows, NULL, NULL);
	for (uint32 first = 0, end = 0; first < shares->nrows; first = end)
	{
		while (end < shares->nrows && order[end].key == order[first].key)
			end++;
		note_profile(shares, order + first, end - first);
	}
	shares->nrows = shares->nflats = 0;
}

static void
add_flats(Shares *shares, StoreRow *row)
{
	const int64 *values = row_column(row, shares->place.type);
	uint32 count = row->contents->nsamples;
	const bool *matches = row_matches(row);
	const uint32 *sets = matches != NULL ? row_sets_of_samples(row) : NULL;
	const uint32 *leaves = row_map_stacks(row, leaf_names, shares);
	uint32 *names = array_new(uint32, count);
	uint32 nnames = 0;

	foreach_index(i, count)
	{
		uint32 name = leaves[i];

		if (name == NO_INDEX || (matches != NULL && !matches[sets[i]]))
			continue;
		names[nnames] = name;
		nnames += shares->moments[name].scratch == 0;
		shares->moments[name].scratch += (double) values[i];
	}
	array_reserve(shares->context, shares->flats, shares->flat_capacity,
				  (size_t) shares->nflats + nnames + 1);
	foreach_index(i, nnames)
	{
		double *value = &shares->moments[names[i]].scratch;

		shares->flats[shares->nflats] = (Flat){names[i], *value};
		shares->nflats += *value > 0;
		*value = 0;
	}
}

static void
take_row(void *state, StoreRow *row)
{
	Shares *shares = state;

	if (row->batch != shares->batch)
		finish_batch(shares);
	shares->batch = row->batch;
	if (!row_has_column(row, &shares->place) || !row_has_match(row))
		return;
	add_flats(shares, row);
	array_reserve(shares->context, shares->rows, shares->row_capacity, shares->nrows + 1);
	shares->rows[shares->nrows++] = (RowFlats){row->snapshot_id, shares->nflats};
}

/* A profile that lacks a function has a share of 0. */
STORE_FUNCTION_INFO(pprof_flat_shares);
Datum
pprof_flat_shares(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	Shares shares = {CurrentMemoryContext};
	double all;

	column_place_init(&shares.place, PG_GETARG_DATUM(2));
	string_pool_init(&shares.names);
	scan_rows(PG_GETARG_NAME(0), PG_GETARG_DATUM(1), (RowReader){take_row, NULL, &shares});
	finish_batch(&shares);
	all = (double) shares.profiles;
	foreach_index(name, shares.names.strings.count)
	{
		const Moments *moments = &shares.moments[name];
		double some = (double) moments->count;
		double squares =
			moments->squares + moments->mean * moments->mean * some * (all - some) / all;

		if (moments->count == 0)
			continue;
		row_begin(rows);
		row_end(rows,
				(Datum[]){shown_text_datum(shares.names.strings.items[name]),
						  Float8GetDatum(moments->sum / all),
						  Float8GetDatum(squares / Max(all - 1, 1)),
						  Int64GetDatum(shares.profiles)},
				NULL);
	}
	return (Datum) 0;
}
