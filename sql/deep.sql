-- A stack 65,536 deep works in every function, and what would be huge is refused.
\pset format unaligned
\pset tuples_only on
\pset null NULL
CREATE TEMP TABLE deep AS
SELECT pprof_agg(stack, 3, '{"k": "v"}', 'delay', 'nanoseconds') AS q, min(stack) AS stack
FROM (SELECT array_agg('f' || i % 1000) FROM generate_series(1, 65536) AS i) AS t (stack);

-- Each of these keeps the depth and the total of 3.
SELECT name, cardinality(s.stack), s.value FROM deep, LATERAL (VALUES
    ('export', q::bytea::pprof), ('select', pprof_select(q, stack)), ('operators', (q + q) * 2 - q * 3),
    ('tree', (SELECT pprof_merge_tree(x) FROM (SELECT q) AS t (x))), ('split', (SELECT profile FROM pprof_split_by(q, '{k}'))),
    ('labels', pprof_set_labels(q, '{"j": "w"}')), ('delta', pprof_delta(q, q * 2)), ('raw', pprof_from_raw(pprof_to_raw(q))),
    ('folded', pprof_from_folded(pprof_to_folded(q))), ('filter', pprof_filter(q, 'f1', hide => 'none')),
    ('prune', pprof_prune(q)), ('invert', pprof_invert(q)), ('compact', pprof_compact(q, 'lines')),
    ('perf', pprof_from_perf(E'app 1 1.0: 3 cycles:\n' || repeat(E'\t1 f (a)\n', 65536))),
    ('cpuprofile', pprof_from_cpuprofile((SELECT json_build_object('samples', '[65536]'::json, 'timeDeltas', '[0.003]'::json, 'nodes',
        json_agg(json_strip_nulls(json_build_object('id', i, 'parent', nullif(i - 1, 0), 'callFrame', '{}'::json))))::text
        FROM generate_series(1, 65536) AS i)))) AS t (name, profile),
    pprof_samples(profile) AS s;

SELECT pprof_callsite(q, stack), (SELECT cardinality(s.stack) FROM pprof_stacks(q) AS s), (SELECT max(cum) FROM pprof_top(q)),
       (SELECT count(*) FROM pprof_edges(q)), (SELECT count(*) FROM pprof_compare(q, q)),
       (SELECT max(level) FROM pprof_flamegraph(q, NULL, NULL)), (SELECT count(*) FROM pprof_flamegraph_diff(q, q)),
       json_array_length(pprof_to_speedscope(q) #> '{profiles,0,samples,0}'), pprof_to_svg(q) LIKE '%</svg>'
FROM deep;

SELECT split_part(error_of($$SELECT pprof_from_folded(repeat('f;', 65537) || ' 1')$$), E'\n', 1);

-- 2,000 samples share a stack of 100 frames with a name of 100 kB: under 20 kB stored, and 20 GB spelt out.
CREATE TEMP TABLE bomb AS
SELECT pprof_from_raw(E'Samples:\nn/count\n' || string_agg(format(E'1: %s %s\n k:[v%1$s]\n', i, repeat('1 ', 100)), '')
                      || E'Locations\n1: 0x1 ' || repeat('x', 100000) || E' a:1 s=0\n' || string_agg(format(E'%s: 0x%1$s\n', i), '')) AS q
FROM generate_series(2, 2001) AS i;
SELECT pg_column_size(q) < 20000 FROM bomb;
SELECT call, split_part(error_of(format('SELECT %s FROM bomb', call)), E'\n', 1)
FROM unnest(ARRAY['pprof_samples(q)', 'pprof_stacks(q)', 'pprof_to_folded(q)']) AS call;
