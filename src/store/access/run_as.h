/*
 * run_as.h
 *	  Running with another role's rights, as VACUUM does.
 *
 * Whoever owns a store can put code in it: a trigger, a policy, a view in place
 * of a table.  SET ROLE would not hold such code, which could just reset it.
 */
#ifndef PPROF_RUN_AS_H
#define PPROF_RUN_AS_H

#include "fmgr.h"

/* Whether the current user could become the role with SET ROLE. */
extern bool may_run_as(Oid role);

/*
 * Does the work as a security-restricted operation of the role, under a search
 * path that no role can put anything on.  Settings that it changes are undone,
 * and what it makes belongs to no extension.
 *
 * With "sees_all", no policy holds on the role's own tables, even a forced one.
 */
extern Datum run_as(Oid role, bool sees_all, Datum (*work)(void *), void *argument);

/* Within such work: changes a setting until it ends. */
extern void set_for_now(const char *name, const char *value);

/* A store's table "series", whose owner is the store's. */
extern Oid store_series_table(const char *store);

extern Oid table_owner(Oid table);

/* Whether a policy holds the current user to some rows of the table. */
extern bool is_under_policy(Oid table);

#endif
