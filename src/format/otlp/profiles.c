/*
 * profiles.c
 *	  Naming OTLP's profiles as Pyroscope does, and splitting them by service.
 */
#include "postgres.h"

#include "common/int.h"
#include "core/meaning.h"
#include "core/sample_type.h"
#include "format/otlp/attributes.h"
#include "format/otlp/profiles.h"
#include "format/otlp/row.h"
#include "utils/memutils.h"

typedef struct Importer
{
	Imported *imported;
	MemoryContext profile_context;
	MemoryContext row_context;
} Importer;

/* The samples of one service are a list. */
typedef struct ListedSample
{
	Slice bytes;
	uint32 next; /* or NO_INDEX */
} ListedSample;

typedef struct SampleList
{
	uint32 first; /* or NO_INDEX */
	uint32 last;
} SampleList;

/* One profile of the request, on its way to being rows. */
typedef struct Conversion
{
	const Message *profile;
	ProfileHeader header;
	Slice name; /* if empty, it is left to pprof_type */
	int64 scale;
	bool is_java;
	Origin origin;

	StringPool services; /* the first is the resource's */
	SampleList *lists;	 /* by service */
	ListedSample *samples;
	uint32 nsamples;
	uint32 list_capacity;
	uint32 sample_capacity;
} Conversion;

/* async-profiler names both of a profile's types after its engine.  These are JFR's names. */
static const struct
{
	const char *engine;
	const char *engine_unit;
	const char *name;
	const char *amount;
	const char *period;
	const char *period_unit;
} engines[] = {
	{"itimer", "ns", "process_cpu", "cpu", "cpu", "nanoseconds"},
	{"ctimer", "ns", "process_cpu", "cpu", "cpu", "nanoseconds"},
	{"perf_events", "ns", "process_cpu", "cpu", "cpu", "nanoseconds"},
	{"wall", "ns", "wall", "wall", "wall", "nanoseconds"},
	{"j9_wall", "ns", "wall", "wall", "wall", "nanoseconds"},
	{"object_sampler", "bytes", "memory", "alloc_in_new_tlab_bytes", "space", "bytes"},
	{"j9_object_sampler", "bytes", "memory", "alloc_in_new_tlab_bytes", "space", "bytes"},
	{"alloc_tracer", "bytes", "memory", "alloc_in_new_tlab_bytes", "space", "bytes"},
	{"malloc_tracer", "bytes", "memory", "malloc_bytes", "space", "bytes"},
	{"lock_tracer", "ns", "mutex", "delay", "mutex", "count"},
	{"native_lock_tracer", "ns", "mutex", "delay", "mutex", "count"},
};

static ValueType
read_value_type(Request *request, const Message *profile, int number, const char *name)
{
	Message type = message_child(profile, number, name);

	return (ValueType){request_string_field(request, &type, VALUE_TYPE_TYPE),
					   request_string_field(request, &type, VALUE_TYPE_UNIT)};
}

static ProfileHeader
read_header(Request *request, const Message *profile)
{
	ProfileHeader header = {
		.ntypes = 1,
		.types = {read_value_type(request, profile, PROFILE_SAMPLE_TYPE, "sample_type")},
		.period_type = read_value_type(request, profile, PROFILE_PERIOD_TYPE, "period_type"),
		.period = message_number(profile, PROFILE_PERIOD, WIRE_VARINT),
		.time_nanos = message_number(profile, PROFILE_TIME, WIRE_FIXED64),
		.duration_nanos = message_number(profile, PROFILE_DURATION, WIRE_VARINT),
	};
	int64 end;

	if (header.time_nanos < 0 || header.duration_nanos < 0 || header.period < 0 ||
		pg_add_s64_overflow(header.time_nanos, header.duration_nanos, &end))
		report_bad_message(profile, "has a time, duration or period that is out of range");

	/* A gauge is read at the end of its window, which may start with the process. */
	if (sample_type_is_gauge(header.types[0].name))
	{
		header.time_nanos = header.time_nanos != 0 ? end : 0;
		header.duration_nanos = 0;
	}
	return header;
}

