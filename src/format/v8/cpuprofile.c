/*
 * cpuprofile.c
 *	  Reading V8's .cpuprofile.
 *
 * The old form has "head" for "nodes" and "timestamps" for "timeDeltas", and
 * its startTime and endTime are in seconds.
 */
#include "postgres.h"

#include "common/int.h"
#include "core/sort.h"
#include "format/v8/cpuprofile.h"
#include "format/v8/tree.h"

/* The powers of ten that make nanoseconds. */
#define MICROSECOND_SCALE 3
#define SECOND_SCALE 9

#define DEFAULT_INTERVAL_NANOS 1000000
#define INTERVALS_CONSULTED 101

typedef struct CpuProfile
{
	V8Tree tree;
	bool is_listed;
	V8Numbers samples;
	V8Numbers deltas;
	JsonPlace timestamps;
	JsonPlace start;
	JsonPlace end;
} CpuProfile;

/* Of a file that has both forms of the tree, the list is read. */
static void
read_document(CpuProfile *cpu)
{
	V8Tree *tree = &cpu->tree;
	Slice key;

	foreach_json_key(key, tree->json)
	{
		if (json_skip_null(tree->json))
			continue;
		if (slice_equal(key, SLICE("nodes")))
		{
			if (!cpu->is_listed && tree->nnodes > 0)
				v8_forget_nodes(tree);
			cpu->is_listed = true;
			v8_read_listed_nodes(tree);
		}
		else if (slice_equal(key, SLICE("head")) && !cpu->is_listed)
			v8_read_nested_nodes(tree);
		else if (slice_equal(key, SLICE("samples")))
			v8_read_numbers(tree->json, 0, &cpu->samples);
		else if (slice_equal(key, SLICE("timeDeltas")))
			v8_read_numbers(tree->json, MICROSECOND_SCALE, &cpu->deltas);
		else if (slice_equal(key, SLICE("timestamps")))
			cpu->timestamps = json_put_off_value(tree->json);
		else if (slice_equal(key, SLICE("startTime")))
			cpu->start = json_put_off_value(tree->json);
		else if (slice_equal(key, SLICE("endTime")))
			cpu->end = json_put_off_value(tree->json);
		else
			json_skip_value(tree->json);
	}
	json_reader_end(tree->json);
	if (tree->nnodes == 0)
		report_bad_v8(tree, "it has no \"nodes\"");
	if (!cpu->is_listed && !tree->has_weights && cpu->samples.count == 0)
		report_bad_v8(tree, "it has no \"samples\", and no node has a \"hitCount\"");
}

static int64
read_time(CpuProfile *cpu, JsonPlace place)
{
	if (place.start == NULL)
		return 0;
	json_go_to(cpu->tree.json, place);
	return json_read_number(cpu->tree.json, cpu->is_listed ? MICROSECOND_SCALE : SECOND_SCALE);
}

static int64
read_duration(CpuProfile *cpu)
{
	int64 start = read_time(cpu, cpu->start);
	int64 end = read_time(cpu, cpu->end);
	int64 duration;

	return end < start || pg_sub_s64_overflow(end, start, &duration) ? 0 : duration;
}

/* The median of the first intervals between two samples. */
static int64
usual_interval(const V8Numbers *deltas)
{
	SortItem intervals[INTERVALS_CONSULTED];
	uint32 count = 0;

	foreach_index(i, Min(deltas->count, INTERVALS_CONSULTED + 1))
		if (i > 0 && deltas->items[i] > 0)
			intervals[count++] = (SortItem){deltas->items[i], i};
	sort_items(intervals, count, NULL, NULL);
	return count > 0 ? (int64) intervals[count / 2].key : DEFAULT_INTERVAL_NANOS;
}

/*
 * Makes the deltas, and returns whether there were any timestamps.  Most writers
 * cut startTime to whole seconds, so it says nothing of the first delta.
 */
static bool
read_timestamps(CpuProfile *cpu)
{
	V8Numbers *times = &cpu->deltas;

	if (cpu->timestamps.start == NULL || times->count > 0 || cpu->samples.count == 0)
		return false;
	json_go_to(cpu->tree.json, cpu->timestamps);
	v8_read_numbers(cpu->tree.json, MICROSECOND_SCALE, times);
	if (times->count == 0)
		return false;

	/* One more may mark the end. */
	if (times->count != cpu->samples.count && times->count != cpu->samples.count + 1)
		report_bad_v8(&cpu->tree, psprintf("it has %u samples, but %u timestamps",
										   cpu->samples.count, times->count));
	times->count = cpu->samples.count;
	foreach_index_reverse(i, times->count)
		if (i > 0 && pg_sub_s64_overflow(times->items[i], times->items[i - 1], &times->items[i]))
			report_bad_v8(&cpu->tree, "its timestamps span more than 292 years");
	times->items[0] = usual_interval(times);
	return true;
}

