
-- Pyroscope's queries: time series

CREATE OR REPLACE FUNCTION _pprof.querier_spread_part(
    store name, member integer, question _pprof.question, step interval)
RETURNS void
LANGUAGE pprof_store_sql STABLE SET jit = off
AS 'SELECT _pprof.querier_check_spread(store, _pprof.plan_for(store, question), step)';

-- Rollups are spread over every step that they overlap, however little data there is.
CREATE OR REPLACE FUNCTION _pprof.querier_check_spread(store name, plan _pprof.plan, step interval) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF EXISTS (SELECT FROM _pprof.batches(store, plan) WHERE _pprof.length_of(level) / 10000 > step) THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('a step of %s seconds is too short for the rollups that are left of this range',
                             trim_scale(extract(epoch FROM step))),
            HINT = 'Start the range later, or take a longer step.';
    END IF;
    PERFORM _pprof.querier_spread_part(store, member, plan.question, step) FROM unnest(plan.members) AS member
    WHERE step < interval '24 hours' / 10000;
END
$$;

-- pprof_timeline_aligned's values, but in the id's unit, and empty where no row has its sample type.
CREATE OR REPLACE FUNCTION _pprof.querier_steps(store name, request jsonb, group_by text[])
RETURNS TABLE (labels jsonb, times timestamptz[], amounts bigint[])
LANGUAGE plpgsql STABLE AS $$
DECLARE
    type _pprof.profile_type := _pprof.querier_type(request ->> 'profileTypeID');
    steps _pprof.steps := _pprof.querier_steps_of(request, reaches_end => false);
    -- The plan may take in the whole of the days that the edges cut.
    selector text := _pprof.querier_selector(store, request, tstzrange(
        _pprof.floor('24 hours', lower(steps.range)), _pprof.floor('24 hours', upper(steps.range)) + interval '24 hours'));
    wanted _pprof.result_column := (type.sample_type, type.unit, _pprof.is_gauge(store, type.sample_type), true);
    plan _pprof.plan;
    shapes _pprof.shape[];
BEGIN
    IF selector IS NULL THEN
        RETURN;
    END IF;
    plan := _pprof.aligned_plan(store, selector, steps, group_by);
    IF (_pprof.level_left_at(store, lower(steps.range))).name IS NOT NULL THEN
        PERFORM _pprof.querier_check_spread(store, plan, steps.length);
    END IF;

    -- A counter needs no look at the rows' sample types, unless its id may stand for another name or unit.
    RETURN QUERY SELECT s.labels, s.times, totals FROM _pprof.step_sums(store, plan, wanted, steps, group_by) AS s
    WHERE NOT wanted.is_gauge AND _pprof.unit_base(type.unit) = type.unit;
    IF NOT FOUND THEN
        plan := _pprof.with_neighbours(store, plan);
        shapes := _pprof.shapes(store, plan);
        wanted := _pprof.querier_column(store, type, shapes);
        RETURN QUERY SELECT s.labels, s.times, totals
        FROM _pprof.step_sums(store, _pprof.narrowed(plan, shapes, wanted), wanted, steps, group_by,
                              CASE WHEN wanted.is_gauge THEN now() END) AS s
        WHERE wanted.name IS NOT NULL;
    END IF;
END
$$;

-- The same by the labels that clients see, which may make one group of two.
CREATE OR REPLACE FUNCTION _pprof.querier_points(store name, request jsonb)
RETURNS TABLE (labels jsonb, times timestamptz[], amounts bigint[])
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
    SELECT shown, g.times, g.amounts FROM groups g WHERE alike = 1
    UNION ALL
    SELECT shown, array_agg(at ORDER BY at), array_agg(value ORDER BY at)
    FROM (SELECT shown, at, sum(value)::bigint AS value FROM groups g, unnest(g.times, g.amounts) AS p (at, value)
          WHERE alike > 1 GROUP BY 1, 2) AS added
    GROUP BY shown;
END
$$;

-- The largest first, up to the request's limit.
CREATE OR REPLACE FUNCTION _pprof.querier_ranked(store name, request jsonb)
RETURNS TABLE (labels jsonb, times timestamptz[], amounts bigint[], place bigint)
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT ranked.*
    FROM _pprof.querier_number(request, 'limit') AS most,
         (SELECT *, row_number() OVER (ORDER BY (SELECT sum(value) FROM (SELECT unnest(amounts)) AS a (value)) DESC,
                                                _pprof.querier_pairs(labels) COLLATE "C") AS place
          FROM _pprof.querier_points(store, request)) AS ranked
    WHERE most <= 0 OR place <= most;
END;

CREATE OR REPLACE FUNCTION _pprof.querier_series_message(pairs text[], times timestamptz[], amounts bigint[])
RETURNS bytea
AS 'MODULE_PATHNAME', 'pprof_querier_series_message' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 100;

-- For each series, the times of its points that have an exemplar, and that in JSON.  A gauge's reading
-- that is taken as a step ends has no part in that step's mean, so it is an exemplar of the next.
CREATE OR REPLACE FUNCTION _pprof.querier_exemplars(store name, request jsonb)
RETURNS TABLE (labels jsonb, step_ends timestamptz[], exemplars text[])
LANGUAGE plpgsql STABLE AS $$
DECLARE
    kind text := _pprof.querier_exemplar_type(request);
    steps _pprof.steps := _pprof.querier_steps_of(request, reaches_end => false);
BEGIN
    IF kind IS NOT NULL THEN
        steps.hold_their_ends := NOT _pprof.is_gauge(store, (_pprof.querier_type(request ->> 'profileTypeID')).sample_type);
        RETURN QUERY
        SELECT c.labels, array_agg(step_end), array_agg(exemplar)
        FROM _pprof.querier_cells(store, request, _pprof.querier_question(store, request, steps), steps, kind = 'SPAN',
                                  '{}') AS c
        GROUP BY 1;
    END IF;
END
$$;

-- JSON is written as text, since jsonb would copy every point at each level around it.  The planner takes
-- an array to be short, but cannot make a nested loop of a full join.
CREATE OR REPLACE FUNCTION _pprof.querier_select_series(store name, request jsonb, takes_protobuf boolean)
RETURNS _pprof.reply
LANGUAGE plpgsql STABLE AS $$
DECLARE
    group_by text[] := _pprof.querier_list(request, 'groupBy');
    reply _pprof.reply;
BEGIN
    IF takes_protobuf AND _pprof.querier_exemplar_type(request) IS NULL THEN
        SELECT coalesce(string_agg(
            _pprof.querier_series_message(_pprof.querier_pairs(labels, group_by), times, amounts),
            '' ORDER BY place), '')
        INTO reply.message FROM _pprof.querier_ranked(store, request);
    ELSE
        SELECT format('{"series": [%s]}', string_agg(format(
                   '{"labels": %s, "points": [%s]}', _pprof.querier_json_pairs(_pprof.querier_pairs(labels, group_by)),
                   (SELECT string_agg(concat('{"value":', value, ',"timestamp":', (date_part('epoch', at) * 1000)::bigint,
                                             ',"exemplars":[' || exemplar || ']', '}'), ',' ORDER BY at)
                           FILTER (WHERE value IS NOT NULL)
                    FROM unnest(times, amounts) AS p (at, value)
                         FULL JOIN unnest(step_ends, exemplars) AS e (at, exemplar) USING (at))),
                   ',' ORDER BY place))::jsonb
        INTO reply.json
        FROM _pprof.querier_ranked(store, request) LEFT JOIN _pprof.querier_exemplars(store, request) USING (labels);
    END IF;
    RETURN reply;
END
$$;
