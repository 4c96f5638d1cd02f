-- The store: flame graphs and top lists that skip the merge equal those of the merged tree.
\pset format unaligned
\pset tuples_only on
SET client_min_messages = warning;
\pset null NULL
CALL fresh_store();
SELECT FROM setseed(0.5);

-- Each day's rows get a dictionary of their own.
CREATE FUNCTION pg_temp.put(service text, day int, profile pprof) RETURNS bigint
RETURN pprof_ingest(profile, jsonb_build_object('service_name', service, 'day', day::text), t('-6 days') + day * interval '24 hours');
CREATE FUNCTION pg_temp.flames(service text, max_nodes int) RETURNS text
RETURN (SELECT string_agg(format('%s%s %s/%s', repeat('.', level), label, self, value), ' ')
        FROM pprof_query_flamegraph(format('process_cpu{service_name="%s"}', service), NULL, NULL, NULL, max_nodes));
CREATE FUNCTION pg_temp.own_stacks(day int, count int, value int) RETURNS text
RETURN (SELECT string_agg(format('d%s_%s %s', day, i, value - i), '|') FROM generate_series(1, count) AS i);

-- "x" is the lightest of each day, and the heaviest of all three.
SELECT sum(pg_temp.put('hidden', day, cpu('x 500|' || pg_temp.own_stacks(day, 30, 1000)))) FROM generate_series(1, 3) AS day;

-- "x" is heavy on one day, and light on the others, where it counts all the same.
SELECT sum(pg_temp.put('uneven', day, cpu(CASE day WHEN 2 THEN 'x;y 9000|x 8000|z 7000|w 6000|' ELSE 'x;y 1|x 2|x;v 4|' END
                                          || pg_temp.own_stacks(day, 30, 100))))
FROM generate_series(1, 3) AS day;

-- A byte that is no UTF-8 shows as the other name is written.  Each is light, and together they are heaviest.
SELECT pg_temp.put('alike', 1, cpu('z 1000|y 990|w 980|\xff 600|' || pg_temp.own_stacks(1, 30, 900)))
       + pg_temp.put('alike', 1, pprof_retype(pprof_import('\xff203630300a'), 'cpu', 'nanoseconds'));

-- An (other) that has a callee competes with its own weight, not with that of all that is cut.
SELECT pg_temp.put('callee', 1, cpu('z 1000|y 900|(other);a 800|' || pg_temp.own_stacks(1, 30, 100)));

-- Trees with a few heavy nodes and many light ones, some of which an earlier cut has made.
CREATE FUNCTION pg_temp.random_tree(other text) RETURNS pprof
RETURN (SELECT pprof_retype(pprof_from_folded(string_agg(format(E'%s%s %s\n', stack, one_of(other, '', '', '', ''), floor(1 / (random() + 0.002))), '')),
                            'cpu', 'nanoseconds')
        FROM (SELECT (SELECT string_agg(one_of('a'::text, 'a', 'a', 'b', 'b', 'c', 'd'), ';') FROM generate_series(0, i % 7))
              FROM generate_series(1, 300) AS i) AS s (stack));
SELECT sum(pg_temp.put(service, day, pg_temp.random_tree(other)))
FROM (VALUES ('random', ''), ('cut', ';(other)'), ('calls', ';(other);a')) AS s (service, other), generate_series(1, 3) AS day;

-- Negative values, which cancel.
SELECT pg_temp.put('signed', 1, cpu('a 5|a;b -3|c 1')) + pg_temp.put('signed', 2, cpu('a;b 4|c -1'));

-- Values that fit only day by day.
SELECT sum(pg_temp.put('huge', day, cpu('a 5000000000000000000'))) FROM generate_series(1, 2) AS day;

CALL pprof_maintain();
SELECT sum(pg_temp.put(service, 4, pg_temp.random_tree(''))) FROM unnest('{random,random,cut,calls}'::text[]) AS service;
SELECT unpacked_rows, last_problem FROM profiles.health;

SELECT pg_temp.flames('hidden', 3);
SELECT pg_temp.flames('uneven', 5);
SELECT pg_temp.flames('alike', 3);
SELECT pg_temp.flames('callee', 4);
SELECT pg_temp.flames('signed', 5);
SELECT * FROM pprof_query_top('process_cpu{service_name="signed"}');
SELECT error_of($$SELECT pg_temp.flames('huge', 5)$$);
SELECT error_of($$SELECT pprof_query_top('process_cpu{service_name="huge"}')$$);

