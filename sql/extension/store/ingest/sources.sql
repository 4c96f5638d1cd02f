
-- The store: finding and making sources
--
-- A source has a row for each set of sample types that it sends, so that each set has its own
-- presence and baseline, and always merges.

CREATE OR REPLACE FUNCTION _pprof.source_key(given jsonb, kind text, types text[]) RETURNS bytea
LANGUAGE sql STABLE
RETURN _pprof.labels_key(jsonb_build_array(given, kind, types));

-- The weak lock here and on a series only keeps maintenance from removing the row as unused.
CREATE OR REPLACE FUNCTION _pprof.lock_source(
    store name, given jsonb, new_kind text, new_types text[])
RETURNS bigint
LANGUAGE pprof_store_sql AS $$
    SELECT id FROM @store@.sources
    WHERE labels = given AND forgotten_labels IS NULL
      AND kind = new_kind AND all_types @> new_types AND shared_types <@ new_types
    FOR KEY SHARE
$$;

CREATE OR REPLACE FUNCTION _pprof.add_source(
    store name, given jsonb, new_kind text, new_types text[], caller name)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.sources (labels, labels_key, writer, kind, all_types, shared_types)
    VALUES (given, _pprof.source_key(given, new_kind, new_types), caller, new_kind, new_types,
            new_types)
    ON CONFLICT DO NOTHING
$$;

CREATE OR REPLACE FUNCTION _pprof.find_source(store name, given jsonb, profile pprof, caller name) RETURNS bigint
LANGUAGE plpgsql AS $$
DECLARE
    kind text := coalesce(@extschema@.pprof_type(profile), '');
    types text[] := ARRAY(SELECT DISTINCT (sample_type || ':' || unit) COLLATE "C"
                          FROM @extschema@.pprof_totals(profile) ORDER BY 1);
    source bigint;
BEGIN
    FOR attempt IN 1..3 LOOP
        source := _pprof.lock_source(store, given, kind, types);
        IF source IS NOT NULL THEN
            RETURN source;
        END IF;
        PERFORM _pprof.check_labels(store, given);
        PERFORM _pprof.add_source(store, given, kind, types, caller);
    END LOOP;
    RAISE serialization_failure USING MESSAGE = format('could not add source %s', given);
END
$$;

-- The labels of a source's series, or its own while it has none; but nothing if the caller made it.
CREATE OR REPLACE FUNCTION _pprof.series_of_another_writer(store name, source bigint, caller name) RETURNS jsonb[]
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT ARRAY(SELECT coalesce(series.labels, s.labels)
                 FROM @store@.sources s LEFT JOIN ONLY @store@.series ON source_id = s.id
                 WHERE s.id = source AND writer <> caller)
$$;

-- All the rows of a source, since a release may give the same file other sample types than the last.
CREATE OR REPLACE FUNCTION _pprof.rows_of_source(store name, given jsonb) RETURNS bigint[]
LANGUAGE pprof_store_sql STABLE
AS 'SELECT array_agg(id) FROM @store@.sources WHERE labels = given AND forgotten_labels IS NULL';

CREATE OR REPLACE FUNCTION _pprof.count_oddities(
    store name, source bigint, is_misdated boolean, lacks_cpu_time boolean)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.sources
    SET misdated = misdated + is_misdated::integer,
        without_cpu_time = without_cpu_time + lacks_cpu_time::integer
    WHERE id = source
$$;
