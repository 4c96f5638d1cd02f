-- A distributed store against a plain one with the same profiles.  test/t/070_citus_store.pl runs this on Citus too.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SET TimeZone = UTC;
SET DateStyle = ISO;
SET IntervalStyle = postgres;
SET client_min_messages = error;
SELECT FROM unnest('{one, many}'::name[]) AS store, pprof_create_store(store), setseed(0.5);
CALL on_both($$UPDATE @.settings SET split_labels = '{j}', rules = '[{"action": "drop", "source_labels": ["k", "j"], "regex": "y;x"}]'$$);

-- Services come and go, so that no member is present all the time.  One has another unit and default, and one source has no service.
CREATE TABLE arrivals AS
SELECT row_number() OVER (ORDER BY random()) AS i, service, t(born) + n * interval '20 min' + pod * interval '70 s' AS at,
       jsonb_strip_nulls(jsonb_build_object('service_name', service, 'pod', service || pod, '__name__', type, 'team', team,
                                            'version', CASE WHEN service = 'web' THEN 'v' || pod END)) AS labels,
       pprof_set_duration(random_profile(CASE WHEN type = 'memory' THEN 'alloc_space:bytes inuse_space:bytes'
                                              WHEN service = 'db' THEN 'cpu:microseconds samples:count'
                                              ELSE 'samples:count cpu:nanoseconds' END), '10 min') AS profile
FROM (VALUES ('old', 'a', 1, interval '-51 hours', 6), ('api', 'a', 1, '-50 hours', 12), ('api', 'a', 2, '-49 hours', 6), ('web', 'b', 1, '-47 hours', 6),
             ('web', 'b', 2, '-45 hours', 6), ('db', 'b', 1, '-48 hours', 8), ('cron', 'a', 1, '-26 hours', 8), (NULL, 'b', 1, '-46 hours', 5)
     ) AS lives (service, team, pod, born, snapshots),
     generate_series(0, snapshots - 1) AS n, unnest('{process_cpu, memory}'::text[]) AS type;
CALL on_both($$SELECT count(pprof_ingest(profile, labels, at, false, '@')) FROM arrivals WHERE service = 'old'$$);
CALL pprof_distribute_store(3, 'many');
CALL on_both($$SELECT count(pprof_ingest(profile, labels, at, false, '@')) FROM arrivals WHERE i % 4 > 0$$);
CALL on_both($$INSERT INTO @.owners (owner, function) VALUES ('first', '^a$'), ('second', '^[bc]$')$$);
SELECT _pprof.member_of_id(id), string_agg(DISTINCT coalesce(labels ->> 'service_name', '-'), ' ') FROM many.series GROUP BY 1 ORDER BY 1;

