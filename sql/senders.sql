-- Each sender's shape, through its own route.  docs/senders.md has the table.
\pset format unaligned
\pset tuples_only on
CALL fresh_store();

-- Times are seconds from the start of yesterday.
CREATE FUNCTION moment(n numeric) RETURNS timestamptz RETURN t('-24 h') + n * interval '1 second';
CREATE FUNCTION nanos(n numeric) RETURNS bigint RETURN (extract(epoch FROM t('-24 h')) + n) * 1000000000;
CREATE FUNCTION sent(samples text, types text, period_type text, at numeric, seconds numeric DEFAULT 0) RETURNS bytea
RETURN file_of(samples, types, period_type) || num(9, nanos(at)) || num(10, (seconds * 1000000000)::bigint);
CREATE FUNCTION on_cpu(used numeric, at numeric, seconds numeric DEFAULT 0) RETURNS bytea
RETURN sent(CASE WHEN used > 0 THEN 'main ' || (used * 1000000000)::bigint ELSE '' END, 'cpu:nanoseconds',
            'cpu:nanoseconds', at, seconds);
CREATE FUNCTION go_heap(allocated int, in_use int, at numeric, seconds numeric DEFAULT 0) RETURNS bytea
RETURN sent(format('main 1 %s 1 %s', allocated, in_use),
            'alloc_objects:count alloc_space:bytes inuse_objects:count inuse_space:bytes', 'space:bytes', at, seconds);

CREATE FUNCTION by_ingest(name text, spy text, since numeric, until numeric, file bytea, format text DEFAULT 'pprof')
RETURNS bigint
RETURN pprof_pyroscope_ingest(jsonb_build_object('name', name, 'spyName', spy, 'format', format,
                                                 'from', nanos(since)::text, 'until', nanos(until)::text), file);
CREATE FUNCTION by_push(type text, service text, file bytea, more jsonb DEFAULT '{}', received numeric DEFAULT 0)
RETURNS bigint
RETURN pprof_pyroscope_push(jsonb_build_object('__name__', type, 'service_name', service, 'pod', 'a') || more, file,
                            received_at => moment(received));

-- One process's profile at 20 Hz, as OpenTelemetry's eBPF profiler sends it.
CREATE FUNCTION by_otlp(service text, pid int, samples int, at numeric, seconds numeric, more text DEFAULT '') RETURNS bigint
RETURN (pprof_otlp_push(convert_to(format('{
    "resourceProfiles": [{
        "resource": {"attributes": [{"key": "service.name", "value": {"stringValue": "%s"}},
                                    {"key": "process.pid", "value": {"intValue": "%s"}} %s]},
        "scopeProfiles": [{"profiles": [{
            "sampleType": {"typeStrindex": 1, "unitStrindex": 2}, "periodType": {"typeStrindex": 3, "unitStrindex": 4},
            "period": "50000000", "timeUnixNano": "%s", "durationNano": "%s", "samples": [{"values": ["%s"]}]}]}]}],
    "dictionary": {"stringTable": ["", "samples", "count", "cpu", "nanoseconds"], "stackTable": [{}]}}',
    service, pid, more, nanos(at), (seconds * 1000000000)::bigint, samples), 'UTF8'))).stored;

-- What ingest noted of a service's snapshots.
CREATE FUNCTION noted(service text) RETURNS SETOF text LANGUAGE sql AS $$
    SELECT DISTINCT concat_ws(', ', service, labels ->> '__name__', seconds || ' s', CASE WHEN is_delta THEN 'at its end' END,
                              CASE WHEN has_window THEN 'a window' END,
                              CASE gaps_are_idle WHEN true THEN 'idle' WHEN false THEN 'unprofiled' END)
    FROM profiles.snapshots JOIN profiles.sources s ON s.id = source_id WHERE labels ->> 'service_name' = service ORDER BY 1
$$;

-- A counter's rate, or a gauge's reading, in each step of a range.
CREATE FUNCTION figures(type text, service text, since int, until int, step int DEFAULT NULL, sample_type text DEFAULT NULL)
RETURNS text LANGUAGE sql AS $$
    SELECT string_agg(trim_scale(round(coalesce(rate, value)::numeric, 3))::text, ' ' ORDER BY time)
    FROM pprof_timeline(format('%s{service_name="%s"}', type, service), moment(since), moment(until),
                        step * interval '1 second', sample_type)
$$;

-- Go: four workers of one pod, each with a core, 100 bytes and 7 goroutines.  Each allocates 10 bytes a second
-- in the first minute, and 20 in the second.  All but the CPU profile are timed as they are written.
SELECT sum(by_ingest('go{pod=a}', 'gospy', s, s + 15, file))
FROM generate_series(1, 4) AS worker, generate_series(0, 105, 15) AS s,
     unnest(ARRAY[on_cpu(15, s + worker / 1e6, 15), go_heap(150 * (1 + s / 60), 100, s + 15 + worker / 1e6),
                  sent('main 1 15000000000', 'contentions:count delay:nanoseconds', 'contentions:count', s + 15 + worker / 1e6),
                  sent('main 7', 'goroutine:count', 'goroutine:count', s + 15 + worker / 1e6)]) AS file;
