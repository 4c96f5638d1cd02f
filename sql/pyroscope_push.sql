-- Pushes: /ingest, Connect's Push and OTLP.
\pset format unaligned
\pset tuples_only on
CALL fresh_store();

-- Times are counted from the start of yesterday.  An upload's window is its first 10 seconds.
CREATE FUNCTION second(n int) RETURNS int RETURN extract(epoch FROM t('-24 h')) + n;
CREATE FUNCTION url(name text, more jsonb DEFAULT '{}') RETURNS jsonb
RETURN jsonb_build_object('name', name, 'from', second(0)::text, 'until', second(10)::text) || more;
CREATE FUNCTION upload(name text, body bytea, more jsonb DEFAULT '{"format": "pprof"}', config bytea DEFAULT NULL)
RETURNS bigint RETURN pprof_pyroscope_ingest(url(name, more), body, config);
CREATE FUNCTION pushed(service text, OUT jsonb, OUT text[], OUT interval, OUT float8, OUT text)
RETURNS SETOF record LANGUAGE sql AS $$
    SELECT s.labels - 'pyroscope_spy' - 'service_name', r.sample_types, r.at - t('-24 h'), n.seconds, shown(r.profile)
    FROM profiles.raw r JOIN profiles.series s ON s.id = r.series_id JOIN profiles.snapshots n ON n.id = r.snapshot_id
    WHERE s.labels ->> 'service_name' = service ORDER BY r.snapshot_id
$$;

-- A name's parts are trimmed, the last of a key wins, and of the private keys only the session stays.
SELECT upload(' a/b-c { k = 1, x.y=p=/q , k=2,__drop=1,__session_id__=s,none=,} ', 'main 1', '{}');
SELECT labels FROM profiles.series;
SELECT error_of(format('SELECT upload(%L, ''main 1'', ''{}'')', name))
FROM unnest('{"", "a b", "a{k-1=v}", "a{k}", "a{k=v", "a{k=v}x", my.app}'::text[]) AS name;
SELECT error_of($$SELECT upload('a', 'x', '{"format": "trie"}')$$);
SELECT error_of($$SELECT upload('a', 'x', '{"from": "soon"}')$$);
SELECT error_of($$SELECT upload('a', 'x', config => '[]')$$);
SELECT upload('empty', ''), upload('empty', '', '{}'), pprof_pyroscope_push('{"__name__": "wall"}', ''),
       (SELECT count(*) FROM profiles.snapshots);

-- Text takes its type from the app, and its ticks from sampleRate: 250 at 50 Hz in 10 s are half a core.
SELECT upload('text', 'a;b 250', '{"sampleRate": "50"}'), upload('text.wall', 'a 1', '{"sampleRate": "x"}'),
       upload('text.inuse_space', 'a 7', '{}'), upload('text.lock_duration', 'a 7', '{"format": "folded"}'),
       upload('other.goroutines{service_name=text}', E'a;b\na;b\n\nc', '{"format": "lines"}');
SELECT * FROM pushed('text');
SELECT rate FROM pprof_timeline('process_cpu{service_name="text"}', NULL, NULL, NULL);

-- One thread of speedscope's has the app's type, and several are wall time.
SELECT upload('scope', convert_to(format('{"shared": {"frames": [{"name": "f"}]}, "profiles": [%s]}', string_agg(format(
           '{"type": "sampled", "name": "t%s", "unit": "seconds", "startValue": 0, "endValue": 2, "samples": [[0]], "weights": [2]}',
           thread), ',')), 'UTF8'), '{"format": "speedscope"}')
FROM generate_series(1, 2) AS threads, generate_series(1, threads) AS thread GROUP BY threads ORDER BY threads;
SELECT * FROM pushed('scope');

