-- The fuzzer's entry point, the operations that it tries, and its seeds.
CREATE EXTENSION pprof;
CREATE FUNCTION pprof_fuzz(text, pprof, text[], text[]) RETURNS int AS 'pprof' LANGUAGE c STRICT;
CREATE FUNCTION pprof_fuzz_seed(pprof) RETURNS bytea AS 'pprof' LANGUAGE c STRICT;
CREATE FUNCTION pprof_fuzz_tally_seed(pprof) RETURNS bytea AS 'pprof' LANGUAGE c STRICT;
CREATE FUNCTION pprof_fuzz_message_seed(pprof, int) RETURNS bytea AS 'pprof' LANGUAGE c STRICT;
CREATE FUNCTION pprof_fuzz_packed_seed(pprof, pprof) RETURNS bytea AS 'pprof' LANGUAGE c STRICT;

CREATE VIEW operations AS SELECT array_agg('SELECT ' || call) AS queries FROM unnest(ARRAY[
    'pprof_info($1), pprof_totals($1), pprof_functions($1)', 'pprof_samples($1)', 'pprof_stacks($1), pprof_labels($1)',
    'pprof_digest($1), pprof_to_bytea($1, false)', 'pprof_callsite($1, ''{main,f}''), pprof_select($1, ''{0x10}'')',
    '$1 + $1, $1 - $1 * 0.5', 'pprof_merge_tree($1)', 'pprof_split_by($1, ''{k}''), pprof_set_labels($1, ''{"k": 1}'')',
    'pprof_delta($1, $1), _pprof.advance_baseline(''{}'', $1, true)', 'pprof_to_raw($1)', 'pprof_to_folded($1), pprof_to_speedscope($1)',
    'pprof_top($1, NULL, ''lines''), pprof_edges($1), pprof_compare($1, $1)', 'pprof_filter($1, ''f'', hide => ''main'')',
    'pprof_prune($1), pprof_invert($1)', 'pprof_compact($1, ''lines'', ''{k}'', 3), pprof_compact($1, ''files'')',
    'pprof_attribute($1, ''[{"file": "a", "owner": "x"}, {"function": "f", "service": "", "own": false}]'')',
    'pprof_top($1, NULL, ''packages''), pprof_compact($1, ''packages'')',
    'pprof_mappings($1), pprof_symbolize_with($1, ARRAY[$1])',
    'pprof_flamegraph($1, NULL, 3), pprof_to_svg($1, base => $1)',
    '_pprof.summary($1, ''{}''), _pprof.with_time_column($1), _pprof.selector_pick($1, ''{k!="v"}'', ''{}'', true)']) AS call;

CREATE TABLE texts (target, text) AS VALUES
    ('raw', E'Comment: c\nDoc: d\nPeriodType: space bytes\nPeriod: 5\nTime: 2026-03-01 10:00:00.25 +0100 CET\nDuration: 1m2s\n'
            'Samples:\nalloc_space/bytes[dflt] inuse_space/bytes\n 3 15: 1 2 3\n  k:[v] span_id:[a b]\n  n:[5 bytes 6]\n 1 2: 2 9\n  k:[w]\n 4 0:\n'
            'Locations\n 1: 0x4a M=1 f a.go:3:1 s=2\n   g<a b> C:\\a b.c:1:0 s=0(_Z)\n 2: 0x10 M=2 [F]\n 3: 0x0 main /m.go:7 s=5\n 4: 0x1 ??\n'
            'Mappings\n1: 0x40/0x80/0x0 app 9f [FN][FL]\n2: 0x0/0x9/0x1 libc.so\n'),
    ('selector', 'cpu{k=~"(?i)\\\\b(?P<n>v|[^[:alpha:]w]).*\\\\z", "a b"!=''\u00e9\x41\101'', n!~`\d+`, "x", j="",}'),
    ('selector', '{k=~`(?:(.+?)\.)?(\pL|[\w-.\P{Han}]{1,3}|(?sU:\Qa.\E)*?)+$`, j!~`(?<=a)(?!b)(c|\x{e9}){2,}\1`}'),
    ('codeowners', E'# c\r\n* @a\n/src/main/java/a/**/b?\\ *.go @a b@c # d\n**/x/*\n!y @z'),
    ('rules', '[{"source_labels":["k","j"],"separator":"-","regex":"(?P<n>.)-(.*)","target_label":"a$n","replacement":"${2}$$"},'
              '{"action":"hashmod","modulus":7,"target_label":"h"},{"action":"labelmap","regex":"(k)","replacement":"x$1"},'
              '{"action":"uppercase","source_labels":["k"],"target_label":"u"},{"action":"lowercase","target_label":"u"},'
              '{"action":"labeldrop","regex":"h"},{"action":"labelkeep"},{"action":"keep"},{"action":"drop","regex":"z"},'
              '{"action":"keepequal","target_label":"q"},{"action":"dropequal","target_label":"k"}]');

