/*
 * stack.c
 *	  The frames of bpftrace and bcc, with what their options add:
 *
 *		work
 *		work+12@app.c:7
 *		#3  0x000055d1c0de1234 work+0xc (/bin/app)
 */
#include "postgres.h"

#include "format/bpf/stack.h"
#include "format/text/numbers.h"
#include "format/text/words.h"

/* Code is not mapped lower, and a shorter word may be a name, such as "add". */
#define MIN_ADDRESS_DIGITS 6
#define MAX_OFFSET_BYTES 20

static Slice
function_name(Slice frame)
{
	Slice rest = frame;
	Slice word = slice_take_word(&rest);
	const char *plus;
	uint64 number;

	if (slice_skip(&word, SLICE("#")) && parse_unsigned(word, &number))
		word = slice_take_word(&rest);
	if (word.len >= MIN_ADDRESS_DIGITS && parse_hex(word, &number))
	{
		slice_take_parenthesized(&rest);
		frame = rest.len > 0 ? rest : word;
	}
	slice_skip(&frame, SLICE("[inlined] "));
	for (rest = frame; (plus = slice_find(rest, SLICE("+"))) != NULL;)
	{
		Slice offset;

		rest = slice_from(rest, plus + 1);
		offset = (Slice){rest.data, Min(rest.len, MAX_OFFSET_BYTES)};
		offset = slice_take_until(&offset, '@');
		if (plus > frame.data && offset.len > 0 && is_digit(offset.data[0]) &&
			parse_hex(slice_take_word(&offset), &number))
			return slice_before(frame, plus);
	}
	return frame;
}

void
printed_stack_add(PrintedStack *stack, Slice line)
{
	check_limit(stack->depth + 1, MAX_STACK_DEPTH, "frames in one stack");
	array_reserve(CurrentMemoryContext, stack->lines, stack->capacity, stack->depth + 1);
	stack->lines[stack->depth++] = line;
}

uint32
printed_stack_push(const PrintedStack *stack, uint32 start, uint32 limit, ProfileBuilder *builder,
				   uint32 node)
{
	while (limit-- > start)
		node = builder_push(builder, node,
							builder_named_location(builder, function_name(stack->lines[limit])));
	return node;
}
