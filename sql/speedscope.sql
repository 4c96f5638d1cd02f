-- Reading speedscope's JSON.
\pset format unaligned
\pset tuples_only on
\pset null NULL

-- A file with the frames a, b and c, and its kinds of profiles.  Events are written 'O0@1 C0@2'.
CREATE FUNCTION pg_temp.file(VARIADIC profiles jsonb[]) RETURNS bytea
RETURN convert_to(format('{"shared": {"frames": [{"name": "a"}, {"name": "b"}, {"name": "c"}]}, "profiles": %s}', to_jsonb(profiles)), 'UTF8');
CREATE FUNCTION pg_temp.sampled(unit text, samples jsonb, weights jsonb, more jsonb DEFAULT '{}') RETURNS jsonb
RETURN jsonb_build_object('type', 'sampled', 'unit', unit, 'samples', samples, 'weights', weights) || more;
CREATE FUNCTION pg_temp.evented(unit text, events text, more jsonb DEFAULT '{}') RETURNS jsonb
RETURN (SELECT jsonb_build_object('type', 'evented', 'unit', unit, 'events',
                                  jsonb_agg(jsonb_build_object('type', m[1], 'frame', m[2]::int, 'at', m[3]::numeric))) || more
        FROM regexp_matches(events, '(\w)(\d)@(\S+)', 'g') AS m);
CREATE FUNCTION pg_temp.read(file bytea) RETURNS SETOF text LANGUAGE sql AS $$
    SELECT concat_ws(' / ', labels ->> '__name__', (SELECT string_agg(sample_type || ':' || unit, ' ') FROM pprof_totals(profile)),
                     shown(profile), (pprof_info(profile)).duration_nanos)
    FROM pprof_import_all(file)
$$;

-- Stacks are root first; equal ones add up, and a weight of 0 is no sample.
SELECT pg_temp.read(pg_temp.file(pg_temp.sampled('none', '[[0, 1], [0], [0, 1], [], [2]]', '[1, 2, 3, 5, 0]')));

-- Every time becomes nanoseconds.
SELECT pg_temp.read(pg_temp.file(pg_temp.sampled(unit, '[[0]]', '[2]')))
FROM unnest('{seconds,milliseconds,microseconds,nanoseconds,bytes}'::text[]) AS unit;

-- Threads of time are one profile, those of bytes another, and those of counts a third.
SELECT pg_temp.read(pg_temp.file(pg_temp.sampled('none', '[[2]]', '[7]', '{"name": "n"}'),
                                 pg_temp.sampled('microseconds', '[[0]]', '[1.5]', '{"name": "x"}'),
                                 pg_temp.sampled('bytes', '[[1]]', '[8]', '{"name": "m"}'),
                                 pg_temp.evented('nanoseconds', 'O0@0 C0@20', '{"name": "y"}')));

-- Keys come in any order, and null is as good as absent.  A frame has its file, line and column.
SELECT pprof_import($${"profiles": [{"weights": [3], "samples": [[0, 1]], "unit": "none", "name": null, "type": "sampled"}], "exporter": null,
    "shared": {"frames": [{"col": 5, "line": 12, "file": "a.py", "name": "main"}, {"name": "f", "file": null, "line": -1, "col": null}]}}$$) AS q \gset
SELECT substring(pprof_to_raw(:'q') FROM 'main \S+'), shown(:'q');
SELECT name, file, line FROM pprof_top(:'q', NULL, 'lines') ORDER BY name;

-- Fractions are summed for each stack before they are rounded, and the total is kept: 4 * 0.5 each; 3 * 0.4 is 1.
SELECT pg_temp.read(pg_temp.file(pg_temp.sampled('none', '[[0], [1], [0], [1], [0], [1], [0], [1]]', to_jsonb(array_fill(0.5, '{8}')))));
SELECT pg_temp.read(pg_temp.file(pg_temp.sampled('none', '[[0], [1], [2]]', '[0.4, 0.4, 0.4]')));

