/*
 * querier_series.c
 *	  The time series in the answers to Pyroscope's queries, in protobuf.
 */
#include "postgres.h"

#include "core/text.h"
#include "format/wire.h"
#include "pg/args.h"
#include "pg/results.h"
#include "store/access/catalog.h"
#include "utils/array.h"
#include "utils/timestamp.h"

#define UNIX_EPOCH_MS ((int64) (UNIX_EPOCH_JDATE - POSTGRES_EPOCH_JDATE) * SECS_PER_DAY * 1000)

static void
put_double_field(StringInfo out, int field, double value)
{
	uint64 bits;
	char bytes[sizeof(bits)];

	memcpy(&bits, &value, sizeof(bits));
	for (size_t i = 0; i < sizeof(bits); i++)
		bytes[i] = (char) (bits >> 8 * i);
	put_varint(out, field << 3 | WIRE_FIXED64);
	put_bytes(out, (Slice){bytes, sizeof(bytes)});
}

/*
 * A SelectSeriesResponse with one series.  Protobuf merges messages that follow each other, so SQL
 * has only to join them.  The numbers are those of Series in proto/types.proto.
 */
STORE_FUNCTION_INFO(pprof_querier_series_message);
Datum
pprof_querier_series_message(PG_FUNCTION_ARGS)
{
	StringTable pairs = text_array_arg(fcinfo, 0, "pairs");
	ArrayIterator times = array_create_iterator(PG_GETARG_ARRAYTYPE_P(1), 0, NULL);
	ArrayIterator amounts = array_create_iterator(PG_GETARG_ARRAYTYPE_P(2), 0, NULL);
	StringInfo part = makeStringInfo();
	StringInfo series = makeStringInfo();
	StringInfo reply = makeStringInfo();
	Datum time, amount;
	bool is_null;

	for (uint32 i = 0; i + 1 < pairs.count; i += 2)
	{
		put_bytes_field(part, 1, text_stored(pairs.items[i]));
		put_bytes_field(part, 2, text_stored(pairs.items[i + 1]));
		end_message(series, 1, part);
	}
	while (array_iterate(times, &time, &is_null) && array_iterate(amounts, &amount, &is_null))
	{
		put_double_field(part, 1, (double) DatumGetInt64(amount));
		put_number_field(part, 2, DatumGetTimestampTz(time) / 1000 - UNIX_EPOCH_MS);
		end_message(series, 2, part);
	}
	end_message(reply, 1, series);
	return bytea_datum(buffer_contents(reply));
}
