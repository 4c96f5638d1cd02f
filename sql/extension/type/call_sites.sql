
-- Call sites

CREATE OR REPLACE FUNCTION pprof_callsite(
    profile pprof, path text[], sample_type text DEFAULT NULL, OUT flat bigint, OUT total bigint,
    OUT location_flat bigint, OUT location_total bigint, OUT valid boolean)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_callsite(pprof, text[], text) IS
    'the cost of a path from the root, and of its last function anywhere';

CREATE OR REPLACE FUNCTION pprof_function(
    profile pprof, name text, sample_type text DEFAULT NULL, OUT flat bigint, OUT cum bigint)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_function(pprof, text, text) IS 'the cost of one function';

CREATE OR REPLACE FUNCTION pprof_select(profile pprof, path text[]) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_select(pprof, text[]) IS 'the samples that start with a path';
