/*
 * labels.h
 *	  Labels on their way to the server, as a JSON object.
 */
#ifndef PGPPROF_LABELS_H
#define PGPPROF_LABELS_H

#include <jansson.h>

/* Replaces a label of the same name.  False unless both are UTF-8. */
static inline bool
labels_set(json_t *labels, const char *name, const char *value)
{
	return json_object_set_new(labels, name, json_string(value)) == 0;
}

/* Empty if it is not there, or the object is NULL. */
static inline const char *
labels_get(const json_t *labels, const char *name)
{
	const char *value = json_string_value(json_object_get(labels, name));

	return value != NULL ? value : "";
}

/* Sets a label, or removes it if the value is empty. */
static inline void
labels_put(json_t *labels, const char *name, const char *value)
{
	if (*value == '\0')
		json_object_del(labels, name);
	else
		labels_set(labels, name, value);
}

/* Like labels_set, for NAME=VALUE. */
extern bool labels_set_pair(json_t *labels, const char *pair);

/* Equal labels give equal text, which the caller frees. */
#define labels_json(labels) json_dumps(labels, JSON_SORT_KEYS)

#endif
