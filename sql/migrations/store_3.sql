
-- From a store of version 2 to version 3

CREATE OR REPLACE FUNCTION _pprof.migrate_to_3(store name) RETURNS void
LANGUAGE pprof_store_sql AS $$
    ALTER TABLE @store@.upkeep ADD unconverted_from bigint DEFAULT 0;
    ALTER TABLE @store@.upkeep ALTER unconverted_from DROP DEFAULT;
    CREATE INDEX ON @store@.sources USING hash (labels);
    ALTER TABLE @store@.snapshots
        ADD gaps_are_idle boolean, ADD has_window boolean, ADD push_id bytea, ADD pushed_at timestamptz;
    ALTER TABLE @store@.coverage ADD run_seconds float8[], ADD gaps_are_idle boolean, ADD has_window boolean;

    ALTER TABLE @store@.upkeep
        ADD running jsonb, ADD swept_for bytea, ADD crowded_at integer, ADD crowded_series bigint[];
    ALTER TABLE @store@.sources ADD has_lost_rows boolean NOT NULL DEFAULT false, ADD inherited_until timestamptz;
    CREATE INDEX sources_having_lost_rows ON @store@.sources (id) WHERE has_lost_rows;
    CREATE INDEX sources_having_oddities ON @store@.sources (id)
    WHERE restarts > 0 OR misdated > 0 OR without_cpu_time > 0;
    ALTER TABLE @store@.series
        ADD present_since timestamptz NOT NULL DEFAULT '-infinity',
        ADD present_until timestamptz NOT NULL DEFAULT 'infinity', ADD has_lost_rows boolean NOT NULL DEFAULT false,
        ADD is_handed_over boolean NOT NULL DEFAULT false;
    CREATE INDEX ON @store@.series (present_until);
    CREATE INDEX ON @store@.series (id) WHERE has_lost_rows;
    CREATE TABLE @store@.packed_default PARTITION OF @store@.raw_packed DEFAULT;
    CREATE INDEX ON @store@.packed_default (at);
    CREATE TABLE @store@.sums (
        first_series bigint,
        since timestamptz,
        dictionary_id bigint NOT NULL REFERENCES @store@.dictionaries ON DELETE CASCADE,
        series_ids bigint[] NOT NULL,
        sample_types text[],
        units text[],
        default_column integer,
        lost_labels text[],
        PRIMARY KEY (first_series, since));
    CREATE INDEX ON @store@.sums (since);
    CREATE INDEX sums_due ON @store@.sums (since) WHERE sample_types IS NULL;
    CREATE INDEX ON @store@.sums (dictionary_id);
    CREATE TABLE @store@.sum_parts (
        first_series bigint,
        since timestamptz,
        place integer,
        samples _pprof.packed NOT NULL,
        PRIMARY KEY (first_series, since, place),
        FOREIGN KEY (first_series, since) REFERENCES @store@.sums ON DELETE CASCADE);
    ALTER TABLE @store@.rollups_packed ADD tally integer;
    ALTER TABLE @store@.dictionaries ADD needs_tally boolean NOT NULL DEFAULT true;
    CREATE INDEX dictionaries_to_tally ON @store@.dictionaries (id) WHERE needs_tally;
    CREATE TABLE @store@.tallies (
        dictionary_id bigint REFERENCES @store@.dictionaries ON DELETE CASCADE,
        level text,
        bucket timestamptz,
        number integer,
        rollups integer NOT NULL,
        functions _pprof.packed NOT NULL,
        packages _pprof.packed NOT NULL,
        charges _pprof.packed NOT NULL,
        PRIMARY KEY (dictionary_id, level, bucket, number));
    CREATE TABLE @store@.builds (
        source_id bigint REFERENCES @store@.sources ON DELETE CASCADE,
        since timestamptz,
        build_id text NOT NULL,
        PRIMARY KEY (source_id, since));
    CREATE TABLE @store@.copied (
        day timestamptz,
        labels_key bytea,
        labels jsonb NOT NULL,
        steps tstzrange[] NOT NULL,
        PRIMARY KEY (day, labels_key));
    CREATE TABLE @store@.owners (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        priority integer NOT NULL DEFAULT 0,
        owner text,
        function text,
        file text,
        service text,
        own boolean,
        is_loaded boolean NOT NULL DEFAULT false,
        CONSTRAINT patterns_are_valid CHECK (_pprof.owner_rule_is_valid(function, file, service)));
    CREATE TABLE @store@.retentions (
        selector text PRIMARY KEY CHECK (_pprof.selector_labels(selector) IS NOT NULL),
        raw_retention interval CHECK (raw_retention >= '0'),
        hourly_retention interval CHECK (hourly_retention >= '0'),
        daily_retention interval CHECK (daily_retention >= '0'));
    CREATE TABLE @store@.horizons (
        source_id bigint PRIMARY KEY REFERENCES @store@.sources ON DELETE CASCADE,
        raw_since timestamptz NOT NULL,
        hourly_since timestamptz NOT NULL,
        daily_since timestamptz NOT NULL,
        is_due boolean NOT NULL);
    CREATE INDEX ON @store@.horizons (raw_since);
    CREATE INDEX ON @store@.horizons (source_id) WHERE is_due;
    CREATE TABLE @store@.unbounded_labels (
        group_key bytea,
        label text,
        series_id bigint NOT NULL REFERENCES @store@.series ON DELETE CASCADE,
        since timestamptz NOT NULL DEFAULT now(),
        last_seen timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (group_key, label));
    CREATE TABLE @store@.failures (
        step text,
        level text,
        subject bigint,
        starts_at timestamptz,
        series_id bigint REFERENCES @store@.series ON DELETE CASCADE,
        message text NOT NULL,
        tries integer NOT NULL,
        since timestamptz NOT NULL,
        failed_at timestamptz NOT NULL,
        PRIMARY KEY (step, level, subject, starts_at));
    CREATE TABLE @store@.members (
        number integer PRIMARY KEY,
        schema name NOT NULL,
        is_open boolean NOT NULL DEFAULT false,
        has_any_service boolean NOT NULL DEFAULT false,
        turn_at timestamptz NOT NULL DEFAULT '-infinity');
    CREATE TABLE @store@.handovers (
        source_id bigint REFERENCES @store@.sources ON DELETE CASCADE,
        snapshot_id bigint,
        at timestamptz NOT NULL,
        seconds float8 NOT NULL,
        is_delta boolean NOT NULL,
        gaps_are_idle boolean,
        has_window boolean,
        PRIMARY KEY (source_id, snapshot_id));

    -- A retention in months could outlast a coarser one in days, which left times that no level answered for.
    -- The end of a problem's text may have names that a policy hides.
    UPDATE @store@.upkeep
    SET raw_since = greatest(raw_since, hourly_since, daily_since), hourly_since = greatest(hourly_since, daily_since),
        last_problem = split_part(last_problem, ': ', 1);
