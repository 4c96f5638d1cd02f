-- The store: an answer that would pass the limits of a profile leaves out what it must, and keeps its total.
\pset format unaligned
\pset tuples_only on
\pset null NULL
CALL fresh_store();

-- Seventy spans have ids of 4 MB.
SELECT sum(pprof_ingest(pprof_set_labels(cpu('a 1'), jsonb_build_object('k', 'v', 'span_id', n || repeat('s', 4000000))),
                        '{"service_name": "spans"}', t('-2 days') + n * interval '1 s'))
FROM generate_series(1, 70) AS n;
SELECT shown(pprof_query('process_cpu{service_name="spans"}'));

-- Two profiles have 33,000 binaries each, which is also more than one dictionary takes.
SELECT sum(pprof_ingest(pprof_from_raw(concat(E'Samples:\ncpu/nanoseconds\n', samples, E'Locations\n', locations, E'Mappings\n', mappings)),
                        '{"service_name": "binaries"}', t('-2 days') + n * interval '1 s'))
FROM (SELECT n, string_agg(format(E' 1: %s\n', i), '') AS samples, string_agg(format(E' %s: 0x11 M=%1$s f f.c:1:0 s=1\n', i), '') AS locations,
             string_agg(format(E'%s: 0x10/0x20/0x0 /%s.%1$s\n', i, n), '') AS mappings
      FROM generate_series(1, 2) AS n, generate_series(1, 33000) AS i GROUP BY n) AS parts;
SELECT shown(pprof_query('process_cpu{service_name="binaries"}'));

-- A report shows no comments, and a query leaves them out where they are more than a profile holds.
BEGIN;
SELECT sum(pprof_ingest(pprof_from_raw(comments || E'Samples:\ncpu/nanoseconds\n 3: 1\nLocations\n 1: 0x11 f f.c:1:0 s=1\n'),
                        '{"service_name": "comments"}', t('-2 days') + n * interval '1 s'))
FROM (SELECT n, string_agg(format(E'Comment: %s.%s\n', n, i), '') AS comments
      FROM generate_series(1, 2) AS n, generate_series(1, 33000) AS i GROUP BY n) AS parts;
SELECT name, cum FROM pprof_query_top('process_cpu{service_name="comments"}');
SELECT shown(pprof_query('process_cpu{service_name="comments"}'));
ROLLBACK;

SELECT pprof_delete('{service_name="spans"}', NULL, NULL);
CALL pprof_maintain();
SELECT shown(pprof_query('process_cpu', t('-2 days'), t('-2 days 00:01'))), shown(pprof_query('process_cpu')), unpacked_rows, last_problem FROM profiles.health;
