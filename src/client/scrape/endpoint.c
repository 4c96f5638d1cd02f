/*
 * endpoint.c
 *	  Where one type of profile is to be had from one target, and sets of those.
 */
#include "postgres_fe.h"

#include "client/options.h"
#include "client/scrape/endpoint.h"

const ProfileType profile_types[NPROFILE_TYPES] = {
	{"cpu", "cpu", "process_cpu", PPROF_PATH "/profile", .timed = true},
	{"heap", "memory", "memory", PPROF_PATH "/heap", .cumulative = true},
	{"mutex", "mutex", "mutex", PPROF_PATH "/mutex", .cumulative = true},
	{"block", "block", "block", PPROF_PATH "/block", .cumulative = true},
	{"goroutine", "goroutine", "goroutines", PPROF_PATH "/goroutine"},
};

int
profile_types_option(const char *list)
{
	int types = 0;

	do
	{
		size_t length = strcspn(list, ",");
		int type = 0;

		while (type < NPROFILE_TYPES && (strlen(profile_types[type].option) != length ||
										 strncmp(profile_types[type].option, list, length) != 0))
			type++;
		if (type == NPROFILE_TYPES)
			usage_error("--types takes cpu, heap, mutex, block and goroutine, not \"%.*s\"",
						(int) length, list);
		types |= 1 << type;
		list += length;
	} while (*list++ == ',');
	return types;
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

static char *
place_of(CURLU *url)
{
	char *path = url_part(url, CURLUPART_PATH);
	char *query = url_part(url, CURLUPART_QUERY);
	char *instance = url_instance(url, path);
	char *place = psprintf("%s?%s", instance, query);

	pfree(instance);
	pg_free(query);
	pg_free(path);
	return place;
}

Endpoint
endpoint_create(CURLU *url, const char *instance, json_t *labels, const ProfileType *type,
				int cpu_seconds)
{
	json_t *typed = json_copy(labels);
	char seconds[sizeof("-2147483648")];
	Endpoint endpoint = {
		.name = psprintf("%s of %s", type->option, instance),
		.target = labels_json(labels),
		.cumulative = type->cumulative,
		.seconds = type->timed ? cpu_seconds : 0,
	};

	labels_set(typed, "__name__", type->label);
	endpoint.labels = labels_json(typed);
	json_decref(typed);

	drop_profile_parameters(url);
	endpoint.place = place_of(url);
	snprintf(seconds, sizeof(seconds), "%d", cpu_seconds);
	if (type->timed)
		url_add_parameter(url, "seconds", seconds);
	endpoint.url = url_part(url, CURLUPART_URL);
	return endpoint;
}

Endpoint
endpoint_copy(const Endpoint *endpoint)
{
	Endpoint copy = *endpoint;

	copy.url = pg_strdup(endpoint->url);
	copy.name = pg_strdup(endpoint->name);
	copy.target = pg_strdup(endpoint->target);
	copy.labels = pg_strdup(endpoint->labels);
	copy.place = endpoint->place != NULL ? pg_strdup(endpoint->place) : NULL;
	return copy;
}

void
endpoint_free(Endpoint *endpoint)
{
	pg_free(endpoint->url);
	pg_free(endpoint->name);
	pg_free(endpoint->target);
	pg_free(endpoint->labels);
	pg_free(endpoint->place);
}

bool
endpoints_add(Endpoints *endpoints, const Endpoint *endpoint)
{
	int count = endpoints->count;

	if (endpoints_find(endpoints, endpoint->labels) >= 0)
		return false;
	if (count == 0)
		endpoints->numbers = json_object();

	/* The array is full at each power of two. */
	if ((count & (count - 1)) == 0)
		endpoints->items = pg_realloc(endpoints->items, sizeof(Endpoint) * Max(2 * count, 1));
	json_object_set_new_nocheck(endpoints->numbers, endpoint->labels, json_integer(count));
	endpoints->items[endpoints->count++] = endpoint_copy(endpoint);
	return true;
}

int
endpoints_find(const Endpoints *endpoints, const char *labels)
{
	const json_t *number = json_object_get(endpoints->numbers, labels);

	return number != NULL ? (int) json_integer_value(number) : -1;
}

void
endpoints_free(Endpoints *endpoints)
{
	for (int i = 0; i < endpoints->count; i++)
		endpoint_free(&endpoints->items[i]);
	pg_free(endpoints->items);
	json_decref(endpoints->numbers);
	*endpoints = (Endpoints){0};
}
