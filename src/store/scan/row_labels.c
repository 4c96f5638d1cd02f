/*
 * row_labels.c
 *	  Matching and grouping the label sets of a row.
 *
 * A dictionary's sets are judged once for all its rows, unless a label is asked
 * about whose values only the rows have.
 */
#include "postgres.h"

#include "core/reader.h"
#include "core/samples.h"
#include "core/text.h"
#include "ops/select/pick.h"
#include "pg/label_json.h"
#include "store/scan/row_frames.h"
#include "store/scan/row_labels.h"

typedef enum SetVerdict
{
	UNJUDGED,
	REJECTED,
	ACCEPTED
} SetVerdict;

/* Which of a dictionary's label sets match. */
typedef struct Verdicts
{
	uint32 epoch;
	bool needs_holes;
	StringTable shown;
	uint8 *by_set;
} Verdicts;

Profile *
row_own_labels(StoreRow *row)
{
	if (row->stored != NULL)
	{
		profile_load(row_contents(row), PART_LABELS);
		return row->contents;
	}
	if (row->own_labels == NULL)
		row->own_labels = unpack_labels(row->packed, row->values);
	return unconstify(Profile *, row->own_labels);
}

/* Whether some label whose values only the rows have is among those chosen. */
static bool
chooses_hole(const Dictionary *dictionary, const LabelChoice *choice)
{
	const Profile *tables = &dictionary->labels;
	uint32 judged = NO_INDEX;

	foreach_index(i, tables->nlabels)
		if (tables->labels[i].text == HOLE && tables->labels[i].key != judged)
		{
			judged = tables->labels[i].key;
			if (label_is_chosen(choice, text_shown(tables->label_strings.items[judged])))
				return true;
		}
	return false;
}

static Verdicts *
verdicts_of(const SampleSelector *left, CachedDictionary *cached)
{
	const Profile *tables = &cached->dictionary->labels;
	Verdicts *verdicts = cached->verdicts;

	if (verdicts == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(cached->context);

		cached->verdicts = verdicts = palloc0(sizeof(Verdicts));
		verdicts->shown = text_shown_table(tables->label_strings);
		verdicts->by_set = array_new(uint8, tables->nlabel_sets);
		MemoryContextSwitchTo(caller);
	}
	if (verdicts->epoch != left->epoch)
	{
		StringTable names = {array_new(Slice, left->selector.count), left->selector.count};

		foreach_index(i, names.count)
			names.items[i] = left->selector.matchers[i].name;
		verdicts->needs_holes = chooses_hole(
			cached->dictionary, &(LabelChoice){.keys = string_table_sort(names, NULL, NULL)});
		memset(verdicts->by_set, UNJUDGED, tables->nlabel_sets);
		verdicts->epoch = left->epoch;
	}
	return verdicts;
}

static const bool *
match_sets(StoreRow *row)
{
	Selector selector = row->left->selector;
	uint32 count = row_contents(row)->nlabel_sets;
	Verdicts *verdicts = row->stored == NULL ? verdicts_of(row->left, row->cached) : NULL;
	const uint32 *sets;
	bool *matches;

	if (verdicts == NULL || verdicts->needs_holes)
		return label_sets_matching(row_own_labels(row), selector);
	sets = row_label_sets(row->packed);
	matches = array_new(bool, count);
	for (uint32 i = 0; i < count; i++)
	{
		uint8 *verdict = &verdicts->by_set[sets[i]];

		if (*verdict == UNJUDGED)
			*verdict = label_set_matches(&row->cached->dictionary->labels, verdicts->shown, sets[i],
										 selector)
						   ? ACCEPTED
						   : REJECTED;
		matches[i] = *verdict == ACCEPTED;
	}
	return matches;
}

/* Takes the other samples out of the row, so that no reader need know of frames. */
static const bool *
keep_matching_frames(StoreRow *row, const bool *set_matches)
{
	Profile *contents = row->contents;
	const uint32 *sets = row_sets_of_samples(row);
	bool *keep = row_frames_matching(row);
	bool *is_left = array_zeroed(bool, contents->nlabel_sets);

	for (uint32 i = 0; i < contents->nsamples; i++)
	{
		keep[i] &= set_matches[sets[i]];
		is_left[sets[i]] |= keep[i];
	}
	for (int type = 0; type < contents->header.ntypes; type++)
		row_column(row, type);
	if (row->stored == NULL)
		row_stacks(row->packed);
	else
		profile_load(contents, PART_ALL);
	samples_keep(contents, keep);
	return is_left;
}

/* A row has no label set that no sample has. */
static bool
any_set_matches(const StoreRow *row, const bool *matches)
{
	return matches == NULL || memchr(matches, true, row->contents->nlabel_sets) != NULL;
}

const bool *
row_matches(StoreRow *row)
{
	if (row->all_match || row->matches != NULL)
		return row->matches;
	row->matches = match_sets(row);
	if (row->frames->selector.count > 0 && any_set_matches(row, row->matches))
		row->matches = keep_matching_frames(row, row->matches);
	return row->matches;
}

bool
row_has_match(StoreRow *row)
{
	return any_set_matches(row, row_matches(row));
}

uint32 *
row_groups(StoreRow *row, const bool *matches, Grouping *grouping)
{
	uint32 count = row_contents(row)->nlabel_sets;
	uint32 *groups = array_of_no_index(count);
	const Profile *shared = row->stored == NULL ? &row->cached->dictionary->labels : NULL;

	if (shared != NULL && grouping->memo == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(row->cached->context);

		grouping->memo = array_of_no_index(shared->nlabel_sets);
		grouping->needs_holes = chooses_hole(row->cached->dictionary, grouping->choice);
		MemoryContextSwitchTo(caller);
	}
	foreach_index(i, count)
	{
		uint32 set;

		if (matches != NULL && !matches[i])
			continue;
		if (shared == NULL || grouping->needs_holes)
		{
			groups[i] = labels_subset(grouping->groups, row_own_labels(row), i, grouping->choice);
			continue;
		}
		set = row_label_sets(row->packed)[i];
		if (grouping->memo[set] == NO_INDEX)
			grouping->memo[set] = labels_subset(grouping->groups, shared, set, grouping->choice);
		groups[i] = grouping->memo[set];
	}
	return groups;
}

LabelList
row_series_labels(const StoreRow *row, const LabelChoice *choice)
{
	LabelList all = labels_from_jsonb(row->labels, "labels");
	LabelList chosen = {all.items};

	foreach_index(i, all.count)
		if (label_is_chosen(choice, text_shown(all.items[i].key)))
			chosen.items[chosen.count++] = all.items[i];
	return chosen;
}
