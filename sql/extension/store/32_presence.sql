
-- The store: when a plan's sources were present
--
-- A gauge or a rate is the sum over sources, averaged over the time in which any is present.

-- The runs of each source in and around a plan's range, since an edge must not end one.  Those
-- that no coarser bucket holds are of every snapshot, and of none twice.
CREATE OR REPLACE FUNCTION _pprof.presence_around(store name, plan _pprof.plan)
RETURNS _pprof.presence[]
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT ARRAY(
        SELECT (s.id, p.runs, p.duration)::_pprof.presence
        FROM unnest(plan.source_ids) AS s (id),
             LATERAL (
                 SELECT _pprof.join_runs((piece).runs) AS runs,
                        (1e6 * sum((piece).seconds) / sum((piece).snapshots))::bigint AS duration
                 FROM (
                     (SELECT piece FROM @store@._pieces
                      WHERE source_id = s.id AND level = 'raw' AND NOT rolled_up
                        AND at < lower(plan.counted) ORDER BY at DESC LIMIT 7)
                     UNION ALL
                     SELECT piece FROM @store@._pieces
                     WHERE source_id = s.id AND level = 'raw' AND NOT rolled_up
                       AND at >= lower(plan.counted) AND at < upper(plan.counted)
                     UNION ALL
                     (SELECT piece FROM @store@._pieces
                      WHERE source_id = s.id AND level = 'raw' AND NOT rolled_up
                        AND at >= upper(plan.counted) ORDER BY at LIMIT 7)
                     UNION ALL
                     SELECT b.piece
                     FROM unnest(plan.readings) AS r,
                          LATERAL (SELECT piece FROM @store@._pieces
                                   WHERE source_id = s.id AND level <> 'raw' AND level = r.level
                                     AND NOT rolled_up
                                     AND at >= lower(plan.counted) - interval '96 hours'
                                     AND at < upper(plan.counted) + interval '96 hours'
                                   OFFSET 0) AS b
                 ) AS nearby) AS p
        WHERE p.runs IS NOT NULL
        ORDER BY s.id)
$$;

-- The step that holds a time, as far as it lies in the plan's range.
CREATE OR REPLACE FUNCTION _pprof.step_of(counted tstzrange, step interval, at timestamptz)
RETURNS tstzrange
LANGUAGE sql STABLE
RETURN CASE WHEN step IS NULL THEN counted
    ELSE counted * _pprof.bucket_of(make_interval(secs => extract(epoch FROM step)), at) END;

-- How often and how long each source was profiled in each step.  A snapshot with no duration is
-- taken to have lasted as long as the others.
CREATE OR REPLACE FUNCTION _pprof.visits(store name, plan _pprof.plan, step interval)
RETURNS TABLE (
    source_id bigint, during tstzrange, snapshots numeric, seconds float8, span tstzrange,
    is_delta boolean)
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT source_id, _pprof.step_of((plan).counted, step, at), sum(snapshots),
           sum(seconds) * (sum(snapshots) / nullif(sum(snapshots - untimed), 0))::float8,
           tstzrange(min(lower(span)), max(upper(span)), '[]'), bool_or(is_delta)
    FROM _pprof.pieces(store, plan)
    GROUP BY 1, 2;
END;
