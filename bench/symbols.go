package main

import (
	"debug/elf"
	"flag"
	"fmt"
	"log"
	"math/rand"
	"os/exec"
	"strings"
)

var binaryPath = flag.String("binary", "", "the ELF file of the suite symbols")

const (
	nativeAddresses = 20000
	nativeDepth     = 20
	nativeLoadedAt  = 0x550000000000
)

// codeAddresses picks distinct addresses in a binary's functions. It also gives
// what to add to one for its offset in the file.
func codeAddresses(path string) (addresses []uint64, shift uint64) {
	file := must(elf.Open(path))
	defer file.Close()
	symbols, err := file.Symbols()
	if err != nil {
		symbols = must(file.DynamicSymbols())
	}
	text := file.Section(".text")
	random := rand.New(rand.NewSource(1))
	taken := map[uint64]bool{}
	for tries := 0; len(addresses) < nativeAddresses; tries++ {
		symbol := symbols[random.Intn(len(symbols))]
		address := symbol.Value + random.Uint64()%max(symbol.Size, 1)
		if tries > 1000*nativeAddresses {
			log.Fatalf("%s has too little code", path)
		}
		if elf.ST_TYPE(symbol.Info) == elf.STT_FUNC && symbol.Size > 0 && address-text.Addr < text.Size && !taken[address] {
			taken[address] = true
			addresses = append(addresses, address)
		}
	}
	return addresses, text.Offset - text.Addr
}

// nativeProfile is raw text, with each address in one stack.
func nativeProfile(addresses []uint64, shift uint64, buildID string) string {
	var samples, locations strings.Builder
	for i, address := range addresses {
		if i%nativeDepth == 0 {
			samples.WriteString("\n1:")
		}
		fmt.Fprintf(&samples, " %d", i+1)
		fmt.Fprintf(&locations, "%d: %#x M=1\n", i+1, nativeLoadedAt+address+shift)
	}
	return fmt.Sprintf("Samples:\nsamples/count%s\nLocations\n%sMappings\n1: %#x/%#x/0x0 binary %s\n",
		&samples, &locations, nativeLoadedAt, nativeLoadedAt+1<<32, buildID)
}

func addr2line(addresses []uint64) string {
	var input strings.Builder
	for _, address := range addresses {
		fmt.Fprintf(&input, "%x\n", address)
	}
	command := exec.Command("addr2line", "-fiC", "-e", *binaryPath)
	command.Stdin = strings.NewReader(input.String())
	return string(must(command.Output()))
}

// benchSymbols stores a binary's symbols, and names a profile with them. It uses
// a plain table's rows for the store, so that a binary needs no build id.
func benchSymbols(db *session, _ []file) {
	addresses, shift := codeAddresses(*binaryPath)
	store := func() float64 {
		db.run("DROP TABLE IF EXISTS symbols")
		return stopwatch(func() { check(exec.Command("pgpprof", "symbols", "--table=symbols", *binaryPath).Run()) })()
	}
	store()
	buildID := db.run("SELECT coalesce(min(build_id), 'none') FROM symbols")
	db.run(freshStore)
	db.run(`SELECT pprof_add_symbols(array_agg(CASE WHEN build_id IS NOT NULL THEN symbols
		ELSE pprof_from_raw(regexp_replace(pprof_to_raw(symbols), ' +\[FN\]', ' none [FN]')) END)) FROM symbols`)
	db.run("CREATE TABLE native AS SELECT pprof_from_raw(" + quote(nativeProfile(addresses, shift, buildID)) + ") AS profile")
	db.run("SELECT pprof_ingest(profile, '{}') FROM native")

	requireEqual("frames", fmt.Sprint(strings.Count(addr2line(addresses), "\n")/2),
		db.run("SELECT sum(cardinality(stack)) FROM native, pprof_samples(pprof_symbolize(profile))"))
	times := medians(
		stopwatch(func() { addr2line(addresses) }),
		store,
		db.timer("SELECT pg_column_size(pprof_symbolize(profile)) FROM native"),
		db.timer("SELECT count(*) FROM pprof_query_top('samples')"))
	fmt.Printf("\n%s: %s\n", *binaryPath, db.run(`SELECT format('%s address ranges in %s symbol ranges, %s kB stored',
		sum((SELECT count(*) FROM pprof_samples(symbols))), count(*), sum(pg_column_size(symbols)) / 1024) FROM symbols`))
	printHeading(fmt.Sprint(nativeAddresses, " addresses"), "ms", "times `addr2line`")
	for i, name := range []string{"`addr2line -fiC`", "`pgpprof symbols`, once", "`pprof_symbolize`", "`pprof_query_top`"} {
		fmt.Printf("| %s | %.0f | %.2f |\n", name, times[i], times[i]/times[0])
	}
}
