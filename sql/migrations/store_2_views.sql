
-- From a store of version 1 to version 2: what users have built on raw and rollups, which become views

-- A view of the user's, with the statement that defines it.
CREATE TYPE _pprof.user_view AS (owner oid, name text, definition text);

-- Whether some role reads a table through a view by its owner's rights, or under its owner's policy.
-- That would stop once the table is a view with security_invoker.
CREATE OR REPLACE FUNCTION _pprof.lends_rights(store name, view pg_class, target regclass)
RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
DECLARE
    has_policy boolean := (SELECT relrowsecurity FROM pg_class
                           WHERE oid = _pprof.relation(store, 'series'));
BEGIN
    IF EXISTS (SELECT FROM pg_options_to_table(view.reloptions)
               WHERE option_name = 'security_invoker' AND option_value::boolean) THEN
        RETURN false;
    ELSIF has_policy AND NOT pg_has_role(view.relowner, _pprof.owner(store), 'USAGE')
          AND NOT (SELECT rolbypassrls FROM pg_roles WHERE oid = view.relowner) THEN
        RETURN true;
    END IF;
    RETURN EXISTS (
        WITH RECURSIVE above (id) AS (
            SELECT view.oid UNION SELECT v FROM above, _pprof.views_on(store, id) AS v)
        SELECT FROM above JOIN pg_class c ON c.oid = id,
             LATERAL (SELECT coalesce(relacl, acldefault('r', relowner))
                      UNION ALL SELECT attacl FROM pg_attribute WHERE attrelid = id) AS on_what (acl),
             aclexplode(acl) AS a
        WHERE a.grantee <> view.relowner
          AND (a.grantee = 0 OR has_policy OR NOT has_table_privilege(a.grantee, target, 'SELECT')));
END
$$;

-- Taken before the tables are renamed, these definitions name what will then be the views.
CREATE OR REPLACE FUNCTION _pprof.movable_views(store name) RETURNS _pprof.user_view[]
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN ARRAY(
        SELECT (v.relowner, v.oid::regclass::text,
                format('CREATE OR REPLACE VIEW %s %s AS %s', v.oid::regclass,
                       'WITH (' || array_to_string(v.reloptions, ', ') || ')',
                       pg_get_viewdef(v.oid)))::_pprof.user_view
        FROM unnest(ARRAY[_pprof.relation(store, 'raw'), _pprof.relation(store, 'rollups')]) AS target,
             _pprof.views_on(store, target) AS id JOIN pg_class v ON v.oid = id
        WHERE v.relkind = 'v' AND v.relpersistence <> 't'
        GROUP BY v.oid, v.relowner, v.reloptions
        -- One that asks the catalog about the table, as for its size, is right where it is.
        HAVING NOT bool_or(_pprof.lends_rights(store, v, target) OR strpos(
            pg_get_viewdef(v.oid), quote_literal(target::text) || '::regclass') > 0));
END
$$;

CREATE OR REPLACE FUNCTION _pprof.move_view(view _pprof.user_view) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM _pprof.execute_as(view.owner, view.definition);
EXCEPTION WHEN syntax_error_or_access_rule_violation OR feature_not_supported THEN
    RAISE WARNING 'could not redefine the view %: %', view.name, SQLERRM
    USING HINT = 'It goes on working, and the table that it reads stays unpacked until it is redefined.';
END
$$;

-- Gives a new table or view the grants of an old one; or only those of some privileges on all of it.
CREATE OR REPLACE FUNCTION _pprof.copy_grants(
    store name, old_name name, new_name name, privileges text[] DEFAULT NULL)
RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    granted record;
BEGIN
    FOR granted IN
        SELECT a.*, on_what.column_list
        FROM pg_class c,
             LATERAL (SELECT '', relacl
                      UNION ALL
                      SELECT format('(%I)', attname), attacl FROM pg_attribute
                      WHERE attrelid = c.oid AND NOT attisdropped AND privileges IS NULL
                        AND attname IN (SELECT attname FROM pg_attribute
                                        WHERE attrelid = _pprof.relation(store, new_name))
             ) AS on_what (column_list, acl),
             aclexplode(on_what.acl) AS a
        WHERE c.oid = _pprof.relation(store, old_name) AND a.grantee <> c.relowner
          AND (privileges IS NULL OR a.privilege_type = ANY (privileges))
    LOOP
        EXECUTE format('GRANT %s %s ON %I.%I TO %s %s', granted.privilege_type, granted.column_list,
                       store, new_name, _pprof.grantee_name(granted.grantee),
                       CASE WHEN granted.is_grantable THEN 'WITH GRANT OPTION' END);
    END LOOP;
END
$$;

-- Gives whoever may delete rows what that now takes.  "privileges" is a format of the store's name.
CREATE OR REPLACE FUNCTION _pprof.grant_to_deleters(store name, privileges text) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    deleter oid;
BEGIN
    FOR deleter IN
        SELECT DISTINCT grantee FROM _pprof.relations(store), aclexplode(relacl)
        WHERE relname IN ('raw', 'rollups') AND privilege_type = 'DELETE' AND grantee <> relowner
    LOOP
        EXECUTE format('GRANT %s TO %s', format(privileges, store), _pprof.grantee_name(deleter));
    END LOOP;
END
$$;

-- Whoever could write a packed row could read any dictionary through it, so nobody is let to.
CREATE OR REPLACE FUNCTION _pprof.grant_version_2(store name) RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.copy_grants(store, 'raw_unpacked', 'raw'),
           _pprof.copy_grants(store, 'rollups_unpacked', 'rollups'),
           _pprof.copy_grants(store, 'sources', 'baselines', '{SELECT, DELETE}'),
           _pprof.copy_grants(store, 'raw_unpacked', '_raw', '{SELECT}'),
           _pprof.copy_grants(store, 'snapshots', '_pieces', '{SELECT}'),
           _pprof.copy_grants(store, 'raw_unpacked', 'raw_packed', '{SELECT, DELETE}'),
           _pprof.copy_grants(store, 'rollups_unpacked', 'rollups_packed', '{SELECT, DELETE}'),
           _pprof.copy_grants(store, 'raw_unpacked', 'dictionaries', '{SELECT}'),
           _pprof.copy_grants(store, 'raw_unpacked', 'dictionary_parts', '{SELECT}'),
           _pprof.copy_grants(store, 'raw_unpacked', 'symbols', '{SELECT}'),
           _pprof.copy_grants(store, 'raw_unpacked', 'missing_symbols', '{SELECT}');
    SELECT _pprof.grant_to_deleters(store, 'UPDATE (has_lost_rows, needs_scrub) ON %I.dictionaries'),
           _pprof.grant_to_deleters(store, 'DELETE ON %I.baselines');
$$;
