/*
 * kubernetes.c
 *	  Following the running pods of a namespace, or of all.
 *
 * It lists them a page at a time, and then watches from the list's resource
 * version.  A watch that ends is resumed from the last version seen.  After any
 * failure it lists again, and until that is complete no pod is forgotten.  The
 * provider's memory has the "url" of its pods, and the "version" to watch from.
 */
#include "postgres_fe.h"

#include "client/discovery/groups.h"
#include "client/discovery/pods.h"
#include "client/discovery/request.h"
#include "client/scrape/url.h"

#define SERVICE_ACCOUNT "/var/run/secrets/kubernetes.io/serviceaccount"
#define PODS_PER_PAGE 500
#define MAX_TOKEN_BYTES 16384
#define MAX_MESSAGE_BYTES 400
#define LIST_SECONDS 90
#define WATCH_SECONDS 300
#define FIRST_PAUSE_SECONDS 0.5
#define LONGEST_PAUSE_SECONDS 15
#define HTTP_GONE 410

typedef struct Watch
{
	Provider *provider;
	char *problem;
} Watch;

static char *
account_file(const Options *options, const char *name)
{
	return psprintf("%s/%s",
					options->service_account != NULL ? options->service_account : SERVICE_ACCOUNT,
					name);
}

/* Read for each request, since the kubelet replaces it. */
static char *
add_token(const Options *options, HttpAccess *http)
{
	char *path = account_file(options, "token");
	FILE *file = fopen(path, "r");
	char *problem = file == NULL ? psprintf("could not read \"%s\": %m", path) : NULL;
	char header[MAX_TOKEN_BYTES] = "Authorization: Bearer ";
	size_t start = strlen(header);

	if (file != NULL && fgets(header + start, (int) (sizeof(header) - start), file) == NULL)
		problem = psprintf("\"%s\" has no token", path);
	header[strcspn(header, "\r\n")] = '\0';
	http->headers = curl_slist_append(NULL, header);
	if (file != NULL)
		fclose(file);
	pfree(path);
	return problem;
}

/* A refusal is a Status, whose message says which right is missing.  Frees the problem. */
static char *
explain(char *problem, const json_t *status)
{
	const char *message = labels_get(status, "message");
	char *explained = psprintf("%s%s%.*s", problem, *message != '\0' ? ": " : "",
							   (int) Min(strcspn(message, "\r\n\033"), MAX_MESSAGE_BYTES), message);

	pfree(problem);
	return explained;
}

/* Plain HTTP is for kubectl proxy, which has credentials of its own. */
static char *
ask(Provider *provider, CURLU *url, GetRequest request, StringInfo body)
{
	const Options *options = provider->config->options;
	char *text = url_part(url, CURLUPART_URL);
	char *ca_file = account_file(options, "ca.crt");
	HttpAccess http = {.ca_file = ca_file};
	char *problem = strncmp(text, "https:", 6) == 0 ? add_token(options, &http) : NULL;

	request.url = text;
	request.http = &http;
	if (problem == NULL && (problem = request_get(&request, body)) != NULL)
	{
		json_t *status = json_loadb(body->data, body->len, 0, NULL);

		problem = explain(problem, http_echoes_header(&http, body->data) ? NULL : status);
		json_decref(status);
	}
	curl_slist_free_all(http.headers);
	pfree(ca_file);
	pg_free(text);
	return problem;
}

static char *
get_page(Provider *provider, const char *continuation, json_t **page)
{
	CURLU *url = url_parse(labels_get(provider->memory, "url"));
	StringInfoData body;
	char *problem;

	initStringInfo(&body);
	url_add_parameter(url, "limit", CppAsString2(PODS_PER_PAGE));
	if (*continuation != '\0')
		url_add_parameter(url, "continue", continuation);
	problem = ask(provider, url, (GetRequest){.timeout_seconds = LIST_SECONDS}, &body);
	*page = problem == NULL ? parse_json(body.data, body.len, JSON_ALLOW_NUL, &problem) : NULL;
	if (problem == NULL && (strcmp(labels_get(*page, "kind"), "PodList") != 0 ||
							*text_at(*page, "metadata", "resourceVersion") == '\0'))
		problem = pg_strdup("the answer is not a list of pods");
	pfree(body.data);
	curl_url_cleanup(url);
	return problem;
}

static char *
list_pods(Provider *provider)
{
	json_t *seen = json_object();
	json_t *page = NULL;
	char *problem;

	do
	{
		json_t *previous = page;
		json_t *pod;
		size_t i;

		problem = get_page(provider, text_at(previous, "metadata", "continue"), &page);
		json_decref(previous);
		json_array_foreach(problem == NULL ? json_object_get(page, "items") : NULL, i, pod)
		{
			const char *uid = text_at(pod, "metadata", "uid");

			provider_publish(provider, uid, pod_endpoints(provider, pod));
			json_object_set_new(seen, uid, json_null());
		}
	} while (problem == NULL && *text_at(page, "metadata", "continue") != '\0');
	if (problem == NULL)
	{
		provider_retain(provider, seen);
		labels_put(provider->memory, "version", text_at(page, "metadata", "resourceVersion"));
	}
	json_decref(page);
	json_decref(seen);
	return problem;
}

