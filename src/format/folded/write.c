/*
 * write.c
 *	  Writing folded stacks.
 */
#include "postgres.h"

#include "core/call_tree.h"
#include "core/reader.h"
#include "core/varint.h"
#include "format/folded/escapes.h"
#include "format/folded/folded.h"
#include "format/text/words.h"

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
		tree->names.items[i] = folded_escape(tree->names.items[i]);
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
