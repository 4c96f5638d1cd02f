/*
 * relabel.h
 *	  Prometheus's relabel rules.
 */
#ifndef PPROF_RELABEL_H
#define PPROF_RELABEL_H

#include "ops/regex/pattern.h"
#include "ops/select/labels.h"

typedef enum RelabelAction
{
	RELABEL_REPLACE,
	RELABEL_KEEP,
	RELABEL_DROP,
	RELABEL_KEEPEQUAL,
	RELABEL_DROPEQUAL,
	RELABEL_HASHMOD,
	RELABEL_LABELMAP,
	RELABEL_LABELDROP,
	RELABEL_LABELKEEP,
	RELABEL_LOWERCASE,
	RELABEL_UPPERCASE
} RelabelAction;

/* Its strings are shown text, as they come from SQL. */
typedef struct RelabelRule
{
	int position; /* from 1, for errors */
	RelabelAction action;
	StringTable source_labels;
	Slice separator;
	Slice regex;
	uint64 modulus;
	Slice target_label;
	Slice replacement;
	Pattern *pattern;
} RelabelRule;

typedef struct RelabelRules
{
	RelabelRule *items;
	uint32 count;
} RelabelRules;

/* A rule with Prometheus's defaults. */
extern RelabelRule relabel_rule_defaults(int position);

extern void relabel_rule_set_action(RelabelRule *rule, Slice name);

/* Checks a rule whose fields are set, as Prometheus does, and compiles its pattern. */
extern void relabel_rule_prepare(RelabelRule *rule);

/* Raises 22023, naming the rule. */
extern void report_bad_rule(const RelabelRule *rule, const char *problem, const char *hint)
	__attribute__((noreturn, cold));

/*
 * Runs the rules on text labels, which are sorted by key and stay so, and
 * returns false if they drop them.  Replaces the list's array as it grows.
 */
extern bool relabel(RelabelRules rules, LabelList *labels);

/* Sets a label in such a list; an empty text removes it. */
extern void relabel_set(LabelList *labels, Slice key, Slice text);

#endif
