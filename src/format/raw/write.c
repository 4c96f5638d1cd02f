/*
 * write.c
 *	  Writing a profile as go tool pprof -raw does.
 */
#include "postgres.h"

#include "core/reader.h"
#include "core/samples.h"
#include "core/text.h"
#include "core/varint.h"
#include "format/raw/go_time.h"
#include "format/raw/raw.h"
#include "format/raw/symbols.h"

#define LABEL_INDENT "                "
#define INLINE_INDENT "             "

/* A line break in a string would end its record. */
static void
append_string(StringInfo text, Slice stored)
{
	Slice shown = text_shown(stored);

	CHECK_FOR_INTERRUPTS();
	check_limit(text->len + shown.len, MAX_TEXT_BYTES, "bytes as text");
	if (shown.len == 0)
		return;
	if (memchr(shown.data, '\n', shown.len) == NULL && memchr(shown.data, '\r', shown.len) == NULL)
		put_bytes(text, shown);
	else
		for (size_t i = 0; i < shown.len; i++)
			appendStringInfo(text,
							 shown.data[i] == '\n' || shown.data[i] == '\r' ? "\\x%02x" : "%c",
							 shown.data[i]);
	if (shown.data != stored.data)
		pfree(unconstify(char *, shown.data));
}

static void
append_between(StringInfo text, const char *before, Slice stored, const char *after)
{
	appendStringInfoString(text, before);
	append_string(text, stored);
	appendStringInfoString(text, after);
}

static void
write_header(StringInfo text, const ProfileHeader *header, const ProfileNotes *notes)
{
	foreach_index(i, notes->comments.count)
		append_between(text, "Comment: ", notes->comments.items[i], "\n");
	if (notes->doc_url.len > 0)
		append_between(text, "Doc: ", notes->doc_url, "\n");
	append_between(text, "PeriodType: ", header->period_type.name, " ");
	append_between(text, "", header->period_type.unit, "\n");
	appendStringInfo(text, "Period: " INT64_FORMAT, header->period);
	if (header->time_nanos != 0)
	{
		appendStringInfoString(text, "\nTime: ");
		go_time_append(text, header->time_nanos);
	}
	if (header->duration_nanos != 0)
	{
		appendStringInfoString(text, "\nDuration: ");
		go_duration_append(text, header->duration_nanos);
	}
	appendStringInfoString(text, "\nSamples:\n");
	for (int type = 0; type < header->ntypes; type++)
	{
		append_between(text, type > 0 ? " " : "", header->types[type].name, "/");
		append_between(text, "", header->types[type].unit,
					   slice_equal(header->types[type].name, header->default_type) ? "[dflt]" : "");
	}
	appendStringInfoChar(text, '\n');
}

/* One line of the string labels, or of the numeric ones. */
static void
write_labels(StringInfo text, const Profile *profile, uint32 set, bool strings)
{
	const Label *labels = label_set_labels(profile, set);
	const Slice *table = profile->label_strings.items;
	uint32 key = NO_INDEX;

	for (uint32 i = 0; i < profile->label_sets[set].nlabels; i++)
	{
		if ((labels[i].text != 0) != strings)
			continue;
		if (labels[i].key == key)
			appendStringInfoChar(text, ' ');
		else
			append_between(text, key == NO_INDEX ? LABEL_INDENT : "] ", table[labels[i].key], ":[");
		key = labels[i].key;
		if (strings)
			append_string(text, table[labels[i].text]);
		else
			appendStringInfo(text, INT64_FORMAT, labels[i].number);
		if (labels[i].unit != 0)
			append_between(text, " ", table[labels[i].unit], "");
	}
	if (key != NO_INDEX)
		appendStringInfoString(text, "]\n");
}

static void
write_sample(StringInfo text, const Profile *profile, uint32 sample)
{
	for (int type = 0; type < profile->header.ntypes; type++)
		appendStringInfo(text, " %10lld", (long long) profile->values[type][sample]);
	appendStringInfoString(text, ": ");
	for (uint32 node = profile->sample_nodes[sample]; node != ROOT_NODE;
		 node = profile->nodes[node].parent)
		appendStringInfo(text, "%u ", profile->nodes[node].item + 1);
	appendStringInfoChar(text, '\n');
	check_limit(text->len, MAX_TEXT_BYTES, "bytes as text");
	write_labels(text, profile, profile->sample_label_sets[sample], true);
	write_labels(text, profile, profile->sample_label_sets[sample], false);
}

static void
write_location(StringInfo text, const Profile *profile, uint32 index)
{
	const Location *location = &profile->locations[index];

	appendStringInfo(text, "%6u: 0x%llx ", index + 1, (unsigned long long) location->address);
	if (location->mapping != NO_INDEX)
		appendStringInfo(text, "M=%u ", location->mapping + 1);
	if (location->is_folded)
		appendStringInfoString(text, "[F] ");
	for (uint32 i = location->nlines; i-- > 0;)
	{
		const Line *line = &location_lines(profile, location)[i];
		const Function *function = &profile->functions[line->function];

		append_between(text, "", profile->names.items[function->name], " ");
		append_string(text, profile->files.items[function->file]);
		appendStringInfo(text, ":%lld:%lld s=%lld", (long long) line->line,
						 (long long) line->column, (long long) function->start_line);
		if (function->system_name != function->name)
			append_between(text, "(", profile->names.items[function->system_name], ")");
		if (i > 0)
			appendStringInfoString(text, "\n" INLINE_INDENT);
	}
	appendStringInfoChar(text, '\n');
}

static void
write_mapping(StringInfo text, const Mapping *mapping, uint32 index)
{
	appendStringInfo(text, "%u: 0x%llx/0x%llx/0x%llx", index + 1,
					 (unsigned long long) mapping->start, (unsigned long long) mapping->limit,
					 (unsigned long long) mapping->offset);
	append_between(text, " ", mapping->file, " ");
	append_between(text, "", mapping->build_id, " ");
	for (int bit = 0; bit < RAW_MAPPING_FLAGS; bit++)
		if (mapping->flags >> bit & 1)
			appendStringInfoString(text, raw_mapping_flag(bit));
	appendStringInfoChar(text, '\n');
}

Slice
raw_write(Profile *profile)
{
	StringInfo text = makeStringInfo();
	const uint32 *order;

	profile_load(profile, PART_ALL);
	write_header(text, &profile->header, &profile->notes);
	order = samples_export_order(profile);
	foreach_index(i, profile->nsamples)
		write_sample(text, profile, order[i]);
	appendStringInfoString(text, "Locations\n");
	foreach_index(i, profile->nlocations)
		write_location(text, profile, i);
	appendStringInfoString(text, "Mappings\n");
	foreach_index(i, profile->nmappings)
		write_mapping(text, &profile->mappings[i], i);
	return buffer_contents(text);
}
