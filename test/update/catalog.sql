-- Describes all that the extension has made, a fact a line.
WITH member AS (
    SELECT classid, objid FROM pg_depend
    WHERE deptype = 'e' AND refobjid = (SELECT oid FROM pg_extension WHERE extname = 'pprof')),
home AS (SELECT oid FROM pg_namespace WHERE nspname IN ('public', '_pprof'))
SELECT replace(line, E'\n', ' ') FROM (
    SELECT format('extension %s', (extversion, extrelocatable, extconfig)) FROM pg_extension WHERE extname = 'pprof'
    UNION ALL
    SELECT format('member %s: %s', pg_describe_object(classid, objid, 0), description)
    FROM member LEFT JOIN pg_description ON (classoid, objoid) = (classid, objid)
    UNION ALL
    SELECT format('routine %s %s %s', oid::regprocedure,
                  (prokind, provolatile, proisstrict, proparallel, prosecdef, proleakproof, procost, prorows, prosupport,
                   proconfig, proowner::regrole, proacl),
                  CASE prokind WHEN 'a' THEN pg_get_function_arguments(oid) ELSE pg_get_functiondef(oid) END)
    FROM pg_proc WHERE pronamespace IN (TABLE home)
    UNION ALL
    SELECT format('aggregate %s %s %s', aggfnoid::regprocedure, aggtranstype::regtype, to_jsonb(a) - 'aggtranstype')
    FROM pg_aggregate a JOIN member ON objid = aggfnoid
    UNION ALL
    SELECT format('type %s %s %s', oid::regtype, to_jsonb(t) - '{oid, typnamespace, typrelid, typelem, typarray}'::text[],
                  ARRAY(SELECT attname || ' ' || format_type(atttypid, atttypmod) FROM pg_attribute
                        WHERE attrelid = typrelid AND attnum > 0 ORDER BY attnum))
    FROM pg_type t WHERE typnamespace IN (TABLE home)
    UNION ALL
    SELECT format('operator %s', (oid::regoperator, oprresult::regtype, oprcode, oprcom::regoperator, oprnegate::regoperator,
                                  oprrest, oprjoin, oprcanmerge, oprcanhash))
    FROM pg_operator WHERE oprnamespace IN (TABLE home)
    UNION ALL
    SELECT format('cast %s', (castsource::regtype, casttarget::regtype, castfunc::regprocedure, castcontext, castmethod))
    FROM pg_cast JOIN member ON objid = oid
    UNION ALL
    SELECT pg_describe_object(tableoid, oid, 0) FROM pg_amop WHERE amoplefttype = 'pprof'::regtype
    UNION ALL
    SELECT pg_describe_object(tableoid, oid, 0) FROM pg_amproc WHERE amproclefttype = 'pprof'::regtype
    UNION ALL
    SELECT format('language %s', (lanname, lanpltrusted, lanplcallfoid::regproc, lanvalidator::regproc, lanacl))
    FROM pg_language JOIN member ON objid = oid
    UNION ALL
    SELECT format('schema %s', (nspname, nspacl)) FROM pg_namespace WHERE oid IN (TABLE home)
) AS t (line) ORDER BY line COLLATE "C";
