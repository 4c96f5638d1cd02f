/*
 * judgement.h
 *	  The default rules for whether a frame is the user's own.
 */
#ifndef PPROF_JUDGEMENT_H
#define PPROF_JUDGEMENT_H

#include "ops/own/symbol.h"

typedef enum Verdict
{
	VERDICT_OWN,
	VERDICT_FOREIGN, /* the language's, the system's or a dependency's */
	VERDICT_RUNTIME	 /* and so are the frames below it that have only a name */
} Verdict;

extern Verdict symbol_judge(const Symbol *symbol, Slice package);

#endif
