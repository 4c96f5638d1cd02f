
-- The store: making one

CREATE OR REPLACE FUNCTION pprof_create_store(store name DEFAULT 'profiles') RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM _pprof.check_name(store);
    IF _pprof.relation(store, 'upkeep') IS NOT NULL THEN
        PERFORM _pprof.check_store(store);
        PERFORM _pprof.check_version(store, greatest(_pprof.version(store), _pprof.latest_version()));
        RAISE NOTICE 'profile store "%" already exists, skipping', store;
        RETURN;
    ELSIF to_regnamespace(quote_ident(store)) IS NULL THEN
        EXECUTE format('CREATE SCHEMA %I', store);
    ELSIF NOT has_schema_privilege(store, 'CREATE') THEN
        RAISE insufficient_privilege
            USING MESSAGE = format('permission denied for schema %s', store);
    ELSIF EXISTS (SELECT FROM _pprof.relations(store)) THEN
        RAISE duplicate_table USING MESSAGE = format(
            'relation "%s" already exists', (SELECT min(relname::text) FROM _pprof.relations(store)));
    END IF;

    PERFORM _pprof.make_tables(store);
    PERFORM _pprof.fill_tables(store);
    PERFORM _pprof.make_policies(store);
    PERFORM _pprof.make_views(store);
    PERFORM _pprof.add_partition(store, prefix, day) FROM _pprof.missing_partitions(store);
    RAISE NOTICE 'a role that dumps profile store "%" must own it, or have BYPASSRLS', store
    USING DETAIL = 'Its tables have row security, so that a policy on series holds for all of them.';
END
$$;
COMMENT ON FUNCTION pprof_create_store(name) IS
    'makes the schema of a store for continuous profiling';
