
-- The store: series and sources that have ended
--
-- A series is live until maintenance *retires* it, an hour after its last profile.  It then gets the bounds of
-- the time that its rows can stand for, and no query outside those looks at it.  Whatever adds a row to it
-- *revives* it.  One that has no row left is removed, and then its source.

-- If the whole source had ended, all its series come back: the gap shows how long their last rows stood.
CREATE OR REPLACE FUNCTION _pprof.revive(store name, source bigint, target bigint) RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE ONLY @store@.series SET present_since = '-infinity', present_until = 'infinity'
    WHERE id = ANY (ARRAY(
        SELECT id FROM ONLY @store@.series
        WHERE source_id = source AND present_until < 'infinity' AND NOT EXISTS (
            SELECT FROM ONLY @store@.series
            WHERE source_id = source AND present_until = 'infinity' AND id IS DISTINCT FROM target)
        FOR NO KEY UPDATE SKIP LOCKED) || target)
      AND present_until < 'infinity'
$$;

-- For those who have not locked it, and may have no right to.
CREATE OR REPLACE FUNCTION _pprof.revive_if_retired(store name, target bigint) RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.revive(store, source_id, id) FROM ONLY @store@.series
    WHERE id = target AND present_until < 'infinity'
$$;

CREATE OR REPLACE FUNCTION _pprof.series_is_unused(store name, target bigint) RETURNS boolean
LANGUAGE pprof_store_sql STABLE SET enable_seqscan = off AS $$
    SELECT NOT EXISTS (SELECT FROM @store@._rollups WHERE series_id = target)
       AND NOT EXISTS (SELECT FROM @store@._raw WHERE series_id = target)
$$;

CREATE OR REPLACE FUNCTION _pprof.mark_series(store name, series_ids bigint[]) RETURNS void
LANGUAGE pprof_store_sql AS 'UPDATE ONLY @store@.series SET has_lost_rows = true WHERE id = ANY (series_ids)';

-- Has maintenance look at those of some series that have no row left.
CREATE OR REPLACE FUNCTION _pprof.note_emptied(store name, series_ids bigint[]) RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.mark_series(store, array_agg(id)) FROM unnest(series_ids) AS id
    WHERE _pprof.series_is_unused(store, id) HAVING count(*) > 0
$$;

CREATE OR REPLACE FUNCTION _pprof.is_idle(last_seen timestamptz, present_until timestamptz) RETURNS boolean
LANGUAGE sql STABLE
RETURN present_until = 'infinity' AND last_seen < now() - interval '1 hour';

-- Those that may have ended.  One waits while a snapshot from its time is not rolled up.
CREATE OR REPLACE FUNCTION _pprof.series_to_retire(store name) RETURNS SETOF bigint
LANGUAGE pprof_store_sql STABLE SET enable_seqscan = off AS $$
    (SELECT id FROM ONLY @store@.series WHERE has_lost_rows LIMIT 5000)
    UNION
    (SELECT id FROM ONLY @store@.series s
     WHERE _pprof.is_idle(last_seen, present_until)
       AND (SELECT true FROM @store@.snapshots
            WHERE source_id = s.source_id AND NOT rolled_up AND arrived_at < s.last_seen + interval '1 minute'
            LIMIT 1) IS NULL
     LIMIT 5000)
$$;

-- How far beyond its bucket a row of a source may stand: no interval is longer than a bucket of the finest level
-- that is left, the gap between two buckets, or a window.
CREATE OR REPLACE FUNCTION _pprof.longest_interval(store name, source bigint) RETURNS interval
LANGUAGE pprof_store_sql STABLE SET enable_seqscan = off AS $$
    SELECT greatest(coalesce(min(_pprof.length_of(level)), '24 hours'), max(gap), max(upper(span) - last_at),
                    max(first_at - lower(span)))
    FROM (SELECT *, first_at - lag(last_at) OVER (PARTITION BY level ORDER BY bucket) AS gap
          FROM @store@.coverage WHERE source_id = source) AS buckets
$$;