CREATE TEMP TABLE trees AS
SELECT selector, pprof_query_tree(selector) AS tree
FROM unnest('{hidden,uneven,alike,random,cut,calls,nobody}'::text[]) AS service, unnest(ARRAY['', ', day!="2"']) AS more,
     format('process_cpu{service_name="%s"%s}', service, more) AS selector;


-- Each selector but those of nobody has a tree whose reports have rows, so that two empty answers cannot agree.
SELECT compared(selector, ARRAY[EXISTS (SELECT FROM pprof_flamegraph(tree)), EXISTS (SELECT FROM pprof_flamegraph_diff(tree, tree)),
                                EXISTS (SELECT FROM pprof_top(tree))], '{t,t,t}'::boolean[])
FROM trees WHERE selector !~ 'nobody';
PREPARE differences (int[], text) AS
SELECT compared(format('%s in %s nodes', selector, n), ARRAY(SELECT f::text FROM pprof_query_flamegraph(selector, NULL, NULL, NULL, n) AS f),
                ARRAY(SELECT f::text FROM pprof_flamegraph(tree, NULL, n) AS f))
FROM trees, unnest($1) AS n
UNION ALL
SELECT compared(format('%s to %s in %s nodes', a.selector, b.selector, n),
                ARRAY(SELECT f::text FROM pprof_query_flamegraph_diff(a.selector, NULL, NULL, b.selector, NULL, NULL, NULL, n) AS f),
                ARRAY(SELECT f::text FROM pprof_flamegraph_diff(a.tree, b.tree, NULL, n) AS f))
FROM trees a, trees b, unnest('{3,12}'::int[]) AS n WHERE a.selector ~ $2 AND b.selector !~ 'day'
UNION ALL
SELECT compared(selector, ARRAY(SELECT f::text FROM pprof_query_top(selector) AS f), ARRAY(SELECT f::text FROM pprof_top(tree) AS f))
FROM trees;
EXECUTE differences('{1,2,3,4,5,7,10,15,25,40,100,2000,NULL}', 'day');

-- The same with parallel workers, and with none to be had.
SET min_parallel_table_scan_size = 0;
SET max_parallel_workers_per_gather = 2;
EXECUTE differences('{3,10}', 'random.*day');
SELECT pg_temp.flames('hidden', 3), pg_temp.flames('signed', 5);
SELECT error_of($$SELECT pg_temp.flames('huge', 5)$$);
SELECT error_of($$SELECT pprof_query_top('process_cpu{service_name="huge"}')$$);
SET max_parallel_workers = 0;
EXECUTE differences('{3,10}', 'random.*day');
RESET max_parallel_workers;

-- A worker's error is the query's.
BEGIN;
DELETE FROM profiles.dictionary_parts WHERE dictionary_id = (
    SELECT id FROM _pprof.rollup_dictionaries('profiles', _pprof.make_plan('profiles', '{service_name="uneven"}', '[-infinity,infinity)')) LIMIT 1);
RESET client_min_messages;
DO $$
DECLARE
    context text;
BEGIN
    PERFORM pg_temp.flames('uneven', 5);
EXCEPTION WHEN data_corrupted THEN
    GET STACKED DIAGNOSTICS context = PG_EXCEPTION_CONTEXT;
    RAISE NOTICE 'in a worker: %', context LIKE '%parallel worker%';
END $$;
ROLLBACK;
RESET min_parallel_table_scan_size;

-- Two sides of 4.2 million nodes are too large to keep, so they are read twice.
SELECT pg_temp.put('deep', 1, pprof_retype(pprof_from_folded(string_agg(format(E's%s%s %s\n', i, repeat(';r', 60000), i), '')), 'cpu', 'nanoseconds'))
FROM generate_series(1, 71) AS i;
SELECT pg_temp.put('deep', 2, cpu('s71;r 1000|s1 14'));
CALL pprof_maintain();
SELECT * FROM pprof_query_flamegraph_diff('process_cpu{service_name="deep", day="1"}', NULL, NULL,
                                          'process_cpu{service_name="deep"}', NULL, NULL, NULL, 5);

-- Nodes that weigh the same are all candidates, and these are more than a profile may have samples.
SELECT pg_temp.put('level', 1, pprof_retype(pprof_from_folded(string_agg(format(E's%s%s 1\n', i, repeat(';r', 60000)), '')), 'cpu', 'nanoseconds'))
FROM generate_series(1, 141) AS i;
SELECT pg_temp.flames('level', 5);
