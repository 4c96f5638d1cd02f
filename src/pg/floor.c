/*
 * floor.c
 *	  The least that any work on a row costs: fetching and decompressing it.
 *
 * The benchmark declares these functions; the extension does not.
 */
#include "postgres.h"

#include "format/compression.h"
#include "pg/args.h"

PG_FUNCTION_INFO_V1(pprof_floor);
Datum
pprof_floor(PG_FUNCTION_ARGS)
{
	PG_RETURN_INT64(profile_decompress_only(PG_GETARG_RAW_VARLENA_P(0), PG_GETARG_INT32(1)));
}

PG_FUNCTION_INFO_V1(pprof_file_floor);
Datum
pprof_file_floor(PG_FUNCTION_ARGS)
{
	PG_RETURN_INT64(file_decompress(slice_arg(fcinfo, 0)).len);
}
