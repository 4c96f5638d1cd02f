/*
 * catalog.c
 *	  Checking that the catalog is of the library's release.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "catalog/pg_extension.h"
#include "store/access/catalog.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/rel.h"

static char *
catalog_version(void)
{
	Relation extensions = table_open(ExtensionRelationId, AccessShareLock);
	char *version = "none";
	ScanKeyData key;
	SysScanDesc scan;
	HeapTuple tuple;
	bool is_null;

	ScanKeyInit(&key, Anum_pg_extension_extname, BTEqualStrategyNumber, F_NAMEEQ,
				CStringGetDatum("pprof"));
	scan = systable_beginscan(extensions, ExtensionNameIndexId, true, NULL, 1, &key);
	tuple = systable_getnext(scan);
	if (HeapTupleIsValid(tuple))
		version = TextDatumGetCString(heap_getattr(tuple, Anum_pg_extension_extversion,
												   RelationGetDescr(extensions), &is_null));
	systable_endscan(scan);
	table_close(extensions, AccessShareLock);
	return version;
}

const Pg_finfo_record *
checked_finfo(void)
{
	static const Pg_finfo_record version_1 = {1};
	const char *version = catalog_version();

	if (strcmp(version, PPROF_VERSION) != 0)
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("extension pprof has version %s in this database, but its library has %s",
					   version, PPROF_VERSION),
				errhint("Run ALTER EXTENSION pprof UPDATE as a superuser. If that has been done, "
						"start a new session."));
	return &version_1;
}

/* A library that lacks the check above lacks this too, and its error then says what to do. */
STORE_FUNCTION_INFO(pprof_was_updated_so_reconnect);
Datum
pprof_was_updated_so_reconnect(PG_FUNCTION_ARGS)
{
	PG_RETURN_VOID();
}
