/*
 * decode.c
 *	  The columns of each section of a stored value.  encode.c is its mirror.
 *
 * Nothing here trusts the bytes: every index is checked as it is read.
 */
#include "postgres.h"

#include "core/damage.h"
#include "core/layout.h"
#include "core/varints.h"

/* Short strings are copied in one move of this many bytes, whatever their length. */
#define COPY_BYTES 64

/* Likewise for the nodes that a sample pushes: a loop of just that many would be mispredicted. */
#define PUSH_STEP 16

/* For a column whose numbers have mixed lengths. */
static uint64 *
decode_numbers(Cursor column, uint32 count)
{
	uint64 *numbers = array_new(uint64, count);

	if (cursor_varints(&column, column.end, numbers, count) != count)
		report_damage("A number is cut short.");
	return numbers;
}

static StringTable
decode_strings(Cursor *section, uint32 count)
{
	size_t room = get_count(section, MAX_FILE_BYTES);
	Cursor shared_lengths = get_column(section);
	Cursor rest_lengths = get_column(section);
	Cursor rests = get_column(section);
	Slice *strings = array_new(Slice, count);
	char *next = palloc(room + COPY_BYTES);
	Slice previous = {next, 0};

	foreach_index(i, count)
	{
		size_t shared = get_count(&shared_lengths, previous.len);
		bool may_overread = cursor_remaining(&rests) >= COPY_BYTES;
		Slice rest = get_bytes(&rests, get_varint(&rest_lengths));
		size_t len = checked_index(shared + rest.len, Min(room, MAX_STRING_BYTES) + 1);

		/* In a sorted table, each string has something that the one before has not. */
		if (unlikely((rest.len == 0) != (i == 0)))
			report_damage("A table of strings is out of order.");
		if (likely(len <= COPY_BYTES && may_overread && room - shared >= COPY_BYTES))
		{
			memmove(next, previous.data, COPY_BYTES);
			memcpy(next + shared, rest.data, COPY_BYTES);
		}
		else
		{
			memcpy(next, previous.data, shared);
			memcpy(next + shared, rest.data, rest.len);
		}
		strings[i] = previous = (Slice){next, len};
		next += len;
		room -= len;
	}
	if (count == 0)
		report_damage("A table of strings lacks the empty one.");
	return (StringTable){strings, count};
}

static void
decode_function_names(Profile *profile, Cursor *section)
{
	Cursor names = get_column(section);
	Cursor system_names = get_column(section);
	uint32 nnames = profile->names.count;
	Function *functions = array_new(Function, profile->nfunctions);
	uint32 name = 0;

	foreach_index(i, profile->nfunctions)
	{
		uint32 system_name = get_count(&system_names, nnames);

		name += get_index(&names, nnames - name);
		functions[i] =
			(Function){name, system_name == SYSTEM_NAME_IS_NAME ? name : system_name - 1};
	}
	profile->functions = functions;
}

static void
decode_location_functions(Profile *profile, Cursor *section)
{
	Cursor line_counts = get_column(section);
	Cursor outer_functions = get_column(section);
	Cursor inner_functions = get_column(section);
	uint32 nfunctions = profile->nfunctions;
	Location *locations = array_new(Location, profile->nlocations);
	Line *lines = array_new(Line, profile->nlines);
	bool *is_outer = array_zeroed(bool, profile->nlines);
	uint32 *inner_lines = array_new(uint32, profile->nlines);
	uint32 ninner = 0;
	uint32 nlines = 0;
	uint32 outer = 0;

	/* Inner lines are filled in afterwards, since a loop over each location's would be
	 * mispredicted. */
	foreach_index(i, profile->nlocations)
	{
		uint32 count = get_count(&line_counts, Min(profile->nlines - nlines, MAX_STACK_DEPTH));

		locations[i] = (Location){.mapping = NO_INDEX, .first_line = nlines, .nlines = count};
		if (count == 0)
			continue;
		outer += get_index(&outer_functions, nfunctions - outer);
		lines[nlines] = (Line){outer};
		is_outer[nlines] = true;
		nlines += count;
	}
	if (nlines != profile->nlines)
		report_damage("The locations do not have all the lines.");
	foreach_index(i, nlines)
	{
		inner_lines[ninner] = i;
		ninner += !is_outer[i];
	}
	foreach_index(i, ninner)
		lines[inner_lines[i]] =
			(Line){checked_index(get_mixed_varint(&inner_functions), nfunctions)};
	pfree(is_outer);
	pfree(inner_lines);
	profile->locations = locations;
	profile->lines = lines;
}

