/*
 * relabel_rule.h
 *	  A compiled rule, between relabel_config.c and relabel.c.
 */
#ifndef PGPPROF_RELABEL_RULE_H
#define PGPPROF_RELABEL_RULE_H

#include <locale.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "client/discovery/relabel.h"

typedef enum RelabelAction
{
	ACTION_REPLACE,
	ACTION_KEEP,
	ACTION_DROP,
	ACTION_KEEPEQUAL,
	ACTION_DROPEQUAL,
	ACTION_HASHMOD,
	ACTION_LABELMAP,
	ACTION_LABELDROP,
	ACTION_LABELKEEP,
	ACTION_LOWERCASE,
	ACTION_UPPERCASE
} RelabelAction;

typedef struct RelabelRule
{
	RelabelAction action;
	json_t *source_labels; /* an array of strings, or NULL */
	char *separator;
	char *target_label;
	char *replacement;
	pcre2_code *regex;
	uint64 modulus;
	locale_t unicode; /* for a change of case */
} RelabelRule;

struct RelabelRules
{
	size_t count;
	RelabelRule items[FLEXIBLE_ARRAY_MEMBER];
};

#endif
