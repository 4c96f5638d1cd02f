/*
 * queries.c
 *	  Pyroscope's queries, which the database answers in JSON or in protobuf.
 */
#include "postgres_fe.h"

#include <math.h>

#include "client/server/messages.h"
#include "client/server/queries.h"
#include "client/text.h"
#include "proto/querier.pb-c.h"

#define MAX_QUERY_BYTES (1 << 20)
#define MAX_ANSWER_BYTES (256 << 20)

/* By SQLSTATE, or the start of one.  Any other is the server's own fault. */
static const struct
{
	const char *prefix;
	Fault fault;
} refusals[] = {
	{"0A", FAULT_UNIMPLEMENTED}, {"22", FAULT_MALFORMED},	 {"28", FAULT_UNAUTHENTICATED},
	{"42501", FAULT_FORBIDDEN},	 {"42601", FAULT_MALFORMED}, {"54", FAULT_REFUSED},
};

static Fault
fault_of(const Outcome *outcome)
{
	const char *sqlstate = outcome->error->sqlstate != NULL ? outcome->error->sqlstate : "";

	if (outcome->status == DB_TIMED_OUT)
		return FAULT_DEADLINE;
	if (strncmp(sqlstate, "XX", 2) == 0 && db_is_crash(outcome->error))
		return FAULT_INTERNAL; /* such as a damaged row, which no retry mends */
	if (outcome->status != DB_REFUSED)
		return outcome->status == DB_ABANDONED && !server.is_out_of_time ? FAULT_DEADLINE
																		 : FAULT_UNAVAILABLE;
	for (size_t i = 0; i < lengthof(refusals); i++)
		if (starts_with(sqlstate, refusals[i].prefix))
			return refusals[i].fault;
	return FAULT_INTERNAL;
}

Outcome
query_run(Request *request, const char *statement, const Argument *arguments)
{
	const char *timeout = request_header(request, "Connect-Timeout-Ms");
	double milliseconds = timeout != NULL ? strtod(timeout, NULL) : 0;
	double deadline = milliseconds > 0 ? request->started_at + milliseconds / 1000 : INFINITY;
	Job job = {{statement, 1, &arguments, .binary_results = true, .org_id = request->org_id},
			   request->credentials,
			   deadline,
			   deadline,
			   request_socket(request)};
	Outcome outcome = pool_run(server.query_pool, &job);

	if (outcome.status != DB_OK)
		request_fail_with(request, fault_of(&outcome), outcome.error);
	else if (PQntuples(outcome.result) != 1 || PQgetisnull(outcome.result, 0, 0))
		request_fail(request, FAULT_NOT_FOUND, "no profile matches");
	else if (PQgetlength(outcome.result, 0, 0) > MAX_ANSWER_BYTES)
		request_fail(request, FAULT_REFUSED, "the answer is larger than %d MB; ask for less",
					 MAX_ANSWER_BYTES >> 20);
	return outcome;
}

static Outcome
ask_pyroscope(Request *request, const char *method, const char *json)
{
	const char *accept = request_header(request, MHD_HTTP_HEADER_ACCEPT);
	bool allows_utf8 = accept != NULL && strstr(accept, "allow-utf8-labelnames=true") != NULL;
	const char *options = allows_utf8 ? "{\"allowUtf8LabelNames\": true}" : "{}";

	return query_run(request, "pyroscope_query",
					 ARGUMENTS({"method", method}, {"json", json}, {"options", options},
							   {"store", server.store}));
}

/* NOLINTBEGIN(misc-no-recursion): no message contains itself */

/* The number of a field that a later release has added to a selector, at any depth; or 0. */
static uint32
unknown_selector_field(const ProtobufCMessage *message)
{
	const ProtobufCMessageDescriptor *type;
	uint32 number = 0;

	if (message == NULL)
		return 0;
	type = message->descriptor;
	if (message->n_unknown_fields > 0 && picks_samples(type->short_name))
		return message->unknown_fields[0].tag;
	for (unsigned i = 0; number == 0 && i < type->n_fields; i++)
		if (type->fields[i].type == PROTOBUF_C_TYPE_MESSAGE &&
			type->fields[i].label != PROTOBUF_C_LABEL_REPEATED)
			number = unknown_selector_field(*(
				const ProtobufCMessage *const *) ((const char *) message + type->fields[i].offset));
	return number;
}

/* NOLINTEND(misc-no-recursion) */

static void
call_method(Request *request, const ProtobufCMethodDescriptor *method)
{
	ProtobufCMessage *message = request_take_message(request, method->input);
	uint32 unknown = unknown_selector_field(message);
	StringInfoData json;
	Outcome outcome;

	if (unknown != 0)
		request_fail(request, FAULT_UNIMPLEMENTED,
					 "field %u of stackTraceSelector is not supported", unknown);
	if (message == NULL || unknown != 0)
	{
		message_free(message);
		return;
	}
	initStringInfo(&json);
	message_to_json(message, &json);
	message_free(message);
	outcome = ask_pyroscope(request, method->name, json.data);
	if (request->fault == FAULT_NONE)
		request_put_answer(
			request, method->output,
			(Bytes){PQgetvalue(outcome.result, 0, 0), PQgetlength(outcome.result, 0, 0)},
			*PQgetvalue(outcome.result, 0, 1) == true);
	outcome_free(&outcome);
	pfree(json.data);
}

void
answer_querier(Request *request)
{
	const ProtobufCMethodDescriptor *method = protobuf_c_service_descriptor_get_method_by_name(
		&querier__v1__querier_service__descriptor, strrchr(request->path, '/') + 1);

	if (method == NULL)
		request_fail(request, FAULT_UNIMPLEMENTED, "pgpprof does not implement %s", request->path);
	else if (request->body.len > MAX_QUERY_BYTES)
		request_fail(request, FAULT_TOO_LARGE, "a query may have %d bytes", MAX_QUERY_BYTES);
	else
		call_method(request, method);
}

void
answer_render(Request *request)
{
	char *parameters = request_parameters(request, NULL, FAULT_MALFORMED);
	Outcome outcome;

	if (parameters == NULL)
		return;
	outcome = ask_pyroscope(request, strrchr(request->path, '/') + 1, parameters);
	request->content_type = JSON_TYPE;
	if (request->fault == FAULT_NONE)
		appendStringInfoString(&request->content, PQgetvalue(outcome.result, 0, 0));
	outcome_free(&outcome);
	pfree(parameters);
}
