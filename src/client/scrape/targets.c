/*
 * targets.c
 *	  The targets that are listed, on the command line or in a targets file.
 */
#include "postgres_fe.h"

#include "client/activity/address.h"
#include "client/scrape/target_line.h"
#include "client/scrape/targets.h"
#include "client/text_lines.h"
#include "common/logging.h"

typedef struct TargetReader
{
	const Options *options;
	int types;
	int cpu_seconds;
	Endpoints *endpoints;
} TargetReader;

/* What comes before /debug/pprof, whether or not the URL has that. */
static char *
path_prefix(CURLU *url)
{
	char *path = url_part(url, CURLUPART_PATH);
	char *end = strstr(path, PPROF_PATH);

	if (end == NULL)
		end = path + strlen(path);
	while (end > path && end[-1] == '/')
		end--;
	*end = '\0';
	return path;
}

/* Frees the endpoint. */
static void
add_endpoint(Endpoints *endpoints, Endpoint endpoint)
{
	if (!endpoints_add(endpoints, &endpoint))
		pg_log_warning("%s has the same labels as an earlier target, and is left out",
					   endpoint.name);
	endpoint_free(&endpoint);
}

/* False if the URL is not UTF-8. */
static bool
add_endpoints(TargetReader *reader, CURLU *url, json_t *own_labels)
{
	char *prefix = path_prefix(url);
	char *instance = url_instance(url, prefix);
	json_t *labels = json_object();
	bool is_text = labels_set(labels, "instance", instance);

	json_object_update(labels, reader->options->labels);
	json_object_update(labels, own_labels);
	for (int i = 0; is_text && i < NPROFILE_TYPES; i++)
		if ((reader->types & 1 << i) != 0)
		{
			char *path = psprintf("%s%s", prefix, profile_types[i].path);

			curl_url_set(url, CURLUPART_PATH, path, 0);
			add_endpoint(
				reader->endpoints,
				endpoint_create(url, instance, labels, &profile_types[i], reader->cpu_seconds));
			pfree(path);
		}
	json_decref(labels);
	pfree(instance);
	pg_free(prefix);
	return is_text;
}

/* A PostgreSQL server has one endpoint, whatever --types says. */
static bool
add_server(TargetReader *reader, const char *url, json_t *own_labels)
{
	char *instance = address_instance(url);
	json_t *labels = json_pack("{ssss}", "instance", instance, "service_name", "postgresql");
	bool valid = labels != NULL;

	if (valid)
	{
		Endpoint endpoint = {pg_strdup(url), psprintf("activity of %s", instance),
							 .seconds = reader->cpu_seconds};

		json_object_update(labels, reader->options->labels);
		json_object_update(labels, own_labels);
		endpoint.target = labels_json(labels);
		labels_set(labels, "__name__", "wall");
		endpoint.labels = labels_json(labels);
		add_endpoint(reader->endpoints, endpoint);
	}
	else
		pg_log_error("a postgresql URL is malformed; write @, / and ? in its parts as %%40, %%2F "
					 "and %%3F");
	json_decref(labels);
	pg_free(instance);
	return valid;
}

static bool
add_service(TargetReader *reader, const char *text, json_t *own_labels)
{
	char *full = psprintf(strstr(text, "://") != NULL ? "%s" : "http://%s", text);
	CURLU *url = url_parse(full);
	bool valid = url != NULL && add_endpoints(reader, url, own_labels);

	curl_url_cleanup(url);
	pfree(full);
	return valid;
}

static bool
add_target(TargetReader *reader, const char *text, json_t *own_labels)
{
	return (address_is_postgresql(text) ? add_server : add_service)(reader, text, own_labels);
}

static const char *
read_target_line(void *reader, char *line)
{
	const char *url;
	json_t *labels = json_object();
	const char *problem = target_line_parse(line, &url, labels);

	if (problem == NULL && url != NULL && !add_target(reader, url, labels))
		problem = "expected an http, https or postgresql URL";
	json_decref(labels);
	return problem;
}

bool
endpoints_read(const Options *options, int cpu_seconds, Endpoints *endpoints)
{
	TargetReader reader = {options, profile_types_option(options->types), cpu_seconds, endpoints};

	*endpoints = (Endpoints){0};
	for (int i = 0; i < options->narguments; i++)
		if (!add_target(&reader, options->arguments[i], options->labels))
			usage_error("target %d is not an http, https or postgresql URL", i + 1);
	if (options->targets == NULL || text_lines_read(options->targets, read_target_line, &reader))
		return true;
	endpoints_free(endpoints);
	return false;
}