-- Where the exporter tells, a wait is no CPU time and is not lost.  Austin's microseconds are no ticks.
SELECT upload(app, convert_to(format('{"exporter": "%s", "shared": {"frames": [{"name": "work"}, {"name": "wait"}, {"name": "CPU_TIME"}]},
    "profiles": [{"type": "sampled", "unit": "seconds", "samples": [%s, [1]], "weights": [1, 2]}]}', exporter, work), 'UTF8'), '{}')
FROM (VALUES ('waits', 'pyinstrument', '[0]'), ('waits.cpu', 'rbspy', '[0]'),
             ('waits{k=net}', 'Microsoft.Diagnostics.Tracing', '[0, 2]')) AS v (app, exporter, work);
SELECT upload('waits{k=austin}', '# austin: 3.7.0\012# mode: wall\012P1;T1;a.py:work:4 2100', '{}');
SELECT column1, column2, column5 FROM pushed('waits');

-- Go: counters are deltas over the window, and only the display name tells block from mutex.
SELECT upload('go', file_of('a 1 5 {"bytes": 8} | a 2 5 {"bytes": 16} | zero 0 0 | b 1 0 {"profile_id": "p"}',
                            'alloc_space:bytes inuse_space:bytes', 'space:bytes', second(10))),
       upload('go', file_of('a 1 5', 'contentions:count delay:nanoseconds', 'contentions:count', second(10))),
       upload('go', file_of('a 1 5', 'contentions:count delay:nanoseconds', 'contentions:count', second(10)),
              config => '{"contentions": {"display-name": "block_count"}}'),
       upload('go', file_of('a 3', 'goroutine:count', 'goroutine:count', second(10)));
SELECT * FROM pushed('go');

-- A negative value takes no other with it.  Gauges that have one are changes, and no levels.
SELECT upload('change', file_of('freed 9000 -1 -500 | kept 1000 2 700', 'alloc_space:bytes inuse_objects:count inuse_space:bytes', 'space:bytes')),
       upload('change', file_of('a -1 5 | b 2 -3 | c -4 0', 'contentions:count delay:nanoseconds', 'contentions:count')),
       upload('change', file_of('ended -2 | began 1', 'goroutine:count', 'goroutine:count'));
SELECT column2, column5 FROM pushed('change');

-- Node: the cpu column of a wall profile moves, and keeps the period type and the duration.
SELECT upload('node', file_of('a 1 10 7 | idle 2 20 0', 'samples:count wall:nanoseconds cpu:nanoseconds',
                              'wall:nanoseconds', second(60)) || num(10, 60000000000));
SELECT * FROM pushed('node');

-- Old agents: a time in 1970 is "from", .NET's hyphens go, and scripts' functions get their files.
SELECT upload('old', file_of('a 1', 'inuse-space:bytes', 'space:bytes', 1790000), '{"format": "pprof", "spyName": "dotnetspy"}');
SELECT upload('old{spy=' || spy || '}',
              msg(1, num(1, 1), num(2, 2)) || msg(2, num(1, 1), num(1, 2), num(2, 1))
              || msg(4, num(1, 1), msg(4, num(1, 1))) || msg(4, num(1, 2), msg(4, num(1, 2)))
              || msg(5, num(1, 1), num(2, 3), num(4, 4)) || msg(5, num(1, 2), num(2, 3), num(4, 5))
              || strings('cpu', 'nanoseconds', 'f', 'near', '/far'), jsonb_build_object('format', 'pprof', 'spyName', spy))
FROM unnest('{rbspy, pyspy}'::text[]) AS spy;
SELECT * FROM pushed('old');

-- JFR: 22 samples at 1,000 Hz, timed by the window.
\set recording `base64 "$PG_ABS_SRCDIR/examples/java.jfr.zst"`
SELECT upload('java', decode(:'recording', 'base64'), '{"format": "jfr", "sampleRate": "1000"}');
SELECT column1, column2, column3, column4 FROM pushed('java');
SELECT pprof_total(pprof_query('process_cpu{service_name="java"}', NULL, NULL));

-- With no format the body tells, so these repeat what is stored.  Control bytes do not make text pprof.
SELECT upload('java', decode(:'recording', 'base64'), '{"sampleRate": "1000"}'),
       upload('go', file_of('a 3', 'goroutine:count', 'goroutine:count', second(10)), '{}');
SELECT upload('told', body, '{}') FROM unnest(ARRAY[
    pprof_to_bytea(cpu('zipped 5')), 'a\001b 1\012c 2'::bytea, convert_to(pprof_to_speedscope(cpu('scope 7'))::text, 'UTF8')]) AS body;
SELECT replace(column5, chr(1), '^A') FROM pushed('told');

-- sampleRate is the CPU sampler's.  With wall=100ms beside it, 60 samples of a sleep are 6 s.
\set ECHO none
\getenv sources PG_ABS_SRCDIR
\i :sources/test/jfr/writer.sql
\set ECHO all
SELECT upload('sleeper', jfr.chunk(jfr.setting('event', 'itimer') || jfr.setting('interval', '10000000') || jfr.setting('wall', '100000000')
    || '[{"is": "jdk.ExecutionSample", "stackTrace": 2, "state": 3}, {"is": "profiler.WallClockSample", "stackTrace": 1, "state": 2, "samples": 60}]'),
    '{"sampleRate": "100"}');
SELECT column1 ->> '__name__', column5 FROM pushed('sleeper');

-- Uploads in which nothing waited count: a wait of 1 s in one of five is 0.02 s/s.  The empty profile of parks takes nothing from it.
SELECT sum(upload('rare', jfr.chunk(jfr.enabled('jdk.JavaMonitorEnter') || jfr.enabled('jdk.ThreadPark')
                                    || CASE n WHEN 2 THEN '[{"is": "jdk.JavaMonitorEnter", "duration": 1000}]' ELSE '[]'::jsonb END),
                  jsonb_build_object('from', second(10 * n)::text, 'until', second(10 * n + 10)::text)))
FROM generate_series(0, 4) AS n;
SELECT round(rate::numeric, 4) FROM pprof_timeline('mutex{service_name="rare"}', t('-24 h'), t('-24 h') + '50 s', NULL, 'delay');

-- Nor does an empty profile of the same name: 5,000 bytes in 10 s.
SELECT upload('tlab', jfr.chunk(jfr.enabled('jdk.ObjectAllocationOutsideTLAB') || '{"is": "jdk.ObjectAllocationInNewTLAB", "tlabSize": 5000}'), '{}');
SELECT rate FROM pprof_timeline('memory{service_name="tlab"}', t('-24 h'), t('-24 h') + '10 s', NULL, 'alloc_in_new_tlab_bytes');
SELECT cost FROM pprof_query_cost('memory{service_name="tlab"}', t('-24 h'), t('-24 h') + '10 s', 'alloc_in_new_tlab_bytes');
SET client_min_messages = warning;
DROP SCHEMA jfr CASCADE;
RESET client_min_messages;

-- An OTLP heap may be timed from its process's start, here 200 days ago.  Each snapshot is stored at its end.
SELECT sum(stored) FROM generate_series(1, 3) AS n, pprof_otlp_push(convert_to(format('{
    "resourceProfiles": [{"resource": {"attributes": [{"key": "service.name", "value": {"stringValue": "old_heap"}}]},
        "scopeProfiles": [{"profiles": [{"sampleType": {"typeStrindex": 1, "unitStrindex": 2}, "samples": [{"values": [%s]}],
                                         "timeUnixNano": "%s000000000", "durationNano": "%s000000000"}]}]}],
    "dictionary": {"stringTable": ["", "inuse_space", "bytes"], "stackTable": [{}]}}',
    100 * n, second(-200 * 86400), 200 * 86400 + 60 * n), 'UTF8'));
SELECT column3, column5 FROM pushed('old_heap');

-- Push: the sender is the instance unless a label names the replica, and a repeat counts once.
SELECT pprof_pyroscope_push(labels, file_of('a 1', 'alloc_space:bytes', 'space:bytes'), '10.0.0.1', t('-23 h'))
FROM unnest(ARRAY['{"__name__": "godeltaprof_memory", "__delta__": "false", "__period__": "x:y"}',
                  '{"__name__": "memory", "pod": ""}', '{"__name__": "memory", "k8s.pod.name": "p"}']::jsonb[]) AS labels;
SELECT * FROM pushed('unknown_service');
SELECT error_of($$SELECT pprof_pyroscope_push('{"service_name": "a"}', '')$$);

-- With no "now", only a profile with a time of its own is stored.
\set VERBOSITY terse
SELECT pprof_pyroscope_push('{"__name__": "wall"}', file_of('a 1', 'wall:seconds', 'wall:nanoseconds', at), received_at => NULL)
FROM unnest(ARRAY[NULL, second(0)]) AS at;
SELECT pprof_pyroscope_ingest(url('late', more), 'a 1', received_at => NULL)
FROM unnest(ARRAY['{"from": ""}', '{"until": "now"}', '{}']::jsonb[]) AS more;

-- OTLP: a profile for each pid, with 2 ticks of 50 ms.  One that is refused leaves the others.
CREATE FUNCTION otlp(service text, VARIADIC pids text[]) RETURNS bytea
RETURN (SELECT convert_to(format('{"resourceProfiles": [%s], "dictionary": {
        "stringTable": ["", "samples", "count", "cpu", "nanoseconds", "main"], "functionTable": [{}, {"nameStrindex": 5}],
        "locationTable": [{}, {"lines": [{"functionIndex": 1}]}], "stackTable": [{}, {"locationIndices": [1]}]}}',
    string_agg(format('{"resource": {"attributes": [{"key": "service.name", "value": {"stringValue": "%s"}},
                                                    {"key": "pid", "value": {"stringValue": "%s"}}]},
        "scopeProfiles": [{"profiles": [{"sampleType": {"typeStrindex": 1, "unitStrindex": 2}, "period": 50000000,
            "periodType": {"typeStrindex": 3, "unitStrindex": 4}, "samples": [{"stackIndex": 1, "values": [2]}]}]}]}',
        service, pid), ',')), 'UTF8') FROM unnest(pids) AS pid);
