-- The store as a fact table: pprof_usage, and selectors that see frames and owners.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SET TimeZone = UTC;
SET DateStyle = ISO;
SET IntervalStyle = postgres;

-- Stacks with their cores, profiled for so many seconds of each interval.
CREATE FUNCTION pg_temp.run(labels jsonb, stacks text, since timestamptz, until timestamptz, every interval, seconds int DEFAULT 10)
RETURNS bigint LANGUAGE sql AS $$
    SELECT count(pprof_ingest(profile, labels, at))
    FROM pprof_set_duration(pprof_scale(p(stacks, 'cpu:seconds'), seconds), seconds * interval '1 s') AS profile,
         generate_series(since, until - interval '1 us', every) AS at $$;
CREATE FUNCTION pg_temp.r(figure float8) RETURNS numeric RETURN trim_scale(round(figure::numeric, 4));

-- Two cores for 30 minutes are a core-hour, however little of it was profiled.  A nightly job's gaps are not filled.
CALL fresh_store();
SELECT pg_temp.run('{"service_name": "batch"}', 'main.work 2', t('-2 days 10:00'), t('-2 days 10:30'), '1 min'),
       pg_temp.run('{"service_name": "api"}', 'main.work 1', t('-2 days 10:00'), t('-2 days 13:00'), '1 min'),
       pg_temp.run('{"service_name": "nightly"}', 'main.work 1', t('-6 days 3:00'), t('-1 days'), '1 day', 30),
       pg_temp.run('{"service_name": "thrice"}', 'main.work 1', t('-2 days 10:00'), t('-2 days 12:00'), '20 min', 30);
CREATE TEMP VIEW core_seconds AS
SELECT string_agg(format('%s %s', labels ->> 'service_name', pg_temp.r(flat * seconds)), ', '), min(unit), min(seconds) / 86400
FROM pprof_usage('process_cpu', t('-7 days'), t('0'), group_by => '{service_name}');
TABLE core_seconds;
CALL pprof_maintain();
TABLE core_seconds;

-- A step's mean is over all of it that is in the range, whoever else is there.  An open end is the data's.
SELECT "time" - t('-2 days'), seconds, name, pg_temp.r(flat), pg_temp.r(cum), is_settled
FROM pprof_usage('process_cpu{service_name="batch"}', t('-2 days 10:15'), t('-2 days 12:00'), '1 hour');
SELECT "time" - t('-2 days'), seconds, flat FROM pprof_usage('process_cpu{service_name="batch"}', NULL, NULL);

-- A gauge is its mean over the step, and a profile with no duration keeps its amount at its time.
SELECT count(pprof_ingest(p('main.cache 600', 'inuse_space:bytes'), '{}', t('-2 days') + i * interval '1 min')) FROM generate_series(0, 14) AS i;
SELECT pprof_ingest(p('main.grow 7200', 'alloc_space:bytes'), '{}', t('-2 days 0:30'), false);
SELECT type, flat, unit
FROM unnest('{inuse_space, alloc_space}'::text[]) AS type, pprof_usage('memory', t('-2 days'), t('-2 days 1:00'), sample_type => type);

-- The newest step ends now, and is not settled.
BEGIN;
SELECT pg_temp.run('{"service_name": "live"}', 'main.work 3', now() - interval '10 min', now() - interval '15 s', '15 s', 15);
SELECT string_agg(DISTINCT pg_temp.r(flat)::text, ' '), pg_temp.r(sum(seconds)), bool_and(is_settled) FILTER (WHERE "time" < now() - interval '2 min'),
       bool_or(is_settled) FILTER (WHERE "time" > now() - interval '1 min')
FROM pprof_usage('process_cpu{service_name="live"}', now() - interval '5 min', now() + interval '1 hour', '1 min');
COMMIT;

-- Days, weeks and months follow the calendar of the zone.  Berlin's 29 March 2026 has 23 hours.
CALL fresh_store();
SELECT pg_temp.run('{}', 'main.work 1', '2026-03-28 12:00Z', '2026-04-01 12:00Z', '10 min');
CREATE TEMP VIEW calendar AS
SELECT step, "time" AT TIME ZONE 'Europe/Berlin' AS starts, seconds / 3600 AS hours, pg_temp.r(flat * seconds / 3600) AS core_hours
FROM unnest('{1 day, 1 week, 1 month, 3 months}'::interval[]) WITH ORDINALITY AS s (step, place),
     pprof_usage('process_cpu', '2026-03-29 00:00 Europe/Berlin', '2026-04-01 06:00 Europe/Berlin', step, time_zone => 'Europe/Berlin')
