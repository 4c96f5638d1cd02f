-- The language in which the store's routines reach its tables

-- A function is checked when it is made: its first argument, and its syntax.
CREATE FUNCTION no_store(x integer) RETURNS void LANGUAGE pprof_store_sql AS 'SELECT 1';
CREATE FUNCTION misspelt(store name) RETURNS void LANGUAGE pprof_store_sql AS 'DELETE FORM @store@.series';

-- In a distributed store the table series has a child, of the members' rows, which only its views may read.
SELECT proname FROM pg_proc p JOIN pg_language l ON l.oid = prolang
WHERE lanname = 'pprof_store_sql' AND prosrc ~ '(FROM|JOIN|UPDATE|,)\s+@store@\.series\M' AND proname !~ '^migrate';
