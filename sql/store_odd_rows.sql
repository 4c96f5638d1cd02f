-- The store: one odd profile harms no other.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SET TimeZone = UTC;
SET DateStyle = ISO;
SET IntervalStyle = postgres;
\set VERBOSITY terse
CREATE FUNCTION pg_temp.totals(profile pprof) RETURNS text
RETURN (SELECT string_agg(format('%s:%s %s', sample_type, unit, total), ', ') || '; by default ' || (pprof_info(profile)).default_sample_type
        FROM pprof_totals(profile));

-- A snapshot dated next year keeps only its gauges, and the next sound one takes in its counters.
CALL fresh_store();
SELECT pprof_ingest(heap(samples), '{}', t(shift::interval), true)
FROM (VALUES ('a 10 1', '-9 min'), ('a 20 1', '400 days'), ('a 30 1', '-7 min'), ('a 40 1', '-6 min')) AS t (samples, shift);
SELECT value, round(rate::numeric, 3) AS thirty_in_three_minutes FROM pprof_timeline('memory', NULL, t('0'), NULL, 'alloc_space');

-- Nor does a first snapshot from the future, or from 1970, hold up the later ones or stretch their time.
SELECT pprof_ingest(heap(samples), jsonb_build_object('pod', pod), coalesce(t(shift::interval), first_at), true)
FROM (VALUES ('ahead', t('400 days')), ('unset', '1970-01-01 00:00:05')) AS p (pod, first_at),
     (VALUES (1, 'a 10 1', NULL), (2, 'a 20 1', '-8 min'), (3, 'a 30 1', '-7 min')) AS t (n, samples, shift) ORDER BY pod, n;
SELECT labels ->> 'pod', sum(pprof_total(profile, 'alloc_space')), max(seconds) < 600
FROM profiles.raw r JOIN profiles.series s ON s.id = series_id JOIN profiles.snapshots n ON n.id = snapshot_id WHERE labels ? 'pod' GROUP BY 1 ORDER BY 1;
SELECT misdated_profiles, restarts FROM profiles.health;

-- Nor does one that was reset to the year 2000.  A delta of unknown length is taken to be as long as the others.
SELECT count(pprof_ingest(heap(format('a %s 1', i * 600)), '{"pod": "reset"}', CASE i WHEN 0 THEN '2000-01-02' ELSE t('-9 min') + i * interval '1 min' END, true))
FROM generate_series(0, 4) AS i;
SELECT value, rate FROM pprof_timeline('{pod="reset"}', t('-1 day'), NULL, NULL, 'alloc_space');

-- A clock that is always ahead still gives deltas.
SET client_min_messages = error;
SELECT count(pprof_ingest(heap(format('a %s 1', i * 10)), '{"pod": "east"}', now() + interval '8 hours' + i * interval '1 min', true)) FROM generate_series(1, 3) AS i;
SELECT value, round(rate::numeric, 3) FROM pprof_timeline('{pod="east"}', NULL, NULL, NULL, 'alloc_space');

-- Rows that are dated far ahead get no partitions, and are found all the same.
SELECT count(pprof_ingest(cpu('a 1'), '{}', t('10 days') + i * interval '1 day')) FROM generate_series(1, 100) AS i;
RESET client_min_messages;
CALL pprof_maintain();
SELECT count(*) FILTER (WHERE tablename > to_char(t('5 days'), '"raw_"YYYYMMDD')), pprof_total(pprof_query('process_cpu'))
FROM pg_tables WHERE schemaname = 'profiles' AND tablename ~ '^raw_\d';

-- A duration of 54 years is no duration, so it spoils no rate.
CALL fresh_store();
SELECT pprof_ingest(cpu('a 5000000000', seconds), jsonb_build_object('pod', seconds::text), t('-1 hour')) FROM unnest('{10, 1700000000}'::int[]) AS seconds;
SELECT value, rate FROM pprof_timeline('process_cpu', NULL, NULL, NULL);

-- Nanoseconds that call themselves seconds would overflow every query, and are refused.
SELECT error_of($$SELECT pprof_ingest(p('a 10000000000', 'cpu:seconds'), '{}')$$);

-- As process_cpu, whatever says how gets a column of CPU time.  The rest is stored with a warning.
CALL fresh_store();
CREATE TEMP TABLE senders (pod text, profile pprof);
INSERT INTO senders VALUES
    ('go', p('a 1 1000', 'samples:count cpu:nanoseconds', 'cpu:nanoseconds')),
    ('micro', p('a 2', 'cpu:microseconds')),
    ('perf', pprof_from_perf(E'app 1 1.0: 4000 cpu-clock:ppp:\n\t1 a (app)\n')),
    ('task', pprof_from_perf(E'app 1 1.0: 8000 task-clock:u:\n\t1 a (app)\n')),
    ('timer', file_of('a 2', 'ticks:count', 'itimer:microseconds') || num(12, 8)),
    ('retyped', pprof_retype(pprof_from_folded('a 4'), 'cpu', 'nanoseconds', 8000)),
    ('folded', pprof_from_folded('a 5')),
    ('wall', file_of('a 7 7000', 'samples:count wall:nanoseconds', 'wall:nanoseconds') || num(12, 1000));
