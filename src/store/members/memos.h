/*
 * memos.h
 *	  What a member keeps of a question from one visit to the next, until the transaction ends.
 */
#ifndef PPROF_MEMOS_H
#define PPROF_MEMOS_H

#include "nodes/pg_list.h"
#include "store/members/visit.h"
#include "utils/snapshot.h"

typedef struct Memo
{
	MemoryContext context;
	Oid schema;
	TimestampTz question;
	NameData caller;
	bool has_policy;
	Snapshot snapshot;
	List *surveyed; /* _pprof.question, and at the same place in the next, its _pprof.survey */
	List *surveys;
	void *leftover;
} Memo;

/* A new one takes the active snapshot, and may push out the member's oldest. */
extern Memo *find_memo(Oid schema, const Errand *errand);

#endif
