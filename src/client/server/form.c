/*
 * form.c
 *	  Reading a multipart form.
 *
 * libmicrohttpd's reader misses parts whose names are not quoted, as .NET writes them, and
 * misreads a boundary that another parameter follows.  It would also copy the body.
 */
#include "postgres_fe.h"

#include "client/server/form.h"

#define MAX_PART_HEAD_BYTES 8192
#define DISPOSITION "\r\nContent-Disposition:"

static const char *const part_names[NPARTS] = {"profile", "jfr", "sample_type_config", "labels",
											   "prev_profile"};

/* From a header's value, such as: type; key=value; key="value".  The caller frees it, or NULL. */
static char *
header_parameter(const char *header, const char *key)
{
	const char *next = header + strcspn(header, ";\r");

	while (*next == ';')
	{
		const char *name = next + 1 + strspn(next + 1, " \t");
		size_t name_size = strcspn(name, "=;\r");
		const char *value = name + name_size + (name[name_size] == '=');
		bool is_quoted = *value == '"';
		size_t size = strcspn(value + is_quoted, is_quoted ? "\"\r" : "; \t\r");

		if (name_size == strlen(key) && pg_strncasecmp(name, key, name_size) == 0)
			return pnstrdup(value + is_quoted, size);
		next = value + is_quoted + size;
		next += strcspn(next, ";\r");
	}
	return NULL;
}

static const char *
find_text(const char *start, const char *end, const char *text)
{
	return memmem(start, end - start, text, strlen(text));
}

/* NPARTS for any other. */
static Part
part_of(const char *start, const char *end)
{
	char *head = pnstrdup(start, Min(end - start, MAX_PART_HEAD_BYTES));
	const char *disposition = strcasestr(head, DISPOSITION);
	char *name =
		disposition != NULL ? header_parameter(disposition + strlen(DISPOSITION), "name") : NULL;
	Part part = 0;

	while (part < NPARTS && (name == NULL || strcmp(name, part_names[part]) != 0))
		part++;
	pg_free(name);
	pfree(head);
	return part;
}

/* The delimiter starts with a line break, which the first of the body may lack. */
static bool
read_parts(Request *request, const char *delimiter, Form *form)
{
	const char *end = request->body.data + request->body.len;
	const char *next = find_text(request->body.data, end, delimiter + strlen("\r\n"));
	size_t skipped = strlen(delimiter) - strlen("\r\n");

	for (; next != NULL; skipped = strlen(delimiter))
	{
		const char *head = next + skipped;
		const char *head_end;
		const char *contents;
		Part part;

		if (end - head >= 2 && head[0] == '-' && head[1] == '-')
			return true;
		head_end = find_text(head, end, "\r\n\r\n");
		if (head_end == NULL)
			break;
		contents = head_end + strlen("\r\n\r\n");
		next = find_text(contents, end, delimiter);
		part = part_of(head, head_end);
		if (next == NULL || part == NPARTS)
			continue;
		if (form->parts[part].data != NULL)
			return request_fail(request, FAULT_MALFORMED, "the form has a part twice");
		form->parts[part] = (Bytes){contents, next - contents};
	}
	return request_fail(request, FAULT_MALFORMED, "the form is cut short or malformed");
}

bool
form_read(Request *request, Form *form)
{
	char *boundary =
		header_parameter(request_header(request, MHD_HTTP_HEADER_CONTENT_TYPE), "boundary");
	char *delimiter;
	bool is_whole;

	if (boundary == NULL)
		return request_fail(request, FAULT_MALFORMED, "the form's Content-Type has no boundary");
	delimiter = psprintf("\r\n--%s", boundary);
	is_whole = read_parts(request, delimiter, form);
	pfree(delimiter);
	pfree(boundary);
	return is_whole;
}
