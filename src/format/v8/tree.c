/*
 * tree.c
 *	  Reading V8's call tree, listed or nested.
 */
#include "postgres.h"

#include "common/int.h"
#include "format/v8/frame.h"
#include "format/v8/tree.h"

#define MAX_NUMBERS (1U << 25)

/* A nested node whose closing brace is yet to come. */
typedef struct OpenNode
{
	uint32 node;
	V8Frame frame;
	bool in_children;
} OpenNode;

typedef struct OpenNodes
{
	OpenNode *items;
	uint32 count;
	uint32 capacity;
} OpenNodes;

V8Tree
v8_tree_begin(Slice text, const char *format, Slice weight_key)
{
	V8Tree tree = {format, weight_key, json_reader_begin(text, format),
				   builder_create(BUILDER_SUM_SAMPLES)};

	id_map_init(&tree.ids, 0);
	return tree;
}

void
report_bad_v8(const V8Tree *tree, const char *problem)
{
	ereport(ERROR, errcode(ERRCODE_INVALID_TEXT_REPRESENTATION),
			errmsg("invalid %s: %s", tree->format, problem));
}

static void
add_number(V8Numbers *numbers, int64 number)
{
	check_limit(numbers->count + 1, MAX_NUMBERS, "numbers in one array");
	array_reserve(CurrentMemoryContext, numbers->items, numbers->capacity, numbers->count + 1);
	numbers->items[numbers->count++] = number;
}

void
v8_read_numbers(JsonReader *json, int scale, V8Numbers *numbers)
{
	foreach_json_element(json)
		add_number(numbers, json_read_number(json, scale));
}

static uint32
add_node(V8Tree *tree, uint32 parent)
{
	check_limit(tree->nnodes + 1, MAX_SAMPLES, "nodes");
	array_reserve(CurrentMemoryContext, tree->nodes, tree->node_capacity, tree->nnodes + 1);
	tree->nodes[tree->nnodes] =
		(V8Node){.id = tree->nnodes + 1, .location = NO_INDEX, .parent = parent, .stack = NO_INDEX};
	return tree->nnodes++;
}

static void
set_id(V8Tree *tree, uint32 node, int64 id)
{
	if (!id_map_add(&tree->ids, id, node))
		report_bad_v8(tree, psprintf("the node id " INT64_FORMAT " is used twice", id));
	tree->nodes[node].id = id;
}

static void
set_frame(V8Tree *tree, uint32 node, const V8Frame *frame)
{
	tree->nodes[node].is_idle = v8_frame_is_idle(frame);
	tree->nodes[node].location = v8_frame_location(tree->builder, frame);
}

static void
read_weight(V8Tree *tree, uint32 node)
{
	tree->nodes[node].weight = json_read_number(tree->json, 0);
	tree->has_weights = true;
}

/* A node names its children or, in a trace, its parent.  Its own id may come last. */
static void
read_listed_node(V8Tree *tree)
{
	uint32 node = add_node(tree, NO_INDEX);
	V8Numbers children = {0};
	V8Numbers parents = {0};
	V8Frame frame = {0};
	int64 id = 0;
	bool has_id = false;
	bool has_frame = false;
	Slice key;

	foreach_json_key(key, tree->json)
	{
		has_id |= slice_equal(key, SLICE("id"));
		has_frame |= slice_equal(key, SLICE("callFrame"));
		if (slice_equal(key, SLICE("id")))
			id = json_read_number(tree->json, 0);
		else if (slice_equal(key, SLICE("callFrame")))
			frame = v8_read_frame(tree->json);
		else if (slice_equal(key, tree->weight_key))
			read_weight(tree, node);
		else if (slice_equal(key, SLICE("children")))
			v8_read_numbers(tree->json, 0, &children);
		else if (slice_equal(key, SLICE("parent")))
			add_number(&parents, json_read_number(tree->json, 0));
		else
			json_skip_value(tree->json);
	}
	if (!has_id || !has_frame)
		report_bad_v8(tree,
					  psprintf("node %u has no \"%s\"", node + 1, has_id ? "callFrame" : "id"));
	set_id(tree, node, id);
	set_frame(tree, node, &frame);

	foreach_index(i, children.count + parents.count)
	{
		add_number(&tree->links, i < children.count ? id : parents.items[i - children.count]);
		add_number(&tree->links, i < children.count ? children.items[i] : id);
	}
	if (children.items != NULL)
		pfree(children.items);
	if (parents.items != NULL)
		pfree(parents.items);
}

void
v8_read_listed_nodes(V8Tree *tree)
{
	foreach_json_element(tree->json)
		read_listed_node(tree);
}

