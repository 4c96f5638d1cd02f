
-- The store: ingest

CREATE OR REPLACE FUNCTION _pprof_check_labels(labels jsonb) RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    broken record;
BEGIN
    SELECT c.* INTO broken
    FROM settings s, jsonb_each_text(labels) AS l,
         LATERAL (VALUES
             ('max_labels', s.max_labels, cardinality(_pprof_keys(labels)), 'the number of labels'),
             ('max_label_name_length', s.max_label_name_length, length(l.key),
              format('the length of the label name "%s"', left(l.key, 40))),
             ('max_label_value_length', s.max_label_value_length, length(l.value),
              format('the length of the value of label "%s"', left(l.key, 40)))
         ) AS c (setting, most, size, what)
    WHERE c.size > c.most
    LIMIT 1;
    IF FOUND THEN
        RAISE program_limit_exceeded USING
            MESSAGE = format('%s is %s, but %s is %s', broken.what, broken.size, broken.setting,
                             broken.most),
            HINT = format('Change the labels, or raise %s in the store''s settings.',
                          broken.setting);
    END IF;
    IF labels ? '' THEN
        RAISE invalid_parameter_value USING MESSAGE = 'a label has an empty name';
    END IF;
END
$$;
COMMENT ON FUNCTION _pprof_check_labels(jsonb) IS 'holds labels to the limits in settings';

CREATE OR REPLACE FUNCTION _pprof_check_series_count() RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    most integer := (SELECT max_series FROM settings);
BEGIN
    IF (SELECT count(*) FROM series WHERE last_seen > now() - interval '24 hours') > most THEN
        RAISE program_limit_exceeded USING
            MESSAGE = format('the store would have more than %s live series, which is its max_series', most),
            HINT = 'A label with unbounded values belongs on the samples, not among the given '
                   'labels or in split_labels. Otherwise raise max_series in the store''s settings.';
    END IF;
END
$$;
COMMENT ON FUNCTION _pprof_check_series_count() IS 'holds the live series to the limit in settings';

-- The labels given, with the type among them.
CREATE OR REPLACE FUNCTION _pprof_name_source(profile pprof, labels jsonb) RETURNS jsonb
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    given jsonb := _pprof_source_labels(coalesce(labels, '{}'));
    kind text := pprof_type(profile);
BEGIN
    IF given ? '__name__' THEN
        RETURN given;
    ELSIF kind IS NULL THEN
        RAISE invalid_parameter_value USING
            MESSAGE = 'profile does not say what type it is', HINT = 'Give it the label __name__.';
    ELSIF kind = 'mutex' AND (pprof_info(profile)).period_type IS DISTINCT FROM 'mutex' THEN
        RAISE invalid_parameter_value USING
            MESSAGE = 'profile could be Go''s block profile or its mutex profile',
            HINT = 'Give it the label __name__, as "block" or "mutex"; pgpprof load has --type.';
    END IF;
    RETURN given || jsonb_build_object('__name__', kind);
END
$$;
COMMENT ON FUNCTION _pprof_name_source(pprof, jsonb) IS 'the labels of a profile''s source';

-- Profiles that could not be merged are refused here, since they could never be rolled up.
CREATE OR REPLACE FUNCTION _pprof_widen_source(source_id bigint, new_kind text, new_types text[]) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    source record;
BEGIN
    UPDATE sources
    SET all_types = ARRAY(SELECT unnest(all_types) UNION SELECT unnest(new_types) ORDER BY 1),
        shared_types = ARRAY(SELECT unnest(shared_types) INTERSECT SELECT unnest(new_types)
                             ORDER BY 1)
    WHERE id = source_id
    RETURNING labels, kind, all_types, shared_types INTO source;

    IF source.kind <> new_kind OR source.shared_types = '{}' OR cardinality(source.all_types) > 32
        OR EXISTS (SELECT FROM unnest(source.all_types) AS t
                   GROUP BY regexp_replace(t, ':[^:]*$', '') HAVING count(*) > 1)
    THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('profile cannot be merged with the earlier ones of source %s',
                             source.labels),
            DETAIL = format('It is "%s" with the sample types %s, and they are "%s"; in all there would be %s.',
                            new_kind, new_types, source.kind, source.all_types),
            HINT = 'Give it another __name__.';
    END IF;
END
$$;
COMMENT ON FUNCTION _pprof_widen_source(bigint, text, text[]) IS
    'notes a change in a source''s sample types';

-- The weak lock here and on a series only keeps maintenance from removing the row as unused.
CREATE OR REPLACE FUNCTION _pprof_find_source(given jsonb, profile pprof) RETURNS bigint
LANGUAGE plpgsql AS $$
DECLARE
    key bytea := _pprof_labels_key(given);
    new_kind text := coalesce(pprof_type(profile), '');
    new_types text[] := ARRAY(SELECT DISTINCT sample_type || ':' || unit FROM pprof_totals(profile)
                              ORDER BY 1);
    source record;
