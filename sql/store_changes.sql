-- The store: changes of every group at once, and deploys.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SET TimeZone = UTC;
SET DateStyle = ISO;
CALL fresh_store();

-- Each case is a service with six profiles before a change and six after it, in tenths of a core.
-- Its load goes round 99%, 100% and 101%.  Names such as regexp.Compile are the standard library's.
CREATE TEMP TABLE cases (service, before, after) AS VALUES
    ('same', 'm;a 10 | m;b 30', 'm;a 10 | m;b 30'),
    ('faster', 'm;h;a 10 | m;b 30', 'm;h;a 2 | m;b 30'),
    ('moved', 'm;a 10 | m;b 30', 'm;a 20 | m;b 20'),
    ('total', 'm;total 10 | m;b 30', 'm;total 20 | m;b 30'),
    ('regexp', 'main.main;main.check 10 | main.main;main.b 30',
     'main.main;main.check 10 | main.main;main.check;regexp.Compile;regexp.compile 10 | main.main;main.b 30'),
    ('two callers', 'main.main;main.h;main.l;strings.Map 5 | main.main;main.h;main.r;strings.Map 5 | main.main;main.b 30',
     'main.main;main.h;main.l;strings.Map 10 | main.main;main.h;main.r;strings.Map 10 | main.main;main.b 30'),
    ('swap', 'main.f;strings.Map 10 | main.b 30', 'main.f;bytes.Map 10 | main.b 30'),
    ('callback', 'main.f;sort.Slice;main.less 10 | main.b 30', 'main.f;sort.Slice;main.less 20 | main.b 30'),
    ('no own code', 'runtime.gcDrain 10 | main.b 30', 'runtime.gcDrain 20 | main.b 30');
SELECT sum(pprof_ingest(pprof_scale(cpu(CASE WHEN i < 6 THEN before ELSE after END), (99 + i % 3) * 1e7),
                        jsonb_build_object('service_name', service), t('-1 day') + i * interval '1 min'))
FROM cases, generate_series(0, 11) AS i;
-- A quiet service stops no other.
SELECT sum(pprof_ingest(cpu('m;a ' || 1 + i), '{"service_name": "quiet"}', t('-1 day') + i * interval '1 min'))
FROM generate_series(0, 7) AS i;
SELECT tstzrange(t('-1 day'), t('-1 day 6 min')) AS base, tstzrange(t('-1 day 6 min'), t('-1 day 20 min')) AS other \gset
CREATE TEMP VIEW found AS
SELECT labels ->> 'service_name' AS service, name, called_from, base_cost::real, other_cost::real, unit, change_pct::real,
       sign(score)
FROM pprof_changes('process_cpu', :'base', :'other');
CREATE TEMP TABLE plain_found AS TABLE found;
TABLE plain_found;
CALL pprof_maintain();
SELECT count(*) FROM profiles.raw_unpacked;
SELECT compared(concat(f.service, p.service), f::text, p::text)
FROM found f FULL JOIN plain_found p ON concat(f.service, f.name) = concat(p.service, p.name);
SELECT name FROM pprof_slowdowns('{service_name="regexp"}', :'base', :'other');
SELECT count(*) FROM pprof_changes('nothing', :'base', :'other');
SELECT count(*) FROM pprof_changes('{service_name="same"}', :'base', :'other', '{servce_name}');
SELECT error_of(format('SELECT pprof_changes(%L, %L, %L, %s)', 'process_cpu', :'base', :'other', argument))
FROM unnest(ARRAY[$$'{NULL}'$$, $$'{__function__}'$$, 'min_change => -1']) AS argument;

-- A selector for each side.  In one range, a costs 1 core in "same" and 2 in "moved", and b costs 3 and 2.
SELECT labels, name, base_cost::real, other_cost::real, unit, change_pct::real
FROM pprof_changes(ARRAY['{service_name="same"}', '{service_name="moved"}'], :'other', :'other', '{}');
-- Each goes with its own range: "moved" was as "same" is.
SELECT count(*) FROM pprof_changes(ARRAY['{service_name="moved"}', '{service_name="same"}'], :'base', :'other', NULL);
-- One selector twice is that selector, by service.  "total" grew by 25%, and the 20% of "faster" are too little.
SELECT labels ->> 'service_name', name, change_pct::real
FROM pprof_changes(array_fill('{service_name=~"faster|total"}'::text, '{2}'), :'base', :'other', sample_type => 'cpu',
                   min_change => 22);
