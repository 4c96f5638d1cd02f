/*
 * pushed.c
 *	  Editing a pushed profile as Pyroscope does.
 */
#include "postgres.h"

#include "core/copier.h"
#include "core/meaning.h"
#include "core/reader.h"
#include "core/sample_type.h"
#include "core/samples.h"
#include "pyroscope/pushed.h"

static void
drop_column(Profile *profile, int type)
{
	ProfileHeader *header = &profile->header;

	if (slice_equal(header->default_type, header->types[type].name))
		header->default_type = SLICE("");
	for (header->ntypes--; type < header->ntypes; type++)
	{
		header->types[type] = header->types[type + 1];
		profile->values[type] = profile->values[type + 1];
	}
}

static bool
has_negative_value(const Profile *profile, int type)
{
	foreach_index(sample, profile->nsamples)
		if (profile->values[type][sample] < 0)
			return true;
	return false;
}

static bool
has_zero_sample(const Profile *profile)
{
	foreach_index(sample, profile->nsamples)
		if (sample_is_zero(profile, sample))
			return true;
	return false;
}

/* No level is below zero, so such gauges hold changes, as in Go's heap?seconds=N. */
static void
drop_gauges(Profile *profile)
{
	ereport(WARNING, errcode(ERRCODE_WARNING),
			errmsg("left out the gauges of a profile, which have negative values"),
			errdetail("Its sample types are %s.", sample_type_list(&profile->header, false)),
			errhint("For gauges, send a snapshot, and not the difference between two."));
	for (int type = profile->header.ntypes - 1; type >= 0; type--)
		if (sample_type_is_gauge(profile->header.types[type].name))
			drop_column(profile, type);
}

bool
pushed_tidy_values(Profile *profile)
{
	bool has_negatives = false;
	bool has_changes = false;

	profile_load(profile, PART_VALUES);
	for (int type = 0; type < profile->header.ntypes; type++)
		if (has_negative_value(profile, type))
		{
			has_negatives = true;
			has_changes |= sample_type_is_gauge(profile->header.types[type].name);
		}
	if (!has_negatives && !has_zero_sample(profile))
		return false;

	profile_load(profile, PART_ALL);
	if (has_changes)
		drop_gauges(profile);
	for (int type = 0; has_negatives && type < profile->header.ntypes; type++)
	{
		profile->values[type] = array_copy(int64, profile->values[type], profile->nsamples);
		foreach_index(sample, profile->nsamples)
			profile->values[type][sample] = Max(profile->values[type][sample], 0);
	}
	samples_drop_zeros(profile);
	return true;
}

static bool
has_untidy_label(const Profile *profile, Slice old_key)
{
	foreach_index(i, profile->nlabels)
		if (profile->labels[i].text == 0 ||
			slice_equal(profile->label_strings.items[profile->labels[i].key], old_key))
			return true;
	return false;
}

static uint32
tidy_label_set(ProfileBuilder *target, const Profile *profile, uint32 set, Slice old_key,
			   Slice new_key)
{
	const Label *labels = label_set_labels(profile, set);
	const Slice *strings = profile->label_strings.items;
	uint32 count = profile->label_sets[set].nlabels;
	Label *kept = array_new(Label, count);
	uint32 nkept = 0;
	bool has_new_key = false;
	uint32 interned;

	foreach_index(i, count)
		has_new_key |= labels[i].text != 0 && slice_equal(strings[labels[i].key], new_key);
	foreach_index(i, count)
	{
		Slice key = strings[labels[i].key];

		if (labels[i].text != 0)
			kept[nkept++] = builder_text_label(
				target, !has_new_key && slice_equal(key, old_key) ? new_key : key,
				strings[labels[i].text]);
	}
	interned = builder_label_set(target, kept, nkept);
	pfree(kept);
	return interned;
}

bool
pushed_tidy_labels(Profile *profile, Slice old_key, Slice new_key)
{
	ProfileBuilder *target;
	uint32 *sets;
	uint32 *sample_sets;

	profile_load(profile, PART_LABELS);
	if (!has_untidy_label(profile, old_key))
		return false;

	profile_load(profile, PART_ALL);
	target = builder_create_like(profile, BUILDER_SUM_SAMPLES);
	sets = array_new(uint32, profile->nlabel_sets);
	sample_sets = array_new(uint32, profile->nsamples);
	foreach_index(set, profile->nlabel_sets)
		sets[set] = tidy_label_set(target, profile, set, old_key, new_key);
	foreach_index(sample, profile->nsamples)
		sample_sets[sample] = sets[profile->sample_label_sets[sample]];
	builder_samples(target, profile->nsamples, profile->sample_nodes, sample_sets, profile->values);
	samples_take(profile, builder_result(target));
	return true;
}

Profile *
pushed_take_column(Profile *profile, int type)
{
	ProfileHeader *header = &profile->header;
	Profile *taken;

	profile_load(profile, PART_ALL);
	taken = array_copy(Profile, profile, 1);
	taken->header.ntypes = 1;
	taken->header.types[0] = header->types[type];
	taken->header.default_type = SLICE("");
	taken->values[0] = profile->values[type];

	drop_column(profile, type);
	samples_drop_zeros(taken);
	samples_drop_zeros(profile);
	return taken;
}

static Slice
joined_by_space(Slice first, Slice second)
{
	char *joined = palloc(first.len + 1 + second.len);

	copy_bytes(joined, first.data, first.len);
	joined[first.len] = ' ';
	copy_bytes(joined + first.len + 1, second.data, second.len);
	return (Slice){joined, first.len + 1 + second.len};
}

/* The new names may repeat, so the profile is fit only to be copied. */
static void
rename_functions(Profile *profile, bool spare_absolute_paths)
{
	Slice *names = array_new(Slice, profile->names.count + profile->nfunctions);
	uint64 bytes = 0;

	copy_bytes(names, profile->names.items, sizeof(Slice) * profile->names.count);
	profile->names.items = names;
	profile->functions = array_copy(Function, profile->functions, profile->nfunctions);
	foreach_index(i, profile->nfunctions)
	{
		Function *function = &profile->functions[i];
		Slice file = profile->files.items[function->file];

		if (spare_absolute_paths && slice_starts_with(file, SLICE("/")))
			continue;
		bytes += file.len + names[function->name].len;
		check_limit(bytes, MAX_FILE_BYTES, "bytes in its functions' names, with their files");
		names[profile->names.count] = joined_by_space(file, names[function->name]);
		function->name = profile->names.count++;
	}
}

Profile *
pushed_with_file_names(Profile *profile, bool spare_absolute_paths)
{
	ProfileBuilder *target = builder_create_like(profile, BUILDER_KEEP_SAMPLES);
	Copier *copier;
	uint32 *nodes;

	profile_load(profile, PART_ALL);
	rename_functions(profile, spare_absolute_paths);
	copier = copier_create(profile, target);
	copy_all_mappings(copier);
	nodes = copy_all_stacks(target, profile, copy_all_locations(copier));
	copy_all_samples(target, profile, nodes, copy_all_label_sets(copier));
	return builder_result(target);
}
