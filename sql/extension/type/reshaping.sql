
-- Reshaping

CREATE OR REPLACE FUNCTION pprof_filter(
    profile pprof, focus text DEFAULT NULL, ignore text DEFAULT NULL, hide text DEFAULT NULL,
    show text DEFAULT NULL, labels jsonb DEFAULT NULL)
RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_filter(pprof, text, text, text, text, jsonb) IS
    'the samples and frames that patterns and labels pick';

CREATE OR REPLACE FUNCTION pprof_prune(profile pprof) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_prune(pprof) IS
    'the profile with its own drop_frames and keep_frames applied';

CREATE OR REPLACE FUNCTION pprof_invert(profile pprof) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_invert(pprof) IS 'the profile with its stacks leaf first';

CREATE OR REPLACE FUNCTION pprof_compact(
    profile pprof, granularity text DEFAULT 'functions', keep_labels text[] DEFAULT '{}',
    max_nodes integer DEFAULT NULL)
RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_compact(pprof, text, text[], integer) IS
    'a smaller profile with the same totals';

CREATE OR REPLACE FUNCTION pprof_attribute(
    profile pprof, owners jsonb DEFAULT NULL, keep_callees boolean DEFAULT false,
    service text DEFAULT NULL)
RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_attribute(pprof, jsonb, boolean, text) IS
    'the profile with each sample charged to its innermost own frame, and labelled with its owner';

CREATE OR REPLACE FUNCTION pprof_retype(
    profile pprof, sample_type text, unit text, period bigint DEFAULT 1)
RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION pprof_retype(pprof, text, text, bigint) IS
    'a profile of one column: the default one, times a period';

CREATE OR REPLACE FUNCTION pprof_set_duration(profile pprof, duration interval) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION pprof_set_duration(pprof, interval) IS
    'the profile, with the time that it was recorded for';
