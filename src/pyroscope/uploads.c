/*
 * uploads.c
 *	  Reading an upload to Pyroscope's /ingest, in each of its formats.
 */
#include "postgres.h"

#include "core/meaning.h"
#include "core/sample_type.h"
#include "core/samples.h"
#include "core/text.h"
#include "core/writer.h"
#include "format/compression.h"
#include "format/folded/austin.h"
#include "format/folded/folded.h"
#include "format/import.h"
#include "format/jfr/jfr.h"
#include "format/pprof/pprof.h"
#include "format/speedscope/speedscope.h"
#include "format/text/lines.h"
#include "format/text/numbers.h"
#include "format/text/words.h"
#include "ops/select/relabel.h"
#include "pg/args.h"
#include "pg/label_json.h"
#include "pg/times.h"
#include "pyroscope/pushed.h"
#include "pyroscope/pushes.h"
#include "pyroscope/upload_names.h"
#include "store/access/catalog.h"

#define USUAL_SAMPLE_RATE 100
#define END_OF_1970 (NANOS_PER_SECOND * 365 * SECS_PER_DAY)

typedef struct Upload
{
	Rows *rows;
	Slice body; /* not compressed */
	Slice app;
	Slice spy;
	LabelList labels;
	int64 sample_rate;	  /* negative if it is not given */
	int64 time_nanos;	  /* of "from", or 0 */
	int64 duration_nanos; /* from "from" to "until", or 0 */
} Upload;

static Slice
parameter(Jsonb *parameters, Slice name)
{
	JsonbValue *value = jsonb_member(&parameters->root, name, jbvString);

	return value != NULL ? text_stored(jsonb_string(value)) : SLICE("");
}

/* What a tick is worth in nanoseconds; 0 if the upload says that it has no rate. */
static int64
tick_nanos(const Upload *upload)
{
	if (upload->sample_rate > NANOS_PER_SECOND)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("sampleRate is %lld, which is more than one sample a nanosecond",
					   (long long) upload->sample_rate));
	if (upload->sample_rate == 0)
		return 0;
	return NANOS_PER_SECOND / (upload->sample_rate < 0 ? USUAL_SAMPLE_RATE : upload->sample_rate);
}

static void
set_if_absent(LabelList *labels, Slice key, Slice text)
{
	if (find_label_text(*labels, key).len == 0)
		relabel_set(labels, key, text);
}

/* Text and JFR keep the app even where the braces name the service. */
static LabelList
labels_with_app(const Upload *upload, Slice app)
{
	LabelList labels = labels_with_room(upload->labels, 1);

	set_if_absent(
		&labels, find_label_text(labels, SERVICE_LABEL).len > 0 ? SLICE("app_name") : SERVICE_LABEL,
		app);
	return labels;
}

static void
take_window(const Upload *upload, ProfileHeader *header)
{
	header->time_nanos = upload->time_nanos;
	if (upload->duration_nanos > 0)
		header->duration_nanos = upload->duration_nanos;
}

static bool
is_old_dotnet(const Upload *upload, Jsonb *config)
{
	return slice_equal(upload->spy, SLICE("dotnetspy")) ||
		   (slice_equal(upload->spy, SLICE("unknown")) && config != NULL &&
			jsonb_member(&config->root, SLICE("inuse-space"), jbvBinary) != NULL);
}

static void
replace_hyphens(ProfileHeader *header)
{
	for (int type = 0; type < header->ntypes; type++)
	{
		Slice old = header->types[type].name;
		char *name = palloc(old.len);

		foreach_index(i, old.len)
			name[i] = (char) (old.data[i] == '-' ? '_' : old.data[i]);
		header->types[type].name = (Slice){name, old.len};
		if (slice_equal(header->period_type.name, old))
			header->period_type.name = header->types[type].name;
		if (slice_equal(header->default_type, old))
			header->default_type = header->types[type].name;
	}
}

static bool
has_only_gauges(const ProfileHeader *header)
{
	for (int type = 0; type < header->ntypes; type++)
		if (!sample_type_is_gauge(header->types[type].name))
			return false;
	return true;
}

static void
read_pprof(Upload *upload, Jsonb *config)
{
	Profile *profile = builder_result(pprof_parse(upload->body));
	bool is_py_spy = slice_equal(upload->spy, SLICE("pyspy"));
	ProfileHeader *header;

	if (is_py_spy || slice_equal(upload->spy, SLICE("rbspy")))
		profile = pushed_with_file_names(profile, is_py_spy);
	header = &profile->header;
	if (is_old_dotnet(upload, config))
		replace_hyphens(header);

	/* Old agents wrote microseconds. */
	if (header->time_nanos >= 0 && header->time_nanos < END_OF_1970)
		header->time_nanos = upload->time_nanos;
	if (header->duration_nanos <= 0 && !has_only_gauges(header))
		header->duration_nanos = upload->duration_nanos;

	relabel_set(&upload->labels, TYPE_LABEL, upload_pprof_name(header, config));
	set_if_absent(&upload->labels, SERVICE_LABEL, upload->app);
	push_put(upload->rows, upload->labels, profile, NULL);
}

