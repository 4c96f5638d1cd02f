/*
 * settings.h
 *	  What a recording's jdk.ActiveSetting events say about its samples.
 *
 * The JDK states a "period" of jdk.ExecutionSample, such as "20 ms", which can
 * change while it records.  async-profiler states an "event", and an "interval"
 * and perhaps a "wall" in nanoseconds, where 0 stands for its default.  Its "alloc",
 * "lock" and "nativemem" are how much passes between two samples of those.
 */
#ifndef PPROF_JFR_SETTINGS_H
#define PPROF_JFR_SETTINGS_H

#include "format/jfr/values.h"

#define JFR_UNSTATED (-1)

typedef struct JfrInterval
{
	int64 since; /* in ticks */
	int64 nanos;
	uint32 order;
} JfrInterval;

typedef struct JfrSettings
{
	int64 period; /* the caller's for the event, or 0 */
	StringInfo event;
	StringInfo name; /* of the setting that is being read */
	StringInfo value;
	bool is_wall;	   /* the event is "wall" */
	bool is_timed;	   /* it is a clock, not a counter such as "cache-misses" */
	int64 wall_nanos;  /* of a wall clock that runs beside the event, or JFR_UNSTATED */
	int64 alloc_bytes; /* these may be JFR_UNSTATED too */
	int64 lock_nanos;
	int64 malloc_bytes;
	bool keeps_live_objects;
	JfrInterval *intervals;
	uint32 nintervals;
	uint32 capacity;
	bool are_inherited; /* from an earlier chunk */
	bool has_warned;
	MemoryContext context;
} JfrSettings;

extern void jfr_settings_init(JfrSettings *settings, int64 period);

/*
 * Note all of a chunk's settings, then settle them.  A chunk that states none inherits them.
 * The result is the type of event that the setting enables, or NULL.
 */
extern const JfrType *jfr_note_setting(JfrSettings *settings, JfrChunk *chunk,
									   const JfrStruct *setting);
extern void jfr_settle_settings(JfrSettings *settings);

/* What a sample taken at this time is worth.  Warns once if that is a guess. */
extern int64 jfr_sample_nanos(JfrSettings *settings, int64 ticks, bool is_wall);

#endif
