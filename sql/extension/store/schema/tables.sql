
-- The store: its tables
--
-- A change here needs the same in the newest of sql/migrations/store_N.sql, or in a new one once that
-- is released.  test/t/040_update.pl holds a new store and an upgraded one to be equal, names and all.

CREATE OR REPLACE FUNCTION _pprof.latest_version() RETURNS integer
LANGUAGE sql IMMUTABLE
RETURN 3;

CREATE OR REPLACE FUNCTION _pprof.make_tables(new_store name) RETURNS void
LANGUAGE pprof_store_sql AS $$
    CREATE TABLE @store@.settings (
        split_labels text[] NOT NULL DEFAULT '{}' CHECK (array_position(split_labels, NULL) IS NULL),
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
        max_labels integer NOT NULL DEFAULT 64,
        max_label_name_length integer NOT NULL DEFAULT 256,
        max_label_value_length integer NOT NULL DEFAULT 2048,
        max_series integer NOT NULL DEFAULT 100000,
        schedule text NOT NULL DEFAULT '* * * * *',
        only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
        gauge_types text[] NOT NULL DEFAULT '{}' CHECK (array_position(gauge_types, NULL) IS NULL),
        span_labels text[] NOT NULL DEFAULT '{}' CHECK (array_position(span_labels, NULL) IS NULL),
        hourly_forget_labels text[] NOT NULL DEFAULT '{}' CHECK (
            array_position(hourly_forget_labels, NULL) IS NULL AND '__name__' <> ALL (hourly_forget_labels)),
        daily_forget_labels text[] NOT NULL DEFAULT '{}' CHECK (
            array_position(daily_forget_labels, NULL) IS NULL AND '__name__' <> ALL (daily_forget_labels)),
        CONSTRAINT hourly_rollups_outlast_raw_rows
            CHECK (hourly_retention IS NULL OR (hourly_retention >= raw_retention) IS TRUE),
        CONSTRAINT daily_rollups_outlast_hourly_ones
            CHECK (daily_retention IS NULL OR (daily_retention >= hourly_retention) IS TRUE));
    CREATE TRIGGER keep_folded_gauges BEFORE UPDATE OF gauge_types ON @store@.settings
    FOR EACH ROW EXECUTE FUNCTION _pprof.keep_folded_gauges();

    -- Before a level's horizon, its rows may have gone once they were rolled up.
    CREATE TABLE @store@.upkeep (
        version integer PRIMARY KEY,
        raw_since timestamptz NOT NULL DEFAULT '-infinity',
        hourly_since timestamptz NOT NULL DEFAULT '-infinity',
        daily_since timestamptz NOT NULL DEFAULT '-infinity',
        maintained_at timestamptz,
        last_problem text,
        last_problem_at timestamptz,
        unconverted_from bigint,            -- the first source that an upgrade has left to maintenance
        running jsonb,                      -- the task that a run is at, until it finishes
        swept_for bytea,                    -- see _pprof.sweep_key
        crowded_at integer,                 -- the max_series at which these series' services are refused
        crowded_series bigint[]);

    CREATE TABLE @store@.sources (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        labels jsonb NOT NULL,
        labels_key bytea NOT NULL UNIQUE,
        writer name NOT NULL DEFAULT current_user,
        kind text NOT NULL,                 -- these three keep its profiles mergeable
        all_types text[] NOT NULL,          -- as name:unit
        shared_types text[] NOT NULL,
        baseline_at timestamptz,
        baseline_arrived_at timestamptz,
        restarts bigint NOT NULL DEFAULT 0, -- these three are for the view health
        misdated bigint NOT NULL DEFAULT 0,
        without_cpu_time bigint NOT NULL DEFAULT 0,
        forgotten_labels text[],            -- these two are for joint sources
        last_folded_at timestamptz,
        has_lost_rows boolean NOT NULL DEFAULT false,
        inherited_until timestamptz);       -- in a member: see members/handover.sql
    CREATE INDEX ON @store@.sources USING hash (labels);
    CREATE INDEX sources_having_lost_rows ON @store@.sources (id) WHERE has_lost_rows;
    CREATE INDEX sources_having_oddities ON @store@.sources (id)
    WHERE restarts > 0 OR misdated > 0 OR without_cpu_time > 0;
    CREATE INDEX ON @store@.sources (id) WHERE forgotten_labels IS NOT NULL;

    -- The entries are compressed already.
    CREATE TABLE @store@.baselines (
        source_id bigint, place integer, entry bytea NOT NULL, PRIMARY KEY (source_id, place));
    ALTER TABLE @store@.baselines ALTER entry SET STORAGE external;

    CREATE TABLE @store@.series (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        source_id bigint NOT NULL REFERENCES @store@.sources,
        labels jsonb NOT NULL,
        labels_key bytea NOT NULL,
        last_seen timestamptz NOT NULL DEFAULT now(),
        is_joint boolean NOT NULL DEFAULT false,
        present_since timestamptz NOT NULL DEFAULT '-infinity', -- see maintain/retirement.sql
        present_until timestamptz NOT NULL DEFAULT 'infinity',
        has_lost_rows boolean NOT NULL DEFAULT false,
        is_handed_over boolean NOT NULL DEFAULT false,          -- see members/handover.sql
        UNIQUE (source_id, labels_key));
    CREATE INDEX ON @store@.series (present_until);
    CREATE INDEX ON @store@.series (id) WHERE has_lost_rows;
    CREATE POLICY no_joint_series ON @store@.series AS RESTRICTIVE USING (NOT is_joint);

    -- It starts above any limit, so the first new series counts them.
    CREATE SEQUENCE @store@.live_series_bound MINVALUE 0 START 2147483648 OWNED BY @store@.series.last_seen;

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
        is_delta boolean NOT NULL DEFAULT false, -- its window ends at its time
        gaps_are_idle boolean,              -- see ingest/senders.sql; NULL if only its labels can tell
        has_window boolean,                 -- an upload gave it one, which holds for its gauges too
        push_id bytea,                      -- these two tell a twin from a repeat
        pushed_at timestamptz,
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
        untimed bigint NOT NULL DEFAULT 0,  -- how many had no duration
        span tstzrange,
        is_delta boolean NOT NULL DEFAULT false,
        runs _pprof.run[],
        weight float8,                      -- these two are for joint sources
        too_sparse_for text,
        run_seconds float8[],               -- how long each run profiled
        gaps_are_idle boolean,
        has_window boolean,
        PRIMARY KEY (source_id, level, bucket));
    CREATE INDEX ON @store@.coverage (level, rolled_up, bucket);

    CREATE TABLE @store@.raw_unpacked (
        snapshot_id bigint,
        series_id bigint,
        at timestamptz,
        sample_types text[] NOT NULL,
        units text[] NOT NULL,
        totals bigint[] NOT NULL,
        default_column integer NOT NULL,
        sample_labels jsonb NOT NULL,
        profile @extschema@.pprof NOT NULL,
        CONSTRAINT raw_pkey PRIMARY KEY (snapshot_id, series_id, at)) PARTITION BY RANGE (at);
    CREATE INDEX raw_series_id_at_idx ON @store@.raw_unpacked (series_id, at);
    CREATE TABLE @store@.raw_default PARTITION OF @store@.raw_unpacked DEFAULT;
    CREATE INDEX ON @store@.raw_default (at);

    -- Gauges are summed here like any column; a query divides them.
    CREATE TABLE @store@.rollups_unpacked (
        series_id bigint,
        level text CONSTRAINT rollups_level_check CHECK (level IN ('hour', 'day')),
        bucket timestamptz,
        sample_types text[] NOT NULL,
        units text[] NOT NULL,
        totals bigint[] NOT NULL,
        default_column integer NOT NULL,
        sample_labels jsonb NOT NULL,
        lost_labels text[] NOT NULL,
        profile @extschema@.pprof NOT NULL,
        CONSTRAINT rollups_pkey PRIMARY KEY (series_id, level, bucket));

    -- "bytes" is the memory that it takes.  Maintenance looks at one that has lost rows.
    -- "Leftovers" are what only rows used that have been replaced since.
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
        needs_scrub boolean NOT NULL DEFAULT false,
        needs_tally boolean NOT NULL DEFAULT true);
    CREATE INDEX dictionaries_to_tally ON @store@.dictionaries (id) WHERE needs_tally;
    CREATE INDEX ON @store@.dictionaries (day, level, group_key);
    CREATE INDEX ON @store@.dictionaries (id) WHERE has_lost_rows;

    CREATE TABLE @store@.dictionary_parts (
        dictionary_id bigint REFERENCES @store@.dictionaries ON DELETE CASCADE,
        generation integer,
        labels _pprof.packed NOT NULL,
        names _pprof.packed NOT NULL,
        stacks _pprof.packed NOT NULL,
        PRIMARY KEY (dictionary_id, generation));

    -- A query reads the samples of every row, so they stay beside it, while TOAST takes the details.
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
    CREATE TABLE @store@.packed_default PARTITION OF @store@.raw_packed DEFAULT;
    CREATE INDEX ON @store@.packed_default (at);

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
        tally integer,                      -- see maintain/tallies.sql
        PRIMARY KEY (series_id, level, bucket));
    CREATE INDEX ON @store@.rollups_packed (dictionary_id);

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

    -- See maintain/sums.sql.  One that is yet to be made has no sample types.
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

    -- When a source's main binary changed, for the view deploys.
    CREATE TABLE @store@.builds (
        source_id bigint REFERENCES @store@.sources ON DELETE CASCADE,
        since timestamptz,
        build_id text NOT NULL,
        PRIMARY KEY (source_id, since));

    -- What has been copied of each of Pyroscope's series: see pyroscope/copy_overlap.sql.
    CREATE TABLE @store@.copied (
        day timestamptz,
        labels_key bytea,
        labels jsonb NOT NULL,
        steps tstzrange[] NOT NULL,
        PRIMARY KEY (day, labels_key));

    -- The user's: whose code is whose, as pprof_attribute takes it.  The lowest priority comes first,
    -- and then the oldest.  Those that pprof_load_owners has made come after all others.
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

    -- The user's: sources that keep less than the settings say.
    CREATE TABLE @store@.retentions (
        selector text PRIMARY KEY CHECK (_pprof.selector_labels(selector) IS NOT NULL),
        raw_retention interval CHECK (raw_retention >= '0'),
        hourly_retention interval CHECK (hourly_retention >= '0'),
        daily_retention interval CHECK (daily_retention >= '0'));

    -- What those have made of a source's horizons.  It "is due" until all before them has gone.
    CREATE TABLE @store@.horizons (
        source_id bigint PRIMARY KEY REFERENCES @store@.sources ON DELETE CASCADE,
        raw_since timestamptz NOT NULL,
        hourly_since timestamptz NOT NULL,
        daily_since timestamptz NOT NULL,
        is_due boolean NOT NULL);
    CREATE INDEX ON @store@.horizons (raw_since);
    CREATE INDEX ON @store@.horizons (source_id) WHERE is_due;

    -- A row of these two is about a service.  Whoever sees its series may see it, and it goes with that.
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

    -- See members/calls.sql.  Once rules have renamed services, a member may have any.  For turn_at, see
    -- maintain/maintain.sql.
    CREATE TABLE @store@.members (
        number integer PRIMARY KEY,
        schema name NOT NULL,
        is_open boolean NOT NULL DEFAULT false,
        has_any_service boolean NOT NULL DEFAULT false,
        turn_at timestamptz NOT NULL DEFAULT '-infinity');

    -- The times of snapshots that a member has and its store needs, or the other way round: see members/handover.sql.
    CREATE TABLE @store@.handovers (
        source_id bigint REFERENCES @store@.sources ON DELETE CASCADE,
        snapshot_id bigint,
        at timestamptz NOT NULL,
        seconds float8 NOT NULL,
        is_delta boolean NOT NULL,
        gaps_are_idle boolean,
        has_window boolean,
        PRIMARY KEY (source_id, snapshot_id));
$$;

-- Apart, since a function's statements are all parsed before the first one runs.
CREATE OR REPLACE FUNCTION _pprof.fill_tables(store name) RETURNS void
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.settings DEFAULT VALUES;
    INSERT INTO @store@.upkeep (version) VALUES (_pprof.latest_version());
    SELECT _pprof.seal_partition('@store@.raw_default'), _pprof.seal_partition('@store@.packed_default');
$$;
