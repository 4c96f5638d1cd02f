/*
 * listing.c
 *	  What a profile holds: its stacks, its labels and its functions.
 */
#include "postgres.h"

#include "core/reader.h"
#include "core/sort.h"
#include "core/text.h"
#include "lib/stringinfo.h"
#include "mb/pg_wchar.h"
#include "ops/report/digest.h"
#include "ops/report/listing.h"
#include "ops/select/labels.h"

/* GIN takes about 2,700 bytes.  Indexes hold these keys, so neither number may change. */
#define MAX_KEY_BYTES 2000
#define KEY_PREFIX_BYTES 1000

StackList
profile_stacks(Profile *profile, const Frames *frames, int type)
{
	const CallTree *tree = call_tree_build(profile, frames);
	StackList stacks = {.tree = tree};
	bool *has_samples = array_zeroed(bool, tree->nnodes);
	SortItem *order = array_new(SortItem, tree->nsamples);

	check_limit((uint64) tree->nnodes * profile->header.ntypes, 4 * MAX_VALUES,
				"values over all prefixes of its stacks");
	for (int column = 0; column < profile->header.ntypes; column++)
		stacks.values[column] = call_tree_self(tree, profile_values(profile, column));
	foreach_index(sample, tree->nsamples)
	{
		uint32 node = tree->sample_nodes[sample];

		if (!has_samples[node])
			order[stacks.count++] =
				(SortItem){sort_key_descending(stacks.values[type][node]), node};
		has_samples[node] = true;
	}
	sort_items(order, stacks.count, NULL, NULL);

	stacks.nodes = array_new(uint32, stacks.count);
	foreach_index(i, stacks.count)
		stacks.nodes[i] = order[i].index;
	return stacks;
}

/* The shown strings of all labels in one sorted table, and each label's key and value there. */
static StringTable
rank_labels(const Profile *profile, uint64 *pairs)
{
	uint32 *strings = array_new(uint32, profile->label_strings.count);
	StringPool pool;
	StringTable sorted;
	uint32 *ranks;

	string_pool_init(&pool);
	foreach_index(i, profile->label_strings.count)
		strings[i] = string_pool_add(&pool, text_shown(profile->label_strings.items[i]));
	foreach_index(i, profile->nlabels)
	{
		const Label *label = &profile->labels[i];
		char digits[LABEL_DIGITS_BYTES];

		pairs[i] =
			pack_pair(strings[label->key],
					  label->text != 0 ? strings[label->text]
									   : string_pool_add(&pool, label_digits(label, digits)));
	}
	sorted = string_table_sort(pool.strings, NULL, &ranks);
	foreach_index(i, profile->nlabels)
		pairs[i] = pack_pair(ranks[pairs[i] >> 32], ranks[(uint32) pairs[i]]);
	return sorted;
}

static int
compare_totals(uint32 a, uint32 b, const void *arg)
{
	const LabelTotal *rows = arg;

	RETURN_IF_ORDERED(rows[b].total, rows[a].total);
	return 0;
}

LabelTotals
profile_label_totals(Profile *profile, int type)
{
	const int64 *values = profile_values(profile, type);
	int64 *set_totals = array_zeroed(int64, profile->nlabel_sets);
	uint32 *set_samples = array_zeroed(uint32, profile->nlabel_sets);
	uint64 *pairs = array_new(uint64, profile->nlabels);
	SortItem *uses = array_new(SortItem, profile->nlabels);
	LabelTotal *rows = array_new(LabelTotal, profile->nlabels);
	SortItem *order = array_new(SortItem, profile->nlabels);
	LabelTotals result = {0};
	uint32 nuses = 0;
	StringTable strings;

	profile_load(profile, PART_LABELS);
	foreach_index(sample, profile->nsamples)
	{
		set_totals[profile->sample_label_sets[sample]] += values[sample];
		set_samples[profile->sample_label_sets[sample]]++;
	}
	strings = rank_labels(profile, pairs);
	foreach_index(set, profile->nlabel_sets)
		for (uint32 i = 0; i < profile->label_sets[set].nlabels; i++)
			uses[nuses++] = (SortItem){pairs[profile->label_sets[set].first_label + i], set};
	sort_items(uses, nuses, NULL, NULL);

	foreach_index(i, nuses)
	{
		uint64 pair = uses[i].key;

		if (i == 0 || pair != uses[i - 1].key)
		{
			order[result.count] = (SortItem){pair >> 32, result.count};
			rows[result.count++] =
				(LabelTotal){strings.items[pair >> 32], strings.items[(uint32) pair]};
		}
		else if (uses[i].index == uses[i - 1].index)
			continue; /* a sample counts once, even if it has the label twice */
		rows[result.count - 1].total += set_totals[uses[i].index];
		rows[result.count - 1].nsamples += set_samples[uses[i].index];
	}
	sort_items(order, result.count, compare_totals, rows);

	result.rows = array_new(LabelTotal, result.count);
	foreach_index(i, result.count)
		result.rows[i] = rows[order[i].index];
	return result;
}

Slice
function_key(Slice name)
{
	StringInfoData key;
	Digest digest;

	if (name.len <= MAX_KEY_BYTES)
		return name;
	digest = digest_of_bytes(name);
	initStringInfo(&key);
	appendBinaryStringInfo(&key, name.data, pg_mbcliplen(name.data, name.len, KEY_PREFIX_BYTES));
	appendStringInfoChar(&key, '#');
	for (size_t i = 0; i < sizeof(digest.bytes); i++)
		appendStringInfo(&key, "%02x", digest.bytes[i]);
	return (Slice){key.data, key.len};
}

StringTable
profile_function_keys(Profile *profile)
{
	StringTable keys = frames_shown(profile)->names;
	bool shortened = false;

	foreach_index(i, keys.count)
	{
		shortened |= keys.items[i].len > MAX_KEY_BYTES;
		keys.items[i] = function_key(keys.items[i]);
	}
	return shortened ? string_table_sort(keys, NULL, NULL) : keys;
}
