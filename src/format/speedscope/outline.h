/*
 * outline.h
 *	  A speedscope file without its samples, of which only the places are noted.
 *
 * Samples mean nothing without the frames and the unit, which may come after them.
 */
#ifndef PPROF_SPEEDSCOPE_OUTLINE_H
#define PPROF_SPEEDSCOPE_OUTLINE_H

#include "format/text/json_reader.h"

/* A marker is no function: it says what its caller was doing. */
typedef enum FrameRole
{
	FRAME_FUNCTION,
	FRAME_MARKER,
	FRAME_CPU_MARKER
} FrameRole;

typedef struct SharedFrame
{
	Slice name;
	Slice file;
	int64 line;
	int64 column;
	FrameRole role;
} SharedFrame;

typedef enum Measure
{
	MEASURE_TIME,
	MEASURE_BYTES,
	MEASURE_COUNT
} Measure;

#define NUM_MEASURES (MEASURE_COUNT + 1)

/* What weights are of.  Each is a sample type, and of a profile's the last is the default. */
typedef enum Quantity
{
	QUANTITY_WALL,
	QUANTITY_CPU,
	QUANTITY_FREED,
	QUANTITY_ALLOCATED,
	QUANTITY_BYTES,
	QUANTITY_COUNT
} Quantity;

#define NUM_QUANTITIES (QUANTITY_COUNT + 1)

typedef struct TrackUnit
{
	const char *name;
	Measure measure;
	int scale; /* the power of ten that makes nanoseconds of a time */
} TrackUnit;

/* One of the file's "profiles". */
typedef struct Track
{
	uint32 number; /* from 1 */
	bool is_evented;
	Slice name;
	const TrackUnit *unit;
	Slice start; /* both numerals, or empty */
	Slice end;
	JsonPlace entries; /* its events or its samples */
	JsonPlace weights;

	/* From the exporter's habits */
	Quantity quantity;
	bool tells_duration;
} Track;

typedef struct Outline
{
	Slice text;
	Slice exporter;
	int64 active_track; /* from 0, or -1 */
	SharedFrame *frames;
	uint32 nframes;
	uint32 frame_capacity;
	Track *tracks;
	uint32 ntracks;
	uint32 track_capacity;
	bool marks_cpu; /* of its wall time, that under FRAME_CPU_MARKER is CPU time too */
} Outline;

/* Checks that all of the text is JSON. */
extern Outline outline_read(Slice text);

/* Raises 22P02. */
extern void report_bad_track(const Track *track, const char *problem)
	__attribute__((noreturn, cold));

#endif
