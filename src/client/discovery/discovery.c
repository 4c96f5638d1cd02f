/*
 * discovery.c
 *	  Running the providers, and merging what they find.
 */
#include "postgres_fe.h"

#include "client/clock.h"
#include "client/discovery/candidate.h"
#include "client/discovery/discovery.h"
#include "client/discovery/groups.h"
#include "client/files.h"
#include "client/process.h"
#include "client/prometheus.h"

#define LONGEST_PAUSE_SECONDS 30
#define GATHER_SECONDS 1
#define LAST_WAIT_SECONDS 2
#define NAP_MICROSECONDS 50000

struct Discovery
{
	DiscoveryConfig config;
	double collected_at;
	Repeats log;
	int count;
	Provider providers[FLEXIBLE_ARRAY_MEMBER];
};

static RelabelRules *
read_rules(const char *path)
{
	struct stat status;
	size_t size;
	char *bytes = file_read(path, &size, &status);
	char *problem = NULL;
	json_t *configs;
	RelabelRules *rules;

	if (bytes == NULL)
		exit(EXIT_FAILURE);
	configs = parse_json(bytes, size, JSON_REJECT_DUPLICATES, &problem);
	pfree(bytes);
	rules = configs != NULL ? relabel_compile(configs, &problem) : NULL;
	json_decref(configs);
	if (rules == NULL)
		pg_fatal("%s: %s", path, problem);
	return rules;
}

static void
require(bool is_given, const char *name, bool is_met, const char *needed)
{
	if (is_given && !is_met)
		usage_error("--%s needs %s", name, needed);
}

static void
check_options(const Options *options, bool has_providers)
{
	bool has_pods = options->kubernetes != NULL;

	require(options->relabel != NULL, "relabel", has_providers,
			"--kubernetes, --file-sd, --http-sd or --dns-sd");
	require(options->sd_headers.count > 0, "sd-header", options->http_sd.count > 0, "--http-sd");
	require(options->sd_cacert != NULL, "sd-cacert", options->http_sd.count > 0, "--http-sd");
	require(options->namespaces.count > 0, "namespace", has_pods, "--kubernetes");
	require(options->pod_selector != NULL, "pod-selector", has_pods, "--kubernetes");
	require(options->node != NULL, "node", has_pods, "--kubernetes");
	require(options->kubernetes_api != NULL, "kubernetes-api", has_pods, "--kubernetes");
	require(options->service_account != NULL, "service-account", has_pods, "--kubernetes");

	/* Whoever may create a pod anywhere could ask to be scraped, and so be sent the secret. */
	require(options->headers.count > 0 && has_pods, "header", options->namespaces.count > 0,
			"--namespace with --kubernetes, to say whose pods may be sent it");
}

static void
add_providers(Discovery *discovery, OptionList places, void (*prepare)(Provider *))
{
	for (int i = 0; i < places.count; i++)
	{
		Provider *provider = &discovery->providers[discovery->count++];

		provider->config = &discovery->config;
		provider->place = places.items[i];
		provider->pause_seconds = Min(discovery->config.cpu_seconds, LONGEST_PAUSE_SECONDS);
		provider->memory = json_object();
		provider->groups = json_object();
		pthread_mutex_init(&provider->lock, NULL);
		prepare(provider);
	}
}

Discovery *
discovery_create(const Options *options, int cpu_seconds)
{
	OptionList namespaces = options->namespaces.count > 0
								? options->namespaces
								: (OptionList){(char *[]){NULL}, options->kubernetes != NULL};
	int count =
		namespaces.count + options->file_sd.count + options->http_sd.count + options->dns_sd.count;
	Discovery *discovery;

	check_options(options, count > 0);
	if (count == 0)
		return NULL;
	discovery = pg_malloc0(offsetof(Discovery, providers) + sizeof(Provider) * count);
	discovery->config = (DiscoveryConfig){
		.options = options,
		.types = profile_types_option(options->types),
		.cpu_seconds = cpu_seconds,
		.rules = options->relabel != NULL ? read_rules(options->relabel) : NULL,
		.http = http_access_create("sd-", options->sd_headers, options->sd_cacert),
	};
	add_providers(discovery, namespaces, kubernetes_prepare);
	add_providers(discovery, options->file_sd, file_sd_prepare);
	add_providers(discovery, options->http_sd, http_sd_prepare);
	add_providers(discovery, options->dns_sd, dns_sd_prepare);
	return discovery;
}

