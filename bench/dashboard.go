package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

type dashboard struct {
	Templating struct {
		List []struct {
			Name, Type, Query string
			Current           struct{ Value string }
		}
	}
	Panels []struct {
		Title   string
		Targets []struct{ RawSQL string }
	}
}

// The two dashboards differ in the columns that follow a node's level and values.
var afterNumbers = regexp.MustCompile(`(?m)^(\d+ \d+ \d+) .*$`)

// loadDashboard runs every query of a store's own dashboard in turn, with each variable at its
// first value. It gives the flame graph's numbers, and the time of them all.
func loadDashboard(s *liveStore, since, until time.Time) (flameGraph string, total float64) {
	var board dashboard
	check(json.Unmarshal(must(os.ReadFile(filepath.Join(s.sources, "examples/grafana-dashboard.json"))), &board))
	macros := []string{"$__timeFrom()", timestamp(since), "$__timeTo()", timestamp(until), "$__interval_ms", "60000"}
	ask := func(query string) string {
		output, milliseconds := s.db.measure(strings.NewReplacer(macros...).Replace(query))
		total += milliseconds
		return output
	}
	for _, variable := range board.Templating.List {
		value := variable.Current.Value
		if variable.Type == "query" {
			value, _, _ = strings.Cut(ask(variable.Query), "\n")
		}
		macros = append(macros, "${"+variable.Name+":sqlstring}", quote(value))
	}
	for _, panel := range board.Panels {
		for _, target := range panel.Targets {
			if output := ask(target.RawSQL); panel.Title == "Flame graph" {
				flameGraph = afterNumbers.ReplaceAllString(output, "$1")
			}
		}
	}
	return flameGraph, total
}
