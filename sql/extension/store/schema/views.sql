
-- Today's views of a store.  A view may gain columns at its end, and must keep all others.

-- Snapshots and buckets alike.  While an upgrade converts the buckets, it gives other expressions for their times.
CREATE OR REPLACE FUNCTION _pprof.make_pieces_view(
    store name, starts_at text DEFAULT 'lower(span)', ends_at text DEFAULT 'upper(span)', runs text DEFAULT 'runs')
RETURNS void
LANGUAGE sql SET client_min_messages = error
RETURN _pprof.execute_as(_pprof.owner(store), format($$
    CREATE OR REPLACE VIEW %1$I._pieces WITH (security_invoker) AS
    SELECT source_id, 'raw'::text AS level, id AS snapshot_id, at, rolled_up, 1::bigint AS snapshots,
           (seconds = 0 AND NOT is_delta)::integer::bigint AS untimed, seconds,
           CASE WHEN is_delta THEN at - make_interval(secs => seconds) ELSE at END AS starts_at,
           CASE WHEN is_delta THEN at ELSE at + make_interval(secs => seconds) END AS ends_at,
           is_delta, ARRAY[(at, at, 1)::_pprof.run] AS runs, 1::float8 AS weight,
           NULL::float8[] AS run_seconds, gaps_are_idle, has_window
    FROM %1$I.snapshots
    UNION ALL
    SELECT source_id, level, NULL, bucket, rolled_up, snapshots, untimed, seconds, %2$s, %3$s, is_delta, %4$s,
           coalesce(weight, snapshots), run_seconds, gaps_are_idle, has_window
    FROM %1$I.coverage$$, store, starts_at, ends_at, runs));

