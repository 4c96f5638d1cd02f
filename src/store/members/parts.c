/*
 * parts.c
 *	  Asking a plan's members for their parts.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "core/compress.h"
#include "core/damage.h"
#include "pg/args.h"
#include "pg/results.h"
#include "store/access/language.h"
#include "store/members/parts.h"
#include "store/scan/records.h"
#include "utils/array.h"
#include "utils/memutils.h"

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
plan_has_sole_member(Datum plan)
{
	ArrayType *members;

	if (!plan_has_members(plan))
		return false;
	members = DatumGetArrayTypeP(record_field(plan, "members"));
	return record_nullable_field(plan, "series_ids").isnull &&
		   ArrayGetNItems(ARR_NDIM(members), ARR_DIMS(members)) == 1;
}

Datum
part_compress(Slice bytes)
{
	StringInfo compressed = makeStringInfo();

	put_varint(compressed, bytes.len);
	compress_section(bytes, compressed);
	return bytea_datum(buffer_contents(compressed));
}

Slice
part_decompress(Slice compressed)
{
	Cursor bytes = cursor_over(compressed);
	uint32 len = get_count(&bytes, MaxAllocSize);

	return decompress_section(get_bytes(&bytes, cursor_remaining(&bytes)), len);
}

bool
ask_members(Name store, Datum request, StringInfo task, PartTaker take, void *state)
{
	Datum plan = record_field(request, "plan");
	MemoryContext caller = CurrentMemoryContext;
	Datum compressed_task;
	Datum *members;
	int count;
	bool is_taken = true;

	if (!plan_has_members(plan))
		return true;
	deconstruct_array(DatumGetArrayTypeP(record_field(plan, "members")), INT4OID, sizeof(int32),
					  true, TYPALIGN_INT, &members, NULL, &count);
	compressed_task = part_compress(buffer_contents(task));
	for (int i = 0; i < count && is_taken; i++)
	{
		MemoryContext scratch = scratch_begin();
		Slice part = part_decompress(
			datum_bytes(OidFunctionCall4(private_routine("ask_member"), NameGetDatum(store),
										 members[i], request, compressed_task)));

		MemoryContextSwitchTo(caller);
		is_taken = take(state, cursor_over(part));
		MemoryContextDelete(scratch);
	}
	return is_taken;
}
