/*
 * floor.c
 *	  The least that any work on a row costs: fetching and decompressing it.
 *
 * scripts/bench links this into its own build of the library.
 */
#include "postgres.h"

#include "core/sections.h"
#include "format/compression.h"
#include "pg/args.h"

PG_FUNCTION_INFO_V1(pprof_floor);
Datum
pprof_floor(PG_FUNCTION_ARGS)
{
	int parts = PG_GETARG_INT32(1);
	ProfileReader *reader = sections_open(PG_GETARG_RAW_VARLENA_P(0), parts)->reader;
	int64 bytes = 0;

	for (int section = 0; section < reader->nsections; section++)
		if ((section_parts(section) & parts) != 0)
			bytes += section_read(reader, section).len;
	PG_RETURN_INT64(bytes);
}

PG_FUNCTION_INFO_V1(pprof_file_floor);
Datum
pprof_file_floor(PG_FUNCTION_ARGS)
{
	PG_RETURN_INT64(file_decompress(slice_arg(fcinfo, 0)).len);
}
