/*
 * language.h
 *	  Calling the store's private routines from C.
 */
#ifndef PPROF_LANGUAGE_H
#define PPROF_LANGUAGE_H

/* The function of this name in the schema _pprof. */
extern Oid private_routine(const char *name);

/* The place of its argument of this name, or -1. */
extern int routine_argument(Oid function, const char *name);

/* Whether it runs on a member of its store: see store/members/calls.h. */
extern bool is_for_members(Oid function);

/* The values are valid only during the call, which is made with the statement's rights. */
typedef void (*RowTaker)(void *argument, const Datum *values, const bool *nulls);

/* Runs one in pprof_store_sql that returns a table, and hands over each row without copying it. */
extern void store_read(const char *name, const NullableDatum *arguments, RowTaker take,
					   void *argument);

/*
 * The same, after _pprof.check_store.  "as_owner" lends any caller the owner's rights, so it is
 * only for what goes with rows that the caller has read with the caller's own.
 */
extern void store_read_checked(bool as_owner, const char *name, const NullableDatum *arguments,
							   RowTaker take, void *argument);

#endif
