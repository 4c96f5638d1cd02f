/*
 * ledger_log.c
 *	  Writing the entries of a ledger, and replaying them.
 *
 * An entry is small because most of it can be guessed from those before it: a
 * frame calls few others, a leaf has few label sets, and samples with the same
 * labels grow by the same few steps.
 */
#include "postgres.h"

#include "core/compress.h"
#include "core/damage.h"
#include "core/layout.h"
#include "core/ledger_log.h"

#define LEDGER_VERSION 1

/* Every ingest replays the whole log, and starting it again writes the whole ledger. */
#define MAX_ENTRIES 32

/* A guessed number is stored as its place among the recent ones, or as one of these codes. */
#define NRECENT 8
#define CODE_NEXT_UNSEEN NRECENT
#define CODE_LITERAL (NRECENT + 1)

/* Strings take two columns, for lengths and bytes; so do guessed numbers, for codes and literals.
 */
typedef enum Column
{
	WORDS = 0,
	FRAMES = 2,
	LABEL_SETS = 4,
	STEPS = 6,
	NODE_FRAMES = 8,
	SAMPLE_LABEL_SETS = 10,
	CHANGE_STEPS = 12,
	BRANCH_PARENTS = 14,
	BRANCH_LENGTHS,
	SAMPLE_NODES,
	CHANGE_GAPS,
	NCOLUMNS
} Column;

/* The numbers that came in one context, the latest first. */
typedef struct Recent
{
	uint32 numbers[NRECENT];
} Recent;

typedef struct Guesser
{
	Recent *contexts;
	uint32 ncontexts;
	uint32 capacity;
	uint32 highest;
} Guesser;

struct LedgerLog
{
	Ledger *ledger;
	uint32 nentries;
	uint32 checksum; /* of the last */

	StringPool steps; /* the distinct differences between two rows */
	Guesser frame_after_frame;
	Guesser label_set_at_frame;
	Guesser step_of_label_set;

	/* How much of the ledger the entries hold */
	uint32 nwords;
	uint32 nframes;
	uint32 nlabel_sets;
	uint32 nnodes;
	uint32 nsamples;
	int64 *rows;
};

static inline Recent *
recent_in(Guesser *guesser, uint32 context)
{
	array_reserve(CurrentMemoryContext, guesser->contexts, guesser->capacity, context + 1);
	while (guesser->ncontexts <= context)
		guesser->contexts[guesser->ncontexts++] = (Recent){0};
	return &guesser->contexts[context];
}

static inline void
move_to_front(Guesser *guesser, Recent *recent, uint32 code, uint32 number)
{
	for (uint32 place = Min(code, NRECENT - 1); place > 0; place--)
		recent->numbers[place] = recent->numbers[place - 1];
	recent->numbers[0] = number;
	guesser->highest = Max(guesser->highest, number);
}

static void
put_guessed(StringInfo columns, Guesser *guesser, uint32 context, uint32 number)
{
	Recent *recent = recent_in(guesser, context);
	uint32 code = 0;

	while (code < NRECENT && recent->numbers[code] != number)
		code++;
	if (code == CODE_NEXT_UNSEEN && number != guesser->highest + 1)
	{
		code = CODE_LITERAL;
		put_varint(&columns[1], number);
	}
	put_varint(&columns[0], code);
	move_to_front(guesser, recent, code, number);
}

static inline uint32
get_guessed(Cursor *columns, Guesser *guesser, uint32 context, uint32 count)
{
	Recent *recent = recent_in(guesser, context);
	uint32 code = get_count(&columns[0], CODE_LITERAL);
	uint32 number = checked_index(code == CODE_LITERAL		 ? get_varint(&columns[1])
								  : code == CODE_NEXT_UNSEEN ? guesser->highest + 1
															 : recent->numbers[code],
								  count);

	move_to_front(guesser, recent, code, number);
	return number;
}

/* Frame 0 is the empty string, which no location is, so it stands for the root. */
static inline uint32
frame_of(const Ledger *ledger, uint32 node)
{
	return node == ROOT_NODE ? 0 : ledger->stacks.nodes[node].item;
}

static inline bool
has_more(const Cursor *column)
{
	CHECK_FOR_INTERRUPTS();
	return cursor_remaining(column) > 0;
}

