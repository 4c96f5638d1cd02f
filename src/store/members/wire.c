/*
 * wire.c
 *	  Writing and reading rows of any types.
 */
#include "postgres.h"

#include "core/damage.h"
#include "mb/pg_wchar.h"
#include "pg/args.h"
#include "pg/results.h"
#include "store/members/wire.h"
#include "utils/lsyscache.h"

extern Datum pprof_send(PG_FUNCTION_ARGS);

struct WireColumn
{
	Oid type;
	Oid element_type;
	FmgrInfo send;
	FmgrInfo receive;
};

static WireFormat
format_of_types(const Oid *types, int count)
{
	WireFormat format = {count, array_new(WireColumn, count)};

	for (int i = 0; i < count; i++)
	{
		WireColumn *column = &format.columns[i];
		Oid function;
		bool is_varlena;

		column->type = types[i];
		getTypeBinaryOutputInfo(types[i], &function, &is_varlena);
		fmgr_info(function, &column->send);
		getTypeBinaryInputInfo(types[i], &function, &column->element_type);
		fmgr_info(function, &column->receive);
	}
	return format;
}

WireFormat
wire_format_of_row(TupleDesc row)
{
	Oid *types = array_new(Oid, row->natts);

	for (int i = 0; i < row->natts; i++)
		types[i] = TupleDescAttr(row, i)->atttypid;
	return format_of_types(types, row->natts);
}

WireFormat
wire_format_of_arguments(Oid function)
{
	Oid *types;
	int count;

	get_func_signature(function, &types, &count);
	return format_of_types(types, count);
}

Oid
wire_type(WireFormat format, int column)
{
	return format.columns[column].type;
}

static bool
is_profile(const WireColumn *column)
{
	return column->send.fn_addr == pprof_send;
}

void
wire_put_row(StringInfo bytes, WireFormat format, const Datum *values, const bool *nulls)
{
	MemoryContext scratch = scratch_begin();

	for (int i = 0; i < format.ncolumns; i++)
	{
		WireColumn *column = &format.columns[i];

		put_varint(bytes, nulls[i]);
		if (!nulls[i])
			put_string(bytes,
					   datum_bytes(is_profile(column) ? values[i]
													  : FunctionCall1(&column->send, values[i])));
	}
	scratch_end(scratch, NULL);
}

static Datum
read_value(WireColumn *column, Slice bytes)
{
	StringInfoData buffer;

	if (is_profile(column))
		return bytea_datum(bytes);
	initStringInfo(&buffer);
	appendBinaryStringInfo(&buffer, bytes.data, (int) bytes.len);
	return ReceiveFunctionCall(&column->receive, &buffer, column->element_type, -1);
}

void
wire_get_row(Cursor *bytes, WireFormat format, Datum *values, bool *nulls)
{
	for (int i = 0; i < format.ncolumns; i++)
	{
		nulls[i] = get_varint(bytes) != 0;
		values[i] = nulls[i] ? (Datum) 0 : read_value(&format.columns[i], get_string(bytes));
	}
}

void
with_database_encoding(void (*work)(void *), void *argument)
{
	int client_encoding = pg_get_client_encoding();

	SetClientEncoding(GetDatabaseEncoding());
	PG_TRY();
	{
		work(argument);
	}
	PG_FINALLY();
	{
		SetClientEncoding(client_encoding);
	}
	PG_END_TRY();
}
