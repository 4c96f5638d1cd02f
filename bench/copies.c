/*
 * copies.c
 *	  Makes a copy of a packed value belong to the copy of its dictionary, for year.sql.
 *
 * scripts/bench links this into its own build of the library.
 */
#include "postgres.h"

#include "fmgr.h"
#include "pack/envelope.h"

/* Each kind starts with the number that says whose it is. */
static Packed *
with_owner(Packed *value, PackedKind kind, uint64 owner)
{
	Cursor contents = envelope_open(value, kind);
	StringInfo copy = makeStringInfo();

	get_varint(&contents);
	put_varint(copy, owner);
	put_bytes(copy, get_bytes(&contents, cursor_remaining(&contents)));
	return envelope_seal(kind, buffer_contents(copy));
}

PG_FUNCTION_INFO_V1(pprof_in_dictionary);
Datum
pprof_in_dictionary(PG_FUNCTION_ARGS)
{
	PG_RETURN_POINTER(
		with_owner(PG_GETARG_VARLENA_PP(0), PG_GETARG_INT32(1), zigzag(PG_GETARG_INT64(2))));
}

PG_FUNCTION_INFO_V1(pprof_details_of);
Datum
pprof_details_of(PG_FUNCTION_ARGS)
{
	PG_RETURN_POINTER(with_owner(PG_GETARG_VARLENA_PP(0), PACKED_DETAILS,
								 envelope_checksum(PG_GETARG_VARLENA_PP(1))));
}
