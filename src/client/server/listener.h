/*
 * listener.h
 *	  The socket that the server listens on.
 */
#ifndef PGPPROF_SERVER_LISTENER_H
#define PGPPROF_SERVER_LISTENER_H

typedef struct Listener
{
	int socket;
	char *address; /* HOST:PORT, with the port that it got */
	bool is_loopback;
} Listener;

/* Binds HOST:PORT, but does not listen yet.  No host is every address.  Exits if it cannot. */
extern Listener listener_bind(const char *address);

#endif
