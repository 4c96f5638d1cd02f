/*
 * relabel.c
 *	  Prometheus's relabel rules.
 */
#include "postgres.h"

#include <locale.h>
#include <wctype.h>

#include "common/md5.h"
#include "core/text.h"
#include "core/varint.h"
#include "mb/pg_wchar.h"
#include "ops/select/relabel.h"
#include "port/pg_bswap.h"
#include "utils/memutils.h"

/* The fields of a rule, as bits. */
#define SOURCE_LABELS 0x01
#define SEPARATOR 0x02
#define REGEX 0x04
#define MODULUS 0x08
#define TARGET_LABEL 0x10
#define REPLACEMENT 0x20

static const char *const field_names[] = {"source_labels", "separator",	   "regex",
										  "modulus",	   "target_label", "replacement"};

static const struct
{
	const char *name;
	int required;
	int forbidden;
} actions[] = {
	[RELABEL_REPLACE] = {"replace", TARGET_LABEL, 0},
	[RELABEL_KEEP] = {"keep", 0, 0},
	[RELABEL_DROP] = {"drop", 0, 0},
	[RELABEL_KEEPEQUAL] = {"keepequal", TARGET_LABEL, SEPARATOR | REGEX | MODULUS | REPLACEMENT},
	[RELABEL_DROPEQUAL] = {"dropequal", TARGET_LABEL, SEPARATOR | REGEX | MODULUS | REPLACEMENT},
	[RELABEL_HASHMOD] = {"hashmod", TARGET_LABEL | MODULUS, 0},
	[RELABEL_LABELMAP] = {"labelmap", 0, 0},
	[RELABEL_LABELDROP] = {"labeldrop", 0, ~REGEX},
	[RELABEL_LABELKEEP] = {"labelkeep", 0, ~REGEX},
	[RELABEL_LOWERCASE] = {"lowercase", TARGET_LABEL, REPLACEMENT},
	[RELABEL_UPPERCASE] = {"uppercase", TARGET_LABEL, REPLACEMENT},
};

void
report_bad_rule(const RelabelRule *rule, const char *problem, const char *hint)
{
	ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("relabel rule %d %s", rule->position, problem),
			hint != NULL ? errhint("%s", hint) : 0);
}

RelabelRule
relabel_rule_defaults(int position)
{
	return (RelabelRule){
		.position = position,
		.action = RELABEL_REPLACE,
		.separator = SLICE(";"),
		.regex = SLICE("(.*)"),
		.target_label = SLICE(""),
		.replacement = SLICE("$1"),
	};
}

void
relabel_rule_set_action(RelabelRule *rule, Slice name)
{
	for (size_t action = 0; action < lengthof(actions); action++)
		if (name.len == strlen(actions[action].name) &&
			pg_strncasecmp(name.data, actions[action].name, name.len) == 0)
		{
			rule->action = action;
			return;
		}
	report_bad_rule(
		rule, psprintf("has the unknown action \"%s\"", text_for_message(text_stored(name))),
		"The actions are replace, keep, drop, keepequal, dropequal, hashmod, labelmap, labeldrop, labelkeep, lowercase and uppercase.");
}

/* Prometheus's classic names, and the dots of OpenTelemetry's. */
static void
check_label_name(const RelabelRule *rule, Slice name)
{
	bool valid = name.len > 0;

	for (size_t i = 0; i < name.len; i++)
	{
		char c = name.data[i];

		valid &= c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') ||
				 (i > 0 && (c == '.' || (c >= '0' && c <= '9')));
	}
	if (!valid)
		report_bad_rule(
			rule,
			psprintf("gives the invalid label name \"%s\"", text_for_message(text_stored(name))),
			"A name starts with a letter or an underscore, and may go on with digits and dots.");
}

static bool
is_template(Slice text)
{
	return memchr(text.data, '$', text.len) != NULL;
}

