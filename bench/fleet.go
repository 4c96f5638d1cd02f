package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"regexp"
	"strings"
	"syscall"
	"time"
)

var (
	pods    = flag.Int("pods", 50, "the size of the fleet")
	minutes = flag.Int("minutes", 60, "how long it runs")
	wanted  = flag.String("work", "", "a regular expression for the rows or tables to run")
	hold    = flag.Bool("hold", false, "leave the fleet's servers running until interrupted")
)

const (
	service = `process_cpu{service_name="shop"}`
	onePod  = `process_cpu{service_name="shop", pod="pod-001"}`
)

// The work whose answers were wrong. It fails the run at its end, since a store takes minutes to fill.
var disagreements []string

func isWanted(name string) bool {
	return must(regexp.MatchString(*wanted, name))
}

func agree(name, expected, found string) {
	if expected == found {
		return
	}
	a, b := strings.Split(expected+"\n(end)", "\n"), strings.Split(found+"\n(end)", "\n")
	row := 0
	for a[row] == b[row] {
		row++
	}
	log.Printf("%s: row %d is %q, and should be %q", name, row+1, b[row], a[row])
	disagreements = append(disagreements, name)
}

// An asker gives an answer, and the milliseconds that it took.
type asker func() (string, float64)

func (s *liveStore) asker(query string) asker {
	return func() (string, float64) { return s.db.measure(query) }
}

// race prints a row for one question.
func race(name string, release, ours asker) {
	if !isWanted(name) {
		return
	}
	var expected, found string
	times := medians(
		func() (milliseconds float64) { expected, milliseconds = release(); return },
		func() (milliseconds float64) { found, milliseconds = ours(); return })
	agree(name, expected, found)
	rows := len(strings.FieldsFunc(found, func(c rune) bool { return c == '\n' }))
	fmt.Printf("| %s | %d | %.1f | %.1f | %.1f |\n", name, rows, times[0], times[1], times[0]/times[1])
}

func flameGraphOfTree(arguments string) string {
	return "SELECT * FROM pprof_flamegraph(pprof_query_tree(" + arguments + "))"
}

func flameGraph(arguments string) string {
	return "SELECT * FROM pprof_query_flamegraph(" + arguments + ")"
}

func top(arguments string) string {
	return "SELECT name, flat, cum FROM pprof_query_top(" + arguments + ")"
}

func timeline(arguments string) string {
	return `SELECT "time", labels, value FROM pprof_timeline(` + arguments + ") ORDER BY 1, 2"
}

func raceQueries(release, ours *liveStore, start, end time.Time) {
	both := func(name, query string) { race(name, release.asker(query), ours.asker(query)) }
	middle := start.Add(end.Sub(start) / 2).Truncate(time.Minute)
	all := between(service, start, end)

	// The largest endpoint, function and span of one profile. Its minute is packed, but in no hour's rollup.
	minute := end.Add(-min(10*time.Minute, end.Sub(start)))
	oneProfile := fmt.Sprintf(`(SELECT profile FROM profiles.profile_list WHERE labels ->> 'pod' = 'pod-001'
		AND "time" >= %s AND "time" < %s ORDER BY "time" LIMIT 1)`, timestamp(minute), timestamp(minute.Add(time.Minute)))
	having := func(label string) string {
		return fmt.Sprintf(`process_cpu{service_name="shop", %s=%q}`, label, release.db.run(fmt.Sprintf(
			"SELECT value FROM pprof_labels(%s) WHERE key = '%s' ORDER BY total DESC, value LIMIT 1", oneProfile, label)))
	}
	endpoint, span := between(having("endpoint"), start, end), between(having("span_id"), minute, minute.Add(time.Minute))
	function := release.db.run("SELECT name FROM pprof_top(" + oneProfile + ") LIMIT 1")
	pod := between(onePod, start, end)

	printHeading("work", "rows", "released, ms", "now, ms", "times as fast")
	both("the service's flame graph", flameGraph(all))
	both("the service's top functions", top(all))
	both("one endpoint's flame graph", flameGraph(endpoint))
	both("one endpoint's top functions", top(endpoint))
	both("`pprof_flamegraph` of `pprof_query_tree`", flameGraphOfTree(all))
	both("one pod's flame graph", flameGraph(pod))
	both("a timeline of totals", timeline(all+", '1 minute'"))
	both("a timeline by endpoint", timeline(all+", '1 minute', group_by => '{endpoint}'"))
	both("a timeline of one function", timeline(all+", '1 minute', function => "+quote(function)))
	both("label values", "SELECT pprof_label_values('endpoint', "+all+") ORDER BY 1")
	both("`pprof_regressions` between the halves", fmt.Sprintf(
		`SELECT name, round(change::numeric, 6) FROM pprof_regressions(%s, tstzrange(%s, %s), tstzrange(%[3]s, %s))`,
		quote(service), timestamp(start), timestamp(middle), timestamp(end)))
	both("one profile from `profile_list`", "SELECT pprof_digest("+oneProfile+")")
	both("one span's samples within a minute", "SELECT name, flat, cum FROM pprof_top(pprof_query("+span+"))")
	race("the whole dashboard",
		func() (string, float64) { return loadDashboard(release, start, end) },
		func() (string, float64) { return loadDashboard(ours, start, end) })
}

