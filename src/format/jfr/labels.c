/*
 * labels.c
 *	  Making each label set once.
 */
#include "postgres.h"

#include "format/jfr/class_names.h"
#include "format/jfr/labels.h"

#define MAX_ORIGINS (1U << 20)
#define MAX_ORIGIN_LABELS (1U << 22)

/* All that an event's labels depend on. */
typedef struct Origin
{
	uint64 span_id;
	uint32 span_name; /* a label string, as the next two are */
	uint32 thread;
	uint32 object_class;
	uint32 context; /* or NO_INDEX */
} Origin;

typedef struct KnownOrigin
{
	Origin origin;
	uint32 label_set;
} KnownOrigin;

void
jfr_labels_init(JfrLabels *labels, ProfileBuilder *builder, Slice contexts)
{
	*labels = (JfrLabels){builder, .name = makeStringInfo()};
	jfr_read_contexts(contexts, builder, &labels->contexts);
	hash_index_init(&labels->index);
}

static uint32
thread_of(JfrLabels *labels, JfrChunk *chunk, const JfrStruct *event)
{
	JfrRole role = jfr_has(event, ROLE_SAMPLED_THREAD) ? ROLE_SAMPLED_THREAD : ROLE_EVENT_THREAD;
	JfrConstant *constant = jfr_constant(chunk, event, role);
	JfrStruct thread;

	if (constant == NULL)
		return 0;
	if (constant->use != USE_THREAD && jfr_follow(chunk, event, role, &thread))
	{
		resetStringInfo(labels->name);
		jfr_append_text(chunk, &thread, ROLE_JAVA_NAME, labels->name);
		if (labels->name->len == 0)
			jfr_append_text(chunk, &thread, ROLE_OS_NAME, labels->name);
		constant->result = builder_label_string(labels->builder, buffer_contents(labels->name));
		constant->use = USE_THREAD;
	}
	return constant->result;
}

static uint32
class_of(JfrLabels *labels, JfrChunk *chunk, const JfrStruct *event)
{
	JfrConstant *constant = jfr_constant(chunk, event, ROLE_OBJECT_CLASS);

	if (constant == NULL)
		return 0;
	if (constant->use != USE_CLASS)
	{
		resetStringInfo(labels->name);
		jfr_append_text(chunk, event, ROLE_OBJECT_CLASS, labels->name);
		jfr_spell_object_class(labels->name);
		constant->result = builder_label_string(labels->builder, buffer_contents(labels->name));
		constant->use = USE_CLASS;
	}
	return constant->result;
}

/* Replaces a label with the same key.  Returns the new count. */
static uint32
put_label(Label *set, uint32 count, Label label)
{
	uint32 place = 0;

	if (label.text == 0)
		return count;
	while (place < count && set[place].key != label.key)
		place++;
	set[place] = label;
	return Max(count, place + 1);
}

static uint32
make_label_set(JfrLabels *labels, const Origin *origin)
{
	ProfileBuilder *builder = labels->builder;
	const JfrContexts *contexts = &labels->contexts;
	LabelSet context =
		origin->context == NO_INDEX ? (LabelSet){0} : contexts->sets[origin->context];
	Label set[MAX_CONTEXT_LABELS + 4];
	char hex[17];
	uint32 count;

	count =
		put_label(set, 0, (Label){builder_label_string(builder, SLICE("thread")), origin->thread});
	count = put_label(set, count,
					  (Label){builder_label_string(builder, SLICE("class")), origin->object_class});
	foreach_index(i, context.nlabels)
		count = put_label(set, count, contexts->labels[context.first_label + i]);
	count = put_label(
		set, count, (Label){builder_label_string(builder, SLICE("span_name")), origin->span_name});
	if (origin->span_id != 0)
	{
		snprintf(hex, sizeof(hex), "%016llx", (unsigned long long) origin->span_id);
		count = put_label(set, count,
						  builder_text_label(builder, SLICE("span_id"), slice_from_cstring(hex)));
	}
	labels->nspelled += Max(count, context.nlabels);
	check_limit(labels->nspelled, MAX_ORIGIN_LABELS, "labels of JFR threads, contexts and spans");
	return builder_label_set(builder, set, count);
}

uint32
jfr_label_set_of(JfrLabels *labels, JfrChunk *chunk, const JfrStruct *event, bool with_class)
{
	uint64 span_name = jfr_number(event, ROLE_SPAN_NAME);
	uint64 context = jfr_number(event, ROLE_CONTEXT_ID);
	Origin origin = {
		.span_id = jfr_number(event, ROLE_SPAN_ID),
		.span_name = span_name == 0 ? 0 : jfr_context_string(&labels->contexts, span_name),
		.thread = thread_of(labels, chunk, event),
		.object_class = with_class ? class_of(labels, chunk, event) : 0,
		.context = context == 0 ? NO_INDEX : id_map_find(&labels->contexts.ids, context),
	};
	HashIndex *index = &labels->index;
	uint64 hash = hash_mix(hash_mix(index->seed, origin.span_id),
						   pack_pair(origin.span_name, origin.object_class));
	HashProbe probe =
		hash_index_probe(index, hash_mix(hash, pack_pair(origin.thread, origin.context)));
	uint32 count = index->count;

	while (hash_probe_next(index, &probe))
	{
		const Origin *known = &labels->known[probe.entry].origin;

		if (known->span_id == origin.span_id && known->span_name == origin.span_name &&
			known->thread == origin.thread && known->object_class == origin.object_class &&
			known->context == origin.context)
			return labels->known[probe.entry].label_set;
	}
	check_limit(count + 1, MAX_ORIGINS, "combinations of JFR threads, contexts and spans");
	array_reserve(index->context, labels->known, labels->capacity, count + 1);
	labels->known[count] = (KnownOrigin){origin, make_label_set(labels, &origin)};
	hash_index_insert(index, &probe, count);
	return labels->known[count].label_set;
}
