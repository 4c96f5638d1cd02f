-- Merging, and the operators.
\pset format unaligned
\pset tuples_only on
\pset null NULL
CREATE FUNCTION pg_temp.merged(VARIADIC profiles pprof[]) RETURNS pprof
LANGUAGE sql AS 'SELECT pprof_merge(profile) FROM unnest(profiles) AS profile';

-- Samples with the same stack and labels are summed, and all-zero ones go.  NULLs are skipped.
SELECT shown(pg_temp.merged(p('a 1 | a 1 {"k": "v"} | b 2 | z 0'), NULL, p('a 10 | b -2')));
SELECT pg_temp.merged(NULL), shown(sum(p('a 2'))) FROM generate_series(1, 3);

-- The same labels in another order are one sample.
SELECT shown(p('a 1 {"k": ["x", "y"]}') + p('a 2 {"k": ["y", "x"]}'));

-- Columns are matched by name.  Where the lists differ, the union is sorted, with a default that all have.
SELECT shown(m), i.sample_types, i.default_sample_type
FROM unnest(ARRAY[p('a 1 10', 'samples:count cpu:ns') + p('a 2 20', 'samples:count cpu:ns'),
                  p('a 1 10', 'samples:count cpu:ns') + p('a 20 2', 'cpu:ns samples:count'),
                  p('a 10 7', 'cpu:ns zzz:count') + p('a 20', 'cpu:ns')]) AS m, pprof_info(m) AS i;

-- Other kinds, and other units, are errors that name both sides.
SELECT error_of($$SELECT p('a 1', 'cpu:ns') + p('a 1', 'inuse_space:bytes')$$);
SELECT error_of($$SELECT p('a 1', 'samples:count', 'wall:ns') + p('a 1', 'samples:count', 'cpu:ns')$$);
SELECT error_of($$SELECT p('a 1', 'cpu:ns') + p('a 1', 'cpu:ms')$$);

-- {x}, {x, y} and {y} give the same error in all six orders, with a period type or without.
WITH t AS (SELECT types, period, p('', types, period)
           FROM unnest(ARRAY['x:n', 'x:n y:n', 'y:n']) AS types, unnest(ARRAY[NULL, 'k:count']) AS period)
SELECT count(*), error_of(format('SELECT pg_temp.merged(%L, %L, %L)', a.p, b.p, c.p))
FROM t a, t b, t c WHERE a.types <> b.types AND b.types <> c.types AND a.types <> c.types
    AND a.period IS NOT DISTINCT FROM b.period AND b.period IS NOT DISTINCT FROM c.period
GROUP BY 2 ORDER BY 2;

-- One address with different functions is two locations; so are frames that differ only in column.
SELECT (pprof_info(p('a@16 1') + p('b@16 1'))).locations;
SELECT (pprof_info(sum(pprof_from_raw(format(E'Samples:\nn/count\n1: 1\nLocations\n1: 0x1 f a:1:%s s=0\n g a:2:0 s=0', c))))).locations
FROM generate_series(1, 2) AS c;

-- The same binary loaded elsewhere merges, and another does not.  The earliest time, the sum of
-- the durations, the largest period, the set of comments, and only what all agree on of the rest.
SELECT pprof_to_raw(sum(pprof_from_raw(format($$Comment: %s
Doc: %s
Period: %s
Time: 2026-01-0%3$s 00:00:00 +0000 UTC
Duration: 2s
Samples:
n/count
1: 1
Locations
1: 0x%s010 M=1 f a:1:0 s=0
Mappings
1: 0x%4$s000/0x%4$sfff/0x0 app %s [FN]$$, comment, doc, period, base, build))))
FROM (VALUES ('b', 'u', 3, 9, 'aa'), ('a', 'u', 2, 5, 'aa'), ('b', 'v', 4, 5, 'bb')) AS t (comment, doc, period, base, build);

-- One profile with a time and one without give that time, in either order.
SELECT (pprof_info(p('a 1', at => 5) + p('a 1'))).time_nanos, (pprof_info(p('a 1') + p('a 1', at => 5))).time_nanos;

-- Sums past bigint never wrap, but a sum that comes back in range is fine in any order.
SELECT error_of($$SELECT p('a 9223372036854775807') + p('a 1')$$);
SELECT error_of($$SELECT p('a 9223372036854775807') + p('b 1')$$);
SELECT shown(pg_temp.merged(p('a 9223372036854775807'), p('a 9223372036854775807'), p('a -9223372036854775807')));

