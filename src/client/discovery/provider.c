/*
 * provider.c
 *	  Publishing what a provider has found, and what went wrong.
 */
#include "postgres_fe.h"

#include "client/discovery/provider.h"
#include "client/process.h"

void
provider_publish(Provider *provider, const char *key, json_t *endpoints)
{
	json_t *before = json_object_get(provider->groups, key);
	bool is_empty = json_array_size(endpoints) == 0;

	if (is_empty ? before != NULL : !json_equal(before, endpoints))
	{
		pthread_mutex_lock(&provider->lock);
		if (is_empty)
			json_object_del(provider->groups, key);
		else
			json_object_set_nocheck(provider->groups, key, endpoints);
		pthread_mutex_unlock(&provider->lock);
		provider->has_changed = true;
	}
	json_decref(endpoints);
}

void
provider_retain(Provider *provider, const json_t *keys)
{
	const char *key;
	json_t *endpoints;
	void *next;

	json_object_foreach_safe(provider->groups, next, key, endpoints)
		if (json_object_get(keys, key) == NULL)
			provider_publish(provider, key, NULL);
}

void
provider_report(Provider *provider, char *problem)
{
	if (problem != NULL && !provider->is_failing && !stop_requested)
		log_message(PG_LOG_ERROR, provider->name,
					&(DbMessage){.text = problem,
								 .detail = json_object_size(provider->groups) > 0
											   ? "Its targets stay as they were."
											   : NULL});
	else if (problem == NULL && provider->is_failing)
		pg_log_info("%s: answering again", provider->name);
	provider->is_failing = problem != NULL;
	pg_free(problem);
}

void
provider_warn(Provider *provider, const char *subject, const char *problem)
{
	char *left_out = psprintf("%s is left out", subject);

	repeats_log(&provider->log, PG_LOG_WARNING, left_out,
				&(DbMessage){.text = unconstify(char *, problem)});
	pfree(left_out);
}
