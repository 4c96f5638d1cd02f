package main

import (
	"encoding/binary"
	"fmt"
	"io"
	"log"
	"math"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/google/pprof/profile"
)

const citusOptions = "SERVER_OPTIONS=-c shared_preload_libraries=citus -c max_prepared_transactions=100" +
	" -c citus.enable_statistics_collection=off -c citus.node_conninfo=sslmode=disable"

// The bytes that have passed between the coordinator and its workers, in either direction.
var crossed atomic.Int64

type byteCounter struct{}

func (byteCounter) Write(bytes []byte) (int, error) {
	crossed.Add(int64(len(bytes)))
	return len(bytes), nil
}

// tap gives another host for a server, through which the bytes are counted.
func tap(host string) string {
	const socket = ".s.PGSQL.5432"
	directory := filepath.Dir(host)
	listener := must(net.Listen("unix", filepath.Join(directory, socket)))
	check(os.Chmod(filepath.Join(directory, socket), 0o777))
	pass := func(to, from net.Conn) {
		io.Copy(to, io.TeeReader(from, byteCounter{}))
		to.Close()
	}
	go func() {
		for {
			client := must(listener.Accept())
			server := must(net.Dial("unix", filepath.Join(host, socket)))
			go pass(server, client)
			go pass(client, server)
		}
	}()
	return directory
}

func startCitus(now time.Time) *liveStore {
	environment := append(thisBuild(), citusOptions)
	s := startStore(*checkout, now, environment...)
	s.workers = []*liveStore{startServer(*checkout, environment...), startServer(*checkout, environment...)}
	for _, node := range s.nodes() {
		node.db.run("ALTER SYSTEM SET citus.local_hostname = " + quote(node.host))
		node.db.run("SELECT pg_reload_conf()")
		node.db.run("CREATE EXTENSION citus")
	}
	s.db.run("SELECT citus_set_coordinator_host(" + quote(s.host) + ", 5432)")
	for _, worker := range s.workers {
		s.db.run("SELECT citus_add_node(" + quote(tap(worker.host)) + ", 5432)")
	}
	return s
}

func (s *liveStore) nodes() []*liveStore {
	return append([]*liveStore{s}, s.workers...)
}

// spend gives the milliseconds of CPU that some servers use during the work.
func spend(servers []*liveStore, work func()) float64 {
	before := serverSeconds(servers...)
	work()
	return 1000 * (serverSeconds(servers...) - before)
}

// serviceFleet has two pods of each service, which send CPU profiles, and heap snapshots each minute.
func serviceFleet(files []file, start time.Time, stores ...*liveStore) *simulation {
	options := []string{fmt.Sprint("-pods=", *pods), fmt.Sprint("-services=", *pods/2), fmt.Sprint("-minutes=", *minutes)}
	cpu := generated(named(files, "cpu-"), options...)
	heap := generated(named(files, "heap-"), append(options, "-heap", "-samples=100", "-every=1m")...)
	a, b := cpu(), heap()
	next := func() (first *arrival) {
		if b == nil || a != nil && a.at.Before(b.at) {
			if first = a; a != nil {
				a = cpu()
			}
		} else {
			first, b = b, heap()
		}
		return first
	}
	for _, s := range stores {
		s.services = *pods / 2
	}
	return &simulation{stores, start, time.Minute, next, next()}
}

func raceMembers(plain, spread *liveStore, start, end time.Time) {
	all, heap := between("process_cpu", start, end), between("memory", start, end)
	one := between(`process_cpu{service_name="service-0"}`, start, end)
	totalAndSize := func(call string) string {
		return "SELECT unnest(ARRAY[pprof_total(p)::text, repeat('.', pg_column_size(p))]) FROM " + call + " AS p"
	}
	printHeading(fmt.Sprintf("%d profiles", plain.spent.profiles), "one server, ms", "16 members, ms", "ratio",
		"the answer, kB", "between servers, kB")
	for _, row := range [][2]string{
		{"flame graph", flameGraph(all)},
		{"top functions", top(all)},
		{"top lines", top(all + ", granularity => 'lines'")},
		{"timeline by service", timeline(all + ", '1 minute', group_by => '{service_name}'")},
		{"usage by service and package", `SELECT labels, name, flat::numeric(20, 6) FROM pprof_usage(` + all +
			", NULL, '{service_name}', 'packages') ORDER BY 1, 2"},
		{"`pprof_query` of the last minute", totalAndSize("pprof_query(" + between("process_cpu", end.Add(-time.Minute), end) + ")")},
		{"`pprof_query_compact`", totalAndSize("pprof_query_compact(" + all + ", max_nodes => 8192)")},
		{"a gauge's flame graph", flameGraph(heap + ", 'inuse_space'")},
		{"a gauge's timeline", timeline(heap + ", '1 minute', 'inuse_space'")},
		{"one service's flame graph", flameGraph(one)},
		{"one service's `pprof_query`", totalAndSize("pprof_query(" + one + ")")},
	} {
		var answers [2]string
		var bytes int64
		side := func(i int, s *liveStore) func() float64 {
			return func() float64 {
				bytes = -crossed.Load()
				defer func() { bytes += crossed.Load() }()
				return spend(s.nodes(), func() { answers[i] = s.db.run(row[1]) })
			}
		}
		times := medians(side(0, plain), side(1, spread))
		size := len(answers[0])

		// Which of a gauge's samples are rounded up, and how a profile is numbered, depend on the order of the sum.
		if strings.Contains(row[0], "pprof_query") || row[0] == "a gauge's flame graph" {
			for i := range answers {
				answers[i], _, _ = strings.Cut(answers[i], "\n")
			}
		}
		agree(row[0], answers[0], answers[1])
		fmt.Printf("| %s | %.0f | %.0f | %.2f | %.0f | %.0f |\n", row[0], times[0], times[1], times[1]/times[0],
			float64(size)/1e3, float64(bytes)/1e3)
	}
}

