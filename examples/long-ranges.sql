-- The store that docs/long-ranges.md reads: two pods, 30 days ago, of which only rollups are left.
-- Every 10 minutes, each sends its heap and a CPU profile of 10 seconds.
SET client_min_messages = warning;
SELECT pprof_create_store();
CREATE TABLE day AS SELECT date_trunc('day', now(), 'UTC') - interval '720 hours' AS day;

SELECT count(pprof_ingest(profile, jsonb_build_object('pod', pod), day + minute * interval '1 min'))
FROM day, (VALUES ('a', 110, 100, 1), ('b', 20, 60, 2)) AS pods (pod, last, bytes, cores),
     generate_series(0, last, 10) AS minute,
     LATERAL (VALUES (pprof_from_folded('main ' || bytes, 'inuse_space', 'bytes')),
                     (pprof_set_duration(pprof_from_folded('main ' || 10 * cores, 'cpu', 'seconds'), '10 s'))
     ) AS t (profile);
CALL pprof_maintain();

-- As if they had arrived on time.  Profiles that are loaded late keep their labels for raw_retention.
UPDATE profiles.snapshots SET arrived_at = at;
