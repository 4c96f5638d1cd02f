/*
 * bcc.c
 *	  Reading the stacks that bcc's tools print.  Only the tool's own remarks are not indented:
 *
 *		Sampling at 49 Hertz of all threads by user + kernel stack for 5 secs.
 *		    vfs_read
 *		    --
 *		    read
 *		    -                app (12)
 *		        7
 */
#include "postgres.h"

#include "common/int.h"
#include "format/bpf/bpf.h"
#include "format/bpf/stack.h"
#include "format/text/lines.h"
#include "format/text/numbers.h"
#include "format/text/words.h"

#define NANOS_PER_MICROSECOND 1000

/* What the tool's greeting says of its numbers. */
typedef struct Greeting
{
	ValueType type;
	int64 factor;
	int64 duration;
} Greeting;

static Greeting
read_greeting(Slice line)
{
	Greeting greeting = {{SLICE("samples"), SLICE("count")}, 1};
	int64 hertz;

	if (slice_chop(&line, SLICE(" secs.")) &&
		parse_decimal(slice_take_last_word(&line), 9, &greeting.duration) != DECIMAL_EXACT)
		greeting.duration = 0;
	if (slice_find(line, SLICE(" time (us) ")) != NULL)
	{
		greeting.type = (ValueType){SLICE("off_cpu"), SLICE("nanoseconds")};
		greeting.factor = NANOS_PER_MICROSECOND;
	}
	else if (slice_skip(&line, SLICE("Sampling at ")) &&
			 parse_signed(slice_take_word(&line), &hertz) && hertz > 0 && hertz <= BILLION &&
			 slice_starts_with(line, SLICE("Hertz")))
	{
		greeting.type = (ValueType){SLICE("cpu"), SLICE("nanoseconds")};
		greeting.factor = BILLION / hertz;
	}
	return greeting;
}

static bool
is_greeting(Slice line)
{
	return slice_starts_with(line, SLICE("Sampling at ")) ||
		   slice_starts_with(line, SLICE("Tracing "));
}

/* "- app (12)", or stackcount's "app [12]". */
static bool
parse_process(Slice line, Slice *name, Slice *pid)
{
	bool has_dash = slice_skip(&line, SLICE("- "));
	uint64 number;

	*pid = slice_take_last_word(&line);
	*name = slice_trim(line);
	return slice_skip(pid, has_dash ? SLICE("(") : SLICE("[")) &&
		   slice_chop(pid, has_dash ? SLICE(")") : SLICE("]")) && parse_unsigned(*pid, &number);
}

static void
add_sample(ProfileBuilder *builder, PrintedStack *stack, int64 value)
{
	Label labels[2];
	uint32 nlabels = 0;
	Slice name;
	Slice pid;

	if (stack->depth > 0 && parse_process(stack->lines[stack->depth - 1], &name, &pid))
	{
		labels[nlabels++] = builder_text_label(builder, SLICE("comm"), name);
		labels[nlabels++] = builder_text_label(builder, SLICE("pid"), pid);
		stack->depth--;
	}
	builder_sample(builder, printed_stack_push(stack, 0, stack->depth, builder, ROOT_NODE),
				   builder_label_set(builder, labels, nlabels), &value);
	stack->depth = 0;
}

/* It parts the kernel's frames from the program's, or a waker's from its target's. */
static bool
is_delimiter(Slice line)
{
	while (line.len > 0 && (line.data[0] == '-' || is_blank(line.data[0])))
		line = slice_from(line, line.data + 1);
	return line.len == 0;
}

/* "waker: app 12" and "target: app 12" are the frame "app", as in the tools' folded stacks. */
static Slice
without_role(Slice line)
{
	Slice name;
	uint64 pid;

	if (!slice_skip(&line, SLICE("waker: ")) && !slice_skip(&line, SLICE("target: ")))
		return line;
	name = line = slice_trim(line);
	return parse_unsigned(slice_take_last_word(&name), &pid) && name.len > 0 ? name : line;
}

static void
import_bcc(Slice file, Imported *imported)
{
	ProfileBuilder *builder = builder_create(BUILDER_SUM_SAMPLES);
	ProfileHeader *header = &builder->profile.header;
	LineReader lines = lines_over(file, "bcc output");
	Greeting greeting = read_greeting(SLICE(""));
	PrintedStack stack = {0};

	while (lines_next(&lines))
	{
		Slice line = slice_trim(lines.line);
		int64 value;

		if (is_greeting(lines.line) && header->ntypes > 0)
			report_bad_line(&lines, "a second run starts, as if files were joined");
		if (is_greeting(lines.line))
			greeting = read_greeting(line);
		if (!is_blank(lines.line.data[0]) || is_delimiter(line))
			continue;
		if (!parse_signed(line, &value))
		{
			printed_stack_add(&stack, without_role(line));
			continue;
		}
		if (pg_mul_s64_overflow(value, greeting.factor, &value))
			report_bad_line(&lines, "its count is out of range");
		builder_sample_type(builder, greeting.type);
		add_sample(builder, &stack, value);
	}
	if (stack.depth > 0 || header->ntypes == 0)
		report_bad_line(&lines, "it does not end in a stack and its count");
	header->duration_nanos = Max(greeting.duration, 0);
	if (slice_equal(greeting.type.name, SLICE("cpu")))
	{
		header->period_type = greeting.type;
		header->period = greeting.factor;
	}
	imported_add(imported, builder_finish(builder), NULL, 0);
}

/* A count alone on its line, after a greeting or "- app (12)".  perf may print "app [12]" too. */
static bool
is_bcc(const Glimpse *glimpse)
{
	LineReader lines = lines_over(glimpse->is_text ? glimpse->file : SLICE(""), NULL);
	bool has_greeting = false;

	for (Slice last = SLICE(""); lines.number < MAX_SNIFFED_LINES && lines_next(&lines);
		 last = lines.line)
	{
		uint64 count;

		has_greeting = has_greeting || is_greeting(lines.line);
		if (is_blank(lines.line.data[0]) && parse_unsigned(slice_trim(lines.line), &count))
			return has_greeting || slice_starts_with(slice_trim(last), SLICE("-  "));
	}
	return false;
}

const Format bcc_format = {"bcc", is_bcc, import_bcc,
						   "It looks like the stacks of one of bcc's tools. Use pprof_import."};
