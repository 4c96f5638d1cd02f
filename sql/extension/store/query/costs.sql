
-- The store: what one source costs, so that ranges and fleets of any size compare
--
-- A cost is a sum over its *exposure*: the seconds for which a process was profiled or idle, or else the
-- number of snapshots.

-- Of a narrowed plan's snapshots, also those with no matching sample: the seconds, and how many say theirs.
CREATE OR REPLACE FUNCTION _pprof.exposures(store name, plan _pprof.plan)
RETURNS TABLE (seconds float8, timed numeric, untimed numeric)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT sum(seconds), sum(snapshots) FILTER (WHERE seconds > 0), sum(snapshots) FILTER (WHERE seconds = 0)
    FROM _pprof.piece_times(store, plan)
    UNION ALL
    SELECT e.* FROM unnest(plan.members) AS member, _pprof.exposures_part(store, member, plan.question) AS e
$$;

CREATE OR REPLACE FUNCTION _pprof.exposures_part(store name, member integer, question _pprof.question)
RETURNS TABLE (seconds float8, timed numeric, untimed numeric)
LANGUAGE pprof_store_sql STABLE SET jit = off
AS 'SELECT * FROM _pprof.exposures(store, (_pprof.survey_for(store, question)).plan)';

-- A snapshot with no duration is taken to have lasted as long as the others.
CREATE OR REPLACE FUNCTION _pprof.counters_exposure(store name, plan _pprof.plan) RETURNS float8
LANGUAGE sql STABLE
RETURN (SELECT coalesce(sum(seconds) + coalesce(sum(untimed), 0) * sum(seconds) / sum(timed), sum(untimed))
        FROM _pprof.exposures(store, plan));

CREATE OR REPLACE FUNCTION _pprof.snapshot_counts(store name, plan _pprof.plan)
RETURNS TABLE (snapshots numeric, has_neighbours boolean)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT sum(snapshots), plan.pieces <> '{}' FROM _pprof.history(store, plan) WHERE NOT is_context
    UNION ALL
    SELECT c.* FROM unnest(plan.members) AS member, _pprof.snapshot_counts_part(store, member, plan.question) AS c
$$;

CREATE OR REPLACE FUNCTION _pprof.snapshot_counts_part(store name, member integer, question _pprof.question)
RETURNS TABLE (snapshots numeric, has_neighbours boolean)
LANGUAGE pprof_store_sql STABLE SET jit = off
AS 'SELECT * FROM _pprof.snapshot_counts(store, (_pprof.survey_for(store, question)).plan)';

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
    FROM (SELECT coalesce(sum(c.snapshots), 0)::bigint, bool_or(c.has_neighbours)
          FROM _pprof.snapshot_counts(store, plan) AS c) AS counted (snapshots, has_neighbours)
         LEFT JOIN _pprof.step_sums(store, plan, wanted, _pprof.steps_of(plan), '{}',
                                    CASE WHEN wanted.is_gauge OR has_neighbours THEN now() ELSE 'infinity' END)
         ON true;
END
$$;
COMMENT ON FUNCTION pprof_query_cost(text, timestamptz, timestamptz, text, name) IS
    'the total of a selector and a time range, and what one source costs';
