/*
 * candidate.c
 *	  From the labels of a target that was found to an endpoint to scrape.
 *
 * The URL is put together from checked parts, so that no label but __address__
 * can choose the host, and none can choose a scheme other than HTTP's.
 */
#include "postgres_fe.h"

#include "client/discovery/candidate.h"
#include "client/text.h"

#define PARAMETER_PREFIX "__param_"

/* An endpoint's url, place, name, target, labels, cumulative and seconds, and then its rank. */
#define PACKED_ENDPOINT "[sssssbis]"
#define PACKED_RANK 7

static const char *
set_origin(CURLU *url, const json_t *labels)
{
	const char *scheme = labels_get(labels, "__scheme__");
	const char *address = labels_get(labels, "__address__");
	char *origin;
	bool is_valid;

	if (strcmp(scheme, "http") != 0 && strcmp(scheme, "https") != 0)
		return "its scheme is neither http nor https";
	origin = psprintf("%s://%s", scheme, address);
	is_valid = *address != '\0' && strpbrk(address, "/\\?#@") == NULL &&
			   curl_url_set(url, CURLUPART_URL, origin, 0) == CURLUE_OK;
	pfree(origin);
	return is_valid ? NULL : "its address is not HOST:PORT";
}

static const char *
set_path_and_query(CURLU *url, json_t *labels)
{
	char *path = psprintf("%s%s", labels_get(labels, "__profile_path_prefix__"),
						  labels_get(labels, "__profile_path__"));
	bool is_valid = curl_url_set(url, CURLUPART_PATH, path, CURLU_URLENCODE) == CURLUE_OK;
	const char *name;
	json_t *value;

	json_object_foreach(labels, name, value)
		if (starts_with(name, PARAMETER_PREFIX))
			is_valid &=
				url_add_parameter(url, name + strlen(PARAMETER_PREFIX), json_string_value(value));
	pfree(path);
	return is_valid ? NULL : "its path or parameters make no URL";
}

/* Of the names that start with two underscores, the store has a use for these two. */
static json_t *
stored_labels(json_t *labels)
{
	json_t *stored = json_object();
	const char *name;
	json_t *value;

	json_object_foreach(labels, name, value)
		if (!starts_with(name, "__") || strcmp(name, "__tenant__") == 0 ||
			strcmp(name, "__gaps__") == 0)
			json_object_set(stored, name, value);
	return stored;
}

static const char *
append_endpoint(const DiscoveryConfig *config, CURLU *url, json_t *labels, const ProfileType *type,
				const char *rank, json_t *endpoints)
{
	char *instance = url_instance(url, labels_get(labels, "__profile_path_prefix__"));
	json_t *stored = stored_labels(labels);
	Endpoint endpoint;
	int status;

	if (*labels_get(stored, "instance") == '\0')
		labels_set(stored, "instance", instance);
	endpoint = endpoint_create(url, instance, stored, type, config->cpu_seconds);

	/* godeltaprof's endpoints have subtracted already. */
	endpoint.cumulative &= strstr(labels_get(labels, "__profile_path__"), "/delta_") == NULL;
	status =
		json_array_append_new(endpoints, json_pack(PACKED_ENDPOINT, endpoint.url, endpoint.place,
												   endpoint.name, endpoint.target, endpoint.labels,
												   endpoint.cumulative, endpoint.seconds, rank));
	endpoint_free(&endpoint);
	json_decref(stored);
	pfree(instance);
	return status == 0 ? NULL : "its URL is not UTF-8 text";
}

const char *
candidate_add(const DiscoveryConfig *config, const json_t *found, const ProfileType *type,
			  const char *rank, json_t *endpoints)
{
	json_t *labels = json_pack("{ssss}", "__scheme__", "http", "__profile_path__", type->path);
	CURLU *url = curl_url();
	RelabelResult result;
	const char *problem = NULL;

	json_object_update(labels, unconstify(json_t *, found));
	labels_set(labels, "__name__", type->label);
	result = config->rules != NULL ? relabel_apply(config->rules, labels) : RELABEL_KEPT;
	if (result == RELABEL_TOO_COSTLY)
		problem = "its labels are too much for a relabel rule";
	else if (result == RELABEL_KEPT)
	{
		problem = set_origin(url, labels);
		if (problem == NULL)
			problem = set_path_and_query(url, labels);
		if (problem == NULL)
			problem = append_endpoint(config, url, labels, type, rank, endpoints);
	}
	curl_url_cleanup(url);
	json_decref(labels);
	return problem;
}

const char *
candidate_add_all(const DiscoveryConfig *config, const json_t *labels, json_t *endpoints)
{
	const char *problem = NULL;

	for (int i = 0; problem == NULL && i < NPROFILE_TYPES; i++)
		if ((config->types & 1 << i) != 0)
			problem = candidate_add(config, labels, &profile_types[i], "", endpoints);
	return problem;
}

Endpoint
candidate_endpoint(json_t *candidate)
{
	Endpoint endpoint = {.is_discovered = true};
	const char *rank;
	int cumulative;

	json_unpack(candidate, PACKED_ENDPOINT, &endpoint.url, &endpoint.place, &endpoint.name,
				&endpoint.target, &endpoint.labels, &cumulative, &endpoint.seconds, &rank);
	endpoint.cumulative = cumulative;
	return endpoint;
}

const char *
candidate_rank(const json_t *candidate)
{
	return json_string_value(json_array_get(candidate, PACKED_RANK));
}

void
candidate_set_address(json_t *labels, const char *ip, const char *port)
{
	char *address = psprintf(strchr(ip, ':') != NULL ? "[%s]:%s" : "%s:%s", ip, port);

	labels_set(labels, "__address__", address);
	pfree(address);
}
