/*
 * unread.c
 *	  Telling apart the formats that are not read.
 */
#include "postgres.h"

#include "format/text/lines.h"
#include "format/text/words.h"
#include "format/unread.h"

/* Where a file's own name for itself is looked for. */
#define HEAD_BYTES 4096

#define THROUGH_SPEEDSCOPE " Open it in speedscope, and load what that exports."

static bool
head_has(const Glimpse *glimpse, Slice wanted)
{
	return slice_find((Slice){glimpse->file.data, Min(glimpse->file.len, HEAD_BYTES)}, wanted) !=
		   NULL;
}

static bool
is_instruments_xml(const Glimpse *glimpse)
{
	return slice_starts_with(glimpse->first_line, SLICE("<")) &&
		   (head_has(glimpse, SLICE("<trace-query-result")) ||
			head_has(glimpse, SLICE("<trace-toc")));
}

static bool
is_html(const Glimpse *glimpse)
{
	static const char *const tags[] = {"<!doctype", "<html", "<head", "<body", "<?xml", "<h1"};
	Slice line = glimpse->first_line;

	for (size_t i = 0; i < lengthof(tags); i++)
	{
		size_t len = strlen(tags[i]);

		if (line.len >= len && pg_strncasecmp(line.data, tags[i], len) == 0 &&
			(line.len == len || line.data[len] == '>' || is_blank(line.data[len])))
			return !is_instruments_xml(glimpse);
	}
	return false;
}

const Format html_format = {
	"HTML", is_html, NULL,
	"It looks like an HTML page, perhaps an error page. Check the URL that it came from."};

static bool
declares_metric(Slice line)
{
	static const char *const types[] = {"counter", "gauge",	  "histogram",
										"summary", "untyped", "unknown"};
	Slice type = slice_take_last_word(&line);

	for (size_t i = 0; slice_starts_with(line, SLICE("# TYPE ")) && i < lengthof(types); i++)
		if (slice_equal(type, slice_from_cstring(types[i])))
			return true;
	return false;
}

/* Without its comments, a page of metrics is a name and a number a line, as folded stacks are. */
static bool
is_metrics(const Glimpse *glimpse)
{
	LineReader lines = lines_over(glimpse->is_text ? glimpse->file : SLICE(""), NULL);
	Slice metric = glimpse->first_line;
	const char *brace = slice_find(metric, SLICE("{"));

	while (lines.number < MAX_SNIFFED_LINES && lines_next(&lines) && lines.line.data[0] == '#')
		if (declares_metric(lines.line))
			return true;
	slice_take_last_word(&metric);
	return brace != NULL && brace > metric.data && slice_ends_with(metric, SLICE("\"}")) &&
		   slice_find(metric, SLICE("=\"")) != NULL && slice_find(metric, SLICE(";")) == NULL &&
		   slice_find(slice_before(metric, brace), SLICE(" ")) == NULL;
}

const Format metrics_format = {
	"metrics", is_metrics, NULL,
	"It looks like Prometheus's metrics, which are not a profile. Check the URL that it came from."};

static bool
is_perf_data(const Glimpse *glimpse)
{
	return slice_starts_with(glimpse->file, SLICE("PERFILE2")) ||
		   slice_starts_with(glimpse->file, SLICE("2ELIFREP"));
}

const Format perf_data_format = {
	"perf.data", is_perf_data, NULL,
	"It looks like perf.data. Give the output of perf script to pprof_from_perf."};

/* Python's marshal: a dictionary whose first key is a tuple of three, either perhaps flagged. */
static bool
is_pstats(const Glimpse *glimpse)
{
	const uint8 *bytes = (const uint8 *) glimpse->file.data;

	return glimpse->file.len > 3 && (bytes[0] & 0x7f) == '{' &&
		   ((bytes[1] & 0x7f) == ')' || (bytes[1] & 0x7f) == '(') && bytes[2] == 3;
}

const Format pstats_format = {
	"pstats", is_pstats, NULL,
	"It looks like Python's pstats, which has no whole stacks. Record with py-spy, or guess them with flameprof --format=log."};

static bool
is_chrome_trace(const Glimpse *glimpse)
{
	Slice line = glimpse->first_line;

	return glimpse_has_json_key(glimpse, "traceEvents") ||
		   (slice_skip(&line, SLICE("[")) && (line.len == 0 || slice_trim(line).data[0] == '{') &&
			head_has(glimpse, SLICE("\"ph\"")));
}

