/*
 * read.c
 *	  Reading folded stacks, and their dialects.
 */
#include "postgres.h"

#include "core/builder.h"
#include "format/folded/escapes.h"
#include "format/folded/folded.h"
#include "format/folded/py_spy.h"
#include "format/text/lines.h"
#include "format/text/numbers.h"
#include "format/text/words.h"

#define MAX_COUNTS 2

typedef struct Dialect
{
	const char *name; /* for errors */
	int ncounts;
	ValueType types[MAX_COUNTS];
	bool is_py_spy;
} Dialect;

typedef struct Counts
{
	int64 values[MAX_COUNTS];
} Counts;

typedef struct FoldedReader
{
	const Dialect *dialect;
	ProfileBuilder *builder;
	LineReader lines;
	StringInfo buffer;
	uint32 no_labels;
	Counts *fractions; /* by node, as billionths, until all lines are read */
	uint32 nfractions;
	uint32 fraction_capacity;
	int64 first_fraction_line;
} FoldedReader;

static bool
is_count(Slice word)
{
	int64 unused;

	return parse_decimal(word, 0, &unused) != DECIMAL_MALFORMED;
}

/* Whether a count ends the line, with a blank before it. */
static bool
ends_in_count(Slice line)
{
	const char *start = line.data;
	Slice count = slice_take_last_word(&line);

	return count.data != start && is_count(count);
}

static bool
is_comment(Slice line)
{
	return line.data[0] == '#' && (!ends_in_count(line) || is_blank(line.data[1]));
}

/* Gives the stack, without the one blank that parts it from the counts. */
static Slice
read_counts(FoldedReader *reader, Counts *wholes, Counts *fractions)
{
	Slice stack = reader->lines.line;

	for (int i = reader->dialect->ncounts; i-- > 0;)
	{
		Slice rest = stack;
		Slice count = slice_take_last_word(&rest);
		DecimalStatus status = parse_decimal(count, 0, &wholes->values[i]);

		if (status == DECIMAL_MALFORMED || count.data == stack.data)
			report_bad_line(&reader->lines, reader->dialect->ncounts == 1
												? "it does not end in a space and a count"
												: "it does not end in two counts");
		if (status == DECIMAL_OUT_OF_RANGE)
			report_bad_line(&reader->lines, "its count is out of range");
		if (status == DECIMAL_CUT)
		{
			fractions->values[i] = parse_billionths(count, 0);
			if (reader->first_fraction_line == 0)
				reader->first_fraction_line = reader->lines.number;
		}
		stack = slice_before(stack, count.data - 1);
	}
	return stack;
}

/* Blanks at the ends of a stack are padding, unless they are all of a frame's name. */
static Slice
without_padding(Slice stack)
{
	Slice trimmed = slice_trim(stack);
	const char *start = slice_starts_with(trimmed, SLICE(";")) ? stack.data : trimmed.data;

	if (!slice_ends_with(trimmed, SLICE(";")))
		stack = slice_before(stack, trimmed.data + trimmed.len);
	return slice_from(stack, start);
}

static uint32
read_stack(FoldedReader *reader, Slice stack)
{
	ProfileBuilder *builder = reader->builder;
	bool is_py_spy = reader->dialect->is_py_spy;
	uint32 node = ROOT_NODE;

	for (uint32 depth = 0; stack.len > 0;)
	{
		Slice frame = is_py_spy ? py_spy_take_frame(&stack) : slice_take_until(&stack, ';');

		CHECK_FOR_INTERRUPTS();
		if (frame.len == 0)
			continue;
		check_limit(++depth, MAX_STACK_DEPTH, "frames in one stack");
		node = builder_push(
			builder, node,
			is_py_spy ? py_spy_location(builder, frame)
					  : builder_named_location(builder, folded_unescape(frame, reader->buffer)));
	}
	return node;
}

static void
keep_fractions(FoldedReader *reader, uint32 node, const Counts *fractions)
{
	array_reserve(CurrentMemoryContext, reader->fractions, reader->fraction_capacity, node + 1);
	while (reader->nfractions <= node)
		reader->fractions[reader->nfractions++] = (Counts){0};
	for (int i = 0; i < MAX_COUNTS; i++)
		reader->fractions[node].values[i] += fractions->values[i];
}

/* What rounding takes from one stack goes to the next, so that the total is kept. */
static void
round_fractions(FoldedReader *reader)
{
	Counts carried = {0};

	foreach_index(node, reader->nfractions)
	{
		Counts rounded = {0};

		for (int i = 0; i < MAX_COUNTS; i++)
		{
			int64 fraction = reader->fractions[node].values[i];
			int64 sum = carried.values[i] + fraction;

			if (fraction != 0)
				rounded.values[i] = (sum + (fraction < 0 ? -BILLION : BILLION) / 2) / BILLION;
			carried.values[i] = sum - rounded.values[i] * BILLION;
		}
		if (rounded.values[0] != 0 || rounded.values[1] != 0)
			builder_sample(reader->builder, node, reader->no_labels, rounded.values);
	}
	ereport(WARNING, errmsg("counts of %s were rounded to whole numbers", reader->dialect->name),
			errdetail("The first with a fraction is at line %lld.",
					  (long long) reader->first_fraction_line),
			errhint("To keep the fractions, write the counts in a smaller unit."));
}

