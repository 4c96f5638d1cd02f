/*
 * ledger.c
 *	  Numbering the samples of a source's snapshots, and keeping their counters.
 */
#include "postgres.h"

#include "core/ledger_concealment.h"
#include "core/meaning.h"
#include "core/reader.h"
#include "core/sample_type.h"
#include "core/sort.h"
#include "core/varint.h"

/* A profile's strings, with the words of those that have been needed. */
typedef struct Vocabulary
{
	StringPool *words;
	StringTable strings;
	uint32 *numbers;
} Vocabulary;

static void
init_pool(StringPool *pool)
{
	string_pool_init(pool);
	string_pool_add(pool, SLICE(""));
}

Ledger *
ledger_create(const ProfileHeader *header)
{
	Ledger *ledger = palloc0(sizeof(Ledger));

	ledger->context = CurrentMemoryContext;
	ledger->header.ntypes = header->ntypes;
	ledger->width = STATE_COLUMN + 1;
	for (int type = 0; type < header->ntypes; type++)
	{
		ledger->header.types[type] = header->types[type];
		ledger->columns[type] =
			sample_type_is_counter(header->types[type].name) ? ledger->width++ : -1;
	}
	init_pool(&ledger->words);
	init_pool(&ledger->frames);
	init_pool(&ledger->label_sets);
	stack_tree_init(&ledger->stacks);
	hash_index_init(&ledger->index);
	return ledger;
}

uint32
ledger_sample(Ledger *ledger, uint32 node, uint32 label_set)
{
	uint64 key = pack_pair(node, label_set);
	HashProbe probe = hash_index_probe(&ledger->index, hash_mix(ledger->index.seed, key));
	uint32 sample = ledger->nsamples;

	while (hash_probe_next(&ledger->index, &probe))
		if (ledger->keys[probe.entry] == key)
			return probe.entry;

	check_limit(sample + 1, MAX_SAMPLES, "samples");
	check_limit((uint64) (sample + 1) * (ledger->width - 1), MAX_VALUES, "values");
	array_reserve(ledger->context, ledger->keys, ledger->key_capacity, sample + 1);
	array_reserve(ledger->context, ledger->rows, ledger->row_capacity,
				  (size_t) (sample + 1) * ledger->width);
	ledger->keys[sample] = key;
	memset(ledger_row(ledger, sample), 0, sizeof(int64) * ledger->width);
	hash_index_insert(&ledger->index, &probe, sample);
	return ledger->nsamples++;
}

static Vocabulary
vocabulary_of(Ledger *ledger, StringTable strings)
{
	return (Vocabulary){&ledger->words, strings, array_of_no_index(strings.count)};
}

static uint32
word(const Vocabulary *vocabulary, uint32 string)
{
	if (vocabulary->numbers[string] == NO_INDEX)
		vocabulary->numbers[string] =
			string_pool_add(vocabulary->words, vocabulary->strings.items[string]);
	return vocabulary->numbers[string];
}

static void
spell_frame(StringInfo frame, const Profile *profile, const Location *location,
			const Vocabulary *names, const Vocabulary *files)
{
	resetStringInfo(frame);
	put_varint(frame, location->address);
	if (location->address != 0)
		return;
	foreach_index(i, location->nlines)
	{
		const Line *line = &location_lines(profile, location)[i];
		const Function *function = &profile->functions[line->function];

		put_varint(frame, word(names, function->name));
		put_varint(frame, word(names, function->system_name));
		put_varint(frame, word(files, function->file));
		put_signed(frame, function->start_line);
		put_signed(frame, line->line);
		put_signed(frame, line->column);
	}
}

/* Frames are numbered in the order of their first nodes, which the log counts on to be short. */
static uint32 *
identify_stacks(Ledger *ledger, const Profile *profile)
{
	Vocabulary names = vocabulary_of(ledger, profile->names);
	Vocabulary files = vocabulary_of(ledger, profile->files);
	uint32 *frames = array_of_no_index(profile->nlocations);
	uint32 *nodes = array_new(uint32, profile->nnodes);
	StringInfo frame = makeStringInfo();

	nodes[ROOT_NODE] = ROOT_NODE;
	foreach_index(i, profile->nnodes - 1)
	{
		const StackNode *node = &profile->nodes[i + 1];

		if (frames[node->item] == NO_INDEX)
		{
			spell_frame(frame, profile, &profile->locations[node->item], &names, &files);
			frames[node->item] = string_pool_add(&ledger->frames, buffer_contents(frame));
		}
		nodes[i + 1] = stack_tree_push(&ledger->stacks, nodes[node->parent], frames[node->item]);
	}
	return nodes;
}

