/*
 * catalog.h
 *	  Keeps the store's functions from running under another release's catalog.
 *
 * From the installation of a library until ALTER EXTENSION, the catalog declares
 * its functions with the arguments and row types of the release before.  The
 * type's own functions never change those; the store's do.
 */
#ifndef PPROF_CATALOG_H
#define PPROF_CATALOG_H

#include "fmgr.h"

/* Raises 55000, unless the extension's version in this database is the library's. */
extern const Pg_finfo_record *checked_finfo(void);

/*
 * PG_FUNCTION_INFO_V1, for a function of the store.  fmgr asks for the record once
 * for each version of a row of pg_proc, so no call pays for the check.
 */
#define STORE_FUNCTION_INFO(name) \
	extern PGDLLEXPORT const Pg_finfo_record *CppConcat(pg_finfo_, name)(void); \
	const Pg_finfo_record *CppConcat(pg_finfo_, name)(void) \
	{ \
		return checked_finfo(); \
	} \
	extern PGDLLEXPORT Datum name(PG_FUNCTION_ARGS)

#endif