// otlpRequest has a profile's last sample type.
func otlpRequest(p *profile.Profile, at time.Time, service, pod string) message {
	const locations, functions, texts, attributes, stacks = 2, 3, 5, 6, 7
	var dictionary, samples, none message
	places := map[int]map[string]int64{}
	place := func(table int, entry message) int64 {
		if places[table] == nil {
			places[table] = map[string]int64{"": 0}
			dictionary = append(dictionary, none.withBytes(table, nil)...)
		}
		if _, known := places[table][string(entry)]; !known {
			places[table][string(entry)] = int64(len(places[table]))
			dictionary = append(dictionary, none.withBytes(table, entry)...)
		}
		return places[table][string(entry)]
	}
	text := func(s string) int64 { return place(texts, message(s)) }
	placed := map[*profile.Location]int64{}
	for _, l := range p.Location {
		location := none.withNumber(2, int64(l.Address))
		for _, line := range l.Line {
			function := place(functions, none.withNumber(1, text(line.Function.Name)).withNumber(3, text(line.Function.Filename)))
			location = location.withBytes(3, none.withNumber(1, function).withNumber(2, line.Line))
		}
		placed[l] = place(locations, location)
	}
	for _, s := range p.Sample {
		var stack message
		for _, l := range s.Location {
			stack = binary.AppendUvarint(stack, uint64(placed[l]))
		}
		sample := none.withNumber(1, place(stacks, none.withBytes(1, stack))).withNumber(4, last(s.Value))
		for key, values := range s.Label {
			sample = sample.withNumber(2, place(attributes, none.withNumber(1, text(key)).withBytes(2, none.withText(1, values[0]))))
		}
		samples = append(samples, none.withBytes(2, sample)...)
	}
	kind := none.withNumber(1, text(p.PeriodType.Type)).withNumber(2, text(p.PeriodType.Unit))
	whole := samples.withBytes(1, kind).withBytes(5, kind).withNumber(6, p.Period).withNumber(4, p.DurationNanos).
		withDouble(3, math.Float64frombits(uint64(at.UnixNano())))
	attribute := func(key, value string) message { return none.withText(1, key).withBytes(2, none.withText(1, value)) }
	resource := none.withBytes(1, attribute("service.name", service)).withBytes(1, attribute("pod", pod))
	return none.withBytes(1, none.withBytes(1, resource).withBytes(2, none.withBytes(2, whole))).withBytes(2, dictionary)
}

// racePushes sends each pod's profiles through pgpprof serve. The first of each makes its series, and does not count.
func racePushes(files []file, plain, spread *liveStore) {
	const counted = 3
	printHeading("CPU for a profile, ms", "one server", "coordinator", "workers", "coordinator to workers")
	printRow := func(name string, plain, coordinator, workers, count float64) {
		fmt.Printf("| %s | %.2f | %.2f | %.2f | %.2f |\n", name, plain/count, coordinator/count, workers/count, coordinator/workers)
	}
	next := generated(named(files, "cpu-"), fmt.Sprint("-pods=", *pods), "-minutes=3")
	for _, route := range []string{"/push.v1.PusherService/Push", "/ingest", "/v1development/profiles"} {
		var requests []func(*httpServer)
		for i := range (1 + counted) * *pods {
			a, service, path, contentType := next(), fmt.Sprint("service-", i%*pods%plain.services), route, "application/proto"
			at := a.at.Add(3 * time.Minute)
			body := redated(a.file, at)
			switch route {
			case "/ingest":
				path += fmt.Sprintf("?format=pprof&name=%s{pod=%s}", service, a.pod)
			case "/v1development/profiles":
				body, contentType = otlpRequest(must(profile.ParseData(a.file)), at, service, a.pod), "application/x-protobuf"
			default:
				body = pushRequest(body, "__name__", "process_cpu", "service_name", service, "pod", a.pod)
			}
			requests = append(requests, func(server *httpServer) { server.post(path, contentType, body, http.StatusOK) })
		}
		setClock(fleetEnd.Add(3 * time.Minute))
		push := func(s *liveStore) (own, workers float64) {
			server := startServe("--dbname=host="+s.host, "--connections=1")
			defer server.stop()
			concurrently(1, 0, *pods, func(i int) { requests[i](server) })
			own = spend([]*liveStore{s}, func() {
				workers = spend(s.workers, func() { concurrently(1, *pods, len(requests), func(i int) { requests[i](server) }) })
			})
			return own, workers
		}
		alone, _ := push(plain)
		coordinator, workers := push(spread)
		printRow("`"+route+"`", alone, coordinator, workers, float64(counted**pods))
	}
	const totals = "SELECT count(*), sum(total) FROM profiles.profile_list"
	agree("the pushes", plain.db.run(totals), spread.db.run(totals))
	printRow("`pprof_ingest`", plain.spent.ingestCPU, spread.spent.ingestCPU, spread.spent.workersIngestCPU,
		float64(plain.spent.profiles)/1000)
}

