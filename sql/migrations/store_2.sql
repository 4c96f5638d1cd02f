
-- From a store of version 1 to version 2.  Nothing here reads or rewrites a large table.

CREATE OR REPLACE FUNCTION _pprof.migrate_to_2(store name) RETURNS void
LANGUAGE pprof_store_sql AS $$
    ALTER TABLE @store@.settings
        ADD gauge_types text[] NOT NULL DEFAULT '{}' CHECK (array_position(gauge_types, NULL) IS NULL),
        ADD span_labels text[] NOT NULL DEFAULT '{}' CHECK (array_position(span_labels, NULL) IS NULL);

    -- Room for a fleet that pushes, and for OpenTelemetry's resources.
    ALTER TABLE @store@.settings ALTER max_series SET DEFAULT 100000, ALTER max_labels SET DEFAULT 64;
    UPDATE @store@.settings SET max_series = coalesce(nullif(max_series, 10000), 100000),
                                max_labels = coalesce(nullif(max_labels, 30), 64);

    CREATE SEQUENCE @store@.live_series_bound MINVALUE 0 START 2147483648
    OWNED BY @store@.series.last_seen;

    ALTER TABLE @store@.sources
        ADD misdated bigint NOT NULL DEFAULT 0,
        ADD without_cpu_time bigint NOT NULL DEFAULT 0;

    CREATE TABLE @store@.baselines (
        source_id bigint, place integer, entry bytea NOT NULL, PRIMARY KEY (source_id, place));
    ALTER TABLE @store@.baselines ALTER entry SET STORAGE external, ENABLE ROW LEVEL SECURITY;
    CREATE POLICY own_source ON @store@.baselines USING (source_id IN (SELECT id FROM @store@.sources));

    ALTER TABLE @store@.snapshots ADD is_delta boolean NOT NULL DEFAULT false;

    ALTER TABLE @store@.coverage
        ADD untimed bigint NOT NULL DEFAULT 0,
        ADD span tstzrange,
        ADD is_delta boolean NOT NULL DEFAULT false,
        ADD runs _pprof.run[];

    ALTER TABLE @store@.settings
        ADD hourly_forget_labels text[] NOT NULL DEFAULT '{}'
            CHECK (array_position(hourly_forget_labels, NULL) IS NULL
                   AND '__name__' <> ALL (hourly_forget_labels)),
        ADD daily_forget_labels text[] NOT NULL DEFAULT '{}'
            CHECK (array_position(daily_forget_labels, NULL) IS NULL
                   AND '__name__' <> ALL (daily_forget_labels));
    ALTER TABLE @store@.sources ADD forgotten_labels text[], ADD last_folded_at timestamptz;
    CREATE INDEX ON @store@.sources (id) WHERE forgotten_labels IS NOT NULL;
    ALTER TABLE @store@.series ADD is_joint boolean NOT NULL DEFAULT false;
    ALTER TABLE @store@.coverage ADD weight float8, ADD too_sparse_for text;
    CREATE POLICY no_joint_series ON @store@.series AS RESTRICTIVE USING (NOT is_joint);
    CREATE TRIGGER keep_folded_gauges BEFORE UPDATE OF gauge_types ON @store@.settings
    FOR EACH ROW EXECUTE FUNCTION _pprof.keep_folded_gauges();

    -- Views take these names.
    ALTER TABLE @store@.raw RENAME TO raw_unpacked;
    ALTER TABLE @store@.rollups RENAME TO rollups_unpacked;

    CREATE TABLE @store@.dictionaries (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        group_key bytea NOT NULL,
        level text NOT NULL,
        day timestamptz NOT NULL,
        hours timestamptz[] NOT NULL,
        generation integer NOT NULL DEFAULT 0,
        bytes bigint NOT NULL DEFAULT 0,
        is_sealed boolean NOT NULL DEFAULT false,
        has_lost_rows boolean NOT NULL DEFAULT false,
        has_leftovers boolean NOT NULL DEFAULT false,
        needs_scrub boolean NOT NULL DEFAULT false);
    CREATE INDEX ON @store@.dictionaries (day, level, group_key);
    CREATE INDEX ON @store@.dictionaries (id) WHERE has_lost_rows;

    CREATE TABLE @store@.dictionary_parts (
        dictionary_id bigint REFERENCES @store@.dictionaries ON DELETE CASCADE,
        generation integer,
        labels _pprof.packed NOT NULL,
        names _pprof.packed NOT NULL,
        stacks _pprof.packed NOT NULL,
        PRIMARY KEY (dictionary_id, generation));

    CREATE TABLE @store@.raw_packed (
        snapshot_id bigint,
        series_id bigint,
        at timestamptz,
        dictionary_id bigint NOT NULL,
        default_column integer NOT NULL,
        sample_types text[] NOT NULL,
        units text[] NOT NULL,
        totals bigint[] NOT NULL,
        samples _pprof.packed NOT NULL,
        details _pprof.packed,
        PRIMARY KEY (series_id, at, snapshot_id)) PARTITION BY RANGE (at);
    ALTER TABLE @store@.raw_packed
        ALTER sample_types SET STORAGE main, ALTER units SET STORAGE main,
        ALTER totals SET STORAGE main, ALTER samples SET STORAGE main;
    CREATE INDEX ON @store@.raw_packed (dictionary_id);

    CREATE TABLE @store@.rollups_packed (
        series_id bigint,
        bucket timestamptz,
        dictionary_id bigint NOT NULL,
        default_column integer NOT NULL,
        level text,
        sample_types text[] NOT NULL,
        units text[] NOT NULL,
        totals bigint[] NOT NULL,
        lost_labels text[] NOT NULL,
        samples _pprof.packed NOT NULL,
        details _pprof.packed,
        PRIMARY KEY (series_id, level, bucket));
    CREATE INDEX ON @store@.rollups_packed (dictionary_id);

    CREATE TABLE @store@.symbols (
        build_id text,
        stretch integer,
        file text NOT NULL,
        start bigint NOT NULL,
        "limit" bigint NOT NULL,
        has_lines boolean NOT NULL,
        symbols @extschema@.pprof NOT NULL,
        added_by name NOT NULL,
        added_at timestamptz NOT NULL,
        PRIMARY KEY (build_id, stretch));
    ALTER TABLE @store@.symbols ENABLE ROW LEVEL SECURITY;
    CREATE POLICY no_policy ON @store@.symbols USING (NOT row_security_active('@store@.series'::regclass));

    CREATE POLICY no_policy ON @store@.dictionaries
        USING (NOT row_security_active('@store@.series'::regclass));
    CREATE POLICY no_policy ON @store@.dictionary_parts
        USING (NOT row_security_active('@store@.series'::regclass));
    CREATE POLICY visible_series ON @store@.raw_packed
        USING (series_id IN (SELECT id FROM @store@.series))
        WITH CHECK (NOT row_security_active('@store@.series'::regclass));
    CREATE POLICY visible_series ON @store@.rollups_packed
        USING (series_id IN (SELECT id FROM @store@.series))
        WITH CHECK (NOT row_security_active('@store@.series'::regclass));
    ALTER TABLE @store@.dictionaries ENABLE ROW LEVEL SECURITY;
    ALTER TABLE @store@.dictionary_parts ENABLE ROW LEVEL SECURITY;
    ALTER TABLE @store@.raw_packed ENABLE ROW LEVEL SECURITY;
    ALTER TABLE @store@.rollups_packed ENABLE ROW LEVEL SECURITY;
$$;
