package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
)

const freshStore = "DO $$ BEGIN DROP SCHEMA IF EXISTS profiles CASCADE; PERFORM pprof_create_store(); END $$"

func familyRows(table string, family []file) string {
	return fmt.Sprintf("(SELECT row_number() OVER (ORDER BY n) - 1 AS i, * FROM %s WHERE family = %s) AS f",
		table, quote(family[0].family))
}

// shiftedFiles writes a thousand files that differ in their times.
func shiftedFiles(family []file) string {
	directory := filepath.Join(os.Getenv("PPROF_SANDBOX"), "shifted")
	check(os.MkdirAll(directory, 0o755))
	for i := 0; i < 1000; i++ {
		p := parse(family[i%len(family)])
		p.TimeNanos += int64(i) * 1e9
		out := must(os.Create(filepath.Join(directory, fmt.Sprint(i, ".pb.gz"))))
		check(p.Write(out))
		check(out.Close())
	}
	return directory
}

func benchIngest(db *session, files []file) {
	directory := quote(shiftedFiles(largestFamily(files)))
	db.run("CREATE TABLE thousand AS SELECT pg_read_binary_file(" + directory + " || '/' || name) AS bytes FROM pg_ls_dir(" + directory + ") AS name")
	db.run("CREATE TABLE plain (taken_at timestamptz, profile pprof)")
	db.run("CREATE INDEX ON plain (taken_at)")
	client := func(prepare string, arguments ...string) func() float64 {
		return func() float64 {
			db.run(prepare)
			load := exec.Command("pgpprof", append(arguments, directory[1:len(directory)-1])...)
			load.Stderr = io.Discard
			return stopwatch(func() { check(load.Run()) })()
		}
	}
	times := medians(
		db.timer("TRUNCATE plain", "INSERT INTO plain SELECT now(), bytes FROM thousand"),
		db.timer(freshStore, `SELECT sum(pprof_ingest(bytes, '{"instance": "a"}', NULL, false)) FROM thousand`),
		client("TRUNCATE plain", "load", "--table=plain"),
		client(freshStore, "load", "--label=instance=a", "--no-cumulative"))
	requireEqual("load", "1000 1000", db.run("SELECT count(*), (SELECT count(*) FROM profiles.raw) FROM plain"))
	printHeading("1,000 files", "ms", "times the `INSERT`")
	for i, name := range []string{"`INSERT`", "`pprof_ingest`", "`pgpprof load --table`", "`pgpprof load`"} {
		fmt.Printf("| %s | %.0f | %.2f |\n", name, times[i], times[i]/times[0])
	}
}

// printGrowth shows how rollups of distinct profiles grow, which a replay cannot.
func printGrowth(db *session, family []file) {
	printHeading("distinct profiles", "raw, kB", "exact rollup, kB", "by functions, kB", "8,192 nodes, kB")
	for count := max(len(family)/8, 1); count <= len(family); count *= 2 {
		fmt.Printf("| %d | %s |\n", count, db.run(fmt.Sprintf(`SELECT concat_ws(' | ', raw / 1024, pg_column_size(p) / 1024,
			pg_column_size(pprof_compact(p)) / 1024, pg_column_size(pprof_compact(p, max_nodes => 8192)) / 1024)
			FROM (SELECT sum(pg_column_size(profile)) AS raw, _pprof.rollup(profile, '{}') AS p FROM %s WHERE i < %d) AS m`,
			familyRows("loaded", family), count)))
	}
}

// replay ingests a profile a minute, from so many minutes before "origin".
func replay(db *session, family []file, from, count int) {
	db.run(fmt.Sprintf(`SELECT sum(pprof_ingest(profile, '{"instance": "a", "__name__": "t"}',
		origin + minute * interval '1 minute', false))
		FROM origin, generate_series(%d, %d) AS minute JOIN %s ON i = (minute + 100000) %% %d`,
		-from, count-from-1, familyRows("loaded", family), len(family)))
}

func benchStore(db *session, files []file) {
	const day, month = 1440, 30 * 1440
	const wholeMonth = "'t', (SELECT origin FROM origin) - interval '720 hours', (SELECT origin FROM origin)"
	family := largestFamily(files)
	printGrowth(db, family)
	db.run(freshStore)
	db.run("UPDATE profiles.settings SET raw_retention = '40 days'")
	db.run("CREATE TABLE origin AS SELECT date_trunc('day', now(), 'UTC') - interval '48 hours' AS origin")
	maintain := db.timer("ANALYZE", "CALL pprof_maintain()")

	replay(db, family, month, day)
	firstDay := maintain()
	for left := month - day; left > day; left -= day {
		replay(db, family, left, day)
		maintain()
	}
	replay(db, family, day, day)
	lastDay := maintain()

	*rounds = min(*rounds, 3)
	rawTotal, raw := db.measure("SELECT pprof_total(pprof_merge(profile)) FROM profiles.raw")
	query := "SELECT pprof_total(pprof_query(" + wholeMonth + "))"
	flameGraph := "SELECT sum(self) FROM pprof_flamegraph(pprof_query_tree(" + wholeMonth + "))"
	timeline := "SELECT sum(value) FROM pprof_timeline(" + wholeMonth + ", '1 hour')"
	printHeading("30 days", "ms", "times as fast")
	row := func(name, statement string) {
		requireEqual(name, rawTotal, db.run(statement))
		milliseconds := medians(db.timer(statement))[0]
		fmt.Printf("| %s | %.0f | %.0f |\n", name, milliseconds, raw/milliseconds)
	}
	fmt.Printf("| `pprof_merge` of the raw rows | %.0f | 1 |\n", raw)
	row("`pprof_query`", query)
	row("flame graph, exact rollups", flameGraph)
	row("`pprof_timeline` by the hour", timeline)
	db.run("UPDATE profiles.rollups SET profile = pprof_compact(profile) WHERE level = 'day'")
	row("flame graph, rollups by functions", flameGraph)
	db.run("UPDATE profiles.rollups SET profile = pprof_compact(profile, max_nodes => 8192) WHERE level = 'day'")
	row("flame graph, rollups of 8,192 nodes", flameGraph)
	fmt.Printf("\nMaintenance takes %.0f ms for the first day's rows, %.0f ms for the thirtieth's, and %.0f ms with none.\n",
		firstDay, lastDay, maintain())
}