static int
compare_labels(const void *left, const void *right)
{
	const Label *a = left;
	const Label *b = right;

	RETURN_IF_ORDERED(a->key, b->key);
	RETURN_IF_ORDERED(a->text, b->text);
	RETURN_IF_ORDERED(a->unit, b->unit);
	RETURN_IF_ORDERED(a->number, b->number);
	return 0;
}

/* The order of a repeated key's values does not tell samples apart. */
static uint32 *
identify_label_sets(Ledger *ledger, const Profile *profile)
{
	Vocabulary strings = vocabulary_of(ledger, profile->label_strings);
	uint32 *sets = array_new(uint32, profile->nlabel_sets);
	StringInfo spelled = makeStringInfo();
	Label *labels = array_new(Label, MAX_SAMPLE_LABELS);

	foreach_index(set, profile->nlabel_sets)
	{
		uint32 count = profile->label_sets[set].nlabels;

		check_limit(count, MAX_SAMPLE_LABELS, "labels on one sample");
		foreach_index(i, count)
		{
			labels[i] = label_set_labels(profile, set)[i];
			labels[i].key = word(&strings, labels[i].key);
			labels[i].text = word(&strings, labels[i].text);
			labels[i].unit = word(&strings, labels[i].unit);
		}
		qsort(labels, count, sizeof(Label), compare_labels);
		resetStringInfo(spelled);
		foreach_index(i, count)
		{
			put_varint(spelled, labels[i].key);
			put_varint(spelled, labels[i].text);
			put_varint(spelled, labels[i].unit);
			put_signed(spelled, labels[i].number);
		}
		sets[set] = string_pool_add(&ledger->label_sets, buffer_contents(spelled));
	}
	return sets;
}

uint32 *
ledger_identify(Ledger *ledger, const Profile *profile)
{
	uint32 *samples = array_new(uint32, profile->nsamples);
	uint32 known = ledger->nsamples;
	const uint32 *nodes;
	const uint32 *sets;

	hash_index_reserve(&ledger->frames.index, profile->nlocations);
	hash_index_reserve(&ledger->stacks.index, Min(profile->nsamples, profile->nnodes));
	hash_index_reserve(&ledger->index, profile->nsamples);
	nodes = identify_stacks(ledger, profile);
	sets = identify_label_sets(ledger, profile);
	foreach_index(i, profile->nsamples)
		samples[i] = ledger_sample(ledger, nodes[profile->sample_nodes[i]],
								   sets[profile->sample_label_sets[i]]);
	ledger_recall(ledger, known);
	return samples;
}

static void
record_states(Ledger *ledger, const Profile *snapshot, const uint32 *samples)
{
	foreach_index(sample, ledger->nsamples)
		if (ledger_row(ledger, sample)[STATE_COLUMN] == SAMPLE_ZERO)
			ledger_row(ledger, sample)[STATE_COLUMN] = SAMPLE_UNKNOWN;
	foreach_index(i, snapshot->nsamples)
		ledger_row(ledger, samples[i])[STATE_COLUMN] = SAMPLE_ZERO;
	foreach_index(i, snapshot->nsamples)
		if (!sample_is_zero(snapshot, i))
			ledger_row(ledger, samples[i])[STATE_COLUMN] = SAMPLE_KNOWN;
}

void
ledger_record(Ledger *ledger, const Profile *snapshot, const uint32 *samples)
{
	ledger->header.time_nanos = snapshot->header.time_nanos;
	ledger->build_id = main_build_id(snapshot);
	record_states(ledger, snapshot, samples);
	for (int type = 0; type < ledger->header.ntypes; type++)
	{
		int column = ledger->columns[type];
		int match = sample_type_match(&ledger->header, type, &snapshot->header);

		if (column < 0)
			continue;
		ledger->totals[type] = profile_total(snapshot, match);

		/* Several samples may have one number. */
		foreach_index(i, snapshot->nsamples)
			ledger_row(ledger, samples[i])[column] = 0;
		foreach_index(i, snapshot->nsamples)
			ledger_row(ledger, samples[i])[column] += snapshot->values[match][i];
	}
}
