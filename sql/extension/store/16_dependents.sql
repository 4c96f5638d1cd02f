
-- The store: what users have built on its tables of profile data
--
-- raw and rollups are views from version 2 on, over tables that take their old rows.  What was
-- built on those follows the renamed table, and would miss any row that is kept elsewhere.

-- The views of the user's own that read a table.
CREATE OR REPLACE FUNCTION _pprof.views_on(store name, target regclass) RETURNS SETOF oid
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT r.ev_class FROM pg_depend d JOIN pg_rewrite r ON r.oid = d.objid
    WHERE d.classid = 'pg_rewrite'::regclass AND d.refclassid = 'pg_class'::regclass
      AND d.refobjid = target
    EXCEPT
    SELECT oid FROM _pprof.relations(store);
END;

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

-- What still depends on one of the renamed tables, or on a partition of it.
CREATE OR REPLACE FUNCTION _pprof.dependents(store name, target regclass) RETURNS SETOF text
LANGUAGE sql STABLE
BEGIN ATOMIC
    WITH members (id) AS (SELECT target UNION SELECT relid FROM pg_partition_tree(target))
    SELECT pg_describe_object('pg_class'::regclass, v, 0)
    FROM members, _pprof.views_on(store, id) AS v
    UNION
    SELECT pg_describe_object(classid, objid, 0)
    FROM members JOIN pg_depend ON refclassid = 'pg_class'::regclass AND refobjid = id
    WHERE CASE classid::regclass::text
        WHEN 'pg_proc' THEN true
        WHEN 'pg_trigger' THEN objid IN (SELECT oid FROM pg_trigger WHERE tgparentid = 0)
        WHEN 'pg_constraint' THEN objid IN (SELECT oid FROM pg_constraint
                                            WHERE contype = 'f' AND conparentid = 0)
        WHEN 'pg_policy' THEN objid NOT IN (SELECT oid FROM pg_policy
                                            WHERE polrelid = target AND polname = 'visible_series') END
    UNION
    SELECT format('publication %I', pubname)
    FROM members JOIN pg_publication_tables ON id = _pprof.relation(schemaname, tablename)
    WHERE schemaname = store;
END;

-- A role other than the owner may be let to delete, which makes rollups again, but never to pack.
CREATE OR REPLACE FUNCTION _pprof.may_pack(store name, level text) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN _pprof.may_act_as(_pprof.owner(store)) AND NOT EXISTS (SELECT FROM _pprof.dependents(
        store, _pprof.relation(store, CASE level WHEN 'raw' THEN 'raw_unpacked' ELSE 'rollups_unpacked' END)));
END
$$;

-- For the view health; NULL if nothing holds a table back.
CREATE OR REPLACE FUNCTION _pprof.unpacked_reason(store name) RETURNS text
LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp
RETURN (
    SELECT string_agg(format('%s stays unpacked because of %s', name, held_by), '; ')
    FROM unnest(ARRAY['raw', 'rollups']) AS name,
         LATERAL (SELECT string_agg(d, ', ' ORDER BY d)
                  FROM _pprof.dependents(store, _pprof.relation(store, name || '_unpacked')) AS d
         ) AS h (held_by)
    WHERE held_by IS NOT NULL);
