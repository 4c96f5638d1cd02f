/*
 * login.h
 *	  Where to connect, and as whom.
 */
#ifndef PGPPROF_LOGIN_H
#define PGPPROF_LOGIN_H

#include "client/db/message.h"

/* Somebody else's, on whose behalf the program connects.  Both or neither are NULL. */
typedef struct Credentials
{
	const char *user;
	const char *password;
} Credentials;

/* NULL leaves one to libpq. */
typedef struct DbLogin
{
	const char *dbname; /* or a connection string or URI, which wins over the next four */
	const char *host;
	const char *port;
	const char *user;
	const char *password;
	Credentials guest; /* wins over all else */

	/* The server needs no extension, and sends text as it has it, since not all of it converts. */
	bool is_monitored;
} DbLogin;

/* Check this first: libpq's own message would quote the string, password and all. */
extern bool db_login_is_well_formed(const DbLogin *login);

extern PGconn *db_login_connect(const DbLogin *login);

/* Whether a server takes connections.  It needs no role. */
extern bool db_login_ping(const DbLogin *login);

/*
 * DB_OK only if the server asked for the guest's password, and took it.  Otherwise DB_REFUSED or
 * DB_UNAVAILABLE, with a message that the caller frees.  A refusal's does not name the guest.
 */
extern DbStatus db_login_verify(const DbLogin *login, DbMessage **error);

#define SQLSTATE_INVALID_AUTHORIZATION "28000"

/* The same, but the caller ends the connection, which alone says why for DB_UNAVAILABLE. */
extern DbStatus db_login_admit(const DbLogin *login, PGconn **connection, DbMessage **error);

#endif