void
relabel_rule_prepare(RelabelRule *rule)
{
	RelabelRule defaults = relabel_rule_defaults(rule->position);
	const char *action = actions[rule->action].name;
	int set = (rule->source_labels.count > 0 ? SOURCE_LABELS : 0) |
			  (!slice_equal(rule->separator, defaults.separator) ? SEPARATOR : 0) |
			  (!slice_equal(rule->regex, defaults.regex) ? REGEX : 0) |
			  (rule->modulus != 0 ? MODULUS : 0) | (rule->target_label.len > 0 ? TARGET_LABEL : 0) |
			  (!slice_equal(rule->replacement, defaults.replacement) ? REPLACEMENT : 0);
	int missing = actions[rule->action].required & ~set;
	int extra = actions[rule->action].forbidden & set;

	if (missing != 0)
		report_bad_rule(rule,
						psprintf("needs a %s for the action %s",
								 field_names[pg_rightmost_one_pos32(missing)], action),
						NULL);
	if (extra != 0)
		report_bad_rule(rule,
						psprintf("cannot have %s with the action %s",
								 field_names[pg_rightmost_one_pos32(extra)], action),
						NULL);
	if ((actions[rule->action].required & TARGET_LABEL) != 0 &&
		!(rule->action == RELABEL_REPLACE && is_template(rule->target_label)))
		check_label_name(rule, rule->target_label);
	if (rule->action == RELABEL_LABELMAP && !is_template(rule->replacement))
		check_label_name(rule, rule->replacement);
	rule->pattern =
		pattern_compile(rule->regex, PATTERN_WHOLE, psprintf("relabel rule %d", rule->position));
}

void
relabel_set(LabelList *labels, Slice key, Slice text)
{
	uint32 place = 0;
	bool found;

	while (place < labels->count && slice_compare(labels->items[place].key, key) < 0)
		place++;
	found = place < labels->count && slice_equal(labels->items[place].key, key);
	if (found && text.len > 0)
		labels->items[place].text = text;
	else if (found)
		memmove(&labels->items[place], &labels->items[place + 1],
				sizeof(LabelValue) * (--labels->count - place));
	else if (text.len > 0)
	{
		check_limit(labels->count + 1, MAX_SAMPLE_LABELS, "labels on one sample");
		labels->items = repalloc(labels->items, sizeof(LabelValue) * (labels->count + 1));
		memmove(&labels->items[place + 1], &labels->items[place],
				sizeof(LabelValue) * (labels->count++ - place));
		labels->items[place] = (LabelValue){.kind = LABEL_TEXT, .key = key, .text = text};
	}
}

static Slice
label_text(LabelList labels, Slice shown_key)
{
	for (uint32 i = 0; i < labels.count; i++)
		if (slice_equal(text_shown(labels.items[i].key), shown_key))
			return labels.items[i].text;
	return SLICE("");
}

static Slice
join_sources(const RelabelRule *rule, LabelList labels)
{
	StringInfo joined;

	if (rule->source_labels.count == 1)
		return label_text(labels, rule->source_labels.items[0]);
	joined = makeStringInfo();
	foreach_index(i, rule->source_labels.count)
	{
		if (i > 0)
			put_bytes(joined, text_stored(rule->separator));
		put_bytes(joined, label_text(labels, rule->source_labels.items[i]));
		check_limit(joined->len, MAX_STRING_BYTES, "bytes in one string");
	}
	return buffer_contents(joined);
}

static Slice
hash_modulo(Slice text, uint64 modulus)
{
	const char *problem = NULL;
	uint64 halves[2];

	if (!pg_md5_binary(text.data, text.len, (uint8 *) halves, &problem))
		elog(ERROR, "could not compute an MD5 for hashmod: %s", problem);
	return slice_from_cstring(psprintf(UINT64_FORMAT, pg_ntoh64(halves[1]) % modulus));
}

/*
 * By Unicode's simple mappings, as in Go, whatever the database's locale.  A
 * system without C.UTF-8 changes only ASCII letters.
 */
