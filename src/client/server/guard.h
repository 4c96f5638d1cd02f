/*
 * guard.h
 *	  Who may make a request.
 */
#ifndef PGPPROF_SERVER_GUARD_H
#define PGPPROF_SERVER_GUARD_H

#include "client/server/request.h"

/* Sets its credentials if the server checks logins.  False, with a fault, if it may not. */
extern bool guard_admits(Request *request);

/* For the header Host.  Any other name may be a site's own, which its DNS has just pointed here. */
extern bool names_loopback(const char *authority);

#endif