-- The bounds of what a series' rows stand for, which is two intervals at most; NULL if it has none.  They start
-- with a day, since that is read whole once its hours have gone.
CREATE OR REPLACE FUNCTION _pprof.bounds_of(store name, target bigint, OUT since timestamptz, OUT until timestamptz)
LANGUAGE pprof_store_sql STABLE SET enable_seqscan = off AS $$
    SELECT _pprof.floor('24 hours', least(first_bucket, first_row) - margin),
           greatest(last_row, CASE WHEN last_hour >= coalesce(last_day, '-infinity') THEN last_hour + interval '1 hour'
                                   ELSE last_day + interval '24 hours' END) + 2 * margin
    FROM (SELECT min(bucket), max(bucket) FILTER (WHERE level = 'hour'), max(bucket) FILTER (WHERE level = 'day')
          FROM @store@._rollups WHERE series_id = target) AS rolled (first_bucket, last_hour, last_day),
         (SELECT min(at), max(at) FROM @store@.raw_unpacked WHERE series_id = target) AS late (first_row, last_row),
         ONLY @store@.series s, _pprof.longest_interval(store, s.source_id) AS margin
    WHERE s.id = target
$$;

CREATE OR REPLACE FUNCTION _pprof.retire_one(store name, target bigint, since timestamptz, until timestamptz)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE ONLY @store@.series
    SET has_lost_rows = false, present_since = coalesce(since, present_since),
        present_until = coalesce(until, present_until)
    WHERE id = target
$$;

CREATE OR REPLACE FUNCTION _pprof.lock_ended_series(store name, series_ids bigint[])
RETURNS TABLE (id bigint, is_idle boolean)
LANGUAGE pprof_store_sql AS $$
    SELECT id, _pprof.is_idle(last_seen, present_until) FROM ONLY @store@.series
    WHERE id = ANY (series_ids) FOR UPDATE SKIP LOCKED
$$;

CREATE OR REPLACE FUNCTION _pprof.remove_series(store name, target bigint) RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.sources SET has_lost_rows = true
    WHERE id = (SELECT source_id FROM ONLY @store@.series WHERE id = target);
    DELETE FROM ONLY @store@.series WHERE id = target;
$$;

-- Each is judged under its lock, to see any ingest that has finished meanwhile.  Says whether it settled any.
CREATE OR REPLACE FUNCTION _pprof.retire_series(store name, series_ids bigint[]) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
    series record;
    bounds record;
    has_settled boolean := false;
BEGIN
    FOR series IN SELECT * FROM _pprof.lock_ended_series(store, series_ids) LOOP
        IF _pprof.series_is_unused(store, series.id) THEN
            PERFORM _pprof.remove_series(store, series.id);
            has_settled := true;
        ELSE
            SELECT * INTO bounds FROM _pprof.bounds_of(store, series.id) WHERE series.is_idle;
            PERFORM _pprof.retire_one(store, series.id, bounds.since, bounds.until);
            has_settled := has_settled OR NOT series.is_idle OR bounds.until IS NOT NULL;
        END IF;
    END LOOP;
    RETURN has_settled;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.source_is_unused(store name, source bigint) RETURNS boolean
LANGUAGE pprof_store_sql STABLE SET enable_seqscan = off AS $$
    SELECT NOT EXISTS (SELECT FROM ONLY @store@.series WHERE source_id = source)
       AND NOT EXISTS (SELECT FROM @store@.snapshots WHERE source_id = source)
$$;

CREATE OR REPLACE FUNCTION _pprof.lock_lost_source(store name, source bigint) RETURNS boolean
LANGUAGE pprof_store_sql AS $$
    SELECT baseline_arrived_at IS NOT NULL FROM @store@.sources WHERE id = source FOR UPDATE SKIP LOCKED
$$;

CREATE OR REPLACE FUNCTION _pprof.settle_source(store name, source bigint, is_unused boolean) RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.coverage WHERE source_id = source AND is_unused;
    DELETE FROM @store@.sources WHERE id = source AND is_unused;
    UPDATE @store@.sources SET has_lost_rows = false WHERE id = source;
$$;

-- Removes a source that has nothing left.  Any other's baseline may name what was deleted.
CREATE OR REPLACE FUNCTION _pprof.tidy_source(store name, source bigint) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
    has_baseline boolean := _pprof.lock_lost_source(store, source);
BEGIN
    IF has_baseline IS NULL THEN
        RETURN false;
    ELSIF has_baseline THEN
        PERFORM _pprof.conceal_baseline(store, source);
    END IF;
    PERFORM _pprof.settle_source(store, source, NOT has_baseline AND _pprof.source_is_unused(store, source));
    RETURN true;
END
$$;
