-- Reports that members send in part are those of the merged profile.
\pset format unaligned
\pset tuples_only on
SET client_min_messages = error;
SELECT FROM pprof_create_store('parts');
CALL pprof_distribute_store(3, 'parts');

-- Each service has one heavy stack and twenty light ones, of which a flame graph of four nodes leaves some out.  One
-- more is light in each service, but about as heavy as any in the sum.
CREATE TABLE sent AS
SELECT 's' || service AS service, t('-3 hours') + n * interval '1 min' AS at,
       (SELECT pprof_from_folded(string_agg(stack || ' ' || weight, E'\n'))
        FROM (SELECT 'heavy' || service, heavy + service
              UNION ALL
              SELECT format('light%s_%s', service, k), 100 + 5 * k FROM generate_series(1, 20) AS k
              UNION ALL
              SELECT 'shared', shared + bonus * (service = 1)::int) AS s (stack, weight)) AS profile
FROM (SELECT row_number() OVER (), * FROM generate_series(1000, 1300, 100) AS heavy, generate_series(115, 145, 10) AS shared,
                                          unnest('{0, 300}'::int[]) AS bonus) AS cases (n),
     generate_series(1, 9) AS service;
SELECT count(pprof_ingest(profile, jsonb_build_object('service_name', service, '__name__', 'cpu'), at, false, 'parts')) FROM sent;
CALL pprof_maintain('parts');

-- The minutes whose flame graph, or diff with the first, differs.
WITH minutes AS (SELECT at, at + '1 min' AS until, pprof_merge(profile) AS whole FROM sent GROUP BY at)
SELECT m.at - first.at FROM minutes m, (TABLE minutes ORDER BY at LIMIT 1) AS first
WHERE ARRAY(SELECT f FROM pprof_query_flamegraph('cpu', m.at, m.until, NULL, 4, 'parts') AS f)::text
      <> ARRAY(SELECT f FROM pprof_flamegraph(m.whole, NULL, 4) AS f)::text
   OR ARRAY(SELECT f FROM pprof_query_flamegraph_diff('cpu', first.at, first.until, 'cpu', m.at, m.until, NULL, 4, 'parts') AS f)::text
      <> ARRAY(SELECT f FROM pprof_flamegraph_diff(first.whole, m.whole, NULL, 4) AS f)::text;

-- Lines and files add up over members, in order.  A negative value is left to the merge.
CREATE FUNCTION send_lines(service text, samples text) RETURNS bigint
RETURN pprof_ingest(pprof_from_raw(E'Samples:\nsamples/count\n' || samples
                                   || E'\nLocations\n1: 0x1 f a.go:300 s=0\n2: 0x2 f a.go:2 s=0\n3: 0x3 f b.go:1 s=0\n4: 0x4 fa a.go:1 s=0\nMappings\n'),
                    jsonb_build_object('service_name', service, '__name__', 'lines'), t('-1 hour'), false, 'parts');
SELECT send_lines('api', E'1: 1 2\n3: 4'), send_lines('web', E'2: 1\n3: 3 1\n2: 2'), send_lines('', '1: 2');
SELECT cardinality(_pprof.members_for('parts', '{service_name=~"api|web"}'));
SELECT name, file, line, flat, flat_pct::int, cum FROM unnest('{lines, files}'::text[]) AS g, pprof_query_top('lines', granularity => g, store => 'parts');
SELECT send_lines('db', E'-3: 4\n-3: 3 1');
SELECT name, file, line, flat, flat_pct::int, cum FROM pprof_query_top('lines', granularity => 'lines', store => 'parts');

-- A member that has all the rows makes the profile itself.
SELECT pprof_to_folded(pprof_query('cpu{service_name="s1"}', store => 'parts')) = pprof_to_folded(pprof_merge(profile)),
       pprof_to_folded(pprof_query_compact('cpu{service_name="s1"}', max_nodes => 9, store => 'parts'))
           = pprof_to_folded(pprof_compact(pprof_merge(profile), max_nodes => 9))
FROM sent WHERE service = 's1';

DROP FUNCTION send_lines;
DROP TABLE sent;
DROP SCHEMA parts, parts_member_1, parts_member_2, parts_member_3 CASCADE;
