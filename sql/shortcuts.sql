-- Inputs large or odd enough for the engine's quick ways, against plain models.
\pset format unaligned
\pset tuples_only on
SELECT FROM setseed(0.5);

-- Columns of values: runs of varints of every length, and common divisors that a late value may spoil.
CREATE TEMP TABLE columns AS
SELECT factor, n, (CASE WHEN n < 3 THEN 0 WHEN n = 150 THEN last
                        ELSE factor * (1 - 2 * (n % 2)) * (1 + trunc(random() * 2 ^ (n % bits))) END)::bigint AS value
FROM (VALUES (1, 55, 4611686018427387904), (6144, 40, -12288), (4000000, 30, 2500), (7, 50, 1), (1125899906842624, 5, 0))
         AS c (factor, bits, last), generate_series(1, 200) AS n;
SELECT compared(format('factor %s, row %s', factor, n), sample.value, columns.value)
FROM columns FULL JOIN (
    SELECT factor, stack[1]::int AS n, value
    FROM (SELECT factor, pprof_from_raw(E'Samples:\nn/count\n' || string_agg(format(E'%s: %s\n', value, n), '')
                                        || E'Locations\n' || string_agg(format(E'%s: 0x0 %1$s a:1 s=0\n', n), '')) AS profile
          FROM columns GROUP BY factor) AS f, pprof_samples(profile)) AS sample USING (factor, n);

-- A file's packed ids have every length too, and one that is cut short is refused.
CREATE FUNCTION pg_temp.file_with(ids bytea) RETURNS bytea RETURN
    msg(1, num(1, 1)) || msg(2, msg(1, ids), num(2, 1)) || strings('', 'n')
    || (SELECT string_agg(msg(4, num(1, 1::bigint << n), num(3, n + 1)), '') FROM generate_series(0, 63) AS n);
SELECT string_agg(varint(1::bigint << n), '' ORDER BY n DESC) AS ids FROM generate_series(0, 63) AS n \gset
SELECT stack = ARRAY(SELECT '0x' || to_hex(generate_series(1, 64))) FROM pprof_samples(pg_temp.file_with(:'ids')::pprof);
SELECT refusal(pg_temp.file_with(:'ids'::bytea || '\x81'));

-- Names that share any length of prefix are in bytewise order.
WITH names AS (SELECT DISTINCT repeat('x', (random() * 150)::int) || one_of(''::text, 'a', 'y', 'é', 'ab') || 'x' AS name
               FROM generate_series(1, 2000))
SELECT pprof_functions(pprof_from_folded(string_agg(name || ' 1', E'\n'))) = array_agg(name ORDER BY name COLLATE "C") FROM names;

-- 400 locations with inlined frames, whose addresses and functions recur in three mappings, under 80 labels.
CREATE TEMP TABLE wide AS
SELECT pprof_from_raw(E'Samples:\nn/count\n'
    || (SELECT string_agg(format(E'%s: %s %s\n k:[v%s] j:[v%s]\n', n, (SELECT string_agg((1 + trunc(random() * 400))::text, ' ')
                                                                    FROM generate_series(0, n % 4)),
                                 1 + n % 7, n % 80, n % 2), '') FROM generate_series(1, 320) AS n)
    || E'Locations\n'
    || (SELECT string_agg(format(E'%s: 0x%s M=%s %sf%s a:%1$s s=0\n', n, 1 + n % 2, 1 + n % 3,
                                 CASE WHEN n % 5 = 0 THEN format(E'f%s b:1 s=0\n ', n % 11) END, n % 4 + 4 * (n / 40)), '')
        FROM generate_series(1, 400) AS n)
    || E'Mappings\n1: 0x0/0x10/0x0 /bin/a\n2: 0x0/0x10/0x0 /lib/b\n3: 0x0/0x10/0x0 /lib/c\n') AS profile;

-- A part or a selection is stored in the order that a file of it gets, and has the samples that it should.
CREATE TEMP TABLE parts AS
SELECT labels, part.profile AS part FROM wide, unnest(ARRAY['{k}', '{j}']) AS names, pprof_split_by(wide.profile, names::text[]) AS part;
SELECT compared(labels::text, part, part::bytea::pprof) FROM parts;
SELECT compared(labels::text, ARRAY(SELECT (stack, value, s.labels || parts.labels)::text FROM pprof_samples(part) AS s ORDER BY 1),
                ARRAY(SELECT (stack, value, s.labels)::text FROM pprof_samples(profile) AS s WHERE s.labels @> parts.labels ORDER BY 1))
FROM wide, parts;
CREATE TEMP TABLE selections AS
SELECT path, pprof_select(profile, path) AS chosen
FROM wide, unnest('{f0,f1,f2,f3}'::text[]) AS first, unnest(pprof_functions(profile)) AS second, LATERAL (SELECT ARRAY[first, second]) AS t (path);
SELECT compared(path::text, chosen, chosen::bytea::pprof) FROM selections;
SELECT compared(path::text, pprof_total(chosen), (SELECT coalesce(sum(value), 0) FROM pprof_samples(profile) WHERE stack[1:2] = path))
FROM wide, selections;

-- Each function has its flat and its cum.
SELECT compared(name, site::text, model::text)
FROM wide, unnest(pprof_functions(profile)) AS name, pprof_function(profile, name) AS site,
     LATERAL (SELECT coalesce(sum(value) FILTER (WHERE stack[cardinality(stack)] = name), 0), sum(value)
              FROM pprof_samples(profile) WHERE name = ANY (stack)) AS model;
