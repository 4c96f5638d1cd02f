-- What "make explore" shows: an hour of three services, made of the recorded profiles in captures.
-- 25 minutes ago "api" was deployed.  Since then it takes longer to decode JSON, and leaks memory.
SET client_min_messages = warning;
SELECT pprof_create_store(), setseed(0.5);

CREATE TEMPORARY TABLE recorded AS
SELECT row_number() OVER (PARTITION BY service ORDER BY id) AS turn, service, part.profile
FROM captures c, pprof_split_by(pprof_set_labels(c.profile, '{"span_id": null, "region": null}'), '{service_name}') AS part,
     jsonb_extract_path_text(part.labels, 'service_name') AS service
WHERE pprof_type(c.profile) = 'process_cpu' AND service IS NOT NULL;

CREATE TEMPORARY TABLE moments AS
SELECT service, minute, replica, is_new, date_trunc('minute', now()) + minute * interval '1 min' AS at,
       jsonb_build_object('service_name', service, 'region', (ARRAY['eu-west', 'us-east'])[1 + replica % 2],
                          'version', CASE WHEN is_new THEN '2.4.0' ELSE '2.3.1' END,
                          'pod', format('%s-%s-%s', service, CASE WHEN is_new THEN 'f81c' ELSE '7d9b' END, replica)) AS labels
FROM (VALUES ('api', 3), ('web', 2), ('build', 1)) AS s (service, replicas), generate_series(1, replicas) AS replica,
     generate_series(-60, 0) AS minute, LATERAL (SELECT service = 'api' AND minute > replica - 27) AS d (is_new);

SELECT count(pprof_ingest(
    (profile + pprof_filter(profile, focus => '^encoding/json\.Unmarshal$') * (1.2 * is_new::integer))
        * (0.9 + 0.08 * sin(minute / 4.0) + 0.1 * random()), labels, at))
FROM moments JOIN recorded USING (service)
WHERE turn = 1 + abs(hashint4(minute * 10 + replica)) % 8;

WITH heap AS MATERIALIZED (
    SELECT pprof_compact(pprof_retype(profile, 'inuse_space', 'bytes'), 'lines', max_nodes => 2000) AS profile
    FROM captures WHERE pprof_type(profile) = 'memory' ORDER BY id DESC LIMIT 1)
SELECT count(pprof_ingest(
    profile * (0.95 + 0.1 * random())
        + pprof_from_folded('net/http.(*conn).serve;main.serve;main.(*orderCache).remember 1', 'inuse_space', 'bytes')
          * (is_new::integer * (minute + 27) * pprof_total(profile) / 30.0),
    labels || '{"__name__": "memory"}', at))
FROM moments, heap;

CALL pprof_maintain();
