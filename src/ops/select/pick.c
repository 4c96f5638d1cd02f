/*
 * pick.c
 *	  Applying a selector to the labels on samples.
 */
#include "postgres.h"

#include "core/reader.h"
#include "core/samples.h"
#include "core/text.h"
#include "core/writer.h"
#include "ops/select/pick.h"

static bool
set_matches(const Profile *profile, StringTable shown, uint32 set, const Matcher *matcher)
{
	const Label *labels = label_set_labels(profile, set);
	bool present = false;

	for (uint32 i = 0; i < profile->label_sets[set].nlabels; i++)
	{
		char digits[LABEL_DIGITS_BYTES];

		if (!slice_equal(shown.items[labels[i].key], matcher->name))
			continue;
		if (matcher_names(matcher, labels[i].text != 0 ? shown.items[labels[i].text]
													   : label_digits(&labels[i], digits)))
			return !matcher->negated;
		present = true;
	}
	return present ? matcher->negated : matcher_accepts(matcher, SLICE(""));
}

bool
label_set_matches(const Profile *profile, StringTable shown, uint32 set, Selector selector)
{
	foreach_index(i, selector.count)
		if (!set_matches(profile, shown, set, &selector.matchers[i]))
			return false;
	return true;
}

bool *
label_sets_matching(Profile *profile, Selector selector)
{
	bool *matches = array_new(bool, profile->nlabel_sets);
	StringTable shown;

	profile_load(profile, PART_LABELS);
	shown = text_shown_table(profile->label_strings);
	foreach_index(set, profile->nlabel_sets)
		matches[set] = label_set_matches(profile, shown, set, selector);
	return matches;
}

void
samples_keep_matching(Profile *profile, const bool *matches)
{
	bool *keep = array_new(bool, profile->nsamples);

	foreach_index(sample, profile->nsamples)
		keep[sample] = matches[profile->sample_label_sets[sample]];
	samples_keep(profile, keep);
}

StoredProfile *
profile_pick(Profile *profile, Selector selector, bool matching)
{
	const bool *matches = label_sets_matching(profile, selector);
	bool *keep = array_new(bool, profile->nsamples);
	bool any = false;

	foreach_index(sample, profile->nsamples)
	{
		keep[sample] = matches[profile->sample_label_sets[sample]] == matching;
		any |= keep[sample];
	}
	if (!any)
		return NULL;
	profile_load(profile, PART_ALL);
	samples_keep(profile, keep);
	return profile_store(profile);
}
