/*
 * pods.c
 *	  The endpoints that a pod's profiles.grafana.com annotations ask for.
 *
 * The annotations and labels mean what they do in Pyroscope's Helm chart, and the
 * __meta labels are Prometheus's.  But where those start from a target for every
 * port, this picks one port for each type, so that nothing is scraped twice.
 */
#include "postgres_fe.h"

#include "client/discovery/candidate.h"
#include "client/discovery/pods.h"

#define META "__meta_kubernetes_"
#define ANNOTATION "profiles.grafana.com/"
#define MAX_PORT 65535

/* A container, and one of its ports, which is NULL if the pod does not declare it. */
typedef struct Listener
{
	const json_t *container;
	const json_t *port;
} Listener;

/* The first of a label's annotations wins. */
static const struct
{
	const char *label;
	const char *annotation;
} annotated_labels[] = {
	{"service_name", ANNOTATION "service_name"},
	{"service_name", "resource.opentelemetry.io/service.name"},
	{"service_name", "pyroscope.io/service_name"},
	{"service_repository", ANNOTATION "service_repository"},
	{"service_git_ref", ANNOTATION "service_git_ref"},
	{"service_root_path", ANNOTATION "service_root_path"},
};

static const struct
{
	const char *label;
	const char *outer;
	const char *inner;
} field_labels[] = {
	{"namespace", "metadata", "namespace"},		 {"pod", "metadata", "name"},
	{META "namespace", "metadata", "namespace"}, {META "pod_name", "metadata", "name"},
	{META "pod_uid", "metadata", "uid"},		 {META "pod_node_name", "spec", "nodeName"},
	{META "pod_ip", "status", "podIP"},			 {META "pod_host_ip", "status", "hostIP"},
	{META "pod_phase", "status", "phase"},
};

json_t *
json_at(const json_t *object, const char *outer, const char *inner)
{
	return json_object_get(json_object_get(object, outer), inner);
}

const char *
text_at(const json_t *object, const char *outer, const char *inner)
{
	return labels_get(json_object_get(object, outer), inner);
}

static bool
has_value(const json_t *object, const char *name, const char *value)
{
	return strcmp(labels_get(object, name), value) == 0;
}

static const char *
type_annotation(const json_t *pod, const ProfileType *type, const char *setting)
{
	char name[64];

	snprintf(name, sizeof(name), ANNOTATION "%s.%s", type->annotation, setting);
	return labels_get(json_at(pod, "metadata", "annotations"), name);
}

/* With no prefix, a key must not come to start like a reserved label. */
static void
put_keys(json_t *labels, const char *prefix, json_t *given, const char *value_of_all)
{
	const char *key;
	json_t *value;

	json_object_foreach(given, key, value)
	{
		char *name = psprintf("%s%s", prefix, key);

		for (char *next = name; *next != '\0'; next++)
			if (IS_HIGHBIT_SET(*next) || !isalnum((unsigned char) *next))
				*next = '_';
		if (*prefix != '\0' || (*name != '_' && *name != '\0'))
			labels_put(labels, name, value_of_all != NULL ? value_of_all : labels_get(given, key));
		pfree(name);
	}
}

static void
put_state(json_t *labels, const json_t *pod)
{
	json_t *item;
	size_t i;

	labels_put(labels, META "pod_ready", "unknown");
	json_array_foreach(json_at(pod, "status", "conditions"), i, item)
		if (has_value(item, "type", "Ready") && !has_value(item, "status", "Unknown"))
			labels_put(labels, META "pod_ready",
					   has_value(item, "status", "True") ? "true" : "false");
	json_array_foreach(json_at(pod, "metadata", "ownerReferences"), i, item)
		if (json_is_true(json_object_get(item, "controller")))
		{
			labels_put(labels, META "pod_controller_kind", labels_get(item, "kind"));
			labels_put(labels, META "pod_controller_name", labels_get(item, "name"));
		}
}

static json_t *
pod_labels(const json_t *pod)
{
	json_t *own = json_at(pod, "metadata", "labels");
	json_t *annotations = json_at(pod, "metadata", "annotations");
	json_t *labels = json_object();

	put_keys(labels, "", own, NULL);
	json_object_del(labels, "instance");
	put_keys(labels, META "pod_label_", own, NULL);
	put_keys(labels, META "pod_labelpresent_", own, "true");
	put_keys(labels, META "pod_annotation_", annotations, NULL);
	put_keys(labels, META "pod_annotationpresent_", annotations, "true");
	for (size_t i = 0; i < lengthof(field_labels); i++)
		labels_put(labels, field_labels[i].label,
				   text_at(pod, field_labels[i].outer, field_labels[i].inner));
	for (size_t i = lengthof(annotated_labels); i-- > 0;)
	{
		const char *value = labels_get(annotations, annotated_labels[i].annotation);

		if (*value != '\0')
			labels_put(labels, annotated_labels[i].label, value);
	}
	put_state(labels, pod);
	return labels;
}

static json_int_t
port_number(const json_t *port)
{
	return json_integer_value(json_object_get(port, "containerPort"));
}

