
-- The store: timelines whose steps count from any origin
--
-- A range is read in stretches.  The latest is read by the steps asked for.  Before it, no level
-- that is left fits them, so each is read by its own buckets, and those are spread over the steps.

-- "spread" is the length of the buckets, or NULL for the stretch that is read by steps.
CREATE TYPE _pprof.stretch AS (spread interval, plan _pprof.plan, shapes _pprof.shape[]);

-- An interval with no days in it, so that no time zone stretches it.
CREATE OR REPLACE FUNCTION _pprof.exact_interval(seconds numeric) RETURNS interval
LANGUAGE sql IMMUTABLE
RETURN div(seconds, 3600) * interval '1 hour' + seconds % 3600 * interval '1 second';

-- "shift" is a microsecond where steps hold their ends, and moves them and the range.
CREATE OR REPLACE FUNCTION _pprof.stretches(
    store name, selector text, asked tstzrange, step interval, origin timestamptz, shift interval,
    group_by text[])
RETURNS _pprof.stretch[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    -- A bucket lies within one step if its length divides this.
    grain interval := _pprof.exact_interval(
        gcd(extract(epoch FROM step), extract(epoch FROM origin + shift)));
    done_until timestamptz := '-infinity';
    level _pprof.level;
    part tstzrange;
    plan _pprof.plan;
    stretches _pprof.stretch[] := '{}';
BEGIN
    FOR level IN SELECT * FROM _pprof.levels(store) WHERE NOT _pprof.step_fits(length, grain)
                 ORDER BY length DESC
    LOOP
        part := asked * tstzrange(done_until, greatest(done_until, level.finer_since));
        CONTINUE WHEN level.finer_since <= done_until;
        done_until := level.finer_since;
        CONTINUE WHEN isempty(part);
        plan := _pprof.make_plan(store, selector, tstzrange(_pprof.floor(level.length, lower(part)),
                                                            _pprof.ceil(level.length, upper(part))),
                                 level.length, group_by);
        stretches := stretches || (level.length, plan, _pprof.shapes(store, plan))::_pprof.stretch;
    END LOOP;
    part := CASE WHEN isempty(asked) THEN asked
                 ELSE tstzrange(lower(asked) + shift, upper(asked) + shift) END;
    plan := _pprof.make_plan(store, selector, part * tstzrange(done_until, 'infinity'), grain, group_by);
    RETURN stretches || (NULL, plan, _pprof.shapes(store, plan))::_pprof.stretch;
END
$$;

-- What falls in a part of a bucket.  It is a difference of running totals, so the parts add up.
CREATE OR REPLACE FUNCTION _pprof.portion(amount bigint, bucket tstzrange, part tstzrange)
RETURNS numeric
LANGUAGE sql IMMUTABLE
RETURN div(amount * extract(epoch FROM upper(part) - lower(bucket)),
           extract(epoch FROM upper(bucket) - lower(bucket)))
     - div(amount * extract(epoch FROM lower(part) - lower(bucket)),
           extract(epoch FROM upper(bucket) - lower(bucket)));

-- What a stretch gives to each step, and for which part of the step.
CREATE OR REPLACE FUNCTION _pprof.parts_of_steps(
    store name, stretch _pprof.stretch, wanted _pprof.result_column, asked tstzrange, step interval,
    origin timestamptz, shift interval, function text, group_by text[])
RETURNS TABLE (
    step_at timestamptz, part tstzrange, labels jsonb, value numeric, rate float8, profiles numeric)
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF stretch.spread IS NULL THEN
        RETURN QUERY
        SELECT t.time - shift, tstzrange(t.time, t.time + step) * (stretch.plan).counted, t.labels,
               t.value::numeric, t.rate, t.profiles::numeric
        FROM _pprof.timeline(store, stretch.plan, stretch.shapes, wanted, step, function, group_by,
                             origin + shift) AS t;
        RETURN;
    END IF;
    RETURN QUERY
    SELECT at, shared, t.labels,
           CASE WHEN wanted.is_gauge THEN t.value ELSE _pprof.portion(t.value, bucket, shared) END,
           t.rate, _pprof.portion(t.profiles, bucket, shared)
    FROM _pprof.timeline(store, stretch.plan, stretch.shapes, wanted, stretch.spread, function,
                         group_by) AS t,
         _pprof.bucket_of(stretch.spread, t.time) AS bucket,
         generate_series(date_bin(step, lower(bucket * asked), origin),
                         upper(bucket * asked) - interval '1 us', step) AS at,
         LATERAL (SELECT tstzrange(at, at + step) * bucket * asked) AS s (shared);
END
$$;

-- Gauges and rates are means over the parts of a step that have data, and groups are rounded together.
CREATE OR REPLACE FUNCTION _pprof.spread_timeline(
    store name, stretches _pprof.stretch[], wanted _pprof.result_column, asked tstzrange,
    step interval, origin timestamptz, shift interval, function text, group_by text[])
RETURNS TABLE (step_at timestamptz, labels jsonb, value bigint, rate float8, profiles bigint)
LANGUAGE sql STABLE
BEGIN ATOMIC
    WITH parts AS (
        SELECT p.*, extract(epoch FROM upper(part) - lower(part)) AS seconds
        FROM unnest(stretches) AS s,
             _pprof.parts_of_steps(store, s, wanted, asked, step, origin, shift, function, group_by) AS p),
    steps AS (
        SELECT step_at, sum(seconds) AS length, sum(seconds) FILTER (WHERE has_rate) AS timed
        FROM (SELECT step_at, seconds, count(rate) > 0 AS has_rate FROM parts
              GROUP BY step_at, part, seconds) AS distinct_parts
        GROUP BY step_at),
    sums AS (
        SELECT step_at, labels, sum(rate * (seconds / timed)::float8) AS rate, sum(profiles) AS profiles,
               CASE WHEN (wanted).is_gauge THEN sum(value * seconds) / length ELSE sum(value) END AS exact
        FROM parts JOIN steps USING (step_at) GROUP BY step_at, labels, length)
    SELECT step_at, labels,
           (floor(exact) + (row_number() OVER by_fraction
                            <= round(sum(exact - floor(exact)) OVER in_step))::integer)::bigint,
           rate, profiles::bigint
    FROM sums
    WINDOW in_step AS (PARTITION BY step_at),
           by_fraction AS (in_step ORDER BY exact - floor(exact) DESC, labels);
END;

CREATE OR REPLACE FUNCTION pprof_timeline_aligned(
    selector text, since timestamptz, until timestamptz, step interval, origin timestamptz,
    edge text DEFAULT 'start', sample_type text DEFAULT NULL, function text DEFAULT NULL,
    group_by text[] DEFAULT '{}', store name DEFAULT 'profiles')
RETURNS TABLE (
    "time" timestamptz, labels jsonb, value bigint, rate float8, unit text, profiles bigint)
LANGUAGE plpgsql STABLE COST 100000 ROWS 500 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    shift interval := CASE edge WHEN 'start' THEN interval '0' WHEN 'end' THEN interval '1 us' END;
    asked tstzrange := _pprof.range_of(since, until);
    stretches _pprof.stretch[];
    shapes _pprof.shape[];
BEGIN
    PERFORM _pprof.enter(store);
    PERFORM _pprof.check_steps(step, group_by);
    IF step IS NULL OR isfinite(origin) IS NOT TRUE THEN
        RAISE invalid_parameter_value USING MESSAGE = 'step and origin must be finite, and not null';
    ELSIF shift IS NULL THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('unknown edge %s', coalesce(to_json(edge), 'null')),
            HINT = 'Use start or end.';
    END IF;
    step := _pprof.exact_interval(extract(epoch FROM step));
    -- The same steps, from an origin before the data: older date_bin errs on the other side of it.
    origin := timestamptz 'epoch' - step
        + _pprof.exact_interval(extract(epoch FROM origin) % extract(epoch FROM step));
    stretches := _pprof.stretches(store, selector, asked, step, origin, shift, group_by);
    shapes := ARRAY(SELECT unnest(s.shapes) FROM unnest(stretches) AS s);
    PERFORM _pprof.check_one_type(selector, shapes, group_by);

    RETURN QUERY
    SELECT CASE edge WHEN 'end' THEN t.step_at + step ELSE t.step_at END, t.labels, t.value, t.rate,
           c.unit, t.profiles
    FROM unnest(_pprof.columns_named(_pprof.columns_of(store, shapes), sample_type)) AS c,
         _pprof.spread_timeline(store, stretches, c, asked, step, origin, shift, function, group_by) AS t
    ORDER BY t.step_at, t.labels::text COLLATE "C", c.unit COLLATE "C";
END
$$;
COMMENT ON FUNCTION pprof_timeline_aligned(
    text, timestamptz, timestamptz, interval, timestamptz, text, text, text, text[], name) IS
    'pprof_timeline by steps from any origin, with rollups spread over steps that they do not fit';
