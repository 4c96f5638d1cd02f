
-- The store: packing rows, and keeping their dictionaries
--
-- A dictionary serves the rows of one level, service and type within one day.  It takes whole
-- hours where it can, since an hour's rollup is quickest to make within one.

CREATE OR REPLACE FUNCTION _pprof.group_key(labels jsonb) RETURNS bytea
LANGUAGE sql STABLE
RETURN _pprof.labels_key(jsonb_build_array(labels -> 'service_name', labels -> '__name__'));

-- How much of unpacked rows one transaction takes.
CREATE OR REPLACE FUNCTION _pprof.batch_bytes() RETURNS integer
LANGUAGE sql IMMUTABLE
RETURN 32 << 20;

-- A series of each group and hour, once for each batch.  Every batch opens the whole dictionary, so
-- an hour that is still open waits until it has a megabyte.  A backlog is listed a part at a time.
CREATE OR REPLACE FUNCTION _pprof.packing_tasks(store name, row_level text)
RETURNS TABLE (series_id bigint, hour timestamptz)
LANGUAGE pprof_store_sql STABLE AS $$
    WITH waiting AS (
        SELECT r.*
        FROM _pprof.partitions(store, 'packed') AS p,
             LATERAL (SELECT series_id, at, pg_column_size(profile) AS bytes FROM @store@.raw_unpacked
                      WHERE at >= p.day AND at < p.day + interval '24 hours' LIMIT 20000) AS r
        WHERE row_level = 'raw'
        UNION ALL
        (SELECT series_id, bucket, pg_column_size(profile) FROM @store@.rollups_unpacked
         WHERE level = row_level LIMIT 20000))
    SELECT series_id, hour
    FROM (SELECT min(series_id) AS series_id, hour, sum(bytes) AS bytes
          FROM (SELECT series_id, _pprof.floor('1 hour', at) AS hour, sum(bytes) AS bytes
                FROM waiting GROUP BY 1, 2) AS by_series
               JOIN @store@.series s ON s.id = series_id
          GROUP BY _pprof.group_key(s.labels), hour) AS by_group,
         generate_series(1, bytes::bigint, _pprof.batch_bytes())
    WHERE _pprof.may_pack(store, row_level)
      AND (hour < _pprof.floor('1 hour', now()) OR bytes >= 1 << 20)
$$;

CREATE OR REPLACE FUNCTION _pprof.next_batch(
    store name, row_level text, series bigint, hour timestamptz)
RETURNS _pprof.row_key[]
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT ARRAY(
        SELECT (id, snapshot_id, at)::_pprof.row_key
        FROM (SELECT s.id, r.*, sum(bytes) OVER (ORDER BY at, s.id, snapshot_id) - bytes AS before
              FROM @store@.series one
                   JOIN @store@.series s
                   ON s.labels -> '__name__' = one.labels -> '__name__'
                      AND s.labels -> 'service_name' IS NOT DISTINCT FROM one.labels -> 'service_name',
                   LATERAL (SELECT snapshot_id, at, pg_column_size(profile) AS bytes
                            FROM @store@.raw_unpacked
                            WHERE row_level = 'raw' AND series_id = s.id AND at >= hour
                              AND at < hour + interval '1 hour'
                            UNION ALL
                            SELECT NULL, bucket, pg_column_size(profile) FROM @store@.rollups_unpacked
                            WHERE series_id = s.id AND level = row_level AND bucket = hour
                            OFFSET 0) AS r
              WHERE one.id = series) AS waiting
        WHERE before < _pprof.batch_bytes())
$$;

-- Past 16 MB in memory, a dictionary takes no further hour; past 64 MB, nothing.  One that has lost
-- its last part must not give out that part's numbers again.
CREATE OR REPLACE FUNCTION _pprof.take_dictionary(
    store name, row_level text, key bytea, hour timestamptz, seals boolean)
RETURNS bigint
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.dictionaries SET hours = array_remove(hours, hour) || hour, is_sealed = seals
    WHERE id = (SELECT id FROM @store@.dictionaries
                WHERE (group_key, level, day) = (key, row_level, _pprof.floor('24 hours', hour))
                  AND NOT is_sealed AND bytes < CASE WHEN hour = ANY (hours) THEN 64 ELSE 16 END << 20
                  AND generation = (SELECT max(generation) FROM @store@.dictionary_parts
                                    WHERE dictionary_id = id)
                ORDER BY hour = ANY (hours) DESC, id DESC LIMIT 1)
    RETURNING id
