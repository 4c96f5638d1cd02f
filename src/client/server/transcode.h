/*
 * transcode.h
 *	  Protobuf's messages to and from JSON, by their descriptors.
 *
 * These take the types that proto/ uses, where no message contains itself.
 */
#ifndef PGPPROF_SERVER_TRANSCODE_H
#define PGPPROF_SERVER_TRANSCODE_H

#include <protobuf-c/protobuf-c.h>

#include "lib/stringinfo.h"

/*
 * NULL if the bytes are no such message, or would take more memory than "budget".
 * A few bytes can stand for a large struct.
 */
extern ProtobufCMessage *message_unpack(const ProtobufCMessageDescriptor *type, const char *bytes,
										size_t size, size_t budget);
extern void message_free(ProtobufCMessage *message);

/* Appends protobuf's canonical JSON.  False if that would pass 512 MB. */
extern bool message_to_json(const ProtobufCMessage *message, StringInfo json);

/*
 * Appends the message that the JSON stands for.  In the place of a message, a string is its bytes
 * in base64.  Gives NULL, or else what is wrong, which the caller frees.
 */
extern char *json_to_wire(const ProtobufCMessageDescriptor *type, const char *json, size_t size,
						  size_t budget, StringInfo wire);

/* The JSON name of a field: "profile_typeID" gives "profileTypeID". */
#define MAX_FIELD_NAME_BYTES 64
extern void field_json_name(const ProtobufCFieldDescriptor *field, char *name);

/* Whether a field or a message is one that narrows a query, to go by its name. */
extern bool picks_samples(const char *name);

#endif
