/*
 * wire.h
 *	  Rows as bytes, for calls between a store and its members.
 *
 * Values take their types' binary forms, which the reader checks.  A profile goes
 * as it is stored, since its binary form is a file that takes milliseconds to make.
 */
#ifndef PPROF_WIRE_H
#define PPROF_WIRE_H

#include "access/tupdesc.h"
#include "core/varint.h"
#include "fmgr.h"

typedef struct WireColumn WireColumn;

typedef struct WireFormat
{
	int ncolumns;
	WireColumn *columns;
} WireFormat;

extern WireFormat wire_format_of_row(TupleDesc row);
extern WireFormat wire_format_of_arguments(Oid function);

extern Oid wire_type(WireFormat format, int column);

extern void wire_put_row(StringInfo bytes, WireFormat format, const Datum *values,
						 const bool *nulls);
extern void wire_get_row(Cursor *bytes, WireFormat format, Datum *values, bool *nulls);

/* Binary forms are in the client's encoding, so that is the database's during the work. */
extern void with_database_encoding(void (*work)(void *), void *argument);

#endif
