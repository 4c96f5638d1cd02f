/*
 * targets.c
 *	  Runs libFuzzer inside a backend, on one of the parsers.
 *
 * An input may be refused with any error but an internal one.  A profile that
 * is accepted must survive an export, and every operation must be safe on it.
 */
#include "postgres.h"

#include <signal.h>

#include "access/xact.h"
#include "core/damage.h"
#include "core/writer.h"
#include "executor/spi.h"
#include "format/import.h"
#include "format/pprof/pprof.h"
#include "format/raw/raw.h"
#include "mb/pg_wchar.h"
#include "ops/merge/blend.h"
#include "ops/merge/delta.h"
#include "ops/report/callsite.h"
#include "ops/report/digest.h"
#include "ops/report/flame_candidates.h"
#include "ops/report/flame_graph.h"
#include "ops/report/top.h"
#include "ops/select/pick.h"
#include "ops/select/split.h"
#include "ops/symbols/naming.h"
#include "pack/row_sum.h"
#include "pack/scrub.h"
#include "pack/tallies.h"
#include "pack/unpack.h"
#include "pg/args.h"
#include "pg/results.h"
#include "pg/rule_json.h"
#include "pyroscope/pushes.h"
#include "pyroscope/upload_names.h"
#include "store/time/steps.h"
#include "utils/builtins.h"
#include "utils/memutils.h"
#include "utils/resowner.h"

extern int LLVMFuzzerRunDriver(int *argc, char ***argv, int (*test)(const uint8 *, size_t));

typedef void (*Target)(Slice input);

static Target target;
static const Format *format;	/* NULL to tell it by content */
static StoredProfile *labelled; /* what selectors and rules are tried on */
static SPIPlanPtr *operations;
static int noperations;

static void
require(bool condition, const char *what)
{
	if (condition)
		return;
	fprintf(stderr, "FUZZ FAILURE: %s\n", what);
	abort();
}

static Digest
digest_of(StoredProfile *value)
{
	return profile_digest(profile_open(value, PART_ALL));
}

/* A different one for each input, chosen by its size. */
static void
try_an_operation(StoredProfile *value, size_t choice)
{
	Datum argument = PointerGetDatum(value);

	SPI_execute_plan(operations[choice % noperations], &argument, NULL, true, 0);
	SPI_freetuptable(SPI_tuptable);
}

static void
check_accepted(StoredProfile *value, Slice input)
{
	static const char *volatile pending;

	pending = "an accepted profile cannot be exported and read again";
	PG_TRY();
	{
		Digest before = digest_of(value);
		Digest after = digest_of(pprof_read(pprof_write(profile_open(value, PART_ALL))));

		pending = memcmp(&before, &after, sizeof(Digest)) == 0
					  ? NULL
					  : "an export reads back as another profile";
	}
	PG_FINALLY();
	{
		require(pending == NULL, pending);
	}
	PG_END_TRY();
	try_an_operation(value, input.len);
}

static void
fuzz_format(Slice input)
{
	Imported imported = import_all(input, format);

	foreach_index(i, imported.count)
		check_accepted(imported.items[i].profile, input);
}

static void
fuzz_stored(Slice input)
{
	size_t choice = 0;

	for (size_t i = 0; i < input.len; i++)
		choice += (uint8) input.data[i];
	try_an_operation((StoredProfile *) DatumGetPointer(bytea_datum(input)), choice);
}

/* The input is a symbol range of symbols, a "|" and a profile to name, both as raw text. */
static void
fuzz_symbols(Slice input)
{
	const char *bar = slice_find(input, SLICE("|"));
	const SymbolRange *symbol_range =
		symbol_range_open(raw_read(bar != NULL ? slice_before(input, bar) : input));
	Profile *profile =
		profile_open(bar != NULL ? raw_read(slice_from(input, bar + 1)) : labelled, PART_NAMES);
	Naming *naming = naming_begin(profile);

	foreach_index(i, profile->nmappings)
		if (symbol_range_is_of(symbol_range, &profile->mappings[i]))
			naming_offer(naming, i, symbol_range);
	if (naming_end(naming))
		check_accepted(profile_store(profile), input);
}

