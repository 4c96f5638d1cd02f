package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
)

const recordingBytes = 50_000_000

type recordingShape struct {
	name                 string
	stacks, eventsAChunk int
}

// A recording's bytes are mostly events, or mostly stacks.
var recordingShapes = []recordingShape{
	{"5,000 stacks, repeated", 5_000, 250_000},
	{"50,000 stacks, most new in their chunk", 50_000, 20_000},
	{"every stack new", 1 << 30, 20_000},
}

// The same figures as Recordings.walk gives: events, frames, and the characters of their methods' names.
const recordingFigures = `
	SELECT sum(n), sum(n * cardinality(stack)),
	       sum(n * length(regexp_replace(';' || array_to_string(stack, ';'), ';[^.]*\.', '', 'g')))
	FROM pprof_import_all(pg_read_binary_file(%s)), pprof_samples(profile, 'contentions') AS sample, int8(sample.value) AS n`

var compileRecordings = sync.OnceFunc(func() {
	must(exec.Command("javac", "-d", scratch("java"), filepath.Join(*checkout, "bench", "Recordings.java")).Output())
})

func java(arguments ...string) []string {
	compileRecordings()
	command := exec.Command("java", append([]string{"-cp", scratch("java"), "Recordings"}, arguments...)...)
	command.Stderr = os.Stderr
	return strings.Fields(string(must(command.Output())))
}

// record makes a recording that the server can read, and gives its path.
func record(shape recordingShape) string {
	path := scratch("recording.jfr")
	java("record", path, strconv.Itoa(recordingBytes), strconv.Itoa(shape.stacks), strconv.Itoa(shape.eventsAChunk))
	check(os.Chmod(path, 0o644))
	return path
}

// benchJFR compares CPU times. Both sides read the file; only ours builds and stores a profile.
func benchJFR(db *session, _ []file) {
	printHeading("JFR recording", "MB", "events", "RecordingFile, CPU ms", "pprof_import_all, CPU ms", "ratio")
	for _, shape := range recordingShapes {
		path := record(shape)
		var walked []string
		times := medians(func() float64 {
			walked = java("walk", path)
			return must(strconv.ParseFloat(walked[0], 64)) / 1e6
		}, func() float64 {
			before := db.cpuSeconds()
			db.run("SELECT count(*) FROM pprof_import_all(pg_read_binary_file(" + quote(path) + "))")
			return (db.cpuSeconds() - before) * 1000
		})
		requireEqual(shape.name, strings.Join(walked[1:], " "), db.run(fmt.Sprintf(recordingFigures, quote(path))))
		fmt.Printf("| %s | %.0f | %s | %.0f | %.0f | %.1f |\n", shape.name,
			float64(must(os.Stat(path)).Size())/1e6, walked[1], times[0], times[1], times[0]/times[1])
	}
}
