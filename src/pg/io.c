/*
 * io.c
 *	  The type's input, output and casts: all a pprof file as a bytea.
 */
#include "postgres.h"

#include "format/compression.h"
#include "format/import.h"
#include "format/pprof/pprof.h"
#include "lib/stringinfo.h"
#include "pg/args.h"
#include "pg/results.h"
#include "utils/builtins.h"

static Datum
export_profile(Profile *profile, bool gzip)
{
	Slice file = pprof_write(profile);

	return bytea_datum(gzip ? file_gzip(file) : file);
}

/* Text that is no bytea literal is more likely a profile in a text format than a slip in one. */
static Slice
decode_literal(const char *literal)
{
	Slice text = slice_from_cstring(literal);
	const Format *format = literal[0] == '\\' ? &pprof_format : format_sniff(text);

	if (format != &pprof_format && format != &other_text_format)
		return text;
	return datum_bytes(DirectFunctionCall1(byteain, CStringGetDatum(literal)));
}

PG_FUNCTION_INFO_V1(pprof_in);
Datum
pprof_in(PG_FUNCTION_ARGS)
{
	MemoryContext scratch = scratch_begin();

	return scratch_end(scratch, pprof_read(file_decompress(decode_literal(PG_GETARG_CSTRING(0)))));
}

PG_FUNCTION_INFO_V1(pprof_recv);
Datum
pprof_recv(PG_FUNCTION_ARGS)
{
	StringInfo message = (StringInfo) PG_GETARG_POINTER(0);
	Slice file = {message->data + message->cursor, message->len - message->cursor};
	MemoryContext scratch = scratch_begin();

	message->cursor = message->len;
	return scratch_end(scratch, pprof_read(file_decompress(file)));
}

PG_FUNCTION_INFO_V1(pprof_from_bytea);
Datum
pprof_from_bytea(PG_FUNCTION_ARGS)
{
	MemoryContext scratch = scratch_begin();

	return scratch_end(scratch, pprof_read(file_decompress(slice_arg(fcinfo, 0))));
}

/* Also the cast to bytea. */
PG_FUNCTION_INFO_V1(pprof_send);
Datum
pprof_send(PG_FUNCTION_ARGS)
{
	MemoryContext scratch = scratch_begin();

	return scratch_end(scratch,
					   DatumGetPointer(export_profile(PG_GETARG_PROFILE(0, PART_ALL), true)));
}

PG_FUNCTION_INFO_V1(pprof_out);
Datum
pprof_out(PG_FUNCTION_ARGS)
{
	Datum file = pprof_send(fcinfo);
	Datum literal = DirectFunctionCall1(byteaout, file);

	pfree(DatumGetPointer(file));
	return literal;
}

PG_FUNCTION_INFO_V1(pprof_to_bytea);
Datum
pprof_to_bytea(PG_FUNCTION_ARGS)
{
	return export_profile(PG_GETARG_PROFILE(0, PART_ALL), PG_GETARG_BOOL(1));
}

PG_FUNCTION_INFO_V1(pprof_to_bytea_opening_on);
Datum
pprof_to_bytea_opening_on(PG_FUNCTION_ARGS)
{
	Profile *profile;

	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		PG_RETURN_NULL();
	profile = PG_GETARG_PROFILE(0, PART_ALL);
	if (!PG_ARGISNULL(2))
		profile->header.default_type =
			profile->header.types[sample_type_arg(fcinfo, 2, profile)].name;
	return export_profile(profile, PG_GETARG_BOOL(1));
}
