/*
 * quick.h
 *	  Shortcuts for the records that make up most of a file.
 *
 * protobuf-c takes almost half the time of a load on these.  The shortcuts
 * fill the same messages, but know only the usual encoding of a sound record of
 * modest size.  They give NULL for any other, which protobuf-c then judges.
 */
#ifndef PPROF_PPROF_QUICK_H
#define PPROF_PPROF_QUICK_H

#include "core/slice.h"
#include "proto/profile.pb-c.h"

typedef Perftools__Profiles__ValueType ValueTypeMessage;
typedef Perftools__Profiles__Sample SampleMessage;
typedef Perftools__Profiles__Label LabelMessage;
typedef Perftools__Profiles__Mapping MappingMessage;
typedef Perftools__Profiles__Location LocationMessage;
typedef Perftools__Profiles__Line LineMessage;
typedef Perftools__Profiles__Function FunctionMessage;

typedef struct QuickMessages QuickMessages;

extern QuickMessages *quick_messages_create(Slice file);

/* A message lasts until the next call. */
extern SampleMessage *quick_sample(QuickMessages *space, Slice record);
extern LocationMessage *quick_location(QuickMessages *space, Slice record);
extern FunctionMessage *quick_function(QuickMessages *space, Slice record);

#endif
