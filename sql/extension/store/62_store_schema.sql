
-- The store: its tables, row security and views.  docs/store.md describes them.

CREATE OR REPLACE FUNCTION _pprof_create_settings() RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    CREATE TABLE settings (
        split_labels text[] NOT NULL DEFAULT '{}'
            CHECK (array_position(split_labels, NULL) IS NULL),
        rules jsonb NOT NULL DEFAULT '[]' CHECK (_pprof_rules_are_valid(rules)),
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
    INSERT INTO settings DEFAULT VALUES;

    -- Before a level's horizon, its rows may have gone once they were rolled up.
    CREATE TABLE upkeep (
        version integer PRIMARY KEY,
        raw_since timestamptz NOT NULL DEFAULT '-infinity',
        hourly_since timestamptz NOT NULL DEFAULT '-infinity',
        daily_since timestamptz NOT NULL DEFAULT '-infinity',
        maintained_at timestamptz,
        last_problem text,
        last_problem_at timestamptz);
    INSERT INTO upkeep (version) VALUES (1);
END
$$;
COMMENT ON FUNCTION _pprof_create_settings() IS 'part of pprof_create_store';

CREATE OR REPLACE FUNCTION _pprof_create_tables() RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    CREATE TABLE sources (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        labels jsonb NOT NULL,
        labels_key bytea NOT NULL UNIQUE,
        writer name NOT NULL DEFAULT current_user,
        -- What keeps its profiles mergeable; the types are name:unit.
        kind text NOT NULL,
        all_types text[] NOT NULL,
        shared_types text[] NOT NULL,
        -- For cumulative profiles: the last snapshot, and the earlier samples that it omits.
        baseline pprof,
        omitted pprof,
        baseline_at timestamptz,
        baseline_arrived_at timestamptz,
        restarts bigint NOT NULL DEFAULT 0);

    CREATE TABLE series (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        source_id bigint NOT NULL REFERENCES sources,
        labels jsonb NOT NULL,
        labels_key bytea NOT NULL,
        last_seen timestamptz NOT NULL DEFAULT now(),
        UNIQUE (source_id, labels_key));

    -- One row for each profile ingested, however it was split.
    CREATE TABLE snapshots (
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
    CREATE INDEX ON snapshots (source_id, at) WHERE NOT rolled_up;
    CREATE INDEX ON snapshots (arrived_at) WHERE rolled_up;

    -- The snapshots of a bucket, summed.  An hour is rolled up once its day holds it.
    CREATE TABLE coverage (
        source_id bigint,
        level text CHECK (level IN ('hour', 'day')),
        bucket timestamptz,
        snapshots bigint NOT NULL,
        seconds float8 NOT NULL,
        first_at timestamptz NOT NULL,
        last_at timestamptz NOT NULL,
        rolled_up boolean NOT NULL,
        PRIMARY KEY (source_id, level, bucket));
    CREATE INDEX ON coverage (level, rolled_up, bucket);

    CREATE TABLE raw (
        snapshot_id bigint,
        series_id bigint,
        at timestamptz,
        sample_types text[] NOT NULL,
        units text[] NOT NULL,
        totals bigint[] NOT NULL,
        default_column integer NOT NULL,
        sample_labels jsonb NOT NULL,
        profile pprof NOT NULL,
        PRIMARY KEY (snapshot_id, series_id, at)) PARTITION BY RANGE (at);
    CREATE INDEX ON raw (series_id, at);
    CREATE TABLE raw_default PARTITION OF raw DEFAULT;
    CREATE INDEX ON raw_default (at);
    PERFORM _pprof_seal_partition('raw_default');

    -- Gauges are summed here like any column; a query divides them.
    CREATE TABLE rollups (
        series_id bigint,
        level text CHECK (level IN ('hour', 'day')),
        bucket timestamptz,
        sample_types text[] NOT NULL,
        units text[] NOT NULL,
        totals bigint[] NOT NULL,
        default_column integer NOT NULL,
        sample_labels jsonb NOT NULL,
        lost_labels text[] NOT NULL,
        profile pprof NOT NULL,
        PRIMARY KEY (series_id, level, bucket));
END
$$;
COMMENT ON FUNCTION _pprof_create_tables() IS 'part of pprof_create_store';

-- These let every row through until the user puts a policy on series.
CREATE OR REPLACE FUNCTION _pprof_create_policies() RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    protected regclass;
BEGIN
    -- A baseline holds the samples of all a source's series, so no one series can open it.
    CREATE POLICY own_source ON sources
        USING (NOT row_security_active('series'::regclass) OR writer = current_user);
    ALTER TABLE sources ENABLE ROW LEVEL SECURITY;

    FOREACH protected IN ARRAY '{raw, rollups}'::regclass[] LOOP
        EXECUTE format('CREATE POLICY visible_series ON %s
                            USING (series_id IN (SELECT id FROM series));
                        ALTER TABLE %1$s ENABLE ROW LEVEL SECURITY', protected);
    END LOOP;
    FOREACH protected IN ARRAY '{snapshots, coverage}'::regclass[] LOOP
        EXECUTE format('CREATE POLICY visible_series ON %s FOR SELECT
                            USING (source_id IN (SELECT source_id FROM series));
                        CREATE POLICY own_source ON %1$s
                            USING (source_id IN (SELECT id FROM sources));
                        ALTER TABLE %1$s ENABLE ROW LEVEL SECURITY', protected);
    END LOOP;
END
$$;
COMMENT ON FUNCTION _pprof_create_policies() IS 'part of pprof_create_store';

CREATE OR REPLACE FUNCTION _pprof_store_of(member regclass) RETURNS name
LANGUAGE sql STABLE
RETURN (SELECT nspname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
        WHERE c.oid = member);
COMMENT ON FUNCTION _pprof_store_of(regclass) IS
    'the schema of a table, so that views survive a rename';

CREATE OR REPLACE FUNCTION _pprof_create_views() RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    CREATE VIEW services WITH (security_invoker) AS
    SELECT labels ->> 'service_name' AS service_name, labels ->> '__name__' AS type,
           count(*) AS series, count(DISTINCT source_id) AS sources, max(last_seen) AS last_seen
    FROM series
    GROUP BY 1, 2;

    CREATE VIEW profile_list WITH (security_invoker) AS
    SELECT r.at AS "time", s.labels ->> 'service_name' AS service_name,
           s.labels ->> '__name__' AS type, s.labels,
           r.sample_types[r.default_column] AS sample_type, r.units[r.default_column] AS unit,
           r.totals[r.default_column] AS total, pg_column_size(r.profile) AS bytes, r.profile
    FROM raw r JOIN series s ON s.id = r.series_id;

    CREATE VIEW usage_by_minute WITH (security_invoker) AS
    SELECT "time", service_name, type, sample_type, unit, round(sum(value)) AS value,
           sum(profiles)::bigint AS profiles
    FROM (
        SELECT date_bin('1 minute', r.at, timestamptz 'epoch') AS "time",
               s.labels ->> 'service_name' AS service_name, s.labels ->> '__name__' AS type,
               t.sample_type, t.unit, count(DISTINCT r.snapshot_id) AS profiles,
               sum(t.total) / CASE WHEN _pprof_is_gauge(t.sample_type)
                                   THEN count(DISTINCT r.snapshot_id) ELSE 1 END AS value
        FROM raw r JOIN series s ON s.id = r.series_id,
             unnest(r.sample_types, r.units, r.totals) AS t (sample_type, unit, total)
        GROUP BY 1, 2, 3, 4, 5, s.source_id) AS by_source
    GROUP BY 1, 2, 3, 4, 5;

    CREATE VIEW top_functions WITH (security_invoker) AS
    SELECT s.service_name, s.type, t.name, t.flat, t.flat_pct, t.cum, t.cum_pct
    FROM services s,
         pprof_top(pprof_query_tree(
             format('{%s, service_name=%s}', to_json(s.type),
                    to_json(coalesce(s.service_name, ''))),
             now() - interval '1 hour', NULL, _pprof_store_of('series'))) AS t;

    CREATE VIEW discards WITH (security_invoker) AS
    SELECT date_bin('1 hour', n.at, timestamptz 'epoch') AS "time", s.labels,
           sum(n.discarded_profiles)::bigint AS profiles,
           sum(n.discarded_samples)::bigint AS samples,
           sum(n.discarded_bytes)::bigint AS bytes
    FROM snapshots n JOIN sources s ON s.id = n.source_id
    WHERE n.discarded_samples > 0
    GROUP BY 1, 2;

    CREATE VIEW health WITH (security_invoker) AS
    SELECT (SELECT count(*) FROM series) AS series,
           (SELECT sum(pg_total_relation_size(inhrelid))::bigint FROM pg_inherits
            WHERE inhparent = 'raw'::regclass) AS raw_bytes,
           pg_total_relation_size('rollups') AS rollup_bytes,
           (SELECT greatest(now() - min(greatest(due, arrived_at)), '0')
            FROM snapshots, _pprof_floor('hour', at + interval '1 hour') AS due
            WHERE NOT rolled_up) AS rollup_lag,
           (SELECT coalesce(sum(restarts), 0)::bigint FROM sources) AS restarts,
           maintained_at AS last_maintenance, last_problem, last_problem_at
    FROM upkeep;
END
$$;
COMMENT ON FUNCTION _pprof_create_views() IS 'part of pprof_create_store';

CREATE OR REPLACE FUNCTION pprof_create_store(store name DEFAULT 'profiles') RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, @extschema@, pg_temp AS $$
BEGIN
    PERFORM _pprof_use_schema(store);
    IF to_regclass(format('%I.upkeep', store)) IS NOT NULL THEN
        PERFORM _pprof_enter(store);
        RAISE NOTICE 'profile store "%" already exists, skipping', store;
        RETURN;
    END IF;
    IF to_regnamespace(quote_ident(store)) IS NULL THEN
        EXECUTE format('CREATE SCHEMA %I', store);
    ELSIF NOT has_schema_privilege(store, 'CREATE') THEN
        RAISE insufficient_privilege
            USING MESSAGE = format('permission denied for schema %s', store);
    END IF;

    PERFORM _pprof_create_settings();
    PERFORM _pprof_create_tables();
    PERFORM _pprof_create_policies();
    PERFORM _pprof_create_views();
    PERFORM _pprof_add_partition(day) FROM _pprof_missing_partitions() AS day;
END
$$;
COMMENT ON FUNCTION pprof_create_store(name) IS
    'makes the schema of a store for continuous profiling';