/* False if it is not async-profiler's.  Before 4.5 that stated no period. */
static bool
name_after_engine(Conversion *conversion)
{
	ProfileHeader *header = &conversion->header;
	ValueType *type = &header->types[0];
	ValueType stated = header->period != 0 ? header->period_type : *type;

	for (size_t i = 0; i < lengthof(engines); i++)
	{
		ValueType engine = {slice_from_cstring(engines[i].engine),
							slice_from_cstring(engines[i].engine_unit)};
		ValueType amount = {slice_from_cstring(engines[i].amount), unit_base(engine.unit)};
		ValueType period = {slice_from_cstring(engines[i].period),
							slice_from_cstring(engines[i].period_unit)};
		bool is_count = unit_is_count(type->unit);

		if (!value_type_equal(&stated, &engine) || !slice_equal(type->name, engine.name) ||
			!(is_count || slice_equal(type->unit, engine.unit)))
			continue;
		conversion->name = slice_from_cstring(engines[i].name);
		header->period_type = period;

		/* Only a clock's samples are all worth its period. */
		if (is_count && value_type_equal(&amount, &period))
			conversion->scale = header->period;
		else if (is_count)
			amount = (ValueType){SLICE("samples"), SLICE("count")};
		if (unit_is_count(period.unit))
			header->period = 0;
		*type = amount;
		return true;
	}
	return false;
}

/*
 * CPU time that comes as such is "cpu", not "process_cpu": a converted pprof
 * file comes as its counts too, and the two must not be added up.
 */
static void
name_profile(Conversion *conversion)
{
	const ValueType counts = {SLICE("samples"), SLICE("count")};
	const ValueType cpu = {SLICE("cpu"), SLICE("nanoseconds")};
	const ValueType off_cpu = {SLICE("off_cpu"), SLICE("nanoseconds")};
	ProfileHeader *header = &conversion->header;

	conversion->scale = 1;
	conversion->is_java = name_after_engine(conversion);
	if (conversion->is_java)
		return;

	/* This is async-profiler's unit for what it counts, such as cache misses. */
	conversion->is_java = slice_equal(header->period_type.unit, SLICE("total"));
	conversion->name = header->period != 0 ? header->period_type.name : SLICE("");
	if (header->period != 0 && value_type_equal(&header->types[0], &counts) &&
		value_type_equal(&header->period_type, &cpu))
	{
		header->types[0] = cpu;
		conversion->scale = header->period;
		conversion->name = SLICE("process_cpu");
	}
	else if (conversion->name.len == 0 && value_type_equal(&header->types[0], &off_cpu))
		conversion->name = off_cpu.name;
}

static uint32
add_service(Conversion *conversion, Slice name)
{
	uint32 known = conversion->services.strings.count;
	uint32 service = string_pool_add(&conversion->services, name);

	if (service == known)
	{
		check_limit(service, MAX_FILE_PROFILES, "profiles in its file");
		array_reserve(CurrentMemoryContext, conversion->lists, conversion->list_capacity,
					  service + 1);
		conversion->lists[service].first = NO_INDEX;
	}
	return service;
}

/* While samples are being listed, an attribute's memo is the service that it names. */
static uint32
service_of_sample(Request *request, Conversion *conversion, const Message *sample)
{
	FieldWalk walk = walk_field(sample, request->layout.attributes);
	uint64 index;
	Memo *memo;

	for (uint32 seen = 1; walk_next_number(&walk, WIRE_VARINT, &index); seen++)
	{
		check_limit(seen, MAX_ATTRIBUTES, "attributes in one OTLP message");
		if (!request_recall(request, sample, TABLE_ATTRIBUTES, index, &memo))
		{
			Attribute attribute = attribute_at(request, sample, index);

			memo->index = slice_equal(attribute.key, SERVICE_ATTRIBUTE) && attribute.text.len > 0
							  ? add_service(conversion, attribute.text)
							  : NO_INDEX;
		}
		if (memo->index != NO_INDEX)
			return memo->index;
	}
	return 0;
}

