-- The store: rollups that are summed over labels.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SET TimeZone = UTC;
SET DateStyle = ISO;
SET IntervalStyle = postgres;
CREATE FUNCTION pg_temp.undated(message text) RETURNS text LANGUAGE sql AS $$SELECT regexp_replace(message, '\d{4}-\d\d-\d\d', 'DATE', 'g')$$;
-- Maintenance, as if every profile had arrived on time.
CREATE PROCEDURE pg_temp.settle() LANGUAGE plpgsql AS $$
BEGIN
    UPDATE profiles.snapshots SET arrived_at = at;
    CALL pprof_maintain();
    CALL pprof_maintain();
END $$;
CREATE FUNCTION pg_temp.series() RETURNS SETOF text LANGUAGE plpgsql AS $$
BEGIN
    RETURN QUERY SELECT format('%s: %s hourly, %s daily', labels, count(*) FILTER (WHERE level = 'hour'), count(*) FILTER (WHERE level = 'day'))
    FROM profiles.series s LEFT JOIN profiles.rollups r ON r.series_id = s.id GROUP BY s.id ORDER BY 1;
END $$;
CREATE FUNCTION pg_temp.steps(selector text, step interval, function text DEFAULT NULL) RETURNS text LANGUAGE sql AS $$
    SELECT string_agg(concat_ws(' ', value, 'rate ' || round(rate::numeric * 1e9, 3), 'of ' || profiles), ', ' ORDER BY "time")
    FROM pprof_timeline(selector, NULL, NULL, step, function => function)
$$;
CREATE FUNCTION pg_temp.answers(step interval) RETURNS SETOF text LANGUAGE sql AS $$
    VALUES (pg_temp.steps('g', step)), (pg_temp.steps('g', NULL)), (shown(pprof_query_tree('g'))),
           (pg_temp.steps('c', step)), (pg_temp.steps('c', NULL, 'b')), (shown(pprof_query_tree('c')))
$$;

-- From 23:00 to 1:00, a is there throughout, b for the first half hour, and c for the last.  Only b is in zone y.
-- The gauge is 100 + 60 / 2 = 130, then 100 + 20 / 2 = 110.  The rate is 1 + 2 / 2 = 2, then 1 + 4 / 2 = 3.
-- b sends twice as often as the others, and so profiles twice as much of its time.
CREATE PROCEDURE pg_temp.fill() LANGUAGE sql AS $$
    SELECT pprof_ingest(p(format('%s %s {"k": "%1$s"}', pod, gauge), 'goroutine:count'), labels || '{"__name__": "g"}', at),
           pprof_ingest(cpu(format('%s %s {"k": "%1$s"}', pod, 10 * rate)), labels || '{"__name__": "c"}', at)
    FROM (VALUES ('a', 'x', 100, 1, 0, 110, 10), ('b', 'y', 60, 2, 0, 25, 5), ('c', 'x', 20, 4, 90, 110, 10))
             AS t (pod, zone, gauge, rate, first, last, pace),
         jsonb_build_object('pod', pod, 'zone', zone) AS labels,
         generate_series(first, last, pace) AS minute, t(interval '-31 days 23:00' + minute * interval '1 min') AS at
$$;
CALL fresh_store();
CALL pg_temp.fill();
CALL pg_temp.settle();
SELECT pg_temp.answers('1 hour');

-- Days forget nothing while their hours are left.
UPDATE profiles.settings SET daily_forget_labels = '{zone}';
CALL pg_temp.settle();
SELECT pg_temp.steps('g{zone="y"}', '1 day');

-- Hours forget, and their days with them.  The pods' series go, and the answers stay.
UPDATE profiles.settings SET hourly_forget_labels = '{pod}';
CALL pg_temp.settle();
SELECT pg_temp.series();
SELECT pg_temp.answers('1 hour');
SELECT count(*) FROM profiles.sources WHERE labels ? 'pod';

-- Naming the label is an error, but for times that have finer rows.
SELECT pprof_ingest(cpu('new 1'), '{"__name__": "c", "pod": "a", "zone": "x"}', t('-1 day'));
SELECT pg_temp.undated(split_part(error_of(statement), E'\n', 1)) FROM unnest(ARRAY[
    $$SELECT pprof_query('c{pod="a"}')$$, $$SELECT pprof_query('c{pod!="a"}')$$, $$SELECT pprof_delete('{pod="a"}', NULL, NULL)$$,
    $$SELECT pprof_timeline('g', NULL, NULL, '1 day', group_by => '{pod}')$$, $$SELECT pprof_label_values('pod')$$]) AS statement;
