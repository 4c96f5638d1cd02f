
-- The store: timelines

-- For each group, its steps: their totals or a gauge's rounded means, and exact rates or means.  "tracks" is
-- how many processes are present in the range, on average.  Live ones go on until "now"; if that is
-- NULL, there are no means.
CREATE OR REPLACE FUNCTION _pprof.step_sums(
    store name, plan _pprof.plan, wanted _pprof.result_column, steps _pprof.steps, group_by text[],
    now timestamptz DEFAULT NULL, function text DEFAULT NULL)
RETURNS TABLE (
    labels jsonb, times timestamptz[], totals bigint[], means float8[], profiles bigint[], tracks float8)
AS 'MODULE_PATHNAME', 'pprof_step_sums' LANGUAGE c STABLE;

-- A member's part of that: see src/store/time/timeline.c.
CREATE OR REPLACE FUNCTION _pprof.step_cells(
    store name, plan _pprof.plan, wanted _pprof.result_column, steps _pprof.steps, group_by text[], now timestamptz,
    function text)
RETURNS TABLE (labels jsonb, cells bytea)
AS 'MODULE_PATHNAME', 'pprof_step_cells' LANGUAGE c STABLE;

-- A plan that was not narrowed needs no shapes.
CREATE OR REPLACE FUNCTION _pprof.cells_part(
    store name, member integer, question _pprof.question, wanted _pprof.result_column, steps _pprof.steps,
    group_by text[], now timestamptz, function text)
RETURNS TABLE (labels jsonb, cells bytea)
LANGUAGE pprof_store_sql STABLE SET jit = off AS $$
    SELECT * FROM _pprof.step_cells(
        store, CASE WHEN question.types IS NULL THEN _pprof.plan_for(store, question)
                    ELSE (_pprof.survey_for(store, question)).plan END, wanted, steps, group_by, now, function)
$$;

CREATE OR REPLACE FUNCTION _pprof.cells_of_members(
    store name, plan _pprof.plan, wanted _pprof.result_column, steps _pprof.steps, group_by text[], now timestamptz,
    function text)
RETURNS TABLE (labels jsonb, cells bytea)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT c.* FROM unnest(plan.members) AS member,
                    _pprof.cells_part(store, member, plan.question, wanted, steps, group_by, now, function) AS c
$$;

-- The steps of a plan, where a bucket counts in the step in which it starts.
CREATE OR REPLACE FUNCTION _pprof.steps_of(plan _pprof.plan, length interval DEFAULT NULL) RETURNS _pprof.steps
LANGUAGE sql IMMUTABLE
RETURN ((plan).asked, length, timestamptz 'epoch', false, false)::_pprof.steps;

-- Times become seconds, so that CPU reads in cores.
CREATE OR REPLACE FUNCTION _pprof.rate_in_seconds(rate float8, unit text) RETURNS float8
LANGUAGE sql IMMUTABLE
RETURN coalesce(rate / _pprof.unit_factor('seconds', unit), rate * _pprof.unit_factor(unit, 'seconds'),
                rate);

CREATE OR REPLACE FUNCTION _pprof.timeline(
    store name, plan _pprof.plan, steps _pprof.steps, sample_type text, function text, group_by text[])
RETURNS TABLE (
    "time" timestamptz, labels jsonb, value bigint, rate float8, unit text, profiles bigint)
LANGUAGE plpgsql STABLE AS $$
DECLARE
    shapes _pprof.shape[];