const Format chrome_trace_format = {"Chrome trace", is_chrome_trace, NULL,
									"It looks like a Chrome trace." THROUGH_SPEEDSCOPE};

static bool
is_callgrind(const Glimpse *glimpse)
{
	return glimpse->is_text &&
		   (slice_starts_with(slice_without_bom(glimpse->file), SLICE("# callgrind format")) ||
			slice_starts_with(glimpse->first_line, SLICE("events: ")) ||
			((slice_starts_with(glimpse->first_line, SLICE("version: ")) ||
			  slice_starts_with(glimpse->first_line, SLICE("creator: ")) ||
			  slice_starts_with(glimpse->first_line, SLICE("desc: "))) &&
			 head_has(glimpse, SLICE("\nevents: "))));
}

const Format callgrind_format = {
	"callgrind", is_callgrind, NULL,
	"It looks like callgrind's output, which has no whole stacks. Open it in speedscope, which guesses them, and load what that exports."};

/* Its export, or the table that its Deep Copy makes. */
static bool
is_instruments(const Glimpse *glimpse)
{
	return is_instruments_xml(glimpse) ||
		   (slice_find(glimpse->first_line, SLICE("\t")) != NULL &&
			slice_find(glimpse->first_line, SLICE("Symbol Name")) != NULL);
}

const Format instruments_format = {
	"Instruments", is_instruments, NULL,
	"It looks like the output of Instruments. Open the trace in speedscope, and load what that exports."};

static bool
is_firefox(const Glimpse *glimpse)
{
	return glimpse_has_json_key(glimpse, "stackTable") &&
		   glimpse_has_json_key(glimpse, "frameTable");
}

const Format firefox_format = {"Firefox", is_firefox, NULL,
							   "It looks like a profile of Firefox." THROUGH_SPEEDSCOPE};

static bool
is_safari(const Glimpse *glimpse)
{
	return glimpse_has_json_key(glimpse, "sampleStackTraces");
}

const Format safari_format = {"Safari", is_safari, NULL,
							  "It looks like a recording of Safari." THROUGH_SPEEDSCOPE};

static bool
is_stackprof(const Glimpse *glimpse)
{
	return glimpse_has_json_key(glimpse, "missed_samples");
}

const Format stackprof_format = {"stackprof", is_stackprof, NULL,
								 "It looks like stackprof's JSON." THROUGH_SPEEDSCOPE};

/* Ruby's Marshal, of a hash. */
static bool
is_stackprof_dump(const Glimpse *glimpse)
{
	return slice_starts_with(glimpse->file, SLICE("\004\010{")) &&
		   head_has(glimpse, SLICE("missed_samples"));
}

const Format stackprof_dump_format = {
	"stackprof dump", is_stackprof_dump, NULL,
	"It looks like stackprof's dump. Record with raw: true, and load the output of stackprof --stackcollapse."};

/* Its version, and then the program or its command line. */
static bool
is_heaptrack(const Glimpse *glimpse)
{
	return slice_starts_with(glimpse->first_line, SLICE("v ")) &&
		   (head_has(glimpse, SLICE("\nX ")) || head_has(glimpse, SLICE("\nx ")));
}

const Format heaptrack_format = {
	"heaptrack", is_heaptrack, NULL,
	"It looks like heaptrack's recording. Fold it with heaptrack_print --print-flamegraph, and load that."};

static bool
is_massif(const Glimpse *glimpse)
{
	return slice_starts_with(glimpse->first_line, SLICE("desc: ")) &&
		   head_has(glimpse, SLICE("\ncmd: "));
}

const Format massif_format = {
	"massif", is_massif, NULL,
	"It looks like massif's output. Read it with ms_print, or record with heaptrack, jemalloc or gperftools."};

static bool
is_memray(const Glimpse *glimpse)
{
	return slice_starts_with(glimpse->file, SLICE("memray\0"));
}

const Format memray_format = {
	"memray", is_memray, NULL,
	"It looks like memray's capture. Read it with memray flamegraph, or record with austin --memory."};

static bool
is_memleak(const Glimpse *glimpse)
{
	return glimpse->is_text && head_has(glimpse, SLICE(" stacks with outstanding allocations:"));
}

const Format memleak_format = {
	"memleak", is_memleak, NULL,
	"It looks like memleak's report, which has only the largest stacks. Record with heaptrack, jemalloc or gperftools."};

