-- The store: rollups, retention and deletion.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SET TimeZone = UTC;
SET DateStyle = ISO;
SET IntervalStyle = postgres;
CREATE FUNCTION pg_temp.levels() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    RETURN format('%s raw (%s in the default partition), %s hourly, %s daily', (SELECT count(*) FROM profiles.raw), (SELECT count(*) FROM profiles.raw_default),
                  (SELECT count(*) FROM profiles.rollups WHERE level = 'hour'), (SELECT count(*) FROM profiles.rollups WHERE level = 'day'));
END $$;
CREATE FUNCTION pg_temp.undated(message text) RETURNS text LANGUAGE sql AS $$SELECT regexp_replace(message, '\d{4}-\d\d-\d\d', 'DATE', 'g')$$;

-- Profiles 5, 30 and 100 days old: raw rows stay 14 days, and hourly rollups 90.  No time zone matters.
CALL fresh_store();
SET TimeZone = 'Australia/Lord_Howe';
SELECT sum(pprof_ingest(cpu(format('a %s {"k": "x", "span_id": "s"} | b %1$s', value)), '{}', t(shift::interval)))
FROM (VALUES (1, '-5 days 10:10'), (2, '-5 days 10:50'), (4, '-30 days 10:10'), (8, '-30 days 11:10'), (16, '-100 days 10:10')) AS t (value, shift);
SELECT pg_temp.levels();
CALL pprof_maintain();
CALL pprof_maintain();
SET TimeZone = UTC;
SELECT pg_temp.levels(), shown(pprof_query_tree('process_cpu'));
SELECT level, bucket - t('0') FROM profiles.rollups ORDER BY 2;

-- A late profile counts at once, and once, before and after it is rolled up.
SELECT pprof_ingest(cpu('late 1'), '{}', t('-5 days 10:30')) + pprof_ingest(cpu('late 2'), '{}', t('-100 days 3:00'));
SELECT shown(pprof_query_tree('process_cpu'));
CALL pprof_maintain();
SELECT pg_temp.levels(), shown(pprof_query_tree('process_cpu'));

-- Edges are exact where raw rows are left.  Elsewhere a bucket counts if it starts in the range, with a warning.
SELECT shown(pprof_query_tree('process_cpu', t('-5 days 10:20'), t('-5 days 10:50')));
\set VERBOSITY sqlstate
SELECT shown(pprof_query_tree('process_cpu', t('-30 days 10:05'), t('-30 days 11:05')));
\set VERBOSITY default

-- A step or a label that the remaining level cannot answer is an error.
SELECT pg_temp.undated(error_of($$SELECT pprof_timeline('process_cpu', t('-31 days'), NULL, '5 min')$$));
SELECT pg_temp.undated(error_of($$SELECT pprof_query('process_cpu{span_id="s"}')$$));
SELECT shown(pprof_query_tree('process_cpu{span_id="s"}', t('-14 days')));

-- A month-old file that is loaded again counts once.  Once its key has gone, it is refused.
SELECT pprof_ingest(cpu('a 4 {"k": "x", "span_id": "s"} | b 4'), '{}', t('-30 days 10:10'));
UPDATE profiles.snapshots SET arrived_at = t('-15 days');
CALL pprof_maintain();
SELECT pg_temp.undated(error_of($$SELECT pprof_ingest(cpu('a 4'), '{}', t('-30 days 10:10'))$$));

-- Deleting rewrites the rows that hold other samples too, at every level.
SELECT pprof_delete('process_cpu{k="x"}', NULL, t('-5 days 10:30'));
SELECT shown(pprof_query_tree('process_cpu')), (SELECT shown(pprof_merge_tree(profile)) FROM profiles.rollups WHERE level = 'hour');
SELECT pprof_delete('process_cpu{span_id="s"}', t('-6 days'), NULL);
SELECT shown(pprof_query_tree('process_cpu')), ARRAY(SELECT pprof_label_values('k'));

-- A shorter retention drops partitions, but only after the rollups hold them.  Unused series go.
UPDATE profiles.settings SET raw_retention = '1 day';
SELECT pprof_ingest(cpu('c 1'), '{}', t('-5 days 20:00'));
CALL pprof_maintain();
SELECT pg_temp.levels(), shown(pprof_query_tree('process_cpu')), to_regclass('profiles.raw_' || to_char(t('-5 days'), 'YYYYMMDD'));
SELECT pprof_delete('{}', NULL, NULL) > 0;
CALL pprof_maintain();
SELECT pg_temp.levels(), series, rollup_lag, last_problem, last_maintenance > now() - interval '1 min' FROM profiles.health;

-- A compacted level leaves a label that it lost to the finer one.
CALL fresh_store();
UPDATE profiles.settings SET daily_granularity = 'functions', daily_keep_labels = '{kept}';
SELECT pprof_ingest(cpu('a@1 1 {"kept": "1", "lost": "1"} | a@2 2 {"kept": "1", "lost": "2"}'), '{}', t('-30 days'));
CALL pprof_maintain();
SELECT shown(pprof_query('process_cpu')), shown(pprof_query('process_cpu{lost="2"}'));

-- A rollup past the limits (here, 80,000 mappings) is compacted.  One that overflows stays raw, and blocks nothing.
CALL fresh_store();
SELECT sum(pprof_ingest(pprof_from_raw(E'Samples:\nn/count\n1:\nLocations\nMappings\n' || mappings), '{}', t('-20 days')))
FROM (SELECT string_agg(format('%s: 0x0/0x0/0x0 lib%1$s.so', i), E'\n') FROM generate_series(1, 80000) AS i GROUP BY i % 2) AS t (mappings);
SELECT sum(pprof_ingest(cpu('a 9000000000000000000'), '{}', t('-20 days') + i * interval '1 s')) FROM generate_series(1, 2) AS i;
\set VERBOSITY sqlstate
CALL pprof_maintain();
\set VERBOSITY default
SELECT pg_temp.levels(), shown(pprof_query('n')), pg_temp.undated(last_problem) FROM profiles.health;

-- Without pg_cron, scheduling says what to install.
SELECT regexp_replace(error_of('SELECT pprof_schedule()'), '-\d+-', '-N-');
