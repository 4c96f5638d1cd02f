/*
 * envelope.c
 *	  The bytes of the private type _pprof.packed.
 */
#include "postgres.h"

#include "core/compress.h"
#include "core/profile_limits.h"
#include "fmgr.h"
#include "pack/envelope.h"
#if PG_VERSION_NUM >= 160000
#include "varatt.h"
#endif

#define PACKED_VERSION 1
#define CHECKED_FROM (VARHDRSZ + 5)
#define MAX_CONTENT_BYTES (MAX_FILE_BYTES * 2)

Packed *
envelope_seal(PackedKind kind, Slice contents)
{
	StringInfoData value;
	uint32 checksum;

	check_limit(contents.len, MAX_CONTENT_BYTES, "bytes when it is packed");
	initStringInfo(&value);
	appendStringInfoSpaces(&value, CHECKED_FROM);
	appendStringInfoChar(&value, (char) kind);
	put_varint(&value, contents.len);
	if (kind == PACKED_SAMPLES)
		put_bytes(&value, contents);
	else
		compress_section(contents, &value);

	checksum = checksum_of((Slice){value.data + CHECKED_FROM, value.len - CHECKED_FROM});
	SET_VARSIZE(value.data, value.len);
	value.data[VARHDRSZ] = PACKED_VERSION;
	for (int byte = 0; byte < 4; byte++)
		value.data[VARHDRSZ + 1 + byte] = (char) (checksum >> (8 * byte));
	return (Packed *) value.data;
}

static Cursor
checked_bytes(Packed *value)
{
	Packed *whole = pg_detoast_datum_packed(value);
	Cursor bytes = cursor_over((Slice){VARDATA_ANY(whole), VARSIZE_ANY_EXHDR(whole)});
	int version = (uint8) get_bytes(&bytes, 1).data[0];
	uint32 checksum;

	if (version == 0)
		report_damage("The version of a packed value is 0.");
	if (version != PACKED_VERSION)
		ereport(
			ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
			errmsg("packed value has version %d, but this pprof reads only version %d", version,
				   PACKED_VERSION),
			errhint(
				"Upgrade the pprof extension to the release that wrote the value, or a later one."));
	checksum = get_fixed32(&bytes);
	verify_checksum((Slice){(const char *) bytes.next, cursor_remaining(&bytes)}, checksum);
	return bytes;
}

void
envelope_check(Packed *value)
{
	checked_bytes(value);
}

Cursor
envelope_open(Packed *value, PackedKind kind)
{
	Cursor bytes = checked_bytes(value);
	size_t len;

	if (get_varint(&bytes) != kind)
		report_damage("A packed value is of another kind than its column.");
	len = get_count(&bytes, MAX_CONTENT_BYTES);
	return cursor_over(decompress_section(get_bytes(&bytes, cursor_remaining(&bytes)), len));
}

uint32
envelope_checksum(Packed *value)
{
	Packed *whole = pg_detoast_datum_packed(value);
	Cursor bytes = cursor_over((Slice){VARDATA_ANY(whole) + 1, 4});

	return get_fixed32(&bytes);
}