SELECT error_of(format('SELECT pprof_changes(%L::text[], %L, %L)', selectors, :'base', :'other'))
FROM unnest(ARRAY[NULL, '{}', '{a}', '{a,b,c}', '{{a,b}}', '{process_cpu,NULL}', '{NULL,process_cpu}']) AS selectors;

-- Groups by a label on samples, and by owner.  The route /new cost nothing before.  A team may claim a library.
CALL fresh_store();
SELECT sum(pprof_ingest(pprof_scale(cpu(format('main.pay;strings.Map %s {"route": "/pay"} | main.find 30 {"route": "/find"} | main.new %s {"route": "/new"}',
                                               10 + i / 6 * 10, i / 6 * 5)), (99 + i % 3) * 1e7),
                        '{"service_name": "shop"}', t('-1 day') + i * interval '1 min'))
FROM generate_series(0, 11) AS i;
INSERT INTO profiles.owners (function, owner) VALUES ('pay', 'money'), ('find', 'search');
CREATE TEMP VIEW groups AS
SELECT labels, name, called_from, base_cost::real, other_cost::real, change_pct::real
FROM unnest('{route, __owner__}'::text[]) AS label, pprof_changes('process_cpu', :'base', :'other', ARRAY[label]);
CREATE TEMP TABLE plain_groups AS TABLE groups;
TABLE plain_groups;
CALL pprof_maintain();
(TABLE groups EXCEPT ALL TABLE plain_groups) UNION ALL (TABLE plain_groups EXCEPT ALL TABLE groups);
INSERT INTO profiles.owners (function, service, own) VALUES ('^strings', 'shop', true);
SELECT name, called_from FROM pprof_changes('{route="/pay"}', :'base', :'other');

-- A rule's service is a sample's own where it has one, plain or packed: only shop has claimed strings.
SELECT count(pprof_ingest(pprof_scale(cpu(format('main.pay;strings.Map %1$s {"service_name": "shop"} | main.pay;strings.Map %1$s {"service_name": "till"}',
                                                 10 + i / 6 * 10)), (99 + i % 3) * 1e7), '{"node": "n"}', t('-1 day') + i * interval '1 min'))
FROM generate_series(0, 11) AS i;
CREATE TEMP VIEW of_node AS
SELECT labels, called_from FROM pprof_changes('{node="n"}', :'base', :'other') WHERE name = 'strings.Map';
TABLE of_node;
CALL pprof_maintain();
TABLE of_node;

-- A lock, one that nobody had waited for, and a leak that is already most of the heap.
SELECT count(pprof_ingest(pprof_set_duration(pprof_from_folded(samples, 'delay', 'ms'), '10 s'),
                          jsonb_build_object('__name__', 'mutex', 'service_name', service), t('-1 day') + m * interval '1 min', false))
FROM generate_series(0, 19) AS m, LATERAL (VALUES
    ('api', format(E'main;Ledger;sync.(*Mutex).Unlock %s\nmain;Other;wait %s', CASE WHEN m < 10 THEN 10 ELSE 900 END + m % 3, 100 + m % 2)),
    ('calm', format('main;Ledger;sync.(*Mutex).Unlock %s', m / 10 * (900 + m % 3)))) AS v (service, samples);
SELECT count(pprof_ingest(pprof_from_folded(format(E'main;handle;%s %s\nmain;handle;buffers %s', stack, (200 + 10 * m) * 1000000::bigint,
                                                   (4 + m * 7 % 5) * 1000000), 'inuse_space', 'bytes'),
                          jsonb_build_object('__name__', 'memory', 'service_name', service), t('-1 day') + m * interval '1 min'))
FROM generate_series(0, 19) AS m, (VALUES ('leaky', 'Remember'), ('cloning', 'Remember;bytes.Clone')) AS v (service, stack);
SELECT tstzrange(NULL, t('-1 day 10 min')) AS base, tstzrange(t('-1 day 10 min'), NULL) AS other \gset
SELECT labels, name, called_from, change_pct::real FROM unnest('{mutex, memory}'::text[]) AS type, pprof_changes(type, :'base', :'other');
SELECT name, change_pct::int FROM pprof_slowdowns('mutex{service_name="api"}', :'base', :'other');
SELECT name, change_pct::int FROM pprof_slowdowns('memory{service_name="leaky"}', :'base', :'other');

