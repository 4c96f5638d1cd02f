/*
 * page.c
 *	  Serving what is in src/client/web.
 */
#include "postgres_fe.h"

#include "client/server/page.h"
#include "common/string.h"

#define FILES_PATH "/static/"

/* By their paths under src. */
static const struct
{
	const char *path;
	const unsigned char *text;
} files[] = {
#include "src/client/web.inc"
};

static const struct
{
	const char *ending;
	const char *type;
} types[] = {{".html", "text/html; charset=utf-8"},
			 {".css", "text/css; charset=utf-8"},
			 {".js", "text/javascript; charset=utf-8"},
			 {".svg", "image/svg+xml"}};

static void
send_file(Request *request, const char *path)
{
	for (size_t i = 0; i < lengthof(types); i++)
		if (pg_str_endswith(path, types[i].ending))
			request->content_type = types[i].type;
	for (size_t i = 0; i < lengthof(files); i++)
		if (strcmp(path, files[i].path) == 0)
			appendStringInfoString(&request->content, (const char *) files[i].text);
	if (request->content.len == 0)
		request_fail(request, FAULT_NOT_FOUND, "there is no file %s", path);
}

void
answer_page(Request *request)
{
	send_file(request, "client/web/index.html");
}

void
answer_page_file(Request *request)
{
	send_file(request, request->path + strlen(FILES_PATH));
}
