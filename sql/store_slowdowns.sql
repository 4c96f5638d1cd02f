-- The store: costs and slowdowns.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SET TimeZone = UTC;
SET DateStyle = ISO;
CALL fresh_store();

-- Two pods use 60 s of CPU in the 40 s that they profile.  A profile without the tenant counts as 0 of it.
SELECT sum(pprof_ingest(cpu(samples, seconds), jsonb_build_object('pod', pod), t('-3 days') + minute * interval '1 min'))
FROM (VALUES ('a', 0, 'f 10000000000 {"tenant": "x"}', 10), ('a', 1, 'f 20000000000', 10), ('b', 0, 'f 30000000000', 20))
     AS t (pod, minute, samples, seconds);
-- Their heaps are 100, 200 and 600 bytes, and their profiles of samples do not say how long they took.
SELECT sum(pprof_ingest(profile, jsonb_build_object('pod', pod), t('-3 days') + minute * interval '1 min'))
FROM (VALUES ('a', 0, 100), ('a', 1, 200), ('b', 0, 600)) AS t (pod, minute, size),
     unnest(ARRAY[p('f ' || size, 'inuse_space:bytes'), p('f ' || size)]) AS profile;
-- One with no duration lasted as long as the other: 80 bytes in 20 s.
SELECT sum(pprof_ingest(pprof_set_duration(p('f 40', 'sent:bytes'), duration), '{"__name__": "net"}', t('-3 days') + duration))
FROM unnest('{0, 10 s}'::interval[]) AS duration;
CREATE TEMP VIEW costs AS
SELECT selector, c.*, total = (SELECT value FROM pprof_query_flamegraph(selector) LIMIT 1) AS is_root
FROM unnest(ARRAY['process_cpu', 'process_cpu{tenant="x"}', 'memory', 'samples', 'net', 'nothing']) AS selector,
     pprof_query_cost(selector) AS c;
CREATE TEMP TABLE plain_costs AS TABLE costs;
TABLE plain_costs;

-- Packing and rollups change none of that.
CALL pprof_maintain();
SELECT compared(selector, c::text, p::text) FROM costs c FULL JOIN plain_costs p USING (selector);

-- A gauge's snapshots may add up to more than a bigint.
SELECT sum(pprof_ingest(p('f 4000000000000000000', 'inuse_space:bytes'), '{"__name__": "vast"}', t('-1 day') + i * interval '1 min'))
FROM generate_series(1, 3) AS i;
SELECT * FROM pprof_query_cost('vast');
SELECT error_of($$SELECT pprof_query_cost('net', sample_type => 'cpu')$$);

-- Each case is a service with six profiles before a change and six after it, in tenths of a core.
-- Its load goes round 99%, 100% and 101%.
CALL fresh_store();
CREATE TEMP TABLE cases (service, before, after) AS VALUES
    ('same', 'm;a 10 | m;b 30', 'm;a 10 | m;b 30'),
    ('faster', 'm;a 10 | m;b 30', 'm;a 1 | m;b 30'),
    ('uniform', 'm;a 10 | m;b 30', 'm;a 20 | m;b 60'),
    ('new', 'm;a 10 | m;b 30', 'm;a 10 | m;b 30 | m;b;new 4'),
    ('chain', 'm;h;p;lex 10 | m;h 10 | m;b 20', 'm;h;p;lex 20 | m;h 10 | m;b 20'),
    ('callees', 'm;h;f;x 5 | m;h;f;y 5 | m;h;n 10 | m;b 20', 'm;h;f;x 10 | m;h;f;y 10 | m;h;n 10 | m;b 20'),
    ('diamond', 'm;h;l;x 5 | m;h;r;x 5 | m;b 30', 'm;h;l;x 10 | m;h;r;x 10 | m;b 30'),
    ('own', 'm;f 5 | m;f;x 5 | m;g;x 5 | m;b 25', 'm;f 15 | m;f;x 5 | m;g;x 15 | m;b 25'),
    ('recursion', 'm;w;v;w;v;w 10 | m;b 30', 'm;w;v;w;v;w 20 | m;b 30'),
    ('cycle', 'm;a;b;a 5 | m;b;a;b 5 | m;c 30', 'm;a;b;a 10 | m;b;a;b 10 | m;c 30'),
    ('moved', 'm;a 10 | m;b 30', 'm;a 20 | m;b 20'),
    ('idle', 'm;a 0', 'm;a 10');
SELECT sum(pprof_ingest(pprof_scale(cpu(CASE WHEN i < 6 THEN before ELSE after END), (99 + i % 3) * 1e7),
                        jsonb_build_object('service_name', service), t('-1 day') + i * interval '1 min'))
