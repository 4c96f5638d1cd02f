/*
 * stacks.c
 *	  Stack traces, frames and methods.
 */
#include "postgres.h"

#include "format/jfr/class_names.h"
#include "format/jfr/stacks.h"

#define RECENT_FRAMES 8192
#define MAX_RECENT_BYTES 16

/* The same bytes, of one type in one chunk, are the same frame: it need not be read again. */
typedef struct RecentFrame
{
	uint64 words[2]; /* padded with zeros */
	const JfrType *type;
	uint32 chunk_offset;
	uint32 location;
} RecentFrame;

void
jfr_stacks_init(JfrStacks *stacks, ProfileBuilder *builder)
{
	*stacks =
		(JfrStacks){builder, makeStringInfo(), .recent = array_zeroed(RecentFrame, RECENT_FRAMES)};
}

static uint32
function_of(JfrStacks *stacks, JfrChunk *chunk, const JfrStruct *frame)
{
	JfrConstant *constant = jfr_constant(chunk, frame, ROLE_METHOD);
	StringInfo name = stacks->name;
	JfrStruct method;
	uint32 function;

	if (likely(constant != NULL && constant->use == USE_FUNCTION))
		return constant->result;

	resetStringInfo(name);
	if (jfr_follow(chunk, frame, ROLE_METHOD, &method))
	{
		jfr_append_text(chunk, &method, ROLE_TYPE, name);
		jfr_steady_class_name(name);
		appendStringInfoChar(name, '.');
		jfr_append_text(chunk, &method, ROLE_NAME, name);
	}
	else
		appendStringInfoString(name, "[unknown]");
	function = builder_function(
		stacks->builder, &(Function){.name = builder_name(stacks->builder, buffer_contents(name))});
	if (constant != NULL)
		*constant = (JfrConstant){constant->start, constant->end, USE_FUNCTION, function};
	return function;
}

static uint32
location_of(JfrStacks *stacks, JfrChunk *chunk, const JfrStruct *frame)
{
	int64 number = jfr_number(frame, ROLE_LINE_NUMBER); /* -1 in a native method */
	Line line = {function_of(stacks, chunk, frame), Max(number, 0)};

	return builder_line_location(stacks->builder, line);
}

/* How many of a word's bytes come before the end of the nth integer, given jfr_integers_ended. */
static inline uint32
bytes_before_end(uint64 ended, uint32 nth)
{
	return jfr_integers_ended(ended + (0x80 - nth) * UINT64CONST(0x0101010101010101)) >> 56;
}

/* Takes the bytes of so many compressed integers, and returns how many those are, or 0 if too many.
 */
static inline uint32
peek_integers(const uint8 *next, uint32 count, uint64 words[2])
{
	uint64 low = jfr_word(next);
	uint64 high = jfr_word(next + 8);
	uint64 ended = jfr_integers_ended(low);
	uint64 ended_later = jfr_integers_ended(high) + (ended >> 56) * UINT64CONST(0x0101010101010101);
	uint32 len = bytes_before_end(ended, count) + bytes_before_end(ended_later, count) + 1;

	if (len > MAX_RECENT_BYTES)
		return 0;
	words[0] = low & PG_UINT64_MAX >> (64 - 8 * Min(len, 8));
	words[1] = len <= 8 ? 0 : high & PG_UINT64_MAX >> (128 - 8 * len);
	return len;
}

static inline uint32
next_location(JfrStacks *stacks, JfrChunk *chunk, JfrInput *frames, const JfrType *type)
{
	const uint8 *start = frames->cursor.next;
	RecentFrame seen = {.type = type, .chunk_offset = jfr_offset(&chunk->records)};
	uint32 len = 0; /* a guess, until the frame has been read */
	RecentFrame *slot;
	JfrStruct frame;

	if (type->nfields <= MAX_RECENT_BYTES && cursor_remaining(&frames->cursor) >= MAX_RECENT_BYTES)
		len = peek_integers(start, type->nfields, seen.words);
	slot = &stacks->recent[hash_mix(hash_mix(0, seen.words[0]), seen.words[1]) % RECENT_FRAMES];
	if (likely(len > 0 && slot->words[0] == seen.words[0] && slot->words[1] == seen.words[1] &&
			   slot->type == type && slot->chunk_offset == seen.chunk_offset))
	{
		frames->cursor.next += len;
		return slot->location;
	}
	jfr_read_struct(frames, type, &frame);
	seen.location = location_of(stacks, chunk, &frame);
	if (frames->cursor.next == start + len)
		*slot = seen;
	return seen.location;
}

static uint32
read_stack(JfrStacks *stacks, JfrChunk *chunk, const JfrStruct *trace)
{
	ProfileBuilder *builder = stacks->builder;
	bool is_truncated = jfr_number(trace, ROLE_TRUNCATED) != 0;
	JfrInput frames;
	uint32 depth = jfr_array(trace, ROLE_FRAMES, &frames);
	uint32 node = ROOT_NODE;

	check_limit(depth + is_truncated, MAX_STACK_DEPTH, "frames in one stack");
	array_reserve(builder->context, stacks->locations, stacks->capacity, depth);
	foreach_index(i, depth)
		stacks->locations[i] =
			next_location(stacks, chunk, &frames, trace->type->by_role[ROLE_FRAMES]->type);

	/* It has lost its outer frames, and must not pass for one that starts where it was cut. */
	if (is_truncated)
		node = builder_push(builder, node, builder_named_location(builder, SLICE("[truncated]")));
	foreach_index_reverse(i, depth)
		node = builder_push(builder, node, stacks->locations[i]);
	return node;
}

uint32
jfr_stack_of(JfrStacks *stacks, JfrChunk *chunk, const JfrStruct *event)
{
	JfrConstant *constant = jfr_constant(chunk, event, ROLE_STACK_TRACE);
	JfrStruct trace;

	if (constant == NULL)
		return ROOT_NODE;
	if (constant->use != USE_STACK && jfr_follow(chunk, event, ROLE_STACK_TRACE, &trace))
	{
		constant->result = read_stack(stacks, chunk, &trace);
		constant->use = USE_STACK;
	}
	return constant->result;
}
