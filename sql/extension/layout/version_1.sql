
-- A store of version 1, as release 1.0 made it, but for its views.  This must never change.

CREATE OR REPLACE FUNCTION _pprof.make_version_1(new_store name) RETURNS void
LANGUAGE pprof_store_sql AS $$
    CREATE TABLE @store@.settings (
        split_labels text[] NOT NULL DEFAULT '{}'
            CHECK (array_position(split_labels, NULL) IS NULL),
        rules jsonb NOT NULL DEFAULT '[]' CHECK (@extschema@._pprof_rules_are_valid(rules)),
        raw_retention interval DEFAULT '14 days' CHECK (raw_retention >= '0'),
        hourly_retention interval DEFAULT '90 days',
        daily_retention interval,
        hourly_granularity text CHECK (hourly_granularity IN ('functions', 'lines', 'files')),
        hourly_keep_labels text[] NOT NULL DEFAULT '{}',
        hourly_max_nodes integer CHECK (hourly_max_nodes > 0),
        daily_granularity text CHECK (daily_granularity IN ('functions', 'lines', 'files')),
        daily_keep_labels text[] NOT NULL DEFAULT '{}',
        daily_max_nodes integer CHECK (daily_max_nodes > 0),
        max_labels integer NOT NULL DEFAULT 30,
        max_label_name_length integer NOT NULL DEFAULT 256,
        max_label_value_length integer NOT NULL DEFAULT 2048,
        max_series integer NOT NULL DEFAULT 10000,
        schedule text NOT NULL DEFAULT '* * * * *',
        only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
        CONSTRAINT hourly_rollups_outlast_raw_rows
            CHECK (hourly_retention IS NULL OR (hourly_retention >= raw_retention) IS TRUE),
        CONSTRAINT daily_rollups_outlast_hourly_ones
            CHECK (daily_retention IS NULL OR (daily_retention >= hourly_retention) IS TRUE));

    -- Before a level's horizon, its rows may have gone once they were rolled up.
    CREATE TABLE @store@.upkeep (
        version integer PRIMARY KEY,
        raw_since timestamptz NOT NULL DEFAULT '-infinity',
        hourly_since timestamptz NOT NULL DEFAULT '-infinity',
        daily_since timestamptz NOT NULL DEFAULT '-infinity',
        maintained_at timestamptz,
        last_problem text,
        last_problem_at timestamptz);

    CREATE TABLE @store@.sources (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        labels jsonb NOT NULL,
        labels_key bytea NOT NULL UNIQUE,
        writer name NOT NULL DEFAULT current_user,
        -- What keeps its profiles mergeable; the types are name:unit.
        kind text NOT NULL,
        all_types text[] NOT NULL,
        shared_types text[] NOT NULL,
        -- For cumulative profiles: the last snapshot, and the earlier samples that it omits.
        baseline @extschema@.pprof,
        omitted @extschema@.pprof,
        baseline_at timestamptz,
        baseline_arrived_at timestamptz,
        restarts bigint NOT NULL DEFAULT 0);

    CREATE TABLE @store@.series (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        source_id bigint NOT NULL REFERENCES @store@.sources,
        labels jsonb NOT NULL,
        labels_key bytea NOT NULL,
        last_seen timestamptz NOT NULL DEFAULT now(),
        UNIQUE (source_id, labels_key));

    -- One row for each profile ingested, however it was split.
    CREATE TABLE @store@.snapshots (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        source_id bigint NOT NULL,
        at timestamptz NOT NULL,
        digest bytea NOT NULL,
        seconds float8 NOT NULL,
        arrived_at timestamptz NOT NULL DEFAULT now(),
        rolled_up boolean NOT NULL DEFAULT false,
        discarded_profiles bigint NOT NULL,
        discarded_samples bigint NOT NULL,
        discarded_bytes bigint NOT NULL,
        UNIQUE (source_id, at, digest));
    CREATE INDEX ON @store@.snapshots (source_id, at) WHERE NOT rolled_up;
    CREATE INDEX ON @store@.snapshots (arrived_at) WHERE rolled_up;

    -- The snapshots of a bucket, summed.  An hour is rolled up once its day holds it.
    CREATE TABLE @store@.coverage (
        source_id bigint,
        level text CHECK (level IN ('hour', 'day')),
        bucket timestamptz,
        snapshots bigint NOT NULL,
        seconds float8 NOT NULL,
        first_at timestamptz NOT NULL,
        last_at timestamptz NOT NULL,
        rolled_up boolean NOT NULL,
        PRIMARY KEY (source_id, level, bucket));
    CREATE INDEX ON @store@.coverage (level, rolled_up, bucket);

    CREATE TABLE @store@.raw (
        snapshot_id bigint,
        series_id bigint,
        at timestamptz,
        sample_types text[] NOT NULL,
        units text[] NOT NULL,
        totals bigint[] NOT NULL,
        default_column integer NOT NULL,
        sample_labels jsonb NOT NULL,
        profile @extschema@.pprof NOT NULL,
        PRIMARY KEY (snapshot_id, series_id, at)) PARTITION BY RANGE (at);
    CREATE INDEX ON @store@.raw (series_id, at);
    CREATE TABLE @store@.raw_default PARTITION OF @store@.raw DEFAULT;
    CREATE INDEX ON @store@.raw_default (at);

    -- Gauges are summed here like any column; a query divides them.
    CREATE TABLE @store@.rollups (
        series_id bigint,
        level text CHECK (level IN ('hour', 'day')),
        bucket timestamptz,
        sample_types text[] NOT NULL,
        units text[] NOT NULL,
        totals bigint[] NOT NULL,
        default_column integer NOT NULL,
        sample_labels jsonb NOT NULL,
        lost_labels text[] NOT NULL,
        profile @extschema@.pprof NOT NULL,
        PRIMARY KEY (series_id, level, bucket));

    -- These let every row through until the user puts a policy on series.  A baseline holds the
    -- samples of all a source's series, so no one series can open it.
    CREATE POLICY own_source ON @store@.sources
        USING (NOT row_security_active('@store@.series'::regclass) OR writer = current_user);
    CREATE POLICY visible_series ON @store@.raw USING (series_id IN (SELECT id FROM @store@.series));
    CREATE POLICY visible_series ON @store@.rollups USING (series_id IN (SELECT id FROM @store@.series));
    CREATE POLICY visible_series ON @store@.snapshots FOR SELECT
        USING (source_id IN (SELECT source_id FROM @store@.series));
    CREATE POLICY own_source ON @store@.snapshots USING (source_id IN (SELECT id FROM @store@.sources));
    CREATE POLICY visible_series ON @store@.coverage FOR SELECT
        USING (source_id IN (SELECT source_id FROM @store@.series));
    CREATE POLICY own_source ON @store@.coverage USING (source_id IN (SELECT id FROM @store@.sources));
    ALTER TABLE @store@.sources ENABLE ROW LEVEL SECURITY;
    ALTER TABLE @store@.raw ENABLE ROW LEVEL SECURITY;
    ALTER TABLE @store@.rollups ENABLE ROW LEVEL SECURITY;
    ALTER TABLE @store@.snapshots ENABLE ROW LEVEL SECURITY;
    ALTER TABLE @store@.coverage ENABLE ROW LEVEL SECURITY;
$$;

-- Apart, since a function's statements are all parsed before the first one runs.
CREATE OR REPLACE FUNCTION _pprof.fill_version_1(store name) RETURNS void
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.settings DEFAULT VALUES;
    INSERT INTO @store@.upkeep (version) VALUES (1);
    SELECT _pprof.seal_partition('@store@.raw_default');
$$;