SELECT noted('go');
SELECT figures('process_cpu', 'go', 0, 120, 30) AS cores, figures('memory', 'go', 0, 120, 30, 'alloc_space') AS allocated,
       figures('memory', 'go', 30, 120, 30, 'inuse_space') AS in_use, figures('mutex', 'go', 0, 120, 30, 'delay') AS waiting,
       figures('goroutines', 'go', 30, 120, 30) AS goroutines;

-- Node: two workers.  Their windows are cut to whole seconds, and both profiles are timed at the end.
SELECT sum(by_ingest('node{pod=a}', 'nodespy', s, s + 60, file))
FROM generate_series(1, 2) AS worker, generate_series(0, 180, 60) AS s,
     unnest(ARRAY[sent(format('main 1 %s', 30000000000 * (1 + s / 120)), 'samples:count wall:nanoseconds', 'wall:nanoseconds',
                       s + 60 + worker / 1e6, 60),
                  sent('main 1 100', 'objects:count space:bytes', 'space:bytes', s + 60 + worker / 1e6)]) AS file;
SELECT noted('node');
SELECT figures('wall', 'node', 0, 240, 60, 'wall'), figures('memory', 'node', 120, 240, 60, 'space');

-- One that uploads every 2.2 seconds is still one process.
SELECT sum(by_ingest('hasty', 'nodespy', floor(s), floor(s + 2.2), sent('main 1 100', 'objects:count space:bytes', 'space:bytes', s + 2.2)))
FROM generate_series(0.1, 60, 2.2) AS s;
SELECT figures('memory', 'hasty', 10, 50, 10, 'space');

-- A duration that is the process's age tells no processes apart.
SELECT sum(by_ingest('aged', 'other', s, s + 15, go_heap(0, 100, s + 15, 1000))) FROM generate_series(0, 105, 15) AS s;
SELECT noted('aged'), figures('memory', 'aged', 30, 120, 30, 'inuse_space');

-- Java's agent, and whatever else sends text: the time is "from".  A gap is unprofiled.
SELECT sum(by_ingest('text.cpu', 'javaspy', s, s + 10, 'main 500', 'folded') + by_ingest('text.inuse_space', 'javaspy', s, s + 10, 'main 100', 'folded'))
FROM generate_series(0, 90, 30) AS s;
SELECT noted('text');
SELECT figures('process_cpu', 'text', 0, 120, 15), figures('memory', 'text', 0, 120, 30);

-- Python, Ruby and Rust round their times to the interval, so four workers' profiles can be equal.  Ids tell them apart.
SELECT sum(by_push('process_cpu', 'python', on_cpu(10, s, 10), jsonb_build_object('__profile_id__', s || '-' || worker), s + 10 + worker))
FROM generate_series(1, 4) AS worker, generate_series(0, 50, 10) AS s;
SELECT noted('python'), figures('process_cpu', 'python', 0, 60, 15);
SELECT round(cost::numeric, 3) FROM pprof_query_cost('process_cpu{service_name="python"}', moment(0), moment(60));

-- These are repeats: a retry of the first or of a twin, at once or later; no id; another id after the interval.
SELECT by_push('process_cpu', 'python', on_cpu(10, 0, 10), jsonb_build_object('__profile_id__', id), received)
FROM (VALUES ('0-1', 11), ('0-2', 12), ('0-1', 600), ('0-4', 600), ('', 11), ('late', 22)) AS retry (id, received);
SELECT by_push('process_cpu', 'no_id', on_cpu(10, 0, 10)), by_push('process_cpu', 'no_id', on_cpu(10, 0, 10), '{"__profile_id__": "1"}');

-- They send empty profiles too: a core for 10 seconds in 30.
SELECT sum(by_push('process_cpu', 'rust', on_cpu(CASE WHEN s % 30 = 0 THEN 10 ELSE 0 END, s, 10))) FROM generate_series(0, 110, 10) AS s;
SELECT noted('rust'), figures('process_cpu', 'rust', 0, 120, 30);

-- .NET and Alloy's Java do not, for the same program.  The label __gaps__ says it for any other, and overrides.
SELECT service, sum(by_push('process_cpu', service, on_cpu(10, s, 10), labels::jsonb))
FROM (VALUES ('dotnet', '{"spy_name": "dotnetspy"}'), ('alloy_java', '{"pyroscope_spy": "alloy.java"}'),
             ('said_idle', '{"__gaps__": "idle"}'), ('said_unprofiled', '{"spy_name": "dotnetspy", "__gaps__": "unprofiled"}'))
     AS sender (service, labels), generate_series(0, 120, 30) AS s GROUP BY 1 ORDER BY 1;
