/*
 * analysis_args.c
 *	  The arguments that reports, flame graphs and pprof_compact share.
 */
#include "postgres.h"

#include "core/sample_type.h"
#include "core/text.h"
#include "ops/report/tree_cut.h"
#include "pg/analysis_args.h"

Column
column_args(FunctionCallInfo fcinfo, int profile_n, int type_n)
{
	Column column = {.type = -1};

	if (PG_ARGISNULL(profile_n))
		return column;
	column.profile = PG_GETARG_PROFILE(profile_n, PART_HEADER);
	if (column.profile->header.ntypes > 0)
		column.type = sample_type_arg(fcinfo, type_n, column.profile);
	return column;
}

static int
find_base_type(const ProfileHeader *base, const ValueType *wanted)
{
	for (int type = 0; type < base->ntypes; type++)
	{
		if (value_type_equal(&base->types[type], wanted))
			return type;
	}
	ereport(
		ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
		errmsg("base profile has no sample type \"%s\"", text_for_message(value_type_spec(wanted))),
		errhint("Its sample types are %s.", sample_type_list(base, true)));
}

void
side_args(FunctionCallInfo fcinfo, int base_n, int other_n, int type_n, Column *sides)
{
	Column other = column_args(fcinfo, other_n, type_n);
	Column base = {.type = -1};

	if (other.type < 0)
		base = column_args(fcinfo, base_n, type_n);
	else if (!PG_ARGISNULL(base_n))
	{
		base.profile = PG_GETARG_PROFILE(base_n, PART_HEADER);
		if (base.profile->header.ntypes > 0)
			base.type =
				find_base_type(&base.profile->header, &other.profile->header.types[other.type]);
	}
	sides[SIDE_BASE] = base;
	sides[SIDE_OTHER] = other;
}

Granularity
granularity_arg(FunctionCallInfo fcinfo, int n)
{
	static const char *const names[] = {[GRANULARITY_FUNCTIONS] = "functions",
										[GRANULARITY_LINES] = "lines",
										[GRANULARITY_FILES] = "files",
										[GRANULARITY_PACKAGES] = "packages",
										NULL};

	return keyword_arg(fcinfo, n, "granularity", names);
}

uint32
max_nodes_arg(FunctionCallInfo fcinfo, int n)
{
	if (PG_ARGISNULL(n))
		return NO_NODE_LIMIT;
	if (PG_GETARG_INT32(n) < 1)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("max_nodes must be at least 1, not %d", PG_GETARG_INT32(n)),
				errhint("Pass NULL for no limit."));
	return PG_GETARG_INT32(n);
}
