/*
 * texts.h
 *	  What pg_stat_statements has told of statements.
 *
 * "texts" is a JSON object, by a key of the database and the query id.  Each value has a "name"
 *that is safe to store, and a "query_id" if that is too.
 */
#ifndef PGPPROF_TEXTS_H
#define PGPPROF_TEXTS_H

#include <jansson.h>

#include "client/db/database.h"

/* Asks for those keys of "wanted" that "texts" lacks.  The rows are NULL if there are none. */
extern DbStatus texts_fetch(Db *db, const char *schema, const json_t *texts, json_t *wanted,
							PGresult **rows);

/* If it holds too many, it forgets those that are not wanted. */
extern void texts_add(json_t *texts, const json_t *wanted, const PGresult *rows);

#endif
