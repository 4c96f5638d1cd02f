/*
 * url.h
 *	  Taking URLs apart.  The caller frees every result.
 */
#ifndef PGPPROF_URL_H
#define PGPPROF_URL_H

#include <curl/curl.h>

/* NULL unless it is an http or https URL. */
extern CURLU *url_parse(const char *text);

/* Empty if it is not there; the port is the scheme's by default. */
extern char *url_part(CURLU *url, CURLUPart part);

/* HOST:PORT, and then the path. */
extern char *url_instance(CURLU *url, const char *path);

/* False if that makes no URL. */
extern bool url_add_parameter(CURLU *url, const char *name, const char *value);

#endif
