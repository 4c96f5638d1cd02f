/*
 * attributes.h
 *	  OTLP's attributes, as far as they make labels.
 */
#ifndef PPROF_OTLP_ATTRIBUTES_H
#define PPROF_OTLP_ATTRIBUTES_H

#include "format/format.h"
#include "format/otlp/request.h"

#define SERVICE_ATTRIBUTE SLICE("service.name")

typedef struct Attribute
{
	Slice key;
	Slice text; /* a string, or an integer's digits; empty for any other value */
	Slice unit;
	bool is_integer;
	int64 integer;
} Attribute;

/* The entry of the dictionary that "user" refers to. */
extern Attribute attribute_at(Request *request, const Message *user, uint64 index);

/* What a profile's resource and scope say of it. */
typedef struct Origin
{
	FileLabel *labels; /* of one key the last wins; there is room for two more */
	uint32 nlabels;
	Slice service;
} Origin;

extern Origin origin_of(Request *request, const ProfileInRequest *found);

#endif
