package main

import (
	"fmt"
	"math/rand"
	"strings"
)

var cancelledCalls = []string{
	"bytes::pprof", "plain::pprof", "pprof_to_bytea(p)", "pprof_digest(p)", "p + p", "p * 1.5",
	"(SELECT pprof_merge_tree(q) FROM (SELECT p) AS t (q))", "pprof_callsite(p, '{pod0}')", "pprof_select(p, '{}')",
	"pprof_set_labels(p, '{\"k\": \"v\"}')", "pprof_delta(p, p, ARRAY[(pprof_info(p)).default_sample_type])",
	"pprof_filter(p, hide => 'runtime')", "pprof_invert(p)", "pprof_attribute(p)", "pprof_compact(p, max_nodes => 1000)",
	"pprof_to_raw(p)", "pprof_to_speedscope(p)", "pprof_to_svg(p)", "pprof_from_folded(folded)", "pprof_from_raw(raw)",
	"ARRAY(SELECT 1 FROM pprof_split_by(p, '{}'))", "ARRAY(SELECT 1 FROM pprof_stacks(p))",
	"ARRAY(SELECT 1 FROM pprof_top(p, NULL, 'lines'))", "ARRAY(SELECT 1 FROM pprof_edges(p))",
	"ARRAY(SELECT 1 FROM pprof_compare(p, p))", "ARRAY(SELECT 1 FROM pprof_flamegraph_diff(p, p))",
	"ARRAY(SELECT 1 FROM pprof_compare_by(p, p, 'lines'))", "pprof_diff_to_svg(p, p)", "pprof_retype(p, 'wall', 'seconds')",
	"pprof_symbolize_with(p, '{}')", "pprof_ingest(p, jsonb_build_object('pod', random()::text))",
	"pprof_query('process_cpu')", "ARRAY(SELECT 1 FROM pprof_query_flamegraph('process_cpu'))",
	"ARRAY(SELECT 1 FROM pprof_query_top('process_cpu'))",
	"ARRAY(SELECT 1 FROM pprof_timeline('process_cpu', NULL, NULL, NULL, function => 'pod0'))",
	"ARRAY(SELECT 1 FROM pprof_slowdowns('process_cpu', '(,)', '(,)'))",
}

// Large files of the other formats. Each %s stands for a million records, which differ in their number.
var cancelledImports = []struct{ name, file, record string }{
	{"perf", "%s", `app 1 1.0: 1 cycles:\n\t%1$s f%1$s (/bin/app)\n\t4005d0 main (/bin/app)\n\n`},
	{"legacy", `heap profile: 1: 1 [1: 1] @ heap/524288\n%s`, `1: 64 [2: 128] @ 0x%1$s 0x11 0x21\n`},
	{"heapprofile", `{"head": {"callFrame": {"functionName": "(root)"}, "selfSize": 0, "children": [%s
		{"callFrame": {"functionName": "last"}, "selfSize": 8}]}}`, `{"callFrame": {"functionName": "f%s"}, "selfSize": 8},`},
	{"otlp", `{"resourceProfiles": [{"scopeProfiles": [{"profiles": [{"sampleType": {"typeStrindex": 1},
		"samples": [%s {"values": [1]}]}]}]}], "dictionary": {"stringTable": ["", "f"], "functionTable": [{}, {"nameStrindex": 1}],
		"locationTable": [{}, {"lines": [{"functionIndex": 1}]}], "stackTable": [{}, {"locationIndices": [1]}]}}`,
		`{"stackIndex": 1, "values": [%s]},`},
}

// addImports gives the table a column for each other format, and returns the calls that read them.
func addImports(db *session) (calls []string) {
	add := func(name, file string) {
		db.run(fmt.Sprintf("ALTER TABLE largest ADD %s bytea, ALTER %[1]s SET STORAGE external", name))
		db.run(fmt.Sprintf("UPDATE largest SET %s = %s", name, file))
		calls = append(calls, "ARRAY(SELECT 1 FROM pprof_import_all("+name+"))")
	}
	for _, i := range cancelledImports {
		add(i.name, fmt.Sprintf("(SELECT convert_to(format(E%s, string_agg(format(E%s, n), '')), 'UTF8') FROM generate_series(1, 1e6) AS n)",
			quote(i.file), quote(i.record)))
	}
	add("speedscope", "convert_to(pprof_to_speedscope(pprof_compact(p, max_nodes => 1000000))::text, 'UTF8')")
	add("jfr", "pg_read_binary_file("+quote(record(recordingShapes[2]))+")")
	return calls
}

// benchCancel sets timeouts at random points of each call, on a profile near the size limit.
func benchCancel(db *session, files []file) {
	family := largestFamily(files)
	const trialStacks = 200_000
	size := db.number("SELECT length(pprof_to_bytea(pg_read_binary_file(" + quote(manyStacks(family, trialStacks).path) + "), false))")
	large := manyStacks(family, int(trialStacks*(240<<20)/size))
	db.run("CREATE TABLE largest (bytes bytea, p pprof, plain bytea, folded text, raw text)")
	db.run("ALTER TABLE largest ALTER plain SET STORAGE external, ALTER folded SET STORAGE external, ALTER raw SET STORAGE external")
	db.run(`INSERT INTO largest SELECT bytes, p, pprof_to_bytea(p, false),
		pprof_to_folded(pprof_compact(p, max_nodes => 150000)), pprof_to_raw(pprof_compact(p))
		FROM pg_read_binary_file(` + quote(large.path) + ") AS bytes, CAST(bytes AS pprof) AS p")
	calls := append(addImports(db), cancelledCalls...)
	db.run(freshStore)
	db.run("SELECT pprof_ingest(pprof_compact(p, max_nodes => 2000000), jsonb_build_object('pod', n::text)) FROM largest, generate_series(1, 3) AS n")
	db.run("CALL pprof_maintain()")
	db.run(`CREATE FUNCTION pg_temp.outcome(call text) RETURNS text LANGUAGE plpgsql AS $$
		BEGIN
			EXECUTE format('SELECT pg_column_size(%s) FROM largest', call);
			RAISE 'done, and an ingest undone';
		EXCEPTION WHEN query_canceled OR program_limit_exceeded OR raise_exception THEN
			RETURN SQLSTATE;
		END $$`)
	fmt.Printf("\nOn %s:\n", db.run(`SELECT (pprof_info(p)).samples, 'samples,', pg_size_pretty(length(plain)::bigint),
		'of protobuf' FROM largest`))

	printHeading("call", "whole, ms", "longest delay, ms")
	random := rand.New(rand.NewSource(1))
	for _, call := range calls {
		if !isWanted(call) {
			continue
		}
		query := "SELECT pg_temp.outcome(" + quote(call) + ")"
		_, whole := db.measure(query)
		longest := 0.0
		for i := 0; i < *rounds; i++ {
			timeout := 1 + int(whole*(float64(i)+random.Float64())/float64(*rounds))
			db.run(fmt.Sprint("SET statement_timeout = ", timeout))
			_, elapsed := db.measure(query)
			db.run("RESET statement_timeout")
			longest = max(longest, elapsed-float64(timeout))
		}
		_, name, _ := strings.Cut(call, " FROM pprof")
		if name = "pprof" + strings.TrimSuffix(name, ")"); name == "pprof" {
			name = call
		}
		fmt.Printf("| `%s` | %.0f | %.0f |\n", name, whole, longest)
	}
	db.run("DROP TABLE largest")
}
