
-- Splitting by labels

CREATE OR REPLACE FUNCTION pprof_split_by(
    profile pprof, label_names text[], labels jsonb DEFAULT '{}', rules jsonb DEFAULT '[]')
RETURNS TABLE (labels jsonb, profile pprof)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000 ROWS 3;
COMMENT ON FUNCTION pprof_split_by(pprof, text[], jsonb, jsonb) IS
    'a profile for each combination of the named labels'' values';

CREATE OR REPLACE FUNCTION pprof_discarded(
    profile pprof, rules jsonb, labels jsonb DEFAULT '{}', OUT profiles bigint, OUT samples bigint,
    OUT bytes bigint)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_discarded(pprof, jsonb, jsonb) IS 'what relabel rules drop';

CREATE OR REPLACE FUNCTION pprof_set_labels(profile pprof, labels jsonb) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_set_labels(pprof, jsonb) IS
    'the profile with labels put on, or taken off, every sample';
