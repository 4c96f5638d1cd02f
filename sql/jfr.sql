-- JFR, on recordings that test/jfr/writer.sql makes.  test/t/050_jfr.pl has the JDK's own.
\set ECHO none
\getenv sources PG_ABS_SRCDIR
\i :sources/test/jfr/writer.sql
\set ECHO all
\pset format unaligned
\pset tuples_only on
CREATE FUNCTION jfr.read(file bytea, contexts bytea DEFAULT NULL, period bigint DEFAULT NULL) RETURNS SETOF text
LANGUAGE sql AS $$ SELECT concat_ws(' ', labels ->> '__name__', labels ->> 'jfr_event', shown(profile))
                   FROM pprof_from_jfr(file, contexts, period) $$;
CREATE FUNCTION jfr.refusal(file bytea, contexts bytea DEFAULT NULL) RETURNS text
RETURN regexp_replace(split_part(error_of(format('SELECT pprof_from_jfr(%L, %L)', file, contexts)), E'\n', 1), 'byte \d{3,}', 'byte N');
\set sample '{"is": "jdk.ExecutionSample", "stackTrace": 1, "state": 1}'
\set park '[{"is": "jdk.ThreadPark", "stackTrace": 1, "duration": 1}]'
SELECT jfr.chunk(:'park') AS parked, jfr.chunk(jfr.every_event()) AS everything \gset

-- Each kind of event is a profile, under Pyroscope's names.
SELECT labels, substring(pprof_to_raw(profile) FROM 'PeriodType: ([^\n]*)'), substring(pprof_to_raw(profile) FROM 'Samples:\n([^\n]*)'),
       shown(profile)
FROM pprof_import_all(:'everything');
SELECT error_of(format('SELECT pprof_import(%L)', :'everything'));

-- Integers need not be compressed.
SELECT compared(n::text, a::text, b::text)
FROM pprof_import_all(jfr.chunk(jfr.every_event(), compressed => false), 'jfr') WITH ORDINALITY AS a (labels, profile, n)
     FULL JOIN pprof_import_all(:'everything') WITH ORDINALITY AS b (labels, profile, n) USING (n);

-- Fields are found by name, among others of any type.
SELECT jfr.read(jfr.chunk(:'park', types => '{"jdk.ThreadPark": ["a float", "stackTrace *Trace", "b double", "c Frame[]", "d Thread",
                                                                 "e char", "duration int"]}'));

-- Frames have lines.  A cut stack hangs under [truncated], and a sample without one still counts.
SELECT shown(profile), ARRAY(SELECT regexp_matches(pprof_to_raw(profile), '(\S+ :\d+)', 'g') ORDER BY 1)::text
FROM pprof_import(jfr.chunk('[{"is": "jdk.ThreadPark", "stackTrace": 1}, {"is": "jdk.ThreadPark"}]',
    '{"Trace": {"1": {"truncated": 1, "frames": [{"method": 1, "lineNumber": -1}, {"method": 9}, {"method": 2, "lineNumber": 7}]}}}')) AS profile;

-- Frames that repeat are told apart, however long their keys and wherever they differ.
SELECT shown(pprof_import(jfr.chunk(:'park', jsonb_build_object(
    'Method', '{"1": {"type": 1, "name": 2}, "-1": {"type": 1, "name": 3}, "9223372036854775807": {"type": 1, "name": 1}}'::jsonb,
    'Trace', jsonb_build_object('1', jsonb_build_object('frames', (
        SELECT jsonb_agg(jsonb_build_object('method', key, 'lineNumber', 300) ORDER BY round, n)
        FROM generate_series(1, 3) AS round, unnest('{1, -1, 9223372036854775807}'::bigint[]) WITH ORDINALITY AS t (key, n))))))));

-- Generated names lose what differs between runs.
SELECT name, stack FROM unnest('{A$$Lambda$669.0x0000000800fd7318, A$$Lambda/0x7f, A$$Lambda12, A$$LambdaFactory,
                                 jdk/internal/reflect/GeneratedMethodAccessor31, A$$EnhancerBySpringCGLIB$$1f,
                                 /tmp/libzstd-jni-1.5.1-169.so (deleted), libjvm.so, libc.so.6,
                                 LambdaForm$MH.0x000000002e04c400, LambdaForm$MH/0x7f, LambdaForm$DMH+0x7f.1831932724,
                                 LambdaForm$MH/1831932724, X$$Lambda$lambda$go$1$77001.0x7f, jdk/proxy2/$Proxy12,
                                 A$$FastClassBySpringCGLIB$$1f, Outer$1, Base64}'::text[]) AS name,
     pprof_samples(pprof_import(jfr.chunk(:'park', jsonb_build_object('Symbol', format('{"1": {"string": "%s"}, "2": {"string": "f"}}', name)::jsonb))));

