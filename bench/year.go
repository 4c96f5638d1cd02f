package main

import (
	"fmt"
	"log"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Each day's pods send for some minutes from noon. Six are enough to tell a request's id from a tenant's.
const sendingMinutes = 6

var firstNoon = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

func noon(days int) time.Time {
	return firstNoon.Add(time.Duration(days) * day)
}

// An agedStore is a live store with year.sql, whose backends are watched.
type agedStore struct {
	*liveStore
	memory      float64 // the most that one backend has had, in MB
	longest     float64 // the CPU seconds of the longest transaction of maintenance
	longestStep string
}

func benchYear(_ *session, files []file) {
	for _, table := range []struct {
		name  string
		print func(*agedStore)
	}{{"ids", ageRequestIDs}, {"expiry", ageSnapshots}, {"year", ageYear}} {
		if isWanted(table.name) {
			s := startAgedStore(files)
			table.print(s)
			s.stop()
		}
	}
}

func startAgedStore(files []file) *agedStore {
	s := &agedStore{liveStore: startStore(*checkout, firstNoon.Add(-time.Minute),
		thisBuild()...)}
	s.db.run("\\timing off\n\\i " + quote(filepath.Join(*checkout, "bench/year.sql")) + "\n\\timing on\nSET TimeZone = UTC")
	for _, t := range [][2]string{{"process_cpu", "cpu-"}, {"memory", "heap-"}, {"mutex", "mutex-"}, {"block", "block-"}, {"goroutine", "goroutine-"}} {
		recordings := named(files, t[1])
		s.db.run(fmt.Sprintf(`INSERT INTO year.types VALUES ('%s', %t, pprof_compact('\x%x'::bytea::pprof, max_nodes => 20))`,
			t[0], t[1] != "cpu-" && t[1] != "goroutine-", recordings[len(recordings)-1].gzipped))
	}
	s.db.run("CREATE ROLE reader")
	s.db.run("SELECT pprof_grant('reader', 'read')")
	return s
}

// during calls "look" again and again until the work is done.
func during(work func(), pause time.Duration, look func()) {
	done := make(chan struct{})
	go func() { work(); close(done) }()
	for {
		select {
		case <-done:
			return
		case <-time.After(pause):
			look()
		}
	}
}

// cpu runs a statement, and gives its backend's CPU milliseconds.
func (s *agedStore) cpu(db *session, statement string) float64 {
	pid := db.run("SELECT pg_backend_pid()")
	memory, before := privateMegabytes(pid), cpuSecondsOf(pid)
	memory += peakGrowth(pid, func() { db.run(statement) })
	s.memory = max(s.memory, memory)
	return (cpuSecondsOf(pid) - before) * 1000
}

func (s *agedStore) queryCPU(role, query string) float64 {
	db := s.connect()
	defer db.close()
	db.run("SET ROLE " + role)
	s.cpu(db, query)
	return medians(func() float64 { return s.cpu(db, query) })[0]
}

// watchRun follows the transactions of a run in a new backend, and gives its CPU milliseconds.
func (s *agedStore) watchRun(timeout string) (milliseconds float64) {
	db, watcher := s.connect(), s.connect()
	defer db.close()
	defer watcher.close()
	pid := db.run("SELECT pg_backend_pid()")
	db.run("SET statement_timeout = " + quote(timeout))
	if timeout != "0" {
		db.run("\\set ON_ERROR_STOP off\n\\set VERBOSITY terse\nSELECT")
	}
	watcher.run(`PREPARE look AS SELECT step, xact_start FROM pg_stat_get_activity(` + pid + `), profiles.upkeep
		LEFT JOIN _pprof.maintenance_steps() ON place = (running ->> 'place')::bigint`)
	var transaction string
	var since float64
	during(func() { milliseconds = s.cpu(db, "CALL pprof_maintain()") }, 25*time.Millisecond, func() {
		if seen, cpu := watcher.run("EXECUTE look"), cpuSecondsOf(pid); seen != transaction {
			transaction, since = seen, cpu
		} else if cpu-since > s.longest {
			s.longest, s.longestStep = cpu-since, strings.TrimRight(seen, " 0123456789-:.+")
		}
	})
	db.run("RESET statement_timeout")
	db.run("SELECT pg_stat_force_next_flush()")
	vacuum(db)
	return milliseconds
}

func (s *agedStore) maintainAt(now time.Time) (milliseconds float64) {
	setClock(now)
	milliseconds = s.watchRun("0")
	if milliseconds > 2000 {
		log.Printf("Maintenance at %s took %.0f s.", now.Format(time.DateTime), milliseconds/1000)
	}
	if problem := s.db.run("SELECT message FROM profiles.failures WHERE message NOT LIKE '%lock timeout%'"); problem != "" {
		log.Fatalf("maintenance failed: %s", problem)
	}
	return milliseconds
}

// send gives the CPU milliseconds of one push.
func (s *agedStore) send(pods, days, minute int) float64 {
	setClock(noon(days).Add(time.Duration(minute) * time.Minute))
	s.db.run("TRUNCATE year.minute")
	s.db.run(fmt.Sprintf("INSERT INTO year.minute SELECT * FROM year.arrivals(%d, %d)", pods, minute))
	defer s.db.run("SELECT pg_stat_force_next_flush()")
	return s.cpu(s.db, "CALL year.send_minute()") / float64(5*pods)
}

// copyDays adds days as they would be on a later one.
func (s *agedStore) copyDays(first, last, today int) {
	setClock(noon(today))
	for days := first; days <= last; days++ {
		original := "with_raw"
		if today-days > 90 {
			original = "with_days"
		} else if today-days > 14 {
			original = "with_hours"
		}
		s.db.run(fmt.Sprintf("CALL year.copy('%s', %d)", original, days))
	}
	s.db.run("SELECT pg_stat_force_next_flush()")
	vacuum(s.db)
}

type figure struct {
	name  string
	value float64
}

func lastHourQueries(now time.Time) [][2]string {
	since := now.Add(-time.Hour)
	cpu, all := between("process_cpu"+shop, since, now), between("{}", since, now)
	pyroscope := func(method, fields string) string {
		return fmt.Sprintf(`SELECT pprof_pyroscope_query('%s', '{%s"start": %d, "end": %d}')`,
			method, fields, since.UnixMilli(), now.UnixMilli())
	}
	return [][2]string{
		{"flame graph", flameGraph(cpu)},
		{"timeline", timeline(cpu + ", '1 minute'")},
		{"label names", "SELECT pprof_label_names(" + all + ")"},
		{"label values", "SELECT pprof_label_values('pod', " + all + ")"},
		{"Pyroscope's service names", pyroscope("LabelValues", `"name": "service_name", `)},
		{"Pyroscope's profile types", pyroscope("ProfileTypes", "")},
		{"Pyroscope's flame graph", pyroscope("SelectMergeStacktraces", `"profileTypeID": "`+cpuType+`", "labelSelector": "{}", `)},
	}
}

// liveDay ingests a day's profiles, with maintenance each minute, and gives the median costs.
func (s *agedStore) liveDay(days int) []figure {
	var pushes, runs []float64
	s.maintainAt(noon(days))
	for minute := 1; minute <= sendingMinutes; minute++ {
		pushes = append(pushes, s.send(shrunk(200), days, minute))
		runs = append(runs, s.maintainAt(noon(days).Add(time.Duration(minute+1)*time.Minute-time.Second)))
	}
	slices.Sort(pushes)
	slices.Sort(runs)
	return []figure{{"a push", pushes[sendingMinutes/2]}, {"a minute's maintenance", runs[sendingMinutes/2]}}
}

func (s *agedStore) measureDay(days int) []figure {
	figures := s.liveDay(days)
	for _, query := range lastHourQueries(noon(days).Add((sendingMinutes + 1) * time.Minute)) {
		figures = append(figures, figure{query[0], s.queryCPU("postgres", query[1])},
			figure{query[0] + ", as a reader", s.queryCPU("reader", query[1])})
	}
	for _, view := range []string{"health", "problems", "services"} {
		figures = append(figures, figure{"`" + view + "`", s.queryCPU("postgres", "TABLE profiles."+view)})
	}
	return append(figures, figure{"the maintenance that ends the hour", s.maintainAt(noon(days).Add(time.Hour))})
}

// resume ends a time without maintenance, while a pod pushes. It gives the longest push, by the wall clock.
func (s *agedStore) resume(now time.Time) (milliseconds, longestPush float64) {
	setClock(now)
	pusher := s.connect()
	defer pusher.close()
	push := pusher.timer("SELECT year.push('bystander', 'bystander')")
	push()
	during(func() { milliseconds = s.maintainAt(now) }, 50*time.Millisecond, func() { longestPush = max(longestPush, push()) })
	return milliseconds, longestPush
}

// flood fills max_series with a service that has a new pod in every push. A hundredth of those is real.
func (s *agedStore) flood(days int) {
	setClock(noon(days).Add(11 * time.Hour))
	s.db.run(fmt.Sprintf("SELECT count(year.push('flood', 'flood-' || n)) FROM generate_series(1, %d) AS n", shrunk(1000)))
	night := noon(days).Add(13 * time.Hour)
	s.maintainAt(night)
	s.db.run("CALL year.keep('flood', '^flood-')")
	for range 99 {
		s.db.run("CALL year.copy('flood', 0)")
	}
	s.db.run("SELECT setval('profiles.live_series_bound', last_value + 100000) FROM profiles.live_series_bound")
	s.db.run("SELECT pg_stat_force_next_flush()")
	s.maintainAt(night.Add(time.Minute))
	if *shrink == 1 {
		agree("who is refused in a flood", "t f",
			s.db.run("SELECT year.is_refused('flood', 'one more'), year.is_refused('shop', 'one more')"))
	}
	printRow("a minute's maintenance in the flood, CPU ms", s.maintainAt(night.Add(2*time.Minute)))
}

// keepFirstDay has maintenance age the first day, whose rows are then the original for days of that age.
func (s *agedStore) keepFirstDay(original string, age int) {
	s.maintainAt(noon(age))
	s.db.run(fmt.Sprintf("CALL year.keep('%s', '^%s-[0-9]+$')", original, firstNoon.Format(time.DateOnly)))
}

func ageYear(s *agedStore) {
	const secondWeek, outage, resumption, last = 8, 350, 357, 365
	s.liveDay(0)
	s.keepFirstDay("with_raw", 1)
	s.copyDays(1, secondWeek-1, secondWeek)
	early := s.measureDay(secondWeek)
	s.maintainAt(noon(secondWeek + 1))
	s.keepFirstDay("with_hours", 15)
	s.keepFirstDay("with_days", 91)
	s.maintainAt(noon(outage - 1))
	s.copyDays(secondWeek+1, outage-1, outage-1)
	s.maintainAt(noon(outage - 1).Add(2 * time.Hour))

	printHeading("in the year", "amount")
	for days := outage; days < resumption; days++ {
		s.send(shrunk(50), days, 1)
		s.send(shrunk(50), days, 2)
	}
	milliseconds, longestPush := s.resume(noon(resumption))
	printRow("maintenance after a week with none, CPU s", milliseconds/1000)
	printRow("the longest push meanwhile, ms by the clock", longestPush)
	s.flood(resumption)
	s.copyDays(outage, last-1, last)
	late := s.measureDay(last)

	firstDay := s.db.run(flameGraph(wholeDay(0)))
	agree("a copied day", firstDay, s.db.run(flameGraph(wholeDay(200))))
	agree("what outlives its retention", "0 0 0 0", s.db.run(`SELECT
		(SELECT count(*) FROM profiles.raw WHERE at < now() - interval '15 days'),
		(SELECT count(*) FROM profiles.snapshots WHERE at < now() - interval '15 days'),
		(SELECT count(*) FROM profiles.baselines JOIN profiles.sources ON id = source_id WHERE baseline_at < now() - interval '15 days'),
		(SELECT count(*) FROM profiles.rollups WHERE level = 'hour' AND bucket < now() - interval '91 days')`))
	printRow("the longest transaction of maintenance, CPU s", fmt.Sprintf("%.2f (%s)", s.longest, s.longestStep))
	printRow("the most memory of a backend, MB", s.memory)
	printRow("dead series at the end", s.db.run("SELECT count(*) FROM profiles.series WHERE present_until < 'infinity'"))
	printRow("the store, MB", s.megabytes())
	printRow("the rows that a day keeps for ever, kB", s.db.run(`SELECT string_agg(name || ' ' || bytes / 1000, ', ') FROM (
		SELECT 'rollups', sum(pg_column_size(r)) FROM with_days.rollups_packed r
		UNION ALL SELECT 'dictionaries', sum(pg_column_size(r)) FROM with_days.dictionary_parts r
		UNION ALL SELECT 'coverage', sum(pg_column_size(r)) FROM with_days.coverage r
		UNION ALL SELECT 'series', sum(pg_column_size(r)) FROM with_days.series r
		UNION ALL SELECT 'sources', sum(pg_column_size(r)) FROM with_days.sources r) AS kept (name, bytes)`))

	printHeading("CPU ms", "second week", "year's end", "ratio")
	for i, f := range early {
		printRow(f.name, f.value, late[i].value, late[i].value/f.value)
	}
	if *hold {
		log.Printf("The store is at PGHOST=%s.", s.host)
		awaitInterrupt()
	}
}

func wholeDay(days int) string {
	return between("process_cpu"+shop, noon(days).Truncate(day), noon(days+1).Truncate(day))
}

// One pod sends 600,000 ids in an hour; and then another 10,000 an hour for a day.
func ageRequestIDs(s *agedStore) {
	sendHour := func(service string, start time.Time, profiles, requests int) {
		for n := range profiles {
			setClock(start.Add(time.Hour * time.Duration(n) / time.Duration(profiles)))
			s.db.run(fmt.Sprintf(`SELECT pprof_ingest(year.requests(pprof_from_folded('main;work 1'), %d),
				'{"__name__": "wall", "service_name": "%s"}', now())`, requests, service))
			if n%10 == 9 {
				s.watchRun("0")
			}
		}
	}
	printHeading("request ids", "amount")
	sendHour("busy", firstNoon, 60, shrunk(10_000))
	hour := between("{}", firstNoon, firstNoon.Add(time.Hour))
	for _, query := range [][2]string{
		{"label names", "SELECT pprof_label_names(" + hour + ")"},
		{"the values of another label", "SELECT pprof_label_values('service_name', " + hour + ")"},
		{"the values of the id", "SELECT count(*) FROM pprof_label_values('request_id', " + hour + ")"},
		{"Pyroscope's label names", fmt.Sprintf(`SELECT pprof_pyroscope_query('LabelNames', '{"start": %d, "end": %d}')`,
			firstNoon.UnixMilli(), firstNoon.Add(time.Hour).UnixMilli())},
	} {
		printRow("600,000 in the last hour: "+query[0], s.cost(query[1]))
	}
	midnight := noon(1).Truncate(day)
	for hours := range 24 {
		sendHour("usual", midnight.Add(time.Duration(hours)*time.Hour), 10, shrunk(1000))
	}
	s.maintainAt(noon(2))
	s.maintainAt(noon(93))
	printRow("10,000 an hour: what a pod-day of one stack keeps for ever, bytes", s.db.run(`SELECT
		sum(pg_column_size(r)) + (SELECT sum(pg_column_size(p)) FROM profiles.dictionary_parts p
		                          WHERE dictionary_id = ANY (array_agg(r.dictionary_id)))
		FROM profiles.rollups_packed r JOIN profiles.series ON id = series_id WHERE labels ->> 'service_name' = 'usual'`))
	printRow("the longest transaction of maintenance, CPU s", fmt.Sprintf("%.2f (%s)", s.longest, s.longestStep))
	printRow("the most memory of a backend, MB", s.memory)
}

// A tenth of six million snapshots, written straight into their table, expire under a tenth of a timeout of 2 s.
func ageSnapshots(s *agedStore) {
	s.db.run("SELECT count(year.push('shop', n::text)) FROM generate_series(1, 100) AS n")
	s.maintainAt(noon(1))
	s.db.run(fmt.Sprintf(`INSERT INTO profiles.snapshots (source_id, at, digest, seconds, arrived_at, rolled_up,
			discarded_profiles, discarded_samples, discarded_bytes)
		SELECT source_id, at + n * interval '5 s', digest, seconds, arrived_at + n * interval '5 s', true, 0, 0, 0
		FROM generate_series(1, %d) AS n, profiles.snapshots ORDER BY n`, shrunk(6000)))
	s.db.run("ANALYZE")
	const count = "SELECT count(*) FROM profiles.snapshots"
	printHeading("snapshots to expire, with a statement_timeout of 0.2 s", "runs", "CPU s", "the longest transaction")
	snapshots, runs, milliseconds := s.db.run(count), 0, 0.0
	for s.longest = 0; s.db.run(count) != "0"; runs++ {
		if runs == 100 {
			log.Fatal("the snapshots do not expire")
		}
		setClock(noon(16).Add(time.Duration(runs) * time.Minute))
		milliseconds += s.watchRun("200ms")
	}
	printRow(snapshots, runs, milliseconds/1000, s.longest)
}
