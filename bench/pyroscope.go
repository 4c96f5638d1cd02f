package main

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

var (
	pyroscopeBinary = flag.String("pyroscope", "", "a binary of Pyroscope")
	paced           = flag.Bool("paced", false, "push each profile at its own time, and not as fast as they are taken")
)

// A side is a server, with all the processes that it needs.
type side struct {
	*httpServer
	*meter
}

// A contest has our side, after Pyroscope's if there is one.
type contest struct {
	sides      []side
	store      *liveStore
	peer       *pyroscope
	start, end time.Time
}

func startContest(start, end time.Time) *contest {
	c := &contest{start: start, end: end}
	if *pyroscopeBinary != "" {
		c.peer = startPyroscope(*pyroscopeBinary)
		c.sides = append(c.sides, side{&c.peer.httpServer, startMeter(c.peer.program.Process.Pid)})
	}
	c.store = startStore(*checkout, c.start)
	c.store.db.run("ALTER SYSTEM SET fsync = on")
	c.store.db.run("SELECT pg_reload_conf()")
	server := startServe("--dbname=host=" + c.store.host)
	postmaster, _, _ := strings.Cut(string(must(os.ReadFile(filepath.Join(c.store.host, "data/postmaster.pid")))), "\n")
	c.sides = append(c.sides, side{server, startMeter(server.program.Process.Pid, must(strconv.Atoi(postmaster)))})
	return c
}

func (c *contest) stop() {
	for _, s := range c.sides {
		s.ticker.Stop()
	}
	last(c.sides).stop()
	c.store.stop()
	if c.peer != nil {
		c.peer.stop()
	}
}

// pushRequest is what Alloy sends.
func pushRequest(file []byte, labels ...string) message {
	var series message
	for i := 0; i < len(labels); i += 2 {
		series = series.withBytes(1, message{}.withText(1, labels[i]).withText(2, labels[i+1]))
	}
	return message{}.withBytes(1, series.withBytes(2, message{}.withBytes(1, file)))
}

// push tries again after an error, as Alloy does. A starved Pyroscope gives one now and then.
func (s side) push(request message) {
	const path, contentType = "/push.v1.PusherService/Push", "application/proto"
	for range 5 {
		response := must(httpClient.Post(s.url+path, contentType, bytes.NewReader(request)))
		answer := must(io.ReadAll(response.Body))
		if check(response.Body.Close()); response.StatusCode == http.StatusOK {
			return
		}
		log.Printf("%s refused a push: %s %s", s.program.Path, response.Status, answer)
		time.Sleep(2 * time.Second)
	}
	log.Fatal("a push failed five times")
}

// pushMinute sends to the sides at once, since Pyroscope holds each push until it writes its next segment.
func (c *contest) pushMinute(requests []message, begun time.Time) {
	concurrently(len(c.sides), 0, len(c.sides), func(n int) {
		concurrently(*pods, 0, len(requests), func(i int) {
			if *paced {
				time.Sleep(time.Until(begun.Add(time.Minute * time.Duration(i) / time.Duration(len(requests)))))
			}
			c.sides[n].push(requests[i])
		})
	})
}

// fleetRequests are all made beforehand, so that making them takes no CPU from the servers.
func fleetRequests(next feed) (requests []message) {
	for a := next(); a != nil; a = next() {
		file := redated(a.file, a.at.Truncate(time.Millisecond))
		requests = append(requests, pushRequest(file, "__name__", "process_cpu", "service_name", "shop", "pod", a.pod))
	}
	return requests
}

// pushFleet leaves the last minute unpacked, as a query of a live store finds it.
func (c *contest) pushFleet(requests []message) {
	now, begun := c.start, time.Now()
	for perMinute := 4 * *pods; len(requests) > 0; requests = requests[perMinute:] {
		now = now.Add(time.Minute)
		setClock(now)
		c.pushMinute(requests[:perMinute], begun)
		begun = begun.Add(time.Minute)
		if *paced {
			time.Sleep(time.Until(begun))
			setClock(now)
		}
		if len(requests) > perMinute {
			c.store.maintain()
		}
		if now.Minute()%5 == 0 {
			c.store.db.run("CHECKPOINT") // as checkpoint_timeout would
		}
	}
}