static void
list_samples(Request *request, Conversion *conversion)
{
	FieldWalk walk = walk_field(conversion->profile, PROFILE_SAMPLES);
	Message sample;

	request->stamp++;
	string_pool_init(&conversion->services);
	add_service(conversion, conversion->origin.service);
	while (walk_next_message(&walk, "samples", &sample))
	{
		uint32 service = service_of_sample(request, conversion, &sample);
		SampleList *list = &conversion->lists[service];

		check_limit(walk.count, MAX_SAMPLES, "samples");
		request_spend(request, ITEM_BYTES);
		array_reserve(CurrentMemoryContext, conversion->samples, conversion->sample_capacity,
					  walk.count);
		conversion->samples[conversion->nsamples++] = (ListedSample){sample.bytes, NO_INDEX};
		if (list->first == NO_INDEX)
			list->first = sample.index;
		else
			conversion->samples[list->last].next = sample.index;
		list->last = sample.index;
	}
}

static void
import_row(Request *request, const Conversion *conversion, uint32 service, Imported *imported)
{
	const ProfileHeader *header = &conversion->header;
	OtlpRow *row = otlp_row_begin(request, header, conversion->scale, conversion->is_java);
	FileLabel *labels = conversion->origin.labels;
	uint32 nlabels = conversion->origin.nlabels;

	labels[nlabels++] =
		(FileLabel){SLICE("service_name"), conversion->services.strings.items[service]};
	if (conversion->name.len > 0)
		labels[nlabels++] = (FileLabel){TYPE_LABEL, conversion->name};
	for (uint32 i = 0; i < nlabels; i++)
		request_spend(request, ROW_LABEL_BYTES + labels[i].key.len + labels[i].text.len);
	request_spend(request, header->types[0].name.len + header->types[0].unit.len +
							   header->period_type.name.len + header->period_type.unit.len);

	for (uint32 i = conversion->lists[service].first; i != NO_INDEX;
		 i = conversion->samples[i].next)
		otlp_row_add_sample(row, &(Message){conversion->samples[i].bytes, conversion->profile,
											"samples", i, conversion->profile->was_json});
	imported_add(imported, otlp_row_finish(row), labels, nlabels);
}

static void
import_profile(Request *request, const ProfileInRequest *found, void *arg)
{
	const Importer *importer = arg;
	Conversion conversion = {&found->profile, read_header(request, &found->profile)};
	FieldWalk samples = walk_field(&found->profile, PROFILE_SAMPLES);
	MemoryContext caller;

	if (conversion.header.types[0].name.len == 0)
	{
		if (walk_next_field(&samples))
			report_bad_message(&found->profile, "has samples, but no sample type");
		return;
	}

	caller = MemoryContextSwitchTo(importer->profile_context);
	name_profile(&conversion);
	conversion.origin = origin_of(request, found);
	list_samples(request, &conversion);

	/* A profile without samples still says that its source was there, and idle. */
	MemoryContextSwitchTo(importer->row_context);
	foreach_index(service, conversion.services.strings.count)
	{
		if (conversion.lists[service].first != NO_INDEX || conversion.nsamples == 0)
			import_row(request, &conversion, service, importer->imported);
		MemoryContextReset(importer->row_context);
	}
	MemoryContextSwitchTo(caller);
	MemoryContextReset(importer->profile_context);
}

void
request_import(Request *request, Imported *imported)
{
	Importer importer = {
		imported,
		AllocSetContextCreate(CurrentMemoryContext, "OTLP profile", ALLOCSET_DEFAULT_SIZES),
		AllocSetContextCreate(CurrentMemoryContext, "OTLP row", ALLOCSET_DEFAULT_SIZES),
	};

	request_visit_profiles(request, import_profile, &importer);
}
