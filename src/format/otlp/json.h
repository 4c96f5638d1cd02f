/*
 * json.h
 *	  OTLP's JSON.
 */
#ifndef PPROF_OTLP_JSON_H
#define PPROF_OTLP_JSON_H

#include "format/text/json_reader.h"

/* The same request as protobuf of the current layout, with only the fields that are read. */
extern Slice otlp_json_to_protobuf(JsonReader *reader);

#endif
