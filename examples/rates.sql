-- The store that docs/rates.md reads.  Pod a uses one core, and profiles all the time.
-- Pod b uses two, starts 30 seconds later, and profiles 10 seconds of every 30.
SET client_min_messages = warning;
SELECT pprof_create_store();
CREATE TABLE origin AS SELECT date_trunc('minute', now()) - interval '10 min' AS origin;

SELECT count(pprof_ingest(pprof_set_duration(pprof_from_folded('main ' || cores * length, 'cpu', 'seconds'), length * interval '1 s'),
                          jsonb_build_object('pod', pod), origin + second * interval '1 s'))
FROM origin, (VALUES ('a', 1, 30, 0), ('b', 2, 10, 30)) AS pods (pod, cores, length, first), generate_series(first, 90, 30) AS second;