StackSteps
decode_stack_steps(const Profile *profile, Slice raw)
{
	Cursor section = cursor_over(raw);
	StackSteps steps = {.width = location_width(profile->nlocations),
						.nlocations = profile->nlocations,
						.nnodes = profile->nnodes};
	Cursor locations;

	steps.pops = get_column(&section);
	steps.pushes = get_column(&section);
	locations = get_column(&section);
	if (cursor_remaining(&locations) != (size_t) (steps.nnodes - 1) * steps.width)
		report_damage("The stacks do not have all their locations.");
	steps.locations = locations.next;
	return steps;
}

/* Makes each node the child of the one before, as most are. */
static pg_attribute_always_inline void
chain_nodes(StackNode *nodes, const StackSteps *steps, int width)
{
	nodes[ROOT_NODE] = (StackNode){ROOT_NODE, NO_INDEX};
	foreach_block(start, end, ROOT_NODE + 1, steps->nnodes)
		for (uint32 node = start; node < end; node++)
			nodes[node] = (StackNode){node - 1, steps_location(steps, width, node)};
}

static void
decode_stacks(Profile *profile, Slice raw)
{
	StackSteps steps = decode_stack_steps(profile, raw);
	uint32 nsamples = profile->nsamples;
	StackNode *nodes = array_new(StackNode, steps.nnodes);
	uint32 *sample_nodes = array_new(uint32, nsamples);
	uint32 *path = array_new(uint32, Min(steps.nnodes, MAX_STACK_DEPTH + 1) + PUSH_STEP);

	if (steps.width == 2)
		chain_nodes(nodes, &steps, 2);
	else
		chain_nodes(nodes, &steps, steps.width);
	path[0] = ROOT_NODE;
	foreach_index(sample, nsamples)
	{
		uint32 done = 0;

		steps_next(&steps);
		if (likely(steps.first < steps.nnodes))
			nodes[steps.first].parent = path[steps.kept];
		do
		{
			uint32 *next = path + steps.kept + done + 1;

			for (int i = 0; i < PUSH_STEP; i++)
				next[i] = steps.first + done + i;
			done += PUSH_STEP;
		} while (steps.kept + done < steps.depth);
		sample_nodes[sample] = steps.node;
	}
	steps_finish(&steps);
	pfree(path);
	profile->nodes = nodes;
	profile->sample_nodes = sample_nodes;
}

static void
decode_labels(Profile *profile, Cursor *section)
{
	StringTable strings = decode_strings(section, profile->label_strings.count);
	Cursor label_counts = get_column(section);
	Cursor keys = get_column(section);
	Cursor texts = get_column(section);
	Cursor numbers = get_column(section);
	Cursor units = get_column(section);
	Cursor sample_sets = get_column(section);
	uint32 nlabels = 0;

	profile->label_strings = strings;
	profile->label_sets = array_new(LabelSet, profile->nlabel_sets);
	foreach_index(set, profile->nlabel_sets)
	{
		uint32 count = get_count(&label_counts, Min(profile->nlabels - nlabels, MAX_SAMPLE_LABELS));

		profile->label_sets[set] = (LabelSet){nlabels, count};
		nlabels += count;
	}

	profile->labels = array_new(Label, profile->nlabels);
	foreach_index(i, profile->nlabels)
	{
		Label *label = &profile->labels[i];

		*label = (Label){get_index(&keys, strings.count), get_index(&texts, strings.count)};
		if (label->text != 0)
			continue;
		label->number = get_signed(&numbers);
		label->unit = get_index(&units, strings.count);
	}

	profile->sample_label_sets = array_new(uint32, profile->nsamples);
	foreach_index(sample, profile->nsamples)
		profile->sample_label_sets[sample] = get_index(&sample_sets, profile->nlabel_sets);
}

