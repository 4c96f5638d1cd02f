
-- The store: what the views health and problems say
--
-- All of this runs with the reader's rights, so it names only what a policy lets that see.

-- The sources that sent profiles within the last day, and have now missed four intervals and five minutes.
CREATE OR REPLACE FUNCTION _pprof.silent_sources(store name) RETURNS TABLE (source_id bigint, heard_at timestamptz)
LANGUAGE pprof_store_sql STABLE SET search_path = pg_catalog, pg_temp SET jit = off SET enable_seqscan = off AS $$
    SELECT s.source_id, heard_at
    FROM (SELECT source_id FROM @store@.series WHERE _pprof.is_live(last_seen, present_until)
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

-- docs/running.md says what to do for each kind.
CREATE OR REPLACE FUNCTION _pprof.problems(store name)
RETURNS TABLE (problem text, tenant text, service_name text, detail text, since timestamptz)
LANGUAGE pprof_store_sql STABLE SET search_path = pg_catalog, pg_temp SET jit = off AS $$
    SELECT problem, labels ->> '__tenant__', labels ->> 'service_name', detail, since
    FROM (
        SELECT 'no_maintenance', NULL::bigint, _pprof.maintenance_problem(store, maintained_at), maintained_at
        FROM @store@.upkeep WHERE running IS NULL OR _pprof.was_cut_short(store, running)
        UNION ALL
        SELECT 'cut_short', NULL,
               format('a run of maintenance was cut short, at the step "%s"; the next goes on from there', step),
               (running ->> 'at')::timestamptz
        FROM @store@.upkeep JOIN _pprof.maintenance_steps() ON place = (running ->> 'place')::bigint
        WHERE _pprof.was_cut_short(store, running)
        UNION ALL
        (SELECT DISTINCT ON (step, _pprof.service_of(labels)) 'failing_step', series_id, message, since
         FROM @store@.failures LEFT JOIN @store@.series s ON s.id = series_id
         ORDER BY step, _pprof.service_of(labels), since)
        UNION ALL
        SELECT 'max_series', series_id,
               format('it has %s live series and the store is at its max_series, so new ones are refused', live_series),
               NULL
        FROM _pprof.crowded_services(store, 1)
        UNION ALL
        SELECT 'unbounded_label', series_id,
               format('the values of its label "%s" do not repeat, so its rollups leave that out', label), since
        FROM @store@.unbounded_labels, @store@.settings
        WHERE label <> ALL (span_labels || hourly_keep_labels || daily_keep_labels)
        UNION ALL
        SELECT 'silent_service', min(id), 'all its sources have gone silent', max(heard_at)
        FROM @store@.series LEFT JOIN _pprof.silent_sources(store) USING (source_id)
        WHERE _pprof.is_live(last_seen, present_until)
        GROUP BY labels ->> '__tenant__', labels ->> 'service_name'
        HAVING count(heard_at) > 0 AND max(last_seen) FILTER (WHERE heard_at IS NULL) > max(heard_at) IS NOT TRUE
        UNION ALL
        SELECT 'unpacked', NULL, _pprof.unpacked_reason(store), NULL
        UNION ALL
        SELECT 'publication', NULL, format('publication %I cannot keep a copy of the store, for which it needs all its '
                                           'tables and publish_via_partition_root', name), NULL
        FROM _pprof.publications(store) WHERE NOT keeps_a_copy
    ) AS p (problem, series_id, detail, since)
         LEFT JOIN LATERAL (SELECT labels FROM @store@.series WHERE id = series_id OFFSET 0) AS s ON true
    WHERE detail IS NOT NULL
$$;
