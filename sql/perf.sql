-- perf script with any choice of fields, and the frames that perf could not name.
\pset format unaligned
\pset tuples_only on
\pset null NULL

-- By content, so that telling the format is tested too.  "^" is a tab, and "~" a new line.
CREATE FUNCTION pg_temp.perf(script text) RETURNS pprof
RETURN pprof_import(convert_to(translate(script, '^~', E'\t\n'), 'UTF8'));
CREATE FUNCTION pg_temp.read(script text) RETURNS text RETURN shown(pg_temp.perf(script));

-- Any field of a header may be absent.  The period is 250 wherever there is one.
SELECT header, pg_temp.read(header || '~^4010 work+0x1f (/app)~^4000 main (/app)')
FROM unnest(ARRAY['812 1.5: 250 cycles:', 'shop 1.5: 250 cycles:', '1.5: 250 cycles:', '[001] 1.5: 250', 'shop        250 cycles:',
                  '  812        250 cycles:', '       250', 'shop 812', 'shop', 'cycles:', '', 'tmux: a 1 b: 812 1.5: 250 cycles:',
                  'shop 812 [001] U     2026-01-02 10:00:00.500000 1.5: 250 cycles:                0']) AS header;

-- A period that no bigint holds is not taken for a missing one.
SELECT pg_temp.read('shop 812 1.5: 9223372036854775808 cycles:~^4010 work (/app)');

-- A command may start with "#".  A comment is still one.
SELECT pg_temp.read('# event : name = cycles:u~shop 812 1.5: 3 cycles:~^5010 idle (/app)~~#2 pool 813 1.6: 4 cycles:~^4010 work (/app)');

-- Whether a number ends the command is told by the other headers, or by perf's padding.  Else there is a warning.
SELECT pg_temp.read('Pool 2 812 cycles:~^1 a (/app)~~shop 813 cycles:~^1 a (/app)');
SELECT pg_temp.read('Pool 2 1.5: 3 cycles:~^1 a (/app)~~shop 1.6: 4 cycles:~^1 a (/app)');
SELECT pg_temp.read('Pool 2 32704 cycles:~^               1 a (/app)');
SELECT pg_temp.read('Pool 2 812 cycles:~^1 a (/app)');
SELECT pg_temp.read('a 7 1.5: cycles:~a 7 1.6: cycles:~a 1.7: cycles:');

-- With no call chain, the frame is told from a period, a data address, a tracepoint's arguments and a trailer.
SELECT pg_temp.read(line) FROM unnest(ARRAY[
    'shop 812 1.5:     250000      4010 work+0x1f (/app)', 'shop 812 1.5: 4010 add (/app)', 'shop 812 1.5:              4010',
    'shop 812 1.5: 3 faults:     7f0000001000             4010 work (/app)', 'shop 812 1.5: 3 faults:     7f0000001000',
    'shop 812 [001] 1.9: syscalls:sys_exit_read: 0x1000', 'shop 812 1.9: a:call: 12 bytes             4010 work (/app)',
    'shop 812 1.5: 3 cycles: 4010 work (/app) ilen: 3 insn: 48 01 c2', 'shop 812 1.5: 3 cycles: 4010 work (/my 4K app)',
    'shop 812 1.5: 3 cycles:       1e05080021 |OP N/A|LVL N/A', '             4010 work~             4020 rest']) AS line;

-- Frames need no indent.  What follows a call chain is no frame.  With no headers, a blank line parts samples.
SELECT pg_temp.read('shop 812 cycles:~4010 work (/app)~4000 main (/app)');
SELECT DISTINCT pg_temp.read('shop 812 1.5: 3 cycles:~^4010 work (/app)~' || trailer)
FROM unnest(ARRAY[' insn: 48 01 c2', ' ABI:2    AX:0x1', ' 0x1/0x2/P/-/-/0', '       1f2e3d4c5 4K', ' 2M', '^ IPC: 0.50 (1/2)',
                  '~|12       a 1 2.0: b:', 'shop 812 1.5: metric: 0.5 insn per cycle', 'PERF_RECORD_FINISHED_ROUND']) AS trailer;
SELECT pg_temp.read('~^4010 work (/app)~^4000 main (/app)~~~^4000 main (/app)');

-- Source lines are kept.
SELECT name, file, line FROM pprof_top(pg_temp.perf(
    'a 1 1.5: 3 cycles:~^1 work~  work.c:12 (inlined)~^1 main (/app)~  main.c:5~^2 start (/app)~  ??:0~^3 boot (/app)~  app[3]~~'
    'a 1 1.6: 4 cycles: 9 lone (/app)~  lone.c:7 insn: 48'), NULL, 'lines') ORDER BY name;

