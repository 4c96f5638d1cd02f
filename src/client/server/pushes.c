/*
 * pushes.c
 *	  Taking each kind of push apart, for the SQL function that knows what it means.
 */
#include "postgres_fe.h"

#include "client/labels.h"
#include "client/server/delivery.h"
#include "client/server/form.h"
#include "client/server/messages.h"
#include "client/server/pushes.h"
#include "client/server/routes.h"
#include "proto/otlp.pb-c.h"
#include "proto/push.pb-c.h"

/* The store's own limits are far lower.  These only bound the work of getting there. */
#define MAX_LABELS 1000
#define MAX_LABEL_BYTES (256 << 10)

/* Each costs a transaction, or a search of the queue, and may be only two bytes. */
#define MAX_PROFILES 10000

/* "format" overrules the URL's, unless it is NULL. */
static void
ingest(Request *request, Push *push, const char *format)
{
	char *parameters = request_parameters(request, format, FAULT_REFUSED);
	const char *name = request_parameter(request, "name");
	char *application;

	if (parameters == NULL)
		return;
	application = name != NULL ? pnstrdup(name, strcspn(name, "{")) : NULL;
	push->values[PUSH_JSON] = (Bytes){parameters, strlen(parameters)};
	PQclear(push_deliver(request, push, application));
	pg_free(application);
	pfree(parameters);
}

static void
ingest_form(Request *request, const Form *form, const char *format)
{
	bool is_jfr = strcmp(format, "jfr") == 0 ||
				  (form->parts[PART_PROFILE].data == NULL && form->parts[PART_JFR].data != NULL);
	Bytes file = form->parts[is_jfr ? PART_JFR : PART_PROFILE];
	Push push = {"ingest", {file, form->parts[PART_CONFIG], form->parts[PART_LABELS]}};

	if (file.data == NULL)
		request_fail(request, FAULT_REFUSED, "the form has no part \"%s\"",
					 is_jfr ? "jfr" : "profile");
	else if (form->parts[PART_PREVIOUS].size > 0)
		request_fail(request, FAULT_REFUSED,
					 "the part \"prev_profile\" is no longer taken; upgrade the SDK");
	else
		ingest(request, &push, is_jfr ? "jfr" : "pprof");
}

void
answer_ingest(Request *request)
{
	const char *format = request_parameter(request, "format");
	Form form = {0};

	if (!request_has_type(request, MHD_HTTP_POST_ENCODING_MULTIPART_FORMDATA))
		ingest(request, &(Push){"ingest", {bytes_of(&request->body)}},
			   request_has_type(request, "binary/octet-stream+trie")   ? "trie"
			   : request_has_type(request, "binary/octet-stream+tree") ? "tree"
																	   : NULL);
	else if (form_read(request, &form))
		ingest_form(request, &form, format != NULL ? format : "");
}

/* NULL if JSON cannot say them.  That is a fault, unless the request has one already. */
static json_t *
labels_of_series(Request *request, const Push__V1__RawProfileSeries *series)
{
	json_t *labels = json_object();
	const char *repeated = NULL;
	size_t bytes = 0;
	bool is_text = true;
	bool fits;

	for (size_t i = 0; i < series->n_labels; i++)
		bytes += strlen(series->labels[i]->name) + strlen(series->labels[i]->value);
	fits = series->n_labels <= MAX_LABELS && bytes <= MAX_LABEL_BYTES;
	for (size_t i = 0; fits && repeated == NULL && i < series->n_labels; i++)
	{
		if (json_object_get(labels, series->labels[i]->name) != NULL)
			repeated = series->labels[i]->name;
		is_text &= labels_set(labels, series->labels[i]->name, series->labels[i]->value);
	}
	if (fits && is_text && repeated == NULL)
		return labels;
	if (request->fault == FAULT_NONE && !is_text)
		request_fail(request, FAULT_REFUSED, "a series has a label that is not UTF-8");
	else if (request->fault == FAULT_NONE && fits)
		request_fail(request, FAULT_REFUSED, "a series has the label \"%.100s\" twice", repeated);
	else if (request->fault == FAULT_NONE)
		request_fail(request, FAULT_REFUSED, "a series has too many labels, or too long ones");
	json_decref(labels);
	return NULL;
}

/* The id tells the equal profile of another process from a retry. */
static void
push_sample(Request *request, json_t *series_labels, const Push__V1__RawSample *sample)
{
	json_t *labels = json_copy(series_labels);
	ProtobufCBinaryData file = sample->raw_profile;
	Push push = {"push", {{file.len > 0 ? (const char *) file.data : "", file.len}}};
	char *json;

	if (sample->id[0] != '\0')
		labels_set(labels, "__profile_id__", sample->id);
	json = labels_json(labels);
	push.values[PUSH_JSON] = (Bytes){json, strlen(json)};
	PQclear(
		push_deliver(request, &push, json_string_value(json_object_get(labels, "service_name"))));
	pg_free(json);
	json_decref(labels);
}

/* Each profile is a transaction, so a bad one harms no other.  The call fails if any does. */
void
answer_push(Request *request)
{
	Push__V1__PushRequest *batch = (Push__V1__PushRequest *) request_take_message(
		request, &push__v1__push_request__descriptor);
	size_t count = 0;

	if (batch == NULL)
		return;
	for (size_t i = 0; i < batch->n_series; i++)
		count += batch->series[i]->n_samples;
	if (count == 0)
		request_fail(request, FAULT_REFUSED, "the request has no profile");
	else if (count > MAX_PROFILES)
		request_fail(request, FAULT_REFUSED, "the request has over %d profiles", MAX_PROFILES);
	for (size_t i = 0; count <= MAX_PROFILES && i < batch->n_series; i++)
	{
		const Push__V1__RawProfileSeries *series = batch->series[i];
		json_t *labels = labels_of_series(request, series);

		for (size_t j = 0; labels != NULL && j < series->n_samples; j++)
			push_sample(request, labels, series->samples[j]);
		json_decref(labels);
	}
	message_free(&batch->base);
	appendStringInfoString(&request->content, request->is_json ? "{}" : "");
}

void
answer_otlp(Request *request)
{
	Otlp__ExportResponse response = OTLP__EXPORT_RESPONSE__INIT;
	Otlp__PartialSuccess partial = OTLP__PARTIAL_SUCCESS__INIT;
	PGresult *result;

	if (!request_find_encoding(request))
		return;
	result = push_deliver(request, &(Push){"otlp", {bytes_of(&request->body)}}, NULL);
	if (result == NULL)
		return;
	partial.rejected_profiles = strtoll(PQgetvalue(result, 0, 1), NULL, 10);
	partial.error_message = PQgetvalue(result, 0, 2);
	if (partial.rejected_profiles > 0)
	{
		response.partial_success = &partial;
		server_log(true, request->route->path, request->sender,
				   &(DbMessage){.text = partial.error_message});
	}
	request_put_message(request, &response.base);
	PQclear(result);
}
