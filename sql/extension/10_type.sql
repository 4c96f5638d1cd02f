
-- The type
--
-- Costs are in units of about 25 ns, for a CPU profile of a thousand samples.

CREATE TYPE pprof;

CREATE FUNCTION pprof_in(cstring) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50000;
COMMENT ON FUNCTION pprof_in(cstring) IS 'I/O';

CREATE FUNCTION pprof_out(pprof) RETURNS cstring
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 100000;
COMMENT ON FUNCTION pprof_out(pprof) IS 'I/O';

CREATE FUNCTION pprof_recv(internal) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50000;
COMMENT ON FUNCTION pprof_recv(internal) IS 'I/O';

CREATE FUNCTION pprof_send(pprof) RETURNS bytea
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 100000;
COMMENT ON FUNCTION pprof_send(pprof) IS 'I/O';

-- The value compresses itself, and TOAST can read slices only of what it has not compressed.
CREATE TYPE pprof (
    INPUT = pprof_in, OUTPUT = pprof_out, RECEIVE = pprof_recv, SEND = pprof_send,
    STORAGE = external);
COMMENT ON TYPE pprof IS 'a profile; in and out as the bytes of a pprof file';

CREATE FUNCTION pprof_from_bytea(file bytea) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50000;
COMMENT ON FUNCTION pprof_from_bytea(bytea) IS 'a pprof file, plain or compressed, as a profile';

CREATE FUNCTION pprof_to_bytea(profile pprof, gzip boolean DEFAULT true) RETURNS bytea
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 100000;
COMMENT ON FUNCTION pprof_to_bytea(pprof, boolean) IS 'the profile as a pprof file';

CREATE FUNCTION pprof_import(file bytea) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50000;
COMMENT ON FUNCTION pprof_import(bytea) IS
    'a file of any format that pprof reads, told by its content';

CREATE CAST (bytea AS pprof) WITH FUNCTION pprof_from_bytea(bytea) AS IMPLICIT;
CREATE CAST (pprof AS bytea) WITH FUNCTION pprof_send(pprof) AS ASSIGNMENT;