static pg_wchar
change_letter(pg_wchar letter, bool upper)
{
	static locale_t unicode;

	if (letter < 0x80)
		return upper ? pg_ascii_toupper(letter) : pg_ascii_tolower(letter);
	if (unicode == (locale_t) 0 &&
		(unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t) 0)) == (locale_t) 0)
		return letter;
	return upper ? towupper_l(letter, unicode) : towlower_l(letter, unicode);
}

static Slice
change_case(Slice text, bool upper)
{
	StringInfo changed = makeStringInfo();

	for (size_t done = 0; done < text.len;)
	{
		int len = pg_encoding_verifymbchar(PG_UTF8, text.data + done, text.len - done);
		unsigned char encoded[MAX_MULTIBYTE_CHAR_LEN];

		CHECK_FOR_INTERRUPTS();
		if (len < 0)
			appendStringInfoChar(changed, text.data[done]);
		else
		{
			unicode_to_utf8(
				change_letter(utf8_to_unicode((const unsigned char *) text.data + done), upper),
				encoded);
			appendBinaryStringInfo(changed, (char *) encoded, pg_utf_mblen(encoded));
		}
		done += Max(len, 1);
	}
	return buffer_contents(changed);
}

static Slice
expand_name(const RelabelRule *rule, Slice template)
{
	Slice name = pattern_expand(rule->pattern, template);

	check_label_name(rule, name);
	return name;
}

/* The actions that look at names, each of which sees the labels as they were before it. */
static void
apply_to_names(const RelabelRule *rule, LabelList *labels)
{
	LabelList before = labels_with_room(*labels, 0);

	foreach_index(i, before.count)
	{
		const LabelValue *label = &before.items[i];
		bool matches = pattern_matches(rule->pattern, text_shown(label->key));

		if (rule->action == RELABEL_LABELMAP && matches)
			relabel_set(labels, expand_name(rule, rule->replacement), label->text);
		else if (rule->action == (matches ? RELABEL_LABELDROP : RELABEL_LABELKEEP))
			relabel_set(labels, label->key, SLICE(""));
	}
	pfree(before.items);
}

/* False if the rule drops the labels. */
static bool
apply_rule(const RelabelRule *rule, LabelList *labels)
{
	Slice source = join_sources(rule, *labels);

	switch (rule->action)
	{
		case RELABEL_KEEP:
		case RELABEL_DROP:
			return pattern_matches(rule->pattern, text_shown(source)) ==
				   (rule->action == RELABEL_KEEP);
		case RELABEL_KEEPEQUAL:
		case RELABEL_DROPEQUAL:
			return slice_equal(source, label_text(*labels, rule->target_label)) ==
				   (rule->action == RELABEL_KEEPEQUAL);
		case RELABEL_REPLACE:
			if (pattern_matches(rule->pattern, text_shown(source)))
				relabel_set(labels, expand_name(rule, rule->target_label),
							text_stored(pattern_expand(rule->pattern, rule->replacement)));
			break;
		case RELABEL_HASHMOD:
			relabel_set(labels, rule->target_label, hash_modulo(source, rule->modulus));
			break;
		case RELABEL_LOWERCASE:
		case RELABEL_UPPERCASE:
			relabel_set(labels, rule->target_label,
						change_case(source, rule->action == RELABEL_UPPERCASE));
			break;
		case RELABEL_LABELMAP:
		case RELABEL_LABELDROP:
		case RELABEL_LABELKEEP:
			apply_to_names(rule, labels);
			break;
	}
	return true;
}

bool
relabel(RelabelRules rules, LabelList *labels)
{
	foreach_index(i, rules.count)
	{
		if (!apply_rule(&rules.items[i], labels))
			return false;
		check_limit(MemoryContextMemAllocated(CurrentMemoryContext, false), MAX_FILE_BYTES,
					"bytes of relabelled strings");
	}
	return true;
}
