
-- The store: what one source costs, so that ranges and fleets of any size compare
--
-- A cost is a sum over its *exposure*: the seconds profiled, or else the number of snapshots.

-- The snapshots and buckets of a plan's sources that have a column, also those with no matching
-- sample.  A snapshot with no duration is taken to have lasted as long as the others.
CREATE OR REPLACE FUNCTION _pprof.exposures(
    store name, plan _pprof.plan, shapes _pprof.shape[], wanted _pprof.result_column)
RETURNS TABLE (at timestamptz, source_id bigint, snapshots bigint, exposure float8, is_timed boolean)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT p.at, w.source_id, p.snapshots,
           CASE WHEN wanted.is_gauge THEN weight
                WHEN sum(seconds) OVER () > 0
                THEN seconds + untimed * sum(seconds) OVER () / sum(p.snapshots - untimed) OVER ()
                ELSE p.snapshots END,
           NOT wanted.is_gauge AND sum(seconds) OVER () > 0
    FROM _pprof.windows(store, plan) AS w,
         LATERAL (SELECT at, snapshots, untimed, seconds, weight FROM @store@._pieces
                  WHERE source_id = w.source_id AND level = w.level AND at >= w.since AND at < w.until
                    AND (w.snapshot_ids IS NULL OR snapshot_id = ANY (w.snapshot_ids))
                  OFFSET 0) AS p
    WHERE w.source_id IN (SELECT _pprof.sources_having(wanted, shapes))
$$;

-- "per" is 's', 'profile' or 'work'.  Times are in seconds, as _pprof.rate_in_seconds makes them.
CREATE OR REPLACE FUNCTION _pprof.cost_unit(wanted _pprof.result_column, per text) RETURNS text
LANGUAGE sql IMMUTABLE
RETURN (SELECT CASE WHEN (wanted).is_gauge AND per <> 'work' THEN unit
                    WHEN unit = 'seconds' AND per = 's' AND (wanted).name = 'cpu' THEN 'cores'
                    ELSE unit || '/' || per END
        FROM (SELECT CASE WHEN _pprof.unit_base((wanted).unit) = _pprof.unit_base('seconds') THEN 'seconds'
                          ELSE coalesce(nullif((wanted).unit, ''), 'count') END) AS u (unit));

-- A gauge's mean, rounded as in a timeline, or a counter's sum; and the plain sum of either, which
-- for a gauge may pass a bigint.
CREATE OR REPLACE FUNCTION _pprof.whole_of(
    store name, plan _pprof.plan, shapes _pprof.shape[], wanted _pprof.result_column,
    OUT total bigint, OUT plain_sum float8)
LANGUAGE plpgsql STABLE AS $$
DECLARE
    weights _pprof.step_weight[] := _pprof.step_weights(store, plan, shapes, wanted, NULL, 'epoch');
    sums record;
BEGIN
    SELECT * INTO sums FROM _pprof.step_sums(store, plan, wanted, weights, '{}', NULL);
    total := CASE WHEN NOT FOUND THEN 0
                  WHEN wanted.is_gauge THEN sums.whole + (sums.fraction + 1e-9 >= 0.5)::integer
                  ELSE sums.total END;
    total := coalesce(total, _pprof.out_of_range(wanted.name));
    plain_sum := CASE WHEN FOUND THEN sums.total ELSE 0 END;
    IF plain_sum IS NULL THEN
        weights := ARRAY(SELECT (source_id, since, until, snapshots, 1, 1)::_pprof.step_weight
                         FROM unnest(weights));
        SELECT weighed INTO plain_sum FROM _pprof.step_sums(store, plan, wanted, weights, '{}', NULL);
    END IF;
END
$$;

CREATE OR REPLACE FUNCTION pprof_query_cost(
    selector text, since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL,
    sample_type text DEFAULT NULL, store name DEFAULT 'profiles')
RETURNS TABLE (total bigint, unit text, cost float8, cost_unit text, profiles bigint)
LANGUAGE plpgsql STABLE COST 100000 ROWS 1 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    surveyed record := _pprof.survey(store, selector, since, until);
    wanted _pprof.result_column := (_pprof.one_column(store, surveyed.shapes, sample_type))[1];
BEGIN
    IF wanted.name IS NULL THEN
        RETURN;
    END IF;
    RETURN QUERY
    SELECT w.total, wanted.unit, _pprof.rate_in_seconds(w.plain_sum / nullif(e.exposure, 0), wanted.unit),
           _pprof.cost_unit(wanted, CASE WHEN e.is_timed THEN 's' ELSE 'profile' END), e.snapshots
    FROM _pprof.whole_of(store, surveyed.plan, surveyed.shapes, wanted) AS w,
         (SELECT sum(exposure), bool_or(is_timed), sum(snapshots)::bigint
          FROM _pprof.exposures(store, surveyed.plan, surveyed.shapes, wanted)
         ) AS e (exposure, is_timed, snapshots);
END
$$;
COMMENT ON FUNCTION pprof_query_cost(text, timestamptz, timestamptz, text, name) IS
    'the total of a selector and a time range, and what one source costs';