-- scripts/fuzz adds those in seeds/.
CREATE TABLE files (target, bytes) AS SELECT target, convert_to(text, 'UTF8') FROM texts;
CREATE TABLE requests (bytes bytea);
CREATE TABLE discoveries (bytes bytea);

CREATE VIEW profiles AS
SELECT target, pprof_import(bytes) AS profile FROM files WHERE target = 'raw'
UNION ALL SELECT 'folded', pprof_from_folded(E'main;f 1000\nmain;g 2\n 4\nmain -1')
UNION ALL SELECT 'perf', pprof_from_perf(E'app 1/2 1.5: 25 cpu-clock:\n\t7f f (/a)\n\t0 [unknown] ([unknown])\n\napp 3 2.0: cycles: ff main (k)');

CREATE FUNCTION after_length(bytes bytea) RETURNS bytea
RETURN set_byte(set_byte('\x0000', 0, length(bytes) % 128 + 128), 1, length(bytes) / 128) || bytes;

CREATE VIEW seeds (target, bytes) AS
TABLE files
UNION ALL SELECT 'server', bytes FROM requests
UNION ALL SELECT 'discovery', bytes FROM discoveries
UNION ALL SELECT 'activity', convert_to($$PREPARE p AS SELECT $1, E'\'', $a$b$a$, 1.5e3 /* a /* b */ */ IS NOT NULL AS "c" INTO t; -- d$$, 'UTF8')
UNION ALL SELECT 'activity', 'postgresql://a:b%40@[::1]:1,c/d?sslmode=disable&'
UNION ALL SELECT 'upload_name', 'my/app.alloc_space{ a.b = c=d ,__x=,a.b=e }'
UNION ALL SELECT 'any_format', bytes FROM files WHERE target NOT IN ('selector', 'rules', 'codeowners')
UNION ALL SELECT 'pprof', pprof_to_bytea(profile, gzip) FROM profiles, unnest('{t,f}'::boolean[]) AS gzip
UNION ALL SELECT 'baseline', after_length(a.entry) || after_length(b.entry)
FROM profiles, _pprof.advance_baseline('{}', pprof_filter(profile, 'f') * 0.5, true) AS a,
     _pprof.advance_baseline(ARRAY[a.entry], profile * 0.7, true) AS b WHERE target = 'raw'
UNION ALL SELECT 'stored', pprof_fuzz_seed(profile) FROM profiles
UNION ALL SELECT 'member_message', pprof_fuzz_message_seed(CASE WHEN kind < 2 THEN pprof_compact(profile) ELSE profile END, kind)
FROM profiles, generate_series(0, 7) AS kind WHERE target <> 'folded'
UNION ALL SELECT 'tally', pprof_fuzz_tally_seed(profile) FROM profiles
UNION ALL SELECT unnest('{packed_row,dictionary}'::text[]), pprof_fuzz_packed_seed(a.profile, b.profile) FROM profiles a, profiles b;
