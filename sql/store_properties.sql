-- The store against a plain SQL model, over seeded random profiles, late arrivals, ranges and selectors.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SET TimeZone = UTC;
SET DateStyle = ISO;
SET IntervalStyle = postgres;
SET client_min_messages = warning;
CALL fresh_store();
UPDATE profiles.settings SET split_labels = '{j}';

-- Another store gets the same, with each pod's service in another member.
SELECT FROM pprof_create_store('spread');
UPDATE spread.settings SET split_labels = '{j}';
CALL pprof_distribute_store(3, 'spread');
SELECT FROM setseed(0.75);

-- Each pod is up twice, hours apart, and then sends a snapshot every 30 minutes.  They arrive in any order.
CREATE TEMP TABLE lives AS
SELECT pod::text, t('-4 days') + life * interval '42 hours' + floor(random() * 12) * interval '30 min' + pod * interval '7 min' AS born,
       28 + 8 * pod - 4 * life AS snapshots
FROM generate_series(1, 3) AS pod, generate_series(0, 1) AS life;
CREATE TEMP TABLE arrivals AS
SELECT row_number() OVER (ORDER BY random()) AS i, pod, born + n * interval '30 min' AS at,
       random_profile('alloc_space:bytes inuse_space:bytes') AS profile
FROM lives, generate_series(0, snapshots - 1) AS n;

-- A third is rolled up twice, a third once, and a third not at all, nor packed.
PREPARE arrive AS
SELECT count(pprof_ingest(profile, jsonb_build_object('pod', pod), at, false)),
       count(pprof_ingest(profile, jsonb_build_object('pod', pod, 'service_name', (ARRAY['cron', 'web', 'api'])[pod::int]), at, false, 'spread'))
FROM arrivals WHERE i % 3 = $1;
EXECUTE arrive(0);
CALL pprof_maintain();
CALL pprof_maintain('spread');
EXECUTE arrive(1);
CALL pprof_maintain();
CALL pprof_maintain('spread');
EXECUTE arrive(2);
SELECT count(DISTINCT _pprof.member_of_id(id)) FROM spread.series;
SELECT EXISTS (TABLE profiles.raw_packed), EXISTS (TABLE profiles.rollups_packed), unpacked_rows > 0 FROM profiles.health;

-- A third has them all as they came.
SELECT FROM pprof_create_store('unrolled');
SELECT count(pprof_ingest(profile, jsonb_build_object('pod', pod), at, false, 'unrolled')) FROM arrivals;

CREATE TEMP TABLE samples AS
SELECT pod, at, stack, labels, all_values[1] AS counter, all_values[2] AS gauge FROM arrivals, pprof_samples(profile);
CREATE TEMP TABLE questions AS
SELECT n, selector, condition::jsonpath, since, since + length AS until
FROM (SELECT n, t('-4 days') + floor(random() * 20) * interval '3 hours' - (n % 3) * interval '53 min' AS since,
             floor(random() * 150) * interval '30 min' + (n % 2) * interval '11 min' AS length
      FROM generate_series(0, 59) AS n) AS r
     JOIN (VALUES (0, 'memory', '1 == 1'), (1, 'memory{pod=~"1|2"}', '$.pod != "3"'), (2, 'memory{j=""}', '!exists($.j)'),
                  (3, 'memory{k="x", pod!="1"}', '$.k == "x" && $.pod != "1"'), (4, 'memory{span_id="s1"}', '$.span_id == "s1"'))
     AS s (kind, selector, condition) ON kind = n % 5;

-- A counter counts where it is timed.  A gauge holds for its 30 minutes, and is averaged over the minutes in
-- which any source with a matching sample is up.
CREATE TEMP TABLE model AS
WITH matching AS (
    SELECT n, s.*, at >= since AS is_timed,
           extract(epoch FROM least(at + '30 min', until) - greatest(at, since)) / 60 AS held
    FROM questions JOIN samples s ON at + '30 min' > since AND at < until AND since < until
                                     AND labels || jsonb_build_object('pod', pod) @@ condition),
up AS (SELECT n, count(DISTINCT minute) AS minutes
       FROM questions JOIN lives l ON (n, pod) IN (SELECT n, pod FROM matching),
            generate_series(greatest(born, since), least(born + l.snapshots * interval '30 min', until) - interval '1 min', '1 min') AS minute
       GROUP BY n)
SELECT n, stack, minutes, sum(counter * is_timed::int) AS counter, sum(gauge * held / minutes) AS gauge
FROM matching JOIN up USING (n) GROUP BY n, stack, minutes;

-- Each stack has its counter, and its gauge but for a rounding.  One that a side lacks counts as 0.
CREATE TEMP TABLE stacks AS
SELECT store, format('question %s, stack %s', n, stack) AS name, got, counter, gauge
FROM unnest('{profiles, spread, unrolled}'::name[]) AS store, LATERAL (
    SELECT n, stack, coalesce(s.all_values, '{0,0}') AS got, coalesce(m.counter, 0) AS counter, coalesce(m.gauge, 0) AS gauge
    FROM model m FULL JOIN (SELECT n, stack, all_values FROM questions, pprof_stacks(pprof_query_tree(selector, since, until, store))) AS s
         USING (n, stack)) AS pairs;
SELECT compared(name, got[1], counter) FROM stacks;
SELECT compared(name, got[2], gauge, 0.9999) FROM stacks WHERE store = 'unrolled';

-- A question has an answer exactly if a sample matches it.
CREATE TEMP TABLE totals AS
SELECT format('question %s, %s', n, selector) AS name, *
FROM questions LEFT JOIN (SELECT n, minutes, sum(counter) AS counter, sum(gauge) AS gauge FROM model GROUP BY n, minutes) AS m USING (n);
SELECT compared(name, pprof_query(selector, since, until, store) IS NULL, counter IS NULL)
FROM totals, unnest('{profiles, spread}'::name[]) AS store;
DELETE FROM totals WHERE counter IS NULL;

-- The counter's total is exact in a query, and in a timeline by any step.
SELECT compared(name, pprof_total(pprof_query(selector, since, until), 'alloc_space'), counter) FROM totals;
SELECT compared(name, (SELECT coalesce(sum(value), 0) FROM pprof_timeline(selector, since, until, step, 'alloc_space', store => store)), counter)
FROM totals, unnest('{profiles, spread}'::name[]) AS store, CAST((ARRAY['20 min', '2 hours', '1 day'])[1 + n % 3] AS interval) AS step;

-- The gauge's total is rounded once in a query, in a timeline, and over a timeline's groups.
CREATE TEMP TABLE gauges AS
SELECT store, name, minutes, gauge, unnest(ARRAY[
           pprof_total(pprof_query(selector, since, until, store)),
           (SELECT value FROM pprof_timeline(selector, since, until, NULL, store => store)),
           (SELECT sum(value) FROM pprof_timeline(selector, since, until, NULL, group_by => '{pod,k}', store => store))]) AS got
FROM totals, unnest('{profiles, spread, unrolled}'::name[]) AS store;
SELECT compared(name, got, gauge, 0.5001) FROM gauges WHERE store = 'unrolled';

-- What a rollup holds past its end is its mean, and not its last snapshot.  That is at most 21 minutes of a pod.
SELECT compared(name, got, gauge, 0.5001 + (7 + 14 + 21) * largest / minutes)
FROM gauges, (SELECT max(pprof_total(profile, 'inuse_space')) FROM arrivals) AS a (largest) WHERE store <> 'unrolled';
DROP SCHEMA unrolled, spread, spread_member_1, spread_member_2, spread_member_3 CASCADE;
