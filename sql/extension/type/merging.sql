
-- Merging

CREATE OR REPLACE FUNCTION _pprof_merge_transition(internal, pprof) RETURNS internal
AS 'MODULE_PATHNAME', 'pprof_merge_transition' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION _pprof_merge_transition(internal, pprof) IS 'aggregate support';

CREATE OR REPLACE FUNCTION _pprof_merge_tree_transition(internal, pprof) RETURNS internal
AS 'MODULE_PATHNAME', 'pprof_merge_tree_transition' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION _pprof_merge_tree_transition(internal, pprof) IS 'aggregate support';

CREATE OR REPLACE FUNCTION _pprof_merge_final(internal) RETURNS pprof
AS 'MODULE_PATHNAME', 'pprof_merge_final' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION _pprof_merge_final(internal) IS 'aggregate support';

CREATE OR REPLACE FUNCTION _pprof_merge_combine(internal, internal) RETURNS internal
AS 'MODULE_PATHNAME', 'pprof_merge_combine' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION _pprof_merge_combine(internal, internal) IS 'aggregate support';

CREATE OR REPLACE FUNCTION _pprof_merge_serialize(internal) RETURNS bytea
AS 'MODULE_PATHNAME', 'pprof_merge_serialize' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION _pprof_merge_serialize(internal) IS 'aggregate support';

CREATE OR REPLACE FUNCTION _pprof_merge_deserialize(bytea, internal) RETURNS internal
AS 'MODULE_PATHNAME', 'pprof_merge_deserialize' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1;
COMMENT ON FUNCTION _pprof_merge_deserialize(bytea, internal) IS 'aggregate support';

-- SSPACE keeps the planner from holding many groups in memory at once.
CREATE OR REPLACE AGGREGATE pprof_merge(profile pprof) (
    SFUNC = _pprof_merge_transition, STYPE = internal, SSPACE = 2000000,
    FINALFUNC = _pprof_merge_final, COMBINEFUNC = _pprof_merge_combine,
    SERIALFUNC = _pprof_merge_serialize, DESERIALFUNC = _pprof_merge_deserialize, PARALLEL = SAFE);
COMMENT ON AGGREGATE pprof_merge(pprof) IS 'the sum of profiles, by locations and labels';

CREATE OR REPLACE AGGREGATE sum(profile pprof) (
    SFUNC = _pprof_merge_transition, STYPE = internal, SSPACE = 2000000,
    FINALFUNC = _pprof_merge_final, COMBINEFUNC = _pprof_merge_combine,
    SERIALFUNC = _pprof_merge_serialize, DESERIALFUNC = _pprof_merge_deserialize, PARALLEL = SAFE);
COMMENT ON AGGREGATE sum(pprof) IS 'the same as pprof_merge';

CREATE OR REPLACE AGGREGATE pprof_merge_tree(profile pprof) (
    SFUNC = _pprof_merge_tree_transition, STYPE = internal, SSPACE = 2000000,
    FINALFUNC = _pprof_merge_final, COMBINEFUNC = _pprof_merge_combine,
    SERIALFUNC = _pprof_merge_serialize, DESERIALFUNC = _pprof_merge_deserialize, PARALLEL = SAFE);
COMMENT ON AGGREGATE pprof_merge_tree(pprof) IS 'the sum of profiles, by function names alone';

CREATE OR REPLACE FUNCTION pprof_add(pprof, pprof) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_add(pprof, pprof) IS 'implementation of the + operator';

CREATE OR REPLACE FUNCTION pprof_subtract(pprof, pprof) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_subtract(pprof, pprof) IS 'implementation of the - operator';

CREATE OR REPLACE FUNCTION pprof_scale(pprof, float8) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_scale(pprof, float8) IS 'implementation of the * operator';

CREATE OR REPLACE FUNCTION pprof_scale(float8, pprof) RETURNS pprof
AS 'MODULE_PATHNAME', 'pprof_scale_commuted' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_scale(float8, pprof) IS 'implementation of the * operator';
