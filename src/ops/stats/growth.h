/*
 * growth.h
 *	  Whether a ratio grew by more than it varies between blocks of time.
 */
#ifndef PPROF_GROWTH_H
#define PPROF_GROWTH_H

/* One sum over another, such as a cost or a share. */
typedef struct Ratio
{
	double value;
	double variance; /* of the value; infinite if one block has all there is to divide by */
	double freedom;	 /* the degrees of freedom of that */
	double snapshots;
} Ratio;

/* Both arrays are by block.  With nothing to divide by, the ratio is exactly 0. */
extern Ratio ratio_of(const double *parts, const double *wholes, uint32 count, double snapshots);

typedef struct Growth
{
	double score;  /* in standard errors; 0 if it did not grow */
	double chance; /* of such a score if nothing changed */
} Growth;

extern Growth ratio_growth(Ratio base, Ratio other);

#endif
