-- The store: selectors, gauges, timelines, pickers and regressions.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SET TimeZone = UTC;
SET DateStyle = ISO;
SET IntervalStyle = postgres;
CALL fresh_store();
SELECT sum(pprof_ingest(cpu(samples), labels::jsonb, t('-2 days'))) FROM (VALUES
    ('a 1 {"endpoint": "/v1/x"} | b 2 {"endpoint": "/v2/x", "span_id": "s"} | c 4 {"n": 5, "m": ["p", "q"]}', '{"service_name": "api"}'),
    ('d 8', '{"service_name": "it''s \"web\"; --", "odd name": "é"}')) AS t (samples, labels);
CALL pprof_maintain();

SELECT selector, shown(pprof_query_tree(selector)) FROM unnest(ARRAY[
    'process_cpu', '{"process_cpu", service_name="api",}', 'process_cpu{service_name!="api"}', 'process_cpu{endpoint=~"/v1/.*"}',
    'process_cpu{endpoint=~"v1"}', 'process_cpu{endpoint!~`/v\d/.*`}', 'process_cpu{endpoint="", service_name=''api''}',
    'process_cpu{"odd name"="\u00e9"}', 'process_cpu{service_name="it''s \"web\"; --"}', 'process_cpu{n="5", m="q"}',
    'process_cpu{m!="p"}', 'process_cpu{span_id="s"}']) AS selector;
SELECT split_part(error_of(format('SELECT pprof_query(%L)', selector)), E'\n', 1)
FROM unnest(ARRAY['', 'cpu{a}', 'cpu{a=b}', 'cpu{a="b"', 'cpu{a="\d"}', 'cpu{a=~"("}', 'cpu; DROP', NULL]) AS selector;

-- Rollups leave out span labels, and the result is timed as the range.
SELECT shown(q), pprof_time(q) = t('-3 days'), pprof_duration(q) FROM pprof_query('process_cpu{service_name="api"}', t('-3 days'), t('0')) AS q;

-- Pickers.
SELECT ARRAY(SELECT pprof_label_names('{}', NULL, NULL)), ARRAY(SELECT pprof_label_values('endpoint', 'process_cpu', NULL, NULL)),
       ARRAY(SELECT pprof_label_values('service_name', '{endpoint="/v1/x"}', NULL, NULL)), ARRAY(SELECT pprof_label_names('{}', t('0'), NULL));

-- A timeline groups by labels of the series and of the samples, and follows one function.
SELECT labels, value FROM pprof_timeline('process_cpu', NULL, NULL, '1 day', group_by => '{service_name,endpoint}');
SELECT value FROM pprof_timeline('process_cpu{service_name="api"}', NULL, NULL, '1 hour', function => 'b');
SELECT error_of($$SELECT pprof_timeline('process_cpu', NULL, NULL, '1 month')$$);
SELECT error_of($$SELECT pprof_timeline('process_cpu', NULL, NULL, NULL, 'wall')$$);

-- Totals and pickers open no profile: they still answer when the profiles are swapped for another.
UPDATE profiles.rollups SET profile = cpu('other 1000');
SELECT value, (SELECT count(*) FROM pprof_label_values('endpoint')) FROM pprof_timeline('process_cpu', NULL, NULL, '1 day');

-- Two pods profiled for 10 s of every minute, one using 2 cores and one half a core.
CALL fresh_store();
SELECT sum(pprof_ingest(cpu('a ' || nanos), jsonb_build_object('pod', pod), t('-2 days') + i * interval '1 min'))
FROM generate_series(0, 119) AS i, (VALUES ('1', 20000000000), ('2', 5000000000)) AS t (pod, nanos);
SELECT "time" - t('-2 days'), labels, value, rate, unit, profiles FROM pprof_timeline('process_cpu', NULL, NULL, '1 hour');
CALL pprof_maintain();
SELECT labels, rate, profiles FROM pprof_timeline('process_cpu', t('-2 days'), t('-1 day'), NULL, group_by => '{pod}');

-- A profile on an edge is in exactly one range: 60 and 60 of them, before and after the hour.
SELECT (SELECT profiles FROM pprof_timeline('{pod="1"}', NULL, t('-47 hours'), NULL)), (SELECT profiles FROM pprof_timeline('{pod="1"}', t('-47 hours'), NULL, NULL));

