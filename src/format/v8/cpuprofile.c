/*
 * cpuprofile.c
 *	  Reading V8's .cpuprofile.
 */
#include "postgres.h"

#include "common/int.h"
#include "core/builder.h"
#include "format/id_map.h"
#include "format/text/json_reader.h"
#include "format/v8/cpuprofile.h"

/* V8's times are in microseconds. */
#define NANOSECOND_SCALE 3

#define MAX_NUMBERS (1U << 25)

typedef struct Numbers
{
	int64 *items;
	uint32 count;
	uint32 capacity;
} Numbers;

typedef struct V8Node
{
	int64 id;
	int64 hits;
	uint32 location; /* NO_INDEX for (root) */
	uint32 parent;
	uint32 stack; /* in the builder, or NO_INDEX until a sample needs it */
	bool is_idle;
} V8Node;

typedef struct V8Profile
{
	JsonReader *json;
	ProfileBuilder *builder;
	V8Node *nodes;
	uint32 nnodes;
	uint32 node_capacity;
	IdMap ids;
	Numbers links; /* pairs of a parent's and a child's id */
	Numbers samples;
	Numbers deltas;
	int64 start;
	int64 end;
	uint32 *path;
} V8Profile;

static void report_bad_profile(const char *problem) __attribute__((noreturn, cold));

static void
report_bad_profile(const char *problem)
{
	ereport(ERROR, errcode(ERRCODE_INVALID_TEXT_REPRESENTATION),
			errmsg("invalid cpuprofile: %s", problem));
}

static void
add_number(Numbers *numbers, int64 number)
{
	check_limit(numbers->count + 1, MAX_NUMBERS, "numbers in one array");
	array_reserve(CurrentMemoryContext, numbers->items, numbers->capacity, numbers->count + 1);
	numbers->items[numbers->count++] = number;
}

static void
read_numbers(JsonReader *json, int scale, Numbers *numbers)
{
	foreach_json_element(json)
		add_number(numbers, json_read_number(json, scale));
}

/* V8 counts from 0, and has -1 for unknown. */
static int64
read_position(JsonReader *json)
{
	int64 position = json_read_number(json, 0);

	return position >= 0 && position < PG_INT64_MAX ? position + 1 : 0;
}

static void
read_call_frame(V8Profile *v8, V8Node *node)
{
	ProfileBuilder *builder = v8->builder;
	Slice name = SLICE("");
	Function function = {0};
	Line line = {0};
	Slice key;

	foreach_json_key(key, v8->json)
	{
		if (slice_equal(key, SLICE("functionName")))
			name = json_read_string(v8->json);
		else if (slice_equal(key, SLICE("url")))
			function.file = builder_file(builder, json_read_string(v8->json));
		else if (slice_equal(key, SLICE("lineNumber")))
			function.start_line = line.line = read_position(v8->json);
		else if (slice_equal(key, SLICE("columnNumber")))
			line.column = read_position(v8->json);
		else
			json_skip_value(v8->json);
	}
	node->is_idle = function.file == 0 && slice_equal(name, SLICE("(idle)"));
	if (function.file == 0 && slice_equal(name, SLICE("(root)")))
		return;
	function.name = builder_name(builder, name.len > 0 ? name : SLICE("(anonymous)"));
	line.function = builder_function(builder, &function);
	node->location =
		builder_location(builder, &(Location){.mapping = NO_INDEX, .nlines = 1}, &line);
}

/* A node names its children or, in a trace, its parent.  Its own id may come last. */
static void
read_node(V8Profile *v8)
{
	V8Node node = {.location = NO_INDEX, .parent = NO_INDEX, .stack = NO_INDEX};
	Numbers children = {0};
	Numbers parents = {0};
	bool has_id = false;
	bool has_frame = false;
	Slice key;

	foreach_json_key(key, v8->json)
	{
		has_id |= slice_equal(key, SLICE("id"));
		has_frame |= slice_equal(key, SLICE("callFrame"));
		if (slice_equal(key, SLICE("id")))
			node.id = json_read_number(v8->json, 0);
		else if (slice_equal(key, SLICE("callFrame")))
			read_call_frame(v8, &node);
		else if (slice_equal(key, SLICE("hitCount")))
			node.hits = json_read_number(v8->json, 0);
		else if (slice_equal(key, SLICE("children")))
			read_numbers(v8->json, 0, &children);
		else if (slice_equal(key, SLICE("parent")))
			add_number(&parents, json_read_number(v8->json, 0));
		else
			json_skip_value(v8->json);
	}
	if (!has_id || !has_frame)
		report_bad_profile(
			psprintf("node %u has no \"%s\"", v8->nnodes + 1, has_id ? "callFrame" : "id"));
	if (!id_map_add(&v8->ids, node.id, v8->nnodes))
		report_bad_profile(psprintf("the node id " INT64_FORMAT " is used twice", node.id));

	foreach_index(i, children.count + parents.count)
	{
		add_number(&v8->links, i < children.count ? node.id : parents.items[i - children.count]);
		add_number(&v8->links, i < children.count ? children.items[i] : node.id);
	}
	if (children.items != NULL)
		pfree(children.items);
	if (parents.items != NULL)
		pfree(parents.items);
	check_limit(v8->nnodes + 1, MAX_SAMPLES, "nodes");
	array_reserve(CurrentMemoryContext, v8->nodes, v8->node_capacity, v8->nnodes + 1);
	v8->nodes[v8->nnodes++] = node;
}

