-- Makes a store with grants, a policy and a view, and fills it.  Any release can run this.
SET client_min_messages = warning;
SELECT pprof_create_store();
UPDATE profiles.settings SET split_labels = '{tenant}', raw_retention = '5 days', hourly_retention = '20 days';

GRANT USAGE ON SCHEMA profiles TO dashboards;
GRANT SELECT ON ALL TABLES IN SCHEMA profiles TO dashboards;
GRANT INSERT, UPDATE ON profiles.sources, profiles.series, profiles.snapshots, profiles.raw TO collectors;
-- An upgrade also leaves what was granted on raw with the table that has its rows.
SELECT format('GRANT INSERT, UPDATE ON %s TO collectors', inhparent::regclass)
FROM pg_inherits WHERE inhrelid = 'profiles.raw_default'::regclass \gexec
ALTER TABLE profiles.series ENABLE ROW LEVEL SECURITY;
CREATE POLICY one_pod ON profiles.series TO dashboards USING (labels ->> 'pod' = 'a');

CREATE SCHEMA own;
GRANT USAGE ON SCHEMA own TO PUBLIC;
CREATE FUNCTION own.cpu(amount int) RETURNS pprof LANGUAGE sql AS $$
    SELECT pprof_agg(ARRAY['main', name], amount, jsonb_build_object('tenant', tenant, 'k', name), 'cpu', 'nanoseconds')
    FROM (VALUES ('f', 'x'), ('g', 'y')) AS t (name, tenant) $$;
CREATE FUNCTION own.heap(amount int) RETURNS pprof LANGUAGE sql AS $$
    SELECT pprof_agg('{main,alloc}', amount, NULL, 'alloc_space', 'bytes') $$;
CREATE VIEW own.hours AS SELECT bucket, totals FROM profiles.rollups WHERE level = 'hour';
CREATE VIEW own.answers AS SELECT pprof_total(pprof_query('process_cpu')), count(*) FROM pprof_label_names();
SELECT date_trunc('day', now(), 'UTC') AS today \gset
SELECT format('CREATE FUNCTION own.day(n float8) RETURNS timestamptz RETURN timestamptz %L + n * interval ''24 hours''', :'today') \gexec

-- Of day -30 only the daily rollups stay, of day -10 the hourly ones too, and of day -2 everything.
-- Each pod has 2 * (1 + 2 + 4) of CPU a day, and allocates 10 + 10 after its baseline.
SELECT pprof_ingest(own.cpu(amount), jsonb_build_object('pod', pod), own.day(day + amount / 50.0))
FROM unnest('{a,b}'::text[]) AS pod, unnest('{-30,-10,-2}'::int[]) AS day, unnest('{1,2,4}'::int[]) AS amount;
SELECT pprof_ingest(own.heap(100 + 10 * n), jsonb_build_object('pod', pod), own.day(-2 + n / 100.0), true)
FROM unnest('{a,b}'::text[]) AS pod, generate_series(0, 2) AS n ORDER BY n;
SELECT pprof_ingest(pprof_from_folded('main;wait ' || 10 * n, 'goroutine'), jsonb_build_object('pod', n::text),
                    own.day(day) + minute * interval '1 minute')
FROM generate_series(1, 2) AS n, unnest('{-30,-10}'::int[]) AS day, generate_series(0, 30 * n - 1) AS minute;
CALL pprof_maintain();

-- Late rows, which are not rolled up.  CPU comes to 84 + 48.
SELECT pprof_ingest(own.cpu(8), '{"pod": "a"}', own.day(day)) FROM unnest('{-29.5,-9.5,-1.975}'::float8[]) AS day;
