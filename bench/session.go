package main

import (
	"bufio"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// A session is one psql, and so one backend.
type session struct {
	psql   *exec.Cmd
	input  io.WriteCloser
	output *bufio.Reader
}

func connect(options ...string) *session {
	psql := exec.Command("psql", append(options, "-XqAt", "-F", " ", "-v", "ON_ERROR_STOP=1")...)
	psql.Stderr = os.Stderr
	psql.Env = append(os.Environ(), "LC_ALL=C")
	db := &session{psql, must(psql.StdinPipe()), bufio.NewReader(must(psql.StdoutPipe()))}
	check(psql.Start())
	must(io.WriteString(db.input, "\\timing on\n"))
	db.run("SET max_parallel_workers_per_gather = 0")
	db.run("SET client_min_messages = warning")
	return db
}

func (db *session) close() {
	check(db.input.Close())
	check(db.psql.Wait())
}

// measure runs one statement, and gives its output and psql's time for it.
func (db *session) measure(statement string) (string, float64) {
	var lines []string
	must(fmt.Fprintf(db.input, "%s;\n", statement))
	for {
		line, err := db.output.ReadString('\n')
		if err != nil {
			log.Fatalf("this failed: %s", statement)
		}
		if strings.HasPrefix(line, "Time: ") {
			return strings.Join(lines, "\n"), must(strconv.ParseFloat(strings.Fields(line)[1], 64))
		}
		lines = append(lines, strings.TrimSpace(line))
	}
}

func (db *session) run(statement string) string {
	output, _ := db.measure(statement)
	return output
}

func (db *session) number(query string) float64 {
	return must(strconv.ParseFloat(db.run(query), 64))
}

// timer gives a function that runs the statements, and times the last.
func (db *session) timer(statements ...string) func() float64 {
	return func() (milliseconds float64) {
		for _, statement := range statements {
			_, milliseconds = db.measure(statement)
		}
		return milliseconds
	}
}

// cpuSeconds is what the backend has used since it started.
func (db *session) cpuSeconds() float64 {
	return cpuSecondsOf(db.run("SELECT pg_backend_pid()"))
}

func cpuSecondsOf(pid string) float64 {
	schedstat, err := os.ReadFile("/proc/" + pid + "/schedstat")
	if err != nil {
		return 0 // it has ended
	}
	return must(strconv.ParseFloat(strings.Fields(string(schedstat))[0], 64)) / 1e9
}

func quote(text string) string {
	return "'" + strings.ReplaceAll(text, "'", "''") + "'"
}

// privateMegabytes leaves out shared buffers and the program's own code. A process that has ended has none.
func privateMegabytes(pid string) float64 {
	status, _ := os.ReadFile("/proc/" + pid + "/status")
	_, rest, isRunning := strings.Cut(string(status), "RssAnon:")
	if !isRunning {
		return 0
	}
	return must(strconv.ParseFloat(strings.Fields(rest)[0], 64)) / 1024
}

// peakGrowth samples how far a process's memory grows during the work.
func peakGrowth(pid string, work func()) float64 {
	before := privateMegabytes(pid)
	peak := before
	done := make(chan struct{})
	go func() { work(); close(done) }()
	for running := true; running; {
		select {
		case <-done:
			running = false
		case <-time.After(2 * time.Millisecond):
		}
		peak = max(peak, privateMegabytes(pid))
	}
	return peak - before
}