SELECT shown(pprof_query_tree('c{pod="a"}', t('-14 days'))), pprof_delete('c{pod="a"}', t('-14 days'), NULL);

-- A role under a policy sees no joint row, whatever the policy allows.
CREATE ROLE regress_forgetful;
SELECT pprof_grant('regress_forgetful', 'read');
SET ROLE regress_forgetful;
SELECT shown(pprof_query_tree('g'));
RESET ROLE;
ALTER TABLE profiles.series ENABLE ROW LEVEL SECURITY;
CREATE POLICY everything ON profiles.series USING (true);
SET ROLE regress_forgetful;
SELECT pprof_query('g'), (SELECT count(*) FROM profiles.rollups), (SELECT count(*) FROM profiles.coverage);
RESET ROLE;

-- A profile for a summed hour may be a repeat.  One for another hour counts at once, and once.
SELECT pg_temp.undated(error_of($$SELECT pprof_ingest(cpu('a 10'), '{"__name__": "c", "pod": "a", "zone": "x"}', t('-30 days 0:10'))$$));
SELECT count(pprof_ingest(cpu('late 50'), '{"__name__": "c", "pod": "d", "zone": "x"}', t(interval '-30 days 5:00' + n * interval '10 min')))
FROM generate_series(0, 5) AS n;
SELECT pg_temp.steps('c', '1 day');
CALL pprof_maintain();
SELECT pg_temp.steps('c', '1 day'), (SELECT count(*) FROM profiles.series WHERE labels ? 'pod');
CALL pg_temp.settle();
SELECT pg_temp.steps('c', '1 day'), (SELECT count(*) FROM profiles.series WHERE labels ? 'pod');

-- Deleting by other labels or by time makes the days again, with their weights.
SELECT pprof_delete('c', t('-30 days 5:00'), t('-30 days 6:00')), pprof_delete('g{k="c"}', NULL, NULL);
SELECT pg_temp.answers('1 day');
SELECT pg_temp.undated(split_part(error_of($$SELECT pprof_query('g{pod="a"}')$$), E'\n', 1));

-- Once the hours have gone, days forget more.  Retention takes joint rows like any others.
UPDATE profiles.settings SET hourly_retention = '20 days';
CALL pg_temp.settle();
SELECT pg_temp.series();
SELECT pg_temp.answers('1 day');
SELECT pg_temp.undated(split_part(error_of(format('SELECT pprof_query(''g{%s="a"}'')', label)), E'\n', 1))
FROM unnest('{pod, zone}'::text[]) AS label;
SELECT error_of($$UPDATE profiles.settings SET gauge_types = '{cpu}'$$), error_of($$UPDATE profiles.settings SET gauge_types = '{other}'$$);
UPDATE profiles.settings SET daily_retention = '20 days';
CALL pg_temp.settle();
SELECT (SELECT count(*) FROM profiles.sources), (SELECT count(*) FROM profiles.coverage), (SELECT count(*) FROM profiles.dictionaries);

-- Days alone, over both labels at once.  Pods of different paces share one gauge.
CALL fresh_store();
DROP ROLE regress_forgetful;
UPDATE profiles.settings SET hourly_retention = '20 days', daily_forget_labels = '{pod, zone}';
CALL pg_temp.fill();
CALL pg_temp.settle();
SELECT pg_temp.series();
SELECT pg_temp.answers('1 day');

-- A pod that sends at 5 past is still there at midnight: 100 + 12 in both hours.  So is one that is not summed.
CALL fresh_store();
UPDATE profiles.settings SET hourly_forget_labels = '{pod}';
SELECT count(pprof_ingest(p('f ' || gauge, 'goroutine:count'), labels::jsonb || '{"__name__": "g"}',
                          t(interval '-31 days 22:00' + minute * interval '1 min')))
FROM (VALUES ('{"pod": "a"}', 100, 0), ('{"pod": "b"}', 12, 5), ('{}', 1000, 0)) AS t (labels, gauge, first),
     generate_series(first, 179, 10) AS minute;
CALL pg_temp.settle();
SELECT pg_temp.steps('g', '1 hour');