-- A thread goes by its Java name, else the system's.  Strings are UTF-8, the JVM's form of it, UTF-16, Latin-1 or constants.
SELECT labels FROM pprof_samples(pprof_import(jfr.chunk(
    (SELECT jsonb_agg(jsonb_build_object('is', 'jdk.ThreadPark', 'eventThread', n)) FROM generate_series(1, 7) AS n),
    '{"java.lang.String": {"-1": "pooled"}, "Thread": {
        "1": {"osName": "os", "javaName": "é"}, "2": {"osName": "GC", "javaName": ""}, "3": {"javaName": {"bytes": "61eda0bdedb880"}},
        "4": {"javaName": {"utf16": [98, 55357, 56832, 55357]}}, "5": {"javaName": {"bytes": "63e9", "encoding": 5}},
        "6": {"javaName": {"key": -1}}}}'))) ORDER BY labels ->> 'thread' COLLATE "C";

-- Each chunk has its own constants.  The duration is the time that chunks of ten seconds cover.
SELECT shown(profile), extract(epoch FROM pprof_time(profile))::int, extract(epoch FROM pprof_duration(profile))::int
FROM pprof_import(jfr.chunk(:'park', start_second => 2000) || :'parked'
                  || jfr.chunk(:'park', '{"Trace": {"1": {"frames": [{"method": 2}]}}}', start_second => 1005)) AS profile;

-- A sample is worth the period at its time, also in a later chunk that states none: 20 + 5 + 5 ms.
SELECT jfr.read(jfr.chunk(jfr.setting('period', '5 ms', 100) || jfr.setting('period', '20 ms') || :'sample'
                          || (:'sample'::jsonb || '{"startTime": 100}'))
                || jfr.chunk(jsonb_build_array(:'sample'::jsonb || '{"startTime": 200}')));

-- Where none is stated, or it counts something else, there is a warning.  The argument overrules it.
SELECT jfr.read(jfr.chunk(jsonb_build_array(:'sample'::jsonb, :'sample'::jsonb)));
SELECT jfr.read(jfr.chunk(jfr.setting('event', 'cache-misses') || jfr.setting('interval', '1000') || :'sample'));
SELECT jfr.read(jfr.chunk(jfr.setting('period', '20 ms') || :'sample'), period => 7);
SELECT error_of('SELECT pprof_from_jfr(NULL, period => 0)');

-- jdk.CPUTimeSample has its own worth, and the older sampler is not added to it.
SELECT jfr.read(jfr.chunk(jsonb_build_array(:'sample'::jsonb) || '{"is": "jdk.CPUTimeSample", "stackTrace": 2, "samplingPeriod": 3}'));

-- Samples that it lost are worth its least period, and have no stack: 5 * 3 ms.
SELECT jfr.read(jfr.chunk('[{"is": "jdk.CPUTimeSamplesLost", "lostSamples": 5}, {"is": "jdk.CPUTimeSample", "stackTrace": 1, "samplingPeriod": 6},
                            {"is": "jdk.CPUTimeSample", "stackTrace": 2, "samplingPeriod": 3}]'));

-- async-profiler's wall clock: what is awake is CPU time too.  An interval of 0 is its default.
SELECT jfr.read(jfr.chunk(jfr.setting('event', 'wall') || jfr.setting('interval', '0') || :'sample'
                          || '{"is": "profiler.WallClockSample", "stackTrace": 2, "state": 2, "samples": 4}'));

-- Beside a CPU sampler it has its own interval, and is never CPU time.
SELECT jfr.read(jfr.chunk(jfr.setting('event', 'cpu') || jfr.setting('interval', '10') || jfr.setting('wall', '200') || :'sample'
                          || '{"is": "jdk.ExecutionSample", "stackTrace": 2, "state": 3}'));

-- The argument is the CPU sampler's period, and says nothing of that interval.
SELECT jfr.read(jfr.chunk(jfr.setting('event', 'itimer') || jfr.setting('interval', '10') || jfr.setting('wall', '200') || :'sample'
                          || '{"is": "jdk.ExecutionSample", "stackTrace": 2, "state": 3}'), period => 7);

-- With lock=10ms, a wait of 4 ms stands for 2.5 waits and 10 ms.  A longer one than the interval stands for itself.
SELECT jfr.read(jfr.chunk(jfr.setting('lock', '10000000') || '[
    {"is": "jdk.JavaMonitorEnter", "stackTrace": 1, "duration": 4}, {"is": "jdk.JavaMonitorEnter", "stackTrace": 1, "duration": 4},
    {"is": "jdk.JavaMonitorEnter", "stackTrace": 2, "duration": 25}, {"is": "jdk.ThreadPark", "stackTrace": 1, "duration": 1}]'));

-- So with nativemem=1000 and 8 bytes.  An interval of 0 records everything.
SELECT bytes, jfr.read(jfr.chunk(jfr.setting('nativemem', bytes) || '[
    {"is": "profiler.Malloc", "stackTrace": 1, "size": 8}, {"is": "profiler.Malloc", "stackTrace": 2, "size": 3000}]'))
FROM unnest('{1000, 0}'::text[]) AS bytes;

-- With alloc=1000 the JVM picks an object with a chance of 1 - exp(-size / 1000): 1 in 100.5 for 10 bytes, 1 in 1.582 for 1,000.
SELECT size, jfr.read(jfr.chunk(jfr.setting('alloc', '1000') || jsonb_build_array(
    jsonb_build_object('is', 'jdk.ObjectAllocationInNewTLAB', 'allocationSize', size, 'tlabSize', greatest(size, 1000)),
    jsonb_build_object('is', 'profiler.LiveObject', 'allocationSize', size))))
FROM unnest('{10, 1000, 50000}'::int[]) AS size;

-- A live object's class is a label, spelled as in Java.
SELECT name, labels, all_values FROM unnest('{java/lang/String, [B, [[J, [Ljava/lang/Object;, [LA$$Lambda.0x7f;}'::text[]) AS name,
     pprof_samples(pprof_import(jfr.chunk('[{"is": "profiler.LiveObject", "objectClass": 1, "allocationSize": 24}]',
                                          jsonb_build_object('Symbol', format('{"1": {"string": "%s"}}', name)::jsonb))));

-- A thread's earliest allocation sample includes its past.  If it outweighs the later ones it gets their mean: 20 + 10 + 30.
CREATE FUNCTION jfr.allocations(thread int, VARIADIC weights int[]) RETURNS jsonb
RETURN (SELECT jsonb_agg(jsonb_build_object('is', 'jdk.ObjectAllocationSample', 'eventThread', thread, 'startTime', n, 'weight', weight)
                         ORDER BY n DESC) FROM unnest(weights) WITH ORDINALITY AS t (weight, n));
\set threads '{"Thread": {"1": {"osName": "a"}, "2": {"osName": "b"}, "3": {"osName": "virtual", "virtual": 1}}}'
SELECT what, jfr.read(jfr.chunk(events, :'threads')) FROM (VALUES
    ('a past', jfr.allocations(1, 9000, 10, 30)),
    ('none to be seen', jfr.allocations(1, 25, 10, 30)),
    ('started in the recording', jfr.allocations(1, 9000, 10, 30) || '{"is": "jdk.ThreadStart", "thread": 1}'),
    ('by other threads, if it has no more', jfr.allocations(1, 5, 10, 30) || jfr.allocations(2, 9000)),
    ('a virtual thread goes on from its carrier', jfr.allocations(3, 9000, 10)),
    ('nothing to go by', jfr.allocations(1, 9000))) AS t (what, events);

-- The next chunk goes on from there: 10 + 10 + 500 + 10.  After a gap, it is another recording: 4 * 10.
SELECT second, jfr.read(jfr.chunk(jfr.allocations(1, 10, 10), :'threads')
                        || jfr.chunk('[{"is": "jdk.ObjectAllocationSample", "eventThread": 1, "startTime": 8, "weight": 500},
                                       {"is": "jdk.ObjectAllocationSample", "eventThread": 1, "startTime": 9, "weight": 10}]',
                                     :'threads', start_second => second))
FROM unnest('{1010, 2000}'::int[]) AS second;

-- An event that is enabled and did not occur is an empty profile.  pprof_import passes over those.
SELECT jfr.chunk(jfr.enabled('jdk.JavaMonitorEnter') || jfr.enabled('jdk.ThreadPark') || jfr.enabled('jdk.ExecutionSample', false)
                 || jfr.enabled('jdk.ThreadStart') || :'park') AS quiet \gset
SELECT labels, shown(profile), pprof_duration(profile) FROM pprof_import_all(:'quiet');
SELECT shown(pprof_import(:'quiet'));
SELECT name, jfr.read(jfr.chunk(jfr.setting(name, value)))
FROM (VALUES ('wall', '0'), ('nativemem', '0'), ('live', 'true'), ('live', 'false')) AS t (name, value);

-- The agent's contexts and spans become sample labels.
SELECT msg(1, num(1, 5), msg(2, msg(1, num(1, 1), num(2, 2)), msg(1, num(1, 4), num(2, 2))))
       || msg(2, num(1, 1), msg(2, 'region')) || msg(2, num(1, 2), msg(2, 'eu')) || msg(2, num(1, 3), msg(2, 'GET /'))
       || msg(2, num(1, 4), msg(2, 'profile_id')) AS contexts \gset
SELECT labels, value FROM pprof_samples((SELECT profile FROM pprof_from_jfr(jfr.chunk('[
    {"is": "jdk.ExecutionSample", "contextId": 5}, {"is": "jdk.ExecutionSample", "contextId": 5}, {"is": "jdk.ExecutionSample", "contextId": 6},
    {"is": "jdk.ExecutionSample", "contextId": 5, "spanId": 255, "spanName": 3}]'), :'contexts', 1))) ORDER BY labels::text COLLATE "C";
SELECT jfr.refusal(:'parked', substr(:'contexts'::bytea, 1, 20));

-- Its lock profiles go into a store as they are.
CALL fresh_store();
SELECT count(pprof_ingest(profile, labels || '{"service_name": "app"}', t('-1 hour'))) FROM pprof_import_all(:'everything');
SELECT shown(pprof_query('block{service_name="app"}'));

-- Nothing enabled and no events, no profiles.
SELECT count(*) FROM pprof_import_all(jfr.chunk('[]'));

-- A last chunk that is cut short is left out.  One that is unfinished counts up to its last flush.
SET client_min_messages = error;
SELECT jfr.read(:'parked'::bytea || substr(:'parked'::bytea, 1, cut)) FROM unnest('{2, 100}'::int[]) AS cut;
RESET client_min_messages;
SELECT jfr.read(:'parked'::bytea || overlay(:'parked'::bytea PLACING int8send(1 << 30) || int8send(0) FROM 9));
SELECT jfr.read(set_byte(:'parked', 64, 3) || '\xffff');

-- Errors name the cause and the place.
SELECT jfr.refusal(file) FROM unnest(ARRAY[
    '', 'main 1', substr(:'parked'::bytea, 1, 100), :'parked'::bytea || 'rubbish', set_byte(:'parked', 5, 9), set_byte(:'parked', 31, 4),
    overlay(:'parked'::bytea PLACING int8send(0) FROM 57), jfr.chunk('[]', more_records => '\x0005'),
    jfr.chunk('[]', more_records => jfr.record(jfr.id(jfr.types(), 'jdk.ThreadPark'), '', true) || '\x027f027f'),
    jfr.chunk('[]', '{"State": {"1": {"name": {"bytes": "", "encoding": 6}}}}'),
    jfr.chunk('[]', types => '{"jdk.ThreadPark": ["a Missing"]}'),
    jfr.chunk(:'park', types => '{"jdk.ThreadPark": ["stackTrace *Trace"]}'),
    jfr.chunk(:'park', types => '{"jdk.ThreadPark": ["duration double"]}'),
    jfr.chunk(:'park', types => '{"jdk.ThreadPark": ["duration long", "stackTrace long"]}'),
    jfr.chunk(:'park', types => '{"jdk.ThreadPark": ["a None"], "None": []}'),
    jfr.chunk(:'park', '{"Symbol": {"1": {"string": {"key": 1}}}, "java.lang.String": {"1": {"key": 1}}}'),
    jfr.chunk('[{"is": "jdk.ThreadPark", "duration": 9000000000000000}]')]) AS file;

SET client_min_messages = warning;
DROP SCHEMA jfr, profiles CASCADE;
