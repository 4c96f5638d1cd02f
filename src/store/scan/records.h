/*
 * records.h
 *	  Reading the row types of sql/extension/store/schema/types.sql.
 */
#ifndef PPROF_RECORDS_H
#define PPROF_RECORDS_H

#include "access/tupdesc.h"

/* Of the table that a private routine returns. */
extern TupleDesc result_columns(const char *routine);

/* The index of a column, to be found once for all the rows. */
extern int column_index(TupleDesc columns, const char *name);

typedef struct Fields
{
	Datum *items;
	uint32 count;
} Fields;

/* The field of this name from each of an array of rows.  A null is an error. */
extern Fields fields_of(Datum array, const char *name);

typedef struct Records
{
	Datum *fields;
	uint32 count;
	int width;
} Records;

/* An array of rows with so many columns.  A null anywhere is an error. */
extern Records records_of(Datum array, int width);

static inline const Datum *
record_at(Records records, uint32 i)
{
	return records.fields + (size_t) i * records.width;
}

/* The first raises an error for a null. */
extern Datum record_field(Datum row, const char *name);
extern NullableDatum record_nullable_field(Datum row, const char *name);

#endif
