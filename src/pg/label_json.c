/*
 * label_json.c
 *	  Labels to and from jsonb.
 */
#include "postgres.h"

#include "core/text.h"
#include "format/text/numbers.h"
#include "pg/label_json.h"
#include "utils/numeric.h"

void
jsonb_push_string(JsonbParseState **state, JsonbIteratorToken token, Slice shown)
{
	JsonbValue value = {.type = jbvString,
						.val.string = {.len = shown.len, .val = unconstify(char *, shown.data)}};

	pushJsonbValue(state, token, &value);
}

static void
push_label_value(JsonbParseState **state, JsonbIteratorToken token, const LabelValue *label)
{
	if (label->kind == LABEL_NUMBER)
		pushJsonbValue(
			state, token,
			&(JsonbValue){.type = jbvNumeric, .val.numeric = int64_to_numeric(label->number)});
	else
		jsonb_push_string(state, token, text_shown(label->text));
}

Jsonb *
labels_to_jsonb(LabelList labels)
{
	JsonbParseState *state = NULL;
	uint64 bytes = 0;

	for (uint32 i = 0; i < labels.count; i++)
		bytes += labels.items[i].key.len + labels.items[i].text.len;
	check_limit(bytes, MAX_LABEL_BYTES, "bytes of labels on one sample");

	pushJsonbValue(&state, WJB_BEGIN_OBJECT, NULL);
	for (uint32 first = 0, end; first < labels.count; first = end)
	{
		for (end = first + 1;
			 end < labels.count && slice_equal(labels.items[end].key, labels.items[first].key);)
			end++;
		jsonb_push_string(&state, WJB_KEY, text_shown(labels.items[first].key));
		if (end == first + 1)
		{
			push_label_value(&state, WJB_VALUE, &labels.items[first]);
			continue;
		}
		pushJsonbValue(&state, WJB_BEGIN_ARRAY, NULL);
		for (uint32 i = first; i < end; i++)
			push_label_value(&state, WJB_ELEM, &labels.items[i]);
		pushJsonbValue(&state, WJB_END_ARRAY, NULL);
	}
	return JsonbValueToJsonb(pushJsonbValue(&state, WJB_END_OBJECT, NULL));
}

Slice
jsonb_string(const JsonbValue *value)
{
	return (Slice){value->val.string.val, value->val.string.len};
}

JsonbValue *
jsonb_member(JsonbContainer *object, Slice shown_key, enum jbvType kind)
{
	JsonbValue *value =
		JsonContainerIsObject(object)
			? getKeyJsonValueFromContainer(object, shown_key.data, (int) shown_key.len, NULL)
			: NULL;

	return value != NULL && value->type == kind ? value : NULL;
}

Slice
jsonb_whole_number(const JsonbValue *value)
{
	Slice digits = slice_from_cstring(numeric_normalize(value->val.numeric));

	return memchr(digits.data, '.', digits.len) == NULL ? digits : SLICE("");
}

/* False if the value is of no kind that a label has. */
static bool
convert_value(const JsonbValue *value, LabelValue *label)
{
	switch (value->type)
	{
		case jbvString:
			label->kind = LABEL_TEXT;
			label->text = text_stored(jsonb_string(value));
			return true;
		case jbvNumeric:
			label->kind = LABEL_NUMBER;
			return parse_signed(jsonb_whole_number(value), &label->number);
		default:
			label->kind = LABEL_ABSENT;
			return value->type == jbvNull;
	}
}

static void report_bad_label(const char *argument, Slice key, const char *expected)
	__attribute__((noreturn));

static void
report_bad_label(const char *argument, Slice key, const char *expected)
{
	ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("label \"%s\" in %s must be %s", text_for_message(key), argument, expected));
}

static LabelList
convert_object(Jsonb *object, const char *argument, bool strings_only)
{
	const char *expected =
		strings_only ? "a string or null" : "a string, a bigint, an array of those, or null";
	JsonbIterator *iterator = JsonbIteratorInit(&object->root);
	LabelList labels = {0};
	uint32 capacity = 0;
	Slice key = SLICE("");
	int depth = 0;
	JsonbIteratorToken token;
	JsonbValue value;

	if (!JB_ROOT_IS_OBJECT(object))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("%s must be a JSON object", argument));
	while ((token = JsonbIteratorNext(&iterator, &value, false)) != WJB_DONE)
	{
		LabelValue label = {.key = key, .text = SLICE(""), .unit = SLICE("")};

		if (token == WJB_KEY)
			key = text_stored(jsonb_string(&value));
		else if (token == WJB_END_ARRAY || token == WJB_END_OBJECT)
			depth--;
		else if (token == WJB_BEGIN_ARRAY || token == WJB_BEGIN_OBJECT)
		{
			if (depth++ > (token == WJB_BEGIN_ARRAY && !strings_only))
				report_bad_label(argument, key, expected);
		}
		else
		{
			if (!convert_value(&value, &label) ||
				(label.kind == LABEL_ABSENT && token == WJB_ELEM) ||
				(label.kind == LABEL_NUMBER && strings_only))
				report_bad_label(argument, key, expected);
			check_limit(labels.count + 1, MAX_SAMPLE_LABELS, "labels on one sample");
			array_reserve(CurrentMemoryContext, labels.items, capacity, labels.count + 1);
			labels.items[labels.count++] = label;
		}
	}
	return labels;
}

LabelList
labels_from_jsonb(Jsonb *object, const char *argument)
{
	return convert_object(object, argument, false);
}

LabelList
string_labels_from_jsonb(Jsonb *object, const char *argument)
{
	return convert_object(object, argument, true);
}
