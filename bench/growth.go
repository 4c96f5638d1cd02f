package main

import (
	"flag"
	"fmt"
	"slices"
	"time"
)

var shrink = flag.Int("shrink", 1, "makes everything in the suites growth and year so many times smaller")

const day = 24 * time.Hour

func shrunk(size int) int {
	return max(size / *shrink, 2)
}

func benchGrowth(_ *session, files []file) {
	for _, table := range []struct {
		name  string
		print func([]file)
	}{
		{"pods", growPods}, {"heap", growHeap}, {"days", growDays}, {"hours", growHours},
		{"workers", growWorkers}, {"partitions", growPartitions}, {"sources", growSources}, {"statement", growStatement},
	} {
		if isWanted(table.name) {
			table.print(files)
		}
	}
}

// cost gives a query's median time, and how far a new backend's memory grows for it.
func (s *liveStore) cost(query string) string {
	db := s.connect()
	defer db.close()
	megabytes := peakGrowth(db.run("SELECT pg_backend_pid()"), func() { db.run(query) })
	return fmt.Sprintf("%.0f ms, %.0f MB", medians(db.timer(query))[0], megabytes)
}

func flameGraphOf(arguments, sampleType string) string {
	return flameGraph(arguments + ", " + quote(sampleType))
}

// flameGraphCost also holds the graph's total to the timeline's. "sampleType" must not be a gauge.
func (s *liveStore) flameGraphCost(arguments, sampleType string) string {
	query := flameGraphOf(arguments, sampleType)
	agree("the total of "+arguments,
		s.db.run(fmt.Sprintf("SELECT coalesce(sum(value), -1) FROM pprof_timeline(%s, '1 hour', '%s')", arguments, sampleType)),
		s.db.run("SELECT sum(self) FROM ("+query+") AS graph"))
	return s.cost(query)
}

func printRow(cells ...any) {
	for _, cell := range cells {
		if number, isFloat := cell.(float64); isFloat {
			cell = fmt.Sprintf("%.2f", number)
		}
		fmt.Print("| ", cell, " ")
	}
	fmt.Println("|")
}

// The ten minutes straddle an hour, so that its rollup is among the runs of maintenance.
func growPods(files []file) {
	length := shrunk(10)
	start := fleetEnd.Truncate(time.Hour).Add(-time.Duration(length/2) * time.Minute)
	end := start.Add(time.Duration(length) * time.Minute)
	all := between(service, start, end)
	printHeading(fmt.Sprintf("pods, for %d minutes", length), "store, MB", "flame graph", "one pod's", "top functions",
		"timeline by endpoint", "label values", "CPU of a minute's maintenance, s", "of the longest")
	for _, count := range []int{shrunk(5), shrunk(50), shrunk(200)} {
		sim := simulate(dealt(named(files, "cpu-"), count, start, length), start, time.Minute, *checkout)
		sim.runUntil(end)
		s := sim.stores[0]
		printRow(count, s.megabytes(), s.flameGraphCost(all, "cpu"), s.flameGraphCost(between(onePod, start, end), "cpu"),
			s.cost(top(all)), s.cost(timeline(all+", '1 minute', group_by => '{endpoint}'")),
			s.cost("SELECT pprof_label_values('endpoint', "+all+")"),
			s.spent.maintenanceCPU/float64(s.spent.runs), s.spent.longestMaintenance)
		sim.stop()
	}
}

// Each snapshot adds 300 draws to its pod's.
func growHeap(files []file) {
	length := shrunk(6)
	start := fleetEnd.Add(-time.Duration(length) * time.Minute)
	all, pod := between(`memory{service_name="shop"}`, start, fleetEnd), between(`memory{pod="pod-001"}`, start, fleetEnd)
	printHeading(fmt.Sprintf("pods, with %d heap snapshots each", length), "store, MB", "flame graph of allocations",
		"one pod's", "flame graph of memory in use", "timeline of that", "CPU of a minute's maintenance, s")
	for _, count := range []int{shrunk(5), shrunk(50), shrunk(200)} {
		sim := simulate(generated(named(files, "heap-"), "-heap", "-samples=300", "-every=1m", fmt.Sprint("-pods=", count),
			fmt.Sprint("-minutes=", length)), start, time.Minute, *checkout)
		sim.runUntil(fleetEnd)
		s := sim.stores[0]
		printRow(count, s.megabytes(), s.flameGraphCost(all, "alloc_space"), s.flameGraphCost(pod, "alloc_space"),
			s.cost(flameGraphOf(all, "inuse_space")), s.cost(timeline(all+", '1 minute', 'inuse_space'")),
			s.spent.maintenanceCPU/float64(s.spent.runs))
		sim.stop()
	}
}

