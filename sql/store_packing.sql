-- The store: packing changes no answer.  Beside "profiles", the store "plain" gets the same rows, and a view keeps them unpacked.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SET TimeZone = UTC;
SET DateStyle = ISO;
SET IntervalStyle = postgres;
CALL fresh_store();
SET client_min_messages = warning;
SELECT pprof_create_store('plain');
CREATE VIEW plain.hold AS SELECT FROM plain.raw_unpacked, plain.rollups_unpacked;
UPDATE profiles.settings SET split_labels = '{j}';
UPDATE plain.settings SET split_labels = '{j}';
SELECT FROM setseed(0.25);

-- A process whose binaries and JIT-compiled code are somewhere else for each "n".
CREATE FUNCTION pg_temp.process(n bigint, has_jit_code boolean, has_nameless_code boolean) RETURNS pprof
RETURN pprof_from_raw(format($$Comment: run %1$s
Samples:
cpu/nanoseconds
 %1$s: 1 2
  k:[x] span_id:[s%1$s] bytes:[%1$s kilobytes]
 20: 3 2
  k:[y]
 30: 4 5 2
 40: 6 2
Locations
 1: 0x%2$s010 M=1 inlined a.c:3:1 s=2
   caller a.c:9:0 s=8(_Z6caller)
 2: 0x%2$s020 M=1 [F] main m.c:1:0 s=1
 3: 0x%3$s030 M=2 %4$s
 4: 0x%5$s0 M=%6$s hot h.js:1:0 s=1
 5: 0x%5$s8 M=%6$s hot h.js:1:0 s=1
 6: 0x0 M=1 no_address n.c:1:0 s=1
Mappings
1: 0x%2$s000/0x%2$sfff/0x0 /bin/app 9f2c [FN]
2: 0x%3$s000/0x%3$sfff/0x1000 libc.so.6
3: 0x90000000/0xa0000000/0x0 //anon
$$, n, to_hex(4096 + n), to_hex(8192 + 3 * n), CASE WHEN NOT has_nameless_code THEN 'read r.c:1:0 s=1' END,
    CASE WHEN has_jit_code THEN to_hex(x'9000000'::int + n * 16) ELSE to_hex(4096 + n) || '04' END, CASE WHEN has_jit_code THEN 3 ELSE 1 END));

\set examples `cd "$PG_ABS_SRCDIR/examples/profiles" && for file in *.pb.gz; do echo "$file"; base64 <"$file"; echo ,; done`
CREATE TEMP TABLE sent AS
SELECT row_number() OVER () AS i, service, profile FROM (
    SELECT split_part(m[1], '-', 1), decode(m[2], 'base64')::pprof FROM regexp_matches(:'examples', '(\S+\.pb\.gz)([^,]*),', 'g') AS m
    UNION ALL SELECT 'moved', pg_temp.process(n, false, false) FROM generate_series(1, 6) AS n
    UNION ALL SELECT 'jit', pg_temp.process(n, true, false) FROM generate_series(1, 6) AS n
    UNION ALL SELECT 'nameless', pg_temp.process(n, false, true) FROM generate_series(1, 6) AS n
    UNION ALL SELECT 'random', random_profile('cpu:nanoseconds') FROM generate_series(1, 18)
    UNION ALL SELECT 'gauge', random_profile('alloc_space:bytes inuse_space:bytes') FROM generate_series(1, 18)
    UNION ALL SELECT 'grown', NULL FROM generate_series(1, 12)
    UNION ALL SELECT 'odd', cpu(samples) FROM unnest(ARRAY[
        '', '- 5', 'a 0', 'a 1 | a 1', 'a 2305843009213693951 | b -2305843009213693951 | c 1', 'a -7 | b -14', 'a 3 | a -3',
        'a 1 {"k": ["y", "x"], "n": [2, -1]} | b 1 {"span_id": ["s2", "s1"], "k": "x"} | c 1 {"span_id": 7}', 'a 1 {"k": 7} | b 2 {"k": "7"}',
        repeat('r;', 300) || 'r 1']) AS samples
    UNION ALL SELECT 'units', p(samples, types) FROM (VALUES
        ('a 1', 'cpu:milliseconds'), ('a 5 | b 7', 'cpu:nanoseconds'), ('a 2 20 | c 3 30', 'samples:count cpu:nanoseconds')) AS u (samples, types)
) AS t (service, profile);
ALTER TABLE sent ADD at timestamptz;
UPDATE sent SET at = t('-2 days') + (i % 3 = 0)::int * interval '8 hours' + i * interval '20 s';
UPDATE sent SET profile = heap(format('a 1 %s | b 1 20', CASE i % 3 WHEN 0 THEN 40 ELSE 10 END + i % 2)) WHERE service = 'grown';
SELECT service, count(*) FROM sent GROUP BY 1 ORDER BY 1;