ORDER BY place, 2;
CREATE TEMP TABLE calendar_of_raw_rows AS TABLE calendar;
TABLE calendar;
UPDATE profiles.settings SET hourly_retention = NULL;
CALL pprof_maintain();
TABLE calendar EXCEPT TABLE calendar_of_raw_rows;

SELECT split_part(error_of(format('SELECT pprof_usage(''process_cpu'', NULL, NULL, %s)', arguments)), E'\n', 1) FROM unnest(ARRAY[
    $$'1 day 1 hour'$$, $$'-1 hour'$$, $$'1 us'$$, $$granularity => 'crates'$$, $$names => 'a'$$, $$granularity => 'own', names => '('$$,
    $$time_zone => 'Mars'$$, $$group_by => '{__function__}'$$, $$sample_type => 'wall'$$]) AS arguments;

-- Rollups keep the amount, however a range or its steps cut them, and misplace at most an interval at each edge.
CALL fresh_store();
SELECT pg_temp.run('{"service_name": "steady"}', 'main.work 1', t('-44 days'), t('-42 days'), '10 min'),
       pg_temp.run('{"service_name": "sparse"}', 'main.work 1', t('-44 days 0:07'), t('-42 days'), '20 min', 30),
       pg_temp.run('{"service_name": "mixed"}', 'main.work 1', t('-44 days'), t('-42 days'), '1 hour');
SELECT count(pprof_ingest(p('main.work 10', 'cpu:seconds'), jsonb_build_object('service_name', service), at))
FROM (VALUES ('mixed', interval '1 hour'), ('untimed', '24 hours')) AS s (service, every),
     generate_series(t('-44 days 0:30'), t('-42 days'), every) AS at;
CREATE TEMP VIEW parts AS
SELECT labels ->> 'service_name' AS service, since, step, sum(flat * seconds)::numeric AS used
FROM (VALUES (t('-50 days'), t('-44 days 23:40')), (t('-44 days 23:40'), t('-43 days 0:10')),
             (t('-43 days 0:10'), t('-40 days'))) AS r (since, until),
     unnest('{NULL, 7 min, 1 day}'::interval[]) AS step,
     pprof_usage('process_cpu', since, until, step, '{service_name}')
GROUP BY 1, 2, 3;
CREATE TEMP TABLE raw_parts AS TABLE parts;
CREATE TEMP VIEW rolled_up AS
SELECT string_agg(DISTINCT service || ' ' || round(whole, 3)::float8, ', '), compared(concat_ws(' ', service, since, step), used, raw, tolerance)
FROM (SELECT service, since, step, coalesce(p.used, 0) AS used, coalesce(r.used, 0) AS raw, sum(p.used) OVER (PARTITION BY service, step) AS whole
      FROM (SELECT service, since, coalesce(step, '0') AS step, used FROM parts) AS p
           FULL JOIN (SELECT service, since, coalesce(step, '0') AS step, used FROM raw_parts) AS r USING (service, since, step)) AS both_ways
     JOIN (VALUES ('steady', 0.001), ('sparse', 60), ('mixed', 20), ('untimed', 0.001)) AS t (service, tolerance) USING (service);
TABLE rolled_up;
UPDATE profiles.settings SET hourly_retention = NULL;
CALL pprof_maintain();
TABLE rolled_up;
UPDATE profiles.settings SET hourly_retention = '30 days';
CALL pprof_maintain();
TABLE rolled_up;

-- Forgetting pods fills no gap that was too long to bill.
CALL fresh_store();
SELECT sum(pg_temp.run(jsonb_build_object('service_name', service, 'pod', pod), 'main.work 1', t('-5 days 3:00'), t('-5 days 6:00'), every, 30))
FROM (VALUES ('steady', interval '10 min'), ('sparse', '20 min')) AS s (service, every), unnest('{a, b}'::text[]) AS pod;
UPDATE profiles.snapshots SET arrived_at = at;
UPDATE profiles.settings SET raw_retention = '1 day', hourly_forget_labels = '{pod}';
CALL pprof_maintain();
TABLE core_seconds;
SELECT labels ->> 'service_name' FROM profiles.series WHERE is_joint;

-- Go's profiles have samples with no stack, which count too.
CALL fresh_store();
SELECT pg_temp.run('{}', 'main.work 2 | - 1', t('-1 day'), t('-1 day 1 min'), '10 s');
SELECT pattern, name, pg_temp.r(flat) FROM unnest('{NULL, .*}'::text[]) AS pattern, pprof_usage('process_cpu', NULL, NULL, granularity => 'own', names => pattern);

-- An edge in a day's first or last hour is answered by hours, so that the hours beyond it do not count.
CALL fresh_store();
SELECT sum(pg_temp.run('{}', 'main.work ' || CASE WHEN hour IN (0, 23) THEN 100 ELSE 1 END, t('-20 days') + hour * interval '1 hour',
                       t('-20 days 1:00') + hour * interval '1 hour', '10 min'))
