
-- A distributed store: its members' copies of its settings, owners, retentions and symbols
--
-- A trigger makes them in the transaction that changes the store's.  So that needs every worker.

-- One member, or for NULL all.
CREATE OR REPLACE FUNCTION _pprof.recipients(store name, only_to integer) RETURNS SETOF integer
LANGUAGE pprof_store_sql STABLE ROWS 2
AS 'SELECT number FROM @store@.members WHERE number = only_to IS NOT FALSE ORDER BY number';

CREATE OR REPLACE FUNCTION _pprof.settings_part(store name, member integer, content jsonb) RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.check_folded_gauges(store, gauge_types,
                                      ARRAY(SELECT jsonb_array_elements_text(content -> 'gauge_types')))
    FROM @store@.settings;
    DELETE FROM @store@.settings;
    INSERT INTO @store@.settings SELECT * FROM jsonb_populate_record(NULL::@store@.settings, content);
$$;

-- Replaces the rules that have some ids, or for NULL all.
CREATE OR REPLACE FUNCTION _pprof.owners_part(store name, member integer, ids bigint[], content jsonb) RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.owners WHERE ids IS NULL;
    DELETE FROM @store@.owners WHERE id = ANY (ids);
    INSERT INTO @store@.owners OVERRIDING SYSTEM VALUE
    SELECT * FROM jsonb_populate_recordset(NULL::@store@.owners, content);
$$;

CREATE OR REPLACE FUNCTION _pprof.retentions_part(store name, member integer, content jsonb) RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.retentions;
    INSERT INTO @store@.retentions SELECT * FROM jsonb_populate_recordset(NULL::@store@.retentions, content);
$$;

-- Whether rules could give a series another service than the one that it was hashed by.
CREATE OR REPLACE FUNCTION _pprof.may_rename_services(rules jsonb) RETURNS boolean
LANGUAGE sql IMMUTABLE
RETURN EXISTS (SELECT FROM jsonb_array_elements(rules) AS rule
               WHERE lower(rule ->> 'action') = 'labelmap' OR rule ->> 'target_label' ~ '^service_name$|[$]');

-- Of settings, retentions or owners, and of those only some "ids" unless that is NULL.
-- The lock makes two changes take turns, and the later one copy both.
CREATE OR REPLACE FUNCTION _pprof.copy_table(store name, only_to integer, relation name, ids bigint[]) RETURNS void
LANGUAGE pprof_store_sql SET IntervalStyle = iso_8601 SET plan_cache_mode = force_custom_plan AS $$
    UPDATE @store@.members
    SET has_any_service = has_any_service OR (SELECT _pprof.may_rename_services(rules) FROM @store@.settings);
    SELECT CASE relation
        WHEN 'settings' THEN _pprof.settings_part(store, number, (SELECT to_jsonb(s) FROM @store@.settings s))
        WHEN 'retentions' THEN _pprof.retentions_part(store, number, (SELECT jsonb_agg(r) FROM @store@.retentions r))
        WHEN 'owners' THEN _pprof.owners_part(
            store, number, ids, (SELECT jsonb_agg(o) FROM @store@.owners o WHERE ids IS NULL OR id = ANY (ids))) END
    FROM _pprof.recipients(store, only_to) AS number;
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
    FROM _pprof.recipients(store, only_to) AS number
         LEFT JOIN @store@.symbols ON build_id = wanted AND stretch = place
    WHERE wanted IS NOT NULL OR NOT EXISTS (TABLE @store@.symbols)
$$;

CREATE OR REPLACE FUNCTION _pprof.copy_everything(store name, only_to integer) RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.copy_table(store, only_to, unnest('{settings, owners, retentions}'::name[]), NULL);
    SELECT _pprof.copy_symbols(store, only_to, build_id, stretch) FROM @store@.symbols;
$$;

-- Whoever may change a table may have it copied.  Only what the table really holds is, so a needless call is harmless.
CREATE OR REPLACE FUNCTION _pprof.copying(store name, relation name, ids bigint[], build_id text, stretch integer)
RETURNS void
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

CREATE OR REPLACE FUNCTION _pprof.copying_as_owner(
    store name, relation name, ids bigint[], build_id text, stretch integer)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT CASE relation WHEN 'symbols' THEN _pprof.copy_symbols(store, NULL, build_id, stretch)
                ELSE _pprof.copy_table(store, NULL, relation, ids) END
$$;

CREATE OR REPLACE FUNCTION _pprof.copy_to_members() RETURNS trigger
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF TG_TABLE_NAME = 'owners' AND TG_OP IN ('INSERT', 'DELETE') THEN
        PERFORM _pprof.copying(TG_TABLE_SCHEMA, TG_TABLE_NAME, ARRAY(SELECT id FROM changed), NULL, NULL);
    ELSIF TG_LEVEL = 'STATEMENT' THEN
        PERFORM _pprof.copying(TG_TABLE_SCHEMA, TG_TABLE_NAME, NULL, NULL, NULL);
    ELSE
        PERFORM _pprof.copying(TG_TABLE_SCHEMA, TG_TABLE_NAME, NULL, build_id, stretch)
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
    CREATE OR REPLACE TRIGGER copy_to_members AFTER UPDATE OR TRUNCATE ON @store@.owners
    EXECUTE FUNCTION _pprof.copy_to_members();
    CREATE OR REPLACE TRIGGER add_to_members AFTER INSERT ON @store@.owners REFERENCING NEW TABLE AS changed
    EXECUTE FUNCTION _pprof.copy_to_members();
    CREATE OR REPLACE TRIGGER delete_from_members AFTER DELETE ON @store@.owners REFERENCING OLD TABLE AS changed
    EXECUTE FUNCTION _pprof.copy_to_members();
    CREATE OR REPLACE TRIGGER copy_to_members AFTER INSERT OR UPDATE OR DELETE OR TRUNCATE ON @store@.retentions
    EXECUTE FUNCTION _pprof.copy_to_members();
    CREATE OR REPLACE TRIGGER copy_to_members AFTER INSERT OR UPDATE OR DELETE ON @store@.symbols
    FOR EACH ROW EXECUTE FUNCTION _pprof.copy_to_members();
    CREATE OR REPLACE TRIGGER empty_members AFTER TRUNCATE ON @store@.symbols
    EXECUTE FUNCTION _pprof.copy_to_members();
$$;
