-- The store: odd names, search paths, read-only roles and row security.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SET TimeZone = UTC;
SET DateStyle = ISO;
SET IntervalStyle = postgres;
CREATE ROLE regress_owner;
CREATE ROLE regress_reader;
SELECT current_database() AS database \gset
GRANT CREATE ON DATABASE :"database" TO regress_owner;
\set store 'we"ird''; DROP, $x'

-- An ordinary role owns a store whose name is SQL, under an empty search path.
SET ROLE regress_owner;
SET search_path = '';
CREATE TEMP TABLE series (trap int);
SELECT public.pprof_create_store(:'store');
UPDATE :"store".settings SET split_labels = '{tenant}';
SELECT public.pprof_ingest(public.heap(samples), '{"service_name": "''); DROP TABLE x; --\"\\"}', at, true, :'store')
FROM (VALUES ('a 0 1 {"tenant": "t1"} | secret 0 2 {"tenant": "t2"}', public.t('-2 days')),
             ('a 5 1 {"tenant": "t1"} | secret 9 2 {"tenant": "t2"}', now() - interval '1 min')) AS t (samples, at);
SHOW search_path;

-- Maintenance runs as the owner, whoever calls it.
RESET ROLE;
CALL public.pprof_maintain(:'store');
RESET search_path;
SELECT DISTINCT relowner::regrole FROM pg_class WHERE relnamespace = quote_ident(:'store')::regnamespace;
SELECT error_of($$SELECT pprof_create_store('$user')$$);

-- A role with only SELECT uses every view and query function.
GRANT USAGE ON SCHEMA :"store" TO regress_reader;
GRANT SELECT ON ALL TABLES IN SCHEMA :"store" TO regress_reader;
CREATE FUNCTION pg_temp.visible(store name) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
    name text;
    rows bigint;
BEGIN
    FOREACH name IN ARRAY '{services,profile_list,usage_by_minute,top_functions,discards,health,raw,sources}'::text[] LOOP
        EXECUTE format('SELECT count(*) FROM %I.%I', store, name) || CASE name WHEN 'usage_by_minute' THEN ' WHERE profiles > 0' ELSE '' END
        INTO rows;
        RETURN NEXT name || ': ' || rows;
    END LOOP;
    RETURN NEXT shown(pprof_query('memory', NULL, NULL, store)) || ', ' || shown(pprof_query_tree('memory', NULL, t('-1 day'), store));
    RETURN QUERY SELECT string_agg(labels || jsonb_build_object('value', value) #>> '{}', ' ')
                 FROM pprof_timeline('memory', NULL, NULL, NULL, 'alloc_space', group_by => '{tenant}', store => store);
    RETURN QUERY SELECT string_agg(v, ' ') FROM pprof_label_values('tenant', store => store) AS v;
END $$;
SET ROLE regress_reader;
BEGIN READ ONLY;
SELECT pg_temp.visible(:'store');
COMMIT;

-- It cannot write.
SELECT left(error_of(format(statement, :'store')), 5) FROM unnest(ARRAY[
    $$SELECT pprof_ingest(cpu('a 1'), '{}', store => %L)$$, $$SELECT pprof_delete('{}', NULL, NULL, %L)$$,
    $$CALL pprof_maintain(%L)$$, $$SELECT pprof_schedule(%L)$$, $$DELETE FROM %I.raw$$]) AS statement;

-- A policy on series holds through views, queries and tables, the baselines and the partitions too.
SET ROLE regress_owner;
ALTER TABLE :"store".series ENABLE ROW LEVEL SECURITY;
CREATE POLICY one_tenant ON :"store".series USING (labels ->> 'tenant' = 't1');
SET ROLE regress_reader;
SELECT pg_temp.visible(:'store');
SELECT DISTINCT pprof_functions(profile) FROM :"store".rollups;
SELECT 'raw_' || to_char(t('0'), 'YYYYMMDD') AS partition \gset
SELECT count(*) FROM :"store".:partition;

RESET ROLE;
SET client_min_messages = warning;
DROP OWNED BY regress_owner, regress_reader CASCADE;
DROP ROLE regress_owner, regress_reader;
