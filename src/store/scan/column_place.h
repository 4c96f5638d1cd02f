/*
 * column_place.h
 *	  Where a row has a column of a query, and what turns its values into that one's unit.
 */
#ifndef PPROF_COLUMN_PLACE_H
#define PPROF_COLUMN_PLACE_H

#include "store/scan/scan.h"

typedef struct ColumnPlace
{
	ValueType wanted; /* shown */
	int type;		  /* -1 if the row lacks it */
	int64 factor;
	StringInfoData shape; /* that those two are for */
} ColumnPlace;

extern void column_place_init(ColumnPlace *place, Datum result_column);
extern bool row_has_column(const StoreRow *row, ColumnPlace *place);

#endif
