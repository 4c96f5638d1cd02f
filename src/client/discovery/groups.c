/*
 * groups.c
 *	  Prometheus's target groups: [{"targets": ["HOST:PORT"], "labels": {"NAME": "VALUE"}}].
 */
#include "postgres_fe.h"

#include "client/discovery/candidate.h"
#include "client/discovery/groups.h"
#include "client/text_lines.h"

/* Jansson's message goes on to quote the text, which may hold a secret. */
json_t *
parse_json(const char *bytes, size_t size, size_t flags, char **problem)
{
	size_t mark = strlen(BYTE_ORDER_MARK);
	size_t skipped = size >= mark && memcmp(bytes, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
	json_error_t error;
	json_t *parsed = json_loadb(bytes + skipped, size - skipped, flags, &error);
	char *quote = parsed == NULL ? strstr(error.text, " near '") : NULL;

	if (quote != NULL)
		*quote = '\0';
	if (parsed == NULL)
		*problem = psprintf("invalid JSON at line %d, column %d: %s", error.line, error.column,
							error.text);
	return parsed;
}

/* Go writes null for an empty list. */
static bool
is_group(json_t *group)
{
	json_t *targets = json_object_get(group, "targets");
	json_t *labels = json_object_get(group, "labels");

	return json_is_object(group) &&
		   json_object_size(group) == (size_t) (targets != NULL) + (labels != NULL) &&
		   (targets == NULL || json_is_null(targets) || json_is_array(targets)) &&
		   (labels == NULL || json_is_null(labels) || json_is_object(labels));
}

static char *
check_groups(json_t *groups)
{
	if (!json_is_array(groups))
		return pg_strdup("expected an array of target groups");
	for (size_t i = 0; i < json_array_size(groups); i++)
		if (!is_group(json_array_get(groups, i)))
			return psprintf("group %zu is not an object of \"targets\" and \"labels\"", i + 1);
	return NULL;
}

static bool
is_text(const json_t *value)
{
	return json_is_string(value) && strlen(json_string_value(value)) == json_string_length(value);
}

static const char *
put_labels(json_t *labels, json_t *given)
{
	const char *name;
	json_t *value;

	json_object_foreach(given, name, value)
	{
		if (*name == '\0' || !is_text(value))
			return "a label needs a name, and a string as its value";
		labels_put(labels, name, json_string_value(value));
	}
	return NULL;
}

/* Targets are named by their numbers, since a mistaken one may hold a password. */
static void
add_group(Provider *provider, json_t *group, json_t *labels, const char *name, json_t *endpoints)
{
	const char *problem = put_labels(labels, json_object_get(group, "labels"));
	json_t *targets = json_object_get(group, "targets");

	if (problem != NULL)
	{
		provider_warn(provider, name, problem);
		return;
	}
	for (size_t i = 0; i < json_array_size(targets); i++)
	{
		json_t *address = json_array_get(targets, i);

		labels_put(labels, "__address__", is_text(address) ? json_string_value(address) : "");
		problem = candidate_add_all(provider->config, labels, endpoints);
		if (problem != NULL)
		{
			char *subject = psprintf("target %zu of %s", i + 1, name);

			provider_warn(provider, subject, problem);
			pfree(subject);
		}
	}
}

char *
groups_publish(Provider *provider, const char *label, const char *origin, const char *bytes,
			   size_t size)
{
	char *problem = NULL;
	json_t *groups = parse_json(bytes, size, JSON_ALLOW_NUL, &problem);

	if (groups != NULL && (problem = check_groups(groups)) == NULL)
	{
		json_t *endpoints = json_array();

		for (size_t i = 0; i < json_array_size(groups); i++)
		{
			json_t *labels = json_copy(provider->config->options->labels);
			char *name = psprintf("group %zu in %s", i + 1, origin);

			labels_set(labels, label, origin);
			add_group(provider, json_array_get(groups, i), labels, name, endpoints);
			pfree(name);
			json_decref(labels);
		}
		provider_publish(provider, origin, endpoints);
	}
	json_decref(groups);
	return problem;
}
