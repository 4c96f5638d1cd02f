-- What serve and scrape do for the store beside filling it.

-- name: maintenance_is_overdue
SELECT _pprof.maintenance_is_overdue(:store) AS is_overdue, extnamespace::regnamespace
FROM pg_extension WHERE extname = 'pprof'

-- name: maintain
CALL :schema.pprof_maintain(:store)

-- name: may_read_health
-- Asking first keeps a refusal at each scrape out of the server's log.
SELECT FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
WHERE nspname = :store AND relname = 'problems'
  AND has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT')

-- name: health_metrics
-- In Prometheus's text format.  Anybody may read it, so it has only numbers.
SELECT string_agg(format(E'# HELP pgpprof_store_%1$s %2$s\n# TYPE pgpprof_store_%1$s gauge\npgpprof_store_%1$s %3$s\n',
                         name, help, value), '')
       || E'# HELP pgpprof_store_problems Rows of the view problems.\n# TYPE pgpprof_store_problems gauge\n'
       || (SELECT string_agg(format(E'pgpprof_store_problems{problem="%s"} %s\n', problem, coalesce(count, 0)), '' ORDER BY problem)
           FROM unnest('{no_maintenance, cut_short, failing_step, max_series, unbounded_label, silent_service,
                         unpacked, misses_members, publication}'::text[]) AS problem
                FULL JOIN (SELECT problem, count(*) FROM :schema.problems GROUP BY 1) AS found USING (problem))
FROM (SELECT series, live_series, silent_sources, raw_bytes, rollup_bytes, dictionary_bytes, unpacked_rows, rollup_lag,
             last_maintenance, last_problem_at, restarts, misdated_profiles, profiles_without_cpu_time
      FROM :schema.health OFFSET 0) AS health,
     LATERAL (VALUES
         ('series', series::numeric, 'Series, live or not.'),
         ('live_series', live_series, 'Series that count against max_series.'),
         ('silent_sources', silent_sources, 'Sources that have stopped sending within the last day.'),
         ('raw_bytes', raw_bytes, 'Size of the raw rows.'),
         ('rollup_bytes', rollup_bytes, 'Size of the rollups.'),
         ('dictionary_bytes', dictionary_bytes, 'Size of the dictionaries.'),
         ('unpacked_rows', unpacked_rows, 'Rows that are not packed.'),
         ('rollup_lag_seconds', extract(epoch FROM rollup_lag), 'How long a row has waited to be rolled up.'),
         ('last_maintenance_timestamp_seconds', extract(epoch FROM last_maintenance), 'When maintenance last ended a round.'),
         ('last_problem_timestamp_seconds', extract(epoch FROM last_problem_at), 'When a step of maintenance last failed.'),
         ('restarts', restarts, 'Restarts seen in cumulative sources.'),
         ('misdated_profiles', misdated_profiles, 'Profiles whose time was far from the clock.'),
         ('profiles_without_cpu_time', profiles_without_cpu_time, 'CPU profiles that do not say how much time they stand for.')
     ) AS figures (name, value, help)
WHERE value IS NOT NULL
