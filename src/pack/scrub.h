/*
 * scrub.h
 *	  Takes out of a dictionary all that its rows no longer use.
 *
 * The numbers that rows hold stay as they are, so no row is rewritten: what has
 * gone leaves a blank.  A scrubbed dictionary has blanks twice, and cannot grow.
 */
#ifndef PPROF_SCRUB_H
#define PPROF_SCRUB_H

#include "pack/row.h"

typedef struct Scrub Scrub;

/* Takes the dictionary over.  The scrub lives in the memory context that is current now. */
extern Scrub *scrub_create(Dictionary *dictionary);

extern void scrub_keep(Scrub *scrub, Packed *samples);

/* One part, to stand in place of all that the dictionary had. */
extern DictionaryPart scrub_finish(Scrub *scrub);

#endif
