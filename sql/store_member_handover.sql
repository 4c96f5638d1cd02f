-- Sources that send across pprof_distribute_store have the rates of a plain store, and its tables give no part as the whole.
\pset format unaligned
\pset tuples_only on
SET TimeZone = UTC;
SET client_min_messages = error;
SELECT FROM unnest('{one, many}'::name[]) AS store, pprof_create_store(store);

-- The members open before round 0, which comes so many seconds off its pace.  Those that are "new" have sent once by then,
-- and those that are "gone" send once more.  "pool" is two processes, and the gaps of "idle" are.
CREATE TABLE arrivals AS
SELECT n, t('-1 day 10 min') + n * interval '1 min' + (process + (n >= 0)::int * shift) * interval '1 s' AS at,
       jsonb_strip_nulls(jsonb_build_object('service_name', service, '__name__', type, '__gaps__', gaps)) AS labels, profile
FROM (VALUES ('late', 0, 25, -4, 9, NULL), ('early', 0, -25, -4, 3, NULL), ('new', 0, 0, -1, 3, NULL), ('gone', 0, 0, -4, 0, NULL),
             ('idle', 0, 0, -4, 3, 'idle'), ('pool', 0, 20, -2, 2, NULL), ('pool', 2, 20, -2, 2, NULL)
     ) AS senders (service, process, shift, first, last, gaps),
     generate_series(first, last) AS n,
     LATERAL (VALUES ('process_cpu', pprof_set_duration(pprof_from_folded('a ' || 10 + n, 'cpu', 'seconds'), '20 s')),
                     ('memory', pprof_from_folded('a ' || 100 + n, 'inuse_space', 'bytes'))) AS profiles (type, profile);
CALL on_both($$SELECT count(pprof_pyroscope_push(labels, profile::bytea, NULL, at, '@')) FROM arrivals WHERE n < 0$$);
CALL pprof_distribute_store(2, 'many');
CALL on_both($$SELECT count(pprof_pyroscope_push(labels, profile::bytea, NULL, at, '@'))
               FROM (SELECT * FROM arrivals WHERE n >= 0 ORDER BY at) AS in_order$$);
SELECT _pprof.member_of_id(series_id) > 0, count(*) FROM many.raw GROUP BY 1 ORDER BY 1;

-- Round -1 of "late" used 9 seconds of 20, which holds until round 0, whose 10 start 85 seconds after it.
SELECT "time" - t('-1 day'), round(rate::numeric, 3)
FROM pprof_timeline('process_cpu{service_name="late"}', t('-1 day 9 min'), t('-1 day 11 min'), '30 s', store => 'many');

CREATE VIEW comparison AS
SELECT compared(statement, answer_of(statement, 'many'), substring(answer_of(statement, 'one') FROM '^[(].*'))
FROM (VALUES ('process_cpu', NULL, NULL), ('memory', NULL, NULL), ('process_cpu', t('-1 day 9 min 50 s'), t('-1 day 10 min 10 s')),
             ('memory', t('-1 day 9 min 50 s'), t('-1 day 10 min 10 s'))) AS q (selector, since, until),
     unnest(ARRAY[$$SELECT * FROM pprof_timeline(%L, %L, %L, '10 s', group_by => '{service_name}', store => '@')$$,
                  $$SELECT * FROM pprof_usage(%L, %L, %L, NULL, '{service_name}', store => '@')$$,
                  $$SELECT * FROM pprof_query_cost(%L, %L, %L, store => '@')$$,
                  $$SELECT pprof_total(pprof_query(%L, %L, %L, '@'))$$]) AS template,
     format(template, selector, since, until) AS statement;
TABLE comparison;

-- For a reader under a policy.
CREATE ROLE regress_team;
GRANT SELECT ON comparison TO regress_team;
CALL on_both($$SELECT pprof_grant('regress_team', 'read', '@'); ALTER TABLE @.series ENABLE ROW LEVEL SECURITY;
               CREATE POLICY hides ON @.series USING (labels ->> 'service_name' <> 'pool')$$);
SET ROLE regress_team;
TABLE comparison;
RESET ROLE;

-- What the store no longer has does not stretch an open range.
CALL on_both($$SELECT pprof_delete('{service_name="late"}', NULL, t('-1 day 10 min'), '@')$$);
SELECT "time" - t('-1 day'), seconds FROM pprof_usage('process_cpu{service_name="late"}', NULL, NULL, store => 'many');

-- Rolled up, "early" held 97.5 bytes on average for 215 seconds in the store, and then 101.5 for 240 in its member.
CALL pprof_maintain('many');
SELECT round((flat * seconds)::numeric, 1) FROM pprof_usage('memory{service_name="early"}', NULL, NULL, store => 'many');

-- A table that lacks the members' rows is refused.  These are the others.
SELECT error_of('UPDATE many.snapshots SET arrived_at = at');
SELECT string_agg(relname, ' ' ORDER BY relname) FROM _pprof.relations('many')
WHERE relkind <> 'v' AND error_of(format('SELECT count(*) FROM many.%I', relname)) NOT LIKE '0A000%';
SELECT DISTINCT left(error_of(statement), 5) FROM unnest(ARRAY[
    'SELECT weight FROM many.rollups JOIN many.coverage USING (level, bucket)', 'DELETE FROM many.raw_packed', 'TABLE many._raw',
    'CREATE MATERIALIZED VIEW counted AS SELECT count(*) FROM many.snapshots']) AS statement;

-- So is TRUNCATE, which would empty only the store's own.  What refuses it keeps no row from being packed.
SELECT bool_and(error_of(format('TRUNCATE many.%I CASCADE', relname)) LIKE '0A000%does not have the rows%')
FROM _pprof.relations('many') WHERE _pprof.is_divided(relname, relkind);
SELECT left(error_of('TRUNCATE ONLY many.series CASCADE'), 5);
SELECT count(*) FROM many.problems WHERE problem IN ('unpacked', 'misses_members');

-- But not to PostgreSQL's own commands, its foreign keys or pg_dump.
ANALYZE many.snapshots, many.raw_unpacked;
VACUUM FULL many.raw_unpacked, many.rollups_unpacked;
REINDEX TABLE many.sources;
CREATE INDEX CONCURRENTLY ON many.snapshots (arrived_at);
SELECT left(error_of($$INSERT INTO many.builds VALUES (0, now(), 'of no source')$$), 5);
SET row_security = off;
SELECT count(*) FROM ONLY many.snapshots;
RESET row_security;

DROP VIEW comparison;
DROP TABLE arrivals;
DROP SCHEMA one, many CASCADE;
DROP SCHEMA many_member_1, many_member_2 CASCADE;
DROP ROLE regress_team;
