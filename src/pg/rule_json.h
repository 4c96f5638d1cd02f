/*
 * rule_json.h
 *	  Relabel rules from jsonb.
 */
#ifndef PPROF_RULE_JSON_H
#define PPROF_RULE_JSON_H

#include "ops/select/relabel.h"
#include "utils/jsonb.h"

/* An array of objects with Prometheus's keys.  The rules point into it. */
extern RelabelRules rules_from_jsonb(Jsonb *array);

#endif
