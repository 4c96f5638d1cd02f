
-- The store: timelines

-- What each source adds to each group in each step.  A row's profile is opened only if a function,
-- or a label on its samples, is asked about.
CREATE OR REPLACE FUNCTION _pprof.step_sums(
    store name, plan _pprof.plan, shapes _pprof.shape[], wanted _pprof.result_column, step interval,
    function text, group_by text[])
RETURNS TABLE (source_id bigint, during tstzrange, labels jsonb, value numeric)
LANGUAGE pprof_store_sql STABLE AS $$
    WITH places AS MATERIALIZED (
        SELECT * FROM (SELECT DISTINCT source_id, sample_types, units FROM unnest(shapes)) AS s,
                      _pprof.place_of(wanted, sample_types, units))
    SELECT source_id, _pprof.step_of(plan.counted, step, r.at), v.labels || g.series_labels,
           sum(v.value::numeric * factor)
    FROM _pprof.rows(store, plan) AS r JOIN places USING (source_id, sample_types, units),
         LATERAL (
             SELECT coalesce(jsonb_object_agg(key, r.labels -> key) FILTER (WHERE r.labels ? key),
                             '{}') AS series_labels,
                    array_agg(key) FILTER (
                        WHERE NOT r.labels ? key
                          AND (r.sample_labels ? key OR _pprof.is_unlisted_label(key))) AS sample_keys
             FROM unnest(group_by) AS key) AS g,
         LATERAL (SELECT r.all_match AND function IS NULL AND g.sample_keys IS NULL) AS t (total_will_do),
         LATERAL (
             SELECT '{}'::jsonb, r.totals[place] WHERE total_will_do
             UNION ALL
             SELECT * FROM _pprof.selector_sums(
                 r.profile, plan.selector, r.labels, coalesce(g.sample_keys, '{}'),
                 wanted.name || ':' || units[place], function)
             WHERE NOT total_will_do) AS v (labels, value)
    GROUP BY 1, 2, 3
$$;

-- A source's part of a gauge or of a rate is its sum in the step, times its share, over the divisor.
-- One that does not say how long it profiled has no rate.
CREATE OR REPLACE FUNCTION _pprof.step_weights(
    store name, plan _pprof.plan, shapes _pprof.shape[], wanted _pprof.result_column, step interval)
RETURNS TABLE (source_id bigint, during tstzrange, snapshots numeric, share float8, divisor float8)
LANGUAGE pprof_store_sql STABLE AS $$
    WITH visits AS MATERIALIZED (
        SELECT *, CASE WHEN wanted.is_gauge THEN snapshots ELSE nullif(seconds, 0) END AS divisor
        FROM _pprof.visits(store, plan, step)
        WHERE source_id IN (SELECT _pprof.sources_having(wanted, shapes)))
    SELECT v.source_id, during, snapshots, share, divisor
    FROM visits v
         LEFT JOIN _pprof.shares(
             _pprof.presence_around(store, plan),
             ARRAY(SELECT (source_id, lower(during), upper(during))::_pprof.visit FROM visits
                   WHERE divisor IS NOT NULL),
             NOT wanted.is_gauge AND EXISTS (SELECT FROM visits WHERE is_delta)) AS s
         ON s.source_id = v.source_id AND s.since = lower(during)
$$;

-- Times become seconds, so that CPU reads in cores.
CREATE OR REPLACE FUNCTION _pprof.rate_in_seconds(rate float8, unit text) RETURNS float8
LANGUAGE sql IMMUTABLE
RETURN coalesce(rate / _pprof.unit_factor('seconds', unit), rate * _pprof.unit_factor(unit, 'seconds'),
                rate);

-- A gauge's groups are rounded together: the largest fractions go up, until they make the whole.
CREATE OR REPLACE FUNCTION _pprof.timeline(
    store name, plan _pprof.plan, shapes _pprof.shape[], wanted _pprof.result_column, step interval,
    function text, group_by text[])
