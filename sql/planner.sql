-- Statistics and costs.
\pset format unaligned
\pset tuples_only on
\pset null NULL

-- ANALYZE counts NULLs and distinct profiles, under a domain and in an index too, and keeps no values.
CREATE DOMAIN capture AS pprof;
CREATE TABLE sampled AS
SELECT profile, profile::capture AS in_domain
FROM generate_series(1, 1000) AS i, pprof_from_folded(CASE WHEN i % 4 > 0 THEN 'a ' || i % 20 END) AS profile;
CREATE INDEX doubled ON sampled ((profile * 2));
ANALYZE sampled;
SELECT tablename, null_frac, n_distinct, avg_width BETWEEN 50 AND 200, most_common_freqs, correlation
FROM pg_stats WHERE tablename IN ('sampled', 'doubled') ORDER BY 1;

CREATE FUNCTION pg_temp.plan(query text) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
    plans jsonb;
BEGIN
    EXECUTE 'EXPLAIN (FORMAT JSON) ' || query INTO plans;
    RETURN plans #> '{0,Plan}';
END $$;

-- So 50 rows are expected to have one profile, and 15 groups in all.
SELECT pg_temp.plan($$SELECT FROM sampled WHERE profile = pprof_from_folded('a 1')$$) -> 'Plan Rows',
       pg_temp.plan('SELECT DISTINCT profile FROM sampled') -> 'Plan Rows';
DROP TABLE sampled;
DROP DOMAIN capture;

-- A table that was never analyzed counts as over a thousand rows.  Ordinary queries still stay below the JIT.
CREATE TABLE young (at timestamptz, profile pprof);
SELECT query FROM unnest(ARRAY[
    'SELECT pprof_total(pprof_delta(lag(profile) OVER (ORDER BY at), profile)) FROM young',
    'SELECT sum(d) FROM (SELECT pprof_delta(lag(profile) OVER (ORDER BY at), profile) FROM young) AS t (d)',
    'SELECT pprof_to_svg(pprof_compact(pprof_filter(profile * 2, ''main''))) FROM young',
    'SELECT profile::bytea, pprof_to_raw(profile), pprof_to_speedscope(profile) FROM young',
    'SELECT pprof_from_perf(at::text), pprof_import(at::text::bytea) FROM young',
    'SELECT at::date, sum(profile) - pprof_merge_tree(profile) FROM young GROUP BY 1',
    'SELECT labels, sum(s.profile) FROM young, pprof_split_by(profile, ''{k}'') AS s GROUP BY 1',
    'SELECT stack, sum(value) FROM young, pprof_samples(profile) GROUP BY 1 ORDER BY 2',
    'SELECT * FROM young, pprof_top(profile) ORDER BY flat',
    'SELECT at, f.* FROM young, pprof_flamegraph(profile) AS f',
    'SELECT DISTINCT profile FROM young']) AS query
WHERE (pg_temp.plan(query) -> 'Total Cost')::float8 >= (SELECT boot_val::float8 FROM pg_settings WHERE name = 'jit_above_cost');

-- Workers are chosen for a merge of 300 profiles, and not for one of 30.
ALTER TABLE young SET (parallel_workers = 2);
CREATE VIEW uses_workers AS
SELECT array_agg(pg_temp.plan(format('SELECT %s(profile) FROM young', merge))::text ~ 'Gather')
FROM unnest(ARRAY['sum', 'pprof_merge_tree']) AS merge;
INSERT INTO young SELECT NULL, pprof_from_folded('a 1') FROM generate_series(1, 30);
ANALYZE young;
TABLE uses_workers;
INSERT INTO young SELECT NULL, pprof_from_folded('a 1') FROM generate_series(1, 270);
ANALYZE young;
TABLE uses_workers;
DROP VIEW uses_workers;
DROP TABLE young;
