/*
 * meaning.c
 *	  What the names in a profile mean.
 *
 * In the lists here, a name that ends in "*" stands for all that start so.
 */
#include "postgres.h"

#include <math.h>

#include "core/meaning.h"

/* In the order in which they win. */
static const struct
{
	const char *name;
	const char *kind;
} kinds[] = {
	{"cpu", "process_cpu"},		 {"wall", "wall"},		   {"wallclock", "wall"},
	{"mutex", "mutex"},			 {"contentions", "mutex"}, {"block", "block"},
	{"goroutine", "goroutines"}, {"objects", "memory"},	   {"space", "memory"},
	{"alloc_*", "memory"},		 {"inuse_*", "memory"},	   {"inuse", "memory"},
};

static const char *const counters[] = {"alloc_objects", "alloc_space", "contentions", "delay",
									   NULL};

static const char *const event_periods[] = {"mutex", "block", NULL};

static const char *const gauges[] = {"inuse_*",	   "inuse-*",		"heap-live-*",	"heap-space",
									 "space",	   "objects",		"live",			"goroutine",
									 "goroutines", "goroutineleak", "threadcreate", NULL};

static const char *const cpu_clocks[] = {"cpu", "cpu-clock*", "task-clock*", NULL};
static const char *const wall_clocks[] = {"wall*", NULL};

/* The first list must never change: stored rows do not say whether they have these. */
static const char *const unlisted_span_keys[] = {"span_id", "trace_id", "profile_id", NULL};
static const char *const other_span_keys[] = {"span id", "local root span id", "trace id", NULL};

static const char *const anonymous_files[] = {
	"", "//anon*", "[anon*", "[JIT]*", "/tmp/perf-*", "/memfd:*", NULL};

static const char *const counts[] = {"count", "", NULL};

/* Smallest first.  Sizes go by 1024, as in go tool pprof. */
static const Unit units[] = {
	{"nanoseconds", "ns", DIMENSION_TIME, 1},
	{"microseconds", "us", DIMENSION_TIME, 1000},
	{"milliseconds", "ms", DIMENSION_TIME, 1000000},
	{"seconds", "s", DIMENSION_TIME, 1000000000},
	{"minutes", "min", DIMENSION_TIME, INT64CONST(60000000000)},
	{"hours", "h", DIMENSION_TIME, INT64CONST(3600000000000)},
	{"bytes", "B", DIMENSION_SIZE, 1},
	{"kilobytes", "kB", DIMENSION_SIZE, INT64CONST(1) << 10},
	{"megabytes", "MB", DIMENSION_SIZE, INT64CONST(1) << 20},
	{"gigabytes", "GB", DIMENSION_SIZE, INT64CONST(1) << 30},
	{"terabytes", "TB", DIMENSION_SIZE, INT64CONST(1) << 40},
	{"petabytes", "PB", DIMENSION_SIZE, INT64CONST(1) << 50},
};

static bool
is_named(Slice name, const char *known)
{
	Slice wanted = slice_from_cstring(known);

	return slice_ends_with(wanted, SLICE("*"))
			   ? slice_starts_with(name, (Slice){known, wanted.len - 1})
			   : slice_equal(name, wanted);
}

static bool
is_listed(Slice name, const char *const *list)
{
	while (*list != NULL && !is_named(name, *list))
		list++;
	return *list != NULL;
}

/* The order of the sample types must not matter, since merging ignores it. */
Slice
profile_kind(const ProfileHeader *header)
{
	bool has_period_type = header->period_type.name.len > 0;
	const ValueType *types = has_period_type ? &header->period_type : header->types;
	int ntypes = has_period_type ? 1 : header->ntypes;
	Slice least = SLICE("");

	for (size_t known = 0; known < lengthof(kinds); known++)
		for (int type = 0; type < ntypes; type++)
			if (is_named(types[type].name, kinds[known].name))
				return slice_from_cstring(kinds[known].kind);

	for (int type = 0; type < ntypes; type++)
		if (type == 0 || slice_compare(types[type].name, least) < 0)
			least = types[type].name;
	return least;
}

Slice
profile_stated_kind(const ProfileHeader *header)
{
	Slice kind = profile_kind(header);

	return is_named(kind, "samples") ||
				   (is_named(kind, "mutex") && !is_named(header->period_type.name, "mutex"))
			   ? SLICE("")
			   : kind;
}

Slice
kind_synonym(Slice kind)
{
	if (is_named(kind, "goroutine"))
		return SLICE("goroutines");
	return is_named(kind, "goroutines") ? SLICE("goroutine") : SLICE("");
}

bool
profile_lists_events(const ProfileHeader *header)
{
	return is_listed(header->period_type.name, event_periods);
}

bool
sample_type_is_counter(Slice name)
{
	return is_listed(name, counters);
}

bool
sample_type_is_gauge(Slice name)
{
	return is_listed(name, gauges);
}

bool
sample_type_is_cpu_clock(Slice name)
{
	return is_listed(name, cpu_clocks);
}

bool
sample_type_is_wall_clock(Slice name)
{
	return is_listed(name, wall_clocks);
}

bool
label_is_span_key(Slice key)
{
	return label_is_unlisted(key) || is_listed(key, other_span_keys);
}

bool
label_is_unlisted(Slice key)
{
	return is_listed(key, unlisted_span_keys);
}

bool
mapping_is_anonymous(const Mapping *mapping)
{
	return mapping->build_id.len == 0 && is_listed(mapping->file, anonymous_files);
}

bool
mapping_has_virtual_addresses(const Mapping *mapping)
{
	return mapping->start == 0 && mapping->limit == PG_UINT64_MAX && mapping->offset == 0;
}

static bool
spells(Slice spelling, const char *name, size_t len)
{
	return spelling.len == len && pg_strncasecmp(spelling.data, name, len) == 0;
}

const Unit *
unit_find(Slice spelling)
{
	for (const Unit *unit = units; unit < units + lengthof(units); unit++)
		if (spells(spelling, unit->name, strlen(unit->name)) ||
			spells(spelling, unit->name, strlen(unit->name) - 1) ||
			spells(spelling, unit->symbol, strlen(unit->symbol)))
			return unit;
	return NULL;
}

bool
unit_is_count(Slice spelling)
{
	return is_listed(spelling, counts);
}

Slice
unit_base(Slice spelling)
{
	const Unit *unit = unit_find(spelling);

	while (unit != NULL && unit->size > 1)
		unit--;
	return unit != NULL ? slice_from_cstring(unit->name) : spelling;
}

int64
unit_nanoseconds(Slice spelling)
{
	const Unit *unit = unit_find(spelling);

	return unit != NULL && unit->dimension == DIMENSION_TIME ? unit->size : 0;
}

int64
unit_factor(Slice from, Slice to)
{
	const Unit *larger = unit_find(from);
	const Unit *smaller = unit_find(to);

	if (larger == NULL || smaller == NULL || larger->dimension != smaller->dimension)
		return slice_equal(from, to) ? 1 : 0;
	return larger->size / smaller->size;
}

const Unit *
unit_to_show(const Unit *unit, double *amount)
{
	double in_smallest = *amount * (double) unit->size;

	while (unit + 1 < units + lengthof(units) && unit[1].dimension == unit->dimension &&
		   fabs(in_smallest) >= (double) unit[1].size)
		unit++;
	*amount = in_smallest / (double) unit->size;
	return unit;
}

bool
label_is_of_frames(Slice key)
{
	return slice_equal(key, FUNCTION_LABEL) || slice_equal(key, PACKAGE_LABEL) ||
		   slice_equal(key, OWNER_LABEL);
}
