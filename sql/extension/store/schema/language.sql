
-- The store: the language that reaches its tables
--
-- Every public function locks the search path, so all that is not in pg_catalog is called by a
-- qualified name.  A store's tables are named only in LANGUAGE pprof_store_sql, as @store@.series;
-- src/store/access/language.c says why, and whose rights apply.

CREATE OR REPLACE FUNCTION _pprof.store_sql_handler() RETURNS language_handler
AS 'MODULE_PATHNAME', 'pprof_store_sql_handler' LANGUAGE c;

CREATE OR REPLACE FUNCTION _pprof.store_sql_validator(oid) RETURNS void
AS 'MODULE_PATHNAME', 'pprof_store_sql_validator' LANGUAGE c STRICT;

CREATE OR REPLACE LANGUAGE pprof_store_sql
HANDLER _pprof.store_sql_handler VALIDATOR _pprof.store_sql_validator;
COMMENT ON LANGUAGE pprof_store_sql IS 'SQL on the tables of the store that its first argument names';
