-- Reading pprof files: what loads, and what is refused.
\pset format unaligned
\pset tuples_only on
\pset null NULL

-- The pieces of a file with one sample, "a;b 3".
SELECT msg(1, num(1, 1), num(2, 2)) AS type, msg(2, num(1, 2), num(1, 1), num(2, 3)) AS sample,
       msg(4, num(1, 1), msg(4, num(1, 1))) || msg(4, num(1, 2), msg(4, num(1, 2))) AS locations,
       msg(5, num(1, 1), num(2, 3)) || msg(5, num(1, 2), num(2, 4)) AS functions,
       strings('samples', 'count', 'a', 'b') AS strings \gset
SELECT :'type'::bytea || :'locations' || :'functions' || :'strings' AS rest \gset
SELECT :'rest'::bytea || :'sample' AS file \gset

-- A bytea needs no cast.  With no period type, time or mappings, those are NULL or 0.
SELECT shown(:'file'::bytea), pprof_info(:'file'::bytea);

-- Ids may be sparse, huge and out of order.
SELECT (:'type'::bytea || :'strings' || msg(2, num(1, -1), num(1, 900), num(2, 3))
        || msg(4, num(1, -1), msg(4, num(1, 7))) || msg(4, num(1, 900), msg(4, num(1, 1 << 30)))
        || msg(5, num(1, 1 << 30), num(2, 3)) || msg(5, num(1, 7), num(2, 4)))::pprof = :'file' AS same;

-- Numbers packed, mixed, or out of order; unknown fields; a string that is there twice.
SELECT (:'rest'::bytea || sample)::pprof = :'file' AS same
FROM unnest(ARRAY[msg(2, msg(1, '\x0201'), msg(2, '\x03')), msg(2, num(2, 3), msg(1, '\x02'), num(1, 1)),
                  :'sample'::bytea || num(99, 1) || msg(98, 'x') || '\x8d0601020304'::bytea,
                  msg(2, num(1, 2), num(77, 1), num(1, 1), num(2, 3))]) AS sample;
SELECT (:'type'::bytea || :'sample' || :'locations' || strings('samples', 'count', 'a', 'b', '', 'a')
        || msg(5, num(1, 1), num(2, 6), num(4, 5)) || msg(5, num(1, 2), num(2, 4)))::pprof = :'file' AS same;

-- Functions that all have id 0 are numbered by position, and the export is valid.
SELECT (:'type'::bytea || :'sample' || :'locations' || :'strings' || msg(5, num(2, 3)) || msg(5, num(2, 4)))
       ::pprof::bytea::pprof = :'file' AS same;

-- Mapping id 0 loads.  A location whose mapping is not there has none.
SELECT (pprof_info(:'file'::bytea || msg(3, num(2, 4096)))).mappings;
SELECT pprof_to_raw(:'type'::bytea || :'functions' || :'strings' || msg(2, num(1, 1), num(2, 3))
                    || msg(4, num(1, 1), num(2, 9), num(3, 16)));

-- No samples: no rows, and totals of 0.
SELECT count(s), pprof_total(:'rest'::bytea) FROM pprof_samples(:'rest'::bytea) AS s;

-- An empty stack counts in every total.  Duplicate and all-zero samples are kept.
SELECT shown(q), pprof_total(q), pprof_totals(q) FROM p('- 2 | a 1 | a 1 | b 0') AS q;

-- NUL and 0xff show escaped, match as shown, and are exported unchanged.
SELECT shown(q), pprof_function(q, 'a\x00\xff'), position('\x6100ff' IN pprof_to_bytea(q, gzip => false)) > 0 AS unchanged
FROM CAST(:'type'::bytea || :'locations' || :'functions' || strings('samples', 'count') || msg(6, '\x6100ff') || msg(6, 'b')
          || msg(2, num(1, 1), num(2, 3), msg(3, num(1, 4), num(2, 3))) AS pprof) AS q;

-- A numeric label of 0 with a unit, and a negative one, are kept.
SELECT shown((:'rest'::bytea || msg(2, num(2, 1), msg(3, num(1, 3), num(4, 2)), msg(3, num(1, 4), num(3, -5))))::pprof::bytea);

-- default_sample_type names the first of two types: it is the default everywhere.
SELECT pprof_total(q), (SELECT value FROM pprof_samples(q)), (SELECT flat FROM pprof_top(q)), pprof_to_folded(q),
       pprof_total(q + q), pprof_total(q::bytea)
FROM CAST(:'rest'::bytea || msg(1, num(1, 4), num(2, 2)) || msg(2, num(1, 1), num(2, 1), num(2, 50)) || num(14, 1) AS pprof) AS q;