-- Citus would warn of each that it stays on the coordinator.
CREATE OR REPLACE FUNCTION _pprof.make_views(store name) RETURNS void
LANGUAGE pprof_store_sql SET client_min_messages = error AS $$
    -- A row is unpacked above the union, so that this comes after any join, sort and limit.
    CREATE OR REPLACE VIEW @store@._raw WITH (security_invoker) AS
    SELECT snapshot_id, series_id, at, sample_types, units, totals, default_column,
           coalesce(sample_labels, _pprof.unpack_labels(
               (SELECT _pprof.store_of('@store@.series')), 'raw', series_id, snapshot_id, at,
               (SELECT span_labels FROM @store@.settings))) AS sample_labels,
           coalesce(profile, _pprof.unpack(
               (SELECT _pprof.store_of('@store@.series')), 'raw', series_id, snapshot_id, at)) AS profile,
           bytes
    FROM (SELECT snapshot_id, series_id, at, sample_types, units, totals, default_column,
                 sample_labels, profile, pg_column_size(profile) AS bytes
          FROM @store@.raw_unpacked
          UNION ALL
          SELECT snapshot_id, series_id, at, sample_types, units, totals, default_column,
                 NULL AS sample_labels, NULL AS profile,
                 pg_column_size(samples) + coalesce(pg_column_size(details), 0) AS bytes
          FROM @store@.raw_packed) AS r;

    CREATE OR REPLACE VIEW @store@.raw WITH (security_invoker) AS
    SELECT snapshot_id, series_id, at, sample_types, units, totals, default_column, sample_labels,
           profile
    FROM @store@._raw;

    CREATE OR REPLACE VIEW @store@._rollups WITH (security_invoker) AS
    SELECT series_id, level, bucket, sample_types, units, totals, default_column,
           coalesce(sample_labels, _pprof.unpack_labels(
               (SELECT _pprof.store_of('@store@.series')), level, series_id, 0, bucket, '{}'))
               AS sample_labels,
           lost_labels,
           coalesce(profile, _pprof.unpack(
               (SELECT _pprof.store_of('@store@.series')), level, series_id, 0, bucket)) AS profile
    FROM (SELECT series_id, level, bucket, sample_types, units, totals, default_column,
                 sample_labels, lost_labels, profile
          FROM @store@.rollups_unpacked
          UNION ALL
          SELECT series_id, level, bucket, sample_types, units, totals, default_column,
                 NULL AS sample_labels, lost_labels, NULL AS profile
          FROM @store@.rollups_packed) AS r;

    CREATE OR REPLACE VIEW @store@.rollups WITH (security_invoker) AS TABLE @store@._rollups;

    CREATE OR REPLACE TRIGGER write_through INSTEAD OF INSERT OR UPDATE OR DELETE ON @store@.raw
    FOR EACH ROW EXECUTE FUNCTION _pprof.write_through();
    CREATE OR REPLACE TRIGGER write_through INSTEAD OF INSERT OR UPDATE OR DELETE ON @store@.rollups
    FOR EACH ROW EXECUTE FUNCTION _pprof.write_through();

    SELECT _pprof.make_pieces_view(store);

    CREATE OR REPLACE VIEW @store@.services WITH (security_invoker) AS
    SELECT labels ->> 'service_name' AS service_name, labels ->> '__name__' AS type,
           count(*) AS series, count(DISTINCT source_id) AS sources, max(last_seen) AS last_seen,
           coalesce(jsonb_agg(labels) FILTER (WHERE source_id IN (
               SELECT source_id FROM _pprof.silent_sources(_pprof.store_of('@store@.series')))), '[]') AS silent_sources
    FROM ONLY @store@.series
    GROUP BY 1, 2;

    CREATE OR REPLACE VIEW @store@.profile_list WITH (security_invoker) AS
    SELECT r.at AS "time", s.labels ->> 'service_name' AS service_name,
           s.labels ->> '__name__' AS type, s.labels,
           r.sample_types[r.default_column] AS sample_type, r.units[r.default_column] AS unit,
           r.totals[r.default_column] AS total, r.bytes, r.profile
    FROM @store@._raw r JOIN ONLY @store@.series s ON s.id = r.series_id;

    CREATE OR REPLACE VIEW @store@.usage_by_minute WITH (security_invoker) AS
    SELECT _pprof.floor('1 minute', r.at) AS "time", s.labels ->> 'service_name' AS service_name,
           s.labels ->> '__name__' AS type, t.sample_type, t.unit, sum(t.total) AS value,
           count(DISTINCT r.snapshot_id) AS profiles
    FROM @store@._raw r JOIN ONLY @store@.series s ON s.id = r.series_id,
         unnest(r.sample_types, r.units, r.totals) AS t (sample_type, unit, total)
    WHERE NOT _pprof.is_built_in_gauge(t.sample_type)
      AND t.sample_type NOT IN (SELECT unnest(gauge_types) FROM @store@.settings)
    GROUP BY 1, 2, 3, 4, 5
    UNION ALL
    SELECT g.time, s.service_name, s.type, g.sample_type, g.unit, g.value, g.profiles
    FROM (SELECT labels ->> 'service_name' AS service_name, labels ->> '__name__' AS type,
                 array_agg(id) AS series_ids, array_agg(DISTINCT source_id) AS source_ids
          FROM ONLY @store@.series WHERE present_until > (SELECT raw_since FROM @store@.upkeep) GROUP BY 1, 2) AS s,
         _pprof.gauges_by_minute(_pprof.store_of('@store@.series'), series_ids, source_ids) AS g;

    CREATE OR REPLACE VIEW @store@.usage_by_day WITH (security_invoker) AS
    SELECT u.time, u.seconds, u.labels ->> 'service_name' AS service_name, s.type, t.sample_type,
           u.labels ->> '__owner__' AS owner, u.flat, u.unit, u.is_settled
    FROM (SELECT _pprof.horizon('34 days') AS since, _pprof.store_of('@store@.series') AS store) AS asked,
         LATERAL (SELECT DISTINCT _pprof.one_name(type) AS type FROM _pprof.kinds(store, since)) AS s,
         format('{%s}', to_json(s.type)) AS selector,
         @extschema@.pprof_sample_types(selector, since, NULL, asked.store) AS t,
         @extschema@.pprof_usage(selector, since, now(), '1 day', '{service_name, __owner__}',
                                 sample_type => t.sample_type || ':' || t.unit, store => asked.store) AS u;

    CREATE OR REPLACE VIEW @store@.deploys WITH (security_invoker) AS
    SELECT "time", tenant, service_name, label, previous, version
    FROM _pprof.deploys(_pprof.store_of('@store@.series'), now() - interval '35 days');

    CREATE OR REPLACE VIEW @store@.recent_changes WITH (security_invoker) AS
    SELECT "time", tenant, service_name, previous, version, type, sample_type, name, called_from, base_cost, other_cost,
           unit, change_pct, score
    FROM _pprof.recent_changes(_pprof.store_of('@store@.series'));

    CREATE OR REPLACE VIEW @store@.top_functions WITH (security_invoker) AS
    SELECT s.service_name, s.type, t.name, t.flat, t.flat_pct, t.cum, t.cum_pct
    FROM _pprof.kinds(_pprof.store_of('@store@.series'), now() - interval '1 hour') AS s,
         @extschema@.pprof_query_top(
             format('{%s, service_name=%s}', to_json(s.type), to_json(coalesce(s.service_name, ''))),
             now() - interval '1 hour', store => _pprof.store_of('@store@.series')) AS t;

    CREATE OR REPLACE VIEW @store@.discards WITH (security_invoker) AS
    SELECT "time", labels, sum(profiles)::bigint AS profiles, sum(samples)::bigint AS samples,
           sum(bytes)::bigint AS bytes
    FROM _pprof.store_of('@store@.series') AS store, _pprof.all_parts(store) AS member,
         _pprof.discards_part(store, member)
    GROUP BY 1, 2;

    CREATE OR REPLACE VIEW @store@.missing_symbols WITH (security_invoker) AS
    SELECT build_id, file FROM _pprof.missing_symbols(_pprof.store_of('@store@.series'));

    CREATE OR REPLACE VIEW @store@.problems WITH (security_invoker) AS
    SELECT problem, tenant, service_name, detail, since FROM _pprof.problems(_pprof.store_of('@store@.series'));

    -- Maintenance is as late as that of the latest member.
    CREATE OR REPLACE VIEW @store@.health WITH (security_invoker) AS
    SELECT sum(series)::bigint AS series, sum(raw_bytes)::bigint AS raw_bytes,
           sum(rollup_bytes)::bigint AS rollup_bytes, max(rollup_lag) AS rollup_lag, sum(restarts)::bigint AS restarts,
           (array_agg(last_maintenance ORDER BY last_maintenance NULLS FIRST))[1] AS last_maintenance,
           (array_agg(last_problem ORDER BY last_problem_at DESC NULLS LAST))[1] AS last_problem,
           max(last_problem_at) AS last_problem_at,
           _pprof.maintenance_problem(store, (array_agg(last_maintenance ORDER BY last_maintenance NULLS FIRST))[1])
               AS maintenance_problem,
           sum(misdated_profiles)::bigint AS misdated_profiles,
           sum(profiles_without_cpu_time)::bigint AS profiles_without_cpu_time,
           _pprof.unpacked_reason(store) AS unpacked_reason, sum(dictionary_bytes)::bigint AS dictionary_bytes,
           sum(unpacked_rows)::bigint AS unpacked_rows, sum(live_series)::bigint AS live_series,
           sum(silent_sources)::bigint AS silent_sources,
           ARRAY(SELECT concat('service "' || concat(tenant || '/') || service_name || '": ', detail)
                 FROM _pprof.problems(store) ORDER BY 1) AS problems
    FROM _pprof.store_of('@store@.series') AS store, _pprof.all_parts(store) AS member,
         _pprof.health_part(store, member)
    GROUP BY store;
$$;
