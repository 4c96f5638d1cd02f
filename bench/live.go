package main

import (
	"bufio"
	"encoding/binary"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

var checkout = flag.String("checkout", "", "the directory of the sources")

// A liveStore is a store in a cluster of its own, whose clock shows the time of the profiles that arrive.
type liveStore struct {
	sources string
	sandbox *exec.Cmd
	leash   io.Closer // the sandbox ends when this is closed
	host    string
	db      *session
	spent   costs

	services int          // that its pods are dealt to; if 0, all are the shop's
	workers  []*liveStore // of Citus
}

type costs struct {
	ingestCPU, maintenanceCPU, vacuumCPU float64 // in seconds
	workersIngestCPU                     float64
	longestMaintenance                   float64
	ingestWAL, otherWAL                  float64 // in bytes
	profiles, runs                       int
}

func (c costs) cpu() float64 {
	return c.ingestCPU + c.maintenanceCPU + c.vacuumCPU
}

func scratch(name string) string {
	return filepath.Join(os.Getenv("PPROF_SANDBOX"), name)
}

// setClock moves every live store's clock, which then runs on.
func setClock(to time.Time) {
	file := must(os.OpenFile(scratch("clock"), os.O_WRONLY|os.O_CREATE, 0o644))
	check(binary.Write(file, binary.NativeEndian, to.Unix()-time.Now().Unix()+1))
	check(file.Close())
}

// serverPrefix wraps pg_ctl. Autovacuum naps by the real clock, so vacuum does its work instead.
var serverPrefix = sync.OnceValue(func() string {
	compiler := exec.Command("cc", "-O2", "-shared", "-fPIC", "-o", scratch("clock.so"), filepath.Join(*checkout, "bench/clock.c"))
	compiler.Stderr = os.Stderr
	check(compiler.Run())
	check(os.WriteFile(scratch("live"), fmt.Appendf(nil, `export LD_PRELOAD=%s CLOCK=%s
exec "$@" -o "-c shared_buffers=128MB -c autovacuum=off $SERVER_OPTIONS"
`, scratch("clock.so"), scratch("clock")), 0o644))
	return "sh " + scratch("live")
})

func releaseSources() string {
	script := exec.Command(filepath.Join(*checkout, "scripts/build-release"), "last", "--sources")
	script.Stderr = os.Stderr
	directory := strings.TrimSpace(string(must(script.Output())))
	if directory == "" {
		log.Fatal("the last release is not in this checkout's history")
	}
	return directory
}

// startServer builds some sources, and starts a cluster that has no store yet.
func startServer(sources string, environment ...string) *liveStore {
	sandbox := exec.Command(filepath.Join(sources, "scripts/sandbox"), "sh", "-c", `echo "$PGHOST"; cat`)
	sandbox.Env = append(os.Environ(), "PPROF_BUILD=", "TEST_SOURCES=", "PPROF_SERVER_PREFIX="+serverPrefix())
	sandbox.Env = append(sandbox.Env, environment...)
	sandbox.Stderr = os.Stderr
	s := &liveStore{sources: sources, sandbox: sandbox, leash: must(sandbox.StdinPipe())}
	output := bufio.NewReader(must(sandbox.StdoutPipe()))
	check(sandbox.Start())
	s.host = strings.TrimSpace(must(output.ReadString('\n')))
	s.db = s.connect()
	return s
}

// thisBuild is the environment in which a sandbox of the checkout has nothing to compile.
func thisBuild() []string {
	return []string{"PPROF_BUILD=" + os.Getenv("PPROF_BUILD"), "TEST_SOURCES=" + os.Getenv("TEST_SOURCES")}
}

// startStore makes an empty store that has been maintained once.
func startStore(sources string, now time.Time, environment ...string) *liveStore {
	setClock(now)
	s := startServer(sources, environment...)
	s.db.run("CREATE EXTENSION pprof")
	s.db.run("SELECT pprof_create_store()")
	s.db.run("CREATE TEMP TABLE arrivals (pod text, at timestamptz, file bytea)")
	s.db.run("ALTER TABLE arrivals ALTER file SET STORAGE external")
	s.db.run("CALL pprof_maintain()")
	return s
}

func (s *liveStore) connect() *session {
	return connect("--host", s.host)
}

func (s *liveStore) stop() {
	s.db.close()
	check(s.leash.Close())
	check(s.sandbox.Wait())
	for _, worker := range s.workers {
		worker.stop()
	}
}

func (s *liveStore) walPosition() float64 {
	return s.db.number("SELECT pg_current_wal_insert_lsn() - '0/0'")
}

// ingest commits each profile by itself, as a scraper does.
func (s *liveStore) ingest(batch []*arrival) {
	writeCopy(scratch("arrivals"), batch)
	s.db.run("TRUNCATE arrivals")
	s.db.run("COPY arrivals FROM " + quote(scratch("arrivals")) + " (FORMAT binary)")
	service := "'shop'"
	if s.services > 0 {
		service = fmt.Sprint("'service-' || substr(pod, 5)::integer % ", s.services)
	}
	cpu, workersCPU, wal := s.db.cpuSeconds(), serverSeconds(s.workers...), s.walPosition()
	s.db.run(`DO $$ DECLARE place tid; BEGIN
		FOR place IN SELECT ctid FROM arrivals ORDER BY at LOOP
			PERFORM pprof_ingest(file::pprof, jsonb_build_object('service_name', ` + service + `, 'pod', pod), at, true)
			FROM arrivals WHERE ctid = place;
			COMMIT;
		END LOOP; END $$`)
	s.spent.ingestCPU += s.db.cpuSeconds() - cpu
	s.spent.workersIngestCPU += serverSeconds(s.workers...) - workersCPU
	s.spent.ingestWAL += s.walPosition() - wal
	s.spent.profiles += len(batch)
	s.db.run("SELECT pg_stat_force_next_flush()")
}

// maintain starts a backend for the run, as pg_cron does.
func (s *liveStore) maintain() {
	wal := s.walPosition()
	db := s.connect()
	defer db.close()
	db.run("CALL pprof_maintain()")
	cpu := db.cpuSeconds()
	db.run("SELECT pg_stat_force_next_flush()")
	vacuum(db)
	for _, worker := range s.workers {
		vacuum(worker.db)
	}
	s.spent.maintenanceCPU += cpu
	s.spent.longestMaintenance = max(s.spent.longestMaintenance, cpu)
	s.spent.vacuumCPU += db.cpuSeconds() - cpu
	s.spent.otherWAL += s.walPosition() - wal
	s.spent.runs++
	if problem := db.run("SELECT last_problem FROM profiles.upkeep"); problem != "" {
		log.Fatalf("maintenance failed: %s", problem)
	}
}

// vacuum does what autovacuum would now, with its default thresholds.
func vacuum(db *session) {
	statements := db.run(`SELECT format(statement, c.oid::regclass)
		FROM pg_class t JOIN pg_class c ON c.oid IN (t.oid, t.reltoastrelid), greatest(c.reltuples, 0) AS size,
			LATERAL (VALUES
				('VACUUM (PROCESS_TOAST false) %s', pg_stat_get_dead_tuples(c.oid) > 50 + 0.2 * size
					OR pg_stat_get_ins_since_vacuum(c.oid) > 1000 + 0.2 * size),
				('ANALYZE %s', c.oid = t.oid AND pg_stat_get_mod_since_analyze(c.oid) > 50 + 0.1 * size)
			) AS work (statement, is_due)
		WHERE t.relnamespace::regnamespace::text LIKE 'profiles%' AND t.relkind = 'r' AND is_due`)
	for _, statement := range strings.FieldsFunc(statements, func(c rune) bool { return c == '\n' }) {
		db.run(statement)
	}
}

func (s *liveStore) megabytes() float64 {
	return s.db.number(`SELECT sum(pg_total_relation_size(oid)) / 1e6 FROM pg_class
		WHERE relnamespace = 'profiles'::regnamespace AND relkind = 'r'`)
}

// A simulation brings the same profiles to some stores, a step of time at once.
type simulation struct {
	stores  []*liveStore
	now     time.Time
	step    time.Duration
	next    feed
	pending *arrival
}

func simulate(next feed, start time.Time, step time.Duration, sources ...string) *simulation {
	sim := &simulation{now: start, step: step, next: next, pending: next()}
	for _, directory := range sources {
		sim.stores = append(sim.stores, startStore(directory, start))
	}
	return sim
}

// runUntil follows each step's ingest with maintenance, but for the last, which is left to the next call.
func (sim *simulation) runUntil(end time.Time) {
	for sim.now.Before(end) {
		var batch []*arrival
		until := sim.now.Add(sim.step)
		for ; sim.pending != nil && sim.pending.at.Before(until); sim.pending = sim.next() {
			batch = append(batch, sim.pending)
		}
		for _, s := range sim.stores {
			if s.spent.profiles > 0 {
				setClock(sim.now)
				s.maintain()
			}
			if sim.step == time.Minute && sim.now.Minute()%5 == 0 {
				s.db.run("CHECKPOINT") // as checkpoint_timeout would
			}
			setClock(until)
			s.ingest(batch)
		}
		sim.now = until
	}
}

func (sim *simulation) stop() {
	for _, s := range sim.stores {
		s.stop()
	}
}

func timestamp(t time.Time) string {
	return quote(t.UTC().Format(time.RFC3339))
}

// between gives the first three arguments of a query.
func between(selector string, since, until time.Time) string {
	return quote(selector) + ", " + timestamp(since) + ", " + timestamp(until)
}