/* For a file that says what it measures. */
static void
put_imported(const Upload *upload, Imported imported)
{
	LabelList labels = labels_with_app(upload, upload->app);

	foreach_index(i, imported.count)
	{
		MemoryContext scratch = scratch_begin();
		Profile *profile = profile_open(imported.items[i].profile, PART_ALL);

		take_window(upload, &profile->header);
		push_put(upload->rows, push_file_labels(labels, &imported.items[i]), profile,
				 profile_store_relabelled(profile, profile));
		scratch_end(scratch, NULL);
	}
}

static void
read_jfr(const Upload *upload, Slice contexts)
{
	Imported imported = {CurrentMemoryContext};

	jfr_import(upload->body, contexts, upload->sample_rate > 0 ? tick_nanos(upload) : 0, &imported);
	put_imported(upload, imported);
}

/* Files a profile's default column under a type.  A time is converted; a count may be of ticks. */
static void
put_text(const Upload *upload, Profile *profile, const TextType *type, Slice app)
{
	ProfileHeader *header = &profile->header;
	int column = sample_type_default(header);
	ValueType as = {slice_from_cstring(type->sample_type), slice_from_cstring(type->unit)};
	Slice unit = header->types[column].unit;
	int64 factor = unit_is_count(unit) ? 1 : unit_factor(unit, as.unit);
	LabelList labels = labels_with_app(upload, app);

	if (factor == 0)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("profile is in %s, but the unit of %s is %s", text_for_message(unit),
					   type->suffix, type->unit));
	header->period = type->is_sampled ? tick_nanos(upload) : 0;
	if (type->is_sampled && unit_is_count(unit))
		factor = header->period;
	header->period_type = type->is_sampled && factor != 0
							  ? (ValueType){SLICE("cpu"), SLICE("nanoseconds")}
							  : (ValueType){SLICE(""), SLICE("")};
	if (factor == 0)
		as = (ValueType){SLICE("samples"), SLICE("count")};

	profile->values[0] = samples_times(profile, column, Max(factor, 1), &as);
	header->ntypes = 1;
	header->types[0] = as;
	header->default_type = SLICE("");
	take_window(upload, header);
	relabel_set(&labels, TYPE_LABEL, slice_from_cstring(type->name));
	push_put(upload->rows, labels, profile, NULL);
}

static Slice
with_counts_of_one(Slice text)
{
	LineReader lines = lines_over(text, "lines");
	StringInfoData folded;

	initStringInfo(&folded);
	while (lines_next(&lines))
	{
		appendBinaryStringInfo(&folded, lines.line.data, (int) lines.line.len);
		appendStringInfoString(&folded, " 1\n");
	}
	return (Slice){folded.data, folded.len};
}

static void
read_folded(const Upload *upload, Slice text)
{
	Slice app = upload->app;
	const TextType *type = upload_take_text_type(&app);
	ValueType counts = {SLICE("samples"), SLICE("count")};

	put_text(upload, builder_result(folded_parse(text, counts)), type, app);
}

/* Of a file whose exporter tells that it has wall time.  push_put takes out any CPU time. */
static void
put_wall_time(const Upload *upload, Profile *profile)
{
	LabelList labels = labels_with_app(upload, upload->app);

	profile->header.period = tick_nanos(upload);
	profile->header.period_type = (ValueType){SLICE("cpu"), SLICE("nanoseconds")};
	take_window(upload, &profile->header);
	relabel_set(&labels, TYPE_LABEL, SLICE("wall"));
	push_put(upload->rows, labels, profile, NULL);
}

/* Where a file has several threads, Pyroscope goes by their unit, and not by the app. */
static void
read_speedscope(const Upload *upload)
{
	Imported imported = import_all(upload->body, &speedscope_format);
	ValueType wall = {SLICE("wall"), SLICE("nanoseconds")};
	bool has_suffix = slice_find(upload->app, SLICE(".")) != NULL;

	foreach_index(i, imported.count)
	{
		Profile *profile = profile_open(imported.items[i].profile, PART_ALL);
		Slice app = upload->app;
		bool is_one_thread = imported.count == 1 && profile->nlabel_sets <= 1;
		const TextType *type;

		if (profile->header.ntypes == 0)
			continue;
		pushed_tidy_labels(profile, SLICE("thread"), SLICE("profile_name"));
		if (value_type_equal(&profile->header.types[0], &wall) && !(is_one_thread && has_suffix))
		{
			put_wall_time(upload, profile);
			continue;
		}
		type = upload_find_text_type(
			unit_base(profile->header.types[sample_type_default(&profile->header)].unit));
		if (type == NULL || (is_one_thread && (type->is_sampled || has_suffix)))
			type = upload_take_text_type(&app);
		put_text(upload, profile, type, app);
	}
}