static inline void
require_new(uint32 number, uint32 expected)
{
	if (unlikely(number != expected))
		report_damage("A baseline holds the same thing twice.");
}

static void
put_strings(StringInfo columns, const StringPool *pool, uint32 first)
{
	foreach_index(i, pool->strings.count - first)
	{
		put_varint(&columns[0], pool->strings.items[first + i].len);
		put_bytes(&columns[1], pool->strings.items[first + i]);
	}
}

static void
get_strings(Cursor *columns, StringPool *pool)
{
	for (uint32 next = pool->strings.count; has_more(&columns[0]); next++)
		require_new(string_pool_add(pool, get_bytes(&columns[1], get_varint(&columns[0]))), next);
}

/* A branch is a chain of new nodes, each the parent of the next. */
static void
put_nodes(StringInfo columns, LedgerLog *log)
{
	const StackTree *stacks = &log->ledger->stacks;
	int64 last_parent = ROOT_NODE;

	for (uint32 node = log->nnodes; node < stacks->count;)
	{
		uint32 first = node;

		put_signed(&columns[BRANCH_PARENTS], stacks->nodes[first].parent - last_parent);
		last_parent = stacks->nodes[first].parent;
		do
		{
			CHECK_FOR_INTERRUPTS();
			put_guessed(&columns[NODE_FRAMES], &log->frame_after_frame,
						frame_of(log->ledger, stacks->nodes[node].parent),
						stacks->nodes[node].item);
			node++;
		} while (node < stacks->count && stacks->nodes[node].parent == node - 1);
		put_varint(&columns[BRANCH_LENGTHS], node - first);
	}
}

static void
get_nodes(Cursor *columns, LedgerLog *log)
{
	Ledger *ledger = log->ledger;
	uint32 last_parent = ROOT_NODE;

	while (has_more(&columns[BRANCH_PARENTS]))
	{
		uint32 length = get_count(&columns[BRANCH_LENGTHS], MAX_STACK_NODES);
		uint32 node = checked_index(last_parent + (uint64) get_signed(&columns[BRANCH_PARENTS]),
									ledger->stacks.count);

		last_parent = node;
		foreach_index(i, length)
		{
			uint32 next = ledger->stacks.count;
			uint32 frame = get_guessed(&columns[NODE_FRAMES], &log->frame_after_frame,
									   frame_of(ledger, node), ledger->frames.strings.count);

			node = stack_tree_push(&ledger->stacks, node, frame);
			require_new(node, next);
		}
	}
}

/* Most new samples are at new nodes, in their order: a node is told from the highest so far. */
static void
put_samples(StringInfo columns, LedgerLog *log)
{
	const Ledger *ledger = log->ledger;
	int64 highest = log->nnodes - 1;

	foreach_index(i, ledger->nsamples - log->nsamples)
	{
		uint64 key = ledger->keys[log->nsamples + i];
		uint32 node = key >> 32;

		put_signed(&columns[SAMPLE_NODES], node - highest);
		highest = Max(highest, node);
		put_guessed(&columns[SAMPLE_LABEL_SETS], &log->label_set_at_frame, frame_of(ledger, node),
					(uint32) key);
	}
}

static void
get_samples(Cursor *columns, LedgerLog *log, uint32 highest)
{
	Ledger *ledger = log->ledger;

	for (uint32 next = ledger->nsamples; has_more(&columns[SAMPLE_NODES]); next++)
	{
		uint32 node = checked_index(highest + (uint64) get_signed(&columns[SAMPLE_NODES]),
									ledger->stacks.count);
		uint32 set = get_guessed(&columns[SAMPLE_LABEL_SETS], &log->label_set_at_frame,
								 frame_of(ledger, node), ledger->label_sets.strings.count);

		highest = Max(highest, node);
		require_new(ledger_sample(ledger, node, set), next);
	}
}

