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

/* The same for NAME=VALUE. */
extern bool labels_set_pair(json_t *labels, const char *pair);

/* Equal labels give equal text, which the caller frees. */
#define labels_json(labels) json_dumps(labels, JSON_SORT_KEYS)

#endif
