/*
 * selectors.c
 *	  What the store's SQL needs of a selector.
 */
#include "postgres.h"

#include "core/meaning.h"
#include "ops/select/pick.h"
#include "ops/select/summary.h"
#include "pg/args.h"
#include "pg/label_json.h"
#include "pg/results.h"
#include "store/access/catalog.h"
#include "store/scan/selectors.h"
#include "utils/memutils.h"

typedef struct CachedSelector
{
	MemoryContext context;
	Slice text;
	Selector selector;
} CachedSelector;

/* A query passes the same selector for every row, and compiling patterns is slow. */
Selector
selector_arg(FunctionCallInfo fcinfo, int n)
{
	Slice text = slice_arg(fcinfo, n);
	CachedSelector *cached = fcinfo->flinfo->fn_extra;
	MemoryContext caller = CurrentMemoryContext;

	if (cached == NULL)
	{
		cached = MemoryContextAllocZero(fcinfo->flinfo->fn_mcxt, sizeof(CachedSelector));
		cached->context =
			AllocSetContextCreate(fcinfo->flinfo->fn_mcxt, "pprof selector", ALLOCSET_SMALL_SIZES);
		fcinfo->flinfo->fn_extra = cached;
	}
	if (cached->text.data == NULL || !slice_equal(cached->text, text))
	{
		cached->text.data = NULL;
		MemoryContextReset(cached->context);
		MemoryContextSwitchTo(cached->context);
		text = slice_copy(text);
		cached->selector = selector_parse(text);
		cached->text = text;
		MemoryContextSwitchTo(caller);
	}
	return cached->selector;
}

/* Only a series has a tenant, so one that lacks the label has none. */
static bool
may_be_on_samples(const Matcher *matcher)
{
	return !slice_equal(matcher->name, SLICE("__tenant__"));
}

Selector
selector_take_frame_matchers(Selector *selector)
{
	Selector all = *selector;
	Selector of_frames = {array_new(Matcher, all.count)};

	selector->count = 0;
	foreach_index(i, all.count)
	{
		Selector *kind = label_is_of_frames(all.matchers[i].name) ? &of_frames : selector;

		kind->matchers[kind->count++] = all.matchers[i];
	}
	return of_frames;
}

Selector
selector_for_samples(Selector all, Jsonb *series)
{
	Selector left = {.matchers = array_new(Matcher, all.count)};

	foreach_index(i, all.count)
		if (may_be_on_samples(&all.matchers[i]) &&
			jsonb_member(&series->root, all.matchers[i].name, jbvString) == NULL)
			left.matchers[left.count++] = all.matchers[i];
	return left;
}

static Verdict
judge_summary(const Matcher *matcher, Jsonb *summary)
{
	const JsonbValue *list;
	StringTable values = {0};

	if (!may_be_on_samples(matcher))
		return summary_verdict(matcher, NULL);
	if (summary == NULL)
		return MATCHES_SOME;
	list = jsonb_member(&summary->root, matcher->name, jbvBinary);
	if (list == NULL || !JsonContainerIsArray(list->val.binary.data))
		return summary_verdict(matcher, NULL);
	values.items = array_new(Slice, JsonContainerSize(list->val.binary.data));
	foreach_index(i, JsonContainerSize(list->val.binary.data))
	{
		const JsonbValue *value = getIthJsonbValueFromContainer(list->val.binary.data, i);

		if (value->type == jbvString)
			values.items[values.count++] = jsonb_string(value);
	}
	return summary_verdict(matcher, &values);
}

STORE_FUNCTION_INFO(pprof_selector_match);
Datum
pprof_selector_match(PG_FUNCTION_ARGS)
{
	Verdict verdict = MATCHES_ALL;
	Selector selector;
	Jsonb *series;

	require_arg(fcinfo, 0, "selector");
	require_arg(fcinfo, 1, "series_labels");
	selector = selector_arg(fcinfo, 0);
	series = PG_GETARG_JSONB_P(1);
	for (uint32 i = 0; i < selector.count && verdict != MATCHES_NONE; i++)
	{
		const Matcher *matcher = &selector.matchers[i];
		const JsonbValue *value = jsonb_member(&series->root, matcher->name, jbvString);
		Verdict own = value == NULL
						  ? judge_summary(matcher, PG_ARGISNULL(2) ? NULL : PG_GETARG_JSONB_P(2))
					  : matcher_accepts(matcher, jsonb_string(value)) ? MATCHES_ALL
																	  : MATCHES_NONE;

		verdict = Min(verdict, label_is_of_frames(matcher->name) ? MATCHES_SOME : own);
	}
	if (verdict == MATCHES_SOME)
		PG_RETURN_NULL();
	PG_RETURN_BOOL(verdict == MATCHES_ALL);
}

STORE_FUNCTION_INFO(pprof_selector_labels);
Datum
pprof_selector_labels(PG_FUNCTION_ARGS)
{
	Selector selector;
	StringTable names;

	require_arg(fcinfo, 0, "selector");
	selector = selector_parse(slice_arg(fcinfo, 0));
	names = (StringTable){array_new(Slice, selector.count), 0};
	foreach_index(i, selector.count)
		if (may_be_on_samples(&selector.matchers[i]))
			names.items[names.count++] = selector.matchers[i].name;
	return shown_array_datum(names, NULL, names.count);
}

STORE_FUNCTION_INFO(pprof_selector_pick);
Datum
pprof_selector_pick(PG_FUNCTION_ARGS)
{
	return profile_or_null(
		fcinfo, profile_pick(PG_GETARG_PROFILE(0, PART_LABELS),
							 selector_for_samples(selector_arg(fcinfo, 1), PG_GETARG_JSONB_P(2)),
							 PG_GETARG_BOOL(3)));
}

STORE_FUNCTION_INFO(pprof_selector_matchers);
Datum
pprof_selector_matchers(PG_FUNCTION_ARGS)
{
	static const char *const operators[2][2] = {{"=", "!="}, {"=~", "!~"}};
	Rows *rows = rows_begin(fcinfo);
	Selector selector = selector_parse(slice_arg(fcinfo, 0));

	foreach_index(i, selector.count)
	{
		const Matcher *matcher = &selector.matchers[i];
		const char *symbol = operators[matcher->pattern != NULL][matcher->negated];

		row_begin(rows);
		row_end(rows,
				(Datum[]){shown_text_datum(matcher->name),
						  shown_text_datum(slice_from_cstring(symbol)),
						  shown_text_datum(matcher->value)},
				NULL);
	}
	return (Datum) 0;
}

STORE_FUNCTION_INFO(pprof_some_labels);
Datum
pprof_some_labels(PG_FUNCTION_ARGS)
{
	Jsonb *labels = PG_GETARG_JSONB_P(0);
	StringTable names = text_array_arg(fcinfo, 1, "names");
	JsonbParseState *object = NULL;

	pushJsonbValue(&object, WJB_BEGIN_OBJECT, NULL);
	foreach_index(i, names.count)
	{
		JsonbValue *value = jsonb_member(&labels->root, names.items[i], jbvString);

		if (value == NULL)
			continue;
		jsonb_push_string(&object, WJB_KEY, names.items[i]);
		pushJsonbValue(&object, WJB_VALUE, value);
	}
	PG_RETURN_JSONB_P(JsonbValueToJsonb(pushJsonbValue(&object, WJB_END_OBJECT, NULL)));
}
