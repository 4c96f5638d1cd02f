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
TABLE plain_costs EXCEPT TABLE costs;

-- A gauge's snapshots may add up to more than a bigint.
SELECT sum(pprof_ingest(p('f 4000000000000000000', 'inuse_space:bytes'), '{"__name__": "vast"}', t('-1 day') + i * interval '1 min'))
FROM generate_series(1, 3) AS i;
SELECT * FROM pprof_query_cost('vast');
SELECT error_of($$SELECT pprof_query_cost('net', sample_type => 'cpu')$$);
