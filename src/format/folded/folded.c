/*
 * folded.c
 *	  Reading and writing folded stacks.
 */
#include "postgres.h"

#include "core/builder.h"
#include "core/call_tree.h"
#include "core/reader.h"
#include "core/varint.h"
#include "format/folded/folded.h"
#include "format/text/lines.h"
#include "format/text/numbers.h"
#include "format/text/words.h"

#define ESCAPE_BYTES 4

static bool
is_escapable(uint64 c)
{
	return c == ';' || c == '\n' || c == '#' || (c < 0x80 && is_blank((char) c));
}

/*
 * The byte that the escape at name.data[start] stands for, or 0 if that is no
 * escape.  \x5c is one only where a plain backslash would start another, so
 * that other backslashes mean themselves, as they do to every other tool.
 */
static char
escaped_byte(Slice name, size_t start)
{
	uint64 c = '\\';
	size_t next = start + 1;

	if (name.data[start] != '\\')
		return 0;
	for (; c == '\\'; next += ESCAPE_BYTES - 1)
		if (name.len - next < ESCAPE_BYTES - 1 || name.data[next] != 'x' ||
			!parse_hex((Slice){name.data + next + 1, 2}, &c))
			return 0;
	if (!is_escapable(c))
		return 0;
	return (char) (next - start == ESCAPE_BYTES ? c : '\\');
}

static Slice
unescape_name(Slice name, StringInfo buffer)
{
	if (likely(memchr(name.data, '\\', name.len) == NULL))
		return name;
	resetStringInfo(buffer);
	for (size_t i = 0; i < name.len; i++)
	{
		char c = escaped_byte(name, i);

		if (c != 0)
			i += ESCAPE_BYTES - 1;
		else
			c = name.data[i];
		appendStringInfoCharMacro(buffer, c);
	}
	return buffer_contents(buffer);
}

static uint32
read_stack(ProfileBuilder *builder, Slice stack, StringInfo buffer)
{
	uint32 node = ROOT_NODE;

	for (uint32 depth = 0; stack.len > 0;)
	{
		const char *end = memchr(stack.data, ';', stack.len);
		Slice name = end != NULL ? slice_before(stack, end) : stack;

		CHECK_FOR_INTERRUPTS();
		stack = end != NULL ? slice_from(stack, end + 1) : SLICE("");
		if (name.len == 0)
			continue;
		check_limit(++depth, MAX_STACK_DEPTH, "frames in one stack");
		node = builder_push(builder, node,
							builder_named_location(builder, unescape_name(name, buffer)));
	}
	return node;
}

StoredProfile *
folded_read(Slice text, ValueType type)
{
	ProfileBuilder *builder = builder_create(BUILDER_SUM_SAMPLES);
	LineReader lines = lines_over(text, "folded stacks");
	uint32 no_labels = builder_label_set(builder, NULL, 0);
	StringInfo buffer = makeStringInfo();

	builder_add_sample_type(builder, type);
	while (lines_next(&lines))
	{
		Slice stack = lines.line;
		Slice count = slice_take_last_word(&stack);
		int64 value;
		DecimalStatus status = parse_decimal(count, 0, &value);
		bool is_count = status != DECIMAL_MALFORMED && count.data != lines.line.data;

		if (lines.line.data[0] == '#' && (!is_count || is_blank(lines.line.data[1])))
			continue;
		if (!is_count)
			report_bad_line(&lines, "it does not end in a space and a count");
		if (status != DECIMAL_EXACT)
			report_bad_line(&lines, status == DECIMAL_CUT ? "its count is not a whole number"
														  : "its count is out of range");
		builder_sample(builder, read_stack(builder, slice_trim(stack), buffer), no_labels, &value);
	}
	return builder_finish(builder);
}

/* Blanks and "#" matter only at the ends of a line, which any name may be at. */
static Slice
escape_name(Slice name)
{
	StringInfoData escaped;
	Slice result = name;

	initStringInfo(&escaped);
	for (size_t i = 0; i < name.len; i++)
	{
		char c = name.data[i];

		if (c == ';' || c == '\n' || c == '\r' || escaped_byte(name, i) != 0 ||
			(is_blank(c) && (i == 0 || i + 1 == name.len)) ||
			(c == '#' && i == 0 && (name.len == 1 || is_blank(name.data[1]))))
			appendStringInfo(&escaped, "\\x%02x", c);
		else
			appendStringInfoCharMacro(&escaped, c);
	}
	if ((size_t) escaped.len != name.len)
		result = slice_copy(buffer_contents(&escaped));
	pfree(escaped.data);
	return result;
}

Slice
folded_write(Profile *profile, int type)
{
	CallTree *tree = call_tree_build(profile, frames_shown(profile));
	const int64 *self = call_tree_self(tree, profile_values(profile, type));
	uint32 *path = array_new(uint32, Min(tree->nnodes, MAX_STACK_DEPTH));
	StringInfo text = makeStringInfo();
	const uint64 *stack_bytes;
	uint64 total_bytes = 0;

	foreach_index(i, tree->names.count)
		tree->names.items[i] = escape_name(tree->names.items[i]);
	stack_bytes = call_tree_stack_bytes(tree, 1);
	foreach_index(node, tree->nnodes)
		total_bytes += self[node] != 0 ? stack_bytes[node] : 0;
	check_limit(total_bytes, MAX_TEXT_BYTES, "bytes as text");

	foreach_index(node, tree->nnodes)
	{
		if (self[node] == 0)
			continue;
		call_tree_path(tree, node, path);
		foreach_index(depth, tree->depths[node])
		{
			Slice name = tree->names.items[path[depth]];

			/* A line would lose a byte order mark, and an empty frame before it does no harm. */
			if (depth > 0 || slice_without_bom(name).len < name.len)
				appendStringInfoCharMacro(text, ';');
			put_bytes(text, name);
		}
		appendStringInfo(text, " " INT64_FORMAT "\n", self[node]);
	}
	return buffer_contents(text);
}

/* A bad line further down is for the reader to name. */
static bool
is_folded(const Glimpse *glimpse)
{
	Slice line = glimpse->first_line;
	Slice count = slice_take_last_word(&line);

	return count.len > 0 && is_digit(count.data[count.len - 1]) &&
		   (is_digit(count.data[0]) || count.data[0] == '-');
}

static void
import_folded(Slice file, Imported *imported)
{
	imported_add(imported, folded_read(file, (ValueType){SLICE("samples"), SLICE("count")}), NULL,
				 0);
}

const Format folded_format = {"folded", is_folded, import_folded,
							  "It looks like folded stacks. Use pprof_from_folded."};
const Format py_spy_format = {"py-spy"};
const Format folded_diff_format = {"folded-diff"};
