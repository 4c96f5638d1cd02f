/*
 * filter.c
 *	  Picks samples and frames by pattern and by label.
 */
#include "postgres.h"

#include "core/copier.h"
#include "core/frames.h"
#include "core/reader.h"
#include "core/samples.h"
#include "core/text.h"
#include "core/writer.h"
#include "ops/select/filter.h"

/* What the patterns say of a frame, and so of the locations and stacks that hold it. */
typedef uint8 Marks;

#define FOCUSED 0x01
#define IGNORED 0x02
#define HIDDEN 0x04
#define SHOWN 0x08
#define VISIBLE 0x10 /* shown and not hidden */

static Marks
mark_string(const Filter *filter, Slice shown)
{
	return (filter->focus == NULL || pattern_matches(filter->focus, shown) ? FOCUSED : 0) |
		   (filter->ignore != NULL && pattern_matches(filter->ignore, shown) ? IGNORED : 0) |
		   (filter->hide != NULL && pattern_matches(filter->hide, shown) ? HIDDEN : 0) |
		   (filter->show == NULL || pattern_matches(filter->show, shown) ? SHOWN : 0);
}

static Marks *
mark_strings(const Filter *filter, StringTable shown)
{
	Marks *marks = array_new(Marks, shown.count);

	foreach_index(i, shown.count)
		marks[i] = mark_string(filter, shown.items[i]);
	return marks;
}

/* Each pattern runs once on each distinct string. */
static Marks *
mark_frames(const Profile *profile, const Frames *frames, const Filter *filter)
{
	const Marks *names = mark_strings(filter, frames->names);
	const Marks *files = mark_strings(filter, text_shown_table(profile->files));
	Marks *mappings = array_new(Marks, profile->nmappings);
	Marks *marks = array_new(Marks, frames->first[profile->nlocations]);

	foreach_index(i, profile->nmappings)
		mappings[i] = mark_string(filter, text_shown(profile->mappings[i].file));
	foreach_index(i, profile->nlocations)
	{
		const Location *location = &profile->locations[i];

		for (uint32 frame = frames->first[i]; frame < frames->first[i + 1]; frame++)
		{
			marks[frame] = names[frames->items[frame]];
			if (location->mapping != NO_INDEX)
				marks[frame] |= mappings[location->mapping];
			if (location->nlines > 0)
			{
				const Line *line = &location_lines(profile, location)[frame - frames->first[i]];

				marks[frame] |= files[profile->functions[line->function].file];
			}
			if ((marks[frame] & (SHOWN | HIDDEN)) == SHOWN)
				marks[frame] |= VISIBLE;
		}
	}
	return marks;
}

static void
pick_by_stack(const Profile *profile, const Frames *frames, const Marks *frame_marks,
			  const Filter *filter, bool *keep)
{
	Marks *locations = array_zeroed(Marks, profile->nlocations);
	Marks *stacks = array_zeroed(Marks, profile->nnodes);

	foreach_index(i, profile->nlocations)
	{
		for (uint32 frame = frames->first[i]; frame < frames->first[i + 1]; frame++)
			locations[i] |= frame_marks[frame];
	}
	foreach_index(node, profile->nnodes)
	{
		if (node != ROOT_NODE)
			stacks[node] =
				stacks[profile->nodes[node].parent] | locations[profile->nodes[node].item];
	}

	/* The empty stack has nothing to ignore or to hide. */
	if (filter->focus == NULL && filter->show == NULL)
		stacks[ROOT_NODE] = FOCUSED | VISIBLE;

	foreach_index(sample, profile->nsamples)
	{
		Marks marks = stacks[profile->sample_nodes[sample]];

		keep[sample] &= (marks & (FOCUSED | IGNORED | VISIBLE)) == (FOCUSED | VISIBLE);
	}
}

