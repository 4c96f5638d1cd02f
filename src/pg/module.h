/*
 * module.h
 *	  The extension's settings.
 */
#ifndef PPROF_MODULE_H
#define PPROF_MODULE_H

/* In kilobytes. */
extern int dictionary_cache_size;

#endif
