
-- A distributed store: its members' copies of its settings, owners, retentions and symbols
--
-- A trigger makes them in the transaction that changes the store's.  So that needs every worker.

CREATE OR REPLACE FUNCTION _pprof.write_settings(store name, new_settings jsonb, new_owners jsonb, new_retentions jsonb)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.check_folded_gauges(store, gauge_types,
                                      ARRAY(SELECT jsonb_array_elements_text(new_settings -> 'gauge_types')))
    FROM @store@.settings;
    DELETE FROM @store@.settings;
    DELETE FROM @store@.owners;
    DELETE FROM @store@.retentions;
    INSERT INTO @store@.settings SELECT * FROM jsonb_populate_record(NULL::@store@.settings, new_settings);
    INSERT INTO @store@.owners SELECT * FROM jsonb_populate_recordset(NULL::@store@.owners, new_owners);
    INSERT INTO @store@.retentions SELECT * FROM jsonb_populate_recordset(NULL::@store@.retentions, new_retentions);
$$;

CREATE OR REPLACE FUNCTION _pprof.settings_part(
    store name, member integer, new_settings jsonb, new_owners jsonb, new_retentions jsonb)
RETURNS void
LANGUAGE pprof_store_sql AS 'SELECT _pprof.write_settings(store, new_settings, new_owners, new_retentions)';

-- Whether rules could give a series another service than the one that it was hashed by.
CREATE OR REPLACE FUNCTION _pprof.may_rename_services(rules jsonb) RETURNS boolean
LANGUAGE sql IMMUTABLE
RETURN EXISTS (SELECT FROM jsonb_array_elements(rules) AS rule
               WHERE lower(rule ->> 'action') = 'labelmap' OR rule ->> 'target_label' ~ '^service_name$|[$]');

-- To one member, or for NULL to all.  The lock makes two changes take turns, and the later one copy both.
CREATE OR REPLACE FUNCTION _pprof.copy_settings(store name, only_to integer) RETURNS void
LANGUAGE pprof_store_sql SET IntervalStyle = iso_8601 AS $$
    UPDATE @store@.members
    SET has_any_service = has_any_service OR (SELECT _pprof.may_rename_services(rules) FROM @store@.settings);
    SELECT _pprof.settings_part(store, number, (SELECT to_jsonb(s) FROM @store@.settings s),
                                (SELECT jsonb_agg(o) FROM @store@.owners o),
                                (SELECT jsonb_agg(r) FROM @store@.retentions r))
    FROM (SELECT number FROM @store@.members WHERE number = only_to IS NOT FALSE ORDER BY number) AS m;
$$;

-- Replaces one range, which may be NULL; or with no build id, removes all.
CREATE OR REPLACE FUNCTION _pprof.symbols_part(
    store name, member integer, wanted text, place integer, file text, start bigint, "limit" bigint, has_lines boolean,
    content pprof, added_by name, added_at timestamptz)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.symbols WHERE wanted IS NULL;
    DELETE FROM @store@.symbols WHERE build_id = wanted AND stretch = place;
    INSERT INTO @store@.symbols
    SELECT wanted, place, file, start, "limit", has_lines, content, added_by, added_at WHERE content IS NOT NULL;
$$;

CREATE OR REPLACE FUNCTION _pprof.copy_symbols(store name, only_to integer, wanted text, place integer) RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.symbols_part(store, number, wanted, place, file, start, "limit", has_lines, symbols,
                               added_by, added_at)
    FROM (SELECT number FROM @store@.members WHERE number = only_to IS NOT FALSE ORDER BY number) AS m
         LEFT JOIN @store@.symbols ON build_id = wanted AND stretch = place
    WHERE wanted IS NOT NULL OR NOT EXISTS (TABLE @store@.symbols)
$$;

CREATE OR REPLACE FUNCTION _pprof.copy_everything(store name, only_to integer) RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.copy_settings(store, only_to);
    SELECT _pprof.copy_symbols(store, only_to, build_id, stretch) FROM @store@.symbols;
$$;

-- Whoever may change a table may have it copied.  Only what the table really holds is, so a needless call is harmless.
CREATE OR REPLACE FUNCTION _pprof.copying(store name, of_symbols boolean, build_id text, stretch integer) RETURNS void
AS 'MODULE_PATHNAME', 'pprof_lend_rights' LANGUAGE c;

CREATE OR REPLACE FUNCTION _pprof.admit_to_copying(store name) RETURNS regclass
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM _pprof.check_store(store);
    IF NOT EXISTS (SELECT FROM _pprof.relations(store)
                   WHERE relname IN ('settings', 'owners', 'retentions', 'symbols')
                     AND (has_any_column_privilege(oid, 'INSERT, UPDATE')
                          OR has_table_privilege(oid, 'DELETE, TRUNCATE'))) THEN
        PERFORM _pprof.require_owner(store, 'change the members of');
    END IF;
    RETURN _pprof.relation(store, 'series');
END
$$;

CREATE OR REPLACE FUNCTION _pprof.copying_as_owner(store name, of_symbols boolean, build_id text, stretch integer)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT CASE WHEN of_symbols THEN _pprof.copy_symbols(store, NULL, build_id, stretch)
                ELSE _pprof.copy_settings(store, NULL) END
$$;

CREATE OR REPLACE FUNCTION _pprof.copy_to_members() RETURNS trigger
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF TG_LEVEL = 'STATEMENT' THEN
        PERFORM _pprof.copying(TG_TABLE_SCHEMA, TG_TABLE_NAME = 'symbols', NULL, NULL);
    ELSE
        PERFORM _pprof.copying(TG_TABLE_SCHEMA, true, build_id, stretch)
        FROM (SELECT OLD.build_id, OLD.stretch UNION SELECT NEW.build_id, NEW.stretch) AS changed (build_id, stretch)
        WHERE build_id IS NOT NULL;
    END IF;
    RETURN NULL;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.make_copying_triggers(store name) RETURNS void
LANGUAGE pprof_store_sql AS $$
    CREATE OR REPLACE TRIGGER copy_to_members AFTER UPDATE OR INSERT ON @store@.settings
    EXECUTE FUNCTION _pprof.copy_to_members();
    CREATE OR REPLACE TRIGGER copy_to_members AFTER INSERT OR UPDATE OR DELETE OR TRUNCATE ON @store@.owners
    EXECUTE FUNCTION _pprof.copy_to_members();
    CREATE OR REPLACE TRIGGER copy_to_members AFTER INSERT OR UPDATE OR DELETE OR TRUNCATE ON @store@.retentions
    EXECUTE FUNCTION _pprof.copy_to_members();
    CREATE OR REPLACE TRIGGER copy_to_members AFTER INSERT OR UPDATE OR DELETE ON @store@.symbols
    FOR EACH ROW EXECUTE FUNCTION _pprof.copy_to_members();
    CREATE OR REPLACE TRIGGER empty_members AFTER TRUNCATE ON @store@.symbols
    EXECUTE FUNCTION _pprof.copy_to_members();
$$;
