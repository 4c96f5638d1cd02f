
-- Deltas

CREATE OR REPLACE FUNCTION pprof_delta(
    prev pprof, cur pprof, sample_types text[] DEFAULT NULL, on_reset text DEFAULT 'current')
RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_delta(pprof, pprof, text[], text) IS
    'what happened between two snapshots of a cumulative profile';
