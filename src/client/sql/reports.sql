-- pgpprof export, top and diff.  A user's query stands where no name of ours can hide a table.

-- name: time_ago
SELECT to_json(now() - make_interval(secs => :seconds)) #>> '{}'

-- name: convert_file
SELECT encode(pprof_to_bytea(sum(profile)), 'hex') FROM pprof_import_all(:file)
WHERE :sample_type::text IS NULL OR (_pprof.chosen_sample_type(profile, :sample_type)).sample_type IS NOT NULL

-- name: converted_files
SELECT pprof_from_bytea(decode(file, 'hex')) FROM unnest(:files::text[]) AS file

-- name: merge_selection
SELECT profile, NULL::bigint AS profiles, NULL::float8 AS seconds FROM :merge(:selection, :store) AS profile

-- name: merge_query
SELECT sum(profile) AS profile, count(profile) AS profiles,
       CASE WHEN count(pprof_duration(profile)) = count(profile)
            THEN extract(epoch FROM sum(pprof_duration(profile)))::float8 END AS seconds
FROM (SELECT first_column::pprof AS profile FROM (:query) AS q (first_column) OFFSET 0) AS q

-- name: side
-- The columns of _pprof.diff_side, after --focus and --ignore.
SELECT CASE WHEN coalesce(:focus, :ignore) IS NULL THEN profile ELSE pprof_filter(profile, :focus, :ignore) END AS profile,
       profiles, seconds, :selector::text AS selector, :since::timestamptz AS since, :until::timestamptz AS until,
       :store::name AS store, :work::float8 AS work
FROM (:merged) AS merged OFFSET 0

-- name: export_selection
SELECT :conversion
FROM :merge(:selection, :store) AS profile, (SELECT :sample_type::text, :selector::text) AS o (sample_type, title)
WHERE profile IS NOT NULL

-- name: export_query
SELECT :conversion
FROM (SELECT * FROM (:query) AS q LIMIT 2) AS q (profile), (SELECT :sample_type::text, NULL) AS o (sample_type, title)
WHERE profile IS NOT NULL

-- name: function_column
name || coalesce(' ' || nullif(file, '') || coalesce(':' || nullif(line, 0), ''), '') AS function

-- name: units_of_selection
SELECT unit FROM pprof_timeline(:selection, NULL, :sample_type, store => :store)

-- name: top_of_selection
summary AS (SELECT true AS is_found, :unit::text AS unit),
functions AS (SELECT * FROM pprof_query_top(:selection, :sample_type, :granularity, :store) WITH ORDINALITY)

-- name: top_of_side
summary AS MATERIALIZED (SELECT profile IS NOT NULL AS is_found, profile, chosen.*
                         FROM (:side) AS side, _pprof.chosen_sample_type(profile, :sample_type) AS chosen),
functions AS (SELECT top.* FROM summary, pprof_top(profile, :sample_type, :granularity) WITH ORDINALITY AS top)

-- name: top_ranked
ranked AS (SELECT *, row_number() OVER (ORDER BY CASE WHEN :by_cum THEN cum_pct END DESC, ordinality) AS rank
           FROM functions ORDER BY rank LIMIT nullif(:limit::bigint, 0))

-- name: top_table
WITH :top, :top_ranked
SELECT is_found, :function_column, pprof_format_value(flat, unit) AS flat, flat_pct AS "flat%",
       pprof_format_value(cum, unit) AS cum, cum_pct AS "cum%"
FROM summary LEFT JOIN ranked ON true ORDER BY rank

-- name: top_json
WITH :top, :top_ranked
SELECT is_found, json_build_object(
    'sample_type', sample_type, 'unit', unit, 'total', pprof_total(profile, sample_type || ':' || unit),
    'functions', ARRAY(SELECT to_json(f) FROM ranked, LATERAL (SELECT name, file, line, flat, flat_pct, cum, cum_pct) AS f
                       ORDER BY rank)) AS json
FROM summary

