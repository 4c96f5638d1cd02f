/*
 * target_metrics.c
 *	  The gauge pgpprof_target_up.
 */
#include "postgres_fe.h"

#include "client/prometheus.h"
#include "client/scrape/target_metrics.h"

static void
append_label(StringInfo text, const char *name, const json_t *given)
{
	appendStringInfo(text, "%s=\"", name);
	for (const char *next = given != NULL ? json_string_value(given) : ""; *next != '\0'; next++)
	{
		if (strchr("\\\"\n", *next) != NULL)
			appendStringInfoChar(text, '\\');
		appendStringInfoChar(text, *next == '\n' ? 'n' : *next);
	}
	appendStringInfoChar(text, '"');
}

/* Prometheus has its own use for "instance". */
static char *
series_of(const Endpoint *endpoint)
{
	json_t *labels = json_loads(endpoint->target, 0, NULL);
	StringInfoData series;

	initStringInfo(&series);
	append_label(&series, "target", json_object_get(labels, "instance"));
	appendStringInfoChar(&series, ',');
	append_label(&series, "service_name", json_object_get(labels, "service_name"));
	json_decref(labels);
	return series.data;
}

void
append_target_metrics(StringInfo text, Fetch *const *fetches, int count)
{
	json_t *targets = json_object();
	const char *name;
	json_t *is_up;

	for (int i = 0; i < count; i++)
		if (fetches[i]->has_finished)
		{
			char *series = series_of(&fetches[i]->endpoint);

			if (!json_is_false(json_object_get(targets, series)))
				json_object_set_new(targets, series, json_boolean(!fetches[i]->failing));
			pfree(series);
		}
	append_metric_head(text, "target_up", "Whether all its endpoints answered.");
	json_object_foreach(targets, name, is_up)
		appendStringInfo(text, "pgpprof_target_up{%s} %d\n", name, json_is_true(is_up));
	json_decref(targets);
}