static void
open_node(V8Tree *tree, OpenNodes *open, uint32 parent)
{
	/* The outermost is (root), which is no frame. */
	check_limit(open->count, MAX_STACK_DEPTH, "frames in one stack");
	array_reserve(CurrentMemoryContext, open->items, open->capacity, open->count + 1);
	open->items[open->count++] = (OpenNode){add_node(tree, parent), {SLICE(""), SLICE("")}};
}

static void
read_nested_key(V8Tree *tree, OpenNode *open, Slice key)
{
	if (slice_equal(key, SLICE("children")))
		open->in_children = !json_skip_null(tree->json);
	else if (slice_equal(key, SLICE("id")))
		set_id(tree, open->node, json_read_number(tree->json, 0));
	else if (slice_equal(key, SLICE("callFrame")))
		open->frame = v8_read_frame(tree->json);
	else if (slice_equal(key, tree->weight_key))
		read_weight(tree, open->node);
	else
		v8_read_old_frame_key(tree->json, key, &open->frame);
}

/* The text is nested as deeply as its stacks are, so this does not recurse. */
void
v8_read_nested_nodes(V8Tree *tree)
{
	OpenNodes open = {0};
	bool first = true;

	if (tree->nnodes > 0)
		report_bad_v8(tree, "it has \"head\" twice");
	open_node(tree, &open, NO_INDEX);
	while (open.count > 0)
	{
		OpenNode *inner = &open.items[open.count - 1];
		Slice key;

		if (inner->in_children)
		{
			first = inner->in_children = json_next_element(tree->json, first);
			if (first)
				open_node(tree, &open, inner->node);
		}
		else if (json_next_key(tree->json, first, &key))
		{
			read_nested_key(tree, inner, key);
			first = inner->in_children;
		}
		else
		{
			set_frame(tree, inner->node, &inner->frame);
			open.count--;
			first = false;
		}
	}
}

void
v8_forget_nodes(V8Tree *tree)
{
	tree->nnodes = 0;
	id_map_init(&tree->ids, 0);
}

uint32
v8_find_node(const V8Tree *tree, int64 id)
{
	uint32 node = id_map_find(&tree->ids, id);

	if (node == NO_INDEX)
		report_bad_v8(tree, psprintf("no node has the id " INT64_FORMAT, id));
	return node;
}

void
v8_link_nodes(V8Tree *tree)
{
	foreach_index(i, tree->links.count / 2)
	{
		uint32 parent = v8_find_node(tree, tree->links.items[2 * i]);
		V8Node *child = &tree->nodes[v8_find_node(tree, tree->links.items[2 * i + 1])];

		if (child->parent != NO_INDEX && child->parent != parent)
			report_bad_v8(tree, psprintf("node " INT64_FORMAT " has two parents", child->id));
		child->parent = parent;
	}
	tree->path = array_new(uint32, tree->nnodes);
}

int64
v8_total_weight(const V8Tree *tree)
{
	int64 total = 0;

	foreach_index(i, tree->nnodes)
	{
		const V8Node *node = &tree->nodes[i];

		if (node->weight < 0 || pg_add_s64_overflow(total, node->weight, &total))
			report_bad_v8(tree,
						  psprintf("the %.*s of node " INT64_FORMAT " is out of range",
								   (int) tree->weight_key.len, tree->weight_key.data, node->id));
	}
	return total;
}

/* Climbs to a node whose stack is known, and builds the way back down. */
static uint32
node_stack(V8Tree *tree, uint32 node)
{
	uint32 depth = 0;
	uint32 stack;

	for (; node != NO_INDEX && tree->nodes[node].stack == NO_INDEX; node = tree->nodes[node].parent)
	{
		CHECK_FOR_INTERRUPTS();
		if (depth == tree->nnodes)
			report_bad_v8(
				tree, psprintf("node " INT64_FORMAT " is its own ancestor", tree->nodes[node].id));
		tree->path[depth++] = node;
	}
	stack = node == NO_INDEX ? ROOT_NODE : tree->nodes[node].stack;
	foreach_index_reverse(i, depth)
	{
		V8Node *next = &tree->nodes[tree->path[i]];

		if (next->location != NO_INDEX)
			stack = builder_push(tree->builder, stack, next->location);
		next->stack = stack;
	}
	return stack;
}

void
v8_add_sample(V8Tree *tree, uint32 node, const int64 *values)
{
	builder_sample(tree->builder, node_stack(tree, node), builder_label_set(tree->builder, NULL, 0),
				   values);
}
