
-- The store: what the view health says, with the reader's rights

-- The sources that sent profiles within the last day, and have now missed four intervals and five minutes.  A copy
-- from Pyroscope is meant to end.
CREATE OR REPLACE FUNCTION _pprof.silent_sources(store name) RETURNS TABLE (source_id bigint, heard_at timestamptz)
LANGUAGE pprof_store_sql STABLE SET search_path = pg_catalog, pg_temp SET jit = off SET enable_seqscan = off AS $$
    SELECT s.source_id, heard_at
    FROM (SELECT source_id FROM ONLY @store@.series
          WHERE _pprof.is_live(last_seen, present_until) AND NOT is_handed_over AND NOT labels ? '__copied__'
          GROUP BY source_id HAVING max(last_seen) < now() - interval '5 minutes') AS s,
         LATERAL (SELECT max(arrived_at), max(at), (max(at) - min(at)) / nullif(count(*) - 1, 0)
                  FROM (SELECT at, arrived_at FROM @store@.snapshots WHERE source_id = s.source_id
                        ORDER BY at DESC LIMIT 8) AS latest) AS pace (heard_at, last_at, usual)
    WHERE last_at > now() - interval '24 hours' AND usual IS NOT NULL
      AND heard_at < now() - greatest(4 * usual, '5 minutes')
$$;

CREATE OR REPLACE FUNCTION _pprof.rollup_lag(store name) RETURNS interval
LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp SET jit = off
RETURN (SELECT greatest(now() - min(greatest(_pprof.floor('1 hour', at) + interval '1 hour', arrived_at)), '0')
        FROM _pprof.first_pending(store));

CREATE OR REPLACE FUNCTION _pprof.health_part(store name, member integer)
RETURNS TABLE (
    series bigint, live_series bigint, silent_sources bigint, raw_bytes bigint, rollup_bytes bigint,
    dictionary_bytes bigint, unpacked_rows bigint, rollup_lag interval, restarts bigint, misdated_profiles bigint,
    profiles_without_cpu_time bigint, last_maintenance timestamptz, last_problem text, last_problem_at timestamptz)
LANGUAGE pprof_store_sql STABLE ROWS 1 SET jit = off AS $$
    SELECT counted.*, (SELECT count(*) FROM _pprof.silent_sources(store)),
           _pprof.storage_size('@store@.raw_unpacked', '@store@.raw_packed', '@store@.sums', '@store@.sum_parts'),
           _pprof.storage_size('@store@.rollups_unpacked', '@store@.rollups_packed', '@store@.tallies'),
           _pprof.storage_size('@store@.dictionary_parts'),
           (SELECT count(*) FROM @store@.raw_unpacked) + (SELECT count(*) FROM @store@.rollups_unpacked),
           _pprof.rollup_lag(store), seen.*, maintained_at,
           coalesce((SELECT min(message) FROM @store@.failures WHERE failed_at = last_problem_at), last_problem),
           last_problem_at
    FROM @store@.upkeep,
         (SELECT count(*), count(*) FILTER (WHERE _pprof.is_live(last_seen, present_until)) FROM ONLY @store@.series
          WHERE NOT is_handed_over) AS counted,
         (SELECT coalesce(sum(restarts), 0)::bigint, coalesce(sum(misdated), 0)::bigint,
                 coalesce(sum(without_cpu_time), 0)::bigint
          FROM @store@.sources WHERE restarts > 0 OR misdated > 0 OR without_cpu_time > 0) AS seen
$$;
