/*
 * daemon.h
 *	  The life of a request, as libmicrohttpd drives it.
 */
#ifndef PGPPROF_SERVER_DAEMON_H
#define PGPPROF_SERVER_DAEMON_H

#include <microhttpd.h>

/* The socket listens already.  The certificate and its key are PEM text, or NULL. Exits
 * if it fails. */
extern struct MHD_Daemon *daemon_start(int listener, const char *certificate, const char *key);

#endif