RETURNS TABLE ("time" timestamptz, labels jsonb, value numeric, rate float8, profiles bigint)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT coalesce(_pprof.floor(step, lower(during)), lower(plan.asked)), labels,
           CASE WHEN NOT wanted.is_gauge THEN total
                WHEN row_number() OVER by_fraction
                     <= round(round(sum(weighed - floor(weighed)) OVER in_step, 9))
                THEN floor(weighed) + 1 ELSE floor(weighed) END,
           CASE WHEN NOT wanted.is_gauge THEN _pprof.rate_in_seconds(rate, wanted.unit) END,
           profiles
    FROM (SELECT during, labels, sum(value) AS total, sum(value * share / divisor) AS rate,
                 sum(value * share::numeric / snapshots) AS weighed, sum(snapshots)::bigint AS profiles
          FROM _pprof.step_sums(store, plan, shapes, wanted, step, function, group_by)
               JOIN _pprof.step_weights(store, plan, shapes, wanted, step) USING (source_id, during)
          GROUP BY during, labels) AS groups
    WINDOW in_step AS (PARTITION BY during),
           by_fraction AS (in_step ORDER BY weighed - floor(weighed) DESC, labels)
$$;

CREATE OR REPLACE FUNCTION pprof_timeline(
    selector text, since timestamptz, until timestamptz, step interval,
    sample_type text DEFAULT NULL, function text DEFAULT NULL, group_by text[] DEFAULT '{}',
    store name DEFAULT 'profiles')
RETURNS TABLE (
    "time" timestamptz, labels jsonb, value bigint, rate float8, unit text, profiles bigint)
LANGUAGE plpgsql STABLE COST 100000 ROWS 500 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    plan _pprof.plan;
    shapes _pprof.shape[];
BEGIN
    PERFORM _pprof.enter(store);
    IF step <= '0' OR date_trunc('month', step) <> '0' THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('step must be a positive, fixed length, not %s', step),
            HINT = 'Months and years vary in length; count in days.';
    ELSIF array_position(group_by, NULL) IS NOT NULL THEN
        RAISE invalid_parameter_value USING MESSAGE = 'an element of group_by is null';
    END IF;
    plan := _pprof.make_plan(store, selector, _pprof.range_of(since, until), step, group_by);
    shapes := _pprof.shapes(store, plan);
    PERFORM _pprof.check_one_type(selector, shapes, group_by);

    RETURN QUERY
    SELECT t.time, t.labels, t.value::bigint, t.rate, c.unit, t.profiles
    FROM unnest(_pprof.columns_named(_pprof.columns_of(store, shapes), sample_type)) AS c,
         _pprof.timeline(store, plan, shapes, c, step, function, group_by) AS t
    ORDER BY t.time, t.labels::text COLLATE "C", c.unit COLLATE "C";
END
$$;
COMMENT ON FUNCTION pprof_timeline(
    text, timestamptz, timestamptz, interval, text, text, text[], name) IS
    'a total, or one function''s, step by step';

-- For the view usage_by_minute: a gauge of some series, in a minute in which they come and go.
CREATE OR REPLACE FUNCTION _pprof.gauge_in_minute(
    store name, series_ids bigint[], source_ids bigint[], sample_type text, unit text,
    minute timestamptz)
RETURNS numeric
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    plan _pprof.plan := _pprof.make_plan(store, '{}', 'empty');
BEGIN
    plan.series_ids := series_ids;
    plan.source_ids := source_ids;
    plan.asked := _pprof.bucket_of('1 minute', minute);
    plan.counted := plan.asked;
    plan.edges := multirange(plan.asked);
    RETURN (SELECT value FROM _pprof.timeline(store, plan, _pprof.shapes(store, plan),
                                              (sample_type, unit, true, true), NULL, NULL, '{}'));
END
$$;