SELECT sum(pprof_ingest(profile, jsonb_build_object('__name__', 'process_cpu', 'pod', pod), t('-2 days'))),
       sum(pprof_ingest(profile, jsonb_build_object('__name__', 'process_cpu', 'pod', pod), now() - interval '1 min')) FROM senders;
CALL pprof_maintain();
SELECT profiles_without_cpu_time, last_problem FROM profiles.health;

-- A query gives the union, in the finest unit: 1000 + 2000 + 4000 + 8000 + 16000 + 32000 ns.
SELECT pg_temp.totals(q), pprof_type(q) FROM pprof_query('process_cpu', NULL, t('-1 day')) AS q;
SELECT name, flat FROM profiles.top_functions;

-- One for a sample type reads the rows that have it.
SELECT wanted, value, unit, profiles
FROM unnest('{NULL, cpu:us, wall, samples}'::text[]) AS wanted, pprof_timeline('process_cpu', NULL, t('-1 day'), NULL, wanted);

-- The default is that of most snapshots, though a stray one came last.  Units that do not convert stay apart.
CALL fresh_store();
SELECT sum(pprof_ingest(p('a 1', types), '{"__name__": "t"}', t(minute * interval '-1 min')))
FROM (VALUES (3, 'work:seconds'), (2, 'work:ms'), (1, 'work:count')) AS t (minute, types);
SELECT pg_temp.totals(q), pprof_total(q) FROM pprof_query('t') AS q;
SELECT value, unit FROM pprof_timeline('t', NULL, NULL, NULL, 'work');

-- Node's heap is beside Go's.  Each gauge is the mean over the time of the sources that have it.
SELECT sum(pprof_ingest(profile, jsonb_build_object('pod', pod), t(shift::interval), false))
FROM (VALUES ('go', heap('a 1 100'), '-9 min'), ('go', heap('a 1 100'), '-8 min'), ('node', p('b 3 30', 'objects:count space:bytes'), '-1 min')) AS t (pod, profile, shift);
SELECT pg_temp.totals(pprof_query('memory'));

-- A source may start with an empty profile, and send several sets of sample types, each with its own baseline.
CALL fresh_store();
SELECT pprof_ingest(profile, '{"__name__": "memory"}', t(minute * interval '-1 min'), true)
FROM (VALUES (9, strings('')::pprof), (8, p('a 10', 'alloc_space:bytes')), (8, p('a 50', 'inuse_space:bytes')), (7, p('a 1', 'alloc_objects:count')),
             (6, p('a 15', 'alloc_space:bytes')), (6, p('a 70', 'inuse_space:bytes')), (5, p('a 3', 'alloc_objects:count'))) AS t (minute, profile);
CALL pprof_maintain();
SELECT pg_temp.totals(pprof_query('memory')), restarts, last_problem FROM profiles.health;

-- More sample types than a profile can have: the rarest give way.
SELECT count(pprof_ingest(p('a 1', 'odd' || i || ':count'), '{"__name__": "memory"}', t('-1 min'))) FROM generate_series(1, 70) AS i;
SELECT pprof_total(q), cardinality((pprof_info(q)).sample_types) FROM pprof_query('memory') AS q;

-- Rollups leave out Datadog's span labels, and those that the settings name.  Raw rows answer for them.
CALL fresh_store();
UPDATE profiles.settings SET span_labels = '{request}';
SELECT pprof_ingest(pprof_agg('{a}', 1, jsonb_build_object('span id', i::text, 'local root span id', i, 'request', i::text, 'k', 'v')), '{}', t('-2 days'))
FROM generate_series(1, 10000) AS i;
CALL pprof_maintain();
SELECT level, shown(profile), lost_labels FROM profiles.rollups ORDER BY 1;
SELECT ARRAY(SELECT pprof_label_names()), (SELECT pg_column_size(sample_labels) < 200 FROM profiles.raw);

-- That holds for the rows already stored, whatever the settings say later.
UPDATE profiles.settings SET span_labels = '{}';
SELECT pprof_total(pprof_query(selector)) FROM unnest(ARRAY['{"span id"="7"}', '{request=~"1?7"}', '{request=""}']) AS selector;
