-- Pyroscope's heatmaps, exemplars, profile ids and frame filters.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SET TimeZone = UTC;
SET client_min_messages = error;
\set heap '"profileTypeID": "memory:inuse_space:bytes:space:bytes"'
\set profiles '"queryType": "HEATMAP_QUERY_TYPE_INDIVIDUAL", "exemplarType": "EXEMPLAR_TYPE_INDIVIDUAL"'
\set spans '"queryType": "HEATMAP_QUERY_TYPE_SPAN", "exemplarType": "EXEMPLAR_TYPE_SPAN"'
-- Times are seconds from the start of the day before yesterday.  A request is for its first minute of CPU, in two steps.
CREATE FUNCTION pg_temp.ms(seconds numeric) RETURNS bigint RETURN (extract(epoch FROM t('-2 days')) + seconds) * 1000;
CREATE FUNCTION pg_temp.ask(method text, fields text, store name DEFAULT 'profiles') RETURNS jsonb
RETURN pprof_pyroscope_query(method, jsonb_build_object('profileTypeID', 'process_cpu:cpu:nanoseconds:cpu:nanoseconds', 'step', 30,
                                                        'start', pg_temp.ms(0), 'end', pg_temp.ms(60)) || ('{' || fields || '}')::jsonb, store);
CREATE FUNCTION pg_temp.put(profile pprof, labels jsonb, seconds numeric, store name DEFAULT 'profiles') RETURNS bigint
RETURN pprof_ingest(profile, labels, t('-2 days') + seconds * interval '1 s', false, store);
CREATE FUNCTION pg_temp.pairs(labels jsonb) RETURNS text
RETURN (SELECT '{' || coalesce(string_agg(name || '=' || value, ','), '') || '}'
        FROM jsonb_to_recordset(labels) AS l (name text, value text) WHERE name !~ '^(__|service_name)');