static ProfileBuilder *
read_dialect(Slice text, const Dialect *dialect)
{
	FoldedReader reader = {dialect, builder_create(BUILDER_SUM_SAMPLES),
						   lines_over(text, dialect->name), makeStringInfo()};
	bool has_count_to_spare = true;

	reader.no_labels = builder_label_set(reader.builder, NULL, 0);
	for (int i = 0; i < dialect->ncounts; i++)
		builder_add_sample_type(reader.builder, dialect->types[i]);
	while (lines_next(&reader.lines))
	{
		Counts wholes = {0};
		Counts fractions = {0};
		Slice stack;
		uint32 node;

		if (is_comment(reader.lines.line))
			continue;
		stack = without_padding(read_counts(&reader, &wholes, &fractions));
		has_count_to_spare = has_count_to_spare && ends_in_count(stack);
		node = read_stack(&reader, stack);
		builder_sample(reader.builder, node, reader.no_labels, wholes.values);
		if (reader.first_fraction_line > 0)
			keep_fractions(&reader, node, &fractions);
	}

	if (reader.first_fraction_line > 0)
		round_fractions(&reader);
	if (dialect->ncounts == 1 && has_count_to_spare && reader.builder->profile.nsamples > 0)
		ereport(
			WARNING, errmsg("%s look like a differential", dialect->name),
			errdetail("Every line ends in two numbers, and the first is read as part of a name."),
			errhint("Name the format \"folded-diff\" to read them as two columns."));
	return reader.builder;
}

ProfileBuilder *
folded_parse(Slice text, ValueType type)
{
	return read_dialect(text, &(Dialect){"folded stacks", 1, {type}});
}

StoredProfile *
folded_read(Slice text, ValueType type)
{
	return builder_finish(folded_parse(text, type));
}

void
folded_suggest_dialect(Slice text)
{
	LineReader lines = lines_over(text, NULL);

	for (int seen = 0; seen < MAX_SNIFFED_LINES && lines_next(&lines); seen++)
	{
		Slice stack = lines.line;

		slice_take_last_word(&stack);
		if (!is_comment(lines.line) && py_spy_recognizes(stack))
		{
			ereport(
				NOTICE, errmsg("folded stacks look like py-spy's"),
				errhint(
					"Name the format \"py-spy\" to keep files and lines out of the functions' names."));
			return;
		}
	}
}

typedef struct Census
{
	int stacks;
	int others;
	bool has_caller;
} Census;

static Census
count_lines(const Glimpse *glimpse)
{
	LineReader lines = lines_over(glimpse->is_text ? glimpse->file : SLICE(""), NULL);
	Census census = {0};

	while (census.stacks + census.others < MAX_SNIFFED_LINES && lines_next(&lines))
	{
		if (is_comment(lines.line))
			continue;
		if (ends_in_count(lines.line))
		{
			census.stacks++;
			census.has_caller = census.has_caller || slice_find(lines.line, SLICE(";")) != NULL;
		}
		else
			census.others++;
	}
	return census;
}

bool
folded_is_evident(const Glimpse *glimpse)
{
	Census census = count_lines(glimpse);

	return census.stacks > 0 && census.others == 0;
}

/* A stray first line, such as a tool's greeting, is for the reader to name. */
static bool
is_mostly_stacks(const Glimpse *glimpse)
{
	Census census = count_lines(glimpse);

	return census.stacks >= census.others && (census.has_caller || census.stacks > census.others);
}

static bool
is_folded(const Glimpse *glimpse)
{
	Slice line = glimpse->first_line;
	Slice count = slice_take_last_word(&line);

	if (count.len > 0 && is_digit(count.data[count.len - 1]) &&
		(is_digit(count.data[0]) || count.data[0] == '-'))
		return true;
	return is_mostly_stacks(glimpse);
}

static void
import_folded(Slice file, Imported *imported)
{
	imported_add(imported, folded_read(file, (ValueType){SLICE("samples"), SLICE("count")}), NULL,
				 0);
}

static void
import_py_spy(Slice file, Imported *imported)
{
	Dialect dialect = {"py-spy stacks", 1, {{SLICE("samples"), SLICE("count")}}, .is_py_spy = true};

	imported_add(imported, builder_finish(read_dialect(file, &dialect)), NULL, 0);
}

static void
import_differential(Slice file, Imported *imported)
{
	Dialect dialect = {"differential folded stacks",
					   2,
					   {{SLICE("base"), SLICE("count")}, {SLICE("other"), SLICE("count")}}};

	imported_add(imported, builder_finish(read_dialect(file, &dialect)), NULL, 0);
}

const Format folded_format = {"folded", is_folded, import_folded,
							  "It looks like folded stacks. Use pprof_from_folded."};
const Format py_spy_format = {"py-spy", NULL, import_py_spy};
const Format folded_diff_format = {"folded-diff", NULL, import_differential};
