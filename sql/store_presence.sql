-- The store: rates and gauges of sources that come and go.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SET TimeZone = UTC;
SET DateStyle = ISO;
SET IntervalStyle = postgres;

-- Each case is a service.  A pod sends a profile at every tick of a life, which starts two days ago.
CALL fresh_store();
CREATE FUNCTION pg_temp.live(service text, pod text, profile pprof, born interval, died interval, tick interval DEFAULT '15 s')
RETURNS void LANGUAGE sql AS $$
    SELECT count(pprof_ingest(profile, jsonb_build_object('service_name', service, 'pod', pod), at, false))
    FROM generate_series(t('-2 days') + born, t('-2 days') + died - interval '1 us', tick) AS at
$$;
CREATE FUNCTION pg_temp.in_use(bytes int) RETURNS pprof RETURN p('a ' || bytes, 'inuse_space:bytes');

-- Ten replicas of one core are all replaced at half past the hour, each at its own moment.
SELECT count(pg_temp.live('deploy', pod || '-' || half, cpu('a 60000000000', 60), half * interval '30 min' + pod * interval '5 s',
                          (half + 1) * interval '30 min' + pod * interval '5 s', '1 min'))
FROM generate_series(0, 9) AS pod, generate_series(0, 1) AS half;

-- One replica of one core is replaced every hour.
SELECT count(pg_temp.live('hourly', pod::text, cpu('a 600000000000', 600), pod * interval '1 hour', (pod + 1) * interval '1 hour', '10 min'))
FROM generate_series(0, 23) AS pod;

-- A pod of 100 bytes is replaced after 90 seconds.
SELECT FROM pg_temp.live('short', '1', pg_temp.in_use(100), '0', '90 s') AS a, pg_temp.live('short', '2', pg_temp.in_use(100), '90 s', '180 s') AS b;

-- One pod of 100 all day, and nine more in its first and last hours: 100 + 9 * 100 * 2 / 24 = 175.
SELECT FROM pg_temp.live('peaks', '0', pg_temp.in_use(100), '0', '24 hours', '10 min');
SELECT count(pg_temp.live('peaks', pod::text, pg_temp.in_use(100), born, born + '1 hour', '10 min'))
FROM generate_series(1, 9) AS pod, unnest('{0, 23 hours}'::interval[]) AS born;

-- Ten pods of 100 for an hour, and one more snapshot a day later, which stands for a minute: (1000 * 60 + 100) / 61 = 985.
SELECT count(pg_temp.live('stray', pod::text, pg_temp.in_use(100), '0', '1 hour', '1 min')) FROM generate_series(1, 10) AS pod;
SELECT FROM pg_temp.live('stray', '1', pg_temp.in_use(100), '25 hours', '25 hours 1 s');

-- Pods of 100 and 50 are scraped once an hour for a week, 20 minutes apart.
SELECT FROM pg_temp.live('sparse', '1', pg_temp.in_use(100), '-168 hours', '0', '1 hour') AS a,
            pg_temp.live('sparse', '2', pg_temp.in_use(50), '-167 hours -40 min', '0', '1 hour') AS b;

-- Ten seconds of every minute are profiled, at two cores.
SELECT FROM pg_temp.live('duty', '1', cpu('a 20000000000'), '0', '2 hours', '1 min');

-- Of 105 goroutines, 100 are under a label that is new each time.
SELECT count(pg_temp.live('labels', '1', p(format('a 5 | b 100 {"job": "%s"}', i), 'goroutine:count'), i * interval '1 min', i * interval '1 min' + '1 s'))
FROM generate_series(1, 300) AS i;

-- Two pods run at different times, and only one has the span.
SELECT FROM pg_temp.live('span', '1', p('a 100 {"span_id": "s1"}', 'inuse_space:bytes'), '0', '5 min') AS a,
            pg_temp.live('span', '2', p('a 100 {"span_id": "s2"}', 'inuse_space:bytes'), '5 min', '10 min') AS b;

-- Two workers share the first pod's labels, and send two seconds apart.
SELECT count(pg_temp.live('workers ' || tick, pod, pg_temp.in_use(100), born::interval, 40 * tick, tick))
FROM (VALUES ('1', '0'), ('1', '2 s'), ('2', '7 s')) AS t (pod, born), unnest('{15 s, 5 min}'::interval[]) AS tick;

-- Beside a steady pod, another is replaced after every second snapshot.
SELECT FROM pg_temp.live('pairs', 'steady', pg_temp.in_use(100), '0', '1 hour', '5 min');
SELECT count(pg_temp.live('pairs', pod::text, pg_temp.in_use(100), pod * interval '10 min', (pod + 1) * interval '10 min', '5 min')) FROM generate_series(0, 5) AS pod;

-- Half of a pod's profiles of one core do not say how long they are.
SELECT FROM pg_temp.live('untimed', '1', cpu('a 10000000000'), '0', '1 min', '20 s') AS a,
            pg_temp.live('untimed', '1', cpu('a 10000000000', 0), '10 s', '1 min', '20 s') AS b;

-- The least and the greatest figure of a timeline, and the total of the query's gauge.
CREATE TEMP VIEW answers AS
SELECT service, step, round(min(coalesce(rate, value))::numeric, 2) AS least, round(max(coalesce(rate, value))::numeric, 2) AS greatest,
       (SELECT pprof_total(pprof_query(selector, since, until)) WHERE bool_and(rate IS NULL)) AS query
