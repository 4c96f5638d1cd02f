/*
 * binaries.h
 *	  The mappings of perf's frames.
 *
 * A frame with a name gets a mapping that only says its binary.  One without
 * may be named later, so its mapping must make address - start + offset its
 * offset in the file; where that cannot be known, it gets none.
 *
 * perf prints a lone frame with its address in the process.  In a call chain,
 * some versions print that and others, 6.1 among them, the offset in the file.
 */
#ifndef PPROF_PERF_BINARIES_H
#define PPROF_PERF_BINARIES_H

#include "core/builder.h"
#include "format/perf/scan.h"

typedef struct PerfBinaries PerfBinaries;

/* "start" has not yet moved.  The text is scanned again only if a frame has no name. */
extern PerfBinaries *perf_binaries_create(ProfileBuilder *builder, const PerfScan *start);

/* Both may give NO_INDEX. */
extern uint32 perf_named_mapping(PerfBinaries *binaries, const PerfFrame *frame);
extern uint32 perf_unnamed_mapping(PerfBinaries *binaries, const PerfFrame *frame);

#endif
