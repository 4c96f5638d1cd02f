/*
 * form.c
 *	  Reading a multipart form.
 */
#include "postgres_fe.h"

#include "client/server/form.h"

#define PARSER_BYTES 65536

static const char *const part_names[NPARTS] = {"profile", "jfr", "sample_type_config", "labels",
											   "prev_profile"};

static enum MHD_Result
take_piece(void *argument, enum MHD_ValueKind kind, const char *name, const char *file_name,
		   const char *type, const char *encoding, const char *data, uint64_t offset, size_t size)
{
	Form *form = argument;

	for (Part part = 0; name != NULL && part < NPARTS; part++)
	{
		StringInfo contents = &form->parts[part];

		if (strcmp(name, part_names[part]) != 0)
			continue;
		if (contents->data == NULL)
			initStringInfo(contents);
		form->has_repeat |= offset != (uint64) contents->len;
		if (size > 0)
			appendBinaryStringInfo(contents, data, (int) size);
	}
	return MHD_YES;
}

bool
form_read(Request *request, Form *form)
{
	struct MHD_PostProcessor *parser =
		MHD_create_post_processor(request->connection, PARSER_BYTES, take_piece, form);
	bool is_whole;

	if (parser == NULL)
		return request_fail(request, FAULT_MALFORMED, "the form's Content-Type has no boundary");
	is_whole = MHD_post_process(parser, request->body.data, request->body.len) == MHD_YES;
	if (MHD_destroy_post_processor(parser) != MHD_YES || !is_whole)
		return request_fail(request, FAULT_MALFORMED, "the form is cut short or malformed");
	return !form->has_repeat || request_fail(request, FAULT_MALFORMED, "the form has a part twice");
}

void
form_free(Form *form)
{
	for (Part part = 0; part < NPARTS; part++)
		pg_free(form->parts[part].data);
}
