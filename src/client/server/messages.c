/*
 * messages.c
 *	  Messages in the encoding that a request chose.
 */
#include "postgres_fe.h"

#include "client/server/messages.h"
#include "client/server/routes.h"

/* Enough for any real request, whose bytes are mostly profiles. */
#define REQUEST_BUDGET(size) (8 * (size_t) (size) + (1 << 20))
#define ANSWER_BUDGET ((size_t) 1 << 30)

bool
request_find_encoding(Request *request)
{
	const char *binary =
		request->route->protocol == PROTOCOL_OTLP ? OTLP_PROTOBUF_TYPE : "application/proto";

	if (request->route->protocol == PROTOCOL_OTLP &&
		request_has_type(request, "application/protobuf"))
		binary = "application/protobuf";
	request->is_json = request_has_type(request, JSON_TYPE);
	request->content_type = request->is_json ? JSON_TYPE : binary;
	return request_has_type(request, request->content_type) ||
		   request_fail(request, FAULT_WRONG_TYPE,
						"Content-Type must be %s or " JSON_TYPE "; gRPC is not served", binary);
}

static bool
rewrite_json(Request *request, const ProtobufCMessageDescriptor *type, Bytes json, size_t budget,
			 Fault fault, StringInfo wire)
{
	char *problem = json_to_wire(type, json.data, json.size, budget, wire);

	if (problem == NULL)
		return true;
	request_fail(request, fault, "invalid JSON for %s: %s", type->short_name, problem);
	pfree(problem);
	return false;
}

ProtobufCMessage *
request_take_message(Request *request, const ProtobufCMessageDescriptor *type)
{
	size_t budget = REQUEST_BUDGET(request->body.len);
	Bytes bytes = bytes_of(&request->body);
	ProtobufCMessage *message = NULL;
	StringInfoData wire;

	initStringInfo(&wire);
	if (request_find_encoding(request) &&
		(!request->is_json || rewrite_json(request, type, bytes, budget, FAULT_MALFORMED, &wire)))
	{
		bytes = request->is_json ? bytes_of(&wire) : bytes;
		message = message_unpack(type, bytes.data, bytes.size, budget);
		if (message == NULL)
			request_fail(request, FAULT_MALFORMED, "the body is not a %s, or has too many values",
						 type->short_name);
	}
	pfree(wire.data);
	return message;
}

static void
refuse_as_json(Request *request)
{
	request_fail(request, FAULT_REFUSED, "the answer is too large for JSON; ask for less");
}

void
request_put_message(Request *request, const ProtobufCMessage *message)
{
	StringInfo content = &request->content;

	if (!request->is_json)
	{
		enlargeStringInfo(content, (int) protobuf_c_message_get_packed_size(message));
		content->len = (int) protobuf_c_message_pack(message, (uint8 *) content->data);
	}
	else if (!message_to_json(message, content))
		refuse_as_json(request);
}

/* JSON goes by way of protobuf too, which makes it canonical, and spells out what was base64. */
void
request_put_answer(Request *request, const ProtobufCMessageDescriptor *type, Bytes answer,
				   bool is_protobuf)
{
	StringInfo content = &request->content;
	ProtobufCMessage *message;

	if (is_protobuf)
		appendBinaryStringInfo(content, answer.data, (int) answer.size);
	else if (!rewrite_json(request, type, answer, ANSWER_BUDGET, FAULT_INTERNAL, content))
		return;
	if (!request->is_json)
		return;
	message = message_unpack(type, content->data, content->len, ANSWER_BUDGET);
	resetStringInfo(content);
	if (message != NULL)
		request_put_message(request, message);
	else
		refuse_as_json(request);
	message_free(message);
}
