package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"

	"github.com/google/pprof/profile"
)

// ourCost runs a query in a new backend, and gives its answer, time and memory.
func ourCost(query string) (output string, milliseconds, megabytes float64) {
	db := connect()
	defer db.close()
	db.run("SET jit = off") // loading it takes more memory than a merge does
	megabytes = peakGrowth(db.run("SELECT pg_backend_pid()"), func() { output, milliseconds = db.measure(query) })
	return
}

func peerCost(work func()) (milliseconds, megabytes float64) {
	debug.FreeOSMemory()
	megabytes = peakGrowth(strconv.Itoa(os.Getpid()), func() { milliseconds = stopwatch(work)() })
	return
}

func printCosts(work, query string, peer func() string) {
	output, milliseconds, megabytes := ourCost(query)
	fmt.Printf("| %s | %.0f | %.0f |", work, milliseconds, megabytes)
	if peer == nil {
		fmt.Println(" not run | not run |")
		return
	}
	milliseconds, megabytes = peerCost(func() { requireEqual(work, peer(), output) })
	fmt.Printf(" %.0f | %.0f |\n", milliseconds, megabytes)
}

// The peer merges a batch at a time, so that its memory need not follow the rows.
func peerRepeatedMerge(family []file, times int) string {
	var sum []*profile.Profile
	for ; times > 0; times-- {
		for _, f := range family {
			sum = append(sum, parse(f))
		}
		sum = []*profile.Profile{must(profile.Merge(sum))}
	}
	return strconv.Itoa(len(sum[0].Sample))
}

const mergeRepeated = "SELECT (pprof_info(pprof_merge(profile))).samples FROM repeated"

func repeatRows(db *session, family []file, times int) {
	db.run("DROP TABLE IF EXISTS repeated")
	db.run(fmt.Sprintf(`CREATE TABLE repeated WITH (parallel_workers = 2) AS
		SELECT profile FROM generate_series(1, %d), loaded WHERE family = %s`, times, quote(family[0].family)))
	db.run("VACUUM ANALYZE repeated")
	db.run("CHECKPOINT")
}

// manyStacks writes copies of a merge, each under a root of its own, where the server can read it.
func manyStacks(family []file, stacks int) file {
	p := mergeFamilies(family, func(p *profile.Profile) {
		for _, sample := range p.Sample {
			sample.Label, sample.NumLabel, sample.NumUnit = nil, nil, nil
		}
	})[0]
	originals := p.Sample
	p.Sample = nil
	for i := 0; i < stacks; i++ {
		if i%len(originals) == 0 {
			function := &profile.Function{ID: uint64(len(p.Function) + 1), Name: fmt.Sprint("pod", i)}
			p.Function = append(p.Function, function)
			p.Location = append(p.Location,
				&profile.Location{ID: uint64(len(p.Location) + 1), Line: []profile.Line{{Function: function}}})
		}
		original := originals[i%len(originals)]
		stack := append(original.Location[:len(original.Location):len(original.Location)], last(p.Location))
		p.Sample = append(p.Sample, &profile.Sample{Location: stack, Value: original.Value})
	}
	var buffer bytes.Buffer
	writer := must(gzip.NewWriterLevel(&buffer, gzip.BestSpeed))
	check(p.WriteUncompressed(writer))
	check(writer.Close())
	path := filepath.Join(os.Getenv("PPROF_SANDBOX"), "large.pb.gz")
	check(os.WriteFile(path, buffer.Bytes(), 0o644))
	check(os.Chmod(path, 0o644))
	return file{path: path, gzipped: buffer.Bytes()}
}

func benchParallel(db *session, rows int) {
	parallel := connect()
	defer parallel.close()
	parallel.run("SET max_parallel_workers_per_gather = 2")
	parallel.run("SET parallel_leader_participation = off")
	times := medians(db.timer(mergeRepeated), parallel.timer(mergeRepeated))
	requireEqual("parallel merge", db.run(mergeRepeated), parallel.run(mergeRepeated))
	fmt.Printf("\nTwo workers merge %d rows in %.0f ms, and one process in %.0f ms: %.2f times as fast.\n",
		rows, times[1], times[0], times[0]/times[1])
}

func benchScaling(db *session, files []file) {
	family := largestFamily(files)
	printHeading("work", "pprof, ms", "pprof, MB", "peer, ms", "peer, MB")
	for _, times := range []int{1, 10, 100} {
		var peer func() string
		if copies := times; copies < 100 {
			peer = func() string { return peerRepeatedMerge(family, copies) }
		}
		repeatRows(db, family, times)
		printCosts(fmt.Sprintf("merge %d rows", times*len(family)), mergeRepeated, peer)
	}
	for _, stacks := range []int{12_000, 120_000, 1_200_000} {
		large := manyStacks(family, stacks)
		read := "pg_read_binary_file(" + quote(large.path) + ")::pprof"
		printCosts(fmt.Sprintf("load %d stacks", stacks), "SELECT (pprof_info("+read+")).samples",
			func() string { return peerLoad([]file{large})() })
		db.run("CREATE TABLE large AS SELECT " + read + " AS profile")
		printCosts(fmt.Sprintf("merge %d stacks", stacks), "SELECT (pprof_info(pprof_merge(profile))).samples FROM large",
			func() string { return peerRepeatedMerge([]file{large}, 1) })
		db.run("DROP TABLE large")
	}
	benchParallel(db, 100*len(family))
	db.run("DROP TABLE repeated")
}