$$;

CREATE OR REPLACE FUNCTION _pprof.add_dictionary(store name, level text, key bytea, hour timestamptz)
RETURNS bigint
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.dictionaries (group_key, level, day, hours)
    VALUES (key, level, _pprof.floor('24 hours', hour), ARRAY[hour]) RETURNING id
$$;

-- "afresh" seals the one that would serve.
CREATE OR REPLACE FUNCTION _pprof.dictionary_for(
    store name, level text, series bigint, hour timestamptz, afresh boolean)
RETURNS bigint
LANGUAGE pprof_store_sql AS $$
    SELECT CASE WHEN taken IS NULL OR afresh THEN _pprof.add_dictionary(store, level, key, hour) ELSE taken END
    FROM @store@.series s, _pprof.group_key(labels) AS key,
         _pprof.take_dictionary(store, level, key, hour, afresh) AS taken
    WHERE id = series
$$;

-- What fails is halved until one row is left, so that it holds up no other.  That one is tried in a
-- new dictionary, in case the old one is full or damaged.
CREATE OR REPLACE FUNCTION _pprof.pack_keys(
    store name, level text, series bigint, hour timestamptz, keys _pprof.row_key[],
    afresh boolean DEFAULT false)
RETURNS void
LANGUAGE plpgsql SET enable_seqscan = off AS $$
BEGIN
    PERFORM _pprof.replace_with_packed(store, level, heads, dictionary, growth)
    FROM _pprof.dictionary_for(store, level, series, hour, afresh) AS dictionary,
         _pprof.packed_forms(store, level, keys, dictionary)
    WHERE keys <> '{}' AND heads IS NOT NULL;
EXCEPTION WHEN data_corrupted OR data_exception OR program_limit_exceeded OR feature_not_supported
            OR unique_violation THEN
    IF cardinality(keys) > 1 THEN
        PERFORM _pprof.pack_keys(store, level, series, hour, keys[:cardinality(keys) / 2]);
        PERFORM _pprof.pack_keys(store, level, series, hour, keys[cardinality(keys) / 2 + 1:]);
    ELSIF NOT afresh THEN
        PERFORM _pprof.pack_keys(store, level, series, hour, keys, afresh => true);
    ELSE
        PERFORM _pprof.report_problem(store, SQLSTATE, format(
            'could not pack the row of series %s at %s: %s', (keys[1]).series_id, (keys[1]).at, SQLERRM));
    END IF;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.replace_parts(store name, dictionary bigint, whole _pprof.growth)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.dictionary_parts WHERE dictionary_id = dictionary AND generation < whole.generation;
    UPDATE @store@.dictionary_parts SET (labels, names, stacks) = (whole.labels, whole.names, whole.stacks)
    WHERE dictionary_id = dictionary AND generation = whole.generation;
$$;

-- Removes a dictionary that has no row left, and takes out of any other what must not stay.
CREATE OR REPLACE FUNCTION _pprof.tidy_dictionary(store name, dictionary bigint) RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.dictionaries
    WHERE id = dictionary AND NOT EXISTS (SELECT FROM @store@.raw_packed WHERE dictionary_id = dictionary)
      AND NOT EXISTS (SELECT FROM @store@.rollups_packed WHERE dictionary_id = dictionary);

    SELECT _pprof.replace_parts(store, dictionary, _pprof.scrub(store, dictionary, samples))
    FROM (SELECT samples FROM @store@.raw_packed WHERE dictionary_id = dictionary
          UNION ALL
          SELECT samples FROM @store@.rollups_packed WHERE dictionary_id = dictionary) AS r
    WHERE (SELECT needs_scrub FROM @store@.dictionaries WHERE id = dictionary)
    HAVING count(*) > 0;

    UPDATE @store@.dictionaries
    SET is_sealed = is_sealed OR needs_scrub, has_leftovers = NOT needs_scrub, needs_scrub = false,
        has_lost_rows = false
    WHERE id = dictionary;
$$;
