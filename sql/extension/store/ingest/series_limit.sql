
-- The store: max_series
--
-- Past it, the room is shared out fairly: a service is refused if the store would still be too full with every
-- other service cut down to its size.  So a small one always gets in, and the total stays bounded.

CREATE OR REPLACE FUNCTION _pprof.is_live(last_seen timestamptz, present_until timestamptz) RETURNS boolean
LANGUAGE sql STABLE
RETURN last_seen > now() - interval '24 hours' AND present_until > now() - interval '24 hours';

CREATE OR REPLACE FUNCTION _pprof.service_of(labels jsonb) RETURNS jsonb
LANGUAGE sql STABLE
RETURN jsonb_build_array(labels -> '__tenant__', labels -> 'service_name');

-- No more series are live than this sequence says, so they need counting only when it passes
-- max_series.  Unlike a row, it makes nobody wait, and a rollback leaves it too high, which is safe.
-- A member has none, and always counts.
CREATE OR REPLACE FUNCTION _pprof.raise_series_bound(store name) RETURNS bigint
LANGUAGE pprof_store_sql AS $$
    SELECT nextval(_pprof.relation(store, 'live_series_bound'))
$$;

-- max_series, if the store has more live series than that, or would with so many more.
CREATE OR REPLACE FUNCTION _pprof.broken_series_limit(store name, more integer) RETURNS integer
LANGUAGE pprof_store_sql AS $$
    SELECT max_series FROM @store@.settings, _pprof.relation(store, 'live_series_bound') AS bound
    WHERE CASE WHEN (max_series - more < pg_sequence_last_value(bound)) IS NOT FALSE
               THEN max_series - more < (SELECT coalesce(setval(bound, count(*)), count(*)) FROM ONLY @store@.series
                                         WHERE _pprof.is_live(last_seen, present_until)) END
$$;

-- The services that have more than their share, or would with so many more; each with one of its series.
CREATE OR REPLACE FUNCTION _pprof.crowded_services(store name, more integer)
RETURNS TABLE (series_id bigint, live_series bigint)
LANGUAGE pprof_store_sql STABLE AS $$
    WITH services AS MATERIALIZED (
        SELECT min(id) AS id, count(*) AS size FROM ONLY @store@.series
        WHERE _pprof.is_live(last_seen, present_until)
          AND (SELECT count(*) FROM ONLY @store@.series WHERE _pprof.is_live(last_seen, present_until))
              > (SELECT max_series - more FROM @store@.settings)
        GROUP BY labels ->> '__tenant__', labels ->> 'service_name'),
    sizes AS MATERIALIZED (SELECT size, count(*) AS services FROM services GROUP BY size)
    SELECT id, size FROM services
    WHERE size IN (SELECT own.size FROM sizes own, sizes other GROUP BY own.size
                   HAVING sum(least(other.size, own.size + more) * other.services) + more
                          > (SELECT max_series FROM @store@.settings))
$$;

-- While the store is full, ingest goes by the list that maintenance makes, since counting for each new series would
-- slow every push.  So a second flood is refused from the next run on.
CREATE OR REPLACE FUNCTION _pprof.note_crowded_services(store name, most integer, series_ids bigint[]) RETURNS void
LANGUAGE pprof_store_sql AS 'UPDATE @store@.upkeep SET crowded_at = most, crowded_series = series_ids';

CREATE OR REPLACE FUNCTION _pprof.count_series(store name) RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.note_crowded_services(store, most, (
        SELECT array_agg(series_id) FROM _pprof.crowded_services(store, 1) WHERE most IS NOT NULL))
    FROM _pprof.broken_series_limit(store, 1) AS most
$$;

-- max_series, if the service of one of some series is over its share.
CREATE OR REPLACE FUNCTION _pprof.broken_share(store name, new_series jsonb[]) RETURNS integer
LANGUAGE pprof_store_sql AS $$
    SELECT max_series FROM @store@.settings, @store@.upkeep
    WHERE EXISTS (
        SELECT FROM unnest(CASE WHEN crowded_at = max_series AND maintained_at > now() - interval '5 minutes'
                                THEN crowded_series
                                WHEN _pprof.broken_series_limit(store, 0) IS NOT NULL
                                THEN ARRAY(SELECT series_id FROM _pprof.crowded_services(store, 0)) END) AS crowded (id)
                    JOIN ONLY @store@.series USING (id)
        WHERE _pprof.service_of(labels) IN (SELECT _pprof.service_of(unnest(new_series))))
$$;

CREATE OR REPLACE FUNCTION _pprof.check_series_count(store name, new_series jsonb[]) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    most integer := _pprof.broken_share(store, new_series);
BEGIN
    IF most IS NOT NULL THEN
        RAISE program_limit_exceeded USING
            MESSAGE = format('the store would have more than %s live series, which is its max_series', most),
            DETAIL = 'Only the services that have the most series are refused.',
            HINT = 'A label with unbounded values belongs on the samples, not among the given '
                   'labels or in split_labels. Otherwise raise max_series in the store''s settings.';
    END IF;
END
$$;
