-- Changes and slowdowns of a distributed store, against a plain one with the same profiles.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SET TimeZone = UTC;
SET client_min_messages = error;
SELECT FROM unnest('{one, many}'::name[]) AS store, pprof_create_store(store), setseed(0.5);

-- From round 8 on, api compiles a regexp under a new label and holds more, web renders less, and db reads a little more.
-- The label "rare" is only in two rounds of each range.  No two profiles have the same time.
CREATE TABLE rounds AS SELECT date_trunc('hour', now()) - interval '3 hours' AS start;
CREATE FUNCTION round_at(n int) RETURNS timestamptz RETURN (SELECT start + (n - 8) * interval '12 s' FROM rounds);
CREATE TABLE arrivals AS
SELECT n, round_at(n) + (pod + random()) * interval '1 s' AS at, profile,
       jsonb_strip_nulls(jsonb_build_object('service_name', service, 'pod', pod::text, 'team', team, '__name__', type,
                                            'version', CASE WHEN service = 'web' THEN 'v' || 1 + n / 8 END)) AS labels
FROM (VALUES ('api', 'a', 1), ('web', 'b', 2), ('web', 'b', 3), ('db', 'b', 4), (NULL, 'a', 5)) AS pods (service, team, pod),
     generate_series(0, 15) AS n, LATERAL (SELECT 1000 + (random() * 40 + 0 * pod)::int, n / 8) AS l (load, late),
     LATERAL (SELECT 'process_cpu', pprof_set_duration(p(concat_ws('|',
                  'main;parse;lex ' || load, 'main;read ' || 500 + (random() * 60)::int + 50 * late * (service IS NOT DISTINCT FROM 'db')::int,
                  'main;render ' || load * CASE WHEN service = 'web' THEN 3 - late ELSE 3 END,
                  CASE WHEN service = 'api' AND late = 1 THEN 'main;parse;lex;regexp.Compile ' || load || ' {"k": "new"}' END,
                  CASE WHEN service = 'api' AND n % 8 < 2 THEN 'main;log ' || 10 + 90 * late || ' {"k": "rare"}' END),
                  CASE WHEN service = 'db' THEN 'cpu:milliseconds' ELSE 'cpu:microseconds' END), interval '10 s' + random() * interval '10 ms')
              UNION ALL
              SELECT 'memory', pprof_from_folded(format(E'main;cache %s\nmain;buffer 900', load * (1 + late * (pod = 1)::int)), 'inuse_space', 'bytes')
              WHERE pod IN (1, 4)) AS profiles (type, profile);

-- api is handed over in the middle of the base, and web between the ranges.
CALL on_both($$SELECT count(pprof_ingest(profile, labels, at, false, '@')) FROM arrivals
               WHERE n < CASE labels ->> 'service_name' WHEN 'api' THEN 4 WHEN 'web' THEN 8 END$$);
CALL pprof_distribute_store(3, 'many');
CALL on_both($$SELECT count(pprof_ingest(profile, labels, at, false, '@')) FROM arrivals
               WHERE n >= CASE labels ->> 'service_name' WHEN 'api' THEN 4 WHEN 'web' THEN 8 ELSE 0 END$$);
SELECT _pprof.member_of_id(id), string_agg(DISTINCT coalesce(labels ->> 'service_name', '-'), ' ') FROM many.series GROUP BY 1 ORDER BY 1;
SELECT labels ->> 'service_name', name, called_from, round(change_pct)
FROM pprof_changes('process_cpu', tstzrange(NULL, round_at(8)), tstzrange(round_at(8), NULL), store => 'many');

CREATE TABLE statements AS
SELECT n, replace(statement, '$r', 'tstzrange(NULL, round_at(8)), tstzrange(round_at(8), NULL)') AS statement
FROM unnest(ARRAY[
    $$SELECT * FROM pprof_changes(ARRAY['process_cpu{version="v1"}', 'process_cpu{pod="3", version="v2"}'], '(,)', '(,)', store => '@')$$,
    $$SELECT * FROM pprof_changes('{__name__!="pods"}', $r, '{__name__, team}', store => '@')$$,
    $$SELECT * FROM pprof_changes('process_cpu', $r, store => '@')$$,
    $$SELECT * FROM pprof_changes('process_cpu', $r, '{}', min_change => 0, store => '@')$$,
    $$SELECT * FROM _pprof.changes('process_cpu{service_name="api"}', $r, NULL, 'process_cpu{service_name="api"}', group_by => '{k}', is_sweep => true,
                                   false_alarm => 10, store => '@')$$,
    $$SELECT * FROM pprof_changes('process_cpu{service_name="api"}', tstzrange(NULL, round_at(4)), tstzrange(round_at(9), NULL), '{k}', store => '@')$$,
    $$SELECT * FROM pprof_slowdowns('memory', $r, base_work => 3, other_work => 2, store => '@')$$,
    $$SELECT * FROM pprof_slowdowns('process_cpu{team="a"}', $r, other_selector => 'process_cpu{team="b"}', base_work => 9, other_work => 7, store => '@')$$,
    $$SELECT * FROM pprof_slowdowns('memory', tstzrange(NULL, round_at(1)), '(,)', store => '@')$$,
    'SELECT * FROM @.recent_changes']) WITH ORDINALITY AS s (statement, n);
