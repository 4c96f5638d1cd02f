-- Every statement that the explorer runs.  It shows them, so they use only public functions.
-- :in_store is a function's last argument with its comma, or nothing for the default store.

-- name: selection
:selector, :since, :until

-- name: base_selection
:base_selector, :base_since, :base_until

-- name: store_argument
, store => :store

-- name: rows_as_json
SELECT coalesce(json_agg(panel), '[]') FROM (:panel) AS panel

-- name: panel/services
SELECT service_name, type, series, sources, last_seen FROM :schema.services ORDER BY service_name, type

-- name: tenants_services
SELECT labels ->> 'service_name' AS service_name, labels ->> '__name__' AS type,
       count(*) AS series, count(DISTINCT source_id) AS sources, max(last_seen) AS last_seen
FROM :schema.series
WHERE NOT labels ? '__tenant__' OR labels ->> '__tenant__' = ANY (string_to_array(:org_id, '|'))
GROUP BY 1, 2 ORDER BY 1, 2

-- name: panel/newest
SELECT pprof_pyroscope_query('GetProfileStats':in_store) -> 'newestProfileTime' AS milliseconds

-- name: panel/sample-types
SELECT * FROM pprof_sample_types(:selection:in_store)

-- name: panel/label-names
SELECT * FROM pprof_label_names(:selection:in_store) AS name

-- name: panel/label-values
SELECT * FROM pprof_label_values(:label, :selection:in_store) AS name LIMIT 1000

-- name: panel/totals
SELECT labels, value, rate, unit, profiles
FROM pprof_timeline(:selection,
    NULL, :sample_type, group_by => :group_by:in_store)

-- name: panel/timeline
SELECT "time", labels, value, rate, unit
FROM pprof_timeline_aligned(:selection,
    :step, 'epoch', sample_type => :sample_type, function => :function, group_by => :group_by:in_store)

-- name: panel/flamegraph
SELECT *
FROM pprof_query_flamegraph(:selection,
    :sample_type, 16384:in_store)

-- name: panel/top
SELECT name, flat, flat_pct, cum, cum_pct
FROM pprof_query_top(:selection,
    :sample_type:in_store)

-- name: panel/lines
SELECT file, line, flat, cum
FROM pprof_query_top(:selection,
    :sample_type, 'lines':in_store)
WHERE name = :function

-- name: panel/edges
SELECT *
FROM pprof_edges(pprof_query_tree(:selection:in_store),
    :sample_type)
WHERE caller = :function OR callee = :function

-- name: panel/cost
SELECT *
FROM pprof_query_cost(:selection,
    :sample_type:in_store)

-- name: panel/flamegraph-diff
SELECT *
FROM pprof_query_flamegraph_diff(
    :base_selection,
    :selection,
    :sample_type, 16384:in_store)

-- name: panel/top-diff
SELECT name, coalesce(base.flat, 0) AS base_flat, coalesce(other.flat, 0) AS other_flat,
       coalesce(base.cum, 0) AS base_cum, coalesce(other.cum, 0) AS other_cum
FROM pprof_query_top(:base_selection,
    :sample_type:in_store) AS base
FULL JOIN pprof_query_top(:selection,
    :sample_type:in_store) AS other USING (name)

-- name: panel/slowdowns
SELECT name, base_cost, other_cost, unit, change_pct, score
FROM _pprof.changes(:base_selector,
    tstzrange(:base_since, :base_until),
    tstzrange(:since, :until),
    :sample_type, other_selector => :selector:in_store)

-- name: download/pprof
SELECT pprof_to_bytea(pprof_query(:selection:in_store))

-- name: download/svg
SELECT pprof_to_svg(pprof_query_tree(:selection:in_store), :sample_type, :selector)

-- name: download/diff-svg
SELECT pprof_diff_to_svg(pprof_query_tree(:base_selection:in_store), pprof_query_tree(:selection:in_store),
                         :sample_type, :selector, :base_scale)

-- name: download/speedscope
SELECT pprof_to_speedscope(pprof_query_tree(:selection:in_store))::text
