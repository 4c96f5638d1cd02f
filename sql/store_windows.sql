-- The store: a profile is an interval, and a steady fleet reads as steady.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SET TimeZone = UTC;
SET DateStyle = ISO;
SET IntervalStyle = postgres;
CALL fresh_store();

-- A process of one core and 100 bytes, which profiles all the time.  Times are seconds from a midnight.
CREATE FUNCTION pg_temp.at(seconds float8) RETURNS timestamptz RETURN t('-2 days') + seconds * interval '1 s';
CREATE FUNCTION pg_temp.run(service text, pod text, every int, born timestamptz, died timestamptz, worker int DEFAULT 0, gaps text DEFAULT '')
RETURNS void LANGUAGE sql AS $$
    SELECT count(pprof_ingest(profile, jsonb_build_object('service_name', service, 'pod', pod, '__gaps__', gaps), at))
    FROM generate_series(born, died - every * interval '1 s', every * interval '1 s') AS at,
         unnest(ARRAY[cpu(format('w%s %s', worker, every * 1000000000::bigint), every), p('a 100', 'inuse_space:bytes')]) AS profile
$$;
CREATE FUNCTION pg_temp.line(type text, service text, since timestamptz, until timestamptz, step interval) RETURNS text
RETURN (SELECT format('%s steps of %s', count(*), string_agg(DISTINCT trim_scale(round(coalesce(rate, value)::numeric, 3))::text, ', '))
        FROM pprof_timeline(format('%s{service_name="%s"}', type, service), since, until, step));

-- Twenty pods upload each minute, each at its own moment.
SELECT count(pg_temp.run('staggered', pod::text, 60, pg_temp.at(3 * pod), pg_temp.at(3 * pod + 600))) FROM generate_series(0, 19) AS pod;
SELECT pg_temp.line(type, 'staggered', pg_temp.at(120), pg_temp.at(480), '15 s') FROM unnest('{process_cpu, memory}'::text[]) AS type;

-- They all count in a range in which only half upload, in one in which none does, and in a step that an edge cuts short.
SELECT pprof_total(pprof_query('memory{service_name="staggered"}', pg_temp.at(since), pg_temp.at(until)))
FROM (VALUES (300, 330), (301, 302)) AS t (since, until);
SELECT pg_temp.line('process_cpu', 'staggered', pg_temp.at(177), pg_temp.at(300), '1 min');
SELECT * FROM pprof_query_cost('process_cpu{service_name="staggered"}', pg_temp.at(301), pg_temp.at(302));
SELECT DISTINCT value FROM profiles.usage_by_minute
WHERE service_name = 'staggered' AND type = 'memory' AND "time" BETWEEN pg_temp.at(60) AND pg_temp.at(540);

-- A counter's value and profiles are those timed in the step, and a query takes whole profiles.
SELECT FROM pg_temp.run('long', 'a', 30, pg_temp.at(0), pg_temp.at(60));
SELECT "time" - pg_temp.at(0), value / 1000000000, rate, profiles FROM pprof_timeline('process_cpu{service_name="long"}', NULL, NULL, '15 s');
SELECT pprof_query('process_cpu{service_name="long"}', pg_temp.at(10), pg_temp.at(20));

-- With no step and no start, the time is the data's first.
SELECT "time" - pg_temp.at(0), rate FROM pprof_timeline('process_cpu{service_name="long"}', NULL, NULL, NULL);

-- Workers that share their labels add up, and a cost is one worker's.  Two of the four stop after five minutes.
SELECT count(pg_temp.run('workers', 'a', 10, pg_temp.at(worker / 50.0), pg_temp.at(worker / 50.0 + 300 * (1 + worker % 2)), worker))
FROM generate_series(0, 3) AS worker;

-- So do more of them than a tenth of a window can tell apart.
SELECT count(pg_temp.run('many', 'a', 10, pg_temp.at(worker / 2.0), pg_temp.at(worker / 2.0 + 300), worker)) FROM generate_series(0, 19) AS worker;