/* False if a sample's row is as the entries have it.  Differences wrap around, as do their sums. */
static bool
spell_step(StringInfo step, const LedgerLog *log, uint32 sample)
{
	static const int64 zeros[MAX_SAMPLE_TYPES + 1];
	int width = log->ledger->width;
	const int64 *before = sample < log->nsamples ? log->rows + (size_t) sample * width : zeros;
	const int64 *after = ledger_row(log->ledger, sample);

	if (memcmp(before, after, sizeof(int64) * width) == 0)
		return false;
	resetStringInfo(step);
	for (int column = 0; column < width; column++)
		put_signed(step, (int64) ((uint64) after[column] - (uint64) before[column]));
	return true;
}

static void
put_changes(StringInfo columns, LedgerLog *log)
{
	uint32 nsteps = log->steps.strings.count;
	StringInfo step = makeStringInfo();
	uint32 next = 0;

	foreach_index(sample, log->ledger->nsamples)
		if (spell_step(step, log, sample))
		{
			put_varint(&columns[CHANGE_GAPS], sample - next);
			next = sample + 1;
			put_guessed(&columns[CHANGE_STEPS], &log->step_of_label_set,
						(uint32) log->ledger->keys[sample],
						string_pool_add(&log->steps, buffer_contents(step)));
		}
	put_strings(&columns[STEPS], &log->steps, nsteps);
}

static void
get_changes(Cursor *columns, LedgerLog *log)
{
	Ledger *ledger = log->ledger;

	get_strings(&columns[STEPS], &log->steps);
	for (uint32 sample = 0; has_more(&columns[CHANGE_GAPS]); sample++)
	{
		int64 *row;
		Cursor step;

		sample += get_index(&columns[CHANGE_GAPS], ledger->nsamples - sample);
		row = ledger_row(ledger, sample);
		step = cursor_over(
			log->steps.strings
				.items[get_guessed(&columns[CHANGE_STEPS], &log->step_of_label_set,
								   (uint32) ledger->keys[sample], log->steps.strings.count)]);
		for (int column = 0; column < ledger->width; column++)
			row[column] = (int64) ((uint64) row[column] + (uint64) get_signed(&step));
	}
}

static void
put_header(StringInfo entry, const Ledger *ledger)
{
	put_varint(entry, ledger->header.ntypes);
	for (int type = 0; type < ledger->header.ntypes; type++)
	{
		put_string(entry, ledger->header.types[type].name);
		put_string(entry, ledger->header.types[type].unit);
	}
	for (int type = 0; type < ledger->header.ntypes; type++)
		put_signed(entry, ledger->totals[type]);
	put_signed(entry, ledger->header.time_nanos);
	put_string(entry, ledger->build_id);
}

/* The first entry makes the log, and so settles the sample types. */
static LedgerLog *
get_header(Cursor *entry, LedgerLog *log)
{
	ProfileHeader header = {.ntypes = get_count(entry, MAX_SAMPLE_TYPES)};

	for (int type = 0; type < header.ntypes; type++)
	{
		header.types[type].name = get_string(entry);
		header.types[type].unit = get_string(entry);
	}
	if (log == NULL)
		log = ledger_log_create(ledger_create(&header));
	for (int type = 0; type < header.ntypes; type++)
		log->ledger->totals[type] = get_signed(entry);
	log->ledger->header.time_nanos = get_signed(entry);
	log->ledger->build_id = get_string(entry);
	return log;
}

