/*
 * first_samples.h
 *	  Keeps a thread's past out of its first jdk.ObjectAllocationSample.
 *
 * A sample weighs all that its thread has allocated since its last one, which for
 * the first may be weeks before the recording began.  So each thread's first is
 * held back until its later ones show what it can have weighed.
 */
#ifndef PPROF_JFR_FIRST_SAMPLES_H
#define PPROF_JFR_FIRST_SAMPLES_H

#include "format/jfr/values.h"

typedef struct JfrSample
{
	uint32 node;
	uint32 label_set;
	int64 amount;
} JfrSample;

typedef struct JfrWeights
{
	int128 sum;
	int64 count;
	int64 greatest;
} JfrWeights;

typedef struct JfrFirstSamples
{
	IdMap ids;
	struct JfrAllocator *threads;
	uint32 nthreads;
	uint32 capacity;
	JfrWeights later; /* of all threads */
	MemoryContext context;
} JfrFirstSamples;

extern void jfr_first_samples_init(JfrFirstSamples *firsts);

/* A thread that starts within the recording has no past. */
extern void jfr_note_thread_start(JfrFirstSamples *firsts, JfrChunk *chunk, const JfrStruct *event);

/* True if it is held back.  Otherwise *sample counts now, and may be one that was held. */
extern bool jfr_hold_first_sample(JfrFirstSamples *firsts, JfrChunk *chunk, const JfrStruct *event,
								  JfrSample *sample);

/* Gives up the next that is held, at its weight.  False once all threads are forgotten. */
extern bool jfr_release_first_sample(JfrFirstSamples *firsts, JfrSample *sample);

#endif
