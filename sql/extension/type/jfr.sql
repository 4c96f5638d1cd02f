
-- JFR

CREATE OR REPLACE FUNCTION pprof_from_jfr(
    file bytea, labels bytea DEFAULT NULL, period bigint DEFAULT NULL)
RETURNS TABLE (labels jsonb, profile pprof)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000 ROWS 4;
COMMENT ON FUNCTION pprof_from_jfr(bytea, bytea, bigint) IS
    'each profile in a JFR recording, with the contexts of Pyroscope''s agent as sample labels';