// raceUpkeep compares a store with one of two members on the same server.
func raceUpkeep(files []file, start time.Time) {
	stores := []*liveStore{startStore(*checkout, start, thisBuild()...), startStore(*checkout, start, thisBuild()...)}
	stores[1].db.run("CALL pprof_distribute_store(2)")
	sim := serviceFleet(files, start, stores...)
	defer sim.stop()
	sim.runUntil(start.Add(fleetEnd.Sub(start) / 4))
	a, b, count := &stores[0].spent, &stores[1].spent, float64(stores[0].spent.profiles)
	printHeading(fmt.Sprintf("%.0f profiles on one server", count), "one store", "two members", "ratio")
	printCost("ingest, CPU ms for a profile", 1000*a.ingestCPU/count, 1000*b.ingestCPU/count)

	maintainAfter := func(wait time.Duration) {
		for _, s := range stores {
			setClock(sim.now.Add(wait))
			s.maintain()
		}
	}
	maintainAfter(0)
	printCost("maintenance each minute, the same", 1000*a.maintenanceCPU/count, 1000*b.maintenanceCPU/count)

	setClock(sim.now.Add(2 * time.Hour))
	load, _, _ := strings.Cut(string(must(os.ReadFile("/proc/loadavg"))), " ")
	sideBySide := func(s *liveStore, members int, first int) float64 {
		return stopwatch(func() {
			concurrently(members, first, first+members, func(member int) {
				db := s.connect()
				defer db.close()
				db.run(fmt.Sprintf("CALL pprof_maintain('profiles', %d)", member))
			})
		})()
	}
	printCost("ending the hour, ms by the clock, at a load of "+load, sideBySide(stores[0], 1, 0), sideBySide(stores[1], 2, 1))

	maintainAfter(2 * day)
	*a, *b = costs{}, costs{}
	maintainAfter(16 * day)
	printCost("expiring raw rows, with vacuum, CPU µs for a profile", 1e6*a.cpu()/count, 1e6*b.cpu()/count)
	printCost("its WAL, bytes for a profile", a.otherWAL/count, b.otherWAL/count)
	agree("expiry", "0 0", stores[0].db.run("SELECT count(*) FROM profiles.raw")+" "+stores[1].db.run("SELECT count(*) FROM profiles.raw"))
}

// benchMembers compares a store of 16 members with a plain one, after a quarter of the fleet's time and after all.
func benchMembers(db *session, files []file) {
	start := fleetEnd.Add(-time.Duration(*minutes) * time.Minute)
	if isWanted("queries and pushes") {
		plain := startStore(*checkout, start, thisBuild()...)
		var spread *liveStore
		if version := db.run("SELECT default_version FROM pg_available_extensions WHERE name = 'citus'"); version != "" {
			fmt.Printf("\nThe members are on two workers of Citus %s.\n", version)
			spread = startCitus(start)
		} else {
			fmt.Println("\nCitus is not installed, so the members are within one server, and nothing crosses a network.")
			spread = startStore(*checkout, start, thisBuild()...)
		}
		spread.db.run("CALL pprof_distribute_store(16)")
		sim := serviceFleet(files, start, plain, spread)
		for _, end := range []time.Time{start.Add(fleetEnd.Sub(start) / 4).Truncate(time.Minute), fleetEnd} {
			sim.runUntil(end)
			raceMembers(plain, spread, start, end)
		}
		if spread.workers != nil {
			racePushes(files, plain, spread)
		}
		if *hold {
			log.Printf("The plain store is at PGHOST=%s, and the other at PGHOST=%s.", plain.host, spread.host)
			awaitInterrupt()
		}
		sim.stop()
	}
	if isWanted("upkeep") {
		raceUpkeep(files, start)
	}
}