$$;

CREATE OR REPLACE FUNCTION _pprof.grant_version_3(store name) RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.seal_partition('@store@.packed_default');
    SELECT _pprof.copy_grants(store, 'snapshots', name, '{SELECT}')
    FROM unnest('{horizons, unbounded_labels, owners, builds, copied, handovers}'::name[]) AS name;
    SELECT _pprof.copy_grants(store, 'raw_packed', name, '{SELECT}') FROM unnest('{sums, sum_parts}'::name[]) AS name;
    SELECT _pprof.copy_grants(store, 'usage_by_minute', name, '{SELECT}')
    FROM unnest('{usage_by_day, deploys, recent_changes}'::name[]) AS name;
    SELECT _pprof.copy_grants(store, 'health', name, '{SELECT}')
    FROM unnest('{retentions, unbounded_labels, failures, problems}'::name[]) AS name;
    SELECT _pprof.copy_grants(store, 'rollups_packed', 'tallies', '{SELECT}');
    SELECT _pprof.copy_grants(store, 'rollups', '_rollups', '{SELECT}');
    SELECT _pprof.copy_grants(store, 'series', 'members', '{SELECT}');
    SELECT _pprof.grant_to_deleters(store, 'UPDATE (has_lost_rows) ON %1$I.series, %1$I.sources'),
           _pprof.grant_to_deleters(store, 'SELECT ON %1$I.unbounded_labels');
$$;

-- The long part is the sources that were made under version 1.  Such a source has a key of its labels
-- alone, may have its baseline as two profiles in its own row, and has buckets with no runs.  They are
-- converted in the order of their ids, half a second at a time: once by the upgrade, and from then on
-- by maintenance.  Meanwhile ingest converts a baseline that it needs, and _pieces works out the runs.

CREATE OR REPLACE FUNCTION _pprof.unconverted_from(store name) RETURNS bigint
LANGUAGE pprof_store_sql STABLE AS 'SELECT unconverted_from FROM @store@.upkeep';

CREATE OR REPLACE FUNCTION _pprof.set_unconverted_from(store name, source bigint) RETURNS void
LANGUAGE pprof_store_sql AS 'UPDATE @store@.upkeep SET unconverted_from = source';

