-- Pyroscope's queries.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SET TimeZone = UTC;
\set cpu process_cpu:cpu:nanoseconds:cpu:nanoseconds
\set heap memory:inuse_space:bytes:space:bytes
-- Times are seconds from yesterday's start, and a request covers that day's first hour unless it says otherwise.
CREATE FUNCTION pg_temp.ms(seconds numeric) RETURNS bigint RETURN (extract(epoch FROM t('-1 day')) + seconds) * 1000;
CREATE FUNCTION pg_temp.request(id text, selector text, more jsonb DEFAULT '{}', since int DEFAULT 0, until int DEFAULT 3600)
RETURNS jsonb RETURN jsonb_build_object('profileTypeID', id, 'labelSelector', selector, 'start', pg_temp.ms(since)::text,
                                        'end', pg_temp.ms(until)) || more;
CREATE FUNCTION pg_temp.ask(method text, more jsonb DEFAULT '{}', since int DEFAULT 0, until int DEFAULT 3600) RETURNS jsonb
RETURN pprof_pyroscope_query(method, pg_temp.request(NULL, NULL, more, since, until));
CREATE FUNCTION pg_temp.graph(id text, selector text, more jsonb DEFAULT '{}', since int DEFAULT 0, until int DEFAULT 3600) RETURNS text
RETURN (SELECT concat_ws(' ', g -> 'names', jsonb_path_query_array(g, '$.levels.values'))
        FROM jsonb_path_query(pprof_pyroscope_query('SelectMergeStacktraces', pg_temp.request(id, selector, more, since, until)), '$.flamegraph') AS g);
CREATE FUNCTION pg_temp.pairs(labels jsonb) RETURNS text
RETURN (SELECT '{' || coalesce(string_agg(name || '=' || value, ','), '') || '}' FROM jsonb_to_recordset(labels) AS l (name text, value text));
CREATE FUNCTION pg_temp.sets(more jsonb) RETURNS SETOF text LANGUAGE sql AS $$
    SELECT pg_temp.pairs(s -> 'labels') FROM jsonb_array_elements(pg_temp.ask('Series', more) -> 'labelsSet') AS s $$;
CREATE FUNCTION pg_temp.points(id text, selector text, more jsonb, since int DEFAULT 0, until int DEFAULT 3600) RETURNS SETOF text LANGUAGE sql AS $$
    SELECT pg_temp.pairs(s -> 'labels') || (SELECT string_agg(format(' %s:%s', ("timestamp" - pg_temp.ms(0)) / 1000, value), '')
                                            FROM jsonb_to_recordset(s -> 'points') AS p ("timestamp" bigint, value bigint))
    FROM jsonb_array_elements(pprof_pyroscope_query('SelectSeries', pg_temp.request(id, selector, more, since, until)) -> 'series') AS s $$;
