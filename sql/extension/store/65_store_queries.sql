
-- The store: queries

-- A source's gauges count at its mean snapshot, for its share of the minutes in which any counts.
CREATE OR REPLACE FUNCTION _pprof_query(selector text, since timestamptz, until timestamptz, by_names boolean)
RETURNS pprof
LANGUAGE plpgsql STABLE AS $$
DECLARE
    plan _pprof_plan := _pprof_make_plan(selector, _pprof_range(since, until));
BEGIN
    PERFORM _pprof_check_one_type(plan);
    RETURN (
        WITH chosen AS MATERIALIZED (SELECT source_id, labels, profile, all_match
                                     FROM _pprof_rows(plan)),
        present AS (SELECT * FROM _pprof_presence(plan, NULL)
                    WHERE source_id IN (SELECT source_id FROM chosen)),
        overall AS (
            SELECT _pprof_count_minutes(range_agg(minutes)) AS minutes,
                   CASE WHEN isfinite(since) THEN since ELSE min(first_at) END AS start,
                   CASE WHEN isfinite(until) THEN until ELSE max(last_at) END AS finish
            FROM present)
        SELECT _pprof_weighted_merge(
            _pprof_matching(plan, c.profile, c.labels, c.all_match),
            (upper(p.minutes) - lower(p.minutes))::float8 / (o.minutes * p.snapshots)::float8,
            by_names, o.start, o.finish)
        FROM chosen c JOIN present p USING (source_id), overall o);
END
$$;
COMMENT ON FUNCTION _pprof_query(text, timestamptz, timestamptz, boolean) IS
    'pprof_query and pprof_query_tree';

CREATE OR REPLACE FUNCTION pprof_query(
    selector text, since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL,
    store name DEFAULT 'profiles')
RETURNS pprof
LANGUAGE plpgsql STABLE COST 1000000
SET search_path = pg_catalog, @extschema@, pg_temp SET jit = off AS $$
BEGIN
    PERFORM _pprof_enter(store);
    RETURN _pprof_query(selector, since, until, by_names => false);
END
$$;
COMMENT ON FUNCTION pprof_query(text, timestamptz, timestamptz, name) IS
    'the merged profile of a selector and a time range';

CREATE OR REPLACE FUNCTION pprof_query_tree(
    selector text, since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL,
    store name DEFAULT 'profiles')
RETURNS pprof
LANGUAGE plpgsql STABLE COST 500000
SET search_path = pg_catalog, @extschema@, pg_temp SET jit = off AS $$
BEGIN
    PERFORM _pprof_enter(store);
    RETURN _pprof_query(selector, since, until, by_names => true);
END
$$;
COMMENT ON FUNCTION pprof_query_tree(text, timestamptz, timestamptz, name) IS
    'pprof_query by function names alone';

-- A row's profile is opened only if a function, or a label on its samples, is asked about.
CREATE OR REPLACE FUNCTION _pprof_row_sums(plan _pprof_plan, type_name text, function text, group_by text[])
RETURNS TABLE (source_id bigint, at timestamptz, labels jsonb, unit text, value bigint)
LANGUAGE sql STABLE AS $$
    SELECT r.source_id, r.at, v.labels || g.series_labels,
           r.units[array_position(r.sample_types, type_name)], v.value
    FROM _pprof_rows(plan) AS r,
         LATERAL (
             SELECT (SELECT coalesce(jsonb_object_agg(key, r.labels -> key), '{}')
                     FROM unnest(group_by) AS key WHERE r.labels ? key) AS series_labels,
                    ARRAY(SELECT key FROM unnest(group_by) AS key
                          WHERE NOT r.labels ? key
                            AND (r.sample_labels ? key OR key = ANY (_pprof_span_labels()))
                    ) AS sample_keys) AS g,
         LATERAL (
             SELECT r.all_match AND function IS NULL AND g.sample_keys = '{}' AS total_will_do) AS t,
         LATERAL (
             SELECT '{}'::jsonb, r.totals[array_position(r.sample_types, type_name)]
             WHERE t.total_will_do
             UNION ALL
             SELECT * FROM _pprof_selector_sums(r.profile, plan.selector, r.labels, g.sample_keys,
                                                type_name, function)
             WHERE NOT t.total_will_do AND type_name = ANY (r.sample_types)) AS v (labels, value)
    WHERE type_name = ANY (r.sample_types)
$$;
COMMENT ON FUNCTION _pprof_row_sums(_pprof_plan, text, text, text[]) IS
    'what each row adds to each group of a timeline';

CREATE OR REPLACE FUNCTION _pprof_per_second(unit text) RETURNS float8
LANGUAGE sql IMMUTABLE
RETURN CASE unit WHEN 'nanoseconds' THEN 1e9 WHEN 'microseconds' THEN 1e6
                 WHEN 'milliseconds' THEN 1e3 ELSE 1 END;
COMMENT ON FUNCTION _pprof_per_second(text) IS 'what turns a time''s rate into seconds a second';

CREATE OR REPLACE FUNCTION pprof_timeline(
    selector text, since timestamptz, until timestamptz, step interval,
    sample_type text DEFAULT NULL, function text DEFAULT NULL, group_by text[] DEFAULT '{}',
    store name DEFAULT 'profiles')