static void
decode_mappings(Profile *profile, Cursor *section)
{
	profile->mappings = array_new(Mapping, profile->nmappings);
	foreach_index(i, profile->nmappings)
	{
		Mapping *mapping = &profile->mappings[i];

		mapping->start = get_varint(section);
		mapping->limit = mapping->start + get_varint(section);
		mapping->offset = get_varint(section);
		mapping->flags = get_varint(section);
		mapping->file = get_string(section);
		mapping->build_id = get_string(section);
	}
}

Slice
decode_main_build_id(Slice sources)
{
	Profile first = {.nmappings = 1};
	Cursor cursor = cursor_over(sources);

	decode_mappings(&first, &cursor);
	return first.mappings[0].build_id;
}

static void
decode_function_sources(Profile *profile, Cursor *section)
{
	Cursor files = get_column(section);
	uint64 *start_lines = decode_numbers(get_column(section), profile->nfunctions);
	uint32 file = 0;

	foreach_index(i, profile->nfunctions)
	{
		file = checked_index(file + get_signed(&files), profile->files.count);
		profile->functions[i].file = file;
		profile->functions[i].start_line = unzigzag(start_lines[i]);
	}
	pfree(start_lines);
}

static void
decode_location_sources(Profile *profile, Cursor *section)
{
	Cursor mappings = get_column(section);
	uint64 *addresses = decode_numbers(get_column(section), profile->nlocations);
	uint64 *lines = decode_numbers(get_column(section), profile->nlines);
	Cursor columns = get_column(section);
	uint64 address = 0;

	foreach_index(i, profile->nlocations)
	{
		Location *location = &profile->locations[i];
		uint32 mapping = get_index(&mappings, (profile->nmappings + 1) * 2);

		location->mapping = (mapping >> 1) - 1;
		location->is_folded = mapping & 1;
		address += unzigzag(addresses[i]);
		location->address = address;
	}
	foreach_index(i, profile->nlines)
	{
		Line *line = &profile->lines[i];

		line->line = unzigzag(lines[i]) + profile->functions[line->function].start_line;
		line->column = get_signed(&columns);
	}
	pfree(addresses);
	pfree(lines);
}

static void
decode_notes(ProfileNotes *notes, Cursor *section)
{
	notes->drop_frames = get_string(section);
	notes->keep_frames = get_string(section);
	notes->doc_url = get_string(section);
	notes->comments.count = get_count(section, MAX_COMMENTS);
	notes->comments.items = array_new(Slice, notes->comments.count);
	foreach_index(i, notes->comments.count)
		notes->comments.items[i] = get_string(section);
}

static int64 *
decode_values(Cursor section, uint32 count)
{
	int64 divisor = get_varint(&section);
	int64 *values = (int64 *) decode_numbers(section, count);

	foreach_block(start, end, 0, count)
		for (uint32 i = start; i < end; i++)
			values[i] = unzigzag(values[i]) * divisor;
	return values;
}

void
decode_section(Profile *profile, int section, Slice raw)
{
	Cursor cursor = cursor_over(raw);

	switch (section)
	{
		case SECTION_NAMES:
			profile->names = decode_strings(&cursor, profile->names.count);
			break;
		case SECTION_FRAMES:
			decode_function_names(profile, &cursor);
			decode_location_functions(profile, &cursor);
			break;
		case SECTION_STACKS:
			decode_stacks(profile, raw);
			break;
		case SECTION_LABELS:
			decode_labels(profile, &cursor);
			break;
		case SECTION_FILES:
			profile->files = decode_strings(&cursor, profile->files.count);
			break;
		case SECTION_SOURCES:
			decode_mappings(profile, &cursor);
			decode_function_sources(profile, &cursor);
			decode_location_sources(profile, &cursor);
			break;
		case SECTION_NOTES:
			decode_notes(&profile->notes, &cursor);
			break;
		default:
			profile->values[section - SECTION_VALUES] = decode_values(cursor, profile->nsamples);
			break;
	}
}