-- Each must give rows, or be refused for its arguments.
CREATE FUNCTION comparison(up_to int) RETURNS text
RETURN (SELECT compared(statement, answer_of(statement, 'many'), substring(answer_of(statement, 'one') FROM '^(?:[(]|22023).*'))
        FROM statements WHERE n <= up_to);
SELECT comparison(10);

-- A group's share of the false alarms is by all four groups: what it shows alone at one level, it shows among them at four times that.
CREATE FUNCTION shows_db(selector text, level float8) RETURNS boolean
RETURN EXISTS (SELECT FROM _pprof.changes(selector, tstzrange(NULL, round_at(8)), tstzrange(round_at(8), NULL), NULL, selector, 0.1,
                                          group_by => '{service_name}', is_sweep => true, false_alarm => level, store => 'many')
               WHERE labels ->> 'service_name' = 'db' AND name = 'read');
SELECT shows_db('process_cpu{service_name="db"}', level), shows_db('process_cpu', 2 * level), shows_db('process_cpu', 4 * level)
FROM pow(2, -8) AS level;

-- Enough profiles for a sum.
CALL on_both($$SELECT count(pprof_ingest(pprof_from_folded('main;a 10' || abs(n) % 3 || CASE WHEN n >= 0 THEN E'\nmain;b 50' ELSE '' END),
                                         '{"service_name": "busy"}', round_at(8) + n * interval '2 s', store => '@'))
               FROM generate_series(-100, 3) AS n$$);

-- Once a member has summed its pods, they are compared with single ones only by their work.
CALL on_both($$UPDATE @.settings SET hourly_forget_labels = '{pod}';
    SELECT count(pprof_ingest(cpu('a 1000'), jsonb_build_object('__name__', 'pods', 'service_name', 'old', 'pod', pod::text), at, store => '@'))
    FROM (SELECT pod, t('-20 days') + n * interval '10 min' + pod * interval '1 s' FROM generate_series(1, 2) AS pod, generate_series(0, 12) AS n
          UNION ALL
          SELECT 1, round_at(n) FROM generate_series(1, 3) AS n) AS old (pod, at)$$);
UPDATE one.snapshots SET arrived_at = at;
SELECT format('UPDATE many_member_%s.snapshots SET arrived_at = at', (_pprof.members_for('many', '{service_name="old"}'))[1]) AS statement \gset
:statement;
CALL pprof_maintain('one');
CALL pprof_maintain('many');
SELECT answer_of(statement, 'many'), answer_of(statement, 'many') = answer_of(statement, 'one')
FROM unnest(ARRAY['NULL, NULL', '26, 2']) AS work,
     format($$SELECT name, round(change_pct)
              FROM pprof_slowdowns('pods', tstzrange(NULL, t('-10 days')), tstzrange(t('-10 days'), NULL), NULL, NULL, 1, %s, '@')$$, work) AS statement;

-- The rest is packed now, and has a sum.
SELECT count(*) FROM many_member_1.sums UNION ALL SELECT count(*) FROM many_member_2.sums UNION ALL SELECT count(*) FROM many_member_3.sums;
SELECT comparison(2), answer_of($$SELECT name FROM pprof_slowdowns('samples', tstzrange(NULL, round_at(8)), tstzrange(round_at(8), NULL), store => '@')$$, 'many');

-- Under a policy.
CREATE ROLE regress_team;
GRANT SELECT ON rounds, statements TO regress_team;
CALL on_both($$SELECT pprof_grant('regress_team', 'read', '@'); ALTER TABLE @.series ENABLE ROW LEVEL SECURITY;
               CREATE POLICY hides ON @.series USING (labels ->> 'pod' NOT IN ('2', '4'))$$);
CREATE FUNCTION sums_of(pod text, task bytea) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    RETURN _pprof.block_sums_part('many', (_pprof.members_for('many', '{service_name="web"}'))[1],
        (now(), format('{pod="%s"}', pod), '[-infinity,infinity)', NULL, '{}', true, false, NULL, false, '{process_cpu}',
         ('cpu', 'microseconds', false, true), NULL), task);
EXCEPTION WHEN data_corrupted THEN
    RETURN SQLSTATE;
END $$;
SET ROLE regress_team;
SELECT comparison(2);

-- A reader's own task is summed over what it may see, and a damaged one is refused.
\set task '\\x0001020201036c6578'
SELECT sums_of('2', :'task') = sums_of('none', :'task'), sums_of('3', :'task') = sums_of('none', :'task');
SELECT DISTINCT sums_of('3', bad)
FROM (SELECT :'task'::bytea) AS t (task),
     unnest(ARRAY[substr(task, 1, 3), substr(task, 1, 8), task || task, set_byte(task, 0, 100), set_byte(task, 1, 20), set_byte(task, 4, 100)]) AS bad;
RESET ROLE;

DROP ROUTINE comparison, shows_db, sums_of, round_at;
DROP SCHEMA one, many CASCADE;
DROP SCHEMA many_member_1, many_member_2, many_member_3 CASCADE;
DROP TABLE arrivals, statements, rounds;
DROP ROLE regress_team;
