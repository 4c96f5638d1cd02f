package main

// The peer's side of each row. Each function does the work, and gives another
// that makes the figures to compare, which is not timed.

import (
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"github.com/google/pprof/profile"
)

type answer func() string

func figures(values ...any) answer {
	return func() string { return strings.TrimSpace(fmt.Sprintln(values...)) }
}

func total(p *profile.Profile) (sum int64) {
	for _, sample := range p.Sample {
		sum += last(sample.Value)
	}
	return sum
}

func peerLoad(files []file) answer {
	samples := 0
	for _, f := range files {
		samples += len(parse(f).Sample)
	}
	return figures(samples)
}

func peerTotal(files []file) answer {
	var sum int64
	for _, f := range files {
		sum += total(parse(f))
	}
	return figures(sum)
}

func mergeFamilies(files []file, prepare func(*profile.Profile)) (merged []*profile.Profile) {
	for _, family := range families(files) {
		var profiles []*profile.Profile
		for _, f := range family {
			p := parse(f)
			prepare(p)
			profiles = append(profiles, p)
		}
		merged = append(merged, must(profile.Merge(profiles)))
	}
	return merged
}

func peerMerge(files []file) answer {
	var samples int
	var sum int64
	for _, p := range mergeFamilies(files, func(*profile.Profile) {}) {
		samples += len(p.Sample)
		sum += total(p)
	}
	return figures(samples, sum)
}

func peerTree(files []file) answer {
	merged := mergeFamilies(files, func(p *profile.Profile) {
		unsymbolized := slices.ContainsFunc(p.Location, func(l *profile.Location) bool { return len(l.Line) == 0 })
		check(p.Aggregate(true, true, false, false, false, unsymbolized))
		for _, sample := range p.Sample {
			sample.Label, sample.NumLabel, sample.NumUnit = nil, nil, nil
		}
	})
	return func() string {
		var sum, weightedDepth int64
		for _, p := range merged {
			sum += total(p)
			for _, sample := range p.Sample {
				weightedDepth += last(sample.Value) * int64(len(names(sample)))
			}
		}
		return figures(sum, weightedDepth)()
	}
}

// walk allocates nothing for a sample, as a careful user of the library would not.
func walk(f file) (flat, under, leaf, anywhere int64) {
	function := last(f.hottest)
	for _, sample := range parse(f).Sample {
		depth, onPath, holds, ends := 0, true, false, false
		visit := func(name string) {
			onPath = onPath && (depth >= len(f.hottest) || name == f.hottest[depth])
			ends = name == function
			holds = holds || ends
			depth++
		}
		for i := len(sample.Location) - 1; i >= 0; i-- {
			location := sample.Location[i]
			for j := len(location.Line) - 1; j >= 0; j-- {
				visit(location.Line[j].Function.Name)
			}
			if len(location.Line) == 0 {
				visit(fmt.Sprintf("%#x", location.Address))
			}
		}
		add := func(sum *int64, counts bool) {
			if counts {
				*sum += last(sample.Value)
			}
		}
		onPath = onPath && depth >= len(f.hottest)
		add(&flat, onPath && ends)
		add(&under, onPath)
		add(&leaf, ends)
		add(&anywhere, holds)
	}
	return
}

func walkAll(files []file) (sums [4]int64) {
	for _, f := range files {
		flat, under, leaf, anywhere := walk(f)
		sums = [4]int64{sums[0] + flat, sums[1] + under, sums[2] + leaf, sums[3] + anywhere}
	}
	return sums
}

func peerCallSite(files []file) answer {
	sums := walkAll(files)
	return figures(sums[0], sums[1], sums[2], sums[3])
}

func peerFunction(files []file) answer {
	sums := walkAll(files)
	return figures(sums[2], sums[3])
}

// peerDelta parses each snapshot once, and keeps it for the next.
func peerDelta(files []file) answer {
	var sum int64
	for _, family := range families(files) {
		if family[0].counter == "" || len(family) == 1 {
			continue
		}
		prev := parse(family[0])
		counter := must(prev.SampleIndexByName(family[0].counter))
		ratios := make([]float64, len(prev.SampleType))
		for i, t := range prev.SampleType {
			if !strings.HasPrefix(t.Type, "inuse_") {
				ratios[i] = -1
			}
		}
		for _, f := range family[1:] {
			cur := parse(f)
			check(prev.ScaleN(ratios))
			delta := must(profile.Merge([]*profile.Profile{cur, prev}))
			check(delta.Write(io.Discard))
			for _, sample := range delta.Sample {
				sum += sample.Value[counter]
			}
			prev = cur
		}
	}
	return figures(sum)
}

const splitLabel = "endpoint"

func peerSplit(files []file) answer {
	var parts int
	var sum int64
	for _, f := range files {
		p := parse(f)
		groups := map[string][]*profile.Sample{}
		for _, sample := range p.Sample {
			value := strings.Join(sample.Label[splitLabel], ",")
			groups[value] = append(groups[value], sample)
		}
		for _, p.Sample = range groups {
			part := p.Compact()
			check(part.Write(io.Discard))
			parts++
			sum += total(part)
		}
	}
	return figures(parts, sum)
}

func peerTop(files []file) answer {
	return runTop(files)
}

// ownPattern matches what stands for own code: the package at the root of a hot stack.
func ownPattern(files []file) string {
	root := largestFamily(files)[0].hottest[0]
	return "^" + regexp.QuoteMeta(strings.SplitAfter(root, ".")[0])
}

// peerAttribute drops the frames that are not own, which leaves their time to the innermost that is.
func peerAttribute(files []file) answer {
	return runTop(files, "-show="+ownPattern(files))
}

// runTop runs the real program, so its time includes starting a process.
func runTop(files []file, options ...string) answer {
	program := strings.TrimSpace(string(must(exec.Command("go", "tool", "-n", "pprof").Output())))
	family := largestFamily(files)
	kind := last(parse(family[0]).SampleType)
	arguments := []string{"-top", "-symbolize=none", "-nodecount=1", "-sample_index=" + kind.Type, "-unit=" + kind.Unit}
	arguments = append(arguments, options...)
	for _, f := range family {
		arguments = append(arguments, f.path)
	}
	command := exec.Command(program, arguments...)
	command.Env = append(command.Environ(), "GOMAXPROCS=1")
	top := last(strings.Split(strings.TrimSpace(string(must(command.Output()))), "\n"))
	return figures(strings.TrimRightFunc(strings.Fields(top)[0], func(c rune) bool { return c > '9' }))
}
