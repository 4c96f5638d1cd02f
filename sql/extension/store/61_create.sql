
-- The store: making and upgrading one
--
-- A new store is one of version 1, upgraded, so the two cannot differ.  The DDL is in ../layout.

CREATE OR REPLACE FUNCTION _pprof.try_to_lock_all(store name) RETURNS void
LANGUAGE pprof_store_sql SET lock_timeout = '200ms' AS $$
    LOCK @store@.upkeep, @store@.settings, @store@.sources, @store@.series, @store@.snapshots,
         @store@.coverage, @store@.raw, @store@.rollups IN ACCESS EXCLUSIVE MODE
$$;

CREATE OR REPLACE FUNCTION _pprof.lock_version(store name) RETURNS integer
LANGUAGE pprof_store_sql AS 'SELECT version FROM @store@.upkeep FOR UPDATE';

-- Readers of the views take their locks in any order, so this gives way rather than deadlock.
CREATE OR REPLACE FUNCTION _pprof.lock_store(store name) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    deadline timestamptz := clock_timestamp() + nullif(current_setting('lock_timeout')::interval, '0');
BEGIN
    LOOP
        BEGIN
            PERFORM _pprof.try_to_lock_all(store);
            RETURN;
        EXCEPTION WHEN lock_not_available OR deadlock_detected THEN
            IF clock_timestamp() > deadline THEN
                RAISE;
            END IF;
            PERFORM pg_sleep(0.2 * random());
        END;
    END LOOP;
END
$$;

-- Whoever gave the tables of a store away may have left these behind, and they must be replaced.
CREATE OR REPLACE FUNCTION _pprof.adopt_reports(store name) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    report regclass;
BEGIN
    FOR report IN SELECT oid FROM _pprof.relations(store) WHERE relowner <> _pprof.owner(store) LOOP
        EXECUTE format('ALTER VIEW %s OWNER TO %s', report, _pprof.owner(store)::regrole);
    END LOOP;
END
$$;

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
        PERFORM _pprof.adopt_reports(store);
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
    PERFORM _pprof.add_partitions(store, day) FROM _pprof.missing_partitions(store) AS day;
    RAISE NOTICE 'a role that dumps profile store "%" must own it, or have BYPASSRLS', store
    USING DETAIL = 'Its tables have row security, so that a policy on series holds for all of them.';
END
$$;
COMMENT ON FUNCTION pprof_create_store(name) IS
    'makes the schema of a store for continuous profiling';
