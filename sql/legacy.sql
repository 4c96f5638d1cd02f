-- The formats from before protobuf.
CREATE FUNCTION legacy(VARIADIC lines text[]) RETURNS pprof
RETURN pprof_import(convert_to(array_to_string(lines, E'\n'), 'UTF8'));
CREATE FUNCTION legacy_error(file bytea) RETURNS text RETURN error_of(format('SELECT pprof_import(%L, ''legacy'')', file));
CREATE FUNCTION words(numbers bigint[], size int DEFAULT 8, big_endian bool DEFAULT false) RETURNS bytea
RETURN (SELECT string_agg(substr(int8send(number), 9 - CASE WHEN big_endian THEN size + 1 - i ELSE i END, 1), '' ORDER BY n, i)
        FROM unnest(numbers) WITH ORDINALITY AS t (number, n), generate_series(1, size) AS i);

-- A CPU profile has words of either size and order.  Callers' addresses move back into their calls.
SELECT size, big_endian, shown(pprof_import(words('{0,3,0,1000,0, 2,2,16,33, 1,2,17,49, 3,2,16,33, 4,0, 0,1,0}', size, big_endian)))
FROM unnest('{4,8}'::int[]) AS size, unnest('{f,t}'::bool[]) AS big_endian;

-- Up to two first callers that all records share are the signal handler's, and a leaf is not its own caller.
SELECT shown(pprof_import(words('{0,3,0,1,0, 1,5,16,97,98,16,33, 2,4,17,97,98,33, 0,1,0}')));

-- The program's own caller stays, where the handler is in a library.
SELECT shown(pprof_import(words('{0,3,0,1,0, 1,4,4100,8200,4200,4300, 0,1,0}') || convert_to(
    E'1000-2000 r-xp 00000000 08:02 17 /app\n2000-3000 r-xp 00000000 08:02 18 /lib/libprofiler.so.0', 'UTF8')));

-- Executable mappings are kept, the main binary first.  An address may be in none.
SELECT pprof_to_raw(pprof_import(words('{0,3,0,1,0, 1,3,4096,8193,12289, 1,1,20480, 0,1,0}') || convert_to(concat_ws(E'\n',
    'build=/opt', '1000-2000 r-xp 00000400 08:02 17 /lib/libc.so.6', '2000-3000 r-xp 00001000 08:02 18   /my app (deleted)',
    '3000-4000 rw-p 00002000 08:02 18   /my app', '  5000-6000: $build/libz.so (@20) 9f3c'), 'UTF8'))) \g (format=unaligned tuples_only)

-- A program that was killed leaves whole records and no trailer.
SELECT shown(pprof_import(words('{0,3,0,1,0, 7,1,16}')));
SELECT legacy_error(words(w::bigint[]) || rest) FROM (VALUES
    ('{0,3,0}', ''::bytea), ('{0,3,1,1,0}', ''), ('{0,3,2,1,0}', ''), ('{0,3,0,0,0}', ''), ('{0,3,0,1,0, 1,2,16}', ''),
    ('{0,3,0,1,0, 1,-1}', ''), ('{0,3,0,1,0}', 'x'), ('{0,3,0,1,0, 9223372036854776,0, 0,1,0}', ''), ('{0,3,0,1,0, 0,1,0}', '\x00')) AS t (w, rest);

-- A heap profile has columns of allocations only if its header counts some that were freed.
-- At a period of 100, an object of 100 bytes stands for 1 / (1 - 1/e) = 1.582 of them.
SELECT header, period, sample_types, shown(profile)
FROM unnest(ARRAY['10: 1000 [20: 2000] @ heapprofile', '10: 1000 [10: 1000] @ growth', '10: 1000 [0: 0] @ heap_v2/100',
                  '10: 1000 [20: 2000] @ heap/200']) AS header,
     legacy('heap profile: ' || header, '  10:  1000 [  20:  2000] @ 0x11 0x21') AS profile, pprof_info(profile);

