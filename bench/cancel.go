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
	"pprof_filter(p, hide => 'runtime')", "pprof_invert(p)", "pprof_compact(p, max_nodes => 1000)",
	"pprof_to_raw(p)", "pprof_to_speedscope(p)", "pprof_to_svg(p)", "pprof_from_folded(folded)", "pprof_from_raw(raw)",
	"ARRAY(SELECT 1 FROM pprof_split_by(p, '{}'))", "ARRAY(SELECT 1 FROM pprof_stacks(p))",
	"ARRAY(SELECT 1 FROM pprof_top(p, NULL, 'lines'))", "ARRAY(SELECT 1 FROM pprof_edges(p))",
	"ARRAY(SELECT 1 FROM pprof_compare(p, p))", "ARRAY(SELECT 1 FROM pprof_flamegraph_diff(p, p))",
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
	db.run(`CREATE FUNCTION pg_temp.outcome(call text) RETURNS text LANGUAGE plpgsql AS $$
		BEGIN
			EXECUTE format('SELECT pg_column_size(%s) FROM largest', call);
			RETURN 'done';
		EXCEPTION WHEN query_canceled OR program_limit_exceeded THEN
			RETURN SQLSTATE;
		END $$`)
	fmt.Printf("\nOn %s:\n", db.run(`SELECT (pprof_info(p)).samples, 'samples,', pg_size_pretty(length(plain)::bigint),
		'of protobuf' FROM largest`))

	printHeading("call", "whole, ms", "longest delay, ms")
	random := rand.New(rand.NewSource(1))
	for _, call := range cancelledCalls {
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
