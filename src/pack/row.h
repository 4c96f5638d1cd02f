/*
 * row.h
 *	  A packed row: one profile, as numbers in a dictionary.
 *
 * Its first value, the samples, is all that most queries read:
 *
 *	head		the dictionary's id and generation; the preamble; time, duration and
 *				period; the numbers of samples and label sets; and the fields below
 *	mappings	each as the dictionary's, with its own start and flags
 *	comments
 *	label sets	the dictionary's set for each of the row's, in their order
 *	stacks		each sample's number, sorted, as the gap from the last
 *	sets		each sample's label set
 *	values		for each sample type, a divisor and the least quotient, and a column
 *				of the rest; or just a divisor, if the quotients are those before
 *	set sums	the same for the sum of each label set.  Rows with few samples to a
 *				set end without it, as do all those of 1.1
 *
 * The last five are in Rice's code.  Its second value, the details, has what
 * never repeats, and may be missing: the values of the holes in its label sets,
 * and the addresses of its JIT-compiled code.
 */
#ifndef PPROF_ROW_H
#define PPROF_ROW_H

#include "pack/dictionary.h"

typedef struct RowMapping
{
	uint32 id;
	uint32 flags;
	uint64 start;
} RowMapping;

/* What a row says beside its columns. */
typedef struct RowHead
{
	int64 dictionary;
	uint32 generation;
	uint32 preamble;
	uint32 sample_bytes; /* no sample takes more in a pprof file */
	bool has_jit_code;
	bool has_moved_addresses; /* some location has no name, and its binary is loaded elsewhere */
	RowMapping *mappings;
	uint32 nmappings;
} RowHead;

typedef struct QuotientColumn
{
	int64 divisor;
	int64 least;
	Slice bits;
	int same_as; /* the first sample type with these quotients */
	const uint64 *rests;
} QuotientColumn;

typedef struct PackedRow
{
	RowHead head;
	Dictionary *dictionary;

	/* Has its header, notes and counts, and whichever columns have been asked for. */
	Profile profile;

	/* Private */
	Slice set_bits;
	Slice stack_bits;
	Slice sample_set_bits;
	Slice set_sums;
	uint32 *sets;
	QuotientColumn columns[MAX_SAMPLE_TYPES];
} PackedRow;

/*
 * "profile" needs its header, comments and samples, with stack numbers in place
 * of nodes.  "sets" has the dictionary's for each of its label sets.
 */
extern Packed *row_write(const RowHead *head, const Profile *profile, const uint32 *sets);

/* NULL if the row is newer than the dictionary, for which the second raises XX001. */
extern PackedRow *row_open_if_known(Packed *samples, Dictionary *dictionary);
extern PackedRow *row_open(Packed *samples, Dictionary *dictionary);

/* One of the dictionary's mappings, as a row has it. */
extern Mapping row_mapping(const Profile *tables, const RowMapping *own);

/* Each decodes one column on its first call, with every index checked. */
extern const uint32 *row_label_sets(PackedRow *row);
extern const uint32 *row_stacks(PackedRow *row);	  /* as profile.sample_nodes */
extern const uint32 *row_sample_sets(PackedRow *row); /* as profile.sample_label_sets */
extern const int64 *row_values(PackedRow *row, int type);

/* The sum of the values of each of its label sets; NULL if the row does not have them. */
extern const int64 *row_set_sums(const PackedRow *row, int type);

#endif
