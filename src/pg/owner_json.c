/*
 * owner_json.c
 *	  Owners' rules from jsonb.
 */
#include "postgres.h"

#include "core/array.h"
#include "core/text.h"
#include "pg/label_json.h"
#include "pg/owner_json.h"

/* As it is shown. */
static Slice
string_field(const JsonbValue *value, const char *key, uint32 position)
{
	if (value->type != jbvString)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("owners rule %u needs a string as its %s", position, key));
	return (Slice){value->val.string.val, value->val.string.len};
}

static Pattern *
pattern_field(const JsonbValue *value, const char *key, PatternAnchoring anchoring, uint32 position)
{
	return pattern_compile(string_field(value, key, position), anchoring,
						   psprintf("the %s of owners rule %u", key, position));
}

static void
set_field(OwnerRule *rule, Slice key, const JsonbValue *value, uint32 position)
{
	bool is_given = value->type != jbvNull;

	if (slice_equal(key, SLICE("function")))
		rule->function =
			is_given ? pattern_field(value, "function", PATTERN_ANYWHERE, position) : NULL;
	else if (slice_equal(key, SLICE("file")))
		rule->file = is_given ? pattern_field(value, "file", PATTERN_ANYWHERE, position) : NULL;
	else if (slice_equal(key, SLICE("service")))
		rule->service = is_given ? pattern_field(value, "service", PATTERN_WHOLE, position) : NULL;
	else if (slice_equal(key, SLICE("owner")))
	{
		rule->has_owner = is_given;
		rule->owner = is_given ? text_stored(string_field(value, "owner", position)) : SLICE("");
	}
	else if (slice_equal(key, SLICE("own")))
	{
		if (is_given && value->type != jbvBool)
			ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					errmsg("owners rule %u needs true or false as its own", position));
		rule->has_own = is_given;
		rule->own = is_given && value->val.boolean;
	}
	else
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("owners rule %u has the unknown key \"%s\"", position,
					   text_for_message(text_stored(key))),
				errhint("The keys are owner, function, file, service and own."));
}

static OwnerRule
convert_rule(const JsonbValue *object, uint32 position)
{
	OwnerRule rule = {0};
	JsonbIterator *iterator;
	JsonbValue key;
	JsonbValue value;

	if (object->type != jbvBinary || !JsonContainerIsObject(object->val.binary.data))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("owners rule %u is not a JSON object", position));
	iterator = JsonbIteratorInit(object->val.binary.data);
	JsonbIteratorNext(&iterator, &key, true);
	while (JsonbIteratorNext(&iterator, &key, true) == WJB_KEY)
	{
		JsonbIteratorNext(&iterator, &value, true);
		set_field(&rule, (Slice){key.val.string.val, key.val.string.len}, &value, position);
	}
	return rule;
}

OwnerRules
owner_rules_from_jsonb(Jsonb *array)
{
	OwnerRules rules = {.count = JB_ROOT_COUNT(array)};

	if (!JB_ROOT_IS_ARRAY(array) || JB_ROOT_IS_SCALAR(array))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("owners must be a JSON array of objects"));
	if (rules.count > MAX_OWNER_RULES)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("there are more than %d owners rules", MAX_OWNER_RULES));
	rules.items = array_new(OwnerRule, rules.count);
	foreach_index(i, rules.count)
	{
		rules.items[i] = convert_rule(getIthJsonbValueFromContainer(&array->root, i), i + 1);
		rules.ask_services |= rules.items[i].service != NULL;
	}
	return rules;
}
