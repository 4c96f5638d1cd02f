
-- The store: finding its tables, and cutting time into buckets
--
-- Each public function has a SET clause for search_path and calls _pprof_enter, which puts the
-- store on that path until the function returns.  All that it calls can then be static SQL.

CREATE OR REPLACE FUNCTION _pprof_use_schema(store name) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    -- A search path would take "$user" and pg_temp to mean other schemas.
    IF store IS NULL OR store = '' OR store = '$user' OR starts_with(store, 'pg_') THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('%s cannot be the name of a store', quote_nullable(store));
    END IF;

    -- pg_catalog comes first when it is not named, and new tables then go to the store.
    PERFORM set_config('search_path', format('%I, %s, pg_temp', store, extnamespace::regnamespace),
                       true)
    FROM pg_extension WHERE extname = 'pprof';
END
$$;
COMMENT ON FUNCTION _pprof_use_schema(name) IS 'puts a schema on the caller''s search path';

CREATE OR REPLACE FUNCTION _pprof_enter(store name) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    PERFORM _pprof_use_schema(store);
    IF to_regclass(format('%I.upkeep', store)) IS NULL THEN
        RAISE invalid_schema_name USING
            MESSAGE = format('profile store "%s" does not exist', store),
            HINT = format('Create it with SELECT pprof_create_store(%L).', store);
    END IF;
    IF (SELECT version FROM upkeep) IS DISTINCT FROM 1 THEN
        RAISE feature_not_supported USING
            MESSAGE = format('profile store "%s" has a layout that this pprof does not know',
                             store),
            HINT = 'Upgrade the pprof extension to the release that made the store, or a later one.';
    END IF;
END
$$;
COMMENT ON FUNCTION _pprof_enter(name) IS
    'checks a store, and puts it on the caller''s search path';

-- Buckets count from the Unix epoch, and a day is 24 hours, so no time zone moves them.

CREATE OR REPLACE FUNCTION _pprof_length(level text) RETURNS interval
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE level WHEN 'hour' THEN interval '1 hour' WHEN 'day' THEN interval '24 hours' END;
COMMENT ON FUNCTION _pprof_length(text) IS 'the length of a level''s buckets';

CREATE OR REPLACE FUNCTION _pprof_floor(level text, at timestamptz) RETURNS timestamptz
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN date_bin(_pprof_length(level), at, timestamptz 'epoch');
COMMENT ON FUNCTION _pprof_floor(text, timestamptz) IS 'the start of the bucket that holds a time';

CREATE OR REPLACE FUNCTION _pprof_ceil(level text, at timestamptz) RETURNS timestamptz
LANGUAGE sql STABLE PARALLEL SAFE
RETURN _pprof_floor(level, at - interval '1 microsecond') + _pprof_length(level);
COMMENT ON FUNCTION _pprof_ceil(text, timestamptz) IS 'the first start of a bucket from a time on';

CREATE OR REPLACE FUNCTION _pprof_whole_buckets(level text, range tstzrange) RETURNS tstzrange
LANGUAGE sql STABLE PARALLEL SAFE
RETURN CASE WHEN _pprof_ceil(level, lower(range)) < _pprof_floor(level, upper(range))
    THEN tstzrange(_pprof_ceil(level, lower(range)), _pprof_floor(level, upper(range)))
    ELSE 'empty' END;
COMMENT ON FUNCTION _pprof_whole_buckets(text, tstzrange) IS
    'the part of a range that whole buckets fill';

CREATE OR REPLACE FUNCTION _pprof_horizon(retention interval) RETURNS timestamptz
LANGUAGE sql STABLE PARALLEL SAFE
RETURN coalesce(_pprof_floor('day', (now() AT TIME ZONE 'UTC' - retention) AT TIME ZONE 'UTC'),
                '-infinity');
COMMENT ON FUNCTION _pprof_horizon(interval) IS 'the first day that a retention keeps';

CREATE OR REPLACE FUNCTION _pprof_labels_key(labels jsonb) RETURNS bytea
LANGUAGE sql STABLE PARALLEL SAFE
RETURN sha256(convert_to(labels::text, 'UTF8'));
COMMENT ON FUNCTION _pprof_labels_key(jsonb) IS 'labels as a key short enough for a B-tree';

CREATE OR REPLACE FUNCTION _pprof_keys(labels jsonb) RETURNS text[]
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN ARRAY(SELECT jsonb_object_keys(labels));
COMMENT ON FUNCTION _pprof_keys(jsonb) IS 'the names of labels';

CREATE OR REPLACE FUNCTION _pprof_span_labels() RETURNS text[]
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN ARRAY['span_id', 'trace_id', 'profile_id'];
COMMENT ON FUNCTION _pprof_span_labels() IS 'the labels that only raw rows have';
