
-- The store: retention
--
-- A horizon moves first, and queries read nothing before it but what is not rolled up yet.  So what lies there
-- can go in any order, a batch at a time.  Each function that removes a batch says whether it found any.

-- A horizon never moves back: what lay before it has gone.  Nor does it pass a finer level's, as 90 days
-- would pass 3 months.
CREATE OR REPLACE FUNCTION _pprof.move_horizons(store name) RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.upkeep
    SET raw_since = greatest(raw_since, raw), hourly_since = greatest(hourly_since, least(raw, hourly)),
        daily_since = greatest(daily_since, least(raw, hourly, daily))
    FROM (SELECT _pprof.horizon(raw_retention), _pprof.horizon(hourly_retention), _pprof.horizon(daily_retention)
          FROM @store@.settings) AS h (raw, hourly, daily);
    DELETE FROM @store@.copied WHERE day < (SELECT daily_since FROM @store@.upkeep);
$$;

-- Raw rows

CREATE OR REPLACE FUNCTION _pprof.expired_days(store name) RETURNS SETOF timestamptz
LANGUAGE pprof_store_sql STABLE SET enable_seqscan = off AS $$
    SELECT day
    FROM @store@.upkeep, LATERAL (
        SELECT day FROM unnest('{raw, packed}'::text[]) AS prefix, _pprof.partitions(store, prefix)
        UNION
        SELECT _pprof.days_in_default(store, '-infinity', raw_since)
        UNION
        SELECT generate_series(_pprof.floor('24 hours', min(at)), raw_since, '24 hours') FROM @store@.packed_default
    ) AS days
    WHERE day < raw_since
$$;

CREATE OR REPLACE FUNCTION _pprof.expired_rows(store name, series_ids bigint[], since timestamptz, until timestamptz)
RETURNS _pprof.row_key[]
LANGUAGE pprof_store_sql STABLE SET plan_cache_mode = force_custom_plan AS $$
    SELECT ARRAY(
        SELECT (series_id, snapshot_id, at)::_pprof.row_key FROM @store@._raw r
        WHERE (series_ids IS NULL OR series_id = ANY (series_ids)) AND at >= since AND at < until
          AND (SELECT rolled_up FROM @store@.snapshots WHERE id = r.snapshot_id) IS NOT FALSE
        LIMIT 1000)
$$;

-- "series_ids" are NULL for all.
CREATE OR REPLACE FUNCTION _pprof.expire_rows(store name, series_ids bigint[], since timestamptz, until timestamptz)
RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
    keys _pprof.row_key[] := _pprof.expired_rows(store, series_ids, since, until);
BEGIN
    PERFORM _pprof.remove_raw_rows(store, keys) WHERE keys <> '{}';
    RETURN keys <> '{}';
END
$$;

CREATE OR REPLACE FUNCTION _pprof.is_rolled_up(store name, day timestamptz) RETURNS boolean
LANGUAGE pprof_store_sql STABLE SET enable_seqscan = off AS $$
    SELECT NOT EXISTS (
        SELECT FROM _pprof.first_pending(store) AS p,
                    LATERAL (SELECT FROM @store@.snapshots
                             WHERE source_id = p.source_id AND NOT rolled_up AND at >= day
                               AND at < day + interval '24 hours' LIMIT 1) AS pending
        WHERE p.at < day + interval '24 hours')
$$;

-- A day's raw rows have gone from these; its rollups may still be in them.
CREATE OR REPLACE FUNCTION _pprof.mark_raw_dictionaries(store name, of_day timestamptz) RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.dictionaries SET has_lost_rows = true, needs_scrub = true
    WHERE level = 'raw' AND day = of_day
$$;

