
-- The store: retention

CREATE OR REPLACE FUNCTION _pprof.remove_bucket(
    store name, source bigint, bucket_level text, bucket_at timestamptz)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.coverage WHERE (source_id, level, bucket) = (source, bucket_level, bucket_at);
    SELECT _pprof.remove_row(store, bucket_level, id, NULL, bucket_at, forgotten => true)
    FROM @store@.series WHERE source_id = source;
$$;

-- A horizon never moves back: what lay before it has gone.  Nothing goes before it is rolled up.
CREATE OR REPLACE FUNCTION _pprof.expire(store name) RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.upkeep
    SET raw_since = greatest(raw_since, _pprof.horizon(raw_retention)),
        hourly_since = greatest(hourly_since, _pprof.horizon(hourly_retention)),
        daily_since = greatest(daily_since, _pprof.horizon(daily_retention))
    FROM @store@.settings;

    DELETE FROM @store@.raw_default r
    WHERE at < (SELECT raw_since FROM @store@.upkeep)
      AND NOT EXISTS (SELECT FROM @store@.snapshots WHERE id = r.snapshot_id AND NOT rolled_up);

    DELETE FROM @store@.snapshots
    WHERE rolled_up AND at < (SELECT raw_since FROM @store@.upkeep)
      AND arrived_at < (SELECT _pprof.horizon(raw_retention) FROM @store@.settings);

    SELECT _pprof.remove_bucket(store, source_id, level, bucket)
    FROM @store@.coverage JOIN _pprof.levels(store) AS l
         ON level = l.name AND rolled_up = NOT l.is_coarsest AND bucket < l.kept_since;

    SELECT _pprof.expire_baselines(store);
$$;

CREATE OR REPLACE FUNCTION _pprof.series_is_unused(store name, target bigint) RETURNS boolean
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT NOT EXISTS (SELECT FROM @store@.rollups WHERE series_id = target)
       AND NOT EXISTS (SELECT FROM @store@.raw WHERE series_id = target)
$$;

CREATE OR REPLACE FUNCTION _pprof.source_is_unused(store name, source bigint) RETURNS boolean
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT NOT EXISTS (SELECT FROM @store@.series WHERE source_id = source)
       AND NOT EXISTS (SELECT FROM @store@.snapshots WHERE source_id = source)
$$;

CREATE OR REPLACE FUNCTION _pprof.lock_unused(
    store name, OUT series_ids bigint[], OUT source_ids bigint[])
LANGUAGE pprof_store_sql AS $$
    SELECT ARRAY(SELECT id FROM @store@.series WHERE _pprof.series_is_unused(store, id)
                 FOR UPDATE SKIP LOCKED),
           ARRAY(SELECT id FROM @store@.sources
                 WHERE baseline_arrived_at IS NULL AND _pprof.source_is_unused(store, id)
                 FOR UPDATE SKIP LOCKED)
$$;

-- Each check is made again under the lock, to see any ingest that has finished meanwhile.
CREATE OR REPLACE FUNCTION _pprof.remove_if_unused(
    store name, series_ids bigint[], source_ids bigint[])
RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.series WHERE id = ANY (series_ids) AND _pprof.series_is_unused(store, id);
    DELETE FROM @store@.coverage
    WHERE source_id = ANY (source_ids) AND _pprof.source_is_unused(store, source_id);
    DELETE FROM @store@.sources WHERE id = ANY (source_ids) AND _pprof.source_is_unused(store, id);
$$;

-- A source whose last series goes here follows it in the next run.
CREATE OR REPLACE FUNCTION _pprof.remove_unused(store name) RETURNS void
LANGUAGE sql
BEGIN ATOMIC
    SELECT _pprof.remove_if_unused(store, series_ids, source_ids) FROM _pprof.lock_unused(store);
END;