static bool
has_suffix(const char *text, const char *suffix)
{
	return strlen(text) >= strlen(suffix) &&
		   strcmp(strchr(text, '\0') - strlen(suffix), suffix) == 0;
}

/* The higher, the better it answers to the name or number; with neither, to the usual names. */
static int
port_fit(const json_t *port, const char *name, long number)
{
	const char *own_name = labels_get(port, "name");

	if (*name != '\0')
		return strcmp(own_name, name) == 0;
	if (number != 0)
		return port_number(port) == number;
	if (has_suffix(own_name, "-profiles"))
		return 2;
	return strcmp(own_name, "http2") == 0 || has_suffix(own_name, "-metrics");
}

/* The first that fits best; or if nothing is asked for, a pod's only port. */
static Listener
find_listener(const json_t *pod, const char *name, long number)
{
	static const char *const lists[] = {"containers", "initContainers"};
	Listener best = {json_array_get(json_at(pod, "spec", "containers"), 0)};
	Listener last = best;
	int best_fit = 0;
	int count = 0;
	json_t *container;
	json_t *port;
	size_t i;
	size_t j;

	for (size_t list = 0; list < lengthof(lists); list++)
		json_array_foreach(json_at(pod, "spec", lists[list]), i, container)
		{
			/* Of the init containers, only sidecars still run. */
			if (list > 0 && !has_value(container, "restartPolicy", "Always"))
				continue;
			json_array_foreach(json_object_get(container, "ports"), j, port)
			{
				if (!has_value(port, "protocol", "TCP"))
					continue;
				count++;
				last = (Listener){container, port};
				if (port_fit(port, name, number) > best_fit)
				{
					best_fit = port_fit(port, name, number);
					best = last;
				}
			}
		}
	return count == 1 && *name == '\0' && number == 0 ? last : best;
}

static void
put_listener(json_t *labels, Listener listener, json_int_t number)
{
	const char *container = labels_get(listener.container, "name");
	char *service = psprintf("%s/%s", labels_get(labels, "namespace"), container);
	char *port = psprintf("%" JSON_INTEGER_FORMAT, number);

	candidate_set_address(labels, labels_get(labels, META "pod_ip"), port);
	if (has_value(labels, "service_name", ""))
		labels_put(labels, "service_name", service);
	labels_put(labels, "container", container);
	labels_put(labels, META "pod_container_name", container);
	labels_put(labels, META "pod_container_image", labels_get(listener.container, "image"));
	labels_put(labels, META "pod_container_port_name", labels_get(listener.port, "name"));
	labels_put(labels, META "pod_container_port_protocol", "TCP");
	labels_put(labels, META "pod_container_port_number", port);
	pfree(port);
	pfree(service);
}

/* The host is always the pod's own address. */
static const char *
put_location(json_t *labels, const json_t *pod, const ProfileType *type)
{
	const char *name = type_annotation(pod, type, "port_name");
	const char *port = type_annotation(pod, type, "port");
	const char *scheme = type_annotation(pod, type, "scheme");
	const char *path = type_annotation(pod, type, "path");
	long number = strtol(port, NULL, 10);
	Listener listener = find_listener(pod, name, number);

	if (*port != '\0' &&
		(port[strspn(port, "0123456789")] != '\0' || number < 1 || number > MAX_PORT))
		return "its port is not a number from 1 to 65535";
	if (listener.port == NULL && *name != '\0')
		return "no container has a TCP port of that port_name";
	if (listener.port == NULL && number == 0)
		return "it needs an annotation for its port or port_name";
	put_listener(labels, listener, number != 0 ? number : port_number(listener.port));
	if (*scheme != '\0')
		labels_put(labels, "__scheme__", scheme);
	if (*path != '\0')
		labels_put(labels, "__profile_path__", path);
	return NULL;
}

/* An address that two pods claim has passed to the newer. */
static void
add_type(Provider *provider, const json_t *pod, const ProfileType *type, json_t *endpoints)
{
	json_t *labels = pod_labels(pod);
	const char *problem = put_location(labels, pod, type);

	json_object_update(labels, provider->config->options->labels);
	if (problem == NULL)
		problem = candidate_add(provider->config, labels, type,
								text_at(pod, "metadata", "creationTimestamp"), endpoints);
	if (problem != NULL)
	{
		char *subject =
			psprintf("%s of pod %s/%s", type->annotation, text_at(pod, "metadata", "namespace"),
					 text_at(pod, "metadata", "name"));

		provider_warn(provider, subject, problem);
		pfree(subject);
	}
	json_decref(labels);
}

json_t *
pod_endpoints(Provider *provider, const json_t *pod)
{
	const json_t *status = json_object_get(pod, "status");
	json_t *endpoints = json_array();

	if (!has_value(status, "phase", "Running") || has_value(status, "podIP", ""))
		return endpoints;
	for (int i = 0; i < NPROFILE_TYPES; i++)
		if ((provider->config->types & 1 << i) != 0 &&
			strcmp(type_annotation(pod, &profile_types[i], "scrape"), "true") == 0)
			add_type(provider, pod, &profile_types[i], endpoints);
	return endpoints;
}
