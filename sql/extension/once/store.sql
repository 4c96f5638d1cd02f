
-- The store's private schema, and the types that its tables hold

CREATE SCHEMA _pprof;
COMMENT ON SCHEMA _pprof IS 'private routines of the pprof extension';
GRANT USAGE ON SCHEMA _pprof TO PUBLIC;

-- One snapshot, or several at an even pace.
CREATE TYPE _pprof.run AS (first_at timestamptz, last_at timestamptz, snapshots bigint);

-- The bytes of packed rows and of their dictionaries: see src/pack/envelope.h
CREATE TYPE _pprof.packed;

CREATE FUNCTION _pprof.packed_in(cstring) RETURNS _pprof.packed
AS 'MODULE_PATHNAME', 'pprof_packed_in' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

CREATE FUNCTION _pprof.packed_out(_pprof.packed) RETURNS cstring
AS 'byteaout' LANGUAGE internal IMMUTABLE STRICT PARALLEL SAFE;

CREATE FUNCTION _pprof.packed_recv(internal) RETURNS _pprof.packed
AS 'MODULE_PATHNAME', 'pprof_packed_recv' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

CREATE FUNCTION _pprof.packed_send(_pprof.packed) RETURNS bytea
AS 'byteasend' LANGUAGE internal IMMUTABLE STRICT PARALLEL SAFE;

CREATE TYPE _pprof.packed (
    INPUT = _pprof.packed_in, OUTPUT = _pprof.packed_out, RECEIVE = _pprof.packed_recv,
    SEND = _pprof.packed_send, STORAGE = external);
