/*
 * lineage.h
 *	  Telling a process that restarts from several that run at once, by their cumulative snapshots.
 */
#ifndef PGPPROF_LINEAGE_H
#define PGPPROF_LINEAGE_H

/* What a snapshot is to an earlier one.  The statement "kinship" answers with these numbers. */
typedef enum Kinship
{
	KIN_RESTARTS,  /* it cannot be of the same process */
	KIN_CONTINUES, /* it may be */
	KIN_UNKNOWN	   /* the earlier one has counted nothing, so any would continue it */
} Kinship;

typedef Kinship (*KinshipFunction)(void *context, int earlier, int later);

/*
 * Of "count" snapshots in the order of their times, one that is of another process than the one
 * before it, where both were running; -1 if there is none.
 */
extern int find_second_process(int count, KinshipFunction kinship, void *context);

#endif