// small makes a fleet whose profiles have few samples, and gives its start.
func small(files []file, pods, samples int, every, length time.Duration, options ...string) (feed, time.Time) {
	return generated(named(files, "cpu-"), append(options, fmt.Sprint("-pods=", pods), fmt.Sprint("-samples=", samples),
		fmt.Sprint("-every=", every), fmt.Sprint("-minutes=", int(length.Minutes())))...), fleetEnd.Add(-length)
}

// wholeHours widens a range, since only rollups are left of old days.
func wholeHours(since, until time.Time) string {
	return between(service, since.Truncate(time.Hour), until.Add(time.Hour).Truncate(time.Hour))
}

// Two pods send 100 samples twice an hour, and are replaced each day. Maintenance runs four times a day.
func growDays(files []file) {
	days := shrunk(30)
	next, start := small(files, 2, 100, 30*time.Minute, time.Duration(days)*day, "-deploy=24h")
	sim := simulate(next, start, 6*time.Hour, *checkout)
	defer sim.stop()
	s := sim.stores[0]
	printHeading("days, with a deploy in each", "store, MB", "flame graph of the last hours", "of the last day",
		"of all", "timeline of all", "CPU of the last day's maintenance, s")
	for _, age := range []int{1, days / 2, days} {
		end := start.Add(time.Duration(age) * day)
		if !end.After(sim.now) {
			continue
		}
		sim.runUntil(end.Add(-day))
		before := s.spent.maintenanceCPU
		sim.runUntil(end)
		printRow(age, s.megabytes(), s.flameGraphCost(wholeHours(end.Add(-time.Hour), end), "cpu"),
			s.flameGraphCost(wholeHours(end.Add(-day), end), "cpu"), s.flameGraphCost(wholeHours(start, end), "cpu"),
			s.cost(timeline(wholeHours(start, end)+", '1 hour'")), s.spent.maintenanceCPU-before)
	}
}

// Each day, five pods send as many samples as 50 do in ten minutes, so each has a large dictionary.
func growWorkers(files []file) {
	length := time.Duration(shrunk(16)) * day
	next, start := small(files, 5, shrunk(450000), day, length)
	sim := simulate(next, start, day, *checkout)
	defer sim.stop()
	sim.runUntil(fleetEnd.Add(day))
	s, all := sim.stores[0], wholeHours(start, fleetEnd)
	printHeading(fmt.Sprintf("%.0f large days", length.Hours()/24), "alone", "with a worker, ms", "times as fast")
	for _, work := range [][2]string{{"flame graph", flameGraph(all)}, {"top functions", top(all)}} {
		var answers [2]string
		with := func(workers int) func() float64 {
			return func() (milliseconds float64) {
				s.db.run(fmt.Sprint("SET max_parallel_workers_per_gather = ", workers))
				answers[workers], milliseconds = s.db.measure(work[1])
				return
			}
		}
		times := medians(with(0), with(1))
		agree(work[0]+" with a worker", answers[0], answers[1])
		printRow(work[0], s.cost(work[1]), times[1], times[0]/times[1])
	}
	fmt.Printf("\nWith 20 backends asking at once, the largest had %.0f MB of its own.\n", s.largestBackend(20,
		flameGraph(all), top(all), "SELECT count(*) FROM pprof_usage("+all+", granularity => 'own')"))
}

// largestBackend has each of some backends ask two of the questions, so that the second finds dictionaries kept.
func (s *liveStore) largestBackend(count int, queries ...string) float64 {
	peaks := make([]float64, count)
	concurrently(count, 0, count, func(n int) {
		db := s.connect()
		defer db.close()
		pid := db.run("SELECT pg_backend_pid()")
		peaks[n] = privateMegabytes(pid) + peakGrowth(pid, func() {
			db.run(queries[n%len(queries)])
			db.run(queries[(n+1)%len(queries)])
		})
	})
	return slices.Max(peaks)
}