BEGIN
    plan := _pprof.with_neighbours(store, plan);
    shapes := _pprof.shapes(store, plan);
    PERFORM _pprof.check_shapes(store, plan, shapes, group_by);

    RETURN QUERY
    WITH sums AS MATERIALIZED (
        SELECT s.*, c.unit, row_number() OVER (ORDER BY s.labels::text COLLATE "C", c.unit COLLATE "C") AS place,
               CASE WHEN NOT c.is_gauge THEN coalesce(_pprof.unit_factor(c.unit, 'seconds'), 1) END AS to_seconds,
               coalesce(_pprof.unit_factor('seconds', c.unit), 1) AS per_second
        FROM unnest(_pprof.columns_named(_pprof.columns_of(store, shapes), sample_type)) AS c,
             _pprof.step_sums(store, _pprof.narrowed(plan, shapes, c), c, steps, coalesce(group_by, '{}'), now(),
                              function) AS s)
    SELECT p.at, p.labels, p.total, p.mean * p.to_seconds / p.per_second, p.unit, p.profiles
    FROM (SELECT unnest(times) AS at, unnest(totals) AS total, unnest(means) AS mean,
                 unnest(g.profiles) AS profiles, g.labels, g.unit, place, to_seconds, per_second
          FROM sums AS g) AS p
    WHERE (SELECT CASE WHEN shapes = '{}' OR function IS NULL OR bool_or(0 <> ANY (totals)) THEN true
                       ELSE _pprof.note_frame(store, plan, '__function__', function, false) END FROM sums)
      AND (SELECT bool_and(_pprof.note_label(store, plan, label)) FROM unnest(group_by) AS label
           WHERE EXISTS (TABLE sums) AND NOT EXISTS (SELECT FROM sums g WHERE g.labels ? label)) IS NOT FALSE
    ORDER BY p.at, place;
END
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
BEGIN
    PERFORM _pprof.enter(store);
    PERFORM _pprof.check_steps(step, group_by);
    plan := _pprof.make_plan(store, selector, _pprof.range_of(since, until), step, group_by);
    RETURN QUERY SELECT * FROM _pprof.timeline(store, plan, _pprof.steps_of(plan, step), sample_type, function, group_by);
END
$$;
COMMENT ON FUNCTION pprof_timeline(
    text, timestamptz, timestamptz, interval, text, text, text[], name) IS
    'a total, or one function''s, step by step';

-- An interval with no days in it, so that no time zone stretches it.
CREATE OR REPLACE FUNCTION _pprof.exact_interval(seconds numeric) RETURNS interval
LANGUAGE sql IMMUTABLE
RETURN div(seconds, 3600) * interval '1 hour' + seconds % 3600 * interval '1 second';

-- For steps from any origin.  A bucket lies within one step if its length divides the grain.
CREATE OR REPLACE FUNCTION _pprof.aligned_plan(store name, selector text, steps _pprof.steps, group_by text[])
RETURNS _pprof.plan
LANGUAGE plpgsql STABLE AS $$
DECLARE
    asked tstzrange := steps.range;
    grain interval := _pprof.exact_interval(gcd(extract(epoch FROM steps.length), extract(epoch FROM steps.origin)));
BEGIN
    IF steps.hold_their_ends AND NOT isempty(asked) THEN
        asked := tstzrange(lower(asked), upper(asked) + interval '1 us');
        grain := '1 us';
    END IF;
    RETURN _pprof.make_plan(store, selector, asked, grain, group_by, spreads => true);
END
$$;

CREATE OR REPLACE FUNCTION pprof_timeline_aligned(
    selector text, since timestamptz, until timestamptz, step interval, origin timestamptz,
    edge text DEFAULT 'start', sample_type text DEFAULT NULL, function text DEFAULT NULL,
    group_by text[] DEFAULT '{}', store name DEFAULT 'profiles')
RETURNS TABLE (
    "time" timestamptz, labels jsonb, value bigint, rate float8, unit text, profiles bigint)
LANGUAGE plpgsql STABLE COST 100000 ROWS 500 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    steps _pprof.steps := (_pprof.range_of(since, until), step, origin, edge = 'end', true);
BEGIN
    PERFORM _pprof.enter(store);
    PERFORM _pprof.check_steps(step, group_by);
    IF step IS NULL OR isfinite(origin) IS NOT TRUE THEN
        RAISE invalid_parameter_value USING MESSAGE = 'step and origin must be finite, and not null';
    ELSIF edge IS NULL OR edge NOT IN ('start', 'end') THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('unknown edge %s', coalesce(to_json(edge), 'null')),
            HINT = 'Use start or end.';
    END IF;
    RETURN QUERY SELECT * FROM _pprof.timeline(store, _pprof.aligned_plan(store, selector, steps, group_by), steps,
                                               sample_type, function, group_by);
END
$$;
COMMENT ON FUNCTION pprof_timeline_aligned(
    text, timestamptz, timestamptz, interval, timestamptz, text, text, text, text[], name) IS
    'pprof_timeline by steps from any origin, with rollups spread over steps that they do not fit';