BEGIN
    FOR attempt IN 1..3 LOOP
        SELECT id, kind = new_kind AND all_types @> new_types AND shared_types <@ new_types AS fits
        INTO source FROM sources WHERE labels_key = key FOR KEY SHARE;
        IF FOUND THEN
            IF NOT source.fits THEN
                PERFORM _pprof_widen_source(source.id, new_kind, new_types);
            END IF;
            RETURN source.id;
        END IF;
        PERFORM _pprof_check_labels(given);
        INSERT INTO sources (labels, labels_key, kind, all_types, shared_types)
        VALUES (given, key, new_kind, new_types, new_types) ON CONFLICT DO NOTHING;
    END LOOP;
    RAISE insufficient_privilege USING
        MESSAGE = format('row security hides source %s, which another role wrote', given);
END
$$;
COMMENT ON FUNCTION _pprof_find_source(jsonb, pprof) IS 'the id of a source, made if it is new';

-- last_seen moves at most once an hour, so that ingest seldom writes to a series.
CREATE OR REPLACE FUNCTION _pprof_find_series(
    source bigint, series_labels jsonb, OUT series_id bigint, OUT became_live boolean)
LANGUAGE plpgsql AS $$
DECLARE
    key bytea := _pprof_labels_key(series_labels);
    seen timestamptz;
BEGIN
    became_live := false;
    PERFORM _pprof_check_labels(series_labels);
    FOR attempt IN 1..3 LOOP
        SELECT id, last_seen INTO series_id, seen FROM series
        WHERE source_id = source AND labels_key = key FOR KEY SHARE;
        IF FOUND THEN
            IF seen < now() - interval '1 hour' THEN
                UPDATE series SET last_seen = now()
                WHERE id = (SELECT id FROM series
                            WHERE id = series_id FOR NO KEY UPDATE SKIP LOCKED);
                became_live := seen <= now() - interval '24 hours';
            END IF;
            RETURN;
        END IF;
        INSERT INTO series (source_id, labels, labels_key) VALUES (source, series_labels, key)
        ON CONFLICT DO NOTHING;
        became_live := true;
    END LOOP;
    RAISE insufficient_privilege
        USING MESSAGE = format('row security hides series %s', series_labels);
END
$$;
COMMENT ON FUNCTION _pprof_find_series(bigint, jsonb) IS 'the id of a series, made if it is new';

-- Where a bucket has summed more snapshots than there are keys for, a repeat would not be noticed.
CREATE OR REPLACE FUNCTION _pprof_check_age(source bigint, taken_at timestamptz) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    kept record;
    own_level text;
    own_bucket timestamptz;
BEGIN
    SELECT u.raw_since, u.hourly_since,
           greatest(u.daily_since, _pprof_horizon(s.daily_retention)) AS daily_since
    INTO kept FROM upkeep u, settings s;
    IF taken_at < kept.daily_since THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('profile of %s is too old: the store keeps nothing before %s',
                             taken_at, kept.daily_since),
            HINT = 'See daily_retention in the store''s settings.';
    ELSIF taken_at >= kept.raw_since THEN
        RETURN;
    END IF;

    own_level := CASE WHEN taken_at < kept.hourly_since THEN 'day' ELSE 'hour' END;
    own_bucket := _pprof_floor(own_level, taken_at);
    IF (SELECT snapshots FROM coverage
        WHERE source_id = source AND level = own_level AND bucket = own_bucket) >
       (SELECT count(*) FROM snapshots
        WHERE source_id = source AND rolled_up AND at >= own_bucket
          AND at < own_bucket + _pprof_length(own_level))
    THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('profile of %s may be a repeat: its source already has data for that %s', taken_at, own_level),
            DETAIL = 'The store no longer knows which profiles those were.',
            HINT = 'Remove them with pprof_delete first, or give this one other labels.';
    END IF;
END
$$;
COMMENT ON FUNCTION _pprof_check_age(bigint, timestamptz) IS
    'refuses what is too old to keep, or to tell from a repeat';

-- Gives no delta for a snapshot that is no later than the last, or a first one without gauges.
CREATE OR REPLACE FUNCTION _pprof_take_delta(
    source bigint, snapshot pprof, taken_at timestamptz, OUT delta pprof, OUT seconds float8)
LANGUAGE plpgsql AS $$
DECLARE
    last record;
    step record;
BEGIN
    SELECT baseline, omitted, baseline_at INTO last FROM sources
    WHERE id = source FOR NO KEY UPDATE;
    IF taken_at <= last.baseline_at THEN
        RETURN;
    END IF;
    step := _pprof_advance(last.baseline, last.omitted, snapshot);
    UPDATE sources
    SET baseline = snapshot, omitted = step.still_omitted, baseline_at = taken_at,
        baseline_arrived_at = now(), restarts = restarts + step.restarted::integer
    WHERE id = source;

    IF last.baseline IS NOT NULL THEN
        delta := step.delta;
        seconds := extract(epoch FROM taken_at) - extract(epoch FROM last.baseline_at);
    ELSIF EXISTS (SELECT FROM pprof_totals(snapshot) WHERE _pprof_is_gauge(sample_type)) THEN
        delta := step.delta;
        seconds := 0;
    END IF;
