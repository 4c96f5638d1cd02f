/*
 * py_spy.c
 *	  Reading py-spy's frames.
 */
#include "postgres.h"

#include "format/folded/py_spy.h"
#include "format/text/numbers.h"
#include "format/text/words.h"

typedef struct SpyFrame
{
	Slice name;
	Slice file;
	int64 line;
} SpyFrame;

/* Its command line is not escaped, and may hold anything. */
static bool
starts_process(Slice text)
{
	return slice_skip(&text, SLICE("process ")) && slice_take_digits(&text).len > 0 &&
		   slice_starts_with(text, SLICE(":\""));
}

/* "thread (0x7F12)" or "thread (12): name", but not a function of that name. */
static bool
is_thread(Slice frame)
{
	const char *end;
	uint64 id;

	if (!slice_skip(&frame, SLICE("thread (")))
		return false;
	end = slice_find(frame, SLICE(")"));
	return end != NULL && parse_hex(slice_before(frame, end), &id);
}

Slice
py_spy_take_frame(Slice *stack)
{
	Slice frame = *stack;
	const char *quote;

	if (!starts_process(*stack))
		return slice_take_until(stack, ';');
	quote = slice_find(*stack, SLICE("\";"));
	*stack = quote != NULL ? slice_from(*stack, quote + 2) : SLICE("");
	return quote != NULL ? slice_before(frame, quote + 1) : frame;
}

static SpyFrame
parse_frame(Slice text)
{
	SpyFrame frame = {text};
	const char *colon;
	int64 line;

	frame.file = slice_take_parenthesized(&frame.name);
	if (frame.file.len == 0 || frame.name.len == 0 || is_thread(text))
		return (SpyFrame){text, SLICE("")};
	colon = slice_find_last(frame.file, SLICE(":"));
	if (colon != NULL && parse_signed(slice_from(frame.file, colon + 1), &line))
	{
		frame.file = slice_before(frame.file, colon);
		frame.line = line;
	}
	return frame;
}

uint32
py_spy_location(ProfileBuilder *builder, Slice text)
{
	SpyFrame frame = parse_frame(text);
	Function function = {.name = builder_name(builder, frame.name),
						 .file = builder_file(builder, frame.file)};
	Line line = {builder_function(builder, &function), frame.line};

	return builder_line_location(builder, line);
}

bool
py_spy_recognizes(Slice stack)
{
	while (stack.len > 0)
	{
		CHECK_FOR_INTERRUPTS();
		if (slice_ends_with(parse_frame(py_spy_take_frame(&stack)).file, SLICE(".py")))
			return true;
	}
	return false;
}