-- Dangling and repeated ids are named.
SELECT refusal(:'rest'::bytea || msg(2, num(1, 7), num(2, 3)));
SELECT refusal(:'file'::bytea || msg(4, num(1, 3), msg(4, num(1, 8))));
SELECT refusal(:'file'::bytea || msg(4, num(1, 2)));
SELECT refusal(:'file'::bytea || msg(5, num(1, 2)));
SELECT refusal(:'file'::bytea || msg(3, num(1, 5)) || msg(3, num(1, 5)));

-- So are other faults, each with its place.
SELECT refusal('');
SELECT refusal(substr(:'file'::bytea, 1, length(:'file'::bytea) - 1));
SELECT refusal('\x0700');
SELECT refusal(:'rest'::bytea || msg(2, '\x0a05'));
SELECT refusal(:'file'::bytea || msg(5, num(1, 3), num(2, 5)));
SELECT refusal(:'file'::bytea || num(13, -1));
SELECT refusal(:'rest'::bytea || msg(2, num(2, 1), num(2, 2)));
SELECT refusal(:'sample'::bytea || :'locations' || :'functions' || :'strings');
SELECT refusal(msg(6, 'x'::bytea, '\x00') || :'file');
SELECT refusal(substr(:'file'::pprof::bytea, 1, 30));

-- Two files joined end to end, with times or without, with samples or without.
SELECT refusal(f || f) FROM unnest(ARRAY[:'file', file_of('a 1', at => 5), :'type'::bytea || :'strings']) AS f;

-- Other formats get a hint.
SELECT refusal(convert_to(t, 'UTF8'))
FROM unnest(ARRAY[E'PeriodType: cpu nanoseconds\nPeriod: 1\n', 'main;work 12', E'app 12 1.5: 1 cycles:\n\t1f main (/app)\n',
                  '{"nodes": [{"callFrame": {}}]}', E'\n<!DOCTYPE html><h1>502</h1>', 'heap profile: 1: 2 [3: 4] @ heap/1048576',
                  '404 page not found']) AS t;

-- Limits: sample types, depth, and the sum of a column's absolute values.
SELECT refusal((SELECT string_agg(:'type'::bytea, '') FROM generate_series(1, 65)) || :'strings');
SELECT refusal(:'rest'::bytea || msg(2, msg(1, decode(repeat('01', 65537), 'hex')), num(2, 1)));
SELECT refusal(file_of('a 9223372036854775807 | b -1'));

-- A file can open on any sample type, and keeps them all.  The profile itself stays as it was.
CREATE TEMP TABLE two_types AS SELECT p('a 1 2 | b 3 4', 'objects:count space:bytes') AS q;
SELECT wanted, default_sample_type, (SELECT sum(flat) FROM pprof_top(back)) AS total, shown(back),
       (SELECT sum(flat) FROM pprof_top(q)) AS total_before
FROM two_types, unnest(ARRAY['objects', 'objects:count', 'space', NULL]) AS wanted,
     pprof_from_bytea(pprof_to_bytea(q, true, wanted)) AS back, pprof_info(back);
SELECT position('objects' IN pprof_to_bytea(q, false, 'objects')) > 0 AS is_plain,
       substr(pprof_to_bytea(q, true, 'objects'), 1, 2) AS gzip_magic, pprof_to_bytea(q, true, NULL) = pprof_to_bytea(q) AS same,
       pprof_to_bytea(NULL, true, 'objects') IS NULL AS of_null, pprof_to_bytea(q, NULL, 'objects') IS NULL AS of_null_gzip
FROM two_types;
SELECT error_of($$SELECT pprof_to_bytea(q, true, 'cpu') FROM two_types$$);

-- The text that a driver gives for a column with no cast reads back as bytes too, also from a file with a BOM or a newline.
SELECT convert_to(p('a;b 3')::text, 'UTF8') AS printed \gset
SELECT file::pprof = p('a;b 3') AS is_cast, pprof_import(file) = p('a;b 3') AS is_imported
FROM unnest(ARRAY[:'printed'::bytea, :'printed'::bytea || '\x0a', '\xefbbbf'::bytea || :'printed' || '\x0d0a']) AS file;
SELECT refusal(substr(:'printed'::bytea, 1, length)) FROM unnest('{40, 41}'::int[]) AS length;

-- A folded stack that starts in the same way is still one.
SELECT pprof_total(pprof_import(convert_to('\x1f8b08 12', 'UTF8')));

-- A file that was decoded as UTF-8 or Latin-1, or printed with escapes, is refused.
SELECT DISTINCT error_of(format('SELECT pprof_import(%L)', file))
FROM unnest(ARRAY['\x1fefbfbd0800', convert_to(E'\x1f\u008b\x08', 'UTF8'), convert_to('\037\213\010\000', 'UTF8')]) AS file;
