/*
 * sample_type.c
 *	  Naming, finding and classifying sample types.
 */
#include "postgres.h"

#include "core/sample_type.h"
#include "core/text.h"
#include "core/varint.h"

static const struct
{
	const char *name;
	bool is_prefix;
	const char *kind;
} known_kinds[] = {
	{"cpu", false, "process_cpu"},		{"wall", false, "wall"},
	{"wallclock", false, "wall"},		{"mutex", false, "mutex"},
	{"contentions", false, "mutex"},	{"block", false, "block"},
	{"goroutine", false, "goroutines"}, {"objects", false, "memory"},
	{"space", false, "memory"},			{"alloc_", true, "memory"},
	{"inuse_", true, "memory"},
};

int
value_type_compare(const ValueType *a, const ValueType *b)
{
	int order = slice_compare(a->name, b->name);

	return order != 0 ? order : slice_compare(a->unit, b->unit);
}

int
sample_type_match(const ProfileHeader *header, int type, const ProfileHeader *other)
{
	int earlier = 0;

	for (int i = 0; i < type; i++)
		earlier += value_type_equal(&header->types[i], &header->types[type]);
	for (int i = 0; i < other->ntypes; i++)
		if (value_type_equal(&other->types[i], &header->types[type]) && earlier-- == 0)
			return i;
	return -1;
}

Slice
value_type_spec(const ValueType *type)
{
	StringInfoData spec;

	initStringInfo(&spec);
	put_bytes(&spec, type->name);
	appendStringInfoChar(&spec, ':');
	put_bytes(&spec, type->unit);
	return buffer_contents(&spec);
}

/* -1 if there is none. */
static int
sample_type_find(const ProfileHeader *header, Slice spec)
{
	/* Names first: they may hold colons themselves, as perf's "cycles:u" does. */
	for (int type = 0; type < header->ntypes; type++)
		if (slice_equal(text_shown(header->types[type].name), spec))
			return type;
	for (int type = 0; type < header->ntypes; type++)
		if (slice_equal(text_shown(value_type_spec(&header->types[type])), spec))
			return type;
	return -1;
}

int
sample_type_require(const ProfileHeader *header, Slice spec)
{
	int type = sample_type_find(header, spec);
	bool with_units = spec.len > 0 && memchr(spec.data, ':', spec.len) != NULL;

	if (type < 0)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("profile has no sample type \"%s\"", text_for_message(text_stored(spec))),
				header->ntypes == 0 ? errhint("It has no sample types.")
				: header->ntypes == 1
					? errhint("Its sample type is %s.", sample_type_list(header, with_units))
					: errhint("Its sample types are %s.", sample_type_list(header, with_units)));
	return type;
}

int
sample_type_default(const ProfileHeader *header)
{
	if (header->default_type.len > 0)
		for (int type = 0; type < header->ntypes; type++)
			if (slice_equal(header->types[type].name, header->default_type))
				return type;
	return header->ntypes - 1;
}

char *
sample_type_list(const ProfileHeader *header, bool with_units)
{
	StringInfoData list;

	initStringInfo(&list);
	for (int type = 0; type < header->ntypes; type++)
	{
		if (type > 0)
			appendStringInfoString(&list, type == header->ntypes - 1 ? " and " : ", ");
		appendStringInfoString(&list,
							   text_for_message(with_units ? value_type_spec(&header->types[type])
														   : header->types[type].name));
	}
	return header->ntypes > 0 ? list.data : pstrdup("none");
}

static bool
has_kind_name(const ValueType *type, size_t known)
{
	Slice name = slice_from_cstring(known_kinds[known].name);

	return known_kinds[known].is_prefix ? slice_starts_with(type->name, name)
										: slice_equal(type->name, name);
}

/* The order of the sample types must not matter, since merging ignores it. */
Slice
profile_kind(const ProfileHeader *header)
{
	bool has_period_type = header->period_type.name.len > 0;
	const ValueType *types = has_period_type ? &header->period_type : header->types;
	int ntypes = has_period_type ? 1 : header->ntypes;
	Slice least = SLICE("");

	for (size_t known = 0; known < lengthof(known_kinds); known++)
		for (int type = 0; type < ntypes; type++)
			if (has_kind_name(&types[type], known))
				return slice_from_cstring(known_kinds[known].kind);

	for (int type = 0; type < ntypes; type++)
		if (type == 0 || slice_compare(types[type].name, least) < 0)
			least = types[type].name;
	return least;
}

bool
sample_type_is_counter(const ValueType *type)
{
	return slice_equal(type->name, SLICE("alloc_objects")) ||
		   slice_equal(type->name, SLICE("alloc_space")) ||
		   slice_equal(type->name, SLICE("contentions")) || slice_equal(type->name, SLICE("delay"));
}

bool
sample_type_is_gauge(const ValueType *type)
{
	return slice_starts_with(type->name, SLICE("inuse_")) ||
		   slice_equal(type->name, SLICE("goroutine")) ||
		   slice_equal(type->name, SLICE("goroutines"));
}

int64
unit_nanoseconds(Slice unit)
{
	static const char *const units[][2] = {
		{"nanoseconds", "ns"}, {"microseconds", "us"}, {"milliseconds", "ms"}, {"seconds", "s"}};
	int64 nanos = 1;

	for (size_t i = 0; i < lengthof(units); i++, nanos *= 1000)
		if (slice_equal(unit, slice_from_cstring(units[i][0])) ||
			slice_equal(unit, slice_from_cstring(units[i][1])))
			return nanos;
	return 0;
}
