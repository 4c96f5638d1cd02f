package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"sort"
	"strings"

	"github.com/google/pprof/profile"
)

type file struct {
	path    string
	gzipped []byte
	family  string // files of one family are merged, or subtracted, in the order of their times
	nanos   int64
	counter string // the name of a cumulative sample type, if there is one
	hottest []string
}

func parse(f file) *profile.Profile {
	return must(profile.ParseData(f.gzipped))
}

// names gives a sample's stack, root first.
func names(sample *profile.Sample) (stack []string) {
	for i := len(sample.Location) - 1; i >= 0; i-- {
		location := sample.Location[i]
		for j := len(location.Line) - 1; j >= 0; j-- {
			stack = append(stack, location.Line[j].Function.Name)
		}
		if len(location.Line) == 0 {
			stack = append(stack, fmt.Sprintf("%#x", location.Address))
		}
	}
	return stack
}

func describe(path string, contents []byte, p *profile.Profile) file {
	stem := strings.FieldsFunc(filepath.Base(path), func(c rune) bool { return c == '-' || c == '.' })[0]
	f := file{path: path, gzipped: contents, family: stem + " " + p.PeriodType.Type, nanos: p.TimeNanos}
	for _, t := range p.SampleType {
		f.family += " " + t.Type
		if t.Type == "alloc_space" || t.Type == "delay" {
			f.counter = t.Type
		}
	}
	hottest := p.Sample[0]
	for _, sample := range p.Sample {
		if last(sample.Value) > last(hottest.Value) {
			hottest = sample
		}
	}
	f.hottest = names(hottest)
	f.hottest = f.hottest[:min(len(f.hottest), 6)]
	if !bytes.HasPrefix(contents, []byte{0x1f, 0x8b}) {
		var buffer bytes.Buffer
		writer := gzip.NewWriter(&buffer)
		must(writer.Write(contents))
		check(writer.Close())
		f.gzipped = buffer.Bytes()
	}
	return f
}

func last[T any](items []T) T {
	return items[len(items)-1]
}

func readCorpus(directory, pattern string) (files []file) {
	check(filepath.WalkDir(directory, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !must(filepath.Match(pattern, entry.Name())) {
			return err
		}
		contents := must(os.ReadFile(path))
		if p, err := profile.ParseData(contents); err == nil && len(p.Sample) > 0 {
			files = append(files, describe(path, contents, p))
		}
		return nil
	}))
	if len(files) == 0 {
		log.Fatalf("%s has no pprof file", directory)
	}
	sort.SliceStable(files, func(a, b int) bool { return files[a].nanos < files[b].nanos })
	return files
}

func families(files []file) (groups [][]file) {
	places := map[string]int{}
	for _, f := range files {
		if _, known := places[f.family]; !known {
			places[f.family] = len(groups)
			groups = append(groups, nil)
		}
		groups[places[f.family]] = append(groups[places[f.family]], f)
	}
	return groups
}

func largestFamily(files []file) (largest []file) {
	for _, family := range families(files) {
		if len(family) > len(largest) {
			largest = family
		}
	}
	return largest
}

// upload makes the tables "files" and "loaded", which differ in their last column.
func upload(db *session, files []file) {
	db.run("DROP TABLE IF EXISTS files, loaded")
	db.run(`CREATE TABLE files (
		n serial, family text COLLATE "C", counter text, last_type text, path text[], bytes bytea)`)
	db.run("ALTER TABLE files ALTER bytes SET STORAGE external")
	for _, f := range files {
		var path []string
		for _, name := range f.hottest {
			path = append(path, quote(name))
		}
		db.run(fmt.Sprintf(`INSERT INTO files VALUES (DEFAULT, %s, %s, %s, ARRAY[%s]::text[], '\x%x')`,
			quote(f.family), quote(f.counter), quote(last(parse(f).SampleType).Type), strings.Join(path, ","), f.gzipped))
	}
	db.run("CREATE TABLE loaded AS " + convertFiles)
	db.run("ANALYZE files, loaded")
}

const convertFiles = "SELECT n, family, counter, last_type, path, bytes::pprof AS profile FROM files"
