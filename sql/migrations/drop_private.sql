
-- Every update starts here, by dropping the private routines and row types of the release before.
-- So those may be renamed, changed or removed with no migration.
--
-- What anything else depends on stays, and is replaced by today's definition: the routines that a
-- store's views call, and those behind a type, an aggregate or the language.

CREATE FUNCTION pprof_drop_private() RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    members oid[] := ARRAY(
        SELECT objid FROM pg_depend d JOIN pg_extension e ON (refclassid, refobjid) = (e.tableoid, e.oid)
        WHERE extname = 'pprof' AND deptype = 'e');
    private oid[] := ARRAY(
        SELECT oid FROM pg_proc WHERE oid = ANY (members)
          AND (pronamespace = to_regnamespace('_pprof') OR starts_with(proname, '_pprof_')));
    routine pg_proc;
BEGIN
    -- A body in standard SQL depends on all that it calls.
    FOR routine IN SELECT * FROM pg_proc WHERE oid = ANY (members) AND prosqlbody IS NOT NULL LOOP
        EXECUTE format('CREATE OR REPLACE FUNCTION %s.%I(%s) RETURNS %s LANGUAGE plpgsql AS ''BEGIN END''',
                       routine.pronamespace::regnamespace, routine.proname,
                       pg_get_function_arguments(routine.oid), pg_get_function_result(routine.oid));
    END LOOP;
    EXECUTE (SELECT 'DROP ROUTINE ' || string_agg(id::regprocedure::text, ', ') FROM unnest(private) AS id
             WHERE NOT EXISTS (SELECT FROM pg_depend
                               WHERE refclassid = 'pg_proc'::regclass AND refobjid = id
                                 AND NOT (classid = 'pg_proc'::regclass AND objid = ANY (private))));
    EXECUTE (SELECT 'DROP TYPE ' || string_agg(oid::regtype::text, ', ') FROM pg_type
             WHERE oid = ANY (members) AND typtype = 'c' AND oid IS DISTINCT FROM to_regtype('_pprof.run'));
END
$$;
SELECT @extschema@.pprof_drop_private();
DROP FUNCTION pprof_drop_private();
