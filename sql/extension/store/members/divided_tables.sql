
-- A distributed store: the tables that do not show its members' rows

-- Whether it is one of which each member has rows that the store's does not show.
CREATE OR REPLACE FUNCTION _pprof.is_divided(relation name, kind "char") RETURNS boolean
LANGUAGE sql IMMUTABLE
RETURN kind IN ('r', 'p')
   AND relation NOT IN ('series', 'settings', 'upkeep', 'owners', 'retentions', 'symbols', 'copied', 'members');

-- What of the user's would miss the members' rows, or not hold for them.  The table series shows them to views and
-- functions, and its policies hold, but only over the columns that a member has.
CREATE OR REPLACE FUNCTION _pprof.obstacles_to_members(store name) RETURNS SETOF text
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN QUERY
    SELECT _pprof.dependents(store, oid) FROM _pprof.relations(store) WHERE _pprof.is_divided(relname, relkind)
    UNION
    SELECT pg_describe_object(classid, objid, 0)
    FROM pg_depend LEFT JOIN pg_attribute ON (attrelid, attnum) = (refobjid, refobjsubid)
    WHERE refclassid = 'pg_class'::regclass AND refobjid = _pprof.relation(store, 'series')
      AND CASE classid::regclass::text
          WHEN 'pg_trigger' THEN objid IN (SELECT oid FROM pg_trigger WHERE NOT tgisinternal)
          WHEN 'pg_constraint' THEN objid IN (
              SELECT oid FROM pg_constraint
              WHERE contype IN ('c', 'f')
                AND NOT ARRAY[conrelid, confrelid] <@ ARRAY(SELECT oid FROM _pprof.relations(store)))
          WHEN 'pg_policy' THEN attname NOT IN (
              SELECT unnest(proargnames) FROM pg_proc WHERE oid = '_pprof.series_of_members'::regproc) END;
END
$$;

-- src/store/members/divided_tables.c says how this comes to be called.
CREATE OR REPLACE FUNCTION _pprof.refuse_divided(relation regclass) RETURNS boolean
AS 'MODULE_PATHNAME', 'pprof_refuse_divided' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

CREATE OR REPLACE FUNCTION _pprof.refuse_truncate() RETURNS trigger
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM _pprof.refuse_divided(TG_RELID);
    RETURN NULL;
END
$$;

-- Makes users' queries of them fail, and TRUNCATE, which is not planned.  ANALYZE has nothing to gather for these.
CREATE OR REPLACE FUNCTION _pprof.guard_divided_tables(store name) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    relation name;
BEGIN
    FOR relation IN SELECT relname FROM _pprof.relations(store) WHERE _pprof.is_divided(relname, relkind) LOOP
        EXECUTE format('CREATE STATISTICS IF NOT EXISTS %1$s ON (_pprof.refuse_divided(%2$L)) FROM %2$s;
                        ALTER STATISTICS %1$s SET STATISTICS 0;
                        CREATE OR REPLACE TRIGGER is_divided BEFORE TRUNCATE ON %2$s
                        EXECUTE FUNCTION _pprof.refuse_truncate()',
                       format('%I.%I', store, relation || '_is_divided'), _pprof.relation(store, relation));
    END LOOP;
END
$$;
