/*
 * page.h
 *	  The explorer's own files, which are part of the program.
 */
#ifndef PGPPROF_SERVER_PAGE_H
#define PGPPROF_SERVER_PAGE_H

#include "client/server/request.h"

extern void answer_page(Request *request);
extern void answer_page_file(Request *request);

#endif
