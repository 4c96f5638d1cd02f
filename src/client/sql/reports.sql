-- pgpprof export, top, diff and changes.  A user's query stands where no name of ours can hide a table.

-- name: time_ago
SELECT to_json(now() - make_interval(secs => :seconds)) #>> '{}'

-- name: convert_file
SELECT encode(pprof_to_bytea(sum(CASE WHEN :keeps_labels THEN pprof_set_labels(profile, labels) ELSE profile END)),
              'hex')
FROM pprof_import_all(:file)
WHERE :sample_type::text IS NULL OR (_pprof.chosen_sample_type(profile, :sample_type)).sample_type IS NOT NULL

-- name: converted_files
SELECT pprof_from_bytea(decode(file, 'hex')) FROM unnest(:files::text[]) AS file

-- name: merge_selection
SELECT profile, NULL::bigint AS profiles, NULL::float8 AS seconds FROM :merge(:selection, :store) AS profile

-- name: merge_with_labels
SELECT profile, NULL::bigint AS profiles, NULL::float8 AS seconds
FROM _pprof.query_with_labels(:selection, :label_names, :store) AS profile

-- name: label_names
regexp_split_to_array(btrim(:group_by), ' *, *')

-- name: merge_query
SELECT sum(profile) AS profile, count(profile) AS profiles,
       CASE WHEN count(pprof_duration(profile)) = count(profile)
            THEN extract(epoch FROM sum(pprof_duration(profile)))::float8 END AS seconds
FROM (SELECT first_column::pprof AS profile FROM (:query) AS q (first_column) OFFSET 0) AS q

-- name: side
-- The columns of _pprof.diff_side, after --focus and --ignore, which see whole stacks, and then --own.
SELECT CASE WHEN :own OR '__owner__' = ANY (:label_names)
            THEN pprof_attribute(filtered, _pprof.owner_rules_if_any(:store), keep_callees => NOT :own)
            ELSE filtered END AS profile,
       profiles, seconds, :selector::text AS selector, :since::timestamptz AS since, :until::timestamptz AS until,
       :store::name AS store, :work::float8 AS work
FROM (SELECT *, CASE WHEN coalesce(:focus, :ignore) IS NULL THEN profile
                     ELSE pprof_filter(profile, :focus, :ignore) END AS filtered
      FROM (:merged) AS merged OFFSET 0) AS merged OFFSET 0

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
summary AS (SELECT true AS is_found, :unit::text AS unit, 1 AS place, NULL::jsonb AS labels, NULL::bigint AS total),
functions AS (SELECT 1 AS place, *
              FROM pprof_query_top(:selection, :sample_type, CASE WHEN :own THEN 'own' ELSE :granularity END,
                                   :store) WITH ORDINALITY)

-- name: top_of_side
summary AS MATERIALIZED (
    SELECT g.profile IS NOT NULL AS is_found, g.*, chosen.*, row_number() OVER (ORDER BY total DESC, labels) AS place
    FROM (:side) AS side, _pprof.groups_of(side.profile, :label_names) AS g,
         _pprof.chosen_sample_type(g.profile, :sample_type) AS chosen),
functions AS (SELECT place, top.* FROM summary, pprof_top(profile, :sample_type, :granularity) WITH ORDINALITY AS top)

-- name: top_ranked
ranked AS (
    SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY place
                                                ORDER BY CASE WHEN :by_cum THEN cum_pct END DESC, ordinality) AS rank
                   FROM functions) AS numbered
    WHERE rank <= :limit::bigint OR :limit::bigint = 0)

-- name: top_table
WITH :top, :top_ranked
SELECT is_found, place,
       _pprof.group_title(:label_names, labels) || coalesce(': ' || pprof_format_value(total, unit), '') AS title,
       :function_column, pprof_format_value(flat, unit) AS flat, flat_pct AS "flat%",
       pprof_format_value(cum, unit) AS cum, cum_pct AS "cum%"
FROM summary LEFT JOIN ranked USING (place) ORDER BY place, rank

-- name: top_json
WITH :top, :top_ranked
SELECT is_found, place, labels, json_build_object(
    'sample_type', sample_type, 'unit', unit, 'total', total, 'functions', coalesce(listed, '{}')) AS json
FROM summary LEFT JOIN (
    SELECT place, array_agg(to_json(f) ORDER BY rank) AS listed
    FROM ranked, LATERAL (SELECT name, file, line, flat, flat_pct, cum, cum_pct) AS f
    GROUP BY place) AS lists USING (place)
ORDER BY place

-- name: diff
-- It is one statement, so that each side is merged once, and the table, the verdict and the
-- picture are of the same profiles.
WITH wholes AS MATERIALIZED (
    SELECT ROW(b.*)::_pprof.diff_side AS base, ROW(o.*)::_pprof.diff_side AS other FROM (:base) AS b, (:other) AS o),