/* A version that has expired is no failure, but it too takes a new list. */
static bool
read_event(void *data, const char *line, size_t size)
{
	Watch *watch = data;
	Provider *provider = watch->provider;
	json_t *event = parse_json(line, size, JSON_ALLOW_NUL, &watch->problem);
	const char *type = labels_get(event, "type");
	json_t *object = json_object_get(event, "object");
	const char *uid = text_at(object, "metadata", "uid");
	bool is_sound = true;

	if (strcmp(type, "ADDED") == 0 || strcmp(type, "MODIFIED") == 0)
		provider_publish(provider, uid, pod_endpoints(provider, object));
	else if (strcmp(type, "DELETED") == 0)
		provider_publish(provider, uid, NULL);
	else
		is_sound = strcmp(type, "BOOKMARK") == 0;
	if (is_sound)
		provider_report(provider, NULL);
	else if (event != NULL && json_integer_value(json_object_get(object, "code")) != HTTP_GONE)
		watch->problem = explain(pstrdup("the watch failed"), object);
	labels_put(provider->memory, "version",
			   is_sound ? text_at(object, "metadata", "resourceVersion") : "");
	json_decref(event);
	return is_sound;
}

static char *
watch_pods(Provider *provider)
{
	CURLU *url = url_parse(labels_get(provider->memory, "url"));
	Watch watch = {provider};
	GetRequest request = {
		.timeout_seconds = WATCH_SECONDS + LIST_SECONDS, .read_line = read_event, .data = &watch};
	StringInfoData body;
	char *problem;

	initStringInfo(&body);
	url_add_parameter(url, "watch", "true");
	url_add_parameter(url, "allowWatchBookmarks", "true");
	url_add_parameter(url, "timeoutSeconds", CppAsString2(WATCH_SECONDS));
	url_add_parameter(url, "resourceVersion", labels_get(provider->memory, "version"));
	problem = ask(provider, url, request, &body);
	pfree(body.data);
	curl_url_cleanup(url);
	return problem != NULL ? problem : watch.problem;
}

/* A list alone does not end a run of failures, or a role that may not watch would fill the log. */
static void
refresh(Provider *provider)
{
	char *problem = *labels_get(provider->memory, "version") == '\0' ? list_pods(provider) : NULL;

	if (problem == NULL && provider->config->options->once == NULL)
		problem = watch_pods(provider);
	if (problem != NULL)
		labels_put(provider->memory, "version", "");
	provider->pause_seconds = provider->is_failing && problem != NULL
								  ? Min(2 * provider->pause_seconds, LONGEST_PAUSE_SECONDS)
								  : FIRST_PAUSE_SECONDS;
	provider_report(provider, problem);
}

static CURLU *
api_url(const Options *options)
{
	const char *host = getenv("KUBERNETES_SERVICE_HOST");
	const char *port = getenv("KUBERNETES_SERVICE_PORT");
	char *text;
	CURLU *url;

	if (options->kubernetes_api != NULL)
		return url_option("kubernetes-api", options->kubernetes_api);
	if (host == NULL || port == NULL)
		usage_error("outside a pod, --kubernetes needs --kubernetes-api");
	text = psprintf(strchr(host, ':') != NULL ? "https://[%s]:%s" : "https://%s:%s", host, port);
	url = url_option("kubernetes-api", text);
	pfree(text);
	return url;
}

static void
set_pods_path(CURLU *url, const char *namespace)
{
	char *prefix = url_part(url, CURLUPART_PATH);
	char *path =
		psprintf("%s%sapi/v1/%s%s%spods", prefix, strchr(prefix, '\0')[-1] == '/' ? "" : "/",
				 namespace != NULL ? "namespaces/" : "", namespace != NULL ? namespace : "",
				 namespace != NULL ? "/" : "");

	if (namespace != NULL &&
		(*namespace == '\0' ||
		 namespace[strspn(namespace, "abcdefghijklmnopqrstuvwxyz0123456789-")] != '\0'))
		usage_error("--namespace takes the name of one namespace, not \"%s\"", namespace);
	curl_url_set(url, CURLUPART_PATH, path, 0);
	pfree(path);
	pg_free(prefix);
}

/* The provider's place is its namespace, or NULL for all. */
void
kubernetes_prepare(Provider *provider)
{
	const Options *options = provider->config->options;
	CURLU *url = api_url(options);
	char *fields =
		psprintf("status.phase=Running%s%s", options->node != NULL ? ",spec.nodeName=" : "",
				 options->node != NULL ? options->node : "");
	char *text;

	set_pods_path(url, provider->place);
	url_add_parameter(url, "fieldSelector", fields);
	if (options->pod_selector != NULL)
		url_add_parameter(url, "labelSelector", options->pod_selector);
	text = url_part(url, CURLUPART_URL);
	if (!labels_set(provider->memory, "url", text))
		usage_error("--kubernetes-api is not UTF-8 text");
	provider->name = provider->place != NULL ? psprintf("pods of namespace %s", provider->place)
											 : pg_strdup("pods");
	provider->refresh = refresh;
	pg_free(text);
	pfree(fields);
	curl_url_cleanup(url);
}