END
$$;
COMMENT ON FUNCTION _pprof_take_delta(bigint, pprof, timestamptz) IS
    'moves a cumulative source''s baseline on';

CREATE OR REPLACE FUNCTION _pprof_store_snapshot(
    source bigint, given jsonb, content pprof, taken_at timestamptz, file_digest bytea,
    profiled float8)
RETURNS bigint
LANGUAGE plpgsql AS $$
DECLARE
    setting record;
    snapshot bigint;
    part record;
    target record;
    any_became_live boolean := false;
    stored bigint := 0;
BEGIN
    SELECT split_labels, rules INTO STRICT setting FROM settings;
    INSERT INTO snapshots (source_id, at, digest, seconds, discarded_profiles, discarded_samples,
                           discarded_bytes)
    SELECT source, taken_at, file_digest, profiled, coalesce(d.profiles, 0), coalesce(d.samples, 0),
           coalesce(d.bytes, 0)
    FROM pprof_discarded(CASE WHEN setting.rules <> '[]' THEN content END, setting.rules,
                         given) AS d
    ON CONFLICT DO NOTHING
    RETURNING id INTO snapshot;
    IF snapshot IS NULL THEN
        RETURN 0;
    END IF;

    -- In one order, so that two ingests never wait for each other's new series.
    FOR part IN
        SELECT jsonb_build_object('__name__', given -> '__name__') || p.labels AS labels, p.profile
        FROM _pprof_split_series(content, _pprof_keys(given) || setting.split_labels, given,
                                 setting.rules) AS p
        ORDER BY 1
    LOOP
        target := _pprof_find_series(source, part.labels);
        any_became_live := any_became_live OR target.became_live;
        INSERT INTO raw SELECT snapshot, target.series_id, taken_at, s.*, part.profile
        FROM _pprof_summary(part.profile) AS s;
        stored := stored + 1;
    END LOOP;
    IF any_became_live THEN
        PERFORM _pprof_check_series_count();
    END IF;
    RETURN stored;
END
$$;
COMMENT ON FUNCTION _pprof_store_snapshot(bigint, jsonb, pprof, timestamptz, bytea, float8) IS
    'relabels, splits and inserts a profile, unless it is a repeat';

CREATE OR REPLACE FUNCTION pprof_ingest(
    profile pprof, labels jsonb, at timestamptz DEFAULT NULL, cumulative boolean DEFAULT NULL,
    store name DEFAULT 'profiles')
RETURNS bigint
LANGUAGE plpgsql COST 100000 SET search_path = pg_catalog, @extschema@, pg_temp
SET jit = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    taken_at timestamptz := coalesce(at, pprof_time(profile), clock_timestamp());
    has_counters boolean := EXISTS (SELECT FROM pprof_totals(profile)
                                    WHERE _pprof_is_counter(sample_type));
    content pprof := _pprof_with_time_column(profile);
    profiled float8 := greatest(extract(epoch FROM pprof_duration(profile)), 0);
    file_digest bytea := pprof_digest(profile);
    given jsonb;
    source bigint;
BEGIN
    PERFORM _pprof_enter(store);
    IF profile IS NULL THEN
        RETURN NULL;
    ELSIF taken_at NOT BETWEEN '1678-01-01Z' AND '2262-01-01Z' THEN
        RAISE datetime_field_overflow
            USING MESSAGE = format('time %s is out of range for a profile', taken_at);
    END IF;
    given := _pprof_name_source(profile, labels);
    IF has_counters AND cumulative IS NULL THEN
        RAISE invalid_parameter_value USING
            MESSAGE = 'profile has counters, so it must say whether it is cumulative',
            HINT = 'Pass cumulative => true for a snapshot of all since the process started, as Go''s are, '
                   'or false for a delta; pgpprof load has --cumulative and --no-cumulative.';
    END IF;

    source := _pprof_find_source(given, content);
    IF EXISTS (SELECT FROM snapshots n
               WHERE n.source_id = source AND n.at = taken_at AND n.digest = file_digest) THEN
        RETURN 0;
    END IF;
    PERFORM _pprof_check_age(source, taken_at);
    IF has_counters AND cumulative THEN
        SELECT d.delta, d.seconds INTO content, profiled
        FROM _pprof_take_delta(source, content, taken_at) AS d;
    END IF;
    RETURN CASE WHEN content IS NULL THEN 0
                ELSE _pprof_store_snapshot(source, given, content, taken_at, file_digest,
                                           profiled) END;
END
$$;
COMMENT ON FUNCTION pprof_ingest(pprof, jsonb, timestamptz, boolean, name) IS
    'puts a profile in a store, and returns the number of rows stored';