-- A source with a snapshot every three hours stands for hours that have no bucket, so only its days are summed.
CALL fresh_store();
UPDATE profiles.settings SET hourly_forget_labels = '{pod}';
SELECT count(pprof_ingest(p('f 8', 'goroutine:count'), '{"__name__": "g", "pod": "a"}', t(interval '-30 days' + hour * interval '1 hour')))
FROM generate_series(0, 21, 3) AS hour;
CALL pg_temp.settle();
SELECT pg_temp.series(), pg_temp.steps('g', NULL);
UPDATE profiles.settings SET hourly_retention = '20 days';
CALL pg_temp.settle();
SELECT pg_temp.series(), pg_temp.steps('g', NULL);

-- A label in split_labels, or on samples, is forgotten too.  The type cannot be.
CALL fresh_store();
UPDATE profiles.settings SET split_labels = '{tenant}', hourly_forget_labels = '{tenant, k}';
SELECT pprof_ingest(cpu('f 1 {"tenant": "a", "k": "x"} | f 2 {"tenant": "b", "j": "y"}'), '{}', t('-30 days'));
CALL pg_temp.settle();
SELECT pg_temp.series(), shown(pprof_query('process_cpu'));
SELECT left(error_of($$UPDATE profiles.settings SET daily_forget_labels = '{__name__}'$$), 5);

-- A label that one pod's rollup has lost is lost to the sum.
CALL fresh_store();
SELECT pprof_ingest(cpu('f 1 {"k": "x"}'), '{"pod": "a"}', t('-30 days'));
CALL pg_temp.settle();
UPDATE profiles.settings SET hourly_granularity = 'functions';
SELECT pprof_ingest(cpu('f 2 {"k": "x"}'), '{"pod": "b"}', t('-30 days'));
CALL pg_temp.settle();
UPDATE profiles.settings SET hourly_granularity = NULL, hourly_forget_labels = '{pod}';
CALL pg_temp.settle();
SELECT shown(pprof_query('process_cpu')), left(error_of($$SELECT pprof_query('process_cpu{k="x"}')$$), 57);

-- Pods that come and go at random, with jitter and lost uploads, and whose heaps are cumulative.
-- Counters stay exact, and gauges and rates within 2%, by the hour and as a whole.
CALL fresh_store();
SELECT FROM setseed(0.5);
CREATE TEMP TABLE pods AS
SELECT pod, (random() * 7200)::int AS born, 1200 + (random() * 3600)::int AS life, one_of(45, 60) AS pace,
       1000 + (random() * 9000)::int AS size
FROM generate_series(1, 8) AS pod;
SELECT sum(pprof_ingest(pprof_from_raw(format(E'Samples:\nalloc_space/bytes inuse_space/bytes\n%s %s:\nLocations\nMappings\n',
                                              size * (age + 1), size + age)),
                        jsonb_build_object('__name__', 'm', 'pod', pod::text), at, cumulative => true)) > 300
FROM (SELECT *, t('-31 days 22:30') + (born + age + random()) * interval '1 s' AS at
      FROM pods, generate_series(0, life, pace) AS age WHERE random() + 0 * age > 0.03 ORDER BY pod, age) AS uploads;
CALL pg_temp.settle();
CREATE TEMP VIEW figures AS
SELECT type, coalesce(step::text, 'whole') AS step, l.* FROM unnest('{alloc_space, inuse_space}'::text[]) AS type, unnest('{1 hour, 1 day, NULL}'::interval[]) AS step,
     pprof_timeline('m', NULL, NULL, step, type) AS l;
CREATE TEMP TABLE by_pod AS TABLE figures;
UPDATE profiles.settings SET hourly_forget_labels = '{pod}';
CALL pg_temp.settle();
CREATE TEMP VIEW pairs AS
SELECT (type, step, "time")::text AS name, type, f AS got, b AS expected
FROM figures f FULL JOIN by_pod b USING (type, step, "time");
SELECT compared(name, (got).profiles, (expected).profiles) FROM pairs;
SELECT compared(name, (got).value, (expected).value) FROM pairs WHERE type = 'alloc_space';
SELECT compared(name, (got).rate::numeric, (expected).rate::numeric, 0.02 * (expected).rate::numeric) FROM pairs WHERE type = 'alloc_space';
SELECT compared(name, (got).value, (expected).value, 0.02 * (expected).value) FROM pairs WHERE type = 'inuse_space';
SELECT count(*) FROM profiles.series WHERE labels ? 'pod';
