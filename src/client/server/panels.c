/*
 * panels.c
 *	  The explorer's routes, which run the statements of explorer.sql.
 */
#include "postgres_fe.h"

#include <jansson.h>

#include "client/server/panels.h"
#include "client/server/queries.h"
#include "client/server/sources.h"

#define NSELECTORS 2

/* One that the URL lacks is NULL.  The selectors come first. */
static const char *const parameters[] = {
	"selector",	   "base_selector", "since", "until",	 "base_since", "base_until",
	"base_scale",  "sample_type",	"label", "group_by", "step",	   "function",
	"granularity", "names",			"type",	 "name",	 "base_name",  "file"};

typedef struct Panel
{
	char name[NAMEDATALEN];
	Argument given[lengthof(parameters) + 1];
	Argument arguments[10];
	char *selectors[NSELECTORS]; /* narrowed to the request's tenants */
} Panel;

/* A part of explorer.sql, or nothing. */
static Argument
part_if(bool is_wanted, const char *name, const char *part)
{
	return is_wanted ? (Argument){name, part, AS_PART} : (Argument){name, "", AS_SQL};
}

/* As _pprof.tenant_matcher does, but here, so that the SQL that a panel shows gives its rows. */
static char *
narrow_to_tenants(const char *selector, const char *org_id)
{
	int type_size = (int) strcspn(selector, "{");
	StringInfoData text;

	initStringInfo(&text);
	appendStringInfo(&text, "%.*s{__tenant__=~\"|", type_size, selector);
	for (const char *next = org_id; *next != '\0'; next++)
	{
		if (strchr("[]\\.+*?(){}^$", *next) != NULL)
			appendStringInfoString(&text, "\\\\");
		if (*next == '\\' || *next == '"')
			appendStringInfoChar(&text, '\\');
		appendStringInfoChar(&text, *next);
	}
	appendStringInfo(&text, "\", %s", selector[type_size] == '{' ? selector + type_size + 1 : "}");
	return text.data;
}

static void
narrow_panel(Panel *panel, const char *org_id)
{
	for (int i = 0; i < NSELECTORS; i++)
	{
		const char *given = panel->given[i].value;

		panel->given[i].value = panel->selectors[i] =
			narrow_to_tenants(given != NULL ? given : "", org_id);
	}
	if (strcmp(panel->name, "panel/services") == 0)
		strlcpy(panel->name, "tenants_services", sizeof(panel->name));
}

static void
free_panel(Panel *panel)
{
	for (int i = 0; i < NSELECTORS; i++)
		pg_free(panel->selectors[i]);
}

/* False comes with a fault. */
static bool
find_panel(Request *request, const char *kind, Panel *panel)
{
	*panel = (Panel){
		.arguments = {{"panel", panel->name, AS_PART},
					  {"schema", server.store, AS_IDENTIFIER},
					  {"store", server.store},
					  {"org_id", request->org_id},
					  {"has_login", BOOLEAN_TEXT(server.checks_logins)},
					  {"trace_url", server.trace_url},
					  {"has_source", BOOLEAN_TEXT(server.nsources > 0)},
					  part_if(strcmp(server.store, "profiles") != 0, "in_store", "store_argument"),
					  part_if(request->org_id != NULL, "of_tenants", "tenants_condition"),
					  {.more = panel->given}}};
	for (size_t i = 0; i < lengthof(parameters); i++)
		panel->given[i] = (Argument){parameters[i], request_parameter(request, parameters[i])};
	snprintf(panel->name, sizeof(panel->name), "%s%s", kind, strrchr(request->path, '/'));
	if (statement_text(panel->name) == NULL)
		return request_fail(request, FAULT_NOT_FOUND, "there is no route %s", request->path);
	if (request->org_id != NULL)
		narrow_panel(panel, request->org_id);
	return true;
}

/* The rows are JSON already.  The database has checked that all of this text is UTF-8. */
static void
put_answer(Request *request, const Panel *panel, const Outcome *outcome)
{
	const Argument *arguments =
		ARGUMENTS({"base_file", "named_base_file", AS_PART}, {"other_file", "named_file", AS_PART},
				  {.more = panel->arguments});
	char *shown = statement_bind(panel->name, arguments, true).sql.data;
	json_t *warnings = json_array();
	json_t *head;
	char *members;

	for (const DbMessage *warning = outcome->warnings; warning != NULL; warning = warning->next)
		json_array_append_new(warnings, json_string(warning->text));
	head = json_pack("{s:o?, s:o}", "sql", json_string(shown), "warnings", warnings);
	members = json_dumps(head, JSON_COMPACT | JSON_EMBED);
	request->content_type = JSON_TYPE;
	appendStringInfo(&request->content, "{%s,\"rows\":", members);
	if (strcmp(panel->name, "panel/source") == 0)
		append_source_rows(&request->content, PQgetvalue(outcome->result, 0, 0),
						   request_parameter(request, "first"), request_parameter(request, "last"));
	else
		appendStringInfoString(&request->content, PQgetvalue(outcome->result, 0, 0));
	appendStringInfoChar(&request->content, '}');
	free(members);
	json_decref(head);
	pfree(shown);
}

static void
run_panel(Request *request, Bytes base_file, Bytes file)
{
	Panel panel;
	Outcome outcome;

	if (!find_panel(request, "panel", &panel))
		return;
	outcome = query_run(request, "rows_as_json",
						ARGUMENTS({"base_file", base_file.data, AS_BINARY, .size = base_file.size},
								  {"other_file", file.data, AS_BINARY, .size = file.size},
								  {.more = panel.arguments}));
	if (request->fault == FAULT_NONE)
		put_answer(request, &panel, &outcome);
	free_panel(&panel);
	outcome_free(&outcome);
}

void
answer_panel(Request *request)
{
	run_panel(request, (Bytes){0}, (Bytes){0});
}

/* The body is a dropped file, after the "base_size" bytes of one to compare it with. */
void
answer_file_panel(Request *request)
{
	const char *given = request_parameter(request, "base_size");
	size_t base_size = given != NULL ? strtoull(given, NULL, 10) : 0;
	Bytes body = {request->body.len > 0 ? request->body.data : "", request->body.len};

	if (base_size > body.size)
		request_fail(request, FAULT_MALFORMED, "base_size is more than the body has");
	else
		run_panel(request, (Bytes){body.data, base_size},
				  (Bytes){body.data + base_size, body.size - base_size});
}

/* An SVG has a script, so no browser may take a download for a page of this site. */
void
answer_download(Request *request)
{
	Panel download;
	Outcome outcome;

	if (!find_panel(request, "download", &download))
		return;
	outcome = query_run(request, download.name, download.arguments);
	request->content_type = "application/octet-stream";
	if (request->fault == FAULT_NONE)
		appendBinaryStringInfo(&request->content, PQgetvalue(outcome.result, 0, 0),
							   PQgetlength(outcome.result, 0, 0));
	free_panel(&download);
	outcome_free(&outcome);
}