CREATE FUNCTION pg_temp.merged(id text, selector text, more jsonb DEFAULT '{}') RETURNS pprof
RETURN decode(pprof_pyroscope_query('SelectMergeProfile', pg_temp.request(id, selector, more)) #>> '{}', 'base64');
CREATE FUNCTION pg_temp.refused(method text, more jsonb) RETURNS text
RETURN split_part(error_of(format('SELECT pprof_pyroscope_query(%L, %L)', method,
                                  pg_temp.request('a:b:c:d:e', '{}', more))), E'\n', 1);
CALL fresh_store();

-- An empty store answers everything.
SELECT method, pprof_pyroscope_query(method) FROM unnest('{GetProfileStats,ProfileTypes,LabelNames,Series}'::text[]) AS method;
SELECT pprof_pyroscope_query('ProfileTypes', '{"start": "1000", "end": "4000"}');
SELECT pprof_pyroscope_query('SelectMergeStacktraces', pg_temp.request(:'cpu', '{}'));
SELECT pprof_pyroscope_query('SelectSeries', pg_temp.request(:'cpu', '', '{"step": 15}'));
SELECT sample_type, unit, total FROM pprof_totals(pg_temp.merged(:'cpu', '{}'));

SELECT sum(pprof_ingest(profile, labels::jsonb, t('-1 day') + at * interval '1 s', false)) FROM (VALUES
    (cpu('a 1 | a;b 3 {"span_id": "00000000000000ab"} | a;c 2 {"k": "x"} | d 4'), '{"service_name": "left", "a.b": "c"}', 10),
    (cpu('a;b 5'), '{"service_name": "right"}', 20), (cpu('a;b 7'), '{"service_name": "right"}', 21),
    (p('m 2', 'cpu:ms'), '{"service_name": "millis"}', 30),
    (cpu('w 9'), '{"service_name": "node", "__name__": "process_cpu", "__period__": "wall:nanoseconds"}', 30),
    (cpu('n 6 | s 8 {"service_name": "inner"}'), '{}', 40),
    (p('e 3', 'cycles:count'), '{"service_name": "gone", "__name__": "odd:name"}', -40 * 86400),
    (p('h 100', 'inuse_space:bytes'), '{"service_name": "left"}', 10), (p('h 300', 'inuse_space:bytes'), '{"service_name": "left"}', 20)
) AS v (profile, labels, at);

-- The flame graph, the tree and the diff of "a 1, a;b 3, a;c 2, d 4" and "a;b 5".  Both ends are in the range.
SELECT pprof_pyroscope_query('SelectMergeStacktraces', pg_temp.request(:'cpu', '{service_name="left",}'));
SELECT decode(pprof_pyroscope_query('SelectMergeStacktraces', pg_temp.request(:'cpu', '{"a.b"="c"}', '{"format": "PROFILE_FORMAT_TREE"}')) ->> 'tree', 'base64');
SELECT pprof_pyroscope_query('Diff', jsonb_build_object('left', pg_temp.request(:'cpu', '{service_name="left"}'),
                                                        'right', pg_temp.request(:'cpu', '{__service_name__="right"}', '{}', 20, 20)));
SELECT pprof_pyroscope_query('Diff', jsonb_build_object('left', pg_temp.request('a:b:c::', '{}'),
                                                        'right', pg_temp.request(:'cpu', '{service_name="right"}'))) #> '{flamegraph,levels}';
SELECT pprof_pyroscope_query('Diff', jsonb_build_object('left', pg_temp.request(:'cpu', '{service_name="left"}', '{"maxNodes": 2}'),
                                                        'right', pg_temp.request(:'cpu', '{service_name="right"}'))) #> '{flamegraph,levels}';

-- What is below the total of rank maxNodes is "other".  A call site and spans pick samples.
SELECT pg_temp.graph(:'cpu', '{service_name="left"}', more::jsonb)
FROM unnest(ARRAY['{"maxNodes": "3"}', '{"maxNodes": -1}', '{"stackTraceSelector": {"callSite": [{"name": "a"}, {"name": "c"}]}}',
                  '{"stackTraceSelector": {"callSite": [{"name": "b"}]}}', '{"spanSelector": ["00000000000000AB", "0000000000000001"]}',
                  '{"traceIdSelector": ["000000000000000000000000000000ab"]}']) AS more;

-- Values are in the id's unit, a period tells ids apart, and a gauge is a mean.  What no row has is empty.
SELECT pg_temp.graph(id, selector) FROM (VALUES
    (:'cpu', '{service_name="millis"}'), (:'cpu', '{service_name="node"}'), ('process_cpu:cpu:nanoseconds:wall:nanoseconds:delta', '{}'),
    (:'heap', '{__type__=~"inuse.*"}'), (:'heap', '{__unit__!="bytes"}'), ('memory:alloc_space:bytes:space:bytes', '{}')) AS v (id, selector);

-- What has no service is of "unknown_service", by any operator.
SELECT selector, pg_temp.graph(:'cpu', selector, '{}', 40, 40)
FROM unnest(ARRAY['{service_name="unknown_service"}', '{service_name=~"unk.*|x"}', '{service_name!="unknown_service"}',
                  '{service_name!=""}', '{service_name=""}']) AS selector;

-- Points count from the start and hold their ends; series go by their sums.
SELECT pg_temp.points(:'cpu', '{service_name!="millis"}', '{"step": 10}', 10, 39);
SELECT pg_temp.points(:'cpu', '{service_name="right"}', '{"step": 7.5}', 6, 60);
SELECT pg_temp.points(:'cpu', '{}', '{"step": 60, "groupBy": ["service_name", "__unit__"]}');
SELECT pg_temp.points(:'cpu', '{service_name!="millis"}', '{"step": 60, "groupBy": ["k"], "limit": "1"}');
SELECT pg_temp.points(:'heap', '{}', '{"step": 60}');

-- A step lacks its start.  There may be more steps than 32 bits count.
SELECT pg_temp.points(:'cpu', '{service_name="right"}', '{"step": 1}', 21, 21);
SELECT pg_temp.points(:'cpu', '{service_name="right"}', '{"step": 0.001}', -60 * 86400);

-- Profiles have one column and the id's period type.
SELECT shown(pg_temp.merged(:'cpu', '{service_name="left"}', more::jsonb))
FROM unnest(ARRAY['{}', '{"maxNodes": 4}', '{"stackTraceSelector": {"callSite": [{"name": "a"}]}}',
                  '{"stackTraceSelector": {"callSite": [{"name": "a"}], "goPgo": {"keepLocations": 1}}}']) AS more;
SELECT sample_types, period_type, period_unit FROM pprof_info(pg_temp.merged(:'heap', '{}'));
SELECT pprof_pyroscope_query('SelectMergeStacktraces', pg_temp.request(:'cpu', '{}', '{"format": 4}')) #> '{pprof,profile}'
     = pprof_pyroscope_query('SelectMergeProfile', pg_temp.request(:'cpu', '{}'));

-- Types, series and labels.
SELECT jsonb_path_query(pg_temp.ask('ProfileTypes'), '$.profileTypes[*]');
SELECT pg_temp.sets('{"labelNames": ["service_name", "__profile_type__"]}');
SELECT pg_temp.sets('{"matchers": ["{k=\"x\"}", "{__name__=~\"proc.*\", }"], "allowUtf8LabelNames": true}');
SELECT pg_temp.sets('{"matchers": ["{service_name=\"left\"}"], "labelNames": ["k", "a.b", "__name__"]}');
SELECT pg_temp.ask('LabelNames'), pg_temp.ask('LabelNames', '{"allowUtf8LabelNames": true}') -> 'names' ? 'a.b';
SELECT name, pg_temp.ask('LabelValues', jsonb_build_object('name', name, 'matchers', ARRAY[matcher]))
FROM (VALUES ('service_name', '{}'), ('service_name', '{__period_type__="wall"}'), ('k', '{__type__="cpu"}'), ('k', '{__type__!="cpu"}'),
             ('__period__', '{}'), ('span_id', '{}')) AS v (name, matcher);

-- The older routes.
SELECT r - 'timeline' - 'groups', (r #> '{timeline,startTime}')::bigint - pg_temp.ms(0) / 1000, (r -> 'timeline') - 'startTime',
       r #> '{groups,right,samples}'
FROM pprof_pyroscope_query('render', jsonb_build_object('query', :'cpu' || '{service_name=~"left|right"}', 'groupBy', 'service_name',
                                                        'from', pg_temp.ms(0)::text, 'until', (pg_temp.ms(60) / 1000)::text)) AS r;
SELECT pprof_pyroscope_query('render-diff', jsonb_build_object(
    'leftQuery', :'heap', 'leftFrom', pg_temp.ms(0)::text, 'leftUntil', pg_temp.ms(15)::text, 'rightQuery', :'heap' || '{}', 'rightFrom', 'now-1m'));

-- A session compiles each routine under its own settings, so a backslash may stand only in E''.
SELECT oid::regproc FROM pg_proc
WHERE oid IN (SELECT objid FROM pg_depend WHERE refobjid = (SELECT oid FROM pg_extension WHERE extname = 'pprof'))
  AND strpos(regexp_replace(prosrc, $$\mE'[^']*'$$, '', 'g'), '\') > 0;

-- Rollups and packed rows give the same, and a reader under a policy sees only its series.
CREATE TEMP VIEW answers AS
SELECT pg_temp.graph(:'cpu', '{}', '{}', 0, 86400), pg_temp.ask('ProfileTypes'), pg_temp.ask('LabelNames', '{}', 0, 100) AS names,
       ARRAY(SELECT pg_temp.sets('{"labelNames": ["service_name", "k"]}')), pprof_pyroscope_query('GetProfileStats');
CREATE TEMP TABLE before AS TABLE answers;
CALL pprof_maintain();
SELECT count(*) FROM (TABLE answers INTERSECT TABLE before) AS same;
SELECT s -> 'dataIngested', ((s -> 'oldestProfileTime')::bigint - pg_temp.ms(0)) / 86400000, (s -> 'newestProfileTime')::bigint - pg_temp.ms(0)
FROM pprof_pyroscope_query('GetProfileStats') AS s;
SELECT pg_temp.ask('LabelValues', '{"name": "__profile_type__"}', -41 * 86400, -39 * 86400),
       pg_temp.graph('odd_name:cycles:count::', '{}', '{}', -41 * 86400, -39 * 86400);
SELECT pg_temp.points('odd_name:cycles:count::', '{}', '{"step": 1200}', -41 * 86400, -39 * 86400);
SELECT pg_temp.refused('SelectSeries', pg_temp.request('odd_name:cycles:count::', '{}', '{"step": 0.1}', -41 * 86400));
SELECT pprof_ingest(heap(samples), '{"service_name": "right"}', t('-1 day') + at * interval '1 s', true)
FROM (VALUES ('h 10 1', 50), ('h 30 1', 60)) AS v (samples, at);
CREATE ROLE regress_viewer;
SELECT pprof_grant('regress_viewer', 'read');
ALTER TABLE profiles.series ENABLE ROW LEVEL SECURITY;
CREATE POLICY one_service ON profiles.series TO regress_viewer USING (labels ->> 'service_name' = 'right');
SET ROLE regress_viewer;
SELECT pg_temp.sets('{"labelNames": ["service_name", "__profile_type__"]}');
SELECT pg_temp.graph(:'cpu', '{}'), pg_temp.ask('LabelNames') -> 'names' ? 'k',
       (pprof_pyroscope_query('GetProfileStats') -> 'oldestProfileTime')::bigint - pg_temp.ms(0);
RESET ROLE;
DROP OWNED BY regress_viewer;
DROP ROLE regress_viewer;

-- Negative stacks are left out, a real "other" stays apart, and a message has only UTF-8.
CALL fresh_store();
SELECT pprof_ingest(cpu('a 5 | a;b -2 | other 9 | x 1 | y 1'), '{}', t('-1 day')),
       pprof_ingest(pprof_import('\x61ff20310a', 'folded'), '{"__name__": "bytes"}', t('-1 day'));
SELECT pg_temp.graph(:'cpu', '{}', '{"maxNodes": 2}');
SELECT position(convert_to('a\xff', 'UTF8') IN pprof_to_bytea(pg_temp.merged('bytes:samples:count::', '{}'), false)) > 0;

-- Goroutines have two names, and either finds both.
SELECT pprof_ingest(p(samples, 'goroutine:count'), jsonb_build_object('__name__', name, 'app', 'go', 'pod', pod), t('-1 day'))
FROM (VALUES ('scraped 3', 'goroutines', 'a'), ('pushed 4', 'goroutine', 'b')) AS v (samples, name, pod);
SELECT selector, pprof_total(pprof_query(selector))
FROM unnest(ARRAY['goroutine', 'goroutines', '{app="go"}', '{__name__=~"goroutine"}', '{__name__!="goroutine", app="go"}']) AS selector;
SELECT pg_temp.graph(name || ':goroutine:count:goroutine:count', selector, '{}', 0, 0)
FROM unnest('{goroutine,goroutines}'::text[]) AS name, unnest(ARRAY['{}', '{pod="a"}']) AS selector;

-- A colon in a sample type is not one in its id.
SELECT pprof_ingest(pprof_from_folded('f 2', 'cycles:u', 'count'), '{"__name__": "perf"}', t('-1 day'));
SELECT pg_temp.ask('LabelValues', '{"name": "__profile_type__", "matchers": ["perf"]}'), pg_temp.graph('perf:cycles_u:count::', '{}');
SELECT pg_temp.points('perf:cycles_u:count::', '{}', '{"step": 60}');

-- An id answers in the unit that was pushed, and in any finer one.
SELECT pprof_pyroscope_push('{"__name__": "wall", "service_name": "node"}', file_of('w 1500', 'wall:microseconds', 'wall:microseconds'),
                            received_at => t('-1 day 10 s'));
SELECT unit, pg_temp.graph(id, '{}'), ARRAY(SELECT pg_temp.points(id, '{}', '{"step": 60}')),
       (SELECT total || ' ' || t.unit FROM pprof_totals(pg_temp.merged(id, '{}')) AS t),
       pg_temp.ask('LabelValues', jsonb_build_object('name', 'service_name', 'matchers', ARRAY[format('{__profile_type__="%s"}', id)]))
FROM unnest('{microseconds,nanoseconds,seconds,bytes}'::text[]) AS unit, format('wall:wall:%s:wall:microseconds', unit) AS id;

-- Groups that look the same add up.  A point that passes a bigint is an error.
SELECT sum(pprof_ingest(pprof_from_folded('f ' || value), labels::jsonb || '{"__name__": "twins"}', t('-1 day') + at * interval '1 s'))
FROM (VALUES ('{}', 1, 60), ('{}', 2, 120), ('{"service_name": "unknown_service"}', 4, 0), ('{"service_name": "unknown_service"}', 8, 60),
             ('{}', 9223372036854775807, 599), ('{}', 9223372036854775807, 600)) AS v (labels, value, at);
SELECT pg_temp.points('twins:samples:count::', '{}', '{"step": 60, "groupBy": ["service_name"]}', 0, 120);
SELECT pg_temp.refused('SelectSeries', '{"profileTypeID": "twins:samples:count::", "step": 60}');

-- For Go's -pgo, callees lose their lines and so add up.
SELECT pprof_ingest(pprof_from_raw(E'Samples:\nn/count\n1: 1 3 4\n2: 2 3\nLocations\n1: 0x1 f f.go:10 s=0\n2: 0x2 f f.go:11 s=0\n'
                                   '3: 0x3 g g.go:20 s=0\n4: 0x4 h h.go:30 s=0\nMappings\n'), '{"__name__": "pgo"}', t('-1 day'));
SELECT shown(profile), ARRAY(SELECT name || ':' || coalesce(line, 0) FROM pprof_top(profile, NULL, 'lines') ORDER BY 1)
FROM unnest(ARRAY['{"keepLocations": 2}', '{"keepLocations": 2, "aggregateCallees": true}']::jsonb[]) AS pgo,
     pg_temp.merged('pgo:n:count::', '{}', jsonb_build_object('stackTraceSelector', jsonb_build_object('goPgo', pgo))) AS profile;

-- Levels, put back in their places, are the rows of pprof_query_flamegraph, and points those of pprof_timeline_aligned.
CALL fresh_store();
SELECT setseed(0.5);
SELECT sum(pprof_ingest(random_profile('cpu:nanoseconds'), jsonb_build_object('pod', (n % 3)::text), t('-1 day') + n * interval '97 s')) > 0
FROM generate_series(1, 30) AS n;
WITH bars AS (
    SELECT level - 1 AS level, (v ->> i + 1)::bigint AS value, (v ->> i + 2)::bigint AS self, g -> 'names' ->> (v ->> i + 3)::int AS label,
           sum((v ->> i)::bigint + (v ->> i + 1)::bigint) OVER (PARTITION BY level ORDER BY i) - (v ->> i + 1)::bigint AS x
    FROM jsonb_path_query(pprof_pyroscope_query('SelectMergeStacktraces', pg_temp.request(:'cpu', '{k!="y"}')), '$.flamegraph') AS g,
         jsonb_path_query(g, '$.levels.values') WITH ORDINALITY AS l (v, level), generate_series(0, jsonb_array_length(v) - 1, 4) AS i)
SELECT count(*) > 30, array_agg((level, value, self, label)::text ORDER BY x, level)
     = ARRAY(SELECT (level, value, self, label)::text FROM pprof_query_flamegraph('{k!="y"}'))
FROM bars;
SELECT points = (SELECT '{}' || string_agg(format(' %s:%s', extract(epoch FROM "time" - t('-1 day'))::int, value), '')
                 FROM pprof_timeline_aligned('{}', t('-1 day -293 s'), t('-1 day 2407 s'), '300 s', t('-1 day 7 s'), 'end'))
FROM pg_temp.points(:'cpu', '{}', '{"step": 300}', 7, 2500) AS points;
SELECT pg_temp.graph(:'cpu', '{}', '{"start": 0, "end": "9223372036854775807"}') = pg_temp.graph(:'cpu', '{}'),
       shown(pg_temp.merged(:'cpu', '{}', '{"start": 0, "end": "9223372036854775807"}')) = shown(pg_temp.merged(:'cpu', '{}'));

-- A field that would change the answer is refused, unless it is empty.
SELECT method, pg_temp.refused(method, more::jsonb) FROM (VALUES
    ('SelectMergeStacktraces', '{"stackTraceSelector": {"frameFilter": {"include": ["a"]}}}'), ('SelectMergeProfile', '{"frameFilter": ["a"]}'),
    ('SelectMergeStacktraces', '{"stackTraceSelector": {"goPgo": {"keepLocations": 1}}}'), ('Series', '{"label_names": ["a"]}'),
    ('SelectSeries', '{"step": 1, "stackTraceSelector": {"callSite": [{"name": "a"}]}}'), ('SelectSeries', '{"step": 1, "aggregation": 1}'),
    ('SelectSeries', '{"step": 1, "spanSelector": ["0000000000000001"]}'), ('LabelNames', '{"labelSelector": "{a=''b''}"}'),
    ('Diff', '{"right": {"nextSelector": ["x"]}}'), ('render', '{"query": "a:b:c::", "aggregation": "avg"}')) AS v (method, more);
SELECT pprof_pyroscope_query('SelectSeries', pg_temp.request(:'heap', '{}',
    '{"step": 1, "aggregation": 1, "stackTraceSelector": {"callSite": []}, "frameFilter": {}, "new": 1}'));

-- Bad requests, and what is not built.
SELECT pg_temp.refused(method, more::jsonb) FROM (VALUES
    ('Select', '{}'), ('AnalyzeQuery', '{}'), ('LabelValues', '{}'), ('Series', '{"matchers": ["{a=b}"]}'), ('Series', '{"matchers": [null]}'),
    ('Series', '{"start": "soon"}'), ('Series', '{"start": 2, "end": 1}'), ('SelectSeries', '{"step": 0.0001}'),
    ('SelectSeries', '{"step": "NaN"}'), ('Diff', '{}'), ('SelectMergeStacktraces', '{"labelSelector": "{"}'),
    ('SelectMergeStacktraces', '{"format": "PROFILE_FORMAT_DOT"}'), ('SelectMergeStacktraces', '{"format": 9}'),
    ('SelectMergeProfile', '{"profileIdSelector": ["x"]}'), ('SelectMergeSpanProfile', '{"spanSelector": [".*"]}'),
    ('render', '{"query": "{}"}'), ('render-diff', '{"leftQuery": "a:b:c::", "rightQuery": "a:d:c::"}')) AS v (method, more);
