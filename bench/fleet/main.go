// fleet makes any number of distinct profiles from a few real ones, for benchmarks of the store.
//
// Replaying the same files flatters anything that shares stacks between profiles. Here each
// sample is drawn from the real ones, and some are spliced: the upper part of one stack goes on
// with the lower part of another that passes through the same location. So new stacks keep
// appearing, as they do in a real fleet.
//
//	fleet [OPTION...] FILE... | psql -c 'COPY t FROM STDIN (FORMAT binary)'
//
// The rows are (pod text, at timestamptz, file bytea), in the order of their times.
package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"flag"
	"fmt"
	"log"
	"maps"
	"math/rand"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/pprof/profile"
)

// With this share spliced, 120 generated profiles hold about as many distinct stacks as the 120 recorded ones.
var spliced = flag.Float64("spliced", 0.75, "share of the samples that are spliced")

var (
	draws  = flag.Int("samples", 0, "samples drawn for a profile; 0 for as many as a real one has")
	heap   = flag.Bool("heap", false, "the files are Go's heap snapshots, and each pod's allocations add up")
	deploy = flag.Duration("deploy", 0, "time between deploys, which bring new pods and a new binary")

	services = flag.Int("services", 1, "services that the pods are dealt to; each has its own names for a third of the functions")
)

