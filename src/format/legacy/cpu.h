/*
 * cpu.h
 *	  gperftools' binary CPU profile, which Go wrote too before 1.8.
 */
#ifndef PPROF_LEGACY_CPU_H
#define PPROF_LEGACY_CPU_H

#include "core/profile.h"

extern bool legacy_is_cpu(Slice file);
extern StoredProfile *legacy_read_cpu(Slice file);

#endif
