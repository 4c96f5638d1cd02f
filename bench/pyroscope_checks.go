package main

// The questions that are asked only to compare the answers. docs/pyroscope/queries.md lists the
// differences that they allow for.

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

func (c *contest) fleetQuestions() []question {
	// No profile is exactly a step before this, where only Pyroscope's first point would have it.
	start := c.start.Add(c.end.Sub(c.start)/2 - time.Minute + 7*time.Millisecond)
	part := func(selector string) message { return selection(cpuType, selector, start, start.Add(2*time.Minute)) }
	return []question{
		graphQuestion("the fleet's functions", part(shop), noNodeLimit, readLeaves),
		graphQuestion("one endpoint's functions", part(c.oneEndpoint()), noNodeLimit, readLeaves),
		graphQuestion("functions by patterns", part(`{service_name=~"sh.*", pod!="pod-000", endpoint!~".*o.*"}`), noNodeLimit, readLeaves),
		graphQuestion("a flame graph of nothing", part(`{service_name="none"}`), usualNodes, readBars(1)),
		timelineQuestion("a timeline by odd steps", part(shop), 17*time.Second),
		timelineQuestion("a timeline by two labels", part(shop), time.Minute, "tenant", "endpoint"),
		timelineQuestion("a timeline by no such label", part(shop), time.Minute, "none"),
		timelineQuestion("one endpoint's timeline", part(c.oneEndpoint()), time.Minute, "pod"),
		{"the two largest timelines", "SelectSeries", timelineQuestion("", part(shop), time.Minute, "endpoint").request.withNumber(9, 2), readPoints},
		withExemplars(timelineQuestion("exemplars by pod", part(shop), time.Minute, "pod")),
		heatmapQuestion("a heatmap by odd steps", part(shop), 17*time.Second, ofProfiles),
		heatmapQuestion("heatmaps by pod and endpoint", part(shop), time.Minute, ofProfiles, "pod", "endpoint"),
		heatmapQuestion("one endpoint's heatmaps of spans", part(c.oneEndpoint()), time.Minute, ofSpans, "pod"),
		{"the two largest heatmaps", "SelectHeatmap", heatmapQuestion("", part(shop), time.Minute, ofSpans, "endpoint").request.withNumber(9, 2), readSlots},
	}
}

func (c *contest) labelQuestions() []question {
	questions := []question{
		c.typesQuestion(),
		{"the first and last times", "GetProfileStats", nil, func(m message) string { return fmt.Sprint(m.number(1), m.number(2), m.number(3)) }},
		c.namesQuestion("all label names"),
		c.namesQuestion("the label names of a type", `{__name__="memory"}`),
		c.seriesQuestion("the series of heaps", `{__name__="memory"}`),
		c.seriesQuestion("series by some labels", "{}", "service_name", "__profile_type__", "pod", "kind"),
		c.seriesQuestion("series by a label of samples", shop, "pod", "endpoint"),
	}
	for _, label := range strings.Fields(readNames(c.sides[0].ask(c.namesQuestion("")))) {
		questions = append(questions, c.valuesQuestion("the values of "+label, label))
	}
	return questions
}

// typeQuestions ask for each type of each recorded series.
func (c *contest) typeQuestions() (questions []question) {
	for _, selector := range []string{verbatim, `{service_name="uploaded"}`} {
		for _, id := range strings.Fields(readNames(c.sides[0].ask(c.valuesQuestion("", "__profile_type__", selector)))) {
			name, all := " of "+id+selector, selection(id, selector, c.recordedAt(0), c.end)
			timeline, heatmap := timelineQuestion("the timeline"+name, all, recordedEvery), heatmapQuestion("the heatmap"+name, all, 3*recordedEvery, ofProfiles)
			if strings.Contains(id, ":inuse_") || strings.Contains(id, ":goroutine:") {
				all = selection(id, selector, c.recordedAt(3), c.recordedAt(3).Add(time.Second)) // one snapshot is its own mean
				timeline.read = readValues                                                       // a reading holds for the step after it
			}
			questions = append(questions, timeline, heatmap)
			if selector != verbatim {
				questions = append(questions, graphQuestion("the functions"+name, all, noNodeLimit, readLeaves))
				continue
			}
			questions = append(questions, graphQuestion("the flame graph"+name, all, noNodeLimit, readBars(1)),
				question{"the merged profile" + name, "SelectMergeProfile", all, readProfile})
		}
	}
	return questions
}