/* Whether a set meets one wanted label.  Both are compared as shown. */
static bool
set_has_label(const Profile *profile, StringTable shown, uint32 set, const LabelValue *wanted)
{
	const Label *labels = label_set_labels(profile, set);

	foreach_index(i, profile->label_sets[set].nlabels)
	{
		if (!slice_equal(shown.items[labels[i].key], wanted->key))
			continue;
		if (wanted->kind == LABEL_ABSENT)
			return false;
		if (labels[i].text != 0
				? wanted->kind == LABEL_TEXT &&
					  slice_equal(shown.items[labels[i].text], wanted->text)
				: wanted->kind == LABEL_NUMBER && labels[i].number == wanted->number)
			return true;
	}
	return wanted->kind == LABEL_ABSENT;
}

static bool
set_has_labels(const Profile *profile, StringTable shown, uint32 set, LabelList wanted)
{
	bool found = false;

	foreach_index(i, wanted.count)
	{
		found = found || set_has_label(profile, shown, set, &wanted.items[i]);
		if (i + 1 < wanted.count && slice_equal(wanted.items[i].key, wanted.items[i + 1].key))
			continue;
		if (!found)
			return false;
		found = false;
	}
	return true;
}

static void
pick_by_labels(const Profile *profile, LabelList labels, bool *keep)
{
	StringTable shown = text_shown_table(profile->label_strings);
	LabelList wanted = {array_copy(LabelValue, labels.items, labels.count), labels.count};
	bool *sets = array_new(bool, profile->nlabel_sets);

	foreach_index(i, wanted.count)
	{
		LabelValue *label = &wanted.items[i];

		label->key = text_shown(label->key);
		if (label->kind == LABEL_TEXT && label->text.len == 0)
			label->kind = LABEL_ABSENT;
		else if (label->kind == LABEL_TEXT)
			label->text = text_shown(label->text);
	}
	foreach_index(set, profile->nlabel_sets)
		sets[set] = set_has_labels(profile, shown, set, wanted);
	foreach_index(sample, profile->nsamples)
		keep[sample] &= sets[profile->sample_label_sets[sample]];
}

static StoredProfile *
store_visible_frames(Profile *profile, const Frames *frames, const Marks *marks)
{
	ProfileBuilder *builder = builder_create_like(profile, BUILDER_SUM_SAMPLES);
	Copier *copier = copier_create(profile, builder);
	uint32 *locations = array_of_no_index(profile->nlocations);
	Line *lines = array_new(Line, profile->nlines);

	copy_all_mappings(copier);
	foreach_index(i, profile->nlocations)
	{
		const Location *location = &profile->locations[i];
		const Marks *line_marks = &marks[frames->first[i]];
		Location edited = *location;

		edited.nlines = 0;
		for (uint32 line = 0; line < location->nlines; line++)
		{
			if (line_marks[line] & VISIBLE)
				lines[edited.nlines++] = location_lines(profile, location)[line];
		}
		if (edited.nlines > 0 || (line_marks[0] & VISIBLE))
			locations[i] = copy_edited_location(copier, &edited, lines);
	}
	copy_all_samples(builder, profile, copy_all_stacks(builder, profile, locations),
					 copy_all_label_sets(copier));
	return builder_finish(builder);
}

StoredProfile *
profile_filter(Profile *profile, const Filter *filter)
{
	bool edits_stacks = filter->hide != NULL || filter->show != NULL;
	bool *keep = array_filled(sizeof(bool) * profile->nsamples, true);
	Frames *frames = NULL;
	Marks *marks = NULL;

	profile_load(profile, PART_ALL);
	if (edits_stacks || filter->focus != NULL || filter->ignore != NULL)
	{
		frames = frames_shown(profile);
		marks = mark_frames(profile, frames, filter);
		pick_by_stack(profile, frames, marks, filter, keep);
	}
	if (filter->labels.count > 0)
		pick_by_labels(profile, filter->labels, keep);
	samples_keep(profile, keep);
	return edits_stacks ? store_visible_frames(profile, frames, marks) : profile_store(profile);
}