PREPARE send AS
SELECT FROM (SELECT count(pprof_ingest(profile, jsonb_strip_nulls(labels), at, false, store))
             FROM sent, jsonb_build_object('service_name', service, 'pod', (i % 2)::text, '__name__', substring(service, 'block|mutex')) AS labels,
                  unnest('{profiles,plain}'::name[]) AS store WHERE i % 5 = ANY ($1)) AS s;

-- An answer's rows in a fixed order.  It is NULL, and so equals no other, if there is nothing in them or the
-- question is refused.  The one refusal that counts as an answer is to draw the odd service's negative values.
CREATE FUNCTION pg_temp.answer(question text) RETURNS text LANGUAGE plpgsql SET client_min_messages = error AS $$
DECLARE
    answer text;
BEGIN
    EXECUTE format('SELECT string_agg(a::text, E''\n'' ORDER BY a::text) FROM (SELECT * FROM %s) AS a WHERE NOT a IS NULL', question) INTO answer;
    RETURN answer;
EXCEPTION WHEN invalid_parameter_value THEN
    RETURN CASE WHEN question ~ 'flamegraph.*odd' THEN substring(SQLERRM, '.*negative values') END;
END $$;

-- Whole days come from rollups, and the other range from raw rows.
CREATE TEMP TABLE scopes AS
SELECT selector, format('%L, %L, %L', selector, since, until) AS scope
FROM (VALUES (t('-3 days'), t('0')), (t('-2 days 00:01'), t('-2 days 08:59'))) AS r (since, until), unnest(ARRAY[
    'process_cpu{service_name="moved"}', 'process_cpu{service_name=~"jit|nameless", pod="1"}',
    'process_cpu{service_name=~"odd|units"}', 'process_cpu{service_name="random", k="x", bytes="16"}',
    'process_cpu{service_name!="cpu", span_id=~"s[12]"}', 'memory{service_name="gauge", k!="y", j=""}']) AS selector;

-- Left out: which stack of a gauge gets a rounding, and the pickers' values where only opening a row shows that it does not match.
CREATE TEMP TABLE questions AS
SELECT format(question, scope) AS question FROM scopes, unnest(ARRAY[
    'pprof_samples(pprof_query(%s, STORE))', 'pprof_digest(pprof_query_tree(%s, STORE))', 'pprof_query_top(%s, NULL, ''lines'', STORE)',
    'pprof_timeline(%s, ''1 hour'', group_by => ''{pod,k}'', store => STORE)', 'pprof_timeline(%s, NULL, NULL, ''a'', store => STORE)',
    'pprof_label_names(%s, STORE)', 'pprof_label_values(''k'', %s, STORE)']) AS question
WHERE NOT (selector ~ '^memory' AND question ~ 'samples|digest|top' OR selector ~ 'span_id|bytes' AND question ~ 'label_')
UNION ALL
SELECT format('(SELECT pprof_total(q), pprof_total(q, ''alloc_space'') FROM pprof_query(%s, STORE) AS q) AS r', scope) FROM scopes WHERE selector ~ '^memory'
UNION ALL VALUES
    ('pprof_timeline(''process_cpu{service_name="random"}'', t(''-2 days''), t(''0''), NULL, group_by => ''{span_id,bytes}'', store => STORE)'),
    ('pprof_timeline(''process_cpu{service_name="cpu"}'', NULL, NULL, NULL, NULL, ''runtime.mallocgc'', store => STORE)'),
    ('pprof_digest(pprof_query(''mutex'', store => STORE))'),
    ('pprof_digest(pprof_query(''process_cpu{service_name="cpu"}'', store => STORE))'),
    ('(SELECT name, round(base_pct::numeric, 6), round(other_pct::numeric, 6) FROM pprof_regressions(''memory{service_name="grown"}'', '
     'tstzrange(t(''-2 days''), t(''-2 days 06:00'')), tstzrange(t(''-2 days 06:00''), t(''0'')), min_change => 0.01, store => STORE)) AS r');