static void
fuzz_selector(Slice input)
{
	pg_verifymbstr(input.data, input.len, false);
	profile_pick(profile_open(labelled, PART_LABELS), selector_parse(input), true);
}

static void
fuzz_upload_name(Slice input)
{
	LabelList labels = push_no_labels();
	Slice app;

	pg_verifymbstr(input.data, input.len, false);
	app = upload_read_name(input, &labels);
	upload_take_text_type(&app);
}

static void
fuzz_rules(Slice input)
{
	SplitOptions options = {0};
	LabelList labels;
	Split *split;

	pg_verifymbstr(input.data, input.len, false);
	options.rules = rules_from_jsonb(DatumGetJsonbP(
		DirectFunctionCall1(jsonb_in, CStringGetDatum(pnstrdup(input.data, input.len)))));
	split = split_begin(profile_open(labelled, PART_ALL), &options);
	foreach_index(group, split_count(split))
		split_make_part(split, group, &labels);
}

static void
fuzz_codeowners(Slice input)
{
	Oid type = TEXTOID;
	Datum contents = shown_text_datum(input);

	pg_verifymbstr(input.data, input.len, false);
	SPI_execute_with_args("SELECT _pprof.codeowners($1)", 1, &type, &contents, NULL, true, 0);
}

/* The input is a baseline's entries, each after its length.  What is accepted must go on. */
static void
fuzz_baseline(Slice input)
{
	Cursor cursor = cursor_over(input);
	Slice *entries = array_new(Slice, input.len + 1);
	uint32 count = 0;
	Advance step;

	while (cursor_string(&cursor, &entries[count]))
		count++;
	step = profile_advance(ledger_log_read(entries, count), profile_open(labelled, PART_ALL), true);
	entries[step.place] = step.entry;
	PG_TRY();
	{
		ledger_log_read(entries, step.place + 1);
	}
	PG_CATCH();
	{
		require(false, "a baseline's new entry cannot be read");
	}
	PG_END_TRY();
}

/* A packed row and its dictionary. */
typedef struct PackedInput
{
	PackedValues values;
	DictionaryPart parts[2];
} PackedInput;

/* The input has the contents of each value, which get their checksums here. */
static PackedInput
seal_input(Slice input)
{
	Cursor cursor = cursor_over(input);
	StringInfo details = makeStringInfo();
	PackedInput packed;

	packed.values.samples = envelope_seal(PACKED_SAMPLES, get_string(&cursor));
	put_varint(details, envelope_checksum(packed.values.samples));
	put_bytes(details, get_string(&cursor));
	packed.values.details = envelope_seal(PACKED_DETAILS, buffer_contents(details));
	for (size_t i = 0; i < lengthof(packed.parts); i++)
	{
		packed.parts[i].labels = envelope_seal(PACKED_LABELS, get_string(&cursor));
		packed.parts[i].names = envelope_seal(PACKED_NAMES, get_string(&cursor));
		packed.parts[i].stacks = envelope_seal(PACKED_STACKS, get_string(&cursor));
	}
	return packed;
}

static void
fuzz_packed_row(Slice input)
{
	PackedInput packed = seal_input(input);
	Dictionary *dictionary = dictionary_open(1, packed.parts, lengthof(packed.parts), NULL);
	PackedRow *row = row_open(packed.values.samples, dictionary);
	RowSum *sum = row_sum_create((StringTable){0});
	int64 totals[MAX_SAMPLE_TYPES];

	unpack_labels(row, packed.values);
	for (int type = 0; type < row->profile.header.ntypes; type++)
		row_set_sums(row, type);
	tally_write(input.len % NTALLY_KINDS, dictionary, &(int64){1}, &row, 1);
	if (row_sum_add(sum, row))
		row_sum_finish(sum, totals);
	try_an_operation(profile_store(unpack_profile(row, packed.values, unpack_copier(dictionary))),
					 input.len);
}

