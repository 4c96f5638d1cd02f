
-- The store: what the view problems says
--
-- All of this runs with the reader's rights, so it names only what a policy lets that see.

CREATE OR REPLACE FUNCTION _pprof.problems_part(store name, member integer)
RETURNS TABLE (problem text, tenant text, service_name text, detail text, since timestamptz)
LANGUAGE pprof_store_sql STABLE SET jit = off AS $$
    SELECT problem, labels ->> '__tenant__', labels ->> 'service_name', detail, since
    FROM (
        (SELECT DISTINCT ON (step, _pprof.service_of(labels)) 'failing_step', series_id, message, since
         FROM @store@.failures LEFT JOIN ONLY @store@.series s ON s.id = series_id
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
    ) AS p (problem, series_id, detail, since)
         LEFT JOIN LATERAL (SELECT labels FROM ONLY @store@.series WHERE id = series_id OFFSET 0) AS s ON true
$$;

-- When each live service's silent sources were last heard, and when its others were.
CREATE OR REPLACE FUNCTION _pprof.hearing_part(store name, member integer)
RETURNS TABLE (tenant text, service_name text, silent_since timestamptz, others_seen timestamptz)
LANGUAGE pprof_store_sql STABLE SET jit = off AS $$
    SELECT labels ->> '__tenant__', labels ->> 'service_name', max(heard_at),
           max(last_seen) FILTER (WHERE heard_at IS NULL)
    FROM ONLY @store@.series LEFT JOIN _pprof.silent_sources(store) USING (source_id)
    WHERE _pprof.is_live(last_seen, present_until) AND NOT is_handed_over AND NOT labels ? '__copied__' GROUP BY 1, 2
$$;

-- docs/running.md says what to do for each kind.
CREATE OR REPLACE FUNCTION _pprof.problems(store name)
RETURNS TABLE (problem text, tenant text, service_name text, detail text, since timestamptz)
LANGUAGE pprof_store_sql STABLE SET search_path = pg_catalog, pg_temp SET jit = off AS $$
    WITH runs AS MATERIALIZED (
        SELECT r.*, _pprof.was_cut_short(store, running) AS was_cut_short
        FROM _pprof.all_parts(store) AS member, _pprof.last_run(store, member) AS r)
    SELECT * FROM (
        SELECT 'no_maintenance', NULL, NULL, _pprof.maintenance_problem(store, maintained_at), maintained_at
        FROM (SELECT maintained_at FROM runs WHERE running IS NULL OR was_cut_short
              ORDER BY maintained_at NULLS FIRST LIMIT 1) AS latest
        UNION ALL
        SELECT 'cut_short', NULL, NULL,
               format('a run of maintenance was cut short, at the step "%s"; the next goes on from there', step),
               (running ->> 'at')::timestamptz
        FROM runs JOIN _pprof.maintenance_steps() ON place = (running ->> 'place')::bigint WHERE was_cut_short
        UNION ALL
        SELECT problem, tenant, service_name, detail, min(since)
        FROM _pprof.all_parts(store) AS member, _pprof.problems_part(store, member) GROUP BY 1, 2, 3, 4
        UNION ALL
        SELECT 'silent_service', tenant, service_name, 'all its sources have gone silent', max(silent_since)
        FROM _pprof.all_parts(store) AS member, _pprof.hearing_part(store, member)
        GROUP BY 2, 3 HAVING count(silent_since) > 0 AND max(others_seen) > max(silent_since) IS NOT TRUE
        UNION ALL
        SELECT 'unpacked', NULL, NULL, _pprof.unpacked_reason(store), NULL
        UNION ALL
        SELECT 'misses_members', NULL, NULL, what || ' does not see the members'' rows, or hold for them', NULL
        FROM _pprof.obstacles_to_members(store) AS what WHERE (SELECT count(*) > 1 FROM runs)
        UNION ALL
        SELECT 'publication', NULL, NULL,
               format('publication %I cannot keep a copy of the store, for which it needs all its tables and '
                      'publish_via_partition_root', name), NULL
        FROM _pprof.publications(store) WHERE NOT keeps_a_copy
    ) AS p (problem, tenant, service_name, detail, since)
    WHERE detail IS NOT NULL
$$;
