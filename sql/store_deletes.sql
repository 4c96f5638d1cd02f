-- The store: a delete removes exactly what was asked, from every table, or refuses.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SET TimeZone = UTC;
SET DateStyle = ISO;
SET IntervalStyle = postgres;
CREATE FUNCTION pg_temp.deleting(selector text, since interval, until interval) RETURNS text
RETURN regexp_replace(error_of(format('SELECT pprof_delete(%L, %L, %L)', selector, t(since), t(until))),
                      '\d{4}-\d\d-\d\d', 'DATE', 'g');

-- A range that cuts the finest bucket that is left is refused.  One that cuts only an empty bucket is not.
CALL fresh_store();
SELECT sum(pprof_ingest(cpu(sample), '{}', t(shift::interval)))
FROM (VALUES ('a 1', '-101 days 23:30'), ('b 2', '-100 days 00:30'), ('c 4', '-100 days 12:00'),
             ('d 8', '-30 days 10:10'), ('e 16', '-30 days 11:10')) AS v (sample, shift);
CALL pprof_maintain();
SELECT pg_temp.deleting('{}', '-101 days 23:00', '-100 days 01:00');
SELECT pg_temp.deleting('{}', '-30 days 10:00', '-30 days 11:30');
SELECT pg_temp.deleting('{}', '-30 days 09:30', '-30 days 11:00'), pg_temp.deleting('{}', '-102 days 12:00', '-100 days');
SELECT shown(pprof_query('{}'));

-- So is one that cuts a day whose hours are past their horizon, but not yet summed.
SELECT pprof_ingest(cpu('f 32'), '{}', t('-110 days 10:10'));
SELECT _pprof.roll_up('profiles', id, l, t('-110 days 10:00')) FROM profiles.sources, _pprof.levels('profiles') AS l WHERE name = 'hour';
SELECT pg_temp.deleting('{}', '-110 days 10:00', '-110 days 11:00');

-- Rows that are past their horizon, and that maintenance has yet to reach, go with the others.
CALL fresh_store();
SELECT pprof_ingest(cpu('a 1 {"k": "x"} | b 2'), '{}', t('-5 days')), pprof_ingest(cpu('c 4'), '{"tenant": "c"}', t('-5 days'));
CALL pprof_maintain();
UPDATE profiles.settings SET raw_retention = '1 day', hourly_retention = '1 day';
SELECT _pprof.move_horizons('profiles');
SELECT pprof_delete('{k="x"}', NULL, NULL), pprof_delete('{tenant="c"}', NULL, NULL);
SELECT shown(profile) FROM (SELECT profile FROM profiles.raw UNION ALL SELECT profile FROM profiles.rollups) AS r;
CALL pprof_maintain();
SELECT labels FROM profiles.sources;

-- A tenant goes whole, though it sent empty profiles, only those, or only a first cumulative snapshot.
CALL fresh_store();
SELECT pprof_ingest(cpu(samples), jsonb_build_object('tenant', 'a', 'pod', pod), t(shift::interval))
FROM (VALUES ('1', 'f 1', '-2 days'), ('1', '', '-3 days'), ('1', '', '-30 days'), ('2', '', '-100 days')) AS v (pod, samples, shift);
SELECT pprof_ingest(p('f 1', 'alloc_space:bytes'), '{"tenant": "a"}', t('-1 day'), true);
CALL pprof_maintain();
SELECT pprof_delete('{tenant="a"}', NULL, NULL);
CALL pprof_maintain();
SELECT count(*) FROM (SELECT FROM profiles.sources UNION ALL SELECT FROM profiles.series UNION ALL SELECT FROM profiles.snapshots
                      UNION ALL SELECT FROM profiles.coverage UNION ALL SELECT FROM profiles.rollups
                      UNION ALL SELECT FROM profiles.dictionaries UNION ALL SELECT FROM profiles.baselines) AS rows_left;

-- After a delete from a shared cumulative source, deltas stay exact: for a sample that goes on, one that is left out
-- for a while, a new one, and the deleted tenant's own.  A second delete changes nothing in that.
CREATE FUNCTION pg_temp.delta(samples text, minute int) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pprof_ingest(p(samples, 'alloc_space:bytes'), '{}', t('-1 day') + minute * interval '1 min', true);
    RETURN (SELECT shown(profile) FROM profiles.raw WHERE at = t('-1 day') + minute * interval '1 min');
END $$;
SELECT pg_temp.delta('m;a 100 {"t": "a", "u": "1"} | m;rare 1 | m;b 10 {"t": "b"}', 0);
SELECT pg_temp.delta('m;a 110 {"t": "a", "u": "1"} | m;rare 2 | m;b 20 {"t": "b"}', 1);
SELECT pprof_delete('{t="b"}', NULL, NULL);
CALL pprof_maintain();
SELECT pg_temp.delta('m;new 3 | m;b 25 {"t": "b"} | m;a 130 {"t": "a", "u": "1"}', 2);
SELECT pprof_delete('{t="b"}', NULL, NULL);
CALL pprof_maintain();
SELECT pg_temp.delta('m;new 4 | m;b 25 {"t": "b"} | m;a 160 {"t": "a", "u": "1"}', 3);
SELECT pg_temp.delta('m;new 4 | m;b 26 {"t": "b"} | m;a 200 {"t": "a", "u": "1"} | m;rare 7', 4);
SELECT restarts FROM profiles.health;

-- A restart is still seen.
SELECT pprof_delete('{t="b"}', NULL, NULL);
CALL pprof_maintain();
SELECT pg_temp.delta('m;a 5 {"t": "a", "u": "1"}', 5);
SELECT restarts FROM profiles.health;
