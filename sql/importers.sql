-- Folded stacks, perf script, cpuprofile, speedscope and pprof_agg.
\pset format unaligned
\pset tuples_only on
\pset null NULL

-- Names keep their spaces, a stack that comes twice is summed, and a count may be 1e3 or 2.0.
SELECT shown(pprof_from_folded(U&'\FEFF' || E'# a comment\r\nmain;do work (a.py:1) 1e3\r\n\r\nmain;do work (a.py:1)\t2.0\r\n 4\r\n#private 1'));
SELECT pprof_totals(pprof_from_folded('a 9007199254740993', 'wall', 'nanoseconds')), shown(pprof_from_folded(''));
SELECT error_of(format('SELECT pprof_from_folded(%L)', E'a 1\n\n' || bad)) FROM unnest(ARRAY['a;b', 'a 1e19']) AS bad;

-- A name with a semicolon or a newline is one frame on reading back.
SELECT pprof_to_folded(q), pprof_from_folded(pprof_to_folded(q)) = q AS same
FROM (SELECT pprof_agg(ARRAY['# a;b', E'c\nd '], 3)) AS t (q);

-- perf script: a command with spaces, unknown frames, offsets, headers, no call chain, and two events.
SELECT $$# ========
# cmdline : perf record -g
Web Content 12/13 [001] 100.000100:     250000 cpu-clock:
	    7f01 std::sort<int>(int*, int*)+0x1f (/usr/lib/my lib.so (deleted))
	       0 [unknown] ([unknown])
	    4010 main+0x10 (/app)

Web Content 12/13 [001] 100.500100:     250000 cpu-clock:
	    4010 main+0x10 (/app)

         swapper     0 [000] 101.000100:          7 cycles:u:  ffffffff8100 idle+0x2 ([kernel.kallsyms])
$$ AS script \gset
SELECT * FROM pprof_samples(pprof_from_perf(:'script'));
SELECT sample_type, unit, total, (pprof_info(q)).duration_nanos, pprof_time(q) FROM pprof_from_perf(:'script') AS q, pprof_totals(q);
SELECT pprof_from_perf(U&'\FEFF' || replace(:'script', E'\n', E'\r\n')) = pprof_from_perf(:'script') AS same;

-- Without a period each sample counts 1, and a tracepoint's arguments are no frame.
SELECT shown(pprof_from_perf(E'app 5 1.0: sched:sched_switch: prev_comm=app\n\t1 f (/app)\napp 5 2.0: sched:sched_switch: prev_comm=app'));
SELECT error_of(format('SELECT pprof_from_perf(%L)', bad)) FROM unnest(ARRAY[E'app 5 1.0: cycles:\n\tnot hex', 'hello', '# only']) AS bad;

-- cpuprofile: no root and no idle time, a name for the nameless, and nothing negative where the clock stepped back.
SELECT $${"nodes": [
  {"id": 1, "callFrame": {"functionName": "(root)", "url": ""}, "children": [2, 3]},
  {"id": 2, "callFrame": {"functionName": "(idle)", "url": ""}},
  {"callFrame": {"functionName": "", "url": "a.js", "lineNumber": 9}, "id": 3, "positionTicks": [{"line": 1}, []]},
  {"id": 4, "parent": 3, "callFrame": {"functionName": "caf\u00e9\ud83d\ude00\u0000", "url": "a.js", "lineNumber": 0}}],
 "startTime": 1000, "endTime": 2000, "samples": [3, 2, 4, 4, 4], "timeDeltas": [100, 500, 100, -50, 150.5]}$$ AS v8 \gset
SELECT shown(q), pprof_type(q), pprof_time(q), (pprof_info(q)).duration_nanos FROM pprof_from_cpuprofile(:'v8') AS q;
SELECT name, file, line FROM pprof_top(pprof_from_cpuprofile(:'v8'), NULL, 'lines');
SELECT error_of(format('SELECT pprof_from_cpuprofile(%L)', bad)) FROM unnest(ARRAY[
    replace(:'v8', '"id": 2,', '"id": 2'), left(:'v8', 90), replace(:'v8', '[3, 2, 4', '[9, 2, 4'), replace(:'v8', '[3, 2, 4', '[2, 4'),
    replace(replace(:'v8', '[2, 3]', '[2]'), '"id": 3,', '"id": 3, "parent": 4,'), '{}']) AS bad;

-- pprof_import tells them apart by content.
SELECT pprof_import(convert_to(text, 'UTF8')) = profile AS same
FROM (VALUES (:'v8', pprof_from_cpuprofile(:'v8')), (:'script', pprof_from_perf(:'script')),
             ('a;b 1', pprof_from_folded('a;b 1')), (pprof_to_raw(p('a 1')), p('a 1'))) AS t (text, profile);

-- speedscope gets a profile for each sample type.
SELECT pprof_to_speedscope(p('a;"b" 1 10 | a 0 5', 'samples:count cpu:nanoseconds'));
SELECT error_of($$SELECT pprof_to_speedscope(p('a -1'))$$);

-- pprof_agg sums rows, skips those with NULLs, and gives each sample type a column.
SELECT shown(pprof_agg(stack, value)), shown(pprof_agg(stack, value, labels)), shown(pprof_agg(stack, value, NULL, type, 'n'))
FROM (VALUES ('{a,b}'::text[], 1, '{"k": "v"}'::jsonb, 'y'), ('{a,b}', 2, NULL, 'x'), (NULL, 4, NULL, 'x'), ('{a}', NULL, NULL, 'x'))
     AS t (stack, value, labels, type);
SELECT error_of($$SELECT pprof_agg('{a,NULL}', 1)$$);

-- A name that looks like an escape survives folded text.  Other backslashes are written and read as they are.
SELECT rtrim(folded, E'\n'), pprof_functions(pprof_from_folded(folded)) = ARRAY[name]
FROM unnest(ARRAY['a\x3bb', 'a\x5cx3bb', 'a\;b', 'App\xml\x5c']) AS name,
     LATERAL (SELECT pprof_to_folded(pprof_agg(ARRAY[n], 1)) FROM (SELECT name) AS t (n)) AS t (folded);

-- So does every name of up to four of these pieces.
WITH piece AS (SELECT unnest(ARRAY['', '\', 'x5c', 'x3B', 'x20', 'x', ';', ' ', '#', E'\n', E'\r', '1', U&'\FEFF']) AS s),
     named AS (SELECT pprof_agg(ARRAY[name], 1) AS profile FROM piece a, piece b, piece c, piece d, concat(a.s, b.s, c.s, d.s) AS name
               WHERE name <> '')
SELECT pprof_total(profile), pprof_from_folded(pprof_to_folded(profile)) = profile FROM named;