FROM cases, generate_series(0, 11) AS i;
SELECT tstzrange(t('-1 day'), t('-1 day 6 min')) AS base, tstzrange(t('-1 day 6 min'), t('-1 day 12 min')) AS other \gset
CREATE TEMP VIEW found AS
SELECT service, string_agg(format('%s %s>%s +%s%%', name, base_cost::real, other_cost::real, change_pct::real), ', '
                           ORDER BY ordinality) FILTER (WHERE name IS NOT NULL)
FROM cases LEFT JOIN pprof_slowdowns(format('{service_name="%s"}', service), :'base', :'other') WITH ORDINALITY ON true
GROUP BY 1 ORDER BY 1;
CREATE TEMP TABLE plain_found AS TABLE found;
TABLE plain_found;
CALL pprof_maintain();
SELECT count(*) FROM profiles.raw_unpacked;
SELECT compared(service, f::text, p::text) FROM found f FULL JOIN plain_found p USING (service);

-- The score is Welch's t.  The sides' variances are 0.8 (4%)^2 and 0.8 (8%)^2, in cores.
SELECT name, unit, round(score::numeric, 3), round(4 / sqrt(0.8 * (0.04 ^ 2 + 0.08 ^ 2) / 6), 3) AS by_hand
FROM pprof_slowdowns('{service_name="uniform"}', :'base', :'other');

-- Twice the traffic is no slowdown, but a third more for each request is.
SELECT work, name, base_cost::real, other_cost::real, unit, change_pct::real
FROM unnest(ARRAY[2000, 1500]) AS work,
     pprof_slowdowns('{service_name="uniform"}', :'base', :'other', base_work => 1000, other_work => work);

-- min_change is in percent of the base's whole, and may be met exactly.
SELECT min_change, ARRAY(SELECT name FROM pprof_slowdowns('{service_name="new"}', :'base', :'other', min_change => min_change))
FROM unnest(ARRAY[0, 10, 10.1]) AS min_change;

-- A canary compares with five pods, also by a label on samples.
SELECT sum(pprof_ingest(pprof_scale(cpu(format('a %s {"k": "v"} | b 30 {"k": "v"} | c %s', cost, 9 * cost)), (99 + i % 3) * 1e7),
                        jsonb_build_object('pod', pod::text, 'track', track), t('-1 day') + i * interval '1 min'))
FROM (VALUES ('stable', 5, 10), ('canary', 1, 14)) AS t (track, pods, cost), generate_series(1, pods) AS pod, generate_series(0, 5) AS i;
SELECT name, base_cost::real, other_cost::real
FROM pprof_slowdowns('{track="stable", k="v"}', :'base', :'base', other_selector => '{track="canary", k="v"}');

-- A reader under a policy learns nothing of a series that shares a dictionary with its own.
SELECT sum(pprof_ingest(cpu(format('m;%s %s | m;b 30', tenant, 10 + i / 6 * 10)), jsonb_build_object('service_name', 'shared', 'tenant', tenant),
                        t('-1 day') + i * interval '1 min'))
FROM unnest('{mine,secret}'::text[]) AS tenant, generate_series(0, 11) AS i;
CALL pprof_maintain();
CREATE ROLE regress_tenant;
SELECT pprof_grant('regress_tenant', 'read');
ALTER TABLE profiles.series ENABLE ROW LEVEL SECURITY;
CREATE POLICY mine ON profiles.series USING (labels ->> 'tenant' = 'mine');
SELECT $$SELECT name, (1e10 * base_cost)::real, (1e10 * other_cost)::real, profiles
         FROM pprof_slowdowns('{service_name="shared"}', $$ || format('%L, %L', :'base', :'other') || $$), pprof_query_cost('{service_name="shared"}')$$ AS shared \gset
:shared;
SET ROLE regress_tenant;
:shared;
RESET ROLE;
DROP OWNED BY regress_tenant;
DROP ROLE regress_tenant;

