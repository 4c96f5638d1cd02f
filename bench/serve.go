package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	pushers        = 50
	memoryRequests = 100_000
)

var httpClient = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: pushers, DisableCompression: true}}

type httpServer struct {
	program *exec.Cmd
	url     string
}

func startServe(flags ...string) *httpServer {
	program := exec.Command("pgpprof", append([]string{"serve", "--no-maintain", "--listen=127.0.0.1:0"}, flags...)...)
	program.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	messages := bufio.NewScanner(must(program.StderrPipe()))
	check(program.Start())
	for messages.Scan() {
		if _, url, found := strings.Cut(messages.Text(), "listening on "); found {
			go func() {
				for messages.Scan() {
				}
			}()
			return &httpServer{program, url}
		}
	}
	log.Fatal("pgpprof serve did not start")
	return nil
}

// stop gives the CPU seconds that it used.
func (s *httpServer) stop() float64 {
	check(s.program.Process.Signal(syscall.SIGTERM))
	check(s.program.Wait())
	return (s.program.ProcessState.UserTime() + s.program.ProcessState.SystemTime()).Seconds()
}

func (s *httpServer) post(path, contentType string, body []byte, status int) []byte {
	response := must(httpClient.Post(s.url+path, contentType, bytes.NewReader(body)))
	defer response.Body.Close()
	answer := must(io.ReadAll(response.Body))
	if response.StatusCode != status {
		log.Fatalf("%s: %s %s", path, response.Status, answer)
	}
	return answer
}

// concurrently does the work for each number from first up to limit, in so many goroutines.
func concurrently(goroutines, first, limit int, work func(int)) {
	var taken atomic.Int64
	var running sync.WaitGroup
	for range goroutines {
		running.Add(1)
		go func() {
			defer running.Done()
			for i := first + int(taken.Add(1)) - 1; i < limit; i = first + int(taken.Add(1)) - 1 {
				work(i)
			}
		}()
	}
	running.Wait()
}

// The server has four connections. Where cores share their caches, that alone costs CPU time.
func benchPushes(db *session, files []file) {
	const count, connections = 1000, 4
	directory := shiftedFiles(largestFamily(files))
	db.run(fmt.Sprintf(`CREATE TABLE pushed AS SELECT i, pg_read_binary_file(%s || '/' || i || '.pb.gz') AS bytes
		FROM generate_series(0, %d) AS i`, quote(directory), count-1))
	db.run("CREATE INDEX ON pushed (i)")
	var totals [2]string
	const total = "SELECT count(*), sum(totals[2]) FROM profiles.raw"
	times := medians(func() float64 {
		db.run(freshStore)
		before := db.cpuSeconds()
		db.run(fmt.Sprintf(`SELECT sum(pprof_ingest(bytes, jsonb_build_object('service_name', 'app', 'pod', (i %% %d)::text))) FROM pushed`, pushers))
		used := db.cpuSeconds() - before
		totals[0] = db.run(total)
		return used
	}, func() float64 {
		db.run(freshStore)
		var microseconds atomic.Int64
		concurrently(connections, 0, connections, func(n int) {
			own := connect()
			defer own.close()
			own.run(fmt.Sprintf(`DO $$ BEGIN FOR n IN %d..%d BY %d LOOP
				PERFORM pprof_ingest(bytes, jsonb_build_object('service_name', 'app', 'pod', (i %% %d)::text)) FROM pushed WHERE i = n;
				COMMIT; END LOOP; END $$`, n, count-1, connections, pushers))
			microseconds.Add(int64(own.cpuSeconds() * 1e6))
		})
		return float64(microseconds.Load()) / 1e6
	}, func() float64 {
		db.run(freshStore)
		server := startServe()
		concurrently(pushers, 0, count, func(i int) {
			server.post(fmt.Sprintf("/ingest?format=pprof&name=app{pod=%d}", i%pushers), "application/octet-stream",
				must(os.ReadFile(filepath.Join(directory, fmt.Sprint(i, ".pb.gz")))), http.StatusOK)
		})
		used := 0.0
		for _, pid := range strings.Fields(db.run("SELECT pid FROM pg_stat_activity WHERE application_name = 'pgpprof'")) {
			used += cpuSecondsOf(pid)
		}
		totals[1] = db.run(total)
		return used + server.stop()
	})
	requireEqual("pushes", totals[0], totals[1])
	printHeading("1,000 profiles", "CPU ms", "times the first", "times the second")
	for i, name := range []string{"`pprof_ingest`, in one statement", "`pprof_ingest`, in four sessions, a transaction each", "50 pushers: the server and its backends"} {
		fmt.Printf("| %s | %.0f | %.2f | %.2f |\n", name, 1000*times[i], times[i]/times[0], times[i]/times[1])
	}
}

// The requests are small, so that a leak of a few bytes in each would show.
func benchServerMemory(db *session, _ []file) {
	db.run(freshStore)
	server := startServe()
	defer server.stop()
	start := time.Now().Unix() - memoryRequests
	request := func(i int) {
		switch i % 4 {
		case 0:
			server.post(fmt.Sprintf("/ingest?name=app&from=%d", start+int64(i)), "text/plain", []byte("main;work 1"), http.StatusOK)
		case 1:
			server.post("/querier.v1.QuerierService/LabelNames", "application/json", []byte(`{"start": 1000, "end": 4000}`), http.StatusOK)
		case 2:
			server.post("/ingest?name=app", "text/plain", []byte("no count"), http.StatusUnprocessableEntity)
		default:
			server.post("/push.v1.PusherService/Push", "application/json", []byte(`{"series": [{"labels": 1}]}`), http.StatusBadRequest)
		}
	}
	printHeading("requests", "the server's own memory, MB")
	for done := 0; done < memoryRequests; done += memoryRequests / 5 {
		concurrently(pushers, done, done+memoryRequests/5, request)
		fmt.Printf("| %d | %.1f |\n", done+memoryRequests/5, privateMegabytes(strconv.Itoa(server.program.Process.Pid)))
	}
}
