package main

import (
	"bufio"
	"crypto/sha256"
	"encoding/binary"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

var cache = flag.String("cache", "", "a directory that keeps generated profiles between runs")

// Every simulated fleet's files are dated up to this.
var fleetEnd = time.Date(2026, 12, 25, 12, 30, 0, 0, time.UTC)

var postgresEpoch = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

const copyHeader = "PGCOPY\n\xff\r\n\x00\x00\x00\x00\x00\x00\x00\x00\x00"

// An arrival is a profile on its way to a store.
type arrival struct {
	pod  string
	at   time.Time
	file []byte
}

// A feed gives arrivals in the order of their times, and then nil.
type feed func() *arrival

func named(files []file, prefix string) (chosen []file) {
	for _, f := range files {
		if strings.HasPrefix(filepath.Base(f.path), prefix) {
			chosen = append(chosen, f)
		}
	}
	if len(chosen) == 0 {
		log.Fatalf("the corpus has no file named %s*", prefix)
	}
	return chosen
}

// cacheStem names what fleet/ makes of some files. Change the version when its output changes.
func cacheStem(files []file, options []string) string {
	digest := sha256.New()
	fmt.Fprintln(digest, "version 1", options)
	for _, f := range files {
		digest.Write(f.gzipped)
	}
	return filepath.Join(*cache, fmt.Sprintf("%.8x", digest.Sum(nil)))
}

func generate(path string, files []file, options []string) {
	log.Printf("Generating %s", path)
	check(os.MkdirAll(*cache, 0o755))
	out := must(os.CreateTemp(*cache, "unfinished"))
	generator := exec.Command(filepath.Join(filepath.Dir(must(os.Executable())), "generate"), options...)
	generator.Args = append(generator.Args, "-end="+fleetEnd.Format(time.RFC3339))
	for _, f := range files {
		generator.Args = append(generator.Args, f.path)
	}
	generator.Stdout, generator.Stderr = out, os.Stderr
	check(generator.Run())
	check(out.Close())
	check(os.Rename(out.Name(), path))
}

// generated gives the output of fleet/, as it is.
func generated(files []file, options ...string) feed {
	path := cacheStem(files, options) + ".copy"
	if _, err := os.Stat(path); err != nil {
		generate(path, files, options)
	}
	return readCopy(path)
}

// dealt gives each pod a profile every 15 seconds. No profile depends on its pod, so any output of
// fleet/ that is long enough will do, and none of its profiles is used twice.
func dealt(files []file, pods int, start time.Time, minutes int) feed {
	const every = 15 * time.Second
	stem, needed := cacheStem(files, nil), pods*minutes*4
	path := ""
	for _, candidate := range must(filepath.Glob(stem + "-*.copy")) {
		var count int
		if _, err := fmt.Sscanf(candidate[len(stem):], "-%d.copy", &count); err == nil && count >= needed {
			path = candidate
		}
	}
	if path == "" {
		path = fmt.Sprintf("%s-%d.copy", stem, needed)
		generate(path, files, []string{fmt.Sprint("-pods=", pods), fmt.Sprint("-minutes=", minutes)})
	}
	next, n := readCopy(path), -1
	return func() *arrival {
		if n++; n >= needed {
			return nil
		}
		at := start.Add(every * time.Duration(n) / time.Duration(pods))
		return &arrival{fmt.Sprintf("pod-%03d", n%pods), at, next().file}
	}
}

// recorded gives real files, as one pod's.
func recorded(files []file) feed {
	return func() *arrival {
		if len(files) == 0 {
			return nil
		}
		f := files[0]
		files = files[1:]
		return &arrival{"pod-000", time.Unix(0, f.nanos), f.gzipped}
	}
}

func readCopy(path string) feed {
	in := bufio.NewReader(must(os.Open(path)))
	must(in.Discard(len(copyHeader)))
	column := func() []byte {
		var length int32
		check(binary.Read(in, binary.BigEndian, &length))
		contents := make([]byte, length)
		must(io.ReadFull(in, contents))
		return contents
	}
	return func() *arrival {
		var columns int16
		if check(binary.Read(in, binary.BigEndian, &columns)); columns < 0 {
			return nil
		}
		pod, microseconds, contents := column(), binary.BigEndian.Uint64(column()), column()
		return &arrival{string(pod), postgresEpoch.Add(time.Duration(microseconds) * time.Microsecond), contents}
	}
}

func writeCopy(path string, batch []*arrival) {
	out := []byte(copyHeader)
	for _, a := range batch {
		out = binary.BigEndian.AppendUint16(out, 3)
		at := binary.BigEndian.AppendUint64(nil, uint64(a.at.Sub(postgresEpoch).Microseconds()))
		for _, column := range [][]byte{[]byte(a.pod), at, a.file} {
			out = append(binary.BigEndian.AppendUint32(out, uint32(len(column))), column...)
		}
	}
	check(os.WriteFile(path, append(out, 0xff, 0xff), 0o644))
}
