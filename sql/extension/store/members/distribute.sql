
-- A distributed store: making its members, and giving them to Citus
--
-- Each step is a transaction, and the members *open* together in the last.  So the store works throughout, and a call
-- that was cut short goes on where it stopped.  Two calls take turns.

CREATE OR REPLACE FUNCTION _pprof.member_list(store name) RETURNS TABLE (number integer, schema name, is_open boolean)
LANGUAGE pprof_store_sql STABLE AS 'SELECT number, schema, is_open FROM @store@.members ORDER BY number';

CREATE OR REPLACE FUNCTION _pprof.check_distribution(store name, members integer) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    made record;
BEGIN
    PERFORM _pprof.require_owner(store, 'distribute');
    PERFORM _pprof.upgrade_if_old(store);
    SELECT count(*), bool_or(is_open) AS are_open INTO made FROM _pprof.member_list(store);
    IF members IS NULL OR members NOT BETWEEN 1 AND 255 THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('a store can have from 1 to 255 members, not %s', coalesce(members::text, 'null'));
    ELSIF octet_length(store) > 52 THEN
        RAISE name_too_long USING
            MESSAGE = format('the name "%s" leaves no room for those of its members', store),
            HINT = 'Rename its schema to at most 52 bytes.';
    ELSIF members < made.count OR members > made.count AND made.are_open THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('profile store "%s" has %s members, which cannot change', store, made.count),
            HINT = format('To give them to Citus, run CALL pprof_distribute_store(%s, %L).', made.count, store);
    ELSIF _pprof.is_subscriber(store) OR EXISTS (SELECT FROM _pprof.publications(store)) THEN
        RAISE object_not_in_prerequisite_state USING
            MESSAGE = format('profile store "%s" is replicated, which its members would not be', store);
    ELSIF made.are_open IS NOT TRUE AND EXISTS (SELECT FROM _pprof.obstacles_to_members(store)) THEN
        RAISE object_not_in_prerequisite_state USING
            MESSAGE = format('what is built on the tables of profile store "%s" would miss its members'' rows', store),
            DETAIL = (SELECT string_agg(what, E'\n' ORDER BY what) FROM _pprof.obstacles_to_members(store) AS what),
            HINT = 'Drop it, or build it on the store''s views.';
    END IF;
END
$$;

-- No reader or writer waits for this.
CREATE OR REPLACE FUNCTION _pprof.lock_members(store name) RETURNS void
LANGUAGE pprof_store_sql AS 'LOCK @store@.members IN SHARE UPDATE EXCLUSIVE MODE';

-- Starts a step's transaction.  A call for another number of members may have had a turn since the last.
CREATE OR REPLACE PROCEDURE _pprof.take_turn(store name, members integer)
LANGUAGE plpgsql AS $$
BEGIN
    COMMIT;
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    PERFORM _pprof.lock_members(store);
    PERFORM _pprof.check_distribution(store, members);
END
$$;

