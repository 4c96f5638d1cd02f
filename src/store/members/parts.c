/*
 * parts.c
 *	  Asking a plan's members for their parts.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "pg/args.h"
#include "pg/results.h"
#include "store/access/language.h"
#include "store/members/parts.h"
#include "store/scan/records.h"
#include "utils/array.h"

StringInfo
task_begin(TaskKind kind)
{
	StringInfo task = makeStringInfo();

	put_varint(task, kind);
	return task;
}

bool
plan_has_members(Datum plan)
{
	return !record_nullable_field(plan, "members").isnull;
}

bool
ask_members(Name store, Datum request, StringInfo task, PartTaker take, void *state)
{
	Datum plan = record_field(request, "plan");
	Datum *members;
	int count = 0;

	if (plan_has_members(plan))
		deconstruct_array(DatumGetArrayTypeP(record_field(plan, "members")), INT4OID, sizeof(int32),
						  true, TYPALIGN_INT, &members, NULL, &count);
	for (int i = 0; i < count; i++)
	{
		Datum part = OidFunctionCall4(private_routine("ask_member"), NameGetDatum(store), members[i],
									  request, bytea_datum(buffer_contents(task)));
		bool is_taken = take(state, cursor_over(datum_bytes(part)));

		pfree(DatumGetPointer(part));
		if (!is_taken)
			return false;
	}
	return true;
}
