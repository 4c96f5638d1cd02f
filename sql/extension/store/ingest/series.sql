
-- The store: finding and making series

CREATE OR REPLACE FUNCTION _pprof.lock_series(
    store name, source bigint, series_labels jsonb, OUT id bigint, OUT last_seen timestamptz)
LANGUAGE pprof_store_sql AS $$
    SELECT id, last_seen FROM @store@.series
    WHERE source_id = source AND labels_key = _pprof.labels_key(series_labels) FOR KEY SHARE
$$;

CREATE OR REPLACE FUNCTION _pprof.add_series(store name, source bigint, series_labels jsonb)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.series (source_id, labels, labels_key)
    VALUES (source, series_labels, _pprof.labels_key(series_labels))
    ON CONFLICT DO NOTHING
$$;

-- Whoever holds the row is writing much the same time, so nobody waits for it.  Under a fixed
-- snapshot, a row that another ingest has changed could not be skipped, so there it moves hourly.
CREATE OR REPLACE FUNCTION _pprof.note_arrival(store name, target bigint) RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.series SET last_seen = now()
    WHERE id = (SELECT id FROM @store@.series
                WHERE id = target AND last_seen < now() - CASE current_setting('transaction_isolation')
                    WHEN 'read committed' THEN interval '0' ELSE interval '1 hour' END
                FOR NO KEY UPDATE SKIP LOCKED)
$$;

CREATE OR REPLACE FUNCTION _pprof.latest_series(store name, source bigint) RETURNS bigint
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT id FROM @store@.series WHERE source_id = source ORDER BY last_seen DESC, id LIMIT 1
$$;

CREATE OR REPLACE FUNCTION _pprof.is_live(last_seen timestamptz) RETURNS boolean
LANGUAGE sql STABLE
RETURN last_seen > now() - interval '24 hours';

-- No more series are live than this sequence says, so they need counting only when it passes
-- max_series.  Unlike a row, it makes nobody wait, and a rollback leaves it too high, which is safe.
CREATE OR REPLACE FUNCTION _pprof.raise_series_bound(store name) RETURNS bigint
LANGUAGE pprof_store_sql AS $$
    SELECT nextval('@store@.live_series_bound')
$$;

CREATE OR REPLACE FUNCTION _pprof.find_series(
    store name, source bigint, labels jsonb, OUT id bigint, OUT became_live boolean)
LANGUAGE plpgsql AS $$
DECLARE
    series record;
BEGIN
    PERFORM _pprof.check_labels(store, labels);
    FOR attempt IN 1..3 LOOP
        series := _pprof.lock_series(store, source, labels);
        IF series IS NOT NULL THEN
            PERFORM _pprof.note_arrival(store, series.id);
            id := series.id;
            became_live := attempt > 1 OR NOT _pprof.is_live(series.last_seen);
            IF became_live THEN
                PERFORM _pprof.raise_series_bound(store);
            END IF;
            RETURN;
        END IF;
        PERFORM _pprof.add_series(store, source, labels);
    END LOOP;
    RAISE serialization_failure USING MESSAGE = format('could not add series %s', labels);
END
$$;

-- max_series, if the store is over it.
CREATE OR REPLACE FUNCTION _pprof.broken_series_limit(store name) RETURNS integer
LANGUAGE pprof_store_sql AS $$
    SELECT max_series FROM @store@.settings
    WHERE CASE WHEN max_series < (SELECT last_value FROM @store@.live_series_bound)
               THEN max_series < setval('@store@.live_series_bound', (
                   SELECT count(*) FROM @store@.series WHERE _pprof.is_live(last_seen))) END
$$;

CREATE OR REPLACE FUNCTION _pprof.check_series_count(store name) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    most integer := _pprof.broken_series_limit(store);
BEGIN
    IF most IS NOT NULL THEN
        RAISE program_limit_exceeded USING
            MESSAGE = format('the store would have more than %s live series, which is its max_series', most),
            HINT = 'A label with unbounded values belongs on the samples, not among the given '
                   'labels or in split_labels. Otherwise raise max_series in the store''s settings.';
    END IF;
END
$$;