static void
add_sample(V8Tree *tree, uint32 node, int64 count, int64 nanos)
{
	if (!tree->nodes[node].is_idle)
		v8_add_sample(tree, node, (int64[]){count, nanos});
}

/*
 * A sample stands for the time since the one before.  V8's clock can step
 * back, and the time that it then makes up again must not count twice.
 * Returns the time of them all.
 */
static int64
add_timed_samples(CpuProfile *cpu)
{
	int64 *deltas = cpu->deltas.items;
	int64 interval = usual_interval(&cpu->deltas);
	int64 clock = 0;
	int64 latest = 0;

	if (cpu->samples.count != cpu->deltas.count)
		report_bad_v8(&cpu->tree, psprintf("it has %u samples, but %u timeDeltas",
										   cpu->samples.count, cpu->deltas.count));

	/* The first delta takes in the profiler's own start, which can last many intervals. */
	if (deltas[0] > interval && deltas[0] - interval > interval)
		deltas[0] = interval;
	foreach_index(i, cpu->samples.count)
	{
		if (pg_add_s64_overflow(clock, deltas[i], &clock))
			report_bad_v8(&cpu->tree, "its timeDeltas add up to more than 292 years");
		add_sample(&cpu->tree, v8_find_node(&cpu->tree, cpu->samples.items[i]), 1,
				   Max(clock, latest) - latest);
		latest = Max(clock, latest);
	}
	return latest;
}

/* Samples without times, or else each node's hits, share the duration evenly.  Returns a share. */
static int64
add_untimed_samples(CpuProfile *cpu, int64 duration)
{
	V8Tree *tree = &cpu->tree;
	int64 count = cpu->samples.count > 0 ? cpu->samples.count : v8_total_weight(tree);
	int64 period = count > 0 ? duration / count : 0;

	foreach_index(i, cpu->samples.count)
		add_sample(tree, v8_find_node(tree, cpu->samples.items[i]), 1, period);
	if (cpu->samples.count == 0)
		foreach_index(node, tree->nnodes)
			if (tree->nodes[node].weight > 0)
				add_sample(tree, node, tree->nodes[node].weight, tree->nodes[node].weight * period);
	return period;
}

StoredProfile *
cpuprofile_read(Slice text)
{
	CpuProfile cpu = {v8_tree_begin(text, "cpuprofile", SLICE("hitCount"))};
	ProfileBuilder *builder = cpu.tree.builder;
	ProfileHeader *header = &builder->profile.header;
	bool has_timestamps;

	header->period_type = (ValueType){SLICE("cpu"), SLICE("nanoseconds")};
	builder_add_sample_type(builder, (ValueType){SLICE("samples"), SLICE("count")});
	builder_add_sample_type(builder, header->period_type);
	read_document(&cpu);
	v8_link_nodes(&cpu.tree);
	has_timestamps = read_timestamps(&cpu);

	if (cpu.deltas.count > 0)
	{
		int64 sampled = add_timed_samples(&cpu);

		header->period = sampled / cpu.deltas.count;
		header->duration_nanos = has_timestamps ? sampled : read_duration(&cpu);
	}
	else
	{
		header->duration_nanos = read_duration(&cpu);
		header->period = add_untimed_samples(&cpu, header->duration_nanos);
	}
	return builder_finish(builder);
}

static bool
is_cpuprofile(const Glimpse *glimpse)
{
	return glimpse_has_json_key(glimpse, "callFrame") ||
		   (glimpse_has_json_key(glimpse, "head") && glimpse_has_json_key(glimpse, "functionName"));
}

static void
import_cpuprofile(Slice file, Imported *imported)
{
	imported_add(imported, cpuprofile_read(file), NULL, 0);
}

const Format cpuprofile_format = {"cpuprofile", is_cpuprofile, import_cpuprofile,
								  "It looks like a .cpuprofile. Use pprof_from_cpuprofile."};