-- Go's comments are the stack, without the frames that they leave out.
SELECT pprof_to_raw(legacy('heap profile: 0: 0 [2: 16] @ heap/2', '0: 0 [2: 16] @ 0x11 0x21 0x31 0x41',
    E'#\t0x20\tmain.f[...]+0x4\t\tC:/my src/a.go:7', E'#\t0x30', '', '# runtime.MemStats', '# Alloc = 0')) \g (format=unaligned tuples_only)

-- Goroutines have labels, as Go quotes them.  A thread may have no stack.
SELECT shown(legacy('goroutine profile: total 3', '2 @ 0x11', '# labels: {"a":"x\", \"y", "b\t":"\u00e9\x41\U00000042"}',
                    '# 0x10 main.f+0x4 a.go:7', '1 @ 0x11', '# 0x10 main.f+0x4 a.go:7')),
       shown(legacy('threadcreate profile: total 5', '5 @ 0x0 0x0', E'#\t0x0'));

-- Waits are in cycles, and are multiplied by the period unless Go has done so already.
SELECT labels, shown(profile)
FROM unnest(ARRAY[E'--- contention:\ncycles/second=2000000000\n600 3 @ 0x11',
                  E'--- mutex:\ncycles/second=2000000000\nsampling period=10\n600 3 @ 0x11',
                  E'--- mutex:\ncycles/second=2000000000\nsampling period=10\n6000 30 @ 0x11',
                  E'--- contentionz 1 ---\ncycles/second = 2000000000\nsampling period = 10\n6000 30 @ 0x11']) AS file,
     pprof_import_all(convert_to(file, 'UTF8'));

-- jemalloc's estimate for a stack is shared among its threads, which go by name or else by number.
SELECT sample_types, shown(profile) FROM legacy('heap_v2/100', 't*: 40: 4000 [0: 0]', 't0: 10: 1000 [0: 0]', 't1: 20: 2000 [0: 0] my worker',
    '@ 0x11', 't*: 30: 3000 [0: 0]', 't0: 10: 1000 [0: 0]', 't1: 20: 2000 [0: 0]', '@ 0x21', 't*: 10: 1000 [0: 0]') AS profile, pprof_info(profile);
SELECT shown(legacy('heap_v2/1', 't*: 1: 8 [2: 16]', '@ 0x11', 't*: 1: 8 [2: 16]', 't0: 1: 8 [2: 16]'));

-- Text reads the same with a byte order mark, CRLF, comments and blank lines.
SELECT legacy(E'\uFEFF# saved\r\n\r\ngoroutine profile: total 1\r\n\r\n1 @ 0x11 \r\n\r\n#\t0x10\tf+0x4\ta.go:7\r\n')
     = legacy('goroutine profile: total 1', '1 @ 0x11', '# 0x10 f+0x4 a.go:7') AS same;

-- Folded stacks that look a little like a header are still folded stacks.
SELECT shown(legacy(line)) FROM unnest(ARRAY['heap_v2/5 3', 'a;b profile: total 3', 'goroutine 1 3']) AS line;

-- Records that fall short of their header get a warning.
SELECT shown(legacy('goroutine profile: total 3', '2 @ 0x11')), shown(legacy('heap profile: 1: 8 [1: 8] @ growth'));

SELECT legacy_error(convert_to(file, 'UTF8')) FROM unnest(ARRAY[
    '', 'main 1', E'goroutine 1 [running]:\nmain.main()', '--- threadz 1 ---', E'--- contentionz 1 ---\nformat = java',
    'heap profile: 1: 2 [3: 4] @ heap_v3/1', E'heap profile: 1: 2 [3: 4] @ growth\n1: 2 [3',
    E'heap profile: 1: 2 [3: 4] @ heap_v2/9000000000000000000\n1: 2 [3: 4] @ 0x1',
    E'heap profile: 0: 0 [0: 0] @ growth\nMAPPED_LIBRARIES:\n1: 2 [3: 4] @ 0x1',
    E'a profile: total 1\n1 @ 17', E'a profile: total 1\n1 @ 0x2\n# 0x1 f+0x1 a.g', E'a profile: total 1\n1 @\n# labels: {"a":"\\q"}',
    E'--- mutex:\n1 1 @ 0x1', E'heap_v2/1\nt*: 0: 0 [0: 0]\n@ 0x1']) AS file \g (format=unaligned tuples_only)