-- The chance of a false alarm is for the whole sweep: t = 7.3 with 4 degrees of freedom is enough for one group, not for 20.
SELECT sum(pprof_ingest(p('a ' || 10000 + i % 3 * 1000 + (n = 1 AND i > 2)::int * 6000),
                        jsonb_build_object('service_name', n::text), t('-1 day 7 min') + i * interval '1 min'))
FROM generate_series(1, 20) AS n, generate_series(0, 5) AS i;
SELECT selector, (SELECT count(*) FROM pprof_changes(selector, :'base', :'other') WHERE name IS NULL)
FROM unnest(ARRAY['samples{service_name="1"}', 'samples']) AS selector;

-- One sample in each of six profiles, after none in six, may be luck.  A hundred times as many are not.
SELECT sum(pprof_ingest(p(format('a %s | rare %s', n * 40 + i % 3, n * (i / 6))), jsonb_build_object('__name__', 'few', 'service_name', n::text),
                        t('-1 day 4 min') + i * interval '1 min'))
FROM unnest('{1, 100}'::int[]) AS n, generate_series(0, 11) AS i;
SELECT labels, name FROM pprof_changes('few', :'base', :'other');

-- Deploys.  Each row is a pod that sends from one minute to another, with labels or a build id.
CALL fresh_store();
CREATE TEMP TABLE pods (service, pod, labels, build, first, last, pace, cost) AS VALUES
    ('rolling', 'a', '{"version": "1"}'::jsonb, NULL, 0, 19, 1, 10), ('rolling', 'b', '{"version": "1"}', NULL, 0, 27, 1, 10),
    ('rolling', 'c', '{"version": "2"}', NULL, 20, 39, 1, 20), ('rolling', 'd', '{"version": "2"}', NULL, 28, 39, 1, 20),
    ('canary', 'a', '{"service.version": "1"}', NULL, 0, 39, 1, 10), ('canary', 'b', '{"service.version": "2"}', NULL, 5, 9, 1, 10),
    ('canary', 'c', '{"service.version": "2"}', NULL, 25, 39, 7, 10),
    ('rollback', 'a', '{"service_git_ref": "x"}', NULL, 0, 9, 1, 10), ('rollback', 'a', '{"service_git_ref": "y\""}', NULL, 10, 19, 1, 20),
    ('rollback', 'a', '{"service_git_ref": "x"}', NULL, 20, 29, 1, 10),
    ('paused', 'a', '{"version": "1"}', NULL, 0, 4, 1, 10), ('paused', 'a', '{"version": "1"}', NULL, 30, 34, 1, 10),
    ('binary', 'a', '{"version": "dev"}', 'aa', 0, 9, 1, 10), ('binary', 'a', '{"version": "dev"}', 'bb', 10, 19, 1, 20),
    ('binary', 'a', '{"version": "dev"}', 'aa', 20, 29, 1, 10),
    ('both', 'a', '{"version": "1"}', 'aa', 0, 4, 1, 10), ('both', 'b', '{"version": "2"}', 'bb', 5, 9, 1, 10),
    ('mixed', 'a', '{}', 'aa', 0, 9, 1, 10), ('mixed', 'b', '{}', 'bb', 0, 9, 1, 10),
    ('rolling', 'a', '{"version": "7", "__tenant__": "other"}', NULL, 10, 19, 1, 10);
SELECT date_trunc('hour', now(), 'UTC') - interval '5 hours' AS start \gset
SELECT sum(pprof_ingest(pprof_scale(file::pprof, (99 + i % 3) * 1e7),
                        labels || jsonb_build_object('service_name', service, 'pod', pod), :'start'::timestamptz + i * interval '1 min'))
FROM pods, generate_series(first, last, pace) AS i,
     LATERAL (SELECT file_of(format('m;a %s | m;b 30', cost), 'cpu:nanoseconds') || num(10, 10000000000)
                     || msg(3, num(1, 1), num(6, 6)) || msg(6, convert_to(coalesce(build, ''), 'UTF8'))) AS f (file);