RETURNS TABLE (
    "time" timestamptz, labels jsonb, value bigint, rate float8, unit text, profiles bigint)
LANGUAGE plpgsql STABLE COST 100000 ROWS 500
SET search_path = pg_catalog, @extschema@, pg_temp SET jit = off AS $$
DECLARE
    plan _pprof_plan;
    type_name text;
BEGIN
    PERFORM _pprof_enter(store);
    IF step <= '0' OR date_trunc('month', step) <> '0' THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('step must be a positive, fixed length, not %s', step),
            HINT = 'Months and years vary in length; count in days.';
    ELSIF array_position(group_by, NULL) IS NOT NULL THEN
        RAISE invalid_parameter_value USING MESSAGE = 'an element of group_by is null';
    END IF;
    plan := _pprof_make_plan(selector, _pprof_range(since, until), step, group_by);
    PERFORM _pprof_check_one_type(plan, group_by);
    type_name := _pprof_resolve_type(plan, sample_type);

    RETURN QUERY
    SELECT p.step_at, s.labels,
           CASE WHEN _pprof_is_gauge(type_name)
                THEN round(sum(s.value * (upper(p.minutes) - lower(p.minutes)) / p.snapshots)
                           / _pprof_count_minutes(range_agg(p.minutes)))
                ELSE sum(s.value) END::bigint,
           CASE WHEN NOT _pprof_is_gauge(type_name)
                THEN sum(s.value::float8 / nullif(p.seconds, 0)) / _pprof_per_second(s.unit) END,
           s.unit, sum(p.snapshots)::bigint
    FROM (SELECT _pprof_step_of(plan, step, r.at) AS step_at, r.source_id, r.labels, r.unit,
                 sum(r.value) AS value
          FROM _pprof_row_sums(plan, type_name, function, group_by) AS r
          GROUP BY 1, 2, 3, 4) AS s
         JOIN _pprof_presence(plan, step) AS p USING (step_at, source_id)
    GROUP BY p.step_at, s.labels, s.unit
    ORDER BY p.step_at, s.labels::text COLLATE "C", s.unit COLLATE "C";
END
$$;
COMMENT ON FUNCTION pprof_timeline(
    text, timestamptz, timestamptz, interval, text, text, text[], name) IS
    'a total, or one function''s, step by step';

-- Raw rows answer for whatever label the rollups have lost, for as long as they are there.
CREATE OR REPLACE FUNCTION _pprof_label_pairs(
    selector text, since timestamptz, until timestamptz, wanted text[])
RETURNS TABLE (name text, value text)
LANGUAGE plpgsql STABLE AS $$
DECLARE
    plan _pprof_plan := _pprof_make_plan(selector, _pprof_range(since, until), NULL, wanted);
BEGIN
    RETURN QUERY
    SELECT l.*
    FROM (SELECT DISTINCT labels, sample_labels FROM _pprof_rows(plan)) AS r,
         LATERAL (
             SELECT * FROM jsonb_each_text(r.labels)
             UNION ALL
             SELECT e.key, jsonb_array_elements_text(e.value)
             FROM jsonb_each(r.sample_labels) AS e) AS l;
END
$$;
COMMENT ON FUNCTION _pprof_label_pairs(text, timestamptz, timestamptz, text[]) IS
    'the labels of the rows that may match';

CREATE OR REPLACE FUNCTION pprof_label_names(
    selector text DEFAULT '{}', since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL,
    store name DEFAULT 'profiles')
RETURNS SETOF text
LANGUAGE plpgsql STABLE COST 100000 ROWS 10
SET search_path = pg_catalog, @extschema@, pg_temp SET jit = off AS $$
BEGIN
    PERFORM _pprof_enter(store);
    RETURN QUERY SELECT p.name FROM _pprof_label_pairs(selector, since, until, '{}') AS p
    GROUP BY p.name ORDER BY p.name COLLATE "C";
END
$$;
COMMENT ON FUNCTION pprof_label_names(text, timestamptz, timestamptz, name) IS
    'the names of the labels in a range, for a picker';

CREATE OR REPLACE FUNCTION pprof_label_values(
    name text, selector text DEFAULT '{}', since timestamptz DEFAULT NULL,
    until timestamptz DEFAULT NULL, store name DEFAULT 'profiles')
RETURNS SETOF text
LANGUAGE plpgsql STABLE COST 100000 ROWS 50
SET search_path = pg_catalog, @extschema@, pg_temp SET jit = off AS $$
DECLARE
    wanted ALIAS FOR name;
BEGIN
    PERFORM _pprof_enter(store);
    RETURN QUERY SELECT p.value
    FROM _pprof_label_pairs(selector, since, until,
                            CASE WHEN wanted <> ALL (_pprof_span_labels())
                                 THEN ARRAY[wanted] END) AS p
    WHERE p.name = wanted GROUP BY p.value ORDER BY p.value COLLATE "C";
END
$$;
COMMENT ON FUNCTION pprof_label_values(text, text, timestamptz, timestamptz, name) IS
    'the values of a label in a range, for a picker';
