/*
 * labels.c
 *	  Labels on their way to the server.
 */
#include "postgres_fe.h"

#include "client/json_text.h"
#include "client/labels.h"

void
labels_set(Labels *labels, const char *name, const char *value)
{
	int place = 0;

	while (place < labels->count && strcmp(labels->items[place].name, name) < 0)
		place++;
	if (place < labels->count && strcmp(labels->items[place].name, name) == 0)
		pg_free(labels->items[place].value);
	else
	{
		labels->items = pg_realloc(labels->items, sizeof(NamedValue) * (labels->count + 1));
		memmove(&labels->items[place + 1], &labels->items[place],
				sizeof(NamedValue) * (labels->count++ - place));
		labels->items[place].name = pg_strdup(name);
	}
	labels->items[place].value = pg_strdup(value);
}

void
labels_set_all(Labels *labels, const Labels *more)
{
	for (int i = 0; i < more->count; i++)
		labels_set(labels, more->items[i].name, more->items[i].value);
}

const char *
labels_get(const Labels *labels, const char *name)
{
	for (int i = 0; i < labels->count; i++)
		if (strcmp(labels->items[i].name, name) == 0)
			return labels->items[i].value;
	return NULL;
}

bool
labels_set_pair(Labels *labels, const char *pair)
{
	const char *equals = strchr(pair, '=');
	char *name;

	if (equals == NULL || equals == pair)
		return false;
	name = pnstrdup(pair, equals - pair);
	labels_set(labels, name, equals + 1);
	pfree(name);
	return true;
}

char *
labels_json(const Labels *labels)
{
	StringInfoData json;

	initStringInfo(&json);
	appendStringInfoChar(&json, '{');
	for (int i = 0; i < labels->count; i++)
	{
		if (i > 0)
			appendStringInfoString(&json, ", ");
		append_json_string(&json, labels->items[i].name);
		appendStringInfoString(&json, ": ");
		append_json_string(&json, labels->items[i].value);
	}
	appendStringInfoChar(&json, '}');
	return json.data;
}

void
labels_free(Labels *labels)
{
	for (int i = 0; i < labels->count; i++)
	{
		pg_free(labels->items[i].name);
		pg_free(labels->items[i].value);
	}
	pg_free(labels->items);
	*labels = (Labels){0};
}
