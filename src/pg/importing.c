/*
 * importing.c
 *	  pprof_import, pprof_import_all and pprof_from_jfr.
 */
#include "postgres.h"

#include "core/meaning.h"
#include "core/reader.h"
#include "core/text.h"
#include "format/compression.h"
#include "format/import.h"
#include "format/jfr/jfr.h"
#include "pg/args.h"
#include "pg/label_json.h"
#include "pg/results.h"

static const Format *
format_arg(FunctionCallInfo fcinfo, int n)
{
	return n >= PG_NARGS() || PG_ARGISNULL(n) ? NULL : format_named(slice_arg(fcinfo, n));
}

PG_FUNCTION_INFO_V1(pprof_import);
Datum
pprof_import(PG_FUNCTION_ARGS)
{
	MemoryContext scratch;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	scratch = scratch_begin();
	return scratch_end(scratch, import_one(slice_arg(fcinfo, 0), format_arg(fcinfo, 1)));
}

static void
push_label(JsonbParseState **object, Slice key, Slice text)
{
	if (key.len == 0 || text.len == 0)
		return;
	jsonb_push_string(object, WJB_KEY, text_shown(key));
	jsonb_push_string(object, WJB_VALUE, text_shown(text));
}

/* In jsonb too, the last of a repeated key wins. */
static Datum
labels_datum(const ImportedProfile *item)
{
	JsonbParseState *object = NULL;

	pushJsonbValue(&object, WJB_BEGIN_OBJECT, NULL);
	push_label(&object, TYPE_LABEL,
			   profile_stated_kind(&profile_open(item->profile, PART_HEADER)->header));
	foreach_index(i, item->nlabels)
		push_label(&object, item->labels[i].key, item->labels[i].text);
	return JsonbPGetDatum(JsonbValueToJsonb(pushJsonbValue(&object, WJB_END_OBJECT, NULL)));
}

static void
put_rows(Rows *rows, const Imported *imported)
{
	foreach_index(i, imported->count)
	{
		const ImportedProfile *item = &imported->items[i];

		row_begin(rows);
		row_end(rows, (Datum[]){labels_datum(item), PointerGetDatum(item->profile)}, NULL);
	}
}

PG_FUNCTION_INFO_V1(pprof_import_all);
Datum
pprof_import_all(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	const Format *format = format_arg(fcinfo, 1);
	MemoryContext scratch;
	Imported imported;

	if (PG_ARGISNULL(0))
		return (Datum) 0;
	scratch = scratch_begin();
	imported = import_all(slice_arg(fcinfo, 0), format);
	put_rows(rows, &imported);
	return scratch_end(scratch, NULL);
}

PG_FUNCTION_INFO_V1(pprof_from_jfr);
Datum
pprof_from_jfr(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	int64 period = PG_ARGISNULL(2) ? 0 : PG_GETARG_INT64(2);
	MemoryContext scratch;
	Imported imported;

	if (!PG_ARGISNULL(2) && period <= 0)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE), errmsg("period must be positive"));
	if (PG_ARGISNULL(0))
		return (Datum) 0;
	scratch = scratch_begin();
	imported = (Imported){CurrentMemoryContext};
	jfr_import(file_decompress(slice_arg(fcinfo, 0)),
			   PG_ARGISNULL(1) ? SLICE("") : file_decompress(slice_arg(fcinfo, 1)), period,
			   &imported);
	put_rows(rows, &imported);
	return scratch_end(scratch, NULL);
}
