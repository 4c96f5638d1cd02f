/*
 * tallies.h
 *	  What some packed rows cost by function, by package or by own code.
 *
 * A *tally* answers for its rows without their dictionary, in a time that follows
 * their names and not their stacks.  It lists the *keys* that those rows use, of which
 * the first stands for no frame at all, and has two numbers for each key in each row:
 *
 *	kind		a key is					"flat"				"more"
 *	functions	a shown name				its flat			its cum, less its flat
 *	packages	the same					the same			the same
 *	charges		a stored name and path		what it is charged	1 if any sample is
 *
 * Charges are by the built-in judgement alone, and no symbols name a frame.  So a release
 * that changes what ops/own says of a frame must have the tallies made again.
 *
 *	head	the database's encoding; the two flags below; the numbers of keys and rows
 *	keys	the names, and then the paths
 *	rows	each one's series, and for each sample type a divisor and the two columns
 *			in Rice's code; or just a divisor, if the quotients are those before
 */
#ifndef PPROF_TALLIES_H
#define PPROF_TALLIES_H

#include "pack/row.h"

#define NO_FRAME_KEY 0

/* In the order of the columns of the table tallies. */
typedef enum TallyKind
{
	TALLY_FUNCTIONS,
	TALLY_PACKAGES,
	TALLY_CHARGES
} TallyKind;

#define NTALLY_KINDS 3

/* A row with a negative value is left out, since a sum of 0 would not tell that a key is absent. */
extern Packed *tally_write(TallyKind kind, Dictionary *dictionary, const int64 *series_ids,
						   PackedRow *const *rows, uint32 count);

typedef struct PackedTally
{
	bool may_lack_names;
	bool names_services; /* some sample may have a service_name of its own */
	StringTable names;
	StringTable paths; /* empty, but for charges */

	/* Private */
	uint32 nrows;
	int64 *series_ids;
	Slice *rows;
} PackedTally;

/* NULL if it was made in a database of another encoding.  It points into the value. */
extern PackedTally *tally_open(Packed *value, TallyKind kind);

/* By key.  Costs are to be multiplied by "scale". */
typedef struct TallyColumns
{
	int64 scale;
	const uint64 *flat;
	const uint64 *more;
} TallyColumns;

/* False if the tally has no row of that series. */
extern bool tally_read(const PackedTally *tally, int64 series_id, int type, TallyColumns *columns);

#endif