-- Drops a day's partitions.  Its rows are deleted instead where that cannot be done: in the default partition,
-- beside a row that is not rolled up, and for a subscriber, which hears of no DROP.
CREATE OR REPLACE FUNCTION _pprof.expire_day(store name, day timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
    partitions text := (SELECT string_agg(p::text, ', ') FROM _pprof.partitions_of_day(store, day) AS p);
BEGIN
    IF partitions IS NULL OR NOT _pprof.is_rolled_up(store, day) THEN
        RETURN _pprof.expire_rows(store, NULL, day, day + interval '24 hours');
    ELSIF EXISTS (SELECT FROM _pprof.publications(store) WHERE keeps_a_copy) THEN
        IF _pprof.expire_rows(store, NULL, day, day + interval '24 hours') THEN
            RETURN true;
        END IF;
    END IF;
    PERFORM _pprof.lock_raw(store);
    IF _pprof.is_rolled_up(store, day) THEN
        EXECUTE 'DROP TABLE ' || partitions;
        PERFORM _pprof.mark_raw_dictionaries(store, day);
    END IF;
    RETURN true;
END
$$;

-- Snapshots and buckets

CREATE OR REPLACE FUNCTION _pprof.remove_snapshots(store name, ids bigint[], source_ids bigint[]) RETURNS boolean
LANGUAGE pprof_store_sql SET enable_seqscan = off AS $$
    DELETE FROM @store@.snapshots WHERE id = ANY (ids);
    UPDATE @store@.sources s SET has_lost_rows = true
    WHERE id = ANY (source_ids) AND _pprof.source_is_unused(store, id);
    UPDATE @store@.upkeep SET swept_for = NULL WHERE ids IS NOT NULL AND swept_for IS NOT NULL;
    SELECT ids IS NOT NULL;
$$;

-- A snapshot is remembered for raw_retention from its arrival, so that a repeat is known.
CREATE OR REPLACE FUNCTION _pprof.expire_snapshots(store name) RETURNS boolean
LANGUAGE pprof_store_sql SET enable_seqscan = off AS $$
    SELECT _pprof.remove_snapshots(store, array_agg(id), array_agg(DISTINCT source_id))
    FROM (SELECT id, source_id FROM @store@.snapshots
          WHERE rolled_up AND arrived_at < (SELECT _pprof.horizon(raw_retention) FROM @store@.settings)
            AND at < (SELECT raw_since FROM @store@.upkeep)
          ORDER BY arrived_at LIMIT 20000) AS batch
$$;

-- A day may be the last that its series have, so they are marked; but not one that an ingest is adding to.
CREATE OR REPLACE FUNCTION _pprof.remove_bucket(
    store name, source bigint, bucket_level text, bucket_at timestamptz)
RETURNS void
LANGUAGE pprof_store_sql SET enable_seqscan = off AS $$
    DELETE FROM @store@.coverage WHERE (source_id, level, bucket) = (source, bucket_level, bucket_at);
    UPDATE @store@.dictionaries SET has_lost_rows = true, needs_scrub = true
    WHERE NOT needs_scrub AND id = ANY (ARRAY(
        SELECT dictionary_id FROM @store@.rollups_packed
        WHERE series_id = ANY (ARRAY(SELECT id FROM ONLY @store@.series WHERE source_id = source))
          AND level = bucket_level AND bucket = bucket_at));
    DELETE FROM @store@.rollups_packed
    WHERE series_id = ANY (ARRAY(SELECT id FROM ONLY @store@.series WHERE source_id = source))
      AND level = bucket_level AND bucket = bucket_at;
    DELETE FROM @store@.rollups_unpacked
    WHERE series_id = ANY (ARRAY(SELECT id FROM ONLY @store@.series WHERE source_id = source))
      AND level = bucket_level AND bucket = bucket_at;
    UPDATE ONLY @store@.series SET has_lost_rows = true
    WHERE id = ANY (ARRAY(SELECT id FROM ONLY @store@.series
                          WHERE source_id = source AND bucket_level = 'day' AND NOT has_lost_rows
                          FOR NO KEY UPDATE SKIP LOCKED));
$$;

-- Whether a source's day has hours or raw rows that are rolled up.
CREATE OR REPLACE FUNCTION _pprof.has_finer_rows(store name, source bigint, day timestamptz) RETURNS boolean
LANGUAGE pprof_store_sql STABLE SET enable_seqscan = off AS $$
    SELECT EXISTS (SELECT FROM @store@.coverage
                   WHERE source_id = source AND level = 'hour' AND rolled_up
                     AND bucket >= day AND bucket < day + interval '24 hours')
        OR EXISTS (SELECT FROM @store@._raw r
                   WHERE series_id = ANY (ARRAY(SELECT id FROM ONLY @store@.series WHERE source_id = source))
                     AND at >= day AND at < day + interval '24 hours'
                     AND (SELECT rolled_up FROM @store@.snapshots WHERE id = r.snapshot_id) IS NOT FALSE)
$$;

-- "source" is NULL for all.  A day goes last, since that is when its series are looked at.
CREATE OR REPLACE FUNCTION _pprof.expire_buckets(store name, source bigint, level _pprof.level) RETURNS boolean
LANGUAGE pprof_store_sql SET plan_cache_mode = force_custom_plan AS $$
    SELECT count(_pprof.remove_bucket(store, source_id, (expire_buckets.level).name, bucket)) > 0
    FROM (SELECT source_id, bucket FROM @store@.coverage c
          WHERE (source IS NULL OR source_id = source) AND c.level = (expire_buckets.level).name
            AND rolled_up = NOT (expire_buckets.level).is_coarsest AND bucket < (expire_buckets.level).kept_since
          ORDER BY bucket LIMIT 500) AS batch
    WHERE NOT ((expire_buckets.level).is_coarsest AND _pprof.has_finer_rows(store, source_id, bucket))
$$;
