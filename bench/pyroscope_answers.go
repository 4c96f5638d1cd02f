package main

// Each function writes a reply as lines that are equal if the replies mean the same.

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/google/pprof/profile"
)

func sortedLines(lines []string) string {
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

func readNames(reply message) string {
	var lines []string
	for _, name := range reply.all(1) {
		lines = append(lines, string(name))
	}
	return strings.Join(lines, "\n")
}

func readTypes(reply message) string {
	var lines []string
	for _, t := range reply.all(1) {
		lines = append(lines, fmt.Sprintf("%s %s %s %s %s %s", t.part(1), t.part(2), t.part(4), t.part(5), t.part(6), t.part(7)))
	}
	return strings.Join(lines, "\n")
}

func readPairs(owner message) (text string) {
	for _, pair := range owner.all(1) {
		text += fmt.Sprintf("%s=%s ", pair.part(1), pair.part(2))
	}
	return text
}

func readLabelSets(reply message) string {
	var lines []string
	for _, set := range reply.all(2) {
		lines = append(lines, readPairs(set))
	}
	return strings.Join(lines, "\n")
}

func readPoints(reply message) string {
	var lines []string
	for _, series := range reply.all(1) {
		for _, point := range series.all(2) {
			lines = append(lines, fmt.Sprintf("%s%d %.0f %d", readPairs(series), point.number(2), math.Float64frombits(uint64(point.number(1))),
				exemplarValues(point)))
		}
	}
	return strings.Join(lines, "\n")
}

func readValues(reply message) (text string) {
	for _, point := range reply.part(1).all(2) {
		text += fmt.Sprintln(math.Float64frombits(uint64(point.number(1))))
	}
	return text
}

// exemplarValues leaves out the rest, since either of two equals may be a point's or a slot's exemplar.
func exemplarValues(owner message) (values []int64) {
	for _, exemplar := range owner.all(4) {
		values = append(values, exemplar.number(4))
	}
	slices.Sort(values)
	return values
}

func readSlots(reply message) string {
	var lines []string
	for _, series := range reply.all(1) {
		for _, slot := range series.all(2) {
			lines = append(lines, fmt.Sprintf("%s%d %d %d %x", readPairs(series), slot.number(1), slot.part(3).packed(), exemplarValues(slot), slot.part(2)))
		}
	}
	return sortedLines(lines)
}

// A bar has a total and a self for each side of its graph.
type bar struct {
	path, name  string
	total, self [2]int64
	end         int64
}

// barsOf leaves out the samples with no stack, which Pyroscope does not draw.
func barsOf(reply message, sides int) (all []bar) {
	graph := reply.part(1)
	names, width := graph.all(1), 3*sides+1
	parents := []bar{{end: math.MaxInt64}}
	for _, level := range graph.all(2) {
		first, end := len(all), int64(0)
		for values := level.part(1).packed(); len(values) > 0; values = values[width:] {
			b := bar{name: string(names[values[width-1]])}
			for side := range sides {
				b.total[side], b.self[side] = values[3*side+1], values[3*side+2]
				end += values[3*side] + b.total[side]
			}
			for parents[0].end < end {
				parents = parents[1:]
			}
			b.path, b.end = parents[0].path+";"+b.name, end
			all = append(all, b)
		}
		parents = all[first:]
	}
	for side := range sides {
		all[0].total[side] -= all[0].self[side]
		all[0].self[side] = 0
	}
	return all
}

func readBars(sides int) func(message) string {
	return func(reply message) string {
		var lines []string
		for _, b := range barsOf(reply, sides) {
			lines = append(lines, fmt.Sprint(b.path, b.total, b.self))
		}
		return sortedLines(lines)
	}
}

// readTotals is for graphs that are cut, which each side does in its own way.
func readTotals(sides int) func(message) string {
	return func(reply message) string { return fmt.Sprint(barsOf(reply, sides)[0].total) }
}

func readSums(sums map[string]int64) string {
	var lines []string
	for key, sum := range sums {
		if sum != 0 {
			lines = append(lines, fmt.Sprint(key, " ", sum))
		}
	}
	return sortedLines(lines)
}

var typeParameters = regexp.MustCompile(`\[go\.shape\..*\]`)

// readLeaves is for Go's profiles, where Pyroscope drops type parameters and guesses the roots of deep stacks.
func readLeaves(reply message) string {
	sums := map[string]int64{}
	for _, b := range barsOf(reply, 1) {
		sums[typeParameters.ReplaceAllString(b.name, "")] += b.self[0]
	}
	return readSums(sums)
}

// readProfile adds up the samples that have a stack, by their functions, files and lines.
func readProfile(reply message) string {
	p := must(profile.ParseUncompressed(reply))
	sums := map[string]int64{}
	for _, sample := range p.Sample {
		var stack strings.Builder
		for _, location := range sample.Location {
			for _, line := range location.Line {
				fmt.Fprintf(&stack, "%s %s:%d;", line.Function.Name, line.Function.Filename, line.Line)
			}
		}
		if len(sample.Location) > 0 {
			sums[fmt.Sprint(stack.String(), sample.Label)] += sample.Value[0]
		}
	}
	return fmt.Sprintln(len(p.SampleType), *p.SampleType[0], *p.PeriodType) + readSums(sums)
}
