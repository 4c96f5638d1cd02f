-- The language in which the store's routines reach its tables

-- A function is checked when it is made: its first argument, and its syntax.
CREATE FUNCTION no_store(x integer) RETURNS void LANGUAGE pprof_store_sql AS 'SELECT 1';
CREATE FUNCTION misspelt(store name) RETURNS void LANGUAGE pprof_store_sql AS 'DELETE FORM @store@.series';

-- No routine writes by INSERT ... SELECT, in a CTE, or with the clock in an UPDATE: Citus routes none of those.
CREATE FUNCTION indirect_write(store name) RETURNS void LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.series (labels) SELECT '{}';
    WITH gone AS (DELETE FROM @store@.series RETURNING 1) SELECT FROM gone;
    UPDATE @store@.series SET last_seen = clock_timestamp();
$$;
SELECT proname, fault
FROM pg_proc p JOIN pg_language l ON l.oid = prolang,
     (VALUES ('INSERT ... SELECT', 'INSERT INTO \S+\s+(\([^)]*\)\s+)?(SELECT|TABLE|WITH)\M'),
             ('modifying CTE', '\(\s*(INSERT|UPDATE|DELETE)\M'),
             ('clock', 'UPDATE @store@[^;]*clock_timestamp')) AS f (fault, pattern)
WHERE lanname = 'pprof_store_sql' AND prosrc ~ pattern
ORDER BY 1, 2;
DROP FUNCTION indirect_write;
