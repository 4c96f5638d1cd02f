-- V8's .cpuprofile and .heapprofile.
\pset format unaligned
\pset tuples_only on
\pset null NULL

CREATE FUNCTION pg_temp.read(file text) RETURNS text
RETURN (SELECT concat_ws(' / ', shown(q), period, duration_nanos) FROM pprof_import(convert_to(file, 'UTF8')) AS q, pprof_info(q));
\set nodes '"nodes": [{"id": 1, "callFrame": {"functionName": "setup"}}, {"id": 2, "callFrame": {"functionName": "work"}}]'

-- A first delta of more than twice the usual interval counts as one.  A later pause is no guide, and a lone sample has 1 ms.
SELECT pg_temp.read(format('{%s, "startTime": 0, "endTime": 54000, "samples": %s, "timeDeltas": %s}', :'nodes', samples, deltas))
FROM (VALUES ('[1, 2, 2, 2]', '[50000, 1000, 1000, 1000]'), ('[1, 2, 2, 2]', '[2000, 1000, 1000, 1000]'),
             ('[1, 2, 2, 2]', '[3000, 100, 40000, 100]'), ('[1]', '[50000]')) AS t (samples, deltas);

-- Samples without times share the duration.
SELECT pg_temp.read(format('{%s, "startTime": 0, "endTime": 3000, "samples": [1, 2, 2]}', :'nodes'));

-- A nameless function is called after its place, as far as that is known.
SELECT name, file, line FROM pprof_top(pprof_from_cpuprofile($${"nodes": [
  {"id": 1, "hitCount": 1, "callFrame": {"functionName": "", "url": "cart/index.js", "lineNumber": 1, "columnNumber": 0}},
  {"id": 2, "hitCount": 1, "callFrame": {"functionName": "", "url": "mail/index.js", "lineNumber": 1, "columnNumber": 0}},
  {"id": 3, "hitCount": 1, "callFrame": {"functionName": "", "url": "min.js", "lineNumber": 0, "columnNumber": 40}},
  {"id": 4, "hitCount": 1, "callFrame": {"functionName": "(anonymous function)", "url": "min.js", "lineNumber": 0, "columnNumber": 90}},
  {"id": 5, "hitCount": 1, "callFrame": {"functionName": "", "url": "other.js", "lineNumber": -1, "columnNumber": -1}},
  {"id": 6, "hitCount": 1, "callFrame": {"functionName": "", "url": ""}}]}$$), 'samples', 'lines') ORDER BY name COLLATE "C";

-- The old form nests its nodes, and counts lines from 1.  It is timed by its timestamps, else by its start and end in seconds.
SELECT $$"head": {"functionName": "(root)", "url": "", "id": 1, "hitCount": 0, "children": [
  {"children": [{"functionName": "work", "url": "a.js", "lineNumber": 3, "id": 3, "hitCount": 2, "children": []}], "id": 2, "functionName": "main"},
  {"functionName": "(idle)", "id": 4, "hitCount": 2}]}, "startTime": 10, "endTime": 11$$ AS head \gset
SELECT pg_temp.read(format('{%s%s}', :'head', more)) FROM unnest(ARRAY[
    ', "samples": [3, 4, 3, 2], "timestamps": [10500000, 10501000, 10502000, 10505000]',
    ', "samples": [3, 3], "timestamps": [10001000, 10002000, 10009000]', ', "samples": [3, 2]', '']) AS more;
SELECT name, file, line FROM pprof_top(pprof_from_cpuprofile(format('{%s}', :'head')), NULL, 'lines') LIMIT 1;

-- Of both forms, the list is read.
SELECT pg_temp.read(format('{%s, %s, "samples": [2], "timeDeltas": [5]}', a, b)) FROM (VALUES (:'head', :'nodes'), (:'nodes', :'head')) AS t (a, b);

SELECT error_of(format('SELECT pprof_from_cpuprofile(%L)', bad)) FROM unnest(ARRAY[
    format('{%s, "samples": [3, 3], "timestamps": [1]}', :'head'), format('{%s, "samples": [9]}', :'head'), format('{%s, %1$s}', :'head'),
    '{"head": {"id": 1, "children": [{"id": 1}]}}', '{"head": {"functionName": "f", "selfTime": 3}}', '{"head": {"children": [2]}}']) AS bad;

-- A heap profile is each node's selfSize, which "samples" only repeats.
SELECT $${"head": {"callFrame": {"functionName": "(root)", "url": ""}, "selfSize": 0, "id": 1, "children": [
  {"children": [{"callFrame": {"functionName": "", "url": "a.js", "lineNumber": 4, "columnNumber": 2}, "selfSize": 300, "children": []}],
   "selfSize": 20, "callFrame": {"functionName": "main", "url": "a.js", "lineNumber": 0}},
  {"callFrame": {"functionName": "freed", "url": "a.js"}, "selfSize": 0, "children": []}]},
 "samples": [{"size": 300, "nodeId": 3, "ordinal": 1}]}$$ AS heap \gset
SELECT labels, sample_type, unit, shown(profile) FROM pprof_import_all(:'heap'), pprof_totals(profile);
SELECT shown(pprof_import('{"head": {"callFrame": {"functionName": "(root)"}, "selfSize": 0, "children": []}, "samples": []}'));
SELECT error_of(format('SELECT pprof_import(%L, ''heapprofile'')', bad)) FROM unnest(ARRAY[
    replace(:'heap', '300,', '-300,'), left(:'heap', 200), '{}', format('{%s}', :'head')]) AS bad;

-- Nodes nest as deeply as a stack may be, and no further.
CREATE FUNCTION pg_temp.nested(depth int) RETURNS bytea
RETURN convert_to('{"head": {"functionName": "(root)", "children": [' || repeat('{"children": [', depth - 1) || '{"selfSize": 8}' || repeat(']}', depth) || '}', 'UTF8');
SELECT cardinality(stack), value FROM pprof_samples(pprof_import(pg_temp.nested(65536)));
SELECT error_of('SELECT pprof_import(pg_temp.nested(65537))');

-- A null in a frame is as if its key were missing.
SELECT shown(pprof_import('{"head": {"callFrame": {"functionName": null, "url": "a.js", "lineNumber": null}, "selfSize": 8}}'));