// Five pods send 100 samples every 15 seconds. What VACUUM FULL gives back at the end was bloat.
func growHours(files []file) {
	const hours = 3
	hour := time.Duration(shrunk(60)) * time.Minute
	next, start := small(files, shrunk(5), 100, 15*time.Second, hours*hour)
	sim := simulate(next, start, time.Minute, *checkout)
	defer sim.stop()
	s := sim.stores[0]
	printHeading("minutes, with maintenance in each", "profiles", "store, MB", "largest tables, MB")
	row := func(name any) {
		printRow(name, s.spent.profiles, s.megabytes(), s.db.run(`SELECT string_agg(relname || ' ' || round(size / 1e6, 1), ', ')
			FROM (SELECT relname, pg_total_relation_size(oid) AS size FROM pg_class
				WHERE relnamespace = 'profiles'::regnamespace AND relkind = 'r' ORDER BY 2 DESC LIMIT 4) AS largest`))
	}
	for range hours {
		sim.runUntil(sim.now.Add(hour))
		row(int(sim.now.Sub(start).Minutes()))
	}
	s.db.run("VACUUM FULL")
	row("after `VACUUM FULL`")
}

// Ten pods send one small profile a day, and all raw rows are kept.
func growPartitions(files []file) {
	days := shrunk(90) + 4
	next, start := small(files, 10, 20, day, time.Duration(days)*day)
	sim := simulate(next, start, day, *checkout)
	defer sim.stop()
	s := sim.stores[0]
	s.db.run("UPDATE profiles.settings SET raw_retention = '100 days', hourly_retention = '100 days'")
	printHeading("days of raw rows", "flame graph of ten minutes")
	for _, age := range []int{4, days} {
		sim.runUntil(start.Add(time.Duration(age) * day))
		since := sim.now.Add(-2 * day)
		printRow(age, s.cost(flameGraph(between(service, since, since.Add(10*time.Minute)))))
	}
}

// tinyProfiles ingests profiles of one sample each, of 200 pods, in one statement.
func tinyProfiles(count int) string {
	return fmt.Sprintf(`SELECT sum(pprof_ingest(pprof_from_folded('main;work ' || n),
		jsonb_build_object('__name__', 'wall', 'pod', (n %% 200)::text), clock_timestamp()))
		FROM generate_series(1, %d) AS n`, count)
}

// The other sources are written straight into the tables, which is much quicker than ingesting for each.
func growSources([]file) {
	const profiles = 200
	s := startStore(*checkout, fleetEnd)
	defer s.stop()
	s.db.run("UPDATE profiles.settings SET max_series = 1000000")
	s.db.run("CREATE ROLE writer")
	s.db.run("SELECT pprof_grant('writer', 'write')")
	s.db.run(tinyProfiles(profiles))
	printHeading("sources", "one ingest by a role that is not the owner, ms")
	for _, count := range []int{profiles, profiles + shrunk(19_800), profiles + shrunk(99_800)} {
		s.db.run(fmt.Sprintf(`WITH added AS (
			INSERT INTO profiles.sources (labels, labels_key, kind, all_types, shared_types)
			SELECT labels, sha256(labels::text::bytea), '', '{}', '{}'
			FROM generate_series((SELECT count(*) + 1 FROM profiles.sources), %d) AS n,
				jsonb_build_object('__name__', 'wall', 'pod', 'idle-' || n) AS labels
			RETURNING id, labels, labels_key)
			INSERT INTO profiles.series (source_id, labels, labels_key) TABLE added`, count))
		s.db.run("ANALYZE")
		s.db.run("SET ROLE writer")
		printRow(count, medians(s.db.timer(tinyProfiles(profiles)))[0]/profiles)
		s.db.run("RESET ROLE")
	}
}

func growStatement([]file) {
	printHeading("profiles in one statement, into a young store that has been analyzed", "ms", "ms for each")
	for _, count := range []int{shrunk(2_000), shrunk(20_000)} {
		s := startStore(*checkout, fleetEnd)
		milliseconds := s.db.timer(tinyProfiles(2), "ANALYZE", tinyProfiles(count))()
		printRow(count, milliseconds, milliseconds/float64(count))
		s.stop()
	}
}
