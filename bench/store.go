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

// benchStore shows how a rollup grows with the distinct profiles in it.
func benchStore(db *session, files []file) {
	family := largestFamily(files)
	printHeading("distinct profiles", "raw, kB", "exact rollup, kB", "by functions, kB", "8,192 nodes, kB")
	for count := max(len(family)/8, 1); count <= len(family); count *= 2 {
		fmt.Printf("| %d | %s |\n", count, db.run(fmt.Sprintf(`SELECT concat_ws(' | ', raw / 1024, pg_column_size(p) / 1024,
			pg_column_size(pprof_compact(p)) / 1024, pg_column_size(pprof_compact(p, max_nodes => 8192)) / 1024)
			FROM (SELECT sum(pg_column_size(profile)) AS raw, pprof_merge(pprof_set_labels(profile, '{"span_id": null}')) AS p
			FROM %s WHERE i < %d) AS m`,
			familyRows("loaded", family), count)))
	}
}
