/*
 * targets.c
 *	  The endpoints to scrape.
 */
#include "postgres_fe.h"

#include <curl/curl.h>

#include "client/activity/address.h"
#include "client/scrape/target_line.h"
#include "client/scrape/targets.h"
#include "client/text_lines.h"
#include "common/logging.h"

#define PPROF_PATH "/debug/pprof"

typedef struct ProfileType
{
	const char *option;
	const char *path;
	const char *label;
	bool cumulative;
	bool timed;
} ProfileType;

static const ProfileType profile_types[] = {
	{"cpu", "profile", "process_cpu", false, true},
	{"heap", "heap", "memory", true, false},
	{"mutex", "mutex", "mutex", true, false},
	{"block", "block", "block", true, false},
	{"goroutine", "goroutine", "goroutines", false, false},
};

typedef struct TargetReader
{
	const Options *options;
	bool wanted[lengthof(profile_types)];
	int cpu_seconds;
	Endpoints *endpoints;
} TargetReader;

static void
choose_types(TargetReader *reader)
{
	const char *next = reader->options->types;

	do
	{
		size_t length = strcspn(next, ",");
		size_t type = 0;

		while (type < lengthof(profile_types) &&
			   (strlen(profile_types[type].option) != length ||
				strncmp(profile_types[type].option, next, length) != 0))
			type++;
		if (type == lengthof(profile_types))
			usage_error("--types takes cpu, heap, mutex, block and goroutine, not \"%.*s\"",
						(int) length, next);
		reader->wanted[type] = true;
		next += length;
	} while (*next++ == ',');
}

/* A part of a URL, which the caller frees; empty if it is not there. */
static char *
url_part(CURLU *url, CURLUPart part)
{
	char *own = NULL;
	char *copy = pg_strdup(
		curl_url_get(url, part, &own, part == CURLUPART_PORT ? CURLU_DEFAULT_PORT : 0) == CURLUE_OK
			? own
			: "");

	curl_free(own);
	return copy;
}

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

static bool
is_parameter(const char *text, const char *name)
{
	return strcspn(text, "=") == strlen(name) && strncmp(text, name, strlen(name)) == 0;
}

/*
 * A pasted URL may have parameters that change what every endpoint answers:
 * Go gives a delta for "seconds", and text for "debug".  Others are kept.
 */
static void
drop_profile_parameters(CURLU *url)
{
	char *query = url_part(url, CURLUPART_QUERY);
	char *rest = query;

	curl_url_set(url, CURLUPART_QUERY, NULL, 0);
	for (const char *parameter; (parameter = strsep(&rest, "&")) != NULL;)
		if (*parameter != '\0' && !is_parameter(parameter, "seconds") &&
			!is_parameter(parameter, "debug"))
			curl_url_set(url, CURLUPART_QUERY, parameter, CURLU_APPENDQUERY);
	pg_free(query);
}

/* Two endpoints with the same labels would be subtracted from each other. */
static void
add_endpoint(Endpoints *endpoints, Endpoint endpoint)
{
	for (int i = 0; i < endpoints->count; i++)
		if (strcmp(endpoints->items[i].labels, endpoint.labels) == 0)
		{
			pg_log_warning("%s has the same labels as an earlier target, and is left out",
						   endpoint.name);
			endpoint_free(&endpoint);
			return;
		}
	endpoints->items = pg_realloc(endpoints->items, sizeof(Endpoint) * (endpoints->count + 1));
	endpoints->items[endpoints->count++] = endpoint;
}

static char *
endpoint_url(CURLU *target, const char *prefix, const ProfileType *type, int seconds)
{
	CURLU *url = curl_url_dup(target);
	char *path = psprintf("%s" PPROF_PATH "/%s", prefix, type->path);
	char *query = psprintf("seconds=%d", seconds);
	char *text;

	curl_url_set(url, CURLUPART_PATH, path, 0);
	if (type->timed)
		curl_url_set(url, CURLUPART_QUERY, query, CURLU_APPENDQUERY);
	text = url_part(url, CURLUPART_URL);
	curl_url_cleanup(url);
	pfree(path);
	pfree(query);
	return text;
}

/* False if the URL is not UTF-8. */
static bool
add_endpoints(TargetReader *reader, CURLU *url, json_t *own_labels)
{
	char *host = url_part(url, CURLUPART_HOST);
	char *port = url_part(url, CURLUPART_PORT);
	char *prefix = path_prefix(url);
	char *instance = psprintf("%s:%s%s", host, port, prefix);
	json_t *labels = json_object();
	bool is_text = labels_set(labels, "instance", instance);
	char *target;

	drop_profile_parameters(url);
	json_object_update(labels, reader->options->labels);
	json_object_update(labels, own_labels);
	target = labels_json(labels);
	for (size_t i = 0; is_text && i < lengthof(profile_types); i++)
	{
		const ProfileType *type = &profile_types[i];

		if (!reader->wanted[i])
			continue;
		labels_set(labels, "__name__", type->label);
		add_endpoint(reader->endpoints,
					 (Endpoint){endpoint_url(url, prefix, type, reader->cpu_seconds),
								psprintf("%s of %s", type->option, instance), pg_strdup(target),
								labels_json(labels), type->cumulative,
								type->timed ? reader->cpu_seconds : 0});
	}
	json_decref(labels);
	pfree(target);
	pfree(instance);
	pg_free(prefix);
	pg_free(port);
	pg_free(host);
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
	CURLU *url = curl_url();
	bool valid =
		(pg_strncasecmp(full, "http://", 7) == 0 || pg_strncasecmp(full, "https://", 8) == 0) &&
		curl_url_set(url, CURLUPART_URL, full, 0) == CURLUE_OK &&
		add_endpoints(reader, url, own_labels);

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
		problem = "expected an http or https URL";
	json_decref(labels);
	return problem;
}

bool
endpoints_read(const Options *options, int cpu_seconds, Endpoints *endpoints)
{
	TargetReader reader = {.options = options, .cpu_seconds = cpu_seconds, .endpoints = endpoints};

	*endpoints = (Endpoints){0};
	choose_types(&reader);
	for (int i = 0; i < options->narguments; i++)
		if (!add_target(&reader, options->arguments[i], options->labels))
			usage_error("target %d is not an http or https URL", i + 1);
	if (options->targets == NULL || text_lines_read(options->targets, read_target_line, &reader))
		return true;

	for (int i = 0; i < endpoints->count; i++)
		endpoint_free(&endpoints->items[i]);
	pg_free(endpoints->items);
	return false;
}

void
endpoint_free(Endpoint *endpoint)
{
	pg_free(endpoint->url);
	pfree(endpoint->name);
	pg_free(endpoint->target);
	pfree(endpoint->labels);
}
