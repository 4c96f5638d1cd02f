
-- Every store is upgraded now, so that its service has no gap.  One that cannot be must not hold
-- back the others.

DO $$
DECLARE
    store name;
BEGIN
    FOR store IN
        SELECT _pprof.store_of(attrelid) FROM pg_catalog.pg_attribute a
             JOIN pg_catalog.pg_class c ON c.oid = attrelid
        WHERE relname = 'upkeep' AND attname = 'raw_since' AND relkind = 'r' AND relpersistence <> 't'
          AND NOT _pprof.is_member(_pprof.store_of(attrelid))
    LOOP
        BEGIN
            PERFORM @extschema@.pprof_upgrade_store(store);
        EXCEPTION WHEN OTHERS THEN
            RAISE WARNING 'could not upgrade profile store "%": %', store, SQLERRM
            USING HINT = format('Mend that, and run SELECT pprof_upgrade_store(%L).', store);
        END;
    END LOOP;
END
$$;
