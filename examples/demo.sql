-- What "make demo" shows, once the table captures is loaded.
\pset footer off
SET client_min_messages = warning;

CREATE VIEW commonest AS
WITH kinds AS (SELECT id, pprof_type(profile) || (pprof_info(profile)).sample_types AS kind FROM captures)
SELECT c.* FROM captures c JOIN kinds USING (id) WHERE kind = (SELECT mode() WITHIN GROUP (ORDER BY kind) FROM kinds);
CREATE TABLE merged AS SELECT pprof_merge(profile) AS profile FROM commonest;

\echo '== What was loaded'
SELECT pprof_type(profile) AS type, count(*) AS files, sum((pprof_info(profile)).samples) AS samples,
       pg_size_pretty(sum(pg_column_size(profile))) AS stored
FROM captures GROUP BY 1 ORDER BY 2 DESC, 1;

\echo '== The commonest type, merged: its totals and hottest functions'
SELECT t.* FROM merged, pprof_totals(profile) AS t;
SELECT left(name, 70) AS name, flat, round(flat_pct::numeric, 1) AS flat_pct, cum, round(cum_pct::numeric, 1) AS cum_pct
FROM merged, pprof_top(profile) LIMIT 8;

\echo '== The call site of the heaviest stack'
SELECT left(stack[cardinality(stack)], 50) AS function, c.*
FROM merged, LATERAL (SELECT stack FROM pprof_stacks(profile) LIMIT 1) AS s, pprof_callsite(profile, stack) AS c;

\echo '== Split by a label'
SELECT labels, pprof_total(part.profile) AS total
FROM merged m, pprof_split_by(m.profile, ARRAY(
    SELECT key FROM pprof_labels(m.profile) GROUP BY key HAVING count(*) BETWEEN 2 AND 10 ORDER BY key LIMIT 1)) AS part
ORDER BY total DESC;

\echo '== Bytes allocated between heap snapshots'
SELECT file, pprof_duration(delta) AS over, pg_size_pretty(pprof_total(delta, 'alloc_space')) AS allocated
FROM (SELECT file, pprof_delta(lag(profile) OVER (ORDER BY taken_at), profile) AS delta
      FROM captures WHERE (pprof_info(profile)).sample_types = '{alloc_objects,alloc_space,inuse_objects,inuse_space}') AS d
WHERE delta IS NOT NULL LIMIT 8;

\echo '== Raw text, and back'
SELECT length(raw) AS characters, pprof_total(pprof_from_raw(raw)) AS total FROM merged, pprof_to_raw(profile) AS raw;

\echo '== The store: the same files replayed a day apart, rolled up, and charted'
SELECT FROM pprof_create_store() \gset
SELECT sum(pprof_ingest(profile, '{"__name__": "demo"}', now() - age * interval '1 day', cumulative => false)) AS stored
FROM (SELECT profile, row_number() OVER (ORDER BY taken_at DESC) AS age FROM commonest) AS c \gset
CALL pprof_maintain();
SELECT "time"::date AS day, value, unit, round(rate::numeric, 2) AS rate, profiles
FROM pprof_timeline('demo', now() - interval '9 days', now(), '1 day');
