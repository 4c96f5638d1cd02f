/*
 * rule_json.c
 *	  Relabel rules from jsonb.
 */
#include "postgres.h"

#include "core/text.h"
#include "format/text/numbers.h"
#include "pg/label_json.h"
#include "pg/rule_json.h"

#define MAX_RULES 1000

static void report_bad_field(const RelabelRule *rule, Slice key, const char *expected)
	__attribute__((noreturn));

static void
report_bad_field(const RelabelRule *rule, Slice key, const char *expected)
{
	report_bad_rule(rule, psprintf("needs %s as its %s", expected, text_for_message(key)), NULL);
}

/* YAML lets "replacement: 1" or "regex: true" be a string, and converters keep it a scalar. */
static Slice
string_field(const RelabelRule *rule, Slice key, const JsonbValue *value)
{
	if (value->type == jbvNumeric && jsonb_whole_number(value).len > 0)
		return jsonb_whole_number(value);
	if (value->type == jbvBool)
		return value->val.boolean ? SLICE("true") : SLICE("false");
	if (value->type != jbvString)
		report_bad_field(rule, key, "a string");
	return jsonb_string(value);
}

static StringTable
names_field(const RelabelRule *rule, Slice key, const JsonbValue *value)
{
	StringTable names;

	if (value->type != jbvBinary || !JsonContainerIsArray(value->val.binary.data))
		report_bad_field(rule, key, "an array of strings");
	names.count = JsonContainerSize(value->val.binary.data);
	names.items = array_new(Slice, names.count);
	foreach_index(i, names.count)
	{
		const JsonbValue *name = getIthJsonbValueFromContainer(value->val.binary.data, i);

		if (name->type != jbvString)
			report_bad_field(rule, key, "an array of strings");
		names.items[i] = jsonb_string(name);
	}
	return names;
}

static void
set_field(RelabelRule *rule, Slice key, const JsonbValue *value)
{
	if (slice_equal(key, SLICE("action")))
		relabel_rule_set_action(rule, string_field(rule, key, value));
	else if (slice_equal(key, SLICE("source_labels")))
		rule->source_labels = names_field(rule, key, value);
	else if (slice_equal(key, SLICE("separator")))
		rule->separator = string_field(rule, key, value);
	else if (slice_equal(key, SLICE("regex")))
		rule->regex = string_field(rule, key, value);
	else if (slice_equal(key, SLICE("target_label")))
		rule->target_label = string_field(rule, key, value);
	else if (slice_equal(key, SLICE("replacement")))
		rule->replacement = string_field(rule, key, value);
	else if (!slice_equal(key, SLICE("modulus")))
		report_bad_rule(
			rule, psprintf("has the unknown key \"%s\"", text_for_message(text_stored(key))),
			"The keys are source_labels, separator, regex, modulus, target_label, replacement and action.");
	else if (value->type != jbvNumeric ||
			 !parse_unsigned(jsonb_whole_number(value), &rule->modulus))
		report_bad_field(rule, key, "a positive whole number");
}

static RelabelRule
convert_rule(const JsonbValue *object, int position)
{
	RelabelRule rule = relabel_rule_defaults(position);
	JsonbIterator *iterator;
	JsonbValue key;
	JsonbValue value;

	if (object->type != jbvBinary || !JsonContainerIsObject(object->val.binary.data))
		report_bad_rule(&rule, "is not a JSON object", NULL);
	iterator = JsonbIteratorInit(object->val.binary.data);
	JsonbIteratorNext(&iterator, &key, true);
	while (JsonbIteratorNext(&iterator, &key, true) == WJB_KEY)
	{
		JsonbIteratorNext(&iterator, &value, true);
		set_field(&rule, jsonb_string(&key), &value);
	}
	relabel_rule_prepare(&rule);
	return rule;
}

RelabelRules
rules_from_jsonb(Jsonb *array)
{
	RelabelRules rules = {.count = JB_ROOT_COUNT(array)};

	if (!JB_ROOT_IS_ARRAY(array) || JB_ROOT_IS_SCALAR(array))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("rules must be a JSON array of objects"));
	if (rules.count > MAX_RULES)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("there are more than %d relabel rules", MAX_RULES));
	rules.items = array_new(RelabelRule, rules.count);
	foreach_index(i, rules.count)
		rules.items[i] = convert_rule(getIthJsonbValueFromContainer(&array->root, i), i + 1);
	return rules;
}