ALTER TABLE questions ADD plain text;
PREPARE ask_plain AS UPDATE questions SET plain = pg_temp.answer(replace(question, 'STORE', '''plain'''));
CREATE TEMP VIEW differences AS
SELECT compared(question, pg_temp.answer(replace(question, 'STORE', '''profiles''')), plain) FROM questions;
CREATE TEMP VIEW unpacked AS SELECT a.unpacked_rows, b.unpacked_rows > 0 AS plain_has_some, a.last_problem FROM profiles.health a, plain.health b;

-- With some rows packed and late ones beside them, and then with all packed, no answer differs.
EXECUTE send('{0,1,2}');
CALL pprof_maintain();
CALL pprof_maintain('plain');
TABLE unpacked;
EXECUTE send('{3,4}');
EXECUTE ask_plain;
TABLE differences;
CALL pprof_maintain();
CALL pprof_maintain('plain');
EXECUTE ask_plain;
TABLE unpacked;
TABLE differences;

-- Each row comes back as ingest stored it, which for these services is as it was sent.
SELECT compared(format('snapshot %s, series %s', snapshot_id, series_id), a::text, b::text)
FROM profiles.raw a FULL JOIN plain.raw b USING (snapshot_id, series_id);
SELECT service, compared(i::text, l.profile, s.profile)
FROM sent s LEFT JOIN profiles.profile_list l ON l.time = s.at WHERE service IN ('heap', 'mutex', 'moved', 'jit', 'nameless') GROUP BY 1 ORDER BY 1;

-- So does each rollup, but that a packed one keeps the mappings which a merge would drop.
SELECT compared((series_id, level, bucket)::text, to_jsonb(a) - 'profile', to_jsonb(b) - 'profile'),
       compared((series_id, level, bucket)::text, (SELECT pprof_merge(profile) FROM (SELECT a.profile) AS one), b.profile)
FROM profiles.rollups a FULL JOIN plain.rollups b USING (series_id, level, bucket);

-- The quick functions equal their compositions, unless they round a gauge.  Neither draws negative values.
SELECT compared(format(quick, scope), pg_temp.answer(replace(format(quick, scope), 'SAME', quote_literal(selector))),
                pg_temp.answer(replace(format(slow, scope), 'SAME', quote_literal(selector))))
FROM scopes, (VALUES
    ('pprof_query_flamegraph(%s, NULL, 9)', 'pprof_flamegraph(pprof_query_tree(%s), NULL, 9)'),
    ('pprof_query_flamegraph_diff(%s, SAME, t(''-2 days 08:00''), t(''0''))',
     'pprof_flamegraph_diff(pprof_query_tree(%s), pprof_query_tree(SAME, t(''-2 days 08:00''), t(''0'')))'),
    ('pprof_query_top(%s)', 'pprof_top(pprof_query(%s))'),
    ('pprof_query_top(%s, NULL, ''files'')', 'pprof_top(pprof_query(%s), NULL, ''files'')'),
    ('pprof_digest(pprof_query_compact(%s, ''lines'', ''{k}'', 4))', 'pprof_digest(pprof_compact(pprof_query(%s), ''lines'', ''{k}'', 4))')) AS f (quick, slow)
WHERE selector !~ '^memory';

-- A gauge's total is the same in all.
SELECT compared(way, got, pprof_total(pprof_query(selector)))
FROM (SELECT DISTINCT selector FROM scopes WHERE selector ~ '^memory') AS s,
     LATERAL (VALUES ('flame graph', (SELECT value FROM pprof_query_flamegraph(selector) WHERE level = 0)),
                     ('top', (SELECT sum(flat) FROM pprof_query_top(selector))),
                     ('compact', pprof_total(pprof_query_compact(selector)))) AS t (way, got);

-- No answer differs after a deletion, nor once only rollups are left.
SELECT store, pprof_delete('{k="x", pod="1"}', NULL, NULL, store) FROM unnest('{profiles,plain}'::name[]) AS store;
UPDATE profiles.settings SET raw_retention = '0';
UPDATE plain.settings SET raw_retention = '0';
CALL pprof_maintain();
CALL pprof_maintain('plain');
DELETE FROM questions WHERE question ~ '08:59|span_id|bytes|regressions';
EXECUTE ask_plain;
TABLE unpacked;
TABLE differences;

DROP SCHEMA plain CASCADE;