FROM generate_series(0, 23) AS hour;
CALL pprof_maintain();
SELECT pg_temp.r(flat * seconds / 3600) FROM pprof_usage('process_cpu', t('-20 days 0:54'), t('-20 days 23:06'));

-- Names.  A package counts once in a sample, and "own" charges a library's cost to its caller.
CALL fresh_store();
SELECT pg_temp.run(jsonb_build_object('service_name', service, 'pod', service || '-1'), stacks, t('-1 day'), t('-1 day 1 min'), '10 s')
FROM (VALUES ('shop', 'main.main;acme.dev/cart.Total;regexp.Compile;regexp.compile 3 | main.main;acme.dev/pay.Charge 2 {"tenant": "a"} | runtime.gc 1'),
             ('mail', 'main.main;regexp.Compile 4')) AS s (service, stacks);
INSERT INTO profiles.owners (priority, owner, function, service) VALUES (2, 'core', NULL, NULL), (1, 'cart', '/cart\.', NULL), (1, 'post', NULL, 'mail');
CREATE FUNCTION pg_temp.usage(selector text, granularity text, group_by text[] DEFAULT '{}', names text DEFAULT NULL) RETURNS text
LANGUAGE sql AS $$
    SELECT string_agg(concat_ws(' ', nullif(labels, '{}'), name, pg_temp.r(flat), pg_temp.r(cum)), ', ')
    FROM pprof_usage('process_cpu' || selector, t('-1 day'), t('-1 day 1 min'), NULL, group_by, granularity, names => names) $$;
SELECT pg_temp.usage('{service_name="shop"}', granularity) FROM unnest('{functions, packages, own}'::text[]) AS granularity;
SELECT pg_temp.usage('', 'functions', '{service_name}', 'Compile$');
SELECT pg_temp.usage('', NULL, '{__owner__}');
SELECT pg_temp.usage('', NULL, '{__owner__, tenant}');
SELECT service_name, type, sample_type, owner, pg_temp.r(flat * seconds), unit FROM profiles.usage_by_day ORDER BY 1, 4;
SELECT name, flat, cum FROM pprof_query_top('process_cpu', granularity => 'own');
SELECT shown(pprof_query_compact('process_cpu', granularity => 'own', keep_labels => '{__owner__}'));
SELECT left(error_of($$INSERT INTO profiles.owners (function) VALUES ('(')$$), 5);

-- Every function takes the labels of frames in its selector.  The rules apply to the past, too.
SELECT selector, shown(pprof_query_tree('process_cpu' || selector)) FROM unnest(ARRAY[
    '{__function__="regexp.compile"}', '{__function__!~"main.*"}', '{__package__="regexp", __package__!="acme.dev/cart"}',
    '{__owner__=~"core|post"}', '{__owner__=""}', '{__owner__="core", tenant=""}']) AS selector;
UPDATE profiles.owners SET owner = 'basket' WHERE owner = 'cart';
SELECT labels, rate FROM pprof_timeline('process_cpu{__package__="regexp"}', NULL, NULL, NULL, group_by => '{__owner__}');
SELECT error_of($$SELECT pprof_delete('{__owner__="core"}', NULL, NULL)$$);

-- A result of several services says whose each sample is, and keep_labels keeps a series' labels too.
SELECT shown(pprof_query('process_cpu{__package__="regexp"}'));
SELECT shown(pprof_query('process_cpu{service_name="mail"}'));
SELECT shown(pprof_query_compact('process_cpu{__package__!="regexp"}', keep_labels => '{pod, tenant}'));

-- A rollup that is compacted by functions has no files for a rule to ask about.
INSERT INTO profiles.owners (owner, file) VALUES ('docs', '\.md$');
UPDATE profiles.settings SET daily_granularity = 'functions';
CALL pprof_maintain();
SELECT count(*) FROM pprof_usage('process_cpu', t('-1 day'), t('0'), group_by => '{__owner__}');

-- Against a plain model, which has each sample as a row.  Every window is a minute, and they follow each other.
CALL fresh_store();
SELECT FROM setseed(0.22);
INSERT INTO profiles.owners (owner, function, service, own)
VALUES ('x', 'a/x\.', 's[12]', NULL), ('y', 'a/y\.', NULL, NULL), (NULL, '^regexp\.G', NULL, true), (NULL, 'a/y\.G', NULL, false), ('rest', '^[mr]', NULL, NULL);
CREATE TEMP TABLE sent AS
SELECT service, pod, t('-2 days 22:00') + minute * interval '1 min' AS at, one_of('k1'::text, 'k2', NULL) AS k, (1 + floor(random() * 9))::int AS value,
       ARRAY(SELECT one_of('main'::text, 'a/x', 'a/y', 'regexp', 'fmt') || one_of('.F'::text, '.G') FROM generate_series(1, 1 + (n + minute) % 4)) AS stack
