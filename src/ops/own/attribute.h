/*
 * attribute.h
 *	  Charges each sample to its innermost own frame.
 */
#ifndef PPROF_ATTRIBUTE_H
#define PPROF_ATTRIBUTE_H

#include "core/builder.h"
#include "ops/own/owner_rules.h"

/*
 * Stacks end at that frame unless "keep_callees", and its owner replaces any
 * OWNER_LABEL.  "service", a stored string, is for samples that name none.
 */
extern ProfileBuilder *profile_attribute(Profile *profile, OwnerRules rules, bool keep_callees,
										 Slice service);

#endif
