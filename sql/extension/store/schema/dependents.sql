
-- The store: what users have built on its tables of profile data
--
-- What is built on raw_unpacked or rollups_unpacked would miss any row that is packed.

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

-- What of the user's depends on a table, or on a partition of it.  A publication that has the dictionaries does not.
-- Nor does an internal trigger, of which Citus gives each table one, or that of members/divided_tables.sql.
CREATE OR REPLACE FUNCTION _pprof.dependents(store name, target regclass) RETURNS SETOF text
LANGUAGE sql STABLE
BEGIN ATOMIC
    WITH members (id) AS (SELECT target UNION SELECT relid FROM pg_partition_tree(target)),
    own (id) AS (SELECT oid FROM _pprof.relations(store))
    SELECT pg_describe_object('pg_class'::regclass, v, 0)
    FROM members, _pprof.views_on(store, id) AS v
    UNION
    SELECT pg_describe_object(classid, objid, 0)
    FROM members JOIN pg_depend ON refclassid = 'pg_class'::regclass AND refobjid = id
    WHERE CASE classid::regclass::text
        WHEN 'pg_proc' THEN true
        WHEN 'pg_trigger' THEN objid IN (SELECT oid FROM pg_trigger
                                         WHERE tgparentid = 0 AND NOT tgisinternal AND tgname <> 'is_divided')
        WHEN 'pg_constraint' THEN objid IN (SELECT oid FROM pg_constraint
                                            WHERE contype = 'f' AND conparentid = 0
                                              AND NOT (conrelid IN (TABLE own) AND confrelid IN (TABLE own)))
        WHEN 'pg_policy' THEN objid NOT IN (SELECT oid FROM pg_policy
                                            WHERE polrelid IN (TABLE own)
                                              AND polname IN ('visible_series', 'own_source', 'no_policy')) END
    UNION
    SELECT format('publication %I', pubname)
    FROM members JOIN pg_publication_tables ON id = _pprof.relation(schemaname, tablename)
    WHERE schemaname = store AND pubname NOT IN (
        SELECT pubname FROM pg_publication_tables WHERE schemaname = store AND tablename = 'dictionary_parts');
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
