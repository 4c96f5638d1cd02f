/*
 * results.h
 *	  Turning what the operations return into datums and rows.
 */
#ifndef PPROF_RESULTS_H
#define PPROF_RESULTS_H

#include "core/profile.h"
#include "fmgr.h"

/* A text of a string that is already shown, or of a stored one. */
extern Datum shown_text_datum(Slice shown);
extern Datum stored_text_datum(Slice stored);

extern Datum bytea_datum(Slice bytes);

/* A bigint[] of at most MAX_SAMPLE_TYPES values. */
extern Datum values_datum(const int64 *values, int count);

/* The function's result, which is NULL if the value is. */
extern Datum profile_or_null(FunctionCallInfo fcinfo, StoredProfile *value);

/* A text[] of the shown strings that "indexes" picks, or of the first "count" if NULL. */
extern Datum shown_array_datum(StringTable shown, const uint32 *indexes, uint32 count);

/*
 * For functions that may be called many times before their caller's memory is
 * reset.  scratch_end frees all since scratch_begin, but for a copy of the
 * result, which is a varlena or NULL.
 */
extern MemoryContext scratch_begin(void);
extern Datum scratch_end(MemoryContext scratch, const void *result);

/* The one row of a function with OUT arguments.  "nulls" may be NULL. */
extern Datum record_datum(FunctionCallInfo fcinfo, Datum *values, bool *nulls);

/*
 * The rows of a set-returning function, which calls rows_begin first and
 * returns (Datum) 0.  What it allocates between row_begin and row_end is freed
 * once the row is stored.
 */
typedef struct Rows Rows;

extern Rows *rows_begin(FunctionCallInfo fcinfo);
extern void row_begin(Rows *rows);
extern void row_end(Rows *rows, Datum *values, bool *nulls);

#endif
