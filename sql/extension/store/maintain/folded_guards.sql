
-- The store: what ingest and the settings must refuse once sources are folded (maintain/forgetting.sql)

-- The labels of a joint source that may hold a source's bucket; NULL if there is none.
CREATE OR REPLACE FUNCTION _pprof.folded_into(
    store name, given jsonb, bucket_level text, starts_at timestamptz)
RETURNS jsonb
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT joint.labels
    FROM @store@.sources joint,
         LATERAL (SELECT FROM @store@.coverage
                  WHERE source_id = joint.id AND level = bucket_level AND bucket = starts_at OFFSET 0) AS c
    WHERE joint.forgotten_labels IS NOT NULL AND joint.labels = given - joint.forgotten_labels
    LIMIT 1
$$;

CREATE OR REPLACE FUNCTION _pprof.check_not_folded(
    store name, given jsonb, level _pprof.level, taken_at timestamptz)
RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    joint jsonb := _pprof.folded_into(store, given, level.name, _pprof.floor(level.length, taken_at));
BEGIN
    IF joint IS NOT NULL THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('profile of %s may be a repeat: sources like its own have been summed for that %s',
                             taken_at, level.name),
            DETAIL = format('The store knows them only as %s.', joint),
            HINT = 'Remove them with pprof_delete first, or give this one other labels.';
    END IF;
END
$$;

-- One of some sample types that a joint source has.
CREATE OR REPLACE FUNCTION _pprof.folded_type_among(store name, names text[]) RETURNS text
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT min(name) FROM @store@.sources, unnest(all_types) AS type, unnest(names) AS name
    WHERE forgotten_labels IS NOT NULL AND starts_with(type, name || ':')
      AND NOT _pprof.is_built_in_gauge(name)
$$;

-- A joint source's gauges are weighted and its counters are not, so neither can become the other.
CREATE OR REPLACE FUNCTION _pprof.check_folded_gauges(store name, old_types text[], new_types text[]) RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    folded text := _pprof.folded_type_among(store, ARRAY(
        SELECT name FROM unnest(old_types || new_types) AS name
        WHERE (name = ANY (old_types)) <> (name = ANY (new_types))));
BEGIN
    IF folded IS NOT NULL THEN
        RAISE object_not_in_prerequisite_state USING
            MESSAGE = format('cannot change whether "%s" is a gauge', folded),
            DETAIL = 'Rollups that have forgotten labels hold it as what it was.',
            HINT = 'Remove them with pprof_delete, and run maintenance twice.';
    END IF;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.keep_folded_gauges() RETURNS trigger
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM _pprof.check_folded_gauges(TG_TABLE_SCHEMA, OLD.gauge_types, NEW.gauge_types);
    RETURN NEW;
END
$$;
