-- Deltas of cumulative profiles.
\pset format unaligned
\pset tuples_only on
\pset null NULL
CREATE FUNCTION pg_temp.heap(samples text, at int DEFAULT NULL) RETURNS pprof LANGUAGE sql AS
$$SELECT p(samples, CASE WHEN samples ~ '^\S+ \d+ \d' THEN 'alloc_space:bytes inuse_space:bytes' ELSE 'alloc_space:bytes' END, NULL, at)$$;

SELECT rule, shown(pprof_delta(pg_temp.heap(prev), pg_temp.heap(cur))) FROM (VALUES
    ('duplicates are summed first', 'a 2 | a 3', 'a 4 | a 4'),
    ('a counter that fell is a restart', 'a 100', 'a 7'),
    ('so is one that fell in one sample', 'a 5 | b 1', 'a 4 | b 50'),
    ('or only in total', 'a 1 | b 50', 'a 2'),
    ('without addresses, frames tell samples apart', 'a 1 | b 5', 'a 2 | b 9'),
    ('with one, the address does', 'old@16 1', 'new@16 3'),
    ('numeric labels tell them apart', 'a 1 {"bytes": 16} | a 2 {"bytes": 32}', 'a 2 {"bytes": 16} | a 5 {"bytes": 32}'),
    ('labels may be in any order', 'a 1 {"k": ["x", "y"]}', 'a 3 {"k": ["y", "x"]}'),
    ('a gauge keeps its value, and its sample', 'a 5 10', 'a 5 10'),
    ('zeros go, and what only prev has', 'a 1 | b 1 | gone 1', 'a 1 | b 9')) AS t (rule, prev, cur);

-- So do the symbols that only they used.
SELECT pprof_functions(pprof_delta(pg_temp.heap('a 1 | b 1'), pg_temp.heap('a 1 | b 2')));

-- The time is cur's, and the duration the time between them, whatever their own are.
SELECT i.time_nanos, i.duration_nanos
FROM unnest(ARRAY[0, 9000000000000]) AS age,
     pprof_info(pprof_delta(pg_temp.heap('a 1', 100), file_of('a 2', 'alloc_space:bytes', at => 160) || num(10, age))) AS i;

-- on_reset says what a restart gives.
SELECT way, shown(pprof_delta(pg_temp.heap('a 100'), pg_temp.heap('a 7'), on_reset => way))
FROM unnest(ARRAY['current', 'null', 'subtract']) AS way;
SELECT error_of($$SELECT pprof_delta(pg_temp.heap('a 100'), pg_temp.heap('a 7'), on_reset => 'error')$$);
SELECT error_of($$SELECT pprof_delta(NULL, NULL, on_reset => 'ignore')$$);

-- Another build of the main binary is a restart, though the counter grew.
SELECT shown(pprof_delta(lag(q) OVER (ORDER BY value), q))
FROM (VALUES (1, 'aa'), (3, 'aa'), (10, 'bb')) AS t (value, build),
     pprof_from_raw(format(E'Samples:\ndelay/ns\n%s: 1\nLocations\n1: 0x1 M=1 f a:1 s=0\nMappings\n1: 0x0/0x9/0x0 app %s [FN]', value, build)) AS q;

-- Any columns can be the counters.
SELECT shown(pprof_delta(p('a 1 1 1', 'x:n y:n z:n'), p('a 5 5 5', 'x:n y:n z:n'), '{x,z:n}'));

SELECT error_of($$SELECT pprof_delta(p('a 1'), p('a 2'))$$);
SELECT error_of($$SELECT pprof_delta(p('a 1'), p('a 2'), '{nope}')$$);
SELECT error_of($$SELECT pprof_delta(pg_temp.heap('a 1'), pg_temp.heap('a 2 2'))$$);
SELECT error_of($$SELECT pprof_delta(pg_temp.heap('a 1', 20), pg_temp.heap('a 2', 10))$$);
