/*
 * ledger_concealment.c
 *	  Hashing the samples of a ledger by what their words say.
 */
#include "postgres.h"

#include "common/hashfn.h"
#include "core/damage.h"
#include "core/ledger_concealment.h"
#include "core/varint.h"

/* No label set starts so, since no varint is written with a byte to spare. */
#define MARK SLICE("\x80\x00")

/* What ledger.c spells a line and a label with: words, and then numbers. */
#define WORDS_IN_A_RECORD 3
#define NUMBERS_IN_A_LINE 3
#define NUMBERS_IN_A_LABEL 1

static bool
is_concealed(Slice label_set)
{
	return slice_skip(&label_set, MARK);
}

static uint64
next_number(Cursor *cursor)
{
	uint64 number;

	if (!cursor_varint(cursor, &number))
		report_damage("A baseline has a frame or a label that is cut short.");
	return number;
}

/* These hashes are stored, so they are PostgreSQL's, which its indexes keep from changing. */
static uint64
hash_number(uint64 hash, uint64 number)
{
	return hash_bytes_extended((const unsigned char *) &number, sizeof(number), hash);
}

static uint64
hash_record(const Ledger *ledger, Cursor *cursor, uint64 hash, int nnumbers)
{
	for (int i = 0; i < WORDS_IN_A_RECORD; i++)
	{
		uint64 word = next_number(cursor);
		Slice text;

		if (word >= ledger->words.strings.count)
			report_damage("A baseline has a word that it does not spell.");
		text = ledger->words.strings.items[word];
		hash = hash_bytes_extended((const unsigned char *) text.data, (int) text.len, hash);
	}
	for (int i = 0; i < nnumbers; i++)
		hash = hash_number(hash, next_number(cursor));
	return hash;
}

static uint64 *
hash_stacks(const Ledger *ledger)
{
	uint64 *frames = array_zeroed(uint64, ledger->frames.strings.count);
	uint64 *stacks = array_zeroed(uint64, ledger->stacks.count);

	foreach_index(i, ledger->frames.strings.count - 1)
	{
		Cursor frame = cursor_over(ledger->frames.strings.items[i + 1]);

		frames[i + 1] = hash_number(0, next_number(&frame));
		while (cursor_remaining(&frame) > 0)
			frames[i + 1] = hash_record(ledger, &frame, frames[i + 1], NUMBERS_IN_A_LINE);
	}
	foreach_index(i, ledger->stacks.count - 1)
	{
		const StackNode *node = &ledger->stacks.nodes[i + 1];

		stacks[i + 1] = hash_number(stacks[node->parent], frames[node->item]);
	}
	return stacks;
}

/* Labels are in the order of their words' numbers, which a sum does not depend on. */
static Slice
concealed_set(const Ledger *ledger, const uint64 *stacks, uint32 sample, StringInfo buffer)
{
	Slice set = ledger->label_sets.strings.items[(uint32) ledger->keys[sample]];
	Cursor labels = cursor_over(set);
	uint64 sum = 0;

	if (is_concealed(set))
		return set;
	while (cursor_remaining(&labels) > 0)
		sum += hash_record(ledger, &labels, 0, NUMBERS_IN_A_LABEL);
	resetStringInfo(buffer);
	put_bytes(buffer, MARK);
	put_varint(buffer, hash_number(stacks[ledger->keys[sample] >> 32], sum));
	return buffer_contents(buffer);
}

Ledger *
ledger_conceal(const Ledger *ledger)
{
	Ledger *concealed = ledger_create(&ledger->header);
	const uint64 *stacks = hash_stacks(ledger);
	StringInfo buffer = makeStringInfo();

	concealed->header.time_nanos = ledger->header.time_nanos;
	concealed->build_id = ledger->build_id;
	memcpy(concealed->totals, ledger->totals, sizeof(ledger->totals));
	foreach_index(sample, ledger->nsamples)
	{
		uint32 set;

		if (ledger_row(ledger, sample)[STATE_COLUMN] == SAMPLE_UNKNOWN)
			continue;
		set =
			string_pool_add(&concealed->label_sets, concealed_set(ledger, stacks, sample, buffer));
		set = ledger_sample(concealed, ROOT_NODE, set);
		memcpy(ledger_row(concealed, set), ledger_row(ledger, sample),
			   sizeof(int64) * ledger->width);
	}
	return concealed;
}

/* The concealed sets come first, each with the sample whose number is one less. */
void
ledger_recall(Ledger *ledger, uint32 first)
{
	size_t row_bytes = sizeof(int64) * ledger->width;
	const uint64 *stacks;
	StringInfo buffer;

	if (first == ledger->nsamples || ledger->label_sets.strings.count < 2 ||
		!is_concealed(ledger->label_sets.strings.items[1]))
		return;
	stacks = hash_stacks(ledger);
	buffer = makeStringInfo();
	foreach_index(i, ledger->nsamples - first)
	{
		uint32 set =
			string_pool_find(&ledger->label_sets, concealed_set(ledger, stacks, first + i, buffer));

		if (set == NO_INDEX || set > first)
			continue;
		memcpy(ledger_row(ledger, first + i), ledger_row(ledger, set - 1), row_bytes);
		memset(ledger_row(ledger, set - 1), 0, row_bytes);
	}
}
