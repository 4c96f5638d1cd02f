
-- The store: sources that keep less than the others
--
-- Each row of the table retentions gives the sources that it matches horizons of their own, which a plan
-- takes in place of the store's.  Their snapshots stay while their days do, or as long as any other's, to tell
-- repeats by.

CREATE OR REPLACE FUNCTION _pprof.move_own_horizons(
    store name, source bigint, raw timestamptz, hourly timestamptz, daily timestamptz)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.horizons AS h VALUES (source, raw, hourly, daily, true)
    ON CONFLICT (source_id) DO UPDATE
    SET raw_since = greatest(h.raw_since, raw), hourly_since = greatest(h.hourly_since, hourly),
        daily_since = greatest(h.daily_since, daily), is_due = true
    WHERE raw > h.raw_since OR hourly > h.hourly_since OR daily > h.daily_since
$$;

-- How many sources one task takes.
CREATE OR REPLACE FUNCTION _pprof.sweep_size() RETURNS integer
LANGUAGE sql IMMUTABLE
RETURN 5000;

-- No horizon goes past a source's last day, so that one which has ended costs later ranges nothing.
CREATE OR REPLACE FUNCTION _pprof.apply_retentions(store name, first_id bigint) RETURNS void
LANGUAGE pprof_store_sql SET enable_seqscan = off AS $$
    SELECT _pprof.move_own_horizons(store, s.id, least(raw, ends_at), least(hourly, ends_at), least(daily, ends_at))
    FROM (SELECT selector, _pprof.horizon(least(raw_retention, hourly_retention, daily_retention)),
                 _pprof.horizon(least(hourly_retention, daily_retention)), _pprof.horizon(daily_retention)
          FROM @store@.retentions) AS r (selector, raw, hourly, daily),
         LATERAL (SELECT id FROM (SELECT id, labels FROM @store@.sources WHERE id >= first_id
                                  ORDER BY id LIMIT _pprof.sweep_size()) AS batch
                  WHERE _pprof.selector_match(selector, labels, '{}') OFFSET 0) AS s,
         LATERAL (SELECT min(bucket), max(bucket) + interval '24 hours' FROM @store@.coverage
                  WHERE source_id = s.id AND level = 'day') AS c (starts_at, ends_at)
    WHERE starts_at < raw
$$;

CREATE OR REPLACE FUNCTION _pprof.settle_horizons(store name, source bigint) RETURNS boolean
LANGUAGE pprof_store_sql AS 'UPDATE @store@.horizons SET is_due = false WHERE source_id = source RETURNING false';

-- Removes a batch of what lies before a source's own horizons.
CREATE OR REPLACE FUNCTION _pprof.expire_source(store name, source bigint) RETURNS boolean
LANGUAGE pprof_store_sql AS $$
    SELECT CASE
        WHEN _pprof.expire_rows(store, coalesce(_pprof.series_of(store, source), '{}'), '-infinity', raw_since)
        THEN true
        WHEN (SELECT _pprof.remove_snapshots(store, array_agg(id), ARRAY[source])
              FROM (SELECT id FROM @store@.snapshots WHERE source_id = source AND rolled_up AND at < daily_since
                    LIMIT 20000) AS batch) THEN true
        WHEN (SELECT bool_or(_pprof.expire_buckets(store, source, l))
              FROM _pprof.levels(store, (raw_since, hourly_since, daily_since)) AS l) THEN true
        ELSE _pprof.settle_horizons(store, source) END
    FROM @store@.horizons WHERE source_id = source
$$;