-- 3,000 thirds of a second; and digits that a double would lose.
SELECT pprof_total(pprof_import(pg_temp.file(pg_temp.sampled('seconds', to_jsonb(array_fill(0, '{3000,1}')), to_jsonb(array_fill(1 / 3::float8, '{3000}'))))));
SELECT pg_temp.read(pg_temp.file(pg_temp.sampled('none', '[[0], [1], [1]]', '[9007199254740993, 10000000000000000.5, 0.5]')));

-- Time between events belongs to the open stack, and to nobody if there is none.  It may start anywhere.
SELECT pg_temp.read(pg_temp.file(pg_temp.evented('nanoseconds', 'O0@0 O1@1 O1@3 C1@7 C1@7 C0@15 O2@100 C2@116')));
SELECT pg_temp.read(pg_temp.file(pg_temp.evented('none', 'O0@-1.75 O1@-0.75 C1@1.25 C0@1.25')));
SELECT pg_temp.read(pg_temp.file(pg_temp.evented('milliseconds', 'O0@1700000000000.000001 C0@1700000000000.000004')));

-- The duration runs from the first start to the last end.  rbspy's endValue is no time; py-spy's leaves out idle time.
SELECT pg_temp.read(pg_temp.file(pg_temp.sampled('nanoseconds', '[[0]]', '[1]', '{"startValue": 10, "endValue": 30}'),
                                 pg_temp.evented('nanoseconds', 'O1@25 C1@27', '{"startValue": 20, "endValue": 50}')));
SELECT pg_temp.read(overlay(pg_temp.file(pg_temp.sampled('seconds', '[[0], [0]]', '[0, 0.25]', '{"startValue": 0, "endValue": 1}'))
                            PLACING convert_to(format('{"exporter": "%s", ', exporter), 'UTF8') FROM 1 FOR 1))
FROM unnest('{other,rbspy@0.30.0,py-spy@0.4.2}'::text[]) AS exporter;

-- A thread that spans no time has no say in it.
SELECT pg_temp.read(pg_temp.file(pg_temp.sampled('nanoseconds', '[]', '[]', '{"startValue": 0, "endValue": 0}'),
                                 pg_temp.evented('nanoseconds', 'O1@5000 C1@5007')));

-- What pprof_to_speedscope writes comes back as sample types, in their units, and not as threads.
SELECT pg_temp.read(convert_to(pprof_to_speedscope(
    p('a;b 1 10 30 4 | a 0 5 0 2 | - 1 0 0 0', 'alloc_objects:count alloc_space:bytes inuse_space:bytes delay:milliseconds'))::text, 'UTF8'));
SELECT pprof_total(pprof_import(convert_to(pprof_to_speedscope(pprof_from_raw(E'Samples:\nx/count[dflt] y/count\n1 2:\nLocations\nMappings\n'))::text, 'UTF8')));
SELECT setseed(0.13);
SELECT compared(type || ' of ' || shown(q), pprof_to_folded(back, type), pprof_to_folded(q, type))
FROM (SELECT random_profile('x:bytes y:bytes', 1) AS q FROM generate_series(1, 20)) AS t,
     pprof_import(convert_to(pprof_to_speedscope(q)::text, 'UTF8')) AS back, unnest('{x,y}'::text[]) AS type;

-- A file without threads has no profile.
SELECT count(*) FROM pprof_import_all('{"shared": {"frames": []}, "profiles": []}');

-- Events must nest, and go forward.
SELECT error_of(format('SELECT pprof_import(%L)', pg_temp.file(pg_temp.evented('none', events))))
FROM unnest(ARRAY['O0@0 O1@1 C0@2', 'C0@1', 'O0@0 O1@1 C1@2', 'O0@2 C0@1.9', 'X0@1', 'O3@1', 'O0@-9e18 C0@9e18']) AS events;

-- Other faults name the profile and the place.
SELECT error_of(format('SELECT pprof_import(%L)', pg_temp.file(pg_temp.sampled('none', '[[0], [1]]', '[1, 1]', change))))
FROM unnest(ARRAY['{"weights": [1], "name": "main"}', '{"weights": [1, 1, 1]}', '{"weights": [1, -0.5]}', '{"weights": [1, 1e19]}',
                  '{"weights": [9e18, 9e18]}', '{"weights": null}', '{"samples": [[0], [-1]]}', '{"unit": "hours"}', '{"type": "traced"}',
                  '{"type": "evented", "events": [{"type": "O", "frame": 0}]}']::jsonb[]) AS change;
