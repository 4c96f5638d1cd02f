/*
 * importing.c
 *	  pprof_import and pprof_import_all.
 */
#include "postgres.h"

#include "core/meaning.h"
#include "core/reader.h"
#include "core/text.h"
#include "format/import.h"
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
	foreach_index(i, imported.count)
	{
		row_begin(rows);
		row_end(
			rows,
			(Datum[]){labels_datum(&imported.items[i]), PointerGetDatum(imported.items[i].profile)},
			NULL);
	}
	return scratch_end(scratch, NULL);
}
