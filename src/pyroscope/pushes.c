/*
 * pushes.c
 *	  Reading Connect's Push and OTLP's export, and the rewrites of every route.
 */
#include "postgres.h"

#include "core/meaning.h"
#include "core/text.h"
#include "core/writer.h"
#include "format/compression.h"
#include "format/import.h"
#include "format/otlp/otlp.h"
#include "format/pprof/pprof.h"
#include "ops/select/relabel.h"
#include "pg/args.h"
#include "pg/label_json.h"
#include "pyroscope/pushed.h"
#include "pyroscope/pushes.h"
#include "store/access/catalog.h"

/* An instruction, and what queries derive from the profile itself. */
static const char *const unstored_labels[] = {"__delta__",		 "__period__", "__period_type__",
											  "__period_unit__", "__type__",   "__unit__",
											  "__profile_type__"};

LabelList
push_no_labels(void)
{
	return (LabelList){.items = array_new(LabelValue, 1)};
}

Slice
find_label_text(LabelList labels, Slice key)
{
	foreach_index(i, labels.count)
		if (slice_equal(labels.items[i].key, key))
			return labels.items[i].text;
	return SLICE("");
}

LabelList
push_file_labels(LabelList labels, const ImportedProfile *item)
{
	Slice kind = profile_stated_kind(&profile_open(item->profile, PART_HEADER)->header);

	labels = labels_with_room(labels, 1);
	relabel_set(&labels, TYPE_LABEL, kind);
	foreach_index(i, item->nlabels)
		if (item->labels[i].key.len > 0 && item->labels[i].text.len > 0)
			relabel_set(&labels, item->labels[i].key, item->labels[i].text);
	return labels;
}

static void
put_row(Rows *rows, LabelList labels, Profile *profile, StoredProfile *stored)
{
	const ValueType *period = &profile->header.period_type;
	StringInfoData period_text;

	if (profile->header.ntypes == 0)
		return;
	if (stored == NULL)
		profile_load(profile, PART_ALL);
	row_begin(rows);
	initStringInfo(&period_text);
	appendBinaryStringInfo(&period_text, period->name.len > 0 ? period->name.data : "",
						   (int) period->name.len);
	appendStringInfoChar(&period_text, ':');
	appendBinaryStringInfo(&period_text, period->unit.len > 0 ? period->unit.data : "",
						   (int) period->unit.len);
	row_end(rows,
			(Datum[]){JsonbPGetDatum(labels_to_jsonb(labels)),
					  stored_text_datum((Slice){period_text.data, period_text.len}),
					  PointerGetDatum(stored != NULL ? stored : profile_store(profile))},
			NULL);
}

static int
find_cpu_column(const ProfileHeader *header)
{
	for (int type = 0; type < header->ntypes; type++)
		if (slice_equal(header->types[type].name, SLICE("cpu")))
			return type;
	return -1;
}

void
push_put(Rows *rows, LabelList labels, Profile *profile, StoredProfile *stored)
{
	Slice name = find_label_text(labels, TYPE_LABEL);
	int cpu;

	labels = labels_with_room(labels, 1);
	slice_skip(&name, SLICE("godeltaprof_"));
	for (size_t i = 0; i < lengthof(unstored_labels); i++)
		relabel_set(&labels, slice_from_cstring(unstored_labels[i]), SLICE(""));
	if (find_label_text(labels, SERVICE_LABEL).len == 0)
		relabel_set(&labels, SERVICE_LABEL, SLICE("unknown_service"));

	if (pushed_tidy_values(profile))
		stored = NULL;
	if (pushed_tidy_labels(profile, SLICE("profile_id"), SLICE("span_id")))
		stored = NULL;
	cpu = find_cpu_column(&profile->header);
	if (cpu >= 0 && slice_equal(name, SLICE("wall")))
	{
		relabel_set(&labels, TYPE_LABEL, SLICE("process_cpu"));
		put_row(rows, labels, pushed_take_column(profile, cpu), NULL);
		stored = NULL;
	}
	relabel_set(&labels, TYPE_LABEL, name);
	put_row(rows, labels, profile, stored);
}

STORE_FUNCTION_INFO(pprof_read_push);
Datum
pprof_read_push(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	MemoryContext scratch = scratch_begin();
	LabelList labels = push_no_labels();
	LabelList given;
	Slice file;

	require_arg(fcinfo, 0, "labels");
	given = string_labels_from_jsonb(PG_GETARG_JSONB_P(0), "labels");
	foreach_index(i, given.count)
		relabel_set(&labels, given.items[i].key, given.items[i].text);
	if (find_label_text(labels, TYPE_LABEL).len == 0)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("a pushed profile must have the label __name__"),
				errhint("It is the type, such as \"process_cpu\" or \"memory\"."));

	file = PG_ARGISNULL(1) ? SLICE("") : file_decompress(slice_arg(fcinfo, 1));
	if (file.len > 0)
		push_put(rows, labels, builder_result(pprof_parse(file)), NULL);
	return scratch_end(scratch, NULL);
}

STORE_FUNCTION_INFO(pprof_read_otlp_push);
Datum
pprof_read_otlp_push(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	MemoryContext scratch = scratch_begin();
	Imported imported = import_all(slice_arg(fcinfo, 0), &otlp_format);

	foreach_index(i, imported.count)
	{
		MemoryContext per_profile = scratch_begin();
		StoredProfile *stored = imported.items[i].profile;
		Profile *profile = profile_open(stored, PART_HEADER);

		push_put(rows, push_file_labels(push_no_labels(), &imported.items[i]), profile, stored);
		scratch_end(per_profile, NULL);
	}
	return scratch_end(scratch, NULL);
}
