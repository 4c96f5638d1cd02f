/*
 * listing.h
 *	  pgpprof top --source: a function's costs beside its lines.
 */
#ifndef PGPPROF_LISTING_H
#define PGPPROF_LISTING_H

#include "client/options.h"

extern int run_listing(const Options *options);

#endif
