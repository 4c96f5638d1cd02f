/*
 * labels.h
 *	  Labels on their way to the server.
 */
#ifndef PGPPROF_LABELS_H
#define PGPPROF_LABELS_H

typedef struct NamedValue
{
	char *name;
	char *value;
} NamedValue;

/* Sorted by name.  All zeros is an empty set. */
typedef struct Labels
{
	NamedValue *items;
	int count;
} Labels;

/* These copy the strings, and replace a label of the same name. */
extern void labels_set(Labels *labels, const char *name, const char *value);
extern void labels_set_all(Labels *labels, const Labels *more);

/* NULL if there is none. */
extern const char *labels_get(const Labels *labels, const char *name);

/* False unless the text is NAME=VALUE. */
extern bool labels_set_pair(Labels *labels, const char *pair);

/* A JSON object, which the caller frees. */
extern char *labels_json(const Labels *labels);

extern void labels_free(Labels *labels);

#endif