type pool struct {
	header     *profile.Profile
	samples    []*profile.Sample
	below      map[*profile.Location][][]*profile.Location // the leaf-first stacks seen under a location
	perProfile int
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

func load(names []string) *pool {
	var all []*profile.Profile
	for i, name := range names {
		p := must(profile.ParseData(must(os.ReadFile(name))))
		for _, s := range p.Sample {
			s.NumLabel = map[string][]int64{"file": {int64(i + 1)}} // keeps the merge from summing across files
		}
		all = append(all, p)
	}
	merged := must(profile.Merge(all))
	p := &pool{merged, merged.Sample, map[*profile.Location][][]*profile.Location{}, len(merged.Sample) / len(all)}
	if *draws > 0 {
		p.perProfile = *draws
	}
	for _, s := range p.samples {
		for i, l := range s.Location {
			p.below[l] = append(p.below[l], s.Location[:i])
		}
	}
	return p
}

func (p *pool) stack(rng *rand.Rand, from []*profile.Location) []*profile.Location {
	if len(from) == 0 || rng.Float64() >= *spliced {
		return from
	}
	cut := rng.Intn(len(from))
	choices := p.below[from[cut]]
	return slices.Concat(choices[rng.Intn(len(choices))], from[cut:])
}

// A process holds the samples drawn so far, by their labels and stacks.
type process struct {
	samples []*profile.Sample
	byKey   map[string]*profile.Sample
}

// collectGarbage frees about half of the samples' memory that is in use.
func (proc *process) collectGarbage(rng *rand.Rand, types []*profile.ValueType) {
	for _, s := range proc.samples {
		if rng.Intn(2) == 0 {
			continue
		}
		for i, t := range types {
			if strings.HasPrefix(t.Type, "inuse_") {
				s.Value[i] = 0
			}
		}
	}
}

// rebuild makes the next release's binary: all the code moves, and a function in fifty is new.
func (p *pool) rebuild(rng *rand.Rand, release int) {
	for _, m := range p.header.Mapping {
		m.BuildID = fmt.Sprintf("%016x", rng.Uint64())
	}
	for _, l := range p.header.Location {
		l.Address += 16 * uint64(1+rng.Intn(4))
	}
	for _, f := range p.header.Function {
		if rng.Intn(50) == 0 {
			f.Name += fmt.Sprint("V", release)
			f.SystemName = f.Name
		}
	}
}

// renameFor gives a third of the functions a service's own names, and returns what undoes that.
func (p *pool) renameFor(service int) (undo func()) {
	var before []profile.Function
	for _, f := range p.header.Function {
		before = append(before, *f)
		if *services > 1 && f.ID%3 == 0 {
			f.Name += fmt.Sprint("S", service)
			f.SystemName = f.Name
		}
	}
	return func() {
		for i, f := range p.header.Function {
			*f = before[i]
		}
	}
}

// profile draws more samples for a process, and gives all that it has.
func (p *pool) profile(rng *rand.Rand, proc *process, at time.Time, length time.Duration) *profile.Profile {
	out := &profile.Profile{SampleType: p.header.SampleType, PeriodType: p.header.PeriodType, Period: p.header.Period,
		Mapping: p.header.Mapping, TimeNanos: at.UnixNano(), DurationNanos: int64(length)}
	spans := map[string]string{}
	var key []byte
	for range p.perProfile {
		s := p.samples[rng.Intn(len(p.samples))]
		labels, stack := s.Label, p.stack(rng, s.Location)
		request := strings.Join(slices.Concat(labels["endpoint"], labels["tenant"]), " ")
		if labels["span_id"] != nil {
			request += strconv.Itoa(rng.Intn(2))
			if spans[request] == "" {
				spans[request] = fmt.Sprintf("%016x", rng.Uint64())
			}
			labels = maps.Clone(labels)
			labels["span_id"] = []string{spans[request]}
		}
		key = append(append(key[:0], request...), 0)
		for _, l := range stack {
			key = binary.AppendUvarint(key, l.ID)
		}
		sum := proc.byKey[string(key)]
		if sum == nil {
			sum = &profile.Sample{Location: stack, Value: make([]int64, len(s.Value)), Label: labels}
			proc.byKey[string(key)] = sum
			proc.samples = append(proc.samples, sum)
		}
		for i, v := range s.Value {
			sum.Value[i] += v
		}
	}
	out.Sample = proc.samples
	p.listSymbols(out)
	return out
}

// listSymbols gives a profile the locations and functions that its samples use, under the pool's ids.
func (p *pool) listSymbols(out *profile.Profile) {
	hasLocation, hasFunction := make([]bool, len(p.header.Location)+1), make([]bool, len(p.header.Function)+1)
	for _, s := range out.Sample {
		for _, l := range s.Location {
			if hasLocation[l.ID] {
				continue
			}
			hasLocation[l.ID] = true
			out.Location = append(out.Location, l)
			for _, line := range l.Line {
				if !hasFunction[line.Function.ID] {
					hasFunction[line.Function.ID] = true
					out.Function = append(out.Function, line.Function)
				}
			}
		}
	}
}

func main() {
	pods := flag.Int("pods", 50, "number of pods")
	minutes := flag.Int("minutes", 60, "length of the run")
	every := flag.Duration("every", 15*time.Second, "time between one pod's profiles")
	endText := flag.String("end", time.Now().Format(time.RFC3339), "end of the run")
	seed := flag.Int64("seed", 1, "seed")
	flag.Parse()
	source, rng, end := load(flag.Args()), rand.New(rand.NewSource(*seed)), must(time.Parse(time.RFC3339, *endText))

	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	put := func(v any) { binary.Write(out, binary.BigEndian, v) }
	column := func(b []byte) { put(int32(len(b))); out.Write(b) }
	postgresEpoch := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
	var file bytes.Buffer
	zip := must(gzip.NewWriterLevel(&file, gzip.BestSpeed)) // as Go's runtime writes them

	out.WriteString("PGCOPY\n\xff\r\n\x00\x00\x00\x00\x00\x00\x00\x00\x00")
	start, release, processes := end.Add(-time.Duration(*minutes)*time.Minute), 0, make([]*process, *pods)
	for round := start; round.Before(end); round = round.Add(*every) {
		if *deploy > 0 && int(round.Sub(start) / *deploy) > release {
			release++
			source.rebuild(rng, release)
			clear(processes)
		}
		for pod := range *pods {
			if !*heap || processes[pod] == nil {
				processes[pod] = &process{byKey: map[string]*profile.Sample{}}
			}
			processes[pod].collectGarbage(rng, source.header.SampleType)
			at := round.Add(*every * time.Duration(pod) / time.Duration(*pods)).Truncate(time.Microsecond)
			file.Reset()
			zip.Reset(&file)
			undo := source.renameFor(pod % *services)
			if err := source.profile(rng, processes[pod], at, *every).WriteUncompressed(zip); err != nil {
				log.Fatal(err)
			}
			undo()
			zip.Close()
			put(int16(3))
			column(fmt.Appendf(nil, "pod-%03d", release**pods+pod))
			column(binary.BigEndian.AppendUint64(nil, uint64(at.Sub(postgresEpoch).Microseconds())))
			column(file.Bytes())
		}
	}
	put(int16(-1))
}