// pushRecorded sends each kind of recorded profile by both routes, in the fleet's last minute.
// One copy claims not to be Go's, so that Pyroscope keeps its stacks as they are.
func (c *contest) pushRecorded(files []file) {
	kinds := map[string]string{"cpu-": "process_cpu", "heap-": "memory", "mutex-": "mutex", "block-": "block", "goroutine-": "goroutine"}
	var sends []func(side)
	for prefix, name := range kinds {
		series := named(files, prefix)
		for i, f := range series[:min(len(series), recordedSnapshots)] {
			at := c.recordedAt(i)
			file := redated(f.gzipped, at)
			query := url.Values{"name": {"uploaded{pod=one,kind=" + name + "}"}, "format": {"pprof"}, "spyName": {"gospy"},
				"from": {fmt.Sprint(at.Unix())}, "until": {fmt.Sprint(at.Add(recordedEvery).Unix())}}
			sends = append(sends,
				func(s side) {
					s.push(pushRequest(file, "__name__", name, "service_name", "pushed", "pod", "one", "pyroscope_spy", "javaspy"))
				},
				func(s side) { s.post("/ingest?"+query.Encode(), "application/octet-stream", file, http.StatusOK) })
		}
	}
	for _, s := range c.sides {
		concurrently(recordedSnapshots, 0, len(sends), func(i int) { sends[i](s) })
	}
	c.store.maintain()
}

const recordedSnapshots, recordedEvery = 12, 4 * time.Second

func (c *contest) recordedAt(snapshot int) time.Time {
	return c.end.Add(-50*time.Second + time.Duration(snapshot)*recordedEvery)
}

func (c *contest) measure(figure func(side) float64) (figures []float64) {
	for _, s := range c.sides {
		figures = append(figures, figure(s))
	}
	return figures
}

// printFigures takes Pyroscope's figure, if there is one, and ours.
func printFigures(name string, figures []float64) {
	if len(figures) == 1 {
		fmt.Printf("| %s | | %.1f | |\n", name, figures[0])
	} else {
		fmt.Printf("| %s | %.1f | %.1f | %.2f |\n", name, figures[0], figures[1], figures[0]/figures[1])
	}
}

func (c *contest) printDisk() {
	data := []float64{c.store.megabytes()}
	all := []float64{fileMegabytes(filepath.Join(c.store.host, "data"), nil)}
	if c.peer != nil {
		data, all = []float64{c.peer.megabytes(), data[0]}, []float64{fileMegabytes(c.peer.directory, nil), all[0]}
	}
	printFigures("disk for the data, MB", data)
	printFigures("all files, with logs of changes and what awaits deletion, MB", all)
}

func benchPyroscope(_ *session, files []file) {
	// Pyroscope keeps the real time, and does not find what was over a day old when it came.
	end := time.Now().Add(-30 * time.Minute).Truncate(time.Hour).Add(30 * time.Minute)
	start := end.Add(-time.Duration(*minutes) * time.Minute)
	requests := fleetRequests(dealt(named(files, "cpu-"), *pods, start, *minutes))
	c := startContest(start, end)
	defer c.stop()
	idle := c.measure(side.cpuSeconds)
	c.pushFleet(requests)
	if c.peer != nil {
		log.Print("Waiting for Pyroscope's compaction")
		c.peer.settle()
	}
	cpu := c.measure(side.cpuSeconds)
	for i := range cpu {
		cpu[i] = 1000 * (cpu[i] - idle[i]) / float64(len(requests))
	}
	printHeading(fmt.Sprintf("%d pods for %d minutes", *pods, *minutes), "Pyroscope", "pprof", "Pyroscope ÷ pprof")
	printFigures("CPU for each profile, with background work, ms", cpu)
	printFigures("peak memory until then, MB", c.measure(side.takePeak))

	printHeading("query, ms", "Pyroscope", "pprof", "Pyroscope ÷ pprof")
	c.raceFirst()
	for _, q := range c.commonQuestions() {
		c.race(q)
	}
	printFigures("peak memory during those queries, MB", c.measure(side.takePeak))
	c.store.maintain()
	c.printDisk()

	c.pushRecorded(files)
	if c.peer != nil {
		c.peer.settle() // its first and last times count only what it has compacted
		c.compareAnswers(files)
	}
	if *hold {
		for _, s := range c.sides {
			log.Printf("%s is at %s", filepath.Base(s.program.Path), s.url)
		}
		log.Printf("The store is at PGHOST=%s, with profiles from %d to %d.", c.store.host, c.start.UnixMilli(), c.end.UnixMilli())
		awaitInterrupt()
	}
}
