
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
                 SELECT _pprof.join_runs(runs) AS runs,
                        (1e6 * sum(seconds) / sum(snapshots))::bigint AS duration
                 FROM (
                     (SELECT runs, seconds, snapshots FROM @store@._pieces
                      WHERE source_id = s.id AND level = 'raw' AND NOT rolled_up
                        AND at < lower(plan.counted) ORDER BY at DESC LIMIT 7)
                     UNION ALL
                     SELECT runs, seconds, snapshots FROM @store@._pieces
                     WHERE source_id = s.id AND level = 'raw' AND NOT rolled_up
                       AND at >= lower(plan.counted) AND at < upper(plan.counted)
                     UNION ALL
                     (SELECT runs, seconds, snapshots FROM @store@._pieces
                      WHERE source_id = s.id AND level = 'raw' AND NOT rolled_up
                        AND at >= upper(plan.counted) ORDER BY at LIMIT 7)
                     UNION ALL
                     SELECT b.*
                     FROM unnest(plan.readings) AS r,
                          LATERAL (SELECT runs, seconds, snapshots FROM @store@._pieces
                                   WHERE source_id = s.id AND level <> 'raw' AND level = r.level
                                     AND NOT rolled_up
                                     AND at >= lower(plan.counted) - interval '96 hours'
                                     AND at < upper(plan.counted) + interval '96 hours'
                                   OFFSET 0) AS b
                 ) AS nearby) AS p
        WHERE p.runs IS NOT NULL
        ORDER BY s.id)
$$;

-- How often and how long each source was profiled in each step, as far as that lies in the plan's
-- range.  A snapshot with no duration is taken to have lasted as long as the others.
CREATE OR REPLACE FUNCTION _pprof.visits(
    store name, plan _pprof.plan, step interval, origin timestamptz DEFAULT 'epoch')
RETURNS TABLE (
    source_id bigint, since timestamptz, until timestamptz, snapshots bigint, seconds float8,
    starts_at timestamptz, ends_at timestamptz, is_delta boolean, weight float8)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT source_id, greatest(step_at, lower(plan.counted)),
           least(step_at + (SELECT make_interval(secs => extract(epoch FROM step))), upper(plan.counted)),
           snapshots::bigint, seconds * (snapshots / nullif(snapshots - untimed, 0)), starts_at, ends_at,
           is_delta, weight
    FROM (SELECT w.source_id, date_bin(step, p.at, origin) AS step_at, sum(p.snapshots::float8) AS snapshots,
                 sum(untimed::float8) AS untimed, sum(seconds) AS seconds, min(starts_at) AS starts_at,
                 max(ends_at) AS ends_at, bool_or(is_delta) AS is_delta, sum(weight) AS weight
          FROM _pprof.windows(store, plan) AS w,
               LATERAL (SELECT at, snapshots, untimed, seconds, starts_at, ends_at, is_delta, weight
                        FROM @store@._pieces
                        WHERE source_id = w.source_id AND level = w.level AND at >= w.since
                          AND at < w.until
                          AND (w.snapshot_ids IS NULL OR snapshot_id = ANY (w.snapshot_ids))
                        OFFSET 0) AS p
          GROUP BY 1, 2) AS by_step
$$;
