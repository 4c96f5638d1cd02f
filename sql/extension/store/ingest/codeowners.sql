
-- The store: loading a CODEOWNERS file into the table owners

-- Loads take turns, or two of one service would both stay.  Queries do not wait.
CREATE OR REPLACE FUNCTION _pprof.lock_owners(store name) RETURNS void
LANGUAGE pprof_store_sql AS 'LOCK TABLE @store@.owners IN SHARE ROW EXCLUSIVE MODE';

CREATE OR REPLACE FUNCTION _pprof.unload_owners(store name, services text) RETURNS void
LANGUAGE pprof_store_sql AS 'DELETE FROM @store@.owners WHERE is_loaded AND service IS NOT DISTINCT FROM services';

-- In one statement, since each is copied to any members.
CREATE OR REPLACE FUNCTION _pprof.load_owners(store name, codeowners text, root text, services text)
RETURNS TABLE (owner text)
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.owners (priority, owner, file, service, is_loaded)
    SELECT priority, owner, file, services, true FROM _pprof.codeowners(codeowners, root)
    RETURNING owner
$$;

CREATE OR REPLACE FUNCTION pprof_load_owners(
    codeowners text, service text DEFAULT NULL, root text DEFAULT NULL, store name DEFAULT 'profiles')
RETURNS integer
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    services text := _pprof.quoted_pattern(service);
    loaded record;
BEGIN
    PERFORM _pprof.enter(store);
    IF codeowners IS NULL THEN
        RAISE null_value_not_allowed USING MESSAGE = 'codeowners must not be null';
    END IF;
    PERFORM _pprof.lock_owners(store);
    PERFORM _pprof.unload_owners(store, services);
    SELECT count(*) AS rules, bool_or(owner <> '') AS has_owner INTO loaded
    FROM _pprof.load_owners(store, codeowners, coalesce(root, ''), services);
    IF codeowners ~ '[^[:space:]]' AND loaded.has_owner IS NOT TRUE THEN
        RAISE invalid_parameter_value USING
            MESSAGE = 'the text names no owner, so it is not taken for CODEOWNERS',
            HINT = 'To remove the rules of an earlier load, load an empty file.';
    END IF;

    -- With too many rules, this fails now, and not every query later.
    PERFORM @extschema@.pprof_attribute(@extschema@.pprof_from_folded('a 1'), _pprof.owner_rules(store));
    RETURN loaded.rules;
END
$$;
COMMENT ON FUNCTION pprof_load_owners(text, text, text, name) IS
    'replaces the owners that a CODEOWNERS file gave, for one service or for all';