static void
read_document(V8Profile *v8)
{
	Slice key;

	foreach_json_key(key, v8->json)
	{
		if (slice_equal(key, SLICE("nodes")))
		{
			foreach_json_element(v8->json)
				read_node(v8);
		}
		else if (slice_equal(key, SLICE("samples")))
			read_numbers(v8->json, 0, &v8->samples);
		else if (slice_equal(key, SLICE("timeDeltas")))
			read_numbers(v8->json, NANOSECOND_SCALE, &v8->deltas);
		else if (slice_equal(key, SLICE("startTime")))
			v8->start = json_read_number(v8->json, NANOSECOND_SCALE);
		else if (slice_equal(key, SLICE("endTime")))
			v8->end = json_read_number(v8->json, NANOSECOND_SCALE);
		else
			json_skip_value(v8->json);
	}
	json_reader_end(v8->json);
	if (v8->nnodes == 0)
		report_bad_profile("it has no \"nodes\"");
	if (v8->samples.count != v8->deltas.count)
		report_bad_profile(
			psprintf("it has %u samples, but %u timeDeltas", v8->samples.count, v8->deltas.count));
}

static uint32
find_node(const V8Profile *v8, int64 id)
{
	uint32 node = id_map_find(&v8->ids, id);

	if (node == NO_INDEX)
		report_bad_profile(psprintf("no node has the id " INT64_FORMAT, id));
	return node;
}

static void
link_nodes(V8Profile *v8)
{
	foreach_index(i, v8->links.count / 2)
	{
		uint32 parent = find_node(v8, v8->links.items[2 * i]);
		V8Node *child = &v8->nodes[find_node(v8, v8->links.items[2 * i + 1])];

		if (child->parent != NO_INDEX && child->parent != parent)
			report_bad_profile(psprintf("node " INT64_FORMAT " has two parents", child->id));
		child->parent = parent;
	}
	v8->path = array_new(uint32, v8->nnodes);
}

/* Climbs to a node whose stack is known, and builds the way back down. */
static uint32
node_stack(V8Profile *v8, uint32 node)
{
	uint32 depth = 0;
	uint32 stack;

	for (; node != NO_INDEX && v8->nodes[node].stack == NO_INDEX; node = v8->nodes[node].parent)
	{
		CHECK_FOR_INTERRUPTS();
		if (depth == v8->nnodes)
			report_bad_profile(
				psprintf("node " INT64_FORMAT " is its own ancestor", v8->nodes[node].id));
		v8->path[depth++] = node;
	}
	stack = node == NO_INDEX ? ROOT_NODE : v8->nodes[node].stack;
	foreach_index_reverse(i, depth)
	{
		V8Node *next = &v8->nodes[v8->path[i]];

		if (next->location != NO_INDEX)
			stack = builder_push(v8->builder, stack, next->location);
		next->stack = stack;
	}
	return stack;
}

static void
add_sample(V8Profile *v8, uint32 node, int64 count, int64 nanos)
{
	if (!v8->nodes[node].is_idle)
		builder_sample(v8->builder, node_stack(v8, node), builder_label_set(v8->builder, NULL, 0),
					   (int64[]){count, nanos});
}

/*
 * A sample stands for the time since the one before.  V8's clock can step
 * back, and the time that it then makes up again must not count twice.
 */
static int64
add_timed_samples(V8Profile *v8)
{
	int64 clock = 0;
	int64 latest = 0;

	foreach_index(i, v8->samples.count)
	{
		if (pg_add_s64_overflow(clock, v8->deltas.items[i], &clock))
			report_bad_profile("its timeDeltas add up to more than 292 years");
		add_sample(v8, find_node(v8, v8->samples.items[i]), 1, Max(clock, latest) - latest);
		latest = Max(clock, latest);
	}
	return latest / v8->samples.count;
}

/* A file without samples has only each node's hits, which share its duration evenly. */
static int64
add_hits(V8Profile *v8, int64 duration)
{
	int64 hits = 0;

	foreach_index(node, v8->nnodes)
		if (v8->nodes[node].hits < 0 || pg_add_s64_overflow(hits, v8->nodes[node].hits, &hits))
			report_bad_profile(psprintf("the hitCount of node " INT64_FORMAT " is out of range",
										v8->nodes[node].id));
	if (hits == 0)
		return 0;
	foreach_index(node, v8->nnodes)
		if (v8->nodes[node].hits > 0)
			add_sample(v8, node, v8->nodes[node].hits, v8->nodes[node].hits * (duration / hits));
	return duration / hits;
}

StoredProfile *
cpuprofile_read(Slice text)
{
	V8Profile v8 = {.json = json_reader_begin(text, "cpuprofile"),
					.builder = builder_create(BUILDER_SUM_SAMPLES)};
	ProfileHeader *header = &v8.builder->profile.header;

	header->period_type = (ValueType){SLICE("cpu"), SLICE("nanoseconds")};
	builder_add_sample_type(v8.builder, (ValueType){SLICE("samples"), SLICE("count")});
	builder_add_sample_type(v8.builder, header->period_type);
	id_map_init(&v8.ids, 0);
	read_document(&v8);
	link_nodes(&v8);

	if (v8.end < v8.start || pg_sub_s64_overflow(v8.end, v8.start, &header->duration_nanos))
		header->duration_nanos = 0;
	header->period =
		v8.samples.count > 0 ? add_timed_samples(&v8) : add_hits(&v8, header->duration_nanos);
	return builder_finish(v8.builder);
}

static bool
is_cpuprofile(const Glimpse *glimpse)
{
	return glimpse_has_json_key(glimpse, "callFrame");
}

static void
import_cpuprofile(Slice file, Imported *imported)
{
	imported_add(imported, cpuprofile_read(file), NULL, 0);
}

const Format cpuprofile_format = {"cpuprofile", is_cpuprofile, import_cpuprofile,
								  "It looks like a .cpuprofile. Use pprof_from_cpuprofile."};
