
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

-- pprof_timeline_aligned, but in the id's unit, and empty where no row has its sample type.
CREATE OR REPLACE FUNCTION _pprof.querier_steps(store name, request jsonb, group_by text[])
RETURNS TABLE (at bigint, labels jsonb, value bigint)
LANGUAGE plpgsql STABLE AS $$
DECLARE
    selector text := _pprof.querier_selector(store, request);
    span tstzrange := _pprof.querier_span(request);
    step_ms numeric := _pprof.querier_step_ms(request);
    step interval := _pprof.exact_interval(step_ms / 1000);
    start_ms bigint := _pprof.querier_ms(lower(span));
    asked tstzrange := tstzrange(lower(span) - step, _pprof.querier_time(
        start_ms + div(_pprof.querier_ms(upper(span)) - start_ms, step_ms) * step_ms));
    -- Before the data: older date_bin errs on the other side of its origin.
    origin timestamptz := _pprof.querier_time(start_ms % step_ms) - 2 * step;
    stretches _pprof.stretch[];
    wanted _pprof.result_column;
BEGIN
    IF selector IS NOT NULL THEN
        stretches := _pprof.stretches(store, selector, asked, step, origin, '1 us', group_by);
        wanted := _pprof.querier_column(store, _pprof.querier_type(request ->> 'profileTypeID'),
                                        ARRAY(SELECT unnest(s.shapes) FROM unnest(stretches) AS s));
    END IF;
    IF wanted.name IS NOT NULL THEN
        PERFORM _pprof.querier_check_spread(stretches, step);
        RETURN QUERY SELECT _pprof.querier_ms(t.step_at + step), t.labels, t.value
        FROM _pprof.spread_timeline(store, stretches, wanted, asked, step, origin, '1 us', NULL, group_by) AS t;
    END IF;
END
$$;

-- The same by the labels that clients see, which may make one group of two.
CREATE OR REPLACE FUNCTION _pprof.querier_points(store name, request jsonb)
RETURNS TABLE (at bigint, labels jsonb, value numeric)
LANGUAGE plpgsql STABLE AS $$
DECLARE
    group_by text[] := _pprof.querier_list(request, 'groupBy');
    type_labels jsonb := _pprof.querier_type_labels(_pprof.querier_type(request ->> 'profileTypeID'));
BEGIN
    RETURN QUERY
    WITH groups AS MATERIALIZED (
        SELECT _pprof.querier_shown(s.labels, type_labels, group_by) AS shown, array_agg(s.at) AS times,
               array_agg(s.value) AS amounts
        FROM _pprof.querier_steps(store, request, _pprof.querier_stored_names(group_by)) AS s GROUP BY s.labels)
    SELECT p.at, shown, sum(p.value) FROM groups, unnest(times, amounts) AS p (at, value) GROUP BY 1, 2;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.querier_select_series(store name, request jsonb) RETURNS jsonb
LANGUAGE sql STABLE
BEGIN ATOMIC
    WITH ranked AS (
        SELECT labels, array_agg(at) AS times, array_agg(value) AS amounts,
               row_number() OVER (ORDER BY sum(value) DESC, _pprof.querier_sort_key(labels) COLLATE "C") AS place
        FROM _pprof.querier_points(store, request) GROUP BY labels)
    SELECT jsonb_build_object('series', coalesce(jsonb_agg(jsonb_build_object(
               'labels', _pprof.querier_pairs(labels),
               'points', (SELECT jsonb_agg(p ORDER BY p.timestamp)
                          FROM unnest(times, amounts) AS p ("timestamp", value))) ORDER BY place), '[]'))
    FROM _pprof.querier_number(request, 'limit') AS most, ranked
    WHERE most <= 0 OR place <= most;
END;
