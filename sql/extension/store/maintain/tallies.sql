
-- The store: tallies
--
-- A tally (src/pack/tallies.h) is of some packed rollups of one dictionary and bucket.  Each of those has its number
-- in rollups_packed.tally, which is 0 if the rollup does without one, and NULL until maintenance has looked at it.
-- A rollup changes only by being replaced with a new row, so no number outlasts the samples that were tallied.

CREATE TYPE _pprof.tallied_row AS (series_id bigint, samples _pprof.packed);

CREATE OR REPLACE FUNCTION _pprof.tallies_of(
    store name, dictionary bigint, rollups _pprof.tallied_row[],
    OUT functions _pprof.packed, OUT packages _pprof.packed, OUT charges _pprof.packed)
AS 'MODULE_PATHNAME', 'pprof_tallies_of' LANGUAGE c STABLE STRICT;

-- For src/store/scan/row_tally.c
CREATE OR REPLACE FUNCTION _pprof.tally(store name, dictionary bigint, starts_at timestamptz, wanted integer)
RETURNS TABLE (functions _pprof.packed, packages _pprof.packed, charges _pprof.packed)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT functions, packages, charges FROM @store@.tallies
    WHERE (dictionary_id, bucket, number) = (dictionary, starts_at, wanted)
$$;

-- A backlog is listed a part at a time, the newest first.
CREATE OR REPLACE FUNCTION _pprof.buckets_to_tally(store name) RETURNS TABLE (dictionary_id bigint, bucket timestamptz)
LANGUAGE pprof_store_sql STABLE SET enable_seqscan = off AS $$
    SELECT DISTINCT * FROM (SELECT dictionary_id, bucket FROM @store@.rollups_packed WHERE tally IS NULL
                            ORDER BY dictionary_id DESC, bucket DESC LIMIT 5000) AS waiting
$$;

-- As many as take about half a second.
CREATE OR REPLACE FUNCTION _pprof.next_to_tally(
    store name, dictionary bigint, starts_at timestamptz, OUT series_ids bigint[], OUT level text, OUT bytes bigint,
    OUT number integer)
LANGUAGE pprof_store_sql STABLE SET enable_seqscan = off AS $$
    SELECT array_agg(series_id), min(level), sum(bytes),
           (SELECT coalesce(max(number), 0) + 1 FROM @store@.tallies
            WHERE (dictionary_id, bucket) = (dictionary, starts_at))
    FROM (SELECT *, sum(bytes) OVER (ORDER BY series_id) - bytes AS before
          FROM (SELECT series_id, level, pg_column_size(samples) AS bytes FROM @store@.rollups_packed
                WHERE (dictionary_id, bucket) = (dictionary, starts_at) AND tally IS NULL LIMIT 64) AS r) AS waiting
    WHERE before < 8 << 20
$$;

CREATE OR REPLACE FUNCTION _pprof.put_tally(
    store name, dictionary bigint, starts_at timestamptz, new_number integer, count integer,
    of_functions _pprof.packed, of_packages _pprof.packed, of_charges _pprof.packed)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.tallies (dictionary_id, bucket, number, rollups, functions, packages, charges)
    VALUES (dictionary, starts_at, new_number, count, of_functions, of_packages, of_charges)
$$;

CREATE OR REPLACE FUNCTION _pprof.add_tally(
    store name, dictionary bigint, row_level text, starts_at timestamptz, series_ids bigint[], number integer)
RETURNS void
LANGUAGE pprof_store_sql SET enable_seqscan = off AS $$
    SELECT _pprof.put_tally(store, dictionary, starts_at, number, cardinality(series_ids), functions, packages, charges)
    FROM _pprof.tallies_of(store, dictionary, ARRAY(
        SELECT (series_id, samples)::_pprof.tallied_row FROM @store@.rollups_packed
        WHERE series_id = ANY (series_ids) AND level = row_level AND bucket = starts_at))
$$;

CREATE OR REPLACE FUNCTION _pprof.set_tally(
    store name, row_level text, starts_at timestamptz, series_ids bigint[], number integer)
RETURNS void
LANGUAGE pprof_store_sql SET enable_seqscan = off AS $$
    UPDATE @store@.rollups_packed SET tally = number
    WHERE series_id = ANY (series_ids) AND level = row_level AND bucket = starts_at
$$;

-- Says whether there may be more.  Each tally lists its names, so those of small hours would take more room than
-- their rollups, and longer to read than the day's one dictionary.  Damage is left for queries to report.
CREATE OR REPLACE FUNCTION _pprof.tally_bucket(
    store name, dictionary bigint, starts_at timestamptz, least_bytes_of_hour integer DEFAULT 65536)
RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
    batch record := _pprof.next_to_tally(store, dictionary, starts_at);
    number integer := 0;
BEGIN
    IF batch.level = 'day' OR batch.bytes >= least_bytes_of_hour THEN
        BEGIN
            PERFORM _pprof.add_tally(store, dictionary, batch.level, starts_at, batch.series_ids, batch.number);
            number := batch.number;
        EXCEPTION WHEN data_corrupted OR program_limit_exceeded THEN
            NULL;
        END;
    END IF;
    PERFORM _pprof.set_tally(store, batch.level, starts_at, batch.series_ids, number);
    RETURN batch.series_ids IS NOT NULL;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.drop_tally(store name, dictionary bigint, starts_at timestamptz, old_number integer)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.tallies WHERE (dictionary_id, bucket, number) = (dictionary, starts_at, old_number);
    UPDATE @store@.rollups_packed SET tally = NULL
    WHERE (dictionary_id, bucket, tally) = (dictionary, starts_at, old_number);
$$;

-- One that has lost a rollup has names and numbers that must not stay.  The others are tallied again.
CREATE OR REPLACE FUNCTION _pprof.drop_stale_tallies(store name, dictionary bigint) RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.drop_tally(store, dictionary, bucket, number)
    FROM (SELECT bucket, number, rollups FROM @store@.tallies WHERE dictionary_id = dictionary
          EXCEPT
          SELECT bucket, tally, count(*) FROM @store@.rollups_packed WHERE dictionary_id = dictionary
          GROUP BY 1, 2) AS stale
$$;
