package main

import (
	"fmt"
	"net/http"
	"time"
)

const (
	cpuType     = "process_cpu:cpu:nanoseconds:cpu:nanoseconds"
	shop        = `{service_name="shop"}`
	verbatim    = `{service_name="pushed"}`
	usualNodes  = 0
	noNodeLimit = -1

	// A heatmap's types. That of its exemplars is one more.
	ofProfiles, ofSpans = 1, 2
)

type question struct {
	name, method string
	request      message
	read         func(message) string
}

func (s side) ask(q question) message {
	return s.post("/querier.v1.QuerierService/"+q.method, "application/proto", q.request, http.StatusOK)
}

func selection(profileType, selector string, start, end time.Time) message {
	return message{}.withText(1, profileType).withText(2, selector).withRange(3, start, end)
}

func graphQuestion(name string, selected message, maxNodes int64, read func(message) string) question {
	return question{name, "SelectMergeStacktraces", selected.withNumber(5, maxNodes), read}
}

func diffQuestion(name string, left, right message, maxNodes int64, read func(message) string) question {
	return question{name, "Diff", message{}.withBytes(1, left.withNumber(5, maxNodes)).withBytes(2, right.withNumber(5, maxNodes)), read}
}

func timelineQuestion(name string, selected message, step time.Duration, groupBy ...string) question {
	return question{name, "SelectSeries", selected.withText(5, groupBy...).withDouble(6, step.Seconds()), readPoints}
}

func heatmapQuestion(name string, selected message, step time.Duration, of int64, groupBy ...string) question {
	return question{name, "SelectHeatmap", selected.withDouble(5, step.Seconds()).withText(6, groupBy...).withNumber(7, of).withNumber(8, of+1), readSlots}
}

func withExemplars(timeline question) question {
	timeline.request = timeline.request.withNumber(10, ofProfiles+1)
	return timeline
}

func (c *contest) valuesQuestion(name, label string, matchers ...string) question {
	return question{name, "LabelValues", message{}.withText(1, label).withText(2, matchers...).withRange(3, c.start, c.end), readNames}
}

func (c *contest) namesQuestion(name string, matchers ...string) question {
	return question{name, "LabelNames", message{}.withText(1, matchers...).withRange(2, c.start, c.end), readNames}
}

func (c *contest) seriesQuestion(name, matcher string, labels ...string) question {
	return question{name, "Series", message{}.withText(1, matcher).withText(2, labels...).withRange(3, c.start, c.end), readLabelSets}
}

func (c *contest) typesQuestion() question {
	return question{"profile types", "ProfileTypes", message{}.withRange(1, c.start, c.end), readTypes}
}

func (c *contest) cpu(selector string) message {
	return selection(cpuType, selector, c.start, c.end)
}

func (c *contest) oneEndpoint() string {
	return fmt.Sprintf(`{service_name="shop", endpoint=%q}`, last(c.sides).ask(c.valuesQuestion("", "endpoint")).part(1))
}

// commonQuestions are what Grafana asks.
func (c *contest) commonQuestions() []question {
	middle := c.start.Add(c.end.Sub(c.start) / 2)
	return []question{
		graphQuestion("the service's flame graph", c.cpu(shop), usualNodes, readTotals(1)),
		graphQuestion("that of its last five minutes", selection(cpuType, shop, c.end.Add(-5*time.Minute), c.end), usualNodes, readTotals(1)),
		graphQuestion("one endpoint's", c.cpu(c.oneEndpoint()), usualNodes, readTotals(1)),
		graphQuestion("one pod's", c.cpu(`{service_name="shop", pod="pod-001"}`), usualNodes, readTotals(1)),
		diffQuestion("a diff of the halves", selection(cpuType, shop, c.start, middle), selection(cpuType, shop, middle, c.end), usualNodes, readTotals(2)),
		timelineQuestion("a timeline of totals", c.cpu(shop), 15*time.Second),
		timelineQuestion("a timeline by pod", c.cpu(shop), 15*time.Second, "pod"),
		timelineQuestion("a timeline by endpoint", c.cpu(shop), 15*time.Second, "endpoint"),
		withExemplars(timelineQuestion("a timeline with exemplars", c.cpu(shop), 15*time.Second)),
		heatmapQuestion("a heatmap of profiles", c.cpu(shop), time.Minute, ofProfiles),
		heatmapQuestion("a heatmap of spans", c.cpu(shop), time.Minute, ofSpans),
		c.typesQuestion(),
		c.seriesQuestion("services and their types", "{}", "service_name", "__profile_type__"),
		c.namesQuestion("label names", shop),
		c.valuesQuestion("the values of `pod`", "pod", shop),
		c.valuesQuestion("the values of `endpoint`", "endpoint", shop),
	}
}

// raceFirst times the one call that finds no dictionary kept, and no plan made.
func (c *contest) raceFirst() {
	q := graphQuestion("", c.cpu(shop), usualNodes, nil)
	printFigures("the very first flame graph", c.measure(func(s side) float64 { return stopwatch(func() { s.ask(q) })() }))
}

// race prints a row of times, and checks the answers.
func (c *contest) race(q question) {
	if !isWanted(q.name) {
		return
	}
	replies := make([]message, len(c.sides))
	var timers []func() float64
	for i, s := range c.sides {
		timers = append(timers, stopwatch(func() { replies[i] = s.ask(q) }))
	}
	printFigures(q.name, medians(timers...))
	agree(q.name, q.read(replies[0]), q.read(last(replies)))
}
