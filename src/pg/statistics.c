/*
 * statistics.c
 *	  What ANALYZE gathers of a column of profiles.
 *
 * By default it would sort the rows with pprof_cmp, which decodes and hashes two
 * profiles for each comparison.  Equal profiles nearly always have equal stored
 * bytes, so those tell well enough how many are distinct.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "commands/vacuum.h"

typedef struct ByteaAnalysis
{
	AnalyzeAttrComputeStatsFunc compute_stats;
	void *extra_data;
} ByteaAnalysis;

/* Keeps the share of NULLs, the width and the number of distinct values. */
static void
compute_stats(VacAttrStats *stats, AnalyzeAttrFetchFunc fetch, int sampled_rows, double total_rows)
{
	ByteaAnalysis *analysis = stats->extra_data;

	stats->extra_data = analysis->extra_data;
	analysis->compute_stats(stats, fetch, sampled_rows, total_rows);
	stats->extra_data = analysis;

	/* The histogram is in the order of bytes, and common values would slow down planning. */
	for (int slot = 0; slot < STATISTIC_NUM_SLOTS; slot++)
	{
		stats->stakind[slot] = 0;
		stats->staop[slot] = InvalidOid;
		stats->numnumbers[slot] = stats->numvalues[slot] = 0;
	}
}

PG_FUNCTION_INFO_V1(pprof_typanalyze);
Datum
pprof_typanalyze(PG_FUNCTION_ARGS)
{
	VacAttrStats *stats = (VacAttrStats *) PG_GETARG_POINTER(0);
	ByteaAnalysis *analysis = palloc(sizeof(ByteaAnalysis));
	Oid type = stats->attrtypid;
	bool wanted;

	stats->attrtypid = BYTEAOID;
	wanted = std_typanalyze(stats);
	stats->attrtypid = type;

	*analysis = (ByteaAnalysis){stats->compute_stats, stats->extra_data};
	stats->compute_stats = compute_stats;
	stats->extra_data = analysis;
	PG_RETURN_BOOL(wanted);
}