static void *
run_provider(void *data)
{
	Provider *provider = data;

	while (!stop_requested)
	{
		double due;

		provider->refresh(provider);
		if (provider->config->options->once != NULL)
			break;
		due = monotonic_seconds() + provider->pause_seconds;
		while (!stop_requested && monotonic_seconds() < due)
			pg_usleep(NAP_MICROSECONDS);
	}
	provider->has_ended = true;
	return NULL;
}

bool
discovery_start(Discovery *discovery)
{
	bool all_good = true;

	for (int i = 0; i < discovery->count; i++)
		start_thread(run_provider, &discovery->providers[i]);
	for (int i = 0; discovery->config.options->once != NULL && i < discovery->count; i++)
	{
		while (!discovery->providers[i].has_ended && !stop_requested)
			pg_usleep(NAP_MICROSECONDS);
		all_good &= !discovery->providers[i].is_failing;
	}
	return all_good;
}

bool
discovery_has_news(Discovery *discovery)
{
	bool has_news = false;

	for (int i = 0; i < discovery->count; i++)
		has_news |= discovery->providers[i].has_changed;
	return has_news && monotonic_seconds() >= discovery->collected_at + GATHER_SECONDS;
}

/* The first to be found at a place keeps it, unless another outranks it. */
static void
claim_places(Provider *provider, json_t *by_place)
{
	const char *key;
	json_t *group;
	json_t *candidate;
	size_t i;

	pthread_mutex_lock(&provider->lock);
	provider->has_changed = false;
	json_object_foreach(provider->groups, key, group)
		json_array_foreach(group, i, candidate)
		{
			const char *place = candidate_endpoint(candidate).place;
			const json_t *rival = json_object_get(by_place, place);

			if (rival == NULL || strcmp(candidate_rank(candidate), candidate_rank(rival)) > 0)
				json_object_set(by_place, place, candidate);
		}
	pthread_mutex_unlock(&provider->lock);
}

void
discovery_collect(Discovery *discovery, Endpoints *endpoints)
{
	json_t *by_place = json_object();
	const char *place;
	json_t *candidate;

	for (int i = 0; i < discovery->count; i++)
		claim_places(&discovery->providers[i], by_place);
	for (int i = 0; i < endpoints->count; i++)
		if (endpoints->items[i].place != NULL)
			json_object_del(by_place, endpoints->items[i].place);
	json_object_foreach(by_place, place, candidate)
	{
		Endpoint endpoint = candidate_endpoint(candidate);

		if (!endpoints_add(endpoints, &endpoint))
			repeats_log(
				&discovery->log, PG_LOG_WARNING, endpoint.name,
				&(DbMessage){.text = "it has the labels of another target, and is left out"});
	}
	json_decref(by_place);
	discovery->collected_at = monotonic_seconds();
}

void
discovery_append_metrics(const Discovery *discovery, StringInfo text)
{
	int failing = 0;

	for (int i = 0; i < discovery->count; i++)
		failing += discovery->providers[i].is_failing;
	append_metric(text, "discovery_failing", failing, "Places to find targets in that fail.");
}

/* A thread should be out of the TLS library before the program exits; a name lookup may stay. */
void
discovery_finish(Discovery *discovery)
{
	double deadline = monotonic_seconds() + LAST_WAIT_SECONDS;

	for (int i = 0; i < discovery->count; i++)
		while (!discovery->providers[i].has_ended && monotonic_seconds() < deadline)
			pg_usleep(NAP_MICROSECONDS);
}
