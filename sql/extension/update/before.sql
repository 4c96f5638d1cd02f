
-- The private routines of 1.0's store go.  Those that are named here stay, because a store's
-- views and constraints, or the public aggregates, depend on them.

CREATE OR REPLACE FUNCTION _pprof_floor(level text, at timestamptz) RETURNS timestamptz
LANGUAGE sql RETURN NULL::timestamptz; -- for now, so that it depends on none of the others

DO $$
BEGIN
    EXECUTE (
        SELECT 'DROP ROUTINE ' || pg_catalog.string_agg(p.oid::regprocedure::text, ', ')
        FROM pg_catalog.pg_proc p
             JOIN pg_catalog.pg_depend d ON d.classid = p.tableoid AND d.objid = p.oid
             JOIN pg_catalog.pg_extension e ON d.refclassid = e.tableoid AND d.refobjid = e.oid
        WHERE e.extname = 'pprof' AND d.deptype = 'e' AND p.proname ~ '^_pprof_'
          AND p.proname !~ '^_pprof_(merge_|agg_|(floor|is_gauge|rules_are_valid|store_of)$)');
END
$$;
DROP TYPE _pprof_plan, _pprof_share, _pprof_input;
