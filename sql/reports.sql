-- Top, edges, comparisons, reshaping and flame graphs.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SELECT p('main;a;x 5 {"k": "1"} | main;b;x 3 {"k": "2", "n": 7} | main;a 1 | other 1')::bytea AS q \gset

SELECT * FROM pprof_top(:'q');
SELECT * FROM pprof_edges(:'q');

-- Recursion counts once: a has cum 5, and so has the edge from a to b.
SELECT name, flat, cum FROM pprof_top(p('a;b;a;b 5'));
SELECT * FROM pprof_edges(p('a;b;a;b 5'));

-- Go generics are two functions, with whole names.
SELECT name FROM pprof_top(p('F[go.shape.int] 2 | F[go.shape.string] 1'));

-- By lines and by files.
SELECT granularity, t.name, t.file, t.line, t.flat, t.cum
FROM unnest(ARRAY['lines', 'files']) AS granularity, pprof_top(pprof_from_raw(
    E'Samples:\nn/count\n1: 1 3\n2: 2 3\nLocations\n1: 0x1 f a.go:1 s=0\n2: 0x2 f a.go:2 s=0\n3: 0x3 main b.go:9 s=0'), NULL, granularity) AS t;
SELECT error_of($$SELECT pprof_top(p('a 1'), NULL, 'words')$$);

-- Changes are in points of each side's total, or else plain differences.
SELECT * FROM pprof_compare(p('a 5 | b 5'), p('a 5 | b 5 | c 10'));
SELECT * FROM pprof_compare(p('a 5 | b 5'), p('a 1 | b 6'), normalized => false);

-- Line 1 goes, line 2 grows from 2 to 5, and a line of another file is new.
SELECT granularity, c.*
FROM unnest(ARRAY['functions', 'lines', 'files']) AS granularity, pprof_compare_by(
    pprof_from_raw(E'Samples:\nn/count\n1: 1 3\n2: 2 3\nLocations\n1: 0x1 f a.go:1 s=0\n2: 0x2 f a.go:2 s=0\n3: 0x3 main b.go:9 s=0'),
    pprof_from_raw(E'Samples:\nn/count\n5: 1 3\n4: 2 3\nLocations\n1: 0x7 f a.go:2 s=0\n2: 0x8 f 0.go:2 s=0\n3: 0x9 main b.go:9 s=0'),
    granularity, normalized => false) AS c;
SELECT * FROM pprof_compare_by(p('a 5 | b 5'), p('a 5 | b 15'), 'lines');
SELECT * FROM pprof_compare_by(p('', ''), p('a 5'), 'files');
SELECT error_of($$SELECT pprof_compare_by(p('a 1'), p('a 1'), 'words')$$);

-- Filters.
SELECT shown(pprof_filter(:'q', focus => '^a$'));
SELECT shown(pprof_filter(:'q', focus => 'x', ignore => 'b'));
SELECT shown(pprof_filter(:'q', hide => '^(a|other)$'));
SELECT shown(pprof_filter(:'q', show => 'x'));
SELECT labels, shown(pprof_filter(:'q', labels => labels))
FROM jsonb_array_elements('[{"k": "1"}, {"k": ["1", "2"], "n": 7}, {"k": null}]') AS labels;

-- Only pprof_prune applies drop_frames and keep_frames.
SELECT shown(q), shown(pprof_prune(q))
FROM CAST(msg(1, num(1, 1), num(2, 1)) || strings('n', 'main', 'malloc', 'mallocx', 'malloc.*') || num(7, 5) || num(8, 4)
          || (SELECT string_agg(msg(4, num(1, i), msg(4, num(1, i))) || msg(5, num(1, i), num(2, i)), '') FROM generate_series(2, 4) AS i)
          || msg(2, msg(1, '\x020302'), num(2, 1)) || msg(2, msg(1, '\x0402'), num(2, 2)) AS pprof) AS q;

SELECT shown(pprof_invert(:'q')), pprof_invert(pprof_invert(:'q')) = :'q' AS same;

-- Compacting keeps the totals, and the labels asked for.  What is cut goes to (other).
SELECT shown(pprof_compact(p('a@1;b@2 1 {"k": "1", "j": "1"} | a@3;b@4 2 {"k": "1", "j": "2"}'), keep_labels => '{k}'));
SELECT shown(pprof_compact(:'q', max_nodes => 6));

-- level, value, self, label.  An empty or NULL profile gives the root alone.
SELECT * FROM pprof_flamegraph(:'q');
SELECT * FROM pprof_flamegraph(NULL) UNION ALL SELECT * FROM pprof_flamegraph(p(''));
SELECT error_of($$SELECT pprof_flamegraph(p('a 1') - p('a 2'))$$);

-- For any max_nodes, there are no more, the root is the total, and each node is its self plus its children.
WITH node AS (SELECT most, f.* FROM generate_series(1, 8) AS most, pprof_flamegraph(:'q', NULL, most) WITH ORDINALITY AS f),
family AS (SELECT *, (SELECT max(ordinality) FROM node u WHERE u.most = n.most AND u.level = n.level - 1 AND u.ordinality < n.ordinality) AS parent FROM node n)
SELECT most, count(*) AS nodes, max(value) AS root,
       compared(label, value, self + (SELECT coalesce(sum(value), 0) FROM family c WHERE c.most = f.most AND c.parent = f.ordinality))
FROM family f GROUP BY most ORDER BY most;

-- A function too small for max_nodes is found once it is focused on.
SELECT (SELECT count(*) FROM pprof_flamegraph(:'q', NULL, 4) WHERE label = 'b'),
       (SELECT value FROM pprof_flamegraph(pprof_filter(:'q', '^b$'), NULL, 4) WHERE label = 'b');

-- The diff has each side's own figures, and a NULL side is empty.
SELECT * FROM pprof_flamegraph_diff(p('m;a 2 | m;b 1'), p('m;b 4 | m;c 8'));
SELECT * FROM pprof_flamegraph_diff(NULL, p('a 1'));

-- In the SVG, names and titles stay text.
SELECT svg ~ '</text><script>' AS injected, svg ~ '&lt;/text&gt;&lt;script&gt;' AS escaped, svg ~ '1.5 ms' AS has_unit
FROM pprof_to_svg(p('</text><script>x 1500000', 'cpu:nanoseconds'), title => '</text><script>') AS svg;

-- Retyping multiplies the default column: three samples at 100 Hz are 30 ms.
SELECT shown(r), i.type, i.period, i.period_type, i.period_unit, i.sample_types
FROM pprof_retype(p('a 9 3 {"k": "v"}', 'other:count samples:count'), 'cpu', 'nanoseconds', 10000000) AS r, pprof_info(r) AS i;
SELECT error_of(format('SELECT pprof_retype(p(''a 9000000000000000000''), ''cpu'', ''ns'', %s)', period)) FROM unnest('{0, 2}'::int[]) AS period;

-- The period type inuse is memory.
SELECT pprof_type(p('a 1', 'heap:bytes', 'inuse:bytes'));