/* Old agents sent a span's samples a second time, under the label profile_id. */
static void
read_text(const Upload *upload, Slice format)
{
	if (find_label_text(upload->labels, SLICE("profile_id")).len > 0)
		return;
	if (slice_equal(format, SLICE("speedscope")))
		read_speedscope(upload);
	else
		read_folded(upload, slice_equal(format, SLICE("lines")) ? with_counts_of_one(upload->body)
																: upload->body);
}

static bool
ends_each_line_in_a_count(Slice text)
{
	LineReader lines = lines_over(text, NULL);
	int64 count;

	while (lines_next(&lines))
		if (!parse_signed(slice_take_last_word(&lines.line), &count))
			return false;
	return true;
}

/* For a body whose format is not given.  Folded stacks may have control bytes in their names. */
static Slice
format_of_body(Slice body)
{
	const Format *format = format_sniff(body);

	if (format == &jfr_format || format == &speedscope_format || format == &austin_format ||
		(format == &pprof_format && !ends_each_line_in_a_count(body)))
		return slice_from_cstring(format->name);
	return SLICE("folded");
}

static Slice
file_arg(FunctionCallInfo fcinfo, int n)
{
	return PG_ARGISNULL(n) ? SLICE("") : file_decompress(slice_arg(fcinfo, n));
}

static void
read_window(Upload *upload, FunctionCallInfo fcinfo, int from, int until)
{
	if (PG_ARGISNULL(from))
		return;
	upload->time_nanos = timestamp_to_nanos(PG_GETARG_TIMESTAMPTZ(from));
	if (upload->time_nanos == 0 && PG_GETARG_TIMESTAMPTZ(from) != -EPOCH_GAP_MICROSECONDS)
		ereport(ERROR, errcode(ERRCODE_DATETIME_VALUE_OUT_OF_RANGE),
				errmsg("\"from\" is out of range for a profile"));
	if (!PG_ARGISNULL(until) && upload->time_nanos != 0)
		upload->duration_nanos =
			Max(nanos_between(PG_GETARG_TIMESTAMPTZ(from), PG_GETARG_TIMESTAMPTZ(until)), 0);
}

static void
read_parameters(Upload *upload, Jsonb *parameters)
{
	string_labels_from_jsonb(parameters, "parameters");
	upload->labels = push_no_labels();
	upload->app = upload_read_name(parameter(parameters, SLICE("name")), &upload->labels);
	upload->spy = parameter(parameters, SLICE("spyName"));
	if (upload->spy.len == 0)
		upload->spy = SLICE("unknown");
	set_if_absent(&upload->labels, SLICE("pyroscope_spy"), upload->spy);
	if (!parse_signed(parameter(parameters, SLICE("sampleRate")), &upload->sample_rate))
		upload->sample_rate = -1;
}

STORE_FUNCTION_INFO(pprof_read_upload);
Datum
pprof_read_upload(PG_FUNCTION_ARGS)
{
	Upload upload = {.rows = rows_begin(fcinfo)};
	MemoryContext scratch = scratch_begin();
	Jsonb *parameters;
	Slice format;

	require_arg(fcinfo, 0, "parameters");
	parameters = PG_GETARG_JSONB_P(0);
	read_parameters(&upload, parameters);
	read_window(&upload, fcinfo, 4, 5);
	format = parameter(parameters, SLICE("format"));
	if (slice_equal(format, SLICE("trie")) || slice_equal(format, SLICE("tree")))
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("the retired format \"%s\" is not read", text_for_message(format)),
				errhint("Upgrade the agent, or send pprof or folded stacks."));

	upload.body = file_arg(fcinfo, 1);
	if (upload.body.len == 0)
		return scratch_end(scratch, NULL);
	if (format.len == 0)
		format = format_of_body(upload.body);
	if (slice_equal(format, SLICE("pprof")))
		read_pprof(&upload, PG_ARGISNULL(2) ? NULL : PG_GETARG_JSONB_P(2));
	else if (slice_equal(format, SLICE("jfr")))
		read_jfr(&upload, file_arg(fcinfo, 3));
	else if (slice_equal(format, SLICE("austin")))
		put_imported(&upload, import_all(upload.body, &austin_format));
	else
		read_text(&upload, format);
	return scratch_end(scratch, NULL);
}

/* What the service will be, unless the body says otherwise. */
STORE_FUNCTION_INFO(pprof_upload_service);
Datum
pprof_upload_service(PG_FUNCTION_ARGS)
{
	Slice format = parameter(PG_GETARG_JSONB_P(0), SLICE("format"));
	Upload upload = {0};
	const char *dot;

	read_parameters(&upload, PG_GETARG_JSONB_P(0));
	dot = slice_find_last(upload.app, SLICE("."));
	if (dot != NULL && !slice_equal(format, SLICE("pprof")) && !slice_equal(format, SLICE("jfr")) &&
		upload_find_text_type(slice_from(upload.app, dot + 1)) != NULL)
		upload.app = slice_before(upload.app, dot);
	set_if_absent(&upload.labels, SERVICE_LABEL, upload.app);
	return stored_text_datum(find_label_text(upload.labels, SERVICE_LABEL));
}
