/*
 * sample_type.c
 *	  Naming and finding sample types.
 */
#include "postgres.h"

#include "core/sample_type.h"
#include "core/text.h"
#include "core/varint.h"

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
