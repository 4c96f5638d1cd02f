/*
 * digest.h
 *	  A profile's identity.
 */
#ifndef PPROF_DIGEST_H
#define PPROF_DIGEST_H

#include "common/sha2.h"
#include "core/profile.h"

typedef struct Digest
{
	uint8 bytes[PG_SHA256_DIGEST_LENGTH];
} Digest;

/* The SHA-256 of some bytes. */
extern Digest digest_of_bytes(Slice bytes);

/* The profile must come from the reader. */
extern Digest profile_digest(Profile *profile);

#endif
