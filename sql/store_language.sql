-- The language in which the store's routines reach its tables

-- A function is checked when it is made: its first argument, and its syntax.
CREATE FUNCTION no_store(x integer) RETURNS void LANGUAGE pprof_store_sql AS 'SELECT 1';
CREATE FUNCTION misspelt(store name) RETURNS void LANGUAGE pprof_store_sql AS 'DELETE FORM @store@.series';