FROM (VALUES ('s1', 'p1', 90, 150), ('s1', 'p2', 110, 125), ('s2', 'p3', 100, 140), ('s3', 'p4', 55, 130)) AS pods (service, pod, first, last),
     generate_series(first, last) AS minute, generate_series(1, 4) AS n;
SELECT count(pprof_ingest(pprof_set_duration(profile, '1 min'),
                          jsonb_strip_nulls(jsonb_build_object('pod', pod, 'service_name', nullif(service, 's2'))), at))
FROM (SELECT service, pod, at, pprof_agg(stack, value, jsonb_strip_nulls(jsonb_build_object('k', k, 'service_name', service)), 'cpu', 'seconds') AS profile
      FROM sent GROUP BY 1, 2, 3) AS profiles;
CREATE TEMP TABLE model AS
SELECT sent.*, coalesce(stack[:depth], stack) AS own_stack, ARRAY(SELECT split_part(unnest(stack), '.', 1)) AS packages,
       CASE WHEN stack[depth] ~ 'a/x' THEN CASE WHEN service <> 's3' THEN 'x' END WHEN stack[depth] ~ 'a/y' THEN 'y'
            WHEN depth IS NOT NULL THEN 'rest' END AS owner
FROM sent, LATERAL (SELECT max(i) FROM unnest(stack) WITH ORDINALITY AS f (name, i) WHERE name ~ '^main|^a/x|^a/y.F|^regexp.G') AS o (depth);
CREATE FUNCTION pg_temp.differences(visible text DEFAULT '.') RETURNS text LANGUAGE sql AS $$
    WITH questions AS (
        SELECT row_number() OVER () AS id, * FROM
            (VALUES (''), ('__function__="fmt.F", k!="k1"'), ('__package__!~"a/.*"'), ('__owner__=~"x|"')) AS s (selector),
            unnest('{NULL, functions, packages, own}'::text[]) AS granularity,
            (VALUES ('{}'::text[], interval '1 day'), ('{service_name, __owner__}', '1 hour'), ('{k, pod}', '20 min')) AS g (group_by, step)),
    got AS (
        SELECT id, "time", labels, coalesce(name, '') AS name, flat * seconds AS flat, cum * seconds AS cum
        FROM questions, pprof_usage('process_cpu{' || selector || '}', t('-3 days'), t('0'), step, group_by, granularity)),
    expected AS (
        SELECT id, date_bin(step, at, 'epoch') AS "time", name,
               (SELECT coalesce(jsonb_object_agg(key, v), '{}')
                FROM (VALUES ('service_name', service), ('__owner__', owner), ('k', k), ('pod', pod)) AS l (key, v)
                WHERE key = ANY (group_by) AND v IS NOT NULL) AS labels,
               coalesce(sum(value) FILTER (WHERE name = frames[cardinality(frames)]), 0) AS flat, sum(value) AS cum
        FROM questions, model,
             LATERAL (SELECT CASE granularity WHEN 'functions' THEN stack WHEN 'packages' THEN packages WHEN 'own' THEN own_stack ELSE '{""}' END) AS f (frames),
             LATERAL (SELECT DISTINCT unnest(frames)) AS n (name)
        WHERE pod ~ visible AND CASE left(selector, 3) WHEN '__f' THEN 'fmt.F' = ANY (stack) AND k IS DISTINCT FROM 'k1'
                  WHEN '__p' THEN NOT packages && '{a/x, a/y}' WHEN '__o' THEN coalesce(owner, 'x') = 'x' ELSE true END
        GROUP BY 1, 2, 3, 4)
    SELECT compared(concat_ws(' ', id, "time", labels, name), (got.flat + 1000 * got.cum)::numeric, expected.flat + 1000 * expected.cum, 0.001)
    FROM got FULL JOIN expected USING (id, "time", labels, name) $$;
SELECT 'raw', pg_temp.differences();
CALL pprof_maintain();
SELECT 'packed, and rolled up', pg_temp.differences();

CREATE ROLE regress_accountant;
SELECT pprof_grant('regress_accountant', 'read');
GRANT SELECT ON model TO regress_accountant;
ALTER TABLE profiles.series ENABLE ROW LEVEL SECURITY;
CREATE POLICY some_pods ON profiles.series USING (labels ->> 'pod' ~ '[13]');
SET ROLE regress_accountant;
SELECT 'under a policy', pg_temp.differences('[13]');
RESET ROLE;
DROP OWNED BY regress_accountant;
DROP ROLE regress_accountant;