-- Folded stacks that look a little like perf's are still folded stacks.
SELECT pg_temp.read(file) FROM unnest(ARRAY['shop 812~ add 3', 'error: disk 4', '^add 12', ' main                  12', '#2 a 3~b 4']) AS file;

-- A frame that perf could not name is named after its binary.
SELECT pg_temp.read('a 1 1.5: 3 cycles:~^4010 [unknown] (/lib/libzip.so)~^4000 main (/app)~~a 1 1.6: 4 cycles:~'
                    '^ffffffff81000000 [unknown] ([kernel.kallsyms])~^0 [unknown] ([unknown])~^9010 [unknown] (/lib/libssl.so)');

-- Its mapping gives its offset in the file, which is 0x1234 in all of these; or it has none.
CREATE FUNCTION pg_temp.place(script text) RETURNS text RETURN (
    SELECT concat_ws(' ', l[1], coalesce(to_hex(('x' || lpad(l[1], 16, '0'))::bit(64)::bigint - ('x' || lpad(m[1], 16, '0'))::bit(64)::bigint
                                                + ('x' || lpad(m[2], 16, '0'))::bit(64)::bigint), 'unplaced'), nullif(m[3], ''))
    FROM pprof_to_raw(pg_temp.perf(script)) AS raw, regexp_match(raw, '0x(\w+) (?:M=(\d+) )?\[app\]') AS l,
         regexp_match(raw, '\n' || l[2] || ': 0x(\w+)/0x\w+/0x(\w+) /app ?(\w*)') AS m);
\set head 'a 1 1.5: cycles:'
\set mmap 'a 1 1.0: PERF_RECORD_MMAP2 1/1: [0x401000(0x2000) @ 0x1000 <b1d>]: r-xp /app~'
SELECT what, pg_temp.place(script) FROM (VALUES
    ('a chain of offsets', :'head' || '~^1234 [unknown] (/app)'),
    ('with mmap events', :'mmap' || :'head' || '~^1234 [unknown] (/app)'),
    ('a chain of addresses', :'head' || '~^401234 [unknown] (/app)~^7f0000001000 start (/libc.so.6)'),
    ('with mmap events', :'mmap' || :'head' || '~^401234 [unknown] (/app)'),
    ('a chain of either', :'head' || '~^401234 [unknown] (/app)'),
    ('chains of both', :'head' || '~^1234 [unknown] (/app)~^7f0000001000 start (/libc.so.6)'),
    ('a lone frame', :'head' || ' 401234 [unknown] (/app)'),
    ('with dsoff', :'head' || ' 401234 [unknown] (/app+0x1234)'),
    ('with mmap events', :'mmap' || :'mmap' || :'head' || ' 401234 [unknown] (/app)'),
    ('that clash', :'mmap' || replace(:'mmap', '0x401000', '0x400000') || :'head' || ' 401234 [unknown] (/app)'),
    ('of two builds', :'mmap' || replace(:'mmap', 'b1d', 'b2d') || :'head' || '~^1234 [unknown] (/app)')) AS t (what, script);

-- Neither mmap events nor dsoff change a frame that has a name.
SELECT pg_temp.perf(:'mmap' || :'head' || ' 401234 work (/app+0x1234)') = pg_temp.perf(:'head' || ' 401234 work (/app)');

-- There is a column for 64 events.
SELECT error_of(format('SELECT pprof_from_perf(%L)', string_agg('a 1 1.0: sys:call' || n || ':', E'\n'))) FROM generate_series(1, 65) AS n;

-- A frame with no symbol keeps its binary, unless its address could pass for an offset.
SELECT address, pprof_to_raw(pg_temp.perf(:'head' || address || ' (/app)')) LIKE '%/app%' FROM unnest(ARRAY[' 401234', ' 7f0000001234']) AS address;

-- An event's name need not be a selector's, but the hint's selector works.
CALL fresh_store();
SELECT sum(pprof_ingest(pg_temp.perf('a 1 1.0: ' || event || ': 1 f (/a)'), '{"app": "a"}'))
FROM unnest(ARRAY['5 cpu-clock:ppp', '7 cpu-clock:u']) AS event;
SELECT hinted, pprof_total(pprof_query(hinted, NULL, NULL))
FROM substring(error_of($$SELECT pprof_query('{app="a"}', NULL, NULL)$$), '\{.*\}') AS hinted;
SET client_min_messages = warning;
DROP SCHEMA profiles CASCADE;
