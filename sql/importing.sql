-- Files of any format: how they are told apart, unwrapped and refused.
\pset format unaligned
\pset tuples_only on
\pset null NULL

-- A row has __name__ only where the file says the type: samples do not, nor do Go's contentions.
SELECT labels, shown(profile)
FROM unnest(ARRAY[file_of('a 1', 'cpu:nanoseconds'), file_of('a 2', 'delay:nanoseconds', 'contentions:count'),
                  file_of('a 3', 'delay:nanoseconds', 'mutex:count'), 'a;b 4']) AS file, pprof_import_all(file);

-- A name overrules the content, and NULL asks it.
SELECT shown(pprof_import('Samples: 3', 'folded')), shown(pprof_import('a 1', NULL)), pprof_import(NULL, 'folded'),
       (SELECT count(*) FROM pprof_import_all(NULL));
SELECT error_of($$SELECT pprof_import('a 1', 'pprof')$$);
SELECT split_part(error_of($$SELECT pprof_import_all('a 1', 'perf.data')$$), E'\n', 1);

-- UTF-16 of either byte order, with a character beyond 16 bits; and one that is cut in that.
SELECT shown(pprof_import('\xfffee9003dd800de20003300')), shown(pprof_import('\xfeff00e9d83dde0000200033'));
SELECT error_of($$SELECT pprof_import('\xfffee9003dd8')$$);

-- LZ4: a frame with one plain block, two frames, a cast, and damage.
\set frame '\\x04224d18604082040000806120330a00000000'
SELECT shown(pprof_import(:'frame')), shown(pprof_import(:'frame'::bytea || :'frame'));
SELECT shown(('\x04224d18604082'::bytea || set_byte('\x00000080', 0, length(file)) || file || '\x00000000')::pprof) FROM file_of('a;b 7') AS file;
SELECT refusal(substr(:'frame'::bytea, 1, 13));
SELECT refusal(set_byte(:'frame', 6, 0));

-- One NUL within a name leaves it text.
SELECT shown(pprof_import('main;class@anon\000/a.php 3'));

-- What is known but not read is refused by name.
SELECT split_part(error_of(format('SELECT pprof_import(%L)', file)), E'\n', 2)
FROM unnest(ARRAY['PERFILE2h\000\000', '\xfba903fa017e', '{"traceEvents": [{"args": {"callFrame": {}}}]}', '[{"pid": 1, "ph": "X"}]',
                  E'# callgrind format\nversion: 1\ncmd: app\n', E'version: 1\ncmd: app\nevents: Ir\n1 20\n', '<?xml version="1.0"?><trace-query-result>',
                  E'Weight\tSelf Weight\t\tSymbol Name\n', E'# TYPE jobs_total counter\njobs_total 4\n', 'jobs_total{level="0"} 4']::bytea[]) AS file;

SELECT count(*), error_of(format('SELECT pprof_import(%L)', file))
FROM unnest(ARRAY[E'CPU     ID    FUNCTION:NAME\n  0  1  :tick-1s\n\n  a`f+0x1\n  3\n', 'Analysis of sampling app (pid 1) every 1 millisecond',
                  'Function Stack,CPU Time:Self,Module', 'Level,Function Name,Number of Calls',
                  E'\tMon Jan  1 10:00 2024 Time and Allocation Profiling Report  (Final)\nmain Main 1.0 2.0\n']::bytea[]) AS file GROUP BY 2;

-- Names that only look like those are read.
SELECT shown(pprof_import(file)) FROM unnest(ARRAY['main;f{x="0"} 4', '[unknown];f 2', E'# TYPE of stacks\nmain 1']::bytea[]) AS file;

SELECT shown(pprof_import(convert_to(file, 'UTF8')))
FROM unnest(ARRAY['<headers::Map>::get;tok 5', '<html>;render 1', 'events: all;f 2', 'PERFILE2;f 3', 'v8-version,;f 4', 'Analysis of sampling x;f 5']) AS file;

-- A control byte in a name leaves it text.
SELECT to_json(shown(pprof_import(convert_to(file, 'UTF8'))))
FROM unnest(ARRAY[E'Samples:\nsamples/count\n3: 1\nLocations\n1: 0x1 a\001b :0 s=0\n', E'\001main;\002 4', E'app 1 1.5: cycles:\n\t10 f\001 (/app)\n']) AS file;

-- The files of other memory profilers and tracers.
SELECT split_part(error_of(format('SELECT pprof_import(%L)', file)), E'\n', 2)
FROM unnest(ARRAY[E'v 10400 3\nX /bin/ls\nI 1000 5e26b9\n', 'memray\000\014\000\000\000', E'desc: (none)\ncmd: /bin/ls\ntime_unit: i\n',
                  '\004\010{\016:\014versionf\0101.2:\023missed_samplesi\000', 'go 1.22 trace\000\000\000\001', 'MOJ\003\001austin\000',
                  E'Attaching to pid 5, Ctrl+C to quit.\n[11:16:33] Top 2 stacks with outstanding allocations:\n']::bytea[]) AS file;

-- A duration can be set and unset, and changes nothing else.
SELECT pprof_duration(q), pprof_set_duration(q, '0') = p FROM p('a 1') AS p, pprof_set_duration(p, '1 day 1.5 s') AS q;
SELECT error_of(format('SELECT pprof_set_duration(p(''a 1''), %L)', d)) FROM unnest('{-1 s, 300 years}'::text[]) AS d;
