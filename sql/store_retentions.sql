-- The store: odd retentions, retention by selector, and series that have ended.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SET TimeZone = UTC;
SET DateStyle = ISO;
SET IntervalStyle = postgres;
CREATE FUNCTION pg_temp.send(service text, samples text, shift interval) RETURNS bigint
RETURN pprof_ingest(cpu(samples), jsonb_build_object('service_name', service), t(shift));
CREATE FUNCTION pg_temp.days_kept() RETURNS TABLE (service text, level text, ages numeric[]) LANGUAGE sql AS $$
    SELECT labels ->> 'service_name', level, array_agg(ceil(extract(epoch FROM t('0') - at) / 86400) ORDER BY at DESC)
    FROM (SELECT series_id, 'raw', at FROM profiles.raw UNION ALL SELECT series_id, level, bucket FROM profiles.rollups)
         AS r (id, level, at) JOIN profiles.series USING (id)
    GROUP BY 1, 2 ORDER BY 1, 2 DESC $$;

-- Intervals compare as if a month had 30 days, so raw rows can outlast hours.  The hours then stay as long.
CALL fresh_store();
UPDATE profiles.settings SET raw_retention = '1 year', hourly_retention = '360 days';
SELECT pg_temp.send('a', 'f 1', '-362 days 10:10'), pg_temp.send('a', 'f 2', '-2 days');
CALL pprof_maintain();
SELECT * FROM pg_temp.days_kept();
SELECT shown(pprof_query('{}', t('-362 days 10:05'), t('-362 days 10:15'))), pprof_delete('{}', NULL, NULL);
SELECT * FROM pg_temp.days_kept();

-- A retention longer than any timestamp keeps everything.
CALL fresh_store();
UPDATE profiles.settings SET raw_retention = '999 years', hourly_retention = '9999 years', daily_retention = '178000000 years';
INSERT INTO profiles.retentions VALUES ('{}', '9999 years', '9999 years', '9999 years');
SELECT pg_temp.send('a', 'f 1', '-5000 days');
CALL pprof_maintain();
SELECT * FROM pg_temp.days_kept();

-- The shortest rule that matches wins, and none lengthens.  No answer changes but for the days that go.
CALL fresh_store();
SELECT sum(pg_temp.send(service, 'f ' || age, interval '10:10' - age * interval '1 day'))
FROM unnest('{noisy, quiet}'::text[]) AS service, unnest('{1, 4, 8, 20}'::int[]) AS age;
INSERT INTO profiles.retentions VALUES ('{service_name="noisy"}', '2 days', '30 days', NULL),
    ('{service_name=~"n.*"}', NULL, '5 days', '10 days'), ('{service_name="quiet"}', '30 days', NULL, NULL);
SELECT left(error_of($$INSERT INTO profiles.retentions VALUES ('{oops')$$), 5);
CALL pprof_maintain();
SELECT * FROM pg_temp.days_kept();
SELECT shown(pprof_query('{}')), shown(pprof_query('{service_name="quiet"}', t('-4 days 10:05'), t('-4 days 10:15')));
SELECT left(error_of($$SELECT pg_temp.send('noisy', 'f 1', '-15 days')$$), 5);

-- A late row follows the rule.  When the rule goes, what is left stays.
SELECT pg_temp.send('noisy', 'f 100', '-7 days');
CALL pprof_maintain();
DELETE FROM profiles.retentions;
CALL pprof_maintain();
SELECT * FROM pg_temp.days_kept() WHERE service = 'noisy';
SELECT shown(pprof_query('{service_name="noisy"}', t('-8 days'), t('-4 days 11:00')));

-- A series goes with its last row, in whatever order its levels expire.
CALL fresh_store();
SELECT pg_temp.send('a', 'f 1', '-5 days');
UPDATE profiles.series SET last_seen = t('-5 days');
UPDATE profiles.snapshots SET arrived_at = t('-5 days');
CALL pprof_maintain();
UPDATE profiles.settings SET raw_retention = '1 day', hourly_retention = '1 day', daily_retention = '1 day';
SELECT format('CREATE VIEW in_the_way AS TABLE profiles.packed_%s', to_char(t('-5 days'), 'YYYYMMDD')) AS statement \gset
:statement;
\set VERBOSITY sqlstate
CALL pprof_maintain();
\set VERBOSITY default
DROP VIEW in_the_way;
CALL pprof_maintain();
SELECT (SELECT count(*) FROM profiles.series), (SELECT count(*) FROM profiles.sources);

-- Retiring a series changes no answer, however seldom it was sent, and whichever level is left.
CALL fresh_store();
SELECT sum(pprof_ingest(file_of('f 60 60', 'cpu:nanoseconds inuse_space:bytes') || num(10, 10000000000),
                        jsonb_build_object('service_name', pace::text || ' ' || start::text), t(start + n * pace)))
FROM unnest('{1 min, 50 min, 7 hours, 2 days}'::interval[]) AS pace, generate_series(0, 2) AS n,
     unnest('{-9 days 22:15, -40 days 22:15, -110 days 22:15}'::interval[]) AS start;
CALL pprof_maintain();
CREATE FUNCTION pg_temp.answers() RETURNS TABLE (question text, answer text) LANGUAGE sql SET client_min_messages = error AS $$
    SELECT concat_ws(' ', start, shift, type),
           ARRAY(SELECT r FROM pprof_timeline_aligned('{}', t(start + shift), t(start + shift + '6 hours'), '3 hours', t('0'),
                                                      sample_type => type, group_by => '{service_name}') AS r ORDER BY r::text)::text
    FROM unnest('{-9 days, -40 days, -110 days}'::interval[]) AS start, unnest('{cpu, inuse_space}'::text[]) AS type,
         unnest('{-12 hours, 18 hours, 24 hours, 39 hours, 45 hours, 80 hours, 130 hours, 160 hours}'::interval[]) AS shift $$;
CREATE TEMP TABLE before AS SELECT * FROM pg_temp.answers();
UPDATE profiles.series SET last_seen = now() - interval '2 hours';
CALL pprof_maintain();
SELECT count(*) FILTER (WHERE present_until < 'infinity'), count(*) FROM profiles.series;
SELECT compared(question, after.answer, before.answer), count(*) FILTER (WHERE before.answer <> '{}') > 20
FROM before JOIN pg_temp.answers() AS after USING (question);

-- A profile revives it, at a later time or an earlier one.
SELECT pprof_ingest(p('g 1 1', 'cpu:nanoseconds inuse_space:bytes'), jsonb_build_object('service_name', service), t(shift::interval))
FROM (VALUES ('00:01:00 -40 days +22:15:00', '-1 day'), ('00:01:00 -9 days +22:15:00', '-60 days')) AS v (service, shift);
SELECT count(*) FILTER (WHERE present_until < 'infinity'), count(*) FROM profiles.series;
SELECT shown(pprof_query('{}', t('-1 day'))), shown(pprof_query('{}', t('-60 days'), t('-59 days')));