/* Checks an entry's version and its place in the chain of checksums, which it then ends. */
static Cursor
open_entry(Slice bytes, uint32 *chain)
{
	Cursor entry = cursor_over(bytes);
	int version = (uint8) get_bytes(&entry, 1).data[0];
	uint64 checksum;
	bool is_intact;
	bool is_next;

	if (version != LEDGER_VERSION)
		ereport(
			ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
			errmsg("stored baseline has format version %d, but this pprof reads only version %d",
				   version, LEDGER_VERSION),
			errhint("Upgrade the pprof extension to the release that wrote it, or a later one."));
	checksum = get_varint(&entry);
	is_intact =
		checksum == checksum_of((Slice){(const char *) entry.next, cursor_remaining(&entry)});
	is_next = get_varint(&entry) == *chain;
	*chain = checksum;

	/* A fuzzer could not get past a checksum to the checks behind it. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
	is_intact = is_next = true;
#endif
	if (!is_intact)
		report_damage("The checksum of a baseline does not match.");
	if (!is_next)
		report_damage("An entry of a baseline is missing.");
	return entry;
}

static void
replay_columns(Cursor *entry, LedgerLog *log)
{
	Ledger *ledger = log->ledger;
	uint32 last_old_node = ledger->stacks.count - 1;
	Cursor columns[NCOLUMNS];

	for (int i = 0; i < NCOLUMNS; i++)
	{
		size_t raw_len = get_count(entry, MAX_SECTION_BYTES);

		columns[i] = cursor_over(decompress_section(get_string(entry), raw_len));
	}
	get_strings(&columns[WORDS], &ledger->words);
	get_strings(&columns[FRAMES], &ledger->frames);
	get_strings(&columns[LABEL_SETS], &ledger->label_sets);
	get_nodes(columns, log);
	get_samples(columns, log, last_old_node);
	get_changes(columns, log);
}

/* Every table starts with one entry that is not stored: the empty string, or the root. */
LedgerLog *
ledger_log_create(Ledger *ledger)
{
	LedgerLog *log = palloc0(sizeof(LedgerLog));

	log->ledger = ledger;
	log->nwords = log->nframes = log->nlabel_sets = log->nnodes = 1;
	string_pool_init(&log->steps);
	return log;
}

LedgerLog *
ledger_log_read(const Slice *entries, uint32 count)
{
	LedgerLog *log = NULL;
	const Ledger *ledger;
	uint32 chain = 0;

	if (count == 0 || count > MAX_ENTRIES)
		report_damage("A baseline has too few entries or too many.");
	for (uint32 i = 0; i < count; i++)
	{
		Cursor entry = open_entry(entries[i], &chain);

		log = get_header(&entry, log);
		replay_columns(&entry, log);
	}

	ledger = log->ledger;
	log->nentries = count;
	log->checksum = chain;
	log->nwords = ledger->words.strings.count;
	log->nframes = ledger->frames.strings.count;
	log->nlabel_sets = ledger->label_sets.strings.count;
	log->nnodes = ledger->stacks.count;
	log->nsamples = ledger->nsamples;
	log->rows = array_copy(int64, ledger->rows, (size_t) ledger->nsamples * ledger->width);
	return log;
}

Ledger *
ledger_log_ledger(const LedgerLog *log)
{
	return log->ledger;
}

static void
put_columns(StringInfo entry, LedgerLog *log)
{
	StringInfoData columns[NCOLUMNS];
	StringInfo stored = makeStringInfo();

	for (int i = 0; i < NCOLUMNS; i++)
		initStringInfo(&columns[i]);
	put_strings(&columns[WORDS], &log->ledger->words, log->nwords);
	put_strings(&columns[FRAMES], &log->ledger->frames, log->nframes);
	put_strings(&columns[LABEL_SETS], &log->ledger->label_sets, log->nlabel_sets);
	put_nodes(columns, log);
	put_samples(columns, log);
	put_changes(columns, log);
	for (int i = 0; i < NCOLUMNS; i++)
	{
		check_limit(columns[i].len, MAX_SECTION_BYTES, "bytes in a column of its baseline");
		resetStringInfo(stored);
		compress_section(buffer_contents(&columns[i]), stored);
		put_varint(entry, columns[i].len);
		put_string(entry, buffer_contents(stored));
	}
}

/* The steps of one more entry must fit in their pool, however many samples have changed. */
static bool
is_full(const LedgerLog *log)
{
	uint64 most_steps = (uint64) log->steps.strings.count + log->ledger->nsamples;

	return log->nentries == MAX_ENTRIES ||
		   most_steps * log->ledger->width * MAX_VARINT_BYTES > MAX_FILE_BYTES ||
		   most_steps > MAX_STRINGS;
}

Slice
ledger_log_write(LedgerLog *log, uint32 *place)
{
	StringInfo body = makeStringInfo();
	StringInfo entry = makeStringInfo();

	if (is_full(log))
		log = ledger_log_create(log->ledger);
	put_varint(body, log->checksum);
	put_header(body, log->ledger);
	put_columns(body, log);

	appendStringInfoChar(entry, LEDGER_VERSION);
	put_varint(entry, checksum_of(buffer_contents(body)));
	put_bytes(entry, buffer_contents(body));
	*place = log->nentries;
	return buffer_contents(entry);
}
