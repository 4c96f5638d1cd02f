/*
 * panels.c
 *	  The explorer's routes, which run the statements of explorer.sql.
 */
#include "postgres_fe.h"

#include <jansson.h>

#include "client/server/panels.h"
#include "client/server/queries.h"

/* One that the URL lacks is NULL. */
static const char *const parameters[] = {"selector",   "since",		 "until",	   "base_selector",
										 "base_since", "base_until", "base_scale", "sample_type",
										 "label",	   "group_by",	 "step",	   "function"};

typedef struct Panel
{
	char name[NAMEDATALEN];
	Argument given[lengthof(parameters) + 1];
	Argument arguments[5];
} Panel;

/* False comes with a fault. */
static bool
find_panel(Request *request, const char *kind, Panel *panel)
{
	*panel = (Panel){.arguments = {{"panel", panel->name, AS_PART},
								   {"schema", server.store, AS_IDENTIFIER},
								   {"store", server.store},
								   strcmp(server.store, "profiles") != 0
									   ? (Argument){"in_store", "store_argument", AS_PART}
									   : (Argument){"in_store", "", AS_SQL},
								   {.more = panel->given}}};
	for (size_t i = 0; i < lengthof(parameters); i++)
		panel->given[i] = (Argument){
			parameters[i],
			MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, parameters[i])};
	snprintf(panel->name, sizeof(panel->name), "%s%s", kind, strrchr(request->path, '/'));
	return statement_text(panel->name) != NULL ||
		   request_fail(request, FAULT_NOT_FOUND, "there is no route %s", request->path);
}

/* The rows are JSON already.  The database has checked that all of this text is UTF-8. */
static void
put_answer(Request *request, const Panel *panel, const Outcome *outcome)
{
	char *shown = statement_bind(panel->name, panel->arguments, true).sql.data;
	json_t *warnings = json_array();
	json_t *head;
	char *members;

	for (const DbMessage *warning = outcome->warnings; warning != NULL; warning = warning->next)
		json_array_append_new(warnings, json_string(warning->text));
	head = json_pack("{s:o?, s:o}", "sql", json_string(shown), "warnings", warnings);
	members = json_dumps(head, JSON_COMPACT | JSON_EMBED);
	request->content_type = JSON_TYPE;
	appendStringInfo(&request->content, "{%s,\"rows\":%s}", members,
					 PQgetvalue(outcome->result, 0, 0));
	free(members);
	json_decref(head);
	pfree(shown);
}

void
answer_panel(Request *request)
{
	Panel panel;
	Outcome outcome;

	if (!find_panel(request, "panel", &panel))
		return;
	outcome = query_run(request, "rows_as_json", panel.arguments);
	if (request->fault == FAULT_NONE)
		put_answer(request, &panel, &outcome);
	outcome_free(&outcome);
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
	outcome_free(&outcome);
}