func printCost(name string, release, ours float64) {
	fmt.Printf("| %s | %.1f | %.1f | %.3f |\n", name, release, ours, ours/release)
}

func awaitInterrupt() {
	log.Printf("Interrupt process %d to go on.", os.Getpid())
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	<-interrupts
	signal.Stop(interrupts)
}

func benchFleet(db *session, files []file) {
	start := fleetEnd.Add(-time.Duration(*minutes) * time.Minute)
	sim := simulate(dealt(named(files, "cpu-"), *pods, start, *minutes), start, time.Minute, releaseSources(), *checkout)
	defer sim.stop()
	sim.runUntil(fleetEnd)
	release, ours := sim.stores[0], sim.stores[1]
	for _, s := range sim.stores {
		s.db.run("VACUUM ANALYZE")
	}

	a, b := release.spent, ours.spent
	printHeading(fmt.Sprintf("%d pods for %d minutes", *pods, *minutes), "released", "now", "ratio")
	printCost("the store after `VACUUM`, MB", release.megabytes(), ours.megabytes())
	printCost("CPU in all, s", a.cpu(), b.cpu())
	printCost("of that, ingest", a.ingestCPU, b.ingestCPU)
	printCost("maintenance", a.maintenanceCPU, b.maintenanceCPU)
	printCost("vacuum", a.vacuumCPU, b.vacuumCPU)
	printCost("WAL, MB", (a.ingestWAL+a.otherWAL)/1e6, (b.ingestWAL+b.otherWAL)/1e6)

	defer func(asked int) { *rounds = asked }(*rounds)
	*rounds = min(*rounds, 3)
	raceQueries(release, ours, start, fleetEnd)
	if *hold {
		log.Printf("The last release is at PGHOST=%s, and this build at PGHOST=%s.", release.host, ours.host)
		awaitInterrupt()
	}
	if isWanted("the recorded heap series") {
		benchHeap(db, files)
	}
}

// benchHeap follows the recorded heap snapshots until their last hour has been rolled up.
func benchHeap(_ *session, files []file) {
	snapshots := named(files, "heap-")
	start := time.Unix(0, snapshots[0].nanos).Truncate(time.Minute)
	end := time.Unix(0, last(snapshots).nanos).Truncate(time.Hour).Add(time.Hour)
	sim := simulate(recorded(snapshots), start, time.Minute, releaseSources(), *checkout)
	defer sim.stop()
	sim.runUntil(end.Add(time.Minute))
	release, ours := sim.stores[0], sim.stores[1]
	deltas := `SELECT "time", pprof_digest(profile) FROM profiles.profile_list ORDER BY 1`
	agree("the deltas of the heap series", release.db.run(deltas), ours.db.run(deltas))

	a, b := release.spent, ours.spent
	printHeading(fmt.Sprintf("%d recorded heap snapshots", len(snapshots)), "released", "now", "ratio")
	printCost("WAL in all, kB", (a.ingestWAL+a.otherWAL)/1e3, (b.ingestWAL+b.otherWAL)/1e3)
	printCost("of that, ingest", a.ingestWAL/1e3, b.ingestWAL/1e3)
	printCost("maintenance, with the hour's rollup, and vacuum", a.otherWAL/1e3, b.otherWAL/1e3)
	printCost("CPU of ingest, ms", a.ingestCPU*1e3, b.ingestCPU*1e3)
}
