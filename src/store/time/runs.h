/*
 * runs.h
 *	  The times of a source's snapshots, kept as runs.  Times are microseconds.
 */
#ifndef PPROF_RUNS_H
#define PPROF_RUNS_H

/* Stands for an open end; no sum or difference of such times overflows. */
#define FOREVER (PG_INT64_MAX / 16)

/* A gap is judged against so many around it, itself among them. */
#define NEARBY_GAPS 7

/* One snapshot, or several at an even pace.  Whether a gap ends a source's stay is judged later. */
typedef struct Run
{
	int64 first;
	int64 last;
	int64 snapshots;
} Run;

/*
 * A run of so many snapshots is solid: it is the joint presence of sources that
 * were summed, from "first" until "last" exactly, and no gap beside it is judged.
 */
#define SOLID_RUN (INT64CONST(1) << 40)

static inline int64
time_bounded(int64 time)
{
	return Max(-FOREVER, Min(time, FOREVER));
}

static inline uint64
time_key(int64 time)
{
	return time + FOREVER;
}

static inline int64
run_pace(const Run *run)
{
	return (run->last - run->first) / (run->snapshots - 1);
}

/* Sorts the runs, joins those that keep one pace, and returns how many are left. */
extern uint32 runs_join(Run *runs, uint32 count);

#endif
