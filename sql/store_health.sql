-- The store: max_series, silent sources, publications, and what health shows to whom.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SET TimeZone = UTC;
SET DateStyle = ISO;
SET IntervalStyle = postgres;
CREATE FUNCTION pg_temp.sent(tenant text, service text, pods int, first_pod int DEFAULT 1) RETURNS bigint LANGUAGE sql AS $$
    SELECT count(*) FILTER (WHERE error_of(format('SELECT pprof_ingest(cpu(''f 1''), %L)', jsonb_build_object(
        '__tenant__', tenant, 'service_name', service, 'pod', pod::text))) = 'no error')
    FROM generate_series(first_pod, first_pod + pods - 1) AS pod $$;

-- At max_series, only the service with the most is refused new series, before maintenance has counted and after.
CALL fresh_store();
UPDATE profiles.settings SET max_series = 10;
SELECT pg_temp.sent('a', 'api', 2), pg_temp.sent('a', 'flood', 20), pg_temp.sent('a', 'api', 1, 3);
CALL pprof_maintain();
SELECT pg_temp.sent('a', 'flood', 5, 30), pg_temp.sent('a', 'flood', 5), pg_temp.sent('b', 'flood', 2);
SELECT live_series, problems FROM profiles.health;

-- A second flood is refused from the next run on.
SELECT pg_temp.sent('b', 'second', 9);
CALL pprof_maintain();
SELECT pg_temp.sent('b', 'second', 5, 30), pg_temp.sent('c', 'api', 1);

-- Room that is made counts at once.
SELECT pprof_delete('{service_name=~"flood|second"}', NULL, NULL) > 0;
CALL pprof_maintain();
SELECT pg_temp.sent('a', 'flood', 20);
UPDATE profiles.settings SET max_series = 12;
SELECT pg_temp.sent('a', 'flood', 20, 30);

-- A source is silent once it has missed four intervals and five minutes.  A service is when all its sources are.
CALL fresh_store();
SELECT sum(pprof_ingest(cpu('f 1'), jsonb_build_object('service_name', service, 'pod', pod), now() - quiet - n * pace))
FROM (VALUES ('up', 'new', interval '0', interval '15 s'), ('up', 'old', '20 min', '15 s'), ('down', '1', '20 min', '15 s'),
             ('hourly', '1', '90 min', '1 hour'), ('gone', '1', '30 hours', '15 s')) AS v (service, pod, quiet, pace),
     generate_series(0, 2) AS n;
UPDATE profiles.snapshots SET arrived_at = at;
UPDATE profiles.series s SET last_seen = (SELECT max(at) FROM profiles.snapshots WHERE source_id = s.source_id);
CALL pprof_maintain();
SELECT service_name, silent_sources FROM profiles.services ORDER BY 1;
SELECT silent_sources, problems FROM profiles.health;

-- Health names a publication that cannot keep a copy.  One that has the dictionaries lets packing go on.
CALL fresh_store();
SET client_min_messages = error;
CREATE PUBLICATION good FOR TABLES IN SCHEMA profiles WITH (publish_via_partition_root);
CREATE PUBLICATION everything FOR ALL TABLES WITH (publish_via_partition_root);
CREATE PUBLICATION by_partition FOR TABLES IN SCHEMA profiles;
SELECT pprof_ingest(cpu('f 1'), '{}', t('-2 days'));
CALL pprof_maintain();
SELECT unpacked_rows, problems FROM profiles.health;
DROP PUBLICATION good, everything, by_partition;
CREATE PUBLICATION part FOR TABLE profiles.raw_unpacked WITH (publish_via_partition_root);
SELECT problem, detail FROM profiles.problems ORDER BY 1;
DROP PUBLICATION part;
RESET client_min_messages;

-- A writer under a policy goes on after it is renamed, and so does a second login of its group.  No other role may.
CALL fresh_store();
CREATE ROLE regress_a;
CREATE ROLE regress_first IN ROLE regress_a;
CREATE ROLE regress_second IN ROLE regress_a;
CREATE ROLE regress_b;
SELECT count(pprof_grant(role, access)) FROM unnest('{regress_a, regress_b}'::name[]) AS role, unnest('{read, write}'::text[]) AS access;
UPDATE profiles.settings SET split_labels = '{tenant}';
ALTER TABLE profiles.series ENABLE ROW LEVEL SECURITY;
CREATE POLICY a ON profiles.series TO regress_a USING (labels ->> 'tenant' = 'a');
CREATE POLICY b ON profiles.series TO regress_b USING (labels ->> 'tenant' = 'b');
CREATE FUNCTION pg_temp.writing(tenant text, total int) RETURNS text
RETURN left(error_of(format($$SELECT pprof_ingest(p('f %s {"tenant": "%s"}', 'alloc_space:bytes'), '{}', %L, true)$$,
                            total, tenant, t('-1 day') + total * interval '1 s')), 60);
SET ROLE regress_first;
SELECT pg_temp.writing('a', 1), pg_temp.writing('a', 2);
RESET ROLE;
ALTER ROLE regress_first RENAME TO regress_renamed;
SET ROLE regress_renamed;
SELECT pg_temp.writing('a', 4);
SET ROLE regress_second;
SELECT pg_temp.writing('a', 8);
SELECT shown(pprof_query('{}'));
SET ROLE regress_b;
SELECT pg_temp.writing('b', 16);
RESET ROLE;

-- A reader under a policy sees its own problems, and no name of another's.
SELECT sum(pprof_ingest(p('f 9000000000000000000', 'secret_type:count'), '{"tenant": "b", "service_name": "secret_service"}',
                        t('-2 days') + n * interval '1 s'))
FROM generate_series(1, 2) AS n;
\set VERBOSITY sqlstate
CALL pprof_maintain();
\set VERBOSITY default
CREATE FUNCTION pg_temp.told() RETURNS TABLE (problems text[], has_names boolean) LANGUAGE sql AS $$
    SELECT ARRAY(SELECT problem FROM profiles.problems),
           concat(h, u, ARRAY(SELECT f FROM profiles.failures f), ARRAY(SELECT s FROM profiles.services s)) ~ 'secret'
    FROM profiles.health h, profiles.upkeep u $$;
SET ROLE regress_b;
SELECT * FROM pg_temp.told();
SET ROLE regress_a;
SELECT * FROM pg_temp.told();
SELECT _pprof.maintenance_is_overdue('profiles');
RESET ROLE;
CALL fresh_store();
DROP ROLE regress_a, regress_b, regress_renamed, regress_second;

-- No rule takes a series from its tenant.
UPDATE profiles.settings SET rules = '[{"action": "labelkeep", "regex": "pod"}]';
SELECT pprof_ingest(cpu('a 1'), '{"__tenant__": "a", "pod": "1", "zone": "z"}');
SELECT labels FROM profiles.series;
