/*
 * clients.h
 *	  The open HTTP connections, each with the time by which its client must have done its part.
 *
 * libmicrohttpd times only silence, so a client could keep a thread for ever by a byte a minute.
 */
#ifndef PGPPROF_SERVER_CLIENTS_H
#define PGPPROF_SERVER_CLIENTS_H

#include <microhttpd.h>

typedef enum Phase
{
	PHASE_IDLE, /* until the head of the next request is whole */
	PHASE_SENDING_BODY,
	PHASE_WAITING, /* for the server, which takes the time that it needs */
	PHASE_TAKING_ANSWER
} Phase;

/* For MHD_OPTION_NOTIFY_CONNECTION. */
extern void clients_notice(void *unused, struct MHD_Connection *connection, void **client,
						   enum MHD_ConnectionNotificationCode event);

extern void client_enter(struct MHD_Connection *connection, Phase phase);

/* Wakes the thread of each client that is late, as if the client had left. */
extern void clients_cut_off_late(void);

/* All of them, or those in the middle of a request. */
extern int clients_count(void);
extern int clients_count_busy(void);

#endif