-- Where gaps are idle, 5 seconds of each 30 are a sixth of a core.  Where they are not, the rate holds.
SELECT count(pprof_ingest(cpu('a 5000000000', 5), jsonb_build_object('service_name', gaps, '__gaps__', gaps), pg_temp.at(second)))
FROM generate_series(0, 3600, 30) AS second, unnest('{idle, unprofiled}'::text[]) AS gaps;

-- Rollups give the same.
CREATE TEMP VIEW lines AS
SELECT service, (SELECT string_agg(round(rate::numeric, 2)::text, ' ')
                 FROM pprof_timeline_aligned(selector, pg_temp.at(since), pg_temp.at(until), step::interval, pg_temp.at(since))) AS rates,
       (SELECT round(cost::numeric, 2) FROM pprof_query_cost(selector, pg_temp.at(0), pg_temp.at(3600))) AS cost
FROM (VALUES ('workers', 60, 540, '2 min'), ('many', 60, 240, '1 min'), ('idle', 0, 3600, '30 min'), ('unprofiled', 0, 3600, '30 min'))
     AS t (service, since, until, step), format('process_cpu{service_name="%s"}', service) AS selector;
TABLE lines;
SELECT rate FROM pprof_timeline('process_cpu{service_name="idle"}', pg_temp.at(10), pg_temp.at(20), NULL);

-- A span is found by its own times in the profile that was being taken, but not in a gap.
SELECT pprof_ingest(cpu('a 7 {"span_id": "s"} | b 1', 30), '{"service_name": "span"}', pg_temp.at(0)),
       pprof_ingest(cpu('b 1', 30), '{"service_name": "span"}', pg_temp.at(60));
SELECT shown(pprof_query('process_cpu{span_id="s"}', pg_temp.at(since), pg_temp.at(since + 1))) FROM unnest('{15, 45}'::int[]) AS since;

-- A timeline with more rows than the limit is refused at once.
SELECT error_of($$SELECT FROM pprof_timeline('process_cpu{service_name="idle"}', NULL, NULL, '1 us')$$);

UPDATE profiles.settings SET raw_retention = '0';
CALL pprof_maintain();
TABLE lines;

-- Late windows in the idle gaps of a rollup are the same process's: 14 of 5 seconds in 55 minutes and 5 seconds.
CREATE FUNCTION pg_temp.idle(seconds int[]) RETURNS bigint
RETURN (SELECT count(pprof_ingest(cpu('a 5000000000', 5), '{"service_name": "late", "__gaps__": "idle"}', pg_temp.at(second)))
        FROM unnest(seconds) AS second);
CREATE TEMP VIEW late_cost AS SELECT round((70 / cost)::numeric, -2) AS seconds FROM pprof_query_cost('process_cpu{service_name="late"}');
UPDATE profiles.settings SET raw_retention = '1 week';
SELECT pg_temp.idle(ARRAY(SELECT generate_series(0, 3300, 300)));
CALL pprof_maintain();
SELECT pg_temp.idle('{100, 3100}');
TABLE late_cost;
CALL pprof_maintain();
TABLE late_cost;

-- Two workers are three seconds apart.  Three times, an upload of each is late, and they still read as two.
CREATE FUNCTION pg_temp.pair(are_late boolean) RETURNS bigint
RETURN (SELECT count(pprof_ingest(cpu('a 10000000000'), '{"service_name": "pair"}', pg_temp.at(second)))
        FROM generate_series(0, 210, 10) AS round, unnest(ARRAY[round, round + 3]) AS second
        WHERE (second IN (53, 60, 103, 110, 153, 160)) = are_late);
SELECT pg_temp.pair(false);
CALL pprof_maintain();
SELECT pg_temp.pair(true);
SELECT round(rate::numeric, 1) FROM unnest('{3600, 86400}'::int[]) AS until,
     pprof_timeline('process_cpu{service_name="pair"}', pg_temp.at(0), pg_temp.at(until), NULL);

