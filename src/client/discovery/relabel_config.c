/*
 * relabel_config.c
 *	  Reading and checking relabel rules.
 */
#include "postgres_fe.h"

#include "client/discovery/relabel_rule.h"

/* As Prometheus has it: anchored at both ends, and a dot matches a newline. */
#define REGEX_OPTIONS \
	(PCRE2_UTF | PCRE2_ANCHORED | PCRE2_ENDANCHORED | PCRE2_DOTALL | PCRE2_DOLLAR_ENDONLY | \
	 PCRE2_NEVER_BACKSLASH_C)

static const struct
{
	const char *name;
	bool needs_target;
	const char *refused[4]; /* fields that would suggest that it does something else */
} actions[] = {
	[ACTION_REPLACE] = {"replace", true},
	[ACTION_KEEP] = {"keep"},
	[ACTION_DROP] = {"drop"},
	[ACTION_KEEPEQUAL] = {"keepequal", true, {"regex", "replacement"}},
	[ACTION_DROPEQUAL] = {"dropequal", true, {"regex", "replacement"}},
	[ACTION_HASHMOD] = {"hashmod", true},
	[ACTION_LABELMAP] = {"labelmap"},
	[ACTION_LABELDROP] = {"labeldrop", false, {"source_labels", "target_label", "replacement"}},
	[ACTION_LABELKEEP] = {"labelkeep", false, {"source_labels", "target_label", "replacement"}},
	[ACTION_LOWERCASE] = {"lowercase", true, {"replacement"}},
	[ACTION_UPPERCASE] = {"uppercase", true, {"replacement"}},
};

static const struct
{
	const char *name;
	const char *preset; /* NULL unless it is text */
} fields[] = {
	{"action", "replace"}, {"separator", ";"}, {"regex", "(.*)"}, {"replacement", "$1"},
	{"target_label", ""},  {"source_labels"},  {"modulus"},
};

static int
find_field(const char *name)
{
	for (size_t i = 0; i < lengthof(fields); i++)
		if (strcmp(fields[i].name, name) == 0)
			return (int) i;
	return -1;
}

/* What was "regex: true" or "replacement: 8080" in YAML is no string in JSON. */
static char *
text_field(json_t *config, const char *name)
{
	json_t *value = json_object_get(config, name);

	if (value == NULL)
		return pg_strdup(fields[find_field(name)].preset);
	if (json_is_string(value) || json_is_null(value))
		return pg_strdup(json_is_null(value) ? "" : json_string_value(value));
	return json_dumps(value, JSON_ENCODE_ANY);
}

/* Tools that print a configuration spell out its defaults. */
static bool
is_given(json_t *config, const char *name)
{
	json_t *value = json_object_get(config, name);

	if (json_is_string(value))
		return strcmp(json_string_value(value), fields[find_field(name)].preset) != 0;
	return value != NULL && !json_is_null(value);
}

static bool
is_list_of_names(json_t *list)
{
	for (size_t i = 0; i < json_array_size(list); i++)
		if (json_string_length(json_array_get(list, i)) == 0)
			return false;
	return json_is_array(list) || json_is_null(list);
}

static char *
check_fields(json_t *config)
{
	const char *name;
	json_t *value;

	if (!json_is_object(config))
		return pg_strdup("it is not an object");
	json_object_foreach(config, name, value)
	{
		if (find_field(name) < 0)
			return psprintf("there is no field \"%s\"", name);
		if (strcmp(name, "source_labels") == 0 && !is_list_of_names(value))
			return pg_strdup("source_labels must be an array of names");
		if (fields[find_field(name)].preset != NULL &&
			(json_is_array(value) || json_is_object(value)))
			return psprintf("%s must be a string", name);
	}
	return NULL;
}

static char *
choose_action(RelabelRule *rule, json_t *config)
{
	char *name = text_field(config, "action");
	char *problem = NULL;
	size_t action = 0;

	while (action < lengthof(actions) && pg_strcasecmp(actions[action].name, name) != 0)
		action++;
	if (action == lengthof(actions))
		problem = psprintf("there is no action \"%s\"", name);
	else if (actions[action].needs_target && rule->target_label[0] == '\0')
		problem = psprintf("%s needs a target_label", name);
	else if (action == ACTION_HASHMOD && (int64) rule->modulus <= 0)
		problem = pg_strdup("hashmod needs a modulus above 0");
	else if ((action == ACTION_LOWERCASE || action == ACTION_UPPERCASE) &&
			 (rule->unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL)) == NULL)
		problem = psprintf("%s needs the locale C.UTF-8", name);
	for (int i = 0; problem == NULL && actions[action].refused[i] != NULL; i++)
		if (is_given(config, actions[action].refused[i]))
			problem = psprintf("%s takes no %s", name, actions[action].refused[i]);
	rule->action = action;
	pg_free(name);
	return problem;
}

static char *
compile_regex(RelabelRule *rule, json_t *config)
{
	char *regex = text_field(config, "regex");
	PCRE2_UCHAR message[256];
	PCRE2_SIZE offset;
	int error;

	rule->regex = pcre2_compile((PCRE2_SPTR) regex, PCRE2_ZERO_TERMINATED, REGEX_OPTIONS, &error,
								&offset, NULL);
	pg_free(regex);
	if (rule->regex != NULL)
		return NULL;
	pcre2_get_error_message(error, message, sizeof(message));
	return psprintf("regex is invalid at byte %zu: %s", offset, message);
}

static char *
compile_rule(RelabelRule *rule, json_t *config)
{
	char *problem = check_fields(config);

	if (problem != NULL)
		return problem;
	*rule = (RelabelRule){
		.source_labels = json_incref(json_object_get(config, "source_labels")),
		.separator = text_field(config, "separator"),
		.target_label = text_field(config, "target_label"),
		.replacement = text_field(config, "replacement"),
		.modulus = json_integer_value(json_object_get(config, "modulus")),
	};
	problem = choose_action(rule, config);
	return problem != NULL ? problem : compile_regex(rule, config);
}

RelabelRules *
relabel_compile(json_t *configs, char **problem)
{
	size_t count = json_array_size(configs);
	RelabelRules *rules = pg_malloc0(offsetof(RelabelRules, items) + sizeof(RelabelRule) * count);

	rules->count = count;
	*problem = json_is_array(configs) ? NULL : pg_strdup("expected an array of rules");
	for (size_t i = 0; *problem == NULL && i < count; i++)
	{
		char *cause = compile_rule(&rules->items[i], json_array_get(configs, i));

		if (cause != NULL)
			*problem = psprintf("rule %zu: %s", i + 1, cause);
		pg_free(cause);
	}
	if (*problem == NULL)
		return rules;
	relabel_free(rules);
	return NULL;
}

void
relabel_free(RelabelRules *rules)
{
	for (size_t i = 0; i < rules->count; i++)
	{
		json_decref(rules->items[i].source_labels);
		pg_free(rules->items[i].separator);
		pg_free(rules->items[i].target_label);
		pg_free(rules->items[i].replacement);
		pcre2_code_free(rules->items[i].regex);
		if (rules->items[i].unicode != NULL)
			freelocale(rules->items[i].unicode);
	}
	pg_free(rules);
}
