/*
 * owner_rules.h
 *	  The user's rules for what is own code, and whose it is.
 */
#ifndef PPROF_OWNER_RULES_H
#define PPROF_OWNER_RULES_H

#include "ops/regex/pattern.h"

#define MAX_OWNER_RULES 10000

typedef struct OwnerRule
{
	/* A NULL pattern matches anything. */
	Pattern *function;
	Pattern *file;
	Pattern *service;

	bool has_own;
	bool own;
	bool has_owner;
	Slice owner; /* a stored string; if it is empty, the rule says that there is none */
} OwnerRule;

/* In order.  All zero is no rules. */
typedef struct OwnerRules
{
	OwnerRule *items;
	uint32 count;
	bool ask_services; /* so the answer differs between services */
} OwnerRules;

#endif
