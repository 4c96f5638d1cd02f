/*
 * memos.c
 *	  Keeping a member's latest questions.
 */
#include "postgres.h"

#include "access/xact.h"
#include "store/members/memos.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"

/* A diff asks two questions in turn. */
#define QUESTIONS_KEPT 2

static List *memos; /* the oldest first */

static void
forget(Memo *memo)
{
	memos = list_delete_ptr(memos, memo);
	UnregisterSnapshotFromOwner(memo->snapshot, TopTransactionResourceOwner);
	MemoryContextDelete(memo->context);
}

static void
forget_all(XactEvent event, void *unused)
{
	while (memos != NIL)
		forget(linitial(memos));
}

static Memo *
add_memo(Oid schema, const Errand *errand)
{
	static bool has_callback;
	MemoryContext caller = MemoryContextSwitchTo(TopTransactionContext);
	Memo *memo = MemoryContextAlloc(
		AllocSetContextCreate(TopTransactionContext, "pprof question", ALLOCSET_DEFAULT_SIZES),
		sizeof(Memo));

	if (!has_callback)
		RegisterXactCallback(forget_all, NULL);
	has_callback = true;
	PushCopiedSnapshot(GetActiveSnapshot());
	*memo = (Memo){GetMemoryChunkContext(memo),
				   schema,
				   errand->question,
				   errand->caller,
				   errand->has_policy,
				   RegisterSnapshotOnOwner(GetActiveSnapshot(), TopTransactionResourceOwner)};
	PopActiveSnapshot();
	memos = lappend(memos, memo);
	MemoryContextSwitchTo(caller);
	return memo;
}

Memo *
find_memo(Oid schema, const Errand *errand)
{
	Memo *oldest = NULL;
	int count = 0;
	ListCell *cell;

	foreach(cell, memos)
	{
		Memo *memo = lfirst(cell);

		if (memo->schema != schema)
			continue;
		if (memo->question == errand->question && memo->has_policy == errand->has_policy &&
			strcmp(NameStr(memo->caller), NameStr(errand->caller)) == 0)
			return memo;
		if (count++ == 0)
			oldest = memo;
	}
	if (count >= QUESTIONS_KEPT)
		forget(oldest);
	return add_memo(schema, errand);
}