-- name: diff
-- It is one statement, so that each side is merged once, and the table, the verdict and the
-- picture are of the same profiles.  "figures" keeps those out of the rows that are sorted.
WITH sides AS MATERIALIZED (
    SELECT ROW(b.*)::_pprof.diff_side AS base, ROW(o.*)::_pprof.diff_side AS other FROM (:base) AS b, (:other) AS o),
figures AS MATERIALIZED (
    SELECT (base).profile IS NOT NULL AS has_base, (other).profile IS NOT NULL AS has_other, o.sample_type, o.unit,
           b.total AS base_total, o.total AS other_total, weights.*, verdict.*
    FROM sides, _pprof.chosen_sample_type((other).profile, :sample_type) AS o,
         _pprof.chosen_sample_type((base).profile, o.sample_type || ':' || o.unit) AS b,
         _pprof.weigh_sides(base, other, o.sample_type, o.unit, :per) AS weights,
         _pprof.judge_costs(b.total, base_weight, o.total, other_weight, :fail_above) AS verdict),
ranked AS (
    SELECT change.*, ordinality AS rank
    FROM sides, figures, _pprof.ranked_changes((base).profile, base_weight, (other).profile, other_weight,
                                               :granularity, :sample_type, :absolute, :by_cum) WITH ORDINALITY AS change
    ORDER BY rank LIMIT nullif(:limit::bigint, 0))
SELECT has_base, has_other, sample_type, per, change_pct, coalesce(other_total, 0) = 0 AS is_empty, failed,
       pprof_format_value(base_total, unit) AS base_total, pprof_format_value(other_total, unit) AS other_total,
       _pprof.format_cost(base_cost, cost_unit) AS base_cost, _pprof.format_cost(other_cost, cost_unit) AS other_cost,
       CASE WHEN :wants_svg AND coalesce(rank, 1) = 1 THEN (:diff_svg) END AS svg,
       CASE WHEN :wants_json AND coalesce(rank, 1) = 1 THEN (:diff_json) END AS json,
       :function_column, :columns
FROM figures LEFT JOIN ranked ON true ORDER BY rank

-- name: diff_svg
SELECT CASE WHEN :absolute THEN pprof_diff_to_svg((base).profile, (other).profile, :sample_type, (other).selector,
                                                  coalesce(nullif(base_weight, 0) / nullif(other_weight, 0), 1))
            ELSE pprof_to_svg((other).profile, :sample_type, (other).selector, (base).profile) END
FROM sides

-- name: diff_json
json_build_object(
    'sample_type', sample_type, 'unit', unit, 'cost_unit', cost_unit, 'per', per,
    'base', json_build_object('total', base_total, 'profiles', base_profiles, 'cost', base_cost),
    'other', json_build_object('total', other_total, 'profiles', other_profiles, 'cost', other_cost),
    'change_pct', change_pct, 'failed', failed, 'change_unit', CASE WHEN :absolute THEN cost_unit ELSE 'points' END,
    'functions', ARRAY(SELECT to_json(f) FROM ranked, LATERAL (
        SELECT name, file, line, base_flat, other_flat, base_cum, other_cum, flat_change, cum_change) AS f ORDER BY rank))

-- name: share_columns
pprof_format_value(base_flat, unit) AS "base flat", pprof_format_value(other_flat, unit) AS flat, flat_change AS "flat pts",
pprof_format_value(base_cum, unit) AS "base cum", pprof_format_value(other_cum, unit) AS cum, cum_change AS "cum pts"

-- name: cost_columns
_pprof.format_cost(base_flat * base_weight, cost_unit) AS "base flat",
_pprof.format_cost(other_flat * other_weight, cost_unit) AS flat,
CASE WHEN flat_change > 0 THEN '+' ELSE '' END || _pprof.format_cost(flat_change, cost_unit) AS "flat change",
_pprof.format_cost(base_cum * base_weight, cost_unit) AS "base cum",
_pprof.format_cost(other_cum * other_weight, cost_unit) AS cum,
CASE WHEN cum_change > 0 THEN '+' ELSE '' END || _pprof.format_cost(cum_change, cost_unit) AS "cum change"
