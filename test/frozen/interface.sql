-- Lists the SQL interface, given the extension and a store.
SELECT line FROM (
    SELECT format('%s(%s) %s', proname, pg_get_function_arguments(oid), pg_get_function_result(oid))
    FROM pg_proc WHERE pronamespace = 'public'::regnamespace AND proname !~ '^_'
    UNION ALL
    SELECT format('operator %s returns %s', oid::regoperator, oprresult::regtype)
    FROM pg_operator WHERE oprnamespace = 'public'::regnamespace
    UNION ALL
    SELECT format('cast %s to %s, %s', castsource::regtype, casttarget::regtype, castcontext)
    FROM pg_cast WHERE 'pprof'::regtype IN (castsource, casttarget)
    UNION ALL
    SELECT format('operator class %s for %s', opcname, amname)
    FROM pg_opclass JOIN pg_am ON pg_am.oid = opcmethod WHERE opcintype = 'pprof'::regtype
    UNION ALL
    SELECT format('column %s.%s %s', table_name, column_name, udt_name)
    FROM information_schema.columns JOIN information_schema.tables USING (table_schema, table_name)
    WHERE table_schema = 'profiles' AND (table_type = 'VIEW' OR table_name IN ('settings', 'series'))
) AS t (line) ORDER BY line COLLATE "C";
