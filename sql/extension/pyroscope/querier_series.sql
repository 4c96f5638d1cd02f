
-- Pyroscope's queries: time series

CREATE OR REPLACE FUNCTION _pprof.querier_step_ms(request jsonb) RETURNS numeric
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    step numeric := _pprof.querier_number(request, 'step');
BEGIN
    IF step NOT BETWEEN 0.001 AND 1e10 THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('step must be from 0.001 to 10000000000 seconds, not %s', step);
    END IF;
    RETURN round(step * 1000);
END
$$;

-- Rollups are spread over every step that they overlap, however little data there is.
CREATE OR REPLACE FUNCTION _pprof.querier_check_spread(stretches _pprof.stretch[], step interval) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF EXISTS (SELECT FROM unnest(stretches) WHERE spread / 10000 > step AND shapes <> '{}') THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('a step of %s seconds is too short for the rollups that are left of this range',
                             trim_scale(extract(epoch FROM step))),
            HINT = 'Start the range later, or take a longer step.';
    END IF;
END
$$;

-- For each group, the steps that have rows, counted from 0, and their sums.
CREATE OR REPLACE FUNCTION _pprof.step_totals(
    store name, plan _pprof.plan, wanted _pprof.result_column, since timestamptz, group_by text[],
    step_microseconds bigint)
RETURNS TABLE (labels jsonb, steps bigint[], totals bigint[])
AS 'MODULE_PATHNAME', 'pprof_step_totals' LANGUAGE c STABLE STRICT;

-- A counter's raw rows are just added up, which spares the look at their sample types and at when each
-- source was present.  Empty where that will not do, as for an id that stands for a name with a colon.
CREATE OR REPLACE FUNCTION _pprof.querier_plain_steps(
    store name, selector text, type _pprof.profile_type, asked tstzrange, step_ms numeric, group_by text[])
RETURNS TABLE (labels jsonb, steps bigint[], totals bigint[])
LANGUAGE plpgsql STABLE AS $$
DECLARE
    shifted tstzrange := tstzrange(lower(asked) + interval '1 us', upper(asked) + interval '1 us');
BEGIN
    IF _pprof.level_left_at(store, lower(asked)) IS NULL AND NOT _pprof.is_gauge(store, type.sample_type)
       AND _pprof.unit_base(type.unit) = type.unit
       AND extract(epoch FROM upper(asked) - lower(asked)) * 1000 / step_ms < 1e9
    THEN
        RETURN QUERY SELECT * FROM _pprof.step_totals(
            store, _pprof.make_plan(store, selector, shifted, '1 us', group_by),
            (type.sample_type, type.unit, false, true), lower(shifted), group_by, (step_ms * 1000)::bigint);
    END IF;
END
$$;

-- pprof_timeline_aligned, but in the id's unit, and empty where no row has its sample type.
CREATE OR REPLACE FUNCTION _pprof.querier_steps(store name, request jsonb, group_by text[])
RETURNS TABLE (labels jsonb, times bigint[], amounts bigint[])
LANGUAGE plpgsql STABLE AS $$
DECLARE
    selector text := _pprof.querier_selector(store, request);
    type _pprof.profile_type := _pprof.querier_type(request ->> 'profileTypeID');
    span tstzrange := _pprof.querier_span(request);
    step_ms bigint := _pprof.querier_step_ms(request);
    step interval := _pprof.exact_interval(step_ms / 1000.0);
    start_ms bigint := _pprof.querier_ms(lower(span));
    asked tstzrange := tstzrange(lower(span) - step, _pprof.querier_time(
        start_ms + div(_pprof.querier_ms(upper(span)) - start_ms, step_ms) * step_ms));
    -- Before the data: older date_bin errs on the other side of its origin.
    origin timestamptz := _pprof.querier_time(start_ms % step_ms) - 2 * step;
    stretches _pprof.stretch[];
    wanted _pprof.result_column;
BEGIN
    IF selector IS NULL THEN
        RETURN;
    END IF;
    RETURN QUERY SELECT p.labels, ARRAY(SELECT start_ms + unnest(steps) * step_ms), totals
    FROM _pprof.querier_plain_steps(store, selector, type, asked, step_ms, group_by) AS p;
    IF FOUND THEN
        RETURN;
    END IF;
    stretches := _pprof.stretches(store, selector, asked, step, origin, '1 us', group_by);
    wanted := _pprof.querier_column(store, type, ARRAY(SELECT unnest(s.shapes) FROM unnest(stretches) AS s));
    IF wanted.name IS NOT NULL THEN
        PERFORM _pprof.querier_check_spread(stretches, step);
        RETURN QUERY
        SELECT t.labels, array_agg(_pprof.querier_ms(t.step_at + step) ORDER BY t.step_at),
               array_agg(t.value ORDER BY t.step_at)
        FROM _pprof.spread_timeline(store, stretches, wanted, asked, step, origin, '1 us', NULL, group_by) AS t
        GROUP BY t.labels;
    END IF;
END
$$;

-- The same by the labels that clients see, which may make one group of two.
CREATE OR REPLACE FUNCTION _pprof.querier_points(store name, request jsonb)
RETURNS TABLE (labels jsonb, times bigint[], amounts numeric[])
LANGUAGE plpgsql STABLE AS $$
DECLARE
    group_by text[] := _pprof.querier_list(request, 'groupBy');
    type_labels jsonb := _pprof.querier_type_labels(_pprof.querier_type(request ->> 'profileTypeID'));
BEGIN
    RETURN QUERY
    WITH groups AS MATERIALIZED (
        SELECT shown, s.times, s.amounts, count(*) OVER (PARTITION BY shown) AS alike
        FROM _pprof.querier_steps(store, request, _pprof.querier_stored_names(group_by)) AS s,
             _pprof.querier_shown(s.labels, type_labels, group_by) AS shown)
    SELECT shown, g.times, g.amounts::numeric[] FROM groups g WHERE alike = 1
    UNION ALL
    SELECT shown, array_agg(at ORDER BY at), array_agg(value ORDER BY at)
    FROM (SELECT shown, at, sum(value) AS value FROM groups g, unnest(g.times, g.amounts) AS p (at, value)
          WHERE alike > 1 GROUP BY 1, 2) AS added
    GROUP BY shown;
END
$$;

-- It is written as text, since jsonb would copy every point at each level around it.
CREATE OR REPLACE FUNCTION _pprof.querier_select_series(store name, request jsonb) RETURNS jsonb
LANGUAGE sql STABLE
BEGIN ATOMIC
    WITH ranked AS (
        SELECT *, row_number() OVER (ORDER BY (SELECT sum(value) FROM unnest(amounts) AS value) DESC,
                                              _pprof.querier_sort_key(labels) COLLATE "C") AS place
        FROM _pprof.querier_points(store, request))
    SELECT format('{"series": [%s]}', string_agg(format(
               '{"labels": %s, "points": [%s]}', _pprof.querier_pairs(labels, group_by),
               array_to_string(ARRAY(SELECT concat('{"value":', unnest(amounts), ',"timestamp":', unnest(times), '}')), ',')),
               ',' ORDER BY place))::jsonb
    FROM _pprof.querier_number(request, 'limit') AS most, _pprof.querier_list(request, 'groupBy') AS group_by, ranked
    WHERE most <= 0 OR place <= most;
END;
