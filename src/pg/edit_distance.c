/*
 * edit_distance.c
 *	  PostgreSQL's Levenshtein distance, which SQL has only with fuzzystrmatch.
 */
#include "postgres.h"

#include "pg/args.h"
#include "utils/varlena.h"

PG_FUNCTION_INFO_V1(pprof_edit_distance);
Datum
pprof_edit_distance(PG_FUNCTION_ARGS)
{
	text *a = PG_GETARG_TEXT_PP(0);
	text *b = PG_GETARG_TEXT_PP(1);

	PG_RETURN_INT32(varstr_levenshtein(VARDATA_ANY(a), VARSIZE_ANY_EXHDR(a), VARDATA_ANY(b),
									   VARSIZE_ANY_EXHDR(b), 1, 1, 1, false));
}