-- Where fractions tie, which sample of a gauge is rounded up depends on the order of the sum.  So those go by totals.
CREATE TABLE statements AS
SELECT replace(replace(replace(statement, '$q', format('%L, %L, %L', selector, since, until)), '$s', quote_literal(selector)),
               '$r', format('''start'', %s, ''end'', %s', extract(epoch FROM coalesce(since, t('-3 days'))) * 1000,
                            extract(epoch FROM coalesce(until, t('0'))) * 1000)) AS statement
FROM (VALUES ('process_cpu', NULL, NULL), ('memory', t('-49:10'), t('-25:05')), ('memory{service_name=~"api|db", k!="x"}', t('-49:00'), t('-46:00')),
             ('process_cpu{service_name="web"}', t('-46:30'), NULL), ('{team="b"}', t('-48:00'), t('-24:00'))) AS q (selector, since, until),
     unnest(ARRAY[
    $$SELECT sample_type, total, pprof_time(p), pprof_duration(p), CASE WHEN $s ~ 'cpu' THEN pprof_digest(p) END
      FROM pprof_query($q, '@') AS p, pprof_totals(p)$$,
    $$SELECT stack, all_values[1] FROM pprof_stacks(pprof_query_tree($q, '@')) WHERE all_values[1] > 0 ORDER BY 1$$,
    $$SELECT sample_type, total, CASE WHEN $s ~ 'cpu' THEN shown(p) END FROM pprof_query_compact($q, 'own', '{pod}', store => '@') AS p, pprof_totals(p)$$,
    $$SELECT * FROM pprof_query_flamegraph($q, CASE WHEN $s ~ 'memory' THEN 'alloc_space' END, 4, '@')$$,
    $$SELECT * FROM pprof_query_flamegraph_diff('process_cpu{service_name="api"}', NULL, NULL, $q, 'samples', store => '@')$$,
    $$SELECT * FROM unnest('{functions, lines}'::text[]) AS g, pprof_query_top($q, CASE WHEN $s ~ 'memory' THEN 'alloc_space' END, g, '@')$$,
    $$SELECT * FROM pprof_timeline($q, '1 hour', store => '@')$$,
    $$SELECT * FROM pprof_timeline($q, '2 hours', function => 'b', group_by => '{team, k}', store => '@')$$,
    $$SELECT * FROM pprof_timeline_aligned($q, '50 min', t('7 min'), 'end', store => '@')$$,
    $$SELECT * FROM pprof_query_cost($q, store => '@')$$,
    $$SELECT * FROM pprof_usage($q, '3 hours', '{__name__, __owner__}', store => '@')$$,
    $$SELECT * FROM pprof_usage($q, NULL, '{__name__, team}', 'functions', store => '@')$$,
    $$SELECT * FROM pprof_sample_types($q, '@')$$,
    $$SELECT * FROM pprof_label_names($q, '@') AS n, pprof_label_values(n, $q, '@')$$,
    $$SELECT * FROM pprof_regressions($s, tstzrange(t('-3 days'), t('-46 hours')), tstzrange(t('-46 hours'), t('0')), min_change => 0, store => '@')$$,
    $$SELECT _pprof.seconds_exposed((NULL, NULL, NULL, $q, '@', NULL), NULL)$$,
    $$SELECT pprof_pyroscope_query(m, jsonb_build_object($r, 'name', 'pod', 'matchers', ARRAY[$s]), '@')
      FROM unnest('{ProfileTypes, LabelNames, LabelValues, Series, GetProfileStats}'::text[]) AS m$$,
    $$SELECT pprof_pyroscope_query(m, jsonb_build_object($r, 'labelSelector', substring($s FROM '\{.*'), 'step', 3600, 'groupBy', '["team"]'::jsonb,
                                                         'profileTypeID', id), '@')
      FROM (VALUES ('SelectSeries', 'memory:inuse_space:bytes:space:bytes'), ('SelectSeries', 'process_cpu:cpu:nanoseconds:cpu:nanoseconds'),
                   ('SelectMergeStacktraces', 'process_cpu:cpu:nanoseconds:cpu:nanoseconds')) AS calls (m, id)$$,
    $$SELECT pprof_pyroscope_query('SelectHeatmap', jsonb_build_object($r, 'labelSelector', substring($s FROM '\{.*'), 'step', 3600, 'queryType', 1,
                                                                       'profileTypeID', 'process_cpu:cpu:nanoseconds:cpu:nanoseconds'), '@')$$]) AS statement
UNION ALL
SELECT unnest(ARRAY[
    'SELECT service_name, type, series, sources, silent_sources FROM @.services ORDER BY 1, 2',
    'SELECT labels, at, totals, sample_labels, pprof_digest(profile) FROM @.raw JOIN @.series s ON s.id = series_id ORDER BY 1, 2',
    'SELECT labels, level, bucket, totals, pprof_digest(profile) FROM @.rollups JOIN @.series s ON s.id = series_id ORDER BY 1, 2, 3',
    $$SELECT "time", labels, total, shown(profile) FROM @.profile_list WHERE service_name = 'web' ORDER BY 1, 2 LIMIT 3$$,
    'SELECT * FROM @.usage_by_minute ORDER BY 1, 2, 3, 4, 5', 'SELECT * FROM @.usage_by_day ORDER BY 1, 3, 4, 5, 6', 'SELECT * FROM @.discards ORDER BY 1, 2',
    'TABLE @.deploys', 'SELECT series, live_series, unpacked_rows > 0, last_maintenance IS NULL, cardinality(problems) FROM @.health']);
CREATE VIEW comparison AS
SELECT compared(statement, got, expected), count(*) FILTER (WHERE expected !~ '^(no rows|\w{5} )') AS with_rows
FROM (SELECT statement, answer_of(statement, 'many') AS got, answer_of(statement, 'one') AS expected FROM statements OFFSET 0) AS answers;
TABLE comparison;

-- Packed and rolled up, with late rows and repeats.  From here on with plans that are made once, as pgpprof has them.
SET plan_cache_mode = force_generic_plan;
CALL pprof_maintain('one');
CALL pprof_maintain('many');
CALL on_both($$SELECT count(pprof_ingest(profile, labels, at, false, '@')) FROM arrivals$$);
TABLE comparison;

-- Under a policy that no worker could run, of a role that cannot log in.
CREATE ROLE regress_team;
CREATE TABLE teams AS SELECT 'regress_team'::name AS role, 'b' AS team;
GRANT SELECT ON teams, statements, comparison TO regress_team;
CALL on_both($$SELECT pprof_grant('regress_team', 'read', '@'), pprof_grant('regress_team', 'write', '@');
    ALTER TABLE @.series ENABLE ROW LEVEL SECURITY;
    CREATE POLICY own_team ON @.series USING (labels ->> 'team' IN (SELECT team FROM public.teams WHERE role = current_user));
    CREATE POLICY not_hidden ON @.series AS RESTRICTIVE USING (labels ->> 'j' IS DISTINCT FROM current_setting('regress.hidden'))$$);
SET regress.hidden = 'x';
SET ROLE regress_team;
TABLE comparison;
SELECT DISTINCT labels ->> 'team', labels ->> 'j' FROM many.series;

-- It writes only what the policy allows, by any route, and reaches no member by itself.
SELECT pprof_ingest(cpu('mine 1'), '{"service_name": "api", "team": "b"}', t('-1 hour'), store => 'many');
SELECT error_of($$SELECT pprof_ingest(cpu('theirs 1'), '{"service_name": "api", "team": "a"}', t('-1 hour'), store => 'many')$$);
SELECT error_of($$SELECT pprof_pyroscope_ingest('{"name": "api{team=a}"}', 'theirs 1', store => 'many')$$);
SELECT pprof_functions(pprof_query('process_cpu', t('-2 hours'), NULL, 'many'));
SELECT left(error_of(statement), 5) FROM unnest(ARRAY[
    'TABLE many_member_1.series', $$SELECT _pprof.visit('many_member_1', '')$$, $$SELECT _pprof.send('many', 1, '', false)$$,
    $$SELECT _pprof.delete_part('many', 1, '{}', NULL, NULL)$$, $$SELECT _pprof.deleting('many', '{}', NULL, NULL)$$,
    $$SELECT _pprof.copying('many', 'owners', NULL, NULL, NULL)$$, $$INSERT INTO many.members VALUES (4, 'one')$$]) AS statement;
RESET ROLE;

-- The child of series shows no more by itself.  A policy that would go wrong on members is refused, and reported.
GRANT SELECT ON many._members_series TO regress_team;
SET ROLE regress_team;
SELECT DISTINCT labels ->> 'team' FROM many._members_series;
RESET ROLE;
CREATE POLICY late ON many.series USING (source_id NOT IN (SELECT id FROM many.sources));
SELECT detail FROM many.problems WHERE problem = 'misses_members';
SET ROLE regress_team;
SELECT split_part(error_of(statement), E'\n', 1) FROM unnest(ARRAY[$$SELECT pprof_query('memory', store => 'many')$$, 'TABLE many.series']) AS statement;
RESET ROLE;
DROP POLICY late ON many.series;

-- Without its grants it reads no member, but for what a view of the owner's shows it.
CREATE VIEW all_teams AS SELECT DISTINCT labels ->> 'team' FROM many.series WHERE labels ? 'service_name' ORDER BY 1;
GRANT SELECT ON all_teams TO regress_team;
REVOKE SELECT ON many.raw_packed FROM regress_team;
SET ROLE regress_team;
SELECT error_of($$SELECT _pprof.series_part('many', 1, NULL, NULL)$$);
TABLE all_teams;
RESET ROLE;
CALL on_both('ALTER TABLE @.series DISABLE ROW LEVEL SECURITY');
SELECT pprof_delete('{service_name="api", team="b"}', NULL, NULL, 'many');

-- Deletes, and settings and retentions that reach the members.
SELECT pprof_delete('{k="x", pod!="api2"}', t('-2 days'), NULL, 'one') - pprof_delete('{k="x", pod!="api2"}', t('-2 days'), NULL, 'many');
CALL on_both($$UPDATE @.settings SET raw_retention = '0'; INSERT INTO @.retentions (selector, daily_retention) VALUES ('{service_name="db"}', '0')$$);
CALL pprof_maintain('one');
CALL pprof_maintain('many');
SELECT (SELECT count(*) FROM many.raw), ARRAY(SELECT pprof_label_values('service_name', store => 'many'));
DELETE FROM statements WHERE statement ~ '@.(health|services)';
TABLE comparison;

-- Notices and warnings come from the members, once.
RESET client_min_messages;
SELECT pprof_query('process_cpu{service_name="wab"}', store => 'many');
SELECT pprof_query('process_cpu{service_name="api", pod="web1"}', store => 'many');
SELECT pprof_query('process_cpu{service_name="api", __function__="aa"}', store => 'many');
\set VERBOSITY sqlstate
SELECT pprof_total(pprof_query('process_cpu{team="b"}', t('-46:30'), NULL, 'many')) > 0;
SELECT pprof_ingest(cpu('a 1'), '{"service_name": "api"}', '1980-01-01', store => 'many') FROM many.settings;
\set VERBOSITY default
SET client_min_messages = error;

-- What is refused.
SELECT error_of(statement) FROM unnest(ARRAY[
    $$CALL pprof_distribute_store(4, 'many')$$, $$CALL pprof_distribute_store(0, 'one')$$, $$SELECT pprof_query('{}', store => 'many_member_1')$$,
    $$SELECT pprof_query('{}', store => 'many')$$, 'DELETE FROM many.rollups', 'DELETE FROM many.series']) AS statement;
SELECT FROM pprof_create_store('built');
ALTER TABLE built.series ADD note text;
CREATE VIEW built.harmless AS SELECT labels, note FROM built.series;
CREATE POLICY harmless ON built.series USING (labels ? 'team');
SELECT _pprof.obstacles_to_members('built');
CREATE VIEW built.arrivals AS SELECT arrived_at FROM built.snapshots;
CREATE TABLE built.notes (series_id bigint REFERENCES built.series);
CREATE TRIGGER mine BEFORE UPDATE ON built.series FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger();
ALTER TABLE built.series ADD CONSTRAINT has_team CHECK (labels ? 'team');
CREATE POLICY by_note ON built.series USING (note IS NULL);
CREATE POLICY by_writer ON built.series USING (source_id IN (SELECT id FROM built.sources WHERE writer = current_user));
CREATE POLICY recent ON built.raw_packed USING (at > '2020-01-01Z');
\set SHOW_CONTEXT never
CALL pprof_distribute_store(1, 'built');
\set SHOW_CONTEXT errors
DROP SCHEMA built CASCADE;

-- A rule may move a series to another service than it was hashed by.
SELECT _pprof.members_for('many', '{service_name="web"}'), _pprof.members_for('many', '{service_name=~"api|web"}'),
       _pprof.members_for('many', '{service_name=~"w.*"}');
UPDATE many.settings SET rules = '[{"source_labels": ["app"], "regex": "(.+)", "target_label": "service_name"}]';
SELECT pprof_ingest(cpu('moved 7'), '{"service_name": "api", "app": "web"}', t('-1 hour'), store => 'many');
UPDATE many.settings SET rules = '[]';
SELECT pprof_total(pprof_query('process_cpu{service_name="web"}', t('-2 hours'), NULL, 'many'));

-- A source that sends across the distribution, every minute: 6 bytes allocated, 100 in use and half a core.
SELECT FROM pprof_create_store('live');
CREATE TABLE started AS SELECT now() AS taken;
CREATE FUNCTION send_minutes(first int, last int) RETURNS numeric
RETURN (SELECT sum(pprof_ingest(heap(format('a %s 100', 6 * n)), '{"service_name": "api"}', at, true, 'live')
                   + pprof_pyroscope_push('{"service_name": "api", "__name__": "process_cpu"}', cpu('a 30000000000', 60)::bytea, NULL, at, 'live'))
        FROM generate_series(first, last) AS n, LATERAL (SELECT taken + (n - 20) * interval '1 min' FROM started) AS s (at));
SELECT send_minutes(1, 19);
CALL pprof_distribute_store(2, 'live');
SELECT send_minutes(20, 20), send_minutes(1, 20);
SELECT _pprof.member_of_id(s.id) > 0, count(*) FROM live.raw JOIN live.series s ON s.id = series_id GROUP BY 1 ORDER BY 1;
SELECT pprof_total(pprof_query('memory', store => 'live'), 'alloc_space'), sum(series) FROM live.services;
SELECT DISTINCT type, coalesce(round(rate::numeric, 3), value)
FROM started, unnest('{memory, process_cpu}'::text[]) AS type, pprof_timeline(type, taken - interval '10 min', NULL, '10 s', store => 'live')
ORDER BY 1, 2;

-- What the store has summed over its pods cannot be sent again, even by a pod that a member knows.
SELECT FROM pprof_create_store('folded');
UPDATE folded.settings SET hourly_forget_labels = '{pod}';
CREATE FUNCTION send_old(at timestamptz) RETURNS bigint
RETURN pprof_pyroscope_push('{"service_name": "api", "__name__": "process_cpu", "pod": "a"}', cpu('a 1')::bytea, NULL, at, 'folded');
SELECT send_old(t('-30 days'));
UPDATE folded.snapshots SET arrived_at = at;
CALL pprof_maintain('folded');
CALL pprof_maintain('folded');
CALL pprof_distribute_store(1, 'folded');
SELECT left(error_of($$SELECT send_old(t('-30 days'))$$), 5), send_old(now()), left(error_of($$SELECT send_old(t('-30 days'))$$), 5),
       send_old(t('-29 days'));
SELECT pprof_total(pprof_query('process_cpu', store => 'folded'));
DROP SCHEMA folded, folded_member_1 CASCADE;
DROP FUNCTION send_old;

-- Symbols reach the members that there were, and leave them.
SELECT pprof_ingest(pprof_from_raw(E'Samples:\nsamples/count\n1: 1\nLocations\n1: 0x1000 M=1\nMappings\n1: 0x0/0x2000/0x0 app aa\n'),
                    '{"service_name": "native"}', store => 'live');
TABLE live.missing_symbols;
SELECT pprof_add_symbols(ARRAY[pprof_from_raw(
    E'Samples:\nsamples/count\n16: 1\nLocations\n1: 0x1000 M=1 main m.c:1 s=0\nMappings\n1: 0x0/0x0/0x0 app aa [FN]\n')], store => 'live');
SELECT shown(pprof_query('samples', store => 'live')), (SELECT count(*) FROM live.missing_symbols);
DELETE FROM live.symbols;
SELECT shown(pprof_query('samples', store => 'live'));

-- So do owners' rules.  One that is added or deleted leaves the others and the settings as they lie.
INSERT INTO live.owners (owner) VALUES ('a'), ('b');
SELECT ctid::text AS rule_place FROM live_member_1.owners WHERE owner = 'b' \gset
SELECT ctid::text AS settings_place FROM live_member_1.settings \gset
INSERT INTO live.owners (owner) VALUES ('c');
DELETE FROM live.owners WHERE owner = 'a';
SELECT owner, ctid::text = :'rule_place' FROM live_member_1.owners ORDER BY 1;
SELECT ctid::text = :'settings_place' FROM live_member_1.settings;
UPDATE live.owners SET owner = upper(owner);
SELECT owner FROM live_member_2.owners ORDER BY 1;
TRUNCATE live.owners;
SELECT count(*) FROM live_member_2.owners;

-- What is rolled back leaves nothing.
BEGIN;
SELECT pprof_ingest(cpu('gone 1'), jsonb_build_object('service_name', name), store => 'live') FROM unnest('{gone, lost}'::text[]) AS name;
SELECT count(DISTINCT service_name) FROM live.services;
ROLLBACK;
SELECT count(DISTINCT service_name) FROM live.services;

DROP VIEW comparison;
DROP SCHEMA one, many, live CASCADE;
DROP SCHEMA many_member_1, many_member_2, many_member_3, live_member_1, live_member_2 CASCADE;
DROP TABLE arrivals, statements, teams, started CASCADE;
DROP ROLE regress_team;
