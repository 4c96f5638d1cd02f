/*
 * messages.h
 *	  The message in a request of Connect or OTLP, and the one in its answer.
 */
#ifndef PGPPROF_SERVER_MESSAGES_H
#define PGPPROF_SERVER_MESSAGES_H

#include "client/server/request.h"
#include "client/server/transcode.h"

#define OTLP_PROTOBUF_TYPE "application/x-protobuf"

/* Goes by its Content-Type, which the answer repeats.  False, with a fault, for an unknown one. */
extern bool request_find_encoding(Request *request);

/* Also finds the encoding.  The caller frees it.  NULL comes with a fault. */
extern ProtobufCMessage *request_take_message(Request *request,
											  const ProtobufCMessageDescriptor *type);

/* Both write the content, in the request's encoding.  JSON is as json_to_wire takes it. */
extern void request_put_message(Request *request, const ProtobufCMessage *message);
extern void request_put_answer(Request *request, const ProtobufCMessageDescriptor *type,
							   Bytes answer, bool is_protobuf);

#endif
