/*
 * panels.c
 *	  Every statement that the explorer runs.  They use only the extension's public functions.
 */
#include "postgres_fe.h"

#include "client/json_text.h"
#include "client/server/panels.h"
#include "client/server/queries.h"
#include "client/server/statement.h"

#define SELECTION ":selector, :since, :until"
#define BASE ":base_selector, :base_since, :base_until"

typedef struct Panel
{
	const char *name;
	const char *pattern; /* for statement_bind, so it has no casts with colons */
} Panel;

static const Panel panels[] = {
	{"services", "SELECT * FROM :schema.services ORDER BY service_name, type"},
	{"newest",
	 "SELECT pprof_pyroscope_query('GetProfileStats':store) -> 'newestProfileTime' AS milliseconds"},
	{"sample-types", "SELECT * FROM pprof_sample_types(" SELECTION ":store)"},
	{"label-names", "SELECT * FROM pprof_label_names(" SELECTION ":store) AS name"},
	{"label-values",
	 "SELECT * FROM pprof_label_values(:label, " SELECTION ":store) AS name LIMIT 1000"},
	{"totals", "SELECT labels, value, rate, unit, profiles\n"
			   "FROM pprof_timeline(" SELECTION ",\n"
			   "    NULL, :sample_type, group_by => :group_by:store)"},
	{"timeline",
	 "SELECT \"time\", labels, value, rate, unit\n"
	 "FROM pprof_timeline_aligned(" SELECTION ",\n"
	 "    :step, 'epoch', sample_type => :sample_type, function => :function, group_by => :group_by:store)"},
	{"flamegraph",
	 "SELECT *\nFROM pprof_query_flamegraph(" SELECTION ",\n    :sample_type, 16384:store)"},
	{"top", "SELECT name, flat, flat_pct, cum, cum_pct\n"
			"FROM pprof_query_top(" SELECTION ",\n    :sample_type:store)"},
	{"lines", "SELECT file, line, flat, cum\n"
			  "FROM pprof_query_top(" SELECTION ",\n    :sample_type, 'lines':store)\n"
			  "WHERE name = :function"},
	{"edges", "SELECT *\n"
			  "FROM pprof_edges(pprof_query_tree(" SELECTION ":store),\n    :sample_type)\n"
			  "WHERE caller = :function OR callee = :function"},
	{"cost", "SELECT *\nFROM pprof_query_cost(" SELECTION ",\n    :sample_type:store)"},
	{"flamegraph-diff", "SELECT *\n"
						"FROM pprof_query_flamegraph_diff(\n    " BASE ",\n    " SELECTION
						",\n    :sample_type, 16384:store)"},
	{"top-diff",
	 "SELECT name, coalesce(base.flat, 0) AS base_flat, coalesce(other.flat, 0) AS other_flat,\n"
	 "       coalesce(base.cum, 0) AS base_cum, coalesce(other.cum, 0) AS other_cum\n"
	 "FROM pprof_query_top(" BASE ",\n    :sample_type:store) AS base\n"
	 "FULL JOIN pprof_query_top(" SELECTION ",\n    :sample_type:store) AS other USING (name)"},
	{"slowdowns",
	 "SELECT *\n"
	 "FROM pprof_slowdowns(:base_selector,\n    tstzrange(:base_since, :base_until),\n"
	 "    tstzrange(:since, :until),\n    :sample_type, other_selector => :selector:store)"},
	{NULL}};

static const Panel downloads[] = {
	{"pprof", "SELECT pprof_to_bytea(pprof_query(" SELECTION ":store))"},
	{"svg", "SELECT pprof_to_svg(pprof_query_tree(" SELECTION ":store), :sample_type, :selector)"},
	{"diff-svg",
	 "SELECT pprof_diff_to_svg(pprof_query_tree(" BASE ":store), pprof_query_tree(" SELECTION
	 ":store), :sample_type, :selector, :base_scale)"},
	{"speedscope",
	 "SELECT CAST(pprof_to_speedscope(pprof_query_tree(" SELECTION ":store)) AS text)"},
	{NULL}};

/* NULL comes with a fault. */
static const Panel *
find_panel(Request *request, const Panel *panel)
{
	while (panel->name != NULL && strcmp(panel->name, strrchr(request->path, '/') + 1) != 0)
		panel++;
	if (panel->name != NULL)
		return panel;
	request_fail(request, FAULT_NOT_FOUND, "there is no route %s", request->path);
	return NULL;
}

static void
append_warnings(StringInfo json, const DbMessage *warnings)
{
	appendStringInfoString(json, ",\"warnings\":[");
	for (const DbMessage *warning = warnings; warning != NULL; warning = warning->next)
	{
		append_json_string(json, warning->text);
		appendStringInfoString(json, warning->next != NULL ? "," : "");
	}
	appendStringInfoChar(json, ']');
}

void
answer_panel(Request *request)
{
	const Panel *panel = find_panel(request, panels);
	StringInfo json = &request->content;
	Statement statement;
	Outcome outcome;
	char *sql;

	if (panel == NULL)
		return;
	statement = statement_bind(panel->pattern, request);
	sql = psprintf("SELECT coalesce(json_agg(panel), '[]') FROM (%s) AS panel", statement.sql.data);
	outcome = query_run(request, sql, statement.nvalues, statement.values);
	if (request->fault == FAULT_NONE)
	{
		request->content_type = JSON_TYPE;
		appendStringInfoString(json, "{\"sql\":");
		append_json_string(json, statement.shown.data);
		append_warnings(json, outcome.warnings);
		appendStringInfo(json, ",\"rows\":%s}", PQgetvalue(outcome.result, 0, 0));
	}
	outcome_free(&outcome);
	pfree(sql);
	statement_free(&statement);
}

/* An SVG has a script, so no browser may take a download for a page of this site. */
void
answer_download(Request *request)
{
	const Panel *download = find_panel(request, downloads);
	Statement statement;
	Outcome outcome;

	if (download == NULL)
		return;
	statement = statement_bind(download->pattern, request);
	outcome = query_run(request, statement.sql.data, statement.nvalues, statement.values);
	request->content_type = "application/octet-stream";
	if (request->fault == FAULT_NONE)
		appendBinaryStringInfo(&request->content, PQgetvalue(outcome.result, 0, 0),
							   PQgetlength(outcome.result, 0, 0));
	outcome_free(&outcome);
	statement_free(&statement);
}