-- Gauges: 100 in 60 snapshots of one pod and 50 in 30 of another, over the same minutes, are 150.
SELECT sum(pprof_ingest(heap('a 0 ' || bytes), jsonb_build_object('pod', pod), t('-3 days') + i * interval '1 min' + j * interval '1 s', false))
FROM generate_series(0, 29) AS i, (VALUES ('1', 100, 0), ('1', 100, 30), ('2', 50, 0)) AS t (pod, bytes, j);
SELECT shown(pprof_query('memory')), value, rate FROM pprof_timeline('memory', NULL, NULL, NULL);

-- A pod of 100, replaced every day for 30 days, is 100.  One goroutine in each stays one.
CALL fresh_store();
SELECT sum(pprof_ingest(profile, jsonb_build_object('pod', day::text), t(day * interval '-1 day') + hour * interval '1 hour', false))
FROM generate_series(1, 30) AS day, generate_series(0, 23, 23) AS hour, unnest(ARRAY[heap('a 1 100'), p('g 1', 'goroutine:count')]) AS profile;
CALL pprof_maintain();
SELECT shown(pprof_query('memory')), shown(pprof_query_tree('goroutines')), value FROM pprof_timeline('memory', NULL, NULL, NULL);

-- Regressions: "slow" goes from 10% to 20%.  "noisy" grows as much on average, but no more than it varies.
CALL fresh_store();
SELECT sum(pprof_ingest(cpu(format('slow %s | noisy %s | rest %s', slow, noisy, 100 - slow - noisy)), jsonb_build_object('version', version), t(i * interval '-1 min')))
FROM (VALUES (1, '2', 19, 50), (2, '2', 20, 0), (3, '2', 21, 10), (4, '1', 9, 30), (5, '1', 10, 0), (6, '1', 11, 0)) AS t (i, version, slow, noisy);
SELECT name, base_pct, other_pct, change, round(score::numeric, 3), round(10 / sqrt(2 / 3.0), 3) AS by_hand, base_profiles, other_profiles
FROM pprof_regressions('process_cpu', tstzrange(NULL, t('-4 min'), '[]'), tstzrange(t('-3 min'), NULL));
SELECT min_change, (SELECT count(*) FROM pprof_regressions('{version="1"}', '(,)', '(,)', NULL, '{version="2"}', min_change))
FROM unnest(ARRAY[10, 11]) AS min_change;
SELECT error_of($$SELECT pprof_regressions('process_cpu', '(,)', tstzrange(t('-2 min'), NULL))$$);

-- A label's values are those of the series with a matching row in the range, and of the other series' samples.
CALL fresh_store();
SELECT sum(pprof_ingest(cpu(samples), labels::jsonb, t('-2 days') + minute * interval '1 min')) FROM (VALUES
    ('a 1', '{"pod": "early"}', 1), ('a 2 {"pod": "hidden"}', '{"pod": "early"}', 2),
    ('a 1', '{"pod": "late"}', 11), ('a 1 {"endpoint": "/x"}', '{"pod": "late"}', 12),
    ('a 1 {"pod": "first"}', '{}', 1), ('a 1 {"pod": "second"}', '{}', 12)) AS t (samples, labels, minute);
CREATE TEMPORARY VIEW pods AS
SELECT selector, minute,
       ARRAY(SELECT pprof_label_values('pod', selector, t('-2 days') + minute * interval '1 min', t('-2 days 30 min')))
FROM (VALUES ('{}', 0), ('{}', 10), ('{endpoint="/x"}', 0)) AS t (selector, minute);
TABLE pods;
CALL pprof_maintain();
TABLE pods;

-- A packed row with many samples has its label sets' sums.  A question about frames still takes its samples.
CALL fresh_store();
SELECT pprof_ingest(p(string_agg(format('f%s %s %s {"endpoint": "/%s"}', i, i - 20, i * i, i % 2), ' | '), 'n:count m:count'),
                    '{"__name__": "events"}', t('-2 days'))
FROM generate_series(1, 32) AS i;
CREATE TEMPORARY VIEW by_endpoint AS
SELECT q.*, ARRAY(SELECT value FROM pprof_timeline(selector, NULL, NULL, '1 min', type, function, '{endpoint}'))
FROM (VALUES ('events', 'n', NULL), ('events', 'm', NULL), ('events{endpoint="/1"}', 'm', NULL), ('events', 'm', 'f3'),
             ('events{__function__="f4"}', 'm', NULL)) AS q (selector, type, function);
TABLE by_endpoint;
CALL pprof_maintain();
SELECT count(*) FROM profiles.raw_packed;
TABLE by_endpoint;
