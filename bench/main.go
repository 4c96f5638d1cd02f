// The benchmark does the same work in the extension and in google/pprof, or in
// the last release, in one run, and prints Markdown tables. scripts/bench runs it in
// a sandbox.
package main

import (
	"flag"
	"fmt"
	"log"
	"runtime"
	"sort"
	"strings"
	"time"
)

var rounds = flag.Int("rounds", 5, "how often each side runs; the median counts")

var suites = map[string]func(*session, []file){
	"engine":  benchEngine,
	"scaling": benchScaling,
	"cancel":  benchCancel,
	"ingest":  benchIngest,
	"store":   benchStore,
	"fleet":   benchFleet,
	"heap":    benchHeap,
	"growth":  benchGrowth,
	"week":    benchWeek,
	"year":    benchYear,
	"members": benchMembers,
	"symbols": benchSymbols,
	"jfr":     benchJFR,
	"pushes":  benchPushes,
	"server":  benchServerMemory,

	"pyroscope": benchPyroscope,
}

func main() {
	directory := flag.String("corpus", "", "a directory of pprof files")
	pattern := flag.String("match", "*", "the names of the files to use")
	flag.Parse()
	log.SetFlags(0)
	runtime.GOMAXPROCS(1)

	files := readCorpus(*directory, *pattern)
	db := connect()
	db.run("CREATE EXTENSION IF NOT EXISTS pprof")
	upload(db, files)
	fmt.Printf("%d files, PostgreSQL %s, %s\n", len(files), db.run("SHOW server_version"), runtime.Version())
	for _, name := range flag.Args() {
		suite, known := suites[name]
		if !known {
			log.Fatalf("there is no suite %q", name)
		}
		suite(db, files)
	}
	if len(disagreements) > 0 {
		log.Fatalf("the results differ: %s", strings.Join(disagreements, "; "))
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func requireEqual(work, peer, ours string) {
	if peer != ours {
		log.Fatalf("%s: the results differ: %q against %q", work, peer, ours)
	}
}

// stopwatch gives a function that times the work, in milliseconds.
func stopwatch(work func()) func() float64 {
	return func() float64 {
		runtime.GC()
		start := time.Now()
		work()
		return time.Since(start).Seconds() * 1000
	}
}

// medians alternates the sides, so that noise falls on all alike.
func medians(sides ...func() float64) []float64 {
	times := make([][]float64, len(sides))
	for round := 0; round < *rounds; round++ {
		for i, side := range sides {
			times[i] = append(times[i], side())
		}
	}
	middles := make([]float64, len(sides))
	for i := range times {
		sort.Float64s(times[i])
		middles[i] = times[i][*rounds/2]
	}
	return middles
}

func printHeading(columns ...string) {
	fmt.Printf("\n| %s |\n|%s\n", strings.Join(columns, " | "), strings.Repeat("---|", len(columns)))
}
