/*
 * targets.c
 *	  The endpoints to scrape.
 */
#include "postgres_fe.h"

#include <curl/curl.h>

#include "client/files.h"
#include "client/scrape/targets.h"
#include "common/logging.h"

#define PPROF_PATH "/debug/pprof"
#define BLANKS " \t"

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

static void
add_endpoints(TargetReader *reader, CURLU *url, const Labels *own_labels)
{
	char *host = url_part(url, CURLUPART_HOST);
	char *port = url_part(url, CURLUPART_PORT);
	char *prefix = path_prefix(url);
	char *instance = psprintf("%s:%s%s", host, port, prefix);
	Labels labels = {0};

	labels_set(&labels, "instance", instance);
	labels_set_all(&labels, &reader->options->labels);
	labels_set_all(&labels, own_labels);
	for (size_t i = 0; i < lengthof(profile_types); i++)
	{
		const ProfileType *type = &profile_types[i];

		if (!reader->wanted[i])
			continue;
		labels_set(&labels, "__name__", type->label);
		add_endpoint(reader->endpoints,
					 (Endpoint){endpoint_url(url, prefix, type, reader->cpu_seconds),
								psprintf("%s of %s", type->option, instance), pg_strdup(instance),
								labels_json(&labels), type->cumulative,
								type->timed ? reader->cpu_seconds : 0});
	}
	labels_free(&labels);
	pfree(instance);
	pg_free(prefix);
	pg_free(port);
	pg_free(host);
}

static bool
add_target(TargetReader *reader, const char *text, const Labels *own_labels)
{
	char *full = psprintf(strstr(text, "://") != NULL ? "%s" : "http://%s", text);
	CURLU *url = curl_url();
	bool valid =
		(pg_strncasecmp(full, "http://", 7) == 0 || pg_strncasecmp(full, "https://", 8) == 0) &&
		curl_url_set(url, CURLUPART_URL, full, 0) == CURLUE_OK;

	if (valid)
		add_endpoints(reader, url, own_labels);
	curl_url_cleanup(url);
	pfree(full);
	return valid;
}

/* Ends the next word in place, without its double quotes; NULL at a comment or the line's end. */
static char *
take_word(char **line, bool *unclosed)
{
	char *word = *line + strspn(*line, BLANKS);
	char *out = word;
	char *in = word;

	if (*word == '\0' || *word == '#')
		return NULL;
	for (; *in != '\0' && (*unclosed || strchr(BLANKS, *in) == NULL); in++)
	{
		if (*in == '"')
			*unclosed = !*unclosed;
		else
			*out++ = *in;
	}
	*line = *in != '\0' ? in + 1 : in;
	*out = '\0';
	return word;
}

/* Returns the problem, or NULL. */
static const char *
read_target_line(TargetReader *reader, char *line)
{
	bool unclosed = false;
	const char *url = take_word(&line, &unclosed);
	const char *problem = NULL;
	Labels labels = {0};

	for (const char *pair; (pair = take_word(&line, &unclosed)) != NULL;)
		if (!labels_set_pair(&labels, pair))
			problem = "expected NAME=VALUE after the URL";
	if (unclosed)
		problem = "a quote is not closed";
	if (url != NULL && problem == NULL && !add_target(reader, url, &labels))
		problem = "expected an http or https URL";
	labels_free(&labels);
	return problem;
}

static bool
read_targets_file(TargetReader *reader, const char *path)
{
	struct stat status;
	size_t size;
	char *text = file_read(path, &size, &status);
	const char *problem = NULL;
	char *line = text;
	int number = 0;

	if (text == NULL)
		return false;
	if (strncmp(line, "\xef\xbb\xbf", 3) == 0)
		line += 3;
	while (problem == NULL && line < text + size)
	{
		char *end = line + strcspn(line, "\r\n");
		char *next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : 1);

		number++;
		if (*end == '\0' && end < text + size)
			problem = "it is not UTF-8 text";
		*end = '\0';
		if (problem == NULL)
			problem = read_target_line(reader, line);
		line = next;
	}
	if (problem != NULL)
		pg_log_error("%s, line %d: %s", path, number, problem);
	pfree(text);
	return problem == NULL;
}

bool
endpoints_read(const Options *options, int cpu_seconds, Endpoints *endpoints)
{
	TargetReader reader = {.options = options, .cpu_seconds = cpu_seconds, .endpoints = endpoints};

	*endpoints = (Endpoints){0};
	choose_types(&reader);
	for (int i = 0; i < options->narguments; i++)
		if (!add_target(&reader, options->arguments[i], &(Labels){0}))
			usage_error("target %d is not an http or https URL", i + 1);
	if (options->targets == NULL || read_targets_file(&reader, options->targets))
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
