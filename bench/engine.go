package main

import "fmt"

// The parts of a stored value, as in src/core/reader.h.
const (
	headerParts = 0
	treeParts   = 1 | 2 | 4
	allParts    = 63
)

type work struct {
	name    string
	peer    func([]file) answer
	prepare string // not timed
	ours    string
	verify  string // gives the peer's answer; empty if ours does
	floor   string
}

func floorOf(parts int, rows string) string {
	return fmt.Sprintf("SELECT sum(pprof_floor(profile, %d)) FROM %s", parts, rows)
}

// ownRules makes own code of the functions that match, and of no others.
func ownRules(pattern string) string {
	return fmt.Sprintf(`[{"function": %q, "own": true}, {"own": false}]`, pattern)
}

func engineWorks(files []file) []work {
	const merged = "(SELECT min(last_type) AS t, %s(profile) AS p FROM loaded GROUP BY family) AS m"
	const snapshots = "loaded WHERE family IN (SELECT family FROM loaded WHERE counter <> '' GROUP BY 1 HAVING count(*) > 1)"
	largest := "loaded WHERE family = " + quote(largestFamily(files)[0].family)
	own := ownPattern(files)
	return []work{
		{"load", peerLoad, "TRUNCATE loaded", "INSERT INTO loaded " + convertFiles,
			"SELECT sum((pprof_info(profile)).samples) FROM loaded", "SELECT sum(pprof_floor(bytes)) FROM files"},
		{"`pprof_merge`", peerMerge, "",
			"SELECT sum((pprof_info(p)).samples), sum(pprof_total(p, t)) FROM " + fmt.Sprintf(merged, "pprof_merge"),
			"", floorOf(allParts, "loaded")},
		{"`pprof_merge_tree`, `pprof_flamegraph`", peerTree, "",
			"SELECT sum(self) FROM " + fmt.Sprintf(merged, "pprof_merge_tree") + ", pprof_flamegraph(p, t)",
			"SELECT sum(self), sum(self::numeric * level) FROM " + fmt.Sprintf(merged, "pprof_merge_tree") +
				", pprof_flamegraph(p, t, NULL)", floorOf(treeParts, "loaded")},
		{"`pprof_callsite`", peerCallSite, "", `SELECT sum(flat), sum(total), sum(location_flat), sum(location_total)
			FROM loaded, pprof_callsite(profile, path, last_type)`, "", floorOf(treeParts, "loaded")},
		{"`pprof_function`", peerFunction, "",
			"SELECT sum(flat), sum(cum) FROM loaded, pprof_function(profile, path[cardinality(path)], last_type)",
			"", floorOf(treeParts, "loaded")},
		{"`pprof_total`", peerTotal, "", "SELECT sum(pprof_total(profile, last_type)) FROM loaded", "",
			floorOf(headerParts, "loaded")},
		{"`pprof_delta`", peerDelta, "", `SELECT coalesce(sum(pprof_total(d, counter)), 0) FROM (
			SELECT counter, pprof_delta(lag(profile) OVER (PARTITION BY family ORDER BY n), profile, NULL, 'subtract') AS d
			FROM ` + snapshots + ") AS deltas", "", floorOf(allParts, snapshots)},
		{"`pprof_split_by`", peerSplit, "", "SELECT count(*), sum(pprof_total(part.profile, last_type)) " +
			"FROM loaded, pprof_split_by(profile, '{" + splitLabel + "}') AS part", "", floorOf(allParts, "loaded")},
		{"`pprof_merge_tree`, `pprof_top`", peerTop, "", "SELECT flat FROM (SELECT pprof_merge_tree(profile) AS p, " +
			"min(last_type) AS t FROM " + largest + ") AS m, pprof_top(p, t) LIMIT 1", "", floorOf(treeParts, largest)},
		{"`pprof_attribute`, `pprof_top`", peerAttribute, "", "SELECT max(flat) FROM (SELECT pprof_attribute(pprof_merge(profile), " +
			quote(ownRules(own)) + ") AS p, min(last_type) AS t FROM " + largest + ") AS m, pprof_top(p, t) WHERE name ~ " + quote(own),
			"", floorOf(allParts, largest)},
	}
}

func benchEngine(db *session, files []file) {
	db.run("CREATE OR REPLACE FUNCTION pprof_floor(pprof, int) RETURNS bigint AS 'pprof' LANGUAGE c STRICT")
	db.run("CREATE OR REPLACE FUNCTION pprof_floor(bytea) RETURNS bigint AS 'pprof', 'pprof_file_floor' LANGUAGE c STRICT")
	printHeading("work", "peer, ms", "pprof, ms", "times as fast", "floor, ms")
	for _, w := range engineWorks(files) {
		var result answer
		if db.run(w.floor) == "" {
			continue
		}
		ours := db.timer(w.ours)
		if w.prepare != "" {
			ours = db.timer(w.prepare, w.ours)
		}
		times := medians(stopwatch(func() { result = w.peer(files) }), db.timer(w.floor), ours)
		if w.verify == "" {
			w.verify = w.ours
		}
		requireEqual(w.name, result(), db.run(w.verify))
		fmt.Printf("| %s | %.0f | %.2f | %.1f | %.2f |\n", w.name, times[0], times[2], times[0]/times[2], times[1])
	}
	stored := db.number("SELECT sum(pg_column_size(profile)) FROM loaded")
	gzipped := db.number("SELECT sum(length(bytes)) FROM files")
	fmt.Printf("\nStored size: %.0f bytes, %.3f of the %.0f bytes of gzip.\n", stored, stored/gzipped, gzipped)
}
