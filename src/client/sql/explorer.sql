-- Every statement that the explorer runs.  It shows them, so they use only public functions.
-- :in_store is a function's last argument with its comma, or nothing for the default store.

-- name: selection
:selector, :since, :until

-- name: base_selection
:base_selector, :base_since, :base_until

-- name: store_argument
, store => :store

-- name: tenants_condition
WHERE tenant IS NULL OR tenant = ANY (string_to_array(:org_id, '|'))

-- name: rows_as_json
SELECT coalesce(json_agg(panel), '[]') FROM (:panel) AS panel

-- name: panel/session
-- It must work with no store and no grant.
SELECT current_user AS role, :store::text AS store, :has_login::boolean AS has_login, :trace_url::text AS trace_url,
       c.oid IS NOT NULL AS has_store,
       has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT') AS may_read,
       has_column_privilege(c.oid, 'labels', 'INSERT') AS may_write, row_security_active(c.oid) AS has_policy
FROM (SELECT) AS one
     LEFT JOIN (pg_class c JOIN pg_namespace n ON n.oid = relnamespace) ON relname = 'series' AND nspname = :store

-- name: panel/services
SELECT service_name, type, last_seen FROM :schema.services ORDER BY service_name, type

-- name: tenants_services
SELECT labels ->> 'service_name' AS service_name, labels ->> '__name__' AS type, max(last_seen) AS last_seen
FROM :schema.series, jsonb_extract_path_text(labels, '__tenant__') AS tenant :of_tenants
GROUP BY 1, 2 ORDER BY 1, 2

-- name: panel/deploys
SELECT "time", service_name, previous, version FROM :schema.deploys :of_tenants
ORDER BY "time"

-- name: panel/last-profile
SELECT max("time" + seconds * interval '1 second') AS until FROM pprof_usage(:selector, NULL, NULL:in_store)

-- name: panel/sample-types
SELECT * FROM pprof_sample_types(:selection:in_store)

-- name: panel/label-names
SELECT * FROM pprof_label_names(:selection:in_store) AS name

-- name: panel/label-values
SELECT * FROM pprof_label_values(:label, :selection:in_store) AS name LIMIT 1000

-- name: usage_of_steps
sum(flat * seconds) / extract(epoch FROM least(:until, now()) - :since::timestamptz) AS cost, min(unit) AS unit,
       coalesce(sum(flat * seconds) FILTER (WHERE is_whole) / sum(seconds) FILTER (WHERE is_whole),
                sum(flat * seconds) / sum(seconds)) AS running_cost,
       array_agg("time") AS times, array_agg(flat) AS means, min("time") FILTER (WHERE NOT is_settled) AS unsettled

-- name: is_whole_step
coalesce(lag("time") OVER steps >= "time" - :step::interval, "time" <= :since)
             AND coalesce(lead("time") OVER steps <= "time" + :step::interval,
                          "time" + :step::interval >= least(:until, now())) AS is_whole

-- name: panel/usage
-- The running cost leaves out the steps with no profile, and those beside them.
SELECT labels ->> :label AS name,
       :usage_of_steps
FROM (SELECT *, :is_whole_step
      FROM pprof_usage(:selection,
          :step, ARRAY[:label], sample_type => :sample_type:in_store)
      WINDOW steps AS (PARTITION BY labels ORDER BY "time")) AS steps
GROUP BY 1 ORDER BY cost DESC LIMIT 2000

-- name: panel/package-usage
SELECT name,
       :usage_of_steps
FROM (SELECT *, :is_whole_step
      FROM pprof_usage(:selection,
          :step, granularity => 'packages', sample_type => :sample_type:in_store)
      WHERE name IS NOT NULL AND flat <> 0 WINDOW steps AS (PARTITION BY name ORDER BY "time")) AS steps
GROUP BY 1 ORDER BY cost DESC LIMIT 2000

-- name: panel/function-usage
SELECT labels ->> 'service_name' AS service_name, name, flat, cum, unit
FROM pprof_usage(:selection,
    NULL, '{service_name}', :granularity, :sample_type, :names:in_store)
