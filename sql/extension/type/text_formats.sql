
-- Text formats

CREATE OR REPLACE FUNCTION pprof_from_raw(raw text) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_from_raw(text) IS 'the output of go tool pprof -raw as a profile';

CREATE OR REPLACE FUNCTION pprof_to_raw(profile pprof) RETURNS text
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_to_raw(pprof) IS 'the profile as go tool pprof -raw prints it';

CREATE OR REPLACE FUNCTION pprof_from_folded(
    folded text, sample_type text DEFAULT 'samples', unit text DEFAULT 'count')
RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_from_folded(text, text, text) IS 'folded stacks as a profile';

CREATE OR REPLACE FUNCTION pprof_to_folded(profile pprof, sample_type text DEFAULT NULL)
RETURNS text
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_to_folded(pprof, text) IS 'the profile as folded stacks';

CREATE OR REPLACE FUNCTION pprof_from_perf(script text) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_from_perf(text) IS 'the output of perf script as a profile';

CREATE OR REPLACE FUNCTION pprof_from_cpuprofile(cpuprofile text) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_from_cpuprofile(text) IS 'V8''s .cpuprofile as a profile';

CREATE OR REPLACE FUNCTION pprof_to_speedscope(profile pprof) RETURNS json
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_to_speedscope(pprof) IS 'the profile in speedscope''s format';

CREATE OR REPLACE FUNCTION _pprof_agg_final(internal) RETURNS pprof
AS 'MODULE_PATHNAME', 'pprof_agg_final' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION _pprof_agg_final(internal) IS 'aggregate support';

CREATE OR REPLACE FUNCTION _pprof_agg_transition(internal, text[], bigint) RETURNS internal
AS 'MODULE_PATHNAME', 'pprof_agg_transition' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 100;
COMMENT ON FUNCTION _pprof_agg_transition(internal, text[], bigint) IS 'aggregate support';
CREATE OR REPLACE AGGREGATE pprof_agg(stack text[], value bigint) (
    SFUNC = _pprof_agg_transition, STYPE = internal, SSPACE = 100000,
    FINALFUNC = _pprof_agg_final, PARALLEL = SAFE);
COMMENT ON AGGREGATE pprof_agg(text[], bigint) IS 'a profile of rows';

CREATE OR REPLACE FUNCTION _pprof_agg_transition(internal, text[], bigint, jsonb) RETURNS internal
AS 'MODULE_PATHNAME', 'pprof_agg_transition' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 100;
COMMENT ON FUNCTION _pprof_agg_transition(internal, text[], bigint, jsonb) IS 'aggregate support';
CREATE OR REPLACE AGGREGATE pprof_agg(stack text[], value bigint, labels jsonb) (
    SFUNC = _pprof_agg_transition, STYPE = internal, SSPACE = 100000,
    FINALFUNC = _pprof_agg_final, PARALLEL = SAFE);
COMMENT ON AGGREGATE pprof_agg(text[], bigint, jsonb) IS 'a profile of rows';

CREATE OR REPLACE FUNCTION _pprof_agg_transition(internal, text[], bigint, jsonb, text, text)
RETURNS internal
AS 'MODULE_PATHNAME', 'pprof_agg_transition' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 100;
COMMENT ON FUNCTION _pprof_agg_transition(internal, text[], bigint, jsonb, text, text) IS
    'aggregate support';
CREATE OR REPLACE AGGREGATE pprof_agg(
    stack text[], value bigint, labels jsonb, sample_type text, unit text) (
    SFUNC = _pprof_agg_transition, STYPE = internal, SSPACE = 100000,
    FINALFUNC = _pprof_agg_final, PARALLEL = SAFE);
COMMENT ON AGGREGATE pprof_agg(text[], bigint, jsonb, text, text) IS 'a profile of rows';
