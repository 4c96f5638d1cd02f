/*
 * file_size.h
 *	  How large a profile is as uncompressed protobuf, without writing it.
 *
 * These follow the numbering of format/pprof/write.c: ids are indexes plus one,
 * and the string table is the label strings, the names, the files, and then
 * every other string.
 */
#ifndef PPROF_FILE_SIZE_H
#define PPROF_FILE_SIZE_H

#include "core/profile.h"

/* Exact, but for the indexes of those other strings, which count as their widest. */
extern uint64 profile_file_size(const Profile *profile);

/* Far quicker, and never smaller.  No stack has more than "depth" locations. */
extern uint64 profile_file_size_bound(const Profile *profile, uint32 depth);

/* The size of the samples that "chosen" marks, or of all if it is NULL. */
extern uint64 samples_file_size(const Profile *profile, const bool *chosen);

/* The number of entries in the file's string table, at most. */
extern uint64 profile_file_strings(const Profile *profile);

#endif