CREATE TEMP VIEW deploys AS
SELECT "time" - :'start' AS at, tenant, service_name, label, previous, version FROM profiles.deploys;
CREATE TEMP VIEW recent AS
SELECT "time" - :'start' AS at, service_name, version, type, sample_type, name, round(change_pct) FROM profiles.recent_changes;
CREATE TEMP TABLE plain_deploys AS TABLE deploys;
TABLE plain_deploys;
TABLE recent;
UPDATE profiles.snapshots SET arrived_at = at;
CALL pprof_maintain();
SELECT count(*) FROM profiles.snapshots WHERE NOT rolled_up;
(TABLE deploys EXCEPT ALL TABLE plain_deploys) UNION ALL (TABLE plain_deploys EXCEPT ALL TABLE deploys);

-- Two binaries take turns under the same labels, and only days are left.
UPDATE profiles.settings SET raw_retention = '1 day', hourly_retention = '1 day';
SELECT sum(pprof_ingest((file_of('a 1', 'n:count') || msg(3, num(1, 1), num(6, 4)) || msg(6, convert_to(build, 'UTF8')))::pprof,
                        '{"service_name": "old"}', t('-5 days') + i * interval '1 min'))
FROM generate_series(0, 14) AS i, LATERAL (SELECT CASE WHEN i IN (5, 7, 9) OR i > 10 THEN 'bb' ELSE 'aa' END) AS b (build);
UPDATE profiles.snapshots SET arrived_at = at;
CALL pprof_maintain();
SELECT count(*) FROM profiles.snapshots WHERE at < t('-3 days');
SELECT "time" - t('-5 days'), label, previous, version FROM profiles.deploys WHERE service_name = 'old';

-- A reader under a policy sees only its own.
CREATE ROLE regress_deployer;
SELECT pprof_grant('regress_deployer', 'read');
ALTER TABLE profiles.series ENABLE ROW LEVEL SECURITY;
CREATE POLICY mine ON profiles.series USING (labels ->> 'service_name' = 'binary');
SET ROLE regress_deployer;
SELECT service_name, version FROM profiles.deploys;
SELECT count(*) FROM profiles.builds;
SELECT service_name, version, name FROM profiles.recent_changes;
RESET ROLE;
DROP OWNED BY regress_deployer;
DROP ROLE regress_deployer;

-- A sample type that only a later version has is not asked of an earlier deploy.
SELECT count(pprof_ingest(pprof_from_folded('a ' || 100 * version + i, CASE version WHEN 3 THEN 'new' ELSE 'old' END, 'bytes'),
                          jsonb_build_object('__name__', 'renamed', 'service_name', 'thrice', 'version', version::text),
                          :'start'::timestamptz + (10 * version + i) * interval '1 min'))
FROM generate_series(1, 3) AS version, generate_series(0, 9) AS i;
SELECT version, sample_type, name FROM profiles.recent_changes WHERE service_name = 'thrice';

-- A deleted tenant leaves no build behind.
SELECT pprof_ingest((file_of('a 1', 'n:count') || msg(3, num(1, 1), num(6, 4)) || msg(6, 'secret'))::pprof,
                    '{"service_name": "old", "__tenant__": "gone"}', at)
FROM unnest(ARRAY[t('-5 days'), now()]) AS at;
CALL pprof_maintain();
SELECT count(*) FROM profiles.builds WHERE build_id = 'secret';
SELECT pprof_delete('{__tenant__="gone"}', NULL, NULL) > 0;
CALL pprof_maintain();
SELECT count(*) FROM profiles.builds WHERE build_id = 'secret';

-- Grouped by type, each is taken in its own sample type.  CPU and the heap both double after six minutes.
CALL fresh_store();
SELECT count(pprof_ingest(profile, '{}', t('-1 day') + minute * interval '1 min'))
FROM generate_series(0, 11) AS minute, LATERAL (SELECT (99 + minute % 3) * (1 + minute / 6)) AS l (load),
     unnest(ARRAY[cpu('m ' || load * 1e8::bigint), p('m ' || load, 'inuse_space:bytes')]) AS profile;
SELECT labels, round(base_cost::numeric, 2), round(other_cost::numeric, 2), unit
FROM pprof_changes('{}', tstzrange(t('-1 day'), t('-1 day 6 min')), tstzrange(t('-1 day 6 min'), t('-1 day 12 min')), '{__name__}')
WHERE name IS NULL;
SELECT labels, round(flat::numeric, 2), unit FROM pprof_usage('{}', t('-1 day'), t('-1 day 12 min'), group_by => '{__name__}');