SELECT sum(by_ingest('old_dotnet', 'dotnetspy', s, s + 10, on_cpu(10, s, 10)) + by_ingest('said_in_name{__gaps__=idle}', 'other', s, s + 10, on_cpu(10, s, 10))
           + by_otlp('said_in_otlp', 1, 200, s, 10, ', {"key": "__gaps__", "value": {"stringValue": "unprofiled"}}'))
FROM generate_series(0, 120, 30) AS s;
SELECT noted(service), figures('process_cpu', service, 0, 120, 30)
FROM unnest('{dotnet,old_dotnet,alloy_java,said_idle,said_in_name,said_unprofiled,said_in_otlp}'::text[]) AS service;
SELECT error_of($$SELECT by_push('process_cpu', 'wrong', on_cpu(1, 0, 10), '{"__gaps__": "busy"}')$$);

-- Only gauges: no window, and no gap is idle.
SELECT by_push('memory', 'dotnet_heap', sent('main 100', 'inuse_space:bytes', 'space:bytes', 0, 15), '{"spy_name": "dotnetspy"}');
SELECT noted('dotnet_heap');

-- Alloy's scrape takes 14 seconds of CPU in 15, and its deltas are timed at their end.
SELECT sum(by_push('process_cpu', 'alloy', on_cpu(14, s, 14)) + by_push('memory', 'alloy', go_heap(150 * (1 + s / 60), 100, s + 15, 15)))
FROM generate_series(0, 105, 15) AS s;
SELECT noted('alloy');
SELECT figures('process_cpu', 'alloy', 0, 120, 30), figures('memory', 'alloy', 0, 120, 30, 'alloc_space');

-- So are Go's and Node's files, but not those of an agent that only has Go's sample types.
SELECT pprof_ingest(file::pprof, jsonb_build_object('service_name', 'file', '__name__', type), cumulative => false)
FROM (VALUES ('memory', go_heap(1, 1, 30, 30)), ('process_cpu', on_cpu(1, 0)),
             ('block', sent('main 1 1', 'contentions:count delay:nanoseconds', 'contentions:count', 30, 30)),
             ('mutex', sent('main 1 1', 'contentions:count delay:nanoseconds', 'mutex:count', 30, 30)),
             ('wall', sent('main 1 1', 'sample:count wall:microseconds', 'wall:microseconds', 30, 30))) AS files (type, file);
SELECT by_push('memory', 'python_heap', go_heap(1, 1, 0, 10), '{"process.runtime.name": "cpython"}');
SELECT noted('file') UNION ALL SELECT noted('python_heap');

-- Alloy's eBPF has no duration, and a profile for each process: two of half a core.
SELECT sum(by_push('process_cpu', 'alloy_ebpf', on_cpu(7.5, s + pid / 1e6))) FROM generate_series(15, 600, 15) AS s, generate_series(1, 2) AS pid;
SELECT noted('alloy_ebpf'), figures('process_cpu', 'alloy_ebpf', 0, 600), figures('process_cpu', 'alloy_ebpf', 0, 600, 100);

-- With its scope's name, one that is busy for a round in four.
SELECT sum(by_push('process_cpu', 'alloy_bursts', on_cpu(15, s), '{"otel.scope.name": "com.grafana.alloy/pyroscope.ebpf"}'))
FROM generate_series(60, 600, 60) AS s;
SELECT figures('process_cpu', 'alloy_bursts', 60, 600);

-- OpenTelemetry's eBPF profiler: a core; a core for 5 seconds in 30; 20 processes with a sample in 50 seconds.
SELECT sum(by_otlp('steady', 1, 100, s, 5)), sum(CASE WHEN s % 30 = 0 THEN by_otlp('bursty', 2, 100, s, 5) END),
       sum(by_otlp('quiet', 100 + s % 50, 1, s, 5) + by_otlp('quiet', 200 + s % 50, 1, s, 5))
FROM generate_series(0, 295, 5) AS s;
SELECT noted(service), figures('process_cpu', service, 0, 270), figures('process_cpu', service, 0, 270, 90)
FROM unnest('{steady,bursty,quiet}'::text[]) AS service;

-- No duration is made up for OTLP.
SELECT sum(by_otlp('untimed', 1, 600, s, 0)) FROM generate_series(30, 120, 30) AS s;
SELECT noted('untimed'), figures('process_cpu', 'untimed', 0, 120, 30);

-- What the route told ingest is no label.
SELECT count(*) FROM (SELECT labels FROM profiles.sources UNION ALL SELECT labels FROM profiles.series) AS l
WHERE labels ?| '{__route__,__profile_id__}';

-- Snapshots that were stored with none of this noted go by their labels.
UPDATE profiles.snapshots SET gaps_are_idle = NULL, has_window = NULL, is_delta = false;
SELECT service, figures('process_cpu', service, 0, 120, 30) FROM unnest('{dotnet,old_dotnet,alloy_java,bursty,text}'::text[]) AS service;
SELECT figures('memory', 'go', 0, 120, 30, 'alloc_space'), figures('wall', 'node', 0, 240, 60, 'wall');
