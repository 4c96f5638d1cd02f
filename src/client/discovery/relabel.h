/*
 * relabel.h
 *	  Prometheus's relabel rules.
 *
 * Labels are a JSON object of strings, in which an empty value is the same as none.
 */
#ifndef PGPPROF_RELABEL_H
#define PGPPROF_RELABEL_H

#include "client/labels.h"

typedef struct RelabelRules RelabelRules;

typedef enum RelabelResult
{
	RELABEL_KEPT,
	RELABEL_DROPPED,
	RELABEL_TOO_COSTLY /* a pattern backtracked, or the labels grew, beyond reason */
} RelabelResult;

/* From an array of relabel_configs.  NULL comes with a problem, which the caller frees. */
extern RelabelRules *relabel_compile(json_t *configs, char **problem);

extern void relabel_free(RelabelRules *rules);

/* Threads may share the rules. */
extern RelabelResult relabel_apply(const RelabelRules *rules, json_t *labels);

#endif
