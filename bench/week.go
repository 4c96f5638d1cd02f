package main

import (
	"fmt"
	"log"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// The week is shortened: each pod sends three profiles in the minute after each noon, or thirty in
// ten minutes, and every other day repeats its profiles. All are ingested and maintained as usual.
func benchWeek(_ *session, files []file) {
	services := shrunk(50)
	var batch []*arrival
	next := generated(named(files, "cpu-"), fmt.Sprint("-services=", services), fmt.Sprint("-pods=", 10*services),
		"-minutes=2", "-every=20s")
	for a := next(); a != nil; a = next() {
		batch = append(batch, a)
	}
	writeCopy(scratch("week"), batch)
	for _, table := range []struct {
		name   string
		pods   int
		inTurn bool
	}{{"one pod each", 1, false}, {"ten times the profiles", 10, true}, {"ten pods each", 10, false}} {
		if !isWanted(table.name) {
			continue
		}
		s := fillWeek(services, table.pods, table.inTurn)
		title := fmt.Sprintf("%d services, %s", services, table.name)
		raceWeek(s, title+": seven whole days", noon(7).Truncate(day))
		raceWeek(s, title+": and the unpacked minute", noon(7).Add(time.Minute))
		if *hold {
			log.Printf("The store is at PGHOST=%s.", s.host)
			awaitInterrupt()
		}
		s.stop()
	}
}

func fillWeek(services, pods int, inTurn bool) *liveStore {
	s := startStore(*checkout, firstNoon, thisBuild()...)
	s.db.run("\\timing off\n\\i " + quote(filepath.Join(*checkout, "bench/week.sql")) + "\n\\timing on\nSET TimeZone = UTC")
	s.db.run("COPY arrivals FROM " + quote(scratch("week")) + " (FORMAT binary)")
	s.db.run(fmt.Sprintf("CALL week.deal(%d, %d, %t)", services, pods, inTurn))
	for days := 0; days <= 7; days++ {
		setClock(noon(days))
		s.db.run(fmt.Sprintf("CALL week.send(%s, %d, false)", timestamp(noon(days)), days%2))
		s.maintain()
		setClock(noon(days).Add(time.Minute))
		s.db.run(fmt.Sprintf("CALL week.send(%s, %d, true)", timestamp(noon(days)), days%2))
	}
	return s
}

func raceWeek(s *liveStore, title string, until time.Time) {
	since := firstNoon.Truncate(day)
	s.db.run(fmt.Sprintf("CALL week.make_plain_tables(%s, %s)", timestamp(since), timestamp(until)))
	s.db.run("VACUUM ANALYZE")
	function := s.db.run("SELECT name FROM week.functions GROUP BY 1 ORDER BY sum(flat) DESC, 1 LIMIT 1")
	usage := func(columns, arguments string) string {
		return fmt.Sprintf("SELECT %s, flat * seconds AS flat, cum * seconds AS cum FROM pprof_usage(%s, %s)",
			columns, between("process_cpu", since, until), arguments)
	}
	const service, byService = "labels ->> 'service_name' AS service", "group_by => '{service_name}', "
	const sums = "sum(flat) AS flat, sum(cum) AS cum FROM week."
	const fleet = "SELECT name, " + sums + "functions GROUP BY 1"

	// Each answer is made in full, and not sent. Packages and owners are timed against the table of functions.
	pid := s.db.run("SELECT pg_backend_pid()")
	timer := func(query string) func() float64 {
		return func() float64 {
			before := cpuSecondsOf(pid)
			s.db.run("SELECT count(answer) FROM (" + query + " OFFSET 0) AS answer")
			return (cpuSecondsOf(pid) - before) * 1000
		}
	}
	count := func(query string) string { return s.db.run("SELECT count(*) FROM (" + query + ") AS answer") }
	ofFunctions := strings.NewReplacer("week.packages", "week.functions", "week.owners", "week.functions")
	printHeading(title, "rows", "plain table, CPU ms", "pprof, CPU ms", "ratio")
	for _, q := range []struct{ name, keys, plain, ours string }{
		{"the fleet's functions", "name", fleet, usage("name", "granularity => 'functions'")},
		{"service by function", "service, name", "SELECT service, name, " + sums + "functions GROUP BY 1, 2",
			usage(service+", name", byService+"granularity => 'functions'")},
		{"one function by service and day", "service, day",
			"SELECT service, day, flat, cum FROM week.functions WHERE name = " + quote(function),
			usage(service+`, "time" AS day`, "'1 day', "+byService+"granularity => 'functions', names => "+quote("^"+regexp.QuoteMeta(function)+"$"))},
		{"the fleet's packages", "name", "SELECT name, " + sums + "packages GROUP BY 1", usage("name", "granularity => 'packages'")},
		{"service by package", "service, name", "SELECT service, name, " + sums + "packages GROUP BY 1, 2",
			usage(service+", name", byService+"granularity => 'packages'")},
		{"service by owner", "service, name", "SELECT service, name, " + sums + "owners GROUP BY 1, 2",
			usage(service+", labels ->> '__owner__' AS name", "group_by => '{service_name, __owner__}'")},
	} {
		agree(q.name, "", s.db.run(fmt.Sprintf(`SELECT * FROM (SELECT ROW(%[1]s)::text AS key, flat, cum FROM (%[2]s) AS q) AS a
			FULL JOIN (SELECT ROW(%[1]s)::text AS key, flat, cum FROM (%[3]s) AS q) AS b USING (key)
			WHERE (abs(a.flat - b.flat) + abs(a.cum - b.cum) < 1e-6) IS NOT TRUE LIMIT 1`, q.keys, q.plain, q.ours)))
		times := medians(timer(ofFunctions.Replace(q.plain)), timer(q.ours))
		printRow(q.name, count(q.ours), times[0], times[1], times[1]/times[0])
	}
	last := until.Add(-time.Second).Truncate(day)
	changes := fmt.Sprintf("SELECT * FROM pprof_changes('process_cpu', tstzrange(%s, %s), tstzrange(%[2]s, %s))",
		timestamp(last.Add(-day)), timestamp(last), timestamp(until))
	times := medians(timer(fleet), timer(changes))
	printRow("`pprof_changes`, the last day against the one before", count(changes), times[0], times[1], times[1]/times[0])
}