-- The source was taken to be there in every minute, from its first snapshot to its last.
CREATE OR REPLACE FUNCTION _pprof.make_converting_view(store name) RETURNS void
LANGUAGE sql
RETURN _pprof.make_pieces_view(
    store, starts_at => 'coalesce(lower(span), first_at)',
    ends_at => 'coalesce(upper(span), last_at + make_interval(secs => seconds / snapshots))',
    runs => 'coalesce(runs, ARRAY[(first_at, last_at, greatest(
                 snapshots, 1 + ceil(extract(epoch FROM last_at - first_at) / 60)))::_pprof.run])');

-- "omitted" has the samples of earlier snapshots that the last one lacks.
CREATE OR REPLACE FUNCTION _pprof.first_baseline_entry(last pprof, omitted pprof) RETURNS bytea
AS 'MODULE_PATHNAME', 'pprof_first_baseline_entry' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 80000;

-- One that has expired or been deleted since the upgrade has no time of arrival.
CREATE OR REPLACE FUNCTION _pprof.move_old_baseline(store name, source bigint) RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.move_baseline(store, id, _pprof.first_baseline_entry(baseline, omitted), 0, baseline_at,
                                baseline_arrived_at, false)
    FROM (SELECT * FROM @store@.sources
          WHERE id = source AND baseline IS NOT NULL AND baseline_arrived_at IS NOT NULL FOR NO KEY UPDATE) AS old;
    UPDATE @store@.sources SET baseline = NULL, omitted = NULL WHERE id = source AND baseline IS NOT NULL;
$$;

CREATE OR REPLACE FUNCTION _pprof.convert_baseline(store name, source bigint) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    IF source >= _pprof.unconverted_from(store) THEN
        PERFORM _pprof.move_old_baseline(store, source);
    END IF;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.convert_source(store name, source bigint) RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.sources SET labels_key = _pprof.source_key(labels, kind, all_types) WHERE id = source;
    SELECT _pprof.move_old_baseline(store, source);
    UPDATE @store@.coverage c SET span = tstzrange(p.starts_at, p.ends_at, '[]'), runs = p.runs
    FROM @store@._pieces p
    WHERE c.source_id = source AND c.runs IS NULL
      AND (p.source_id, p.level, p.at) = (source, c.level, c.bucket);
$$;

CREATE OR REPLACE FUNCTION _pprof.next_sources(store name) RETURNS TABLE (id bigint, is_old boolean)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT id, labels_key = _pprof.labels_key(labels) FROM @store@.sources
    WHERE id >= (SELECT unconverted_from FROM @store@.upkeep) ORDER BY id LIMIT 10001
$$;

-- Maintenance leaves this to its next run, so that the queries under way have seen every conversion.
CREATE OR REPLACE FUNCTION _pprof.finish_converting(store name) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    IF _pprof.unconverted_from(store) IS DISTINCT FROM _pprof.all_converted() THEN
        RETURN;
    END IF;
    PERFORM _pprof.set_unconverted_from(store, NULL);
    PERFORM _pprof.make_pieces_view(store);
    BEGIN
        PERFORM _pprof.execute_as(_pprof.owner(store),
                                  format('ALTER TABLE %I.sources DROP baseline, DROP omitted', store));
    EXCEPTION WHEN dependent_objects_still_exist THEN
        NULL; -- a view of the user's has them, and they are empty
    END;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.all_converted() RETURNS bigint
LANGUAGE sql IMMUTABLE
RETURN 9223372036854775807;

CREATE OR REPLACE FUNCTION _pprof.convert_sources(store name) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    deadline timestamptz := clock_timestamp() + interval '0.5 s';
    source record;
BEGIN
    FOR source IN SELECT * FROM _pprof.next_sources(store) WITH ORDINALITY LOOP
        IF source.ordinality > 10000 OR source.ordinality > 1 AND clock_timestamp() > deadline THEN
            PERFORM _pprof.set_unconverted_from(store, source.id);
            RETURN;
        ELSIF source.is_old THEN
            PERFORM _pprof.convert_source(store, source.id);
        END IF;
    END LOOP;
    PERFORM _pprof.set_unconverted_from(store, _pprof.all_converted())
    WHERE _pprof.unconverted_from(store) IS NOT NULL;
END
$$;

-- A logical replica gets the converted rows from its publisher.
CREATE OR REPLACE FUNCTION _pprof.start_converting(store name) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM _pprof.make_converting_view(store);
    IF NOT _pprof.is_subscriber(store) THEN
        PERFORM _pprof.convert_sources(store);
        PERFORM _pprof.finish_converting(store);
    END IF;
END
$$;