static void
fuzz_dictionary(Slice input)
{
	PackedInput packed = seal_input(input);
	Dictionary *dictionary = dictionary_open(1, packed.parts, lengthof(packed.parts), NULL);
	Profile by_names = tree_as_profile(dictionary_by_names(dictionary));
	Scrub *scrub = scrub_create(dictionary);
	Packer *packer;

	samples_holding(&by_names, SLICE("f"));
	scrub_keep(scrub, packed.values.samples);
	scrub_finish(scrub);

	dictionary = dictionary_open(1, packed.parts, lengthof(packed.parts), NULL);
	packer = packer_create(dictionary, (StringTable){0});
	packer_add(packer, profile_open(labelled, PART_ALL));
	packer_finish(packer);
}

static void
fuzz_tally(Slice input)
{
	const PackedTally *tally =
		tally_open(envelope_seal(PACKED_TALLY, input), input.len % NTALLY_KINDS);

	if (tally != NULL)
		tally_read(tally, 1, input.len / 3 % 2, &(TallyColumns){0});
}

/* What a member and its store send each other.  An input's first number tells which. */
typedef enum Message
{
	MESSAGE_CANDIDATES, /* and then their weights */
	MESSAGE_CHOICE,
	MESSAGE_TOP,
	MESSAGE_SOURCE_TOP,
	MESSAGE_SUM,
	MESSAGE_TREE_SUM,
	MESSAGE_SPANS,
	MESSAGE_CELLS,
	NMESSAGES
} Message;

#define FLAME_NODES 3

static Blend *
create_blend(Message message)
{
	BlendColumn columns[] = {{{SLICE("alloc_space"), SLICE("bytes")}, .is_default = true},
							 {{SLICE("inuse_space"), SLICE("bytes")}, .is_gauge = true}};

	return blend_create(message == MESSAGE_SUM ? MERGE_WHOLE : MERGE_TREE,
						array_copy(BlendColumn, columns, lengthof(columns)), lengthof(columns));
}

static void
fuzz_member_message(Slice input)
{
	Cursor bytes = cursor_over(input);
	Message message = get_index(&bytes, NMESSAGES);
	FlameCandidates *candidates = flame_candidates_create(FLAME_NODES, false);
	TopSum *top = top_sum_create();
	Blend *blend = create_blend(message);
	Spans spans = {CurrentMemoryContext};
	Column sides[NSIDES];
	Cells cells;

	switch (message)
	{
		case MESSAGE_CANDIDATES:
			if (!flame_candidates_add_nodes(candidates, SIDE_BASE, &bytes))
				break;
			flame_candidates_narrow(candidates);
			flame_candidates_start_weighing(candidates);
			flame_candidates_add_weights(candidates, SIDE_BASE, &bytes);
			if (flame_candidates_finish(candidates, sides))
				flame_graph_build(sides, FLAME_NODES);
			break;
		case MESSAGE_CHOICE:
			flame_candidates_take_choice(candidates, &bytes);
			flame_candidates_start_weighing(candidates);
			flame_candidates_write_weights(candidates, SIDE_BASE, makeStringInfo());
			break;
		case MESSAGE_TOP:
		case MESSAGE_SOURCE_TOP:
			if (top_sum_add_written(top, &bytes))
				(message == MESSAGE_TOP ? top_sum_result : top_sum_source_result)(top);
			break;
		case MESSAGE_SUM:
		case MESSAGE_TREE_SUM:
			blend_add_written(blend, bytes);
			blend_add_written(blend, bytes);
			try_an_operation(profile_store(blend_result(blend)), input.len);
			break;
		case MESSAGE_SPANS:
			spans_add_written(&spans, &bytes);
			require(spans_length_within(&spans, (Span){0, 1000}) <= 1000, "spans overlap");
			break;
		default:
			cells_init(&cells);
			while (cursor_remaining(&bytes) > 0)
				cells_add_written(&cells, 0, &bytes);
			cells_spread_buckets(&cells, &(Steps){{0, 1000}, 100});
	}
}

static const struct
{
	const char *name;
	Target target;
} targets[] = {
	{"any_format", fuzz_format},
	{"stored", fuzz_stored},
	{"selector", fuzz_selector},
	{"rules", fuzz_rules},
	{"packed_row", fuzz_packed_row},
	{"dictionary", fuzz_dictionary},
	{"baseline", fuzz_baseline},
	{"symbols", fuzz_symbols},
	{"upload_name", fuzz_upload_name},
	{"codeowners", fuzz_codeowners},
	{"tally", fuzz_tally},
	{"member_message", fuzz_member_message},
};