-- Citus takes no trigger and no policy with a subquery, and moves no sequence.  With row security but no policy, a
-- table shows nothing to a role that has somehow been granted it.
CREATE OR REPLACE FUNCTION _pprof.make_member_tables(schema name, number integer) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    own regclass;
BEGIN
    PERFORM _pprof.make_tables(schema);
    PERFORM _pprof.fill_tables(schema);
    EXECUTE format('DROP TRIGGER keep_folded_gauges ON %1$I.settings; DROP POLICY no_joint_series ON %1$I.series;
                    DROP SEQUENCE %1$I.live_series_bound; ALTER TABLE %1$I.owners ALTER id DROP IDENTITY', schema);
    FOR own IN SELECT _pprof.relation(schema, unnest('{sources, series, snapshots, dictionaries}'::name[])) LOOP
        EXECUTE format('ALTER TABLE %s ALTER id DROP IDENTITY, ALTER id SET DEFAULT _pprof.new_id(%s)', own, number);
    END LOOP;
    FOR own IN SELECT oid FROM _pprof.relations(schema) LOOP
        PERFORM _pprof.seal_partition(own);
    END LOOP;
    PERFORM _pprof.make_views(schema);
END
$$;

-- The lock holds back a change that would be copied to the members before this one.
CREATE OR REPLACE FUNCTION _pprof.fill_member(store name, number integer, schema name) RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.make_member_tables(schema, number);
    LOCK @store@.settings, @store@.owners, @store@.retentions, @store@.symbols IN SHARE MODE;
    INSERT INTO @store@.members (number, schema) VALUES (number, schema);
    SELECT _pprof.copy_everything(store, number);
$$;

CREATE OR REPLACE FUNCTION _pprof.add_member(store name, number integer) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    schema name := format('%s_member_%s', store, number);
BEGIN
    IF _pprof.schema_of_member(store, number) IS NOT NULL THEN
        RETURN;
    ELSIF to_regnamespace(quote_ident(schema)) IS NOT NULL THEN
        RAISE duplicate_schema USING
            MESSAGE = format('schema "%s" already exists', schema),
            HINT = 'If it is left from a store that was dropped, drop it too. Otherwise rename this store''s schema.';
    END IF;
    EXECUTE format('CREATE SCHEMA %I AUTHORIZATION %s', schema, _pprof.owner(store)::regrole);
    PERFORM _pprof.fill_member(store, number, schema);
END
$$;

CREATE OR REPLACE FUNCTION _pprof.has_citus_workers() RETURNS boolean
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF to_regclass('pg_catalog.pg_dist_node') IS NULL THEN
        RETURN false;
    END IF;
    RETURN EXISTS (SELECT FROM pg_dist_node WHERE groupid <> 0 AND isactive AND shouldhaveshards);
END
$$;

-- The member may be in use, and Citus would take its locks one by one, and deadlock.  It also leaves a copy of the
-- rows here, which no retention or deletion would reach.
CREATE OR REPLACE FUNCTION _pprof.give_to_citus(store name, number integer) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET client_min_messages = error AS $$
DECLARE
    schema name := _pprof.schema_of_member(store, number);
BEGIN
    IF NOT _pprof.has_citus_workers() THEN
        RETURN;
    ELSIF NOT EXISTS (SELECT FROM pg_dist_schema WHERE schemaid = quote_ident(schema)::regnamespace) THEN
        PERFORM _pprof.lock_store(schema, current_setting('lock_timeout')::interval);
        PERFORM citus_schema_distribute(quote_ident(schema)::regnamespace);
        PERFORM truncate_local_data_after_distributing_table(oid) FROM _pprof.relations(schema)
        WHERE relkind IN ('r', 'p');
    END IF;
END
$$;

-- The lock waits for every ingest that has chosen the store itself, so that a source is whole when it is handed over.
CREATE OR REPLACE FUNCTION _pprof.open_members(store name) RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.lock_store(store, current_setting('lock_timeout')::interval);
    SELECT _pprof.make_distributed_views(store), _pprof.guard_divided_tables(store);
    UPDATE @store@.members SET is_open = true;
$$;

CREATE OR REPLACE FUNCTION _pprof.finish_distribution(store name) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF NOT (SELECT bool_and(is_open) FROM _pprof.member_list(store)) THEN
        PERFORM _pprof.open_members(store);
    END IF;
    PERFORM @extschema@.pprof_schedule(store) WHERE _pprof.is_scheduled(store);
    IF NOT _pprof.has_citus_workers() THEN
        RAISE NOTICE 'the members of profile store "%" are on this server, which has no Citus workers', store
        USING HINT = 'Once it has some, call pprof_distribute_store again.';
    END IF;
END
$$;

-- A procedure that commits can have no SET clause, so this one uses no operator and no bare name.
CREATE OR REPLACE PROCEDURE pprof_distribute_store(members integer DEFAULT 16, store name DEFAULT 'profiles')
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM _pprof.check_distribution(store, members);
    PERFORM _pprof.make_copying_triggers(store);
    FOR number IN 1..members LOOP
        CALL _pprof.take_turn(store, members);
        PERFORM _pprof.add_member(store, number);
        CALL _pprof.take_turn(store, members);
        PERFORM _pprof.give_to_citus(store, number);
    END LOOP;
    CALL _pprof.take_turn(store, members);
    PERFORM _pprof.finish_distribution(store);
END
$$;
COMMENT ON PROCEDURE pprof_distribute_store(integer, name) IS
    'spreads a store''s services over members, and those over the workers of Citus';
