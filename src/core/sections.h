/*
 * sections.h
 *	  Fetches and checks the bytes of a stored value, for the reader to decode.
 */
#ifndef PPROF_SECTIONS_H
#define PPROF_SECTIONS_H

#include "core/layout.h"

typedef struct Section
{
	size_t offset;
	size_t stored_len;
	size_t raw_len;
	uint32 checksum;
	bool loaded;
} Section;

typedef struct ProfileReader
{
	MemoryContext context;
	StoredProfile *value;
	size_t size;
	Slice window; /* the bytes fetched last */
	size_t window_offset;
	int64 totals[MAX_SAMPLE_TYPES];
	int nsections;
	Section sections[MAX_SECTIONS];
} ProfileReader;

/* A profile with its header, counts and reader.  "parts" only tells how much to fetch. */
extern Profile *sections_open(StoredProfile *value, int parts);

/* A section's bytes as they are stored, and raw. */
extern Slice section_stored(ProfileReader *reader, int id);
extern Slice section_read(ProfileReader *reader, int id);

/* The parts that need a section. */
extern int section_parts(int section);

#endif
