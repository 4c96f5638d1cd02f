/*
 * label_summary.c
 *	  What a row of the store says of the labels on its samples.
 */
#include "postgres.h"

#include "core/meaning.h"
#include "core/sample_type.h"
#include "ops/report/listing.h"
#include "pg/args.h"
#include "pg/label_json.h"
#include "store/ingest/label_summary.h"

StringTable
span_labels_arg(FunctionCallInfo fcinfo, int n)
{
	if (PG_ARGISNULL(n))
		return (StringTable){0};
	return string_table_sort(text_array_arg(fcinfo, n, "span_labels"), NULL, NULL);
}

Jsonb *
summarize_labels(Profile *profile, StringTable span_labels)
{
	LabelTotals labels = profile_label_totals(profile, sample_type_default(&profile->header));
	JsonbParseState *state = NULL;
	uint64 bytes = 0;

	pushJsonbValue(&state, WJB_BEGIN_OBJECT, NULL);
	foreach_index(i, labels.count)
	{
		const LabelTotal *row = &labels.rows[i];

		if (label_is_unlisted(row->key))
			continue;
		if (i == 0 || !slice_equal(row[-1].key, row->key))
		{
			jsonb_push_string(&state, WJB_KEY, row->key);
			pushJsonbValue(&state, WJB_BEGIN_ARRAY, NULL);
		}
		if (!is_span_label(row->key, span_labels))
		{
			bytes += row->value.len + sizeof(JEntry);
			check_limit(bytes, MAX_LABEL_BYTES, "bytes of distinct label values");
			jsonb_push_string(&state, WJB_ELEM, row->value);
		}
		if (i + 1 == labels.count || !slice_equal(row[1].key, row->key))
			pushJsonbValue(&state, WJB_END_ARRAY, NULL);
	}
	return JsonbValueToJsonb(pushJsonbValue(&state, WJB_END_OBJECT, NULL));
}