SELECT * FROM pprof_otlp_push(otlp('otel', '3', repeat('2', 3000), '1', repeat('4', 3000)), 'h', t('-23 h'));
SELECT * FROM pprof_otlp_push(otlp('otel', '1', '3'), 'h', t('-23 h'));
SELECT * FROM pushed('otel');
SELECT * FROM pprof_otlp_push('');
SELECT error_of($$SELECT pprof_otlp_push('{}', store => 'nowhere')$$);

-- However many are refused, all rows are written by at most two subtransactions.
SELECT stored, rejected FROM pprof_otlp_push(otlp('many', VARIADIC ARRAY(
    SELECT 100 + n || repeat('x', n % 2 * 3000) FROM generate_series(1, 140) AS n)));
SELECT count(DISTINCT xmin::text) FROM profiles.sources WHERE labels ->> 'service_name' = 'many';

-- max_series is exact, though the series are counted only when their bound passes it.
SELECT max_series, max_labels FROM profiles.settings;
UPDATE profiles.series SET last_seen = now() - interval '2 days';
UPDATE profiles.settings SET max_series = 2;
SELECT stored, rejected FROM pprof_otlp_push(otlp('full', '1', '2', '3', '4'));
UPDATE profiles.series SET last_seen = now() - interval '2 days' WHERE labels ->> 'service_name' = 'full';
SELECT stored, rejected FROM pprof_otlp_push(otlp('full', '0', '1', '2'));
UPDATE profiles.settings SET max_series = DEFAULT;

-- A writer needs no other right, and a policy judges it.  A refusal of rights is no partial success.
CREATE ROLE regress_pusher;
SET ROLE regress_pusher;
SELECT left(error_of($$SELECT upload('mine', '')$$), 50);
RESET ROLE;
SELECT pprof_grant('regress_pusher', 'write');
ALTER TABLE profiles.series ENABLE ROW LEVEL SECURITY;
CREATE POLICY mine ON profiles.series USING (labels ->> 'service_name' = 'mine');
SET ROLE regress_pusher;
SELECT upload('mine', 'a 1', '{}'), (pprof_otlp_push(otlp('mine', '1'))).stored,
       pprof_pyroscope_push('{"__name__": "wall", "service_name": "mine"}', file_of('a 1', 'wall:seconds'));
SELECT error_of($$SELECT pprof_otlp_push(otlp('theirs', '1'))$$);
RESET ROLE;

SET client_min_messages = warning;
DROP SCHEMA profiles CASCADE;
DROP ROLE regress_pusher;
DROP FUNCTION otlp, pushed, upload, url, second;