static int
test_one_input(const uint8 *data, size_t size)
{
	MemoryContext caller = CurrentMemoryContext;
	ResourceOwner owner = CurrentResourceOwner;
	MemoryContext scratch = AllocSetContextCreate(caller, "fuzz input", ALLOCSET_DEFAULT_SIZES);

	BeginInternalSubTransaction(NULL);
	PG_TRY();
	{
		SPI_connect();
		MemoryContextSwitchTo(scratch);
		target((Slice){(const char *) data, size});
		SPI_finish();
	}
	PG_CATCH();
	{
		const ErrorData *error;

		MemoryContextSwitchTo(scratch);
		error = CopyErrorData();
		require(error->sqlerrcode != ERRCODE_INTERNAL_ERROR, error->message);
		FlushErrorState();
	}
	PG_END_TRY();
	RollbackAndReleaseCurrentSubTransaction();
	MemoryContextSwitchTo(caller);
	CurrentResourceOwner = owner;
	MemoryContextDelete(scratch);
	return 0;
}

static void
prepare_operations(StringTable queries, Oid profile_type)
{
	operations = array_new(SPIPlanPtr, queries.count);
	SPI_connect();
	for (noperations = 0; noperations < (int) queries.count; noperations++)
	{
		Slice query = queries.items[noperations];

		operations[noperations] = SPI_prepare_cursor(pnstrdup(query.data, query.len), 1,
													 &profile_type, CURSOR_OPT_GENERIC_PLAN);
		SPI_keepplan(operations[noperations]);
	}
	SPI_finish();
}

/* Takes the target's name, a profile with labels, queries of a profile in $1, and libFuzzer's
 * flags. */
PG_FUNCTION_INFO_V1(pprof_fuzz);
Datum
pprof_fuzz(PG_FUNCTION_ARGS)
{
	StringTable flags = text_array_arg(fcinfo, 3, "flags");
	char **argv = array_zeroed(char *, flags.count + 2);
	int argc = 0;

	for (size_t i = 0; i < lengthof(targets); i++)
		if (slice_equal(slice_arg(fcinfo, 0), slice_from_cstring(targets[i].name)))
			target = targets[i].target;
	if (target == NULL)
	{
		format = format_named(slice_arg(fcinfo, 0));
		target = fuzz_format;
	}
	labelled = PG_GETARG_VARLENA_P(1);
	prepare_operations(text_array_arg(fcinfo, 2, "queries"),
					   get_fn_expr_argtype(fcinfo->flinfo, 1));
	argv[argc++] = "fuzz";
	foreach_index(i, flags.count)
		argv[argc++] = pnstrdup(flags.items[i].data, flags.items[i].len);

	/* libFuzzer leaves a signal alone if it has a handler. */
	signal(SIGALRM, SIG_DFL);
	signal(SIGABRT, SIG_DFL);
	PG_RETURN_INT32(LLVMFuzzerRunDriver(&argc, &argv, test_one_input));
}

/* A stored value with no compression, which mutations can reach into. */
PG_FUNCTION_INFO_V1(pprof_fuzz_seed);
Datum
pprof_fuzz_seed(PG_FUNCTION_ARGS)
{
	PG_RETURN_POINTER(profile_store_transient(PG_GETARG_PROFILE(0, PART_ALL)));
}

static void
put_contents(StringInfo seed, Packed *value, PackedKind kind)
{
	Cursor contents = envelope_open(value, kind);

	if (kind == PACKED_DETAILS)
		get_varint(&contents);
	put_string(seed, get_bytes(&contents, cursor_remaining(&contents)));
}

