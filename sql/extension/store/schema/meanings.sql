
-- The store: the names that its settings add to the built-in ones

CREATE OR REPLACE FUNCTION _pprof.is_gauge(store name, sample_type text) RETURNS boolean
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT _pprof.is_built_in_gauge(sample_type) OR sample_type = ANY (gauge_types)
    FROM @store@.settings
$$;

CREATE OR REPLACE FUNCTION _pprof.span_labels(store name) RETURNS text[]
LANGUAGE pprof_store_sql STABLE AS 'SELECT span_labels FROM @store@.settings';

-- A selector finds goroutines by either of the names that senders give them.
CREATE OR REPLACE FUNCTION _pprof.one_name(type text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE type WHEN 'goroutine' THEN 'goroutines' ELSE type END;
