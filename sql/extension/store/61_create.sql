
-- The store: making and upgrading one
--
-- A new store is one of version 1, upgraded, so the two cannot differ.  The DDL is in ../layout.

-- Every function reads upkeep first, so this waits for them all, and they for it.
CREATE OR REPLACE FUNCTION _pprof.lock_store(store name) RETURNS void
LANGUAGE pprof_store_sql AS 'LOCK @store@.upkeep IN ACCESS EXCLUSIVE MODE';

-- Apart from the lock, since parsing this takes a weaker one, on which two sessions would deadlock.
CREATE OR REPLACE FUNCTION _pprof.lock_version(store name) RETURNS integer
LANGUAGE pprof_store_sql AS 'SELECT version FROM @store@.upkeep FOR UPDATE';

-- The catalog tells, since two sessions that had both read upkeep would deadlock on locking it.
CREATE OR REPLACE FUNCTION _pprof.upgrade_if_old(store name) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    views _pprof.user_view[];
BEGIN
    IF _pprof.relation(store, 'raw_unpacked') IS NOT NULL THEN
        RETURN;
    END IF;
    PERFORM _pprof.lock_store(store);
    IF _pprof.lock_version(store) = 1 THEN
        views := _pprof.movable_views(store);
        PERFORM _pprof.make_version_2(store);
        PERFORM _pprof.make_views(store);
        PERFORM _pprof.grant_version_2(store);
        PERFORM _pprof.move_view(v) FROM unnest(views) AS v;
    END IF;
END
$$;

CREATE OR REPLACE FUNCTION pprof_upgrade_store(store name DEFAULT 'profiles') RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM _pprof.require_owner(store, 'upgrade');
    PERFORM _pprof.upgrade_if_old(store);
    PERFORM _pprof.enter(store);
END
$$;
COMMENT ON FUNCTION pprof_upgrade_store(name) IS 'gives a store of an earlier release today''s layout';

CREATE OR REPLACE FUNCTION pprof_create_store(store name DEFAULT 'profiles') RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM _pprof.check_name(store);
    IF _pprof.relation(store, 'upkeep') IS NOT NULL THEN
        PERFORM _pprof.check_store(store);
        PERFORM _pprof.check_version(store, greatest(_pprof.version(store), 2));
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

    PERFORM _pprof.make_version_1(store);
    PERFORM _pprof.fill_version_1(store);
    PERFORM _pprof.upgrade_if_old(store);
    PERFORM _pprof.add_partition(store, day) FROM _pprof.missing_partitions(store) AS day;
    RAISE NOTICE 'a role that dumps profile store "%" must own it, or have BYPASSRLS', store
    USING DETAIL = 'Its tables have row security, so that a policy on series holds for all of them.';
END
$$;
COMMENT ON FUNCTION pprof_create_store(name) IS
    'makes the schema of a store for continuous profiling';
