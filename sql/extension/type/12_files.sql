
-- Files

CREATE OR REPLACE FUNCTION pprof_from_bytea(file bytea) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_from_bytea(bytea) IS 'a pprof file, plain or compressed, as a profile';

CREATE OR REPLACE FUNCTION pprof_to_bytea(profile pprof, gzip boolean DEFAULT true) RETURNS bytea
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_to_bytea(pprof, boolean) IS 'the profile as a pprof file';

CREATE OR REPLACE FUNCTION pprof_import(file bytea) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_import(bytea) IS
    'a file of any format that pprof reads, told by its content';
