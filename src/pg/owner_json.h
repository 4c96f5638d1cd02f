/*
 * owner_json.h
 *	  Owners' rules from jsonb.
 */
#ifndef PPROF_OWNER_JSON_H
#define PPROF_OWNER_JSON_H

#include "ops/own/owner_rules.h"
#include "utils/jsonb.h"

/* A key whose value is null counts as left out.  Errors name the rule by its place. */
extern OwnerRules owner_rules_from_jsonb(Jsonb *array);

#endif
