
-- Files

CREATE OR REPLACE FUNCTION pprof_from_bytea(file bytea) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_from_bytea(bytea) IS 'a pprof file, plain or compressed, as a profile';

CREATE OR REPLACE FUNCTION pprof_to_bytea(profile pprof, gzip boolean DEFAULT true) RETURNS bytea
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_to_bytea(pprof, boolean) IS 'the profile as a pprof file';

CREATE OR REPLACE FUNCTION pprof_to_bytea(profile pprof, gzip boolean, sample_type text) RETURNS bytea
AS 'MODULE_PATHNAME', 'pprof_to_bytea_opening_on' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_to_bytea(pprof, boolean, text) IS 'the same file, which opens on this sample type';

CREATE OR REPLACE FUNCTION pprof_import(file bytea) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_import(bytea) IS
    'a file of any format that pprof reads, told by its content';

CREATE OR REPLACE FUNCTION pprof_import(file bytea, format text) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_import(bytea, text) IS 'a file of the format named';

CREATE OR REPLACE FUNCTION pprof_import_all(file bytea, format text DEFAULT NULL)
RETURNS TABLE (labels jsonb, profile pprof)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000 ROWS 2;
COMMENT ON FUNCTION pprof_import_all(bytea, text) IS 'each profile in a file, with its labels';
