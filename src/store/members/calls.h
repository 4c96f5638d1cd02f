/*
 * calls.h
 *	  The store's side of a call to one of its members.
 *
 * A routine in pprof_store_sql whose second argument is named "member" runs on that member,
 * or for 0 on the store itself.  Every reader of the store may call one that is not
 * volatile, so those take questions, and never anything that a policy would have to check.
 * A volatile one is only for the owner.
 *
 * Members know no grant and no policy, so the caller is judged here by the store's.  For
 * one under a policy, we fetch the member's series as the owner, and let the policy pick
 * among them.  So any policy holds, whatever it reads, and only the owner need be able
 * to log in to a worker.
 */
#ifndef PPROF_CALLS_H
#define PPROF_CALLS_H

#include "fmgr.h"
#include "utils/tuplestore.h"

/* "rows" and "columns" are NULL if it returns void. */
extern void call_member(Oid function, const NullableDatum *arguments, Tuplestorestate *rows,
						TupleDesc columns);

#endif