func (c *contest) stackQuestions(spans []string) []question {
	all, middle := c.cpu(verbatim), c.recordedAt(recordedSnapshots/2)
	callSite := message{}.withBytes(1, message{}.withText(1, "net/http.(*conn).serve"))
	bySpans := message{}.withText(1, cpuType).withText(2, verbatim).withText(3, spans...).withRange(4, c.start, c.end)
	return []question{
		graphQuestion("the samples without a label", c.cpu(`{service_name="pushed", endpoint=""}`), noNodeLimit, readBars(1)),
		graphQuestion("a call site's flame graph", all.withBytes(7, callSite), noNodeLimit, readBars(1)),
		{"a call site's merged profile", "SelectMergeProfile", all.withBytes(6, callSite), readProfile},
		{"some spans' flame graph", "SelectMergeSpanProfile", bySpans.withNumber(6, noNodeLimit), readBars(1)},
		diffQuestion("a whole diff", selection(cpuType, verbatim, c.start, middle), selection(cpuType, verbatim, middle, c.end), noNodeLimit, readBars(2)),
	}
}

// compareCut checks that each bar of our cut graph is as wide as in Pyroscope's whole one.
func (c *contest) compareCut() {
	whole := map[string][2]int64{}
	for _, b := range barsOf(c.sides[0].ask(graphQuestion("", c.cpu(verbatim), noNodeLimit, nil)), 1) {
		whole[b.path] = b.total
	}
	var expected, found string
	for _, b := range barsOf(c.sides[1].ask(graphQuestion("", c.cpu(verbatim), 1024, nil)), 1) {
		if b.name != "other" {
			expected, found = expected+fmt.Sprintln(b.path, whole[b.path]), found+fmt.Sprintln(b.path, b.total)
		}
	}
	agree("a cut flame graph", expected, found)
}

// compareExemplars follows each side's exemplars to their flame graphs, since each has its own ids.
func (c *contest) compareExemplars() {
	all := selection(cpuType, verbatim, c.recordedAt(0), c.recordedAt(2))
	var answers [2]string
	for i, s := range c.sides {
		for _, point := range s.ask(withExemplars(timelineQuestion("", all, recordedEvery))).part(1).all(2) {
			exemplar := point.part(4)
			graph := s.ask(graphQuestion("", all.withBytes(8, exemplar.part(2)), noNodeLimit, nil))
			answers[i] += fmt.Sprintln(exemplar.number(1), exemplar.number(4), readBars(1)(graph))
		}
	}
	agree("the profiles of exemplars", answers[0], answers[1])
}

// compareRender checks what the older route has beside its flame graph.
func (c *contest) compareRender() {
	query := url.Values{"query": {cpuType + shop}, "from": {fmt.Sprint(c.end.Unix() - 61)}, "until": {fmt.Sprint(c.end.Unix())}}
	var answers [2]string
	for i, s := range c.sides {
		var reply struct {
			Version  int
			Metadata map[string]any
			Timeline struct {
				StartTime, DurationDelta int64
				Samples                  []int64
			}
		}
		response := must(http.Get(s.url + "/pyroscope/render?" + query.Encode()))
		check(json.NewDecoder(response.Body).Decode(&reply))
		check(response.Body.Close())
		answers[i] = fmt.Sprint(response.Status, reply)
	}
	agree("render", answers[0], answers[1])
}

func someSpans(f file) (spans []string) {
	for _, sample := range parse(f).Sample {
		spans = append(spans, sample.Label["span_id"]...)
	}
	return spans[:min(len(spans), 20)]
}

func (c *contest) compareAnswers(files []file) {
	questions := slices.Concat(c.fleetQuestions(), c.labelQuestions(), c.typeQuestions(), c.stackQuestions(someSpans(named(files, "cpu-")[0])))
	lines := 0
	for _, q := range questions {
		expected, found := q.read(c.sides[0].ask(q)), q.read(c.sides[1].ask(q))
		agree(q.name, expected, found)
		lines += strings.Count(expected, "\n") + 1
	}
	c.compareCut()
	c.compareExemplars()
	c.compareRender()
	fmt.Printf("\nCompared %d more answers, of %d lines.\n", len(questions)+3, lines)
}
