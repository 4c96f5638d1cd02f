/*
 * shard_parts.c
 *	  Adding up the answers of stores that know nothing of each other.
 *
 * A store's gauge is a mean over the time in which that store has it.  So its *part* tells
 * that time beside its answer, and the mean is then weighed by its share of the time in which
 * any store has the gauge.  Parts are joined by putting their bytes together.
 *
 * A part is its version, its gauges, each with a name, a unit and spans, and a stored
 * profile.  That is empty if no sample matched, though the store's presence still counts.
 */
#include "postgres.h"

#include "core/damage.h"
#include "core/meaning.h"
#include "core/sample_type.h"
#include "core/text.h"
#include "core/writer.h"
#include "ops/merge/gauge.h"
#include "ops/merge/merge.h"
#include "pg/args.h"
#include "pg/results.h"
#include "store/access/catalog.h"
#include "store/members/parts.h"
#include "store/time/history.h"
#include "store/time/weights.h"

#define PART_VERSION 1

typedef struct PartGauge
{
	ValueType type;
	int64 time_present;
	uint32 united; /* its place in the fleet's gauges */
} PartGauge;

typedef struct ShardPart
{
	PartGauge *gauges;
	uint32 ngauges;
	Slice answer;
} ShardPart;

/* Gauges of one name are one where their units convert. */
typedef struct Fleet
{
	StringPool gauges;
	Spans *present; /* by those */
	uint32 capacity;
	List *parts;
} Fleet;

static bool
take_presence(void *weights, Cursor part)
{
	weights_add_presence(weights, part);
	return true;
}

static void
write_gauges(Name store, Datum request, StringInfo part)
{
	Datum columns = record_field(request, "columns");
	Fields names = fields_of(columns, "name");
	Fields units = fields_of(columns, "unit");
	Fields is_gauge = fields_of(columns, "is_gauge");
	Weights weights = weights_of(store, request, (int) names.count);
	uint32 count = 0;

	if (weights.present != NULL)
	{
		ask_members(store, request, task_begin(FIND_PRESENCE), take_presence, &weights);
		foreach_index(i, names.count)
			count += DatumGetBool(is_gauge.items[i]);
	}
	put_varint(part, count);
	foreach_index(i, names.count)
		if (count > 0 && DatumGetBool(is_gauge.items[i]))
		{
			put_string(part, text_stored(datum_bytes(names.items[i])));
			put_string(part, text_stored(datum_bytes(units.items[i])));
			spans_write(&weights.present[i], part);
		}
}

STORE_FUNCTION_INFO(pprof_shard_part);
Datum
pprof_shard_part(PG_FUNCTION_ARGS)
{
	MemoryContext scratch = scratch_begin();
	StringInfo part = makeStringInfo();

	require_arg(fcinfo, 0, "store");
	require_arg(fcinfo, 1, "request");
	put_varint(part, PART_VERSION);
	write_gauges(PG_GETARG_NAME(0), PG_GETARG_DATUM(1), part);
	put_string(part, PG_ARGISNULL(2) ? SLICE("") : slice_arg(fcinfo, 2));
	return scratch_end(scratch, DatumGetPointer(bytea_datum(buffer_contents(part))));
}

static int64
time_in(const Spans *spans)
{
	return spans_length_within(spans, (Span){-FOREVER, FOREVER});
}

static PartGauge
read_gauge(Fleet *fleet, Cursor *bytes)
{
	uint32 known = fleet->gauges.strings.count;
	StringInfo key = makeStringInfo();
	Spans present = {CurrentMemoryContext};
	PartGauge gauge;

	gauge.type.name = get_string(bytes);
	gauge.type.unit = get_string(bytes);
	spans_add_written(&present, bytes);
	gauge.time_present = time_in(&present);

	put_string(key, gauge.type.name);
	put_bytes(key, unit_base(gauge.type.unit));
	gauge.united = string_pool_add(&fleet->gauges, buffer_contents(key));
	pfree(key->data);
	array_reserve(CurrentMemoryContext, fleet->present, fleet->capacity, gauge.united + 1);
	if (gauge.united == known)
		fleet->present[known] = (Spans){CurrentMemoryContext};
	spans_add_all(&fleet->present[gauge.united], &present);
	return gauge;
}

static void
read_part(Fleet *fleet, Cursor *bytes)
{
	ShardPart *part = palloc(sizeof(ShardPart));

	if (get_varint(bytes) != PART_VERSION)
		ereport(
			ERROR, errcode(ERRCODE_INVALID_BINARY_REPRESENTATION),
			errmsg("not a shard's part, or one of another version"),
			errhint("Pass what the aggregate pprof_shard gives, in the same release of pprof."));
	part->ngauges = get_count(bytes, MAX_SAMPLE_TYPES);
	part->gauges = array_new(PartGauge, part->ngauges);
	foreach_index(i, part->ngauges)
		part->gauges[i] = read_gauge(fleet, bytes);
	part->answer = get_string(bytes);
	if (part->answer.len > 0)
		fleet->parts = lappend(fleet->parts, part);
}

static Profile *
weighed_answer(const ShardPart *part, const int64 *fleet_times)
{
	Profile *answer = profile_open((StoredProfile *) bytea_datum(part->answer), PART_ALL);
	int ntypes = answer->header.ntypes;

	for (int type = 0; type < ntypes; type++)
		for (const PartGauge *gauge = part->gauges; gauge < part->gauges + part->ngauges; gauge++)
			if (value_type_equal(&gauge->type, &answer->header.types[type]))
			{
				gauge_weigh(answer, type,
							(double) gauge->time_present /
								(double) Max(fleet_times[gauge->united], 1));
				break;
			}
	return answer;
}

/* As a store's answer, it lasts from the first start to the last end. */
static StoredProfile *
sum_of_answers(const List *parts, const int64 *fleet_times)
{
	Merge *merge = merge_create(MERGE_WHOLE);
	int128 end = PG_INT64_MIN;
	ListCell *cell;
	Profile *sum;

	foreach(cell, parts)
	{
		MemoryContext scratch = scratch_begin();
		Profile *answer = weighed_answer(lfirst(cell), fleet_times);

		end = Max(end, (int128) answer->header.time_nanos + answer->header.duration_nanos);
		merge_add(merge, answer);
		scratch_end(scratch, NULL);
	}
	sum = merge_result(merge);
	gauges_round(sum);
	end -= sum->header.time_nanos;
	sum->header.duration_nanos = end == (int64) end ? (int64) end : 0;
	return profile_store(sum);
}

STORE_FUNCTION_INFO(pprof_sum_of_shard_parts);
Datum
pprof_sum_of_shard_parts(PG_FUNCTION_ARGS)
{
	MemoryContext scratch = scratch_begin();
	Cursor bytes = cursor_over(slice_arg(fcinfo, 0));
	Fleet fleet = {0};
	int64 *times;

	string_pool_init(&fleet.gauges);
	while (cursor_remaining(&bytes) > 0 && continue_unless_interrupted())
		read_part(&fleet, &bytes);
	times = array_new(int64, fleet.gauges.strings.count);
	foreach_index(i, fleet.gauges.strings.count)
	{
		spans_unite(&fleet.present[i]);
		times[i] = time_in(&fleet.present[i]);
	}
	fcinfo->isnull = fleet.parts == NIL;
	return scratch_end(scratch, fleet.parts != NIL ? sum_of_answers(fleet.parts, times) : NULL);
}
