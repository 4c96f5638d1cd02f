
-- The store: who may read and write
--
-- A writer is a role that may insert the column series.labels.  That alone adds no row, since the
-- other columns must not be null; but it admits the role to pprof_ingest, and lets it ask what the
-- policies on series allow.

CREATE OR REPLACE FUNCTION pprof_grant(role name, access text, store name DEFAULT 'profiles')
RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM _pprof.require_owner(store, 'grant access to');
    PERFORM _pprof.enter(store);
    IF role IS NULL THEN
        RAISE invalid_parameter_value USING MESSAGE = 'role must not be null';
    ELSIF access IS NULL OR access NOT IN ('read', 'write') THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('unknown access %s', coalesce(to_json(access), 'null')),
            HINT = 'Use read or write.';
    END IF;
    EXECUTE format('GRANT USAGE ON SCHEMA %I TO %I', store, role);
    EXECUTE CASE access
        WHEN 'write' THEN format('GRANT INSERT (labels) ON %I.series TO %I', store, role)
        ELSE format('GRANT SELECT ON %s TO %I',
                    (SELECT string_agg(oid::regclass::text, ', ') FROM _pprof.relations(store)), role)
    END;
END
$$;
COMMENT ON FUNCTION pprof_grant(name, text, name) IS 'lets a role read a store, or add profiles to it';

-- Gives the table whose owner does the ingest.
CREATE OR REPLACE FUNCTION _pprof.admit_writer(store name) RETURNS regclass
LANGUAGE plpgsql STABLE AS $$
BEGIN
    PERFORM _pprof.check_store(store);
    IF NOT has_column_privilege(_pprof.relation(store, 'series'), 'labels', 'INSERT') THEN
        RAISE insufficient_privilege USING
            MESSAGE = format('permission denied to add profiles to store "%s"', store),
            HINT = format('Its owner can run SELECT pprof_grant(%L, ''write'', %L).', current_user,
                          store);
    END IF;
    RETURN _pprof.relation(store, 'series');
END
$$;

-- Not in pprof_store_sql: a member of the owner's role must be judged as itself too.
CREATE OR REPLACE FUNCTION _pprof.check_series_policy(store name, written jsonb[]) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    labels jsonb;
BEGIN
    FOREACH labels IN ARRAY written LOOP
        BEGIN
            EXECUTE format('INSERT INTO %I.series (labels) VALUES ($1)', store) USING labels;
        EXCEPTION WHEN not_null_violation THEN
            NULL; -- policies come before constraints, so they have let it through
        END;
    END LOOP;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.grantee_name(grantee oid) RETURNS text
LANGUAGE sql STABLE
RETURN CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END;