SELECT error_of(format('SELECT pprof_import(%L, ''speedscope'')', bad)) FROM unnest(ARRAY[
    '{}', E'{"profiles": [{"type": "sampled",\n"samples": [[]],\n"weights": ["1"]}],\n"shared": {}}',
    '{"exporter": "pprof for PostgreSQL", "profiles": [{"type": "sampled", "samples": [[]], "weights": [0.5]}]}']) AS bad;

-- The other files that speedscope opens are refused by name.
SELECT split_part(error_of(format('SELECT pprof_import(%L)', file)), E'\n', 2)
FROM unnest(ARRAY['{"threads": [{"stackTable": {}, "frameTable": {}}]}', '{"recording": {"sampleStackTraces": []}}',
                  '{"mode": "cpu", "missed_samples": 0}', '{"cost_centres": []}', E'v8-version,11,3,244,8\n',
                  '{"code": [], "functions": [], "ticks": []}', '{"snapshot": {"meta": {"node_fields": []}}}',
                  E'Stack_1 log opened (PC)\n', E'@ cycles [3 samples]\n', 'PK\003\004\024\000']::bytea[]) AS file;

-- What a file measures goes by its exporter.  The frames b and c get other names.
CREATE FUNCTION pg_temp.by(exporter text, b text, c text, VARIADIC profiles jsonb[]) RETURNS SETOF text LANGUAGE sql AS $$
    SELECT pg_temp.read(convert_to(jsonb_build_object('exporter', exporter, 'profiles', profiles,
        'shared', format('{"frames": [{"name": "a"}, {"name": "%s"}, {"name": "%s"}]}', b, c)::jsonb)::text, 'UTF8'))
$$;
-- dotnet-trace: 3 ms of work and 7 of waiting.  Old releases wrote bounds as strings.
SELECT pg_temp.by(exporter, 'CPU_TIME', 'UNMANAGED_CODE_TIME', pg_temp.evented('milliseconds', 'O0@0 O1@0 C1@3 O2@3 C2@10 C0@10', bounds))
FROM (VALUES ('Microsoft.Diagnostics.Tracing.TraceEvent@3.1.0.0', '{"startValue": 0, "endValue": 10}'::jsonb),
             (NULL, '{"startValue": "0", "endValue": "12.5"}')) AS t (exporter, bounds);
SELECT error_of($$SELECT pg_temp.by('', 'b', 'c', pg_temp.sampled('seconds', '[[0]]', '[1]', '{"startValue": "soon"}'))$$);
-- One that never waits; and Fortran's CPU_TIME, which is a function.
SELECT pg_temp.by(exporter, 'CPU_TIME', 'c', pg_temp.sampled('nanoseconds', '[[0, 1]]', '[4]'))
FROM unnest('{Microsoft.Diagnostics.Tracing.TraceEvent@3.1.0.0, other}'::text[]) AS exporter;
-- pyinstrument samples the wall clock, and gives a function's own time a frame.
SELECT pg_temp.by('pyinstrument', '[self]', 'sleep', pg_temp.evented('seconds', 'O0@0 O1@0 C1@0.2 O2@0.2 C2@1.2 C0@1.2'));
-- Austin in the modes wall, cpu, memory and full.  CPU time tells no duration.
SELECT pg_temp.by('Austin2Speedscope Converter 2.0', 'b', 'c', VARIADIC ARRAY(
    SELECT pg_temp.sampled(unit, '[[0]]', to_jsonb(ARRAY[weight]), jsonb_build_object('name', name || ' profile for 10:0:11', 'endValue', weight))
    FROM (VALUES ('wall', 'Wall time', 'microseconds', 9), ('cpu', 'CPU time', 'microseconds', 4),
                 ('memory', 'Memory allocation', 'bytes', 800), ('memory', 'Memory deallocation', 'bytes', 300)) AS t (own, name, unit, weight)
    WHERE mode IN (own, 'full')))
FROM unnest('{wall, cpu, memory, full}'::text[]) AS mode;