groups AS MATERIALIZED (
    SELECT labels, row_number() OVER (ORDER BY labels) AS place,
           _pprof.side_in_group(base, :label_names, labels, b.profile) AS base,
           _pprof.side_in_group(other, :label_names, labels, o.profile) AS other
    FROM wholes, (SELECT g.* FROM wholes, _pprof.groups_of((base).profile, :label_names) AS g) AS b
         FULL JOIN (SELECT g.* FROM wholes, _pprof.groups_of((other).profile, :label_names) AS g) AS o USING (labels))
SELECT place, labels, _pprof.group_title(:label_names, labels) AS title, d.*
FROM groups, LATERAL (:diff_of_group) AS d ORDER BY place, rank

-- name: diff_of_group
-- "figures" keeps the profiles out of the rows that are sorted.
WITH sides AS (SELECT groups.base, groups.other),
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
SELECT rank, has_base, has_other, sample_type, per, change_pct, coalesce(other_total, 0) = 0 AS is_empty, failed,
       pprof_format_value(base_total, unit) AS base_total, pprof_format_value(other_total, unit) AS other_total,
       _pprof.format_cost(base_cost, cost_unit) AS base_cost, _pprof.format_cost(other_cost, cost_unit) AS other_cost,
       CASE WHEN :wants_svg AND coalesce(rank, 1) = 1 THEN (:diff_svg) END AS svg,
       CASE WHEN :wants_json AND coalesce(rank, 1) = 1 THEN (:diff_json) END AS json,
       :function_column, :columns
FROM figures LEFT JOIN ranked ON true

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
pprof_format_value(base_flat, unit) AS "base flat", pprof_format_value(other_flat, unit) AS flat,
flat_change AS "flat pts",
pprof_format_value(base_cum, unit) AS "base cum", pprof_format_value(other_cum, unit) AS cum, cum_change AS "cum pts"

-- name: cost_columns
_pprof.format_cost(base_flat * base_weight, cost_unit) AS "base flat",
_pprof.format_cost(other_flat * other_weight, cost_unit) AS flat,
CASE WHEN flat_change > 0 THEN '+' ELSE '' END || _pprof.format_cost(flat_change, cost_unit) AS "flat change",
_pprof.format_cost(base_cum * base_weight, cost_unit) AS "base cum",
_pprof.format_cost(other_cum * other_weight, cost_unit) AS cum,
CASE WHEN cum_change > 0 THEN '+' ELSE '' END || _pprof.format_cost(cum_change, cost_unit) AS "cum change"

-- name: changes
-- pprof_changes, with a row of no score for each group that was compared and did not change.
WITH compared AS MATERIALIZED (
    SELECT * FROM _pprof.changes(:selector, tstzrange(:base_since, :base_until), tstzrange(:since, :until),
                                 :sample_type, :selector, least(:fail_above::float8, 1), group_by => :label_names,
                                 is_sweep => true, lists_unchanged => true, store => :store) WITH ORDINALITY),
changes AS (SELECT *, dense_rank() OVER (ORDER BY labels) AS place FROM compared WHERE score IS NOT NULL),
verdict AS MATERIALIZED (
    SELECT EXISTS (TABLE compared) AS has_group,
           EXISTS (TABLE compared)
           OR EXISTS (SELECT FROM pprof_query_cost(:selector, :base_since, :base_until, :sample_type, :store)
                      WHERE profiles > 0) AS has_base,
           EXISTS (TABLE compared)
           OR EXISTS (SELECT FROM pprof_query_cost(:selection, :sample_type, :store) WHERE profiles > 0) AS has_other,
           coalesce(bool_or(c.change_pct > :fail_above), false) AS failed,
           coalesce(array_agg(to_json(c) ORDER BY ordinality), '{}') AS listed
    FROM changes, LATERAL (SELECT labels, name, called_from, base_cost, other_cost, unit, change_pct, score) AS c)
SELECT has_group, has_base, has_other, failed, place, _pprof.group_title(:label_names, labels) AS title,
       CASE WHEN row_number() OVER (ORDER BY place, ordinality) = 1
            THEN json_build_object('failed', failed, 'changes', listed) END AS json,
       CASE WHEN place IS NOT NULL
            THEN coalesce(name, '(total)') || coalesce(', from ' || nullif(called_from, name), '') END AS function,
       to_char(base_cost, :cost_digits) AS base, to_char(other_cost, :cost_digits) AS cost,
       unit, change_pct AS "change%",
       round(score::numeric, 1) AS score
FROM verdict LEFT JOIN changes ON true ORDER BY place, ordinality

-- name: cost_digits
CASE WHEN greatest(base_cost, other_cost) < 1000 THEN 'FM990.000' ELSE 'FM9999999999999999990' END