-- A gauge that is timed at its end reads the same, however the lengths of its windows vary.
SELECT count(pprof_pyroscope_ingest(
    jsonb_build_object('name', 'jitter', 'spyName', 'gospy', 'format', 'pprof', 'from', (epoch + since)::text, 'until', (epoch + until)::text),
    file_of('a 100', 'inuse_space:bytes') || num(9, (epoch + until) * 1000000000)))
FROM (VALUES (0, 10), (10, 20), (20, 32), (32, 40), (40, 50), (50, 60)) AS t (since, until),
     CAST(extract(epoch FROM pg_temp.at(0)) AS bigint) AS epoch;
SELECT pg_temp.line('memory', 'jitter', pg_temp.at(10), pg_temp.at(60), '5 s');

-- Workers that are less than a tenth of a window apart each keep their own track.
SELECT count(pg_temp.run('close', 'a', 10, pg_temp.at(0.8 * worker), pg_temp.at(0.8 * worker + 300), worker)) FROM generate_series(0, 3) AS worker;
SELECT pg_temp.line('process_cpu', 'close', pg_temp.at(60), pg_temp.at(240), '5 s');

-- A gauge that is timed at its start is overdue two intervals after its window, as a counter is.
SELECT count(pprof_pyroscope_ingest(
    jsonb_build_object('name', 'due', 'spyName', 'pyspy', 'format', 'pprof', 'from', since::text, 'until', (since + 60)::text),
    file_of('a 100', 'inuse_space:bytes')))
FROM CAST(extract(epoch FROM now()) AS bigint) AS epoch, generate_series(epoch - 305, epoch - 125, 60) AS since;
SELECT value FROM pprof_timeline('memory{service_name="due"}', now() - interval '5 s', now(), NULL);

-- Six pods are taking their newest profiles.  One that is overdue no longer counts, and no step lies ahead.
BEGIN;
SELECT count(pg_temp.run('live', pod::text, 15, now() - interval '5 min' - pod * interval '2 s', now())) FROM generate_series(1, 6) AS pod;
SELECT FROM pg_temp.run('live', 'stopped', 15, now() - interval '10 min', now() - interval '2 min');
SELECT type, string_agg(round(coalesce(rate, value))::text, ' ')
FROM unnest('{process_cpu, memory}'::text[]) AS type,
     pprof_timeline_aligned(format('%s{service_name="live"}', type), now() - interval '21 s', NULL, '5 s', now() - interval '1 s')
GROUP BY type ORDER BY type;
COMMIT;

-- A range with no end stops at now: one core for 30 s and none for 30 s are half a core.
BEGIN;
SELECT count(pprof_ingest(cpu('a ' || busy * 1e9::bigint, 30), '{"service_name": "open"}', now() - age))
FROM (VALUES (30, interval '60 s'), (0, '30 s')) AS t (busy, age);
SELECT round(rate::numeric, 3) FROM pprof_timeline('process_cpu{service_name="open"}', NULL, NULL, NULL);
COMMIT;

-- A process that is usually idle still is, until it is overdue: 5 busy seconds in the last 30, and none in the last 10.
BEGIN;
SELECT count(pprof_ingest(cpu('a 5000000000', 5), '{"service_name": "bursts", "__gaps__": "idle"}', now() - age * interval '1 s'))
FROM generate_series(20, 290, 30) AS age;
SELECT pg_temp.line('process_cpu', 'bursts', now() - interval '30 s', NULL, NULL),
       pg_temp.line('process_cpu', 'bursts', now() - interval '10 s', now(), NULL),
       (SELECT round(cost::numeric, 3) FROM pprof_query_cost('process_cpu{service_name="bursts"}', now() - interval '30 s'));
COMMIT;
