/*
 * address.h
 *	  The URL of a PostgreSQL server to sample.
 */
#ifndef PGPPROF_ADDRESS_H
#define PGPPROF_ADDRESS_H

extern bool address_is_postgresql(const char *url);

/* "host:port", which the caller frees.  NULL if the URL is malformed. */
extern char *address_instance(const char *url);

/* What to give libpq for a well-formed URL.  The caller frees it. */
extern char *address_connection_string(const char *url);

#endif
