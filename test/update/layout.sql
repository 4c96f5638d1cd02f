-- Describes the store "profiles", a fact a line.  Which days have a partition depends on the date.
WITH relation AS (
    SELECT * FROM pg_class WHERE relnamespace = 'profiles'::regnamespace AND relname !~ '^(raw|packed)_\d{8}')
SELECT replace(line, E'\n', ' ') FROM (
    SELECT format('schema %s', (nspowner::regrole, nspacl)) FROM pg_namespace WHERE nspname = 'profiles'
    UNION ALL
    SELECT format('version %s', (version, to_jsonb(upkeep) ->> 'unconverted_from')) FROM profiles.upkeep
    UNION ALL
    SELECT format('relation %s %s', relname,
                  (relkind, relowner::regrole, relpersistence, relrowsecurity, relforcerowsecurity, reloptions,
                   pg_get_partkeydef(oid), pg_get_expr(relpartbound, oid), obj_description(oid, 'pg_class'),
                   CASE relkind WHEN 'v' THEN pg_get_viewdef(oid) ELSE pg_get_indexdef(oid) END))
    FROM relation
    UNION ALL
    SELECT format('column %s.%s %s', relname, attname,
                  (rank() OVER (PARTITION BY relname ORDER BY attnum), format_type(atttypid, atttypmod), attnotnull, attidentity, attstorage, pg_get_expr(adbin, adrelid), attacl))
    FROM relation r JOIN pg_attribute ON attrelid = r.oid LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum)
    WHERE attnum > 0 AND NOT attisdropped AND relkind NOT IN ('i', 'I')
    UNION ALL
    SELECT format('constraint %s.%s %s', relname, CASE WHEN contype <> 'n' THEN conname END, pg_get_constraintdef(c.oid))
    FROM relation r JOIN pg_constraint c ON conrelid = r.oid
    UNION ALL
    SELECT format('policy %s', p) FROM pg_policies p WHERE schemaname = 'profiles' AND tablename !~ '^(raw|packed)_\d{8}'
    UNION ALL
    SELECT pg_get_triggerdef(t.oid) FROM relation r JOIN pg_trigger t ON tgrelid = r.oid WHERE NOT tgisinternal
    UNION ALL
    SELECT format('routine %s', oid::regprocedure) FROM pg_proc WHERE pronamespace = 'profiles'::regnamespace
    UNION ALL
    SELECT format('grant %s', (relname, privilege_type, grantee::regrole, is_grantable))
    FROM relation, aclexplode(relacl) WHERE grantee <> relowner AND NOT relispartition
) AS t (line) ORDER BY line COLLATE "C";
