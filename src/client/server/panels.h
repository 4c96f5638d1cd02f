/*
 * panels.h
 *	  The figures of the explorer.  The browser names a statement, and never sends one.
 */
#ifndef PGPPROF_SERVER_PANELS_H
#define PGPPROF_SERVER_PANELS_H

#include "client/server/request.h"

/* As {"sql": ..., "warnings": [...], "rows": [...]}. */
extern void answer_panel(Request *request);
extern void answer_file_panel(Request *request);

extern void answer_download(Request *request);

#endif
