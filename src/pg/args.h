/*
 * args.h
 *	  Turning SQL arguments into what the operations take.
 */
#ifndef PPROF_ARGS_H
#define PPROF_ARGS_H

#include "core/reader.h"
#include "fmgr.h"
#include "utils/array.h"
#if PG_VERSION_NUM >= 160000
#include "varatt.h"
#endif

/* "parts" are those to load at once; more can be loaded later. */
#define PG_GETARG_PROFILE(n, parts) profile_open(PG_GETARG_RAW_VARLENA_P(n), (parts))
#define PG_RETURN_PROFILE(value) PG_RETURN_POINTER(value)

/* The contents of a text, a bytea or any other varlena, unconverted. */
extern Slice datum_bytes(Datum value);
extern Slice slice_arg(FunctionCallInfo fcinfo, int n);

/* Raises 22023 if the argument is NULL. */
extern void require_arg(FunctionCallInfo fcinfo, int n, const char *name);

/* The argument's place among some words, which end in NULL; anything else raises 22023. */
extern int keyword_arg(FunctionCallInfo fcinfo, int n, const char *name,
					   const char *const *keywords);

/*
 * The column that a sample_type argument means.  A NULL argument gives the
 * default one, or -1 for a profile with no sample types (and so no samples),
 * which profile_values and profile_total accept.
 */
extern int sample_type_arg(FunctionCallInfo fcinfo, int n, const Profile *profile);

/* The elements of a text[], unconverted.  A NULL, or more than a stack holds, is an error. */
extern StringTable text_array_arg(FunctionCallInfo fcinfo, int n, const char *name);
extern StringTable text_array_of(Datum value, const char *name);

/* For transition functions: where the state lives, and the state as it came in. */
extern MemoryContext aggregate_context(FunctionCallInfo fcinfo);
extern Datum unchanged_state(FunctionCallInfo fcinfo);

#endif
