
-- The store: what one source costs, so that ranges and fleets of any size compare
--
-- A cost is a sum over its *exposure*: the seconds for which a process was profiled or idle, or else the
-- number of snapshots.

-- The snapshots and buckets of a plan's sources that have a column, also those with no matching
-- sample.  A snapshot with no duration is taken to have lasted as long as the others.
CREATE OR REPLACE FUNCTION _pprof.exposures(
    store name, plan _pprof.plan, shapes _pprof.shape[], wanted _pprof.result_column)
RETURNS TABLE (at timestamptz, source_id bigint, snapshots bigint, exposure float8, is_timed boolean)
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT at, source_id, snapshots,
           CASE WHEN (wanted).is_gauge THEN weight
                ELSE coalesce(nullif(seconds, 0), snapshots * usual_seconds, snapshots) END,
           NOT (wanted).is_gauge AND usual_seconds IS NOT NULL
    FROM (SELECT *, sum(seconds) OVER () / sum(snapshots) FILTER (WHERE seconds > 0) OVER () AS usual_seconds
          FROM _pprof.piece_times(store, _pprof.narrowed(plan, shapes, wanted))) AS pieces;
END;

-- "per" is 's', 'profile' or 'work'.  Times are in seconds, as _pprof.rate_in_seconds makes them.
CREATE OR REPLACE FUNCTION _pprof.cost_unit(wanted _pprof.result_column, per text) RETURNS text
LANGUAGE sql IMMUTABLE
RETURN (SELECT CASE WHEN (wanted).is_gauge AND per <> 'work' THEN unit
                    WHEN unit = 'seconds' AND per = 's' AND (wanted).name = 'cpu' THEN 'cores'
                    ELSE unit || '/' || per END
        FROM (SELECT CASE WHEN _pprof.unit_base((wanted).unit) = _pprof.unit_base('seconds') THEN 'seconds'
                          ELSE coalesce(nullif((wanted).unit, ''), 'count') END) AS u (unit));

CREATE OR REPLACE FUNCTION pprof_query_cost(
    selector text, since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL,
    sample_type text DEFAULT NULL, store name DEFAULT 'profiles')
RETURNS TABLE (total bigint, unit text, cost float8, cost_unit text, profiles bigint)
LANGUAGE plpgsql STABLE COST 100000 ROWS 1 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    plan _pprof.plan;
    shapes _pprof.shape[];
    wanted _pprof.result_column;
BEGIN
    PERFORM _pprof.enter(store);
    plan := _pprof.with_neighbours(store, _pprof.make_plan(store, selector, _pprof.range_of(since, until)));
    shapes := _pprof.shapes(store, plan);
    PERFORM _pprof.check_shapes(store, plan, shapes);
    wanted := (_pprof.one_column(store, shapes, sample_type))[1];
    IF wanted.name IS NULL THEN
        RETURN;
    END IF;
    plan := _pprof.narrowed(plan, shapes, wanted);

    -- A counter's cost needs no guess at the newest moments, unless a process runs into the range.
    RETURN QUERY
    SELECT coalesce(totals[1], 0), wanted.unit,
           _pprof.rate_in_seconds(coalesce(means[1] / tracks, coalesce(totals[1], 0)::float8 / nullif(snapshots, 0)),
                                  wanted.unit),
           _pprof.cost_unit(wanted, CASE WHEN means[1] IS NULL THEN 'profile' ELSE 's' END), snapshots
    FROM (SELECT coalesce(sum(h.snapshots), 0)::bigint FROM _pprof.history(store, plan) AS h
          WHERE NOT is_context) AS counted (snapshots)
         LEFT JOIN _pprof.step_sums(store, plan, wanted, _pprof.steps_of(plan), '{}',
                                    CASE WHEN wanted.is_gauge OR plan.pieces <> '{}' THEN now() ELSE 'infinity' END)
         ON true;
END
$$;
COMMENT ON FUNCTION pprof_query_cost(text, timestamptz, timestamptz, text, name) IS
    'the total of a selector and a time range, and what one source costs';
