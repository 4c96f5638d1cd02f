
-- The store: packing rows, and keeping their dictionaries
--
-- A dictionary serves the rows of one level, service and type within one day.  It takes whole
-- hours where it can, since an hour's rollup is quickest to make within one.

CREATE OR REPLACE FUNCTION _pprof.group_key(labels jsonb) RETURNS bytea
LANGUAGE sql STABLE
RETURN _pprof.labels_key(jsonb_build_array(labels -> 'service_name', labels -> '__name__')
                         || coalesce(labels -> '__tenant__', '[]'));

-- The series of each group and hour that have unpacked rows.  Every batch opens the whole dictionary, so an
-- hour that is still open waits until it has a megabyte.  A backlog is listed a part at a time, and waits for
-- nothing.  A day's rows wait for its partition, if it can have one.
CREATE OR REPLACE FUNCTION _pprof.packing_tasks(store name, row_level text)
RETURNS TABLE (series_id bigint, hour timestamptz, series_ids bigint[])
LANGUAGE pprof_store_sql AS $$
    WITH days AS MATERIALIZED (
        SELECT _pprof.days_to_pack(store) AS day WHERE row_level = 'raw'
        EXCEPT
        SELECT day FROM _pprof.missing_partitions(store) WHERE prefix = 'packed'),
    waiting AS (
        SELECT r.*
        FROM days, LATERAL (SELECT series_id, at, pg_column_size(profile) AS bytes FROM @store@.raw_unpacked
                            WHERE at >= day AND at < day + interval '24 hours' LIMIT 20000) AS r
        UNION ALL
        (SELECT series_id, bucket, pg_column_size(profile) FROM @store@.rollups_unpacked
         WHERE level = row_level LIMIT 20000)),
    by_series AS MATERIALIZED (
        SELECT series_id, _pprof.floor('1 hour', at) AS hour, sum(bytes) AS bytes, count(*) AS rows
        FROM waiting GROUP BY 1, 2)
    SELECT min(series_id), hour, array_agg(series_id)
    FROM by_series,
         LATERAL (SELECT _pprof.group_key(labels) FROM ONLY @store@.series WHERE id = series_id OFFSET 0) AS s (key)
    WHERE (SELECT _pprof.may_pack(store, row_level))
    GROUP BY key, hour
    HAVING hour < _pprof.floor('1 hour', now()) OR sum(bytes) >= 1 << 20 OR (SELECT sum(rows) FROM by_series) >= 20000
$$;

-- As many of their rows as take about half a second.
CREATE OR REPLACE FUNCTION _pprof.next_batch(store name, row_level text, series_ids bigint[], hour timestamptz)
RETURNS _pprof.row_key[]
LANGUAGE pprof_store_sql STABLE SET enable_seqscan = off AS $$
    SELECT ARRAY(
        SELECT (id, snapshot_id, at)::_pprof.row_key
        FROM (SELECT s.id, r.*, sum(bytes) OVER (ORDER BY at, s.id, snapshot_id) - bytes AS before
              FROM unnest(series_ids) AS s (id),
                   LATERAL (SELECT snapshot_id, at, pg_column_size(profile) AS bytes
                            FROM @store@.raw_unpacked
                            WHERE row_level = 'raw' AND series_id = s.id AND at >= hour
                              AND at < hour + interval '1 hour'
                            UNION ALL
                            SELECT NULL, bucket, pg_column_size(profile) FROM @store@.rollups_unpacked
                            WHERE series_id = s.id AND level = row_level AND bucket = hour
                            OFFSET 0) AS r) AS waiting
        WHERE before < 8 << 20 LIMIT 2000)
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
    FROM ONLY @store@.series s, _pprof.group_key(labels) AS key,
         _pprof.take_dictionary(store, level, key, hour, afresh) AS taken
    WHERE id = series
$$;

-- Gives the size of the labels that are new to the dictionary; NULL if no row could be packed.
--
-- What fails is halved until one row is left, so that it holds up no other.  That one is tried in a
-- new dictionary, in case the old one is full or damaged.  Unless "spares", its error is then raised.
CREATE OR REPLACE FUNCTION _pprof.pack_keys(
    store name, level text, series bigint, hour timestamptz, keys _pprof.row_key[], spares boolean DEFAULT false,
    afresh boolean DEFAULT false)
RETURNS integer
LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    half integer := cardinality(keys) / 2;
    label_bytes integer;
BEGIN
    SELECT pg_column_size((growth).labels) INTO label_bytes
    FROM _pprof.dictionary_for(store, level, series, hour, afresh) AS dictionary,
         _pprof.packed_forms(store, level, keys, dictionary, _pprof.labels_left_out(store, series)),
         _pprof.replace_with_packed(store, level, heads, dictionary, growth)
    WHERE keys <> '{}' AND heads IS NOT NULL;
    RETURN label_bytes;
EXCEPTION WHEN data_corrupted OR data_exception OR program_limit_exceeded OR feature_not_supported
            OR unique_violation THEN
    IF half > 0 THEN
        label_bytes := _pprof.pack_keys(store, level, series, hour, keys[half + 1:], spares => true);
        RETURN greatest(label_bytes, _pprof.pack_keys(store, level, series, hour, keys[:half],
                                                      spares => spares OR label_bytes IS NOT NULL));
    ELSIF NOT afresh THEN
        RETURN _pprof.pack_keys(store, level, series, hour, keys, spares, afresh => true);
    ELSIF NOT spares THEN
        RAISE USING ERRCODE = SQLSTATE,
            MESSAGE = format('the row of series %s at %s: %s', (keys[1]).series_id, (keys[1]).at, SQLERRM);
    END IF;
    RETURN NULL;
END
$$;

-- Whether it packed any row.  Many new labels may be the ids of requests.
CREATE OR REPLACE FUNCTION _pprof.pack_batch(store name, level text, series_ids bigint[], hour timestamptz)
RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
    keys _pprof.row_key[] := _pprof.next_batch(store, level, series_ids, hour);
    label_bytes integer := _pprof.pack_keys(store, level, series_ids[1], hour, keys);
BEGIN
    IF label_bytes > 8192 THEN
        PERFORM _pprof.find_unbounded_labels(store, (keys[cardinality(keys)]).series_id, level, hour);
    END IF;
    RETURN label_bytes IS NOT NULL;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.replace_parts(store name, dictionary bigint, whole _pprof.growth)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.dictionary_parts WHERE dictionary_id = dictionary AND generation < whole.generation;
    UPDATE @store@.dictionary_parts SET (labels, names, stacks) = (whole.labels, whole.names, whole.stacks)
    WHERE dictionary_id = dictionary AND generation = whole.generation;
$$;

-- Removes a dictionary that has no row left, and takes out of any other what must not stay.  The lock keeps
-- a deletion from marking it half way through, only for the mark to be cleared.
CREATE OR REPLACE FUNCTION _pprof.tidy_dictionary(store name, dictionary bigint) RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT FROM @store@.dictionaries WHERE id = dictionary FOR NO KEY UPDATE;
    DELETE FROM @store@.dictionaries
    WHERE id = dictionary AND NOT EXISTS (SELECT FROM @store@.raw_packed WHERE dictionary_id = dictionary)
      AND NOT EXISTS (SELECT FROM @store@.rollups_packed WHERE dictionary_id = dictionary);

    DELETE FROM @store@.sums
    WHERE dictionary_id = dictionary AND (SELECT needs_scrub FROM @store@.dictionaries WHERE id = dictionary);
    SELECT _pprof.drop_stale_tallies(store, dictionary);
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
