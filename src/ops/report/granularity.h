/*
 * granularity.h
 *	  What tells one frame from another.
 */
#ifndef PPROF_GRANULARITY_H
#define PPROF_GRANULARITY_H

typedef enum Granularity
{
	GRANULARITY_FUNCTIONS,
	GRANULARITY_LINES, /* function, file and line */
	GRANULARITY_FILES,
	GRANULARITY_PACKAGES
} Granularity;

#endif