ORDER BY cum DESC LIMIT 500

-- name: panel/findings
SELECT labels, name, called_from, base_cost, other_cost, unit, change_pct
FROM pprof_changes(:selector,
    tstzrange(:base_since, :base_until),
    tstzrange(:since, :until),
    :group_by:in_store)

-- name: panel/timeline
SELECT "time", labels, value, rate, unit
FROM pprof_timeline_aligned(:selection,
    :step, 'epoch', sample_type => :sample_type, function => :function, group_by => :group_by:in_store)

-- name: panel/unsettled
SELECT min("time") AS since
FROM pprof_usage(:selection,
    '15 s', sample_type => :sample_type:in_store)
WHERE NOT is_settled

-- name: own_profile
pprof_query_compact(:selection, 'own':in_store)

-- name: own_base
pprof_query_compact(:base_selection, 'own':in_store)

-- name: panel/flamegraph
SELECT *
FROM pprof_query_flamegraph(:selection,
    :sample_type, 16384:in_store)

-- name: panel/own-flamegraph
SELECT *
FROM pprof_flamegraph(:own_profile,
    :sample_type, 16384)

-- name: panel/top
SELECT name, flat, flat_pct, cum, cum_pct
FROM pprof_query_top(:selection,
    :sample_type, :granularity:in_store)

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

