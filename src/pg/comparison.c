/*
 * comparison.c
 *	  pprof_digest, and the operators and operator classes that agree with it.
 */
#include "postgres.h"

#include "common/hashfn.h"
#include "ops/report/digest.h"
#include "pg/args.h"
#include "pg/results.h"

/* Sorts and index builds do not reset their memory between calls. */
static Digest
digest_arg(FunctionCallInfo fcinfo, int n)
{
	MemoryContext scratch = scratch_begin();
	Digest digest = profile_digest(PG_GETARG_PROFILE(n, PART_ALL));

	scratch_end(scratch, NULL);
	return digest;
}

static int
compare_args(FunctionCallInfo fcinfo)
{
	Digest a = digest_arg(fcinfo, 0);
	Digest b = digest_arg(fcinfo, 1);
	int order = memcmp(a.bytes, b.bytes, sizeof(a.bytes));

	return (order > 0) - (order < 0);
}

PG_FUNCTION_INFO_V1(pprof_digest);
Datum
pprof_digest(PG_FUNCTION_ARGS)
{
	Digest digest = digest_arg(fcinfo, 0);

	return bytea_datum((Slice){(const char *) digest.bytes, sizeof(digest.bytes)});
}

PG_FUNCTION_INFO_V1(pprof_cmp);
Datum
pprof_cmp(PG_FUNCTION_ARGS)
{
	PG_RETURN_INT32(compare_args(fcinfo));
}

/* NOLINTBEGIN(bugprone-macro-parentheses): "test" is an operator */
#define DEFINE_COMPARISON(name, test) \
	PG_FUNCTION_INFO_V1(name); \
	Datum name(PG_FUNCTION_ARGS) \
	{ \
		PG_RETURN_BOOL(compare_args(fcinfo) test 0); \
	} \
	extern int no_such_variable
/* NOLINTEND(bugprone-macro-parentheses) */

DEFINE_COMPARISON(pprof_eq, ==);
DEFINE_COMPARISON(pprof_ne, !=);
DEFINE_COMPARISON(pprof_lt, <);
DEFINE_COMPARISON(pprof_le, <=);
DEFINE_COMPARISON(pprof_gt, >);
DEFINE_COMPARISON(pprof_ge, >=);

PG_FUNCTION_INFO_V1(pprof_hash);
Datum
pprof_hash(PG_FUNCTION_ARGS)
{
	Digest digest = digest_arg(fcinfo, 0);

	return hash_any(digest.bytes, sizeof(digest.bytes));
}

PG_FUNCTION_INFO_V1(pprof_hash_extended);
Datum
pprof_hash_extended(PG_FUNCTION_ARGS)
{
	Digest digest = digest_arg(fcinfo, 0);

	return hash_any_extended(digest.bytes, sizeof(digest.bytes), PG_GETARG_INT64(1));
}