static bool
is_go_trace(const Glimpse *glimpse)
{
	return slice_starts_with(glimpse->file, SLICE("go 1.")) && head_has(glimpse, SLICE(" trace\0"));
}

const Format go_trace_format = {
	"Go trace", is_go_trace, NULL,
	"It looks like a Go execution trace. Load the output of go tool trace -pprof=sched, or of sync, syscall or net."};

static bool
is_mojo(const Glimpse *glimpse)
{
	return !glimpse->is_text && slice_starts_with(glimpse->file, SLICE("MOJ"));
}

const Format mojo_format = {
	"MOJO", is_mojo, NULL,
	"It looks like Austin's binary output. Convert it with mojo2austin, and load that."};

static bool
is_ghc(const Glimpse *glimpse)
{
	return glimpse_has_json_key(glimpse, "cost_centres");
}

const Format ghc_format = {"GHC", is_ghc, NULL,
						   "It looks like a profile of GHC." THROUGH_SPEEDSCOPE};

/* As it is written, or after node --prof-process --preprocess. */
static bool
is_v8_log(const Glimpse *glimpse)
{
	return slice_starts_with(glimpse->first_line, SLICE("v8-version,")) ||
		   (glimpse_has_json_key(glimpse, "code") && glimpse_has_json_key(glimpse, "functions") &&
			glimpse_has_json_key(glimpse, "ticks"));
}

const Format v8_log_format = {"V8 log", is_v8_log, NULL,
							  "It looks like the log of node --prof. Record with node --cpu-prof."};

static bool
is_heap_snapshot(const Glimpse *glimpse)
{
	return glimpse_has_json_key(glimpse, "node_fields");
}

const Format heap_snapshot_format = {
	"heapsnapshot", is_heap_snapshot, NULL,
	"It looks like a .heapsnapshot, which is a graph of objects. Record with node --heap-prof."};

static bool
is_papyrus(const Glimpse *glimpse)
{
	return slice_ends_with(glimpse->first_line, SLICE(" log opened (PC)"));
}

const Format papyrus_format = {"Papyrus", is_papyrus, NULL,
							   "It looks like a log of Papyrus." THROUGH_SPEEDSCOPE};

static bool
is_pmcstat(const Glimpse *glimpse)
{
	return slice_starts_with(glimpse->first_line, SLICE("@ ")) &&
		   slice_ends_with(glimpse->first_line, SLICE(" samples]"));
}

const Format pmcstat_format = {"pmcstat", is_pmcstat, NULL,
							   "It looks like pmcstat's call graph." THROUGH_SPEEDSCOPE};

/* Reports that inferno can fold. */
static bool
is_inferno_input(const Glimpse *glimpse)
{
	Slice line = glimpse->first_line;

	return (slice_starts_with(line, SLICE("CPU ")) &&
			slice_ends_with(line, SLICE("FUNCTION:NAME"))) ||
		   slice_starts_with(line, SLICE("Analysis of sampling ")) ||
		   slice_starts_with(line, SLICE("Function Stack,CPU Time")) ||
		   slice_starts_with(line, SLICE("Level,Function Name,")) ||
		   slice_find(line, SLICE(" Time and Allocation Profiling Report")) != NULL;
}

const Format inferno_input_format = {
	"report", is_inferno_input, NULL,
	"It looks like a report of DTrace, macOS's sample, VTune, Visual Studio or GHC. Fold it with inferno-collapse-guess, and load that."};

static bool
is_zip(const Glimpse *glimpse)
{
	return slice_starts_with(glimpse->file, SLICE("PK\003\004"));
}

const Format zip_format = {"zip", is_zip, NULL,
						   "It looks like a zip archive. Unpack it, and load the files in it."};

/* Decoded as UTF-8 or as Latin-1 and written as UTF-8, or printed under bytea_output = escape. */
static bool
is_gzip_as_text(const Glimpse *glimpse)
{
	return slice_starts_with(glimpse->file, SLICE("\x1f\xef\xbf\xbd\x08")) ||
		   slice_starts_with(glimpse->file, SLICE("\x1f\xc2\x8b\x08")) ||
		   slice_starts_with(glimpse->file, SLICE("\\037\\213\\010"));
}

const Format gzip_as_text_format = {
	"gzip as text", is_gzip_as_text, NULL,
	"It looks like a gzip file that was read as text. Keep it in bytes, and cast a profile to bytea in the query that fetches it."};