-- Durations add up to 292 years, and are unset past that.  Only the whole sum must fit, in any order.
CREATE FUNCTION pg_temp.lasting(years int) RETURNS pprof RETURN file_of('a 1') || num(10, years * 31557600000000000);
CREATE FUNCTION pg_temp.years(profile pprof) RETURNS bigint RETURN (pprof_info(profile)).duration_nanos / 31557600000000000;
SELECT n, shown(sum(q) OVER w), pg_temp.years(sum(q) OVER w), pg_temp.years(pprof_merge_tree(q) OVER w)
FROM generate_series(1, 12) AS n, pg_temp.lasting(54) AS q WINDOW w AS (ORDER BY n) OFFSET 4;
SELECT pg_temp.years(pg_temp.lasting(200) + pg_temp.lasting(200)),
       pg_temp.years(pg_temp.merged(pg_temp.lasting(200), pg_temp.lasting(200), pg_temp.lasting(-200))),
       pg_temp.years(pg_temp.merged(pg_temp.lasting(-200), pg_temp.lasting(200), pg_temp.lasting(200)));

-- The tree merge goes by names alone.
SELECT shown(pprof_merge_tree(q)), (pprof_info(pprof_merge_tree(q))).locations
FROM unnest(ARRAY[p('a@1;b@2 1 {"k": "v"}'), p('a@3;b@4 2 | a 4')]) AS q;

-- As window functions, running and moving.
SELECT shown(sum(q) OVER (ORDER BY i)), shown(pprof_merge_tree(q) OVER (ORDER BY i ROWS 1 PRECEDING))
FROM unnest(ARRAY[p('a 1'), p('a 2 | b 1'), p('b -1')]) WITH ORDINALITY AS t (q, i);

-- Subtraction keeps negatives.
SELECT shown(p('a 5 | b 1') - p('a 5 | b 3 | c 1'));

-- Products round to nearest, are exact beyond a float8's 53 bits, and keep a sample that is partly zero.
SELECT shown(p('a 1 0', 'x:n y:n') * 2), shown(0.5 * p('a 3 | b -3 | c 4')), shown(p('a 9007199254740993') * 3),
       shown(p('a 1 | b 100') * 0.1);
SELECT error_of($$SELECT p('a 2') * 5e18$$);
SELECT error_of($$SELECT p('a 2') * 'NaN'::float8$$);

-- A large sum is searched in another way: here are 43,691 nodes, then stacks of which some are there, in part or whole.
CREATE TEMP TABLE large AS
SELECT part, string_agg(format('a%s;b%s;c%s;d%s 1', i % 7, i % 31, i, i % part), E'\n') AS stacks
FROM (VALUES (2, 1, 21733), (3, 20000, 23000), (1, 1, 1)) AS p (part, low, high), generate_series(low, high) AS i
GROUP BY part;
SELECT pprof_total(merged), pprof_digest(merged) = pprof_digest(whole) AS same
FROM (SELECT pprof_merge(pprof_from_folded(stacks) ORDER BY length(stacks) DESC),
             pprof_from_folded(string_agg(stacks, E'\n'))
      FROM large) AS sums (merged, whole);

-- A parallel plan gives what one process does.
SELECT FROM setseed(0.5);
CREATE TABLE spread WITH (parallel_workers = 2, fillfactor = 10) AS
SELECT i % 3 AS part, random_profile(CASE i % 2 WHEN 0 THEN 'cpu:ns x:n' ELSE 'cpu:ns' END, -3) AS profile
FROM generate_series(1, 60) AS i;
SET max_parallel_workers_per_gather = 0;
CREATE TEMP TABLE serial AS SELECT part, sum(profile), pprof_merge_tree(profile) FROM spread GROUP BY ROLLUP (part);
SET max_parallel_workers_per_gather = 2;
SET parallel_setup_cost = 0;
SET parallel_leader_participation = off;
EXPLAIN (COSTS OFF) SELECT pprof_merge(profile) FROM spread;
SELECT pprof_digest(sum(profile)) AS whole, pprof_digest(pprof_merge_tree(profile)) AS tree FROM spread \gset
SELECT pprof_digest(sum) = :'whole', pprof_digest(pprof_merge_tree) = :'tree' FROM serial WHERE part IS NULL;
DROP TABLE spread;

-- There too, durations that pass a bigint in a worker may come back: 31 times 200 years, less 30 times.
CREATE TABLE spread WITH (parallel_workers = 2, fillfactor = 10) AS
SELECT i, pg_temp.lasting(CASE WHEN i <= 31 THEN 200 ELSE -200 END) AS profile FROM generate_series(1, 61) AS i;
EXPLAIN (COSTS OFF) SELECT sum(profile), sum(profile) FILTER (WHERE i <= 31) FROM spread;
SELECT sum(profile) AS fits, sum(profile) FILTER (WHERE i <= 31) AS too_long FROM spread \gset
SELECT pg_temp.years(:'fits'), pg_temp.years(:'too_long'), shown(:'too_long');
DROP TABLE spread;
