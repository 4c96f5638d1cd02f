/*
 * relabel.c
 *	  Applying relabel rules.
 */
#include "postgres_fe.h"

#include <wctype.h>

#include "client/discovery/relabel_rule.h"
#include "common/md5.h"
#include "lib/stringinfo.h"
#include "mb/pg_wchar.h"
#include "port/pg_bswap.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

/* Values come from strangers, and PCRE2 backtracks where Go does not. */
#define MAX_MATCH_STEPS 1000000
#define MAX_TEXT_BYTES (1 << 20)
#define MAX_LABELS 100000

/* One rule at work on one set of labels. */
typedef struct Step
{
	const RelabelRule *rule;
	json_t *labels;
	pcre2_match_context *limits;
	pcre2_match_data *match;
	const char *subject; /* of the last match */
	int ngroups;
	bool too_costly;
} Step;

static bool
matches(Step *step, const char *subject)
{
	step->subject = subject;
	step->ngroups = pcre2_match(step->rule->regex, (PCRE2_SPTR) subject, PCRE2_ZERO_TERMINATED, 0,
								0, step->match, step->limits);
	step->too_costly |= step->ngroups < PCRE2_ERROR_NOMATCH;
	return step->ngroups > 0;
}

static void
append(Step *step, StringInfo text, const char *bytes, size_t size)
{
	if (text->len + size > MAX_TEXT_BYTES)
		step->too_costly = true;
	else
		appendBinaryStringInfo(text, bytes, (int) size);
}

/* A group that does not exist, or took no part, is empty. */
static void
append_group(Step *step, StringInfo text, const char *start, size_t length)
{
	const PCRE2_SIZE *offsets = pcre2_get_ovector_pointer(step->match);
	char *name = pnstrdup(start, length);
	bool is_number = strspn(name, "0123456789") == length && (name[0] != '0' || length == 1);
	long group = is_number ? strtol(name, NULL, 10)
						   : pcre2_substring_number_from_name(step->rule->regex, (PCRE2_SPTR) name);

	if (group >= 0 && group < step->ngroups && offsets[2 * group] < offsets[2 * group + 1])
		append(step, text, step->subject + offsets[2 * group],
			   offsets[2 * group + 1] - offsets[2 * group]);
	pfree(name);
}

/* By Go's rules, which are not PCRE2's: $1x is the group "1x", and a stray $ is itself. */
static char *
expand(Step *step, const char *next)
{
	StringInfoData text;

	initStringInfo(&text);
	while (*next != '\0')
	{
		bool is_braced = next[0] == '$' && next[1] == '{';
		const char *name = next + 1 + is_braced;
		size_t length = next[0] == '$' ? strspn(name, NAME_CHARACTERS) : 0;

		if (length > 0 && (!is_braced || name[length] == '}'))
		{
			append_group(step, &text, name, length);
			next = name + length + is_braced;
		}
		else
		{
			append(step, &text, next, 1);
			next += next[0] == '$' && next[1] == '$' ? 2 : 1;
		}
	}
	return text.data;
}

static char *
join_sources(Step *step)
{
	const RelabelRule *rule = step->rule;
	StringInfoData text;

	initStringInfo(&text);
	for (size_t i = 0; i < json_array_size(rule->source_labels); i++)
	{
		const char *value =
			labels_get(step->labels, json_string_value(json_array_get(rule->source_labels, i)));

		if (i > 0)
			append(step, &text, rule->separator, strlen(rule->separator));
		append(step, &text, value, strlen(value));
	}
	return text.data;
}

/* Frees the value. */
static void
put(Step *step, const char *name, char *value)
{
	if (*name != '\0')
		labels_put(step->labels, name, value);
	step->too_costly |= json_object_size(step->labels) > MAX_LABELS;
	pfree(value);
}

/* Of the digest's last eight bytes, so that shards agree with Prometheus's. */
static char *
hash_modulo(Step *step, const char *value)
{
	uint64 digest[2] = {0};
	const char *error;

	step->too_costly |= !pg_md5_binary(value, strlen(value), (void *) digest, &error);
	return psprintf(UINT64_FORMAT, (uint64) pg_ntoh64(digest[1]) % step->rule->modulus);
}

/* A letter grows by a byte at most. */
static char *
change_case(const RelabelRule *rule, const char *value)
{
	unsigned char *changed = palloc0(2 * strlen(value) + 1);
	unsigned char *out = changed;

	for (const unsigned char *in = (const unsigned char *) value; *in != '\0';
		 in += pg_utf_mblen(in))
	{
		wint_t letter = utf8_to_unicode(in);

		unicode_to_utf8(rule->action == ACTION_LOWERCASE ? towlower_l(letter, rule->unicode)
														 : towupper_l(letter, rule->unicode),
						out);
		out += pg_utf_mblen(out);
	}
	return (char *) changed;
}

/* Labels that it adds are not looked at again. */
static void
apply_to_names(Step *step)
{
	RelabelAction action = step->rule->action;
	json_t *before = json_copy(step->labels);
	const char *name;
	json_t *value;

	json_object_foreach(before, name, value)
	{
		bool is_match = !step->too_costly && matches(step, name);

		if (action == ACTION_LABELMAP && is_match)
		{
			char *new_name = expand(step, step->rule->replacement);

			put(step, new_name, pstrdup(json_string_value(value)));
			pfree(new_name);
		}
		else if (action != ACTION_LABELMAP && is_match == (action == ACTION_LABELDROP))
			json_object_del(step->labels, name);
	}
	json_decref(before);
}

/* Whether the target stays. */
static bool
apply_rule(Step *step, const char *value)
{
	const RelabelRule *rule = step->rule;

	switch (rule->action)
	{
		case ACTION_KEEP:
		case ACTION_DROP:
			return matches(step, value) == (rule->action == ACTION_KEEP);
		case ACTION_KEEPEQUAL:
		case ACTION_DROPEQUAL:
			return (strcmp(labels_get(step->labels, rule->target_label), value) == 0) ==
				   (rule->action == ACTION_KEEPEQUAL);
		case ACTION_REPLACE:
			if (matches(step, value))
			{
				char *name = expand(step, rule->target_label);

				put(step, name, expand(step, rule->replacement));
				pfree(name);
			}
			break;
		case ACTION_HASHMOD:
			put(step, rule->target_label, hash_modulo(step, value));
			break;
		case ACTION_LOWERCASE:
		case ACTION_UPPERCASE:
			put(step, rule->target_label, change_case(rule, value));
			break;
		case ACTION_LABELMAP:
		case ACTION_LABELDROP:
		case ACTION_LABELKEEP:
			apply_to_names(step);
			break;
	}
	return true;
}

RelabelResult
relabel_apply(const RelabelRules *rules, json_t *labels)
{
	Step step = {.labels = labels, .limits = pcre2_match_context_create(NULL)};
	bool is_kept = true;

	pcre2_set_match_limit(step.limits, MAX_MATCH_STEPS);
	for (size_t i = 0; is_kept && !step.too_costly && i < rules->count; i++)
	{
		char *value;

		step.rule = &rules->items[i];
		step.match = pcre2_match_data_create_from_pattern(step.rule->regex, NULL);
		value = join_sources(&step);
		is_kept = apply_rule(&step, value);
		pfree(value);
		pcre2_match_data_free(step.match);
	}
	pcre2_match_context_free(step.limits);
	if (step.too_costly)
		return RELABEL_TOO_COSTLY;
	return is_kept ? RELABEL_KEPT : RELABEL_DROPPED;
}
