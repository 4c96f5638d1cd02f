
-- The store: tallies
--
-- A tally (src/pack/tallies.h) is of some packed rollups of one dictionary and bucket.  Each of those has its number
-- in rollups_packed.tally, which is 0 if the rollup does without one, and NULL until maintenance has looked at it.
-- Whatever leaves a NULL there sets dictionaries.needs_tally, under the same claim as maintenance clears it.
-- A rollup changes only by being replaced with a new row, so no number outlasts the samples that were tallied.

CREATE TYPE _pprof.tally_key AS (dictionary_id bigint, level text, bucket timestamptz, number integer);
CREATE TYPE _pprof.tallied_row AS (series_id bigint, samples _pprof.packed);
CREATE TYPE _pprof.tallies AS (functions _pprof.packed, packages _pprof.packed, charges _pprof.packed);

CREATE OR REPLACE FUNCTION _pprof.tallies_of(store name, dictionary bigint, rollups _pprof.tallied_row[])
RETURNS _pprof.tallies
AS 'MODULE_PATHNAME', 'pprof_tallies_of' LANGUAGE c STABLE STRICT;

-- For src/store/scan/row_tally.c
CREATE OR REPLACE FUNCTION _pprof.tally(
    store name, dictionary bigint, row_level text, starts_at timestamptz, wanted integer)
RETURNS SETOF _pprof.tallies
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT functions, packages, charges FROM @store@.tallies
    WHERE (dictionary_id, level, bucket, number) = (dictionary, row_level, starts_at, wanted)
$$;

-- A backlog is listed a part at a time, the newest first.  A dictionary with nothing to tally comes with no bucket.
CREATE OR REPLACE FUNCTION _pprof.buckets_to_tally(store name)
RETURNS TABLE (level text, dictionary_id bigint, bucket timestamptz)
LANGUAGE pprof_store_sql STABLE SET enable_seqscan = off AS $$
    SELECT level, id, bucket
    FROM (SELECT id FROM @store@.dictionaries WHERE needs_tally ORDER BY id DESC LIMIT 500) AS d
         LEFT JOIN LATERAL (SELECT DISTINCT level, bucket FROM @store@.rollups_packed
                            WHERE dictionary_id = d.id AND tally IS NULL) AS waiting ON true
$$;

-- As many as take about half a second, and a number for their tally.
CREATE OR REPLACE FUNCTION _pprof.next_to_tally(
    store name, key _pprof.tally_key, OUT series_ids bigint[], OUT bytes bigint, OUT number integer)
LANGUAGE pprof_store_sql STABLE SET enable_seqscan = off AS $$
    SELECT array_agg(series_id), sum(bytes)::bigint,
           (SELECT coalesce(max(number), 0) + 1 FROM @store@.tallies
            WHERE (dictionary_id, level, bucket) = (key.dictionary_id, key.level, key.bucket))
    FROM (SELECT *, sum(bytes) OVER (ORDER BY series_id) - bytes AS before
          FROM (SELECT series_id, pg_column_size(samples) AS bytes FROM @store@.rollups_packed
                WHERE (dictionary_id, level, bucket) = (key.dictionary_id, key.level, key.bucket) AND tally IS NULL
                LIMIT 64) AS r) AS waiting
    WHERE before < 8 << 20
$$;

CREATE OR REPLACE FUNCTION _pprof.rows_to_tally(store name, key _pprof.tally_key, series_ids bigint[])
RETURNS _pprof.tallied_row[]
LANGUAGE pprof_store_sql STABLE SET enable_seqscan = off AS $$
    SELECT ARRAY(SELECT (series_id, samples)::_pprof.tallied_row FROM @store@.rollups_packed
                 WHERE series_id = ANY (series_ids) AND (level, bucket) = (key.level, key.bucket))
$$;

CREATE OR REPLACE FUNCTION _pprof.add_tally(store name, key _pprof.tally_key, count integer, made _pprof.tallies)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.tallies (dictionary_id, level, bucket, number, rollups, functions, packages, charges)
    VALUES (key.dictionary_id, key.level, key.bucket, key.number, count, made.functions, made.packages, made.charges)
$$;

CREATE OR REPLACE FUNCTION _pprof.mark_tallied(store name, key _pprof.tally_key, series_ids bigint[]) RETURNS void
LANGUAGE pprof_store_sql SET enable_seqscan = off AS $$
    UPDATE @store@.rollups_packed SET tally = key.number
    WHERE series_id = ANY (series_ids) AND (level, bucket) = (key.level, key.bucket);
    UPDATE @store@.dictionaries SET needs_tally = false
    WHERE id = key.dictionary_id
      AND NOT EXISTS (SELECT FROM @store@.rollups_packed WHERE dictionary_id = key.dictionary_id AND tally IS NULL);
$$;

-- Each tally lists its names, so those of small hours would take more room than their rollups, and
-- longer to read than the day's one dictionary.  Damage is left for queries to report.
CREATE OR REPLACE FUNCTION _pprof.tally_bucket(
    store name, dictionary bigint, level text, bucket timestamptz, least_bytes_of_hour integer DEFAULT 65536)
RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    key _pprof.tally_key := (dictionary, level, bucket, 0);
    batch record := _pprof.next_to_tally(store, key);
    made _pprof.tallies;
BEGIN
    IF batch.bytes >= (CASE level WHEN 'hour' THEN least_bytes_of_hour ELSE 0 END) THEN
        BEGIN
            made := _pprof.tallies_of(store, dictionary, _pprof.rows_to_tally(store, key, batch.series_ids));
            key.number := batch.number;
        EXCEPTION WHEN data_corrupted OR program_limit_exceeded THEN
            NULL;
        END;
    END IF;
    PERFORM _pprof.add_tally(store, key, cardinality(batch.series_ids), made) WHERE key.number > 0;
    PERFORM _pprof.mark_tallied(store, key, batch.series_ids);
END
$$;

CREATE OR REPLACE FUNCTION _pprof.drop_tally(store name, key _pprof.tally_key) RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.tallies
    WHERE (dictionary_id, level, bucket, number) = (key.dictionary_id, key.level, key.bucket, key.number);
    UPDATE @store@.rollups_packed SET tally = NULL
    WHERE (dictionary_id, level, bucket, tally) = (key.dictionary_id, key.level, key.bucket, key.number);
    UPDATE @store@.dictionaries SET needs_tally = true WHERE id = key.dictionary_id;
$$;

-- One that has lost a rollup has names and numbers that must not stay.  Its other rollups are tallied again.
CREATE OR REPLACE FUNCTION _pprof.drop_stale_tallies(store name, dictionary bigint) RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.drop_tally(store, (dictionary, level, bucket, number)::_pprof.tally_key)
    FROM (SELECT level, bucket, number, rollups FROM @store@.tallies WHERE dictionary_id = dictionary
          EXCEPT
          SELECT level, bucket, tally, count(*) FROM @store@.rollups_packed WHERE dictionary_id = dictionary
          GROUP BY 1, 2, 3) AS stale
$$;
