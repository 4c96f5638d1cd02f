
-- Upgrading a store: each _pprof.migrate_to_N in turn, and then today's policies and views
--
-- It all happens under locks that stop the store, so a migration reads no table of profile data.
-- What takes longer is left to maintenance, as in store_3.sql.

-- Readers of the views take their locks in any order, so this gives way rather than deadlock.
-- It starts with the tables that every call takes first.
-- A view is locked by a change that changes nothing, since LOCK would take the catalogs that it reads.
CREATE OR REPLACE FUNCTION _pprof.lock_store(store name, patience interval) RETURNS void
LANGUAGE plpgsql SET lock_timeout = '200ms' AS $$
DECLARE
    deadline timestamptz := clock_timestamp() + nullif(patience, '0');
    entrances name[] := CASE WHEN _pprof.is_member(store) THEN '{members, settings}' ELSE '{upkeep}' END;
BEGIN
    LOOP
        BEGIN
            PERFORM _pprof.execute_as(relowner, format(
                CASE relkind WHEN 'v' THEN 'ALTER VIEW %s OWNER TO CURRENT_USER'
                             ELSE 'LOCK %s IN ACCESS EXCLUSIVE MODE' END, oid::regclass))
            FROM _pprof.relations(store) WHERE relowner = _pprof.owner(store)
            ORDER BY array_position(entrances, relname);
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

CREATE OR REPLACE FUNCTION _pprof.lock_version(store name) RETURNS integer
LANGUAGE pprof_store_sql AS 'SELECT version FROM @store@.upkeep FOR UPDATE';

CREATE OR REPLACE FUNCTION _pprof.note_upgrade(store name) RETURNS void
LANGUAGE pprof_store_sql AS 'UPDATE @store@.upkeep SET version = _pprof.latest_version()';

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

CREATE OR REPLACE FUNCTION _pprof.upgrade(store name, from_version integer) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    views _pprof.user_view[] := CASE from_version WHEN 1 THEN _pprof.movable_views(store) END;
BEGIN
    PERFORM _pprof.adopt_reports(store);
    PERFORM _pprof.note_upgrade(store);
    FOR version IN from_version + 1 .. _pprof.latest_version() LOOP
        EXECUTE format('SELECT _pprof.migrate_to_%s($1)', version) USING store;
    END LOOP;
    PERFORM _pprof.make_policies(store);
    PERFORM _pprof.make_views(store);
    IF from_version = 1 THEN
        PERFORM _pprof.grant_version_2(store);
        PERFORM _pprof.move_view(v) FROM unnest(views) AS v;
    END IF;
    PERFORM _pprof.grant_version_3(store) WHERE from_version < 3;
    PERFORM _pprof.start_converting(store) WHERE _pprof.unconverted_from(store) IS NOT NULL;
END
$$;

-- The error lets go of the lock that reading the version takes, on which two upgrades would deadlock.
CREATE OR REPLACE FUNCTION _pprof.upgrade_if_old(store name) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM _pprof.check_version(store, _pprof.version(store));
EXCEPTION WHEN object_not_in_prerequisite_state THEN
    PERFORM _pprof.lock_store(store, current_setting('lock_timeout')::interval);
    PERFORM _pprof.upgrade(store, version) FROM _pprof.lock_version(store) AS version
    WHERE version < _pprof.latest_version();
END
$$;

CREATE OR REPLACE FUNCTION pprof_upgrade_store(store name DEFAULT 'profiles') RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM _pprof.require_owner(store, 'upgrade');
    PERFORM _pprof.upgrade_if_old(store);
END
$$;
COMMENT ON FUNCTION pprof_upgrade_store(name) IS 'gives a store of an earlier release today''s layout';
