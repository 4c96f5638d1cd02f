
-- Native frames

CREATE OR REPLACE FUNCTION pprof_mappings(profile pprof)
RETURNS TABLE (
    file text, build_id text, start numeric, "limit" numeric, "offset" numeric,
    unnamed_locations bigint)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 2000 ROWS 10;
COMMENT ON FUNCTION pprof_mappings(pprof) IS 'the binaries of a profile, and where they were loaded';

CREATE OR REPLACE FUNCTION pprof_symbolize_with(profile pprof, symbols pprof[]) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 50000;
COMMENT ON FUNCTION pprof_symbolize_with(pprof, pprof[]) IS
    'the profile with its unnamed frames named by these symbols';
