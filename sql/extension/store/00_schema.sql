
-- The store: its private schema, and the language that reaches its tables
--
-- Every public function locks the search path, so all that is not in pg_catalog is called by a
-- qualified name.  A store's tables are named only in LANGUAGE pprof_store_sql, as @store@.series;
-- src/store/language.c says why, and whose rights apply.

CREATE SCHEMA _pprof;
COMMENT ON SCHEMA _pprof IS 'private routines of the pprof extension';
GRANT USAGE ON SCHEMA _pprof TO PUBLIC;

CREATE OR REPLACE FUNCTION _pprof.store_sql_handler() RETURNS language_handler
AS 'MODULE_PATHNAME', 'pprof_store_sql_handler' LANGUAGE c;

CREATE OR REPLACE LANGUAGE pprof_store_sql HANDLER _pprof.store_sql_handler;
COMMENT ON LANGUAGE pprof_store_sql IS 'SQL on the tables of the store that its first argument names';

-- The bytes of packed rows and of their dictionaries: see src/pack/envelope.h
CREATE TYPE _pprof.packed;

CREATE OR REPLACE FUNCTION _pprof.packed_in(cstring) RETURNS _pprof.packed
AS 'MODULE_PATHNAME', 'pprof_packed_in' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

CREATE OR REPLACE FUNCTION _pprof.packed_out(_pprof.packed) RETURNS cstring
AS 'byteaout' LANGUAGE internal IMMUTABLE STRICT PARALLEL SAFE;

CREATE OR REPLACE FUNCTION _pprof.packed_recv(internal) RETURNS _pprof.packed
AS 'MODULE_PATHNAME', 'pprof_packed_recv' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

CREATE OR REPLACE FUNCTION _pprof.packed_send(_pprof.packed) RETURNS bytea
AS 'byteasend' LANGUAGE internal IMMUTABLE STRICT PARALLEL SAFE;

CREATE TYPE _pprof.packed (
    INPUT = _pprof.packed_in, OUTPUT = _pprof.packed_out, RECEIVE = _pprof.packed_recv,
    SEND = _pprof.packed_send, STORAGE = external);
