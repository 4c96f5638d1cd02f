-- Statistics

CREATE OR REPLACE FUNCTION _pprof_typanalyze(internal) RETURNS boolean
AS 'MODULE_PATHNAME', 'pprof_typanalyze' LANGUAGE c STRICT PARALLEL SAFE;
COMMENT ON FUNCTION _pprof_typanalyze(internal) IS 'ANALYZE support';

ALTER TYPE pprof SET (ANALYZE = _pprof_typanalyze);

