
-- The store: timelines

-- A source that does not say how long it profiled has no rate.
CREATE OR REPLACE FUNCTION _pprof.step_weights(
    store name, plan _pprof.plan, shapes _pprof.shape[], wanted _pprof.result_column, step interval,
    origin timestamptz)
RETURNS _pprof.step_weight[]
LANGUAGE pprof_store_sql STABLE AS $$
    WITH visits AS MATERIALIZED (
        SELECT *, CASE WHEN wanted.is_gauge THEN weight ELSE coalesce(seconds, 0) END AS divisor
        FROM _pprof.visits(store, plan, step, origin)
        WHERE source_id IN (SELECT _pprof.sources_having(wanted, shapes)))
    SELECT ARRAY(
        SELECT (source_id, since, until, snapshots, coalesce(share, 0), divisor)::_pprof.step_weight
        FROM visits
             LEFT JOIN _pprof.shares(
                 _pprof.presence_around(store, plan),
                 ARRAY(SELECT (source_id, since, until)::_pprof.visit FROM visits WHERE divisor > 0),
                 NOT wanted.is_gauge AND EXISTS (SELECT FROM visits WHERE is_delta))
             USING (source_id, since)
        ORDER BY source_id, since)
$$;

CREATE OR REPLACE FUNCTION _pprof.out_of_range(sample_type text) RETURNS bigint
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RAISE numeric_value_out_of_range
        USING MESSAGE = format('the sum of sample type "%s" is out of range', sample_type);
END
$$;

-- Times become seconds, so that CPU reads in cores.
CREATE OR REPLACE FUNCTION _pprof.rate_in_seconds(rate float8, unit text) RETURNS float8
LANGUAGE sql IMMUTABLE
RETURN coalesce(rate / _pprof.unit_factor('seconds', unit), rate * _pprof.unit_factor(unit, 'seconds'),
                rate);

-- A gauge's groups are rounded together: the largest fractions go up, until they make the whole.
CREATE OR REPLACE FUNCTION _pprof.timeline(
    store name, plan _pprof.plan, shapes _pprof.shape[], wanted _pprof.result_column, step interval,
    function text, group_by text[], origin timestamptz DEFAULT 'epoch')
RETURNS TABLE ("time" timestamptz, labels jsonb, value bigint, rate float8, profiles bigint)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT coalesce(date_bin(step, since, origin), lower(plan.asked)), labels,
           CASE WHEN NOT wanted.is_gauge AND total IS NOT NULL THEN total
                WHEN wanted.is_gauge AND whole IS NOT NULL
                THEN whole + (row_number() OVER by_fraction <= sum(fraction) OVER in_step + 0.5 + 1e-9)::integer
                ELSE _pprof.out_of_range(wanted.name) END,
           CASE WHEN NOT wanted.is_gauge THEN _pprof.rate_in_seconds(weighed, wanted.unit) END,
           profiles
    FROM _pprof.step_sums(store, plan, wanted,
                          _pprof.step_weights(store, plan, shapes, wanted, step, origin),
                          coalesce(group_by, '{}'), function)
    WINDOW in_step AS (PARTITION BY since), by_fraction AS (in_step ORDER BY fraction DESC, labels)
$$;

CREATE OR REPLACE FUNCTION _pprof.check_steps(step interval, group_by text[]) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF step <= '0' OR date_trunc('month', step) <> '0' THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('step must be a positive, fixed length, not %s', step),
            HINT = 'Months and years vary in length; count in days.';
    ELSIF array_position(group_by, NULL) IS NOT NULL THEN
        RAISE invalid_parameter_value USING MESSAGE = 'an element of group_by is null';
    END IF;
END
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
    PERFORM _pprof.check_steps(step, group_by);
    plan := _pprof.make_plan(store, selector, _pprof.range_of(since, until), step, group_by);
    shapes := _pprof.shapes(store, plan);
    PERFORM _pprof.check_one_type(selector, shapes, group_by);

    RETURN QUERY
    SELECT t.time, t.labels, t.value, t.rate, c.unit, t.profiles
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