-- Other shapes over time: a function of i, for profiles a minute apart.
CREATE FUNCTION pg_temp.slowdowns_of(type text, nbase int, nother int, samples text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    service text := md5(samples || type || nbase);
    change timestamptz := t('-1 day') + nbase * interval '1 min';
BEGIN
    EXECUTE format($q$SELECT count(pprof_ingest(pprof_from_folded(replace(%s, ' | ', E'\n'), split_part($1, ':', 1), split_part($1, ':', 2)),
                                               jsonb_build_object('service_name', $2), t('-1 day') + i * interval '1 min'))
                      FROM generate_series(0, $3) AS i$q$, samples) USING type, service, nbase + nother - 1;
    RETURN (SELECT string_agg(format('%s %s>%s %s', name, base_cost::real, other_cost::real, unit), ', ')
            FROM pprof_slowdowns(format('{service_name="%s"}', service), tstzrange(NULL, change), tstzrange(change, NULL)));
END $$;

-- Leaks of memory and of goroutines.
SELECT pg_temp.slowdowns_of('inuse_space:bytes', 20, 20, $$format('m;cache;put %s | m;b %s', 100 + 10 * i, 995 + i % 2 * 10)$$);
SELECT pg_temp.slowdowns_of('goroutine:count', 6, 6, $$format('poll;wait;park %s | serve;park %s', 5 * i, 40 + i % 2 * 2)$$);
-- A heap that changes only every tenth snapshot has few values to judge by.  As 200 independent ones, t would be 5.0.
SELECT pg_temp.slowdowns_of('inuse_space:bytes', 100, 100, $$format('a %s | b 100', 100 + i / 10 % 2 * 20 + i / 100 * 7)$$);
-- One burst is no slowdown, nor are bursts that a short base happened to miss.
SELECT pg_temp.slowdowns_of('n:count', 10, 10, $$format('a 100 | burst %s', (i = 15)::int * 10000)$$);
SELECT pg_temp.slowdowns_of('n:count', 3, 100, $$format('a 100 | burst %s', (i IN (9, 10, 22, 31, 33, 34, 50, 56, 57, 71, 80, 82, 83, 95, 99))::int * 50)$$);
-- A function that is in every other profile counts as 0 in the rest.
SELECT pg_temp.slowdowns_of('n:count', 40, 40, $$'a 100' || CASE WHEN i % 2 = 0 THEN ' | job ' || 10 + i / 40 * 20 ELSE '' END$$);
-- When b gets cheaper, a's share rises.  Its cost, 2% higher, is within the noise of the load.
SELECT pg_temp.slowdowns_of('n:count', 6, 6, $$format('a %s | b %s', (9 + i % 3) * (100 + i / 6 * 2), (9 + i % 3) * (50 - i / 6 * 40))$$);

-- Three against three with equal variances have 4 degrees of freedom, and by the tables 1% is at t = 3.747.
SELECT step, round(step / sqrt(2 * 1000.0 ^ 2 / 3), 3) AS t,
       pg_temp.slowdowns_of('n:count', 3, 3, format($$'a ' || 10000 + i %% 3 * 1000 + i / 3 * %s$$, step))
FROM unnest(ARRAY[3058, 3061]) AS step;

-- Where raw rows have gone, each rollup is one profile.
CALL fresh_store();
SELECT sum(pprof_ingest(pprof_scale(cpu(format('m;a %s | m;b 30', 10 + i / 6 * 10)), (99 + i / 2 % 3) * 1e7), '{}', t('-20 days') + i * interval '30 min'))
FROM generate_series(0, 11) AS i;
CALL pprof_maintain();
SELECT count(*) FROM profiles.raw;
SELECT name, base_cost::real, other_cost::real FROM pprof_slowdowns('process_cpu', tstzrange(NULL, t('-20 days 3 hours')), tstzrange(t('-20 days 3 hours'), NULL));
SELECT error_of($$SELECT pprof_slowdowns('process_cpu', tstzrange(NULL, t('-20 days 2 hours')), '(,)')$$);

-- Once pods are forgotten, two of them cost what both do, which says nothing of a single one.
SELECT sum(pprof_ingest(cpu('a 10000000000'), jsonb_build_object('__name__', 'pods', 'pod', pod::text), t(day) + i * interval '10 min'))
FROM generate_series(1, 2) AS pod, generate_series(0, 17) AS i, unnest('{-20 days, -1 day}'::interval[]) AS day;
UPDATE profiles.settings SET hourly_forget_labels = '{pod}';
UPDATE profiles.snapshots SET arrived_at = at;
CALL pprof_maintain();
CALL pprof_maintain();
SELECT old.cost::real, new.cost::real FROM pprof_query_cost('pods', NULL, t('-10 days')) AS old, pprof_query_cost('pods', t('-10 days')) AS new;
SELECT error_of($$SELECT pprof_slowdowns('pods', tstzrange(NULL, t('-10 days')), tstzrange(t('-10 days'), NULL))$$);

-- What cannot be compared.
SELECT sum(pprof_ingest(cpu('a 1', seconds), jsonb_build_object('seconds', seconds::text), t('-1 day') + i * interval '1 min'))
FROM generate_series(0, 1) AS seconds, generate_series(1, 3) AS i;
SELECT error_of(format('SELECT pprof_slowdowns(%s)', arguments)) FROM unnest(ARRAY[
    $$'nothing', '(,)', '(,)'$$,
    $$'{seconds="1"}', '(,)', '(,)', other_selector => 'nothing'$$,
    $$'{seconds="1"}', '(,)', '(,)', other_selector => '{seconds="0"}'$$,
    $$'process_cpu', 'empty', '(,)'$$,
    $$'process_cpu', '(,)', '(,)', 'heap'$$,
    $$'process_cpu', '(,)', '(,)', min_change => 'NaN'$$,
    $$'process_cpu', '(,)', '(,)', base_work => 1$$,
    $$'process_cpu', '(,)', '(,)', base_work => 1, other_work => 0$$]) AS arguments;
