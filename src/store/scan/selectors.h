/*
 * selectors.h
 *	  Selectors, as the store's functions take them.
 */
#ifndef PPROF_SELECTORS_H
#define PPROF_SELECTORS_H

#include "fmgr.h"
#include "ops/select/selector.h"
#include "utils/jsonb.h"

/* It is kept in the function's fn_extra. */
extern Selector selector_arg(FunctionCallInfo fcinfo, int n);

/* The matchers that a series' labels leave to its samples. */
extern Selector selector_for_samples(Selector all, Jsonb *series);

#endif
