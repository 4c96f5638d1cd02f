
-- The store: finding and making series

CREATE OR REPLACE FUNCTION _pprof.lock_series(
    store name, source bigint, series_labels jsonb, OUT id bigint, OUT last_seen timestamptz,
    OUT present_until timestamptz)
LANGUAGE pprof_store_sql AS $$
    SELECT id, last_seen, present_until FROM ONLY @store@.series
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
    UPDATE ONLY @store@.series SET last_seen = now()
    WHERE id = (SELECT id FROM ONLY @store@.series
                WHERE id = target AND last_seen < now() - CASE current_setting('transaction_isolation')
                    WHEN 'read committed' THEN interval '0' ELSE interval '1 hour' END
                FOR NO KEY UPDATE SKIP LOCKED)
$$;

CREATE OR REPLACE FUNCTION _pprof.latest_series(store name, source bigint) RETURNS bigint
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT id FROM ONLY @store@.series WHERE source_id = source ORDER BY last_seen DESC, id LIMIT 1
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
            became_live := attempt > 1 OR NOT _pprof.is_live(series.last_seen, series.present_until);
            IF became_live THEN
                PERFORM _pprof.raise_series_bound(store);
            END IF;
            IF attempt > 1 OR series.present_until < 'infinity' THEN
                PERFORM _pprof.revive(store, source, series.id);
            END IF;
            RETURN;
        END IF;
        PERFORM _pprof.add_series(store, source, labels);
    END LOOP;
    RAISE serialization_failure USING MESSAGE = format('could not add series %s', labels);
END
$$;