CREATE FUNCTION pg_temp.merged(fields text, store name DEFAULT 'profiles') RETURNS text
RETURN shown(decode(pg_temp.ask('SelectMergeProfile', fields, store) #>> '{}', 'base64')::pprof);
-- Each slot or point.  A slot has "floor*count" for each bucket that is not empty; an exemplar is "value@time".
CREATE FUNCTION pg_temp.steps(method text, fields text, store name DEFAULT 'profiles') RETURNS SETOF text LANGUAGE sql AS $$
    SELECT concat_ws(' ', pg_temp.pairs(s -> 'labels'), ((p -> 'timestamp')::bigint - pg_temp.ms(0)) / 1000.0::float8 || ':', p -> 'value',
        (SELECT string_agg(p -> 'yMin' ->> i || '*' || (p -> 'counts' ->> i), ' ') FROM generate_series(0, 19) AS i WHERE p -> 'counts' -> i <> '0'),
        (SELECT string_agg(concat_ws(' ', '|', value || '@' || ("timestamp" - pg_temp.ms(0)) / 1000.0::float8, ltrim("spanId", '0'),
                                     ltrim("traceId", '0'), pg_temp.pairs(labels)), ' ')
         FROM jsonb_to_recordset(p -> 'exemplars') AS e (value bigint, "timestamp" bigint, "spanId" text, "traceId" text, labels jsonb)))
    FROM jsonb_array_elements(pg_temp.ask(method, fields, store) -> 'series') AS s, jsonb_array_elements(coalesce(s -> 'slots', s -> 'points')) AS p $$;
CREATE FUNCTION pg_temp.ids(fields text, store name DEFAULT 'profiles') RETURNS SETOF text LANGUAGE sql AS $$
    SELECT jsonb_path_query(pg_temp.ask('SelectHeatmap', '"queryType": 1, "exemplarType": 2, ' || fields, store), '$.series.slots.exemplars.profileId')::text $$;
CALL fresh_store();
SELECT pg_temp.ask('SelectHeatmap', :'spans'), pg_temp.ask('SelectSeries', :'profiles');

-- The label j splits a profile into series.  Only 16 hex digits, and not all zeros, are a span.
UPDATE profiles.settings SET split_labels = '{j}';
SELECT sum(pg_temp.put(profile, labels::jsonb, at)) FROM (VALUES
    (cpu('early 100'), '{"service_name": "api", "pod": "a"}', -10),
    (cpu('a;b 10 {"span_id": "00000000000000AB", "span_name": "get", "k": "x", "j": "1"} | a;c 20 {"span_id": "00000000000000ab", "span_name": "get", "j": "2"}
        | a 50 {"span_id": "00000000000000cd", "trace_id": "000000000000000000000000000000ef", "j": "1", "bytes": 8}
        | d 20 {"span_id": "short"} | d 200 {"span_id": "0000000000000000"}'), '{"service_name": "api", "pod": "a"}', 10),
    (cpu('a;b 10 {"span_id": "00000000000000ab"} | e 95'), '{"service_name": "api", "pod": "b"}', 20),
    (cpu('a;b 109'), '{"service_name": "api", "pod": "b"}', 30), (cpu('a;c 200'), '{"service_name": "api", "pod": "b"}', 30.000001),
    (cpu('late 150'), '{"service_name": "api", "pod": "b"}', 61),
    (p('h 100', 'inuse_space:bytes'), '{"service_name": "api"}', 10), (p('h 300 | i 1', 'inuse_space:bytes'), '{"service_name": "api"}', 20),
    (p('e 3', 'cycles:count'), '{"__name__": "perf"}', 10)) AS v (profile, labels, at);
SELECT pg_temp.put(pprof_from_folded('u 4', 'cycles:u', 'count'), '{"__name__": "perf", "pod": "u"}', 10);

-- A slot ends at its time.  The 20 buckets divide the range of all values, and each has its largest as an exemplar.
SELECT jsonb_path_query(pg_temp.ask('SelectHeatmap', '"queryType": 1'), '$.series.slots[0]') - 'timestamp';
CREATE TABLE questions AS SELECT * FROM (VALUES
    ('SelectHeatmap', :'profiles'), ('SelectHeatmap', :'profiles' || ', "groupBy": ["pod"], "limit": 1'),
    ('SelectHeatmap', :'profiles' || ', "groupBy": ["k"], "labelSelector": "{j!=\"\"}"'),
    ('SelectHeatmap', :'profiles' || ', "end": ' || pg_temp.ms(61)), ('SelectHeatmap', :'profiles' || ',' || :'heap'),
    ('SelectHeatmap', :'profiles' || ', "profileTypeID": "perf:cycles_u:count::"'),
    ('SelectHeatmap', :'spans'), ('SelectHeatmap', :'spans' || ', "groupBy": ["span_name"], "labelSelector": "{__function__!=\"c\"}"'),
    ('SelectSeries', :'profiles'), ('SelectSeries', :'profiles' || ', "groupBy": ["pod"]'), ('SelectSeries', :'spans'),
    ('SelectSeries', :'profiles' || ', "stackTraceSelector": {"frameFilter": {"includeFunctionNames": ["b"]}}')) AS v (method, fields);
CREATE VIEW pg_temp.answers AS
SELECT method, replace(fields, pg_temp.ms(61)::text, '61 s') AS fields, array_to_string(ARRAY(SELECT pg_temp.steps(method, fields)), E'\n') FROM questions;
\pset fieldsep '\n'
TABLE answers;
\pset fieldsep '|'
SELECT jsonb_path_query(pg_temp.ask('SelectSeries', :'profiles'), '$.series.points[0].exemplars.labels');

-- A gauge's exemplar is on the first point that has its reading, also where that is taken as a step ends.
SELECT pg_temp.steps('SelectSeries', :'profiles' || ',' || :'heap' || ', "end": ' || pg_temp.ms(30) || ', "step": ' || step)
FROM unnest('{10,15}'::int[]) AS step;

-- An id leads to its whole profile, whatever the range, and a gauge's to its reading.  Other selectors still hold.
CREATE TABLE ids AS SELECT pg_temp.ids('"step": 1, "start": ' || pg_temp.ms(-10)) AS id;
SELECT pg_temp.merged('"profileIdSelector": [' || id || ']') FROM ids;
SELECT pg_temp.merged(:'heap' || ', "profileIdSelector": [' || id || ']') FROM pg_temp.ids(:'heap') AS id;
SELECT format('"profileIdSelector": [%s]', string_agg(id || ',' || upper(id), ',')) AS all_ids FROM ids \gset
SELECT pg_temp.merged(:'all_ids' || more) FROM unnest(ARRAY['', ', "labelSelector": "{pod=\"b\"}"', ', "spanSelector": ["00000000000000ab"]', ',' || :'heap']) AS more;
SELECT pg_temp.ask('SelectMergeStacktraces', :'all_ids') #> '{flamegraph,total}';
SELECT pprof_pyroscope_query('Diff', jsonb_object_agg(side, jsonb_build_object(
    'profileTypeID', 'process_cpu:cpu:nanoseconds:cpu:nanoseconds', 'profileIdSelector', ARRAY[id::jsonb]))) #> '{flamegraph,levels,0}'
FROM ROWS FROM (unnest('{left,right}'::text[]), unnest(ARRAY(TABLE ids LIMIT 2))) AS sides (side, id);

-- Another server's id names nothing, and nor does one with another time.
SELECT pg_temp.merged(format('"profileIdSelector": ["%s"]', id))
FROM (VALUES ('7c9e6679-7425-40de-944b-e07fc1f90ae7'), ('80000000-0000-0000-0000-000000000001'),
             ((SELECT overlay(btrim(id, '"') PLACING '0001' FROM 1) FROM ids LIMIT 1))) AS v (id);

-- A sample must have all that a frame filter includes, and nothing that it excludes.  A pattern matches anywhere.
SELECT filter, pg_temp.merged(format('"stackTraceSelector": {"frameFilter": {%s}}', filter)) FROM unnest(ARRAY[
    '', '"includeFunctionNames": ["a", "b"]', '"includeFunctionNames": ["a"], "excludeFunctionNames": ["b", "\"}"]',
    '"includeFunctionNames": ["."]', '"includeFunctionNameRegexes": ["^a$", "x|(?i)C"]', '"excludeFunctionNameRegexes": ["^[a-d]"]']) AS filter;
SELECT pg_temp.merged('"end": ' || pg_temp.ms(61) || ', "stackTraceSelector": {"frameFilter": {"includeFunctionNameRegexes": ["at"]}}');
SELECT pg_temp.ask('SelectMergeStacktraces', '"stackTraceSelector": {"callSite": [{"name": "a"}], "frameFilter": {"excludeFunctionNames": ["c"]}}') #> '{flamegraph,total}';

-- Bad requests.
SELECT split_part(error_of(format('SELECT pg_temp.ask(%L, %L)', method, fields)), E'\n', 1) FROM (VALUES
    ('SelectHeatmap', ''), ('SelectHeatmap', '"queryType": 3'), ('SelectHeatmap', '"queryType": 1, "exemplarType": 3'),
    ('SelectHeatmap', '"queryType": 1, "step": 0'), ('SelectHeatmap', '"queryType": 1, "spanSelector": ["00000000000000ab"]'),
    ('SelectSeries', '"exemplarType": "SPAN"'), ('SelectSeries', :'all_ids'), ('SelectMergeProfile', '"profileIdSelector": ["7c9e"]'),
    ('SelectMergeProfile', '"stackTraceSelector": {"frameFilter": ["a"]}'),
    ('SelectMergeProfile', '"stackTraceSelector": {"frameFilter": {"includeFunctionNames": "a"}}'),
    ('SelectMergeProfile', '"stackTraceSelector": {"frameFilter": {"excludeFunctionNameRegexes": ["a)|(b"]}}')) AS v (method, fields);

-- Packing and rolling up change no answer and no id.
CREATE TABLE unpacked AS TABLE answers;
CALL pprof_maintain();
SELECT (SELECT count(*) FROM profiles.raw_unpacked), (SELECT count(*) > 0 FROM profiles.rollups);
TABLE answers EXCEPT TABLE unpacked;
SELECT pg_temp.merged('"profileIdSelector": [' || id || ']') FROM ids;

-- Under a policy, a profile is only the part that may be seen.
CREATE ROLE regress_viewer;
SELECT FROM pprof_grant('regress_viewer', 'read');
GRANT SELECT ON ids TO regress_viewer;
ALTER TABLE profiles.series ENABLE ROW LEVEL SECURITY;
CREATE POLICY one_part ON profiles.series USING (labels @> '{"pod": "a", "j": "1"}');
SET ROLE regress_viewer;
SELECT pg_temp.steps('SelectHeatmap', fields) FROM unnest(ARRAY[:'profiles', :'spans']) AS fields;
SELECT pg_temp.merged('"profileIdSelector": [' || id || ']') FROM ids;
RESET ROLE;

-- Where only rollups are left, there are points but no single profiles.  The rest of the range still has them.
SELECT pg_temp.put(cpu('today 7'), '{"service_name": "api", "pod": "a"}', 2 * 86400);
UPDATE profiles.settings SET raw_retention = '12 hours';
CALL pprof_maintain();
SELECT pg_temp.steps(method, :'profiles' || ', "step": 86400, "end": ' || pg_temp.ms(2 * 86400)) FROM unnest('{SelectHeatmap,SelectSeries}'::text[]) AS method;
SELECT pg_temp.merged(:'all_ids');

-- A tenant's id is of no use to another.
CALL fresh_store();
SET pprof.org_id = 'red';
SELECT pprof_pyroscope_push('{"service_name": "api", "__name__": "process_cpu"}', file_of('secret 5', 'cpu:nanoseconds', 'cpu:nanoseconds'), NULL, t('-2 days 10 s'));
SELECT '"profileIdSelector": [' || pg_temp.ids('"step": 30') || ']' AS red_id \gset
SELECT pg_temp.merged(:'red_id');
SET pprof.org_id = 'blue';
SELECT pg_temp.merged(:'red_id'), pg_temp.ask('SelectHeatmap', :'profiles');
RESET pprof.org_id;

-- One value; values that are over 2^63 apart; the shortest step over all time; the longest; and a range of one instant.
-- A profile of nothing is not counted.
SELECT sum(pg_temp.put(cpu('a ' || value), '{"service_name": "far"}', at))
FROM (VALUES (-9223372036854775807, 1), (1, 2), (9223372036854775807, 3), (0, 4)) AS v (value, at);
SELECT pg_temp.steps('SelectHeatmap', :'profiles' || ', ' || fields) FROM unnest(ARRAY[
    '"labelSelector": "{service_name=\"api\"}"', '"labelSelector": "{service_name=\"far\"}"',
    '"step": 0.001, "start": 1, "end": "9223372036854775807"', '"step": 1e10, "labelSelector": "{service_name=\"api\"}"',
    format('"step": 0.001, "start": %s, "end": %1$s', pg_temp.ms(3))]) AS fields;

-- Against a plain model, on a store with members, half of whose rows are packed.  Some came before the members,
-- and one slot lies across two hours.
SELECT FROM pprof_create_store('spread'), setseed(0.25);
UPDATE spread.settings SET split_labels = '{j}';
CREATE TABLE sent AS
SELECT n, one_of('api'::text, 'web', 'db', NULL) AS service, 3450 + n * 7 AS at,
       cpu((SELECT string_agg(format('%s %s %s', one_of('a;b'::text, 'a', 'c'), 1 + floor(random() * 50), jsonb_strip_nulls(jsonb_build_object(
                'j', one_of('x'::text, NULL), 'k', one_of('x'::text, 'y'), 'span_id', lpad(one_of('1'::text, '2', '3', NULL), 16, '0')))), '|')
            FROM generate_series(0, n % 7))) AS profile
FROM generate_series(1, 40) AS n;
CREATE PROCEDURE pg_temp.send(part int) LANGUAGE sql AS $$
    SELECT pg_temp.put(profile, jsonb_strip_nulls(jsonb_build_object('service_name', service)), at, 'spread') FROM sent WHERE n % 4 = part $$;
CALL pg_temp.send(0);
CALL pprof_distribute_store(2, 'spread');
CALL pg_temp.send(1);
CALL pprof_maintain('spread');
CALL pg_temp.send(2);
CALL pg_temp.send(3);
WITH points AS (
    SELECT kind, labels ->> 'k' AS k, at, span_id, sum(all_values[1]) AS value
    FROM sent, pprof_samples(profile), generate_series(1, 2) AS kind, LATERAL (SELECT CASE kind WHEN 2 THEN labels ->> 'span_id' END) AS s (span_id)
    WHERE kind = 1 OR span_id IS NOT NULL GROUP BY 1, 2, 3, 4),
floors AS (
    SELECT kind, place, low + trunc(place * ((high - low)::float8 / 20)) AS floor
    FROM (SELECT kind, min(value), max(value) FROM points GROUP BY 1) AS r (kind, low, high), generate_series(0, 19) AS place),
cells AS (
    SELECT kind, k, ceil(at / 140.0) * 140 AS slot, (SELECT max(floor) FROM floors f WHERE f.kind = p.kind AND floor <= value) AS floor, count(*),
           (array_agg(concat_ws(' ', '|', value || '@' || at, ltrim(span_id, '0')) ORDER BY value DESC, at, span_id))[1] AS exemplar
    FROM points p GROUP BY 1, 2, 3, 4),
model AS (
    SELECT kind, format('{k=%s} %s:', k, slot) AS slot, string_agg(floor || '*' || count, ' ' ORDER BY floor) || ' ' || string_agg(exemplar, ' ' ORDER BY floor) AS cells
    FROM cells GROUP BY 1, 2),
answers AS (
    SELECT kind, split_part(line, ':', 1) || ':' AS slot, regexp_replace(split_part(line, ': ', 2), ' \{.*?\}', '', 'g') AS cells
    FROM generate_series(1, 2) AS kind,
         pg_temp.steps('SelectHeatmap', format('"queryType": %s, "exemplarType": %s, "groupBy": ["k"], "step": 140, "end": %s', kind, kind + 1, pg_temp.ms(3800)), 'spread') AS line)
SELECT compared(kind || slot, answers.cells, model.cells) FROM model FULL JOIN answers USING (kind, slot);
CREATE VIEW pg_temp.found AS
SELECT service, pg_temp.merged('"profileIdSelector": [' || id || ']', 'spread') AS got, n,
       (SELECT string_agg(array_to_string(stack, ';') || ' ' || all_values[1], ' | ' ORDER BY array_to_string(stack, ';') COLLATE "C")
        FROM pprof_stacks(profile)) AS expected
FROM unnest(ARRAY(TABLE ids)) WITH ORDINALITY AS i (id, n) FULL JOIN sent USING (n) WHERE n % 3 = 0;
TRUNCATE ids;
INSERT INTO ids SELECT pg_temp.ids('"step": 1, "end": ' || pg_temp.ms(3800), 'spread');
SELECT compared(n::text, got, expected) FROM found;
SELECT FROM pprof_grant('regress_viewer', 'read', 'spread');
GRANT SELECT ON found, sent TO regress_viewer;
ALTER TABLE spread.series ENABLE ROW LEVEL SECURITY;
CREATE POLICY only_api ON spread.series USING (labels ->> 'service_name' = 'api');
SET ROLE regress_viewer;
SELECT compared(n::text, got, CASE service WHEN 'api' THEN expected ELSE '(no samples)' END) FROM found;
SELECT count(*) = (SELECT count(*) FROM sent WHERE service = 'api') FROM pg_temp.ids('"step": 1, "end": ' || pg_temp.ms(3800), 'spread');
RESET ROLE;

DROP TABLE questions, unpacked, ids, sent CASCADE;
DROP SCHEMA spread, spread_member_1, spread_member_2 CASCADE;
DROP OWNED BY regress_viewer;
DROP ROLE regress_viewer;
