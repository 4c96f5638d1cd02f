/*
 * discovery.c
 *	  libFuzzer's target for target groups, pods and relabel rules.
 *
 * An input is a line of rules, and then target groups or a pod.
 */
#include "postgres_fe.h"

#include "client/discovery/candidate.h"
#include "client/discovery/groups.h"
#include "client/discovery/pods.h"

extern int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static RelabelRules *
read_rules(const char *bytes, size_t size)
{
	char *problem = NULL;
	json_t *configs = parse_json(bytes, size, 0, &problem);
	RelabelRules *rules = configs != NULL ? relabel_compile(configs, &problem) : NULL;

	json_decref(configs);
	pg_free(problem);
	return rules;
}

/* Whatever was found, it is asked by HTTP, and with no credentials of its own. */
static void
check_endpoints(json_t *groups)
{
	const char *key;
	json_t *group;
	json_t *candidate;
	size_t i;

	json_object_foreach(groups, key, group)
		json_array_foreach(group, i, candidate)
		{
			const char *url = candidate_endpoint(candidate).url;
			const char *host = strstr(url, "://") + 3;

			if (strncmp(url, "http", 4) != 0 || host[strcspn(host, "/@")] != '/')
				abort();
		}
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const char *bytes = (const char *) data;
	const char *newline = memchr(bytes, '\n', size);
	size_t split = newline != NULL ? (size_t) (newline - bytes) : 0;
	Options options = {.labels = json_object()};
	DiscoveryConfig config = {&options, (1 << NPROFILE_TYPES) - 1, 1, read_rules(bytes, split)};
	Provider provider = {&config, .lock = PTHREAD_MUTEX_INITIALIZER, .groups = json_object()};
	json_t *pod = json_loadb(bytes + split, size - split, JSON_ALLOW_NUL, NULL);

	pg_logging_set_level(PG_LOG_OFF);
	pg_free(groups_publish(&provider, "__meta_url", "here", bytes + split, size - split));
	provider_publish(&provider, "pod", pod_endpoints(&provider, pod));
	check_endpoints(provider.groups);
	repeats_flush(&provider.log);
	if (config.rules != NULL)
		relabel_free(config.rules);
	json_decref(pod);
	json_decref(provider.groups);
	json_decref(options.labels);
	return 0;
}
