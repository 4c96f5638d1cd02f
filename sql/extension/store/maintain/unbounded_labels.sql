
-- The store: labels whose values never repeat, such as a request's id
--
-- src/store/maintain/label_census.c finds them in a series' rows.  From then on, all of its service and type
-- treats them as span labels: each raw row keeps its own values, and no dictionary or rollup has any.

CREATE OR REPLACE FUNCTION _pprof.labels_left_out(store name, series bigint) RETURNS text[]
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT span_labels || ARRAY(
        SELECT label FROM @store@.unbounded_labels
        WHERE group_key = (SELECT _pprof.group_key(labels) FROM ONLY @store@.series s WHERE id = series)
          AND label <> ALL (hourly_keep_labels || daily_keep_labels))
    FROM @store@.settings
$$;

-- Those of some series for which a label is not unbounded.
CREATE OR REPLACE FUNCTION _pprof.series_keeping(store name, series_ids bigint[], wanted text) RETURNS bigint[]
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT CASE WHEN NOT EXISTS (SELECT FROM @store@.unbounded_labels WHERE label = wanted) THEN series_ids
                ELSE ARRAY(SELECT id FROM ONLY @store@.series WHERE id = ANY (series_ids)
                             AND (labels ? wanted OR wanted <> ALL (_pprof.labels_left_out(store, id)))) END
$$;

CREATE OR REPLACE FUNCTION _pprof.add_unbounded_label(store name, key bytea, name text, series bigint) RETURNS void
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.unbounded_labels (group_key, label, series_id) VALUES (key, name, series)
    ON CONFLICT (group_key, label) DO UPDATE SET series_id = series, last_seen = now()
$$;

-- Notes those that were just found, and that those which were known are still among a series' labels.
CREATE OR REPLACE FUNCTION _pprof.note_unbounded_labels(store name, series bigint, found text[], seen text[])
RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.add_unbounded_label(store, key, name, series)
    FROM @store@.settings, ONLY @store@.series s, _pprof.group_key(s.labels) AS key,
         unnest(found || ARRAY(SELECT label FROM @store@.unbounded_labels
                               WHERE group_key = key AND label = ANY (seen)
                                 AND last_seen < now() - interval '30 minutes')) AS name
    WHERE s.id = series AND name <> ALL (span_labels || hourly_keep_labels || daily_keep_labels)
$$;

-- For packing, which must not wait for the end of an hour to find one.
CREATE OR REPLACE FUNCTION _pprof.find_unbounded_labels(store name, series bigint, row_level text, hour timestamptz)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.note_unbounded_labels(store, series, unbounded, '{}')
    FROM ONLY @store@.series s, _pprof.bucket_of('1 hour', hour) AS during,
         _pprof.former_labels(store, _pprof.plan_of_pieces(ARRAY[series], during,
                                                           _pprof.pieces_in(store, source_id, row_level, during, NULL)))
    WHERE s.id = series
$$;

CREATE OR REPLACE FUNCTION _pprof.expire_unbounded_labels(store name) RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.unbounded_labels WHERE last_seen < now() - interval '48 hours'
$$;
