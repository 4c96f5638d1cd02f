
-- What a distributed store's table series gets its members' rows from: see src/store/members/series_wrapper.c

CREATE FUNCTION _pprof.series_wrapper() RETURNS fdw_handler
AS 'MODULE_PATHNAME', 'pprof_series_wrapper' LANGUAGE c;

CREATE FOREIGN DATA WRAPPER pprof_members HANDLER _pprof.series_wrapper;
CREATE SERVER pprof_members FOREIGN DATA WRAPPER pprof_members;
GRANT USAGE ON FOREIGN SERVER pprof_members TO PUBLIC;
