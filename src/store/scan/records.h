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

/* The first raises an error for a null. */
extern Datum record_field(Datum row, const char *name);
extern NullableDatum record_nullable_field(Datum row, const char *name);

/* Between the name of a level and the length of its buckets, which is 0 for "raw". */
extern int64 bucket_length(Datum level);
extern Datum level_of_length(int64 length);

#endif
