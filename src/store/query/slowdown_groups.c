/*
 * slowdown_groups.c
 *	  Numbering the groups of a comparison, and naming them to another server.
 */
#include "postgres.h"

#include "core/damage.h"
#include "pg/args.h"
#include "store/query/slowdown_groups.h"

Groups
groups_create(Name store, Datum column, Datum group_by)
{
	Groups groups = {store, column, text_array_of(group_by, "group_by"),
					 builder_create(BUILDER_SUM_SAMPLES)};

	builder_label_set(groups.labels, NULL, 0);
	return groups;
}

void
groups_scan(const Groups *groups, Datum plan, GroupReader reader)
{
	reader.groups = groups->labels;
	scan_group_sums(groups->store, plan, groups->column, groups->group_by, NULL, reader);
}

void
put_group_labels(StringInfo bytes, const Groups *groups, uint32 group)
{
	const Profile *sets = builder_profile(groups->labels);
	const Label *labels = label_set_labels(sets, group);

	put_varint(bytes, sets->label_sets[group].nlabels);
	foreach_index(i, sets->label_sets[group].nlabels)
	{
		put_string(bytes, sets->label_strings.items[labels[i].key]);
		put_string(bytes, sets->label_strings.items[labels[i].text]);
		put_string(bytes, sets->label_strings.items[labels[i].unit]);
		put_signed(bytes, labels[i].number);
	}
}

uint32
get_group_by_labels(Cursor *bytes, const Groups *groups)
{
	uint32 count = get_count(bytes, cursor_remaining(bytes) / 4);
	Label *labels = array_new(Label, count);
	uint32 group;

	foreach_index(i, count)
	{
		labels[i].key = builder_label_string(groups->labels, get_string(bytes));
		labels[i].text = builder_label_string(groups->labels, get_string(bytes));
		labels[i].unit = builder_label_string(groups->labels, get_string(bytes));
		labels[i].number = get_signed(bytes);
	}
	group = builder_label_set(groups->labels, labels, count);
	check_limit(group + 1, MAX_GROUPS, "groups to compare");
	pfree(labels);
	return group;
}