-- name: panel/own-edges
SELECT *
FROM pprof_edges(:own_profile,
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

-- name: panel/own-flamegraph-diff
SELECT *
FROM pprof_flamegraph_diff(
    :own_base,
    :own_profile,
    :sample_type, 16384)

-- name: both_sides
name, coalesce(base.flat, 0) AS base_flat, coalesce(other.flat, 0) AS other_flat,
       coalesce(base.cum, 0) AS base_cum, coalesce(other.cum, 0) AS other_cum

-- name: panel/top-diff
SELECT :both_sides
FROM pprof_query_top(:base_selection,
    :sample_type, :granularity:in_store) AS base
FULL JOIN pprof_query_top(:selection,
    :sample_type, :granularity:in_store) AS other USING (name)

-- name: panel/changes
SELECT labels, name, called_from, base_cost, other_cost, unit, change_pct
FROM pprof_changes(ARRAY[:base_selector, :selector],
    tstzrange(:base_since, :base_until),
    tstzrange(:since, :until),
    '{}', :sample_type:in_store)

-- name: panel/label-changes
-- A label explains a change by as much as one value has more of the change than it had of the cost, and as
-- far as its values are on both sides.  A side's costs are for the time that it has profiles of.
WITH covered AS MATERIALIZED (
    SELECT (SELECT sum(seconds) / extract(epoch FROM least(:base_until, now()) - :base_since::timestamptz)
            FROM pprof_usage(:base_selection,
                make_interval(secs => extract(epoch FROM :base_until::timestamptz - :base_since) / 200),
                sample_type => :sample_type:in_store)) AS of_base,
           (SELECT sum(seconds) / extract(epoch FROM least(:until, now()) - :since::timestamptz)
            FROM pprof_usage(:selection,
                make_interval(secs => extract(epoch FROM :until::timestamptz - :since) / 200),
                sample_type => :sample_type:in_store)) AS of_other),
costs AS (
    SELECT label, labels ->> label AS value, min(unit) AS unit, sum(base / of_base) AS base, sum(other / of_other) AS other
    FROM covered, pprof_label_names(:selection:in_store) AS label, LATERAL (
        SELECT labels, unit, flat AS base, 0 AS other
        FROM pprof_usage(:base_selection, NULL, ARRAY[label], sample_type => :sample_type:in_store)
        UNION ALL
        SELECT labels, unit, 0, flat
        FROM pprof_usage(:selection, NULL, ARRAY[label], sample_type => :sample_type:in_store)) AS sides
    WHERE NOT starts_with(label, '__') GROUP BY 1, 2),
shares AS (
    SELECT *, count(*) OVER of_label AS "values", base / nullif(sum(base) OVER of_label, 0) AS of_base,
           sum(other - base) OVER of_label / nullif(sum(base) OVER of_label, 0) AS growth,
           sum(base * sign(other)) OVER of_label / nullif(sum(base) OVER of_label, 0) AS stayed,
           (other - base) * sign(sum(other - base) OVER of_label)
               / nullif(sum(abs(other - base)) OVER of_label, 0) AS of_change
    FROM costs WINDOW of_label AS (PARTITION BY label))
SELECT * FROM (SELECT DISTINCT ON (label) label, value, base, other, unit, of_base, of_change,
                      (of_change - of_base) * stayed AS score
               FROM shares WHERE "values" > 1 AND of_change > 0 AND abs(growth) >= 0.03
               ORDER BY label, of_change DESC) AS largest
ORDER BY score DESC, label

-- name: panel/spans
SELECT labels ->> 'span_id' AS span_id, min(labels ->> 'trace_id') AS trace_id, min(labels ->> 'span_name') AS span_name,
       min(labels ->> 'service_name') AS service_name, sum(value) AS value, min("time") AS since,
       max("time") + interval '1 minute' AS until
FROM pprof_timeline(:selection,
    '1 minute', :sample_type, group_by => '{span_id, trace_id, span_name, service_name}':in_store)
WHERE labels ? 'span_id' AND value > 0
GROUP BY 1 ORDER BY value DESC, span_id LIMIT 100

-- name: tree
CASE :granularity WHEN 'own' THEN :own_profile ELSE pprof_query_tree(:selection:in_store) END

-- name: download/pprof
SELECT pprof_to_bytea(CASE :granularity WHEN 'own' THEN :own_profile ELSE pprof_query(:selection:in_store) END,
                      true, :sample_type)

-- name: download/svg
SELECT pprof_to_svg(:tree, :sample_type, :selector)

-- name: download/diff-svg
SELECT pprof_diff_to_svg(CASE :granularity WHEN 'own' THEN :own_base ELSE pprof_query_tree(:base_selection:in_store) END,
                         :tree, :sample_type, :selector, :base_scale)

-- name: download/speedscope
SELECT pprof_to_speedscope(:tree)::text

-- name: named_file
pg_read_binary_file(:name)

-- name: named_base_file
pg_read_binary_file(:base_name)

-- name: sum_of_kind
SELECT sum(CASE :granularity WHEN 'own' THEN pprof_attribute(profile) ELSE profile END)

-- name: is_of_kind
WHERE pprof_type(profile) = :type AND :sample_type IN (SELECT sample_type || ':' || unit FROM pprof_totals(profile))

-- name: file_profile
(:sum_of_kind
     FROM pprof_import_all(:other_file)
     :is_of_kind)

-- name: base_file_profile
(:sum_of_kind
     FROM pprof_import_all(:base_file)
     :is_of_kind)

-- name: panel/file-sample-types
SELECT pprof_type(profile) AS type, sample_type, unit, bool_or(sample_type = default_sample_type) AS is_default
FROM pprof_import_all(:other_file), pprof_info(profile), pprof_totals(profile)
WHERE sample_count > 0 GROUP BY 1, 2, 3 ORDER BY pprof_type(profile) <> 'process_cpu', 1, 2, 3

-- name: panel/file-flamegraph
SELECT * FROM pprof_flamegraph(
    :file_profile,
    :sample_type, 16384)

-- name: panel/file-top
SELECT name, flat, flat_pct, cum, cum_pct FROM pprof_top(
    :file_profile,
    :sample_type)

-- name: panel/file-flamegraph-diff
SELECT * FROM pprof_flamegraph_diff(
    :base_file_profile,
    :file_profile,
    :sample_type, 16384)

-- name: panel/file-top-diff
SELECT name, base_flat, other_flat, base_cum, other_cum FROM pprof_compare(
    :base_file_profile,
    :file_profile,
    :sample_type)
