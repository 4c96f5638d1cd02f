
-- The store: private names that the views and constraints of earlier releases call
--
-- Dumps hold them, so they stay for good.

CREATE OR REPLACE FUNCTION _pprof_rules_are_valid(rules jsonb) RETURNS boolean
AS 'MODULE_PATHNAME', 'pprof_rules_are_valid' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION _pprof_rules_are_valid(jsonb) IS 'true, or an error that names the rule';

CREATE OR REPLACE FUNCTION _pprof_is_gauge(sample_type text) RETURNS boolean
LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
RETURN _pprof.is_built_in_gauge(sample_type);
COMMENT ON FUNCTION _pprof_is_gauge(text) IS 'for the views of a store of version 1';

CREATE OR REPLACE FUNCTION _pprof_floor(level text, at timestamptz) RETURNS timestamptz
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN _pprof.floor(_pprof.length_of(level), at);
COMMENT ON FUNCTION _pprof_floor(text, timestamptz) IS 'for the views of a store of version 1';

CREATE OR REPLACE FUNCTION _pprof_store_of(member regclass) RETURNS name
LANGUAGE sql STABLE
RETURN _pprof.store_of(member);
COMMENT ON FUNCTION _pprof_store_of(regclass) IS 'for the views of a store of version 1';

CREATE OR REPLACE FUNCTION _pprof.gauge_in_minute(
    store name, series_ids bigint[], source_ids bigint[], sample_type text, unit text, minute timestamptz)
RETURNS numeric
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS 'BEGIN PERFORM _pprof.check_version(store, 2); END';
