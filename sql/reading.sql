-- The reading functions, and equality.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SELECT p('main;a 1 10 {"k": "x", "n": 5} | main;b 2 20 {"k": ["y", "z"]} | main;a 3 30 {"k": "y"} | main 0 0',
         'samples:count cpu:nanoseconds', 'cpu:nanoseconds', 1700000000)::bytea AS q \gset
SET TimeZone = UTC;
SET DateStyle = ISO;
SET IntervalStyle = postgres;

SELECT * FROM pprof_info(:'q');
SELECT * FROM pprof_totals(:'q');

-- A sample type is a name or name:unit, and by default the last.
SELECT pprof_total(:'q'), pprof_total(:'q', 'samples'), pprof_total(:'q', 'cpu:nanoseconds');
SELECT error_of(format('SELECT pprof_total(%L, ''wall'')', :'q'));

-- Samples come by stack; stacks largest first; labels by key, then largest first.
SELECT * FROM pprof_samples(:'q');
SELECT * FROM pprof_stacks(:'q', 'samples');
SELECT * FROM pprof_labels(:'q');
SELECT pprof_functions(:'q');

-- Times are cut to microseconds, and NULL where unset.
SELECT pprof_time(f), pprof_duration(f)
FROM unnest(ARRAY[file_of('a 1'), file_of('a 1') || num(9, 1500001999) || num(10, 90000000000)]) AS f;

-- The kind comes from the period type, else from the sample types.
SELECT period_type, types, pprof_type(p('', types, period_type))
FROM (VALUES ('cpu:ns', 'x:y'), ('wallclock:ns', 'x:y'), ('contentions:count', 'x:y'), ('block:count', 'x:y'),
             ('goroutine:count', 'x:y'), ('space:bytes', 'x:y'), ('other:count', 'cpu:ns'), (NULL, 'samples:count cpu:ns'),
             (NULL, 'inuse_space:bytes'), (NULL, 'alloc_in_tlab:bytes'), (NULL, 'live:count')) AS t (period_type, types);

-- Inlined frames are expanded.  A frame with no name goes by its system name, else its address.
SELECT shown(pprof_from_raw($$Samples:
samples/count
1: 1 2 3
Locations
1: 0x4a21f0
2: 0x2  a.c:1:0 s=0(_Zsystem)
3: 0x3 inner a.c:2:0 s=0
       outer a.c:3:0 s=0$$));

-- A NULL profile gives NULL, or no rows.
SELECT pprof_info(NULL), pprof_total(NULL), pprof_type(NULL), pprof_functions(NULL), pprof_digest(NULL),
       (SELECT count(*) FROM pprof_samples(NULL)) + (SELECT count(*) FROM pprof_stacks(NULL))
       + (SELECT count(*) FROM pprof_labels(NULL)) + (SELECT count(*) FROM pprof_totals(NULL));

-- A GIN index finds the profiles that hold a function, however long its name.
CREATE TEMP TABLE indexed AS SELECT 1 AS id, p('main;a 1') AS profile
UNION ALL SELECT 2, pprof_agg(ARRAY['main', string_agg], 1)
FROM (SELECT string_agg(md5(i::text), '') FROM generate_series(1, 500) AS i) AS t;
CREATE INDEX ON indexed USING gin (pprof_functions(profile));
SET enable_seqscan = off;
SELECT id FROM indexed WHERE pprof_functions(profile)
    @> ARRAY[pprof_function_key((SELECT string_agg(md5(i::text), '') FROM generate_series(1, 500) AS i))];
RESET enable_seqscan;

-- Equality ignores the order of samples and labels, and nothing else.
SELECT p('a 1 {"k": ["x", "y"]} | b 2 {"j": "z"}') = other AS equal, difference
FROM (VALUES (p('b 2 {"j": "z"} | a 1 {"k": ["y", "x"]}'), 'order'),
             (p('a 1 {"k": ["x", "y"]} | b 2 {"j": "z"} | c 0'), 'a zero sample'),
             (p('a 1 {"k": ["x", "y"]} | b@1 2 {"j": "z"}'), 'an address'),
             (p('a 2 {"k": ["x", "y"]} | b 1 {"j": "z"}'), 'values'),
             (p('a 1 {"j": "z"} | b 2 {"k": ["x", "y"]}'), 'labels'),
             (p('a 1 {"k": ["x", "y"]} | b 2 {"j": "z"}', at => 1), 'a time')) AS t (other, difference);

-- Sorting and hashing both find 2 distinct values among 3.
CREATE TEMP TABLE three AS SELECT p(s) FROM unnest(ARRAY['a 1 | b 2', 'c 3', 'b 2 | a 1']) AS s;
SELECT count(DISTINCT p) FROM three;
SET enable_sort = off;
SELECT count(*) FROM (SELECT FROM three GROUP BY p) AS t;

-- The digest of a profile with one sample of 5 and no stack is that of these bytes, spelt out by hand:
-- the header, names, files, three empty tables, label strings, one empty label set, no nodes, the sample.
SELECT pprof_digest(p('- 5', 'a:b')) = sha256('\x0101610162 000000 000000 000000 00  0100 0100 000000  0100 0100  00  01000005') AS same;

-- An export is gzip with no timestamp, and keeps the order in which label sets first appear.
SELECT substr(pprof_to_bytea(:'q'), 1, 8);
SELECT labels FROM pprof_split_by(p('z 1 {"k": "2"} | a 1 {"k": "1"} | b 1 {"k": "2"}')::bytea, '{k}');

-- A damaged value is an error, and a newer format asks for an upgrade.
CREATE TYPE disguise;
SET client_min_messages = warning;
CREATE FUNCTION disguise_in(cstring) RETURNS disguise AS 'byteain' LANGUAGE internal IMMUTABLE STRICT;
CREATE FUNCTION disguise_out(disguise) RETURNS cstring AS 'byteaout' LANGUAGE internal IMMUTABLE STRICT;
CREATE TYPE disguise (INPUT = disguise_in, OUTPUT = disguise_out);
CREATE CAST (pprof AS disguise) WITHOUT FUNCTION;
CREATE CAST (disguise AS pprof) WITHOUT FUNCTION;
SELECT :'q'::pprof::disguise::text AS stored \gset
SELECT left(error_of(format('SELECT pprof_digest(%L::disguise::pprof)', damaged)), 31) AS error, count(*) = 2 * length(:'stored'::bytea) - 1 AS always
FROM generate_series(0, length(:'stored'::bytea) - 1) AS i,
     unnest(ARRAY[substr(:'stored'::bytea, 1, i), set_byte(:'stored', i, get_byte(:'stored', i) # 4)]) WITH ORDINALITY AS t (damaged, way)
WHERE (i, way) <> (0, 2)
GROUP BY 1;
SELECT error_of(format('SELECT pprof_total(%L::disguise::pprof)', set_byte(:'stored', 0, 2)));
DROP TYPE disguise CASCADE;