/* For seal_input: a dictionary with a part for each of two profiles, and the second one's row. */
PG_FUNCTION_INFO_V1(pprof_fuzz_packed_seed);
Datum
pprof_fuzz_packed_seed(PG_FUNCTION_ARGS)
{
	StringInfo seed = makeStringInfo();
	PackedInput packed;

	for (size_t i = 0; i < lengthof(packed.parts); i++)
	{
		Packer *packer = packer_create(dictionary_open(1, packed.parts, i, NULL), (StringTable){0});

		packed.values = packer_add(packer, PG_GETARG_PROFILE(i, PART_ALL));
		packed.parts[i] = packer_finish(packer);
	}
	put_contents(seed, packed.values.samples, PACKED_SAMPLES);
	if (packed.values.details != NULL)
		put_contents(seed, packed.values.details, PACKED_DETAILS);
	else
		put_string(seed, SLICE("\0\0"));
	for (size_t i = 0; i < lengthof(packed.parts); i++)
	{
		put_contents(seed, packed.parts[i].labels, PACKED_LABELS);
		put_contents(seed, packed.parts[i].names, PACKED_NAMES);
		put_contents(seed, packed.parts[i].stacks, PACKED_STACKS);
	}
	return bytea_datum(buffer_contents(seed));
}

/* The contents of a tally of one profile's functions. */
PG_FUNCTION_INFO_V1(pprof_fuzz_tally_seed);
Datum
pprof_fuzz_tally_seed(PG_FUNCTION_ARGS)
{
	Packer *packer = packer_create(dictionary_open(1, NULL, 0, NULL), (StringTable){0});
	Packed *samples = packer_add(packer, PG_GETARG_PROFILE(0, PART_ALL)).samples;
	DictionaryPart part = packer_finish(packer);
	Dictionary *dictionary = dictionary_open(1, &part, 1, NULL);
	PackedRow *row = row_open(samples, dictionary);
	Cursor contents =
		envelope_open(tally_write(TALLY_FUNCTIONS, dictionary, &(int64){1}, &row, 1), PACKED_TALLY);

	return bytea_datum(get_bytes(&contents, cursor_remaining(&contents)));
}

static void
put_flame_messages(StringInfo seed, Message message, Column tree)
{
	FlameCandidates *member = flame_candidates_create(FLAME_NODES, true);
	FlameCandidates *store = flame_candidates_create(FLAME_NODES, false);
	StringInfo nodes = makeStringInfo();
	StringInfo choice = makeStringInfo();
	Cursor bytes;

	flame_candidates_collect(member, SIDE_BASE, tree);
	flame_candidates_write_nodes(member, SIDE_BASE, nodes);
	bytes = cursor_over(buffer_contents(nodes));
	flame_candidates_add_nodes(store, SIDE_BASE, &bytes);
	flame_candidates_narrow(store);
	flame_candidates_write_choice(store, choice);
	put_bytes(seed, buffer_contents(message == MESSAGE_CHOICE ? choice : nodes));
	bytes = cursor_over(buffer_contents(choice));
	flame_candidates_take_choice(member, &bytes);
	flame_candidates_start_weighing(member);
	flame_candidates_write_weights(member, SIDE_BASE, seed);
}

/* A message about a profile that has one frame for each location, and no negative value. */
PG_FUNCTION_INFO_V1(pprof_fuzz_message_seed);
Datum
pprof_fuzz_message_seed(PG_FUNCTION_ARGS)
{
	Column column = column_default(PG_GETARG_PROFILE(0, PART_ALL));
	Message message = PG_GETARG_INT32(1);
	StringInfo seed = makeStringInfo();
	TopSum *top = top_sum_create();
	Blend *blend = create_blend(message);

	put_varint(seed, message);
	switch (message)
	{
		case MESSAGE_CANDIDATES:
		case MESSAGE_CHOICE:
			put_flame_messages(seed, message, column);
			break;
		case MESSAGE_TOP:
		case MESSAGE_SOURCE_TOP:
			top_sum_add_source(top, profile_top(column, GRANULARITY_LINES));
			top_sum_write(top, seed);
			break;
		case MESSAGE_SUM:
		case MESSAGE_TREE_SUM:
			blend_fit(blend, column.profile, (double[]){1, 0.3}, false);
			blend_add(blend, column.profile);
			blend_write(blend, seed);
			break;
		case MESSAGE_SPANS:
			spans_write(&(Spans){.items = (Span[]){{5, 50}, {70, 2000}}, .count = 2}, seed);
			break;
		default:
			cell_write(&(Cell){{0, 600}, .is_bucket = true, .profiles = 2, .total = 7}, seed);
	}
	return bytea_datum(buffer_contents(seed));
}