FROM (VALUES (1, 'deploy', '1 hour', '1 min', '1 hour'), (2, 'deploy', '1 min', '1 min', '1 hour'), (3, 'deploy', '5 min', '1 min', '1 hour'),
             (4, 'hourly', '1 day', NULL, NULL), (5, 'hourly', '90 min', NULL, NULL), (6, 'short', '1 min', NULL, NULL), (7, 'short', '15 s', NULL, NULL),
             (8, 'peaks', '1 day', NULL, NULL), (9, 'peaks', '1 hour', NULL, NULL), (10, 'stray', NULL, NULL, NULL),
             (11, 'sparse', '1 hour', '-167 hours', '0'), (12, 'sparse', '1 day', '-144 hours', '0'), (13, 'duty', '1 min', NULL, NULL),
             (14, 'duty', '1 day', NULL, NULL), (15, 'labels', NULL, NULL, NULL), (16, 'span", span_id="s1', NULL, NULL, NULL),
             (17, 'workers 00:00:15', '1 min', '1 min', '9 min'), (18, 'workers 00:05:00', '1 hour', '1 hour', '3 hours'), (19, 'pairs', '1 hour', NULL, NULL),
             (20, 'untimed', '1 hour', NULL, NULL))
         AS c (n, service, step, starts, ends),
     LATERAL (SELECT format('{service_name="%s"}', service), t('-2 days') + starts::interval, t('-2 days') + ends::interval) AS q (selector, since, until),
     pprof_timeline(selector, since, until, step::interval)
GROUP BY n, service, step, selector, since, until ORDER BY n;
CREATE TEMP TABLE from_raw_rows AS TABLE answers;
TABLE from_raw_rows;

-- Rollups change none of it.
CALL pprof_maintain();
SELECT count(*) FROM profiles.snapshots WHERE NOT rolled_up;
SELECT compared(r.service, a::text, r::text) FROM answers a FULL JOIN from_raw_rows r ON (a.service, coalesce(a.step, '')) = (r.service, coalesce(r.step, ''));

-- Groups share the time, and are rounded together: each of two pods was there for half of it.
SELECT labels, value FROM pprof_timeline('{service_name="short"}', NULL, NULL, NULL, group_by => '{pod}');
SELECT count(*), sum(value) FROM pprof_timeline('{service_name="labels"}', NULL, NULL, NULL, group_by => '{job}');

-- A source counts in every step in which it is present, whether or not it has a snapshot there.
SELECT "time" - t('-3 days'), value FROM pprof_timeline('{service_name="sparse"}', t('-3 days'), t('-71 hours'), '10 min');

-- The view of minutes follows the same rule.
SELECT "time" - t('-2 days'), value, profiles FROM profiles.usage_by_minute WHERE service_name = 'short' ORDER BY 1;

-- A delta stands for the time since the last snapshot.  Each pod allocates 10 bytes a second, and the second starts at 90 s.
CALL fresh_store();
SELECT count(pprof_ingest(p('a ' || 10 * second, 'alloc_space:bytes'), jsonb_build_object('pod', born::text), t('-2 days') + second * interval '1 s', true))
FROM (SELECT born, generate_series(born, 180, 15) FROM unnest('{0, 90}'::int[]) AS born) AS t (born, second);
SELECT "time" - t('-2 days'), rate FROM pprof_timeline('memory', NULL, t('-2 days 3 min'), '1 min');

-- Four equal snapshots of a gauge are one snapshot's total.  The settings name more gauges.
UPDATE profiles.settings SET gauge_types = '{queue}';
CREATE TEMP TABLE gauges AS
SELECT unnest('{space,objects,live,heap-live-size,heap-space,inuse-space,goroutineleak,threadcreate,queue,jobs}'::text[]) AS name;
SELECT count(pg_temp.live(name, '1', p('a 7', name || ':count'), '0', '1 min')) FROM gauges;
SELECT pprof_total(pprof_query(selector)), value, string_agg(name, ' ')
FROM gauges, format('{service_name="%s"}', name) AS selector, pprof_timeline(selector, NULL, NULL, NULL) GROUP BY 1, 2 ORDER BY 1;

-- Any spelling of a time gives a rate in seconds a second: each is 5 s in 10.
SELECT count(pg_temp.live(unit, '1', file_of('a ' || amount, 'cpu:' || unit) || num(10, 10000000000), '0', '1 s'))
FROM (VALUES ('ns', 5000000000), ('us', 5000000), ('millisecond', 5000), ('s', 5)) AS t (unit, amount);
SELECT unit, rate FROM unnest('{ns,us,millisecond,s}'::text[]) AS name, pprof_timeline(format('{service_name="%s"}', name), NULL, NULL, NULL);

-- With open ends, a query lasts from the start of its first profile to the end of its last.
CALL fresh_store();
SELECT FROM pg_temp.live('one', '1', cpu('a 1'), '0', '1 s') AS a, pg_temp.live('two', '1', cpu('a 1'), '0', '2 min', '1 min') AS b;
PREPARE lengths AS SELECT pprof_duration(pprof_query('{service_name="one"}')), pprof_duration(pprof_query('{service_name="two"}'));
EXECUTE lengths;
CALL pprof_maintain();
EXECUTE lengths;

-- A service was last seen when its last profile arrived.
SELECT clock_timestamp() AS before \gset
SELECT FROM pg_temp.live('one', '1', cpu('a 2'), '0', '1 s');
SELECT service_name, last_seen > :'before' FROM profiles.services ORDER BY 1;
