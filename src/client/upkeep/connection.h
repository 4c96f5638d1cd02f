/*
 * connection.h
 *	  The login, the requests and the log that upkeep's threads share.
 */
#ifndef PGPPROF_UPKEEP_CONNECTION_H
#define PGPPROF_UPKEEP_CONNECTION_H

#include "client/db/database.h"

/* NULL until upkeep_configure. */
extern const char *upkeep_store;

/* Close it even if this fails.  Its requests end at a stop, or at the deadline unless that is NULL.
 */
extern bool upkeep_connect(Db *db, const double *deadline);

/* Runs a statement about the store.  NULL if it fails. */
extern PGresult *upkeep_ask(Db *db, const char *subject, const char *statement);

/* The messages of the last request, each at most once an hour. */
extern void upkeep_log(const char *subject, const Db *db, DbStatus status);
extern void upkeep_flush_log(void);

#endif
