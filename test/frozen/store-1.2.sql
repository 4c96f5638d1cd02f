
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE EXTENSION IF NOT EXISTS pprof WITH SCHEMA public;

CREATE SCHEMA profiles;

CREATE SCHEMA profiles_member_1;

CREATE SCHEMA profiles_member_2;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE profiles.series (
    id bigint NOT NULL,
    source_id bigint NOT NULL,
    labels jsonb NOT NULL,
    labels_key bytea NOT NULL,
    last_seen timestamp with time zone DEFAULT now() NOT NULL,
    is_joint boolean DEFAULT false NOT NULL,
    present_since timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    present_until timestamp with time zone DEFAULT 'infinity'::timestamp with time zone NOT NULL,
    has_lost_rows boolean DEFAULT false NOT NULL,
    is_handed_over boolean DEFAULT false NOT NULL
);

CREATE FOREIGN TABLE profiles._members_series (
)
INHERITS (profiles.series)
SERVER pprof_members;

CREATE TABLE profiles.coverage (
    source_id bigint NOT NULL,
    level text NOT NULL,
    bucket timestamp with time zone NOT NULL,
    snapshots bigint NOT NULL,
    seconds double precision NOT NULL,
    first_at timestamp with time zone NOT NULL,
    last_at timestamp with time zone NOT NULL,
    rolled_up boolean NOT NULL,
    untimed bigint DEFAULT 0 NOT NULL,
    span tstzrange,
    is_delta boolean DEFAULT false NOT NULL,
    runs _pprof.run[],
    weight double precision,
    too_sparse_for text,
    run_seconds double precision[],
    gaps_are_idle boolean,
    has_window boolean,
    CONSTRAINT coverage_level_check CHECK ((level = ANY (ARRAY['hour'::text, 'day'::text])))
);

CREATE TABLE profiles.snapshots (
    id bigint NOT NULL,
    source_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    digest bytea NOT NULL,
    seconds double precision NOT NULL,
    arrived_at timestamp with time zone DEFAULT now() NOT NULL,
    rolled_up boolean DEFAULT false NOT NULL,
    discarded_profiles bigint NOT NULL,
    discarded_samples bigint NOT NULL,
    discarded_bytes bigint NOT NULL,
    is_delta boolean DEFAULT false NOT NULL,
    gaps_are_idle boolean,
    has_window boolean,
    push_id bytea,
    pushed_at timestamp with time zone
);

CREATE VIEW profiles._pieces WITH (security_invoker='true') AS
 SELECT snapshots.source_id,
    'raw'::text AS level,
    snapshots.id AS snapshot_id,
    snapshots.at,
    snapshots.rolled_up,
    (1)::bigint AS snapshots,
    ((((snapshots.seconds = (0)::double precision) AND (NOT snapshots.is_delta)))::integer)::bigint AS untimed,
    snapshots.seconds,
        CASE
            WHEN snapshots.is_delta THEN (snapshots.at - make_interval(secs => snapshots.seconds))
            ELSE snapshots.at
        END AS starts_at,
        CASE
            WHEN snapshots.is_delta THEN snapshots.at
            ELSE (snapshots.at + make_interval(secs => snapshots.seconds))
        END AS ends_at,
    snapshots.is_delta,
    ARRAY[ROW(snapshots.at, snapshots.at, (1)::bigint)::_pprof.run] AS runs,
    (1)::double precision AS weight,
    NULL::double precision[] AS run_seconds,
    snapshots.gaps_are_idle,
    snapshots.has_window
   FROM profiles.snapshots
UNION ALL
 SELECT coverage.source_id,
    coverage.level,
    NULL::bigint AS snapshot_id,
    coverage.bucket AS at,
    coverage.rolled_up,
    coverage.snapshots,
    coverage.untimed,
    coverage.seconds,
    lower(coverage.span) AS starts_at,
    upper(coverage.span) AS ends_at,
    coverage.is_delta,
    coverage.runs,
    COALESCE(coverage.weight, (coverage.snapshots)::double precision) AS weight,
    coverage.run_seconds,
    coverage.gaps_are_idle,
    coverage.has_window
   FROM profiles.coverage;

CREATE TABLE profiles.raw_packed (
    snapshot_id bigint NOT NULL,
    series_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    dictionary_id bigint NOT NULL,
    default_column integer NOT NULL,
    sample_types text[] NOT NULL,
    units text[] NOT NULL,
    totals bigint[] NOT NULL,
    samples _pprof.packed NOT NULL,
    details _pprof.packed
)
PARTITION BY RANGE (at);
ALTER TABLE ONLY profiles.raw_packed ALTER COLUMN sample_types SET STORAGE MAIN;
ALTER TABLE ONLY profiles.raw_packed ALTER COLUMN units SET STORAGE MAIN;
ALTER TABLE ONLY profiles.raw_packed ALTER COLUMN totals SET STORAGE MAIN;
ALTER TABLE ONLY profiles.raw_packed ALTER COLUMN samples SET STORAGE MAIN;

CREATE TABLE profiles.raw_unpacked (
    snapshot_id bigint NOT NULL,
    series_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    sample_types text[] NOT NULL,
    units text[] NOT NULL,
    totals bigint[] NOT NULL,
    default_column integer NOT NULL,
    sample_labels jsonb NOT NULL,
    profile public.pprof NOT NULL
)
PARTITION BY RANGE (at);

CREATE TABLE profiles.settings (
    split_labels text[] DEFAULT '{}'::text[] NOT NULL,
    rules jsonb DEFAULT '[]'::jsonb NOT NULL,
    raw_retention interval DEFAULT '14 days'::interval,
    hourly_retention interval DEFAULT '90 days'::interval,
    daily_retention interval,
    hourly_granularity text,
    hourly_keep_labels text[] DEFAULT '{}'::text[] NOT NULL,
    hourly_max_nodes integer,
    daily_granularity text,
    daily_keep_labels text[] DEFAULT '{}'::text[] NOT NULL,
    daily_max_nodes integer,
    max_labels integer DEFAULT 64 NOT NULL,
    max_label_name_length integer DEFAULT 256 NOT NULL,
    max_label_value_length integer DEFAULT 2048 NOT NULL,
    max_series integer DEFAULT 100000 NOT NULL,
    schedule text DEFAULT '* * * * *'::text NOT NULL,
    only_row boolean DEFAULT true NOT NULL,
    gauge_types text[] DEFAULT '{}'::text[] NOT NULL,
    span_labels text[] DEFAULT '{}'::text[] NOT NULL,
    hourly_forget_labels text[] DEFAULT '{}'::text[] NOT NULL,
    daily_forget_labels text[] DEFAULT '{}'::text[] NOT NULL,
    CONSTRAINT daily_rollups_outlast_hourly_ones CHECK (((daily_retention IS NULL) OR ((daily_retention >= hourly_retention) IS TRUE))),
    CONSTRAINT hourly_rollups_outlast_raw_rows CHECK (((hourly_retention IS NULL) OR ((hourly_retention >= raw_retention) IS TRUE))),
    CONSTRAINT settings_daily_forget_labels_check CHECK (((array_position(daily_forget_labels, NULL::text) IS NULL) AND ('__name__'::text <> ALL (daily_forget_labels)))),
    CONSTRAINT settings_daily_granularity_check CHECK ((daily_granularity = ANY (ARRAY['functions'::text, 'lines'::text, 'files'::text]))),
    CONSTRAINT settings_daily_max_nodes_check CHECK ((daily_max_nodes > 0)),
    CONSTRAINT settings_gauge_types_check CHECK ((array_position(gauge_types, NULL::text) IS NULL)),
    CONSTRAINT settings_hourly_forget_labels_check CHECK (((array_position(hourly_forget_labels, NULL::text) IS NULL) AND ('__name__'::text <> ALL (hourly_forget_labels)))),
    CONSTRAINT settings_hourly_granularity_check CHECK ((hourly_granularity = ANY (ARRAY['functions'::text, 'lines'::text, 'files'::text]))),
    CONSTRAINT settings_hourly_max_nodes_check CHECK ((hourly_max_nodes > 0)),
    CONSTRAINT settings_only_row_check CHECK (only_row),
    CONSTRAINT settings_raw_retention_check CHECK ((raw_retention >= '00:00:00'::interval)),
    CONSTRAINT settings_rules_check CHECK (public._pprof_rules_are_valid(rules)),
    CONSTRAINT settings_span_labels_check CHECK ((array_position(span_labels, NULL::text) IS NULL)),
    CONSTRAINT settings_split_labels_check CHECK ((array_position(split_labels, NULL::text) IS NULL))
);

CREATE VIEW profiles._raw WITH (security_invoker='true') AS
 SELECT r.snapshot_id,
    r.series_id,
    r.at,
    r.sample_types,
    r.units,
    r.totals,
    r.default_column,
    COALESCE(r.sample_labels, _pprof.unpack_labels(( SELECT _pprof.store_of('profiles.series'::regclass) AS store_of), 'raw'::text, r.series_id, r.snapshot_id, r.at, ( SELECT settings.span_labels
           FROM profiles.settings))) AS sample_labels,
    COALESCE(r.profile, _pprof.unpack(( SELECT _pprof.store_of('profiles.series'::regclass) AS store_of), 'raw'::text, r.series_id, r.snapshot_id, r.at)) AS profile,
    r.bytes
   FROM ( SELECT raw_unpacked.snapshot_id,
            raw_unpacked.series_id,
            raw_unpacked.at,
            raw_unpacked.sample_types,
            raw_unpacked.units,
            raw_unpacked.totals,
            raw_unpacked.default_column,
            raw_unpacked.sample_labels,
            raw_unpacked.profile,
            pg_column_size(raw_unpacked.profile) AS bytes
           FROM profiles.raw_unpacked
        UNION ALL
         SELECT raw_packed.snapshot_id,
            raw_packed.series_id,
            raw_packed.at,
            raw_packed.sample_types,
            raw_packed.units,
            raw_packed.totals,
            raw_packed.default_column,
            NULL::jsonb AS sample_labels,
            NULL::public.pprof AS profile,
            (pg_column_size(raw_packed.samples) + COALESCE(pg_column_size(raw_packed.details), 0)) AS bytes
           FROM profiles.raw_packed) r;

CREATE TABLE profiles.rollups_packed (
    series_id bigint NOT NULL,
    bucket timestamp with time zone NOT NULL,
    dictionary_id bigint NOT NULL,
    default_column integer NOT NULL,
    level text NOT NULL,
    sample_types text[] NOT NULL,
    units text[] NOT NULL,
    totals bigint[] NOT NULL,
    lost_labels text[] NOT NULL,
    samples _pprof.packed NOT NULL,
    details _pprof.packed,
    tally integer
);

CREATE TABLE profiles.rollups_unpacked (
    series_id bigint NOT NULL,
    level text NOT NULL,
    bucket timestamp with time zone NOT NULL,
    sample_types text[] NOT NULL,
    units text[] NOT NULL,
    totals bigint[] NOT NULL,
    default_column integer NOT NULL,
    sample_labels jsonb NOT NULL,
    lost_labels text[] NOT NULL,
    profile public.pprof NOT NULL,
    CONSTRAINT rollups_level_check CHECK ((level = ANY (ARRAY['hour'::text, 'day'::text])))
);

CREATE VIEW profiles._rollups WITH (security_invoker='true') AS
 SELECT r.series_id,
    r.level,
    r.bucket,
    r.sample_types,
    r.units,
    r.totals,
    r.default_column,
    COALESCE(r.sample_labels, _pprof.unpack_labels(( SELECT _pprof.store_of('profiles.series'::regclass) AS store_of), r.level, r.series_id, (0)::bigint, r.bucket, '{}'::text[])) AS sample_labels,
    r.lost_labels,
    COALESCE(r.profile, _pprof.unpack(( SELECT _pprof.store_of('profiles.series'::regclass) AS store_of), r.level, r.series_id, (0)::bigint, r.bucket)) AS profile
   FROM ( SELECT rollups_unpacked.series_id,
            rollups_unpacked.level,
            rollups_unpacked.bucket,
            rollups_unpacked.sample_types,
            rollups_unpacked.units,
            rollups_unpacked.totals,
            rollups_unpacked.default_column,
            rollups_unpacked.sample_labels,
            rollups_unpacked.lost_labels,
            rollups_unpacked.profile
           FROM profiles.rollups_unpacked
        UNION ALL
         SELECT rollups_packed.series_id,
            rollups_packed.level,
            rollups_packed.bucket,
            rollups_packed.sample_types,
            rollups_packed.units,
            rollups_packed.totals,
            rollups_packed.default_column,
            NULL::jsonb AS sample_labels,
            rollups_packed.lost_labels,
            NULL::public.pprof AS profile
           FROM profiles.rollups_packed) r;

CREATE TABLE profiles.baselines (
    source_id bigint NOT NULL,
    place integer NOT NULL,
    entry bytea NOT NULL
);
ALTER TABLE ONLY profiles.baselines ALTER COLUMN entry SET STORAGE EXTERNAL;

CREATE TABLE profiles.builds (
    source_id bigint NOT NULL,
    since timestamp with time zone NOT NULL,
    build_id text NOT NULL
);

CREATE TABLE profiles.copied (
    day timestamp with time zone NOT NULL,
    labels_key bytea NOT NULL,
    labels jsonb NOT NULL,
    steps tstzrange[] NOT NULL
);

CREATE VIEW profiles.deploys WITH (security_invoker='true') AS
 SELECT deploys."time",
    deploys.tenant,
    deploys.service_name,
    deploys.label,
    deploys.previous,
    deploys.version
   FROM _pprof.deploys(_pprof.store_of('profiles.series'::regclass), (now() - '35 days'::interval)) deploys("time", tenant, service_name, label, previous, version);

CREATE TABLE profiles.dictionaries (
    id bigint NOT NULL,
    group_key bytea NOT NULL,
    level text NOT NULL,
    day timestamp with time zone NOT NULL,
    hours timestamp with time zone[] NOT NULL,
    generation integer DEFAULT 0 NOT NULL,
    bytes bigint DEFAULT 0 NOT NULL,
    is_sealed boolean DEFAULT false NOT NULL,
    has_lost_rows boolean DEFAULT false NOT NULL,
    has_leftovers boolean DEFAULT false NOT NULL,
    needs_scrub boolean DEFAULT false NOT NULL,
    needs_tally boolean DEFAULT true NOT NULL
);

ALTER TABLE profiles.dictionaries ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME profiles.dictionaries_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE profiles.dictionary_parts (
    dictionary_id bigint NOT NULL,
    generation integer NOT NULL,
    labels _pprof.packed NOT NULL,
    names _pprof.packed NOT NULL,
    stacks _pprof.packed NOT NULL
);

CREATE VIEW profiles.discards WITH (security_invoker='true') AS
 SELECT discards_part."time",
    discards_part.labels,
    (sum(discards_part.profiles))::bigint AS profiles,
    (sum(discards_part.samples))::bigint AS samples,
    (sum(discards_part.bytes))::bigint AS bytes
   FROM _pprof.store_of('profiles.series'::regclass) store(store),
    LATERAL _pprof.all_parts(store.store) member(member),
    LATERAL _pprof.discards_part(store.store, member.member) discards_part("time", labels, profiles, samples, bytes)
  GROUP BY discards_part."time", discards_part.labels;

CREATE TABLE profiles.failures (
    step text NOT NULL,
    level text NOT NULL,
    subject bigint NOT NULL,
    starts_at timestamp with time zone NOT NULL,
    series_id bigint,
    message text NOT NULL,
    tries integer NOT NULL,
    since timestamp with time zone NOT NULL,
    failed_at timestamp with time zone NOT NULL
);

CREATE TABLE profiles.handovers (
    source_id bigint NOT NULL,
    snapshot_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    seconds double precision NOT NULL,
    is_delta boolean NOT NULL,
    gaps_are_idle boolean,
    has_window boolean
);

CREATE VIEW profiles.health WITH (security_invoker='true') AS
 SELECT (sum(health_part.series))::bigint AS series,
    (sum(health_part.raw_bytes))::bigint AS raw_bytes,
    (sum(health_part.rollup_bytes))::bigint AS rollup_bytes,
    max(health_part.rollup_lag) AS rollup_lag,
    (sum(health_part.restarts))::bigint AS restarts,
    (array_agg(health_part.last_maintenance ORDER BY health_part.last_maintenance NULLS FIRST))[1] AS last_maintenance,
    (array_agg(health_part.last_problem ORDER BY health_part.last_problem_at DESC NULLS LAST))[1] AS last_problem,
    max(health_part.last_problem_at) AS last_problem_at,
    _pprof.maintenance_problem(store.store, (array_agg(health_part.last_maintenance ORDER BY health_part.last_maintenance NULLS FIRST))[1]) AS maintenance_problem,
    (sum(health_part.misdated_profiles))::bigint AS misdated_profiles,
    (sum(health_part.profiles_without_cpu_time))::bigint AS profiles_without_cpu_time,
    _pprof.unpacked_reason(store.store) AS unpacked_reason,
    (sum(health_part.dictionary_bytes))::bigint AS dictionary_bytes,
    (sum(health_part.unpacked_rows))::bigint AS unpacked_rows,
    (sum(health_part.live_series))::bigint AS live_series,
    (sum(health_part.silent_sources))::bigint AS silent_sources,
    ARRAY( SELECT concat(((('service "'::text || concat((problems.tenant || '/'::text))) || problems.service_name) || '": '::text), problems.detail) AS concat
           FROM _pprof.problems(store.store) problems(problem, tenant, service_name, detail, since)
          ORDER BY (concat(((('service "'::text || concat((problems.tenant || '/'::text))) || problems.service_name) || '": '::text), problems.detail))) AS problems
   FROM _pprof.store_of('profiles.series'::regclass) store(store),
    LATERAL _pprof.all_parts(store.store) member(member),
    LATERAL _pprof.health_part(store.store, member.member) health_part(series, live_series, silent_sources, raw_bytes, rollup_bytes, dictionary_bytes, unpacked_rows, rollup_lag, restarts, misdated_profiles, profiles_without_cpu_time, last_maintenance, last_problem, last_problem_at)
  GROUP BY store.store;

CREATE TABLE profiles.horizons (
    source_id bigint NOT NULL,
    raw_since timestamp with time zone NOT NULL,
    hourly_since timestamp with time zone NOT NULL,
    daily_since timestamp with time zone NOT NULL,
    is_due boolean NOT NULL
);

CREATE SEQUENCE profiles.live_series_bound
    START WITH 2147483648
    INCREMENT BY 1
    MINVALUE 0
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE profiles.live_series_bound OWNED BY profiles.series.last_seen;

CREATE TABLE profiles.members (
    number integer NOT NULL,
    schema name NOT NULL,
    is_open boolean DEFAULT false NOT NULL,
    has_any_service boolean DEFAULT false NOT NULL,
    turn_at timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL
);

CREATE VIEW profiles.missing_symbols WITH (security_invoker='true') AS
 SELECT missing_symbols.build_id,
    missing_symbols.file
   FROM _pprof.missing_symbols(_pprof.store_of('profiles.series'::regclass)) missing_symbols(build_id, file);

CREATE TABLE profiles.owners (
    id bigint NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    owner text,
    function text,
    file text,
    service text,
    own boolean,
    is_loaded boolean DEFAULT false NOT NULL,
    CONSTRAINT patterns_are_valid CHECK (_pprof.owner_rule_is_valid(function, file, service))
);

ALTER TABLE profiles.owners ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME profiles.owners_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE profiles.packed_20261231 (
    snapshot_id bigint NOT NULL,
    series_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    dictionary_id bigint NOT NULL,
    default_column integer NOT NULL,
    sample_types text[] NOT NULL,
    units text[] NOT NULL,
    totals bigint[] NOT NULL,
    samples _pprof.packed NOT NULL,
    details _pprof.packed
);
ALTER TABLE ONLY profiles.packed_20261231 ALTER COLUMN sample_types SET STORAGE MAIN;
ALTER TABLE ONLY profiles.packed_20261231 ALTER COLUMN units SET STORAGE MAIN;
ALTER TABLE ONLY profiles.packed_20261231 ALTER COLUMN totals SET STORAGE MAIN;
ALTER TABLE ONLY profiles.packed_20261231 ALTER COLUMN samples SET STORAGE MAIN;

CREATE TABLE profiles.packed_20270101 (
    snapshot_id bigint NOT NULL,
    series_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    dictionary_id bigint NOT NULL,
    default_column integer NOT NULL,
    sample_types text[] NOT NULL,
    units text[] NOT NULL,
    totals bigint[] NOT NULL,
    samples _pprof.packed NOT NULL,
    details _pprof.packed
);
ALTER TABLE ONLY profiles.packed_20270101 ALTER COLUMN sample_types SET STORAGE MAIN;
ALTER TABLE ONLY profiles.packed_20270101 ALTER COLUMN units SET STORAGE MAIN;
ALTER TABLE ONLY profiles.packed_20270101 ALTER COLUMN totals SET STORAGE MAIN;
ALTER TABLE ONLY profiles.packed_20270101 ALTER COLUMN samples SET STORAGE MAIN;

CREATE TABLE profiles.packed_20270102 (
    snapshot_id bigint NOT NULL,
    series_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    dictionary_id bigint NOT NULL,
    default_column integer NOT NULL,
    sample_types text[] NOT NULL,
    units text[] NOT NULL,
    totals bigint[] NOT NULL,
    samples _pprof.packed NOT NULL,
    details _pprof.packed
);
ALTER TABLE ONLY profiles.packed_20270102 ALTER COLUMN sample_types SET STORAGE MAIN;
ALTER TABLE ONLY profiles.packed_20270102 ALTER COLUMN units SET STORAGE MAIN;
ALTER TABLE ONLY profiles.packed_20270102 ALTER COLUMN totals SET STORAGE MAIN;
ALTER TABLE ONLY profiles.packed_20270102 ALTER COLUMN samples SET STORAGE MAIN;

CREATE TABLE profiles.packed_20270103 (
    snapshot_id bigint NOT NULL,
    series_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    dictionary_id bigint NOT NULL,
    default_column integer NOT NULL,
    sample_types text[] NOT NULL,
    units text[] NOT NULL,
    totals bigint[] NOT NULL,
    samples _pprof.packed NOT NULL,
    details _pprof.packed
);
ALTER TABLE ONLY profiles.packed_20270103 ALTER COLUMN sample_types SET STORAGE MAIN;
ALTER TABLE ONLY profiles.packed_20270103 ALTER COLUMN units SET STORAGE MAIN;
ALTER TABLE ONLY profiles.packed_20270103 ALTER COLUMN totals SET STORAGE MAIN;
ALTER TABLE ONLY profiles.packed_20270103 ALTER COLUMN samples SET STORAGE MAIN;

CREATE TABLE profiles.packed_default (
    snapshot_id bigint NOT NULL,
    series_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    dictionary_id bigint NOT NULL,
    default_column integer NOT NULL,
    sample_types text[] NOT NULL,
    units text[] NOT NULL,
    totals bigint[] NOT NULL,
    samples _pprof.packed NOT NULL,
    details _pprof.packed
);
ALTER TABLE ONLY profiles.packed_default ALTER COLUMN sample_types SET STORAGE MAIN;
ALTER TABLE ONLY profiles.packed_default ALTER COLUMN units SET STORAGE MAIN;
ALTER TABLE ONLY profiles.packed_default ALTER COLUMN totals SET STORAGE MAIN;
ALTER TABLE ONLY profiles.packed_default ALTER COLUMN samples SET STORAGE MAIN;

CREATE VIEW profiles.problems WITH (security_invoker='true') AS
 SELECT problems.problem,
    problems.tenant,
    problems.service_name,
    problems.detail,
    problems.since
   FROM _pprof.problems(_pprof.store_of('profiles.series'::regclass)) problems(problem, tenant, service_name, detail, since);

CREATE VIEW profiles.profile_list WITH (security_invoker='true') AS
 SELECT heads_part.at AS "time",
    (s.labels ->> 'service_name'::text) AS service_name,
    (s.labels ->> '__name__'::text) AS type,
    s.labels,
    heads_part.sample_types[heads_part.default_column] AS sample_type,
    heads_part.units[heads_part.default_column] AS unit,
    heads_part.totals[heads_part.default_column] AS total,
    heads_part.bytes,
    _pprof.profile_part(store.store, member.member, s.id, heads_part.level, heads_part.snapshot_id, heads_part.at) AS profile
   FROM _pprof.store_of('profiles.series'::regclass) store(store),
    profiles.series s,
    LATERAL _pprof.member_of_id(s.id) member(member),
    LATERAL _pprof.heads_part(store.store, member.member, s.id, true) heads_part(level, snapshot_id, at, sample_types, units, totals, default_column, lost_labels, bytes);

CREATE VIEW profiles.raw WITH (security_invoker='true') AS
 SELECT heads_part.snapshot_id,
    s.id AS series_id,
    heads_part.at,
    heads_part.sample_types,
    heads_part.units,
    heads_part.totals,
    heads_part.default_column,
    _pprof.sample_labels_part(store.store, member.member, s.id, heads_part.level, heads_part.snapshot_id, heads_part.at) AS sample_labels,
    _pprof.profile_part(store.store, member.member, s.id, heads_part.level, heads_part.snapshot_id, heads_part.at) AS profile
   FROM _pprof.store_of('profiles.series'::regclass) store(store),
    profiles.series s,
    LATERAL _pprof.member_of_id(s.id) member(member),
    LATERAL _pprof.heads_part(store.store, member.member, s.id, true) heads_part(level, snapshot_id, at, sample_types, units, totals, default_column, lost_labels, bytes);

CREATE TABLE profiles.raw_20261231 (
    snapshot_id bigint NOT NULL,
    series_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    sample_types text[] NOT NULL,
    units text[] NOT NULL,
    totals bigint[] NOT NULL,
    default_column integer NOT NULL,
    sample_labels jsonb NOT NULL,
    profile public.pprof NOT NULL
);

CREATE TABLE profiles.raw_20270101 (
    snapshot_id bigint NOT NULL,
    series_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    sample_types text[] NOT NULL,
    units text[] NOT NULL,
    totals bigint[] NOT NULL,
    default_column integer NOT NULL,
    sample_labels jsonb NOT NULL,
    profile public.pprof NOT NULL
);

CREATE TABLE profiles.raw_20270102 (
    snapshot_id bigint NOT NULL,
    series_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    sample_types text[] NOT NULL,
    units text[] NOT NULL,
    totals bigint[] NOT NULL,
    default_column integer NOT NULL,
    sample_labels jsonb NOT NULL,
    profile public.pprof NOT NULL
);

CREATE TABLE profiles.raw_20270103 (
    snapshot_id bigint NOT NULL,
    series_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    sample_types text[] NOT NULL,
    units text[] NOT NULL,
    totals bigint[] NOT NULL,
    default_column integer NOT NULL,
    sample_labels jsonb NOT NULL,
    profile public.pprof NOT NULL
);

CREATE TABLE profiles.raw_default (
    snapshot_id bigint NOT NULL,
    series_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    sample_types text[] NOT NULL,
    units text[] NOT NULL,
    totals bigint[] NOT NULL,
    default_column integer NOT NULL,
    sample_labels jsonb NOT NULL,
    profile public.pprof NOT NULL
);

CREATE VIEW profiles.recent_changes WITH (security_invoker='true') AS
 SELECT recent_changes."time",
    recent_changes.tenant,
    recent_changes.service_name,
    recent_changes.previous,
    recent_changes.version,
    recent_changes.type,
    recent_changes.sample_type,
    recent_changes.name,
    recent_changes.called_from,
    recent_changes.base_cost,
    recent_changes.other_cost,
    recent_changes.unit,
    recent_changes.change_pct,
    recent_changes.score
   FROM _pprof.recent_changes(_pprof.store_of('profiles.series'::regclass)) recent_changes("time", tenant, service_name, previous, version, type, sample_type, name, called_from, base_cost, other_cost, unit, change_pct, score);

CREATE TABLE profiles.retentions (
    selector text NOT NULL,
    raw_retention interval,
    hourly_retention interval,
    daily_retention interval,
    CONSTRAINT retentions_daily_retention_check CHECK ((daily_retention >= '00:00:00'::interval)),
    CONSTRAINT retentions_hourly_retention_check CHECK ((hourly_retention >= '00:00:00'::interval)),
    CONSTRAINT retentions_raw_retention_check CHECK ((raw_retention >= '00:00:00'::interval)),
    CONSTRAINT retentions_selector_check CHECK ((_pprof.selector_labels(selector) IS NOT NULL))
);

CREATE VIEW profiles.rollups WITH (security_invoker='true') AS
 SELECT s.id AS series_id,
    heads_part.level,
    heads_part.at AS bucket,
    heads_part.sample_types,
    heads_part.units,
    heads_part.totals,
    heads_part.default_column,
    _pprof.sample_labels_part(store.store, member.member, s.id, heads_part.level, NULL::bigint, heads_part.at) AS sample_labels,
    heads_part.lost_labels,
    _pprof.profile_part(store.store, member.member, s.id, heads_part.level, NULL::bigint, heads_part.at) AS profile
   FROM _pprof.store_of('profiles.series'::regclass) store(store),
    profiles.series s,
    LATERAL _pprof.member_of_id(s.id) member(member),
    LATERAL _pprof.heads_part(store.store, member.member, s.id, false) heads_part(level, snapshot_id, at, sample_types, units, totals, default_column, lost_labels, bytes);

ALTER TABLE profiles.series ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME profiles.series_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE VIEW profiles.services WITH (security_invoker='true') AS
 SELECT services_part.service_name,
    services_part.type,
    (sum(services_part.series))::bigint AS series,
    (sum(services_part.sources))::bigint AS sources,
    max(services_part.last_seen) AS last_seen,
    jsonb_path_query_array(jsonb_agg(services_part.silent_sources), 'strict $[*][*]'::jsonpath) AS silent_sources
   FROM _pprof.store_of('profiles.series'::regclass) store(store),
    LATERAL _pprof.all_parts(store.store) member(member),
    LATERAL _pprof.services_part(store.store, member.member) services_part(service_name, type, series, sources, last_seen, silent_sources)
  GROUP BY services_part.service_name, services_part.type;

ALTER TABLE profiles.snapshots ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME profiles.snapshots_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE profiles.sources (
    id bigint NOT NULL,
    labels jsonb NOT NULL,
    labels_key bytea NOT NULL,
    writer name DEFAULT CURRENT_USER NOT NULL,
    kind text NOT NULL,
    all_types text[] NOT NULL,
    shared_types text[] NOT NULL,
    baseline_at timestamp with time zone,
    baseline_arrived_at timestamp with time zone,
    restarts bigint DEFAULT 0 NOT NULL,
    misdated bigint DEFAULT 0 NOT NULL,
    without_cpu_time bigint DEFAULT 0 NOT NULL,
    forgotten_labels text[],
    last_folded_at timestamp with time zone,
    has_lost_rows boolean DEFAULT false NOT NULL,
    inherited_until timestamp with time zone
);

ALTER TABLE profiles.sources ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME profiles.sources_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE profiles.sum_parts (
    first_series bigint NOT NULL,
    since timestamp with time zone NOT NULL,
    place integer NOT NULL,
    samples _pprof.packed NOT NULL
);

CREATE TABLE profiles.sums (
    first_series bigint NOT NULL,
    since timestamp with time zone NOT NULL,
    dictionary_id bigint NOT NULL,
    series_ids bigint[] NOT NULL,
    sample_types text[],
    units text[],
    default_column integer,
    lost_labels text[]
);

CREATE TABLE profiles.symbols (
    build_id text NOT NULL,
    stretch integer NOT NULL,
    file text NOT NULL,
    start bigint NOT NULL,
    "limit" bigint NOT NULL,
    has_lines boolean NOT NULL,
    symbols public.pprof NOT NULL,
    added_by name NOT NULL,
    added_at timestamp with time zone NOT NULL
);

CREATE TABLE profiles.tallies (
    dictionary_id bigint NOT NULL,
    level text NOT NULL,
    bucket timestamp with time zone NOT NULL,
    number integer NOT NULL,
    rollups integer NOT NULL,
    functions _pprof.packed NOT NULL,
    packages _pprof.packed NOT NULL,
    charges _pprof.packed NOT NULL
);

CREATE VIEW profiles.top_functions WITH (security_invoker='true') AS
 SELECT s.service_name,
    s.type,
    t.name,
    t.flat,
    t.flat_pct,
    t.cum,
    t.cum_pct
   FROM _pprof.kinds(_pprof.store_of('profiles.series'::regclass), (now() - '01:00:00'::interval)) s(service_name, type),
    LATERAL public.pprof_query_top(format('{%s, service_name=%s}'::text, to_json(s.type), to_json(COALESCE(s.service_name, ''::text))), (now() - '01:00:00'::interval), store => _pprof.store_of('profiles.series'::regclass)) t(name, file, line, flat, flat_pct, cum, cum_pct);

CREATE TABLE profiles.unbounded_labels (
    group_key bytea NOT NULL,
    label text NOT NULL,
    series_id bigint NOT NULL,
    since timestamp with time zone DEFAULT now() NOT NULL,
    last_seen timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE profiles.upkeep (
    version integer NOT NULL,
    raw_since timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    hourly_since timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    daily_since timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    maintained_at timestamp with time zone,
    last_problem text,
    last_problem_at timestamp with time zone,
    unconverted_from bigint,
    running jsonb,
    swept_for bytea,
    crowded_at integer,
    crowded_series bigint[]
);

CREATE VIEW profiles.usage_by_day WITH (security_invoker='true') AS
 SELECT u."time",
    u.seconds,
    (u.labels ->> 'service_name'::text) AS service_name,
    s.type,
    t.sample_type,
    (u.labels ->> '__owner__'::text) AS owner,
    u.flat,
    u.unit,
    u.is_settled
   FROM ( SELECT _pprof.horizon('34 days'::interval) AS since,
            _pprof.store_of('profiles.series'::regclass) AS store) asked,
    LATERAL ( SELECT DISTINCT _pprof.one_name(kinds.type) AS type
           FROM _pprof.kinds(asked.store, asked.since) kinds(service_name, type)) s,
    LATERAL format('{%s}'::text, to_json(s.type)) selector(selector),
    LATERAL public.pprof_sample_types(selector.selector, asked.since, NULL::timestamp with time zone, asked.store) t(sample_type, unit, base_unit, base_factor, is_gauge, is_default),
    LATERAL public.pprof_usage(selector.selector, asked.since, now(), '1 day'::interval, '{service_name,__owner__}'::text[], sample_type => ((t.sample_type || ':'::text) || t.unit), store => asked.store) u("time", seconds, labels, name, file, line, flat, cum, unit, is_settled);

CREATE VIEW profiles.usage_by_minute WITH (security_invoker='true') AS
 SELECT u."time",
    kinds.service_name,
    kinds.type,
    u.sample_type,
    u.unit,
    u.value,
    u.profiles
   FROM _pprof.store_of('profiles.series'::regclass) store(store),
    LATERAL _pprof.kinds(store.store, '-infinity'::timestamp with time zone) kinds(service_name, type),
    LATERAL _pprof.usage_by_minute(store.store, kinds.service_name, kinds.type) u("time", sample_type, unit, value, profiles);

CREATE TABLE profiles_member_1.coverage (
    source_id bigint NOT NULL,
    level text NOT NULL,
    bucket timestamp with time zone NOT NULL,
    snapshots bigint NOT NULL,
    seconds double precision NOT NULL,
    first_at timestamp with time zone NOT NULL,
    last_at timestamp with time zone NOT NULL,
    rolled_up boolean NOT NULL,
    untimed bigint DEFAULT 0 NOT NULL,
    span tstzrange,
    is_delta boolean DEFAULT false NOT NULL,
    runs _pprof.run[],
    weight double precision,
    too_sparse_for text,
    run_seconds double precision[],
    gaps_are_idle boolean,
    has_window boolean,
    CONSTRAINT coverage_level_check CHECK ((level = ANY (ARRAY['hour'::text, 'day'::text])))
);

CREATE TABLE profiles_member_1.snapshots (
    id bigint DEFAULT _pprof.new_id(1) NOT NULL,
    source_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    digest bytea NOT NULL,
    seconds double precision NOT NULL,
    arrived_at timestamp with time zone DEFAULT now() NOT NULL,
    rolled_up boolean DEFAULT false NOT NULL,
    discarded_profiles bigint NOT NULL,
    discarded_samples bigint NOT NULL,
    discarded_bytes bigint NOT NULL,
    is_delta boolean DEFAULT false NOT NULL,
    gaps_are_idle boolean,
    has_window boolean,
    push_id bytea,
    pushed_at timestamp with time zone
);

CREATE VIEW profiles_member_1._pieces WITH (security_invoker='true') AS
 SELECT snapshots.source_id,
    'raw'::text AS level,
    snapshots.id AS snapshot_id,
    snapshots.at,
    snapshots.rolled_up,
    (1)::bigint AS snapshots,
    ((((snapshots.seconds = (0)::double precision) AND (NOT snapshots.is_delta)))::integer)::bigint AS untimed,
    snapshots.seconds,
        CASE
            WHEN snapshots.is_delta THEN (snapshots.at - make_interval(secs => snapshots.seconds))
            ELSE snapshots.at
        END AS starts_at,
        CASE
            WHEN snapshots.is_delta THEN snapshots.at
            ELSE (snapshots.at + make_interval(secs => snapshots.seconds))
        END AS ends_at,
    snapshots.is_delta,
    ARRAY[ROW(snapshots.at, snapshots.at, (1)::bigint)::_pprof.run] AS runs,
    (1)::double precision AS weight,
    NULL::double precision[] AS run_seconds,
    snapshots.gaps_are_idle,
    snapshots.has_window
   FROM profiles_member_1.snapshots
UNION ALL
 SELECT coverage.source_id,
    coverage.level,
    NULL::bigint AS snapshot_id,
    coverage.bucket AS at,
    coverage.rolled_up,
    coverage.snapshots,
    coverage.untimed,
    coverage.seconds,
    lower(coverage.span) AS starts_at,
    upper(coverage.span) AS ends_at,
    coverage.is_delta,
    coverage.runs,
    COALESCE(coverage.weight, (coverage.snapshots)::double precision) AS weight,
    coverage.run_seconds,
    coverage.gaps_are_idle,
    coverage.has_window
   FROM profiles_member_1.coverage;

CREATE TABLE profiles_member_1.raw_packed (
    snapshot_id bigint NOT NULL,
    series_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    dictionary_id bigint NOT NULL,
    default_column integer NOT NULL,
    sample_types text[] NOT NULL,
    units text[] NOT NULL,
    totals bigint[] NOT NULL,
    samples _pprof.packed NOT NULL,
    details _pprof.packed
)
PARTITION BY RANGE (at);
ALTER TABLE ONLY profiles_member_1.raw_packed ALTER COLUMN sample_types SET STORAGE MAIN;
ALTER TABLE ONLY profiles_member_1.raw_packed ALTER COLUMN units SET STORAGE MAIN;
ALTER TABLE ONLY profiles_member_1.raw_packed ALTER COLUMN totals SET STORAGE MAIN;
ALTER TABLE ONLY profiles_member_1.raw_packed ALTER COLUMN samples SET STORAGE MAIN;

CREATE TABLE profiles_member_1.raw_unpacked (
    snapshot_id bigint NOT NULL,
    series_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    sample_types text[] NOT NULL,
    units text[] NOT NULL,
    totals bigint[] NOT NULL,
    default_column integer NOT NULL,
    sample_labels jsonb NOT NULL,
    profile public.pprof NOT NULL
)
PARTITION BY RANGE (at);

CREATE TABLE profiles_member_1.series (
    id bigint DEFAULT _pprof.new_id(1) NOT NULL,
    source_id bigint NOT NULL,
    labels jsonb NOT NULL,
    labels_key bytea NOT NULL,
    last_seen timestamp with time zone DEFAULT now() NOT NULL,
    is_joint boolean DEFAULT false NOT NULL,
    present_since timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    present_until timestamp with time zone DEFAULT 'infinity'::timestamp with time zone NOT NULL,
    has_lost_rows boolean DEFAULT false NOT NULL,
    is_handed_over boolean DEFAULT false NOT NULL
);

CREATE TABLE profiles_member_1.settings (
    split_labels text[] DEFAULT '{}'::text[] NOT NULL,
    rules jsonb DEFAULT '[]'::jsonb NOT NULL,
    raw_retention interval DEFAULT '14 days'::interval,
    hourly_retention interval DEFAULT '90 days'::interval,
    daily_retention interval,
    hourly_granularity text,
    hourly_keep_labels text[] DEFAULT '{}'::text[] NOT NULL,
    hourly_max_nodes integer,
    daily_granularity text,
    daily_keep_labels text[] DEFAULT '{}'::text[] NOT NULL,
    daily_max_nodes integer,
    max_labels integer DEFAULT 64 NOT NULL,
    max_label_name_length integer DEFAULT 256 NOT NULL,
    max_label_value_length integer DEFAULT 2048 NOT NULL,
    max_series integer DEFAULT 100000 NOT NULL,
    schedule text DEFAULT '* * * * *'::text NOT NULL,
    only_row boolean DEFAULT true NOT NULL,
    gauge_types text[] DEFAULT '{}'::text[] NOT NULL,
    span_labels text[] DEFAULT '{}'::text[] NOT NULL,
    hourly_forget_labels text[] DEFAULT '{}'::text[] NOT NULL,
    daily_forget_labels text[] DEFAULT '{}'::text[] NOT NULL,
    CONSTRAINT daily_rollups_outlast_hourly_ones CHECK (((daily_retention IS NULL) OR ((daily_retention >= hourly_retention) IS TRUE))),
    CONSTRAINT hourly_rollups_outlast_raw_rows CHECK (((hourly_retention IS NULL) OR ((hourly_retention >= raw_retention) IS TRUE))),
    CONSTRAINT settings_daily_forget_labels_check CHECK (((array_position(daily_forget_labels, NULL::text) IS NULL) AND ('__name__'::text <> ALL (daily_forget_labels)))),
    CONSTRAINT settings_daily_granularity_check CHECK ((daily_granularity = ANY (ARRAY['functions'::text, 'lines'::text, 'files'::text]))),
    CONSTRAINT settings_daily_max_nodes_check CHECK ((daily_max_nodes > 0)),
    CONSTRAINT settings_gauge_types_check CHECK ((array_position(gauge_types, NULL::text) IS NULL)),
    CONSTRAINT settings_hourly_forget_labels_check CHECK (((array_position(hourly_forget_labels, NULL::text) IS NULL) AND ('__name__'::text <> ALL (hourly_forget_labels)))),
    CONSTRAINT settings_hourly_granularity_check CHECK ((hourly_granularity = ANY (ARRAY['functions'::text, 'lines'::text, 'files'::text]))),
    CONSTRAINT settings_hourly_max_nodes_check CHECK ((hourly_max_nodes > 0)),
    CONSTRAINT settings_only_row_check CHECK (only_row),
    CONSTRAINT settings_raw_retention_check CHECK ((raw_retention >= '00:00:00'::interval)),
    CONSTRAINT settings_rules_check CHECK (public._pprof_rules_are_valid(rules)),
    CONSTRAINT settings_span_labels_check CHECK ((array_position(span_labels, NULL::text) IS NULL)),
    CONSTRAINT settings_split_labels_check CHECK ((array_position(split_labels, NULL::text) IS NULL))
);

CREATE VIEW profiles_member_1._raw WITH (security_invoker='true') AS
 SELECT r.snapshot_id,
    r.series_id,
    r.at,
    r.sample_types,
    r.units,
    r.totals,
    r.default_column,
    COALESCE(r.sample_labels, _pprof.unpack_labels(( SELECT _pprof.store_of('profiles_member_1.series'::regclass) AS store_of), 'raw'::text, r.series_id, r.snapshot_id, r.at, ( SELECT settings.span_labels
           FROM profiles_member_1.settings))) AS sample_labels,
    COALESCE(r.profile, _pprof.unpack(( SELECT _pprof.store_of('profiles_member_1.series'::regclass) AS store_of), 'raw'::text, r.series_id, r.snapshot_id, r.at)) AS profile,
    r.bytes
   FROM ( SELECT raw_unpacked.snapshot_id,
            raw_unpacked.series_id,
            raw_unpacked.at,
            raw_unpacked.sample_types,
            raw_unpacked.units,
            raw_unpacked.totals,
            raw_unpacked.default_column,
            raw_unpacked.sample_labels,
            raw_unpacked.profile,
            pg_column_size(raw_unpacked.profile) AS bytes
           FROM profiles_member_1.raw_unpacked
        UNION ALL
         SELECT raw_packed.snapshot_id,
            raw_packed.series_id,
            raw_packed.at,
            raw_packed.sample_types,
            raw_packed.units,
            raw_packed.totals,
            raw_packed.default_column,
            NULL::jsonb AS sample_labels,
            NULL::public.pprof AS profile,
            (pg_column_size(raw_packed.samples) + COALESCE(pg_column_size(raw_packed.details), 0)) AS bytes
           FROM profiles_member_1.raw_packed) r;

CREATE TABLE profiles_member_1.rollups_packed (
    series_id bigint NOT NULL,
    bucket timestamp with time zone NOT NULL,
    dictionary_id bigint NOT NULL,
    default_column integer NOT NULL,
    level text NOT NULL,
    sample_types text[] NOT NULL,
    units text[] NOT NULL,
    totals bigint[] NOT NULL,
    lost_labels text[] NOT NULL,
    samples _pprof.packed NOT NULL,
    details _pprof.packed,
    tally integer
);

CREATE TABLE profiles_member_1.rollups_unpacked (
    series_id bigint NOT NULL,
    level text NOT NULL,
    bucket timestamp with time zone NOT NULL,
    sample_types text[] NOT NULL,
    units text[] NOT NULL,
    totals bigint[] NOT NULL,
    default_column integer NOT NULL,
    sample_labels jsonb NOT NULL,
    lost_labels text[] NOT NULL,
    profile public.pprof NOT NULL,
    CONSTRAINT rollups_level_check CHECK ((level = ANY (ARRAY['hour'::text, 'day'::text])))
);

CREATE VIEW profiles_member_1._rollups WITH (security_invoker='true') AS
 SELECT r.series_id,
    r.level,
    r.bucket,
    r.sample_types,
    r.units,
    r.totals,
    r.default_column,
    COALESCE(r.sample_labels, _pprof.unpack_labels(( SELECT _pprof.store_of('profiles_member_1.series'::regclass) AS store_of), r.level, r.series_id, (0)::bigint, r.bucket, '{}'::text[])) AS sample_labels,
    r.lost_labels,
    COALESCE(r.profile, _pprof.unpack(( SELECT _pprof.store_of('profiles_member_1.series'::regclass) AS store_of), r.level, r.series_id, (0)::bigint, r.bucket)) AS profile
   FROM ( SELECT rollups_unpacked.series_id,
            rollups_unpacked.level,
            rollups_unpacked.bucket,
            rollups_unpacked.sample_types,
            rollups_unpacked.units,
            rollups_unpacked.totals,
            rollups_unpacked.default_column,
            rollups_unpacked.sample_labels,
            rollups_unpacked.lost_labels,
            rollups_unpacked.profile
           FROM profiles_member_1.rollups_unpacked
        UNION ALL
         SELECT rollups_packed.series_id,
            rollups_packed.level,
            rollups_packed.bucket,
            rollups_packed.sample_types,
            rollups_packed.units,
            rollups_packed.totals,
            rollups_packed.default_column,
            NULL::jsonb AS sample_labels,
            rollups_packed.lost_labels,
            NULL::public.pprof AS profile
           FROM profiles_member_1.rollups_packed) r;

CREATE TABLE profiles_member_1.baselines (
    source_id bigint NOT NULL,
    place integer NOT NULL,
    entry bytea NOT NULL
);
ALTER TABLE ONLY profiles_member_1.baselines ALTER COLUMN entry SET STORAGE EXTERNAL;

CREATE TABLE profiles_member_1.builds (
    source_id bigint NOT NULL,
    since timestamp with time zone NOT NULL,
    build_id text NOT NULL
);

CREATE TABLE profiles_member_1.copied (
    day timestamp with time zone NOT NULL,
    labels_key bytea NOT NULL,
    labels jsonb NOT NULL,
    steps tstzrange[] NOT NULL
);

CREATE VIEW profiles_member_1.deploys WITH (security_invoker='true') AS
 SELECT deploys."time",
    deploys.tenant,
    deploys.service_name,
    deploys.label,
    deploys.previous,
    deploys.version
   FROM _pprof.deploys(_pprof.store_of('profiles_member_1.series'::regclass), (now() - '35 days'::interval)) deploys("time", tenant, service_name, label, previous, version);

CREATE TABLE profiles_member_1.dictionaries (
    id bigint DEFAULT _pprof.new_id(1) NOT NULL,
    group_key bytea NOT NULL,
    level text NOT NULL,
    day timestamp with time zone NOT NULL,
    hours timestamp with time zone[] NOT NULL,
    generation integer DEFAULT 0 NOT NULL,
    bytes bigint DEFAULT 0 NOT NULL,
    is_sealed boolean DEFAULT false NOT NULL,
    has_lost_rows boolean DEFAULT false NOT NULL,
    has_leftovers boolean DEFAULT false NOT NULL,
    needs_scrub boolean DEFAULT false NOT NULL,
    needs_tally boolean DEFAULT true NOT NULL
);

CREATE TABLE profiles_member_1.dictionary_parts (
    dictionary_id bigint NOT NULL,
    generation integer NOT NULL,
    labels _pprof.packed NOT NULL,
    names _pprof.packed NOT NULL,
    stacks _pprof.packed NOT NULL
);

CREATE VIEW profiles_member_1.discards WITH (security_invoker='true') AS
 SELECT discards_part."time",
    discards_part.labels,
    (sum(discards_part.profiles))::bigint AS profiles,
    (sum(discards_part.samples))::bigint AS samples,
    (sum(discards_part.bytes))::bigint AS bytes
   FROM _pprof.store_of('profiles_member_1.series'::regclass) store(store),
    LATERAL _pprof.all_parts(store.store) member(member),
    LATERAL _pprof.discards_part(store.store, member.member) discards_part("time", labels, profiles, samples, bytes)
  GROUP BY discards_part."time", discards_part.labels;

CREATE TABLE profiles_member_1.failures (
    step text NOT NULL,
    level text NOT NULL,
    subject bigint NOT NULL,
    starts_at timestamp with time zone NOT NULL,
    series_id bigint,
    message text NOT NULL,
    tries integer NOT NULL,
    since timestamp with time zone NOT NULL,
    failed_at timestamp with time zone NOT NULL
);

CREATE TABLE profiles_member_1.handovers (
    source_id bigint NOT NULL,
    snapshot_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    seconds double precision NOT NULL,
    is_delta boolean NOT NULL,
    gaps_are_idle boolean,
    has_window boolean
);

CREATE VIEW profiles_member_1.health WITH (security_invoker='true') AS
 SELECT (sum(health_part.series))::bigint AS series,
    (sum(health_part.raw_bytes))::bigint AS raw_bytes,
    (sum(health_part.rollup_bytes))::bigint AS rollup_bytes,
    max(health_part.rollup_lag) AS rollup_lag,
    (sum(health_part.restarts))::bigint AS restarts,
    (array_agg(health_part.last_maintenance ORDER BY health_part.last_maintenance NULLS FIRST))[1] AS last_maintenance,
    (array_agg(health_part.last_problem ORDER BY health_part.last_problem_at DESC NULLS LAST))[1] AS last_problem,
    max(health_part.last_problem_at) AS last_problem_at,
    _pprof.maintenance_problem(store.store, (array_agg(health_part.last_maintenance ORDER BY health_part.last_maintenance NULLS FIRST))[1]) AS maintenance_problem,
    (sum(health_part.misdated_profiles))::bigint AS misdated_profiles,
    (sum(health_part.profiles_without_cpu_time))::bigint AS profiles_without_cpu_time,
    _pprof.unpacked_reason(store.store) AS unpacked_reason,
    (sum(health_part.dictionary_bytes))::bigint AS dictionary_bytes,
    (sum(health_part.unpacked_rows))::bigint AS unpacked_rows,
    (sum(health_part.live_series))::bigint AS live_series,
    (sum(health_part.silent_sources))::bigint AS silent_sources,
    ARRAY( SELECT concat(((('service "'::text || concat((problems.tenant || '/'::text))) || problems.service_name) || '": '::text), problems.detail) AS concat
           FROM _pprof.problems(store.store) problems(problem, tenant, service_name, detail, since)
          ORDER BY (concat(((('service "'::text || concat((problems.tenant || '/'::text))) || problems.service_name) || '": '::text), problems.detail))) AS problems
   FROM _pprof.store_of('profiles_member_1.series'::regclass) store(store),
    LATERAL _pprof.all_parts(store.store) member(member),
    LATERAL _pprof.health_part(store.store, member.member) health_part(series, live_series, silent_sources, raw_bytes, rollup_bytes, dictionary_bytes, unpacked_rows, rollup_lag, restarts, misdated_profiles, profiles_without_cpu_time, last_maintenance, last_problem, last_problem_at)
  GROUP BY store.store;

CREATE TABLE profiles_member_1.horizons (
    source_id bigint NOT NULL,
    raw_since timestamp with time zone NOT NULL,
    hourly_since timestamp with time zone NOT NULL,
    daily_since timestamp with time zone NOT NULL,
    is_due boolean NOT NULL
);

CREATE TABLE profiles_member_1.members (
    number integer NOT NULL,
    schema name NOT NULL,
    is_open boolean DEFAULT false NOT NULL,
    has_any_service boolean DEFAULT false NOT NULL,
    turn_at timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL
);

CREATE VIEW profiles_member_1.missing_symbols WITH (security_invoker='true') AS
 SELECT missing_symbols.build_id,
    missing_symbols.file
   FROM _pprof.missing_symbols(_pprof.store_of('profiles_member_1.series'::regclass)) missing_symbols(build_id, file);

CREATE TABLE profiles_member_1.owners (
    id bigint NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    owner text,
    function text,
    file text,
    service text,
    own boolean,
    is_loaded boolean DEFAULT false NOT NULL,
    CONSTRAINT patterns_are_valid CHECK (_pprof.owner_rule_is_valid(function, file, service))
);

CREATE TABLE profiles_member_1.packed_default (
    snapshot_id bigint NOT NULL,
    series_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    dictionary_id bigint NOT NULL,
    default_column integer NOT NULL,
    sample_types text[] NOT NULL,
    units text[] NOT NULL,
    totals bigint[] NOT NULL,
    samples _pprof.packed NOT NULL,
    details _pprof.packed
);
ALTER TABLE ONLY profiles_member_1.packed_default ALTER COLUMN sample_types SET STORAGE MAIN;
ALTER TABLE ONLY profiles_member_1.packed_default ALTER COLUMN units SET STORAGE MAIN;
ALTER TABLE ONLY profiles_member_1.packed_default ALTER COLUMN totals SET STORAGE MAIN;
ALTER TABLE ONLY profiles_member_1.packed_default ALTER COLUMN samples SET STORAGE MAIN;

CREATE VIEW profiles_member_1.problems WITH (security_invoker='true') AS
 SELECT problems.problem,
    problems.tenant,
    problems.service_name,
    problems.detail,
    problems.since
   FROM _pprof.problems(_pprof.store_of('profiles_member_1.series'::regclass)) problems(problem, tenant, service_name, detail, since);

CREATE VIEW profiles_member_1.profile_list WITH (security_invoker='true') AS
 SELECT r.at AS "time",
    (s.labels ->> 'service_name'::text) AS service_name,
    (s.labels ->> '__name__'::text) AS type,
    s.labels,
    r.sample_types[r.default_column] AS sample_type,
    r.units[r.default_column] AS unit,
    r.totals[r.default_column] AS total,
    r.bytes,
    r.profile
   FROM (profiles_member_1._raw r
     JOIN ONLY profiles_member_1.series s ON ((s.id = r.series_id)));

CREATE VIEW profiles_member_1.raw WITH (security_invoker='true') AS
 SELECT _raw.snapshot_id,
    _raw.series_id,
    _raw.at,
    _raw.sample_types,
    _raw.units,
    _raw.totals,
    _raw.default_column,
    _raw.sample_labels,
    _raw.profile
   FROM profiles_member_1._raw;

CREATE TABLE profiles_member_1.raw_default (
    snapshot_id bigint NOT NULL,
    series_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    sample_types text[] NOT NULL,
    units text[] NOT NULL,
    totals bigint[] NOT NULL,
    default_column integer NOT NULL,
    sample_labels jsonb NOT NULL,
    profile public.pprof NOT NULL
);

CREATE VIEW profiles_member_1.recent_changes WITH (security_invoker='true') AS
 SELECT recent_changes."time",
    recent_changes.tenant,
    recent_changes.service_name,
    recent_changes.previous,
    recent_changes.version,
    recent_changes.type,
    recent_changes.sample_type,
    recent_changes.name,
    recent_changes.called_from,
    recent_changes.base_cost,
    recent_changes.other_cost,
    recent_changes.unit,
    recent_changes.change_pct,
    recent_changes.score
   FROM _pprof.recent_changes(_pprof.store_of('profiles_member_1.series'::regclass)) recent_changes("time", tenant, service_name, previous, version, type, sample_type, name, called_from, base_cost, other_cost, unit, change_pct, score);

CREATE TABLE profiles_member_1.retentions (
    selector text NOT NULL,
    raw_retention interval,
    hourly_retention interval,
    daily_retention interval,
    CONSTRAINT retentions_daily_retention_check CHECK ((daily_retention >= '00:00:00'::interval)),
    CONSTRAINT retentions_hourly_retention_check CHECK ((hourly_retention >= '00:00:00'::interval)),
    CONSTRAINT retentions_raw_retention_check CHECK ((raw_retention >= '00:00:00'::interval)),
    CONSTRAINT retentions_selector_check CHECK ((_pprof.selector_labels(selector) IS NOT NULL))
);

CREATE VIEW profiles_member_1.rollups WITH (security_invoker='true') AS
 SELECT _rollups.series_id,
    _rollups.level,
    _rollups.bucket,
    _rollups.sample_types,
    _rollups.units,
    _rollups.totals,
    _rollups.default_column,
    _rollups.sample_labels,
    _rollups.lost_labels,
    _rollups.profile
   FROM profiles_member_1._rollups;

CREATE VIEW profiles_member_1.services WITH (security_invoker='true') AS
 SELECT (series.labels ->> 'service_name'::text) AS service_name,
    (series.labels ->> '__name__'::text) AS type,
    count(*) AS series,
    count(DISTINCT series.source_id) AS sources,
    max(series.last_seen) AS last_seen,
    COALESCE(jsonb_agg(series.labels) FILTER (WHERE (series.source_id IN ( SELECT silent_sources.source_id
           FROM _pprof.silent_sources(_pprof.store_of('profiles_member_1.series'::regclass)) silent_sources(source_id, heard_at)))), '[]'::jsonb) AS silent_sources
   FROM ONLY profiles_member_1.series
  GROUP BY (series.labels ->> 'service_name'::text), (series.labels ->> '__name__'::text);

CREATE TABLE profiles_member_1.sources (
    id bigint DEFAULT _pprof.new_id(1) NOT NULL,
    labels jsonb NOT NULL,
    labels_key bytea NOT NULL,
    writer name DEFAULT CURRENT_USER NOT NULL,
    kind text NOT NULL,
    all_types text[] NOT NULL,
    shared_types text[] NOT NULL,
    baseline_at timestamp with time zone,
    baseline_arrived_at timestamp with time zone,
    restarts bigint DEFAULT 0 NOT NULL,
    misdated bigint DEFAULT 0 NOT NULL,
    without_cpu_time bigint DEFAULT 0 NOT NULL,
    forgotten_labels text[],
    last_folded_at timestamp with time zone,
    has_lost_rows boolean DEFAULT false NOT NULL,
    inherited_until timestamp with time zone
);

CREATE TABLE profiles_member_1.sum_parts (
    first_series bigint NOT NULL,
    since timestamp with time zone NOT NULL,
    place integer NOT NULL,
    samples _pprof.packed NOT NULL
);

CREATE TABLE profiles_member_1.sums (
    first_series bigint NOT NULL,
    since timestamp with time zone NOT NULL,
    dictionary_id bigint NOT NULL,
    series_ids bigint[] NOT NULL,
    sample_types text[],
    units text[],
    default_column integer,
    lost_labels text[]
);

CREATE TABLE profiles_member_1.symbols (
    build_id text NOT NULL,
    stretch integer NOT NULL,
    file text NOT NULL,
    start bigint NOT NULL,
    "limit" bigint NOT NULL,
    has_lines boolean NOT NULL,
    symbols public.pprof NOT NULL,
    added_by name NOT NULL,
    added_at timestamp with time zone NOT NULL
);

CREATE TABLE profiles_member_1.tallies (
    dictionary_id bigint NOT NULL,
    level text NOT NULL,
    bucket timestamp with time zone NOT NULL,
    number integer NOT NULL,
    rollups integer NOT NULL,
    functions _pprof.packed NOT NULL,
    packages _pprof.packed NOT NULL,
    charges _pprof.packed NOT NULL
);

CREATE VIEW profiles_member_1.top_functions WITH (security_invoker='true') AS
 SELECT s.service_name,
    s.type,
    t.name,
    t.flat,
    t.flat_pct,
    t.cum,
    t.cum_pct
   FROM _pprof.kinds(_pprof.store_of('profiles_member_1.series'::regclass), (now() - '01:00:00'::interval)) s(service_name, type),
    LATERAL public.pprof_query_top(format('{%s, service_name=%s}'::text, to_json(s.type), to_json(COALESCE(s.service_name, ''::text))), (now() - '01:00:00'::interval), store => _pprof.store_of('profiles_member_1.series'::regclass)) t(name, file, line, flat, flat_pct, cum, cum_pct);

CREATE TABLE profiles_member_1.unbounded_labels (
    group_key bytea NOT NULL,
    label text NOT NULL,
    series_id bigint NOT NULL,
    since timestamp with time zone DEFAULT now() NOT NULL,
    last_seen timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE profiles_member_1.upkeep (
    version integer NOT NULL,
    raw_since timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    hourly_since timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    daily_since timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    maintained_at timestamp with time zone,
    last_problem text,
    last_problem_at timestamp with time zone,
    unconverted_from bigint,
    running jsonb,
    swept_for bytea,
    crowded_at integer,
    crowded_series bigint[]
);

CREATE VIEW profiles_member_1.usage_by_day WITH (security_invoker='true') AS
 SELECT u."time",
    u.seconds,
    (u.labels ->> 'service_name'::text) AS service_name,
    s.type,
    t.sample_type,
    (u.labels ->> '__owner__'::text) AS owner,
    u.flat,
    u.unit,
    u.is_settled
   FROM ( SELECT _pprof.horizon('34 days'::interval) AS since,
            _pprof.store_of('profiles_member_1.series'::regclass) AS store) asked,
    LATERAL ( SELECT DISTINCT _pprof.one_name(kinds.type) AS type
           FROM _pprof.kinds(asked.store, asked.since) kinds(service_name, type)) s,
    LATERAL format('{%s}'::text, to_json(s.type)) selector(selector),
    LATERAL public.pprof_sample_types(selector.selector, asked.since, NULL::timestamp with time zone, asked.store) t(sample_type, unit, base_unit, base_factor, is_gauge, is_default),
    LATERAL public.pprof_usage(selector.selector, asked.since, now(), '1 day'::interval, '{service_name,__owner__}'::text[], sample_type => ((t.sample_type || ':'::text) || t.unit), store => asked.store) u("time", seconds, labels, name, file, line, flat, cum, unit, is_settled);

CREATE VIEW profiles_member_1.usage_by_minute WITH (security_invoker='true') AS
 SELECT _pprof.floor('00:01:00'::interval, r.at) AS "time",
    (s.labels ->> 'service_name'::text) AS service_name,
    (s.labels ->> '__name__'::text) AS type,
    t.sample_type,
    t.unit,
    sum(t.total) AS value,
    count(DISTINCT r.snapshot_id) AS profiles
   FROM (profiles_member_1._raw r
     JOIN ONLY profiles_member_1.series s ON ((s.id = r.series_id))),
    LATERAL UNNEST(r.sample_types, r.units, r.totals) t(sample_type, unit, total)
  WHERE ((NOT _pprof.is_built_in_gauge(t.sample_type)) AND (NOT (t.sample_type IN ( SELECT unnest(settings.gauge_types) AS unnest
           FROM profiles_member_1.settings))))
  GROUP BY (_pprof.floor('00:01:00'::interval, r.at)), (s.labels ->> 'service_name'::text), (s.labels ->> '__name__'::text), t.sample_type, t.unit
UNION ALL
 SELECT g."time",
    s.service_name,
    s.type,
    g.sample_type,
    g.unit,
    g.value,
    g.profiles
   FROM ( SELECT (series.labels ->> 'service_name'::text) AS service_name,
            (series.labels ->> '__name__'::text) AS type,
            array_agg(series.id) AS series_ids,
            array_agg(DISTINCT series.source_id) AS source_ids
           FROM ONLY profiles_member_1.series
          WHERE (series.present_until > ( SELECT upkeep.raw_since
                   FROM profiles_member_1.upkeep))
          GROUP BY (series.labels ->> 'service_name'::text), (series.labels ->> '__name__'::text)) s,
    LATERAL _pprof.gauges_by_minute(_pprof.store_of('profiles_member_1.series'::regclass), s.series_ids, s.source_ids) g("time", sample_type, unit, value, profiles);

CREATE TABLE profiles_member_2.coverage (
    source_id bigint NOT NULL,
    level text NOT NULL,
    bucket timestamp with time zone NOT NULL,
    snapshots bigint NOT NULL,
    seconds double precision NOT NULL,
    first_at timestamp with time zone NOT NULL,
    last_at timestamp with time zone NOT NULL,
    rolled_up boolean NOT NULL,
    untimed bigint DEFAULT 0 NOT NULL,
    span tstzrange,
    is_delta boolean DEFAULT false NOT NULL,
    runs _pprof.run[],
    weight double precision,
    too_sparse_for text,
    run_seconds double precision[],
    gaps_are_idle boolean,
    has_window boolean,
    CONSTRAINT coverage_level_check CHECK ((level = ANY (ARRAY['hour'::text, 'day'::text])))
);

CREATE TABLE profiles_member_2.snapshots (
    id bigint DEFAULT _pprof.new_id(2) NOT NULL,
    source_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    digest bytea NOT NULL,
    seconds double precision NOT NULL,
    arrived_at timestamp with time zone DEFAULT now() NOT NULL,
    rolled_up boolean DEFAULT false NOT NULL,
    discarded_profiles bigint NOT NULL,
    discarded_samples bigint NOT NULL,
    discarded_bytes bigint NOT NULL,
    is_delta boolean DEFAULT false NOT NULL,
    gaps_are_idle boolean,
    has_window boolean,
    push_id bytea,
    pushed_at timestamp with time zone
);

CREATE VIEW profiles_member_2._pieces WITH (security_invoker='true') AS
 SELECT snapshots.source_id,
    'raw'::text AS level,
    snapshots.id AS snapshot_id,
    snapshots.at,
    snapshots.rolled_up,
    (1)::bigint AS snapshots,
    ((((snapshots.seconds = (0)::double precision) AND (NOT snapshots.is_delta)))::integer)::bigint AS untimed,
    snapshots.seconds,
        CASE
            WHEN snapshots.is_delta THEN (snapshots.at - make_interval(secs => snapshots.seconds))
            ELSE snapshots.at
        END AS starts_at,
        CASE
            WHEN snapshots.is_delta THEN snapshots.at
            ELSE (snapshots.at + make_interval(secs => snapshots.seconds))
        END AS ends_at,
    snapshots.is_delta,
    ARRAY[ROW(snapshots.at, snapshots.at, (1)::bigint)::_pprof.run] AS runs,
    (1)::double precision AS weight,
    NULL::double precision[] AS run_seconds,
    snapshots.gaps_are_idle,
    snapshots.has_window
   FROM profiles_member_2.snapshots
UNION ALL
 SELECT coverage.source_id,
    coverage.level,
    NULL::bigint AS snapshot_id,
    coverage.bucket AS at,
    coverage.rolled_up,
    coverage.snapshots,
    coverage.untimed,
    coverage.seconds,
    lower(coverage.span) AS starts_at,
    upper(coverage.span) AS ends_at,
    coverage.is_delta,
    coverage.runs,
    COALESCE(coverage.weight, (coverage.snapshots)::double precision) AS weight,
    coverage.run_seconds,
    coverage.gaps_are_idle,
    coverage.has_window
   FROM profiles_member_2.coverage;

CREATE TABLE profiles_member_2.raw_packed (
    snapshot_id bigint NOT NULL,
    series_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    dictionary_id bigint NOT NULL,
    default_column integer NOT NULL,
    sample_types text[] NOT NULL,
    units text[] NOT NULL,
    totals bigint[] NOT NULL,
    samples _pprof.packed NOT NULL,
    details _pprof.packed
)
PARTITION BY RANGE (at);
ALTER TABLE ONLY profiles_member_2.raw_packed ALTER COLUMN sample_types SET STORAGE MAIN;
ALTER TABLE ONLY profiles_member_2.raw_packed ALTER COLUMN units SET STORAGE MAIN;
ALTER TABLE ONLY profiles_member_2.raw_packed ALTER COLUMN totals SET STORAGE MAIN;
ALTER TABLE ONLY profiles_member_2.raw_packed ALTER COLUMN samples SET STORAGE MAIN;

CREATE TABLE profiles_member_2.raw_unpacked (
    snapshot_id bigint NOT NULL,
    series_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    sample_types text[] NOT NULL,
    units text[] NOT NULL,
    totals bigint[] NOT NULL,
    default_column integer NOT NULL,
    sample_labels jsonb NOT NULL,
    profile public.pprof NOT NULL
)
PARTITION BY RANGE (at);

CREATE TABLE profiles_member_2.series (
    id bigint DEFAULT _pprof.new_id(2) NOT NULL,
    source_id bigint NOT NULL,
    labels jsonb NOT NULL,
    labels_key bytea NOT NULL,
    last_seen timestamp with time zone DEFAULT now() NOT NULL,
    is_joint boolean DEFAULT false NOT NULL,
    present_since timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    present_until timestamp with time zone DEFAULT 'infinity'::timestamp with time zone NOT NULL,
    has_lost_rows boolean DEFAULT false NOT NULL,
    is_handed_over boolean DEFAULT false NOT NULL
);

CREATE TABLE profiles_member_2.settings (
    split_labels text[] DEFAULT '{}'::text[] NOT NULL,
    rules jsonb DEFAULT '[]'::jsonb NOT NULL,
    raw_retention interval DEFAULT '14 days'::interval,
    hourly_retention interval DEFAULT '90 days'::interval,
    daily_retention interval,
    hourly_granularity text,
    hourly_keep_labels text[] DEFAULT '{}'::text[] NOT NULL,
    hourly_max_nodes integer,
    daily_granularity text,
    daily_keep_labels text[] DEFAULT '{}'::text[] NOT NULL,
    daily_max_nodes integer,
    max_labels integer DEFAULT 64 NOT NULL,
    max_label_name_length integer DEFAULT 256 NOT NULL,
    max_label_value_length integer DEFAULT 2048 NOT NULL,
    max_series integer DEFAULT 100000 NOT NULL,
    schedule text DEFAULT '* * * * *'::text NOT NULL,
    only_row boolean DEFAULT true NOT NULL,
    gauge_types text[] DEFAULT '{}'::text[] NOT NULL,
    span_labels text[] DEFAULT '{}'::text[] NOT NULL,
    hourly_forget_labels text[] DEFAULT '{}'::text[] NOT NULL,
    daily_forget_labels text[] DEFAULT '{}'::text[] NOT NULL,
    CONSTRAINT daily_rollups_outlast_hourly_ones CHECK (((daily_retention IS NULL) OR ((daily_retention >= hourly_retention) IS TRUE))),
    CONSTRAINT hourly_rollups_outlast_raw_rows CHECK (((hourly_retention IS NULL) OR ((hourly_retention >= raw_retention) IS TRUE))),
    CONSTRAINT settings_daily_forget_labels_check CHECK (((array_position(daily_forget_labels, NULL::text) IS NULL) AND ('__name__'::text <> ALL (daily_forget_labels)))),
    CONSTRAINT settings_daily_granularity_check CHECK ((daily_granularity = ANY (ARRAY['functions'::text, 'lines'::text, 'files'::text]))),
    CONSTRAINT settings_daily_max_nodes_check CHECK ((daily_max_nodes > 0)),
    CONSTRAINT settings_gauge_types_check CHECK ((array_position(gauge_types, NULL::text) IS NULL)),
    CONSTRAINT settings_hourly_forget_labels_check CHECK (((array_position(hourly_forget_labels, NULL::text) IS NULL) AND ('__name__'::text <> ALL (hourly_forget_labels)))),
    CONSTRAINT settings_hourly_granularity_check CHECK ((hourly_granularity = ANY (ARRAY['functions'::text, 'lines'::text, 'files'::text]))),
    CONSTRAINT settings_hourly_max_nodes_check CHECK ((hourly_max_nodes > 0)),
    CONSTRAINT settings_only_row_check CHECK (only_row),
    CONSTRAINT settings_raw_retention_check CHECK ((raw_retention >= '00:00:00'::interval)),
    CONSTRAINT settings_rules_check CHECK (public._pprof_rules_are_valid(rules)),
    CONSTRAINT settings_span_labels_check CHECK ((array_position(span_labels, NULL::text) IS NULL)),
    CONSTRAINT settings_split_labels_check CHECK ((array_position(split_labels, NULL::text) IS NULL))
);

CREATE VIEW profiles_member_2._raw WITH (security_invoker='true') AS
 SELECT r.snapshot_id,
    r.series_id,
    r.at,
    r.sample_types,
    r.units,
    r.totals,
    r.default_column,
    COALESCE(r.sample_labels, _pprof.unpack_labels(( SELECT _pprof.store_of('profiles_member_2.series'::regclass) AS store_of), 'raw'::text, r.series_id, r.snapshot_id, r.at, ( SELECT settings.span_labels
           FROM profiles_member_2.settings))) AS sample_labels,
    COALESCE(r.profile, _pprof.unpack(( SELECT _pprof.store_of('profiles_member_2.series'::regclass) AS store_of), 'raw'::text, r.series_id, r.snapshot_id, r.at)) AS profile,
    r.bytes
   FROM ( SELECT raw_unpacked.snapshot_id,
            raw_unpacked.series_id,
            raw_unpacked.at,
            raw_unpacked.sample_types,
            raw_unpacked.units,
            raw_unpacked.totals,
            raw_unpacked.default_column,
            raw_unpacked.sample_labels,
            raw_unpacked.profile,
            pg_column_size(raw_unpacked.profile) AS bytes
           FROM profiles_member_2.raw_unpacked
        UNION ALL
         SELECT raw_packed.snapshot_id,
            raw_packed.series_id,
            raw_packed.at,
            raw_packed.sample_types,
            raw_packed.units,
            raw_packed.totals,
            raw_packed.default_column,
            NULL::jsonb AS sample_labels,
            NULL::public.pprof AS profile,
            (pg_column_size(raw_packed.samples) + COALESCE(pg_column_size(raw_packed.details), 0)) AS bytes
           FROM profiles_member_2.raw_packed) r;

CREATE TABLE profiles_member_2.rollups_packed (
    series_id bigint NOT NULL,
    bucket timestamp with time zone NOT NULL,
    dictionary_id bigint NOT NULL,
    default_column integer NOT NULL,
    level text NOT NULL,
    sample_types text[] NOT NULL,
    units text[] NOT NULL,
    totals bigint[] NOT NULL,
    lost_labels text[] NOT NULL,
    samples _pprof.packed NOT NULL,
    details _pprof.packed,
    tally integer
);

CREATE TABLE profiles_member_2.rollups_unpacked (
    series_id bigint NOT NULL,
    level text NOT NULL,
    bucket timestamp with time zone NOT NULL,
    sample_types text[] NOT NULL,
    units text[] NOT NULL,
    totals bigint[] NOT NULL,
    default_column integer NOT NULL,
    sample_labels jsonb NOT NULL,
    lost_labels text[] NOT NULL,
    profile public.pprof NOT NULL,
    CONSTRAINT rollups_level_check CHECK ((level = ANY (ARRAY['hour'::text, 'day'::text])))
);

CREATE VIEW profiles_member_2._rollups WITH (security_invoker='true') AS
 SELECT r.series_id,
    r.level,
    r.bucket,
    r.sample_types,
    r.units,
    r.totals,
    r.default_column,
    COALESCE(r.sample_labels, _pprof.unpack_labels(( SELECT _pprof.store_of('profiles_member_2.series'::regclass) AS store_of), r.level, r.series_id, (0)::bigint, r.bucket, '{}'::text[])) AS sample_labels,
    r.lost_labels,
    COALESCE(r.profile, _pprof.unpack(( SELECT _pprof.store_of('profiles_member_2.series'::regclass) AS store_of), r.level, r.series_id, (0)::bigint, r.bucket)) AS profile
   FROM ( SELECT rollups_unpacked.series_id,
            rollups_unpacked.level,
            rollups_unpacked.bucket,
            rollups_unpacked.sample_types,
            rollups_unpacked.units,
            rollups_unpacked.totals,
            rollups_unpacked.default_column,
            rollups_unpacked.sample_labels,
            rollups_unpacked.lost_labels,
            rollups_unpacked.profile
           FROM profiles_member_2.rollups_unpacked
        UNION ALL
         SELECT rollups_packed.series_id,
            rollups_packed.level,
            rollups_packed.bucket,
            rollups_packed.sample_types,
            rollups_packed.units,
            rollups_packed.totals,
            rollups_packed.default_column,
            NULL::jsonb AS sample_labels,
            rollups_packed.lost_labels,
            NULL::public.pprof AS profile
           FROM profiles_member_2.rollups_packed) r;

CREATE TABLE profiles_member_2.baselines (
    source_id bigint NOT NULL,
    place integer NOT NULL,
    entry bytea NOT NULL
);
ALTER TABLE ONLY profiles_member_2.baselines ALTER COLUMN entry SET STORAGE EXTERNAL;

CREATE TABLE profiles_member_2.builds (
    source_id bigint NOT NULL,
    since timestamp with time zone NOT NULL,
    build_id text NOT NULL
);

CREATE TABLE profiles_member_2.copied (
    day timestamp with time zone NOT NULL,
    labels_key bytea NOT NULL,
    labels jsonb NOT NULL,
    steps tstzrange[] NOT NULL
);

CREATE VIEW profiles_member_2.deploys WITH (security_invoker='true') AS
 SELECT deploys."time",
    deploys.tenant,
    deploys.service_name,
    deploys.label,
    deploys.previous,
    deploys.version
   FROM _pprof.deploys(_pprof.store_of('profiles_member_2.series'::regclass), (now() - '35 days'::interval)) deploys("time", tenant, service_name, label, previous, version);

CREATE TABLE profiles_member_2.dictionaries (
    id bigint DEFAULT _pprof.new_id(2) NOT NULL,
    group_key bytea NOT NULL,
    level text NOT NULL,
    day timestamp with time zone NOT NULL,
    hours timestamp with time zone[] NOT NULL,
    generation integer DEFAULT 0 NOT NULL,
    bytes bigint DEFAULT 0 NOT NULL,
    is_sealed boolean DEFAULT false NOT NULL,
    has_lost_rows boolean DEFAULT false NOT NULL,
    has_leftovers boolean DEFAULT false NOT NULL,
    needs_scrub boolean DEFAULT false NOT NULL,
    needs_tally boolean DEFAULT true NOT NULL
);

CREATE TABLE profiles_member_2.dictionary_parts (
    dictionary_id bigint NOT NULL,
    generation integer NOT NULL,
    labels _pprof.packed NOT NULL,
    names _pprof.packed NOT NULL,
    stacks _pprof.packed NOT NULL
);

CREATE VIEW profiles_member_2.discards WITH (security_invoker='true') AS
 SELECT discards_part."time",
    discards_part.labels,
    (sum(discards_part.profiles))::bigint AS profiles,
    (sum(discards_part.samples))::bigint AS samples,
    (sum(discards_part.bytes))::bigint AS bytes
   FROM _pprof.store_of('profiles_member_2.series'::regclass) store(store),
    LATERAL _pprof.all_parts(store.store) member(member),
    LATERAL _pprof.discards_part(store.store, member.member) discards_part("time", labels, profiles, samples, bytes)
  GROUP BY discards_part."time", discards_part.labels;

CREATE TABLE profiles_member_2.failures (
    step text NOT NULL,
    level text NOT NULL,
    subject bigint NOT NULL,
    starts_at timestamp with time zone NOT NULL,
    series_id bigint,
    message text NOT NULL,
    tries integer NOT NULL,
    since timestamp with time zone NOT NULL,
    failed_at timestamp with time zone NOT NULL
);

CREATE TABLE profiles_member_2.handovers (
    source_id bigint NOT NULL,
    snapshot_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    seconds double precision NOT NULL,
    is_delta boolean NOT NULL,
    gaps_are_idle boolean,
    has_window boolean
);

CREATE VIEW profiles_member_2.health WITH (security_invoker='true') AS
 SELECT (sum(health_part.series))::bigint AS series,
    (sum(health_part.raw_bytes))::bigint AS raw_bytes,
    (sum(health_part.rollup_bytes))::bigint AS rollup_bytes,
    max(health_part.rollup_lag) AS rollup_lag,
    (sum(health_part.restarts))::bigint AS restarts,
    (array_agg(health_part.last_maintenance ORDER BY health_part.last_maintenance NULLS FIRST))[1] AS last_maintenance,
    (array_agg(health_part.last_problem ORDER BY health_part.last_problem_at DESC NULLS LAST))[1] AS last_problem,
    max(health_part.last_problem_at) AS last_problem_at,
    _pprof.maintenance_problem(store.store, (array_agg(health_part.last_maintenance ORDER BY health_part.last_maintenance NULLS FIRST))[1]) AS maintenance_problem,
    (sum(health_part.misdated_profiles))::bigint AS misdated_profiles,
    (sum(health_part.profiles_without_cpu_time))::bigint AS profiles_without_cpu_time,
    _pprof.unpacked_reason(store.store) AS unpacked_reason,
    (sum(health_part.dictionary_bytes))::bigint AS dictionary_bytes,
    (sum(health_part.unpacked_rows))::bigint AS unpacked_rows,
    (sum(health_part.live_series))::bigint AS live_series,
    (sum(health_part.silent_sources))::bigint AS silent_sources,
    ARRAY( SELECT concat(((('service "'::text || concat((problems.tenant || '/'::text))) || problems.service_name) || '": '::text), problems.detail) AS concat
           FROM _pprof.problems(store.store) problems(problem, tenant, service_name, detail, since)
          ORDER BY (concat(((('service "'::text || concat((problems.tenant || '/'::text))) || problems.service_name) || '": '::text), problems.detail))) AS problems
   FROM _pprof.store_of('profiles_member_2.series'::regclass) store(store),
    LATERAL _pprof.all_parts(store.store) member(member),
    LATERAL _pprof.health_part(store.store, member.member) health_part(series, live_series, silent_sources, raw_bytes, rollup_bytes, dictionary_bytes, unpacked_rows, rollup_lag, restarts, misdated_profiles, profiles_without_cpu_time, last_maintenance, last_problem, last_problem_at)
  GROUP BY store.store;

CREATE TABLE profiles_member_2.horizons (
    source_id bigint NOT NULL,
    raw_since timestamp with time zone NOT NULL,
    hourly_since timestamp with time zone NOT NULL,
    daily_since timestamp with time zone NOT NULL,
    is_due boolean NOT NULL
);

CREATE TABLE profiles_member_2.members (
    number integer NOT NULL,
    schema name NOT NULL,
    is_open boolean DEFAULT false NOT NULL,
    has_any_service boolean DEFAULT false NOT NULL,
    turn_at timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL
);

CREATE VIEW profiles_member_2.missing_symbols WITH (security_invoker='true') AS
 SELECT missing_symbols.build_id,
    missing_symbols.file
   FROM _pprof.missing_symbols(_pprof.store_of('profiles_member_2.series'::regclass)) missing_symbols(build_id, file);

CREATE TABLE profiles_member_2.owners (
    id bigint NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    owner text,
    function text,
    file text,
    service text,
    own boolean,
    is_loaded boolean DEFAULT false NOT NULL,
    CONSTRAINT patterns_are_valid CHECK (_pprof.owner_rule_is_valid(function, file, service))
);

CREATE TABLE profiles_member_2.packed_default (
    snapshot_id bigint NOT NULL,
    series_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    dictionary_id bigint NOT NULL,
    default_column integer NOT NULL,
    sample_types text[] NOT NULL,
    units text[] NOT NULL,
    totals bigint[] NOT NULL,
    samples _pprof.packed NOT NULL,
    details _pprof.packed
);
ALTER TABLE ONLY profiles_member_2.packed_default ALTER COLUMN sample_types SET STORAGE MAIN;
ALTER TABLE ONLY profiles_member_2.packed_default ALTER COLUMN units SET STORAGE MAIN;
ALTER TABLE ONLY profiles_member_2.packed_default ALTER COLUMN totals SET STORAGE MAIN;
ALTER TABLE ONLY profiles_member_2.packed_default ALTER COLUMN samples SET STORAGE MAIN;

CREATE VIEW profiles_member_2.problems WITH (security_invoker='true') AS
 SELECT problems.problem,
    problems.tenant,
    problems.service_name,
    problems.detail,
    problems.since
   FROM _pprof.problems(_pprof.store_of('profiles_member_2.series'::regclass)) problems(problem, tenant, service_name, detail, since);

CREATE VIEW profiles_member_2.profile_list WITH (security_invoker='true') AS
 SELECT r.at AS "time",
    (s.labels ->> 'service_name'::text) AS service_name,
    (s.labels ->> '__name__'::text) AS type,
    s.labels,
    r.sample_types[r.default_column] AS sample_type,
    r.units[r.default_column] AS unit,
    r.totals[r.default_column] AS total,
    r.bytes,
    r.profile
   FROM (profiles_member_2._raw r
     JOIN ONLY profiles_member_2.series s ON ((s.id = r.series_id)));

CREATE VIEW profiles_member_2.raw WITH (security_invoker='true') AS
 SELECT _raw.snapshot_id,
    _raw.series_id,
    _raw.at,
    _raw.sample_types,
    _raw.units,
    _raw.totals,
    _raw.default_column,
    _raw.sample_labels,
    _raw.profile
   FROM profiles_member_2._raw;

CREATE TABLE profiles_member_2.raw_default (
    snapshot_id bigint NOT NULL,
    series_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    sample_types text[] NOT NULL,
    units text[] NOT NULL,
    totals bigint[] NOT NULL,
    default_column integer NOT NULL,
    sample_labels jsonb NOT NULL,
    profile public.pprof NOT NULL
);

CREATE VIEW profiles_member_2.recent_changes WITH (security_invoker='true') AS
 SELECT recent_changes."time",
    recent_changes.tenant,
    recent_changes.service_name,
    recent_changes.previous,
    recent_changes.version,
    recent_changes.type,
    recent_changes.sample_type,
    recent_changes.name,
    recent_changes.called_from,
    recent_changes.base_cost,
    recent_changes.other_cost,
    recent_changes.unit,
    recent_changes.change_pct,
    recent_changes.score
   FROM _pprof.recent_changes(_pprof.store_of('profiles_member_2.series'::regclass)) recent_changes("time", tenant, service_name, previous, version, type, sample_type, name, called_from, base_cost, other_cost, unit, change_pct, score);

CREATE TABLE profiles_member_2.retentions (
    selector text NOT NULL,
    raw_retention interval,
    hourly_retention interval,
    daily_retention interval,
    CONSTRAINT retentions_daily_retention_check CHECK ((daily_retention >= '00:00:00'::interval)),
    CONSTRAINT retentions_hourly_retention_check CHECK ((hourly_retention >= '00:00:00'::interval)),
    CONSTRAINT retentions_raw_retention_check CHECK ((raw_retention >= '00:00:00'::interval)),
    CONSTRAINT retentions_selector_check CHECK ((_pprof.selector_labels(selector) IS NOT NULL))
);

CREATE VIEW profiles_member_2.rollups WITH (security_invoker='true') AS
 SELECT _rollups.series_id,
    _rollups.level,
    _rollups.bucket,
    _rollups.sample_types,
    _rollups.units,
    _rollups.totals,
    _rollups.default_column,
    _rollups.sample_labels,
    _rollups.lost_labels,
    _rollups.profile
   FROM profiles_member_2._rollups;

CREATE VIEW profiles_member_2.services WITH (security_invoker='true') AS
 SELECT (series.labels ->> 'service_name'::text) AS service_name,
    (series.labels ->> '__name__'::text) AS type,
    count(*) AS series,
    count(DISTINCT series.source_id) AS sources,
    max(series.last_seen) AS last_seen,
    COALESCE(jsonb_agg(series.labels) FILTER (WHERE (series.source_id IN ( SELECT silent_sources.source_id
           FROM _pprof.silent_sources(_pprof.store_of('profiles_member_2.series'::regclass)) silent_sources(source_id, heard_at)))), '[]'::jsonb) AS silent_sources
   FROM ONLY profiles_member_2.series
  GROUP BY (series.labels ->> 'service_name'::text), (series.labels ->> '__name__'::text);

CREATE TABLE profiles_member_2.sources (
    id bigint DEFAULT _pprof.new_id(2) NOT NULL,
    labels jsonb NOT NULL,
    labels_key bytea NOT NULL,
    writer name DEFAULT CURRENT_USER NOT NULL,
    kind text NOT NULL,
    all_types text[] NOT NULL,
    shared_types text[] NOT NULL,
    baseline_at timestamp with time zone,
    baseline_arrived_at timestamp with time zone,
    restarts bigint DEFAULT 0 NOT NULL,
    misdated bigint DEFAULT 0 NOT NULL,
    without_cpu_time bigint DEFAULT 0 NOT NULL,
    forgotten_labels text[],
    last_folded_at timestamp with time zone,
    has_lost_rows boolean DEFAULT false NOT NULL,
    inherited_until timestamp with time zone
);

CREATE TABLE profiles_member_2.sum_parts (
    first_series bigint NOT NULL,
    since timestamp with time zone NOT NULL,
    place integer NOT NULL,
    samples _pprof.packed NOT NULL
);

CREATE TABLE profiles_member_2.sums (
    first_series bigint NOT NULL,
    since timestamp with time zone NOT NULL,
    dictionary_id bigint NOT NULL,
    series_ids bigint[] NOT NULL,
    sample_types text[],
    units text[],
    default_column integer,
    lost_labels text[]
);

CREATE TABLE profiles_member_2.symbols (
    build_id text NOT NULL,
    stretch integer NOT NULL,
    file text NOT NULL,
    start bigint NOT NULL,
    "limit" bigint NOT NULL,
    has_lines boolean NOT NULL,
    symbols public.pprof NOT NULL,
    added_by name NOT NULL,
    added_at timestamp with time zone NOT NULL
);

CREATE TABLE profiles_member_2.tallies (
    dictionary_id bigint NOT NULL,
    level text NOT NULL,
    bucket timestamp with time zone NOT NULL,
    number integer NOT NULL,
    rollups integer NOT NULL,
    functions _pprof.packed NOT NULL,
    packages _pprof.packed NOT NULL,
    charges _pprof.packed NOT NULL
);

CREATE VIEW profiles_member_2.top_functions WITH (security_invoker='true') AS
 SELECT s.service_name,
    s.type,
    t.name,
    t.flat,
    t.flat_pct,
    t.cum,
    t.cum_pct
   FROM _pprof.kinds(_pprof.store_of('profiles_member_2.series'::regclass), (now() - '01:00:00'::interval)) s(service_name, type),
    LATERAL public.pprof_query_top(format('{%s, service_name=%s}'::text, to_json(s.type), to_json(COALESCE(s.service_name, ''::text))), (now() - '01:00:00'::interval), store => _pprof.store_of('profiles_member_2.series'::regclass)) t(name, file, line, flat, flat_pct, cum, cum_pct);

CREATE TABLE profiles_member_2.unbounded_labels (
    group_key bytea NOT NULL,
    label text NOT NULL,
    series_id bigint NOT NULL,
    since timestamp with time zone DEFAULT now() NOT NULL,
    last_seen timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE profiles_member_2.upkeep (
    version integer NOT NULL,
    raw_since timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    hourly_since timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    daily_since timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    maintained_at timestamp with time zone,
    last_problem text,
    last_problem_at timestamp with time zone,
    unconverted_from bigint,
    running jsonb,
    swept_for bytea,
    crowded_at integer,
    crowded_series bigint[]
);

CREATE VIEW profiles_member_2.usage_by_day WITH (security_invoker='true') AS
 SELECT u."time",
    u.seconds,
    (u.labels ->> 'service_name'::text) AS service_name,
    s.type,
    t.sample_type,
    (u.labels ->> '__owner__'::text) AS owner,
    u.flat,
    u.unit,
    u.is_settled
   FROM ( SELECT _pprof.horizon('34 days'::interval) AS since,
            _pprof.store_of('profiles_member_2.series'::regclass) AS store) asked,
    LATERAL ( SELECT DISTINCT _pprof.one_name(kinds.type) AS type
           FROM _pprof.kinds(asked.store, asked.since) kinds(service_name, type)) s,
    LATERAL format('{%s}'::text, to_json(s.type)) selector(selector),
    LATERAL public.pprof_sample_types(selector.selector, asked.since, NULL::timestamp with time zone, asked.store) t(sample_type, unit, base_unit, base_factor, is_gauge, is_default),
    LATERAL public.pprof_usage(selector.selector, asked.since, now(), '1 day'::interval, '{service_name,__owner__}'::text[], sample_type => ((t.sample_type || ':'::text) || t.unit), store => asked.store) u("time", seconds, labels, name, file, line, flat, cum, unit, is_settled);

CREATE VIEW profiles_member_2.usage_by_minute WITH (security_invoker='true') AS
 SELECT _pprof.floor('00:01:00'::interval, r.at) AS "time",
    (s.labels ->> 'service_name'::text) AS service_name,
    (s.labels ->> '__name__'::text) AS type,
    t.sample_type,
    t.unit,
    sum(t.total) AS value,
    count(DISTINCT r.snapshot_id) AS profiles
   FROM (profiles_member_2._raw r
     JOIN ONLY profiles_member_2.series s ON ((s.id = r.series_id))),
    LATERAL UNNEST(r.sample_types, r.units, r.totals) t(sample_type, unit, total)
  WHERE ((NOT _pprof.is_built_in_gauge(t.sample_type)) AND (NOT (t.sample_type IN ( SELECT unnest(settings.gauge_types) AS unnest
           FROM profiles_member_2.settings))))
  GROUP BY (_pprof.floor('00:01:00'::interval, r.at)), (s.labels ->> 'service_name'::text), (s.labels ->> '__name__'::text), t.sample_type, t.unit
UNION ALL
 SELECT g."time",
    s.service_name,
    s.type,
    g.sample_type,
    g.unit,
    g.value,
    g.profiles
   FROM ( SELECT (series.labels ->> 'service_name'::text) AS service_name,
            (series.labels ->> '__name__'::text) AS type,
            array_agg(series.id) AS series_ids,
            array_agg(DISTINCT series.source_id) AS source_ids
           FROM ONLY profiles_member_2.series
          WHERE (series.present_until > ( SELECT upkeep.raw_since
                   FROM profiles_member_2.upkeep))
          GROUP BY (series.labels ->> 'service_name'::text), (series.labels ->> '__name__'::text)) s,
    LATERAL _pprof.gauges_by_minute(_pprof.store_of('profiles_member_2.series'::regclass), s.series_ids, s.source_ids) g("time", sample_type, unit, value, profiles);

ALTER TABLE ONLY profiles.raw_packed ATTACH PARTITION profiles.packed_20261231 FOR VALUES FROM ('2026-12-31 00:00:00+00') TO ('2027-01-01 00:00:00+00');

ALTER TABLE ONLY profiles.raw_packed ATTACH PARTITION profiles.packed_20270101 FOR VALUES FROM ('2027-01-01 00:00:00+00') TO ('2027-01-02 00:00:00+00');

ALTER TABLE ONLY profiles.raw_packed ATTACH PARTITION profiles.packed_20270102 FOR VALUES FROM ('2027-01-02 00:00:00+00') TO ('2027-01-03 00:00:00+00');

ALTER TABLE ONLY profiles.raw_packed ATTACH PARTITION profiles.packed_20270103 FOR VALUES FROM ('2027-01-03 00:00:00+00') TO ('2027-01-04 00:00:00+00');

ALTER TABLE ONLY profiles.raw_packed ATTACH PARTITION profiles.packed_default DEFAULT;

ALTER TABLE ONLY profiles.raw_unpacked ATTACH PARTITION profiles.raw_20261231 FOR VALUES FROM ('2026-12-31 00:00:00+00') TO ('2027-01-01 00:00:00+00');

ALTER TABLE ONLY profiles.raw_unpacked ATTACH PARTITION profiles.raw_20270101 FOR VALUES FROM ('2027-01-01 00:00:00+00') TO ('2027-01-02 00:00:00+00');

ALTER TABLE ONLY profiles.raw_unpacked ATTACH PARTITION profiles.raw_20270102 FOR VALUES FROM ('2027-01-02 00:00:00+00') TO ('2027-01-03 00:00:00+00');

ALTER TABLE ONLY profiles.raw_unpacked ATTACH PARTITION profiles.raw_20270103 FOR VALUES FROM ('2027-01-03 00:00:00+00') TO ('2027-01-04 00:00:00+00');

ALTER TABLE ONLY profiles.raw_unpacked ATTACH PARTITION profiles.raw_default DEFAULT;

ALTER TABLE ONLY profiles_member_1.raw_packed ATTACH PARTITION profiles_member_1.packed_default DEFAULT;

ALTER TABLE ONLY profiles_member_1.raw_unpacked ATTACH PARTITION profiles_member_1.raw_default DEFAULT;

ALTER TABLE ONLY profiles_member_2.raw_packed ATTACH PARTITION profiles_member_2.packed_default DEFAULT;

ALTER TABLE ONLY profiles_member_2.raw_unpacked ATTACH PARTITION profiles_member_2.raw_default DEFAULT;

ALTER FOREIGN TABLE ONLY profiles._members_series ALTER COLUMN last_seen SET DEFAULT now();

ALTER FOREIGN TABLE ONLY profiles._members_series ALTER COLUMN is_joint SET DEFAULT false;

ALTER FOREIGN TABLE ONLY profiles._members_series ALTER COLUMN present_since SET DEFAULT '-infinity'::timestamp with time zone;

ALTER FOREIGN TABLE ONLY profiles._members_series ALTER COLUMN present_until SET DEFAULT 'infinity'::timestamp with time zone;

ALTER FOREIGN TABLE ONLY profiles._members_series ALTER COLUMN has_lost_rows SET DEFAULT false;

ALTER FOREIGN TABLE ONLY profiles._members_series ALTER COLUMN is_handed_over SET DEFAULT false;

COPY profiles.baselines (source_id, place, entry) FROM stdin;
\.

COPY profiles.builds (source_id, since, build_id) FROM stdin;
2	2026-12-25 10:00:00+00	59b8b37f7c04ab30a192e2660965a9690fcc4905
\.

COPY profiles.copied (day, labels_key, labels, steps) FROM stdin;
\.

COPY profiles.coverage (source_id, level, bucket, snapshots, seconds, first_at, last_at, rolled_up, untimed, span, is_delta, runs, weight, too_sparse_for, run_seconds, gaps_are_idle, has_window) FROM stdin;
3	hour	2026-12-31 10:00:00+00	12	120	2026-12-31 10:00:00+00	2026-12-31 10:01:50+00	f	0	["2026-12-31 10:00:00+00","2026-12-31 10:02:00+00"]	f	{"(\\"2026-12-31 10:00:00+00\\",\\"2026-12-31 10:01:50+00\\",12)"}	\N	\N	{120}	f	f
4	hour	2026-12-31 10:00:00+00	12	120	2026-12-31 10:00:00+00	2026-12-31 10:01:50+00	f	0	["2026-12-31 10:00:00+00","2026-12-31 10:02:00+00"]	f	{"(\\"2026-12-31 10:00:00+00\\",\\"2026-12-31 10:01:50+00\\",12)"}	\N	\N	{120}	f	f
5	hour	2026-12-31 10:00:00+00	12	120	2026-12-31 10:00:00+00	2026-12-31 10:01:50+00	f	0	["2026-12-31 10:00:00+00","2026-12-31 10:02:00+00"]	f	{"(\\"2026-12-31 10:00:00+00\\",\\"2026-12-31 10:01:50+00\\",12)"}	\N	\N	{120}	f	f
6	hour	2026-12-31 10:00:00+00	12	120	2026-12-31 10:00:00+00	2026-12-31 10:01:50+00	f	0	["2026-12-31 10:00:00+00","2026-12-31 10:02:00+00"]	f	{"(\\"2026-12-31 10:00:00+00\\",\\"2026-12-31 10:01:50+00\\",12)"}	\N	\N	{120}	f	f
7	hour	2026-12-31 10:00:00+00	12	120	2026-12-31 10:00:00+00	2026-12-31 10:01:50+00	f	0	["2026-12-31 10:00:00+00","2026-12-31 10:02:00+00"]	f	{"(\\"2026-12-31 10:00:00+00\\",\\"2026-12-31 10:01:50+00\\",12)"}	\N	\N	{120}	f	f
8	hour	2026-12-31 10:00:00+00	12	120	2026-12-31 10:00:00+00	2026-12-31 10:01:50+00	f	0	["2026-12-31 10:00:00+00","2026-12-31 10:02:00+00"]	f	{"(\\"2026-12-31 10:00:00+00\\",\\"2026-12-31 10:01:50+00\\",12)"}	\N	\N	{120}	f	f
9	hour	2026-12-31 10:00:00+00	12	120	2026-12-31 10:00:00+00	2026-12-31 10:01:50+00	f	0	["2026-12-31 10:00:00+00","2026-12-31 10:02:00+00"]	f	{"(\\"2026-12-31 10:00:00+00\\",\\"2026-12-31 10:01:50+00\\",12)"}	\N	\N	{120}	f	f
10	hour	2026-12-31 10:00:00+00	12	120	2026-12-31 10:00:00+00	2026-12-31 10:01:50+00	f	0	["2026-12-31 10:00:00+00","2026-12-31 10:02:00+00"]	f	{"(\\"2026-12-31 10:00:00+00\\",\\"2026-12-31 10:01:50+00\\",12)"}	\N	\N	{120}	f	f
11	hour	2026-12-31 10:00:00+00	12	120	2026-12-31 10:00:00+00	2026-12-31 10:01:50+00	f	0	["2026-12-31 10:00:00+00","2026-12-31 10:02:00+00"]	f	{"(\\"2026-12-31 10:00:00+00\\",\\"2026-12-31 10:01:50+00\\",12)"}	\N	\N	{120}	f	f
12	hour	2026-12-31 10:00:00+00	12	120	2026-12-31 10:00:00+00	2026-12-31 10:01:50+00	f	0	["2026-12-31 10:00:00+00","2026-12-31 10:02:00+00"]	f	{"(\\"2026-12-31 10:00:00+00\\",\\"2026-12-31 10:01:50+00\\",12)"}	\N	\N	{120}	f	f
13	hour	2026-12-31 10:00:00+00	3	0	2026-12-31 10:00:00+00	2026-12-31 10:02:00+00	f	3	["2026-12-31 10:00:00+00","2026-12-31 10:02:00+00"]	f	{"(\\"2026-12-31 10:00:00+00\\",\\"2026-12-31 10:00:00+00\\",1)","(\\"2026-12-31 10:01:00+00\\",\\"2026-12-31 10:01:00+00\\",1)","(\\"2026-12-31 10:02:00+00\\",\\"2026-12-31 10:02:00+00\\",1)"}	\N	\N	{0,0,0}	f	f
14	hour	2026-12-31 10:00:00+00	3	0	2026-12-31 10:00:00+00	2026-12-31 10:02:00+00	f	3	["2026-12-31 10:00:00+00","2026-12-31 10:02:00+00"]	f	{"(\\"2026-12-31 10:00:00+00\\",\\"2026-12-31 10:00:00+00\\",1)","(\\"2026-12-31 10:01:00+00\\",\\"2026-12-31 10:01:00+00\\",1)","(\\"2026-12-31 10:02:00+00\\",\\"2026-12-31 10:02:00+00\\",1)"}	\N	\N	{0,0,0}	f	f
1	day	2026-12-01 00:00:00+00	1	10	2026-12-01 10:00:00+00	2026-12-01 10:00:00+00	f	0	["2026-12-01 10:00:00+00","2026-12-01 10:00:10+00"]	f	{"(\\"2026-12-01 10:00:00+00\\",\\"2026-12-01 10:00:00+00\\",1)"}	\N	\N	{10}	f	f
1	hour	2026-12-25 10:00:00+00	1	10	2026-12-25 10:00:00+00	2026-12-25 10:00:00+00	t	0	["2026-12-25 10:00:00+00","2026-12-25 10:00:10+00"]	f	{"(\\"2026-12-25 10:00:00+00\\",\\"2026-12-25 10:00:00+00\\",1)"}	\N	\N	{10}	f	f
1	day	2026-12-25 00:00:00+00	1	10	2026-12-25 10:00:00+00	2026-12-25 10:00:00+00	f	0	["2026-12-25 10:00:00+00","2026-12-25 10:00:10+00"]	f	{"(\\"2026-12-25 10:00:00+00\\",\\"2026-12-25 10:00:00+00\\",1)"}	\N	\N	{10}	f	f
2	hour	2026-12-25 10:00:00+00	1	3.003349	2026-12-25 10:00:00+00	2026-12-25 10:00:00+00	t	0	["2026-12-25 10:00:00+00","2026-12-25 10:00:03.003349+00"]	f	{"(\\"2026-12-25 10:00:00+00\\",\\"2026-12-25 10:00:00+00\\",1)"}	\N	\N	{3.003349}	f	f
2	day	2026-12-25 00:00:00+00	1	3.003349	2026-12-25 10:00:00+00	2026-12-25 10:00:00+00	f	0	["2026-12-25 10:00:00+00","2026-12-25 10:00:03.003349+00"]	f	{"(\\"2026-12-25 10:00:00+00\\",\\"2026-12-25 10:00:00+00\\",1)"}	\N	\N	{3.003349}	f	f
\.

COPY profiles.dictionaries (id, group_key, level, day, hours, generation, bytes, is_sealed, has_lost_rows, has_leftovers, needs_scrub, needs_tally) FROM stdin;
5	\\x3a69711de90013a1e16a53e1dc609e2626b43849fddfabc361fe9ff67eac16fd	hour	2026-12-01 00:00:00+00	{"2026-12-01 10:00:00+00"}	1	438	t	f	f	f	f
3	\\x3a69711de90013a1e16a53e1dc609e2626b43849fddfabc361fe9ff67eac16fd	hour	2026-12-25 00:00:00+00	{"2026-12-25 10:00:00+00"}	1	438	f	f	f	f	f
4	\\x00406be573f6055cdd3160f0349fd924dafcf234efbe301ef727d048ce312871	hour	2026-12-25 00:00:00+00	{"2026-12-25 10:00:00+00"}	1	265379	f	f	f	f	f
1	\\x3a69711de90013a1e16a53e1dc609e2626b43849fddfabc361fe9ff67eac16fd	raw	2026-12-31 00:00:00+00	{"2026-12-31 10:00:00+00"}	1	438	f	f	f	f	f
2	\\xd382515392d5014e162314c1d5624a9277fa62606946d3bcfad00f07307a7de2	raw	2026-12-31 00:00:00+00	{"2026-12-31 10:00:00+00"}	1	316	f	f	f	f	f
\.

COPY profiles.dictionary_parts (dictionary_id, generation, labels, names, stacks) FROM stdin;
1	1	\\x01810d40e0032202000102010001011700000000000001036370750b6e616e6f7365636f6e64730000	\\x01a00b92ef046028b52ffd2060850200f2c410188027ea80ff23c38ca04694000c29678419cd80d6227bcb1405deddebfd1bfffb9bcc9185d212c8808cc0398472186906ed901002a67215a67201ee7f5b828897f40b030044480016043c2833	\\x01c69a692b056028b52ffd2060850200f2c410188027ea80ff23c38ca04694000c29678419cd80d6227bcb14c5e1ddebfd1bfffb7b0ea11c469a413b24842099230ba52590011901a67215a67201ee7f5b828897f40b030044480016043c2833
2	1	\\x013c1da24a03220400010201000101170000000000000109676f726f7574696e6505636f756e740000	\\x01c7f9fa0d043a04000103010002020203010101000000000100046d61696e04776169740100000002000000000001000000000001010000010001010100010205	\\x019c5d4178053a04000103010002020203010101000000000100046d61696e04776169740100000002000000000001000000000001010000010001010100010205
3	1	\\x0134547e1e032206000102010001011700000000000001036370750b6e616e6f7365636f6e64730000	\\x0146020509046028b52ffd20608d0200f20411197049d401c0df8b9a4c616eaddea5ab3c55152ee34291bd650a01bcbbd7fb37fef73799230fa52d10021983730ce530d2145a2229084ce52a4ce512dcffb604112fe980030044480016043c2833	\\x01d7e98d14056028b52ffd20608d0200f20411197049d401c0df8b9a4c616eaddea5ab3c55152ee34291bd650a81c3bbd7fb37fef7f71c43398c348596480a4232471e4a5b200432064ce52a4ce512dcffb604112fe980030044480016043c2833
4	1	\\x01eadb975303dd0328b52ffd60dd001d0a0026513c2b506df23033333333d56f9afbdd7d36fd60e9b5a8aaaaea1f1a6ec8c8c8c8c88879fb6c317e29570825db0231002f002d00f84a1a3e23894e38f1fd965afff6d93312933b7b230cc7ed12515bc14c969f15cfcce76d7425c8baf3361c51c4c4d1380119b2b77abe965a38495535144bc5d433ccd8217c29df19d52d1542f1fd98d657f1fd1483efc5842ed15499d1e2fb03503ee48b8dada795035d6c8fc1c616a4d5828dad472bf51a5b4eab768d2dd5caf176ba9565bf48189a5d374d13b0b1f5b482780fd021363c06b920156282437007d10016480239e01a5b92560231e001b8c993c0886c6c455a49f7b8f8203120006060187808034f1d780d03ef1c7835f0c206dec3c03b03ef38f084070603ad0c0c060603ef1c7865a0a9065e1918061ec2c03b071e6aa0a5069e3970861a9e8af2c2b46d20601e34795bda7006	\\x0183fdf8110480cf0328b52ffd6080e6a546031e3b86c7135010286ba959031760ef3556ec040eec30d71463acba5e5eb0c249aac729167b2b28f7306a226e228126543ed61092eef7db2d80f18b3f80cb0fa300006c956da80ccc399436fe828f3ef492952bb74c01a2152a10c213322d2558e2977565243895759f285d19094e8d57469ee5779ae6193ba7b0c42f0b461e296fd54d0286e327c380902828a92b23c1292151112cc112bfacd00c3b78499542a2a0b0c4cf03a42b864b9cce700c2f58ce48a4021cf1807c52f599a305e7c502675458a75992e7d44baa3c65772465f7669944ee199659770c9bdc332cb3ce2f56923dccf256dd24e4932b73265689e24572cf6f0c63e53d854465517de61dc326770c9bc0c4707684cc402bac0262de316c129b8d548a80e3acea45c13dc3320bc805c70bbbe02da360895f56551579cec02573bce517451696a719018c49d3a5423aa1ca7ad188c5c2f2848937acdaba580088323b4351665e99dfd52d5f5257a4fa4e215140a8c0094a999612912a344d52260476655be778b1c8294e5664932bb0fc5e57e7179b614536795d9d5fcc03afcc14c19b64bc562616488a545044ced8696ec1482a1e5b30f20838ceaaa4969ace3b55924b4c526692514e1da54c4b49494a70cbd9f98d56a1693586659152a675a14a99d6e540387561e478dea91e3b4a99d60d653e447156755eabadf264d2001594f36295a407a09590a873bcb031ace0d4ba27102c9014a982bca48444bdc02120091b425afd00c9242619e5252524ea759adf10d2ca49eb8e3faa60a7193611c10be37186655694798ef7caccf29e63287565cec42aa8f39a625895e3c2c827e71896b21e250c66e4d4bae74bea3b3fd815673032c663ab3cc7fb22ab4626e038ab72aa92b20aab46128990a8d710d20a4a046f129878af597eb209c02b9b32cf91c915587ed76cc2023fd9387b92e128c92523199ea14946d151924bee188a5037f63db9b2ad293f604cc02b9ba2729b9ce67d028ea18d6b7e57e019664d5d80c139861c04d1e00c636193ad928cdd1811f12333907df74a002705a779cf5779adacc2720a6815c1353faa312c3f2ab0ef9666f9c9ccb0c94cfc3a00725eb3aa0a8a565895c324a3d8b8e02733ef195e79200bb1ced8393596b3f34ad9c09dba546429b3a08952495ed9d69473bc30265be529db9a3292e1193ba7c80c7a88e04d32de0cee183681c18cbca4ae182e11123584b4ba61358626292211c50fc98f33764e95b7ea26099b945082c0c6afbc3228e695141d5663589e53e3079a3e463234cb4b652491945044f14322150bcb28d72c3f19051c4870cdd9272289c54824b173ea04af78a77294322d255be5378647aa98fc28655a4a4a9996921fa71936899d535794c5c229ad3b9ee38dc548243fc2d89d3ac12bd3ba67ec9caa6272cdf293f53863e71416488a4762e754492ef171c6cea91da719363963e7d4168c3c028edf69965060e20d976c7d6569e49ae5272b52deb02a3cc70b63327ea049c1f881532fa9292151aff28ee3079a4348ab1c44709c5a77bc2182378904a71936096296f7bcb1affca24c708e17c6848708de24e0385bf243046f122921513bae1896d72c3fd910d2aae99ae527537a0d21ad6a608035ceae90dc332c3dc8315eab0b2391583092e1199ee5277b9d2569d2b826292281c9664de51561df902bf3bbd2619a9f085e0e84e6cb14c52f36057ee5a97535c8baa3398653b0cacf09687582619209ee19961e508522074caaef6535ca865c9df7932919c0a4fa6894f714c32ad9bd59e64b4a766f9679826112f152b94da84291033aaed51733a71849c2e49e6199757b40598db221d7ea8b85358c6c95a791231948c9ba4f5ed7ea8b85490420cb3b01f2c9c5fa9c406591a595f9944596193c8d21f9809739a3fcae083e81a4287e261945823bcea45c81e7e7e425759a23931eb27b9a11c0609fd41dc32bf08b9da11976001367e4957965ce646748f57464ab3c77c8ee69bea466b231c402bff2c4023f2a1296c3bc57e0f93911c50f4a34021bc3252f2999d6b5ba528444bd4e730cc759c9e325555e31fca1f59de39639c409a471c5501623919ce6ccc94ba675ad6ec974c116958fcb81700a361a5182c13549114979a990e02d49ab222f0bc07156f58a2293bca42e38425102c7d9920b8e505e6738863c94acae9418592e39c708b6aac2a72277267e54bef38381321b4cb2ee18c26e8944766fd6d409ce6017761a39c331dcfacad208132c906c22c503294e5794c5c227ab310443d1bcc1c1d29348f59d6358ca745cd9d6947b7eb050fca8e8d89291e00543d1845dd9d669ca622139e53bbf244ab0c04f86f5b2fac42ad8184240a4fa46abd0348d6c89e70c4a6cf6a4c7054371ea9c411967e4394269228503998e9234cd0b926514b19c95b31be6f8c9a6ce6b96e7f97da4b8e4fc4871c919abb22abf26ab2b859c728e618d73466e7d4dc07156755ef3962fa9f34edd886140766f9679658663583500709c55bdcef23ba7c00b86e2d4c5fa9c5c5149ec8a770618c2beb0fc3a309980a1383582e36cc9c8a4297645254e17fcaa989ce02dc3242693acfb0449fca85cabd288f851b93ccad3848d61558e730ccbaf03d877a5dcd8f7e47563df9308ae6c6bcacb6ac7398b726f59f59292c9648c612933ad4a23a218ca4cab312ccf299818ce8e0889e2515ef01365574a8e528c9d5738ce9bc14b4af6c5cef088d59562551a39472654c898287ee0d379a588e20776a2f881a2f821b9559f1981287e3d46323cc171b604ea8778c3253a76dcd8f764eb088cbc3aaf931c63f85d21017261e4139878c32514c0c62f1623914870c750bcb2308af851b91304b956e327c50796f8659950f7d4bae78f7bcec0aba5e425354516bbe71031765efd18804892478444ddb8b1afac3acd9906601f16f89de6968c04b1c0ef34b3ee68527d2029d6f8ce2f569237164e79dd58784610659ee1910b2391e038af595545bec68b459e5017462209c03dc332cb3cc71989e40ca9645fd6d42bc7599226d35992e68cb324a75e67499aaeb324cd97d4066eb9648b6ac73dbff28ed7ea2525658e178b9ca2756163f80a8f8c5facaa6a7625002c90148fdc332cb32ab826298226292231491149906b9222784d524402051bc3aa2b527d53a8be33b4c0077c489de38d5d51c9597ee754009a388940cc00161481c1bed98d0b30c822a3689154b01c4d5794c5c2261c386982e4de1bda50a24409937b7e3019075760f9e1583acd6b15c28444bd2c1800588243aeccef2a472c2ccf9754f95d91ea13c38f8a11b26a6462f512635a54df199ed7ca0226162839cb6b9a1f93053ee043aa24cbf2fa088001ce319c598002513ea4a24ead3bc547794dd3c8956d4d6172cfb0f460474996a5927b86a507b07b057e6094288655f7dc3a82e39e5bb051c93dc332cb470fd9079a4ac6dbe40a3cbfd8d315787e4e6063581504f6922a490a480978c0ae4892b220e73823411f62582524aa0794d518961e4c70965f9604160ce034bf2a0c1431cd0b829fec8b9de0ac3ca7aaaaa0c8b6ce724a5515942bdb3a6f485dd9d6590a892acfa41206337267e2d7c14b4a468118d3c2419e6448a3bcb0a77b7e62d54d12559242a27e20b956e327e51c411929bb569f0c2445f1bb56e5d7e45e811f78adcaafc93d3fb16a8869de521623c11be5f9894bb2ee98c302709c55bd88bcce700c6f9417f65d0d24b8e7774b243a2e07c2a926a5acfbe4250b3930e45209afc0f273b2001c9588df354bf2fcc010363229ef596544fcae7900f1bb53e277a7c6fbd29a8da1380483ac4f4ad394d23dc3324b143fd0dc3293a0309132e509132556635892a35578cfb0f480e99e61e9c1d23dc332eb9e619945c13dc3d2831b2559964ac691448205de2b70822b73262e1943d979337849892419e51cc3324ad61d5f67ac8ac692d719ab42c21a6757e08e7b86a50767587ae074cfb0ccbae648cacc5b0a89caf1ba33f1ebc087053ee04324492a1f5be5392a31430b605084023ec65bc2c4f00a3cc15b86b03114e2e31c6ff9c9b4ee3973328b892479c407ecbbb0042cc0c78591e30b1cb7c071cbac2298647927100bcb5336c3224971ab3cc7fb800b30b832bfabd88d2d5d99dfd5956d9d30924a16033b2bf1bbe716d52d3f598c44f23295804c8d647896d71c432b590cc95992e60660b2cf021ff0e1c3c44a800f2a3e3ae0e3ea0c3db00005c071b6e42cc9a99779c15034a916901445235be5f992fac65b1a31cff00868d523eb8e9f565805bb5820d964fc64534e4052143f0ba06057b67592e5cbea13ab944eadfb44eb3e69ba56e32745f63979dd99f87570657e57e53dc7500c471bb1d993af8ac9d6298b29213bb8e057c5040bfc6414c4aea8e47567e2d7c1051818c0821e06b0a0487965320e2c38401171169bf9b800832c328a3873a24552c1765820001fe8800fd9e7e486e5942bf3d3e009ec239bbca4645f0dd9d689e3cec48f4aec9adf156f7967e2d7c18dacfb0403b7ea33c71993f875b0252341a5ad0b81706422c1597ee754ccc6a9759fbca4ca7b32917d4e8444617d31d91713c3276619f2784995a3921ee49408ce3bb5140bcbd3e9ac0aafa6ceaa2b9e55e1d594798647ce8f14ab5e52e2170bc10b1312654596e56cca64f2c2a0088e22e7b57a4955cd8e50656d892314b09cba67587a70cb2858e28c2a76c5fb92bae078cb5b75a5c866646925242a00166870059e5fec259b91650662798215587075a33ca74ef35b228a5f6cea24c5a9732623726add91833b86e218f2b8000320e51545b23c47120968158ee1f8c9a6ce700c715c0e84e5178bcdcc97947986474052143fd9f9c164b37b057e48c829d7ea938d9f6c2a870ed977af62b0f18bdd2423941b5b5f597e5977346533b2cc20eb8e3d44f18b4d9153649f132151515b3092eacafcaeccfb2195a7799a5f150646abd0343fd917bb00835b86b1db44bc6678797cb7bc00832af2fc9eb4c2aa5b4691fd803a3f525c72cdf28bc2545eaad8ecc9595e2a23095641d1bab091c9b5fa645a173632f9c65b7e5550bef1964664dfbdba60285e0e84a66c061b6764d9748ea10522495299e62722193fd99428807b057e489c9cd72a76cb70b601f003327ee0d4f8c9a6c829e5adba49b6cab348d38d2b73262ea99a1da1cae2011bbff25e811f1290144523a21856dd52ebc246263cae185e79307ea079c799940b23c19be46580aa7336e4c248301c674fe63db78ee4b82739dbc03813bff29e6193f103cd5bc64c233660e20db740b29465001bafcc9c99af1ab2cfc9d6298b29c9ba4f5ea6ec8b0df9218a5fccc480ec8b5dac2f16803b133f2a17fcaaca7b8e4c00b0f595e57767e2474582d98509890a623586e5393532b9e7779a5077267e1dc04625f7fc889c64927b7ea719c1053fd994196e9db29892124a79c3b2fc402b1a77267e1d8ca1d53db2a3c83dbfd3b4010bc5af032cf05e8137460e9e2e188ae695b275248b2c33d82a4f1f16b8b2efca7c91561418af4cf60100ea72209c7a495dd9d6142151af90ea9b895f07af26a72567cc698779865661920b3080fac87389164905c3f191e712302cef78ad749c1f292e818d572633d2747ea4580575cfad23f70c4b0f709ce0ac3c4d09b6beb2fc5ee58591e0a8e482a168feb833f1ebe004af58754ba9d88591e078854451207e5766f939798da4a9812156630823c1f13ac9ee69de99f85101654adf295e98cc04c75915934b4524cd5b9617368659e3cc4472da30cb2b8a1fa8e40403556419250692a2f85d31ac224b990d19297b496181df69568942a2405214bf9714488aa2112c90148f9c77eaca9c3d8db31ed76afca48c9f4c14bfd8d43dc3326b822bdb9a72de29d977af2ec0e0fc4871c9d2697e4bc60f34c927a2f8c5a6a0b0cccf09920cce6b05bb58e0bd02470eaaa044112972cdefc8f9c54ab2ea1c999c5fac2497e470fac893c98bca4882e569ce183f992981798647b0cacfc91d437164328179864764dfd5e00cc7308b2cadc8f39e5b54170c4513f6c9683895d7ea9e23933356f59292c9b6c6708a287eb1a9f1934d8d1f68d6b8008329544612c40249914a0cabae9497d43dbf734a48d40b367ea501be2bf0bb0229808d5ff99a31000cce91c94bea82e58c9cf2e1748e4c92ccf2c24a12e90cc7f035865f4ca90699e455459632d9900160f0341619c08df11c99bca460e32745485404e3393279c1c6af1c72757e311af7dc3ac2c31cc3ef1c4924b26b965f14a6adf2ce3678493591c28190a89758ce869c77b4a175612393d73d4351ebc246266728caa6c66b55e30c45d9d4cb4c1ac32f26031c674b7844993245834ba5bc53aff28ab0f1d3a0bc54ca6bde313c6764496610bba7b935658645c07156f502c952967547d877a5c0c619595a6181df91b3fc4e53c806ee05bfaad01cc32f76a56cc1c823e53d3fab4f4696320ab2aeced003a61bfb9ec0c41b2e8185e2d7c1cb3c6756b2f3bc1a32446b885549beacc64f24ad8694246cbc5410706addf175655b278ef1034d1ba779671b3865b17bcb28e0b8657e3660553daa6e095e580e511663725e738790a8972892b209922c39efa8e3bc23d41d4311f6dd24b0ef4a39efd4a5525ef325358e2468922212709c55c1c6b0aa46112ae02dc7ef0abc001c67552f191964ac828d24e8c32cef39866414d97735209f942218bb311d170c45338b2cad2e188a53596469a594459656596499c14b4a48d4cbbce716950d313c470e4a1fe04d625e2331d04a6abc32920200dc739c9148a44089c0d5197ae004490642a25e31d06a8879bf21442e2862cac2aa210c18af0cca4b2a891125462e38924f4a52abc729db2ac10bab12bf2b1e53489094502480952478a5c0be5bee807d578a90a897299e43c853b655824fb0ef4ad12124ea458655332a1be5857d570aec628db32b5048d46b4805b08b05924d60df2da1b6602415ecbb525e52e2375a85534ba028d98291543c6264b904f65d292f58f98166087b91615379abaa6647b66424f822c3a42d1989e445869d0558e327e5ea0c3dc00249719cd1182f15255820291eb9543e13367e322d25e2179ee517050bfca82ef8955364553e2e95cf1c2f958b059222151369758257bca6d6858d4c344045bea4c64f66c68444e1c02abf1868758257035464d61d97c6ef0abc58e3482239cdd02caf4c48d48fb324a39c26a9c118920f789d77ac51c26046c40f0c4772fcc0925c0223afceebe404ef3892a000a0b040b2c94b4aeb9e332742a25ee0b86532dd914cf292d23a9188171c3f5048d4ebd4bae74882384a59584e818d3352ca4bea2c4999397ee51421513dc40b8e1f92d3bcb30d5c29270ed878cd24d878cd27124626713a6f062fa973bca1884448d44b769e5743ce3b4670a990b1d88dbd94ee1996592fa9f25655cda870c03e998d3356a5643586e53975c6aa9aac4a23e71896b22824ec25259309897a9db12aa6aa730c4bd9d4eb8c5521c160465e52160ce01c430e8444bdc030469edf9021e23796f71c43203252f6923aefd4f8c94c2151e3279bba57e007bea4c4af3cc7bb4314c3aa5bdeb8b75c726addf12575afc00f8c09892a2fecbb1a904fc60f9c12c52f36f5e304af06a8a0c0c6b08a090b24452a2c90148fc83e2758e0774e9dd7ea2575635f5985759a42a27a9417ab24b36eec2bab9eb0c0ef34c70f34978a80e3acea75926489557eb11a4fc6f02b9380564522b0001c67552f282cf03bcdd83dcd2d132445d10868e57486b05b2239cdd0348d9ce00c766139402b9014c52f56c36a0ccbd39c426524c1d78d85e7382b9b601f29bec6f08bb9a6ff94bae25480c505820b041708535708742f9c0f3f47e7e77af8b9393fc7c3cfc9f9b91d7e2ececfe9f07339fc1c0e3f77c3cfd9f07335fc1c0d3f07e7e766f8b9373f27c3cfc5f07330fc9c9b9f6bf3736c7eee859f73e1e75af8b9353fc7c2cfa9f9b9343f87e6e7cefc9c999f5be1e7cafc9c0a3f97c2cfa1f07327fc9c093f47e6e7c6fc9c989f0bf373607eae849f23e1e746f8b92f3fe7e5e7bafc9c083f17c2cf81f0735c7e6ecbcf69f9b92c3f87e5e7aefc9c959ffbe0e7aafcf6d16fc7f8ad18bf75f4db46bf65f4db45bf0de3b760fc56d16fbff8ad17bfede2b75cfc36d16fb7f8ad16bf45f4db2c7e7be8b758fcd6d06f0bfd96d06f07fd56d06faff8ad15bf0df4db2a7e4bc56f01fdf6cf6ffdfc768adff6f9ad14bf8de2b750fc96cf6f9ff8ad13bf6de2b74cfc7689df2af1db247ebbe7b748fc56cf6ff3fc16cf6f8ff8ed9ddf1af1db227e4bc46fedfc7688df0af1db3abf0de2b740fcf687dffaf05b3abfede1b7737ecbc36fe5fc7687dfc6f9ad0ebfcde1b738fcf686dfdaf0db1a7e4bc36fe1fc7686dfbef9ad0cbf8de1b730fcd6cd6fdbfc96cd6f5ff8ad0bbf6de1b76b7ecbc26fd5fc36cd6fd1fcf6cc6fcdfc7685df96f9ad0abf4de1b728fcf684df9af05b32bf1df35b31bf0df35b30bf2de1b724fc7684df7ef9ad97df76f9ad08bf0de1b720fc96cb6fb7fc56cb6fb3fc16cb6faffcd6ca6f3ff86d957f7bf46f63fc9b18ffe6e8df1afd1ba37f5bf46f61fc1b18ffa6e8dfbef8372ffead8b7fe3e2df12fddb16ffa6c5bf21fab72cfeedd0bf61f16f86feadd0bf11fab741ff26e8dfaef8372bfe2dd0bf55f16f54fc1ba07ffbf36f7efe6d8a7febf36f52fc5b14ff06c5bff1f9b727fecd897f6be2df98f8b725fe4d897f4be2dff6fc1b12ffa6e7dff2fc1b9e7f3be2dfeefc9b11ff56c4bf11f16f76fe6d887f13e2dfeafc5b10ff06c4bffdf06f3efc1b9d7febe1dfe6fc1b0fff26e7df76f8b738ffa6c3bfe5f06f38fcdb0dff66c3bfd5f06f34fc1b9c7f9be1dfdefc9b0cff16c3bfc1f06f6efeadcdbfb1f9b717fecd857f6be1dfd6fc1b0bffa6e6dfd2fc1b9a7f3bf36f66fe6d857f2bf36f2afc5b0aff86c2bf9df06f26fc1b997f1bf36f62fe2dccbf81f9b712fe8d847f1be1dfbefc9b977febf26f22fc5b08ff06c2bf71f9b72dffa6e5dfb2fc1b967fbbf26f56feed837fabf2d7477f1de3af62fcd5d15f1bfd95d15f17fd358cbf82f157457ffde2af5efcb58bbf72f1d7447fdde2af5afc15d15fb3f8eba1bf62f157437f2df457427f1df457417fbde2af56fc35d05fabf82b157f05f4d73f7ff5f3d729fedae7af52fc358abf42f1573e7f7de2af4efcb589bf32f1d725feaac45f93f8eb9ebf22f1573d7fcdf3573c7f3de2af77fe6ac45f8bf82b117fb5f3d721fe2ac45febfc3588bf02f1d71ffeeac35fe9fcb587bfcef92b0f7f95f3d71dfe1ae7af3afc3587bfe2f0d71bfe6ac35f6bf82b0d7f85f3d719fefae6af32fc3586bfc2f057377f6df357367f7de1af2efcb585bfaef92b0b7f55f3d7347f45f3d7337f35f3d715fe5ae6af2afc3585bfa2f0d713fe6ac25fc9fc75cc5fc5fc35cc5fc1fcb584bf92f0d711fefae5af5efedae5af22fc3584bf82f0572e7fddf2572d7fcdf2572c7fbdf2572b7ffde0af557eedd1af8df16b62fc9aa35f6bf46b8c7e6dd1af85f16b60fc9aa25ffbe2d7bcf8b52e7e8d8b5f4bf46b5bfc9a16bf86e8d7b2f8b543bf86c5af19fab542bf46e8d706fd9aa05fbbe2d7acf8b540bf56c5af51f16b807eedcfaff9f9b5297eadcfaf49f16b51fc1a14bfc6e7d79ef835277ead895f63e2d796f835257e2d895fdbf36b48fc9a9e5fcbf36b787eed885fbbf36b46fc5a11bf46c4afd9f9b5217e4d885fabf36b41fc1a10bff6c3aff9f06b747ead875f9bf36b3cfc9a9c5fdbe1d7e2fc9a0ebf96c3afe1f06b37fc9a0dbf56c3afd1f06b707e6d865f7bf36b32fc5a0cbf06c3afb9f9b536bfc6e6d75ef835177ead855f5bf36b2cfc9a9a5f4bf36b687eedccaf99f9b5157eadccafa9f06b29fc1a0abf76c2af99f06b647e6dccaf89f9b530bf06e6d74af835127e6d845ffbf26b5e7eadcbaf89f06b21fc1a08bfc6e5d7b6fc9a965fcbf26b587eedcaaf59f9b50f7eadca4f1ffd748c9f8af153473f6df453463f5df4d3307e0ac64f15fdf48b9f7af1d32e7ecac54f13fd748b9f6af153443fcde2a7877e8ac54f0dfdb4d04f09fd74d04f05fdf48a9f5af1d3403fade2a754fc14d04ffffcd4cf4fa7f8699f9f4af1d3287e0ac54ff9fcf4899f3af1d3267ecac44f97f8a9123f4de2a77b7e8ac44ff5fc34cf4ff1fcf4889fdef9a9113f2de2a744fcd4ce4f87f8a9103fadf3d3207e0ac44f7ff8a90f3fa5f3d31e7e3ae7a73cfc54ce4f77f8699c9feaf0d31c7e8ac34f6ff8a90d3fade1a734fc14ce4f67f8e99b9fcaf0d3187e0ac34fddfcb4cd4fd9fcf4859fbaf0d3167ebae6a72cfc54cd4fd3fc14cd4fcffcd4cc4f57f869999faaf0d3147e8ac24f4ff8a9093f25f3d3313f15f3d3303f05f3d3127e4ac24f47f8e9979f7af969979f8af0d3107e0ac24fb9fc74cb4fb5fc34cb4fb1fcf4ca4fadfcf4839f56f943f083e0ffc0ef81bf033f07fead5febcffaa9fcb3fffccdbffc37f0cb7ef21fffd82ffe58bf06fef0bffaadfeaafffeb01ffca9feefcfc08f81ff02bf05fe0afc14f827f04be08fc0efc1dfc1cfc13fe59ffaa5fc1bfc517e28ff93dfc9dfe487c0ff809fc9afc19fc1bfe457f227f991fc477e23bf03fe06fc0cf817f02be04fc08f80ff00bf01fe02fc18fc04f82ff807f05bf017f989fc43fed72f803f003f007e21bfd41ff557f007f981fc14fc13fc12fc3f7e1f7f8f9fc7bfe3d7f143fd397e1cff8dffe98fe077fa6dfc4d3fd3bff4d7f8957e1a7fd23fe347fa65fcaedffbbb9ffbedbffdf5d77e7a059e619689010c5c2a9f495ae11045233a2ef89553c827b2988c3ccda4988c3c4dd06a5c3235ceca180648ab5b92b1d8575a91a7196a7063e12924aa87393bbfd3b4323ff09c8157eb869f07e7b5dac0382b95ae3883dd2b700a26cec8ab29d08a87d5189ee1e7810548322812c30056f9c9ae48f58de34c0a6c0cabc499288b3189610076af4093b4b22272865a97b45212c50f8c59800592621216488a330a008eb3aa5754942bf05352925530d8f792ba22b8852476633baecc99b82449eb9eb32ad9ec627d59f72447a62f76a7aeced0039858921edcab2967f99de600c07156f51ac9f1038b94e16c03e017bbe64826f9b2a660a31173765a91a7f981a21862599d4ec46fb40a4d2527a72c766f29bbe20c463ab954c213fc6e2c3cc9f11bcf504b892892b2ad5b5a99e3074e89df488627f8954b26b8e6eca9bc5825e90156f939b13a025a4999e7774ec9beabc139ded30ccd9104830ce00218ec7b499ddf3915bb4ecc2df3827bcb2a13abfc9c5c2a64ec25357e3233564e95e492f1934d9d5a77fc21bb37cbb4a2ba66480536050576cdd9c881b9658e507cecb0609c95a590a86b355e2a1f685a519da1d66d62c204c994113314c08591e0d6388b82818c249bdc332cb3b44e244f3031bc4272a990b15b36415d73f621b9e527bba5cc82f28c729adf122230d8f792e2404a937124c1a77124915c11c6e49c45d92a4f2ae02da9c67b92655690d32cc3aad779cd33a4927d4eb2ee131d5b3092ea9e5b545a17368649f7dc3aa2a475612313a47386c4656e5d08588d618c04653321a50e254e983839c952766add73c879c720529ca4c0be5bc64c235820291eb9515820291e51f232ef4704f6dd5214c32aac7ba3d830c005442cb8b170ca14013eb3a402e414bfa9ab33f4606a2a4a07afcf2c6d4c6d5585e5a5f232c573c804df2dcff1862228c154932930d847c139236f2c9cf2922ac9b2542283120156f9c9482b2c9014a96c9ce1e7c19705fbae9433fcb224807d574a9225e71d9760df955203f65d29a7f9dd26e7e7e306151018ec3b02bb57a7d5789b5c60c139861cc06046eeb945a58195e9a4ea4705b07b658663b80401175840a488071d7420ce9cc0605f00c49993adf2c648ab7324630390692979499ddf1321512f1819b30aa9a426989a8a325a8553afcf2c878c56e1d44b6aeb42e09e1f95cf2c87ecb8569f695e27a35538f562bae7078655e1595e24b0f19a0b184091a92653eef99d53452ed677654a70756add7324915cacefca848d9f061358f09559534da69ce5774ebda4ca4ba5bc5342a25ea7794fd9795e0d39c0355f5238a680c0be2bc56a0c61e38d729624d557c169ded906ae14094eadfbe434bf25a7d61d5fa66cebdc71ad3e7366358653ccf09e5b54b2ad53b6759664592ab132636749ca6e7901063864640458e0779a5863585e9932129cb21ac3f29c3240d5391b7263c6819293d7397ea73992e010d20a2a46964b2ed6171b4924e735cfb009189a1f1512d8bd3219072693979219368de12986332aa913bca22cc6c4876c864592e2d6298b2939aff992024079ca2ec000ca3c63e7d4b51abf72c785cd4450eb965f074dc071560563820463f2923ac1eb745e530354e479a74626b1affca264dd274be639ded8ccaafcca0b1b3918c9588c046d94322d25e129ce621d28d1bab0312cbf0ece700c294872655ba7085e98d5189a6618fb61c2c8abf33a114523e677454eb922d5479a61f9c9622428bb4944f02681c1ced869ea80ddad4fbc49a880574a8ff2eb20eb8e4a37f63d79499de0d5001569c6bef28b72cf2bde24e7152f4cf6c5ae6c6b4a29d352728e372623c1a973bcb1912c432ae39da0c6395e5808a594695d308b2cad602307e5a58addd804b092046f99a3c8936bce665be537ceeef98938caaf0358287e54ae6c6b4af95181926d9d5b5360b2adf3e91c430daeced08352a675cd535402bb5a1736863dceb0c93d439394c548904929d35292f5955444f026d100150925fb818e053ee043eacab6a65cd9d69429a9a8f2c24a28e7bd3212344592a4f211800044c198dcd8675a3080730c673ea4a2ca0b2bc9045cd9d6949779655b57b635c50a2b8a8f045c19094e09f12115758eb7fca2dcd8f7c447027c4845c198f848804892543ea4a260f72c499996121f758992ec01fbc82602807d6493f1934d391112755ef39657a4faa664ddf165cabe9848f54d21a7649165684255c160df4b0a03255996f7a9aa24cbf2e6b8561f16f845f911a5c314c19b044bfcb24ef06a800aca095e51244109cc2b864bce700c7798570c976081f70ae4615e315cf2922a2f1678af706081f70a8979655be710d2eac635491189b935b54596a709754d524462922258754d5244629235cc923c6561099a37c9354911bc91e32c3f1be289441449999221158c57468a22293beff86a1aaf0c8a2892320c80e64d228aa4ec0c472637c47304abb04052a41ac927e79dba62b824eb8e2f93947165619497497657164629cb0b3ba75e52b018122151383098aab1252341a70b86e2548c2c979467947b6e1dc1717ee7779a554ae7774ebd663099640d2b52249f9cdf69be4c72c6f99d532f93ecae48f59d33f06a29818d61550463486a600cc907bcaece4f76c5b06ac8d5f9c998c4abf38b8245924d6abcc0ab758798a45279a984659218592e39c391c94b6a24c3f313c5ef344726a415086620248ab402412bd26a01e553492e7995f72c49592cdcfacad28890f213c10b3bcb6b8e4c44f02629bf0ece92bc32b72e04ce197975861e9cd7ea2525fb9c6060810ff8908aba30f24929d3ba2619c547024c328a0fa928d8a8c40c9b60895fd63766914946ab50fccc327c6a9d1a4405a2fa50e954381a9fba42f55251a82b542f1585eaa59a50bdd4146a97aaa69ea957aa152a444da1a2c0a37aa926f0a061e80f1a9cdaa6a65049a85daa9a7aa65aa9215416aa97daa5aaa956ea0a15051ed54b35a176a921d40f689a28140d0d434fa05928164d0cad91c648db423ba4f5d1a0d094d0f6503bb40e2582daa1752811d48ea687de4071a03f50391a1e0d0d2542aba3f14084a6d1ba30d13314d192e646e381084d43cf686cb417b41db416b4359a0e1b686ae80d9a0d34078a0395a3a1a144686eb417b435f406ed8c56462b818e41c1a06168180a886aa18d89a289d1c268255036da173a46ebb2046a55e818540c0a060d43d35022340c0544b5a079681a26da05cdc383084dc3a445a169283d43c35040940f134544c35040f40f3d440351411b3431513e940f0d4301d13f9409ba0455822641f7503c540fc5438da076a89d27b40eb54371a0752810540edd81d6c083b2d980290a6581a61942d15033340c3d818240c33cd12f54040fd00f3c9025c30aabee17010fa43441000616084008901e4f4b34969188baaca769db6dd3388dabf5cdda8d6e94528d3ea5d4d2ba51ba75ed72add56dd3ae9ae6754c49d545639b61391757b5a5ad1e41d7795c92cb5a57d2f6a41441d28c082ad2130dafbbb1e6754b4ad7f0b80d874bc6a6e442b25b575d483868dca8760949c60cdb69335c4e336a58a51a5bd755d7534db248b66949496969c9460e8edbb4a5197b754342b2329ed1795cf70c8eba3c26ed9ff13434a7a79aa576a3c121d9b725cdd66e199cb651ba515b37cee3666c32667449de923783db2892a5f61a9593d159af6e3464cc98c1a425f1d09671920433365b35194856a32e6d63b2d5e559a6ae6a36aae590902845da6cdd3cd786c475dd33381a35ec9bb645a2c06e1c37a386a5e1b4314930e349a92e6d1d92e744e9bf6d1da5bb68a533b419b426513a0389734db7a9f69cb6b6ed2539d170598fdacd6e5df5b4eb74d3b632b4ad865ddba3b5cea8966eb4725ad5b4ba7d6a29a7d1bafd569ba3d1594ddb6e7f379dbe8c5aa7d17532280d4dd3b4b74e53a25aa5b52e3da54a5df55c9a27c3a39ed7d5ba6dd493b10cbaa51ae7b25eddd25dd6564dc6322892cb452b47eb662b47953a9747a3d39e4ee95ca5dcde9c37d55c4f37d7f48d525bdf5a4da39edd5acd72da343cad6ab4ab4f394a29524da25b17adb46ab4a3b5da29b51aa5db955aeeaaad75f5b5ae566d1b4fe9946a946a94d64a3bea5ac6b6aed5a98c4a5ddc2ecfdb388ea37524efce2ed5ca699bedac9664b1384817410e1d648a207e82f80982449025822071103a41e8049103448c2064ce043921080a41c804b112c44a9011825809b2250808414008b225c8952057808831902f806c01640b208680187a205200c9032408207580d419881620376801b206c81a205a8074790aa4a0e0cf14e0b9c00528808182192e4041180ac6f828e3c3cc04514cc0c304514cc0c304444cc0830f341238f2814682257ca0f181460216a8f881c50f2a7ed0f981c7071a1f2dfca8c1071a1f57fc08c187201f8a7c18f261c8071a1f767ca0f161830f343ed6f010d4c38b1e5ef4f8a287a21e27f458a1c70a3d5ae8e1428f167808e2218887163cb8e02128c7191e34f03882070d3c7ce071438e333b1ced186387a21d58ec60028a08a826760001e50494133a1aede8a283918e463a1a413901e5848e2374ec00e5049413505c407101f504941ea82272b0c901430e1d72c4c90106d415a830397680b29263871c3be41094c34e8e3a39e8e4d821079d1c7272c09083861c69729ca163727cc12186120b387ac051080716380ae1a083830f8e2870f880e3071c719adc34b9691202479b1b79709880e3cb8d2a6e38ba41e806a11b59dc80e2469f1b796eec691ac2c60a4f223c79b111c393084f769eea3c01f164e7a9ce93084f21dce86223862b9e44784ac2460c4f223ca17942f324e6e98b8d186cc4e074c7e908a73b4e47381de11445044b4490c6690aa72922c0c1690aa7454e63383d8a408408aa384de1448553114e776cc46023061b796c14b291858d2c6c6461638f0d276cecb191c7460c36e8d8b8c1460c36dad878c1c60a4d766c9860e34a939d263b4d5a340d6ab2d384a7c988263a4d749adc28ad517a81e9511398a62c4c5a306dc1a448890dd3154a6d947a50a2c37447890e930e4c3430b551a2b324065315261198aa2c21b15468498a252a9692583a620989252494e82c9951a253834f8d2c96b0d4d0a2069f1a7e94e828d1510aa2c6094a412859a1a48452104a7694da28d1a0d4868e51128186982d687441a3118d2e6824a23186060b349ea0f187061f1a7c68b040e30e0d1d68fc40c3051a34d06043630c8d3334c6243da251858e499293244592144983920c250d4a9222a94f929fa43e494c243d91d444929ca42292e4d0314922248149fa20e903d71b196466149a5108e9d18c3e33f8203d9ae16586971946ccf032c3cb8c2066ccf13243cd8c16668499f165c696195c66589971054910d22224414858c83801a98f8c1390864042022909a421908640a283e4838c1364cc2063061940c8a823a30e520932ea2099413223a38e8c3a486464d441da22a38e8c47321ec9a823a38e0c2964f4a943848c3732dec890f346060d32dcc84841c60a325690a1458616d7102e2c5c885c43b8ae700de1fac3848b08d71dd71bd70cae195c35b866a0635c56c4b8407089c099e1a8e856f002752b74713c3cde180f086f8cf782f78237a693d3c9e91e75723a2fba449d9cce5007a80bd405eae474437446c8e9e2742b746fba17ba15ba15b8431d96ee03ee1077880bc499e1a6e0ea7075b83d5c1dae0e67867b8173c3c9c099a163382fd69105639bb34561b3b059d83b9690256401592bac1f7bc7f2b177ac9e4d914563d7d83576863556cda6c87619c186b029b256b63136459ba26dd1b6c586c586c546688b628b42880d084a467bb3b5d168d8c46c6236329b18cd888d8b7667c3b261a94f542c6a16558bda459da206aa4f687a2a1315878a430da2e250e7541d2a0edaa2ca426da1b6a02dd218552f24542f1aa3ca457354af688f34479a1e4d0b4d0bcd90a647d3a3f9d1f4687bb425b426b425b43b1a0d5a101a0d1a0d9a99331a0bda19ed0c2543195131b4315a188d042a86f68186858a41c5a064a81f0a8802a280a809540aca879a404da046503bd4045a86d2404da02f5013a809f40abd42af5ce00217b0b2bac0d4011ad002bc2aa880024aab8c916e781717d716971657161716d7159715d707ae2a8fc610c35123468bc20043d1175e74c145a22db44094c5212c0c15223448d0155604aa820a407ffc4cd1478a28a0e0f384134d30b1841249ec41424f1e3c47dc31a20822ec0c21449d2080f8c1073a3dcce141ce0e7174c801871b6ca881063833bc91210618dcb461f3820b2dac61414d1a3467cc782b78653c15bc143c14bc133c133c32de184f8c17c603e395e091e08de07df1bc785d3c11bc103c103c2ede164f8b97c5c3e25df1ac781f78551e8d2186a3468c16850186a22fbce8828b445b6881288b4358182a446890a02bac0854051580fef899a28f145140c1e709279a6062092592d883849e3c788eb863441144d81942883a4100f1830f747a98c3839c1de2e890030e37d850030d70667823430c30b869c3e605175a58c3829a3468ce98e956e8ca742a74297428742774267464ba319d982e4c07a62ba123a11ba1fbd279e9ba742274217420745cba2d9d962e4b87a5bbd259e93ee8aa3c1a430c478d182d0a030c455f78d1051789b6d002511687b0305488d02041575811a80a2a00fdf133451f29a28082cf134e34c1c4124a24b107093d79f01c71c7882288b0338410758200e2071fe8f4308707393bc4d121071c6eb0a1061ae0ccf04686186070d386cd0b2eb4b086053569d09c31c3adc095e154e052e050e04ee04ce0c8706338315c180e0c570247023702f785f3c275e144e042e040e0b8705b382d5c160e0b7785b3c27dc055793486188e1a315a1406188abef0a20b2e126da105a22c0e6161a810a14182aeb02250155400fae3678a3e524401059f279c688289259448620f127af2e039e28e11451061670821ea0401c40f3ed0e9610e0f727688a3430e38dc60430d34c099e18d0c31c0e0a60d9b175c68610d0b6ad2a03963c6ae60cb58156c0a16057b8235c192b163ac181bc682b1255812ec08f68bf562bb58116c081604cbc56eb15a6c168bc55eb156ec07b6caa331c470d488d1a230c050f485175d7091680b2d106571080b4385080d1274851581aaa002d01f3f53f491220a28f83ce144134c2ca144127b90d09307cf11778c2882083b4308512708207ef0814e0f737890b3431c1d72c0e1061b6aa001ce0c6f64880106376dd8bce0420b6b58509306cd1933db0a5b994d852d850d85ed84cd848dcc366613b385d9c06c256c246c236c5f362f5b974d842d840d848dcbb665d3b265d9b06c57362bdb075b95476388e1a811a3456180a1e80b2fbae022d1165a20cae21016860a111a24e80a2b02554105a03f7ea6e823451450f079c289269858428924f620a1270f9e23ee18510411768610a24e1040fce0039d1ee6f0206787383ae480c30d36d440039c19dec810030c6edab079c18516d6b0a0260d9a3366ea0ab54c55a1a65051a82754132a993aa68aa9612a985a4225a18e50bf542fb54b15a1865041a85cea96aaa566a958ea956aa57e50ab3c1a430c478d182d0a030c455f78d1051789b6d002511687b0305488d02041575811a80a2a00fdf133451f29a28082cf134e34c1c4124a24b107093d79f01c71c7882288b0338410758200e2071fe8f4308707393bc4d121071c6eb0a1061ae0ccf04686186070d386cd0b2eb4b086053569d09c31a3ada095d154d052d050d04ed04cd0c8686334315a180d8c568246823682f645f3a275d144d042d040d0b8685b342d5a160d8b7645b3a27da055793486188e1a315a1406188abef0a20b2e126da105a22c0e6161a810a14182aeb02250155400fae3678a3e524401059f279c688289259448620f127af2e039e28e11451061670821ea0401c40f3ed0e9610e0f727688a3430e38dc60430d34c099e18d0c31c0e0a60d9b175c68610d0b6ad2a0a1fff40cfda766e83f5d81fed332f49faa40ff690af49fa240ffe909f49f9a40ff2919fa4fc7d07f2a86fed330f49f82a1ffb404fa4f49a0ff7404fa4fbfd07fea85fed32ef49f8a40ff6908f49f8240ff2917fa4fb7d07faa85fed32cf49f62a1fff40afda756e83ffd80fed32af43f04f41f04f4ff03f4df03f4bf03f49f03f47f8bfe6bd1ff2cfa4f85fecfe8ff49ff4dfa5fd2ff0dd07f19fd27e9ff48ff63f45fa4ff58f45f03f43fa4ff57f4df8afe57d1ff4bff61f41fa4ff54f4ffa3ff19a0ff18a0ff17a0ff16a0ff15a0ff14a0ff13a0ff12a0ff11a0ff1ed0ff0ee83f07f47f0afd9fa2ff52e8ff06f43f0afd8742ff9fd07f27f4bf09fd8700fd7f00fd6742ff35a0ff19d0ff25f45f09fd4f42ff91d0ff23f4df08fd7700fd6f00fd6700fd5f00fd5700fd4f00fd4700fd3f00fd3700fd2f00fdc780fe1380fe5f40ff0740ff2da0ff45e83f11fa3f84febfe8bf00e87f00e83f00e8bf10fa2f45ffa3e87f05f43f08fd0742ff29a0ff13d07f09e8ff0ffaef83fef7a0ff3ce8ff0efaaf83fe43d1ff1cf41f07fdbf41ff9fe87f04f4df89fedba0ff4df49f89fe2fd1ff1af45f89fed3a0ff49f47f06fd47a2ff32e8bf8bfe7bf4bfa3ff1cfdb7f47fa3ff95fe6bf49fd2ffe9ff2e107e1797dfb5e57769f95d597e1796df75e57759f95d1ffcae2abff7e8f7c6f83d317ecfd1ef35fa3d46bfb7e8f7c2f83d307e4fd1ef7df17b5efc5e17bfc7c5ef25fabd2d7e4f8bdf43f47b59fcdea1dfc3e2f70cfd5ea1df23f47b837e4fd0ef5df17b56fc5ea0dfabe2f7a8f83d40bff7e7f7fcfcde14bfd7e7f7a4f8bd287e0f8adfe3f37b4ffc9e13bfd7c4ef31f17b4bfc9e12bf97c4efedf93d247e4fcfefe5f93d3cbf77c4efddf93d237eaf88df23e2f7ecfcde10bf27c4efd5f9bd207e0f88dffbe1f77cf83d3abfd7c3efcdf93d1e7e4fceefedf07b717e4f87dfcbe1f770f8bd1b7ecf86dfabe1f768f83d38bf37c3efbdf93d197e2f86df83e1f7dcfc5e9bdf63f37b2ffc9e0bbfd7c2efadf93d167e4fcdefa5f93d34bf77e6f7ccfcde0abf57e6f754f8bd147e0f85df3be1f74cf83d32bf37e6f7c4fc5e98df03f37b25fc1e09bf37c2ef7df93d2fbfd7e5f744f8bd107e0f84dfe3f27b5b7e4fcbef65f93d2cbf77e5f7acfcde07bf57e5ef1efddd187f27c6df39fabb467fc7e8ef16fd5d187f07c6df29fabb2ffece8bbfebe2efb8f8bb447fb7c5df69f17788fe2e8bbf3bf47758fc9da1bf2bf47784fe6ed0df09fabb2bfece8abf0bf47755fc1d157f07e8effefc9d9fbf9be2effafc9d147f17c5df41f1777cfeee89bf73e2ef9af83b26fe6e89bf53e2ef92f8bb3d7f87c4dfe9f9bb3c7f87e7ef8ef8bb3b7f67c4df15f17744fc9d9dbf1be2ef84f8bb3a7f17c4df01f1773ffc9d0f7f47e7ef7af8bb397fc7c3dfc9f9bb1dfe2ecedfe9f07739fc1d0e7f77c3dfd9f07735fc1d0d7f07e7ef66f8bb377f27c3dfc5f07730fc9d9bbf6bf3776cfeee85bf73e1ef5af8bb357fc7c2dfa9f9bb347f87e6efcefc9d99bf5be1efcafc9d0a7f97c2dfa1f07727fc9d097f47e6efc6fc9d98bf0bf37760feae84bf23e1ef46f8bb2f7fe7e5efbafc9d087f17c2df81f0775cfe6ecbdf69f9bb2c7f87e5efaefc9d95bffbe0efaafcdca39f1be3e7c4f839473fd7e8e718fddca29f0be3e7c0f839453ff7c5cf79f1735dfc1c173f97e8e7b6f8392d7e0ed1cf65f173877e0e8b9f33f473857e8ed0cf0dfa39413f77c5cf59f173817eae8a9fa3e2e700fddc9f9ff3f37353fc5c9f9f93e2e7a2f839287e8ecfcf3df1734efc5c133fc7c4cf2df1734afc5c123fb7e7e790f8393d3f97e7e7f0fcdc113f77e7e78cf8b9227e8e889fb3f37343fc9c103f57e7e782f839207eee873fd629a9a9eb6a121252a7d429b96a13444d1075b58920a4a42678923a6b91ac6d62a6c91adbc44c1333d536f9629b7c69f2a50998da044c13304dc0d426606a6df2a556db844b927521d95aab85001f08f07141e08e537572aa9d0b09a97b4097eaeaba26a4ae821d2ea71e484cdc40252925b994e81c07c4717540905c75c8d25293d20ea7a424a71d48457e0cd90135c485a3488f262458960650bba6237c9680fca83d6c931212019c9e907e38e148425a7239e120408f01b892802c405053f7b4003b50494b0a20d4413909006a82a41f13202d2db99c8ab87624e1489202f2e307102000288092125287411f2050b5c985840347d253855a6a525aaa5017e8b9408f92756aaac0d65aab53370037b5f6e804502dd8a2d6da25d924a41e4a38922a1290ae489c24d7527d52ea90ac45b2492e24a5a6a40a85f404b5b4a3094813941292c5916493ea042ea5a7a5a42617528fa726175405dd8e0674f5a9eec8000a29c9d53d4511c281543beb14754387544192ab02404e4d49159c50c192abdba1e44a52c281c35a1c48492ea42627241c4a4b4b154aa9c7044915a9ab49382020811049484a126851829a20e9c70f3d048054410650457eb880202de1681240e581a5f2b062eb0e47b522212dd91d7b76ecb1d569079c1d7076e45077dcb0e386ba03ce0e3875079cce427550d6a5c3cf0e1d3fd0f9818e8e20740861e9e8f841071d1d3f541d7474d0d141a742e15072aa162a07283d48507a6a8562a2ea8152024a090ba5074a4f85ca012a07283c5078a0f040cda95073a0e640cd49829a23a742c5818a0315a7d60af506ea0d149c0ea936edc031460e2b1320e5a8a1c7924dcac1c5e6c0a2649f1825e1b00287201c826ac5514587238a6a3b1c7a70e8c1a107c79e8a438f0b879c25d70d32386258aa3852e8aab5f5461816a9ab3752b891c28d146e18ba7128e9a9439a20a97637ba542497753d11723d39f154efd4a7223aa46a9fded4faf4e6e9cdd39bceba9e4248aa5d048eaced6cc0e95c4e566a52047e6ab511e049b249d5494be7a425c9698cae2af5584ab2d5098e530dd53a69a95a9cd438a97162635d4e5a906aadb673d2e2a4a5abb65a1b7d6cf4b1e145ad4dd6061336f8d8e0533b1b7a5cf5c9b554959a42680ac3a94951b53dbaaeeb2a52530c4b4d65ba1fb6735926402ed70495890dd39b5a99d830b161625399d830b1a9b52a3189e99298aa2cb9960c3535d58e86174b272cd1695a8a61c98d536db23510d50054838ba52a4d4d4bb5732121591a5ed420d3546b9050830427254255c90b454a8caa52184a612885a114465552d4a45485ad4a7c926ca7e4a4b446c985aab406a9898617ae9a44630b5b6918a261a83625d1c09344638eab7baa95c609b5c926f1491a0347129f9ac427298aa6a69af4834d9ae352b235094d8794e452b23f9666c4716aeab1d455243fd5d68ac44445da63ab920be906ab546d755924122ad2175727e387a66a3b27197a5c87649ca024e34d27a38c0c33d556dbd55a65902083846a5d32aad4ae565bbba4aeb32e21ba24d71ca4ea82e38253935c292475494a5dedb155e142ea5c9de7c67a6b966a67c5548f4bb54ad65a1c2e2757f7c6d6ce4de726a9fba2d475586c57adabe30c71876a5de2f85897cb7a61bd48b25e582faab5495dadb5ba2aa7a5da5aad0dc3baec1ceb47c9faa92eeb84e5d3553bc7e2e9965cb57649b5d6ced5592b15001b9d8dcee6c4e644addb9e6d4fad76bbb3dda9b6d6bad1b1d66e6e3a6b3735b5736d62363176e3b27d59b2b532aa8c2aa3a6fa54f7d4a4fa83ab76ae6a9fea1797d5e2382159ed4d756a6a42525252b2ae4af7e068aa2e57122d43cb0071b9943aa4a4a5a46e870b84b520b63eb4051717d716971657161796f702b9ac3cf5f3de21af0bd707f58ef7c81b4313e439f21679617860ec79f106f0be7803785d7889bc2d3c445e16de210f0bcf10e711f206795778567881bc2a3c2a38ef8fe7c79b827e410f4d6b80c293c283c2e3e33d41a7f09cf09ad8067d29186f822818532f5e12de1e0f094fcf9387c733c2bbe319e115c1edd9f9083c213814bc203c20bc1f3c1f3c3a9cd78337c7e3e15fabc28b330e4f072f070f07cf06af068f060f8e16c67bd3d5f164e8c08381a261da63a38121e2bde0b5e0adf158f0d478693c34de19cf8c57c653c14bc10a0f05ef048d8a7f249e091e194f4c078617c603e395e091e08de07df1bc785d3c11ee0ebd0dc3e3e26df1b478593c2cde15cf8af78157e59d7c924e8cce51d7a863d485d181d129eabee8bce8bae8b8e812755b745a7488ba2cb68c6c16f650874557e87f029a9c4e50578556853e9aaa615aebbefc7757dcb92cdc079a9c2e103db3b6060adda103d4fd992bd4f9e9e8708c3a3d5d975fca5d9e897453747db841dd973b29ba2866f83b34773f7cc5538fe8a0a877eef8744f7468ba34dd0fffbfc221d8afe6bf73a26ba263a25ba253a24ba2dbc331ea90e8f4745dee48e8f2cc35e218cd21b28fbe0ba103e188eece46745dee8ae888e8ec7443a8f94e883944db31ba3a1d9de716755d7e83efbefc5d17aed1dd0ddfa5e980e840985b7467c31d9a1e54cc7385bec86f3037a8fbd259e9e8fc5d97ef6e609ac87767ba392bc9984817a603f3dff1d0c9e976e8e2dcc9f09d95e71e79f1d275796e0cced11ca3bb143a1d3a1cba2e738cba1bba19b80fba355d0d1d98ef48e8be745a3a385d973946df69e11cfd5d96e716718e7ea637e8de7432dc55e962e860e0ace8da746cba173a173431dd9a8e85eecb738b3a35cf2dead27468ba339d198a868e30edc281f17756289ae70c51308a3c118ae6897428745f4ee84ce8c67462ba30d58bae848e84bff3f239bed18df0dca0eecb1ca3ee46af8de944b063d8435d081d081ca38e4bb7a5d3f2738b3a2cdd95efaa7456ba0fba2adca39f5bf41c236e0c4e0cce11d78863c42de2c2e0c0e0bee0bce0ba90c2f47389b82d22f8a6cd875fb3c269c121e2b2a08fb8431c1614cd13e10a7184b8419c20ee0ace0a2ed0540dd34fa5e0a8e000717f5eb3829b82ebc34981012e0a0e0a8e0ff704e784268863825b8253824be2352b3824383d5c1e0ecfda1514113d533923b8223822383bdc109c105c1d2e080e883724381f383a5c0fdc1c8e074e0eb7c356cca32d995ffba279a1639c6edac6f0c3c0e9406398c2306df344b640bcfdc1c64fc4ee60e3d832db2a960b91ad9ced192e078be69f08d31b6c41e070f8b725582f572c96df7e13c366d956d99a60c754d986c162ab5034ffa6c8bae162adcc34910d8ced8be923ae06ee86e7d2cccd40b5d87c7803ae859f7ea181b97ac1d500874bf35c9ad7aa3cd702a7666e062e0d27c373709e6b618e0da7864bc3cdc0b9994bc3a9994bf31c9bb934736f38199e6b3397e6a5304d848b81838173c3a9e1d27069e6d2706daa179c0b5c0b7369b8351c0b736938355c1a0ecdffc6883bc3995983628d897fae0ca7c22e6c7d381436366b8afe3b142a0487853b8133e1e7c87064be1e5c095b3a6f01593df44c9b5fca06db3c626c035d610b6dfd7056147d8fb7873ecf5b405c969926629db048fc7fdefeb15bbcd503c8e699cb62edd821e644e042e042e040789bc7361ab415e34ff4f60a8ecb56cf96913d64abd8fa79ab44228b88ea19641bd941d68721de5671670b8822a2234c644e8b1554c81292daf6303da4d1e1b258425b41d68a2b6c1eaa866922bff53387c50e61abb07fac15565842f7f8b92bdb3cdb409c956da0b74afc1610f70157c53eb263d8435558435b40f6cf5b44db40f68fb5623b440f7bc5db1eb685b67a6c9e6d20fbe7cd5b436f095931de3ada76f1ff7fa36da02da1df0a7afbe71f56dfe6b1836ca3b7814e64ff6c135d61f3bce5c26e61bbb05c5844bf4647ebc132b287ac0fbf056417d93c5fd55830ac22fbc75af1f68fb5629be8b781ec17d68b6d0f6f096d015942db3cd60a9bc86e61ef6cabb05a68636c1656cfb68a690d94068bc515cff58e3564a9b0852c216b851db40db40d64a7e8b181bdc2e6b15614793bc452db1e2c151690fd63fd4caf68629ab2b17dac141b0c85cab15158282c1ffb846dc232f1368f5dc22a61f75824ac1e8bc71e618db045d0336b6b2c11da13d68e1dc20a41136d3ebc8581a2792296ccb684df82f05b2dbfcd6283b0406ccfd81fac0f968eedc1ceb15bec0bbf142be72d0b3bd8385687b763feca6f73b037581b6c0d96060b8769bbc58af9b722fcc6c8ce301da1baf9ed9b9fcef0f5ce32d818ac6d63d9fcc66853f46f8a2c997f4661b625582f964c98b5fcd3166e7adb825d6359f88dd154cd13b16ab62588d9c4c0f2368d4563cf58333f914dd1db12ac97ad153216852762cbf4a062ac98df7ef97f29ab82ddf2db2f36051be6df8eb128d8137e7b644db0647e2b821d236673f4f68b0d63c1d812b6552c0976848d91fd62bdfc968bed6245b0215810ec16abe53746368bb555ec156bc57e60ab343d914d8ccdd1d66863b429da166d6150344c13d9146d5f6c5e6c5d6c5c6c89b62d06bd06c51ba22d8bab0fb5873ae7a514baf6709df355ceffa789f09aa2df06d1439b20fa857af9b72ba687362bb62ac3fe2fb6405b151ba0cdcfd6e79b9826b249b145b141b1f1d99ed89a78ea456ba4295a5bb33111c14fcfd44d892d896d4f4561c3b31db144f56c46d4d982d880784dd152361fde60a3b3f5f036679bb3f1b0c9d976d8e2ac2da131f15a14bfc6840685b6c45a127588bff2b0e5b0e1507df86b0e5f6fd86c786ae83c1b0d1b9c37347f0dd3e3ed84a7885e73f3da997b6c33502d7e8a86e93719b6187e836173b3b59992d9d87cd3d319b6173617662c43c3f2a6c2b66663e1fa478a9a2b9bff4ae6b734354f7d614343f5fc5039b615b6321b98cd84dae7b7137aaccdd9c86c6336311ed037d73b1b98b7123612a6687eaae6299a27b275a16b9e26da46d313a9849e1aa273362edb964dcbaf5559d3616d86edca6665fb80a35a304da43efa3a466d54b35430aaa2fa8556a57a51bba85cd44458aa127fa77959e3f21a18ffb48da6e8b52f343e1591e6443d3455b35d37a8852aa12aa85e51ada8816a15958a0aa8faa95354296a14158acaa73e519da84d5425aa129589ba4455a22a5193a87b7a7c113ac2ff019aa5e6791a154f3da2dea946d4222a11d58ec6c46b496850684bd4126a0975880a448f4aa7f650e7d43995872aa7ee50e3541d6a0e754cc5a1de506da835fcff15ce354d9d41e3a1899ea9d73757199ed2a93154184aa86cea0bd585bf7ed1f2fcda0c5fb1d416ae63a89eaaa6a6a968b425ea991e75856b99aa4235a192a963aa981aa682a92554123428ea08f54bed52afd4102a08954bdd52b5d42c154bbd52af2c85e983fa418fff468f5a457bb4d6e8b5359a18523446da222d8c352e6b5b3430344513d1bed0bcd0bad0b89042cfacadd1b6d0b4d010fd87342c34435a218d9036e83541da159a155a20ad0a8d0a0d90f647f3a34da1f5d1a4d0a2d0a0d0f8684f684e684d684c684b684a4c8bc0eaa1ed794dcd5487353d6b47e0a0ddd18cd08ad088d0ec68433c35f45a101a10da0f6b5cf641a3a3f53045f46b3c4cf56872b41da6897e4d8773d070d0d4aca9d16cd06ad0687838da0cda1b4d068a8316c3afb5a188ae9a1bad8df682e64291abb646634153a3a5f9e90dda19cdcc3731fd6b1f68653415b4143414a668e8086b273c2da4992085a96a61b4123412a4685fb42e9a085a081a081a174edbf237695aa8994b0f6959a897aa61d1ae6856b42a540cea8836a28ce8a2a909d331df44cf3c45c43405637ae69f2aa25ffc14cdf5a5fc532da65d4cb9a08998fea74b5040740b0a05e5f3ef648322a223fc5342f410c5821ae26821aa87127a0a021544af98e99f4641f3502b281f8a868e300d44aba07fa81f3ac532befb6d22b40f95824641a1a07ce813d409ba04d543f7503d140f3de29f1a418ba076e8104b190aad43cb5020e80fd4074a87f640e7f4a03b3ccd81c6a13ad01c280ef4065a03a581c2a133d03754061a034761a06e281bfa027581b6f0576a86b240d1304dd150337405d8ffdbb40c5581a6303d819a40c9d031df4447a8340c05434ba0243cfd42bd7cf7572a020de1ff2908940bfd806ea15a68168a855ea11fd02a21008107a6d2010e6c6551999d66e9818c1cb9185654787561ff6f1301bf0c60e00216a8000526e0c15fd0010753a46c1005ca9326107800130d3258a224099223461cd000062c4001083880013020c005161461aa448608200042a4a22a0042c10412fce8c163870ea81c389e2270b2d1b4548346d20c24192eafe3ec56b5971eebb2e275e13df21c798cbc45de175e175e220f9147c8bbc2fbe349414389ca30636b01c9834286cb5b8262017a4a70326c8228161a162f09ebe1f1ee7876342036293c21bc20bc1dbc385a1f8d8f3686c6846783f7c683c16be3b11942c7f05af0ca2cf1c47820785cba313a31ba303a2cba42dd20ad4f27a8a3a2aba1e3a10bd451d101eaf270617459b8455d11dd9c0e4d778673a143d39de9ca7465ba2cdca2ee082e8cae0cb7880b830ba303a243d379e97ce8e80ce9e6746538475c1819e8b2743874357470ba371c185d9b6e4d57a653a14ba143a1b3d28de94ae8b27422708e3a2cdc175c221a055788a3829b8263824382bbc319c1f9c0e96043886261b06dac0e56852896cbd685bdc1b6b1602c092dd82dd68abd62cbd82df68ab5b23ddac6d8bae06ab06070683836dc1a3a06078743c3c5c0b1e1d07068e8190e0dd78663c3a5e15ee05cd8b8d8127165b43e1a14da1e8e0c8f0d68111c191e1b706438329c182e0c07862b811b81fb6285e0bcd8415b583cb60aebc75661bde0b6d82eb82eb6916564f1d84456900d64a9b08cac239b84fd63fdd846d68f4d64f1582e6c205b85f56313593f360b4b854dc469b183ec16360bfb85fdc35db15cd82c6c16f60a2b841564b7b055d82d6c165608ebc75661a9b078ac1fab851d6407d946168f4d64b7b042582aac1fbb8505c3fab149582d2c173691cdc26261a7b057d82a86582a6c9f21b609bbc7e2b146d820a2582c168c6d6375b058ac1cab829563b1441962cd6c5d0cb15bb647f6862816050b837563dbd836568cd5b22d8a62c1d834768be5625bb058865830768bb56249b0576c99ad0b7bc56eb15bac157bc56ed9c6d8c4d8146d883428343ed5871a67c3a2d2d90cd51d6a9cadd036a896a9742a0e754c05a331d21c815a238d91f6c50668f3b3f5d99a18b229b1e9d9f26c75681e1e5b119b113c786c456c446c763621361f78d0305b0eb58ea644f5a1c6d96cd868a0792a988aa822aa5854435a994d860db436b5104d5307554135d07685b2a16296b63515d046a6fea95dd425689a21558aaa44055311d543154c7da122dacc542cb615aaa12d85eac48602cdb39d40cf6c6434331b18adccf685a6d1da682c6c5e6aa1adcb16024db34115b471a987703cd5401b96ed4a7d4484a6a1672a209aa73aaa8deaa21a4605a3fea97eaa14558bbac490aa84d648635411d543d5d092c6422d5405553f558aaa270a3d818679aa79b48d59a8d40795cba3a281300ea3240595620a0dcd6813100083164000985498068a1ec7de01148002276eb1b0bc369146b228455210473a851422990100000020289a242f347a39e87325fc3f77b5b27aa39bf3f352fddf5755e8de879e1a3d7a55aa7bed8d7b53fe1222de5856a513d136e652e6095e4172650d83aeb411e53f33f4c4a3b05495a13538c44bf6d7098fd8a82bb779d425c8a8a4f28c3050b4cbf6ac24426d6fcdfb5605fcbcfdf9aa1f6820bac9827cecaf1b335aff2c582c486892e74de4ae0a0d91184fa50a28f08db1ca733cca3618da7c66f2253ea0cc4444a3ff1d69f69bf2a581ad7b12f3073d23f3f6eb086684741481a3c4dab4903bf622cbd929673195ddd389f1bd5fbe713b0905ce8232e502d1375c59384dd978f9b8842ba0b6ae2b2302f365e6a672ca4d49c7504787559713d5c427bd1b736ec33ab9d611bf6ecbb1ebd682a7bfa2c4a99c91bb59ace6be7e764b9ba1a58006ccbd22606d8b9bbc284975b3c05954e6d4d95784a83b26c8a7c8e812e6fa4aab4be802dba52c3d80bea0e6efd3cc712b4743415ffd67b54f43cc828dbcf8d678329836fff003567cfdcadb0d3af6143462d3dc44feb9ace262dd1888bba7ebcae4279c1971051b370304aaba18cb40b57960d255ce08340482896460b0b5d7dedf454569050aa7b40a5bc9a7c2152fa15739e82bb3c277bbaa33eeb7b561e55ebc19cc62c8f4143085178b52cd402637b1f3271c395ce4389959882e79a3ac40cbc520526f3bd699d233ff90e52a3357e0c2d58361e62b2cf7d2a50ba9b400ba55e1602bab2f76a5b2b8c1825e991e14283703381904d0eba8ac943abfecc66921d829a12c699a1734f8d520ddd0236b6e13344d011d11ffa7ca740d174927f936005080ba2e8ba0b2a7840be676a789dccbba905f6a4f0a4a1c1e056e68bf4b5e86eb667dd3dee789857ce0706896d130bb8cec6c5ae9b2c5d72bb3a24f9ab44887b378c00e6b391955487444153f703ba0049d991e7c56ae4e51aad0405fd07480d4e16966ee1544191bc8840656a845d50c181af8c716b42d8f5906e2631f198b470e9f80ebd39ef0c33f9e0ba64feab051e4388632401d9b13dcc1cad07138d3922fccc2b1423136ba13493d677bfff32ae95d57f6e78b3d5b6c08869c266794ad176837d6a6f72e37076fd48f9156a494f6c9526fa97f1969b8cc10f04866c3f4e60bb1645fbf421e5af00be8b00b0015d702d1cc3b57c241be0984d7c30d79db51c512f5c8315fd300bc8d0ce7c02f3d2bd1d503c9e8b957c120fe0902efd28d38af5553f447c63eafef1073a69c65732d0916c5a5027852ee526041b82a030de42a04a0e5b730b3b7098872cc1360d6b218903eb7e4b4b2375708a956249368c78838d836a3f4f6b0315f194851a61730c6a91a88b6b3e5e2fccbeecbfb0f338fcdfd4cfe35f032f8d5c29be557034f867f4df8197e35e0bdc5a4622c5b49208e396754db843392919b98d5eb244559648a3077755a80379bc098da9733a4554b10cab8674a7ac43391c8bad894d9bfb2db4ee08c2aff153dc2ec9414c7b29053acca004a735a0c20c54811fc501e0100cf0722a1d20e85cbf42305fceddb714d91d604a629620ca78f38a315edc5fbf94580f646a2206a1ec589ba2b05ece7df39c55056898e0fb8d9655fe24699b99566b11c548a8332c8a9accb00a5702a0630cd2804ede57873fe7610a2591b6018ab65216e65cb31f87bef4a30ea5105705aa960297fa4c8b37c3bee6b1292d115610ce9e42167b4ead1f1f3833fd3fe4d1e8f7ab07979ebc1e4e1a90f339fa71e8c3cde7a61f378ea318e5a6950d52e402471cb14f8a86600b5fd39337d715429442d30ca55ba106611a79d79bb6d48746d402238eb14b8946e80a4df3d1bb1feb3aeb3f8833266fb6a245b292809ec954247b1150295ccb4205410937ac057224258956540947cca137a6b50b88f4ee2a8632b09e550854cea9b724570fa0b43eabaa2288b6d20846ece0bf265519c4bcbe2a472ccb39c1e77b0c64bfc871ab3e52a926d69a8043695a0a3b217824ac254106a3048026ef74ab0ab5445426fca18c3f863ce694a66e35af229504d532dc89a477862ef4d02e6f34b9869d445413dea98417c73ee889398a15536ce2718bc9c6b9662473bd020ebf89ec5ee261a68b81484104a8e4f72b4e24f1cd8de56e34d3627be6e64f8563aea76143563cc5ece8151881bc8c7b137d5d81e47b48f9c3c7680d523ce4b68c3828b795747210a9d1ff82766d2fa3508f9b782e90eb48372ab3f369bb729bd41da2c76030d3bbb7dbfb09380559c47b23e20617d4c757b8a701d35550c727eaceefc7d788ca42d607e296291be2914432bd4acfa0eebbbb4f1d7fcbb1343513f6add682e69d8b543e8a8512c004776c47048fe1d093d7cd6e058ab922606f5043c15f36f0ad644331811c2e3942d09bbada645317722c98f95dc9b184538d09cbff6be6c717055f3244b3c9a1320462b2b8d0c6de5df361bc5a9270b25e11953d1d2bb25b28b61ebf53f4b0f4f51079ecdf343fa61d35b0526e88dc92794cfd84510618743ba58b5f0e3f6f13780ca05b319af79ecc43fb8294bb98817023e15d0b1e6a275c05405ebd03444592c08eb925006057951676e19f7333277386eaec0c9e6d33f9a72a3a3ecc9540190550224b1d69a7d74bac4d0c1c7e06898a3009a4a96e94034e22ee70dac9df1cc2375aadf4effe598666c4ad01051cdd444e4fcc0ec48a5fb58fc81a9838e62a6517a5812e915d1d88ee6c4cfae052c927530cf45d6239617fc47c4e15d321405181c67e07b8d964c06c762f24cd74dad039d23fffffb053e32ec3d96f903dc410116487396095bdf9ccc515844cfbd086cd3247c9438b4b8914e3558505efd6e66ac688302781edd9eca628c71c9d331549892c3529ddf6df47a86ca0344fb33542356fa1063ee94c9096c1251e73d5b74c5eb72269a5827932fcfdba39d03528e7571c04fd80db675b552b10f107883a69186d0191903e6e2d171ca77b2fb8c30a1e2f6ead21f428aef931c061927e080d8876254ce29bb714477da280cb0176cea7bb60c8c1c5da21f9d7196a55ad4850335d418d59cca8082bc834c62b42da877196bebcdde6650a677600a0bfb35745c042c1ae538012b60f9dcb1e8b6a24ce3ee5f038d81e6c27f90ad1ea782655e93e8f1f2945d996462110d089fa496f982a0fbf2fdd24a79f8600b24500c392ea624ce8b8e73dea8863a17fe603b4763d2b6b28f9486d18719abae705ee86affb4f944fa3e8ce97c6d6f6ba71b4a08f497b178b19aedadcd36a6106dfcad6cd2702cab9ccb68b97953c45b1d2d6fbfc5167be19f7694a2f3a3e32c921a8e07a41767a525b60e940f32716d00e43a34fd6f7f1d0ebd6df0f4622eceee1e30eaf5c311e5a1c3e6f3cc49a337784b1bbde842c48f37694903399b988473429601c70fc979c470f2ef391f6f14e4533dbf088335985d7cae10c3782dbb712dae5ddb632c1005a1dd33d51e0145deffd80c1a0756fcc18073582bad653420401651e9e6c32a182a6ac20745038faaba19b3ae712f6e8bc43589648703b71107e0be88724992cf4214b73b93daee418b280aec28833b9332ebcd6ee08d943edc6c0f1687d40f28d9ad623d808d3fa6d88519a1d110d361ce0fcc04131be1608b2bc9de1a9e6e7fe3999f537a5b6cc16db818a865a469cee948b9cd1c9093932258fbb13e313c31227e8134a5f4d91599daaae48798b588b0ced6dfb41d5e118e9a91d5b59d07c2d706607c29aef5d4b9815d0d34752c8fbdaa88db1781bfc7524de20279e021a32d1108c50b80a99550954b1fc0ae5b13d41f325d3ed5cba07794749286e41618cf3b6a6ea8a677c78c8a91ba029f5eece1483b08e488d9741756e07b4154b998960b0326f838f620a331bdf2fa1e00b8db87888af7788fe7a2af691a74f8bcdb7e82c8060b94ce3bf92c7f3b5e8acb1afb42cf1d3b440422288c228205caaec3100f071ef26f31b888b396567739acb294b854fe40b4d02f1ab6dfd285d6e21368842503cc39acc89208ee57490684dd5d183b0ca6d7cc481f3506c274c479bd0a05d7f9b66c61cb5695a32e05b36e32dde0bad536426fc4829d2897f8aad9e0486de8bc4ff7809eafeac9277e0b807d19f698e773df18f8404b1f08690d5cd7fecb8e00342b66549bfef0636d3ee8cb3838c36a6950e896a21db93634571bad2cd3a3730a27f8294c448231147326735b1e6211d36a9e576b9bb7b9d55a59e7ebb925f8007f31004db90d5916542139ec5444f7223ca21252b45a84ce3af20791ca4c389288b4250f505837e5c7acb4f57dd7142b5e107c2ff87470d2478418c932965bdcbc431b07009468630b92f51b2fb1cc913e323e0db747867a65f15551a5ba862d14b9e56dc66e5fbc6293fd50f289ed6f5c23a3adbc21c398c1682b0bb44a2f20b5694b0b8074349886c65d42188c8a1c40334f3a3cc12f5f77bf7fd0e10668006a2ec7e8383e44edc2e35da0c342380fef03ef524ab0008d754c4e66f94e5dfd7215608e582506d55f1f379e295b1683c688279785c0c39fcd9647516fe4fb1767bddf2280eca13de0e2802063b34660f855e383156b6fb98c32c379beb1177950696512f7d1c5f138000caee9fc2efd54fbef806a5913157f5cf17655a2f7030a0673415828a0124c0b6accfc29f13120ab4900a41d6af5559b53149f3a0abd1812d179a9d83f57b52505f4130ed3914b45b4f674d0d3f49935f232f177d0224dee5fc89d65f3347a3fc53296fe208e7c324fb8b768af30f8736a2361f80879e0ae3ceac51ab3a952490dc3f9a521ceb318d71eade1abe4e11743698ee3889b020209f7caa5ebf05536f3344a9a6d4a311a40136724e362a2a6a827c414de786e3bd447df5b12aaeb3aca9c1c402c5f96199d2c13268b04b04dabc3660fe56a943cde2fbdb7db4f364611141b11d1198487aa05e17bb91af1efb8dc0db0d59bfa61759876b732d4c47475876fb9cfa940c4d209cbc639a5a1c7f0a1c0024703b4b8e9109cc5f8f0fc069f2ac204febba70f1b82e0ab2a26cd294509b899496f219c2238fb01a3e5d3cae7dfca76f0159fd5c9b98cff81a6e8ffd47ad6eecb786d098cfc22128f48d4277ef203a54852468217bda2bc83d347e74a414dd391cd3b5a7e3f5378eb6582e7e1ccfc50781111b66e523b8af5789f4a9388fbe21a8443254c4a1f8952f2b9cf1707a49099aca41d5dae7f2399900c310129aee9bd251347324826d700025f58bc706048db6411d01d848480a55c275253448489e8abb469b15a661742cd039a46f1d4bfcdec9a24c554498278d73638c06c55d3cff6cb122537a21c85ec941213ce08c388f83202689bb803726f52812863455a1ed15c0e038ee32e4561892f2ea1caa4d0ff86c99d5f1e1a5d15dfccac637b9ecd9fe84a79b7c0143879e6f4750657a46fb12e35c7d28e82d7317f13007181bafcf31763ce9a38d2047e09b210273eba9493be1597d5148b6dd5a804ad8da75e029de2dabbde706aa88a83c47d4bac53a1562ad89cb42345ec14270fecbab9a5488f1b3716283aa0b1ee1c0f1fd29d2fe77bd4bc514cc9dc195a4bd6e592aa530072ddfef5cea2c689bff4d796a9d906a2404d6f7f8a1f0466da3223934910b25e2d80957f3b8d874539056c2d0bd27099846771e761e820b63b3b898f64c03b8371dc3dba55a7d8bbc746a015ec77432a855495994e280f6734e3bc910ac0e43f8c6c4133d9c8d0715162f54d9845102f53227f2d61b010c7ad8f282fe33d65ba88c7327edc3b52e8d1da00c7d337b72447de193a87c261f4ee6757c5c949992778cc7825c968983cc2261efb6799e548714438740f17a9886390ee00295d7e41d5fa0bc8b934ee9f3a5ebd2b3215bbbc24742d8f324213dadd51ec9d96c890e41cec0ff7fbaeaecd8de5183c06a50b26f85488dad195071332e78ce395cec0c07a64dc921f592876a9bfeb9f13919b6b7320918a15d36a3b86aaeeae257591a71aa2f9c4713615ac6f18acba70827fd396145db167d1b1b8bb0b837562526fa708b8f5eb362780065d8c43d2d8ce2ce135a548303235915778ac63a06404832a0720f4b76a55e7a50bf394d1c8abb50a6454c8a7db581f7ad27999cd459984c9360442b4962561f394167274c7429919e590b2b13383bfff4239b212f5137881b8e0f899982842f2894023d4a12f40b23073bc3b42d6c6d06c2bf3110ac2aaa0f9ee26f6ea578bbd60b3546fc538003453ce5aab07626c2fb34e447aa2b77a2d90983b22238d5faf37be71cd981db680ac1859d92a32c5e76db550c0101d31682904e93da5da2aa6b3ea7c17fcbae637b5ad17174bc26dd0723eb2385e6007c2b5a346281e843aa7d0669ed2ffa5c5d20b4a9cf083e9be8482aef601145638783de6c8cb55239e8e2e56d71fe3b5558a21809349fec29e6d318fe08687170bedd5c3030558173d23474d1d065ea08276b689ed8e33c17728022af10020834037dc34a46467c3ba16ccbd405b282fa7da3eafedbf1197e88c8a6489ad9258d351e27e31908f15ed7aa4540f024ecab2b8971228905968ce7f60b74a6f54fecca03b38b1520d6d17d90151fff85527266bef47dfe25dfae387fd8bbfa518d37646984d9693095f31d90be25d0f812a8469804a04f91561f97da2926112591bab44976796738fff6d2018eb8e3259c02874f5ae10e0b689ff74c4fe192723b7d8157d971a5efaaf7d2d24c8260525a5cc36125686508a572c859ee5ff903b29e4d1143a87e3ec59130bdac18ff747bdb02ed0f2a80a565e23e5ce3e8f6338ca6ad896e7450f70bc4b79c20228a62d61c8707cf6726b579b8c66c12ec0f03b64a094f9830b129a7837e969f536cad0001aa5b23a5a40794a12324fa090cd0b5934440510e834fb7b565b3ec7c6261811b6b2423e98bdffe3e010c3ba138c809459b19b9b70357dd47c764bc584ce5fd4d5fef21e689de25525ccd77ca5e5dd829846fd97e991db079869f5127e5bbbd22f90d0ac714d194143a373c7a1017b6cb0c01eb197b07e98c4ffa074135076e0aef29013eb9f3d0d53bf44aa368ac5b8d48154fde74c84104379990a67a5cd893a4f409b1ea8f2f0bc056c8754c9b7409d655d62832e2d69ba4321003e4a3072d968f22fe7a5dde8e5558105b0b0dd44a6ef4509091d9f33c12d9d980a9159abfcc0662133d97409a80f687fd17855e2bd0e3beb8c525da0a2213569f71a72088676b094954a8b5d945a17d8bcc8205b6a6b80afe3447e82e9d7f7ff04b873ed473df6b376bc89cd26dd8316e4e1627ff7de053e1d0d9ccacb4c276d49350ae3992ada2c09f44a79d1f139b75873eee784a4d7d901e071a607032402c08a2183b1070ddb80a682823cf12febff35bc54089830d8e84a49c326db64da812e7f622355a49469920b99148f11a01ccd3328234ad49a9166d717e1fe24096d1c906903ad2a5e292b7715a14aa9495007064a6bed0024989e9a67f17fa390bad90b16af3711ed5fa77f9e7c892d3a72e866357674bc6c5a43168c0268df9558c16c7132ee12b8f6ac7d1f25299d27f2fc313da49fd33594072c4b9e0783ad5842ccb8da2e4cc68cf149b108015a0a585ce287c54db36b496fa56a8e320ec47d3072de69e0e3b1fcf6dd8f0dc81d17ad63b8ca5a1abb6bd708715cf85351115a126c129abc2643d24eb563805e6cae22b29365c1900e6b6a5dff071e0cfe751067906484591530495b06d29d2f18e7973eb00027a7626d9f548e008586aeea0d64003476b106454a36215d557e39a24a5c708093217ab5d4b3b9305590d5749c3623e3c7692553119dde7a74534f0763b875737e44772902315f2274de6ac1fb30b03f7470eb3df2085a94d5ea1bd21ae3c9f43f93747394f7c13a8ba9c81086e8a5e2f03f162e4d600a5a261dd02252427992a9170e205706a5ac1d1a14a34c404316288cb0eba480442aac523149630a46f189c064b19384e367a44ae20a17298bbd1912ae07cbc9f259169c3825bd14ec5fda5ae3a82f1d798d8e8661db4e956a066b29446d8480da7bb7446f6fa5d763c1302367e9c379f389bb873abdc6e156845c1fed4c7ceb957a0f32feb269c3384734979917852b45ba79abaa128f723d4c36bb3c1565bfcb99ed0f6a80713e3e8efd443e0fcae0e5c36ead0ebb144acf51df90fa0c529f02b2a919027e7ab9e49f863aea78da1300fc34b6ef277691936455455991f58d5c01953b78f154902f3218b0e07193952cac5051c05035e531d6eae687875f5b6e897c4e97c2abdad3c51980e17b7aee65ba02456ed810605860fb7f9ce9d9774f074a6bedbe98753ff6c9af287b40b1d38612d6446526339ba9692c94a2d31535cd0c21e22c00b1e929e2e09751216d500a09a0c2da8f01c9c2f535a313ba93abd513a22ac3662f4d61cee18f254c4d48f2ea8b00d833c471eccbae255d5f121d36f142df3bcf60006d1e9f16a18b955b19e44fecdbd80909f49d5c1d091a698dddda01f6c8c8ffcb4d422b0070fa0c4b43856d041b65fcc4447e5046890c01ca1e6860ed1d460e19c5dc0a6b154e8d99515242f56c702d6fa30a92dc406ca4f8917f7e0510cf21072a2a1c8b30c1f14aebf1c5cb627998f05eb729a8c0cd46b5c8ba3cdfd4b525b11f482d09e774262b1900ffa11983e5f545190741a46d4d96a5c24517512032636a18f32557849554d346a58624efcd574682e22bafb362961cd308b681c556886c6b406cdb83c17262d6481a892f96597df637f93d43d9242d895c0e44cc1a34f5a1e81c8ee41c3db63a0518e75d4c80307674c6cb29c7b3278d1ff8497b9c38a6bdcf259dbe0ec9bfbd6d8a268889c202dfd0d57dbcb9831f4ec85651eabefca0e1b2bb7ecd229a42225c3930bb6a806eb92211ff8e3dca364ce86733443ff7fc8e2789100734ca180c4642dc74a5217c27065e04b06c4082764ce2e1a8bd5f8113f3bea97fc42855aaf2af284954cd14f2c18cfd9cc21b9fa6509b583c014045318811ac7d8d855068ea0da11259942fda7a7c6c803ac9d6bb57e86e57b6f15b839cf4c609e3b11d807f9d5e7c80665e526c1f8f510a830a9cfcb6a4ca35b7313703c33d315865cf7cef6e03b776551a1ae6a15df83882b4b0774cb6ae407c2955f72693e3a3198b6129785db6ab4ffb990085c4bb3c411a1abc0edbf402	\\x01f8eebbef05f9a30528b52ffda0f95101007d3d062edaccb82b501028a5e974721df0bbe0505a8cfa01c4208210680df5b1ea947df499aa0b0643c9e1c028859f650341d8846d6d1f88c32812e29572f8ee27b540224fe3f5ec42555645dd854d44444484ecbda59429a5d62fe2296d28f7cd7d438201d7cd7593df34e0beddb7a6046e9bdbe6b5625c36978d97c5b86bee1a9f6ac05573d5785604ae0a57051230aedb754bc00837cd4d93cf1a70d15c347ed5807be69ef138085c33d78c8f41e096b96530d6036edb6dc3750fb8642e99091c70d92edb5b35e08eb9637cae0177edaebd5303ae982bc6f31a70d5ae9aa38171c3dc30fe05e382b9606ec0b85fee1707b3c14dbb69feb6c1f572bdbcd50817eda2f990116e97dbc5dd46b85c2e97148d0877cbdd92d75edcb37b96d5bcb85aae96c7a2806b76cd521f2f6e0a37855753c02dbb65c3b31537cbcd3244b3e262b95886622bee957bc5e9c125bb64390f07d7cab582a538b8556e957fe2e0a2705150a75edcb13b76db1470a95c2affa5802b76c59e8d0777ca9de25e09b86137cca51270a55c292ee7c105bb6068150f6e941bc5ab30e07eddaf940e0117ca85e26a1e5cafeba52261719fdc273eb415b7eb765dbc0dae93eb84440897eb720daf38b827dc132a30ba4d6e93ded30697c965d2fb8380bb75b7be8a0777c95de24338b85a576bc68babe42ab980c5c1cdba59f92ec64d72937c9071915c24b86a836bc23561c4022ed6c542a558dc23f7c893b1b857f72a6f6d708d5c2379aac5b5ba562540b8456e91a742c0adba5597ed834be41231a1803be40e51b7625c21574866b3e2525daa0b501cdc2037c8937570815c209ed6e2feb83f82532fae8feb03c8e6c5ed717b60e0c19dba53243cb83c2e8f0b6a38b85257ea021d0777c7dd41f4e2e046dd28213c0eae8eabe382200e2ed485ba7160dc1c37c77552c07dba4fa9560717c7c571a912709dae5388173fe8070591bc78412f2868f5e25bf816fc4d8b0ff48152340e1ed003ba4d3af8bccf43b93a78169e053c8580fff37f6e1802decffb49e33678bcc77b352b7e855fe1e8e2effe0e68c5c1f7f93e1468f1766f37018be7f37cd230165ff775299215bfe7f7dcae0d9eeee9d2b20d5ecfebe99939c0e7f93c778e068fe7f1e02a0d7eeee730180dfecedf51f31ce0e55eae077680b7f37632d9013eeee3b2a0037c9daf83bf0ef0700f875a1de0e93c1d9ce7003fe7e77c9303bc9c97f32333c0c7f938be30033c9c8793bd0cf06ffecdcb19e0ddbc1b9732c0bffd1b108d01becdb7f15565f06c9e8d505906bfe6d75ca0c3e0d5bc9a0b6a3078155e850f0578b777f3e165f0693ecd5711e0d13c1a21280cfecc9f01cec1e0cdbc191c86c197f932570c836ffbb68c058327f3647a73183cdbb369c8cae0c7fc18a35a06bff66b435119bc9817b3c12b83577b35342e830ff3618273183c9807e35119fc97ff629ccae0d33ead1885c17b792fc2290c1eedd18a78197c97eff275183c97e792a932f82dbfa5435b067ff6671dac32782dafc50361f0666ff679187c0a9fc28f0b065ff665ce96c167f92c1c8064f0581ecb07a70cfeca5ff1f095c1933d9907ad0cdeca5b216261f055beca06023c0a8f0208aa0c7eecc75236193c95a7e2813278b11703b2c9e0a7fc14e357061ff661c6b10c5eca4bf9c02683077bb00f5b197c948f22242883fffaaf0e70193c9487226495c17bbd17d029837ff24f86b430f8aeefc29085c13b7927272e78aee7723c157fc29fe05d03f826dfe4ca5df04c9e490feb82dffaadab76c12ff9253d2c17bcd66b7dd905afe495a856177cd6675da90b3ec92771b10b1ec92351bf2e7813de8477bae0b11eebde5df047fec81016157ff55710d0a978236f44439d8ab77aab0e4e2abec817311147c5577d95daa6e2893c11a23a153fe487a84354bc901732224fc5533dd52f4dc507f92018a6543c900752c24ac5fff81f1fac54bc8ff741f4a6e27b7c0f126c2a7eeaa73ccca9781ecf2304948a977a290e512a7ec7efd840a7e2a33eea97a7e275bc0e629e8a877aa8a09b8acff13980612afee99f889c543c8ec7b1414dc53bbd531a48850ff24122dea870412e28449c0a6fc15b48cb5478200f943651e1801c1008302a3ccff3227852e12c380b18d4a8f03ffea7e8a5c2fdb89f08ce54389ee391b053e12bf80a12fc51e1777ee7a352e17dbc4f1a4785dbb99d07362a9c8ff3d9e0a5c2ebbc6e830f15bec7f7808853e1744e2701990ad7e37a1c8853e1793ccf882c158ec7f1682853e1733e07a24b85dff13b18b654b89ccb61c0a2c2edb81d0f5c2a3ccee3d43c155ec7ebf4c454389cc3bd950aa7e374ee9b0a9fe3735e4e85cb71399ea5c2e3789ccc4585c37138394c85bff137f94985bb713704b0c0dffc6d0202f036dec6bd04e06c9ccdb1025fe36bbcac0257e36a5c2d00ae82ab70f352b89bbbe1af149ec6d3dc21291c8da3f92a29fc8c9f41dd2870336ea6c4045ec6cbac98c0dbbcad02144ec6c9b440e16cce16020a1fe363d238475ff3351f7274312ea68397bb9aab3d98041ec6c35c361238180773cb24f02ffe054b49e0699ee64323817b712fcf45024773b4d48c04dec5bba06b123817e7924e49e05b7ccbf08f047ee667c637095c8b6b19a649e0666ee66f00e029780a8e05005ee665590d009ec5b3dc29003816c792ba01c0aff8157793c0c99cccd924702b6ea502117815aff2232b72141c052054918ff918aa56e4549c4a10abc8c55c0c3856e4537c0ad1acc8c33c6c5857e4525c0a31aac8c11c6cc8a6c8a378940f6a4ef8977f15ad8a1c8a4379b722f772af9c07813ff127463325bccbbb8c6925dc893b41a520702ee7fa6141e027f8093d3408bc8937c95c269c8933c162267ccbb75220267c892f41f34cb8966b5d24265c892bb962263ccbb3ae20139ec493e02b138ec491a06b26dc043721680581633916700c023fe2477e7910f8955fdd2126dc881bf1d141e0566ea5e241e045bcc80a135ee555c138089c881319b241e0437c88af9570212ee46241e0544e95df20f0201e246341e0401c08d1aa84fff01fd9ad84fb701fcfa684f7f01e184d099ff2a90c55c279380f629e122ee5524533257c87ef08fa28e1511e45242be13a5c478a57c2a11cea5e3de0393c870424fcc99f52360e380ec791da39e04eee14bc1bb1810d00f38cd080061c6a440632909a79c000063297870b5c600317112594d0c30ad1d4148110376e00dd3cd8b031ecf250a306b1cc03139350ce43db8600e2f9ec71f1e074f6ac3c58c002c03f1e9a4da2371e98cc8be5c3726984f3b0b4f45e1e94caa1340f34681099f150810abc548764d29f3a28293d170e4949994a031252a6dbc0b2e8d786a3a3fca40189c4581a66ccf0d965585761060a50006845440209c426441398c0b00a910424e050182210013fc3000108e4baa1073ce082da90031c70ef2e34a00198ecc20823b8949008223816210630c0680c21046f523432fa27a20c19776eb88005e02d210820a059c20f3ec8818431626024420f3cb871843060a455840a5080aa264c40025227e18b17ee14eca08365100108702c41172e5e2bc801073f27d8a2c55b0159b0b860802b567893df061bb8d84f030dbccc7780036427d50006c85ebd0214c0b7a6128000be3035830cb0560f030c5eaa378001dc3cbd0b2e50eb7c2a54e4299f0516a06c7c0210c05bf92aa8e0a57c010880dac49722c5a5f25140c1afa9134ca0625151a0c871eaf1a8e2a90000c035a34a208107522388200b524f9ce8cda94545b8ae67c24406d28300829f945aa2c42f4c7de08104a4244800eddc01072e5d1e31c2b9a022445c78424384182a434180f8a9fce1c36b650f1e2e56eed001bfc91c38dca7bc61c33dcb1a347c9e9c21430f0b1311f5cc30060c3f373c34e4cbc3172ef8c06021a11e1e361a7d5cb858f4344c24de303c1c7e16160a51a90f06097081407f737fbf07bccff780dbeb29afaaf67c7c9aaa788fa23e1f9f33de7a8c2fd9dfeb48feff02167717c00403a80089449a6000160c601580050398c0020b52b0290640c13a410066ac154c805481a42200332e9831000198004093a9f4fcf5b3d1727a27272766d2f106ab6cb6ad120ab66d9a310133e9780152cb84e2820bcc240b28406a9930b4acb2c84c3a029949477629d90a9949c72772c9848462889974fc80646fb0282e106560269580020433e96864261d856c3887cca4a392c96c0283cca46373fd31938e4666d2916d994c1698b1c4b42cb64ee6b30414ad93d93a994f60d3726d9dcc6709189e289e2c32a97c0a99494724a6b3d964975824ab649f6c09c9e792725d26259f4824d04032952c09cca4234b6345622e496097922d06b6067369895d22722a914b6c8a003457242426093496abb34dce58269b4f12682099ca24e59ab484829974643e9b3430938ecb5509b92eb14f2267138969c60c1b4b4a6d7206320943d2da5c42c14c3aa6485ad976c9b2ce24129650b4c9194b2c6be3894c42623a9b4bac127245b2c81529a95c2667aced52d3938693690399845c9bc8a4e6ca2a2d2daded73b9369f4bc8e4726d6660261d9398ce268a1b6bbb6c7a0e356fb04933500831938e4466d29182e70ca6968842b801c550d3d8a4c1642a859849edda3edbb57da278327d29d866b289e2c9240e59651209c593493c5a59270a2266d2b10333e9f85caecef60233e9d83693cef668c9c41c62261d859849472333e94803c97c3693285a761964261d6f249fcc26094748285a763964261d5b7689a26597bea3e5ea44a1d4ae4b452233e998c454a2506ad7a51f33e9b84cae4b2884cca42333898299545120974d4f0c6cd2d92a3d572514c865d3936d93caa752bb2eb1cf248bc46c5714cca4e30de68ca395d9227548aecc160989d9aecca4a3725d4a22d923141c969e2b0a141330938e24cc584221c44c3a1e2d57270a66d211c9542ad725144566d2b1c9c4742655600104cca4e3b3b92e31938ecd75899974649533d616c5b3b92e7d60261d5130938ecf0adc482e993630938e37d89669490333e9488252c96cde482e9948384242a154329b194830938e209849471699543e89cca4235b23d9aecbe48cb5d9d4a248ce582f30938e4a2dbb3693964d2166d2914d5a979228d8a475292964261d954ea60bed92896c958698491a9849470ecca42372c984c422974c14c865d393f864266960261d530400e944a21062261d8998494765b26572b2474b2667fb649b4d2dfbacc00c66b2b90e9396c9232713c9262d5767eb64369b4c4fa7935d3a995ad679833d5a26d9764db6cbb57d2e934d261a4ca6b25d6a9f4ea6d3c91a9b4dad9199745422d92314cb64ab4c32cd70366fb04f144fb6d9f46c97ec128a27db6c6a952b919974a481649590289e6cb3a9c84c3a2e99c936f96436512c591accf64899649ac14c7ab247cc250a278b81997474a2483a32938e4eb675329b4bc92166d291992444c44c3ab24ccab5068a0bcca4230de56a43c84c3ab24d26f23964261ddbe78aa27dae2898494166d21145bb841464261ddb65d2d944d12e210199494726d232c9369b5a14caa51bcaa51b28944b378498494714caa51b1996ecd2ca3adb270a2266d251a9655a934c4f129cac523389e4f06493d6e7935d62261d0340c153d9924082997474b2359cecb35db2492592840fcca4e372c944a2782adb673389642c32938eebd389627d3a53a4a841c11349a389627d3a2160261ddb7589e20166d271e9790299848299747cb2c82573490200904928969049cca4e3d27325a10433e9f8645714239849472233e9886246525942335942128a66b284a4216612096d72060966d2913d622249f8c04c3a1ea160db5589a401898299747cb26d131212d30c144fb66d9a3164261d994924a61928984924a619c267328975a260261d9d28869ec70a2c385a5a49587aae285ebc6061b4c133090076698d71a464932e8e92ca55040cd82326b269c904c2f1d9322535db56c982a3a375c511abd4262d591815a4689749061c1d6dc0b64d3350dc4091e4641e9396ab929984c2c93c5ab2353a482a571132242d93ced668f90204bb6492c11e31916c8be305446cbb26319d4e26a3e78ba3051420b54c283438d9669301cf1747f688894c2e9986cf192b92a924aeedbae464b24bc9108eec52b2c5a054ae2c58a4f5894139636d974967b3c3d13289b48182a389126cd272954143b9daa0a15c6d70609b4d21b0ed7a9454ae359649675304bb4c2ad96612842533d922974c2ed823660c12cbe4aac4e28123259b7411628452b9b248726ea05c6bb0c722b65ddbe707368413268e229eec3209836d934e1b0e4cc0b649a70da59265c1b6edbae464223d9d2c12db821943e9c9a4442a01e284091b33d616457b836d8f56d6096cd7766d9f48ca7689440ab26dd239820546c72771d8aead113346cb1a1dad2cd0c62a43887d32952c822c32a934e2b0c474ba70b620b06dd38aa3861012c84008259339234493b35d72f04c4ac0020a201062c93a8f944925e4891037d896c903a6252593b922c4d1ca1e6520810c64a00021d823e6f2885c363d51dc1e2f944ce68a13268e2890cba667061a48260c19c7a21b6ccbe4c108328696c9261308c49645c0b148c96482c06c712c6291cb0f86c6e6ba6493886d52d9345a26990900de608f962f82cf65726d9744d6b93697982c863698cea40f36984e041c8b9cec9132c9b4e28489e39388890143108c2bb37d011402b64ee653d83a994f63eb641a1d5b27f3d95b9f1638325b32936db275aecdb3e6128bd6c9345a3293ad937d2e934912c8408822b6d91402db6c0ae1c904c1a8c884933d727ed0b26c93897c2a99cc19212490c0448a00b4cb24538822134ef6c8c9cc806d36855064826d3685904403841019b04d26d2e844882213ed9275ae20b04b6b8c10191499387a1122032593392344918910170891bc6724908110219e3432609994ab08c710358e4be6b302170891b44c3a5b23a53639c292f9ac800420805c32b9689d4ca3e3934526954f8f62b63822319dcd260a0f66d8a04048e9028969c50c1bc625530aa672c924547aae4a6cb3a93d629b4ded0d76796c954a26a4964d6a72b62bd268b9368d9821385924b64593b37db2689334925aa30f848ed827d39201cfa6e792d964591b44041c2dd9e69389d96a586a32db67cbd24032cda0d13e8b4db67dae4bac91529b1ce148e9648ec02a85d03ad7d6c333c9b98152996c3e972bd2a8658d2eb049cb55c6726d3e9fab12c996907c1e9f1c982ddb36cd609149e5d303e5ba4c4a0e6920d7f6496399742a51205403c93a672c2f30935a24ab649f2c0d27d306bbb43a91962bf2494403c954ce58aec8e7726d1a2d57e493a854ae4b4648b602333e58aec8a791adb13e976c0d0e682099ca156c8df5c9a165932cb06472ba405a8d964c18da23db6c6a9d436c09c96793e968c9c4742eb135984b4ae58a5c269d6b8da395751e2d572710c9542a575699445a7a6e70e148c9269b904c67d383e40d0e944a663304cba45c6b209b175826e55a636dd723e41209349c6b5388f4c10df668f9824d5a9b4d2696c66a836d994ba3d2735572b2ed32a94c2e9fab8b0b34906bfb240e2199cea60d76b93a9dab0d7649b4f1c206bb649b4c245339e38252c96cb6ec7229d93297eb924803b9b64fd6c95caac002a5e7aab4c42eb134964c4a2c9a2bdb01338653895c62973a28952b726945cb643a6938896ccb2ad92367dbacc082f6b92291d074b6cff6b92291b02185b37d6ea8c0020d2902d03e57241228783e5924726daeed0d36c63219c20511cb1569b45c914f660ca5725d324a72ae3092904ca5b2a9c944b2c8a4f2894c2a9f45a5725d7a92d05c979aeb124b63b92a21591aeb12f1f95c952c966bd388a5b12e256b1cad4b48a652b97aa041e9c9a474410212d309c2d27295a1d42647a081642a2fa4a081642a6920994a20bb4cb64c4c2713014b6cfb6c327a2635588065912b52f268653b60c6306aaeac1207a40fd625ebdca0b9b24a3698ce6213eb342e9170c42a219fcae6d28b235609f9640a39d91a4c24eb642e91d06426d170ae4de1046df206cb9cb1b6c921ab845c597870b45c97d816cb0f683c570f5820a065938a4d4c67fb648f929accf6894c1ab648b602339836d8250de7ba844c6a9f6c7b0c2100ad736d8d86ac92e98855421a1d2999984a461f9ecb6400904b2615c82513d271c95c325bd070ae1e2093621095eb92996c91abd3c532b93a5b0c3bd070ae1e24ada0000392a9546e804c1a6a32b134561b37d8f606db06d756c91e359fc82513925093b35db24726d2f20572c984b4366f70a05c93ad73058106729dc1225767084da41019405042ae1c389948243459d6c67308b964423a5a26918e964924a5725d3242aecef606db266fb0ecb0c9b2368cdae411eb64d13e93cfe7062d92e9883dda4003b9b6cfa6261319428d2513c92293ca670835964c630516845063c9a4a00692752e5725e272453e9398ed7345667832b56bfb4c7aaec825f6b95c9143434f27ab54aec826e5f203a4d3c80982934d3a9deb0a1a4aa619ed329942c96412db255b83a581642a9b2c6b639834a36d2eb1ac1304e4b2e9428a172938689decf379833d5abe5897acd3b8b4c16cb14c4a2a8becd2ea446a9f4c15385a859eac92e988e9015b23d92257e4ea0c811983a8b9b4125350d0b249c72224a615336c0c39d0de6097ed06c9659229c3919389649dc7a2a5d599c46c9fc90ed8a5647b74b41e8bdab5355a623d783669708a0840054d96b5f13c163559d6c6b34373f58006726d8d5a36e958c42ead4e241aed930692a95cc13e59a7d29389a8c96c1e8b5ad668b9369fac33c96401e4064dceb64d2e93cbb5f95c323953b025249debd212d313c9542a9396ab8c76896c329bc7a2679b5cc126ad4d10cb0f42b0494bb6c68a7cb24ac895053384a4e52a630336696db6ec936949a95c978c9e6d72459301481f3cd966536b825542ae2c904ca57203a53289c43a6fb047cb171598c1bcc11e2d5fb035984b219e6d72050de7ea01bb4c2a972fdae432f96c932b9a2bdb818736b94cb2cf75c6b168b9369f43cea3a30dd6763d62954c47cc0fcfe5da346ad9a786e5da346a6fb0cbe5da346a93cba486e5da34625927d2726d1a2dd7a69107cd95555a52229b582cb11e964c3698cea40ccbb569c42a2157e4b148b93adb258b5c526ea054269158678626cbda3072325d886059a78bf606bbdcc026395718ac1272452e7568329bc7221ac8b57d222931349b42609533d61066ac6dd24391933d5a266d2c19c02e93ca65f24305667cd0b2086872b6c7221a4ee608c824079c6c5252d2d992e8a04d2e25613439994becd2042f942b1301cd95550200ab9cb12e974c328e9649240a9c2c0d2773041608485a26dbe43a8293552a99ce76c9649102c9542a376872b6c7a275c93a3778b6c915c8241048a652b9de482269609f2bab649dc7a267bbb646cd95eda05db2ed33f95c329125966bd3c88311ad736d9f444e16896d814c2ed72609274c1c390cb14b2667fb5c268f45ce639153c49309c20876c9244309d9ae1e1c8bdae7f2c50913c71b6bbb6c7aa2008114b64f260f8cc226db3e312821db75c9b9b24a2492a9541e1dadc72276995442ae4b434db67d1e8b5aa6e632d9269f49118e944c4ca5a7d293a9792c4ace205ad1e46c3db0cc231ac8d5d9d240ae33363c592564bb7aa054ae1c94ca0d8e964917c7a2e60d36899571c2c4b179834d629d1f6a34ad4ee7064436d81824b048eb73c97421046608ce36c82257a4174d6d73890366bb7cc13229571158e48af482c4daae2d8658e48ac4010de4da6c9d6b6b74838db194c4ca6086404c62652c319d2edaa5b1656236ad30904b2624e7316955220d8f96491ac7a45589b4c42a59609352b98ad0d46422874ae58a6486c0369b42485a269ded8596355a628a41b4814d5aae329aab07188e96490524633c5fdc608f962f84965825074ae5cac27974b4c1916552ae221825908110451cb4ceb5350a21811386070d58924006421439994e271b42820bda65924902103011a2c8447b830d41b92a3d9dab07215ed86063fc58645269c4d2583d288a4042fa806d36b5cc109c6d130353a9653df0804c1ead49e72ac27329f48203bbb4c6685a71a464932e3a2cb14a0e86363816b1cda6d6e9816552ae2264686fb031889a580534570f4e9838b6485689c43a312c93cc0a2c93cc041c95dab5c92a93482894dab56954b2ca196bcb84646f7070b44c2261783a996d33e9443ed916ec93a94466506a5710683099308847cb756989c962c8369320389dec91860d474b2c4e983822d91b2c8a27f3823189a964c668d7f6797c3281ac32e9c206bb3c3e99be2793d8aeadd1f1c94cd9661284e39399b24fa61289c43e994a164f26b1c93e9d2b08c62627cbb48063110c190c3861e2a87432a168d9e50567876713ab80a4657289896c329de0c083171e1cadac8c96e96cb637d81645cb2e4b1cadac8c23160504abd386118c105ae7da1a1d8b4e9838b64fb66db6ad128a01b4ec538393552ed967f0b94cae4bac8ca623e60a67fb64992c70218493e97472b05c3259d040b24a0e388f8e3650aec8e492b95c911864801042081db0359cacd111b96472e1649547cbb5830f6c9b74da507a269749a411ce0d6ccb74da68329930d836e9b4214204fb5c329bcf12259a4c2318211c1dad472b2ba37d269f4eb6d96145eb5cdbe789a3959571b464623a936820d7190f1cadac8ca465f268c982d03a9933d6e5928984e0e8683d163140068ce5928964dbb5356ad91a4ef68961b964d2583229213d2c918e964c6488a39595f141b92e9392462e3ee0a0e98839e388a58164c2385a592787a623e68ce592c982551ebd6899406872b6249cac736db2ce660a27d3458b64974b261200cda43384a3251353c6b1a875329bcfe5ea0c0144fb64992cc0cad070b4649f44cc23160118982d8e45ed924d2a599c30716cb6ad128a965d0eb54e2608ed93d9c132c94cc0b1659744b64d3a47307668e1a265976dd2394291c372c944125b2626bb940ce158f4c10913c7965d62580adbe58b60310016b4cb17c7a2104b0c01b0609981820010b5cb17431558d0ae4ca58b63d1d172958142a95d973424316128219deb51a95d9780494c1847a5765d5259a49389f924b2359cecf3b84cae4bbea7933d72328fcbe4baf43b5a99ca9e0a0b04504100522c93ebd2f0c8b9229fc9a3233329d4d464228fcc649099143635992c8ecc64dae46c976c0268209930384840820c34570fd8a43304a5e7dac1091347e4b22906db36adf870833d5abe38b26d52f94c5a262f4841418a01546081936d361970410a0a944c4b4c17a4a0e0e86865caf0643ad9072c259ded52d2d90eadac73652a45b4484925a3168955aeccd645870928609feb8a765d7232913cb86897902ab08075269758184af699643f5460810d26083798338e2ab0c00613042593073798338e2ab0c08586679b4c4ab6b8c19c7154810548cc76256a57a692c3ca6c5f0cb5cb171bda75c9c974b132952e8e966cb3b9c1b34dae6857a612e9811629a964742c52ae4b49247b74c2c4b1c6928974b64f0b8c92eb082d0ba592d9e4e07883699954a2502a57e4b3e9c9d6602e2db14b476cb3a93d5aaecef606bb3c5a80356267309d4d079a56a773659533d6109e4d26a6130136d8650aa50c293a5042b6ebd21182f6e94c221d5bf6d9266734570f9aab074d6d7389031b6c0c108e581a485609b96442d12695cd67cb3e959eab12eb649533d6b689a5b1c42ad963118b5cb24e168995d164623a9324686a9b4b1cb4ecf358d464623a11a074b6c8089cad91b305a17dae2e94ca75c9a8652a8d5aa66611ab9cb186a054ae4b46cc106c309d49c7a2e6ea81b3356a9fab0ba5725d326a6215d0323195dae4082d9b6401dbb24ab6c5b1a8b97ae0407b838d31c2c9b62f4e98383e9bebd28a1198315827b3354a81b43e9700609dccd6e858e46c9b268e56268c6351051694a8c082e66ac3e868b9c10447471b1c8b5204a05d261970c2c411995c62b62b0a6573e9c5d3439b5c476859a307966cf303a592d924815d4ab64b26e7072f648410e3050749cba493b94c4a7a385a591923dae46a03f9645b2895cce6871b6ccbe4c1111288679311d3d93ed92324d689648f36b06dd2398203472b2ba34d2e5f6468e1e28489a352c96cd240329533362895492456c60913c7a3e5eabc605542ae4a48124c27fb00660c96c6ea0107e7da5c62b238262957b66d9af1a15d269dab08472b2be3c82ead31d8a535c6915d5a6360604b481ab1c815e9458b649dc916cf1723965825071a5a1601c7a2e6bad4265724b132929c1bb4cb170eb0c8a4d24844cbf4418796e98325a6182058645269b47c712c7271c2c43139630dd174c49cc1b64d336eb047cb6450a965d7e6d0c9b6ca24d205cf19abf039633d262d9b28886cd2baf40c6183162f682c999440b06dd23902bb2169d944c126ad4b490e1bac40800c1b6c8c239bb42e25834e26084a279393294313529288d92e3f802183011d5a24eb4c1e2d93189c2c72553659191b944bad92d3d9b6ab06b66542b23738381685d05c625b14caa556494431699944269519882a402e99908ec825930b16b9fce0d826971f6030c003182c58964d5ee080030e5e28219dab06b65d8f9a0c28229d48144acf55698350fb64939247274c1c5304c0c92a8f56144acf55a98312b24dda78924003b9b6cf25b67d363d49606bac4f669206a27315c106bb5c5236975e84e8f04c0a39d9a3250396cca52526f242eb649fcf75c8369948a3a5d5b98260838d513c7af16b36b56dd38c6653fb5c3259b4ec931902ab9cb13243b4ecf3e805bbb43e35b04b6b8ca31743476ceb64366f70702c6a9dcc26eb7c2e61403a3a5a8f452438994e27db64228d964c67b2c69275b2cf65b2c94483c9844103c92ab178d250ae363ad4a8b18a709454ae3562b04fa60c14b04fa627119bb43e571144b0cda6109ccd1b1cb0ed7ad4646a72ae4b260d4a24db826d36b51d9a4d6db3a925522a571647ecd1926d3e999e22483c9f4f0e4ee6f3d9e1886d36b54b0638d9194bec12eb3c723291acb37983031bab9343bbd41ab149cbd579c436ad4ab6c5f3c92299cee68826138312c9b6a8c00c66b255322d252d93cf6772c9e9e4a0c94483c954b6ab5243d232d9aecbe492930de1e95c456893cba47315419974d1269749250747ec0df6689974366f7070833d5a263db0492b0de40a42eb64369792cfe652f22879c4546a590f94ca0d9eab9203cee60d0e904927bb649340b0cda61060885022d916481d96c90e94dae408cee60dd6d9bcc13a9b375836037bc4a444de60919c4ca793659b4d211c856859a3e50b0e23daa5d64889648f9230d836f9643697422c99cfa4736d2e316b205919209e4bab7305418489678b642b30e38316c92a954ce48827ab4cbaa081649590c865b2552699386c68933090c9e73ae3c3d3b98ab04c4a3e9fed925d624a727a68b22d9448b6c5d1d1fae1c92a932e8e454e960692556271c2c4f1c9369b5a14cc240dcf76f94209e95cd9a7d0108b5cb2472c927586306c59a30cac11081ac8b5b964226a6a68d92712d2073792481b9c4c174b66b24d76783241b8c02e93308e8e363816b1caa48b1326323493344238d92452b25db2472f482c57e453447b835d2e57a4d1b1c8e88489a3935d2e57e413053369030de56a63e8b9649d2b08cda4b37d0eb5c9657208c96c8184c46c9990c527bb4cc2c0c0b649e708c72227bbb49474b62c726d3ed936a93402db269d36929649a78876c91e2d5fb06dd269e3461289758260a24d3a6dd4786e40b2cde7f3c904a1659f1dd86788e7113346bb4c3a9b20da65d2d9e4403923f93ce164ba78323b34433cd96512c612d3f2035b42d2883d622edb1bec52848767bb64d9e6d3c9b6cb6451328944d311730572c984a4f46452223dd96512c69132c9b48289801b49a4075865120909044b81b37983e53081b3798365db67128612c91e1d6d50329ded92892c2169d474c4fc4003c954ce381685402a4a4a222d992c4e98383651309338b0caa48ba11a2c8cf6c9c6402e931740107ab64bad110de56ae348c9265dd050ae361c783a9b3738a0a15c6d341d3157d050ae368e454e25926df11cc1369948a325db64b6cf240ce7aa44b247c9675284639193ada1643e59278776c91ebd6872b64cca550426e52ac207068c40b24d2376698dc1369b4210b164265b27fb7c6ec0369b425042b6491b462d92c9d91ab54b2dab6c2e259d4c112d9255b2464f25191ddaa5d668e9646a59192796924e1048b0cda6109c6cbb4c324178b6cf240c27dbb24bab7305a18412c9b6585a9d2b0847cbd5c9363f70b2ed03ed3309c303d20ba417228e5e2cd9a317ecd3b936dba5d6888900104a24db62c9222009c3f94109b6d914820825926d815c32b9609fceb5b9d41a39992e42b0caa40b25926d71a464932e46b4cf240c67f30607cee60d0e9e491824da25bbc42a3908d12eb5464e16896da144b22d3c2c2d31593c9956250bf6b9b25832934f275b63c964e1fca0c8d9bcc18152b9b2609fceb5d974c4f4d02eb54634904ce50a67f306074dce75995ce100db6c0a61048b5caeedd3f9c191924dba685a9dce0dd8a7736d52308186f606bb74325db0cba492439b5c2633249758a30f49cbe493a96421a245b2cd1becb1e88489a3937d3ad7260a66d206275b23e96cb1c474ba6893cb17c7a22533d9ae4ae5da3e972f98494824024e986026219149490570b2ca647389c982c8c9747174b2ad93d95c4aa260260dd9a7736d0e59a4938969746cd725271309053389d8de60db07da257bb44c424003c954ce38169540a240328f503093442c319d2e581aab07c776b9b6cf2513898299c4410219085164823d62c670366fb04f2608213278324140c14c0a5164e268c941880b84689f49183494ab8d9586721de1c7369948231b6c8c619389069309a375b2cfe58b6311db64228d301cbd107a32413816b54b766989c9e2848963fb5c513093869c6cd2e95c57b06dd23902324908820d76796c97908448ed32e96c1a1ddb25a41fd2af5d269d4d17c77609c997e4dca05d269d4d96752209852e2019db65d20902f3e858d46c16939cebb1a8d9bc70b436854643279bc4b6cb1743edca54ba6897908e45ed1292062424a619274c1cdb25242126d2f205db6c0aa165938ecaa51bad736d8dd836e9b471b4e4806d934e1b4cca5504122d92c9d92a9b4b492327d3e9e4806d93ce118e5825e48a34e100db36ad60dba473040f6c73453e39381639d97699742e259dedb18806726d8d4228976e7c6052ae359e6cdbb46203db32992cb0641a6a36b51ad8638b641a91b44c3a939649676bb47cc1322957118e961cb0edda3e394cd0325bb0edda3e5b660b0c2c9372158149b98ae0a1a96d2e71e0fce081a465d2d91a2d9349ec0ab65ddb27056cbbb6cf0b49e5f301f6d85c97906bd3e8991c4a7e6857a612e928a95c45a081649590198ecea6d5e9142181a465d2d93e8f6c73557a1e994910385ab2cde61a0103883c18629994ab082d925522b1ce255bb46449b04ccab506cba45c6b2c995865526984e58a7c9658aec827eb3cd122d90acc604aa00480939db1c414a375b235964ce40916b92239d976f92282a6d5e95c8f456cbbb646ecd18813268e4be6b302285810ac93a95d9749492307942b6b04a2c5061c6cc0bc01c205064bf649c192fd80a45c953e2857a5a7735d3a16253d3d3862959ec965124904dbaec82452b275b22c9c6c0d276b74b4b2ce02048002231821b0edda1a5170b4b232dae7cac268d72396069209a34d3a6d90c8e0646b38d9a7110b16ce0f9c4c242be368659dca64bb6480338452bb64934a24db269d2364609749e5d1cab6385a59192d6b34e268656510b537d876c964c1d258959e47cbb58363d172c96471c2c4f1a96c2f2c939246c7a22656016cbbd6483a413861e2b83e9d1e6a3cb064db669313c91e1dd7a7d301a53669c9c26895ab91529b1cc1c8088426a4a49315e1b83e9d4646202c939246c7f5e974e0820a264851418a092818410411944c1e1c1dad1228993c6872b24bcca476c95c0a00bb940cc1b98ad03a994a460268dee0e058d4ae314e98381e31979292339e4bb6c924815c7280645b3cd90d96904945ca953532008b5c326338d976c9c46421e3830628b5c9110ce064b62b3279b47ce1645ba40d942bfb1cc0926d7e702cf28005024e98382e2193502c3d37888035f1820692a95cd1369b9cc82507c727bba298a0020a9ecd24120ae5ba74b2ed3289620236697d3e590f964949a323b36d363991461b47caa4120bb6067389750add6859b44bd6b9368928402e99908eec936965e141a94d8e6054b2c8e5ca826dd7a4b5c9743649706097cc16c7a21b2d0b258b5caec813268eed0db65d32911a5a64b28592adc1c298915496e000db269d23789891549690b46469305b0eec119345cb3e9190981a3ab0c12e972c0c2564bb2e1135571b46c70d2d32d9a24386a267bb6462b26893334eb025248d8e961b242d93474ce492836552f2f95c8f454ef688895c7260c1913d62b2a081642a01f06c932b2460dba4d3c673c9d2608670833d5a268f4b36893d62b260dbd5c92ed9a4e48ae5ba8484c4a494820692a95c0101db269d3646b4c965b24d2e93229490edeac1d1b2440ba5328964826d5725127b742c7232493047285727db266184689dcce7b1c802acd345d30c0f6c9b748ec0b6ab1209c5f3c93a9b4b4ce487a623e68ce612326d59194ae58a4c596452696483e94c62dba615c31becd1f2c5af6562d1639149e59395d1b4c206d3898026671bc206d39934b4c474ba385a5919196c309d08381639592424a615274c1c9f6cdb34e3025b42d2486898b44c3a5b230e6cdbb44203db269d23283d99942e8658e58c55995c6b6c702cd2a05426918e5656060d9605e158e4648f5656c609134766128969c685a4d306910d76b9210572c984749ce0d82697c90c36d818436c9b748ec0a25d952e8e582593d92cc13e994a24ab4c228160dba4738476c9c4448670b2472bdbc108b65d596707f6c954b2381639d936e91ce18489633359020ab6465209e95c39341d3167283d57a527bbfedabbbbdd7b6411b0c1c045e8478f87ff546fca5b0d53afe6fee73b43d4abb9b0eb9b48eed5dc037d0f097a3547efbe87f05ecd1f4904be3188bd9aa360be87d05ecd8979be8d602fa587d65eed9bdf4356afe62f57c2f7dffd960ed2fd971e927ab5eb6edf4351afe62e25c8f706361fc6b1daf706b60fe31dbe37ac7d187fa90d823ecc63346adf68dd8371b7cafaf6a84ff31bc8846f6393f7e2fff5fd77bfa58374ffa58d5befe53abfffeeb77490eebfb471ebbddc94eedb48f55edcafbeafd397b591eabd7c09dfd7e9cbda48f55ebec6b711c87bf11adf461fefc5f12040df46b207ebe29f477b037c1ba31ecd71d4b7b1ebd11cb5fa2e5a3d9a17a3be8952dfc5ef9cefa199efe2187c0fcd7c17f77d0fcd7c1737f13d6cfb2ede33fb1e4a7d17377e0fa3be8b633566be8b829e8b87f82ee63d17ff3c48be33dc9ff950ecdb48f6609df3fcd9f7de7c07e9fe4b67ac3ffbcce584efebf465ddc1edb53c06f2dd01edcddcafbe3b90bd993bd477872a6fe62ebe3b78bd992b077dfb1057eb97fa14deabda7cfffe7c163ff1fdc3fb2c9edfbe7f6e9fc553aeefbffb2dfd63fb2c7fafbe813e3e8bab3a867cfb9cc7e2280f13be3990fd1557a7be39a8fd15c76edf1cdefc15ef917d73a8fa2b4e811fdf1f903c993bd5f707ac27f314df46b207eb0f574ff63ee7fbc39027f3067c7f887a32ef457d7b007b2b0e4cfbf620f755bcc4b787b8afe26a936f0f645fc5df8413be895c8f8263f8266a3d0aee55be89481e0557bf89481e056fbf89588f82ab80a6be3febcfb4e3fdd8a74c5af80681f554dcb1be41583d15bf6cdf20863c15cf546cdf46b2076b35d08bbd05df46b2076bf5eec5deddbed5ba177397fb56e55ecc555c7d5fa72feb14eec5be015fdf46b097d25fe5a73cd2f7ddfa29fe55dff7eba73810ebdbb9309fc6663fe591be8d602fa571959ff22dbe8d640fd658eca73c4efbfebbdfd241baffd218eca7dce5b791ecc11a7ffd944fd17cdf3c3fc57f59df77eba7f8d77d5fa72feb0bf553bef8f57d9dbeac5feba77c09dfd7e9cbfab57ecabfd6f775fab2feac9ff2257c5fa72febcffa29ef40be3feba7b8db7dffdd6fe947f253fe5661f2fd77bfa58374ffa5876c3eecbad5f7dffd960ed2fd971eb2f9b0db7e0fdd3ecc8366df43b40ff35cf63d24fb30179a7d03e73eccd5b36fe09f0ff3047c03ff7c986333dfc1371fe65ef61d7cfb30cf71df46b207eb20d4877d51ed5bf8f461fe66be8d640fd6c1ac0ffb1ce73b18e8c3bc08ee7b88f7619eb5be87793ecc7dea9b48f661ee79be836c1fe64ef71d3cfb30efe5f926727d98fb9fef20dd7f69e0db87bd837dffdd6fe920dd7f69e0db87dd12beffeeb77490eebf34f0edc3ae01beffeeb77490eebf34f0edc32e896fe0db87394ee1c73708a88fe2aad63708a98fe23fe4fb03d87f39b6fafe20f65ffe53e2be8d640fd617a61ecae7acef0b570fc5bfc7a06f0f3edecbff84b86f2124ffc427f02d84f54f1c577d07f3fc9716bafa27ef70babe8168dfe5c1aa6f60d677792a75e57ba8ee9d3806f23d94f64e3cc3f7109677e217be87c4de89b7df435defc4ddc7f7509377e246314edf1afc09de9b73f5fd51cfc4377c3fd43371205998efded62ff1a191ef9be7b7ba97f64afecdbe6f9edfea5eda2bf9f742f3dd005feb7ffbac9fc0b708bed6fff659ff3a7a7cab5b9fc43dcfc7f7e5f248fcebbe5df898be481ec97bd7f7ad7a248e41eebb01bed6cff547defba4f9c6577fe541bcef9be7b73a93fdd57318fbbe797eab739cbf7a35cef7657badc6767ff537ebfbb2bd56e3bcbffae337c6fb2b7f24df97edb51adbfdd567aa6fdcf657fe60df18cd5f799ef37df3fc56e7aabf7afff37df3fc56e7aabf7a9f8f6fb5ca63752af7579fb3be53babf72a2b5ef14cb5f7916f48d0afa2bf7a9f946d1fecad1aa6ff5e9af5cf99db9feca41f8ce4dfeca37587d5fe06ced5cde84ce547f759dec1b47fd95a34edf78c85fb9d0d6379ef357aefef9c6577fe50ee61b73fd95e74167df436e6fc451baef21336fc49fea7b08ed8df8f27b88cd1b71fcf5e3db44d75bb9b77dab4f2ea84d64bdd53b986f13566fe5aff6ad3eb9a036e1e3adfefaf886e0cf5bf9ddd1f6bde1e98b78fbad21d017711976be3d487d9597f8f620f5557ea3be3b587d95a35bdf1d807c95e3b3ef0e4e5fe59f27cc77519e27e2a98fefa2b827e26959d7b72af743dcd9bed5b71fe2774c92ef0c512fc4af1bae6f15c953390a85c9b7036b1fc47317b0efdf9b07e23f36e81b83d5ff7077fac660f53ffcf2e9f25da2eb7db804df25bade875bf05de2cdfbf00bdf25ccde87c7f82e31f63e5c83ef1273de876bf05d62ed7db806df25d8bc0f6f7e97407b1f6ee2bb44dcfb7013df25c0bc0fcf68df2590bc0f77b6b86f105bdfc38566dfea930bea0f69dfe36fdab787ba97ea0f67dfe36fd7b7fae482fa83d6f778577bfb269afb291ff14d14f7537e9fce7c9388f33cbc86d9b7fae4823a84d5ef78e77708aadfe137f2be39447d947ff8e610f5518eb17c73687b1d5e816f0e76afc35536df1cf05e8737bf3998bd0e9ff1cdc1ea75f8e5fae680f53a3c02df1ca85e875ff0cde1ec75f8b3f9de90f73afcba91fa064e3d947b1495efe290cfe1eef45df4f1395c842adfc2ab7f722224df40bac7e1a8d637f0ed71f88b99f24de4f44e8e5a7d13617927bf73df4467efe44ef64d04e49ddcabbe89b4dec97dec9b28eb9d1c57f926727a27f7282ddf1be27c90bbd3f786383ec827f0bd418d0f720f03e57bc4106fc1efd5b7083b6fc1617c8ba8f3161c18f52dc2cb03f9e7f91621e5811ca5faf39da63920c76cbed32a9ee7cdef14ccf33ccfc9f90681c659f00763f21d0112ffe338cf77045ffec79feb3b022effe3380bdb37863af7e3aef68d618efb71bf82f55df4723c477dc8f996c0c9577012df1108f215fce5be23b0f315dce5be2360e32bb85b05fa7ee0ccef3c9f7d3f80c4efdcd7a67c03c08cf7719ffa068019efe3e9d53700f2bc8fa769867cffccdcce4d7cffb0b89daf51df699df3710ff49dce391fbff19dce391fcf4dc47c7b80f33affb76f0f6cbcce21c0f6bd01cdf7f845f3bda18aeff11adf1baaf81e57fade60e67b1cf5f1bda189d3f98b7d6fc8723af7a7ef0d564ee70e65c937083bd7e3bf45cab704793c8fbf996f09d8781e77306fdf24d01c8f57d0e47b4499cfb963f9569f5c508f08f3b977404dbe35ccf91d1ff1ad21ceef38d2b70638bfe398cdb787ba976a0d6d7ee7dfe95b431cbfe311f8d690e677dca590f9f650f7520dc2cbe5fe91507d6300733b4ee21bc397dbf1de976f0c6b1ee747df18d23cce497c6340f33877385abe3db0791dd7e0dbc39ad7f117f4ed79dfa43d70f13aff64df1ec4bc8ee33b52df3d2f87f30f6ebe7b724ec75d4aa0efc7e273fce8fbb1f81c47a3be5fcbe7b8035ebe51ac9fd33fe771fad6b99ceb5cdf28d6cfe99ff3387deb5cce7535df57cee5f87f5f3897e34ef57ddfb81c1740d6b783391c67a37ce739fec6efd977c6e26e1cf89db1b81b47adbeb30f7f734fd256e71b86b7f10bbe57781bdff0ad81b771a09331dfadb37107b2e5f44d0057e34325df18b49eabdd8cabf0c6b46f8773377f20dfcee66e0ec4d3e41b3f791a4fbf7c633147e320c07cdf2c3fe3bf3fdf8fe666fc851c25df2996977109d06d7d7f9493710c48be5d90937163d6f7096f6bb77332ef73be4f785bbb9d937910beddcec9b8f1dbeb9c8c7f00f6fd744ec61730f6ddc2c9f8e370fb4ee3b818bf4095dcb7072c0fe35ef6dd018c8771e17787340fe3e877072e1ec685df1dce3c8c5ff0ddc1cbc3388c2e4abe7fccc1b889ef0f73304e64e5fbcef12f6ee2fbc6f12f5ee2fbbef12f5ee3fbc2f917bf40beef99a77903beaf99a7f950c737a6722f9ee21b03712f7ec13706e25efcc237f6e15e3cc5379e722fee6642be7f558ee60ff8fe69399a63b5efdf9aa3b905df3f35477314eddb87c6d1dcd7acbe7fcebbf8528fef14ceb9b83b7da76f9c8b13dbbed137bec5319ceff4cacffcbd10f93656712dfe69df462ed7e23eaaefe29c6b71a2d33731ceb5f8cfed9b38c4b5780b2fdfc6396ee61af836e671339fe0db18c7cdbc015edf43309e82df3a52dfaec6adb4cff1b29fc0b7ab712bed73bcec894fdfdee655dacd3ccb6f70e73bb33916effdf9be747ec59fea3b43f9150f008e6f9fc2687da5d42b9dce71b26b22498f6f0aa8605ae928bc27a1fbfe05f23157c9be7f6b3ee6187cffd47ccc2fd7f78f8b8fb911d037d0cba9b8fa0df4722adee11bd8e554fc826f2097537112dfc0264ec58ddfc0264ec56fd737d08753710b4c7da7692ee6c7efd4ccc51cc6776ae662aec1775ae662ee6fbe89672ea57b522ef62dbe7b4e2ee60ef5addab99863e05b8d733157bfd5381773a46f758e8bb94f7dab6a5ccc35707dab502ee669dd779ac7c5dcb7bed3351773d5eb3bfd7231771fdf69978bb9abf94eb35ccc73d9770ac4c5dcbdbed329177347f39d3ab998ff158e6fe2994be9a1199ff2aa8fef21189fe21be6be87643ec59ddf43319fe226a6be3580bdf40752b134908b87dd0ddf1ac05efa03a9581ac8c5c3ee0867be87790ee6b8cd3791caa378efec7b08e75fee7d847c8340e250dc9b7c83a872287edbbe3fe03914c76adfd7acf7d41fe2389457bfaf59efa93fc47128ef65b07c17c3dccbbf0534df1fc79ff804dfafc69ff83b7dbf9b3f7160d4d937fae45d2e80b46f03f49c5a68ce9dbcafebdb28c89d3856fb7eb41e8e36d6b99357bf1fad87a38d75eee4fdeddb18e74ebc0329df1450c1343ae527bca780c2f7cfcd9bb8abf9fead7913a7c0f72fcd9b38f0fb97e64d3cf5fafe7979137f33dfbf2d6fe23ee4fb17c79b3886baef5e9d337109be7b75cec42f7cf7ea9c89e7aaef1248f25cf7e69cc9a777dfbd3467e2d7eec977f6f22d57bf73976ff989efcce55b2e9cfac67f7c89ffb07c63355fe2c66f3ce64b3cc699ef74886b39f13bcd722d077ea759aee5eef49d52b996e7a96f54902bf135eafb7a799637bf6f955bf5cdf2accf75be2f9a27f1dffabe6b9ec48fdf57cd93b86f7d5f314fe218beaf982771a10adf98ca9138f01b533912ff20df78cb4d700528f946cd3896df274dbe83667ec47d60df1ade64b80e5ef991c7634bbe3fe01d1d42e5d2c02a7e75311ab06f201837e2cee51b88e646dcbfbe3550a53470cc8dbcfff90686b911772cdf402f37e2c06fa0971bf113dfc02e37e2eff48d46e5b8066eb991f7ac6fa0961bf1117fbe7d7fbc8813e0dbf7c78bb8f35bc39b0cd7be3a2ff2aef5eda3f322ee40d8776fccabfc9a7dfb1446eb2ba55ee99e9657dd8b85c777029c88a3df097022fedf097022ae7e27c08938f03b014ec4d5ef0e9c88abdf2e9c887ff8eec08938896f174ec49fabca77f0ce87788cefe09d0ff1d48416be896c2ec43fea9bc8e6429c08ec7b18c785f837f91ebeb9105ff13d54e3421cfd1eaa71212ec1f7d0cd85b8f07be8e642fc01dfc33617e240365ddf3ec7a9fcd5beddcda9fc7a9df9be5b1ec43fdcf9ce6f1c8847e03bbf7120ee52dff9cd8178aaf59dc1fc878b90e79bf8e53ebcc53791cb7d788b6fa296fb70df3751cb7df88c6fa295fbf04701eb3bc3790f07f1f5fd743ee518e47ce339cec32ff8c66c9c871bbf311be7e12ef58ddd9c87a759beb3954b798cefcce5524ee23b77b99403bf73974bb9ef3b3771299ff19dd55cca2f7c672e2ee51ef79da75cca7ddf79caa5fcd5b47c17bf7c8757f05dfcf21d8ee1bbf8e53bfcc27791cb77b8837d1bd59cab8b407cc793f8368271ae2e02f11def5adfc529dfe115f826def90e37f14da4f31d1ee29b98c77778b0cfb711caa33cc4b711caa3dccd7c17ff789497f836aa395717eb3cea497c1bc1385717eb3ceaddc777f1cda33cc377f1cda39c02df45351ee5ea77518d47f985efa29b47b93be1fa0e56b90e77244bbe896f0ee58ef54d6c7328dff04d54732827f14d54732837f14d6c7328cff04d5473288ff14d5473289fe09ba8e6508ec137f1cca1fc8d887dab5a9ec33dea5bcdf21cae02caf27dcdf893e3b3efdbe54ffe675251be6b380ef72344bed339eee44ff69dbeb993ab56bed3bc0df8082f15be854f1af00b60be836b19f027a2f6ed5f18f00fdfce8501ef3088cbb7ba75017f20ef3bff29c135b001fa7eb21e546f00d3f4c0234edf3e2c37dcd1ecbe9fca86f7eeccf906bea9e12e887c13ad98bcf94d04c2e4ed371108931bbf7c13d15a3fbe7d0bef9e9e010799efa5d33554b9faf6bd59c0afd3b74fcd02fe009aef1e9c05dccbbc7c07a798ee3ebe83534c07e1fbef883a28c5fc9f9af29d616ce9384b0adf996bc9b394aa6fa135a5df347fbeff8b86e3253abe7b57cd1e9a53816f91e4ec3b4fcde847a3f41fcebebd2ec95dc994ef4f4372bf735ae13b87b1fe4efa7ce73f475eccf18dbe21fdb9687de3bad57f63b2be896614701460df170809de80efc723c19d0dd477706e024e74fa0e8a4dc0dda9cf37914c027e21d0f7102f026ec1f7f02e023e7407f5ed6310f0620adf8ef700c755df0fb580f6b907bc9369f32d9c7280bf99efe09a03bc67f7fdb3738087f0f18d6639c02b80e35b035b03dcb5be358c35c09feb3b435e03dcc1eebeb1d8089e0af9c66522b807fac66522b80751fb763006b870cbb7d385e02e45cd370846ee4fb07c7b970c7fab2cb8ef1b0804773059e6bed1ae189ea7beb3200f9c08e61b2381e129986ffcf541df390af81439bed3b204780472be7b4f2f5c059a6f0d60381d01354ca7531d5caffb4e9f3a700920f9f2ed5208702091ef97e2c0d13bdf6fd6c23dedfb37f540ff588b77b1ef6fd2c27b5ebe7f6224faeb58bc04f2a07d5fa915bee2fb37f5405fa9150fc2f725bb72fa46ad7819df176a853bd7b76f0c837e412b3ec5b74f0c837e412bfed7e3fb2746a22fdc067fbf847d672f02f845cbfbf68d61d0beb60c5e836f9f1806ed6bcbe07d4f906f1c37006ff18de70cc035f8ce434a347e1bc0e3b46fec35001f467ddfae0bdcc4f7cdbac07ddf37eb025f7edfae0b9c02dfd7ea02ffb5efcfbbc0ddeafbe12ef00fdf3fe7021f06f9c67710348e52f129dabe7b5b16b8637df7b02c7013df3d2c0b5c03df5e7680ee5d59f019be1dcb01ba7765c147e0db9b68d03d2b0bded57cf7a42c700bbe7b52163886ef9e9405aef4ad06b2c04d7cab812cf010df6a200bdcf8ade659e0eef4adfeb1c03538fb7eaa149dc504f01ef79db104e0ea77c612802fbff31001380478be53a70afcb3be533415389af79d36a9c041f84eb72af014eb1b8dabc003c0f6fd5429facd02f037be9f2c002e013bdf2a1c052ec2b73a8702cf53df2a160adcafbed5300a1cfd56c3287057f3ad7251e01cbc7d5f3013b8b769fb7e36281c041ddf2a98a397f856c11c7dc3b79a76740e70bef31c00bac725c12bbfb31c00bac725c1ab76dfea1f091c836ff58f04ded3fa762e0668f58f04cfa2ed1bfb88c013f08dc722f009beaf5b04fe806fec230247bfb18f08bc83ef0c5580c65211bcf03b4b15a0b154048f7e67a90234968ae07ddf59aa008da52278e1778e2a4063a9081efdce5105682c15c1fbbe3354011a4b45f0be6f2c15819bf8c6631138fa8dc722f0ffc663117802bef157042efcc65e117809df582a02d7e01b4b45e0be6f1c158113bf715404ee78df5750046efcf3fd5c4e780767be53b122277ea762458e7ea76245fee13b052b72e2770a56e4c2eff4abc82ff84ec18abcc477ca55e4ea77ca55e41fbed3ad22bf66df689522bf68bed3bc22277ea77945ee48bed33c45fe63dfa95c9187f84ee58adcf99dbe2972b5ea1bfd53e432bed1ba22377ea37445fedf285d91abdf285d9153e01b9d2b7213dfa85c91fbd437ea56e4c46fd44c9163f846cd1439f11b6d2b720cdf685b910bbf51b622277ea36c45ee4dbe51ac2217c1ca772fcf847b122b34dfffe58097f87e2d07bc852014be834f231cf81d741ae1bf3626dfd84a84b7f8c65622dcd5a67c3b5a88be0004c463e8f23d64f6c11d6fecfbab747067fb7e331d1cc8e7fb727170cffabe5b1c7c48cb379edbe024be71dc062712f47d8168f0e6f705a2c18fdf774a834ff07da334f8f1fb7d78e81ba5e12f7cbf0f0f7da3347c6fcff755cbe02917956f20d505077e037d5c70027c037d5cf00bdf3e2e62ffe25c780d7cff025d70a09aefdf949077f0fd7b12720a7cfbf284fcc3be7d798c3ee2db97c7e8dee4db87c6e8157cfbde8cee6adf3e35a3a7f8f67111dba7667cf5ecdb0755f4a537df3e67e817ec7cdf39a1ffdcf765137a30ebfbc382ae00bc30df681bd07d85a76fdf1806ede2f729be7d6218b48bdfbf9116befd8dcf7f48dbf76fea8146521fadf3fd1323d135d2f715a87cf790a0fe7fbe7d4070f7a2f287f0dd83ca3e24e4db07047b0661dff9cf75f4cd778ebb4e42ebfb66b94b00eedbb5dc234005eb7b48addd9fbe87a6da4d7c0f3db597f8bef0a7dd7d7c5f586b97e0fb029776fca54ed563bbe7d1e3d1e371a59e474faa2795a59e476f476fc7e3bd542faa17f5555eaaa7a3a743adfa1d3da81ed4adf23b7a397a391ecbefe83df59e08f0513d1c3d1c5ff73a7a4e3d27a0d743a983d441be2a9f4315a40af2657d0eb505b585acf64f6a20355006f34f2a201550b1cae350f3d4bc8ffa279505950574ea71a87fd43fd9ed71a87e543ff9ec71a8782a1e9e7a1cea0aea0ac13f8f43bd53ef8a588f43eda3f6199e3d0ed54eb553b11e87ca47e5e3c3f238d43ab5ae27f738d43dea1e5fd7e350e9543a1f9ac7a1ea51f5a8681e879a47cd03947a1c2a1e158f70ed71a873eadc6df238d43bea9d8be471a872aa1c6e7b27d58e6ae7e2bd931aa7c6a548de49ada3d6c966efa4c2a97029dd3ba974543ae8d83ba973d439aad53ba9725439c23c07a4c651e3fcc41c900a47858301cc01a96fd437e81b07a4ba51dddc21de82faa6beb9990752dba86d7c880752d9a86c6ef820758dbac6cdb820558daae6f3780baa0aaa0a1af040aa9bea96913820358d9a86029ea7a251d17894e7a967d433adb3a09a51cd7899b3a09651cb947016d436b5cda3fc8f4a462573abdc8fcaa6b2799afb51c7a8633ecafda86bea9a92e3a96254310ff0155435556d027ea78651c3e034efa38251c16433de47fda27e49d9bc8f9aa6a609cdf13eaa17d50b06bc8f8aa6a27d703bb58bdac5a19c8fca45e5e2719c8fba45dde256ce473d53cf50205ea76a51b5643caf53cd5433c7e27bd414d414ee97ef51cbd4b2cff33d6a1635cb8df23d2a16154b094ea75e51af3c10a753c954b20b4ea75a51ad1cb91eb58a5aa504cfa3a2a0a25082e751c7d4b107e279542a2a950b9e471553c508e078d429ea1402381e354c0dab80cfa9525429d769032a980a76a37c8c1a458df2723e46fd52bf7ecdc7a8505428bf2c57bd54af16ce467da23ec156be46ed52bbb094af519da84e2e98ab51b9542edcb501f504f584ffda80da446d72bbbc8bca446572e3bc8bbaa56ea55c5ea62e5197a4718e45d552b53095a3a94a54253d36bea666a959efe667d4246a1295ca55242a9210fc8e6a826a824bb99c8aa5626536dfa21e518f381ab7a35ea957f7cce35423aa91631c6753ad542bcce5676a11b5c88529e7a256a9551cce9c4d25a212f1c5b93a441d226c733455882a44bdf32e2a954ad56be2646a1035c85b799c0a4405d2937234ea0ff587901927a3fa507d7c132fa3f6507b3c122fa34ea95340306e46e5a1f2f03bafa34aa9521ab0399bba43dd21a4f2346a941a4564e369541daa0e22209e468552a182578ea6e650730ce91c4d7d529f865d8ea6e2507118d31c4d75529d542f3f4b07a5838055fc2c15940aaaf1e66c690b690b23ea9c2d0d9406ca6fae420a280514c2e1d2bc342f53b90a290b290b3d33074bffa47faedd06523fa99f0b65ce25c54bf1fe4c03e90ae90a23026520bd4bef82669ef649fbe02f8f92daa576798ed349f9a47c701e774bebd2bae19c7349f7a47b84ce9c4b4a97d209853997544faa670516674bf3a4797e734e96e249f154e073d2b974eee7b89af44e7a67382403a95c2a47847232a99dd48ed193b3a571699c0c38674beba47564bc71b6142e8513a12603299d94ce08b00ca473d239006873b2544e2ac7a33c4b1a278d33c3e5a47052382a981ae99bf48da7b99cd44dea46038f93bea56f3d394fdba46d5c389c944dca46439ea76bd23522be3290aa49d57cf037a90aa90a6995a76ea95baef234699a340d0ef334299a14cdc5e269d233e99907e26d5233a9190ca484b44c5a26e7b940da96b65d24ee26259392792e25a46c29db47b99b744c3ac6d54a48d7d2b50f1748c5a4623ef85baa96aa3d99b749c3a461becddba460523046b80ca45fd22f44661948d3d2b40c771948bda45e86906420454bd136806520ed927621ba6520e5927289c14cb7a45b7c8d999ea56722789b544baa0503de26354bcddccacda429a429f4b09c2c2d4bcbd4353f936649b3a0737e966249b1a05b7e965e49af64417e9692a5644767935a49ad7c155f935649ab3c98af49514851c0e0e46be9583a96ab5c4d4a25a5f27bf22ea9582af60be464e99474cac331d3b0344c039ba749a5a45258e4395b0a9682b1e072b6344a1a85c8c6c7d2aff4abc510674ba1a450d03c674bbd522f1756ce963e499f34c0cbd2aeb4ebaddc2c75923af1355721e54ab91ccc55484f484f7001e66c6993b44900ce9c2d659232e1d0e569d2ad74eb07e56ee992744950cddd52ad54eb87c5dd5225a9120f82dc2dcd4ab338c0799a34499a8488ccdd52242912114ece969a909a30e4e46e29568a35a473b7f4487a64288ea749afd22ba399a7498da44684c03c4d6a955a75a073b7b4485a84c397bba55569d50f88a74989a4447a813c4d3a241d92c6799a54482ac4bd1c4d4a9552a973fc4c1a240d62bc732e2990148870cab9a43fd21f3d283f4b7da43e4490395bda23ed114290b3a553e9d465f32d298f9487b08a7349a552a90af29c2ddd91ee18daf22e69541a456473b45447aa030697b3a55029540551ce96e6487308b77c4bfa943e75a0cb408a23c521947232a953ea84a679193a081d84e6f13254102a08d5f232b405b485f48f9b4103a181d42b378302420109617136340fcd13ca7336940594059ce665d03fe89f6295afa17e503fc5295f43f150bc74ccbba02ba02ba052de05bd43ef502d8f82f641fba4777e86daa17658cbb7a07c503ebe210e06ad43eb88de86ee41f7a443bc0ca543e97a6c4e86ea41f5e43c8f82e641f3f8f29c0c8a07c5a3fa702ee81c3a3703cad9d03be89d35ced9503954ae17e660a81dd4ce23f131681c1af7513e06ad83d6b979be86c2a170a89dafa174503a3fe56be81c748ee3f91a2a0795e3665c0c1a078de3e3f22a281c144efef22de81bf4cd86282743dda06e36443919fa86bea576be056d83b6792cae86b241d964248e02ba065d73ff380aa81a548d73390aa80aa80affe528a06ea8db377134340d9ac6e7381a8a0645d3737230e819f40c3ac4c1a06650332fe561d032681947e361d036b42d55e369281994cc8fccc1a06c289b0f8d8341c7a0637c690e065d43d79ccebfa0625031bd274f43d550b5e01b4f43c3a0613018f7828241c1f4e27817f40bfae5817817340d4d2b02f12ea817d48bd010ef82a2a1684531ef827641bb5c294743b9a05cdeced1d02de896f48f7741cfd0b30e559c0cd5826a517d38196a869af9ea9c0b9a029a0231ccc9d032b4cccf7c0b9a05cd82c1ccc9502c28160e504e865e41af6c807232940c2513a27232d40a6ac548e5646815b4ca30cec950145014866f4e868ea1633fe667281594cac5722da8182a76f15c0b3a059de24d5c0b1a868661343743a5a052fecccd5030142c97b9191a058d32049301f40bfdba706e864241a174e029a05ea897bb7919fa047de2589e05ed42bbbc8a67419da04e30946341b9502ee19d5f414f404f30aef915b409da8418e65750262893211abf826ea15b412c7e055d822ef9fdf12ba816aa058030274395a04abccaada059681650cdaba049d024689aa38022419104f3f8186a026a8230cdc7502c14cb813815f4087a046b3915f40abd7a2e4e0535821a7131a7825aa156f7cac5d02268911be56268155af56c2e05258212c1795c0a3a041df2502e0515820ac1523e05a542a9fe8d4f4183a0416e1e9f82024181789b4f417fa03f709e4f417da03ed0279782f6407b781e0f43a7d0a97ff2309407cae3ab3c0c9542a5d4213e05dd81eec0733c0c8d42a37e6c5c0aaa03d5519c722928140a45e4e550d01c688e117332803ea14f239e3280e240715caf0da04ea893cfccc1f2a03c08431ef7ca82b2a00c760e25b7905b7829879203e5408ee75032a00ce8bb3c4acecb793fc79f6416320b1fc89fe43ff94f7ae65fd94ff6938af957c6cb784467ee9557c82b48a0e55ef92edff99843c97d721fff7228d92edbfdeadc2bf3c97c344cb957aecb751ec41c4ade93f7a03e1c4aa6cb7414bc3994ac27eb2911c7a1e43c394f89210e25e3c97844b039943c97e73e3839947c27dff9c0e550b25c96cb78fe24dbc9763ac839941c97e3349c39945c27d721da7228192ec30dd539944c27d311927228794e9e93df1c4a9693e5602c8792e3e438446f0e25c3c97088de1c4a7e93df50d0c4a16437d90d0a368792dff2dbd0967be536b98dd1ccbd329bcca687e55e794d5e83a1cabdb29aacc6b7e65e5985ac42b0cbbdb25b7603cab9574e93d31041b9574693d100bbdc2b9fc967804eee95cd64334457ee95cbe432988b3fc96db92d67f9934c2693b973fe24b365360dbc2b8fc9631eca9de4b5bcd600e7ca62b218099c2bab65b51e176f92c3e43017f809194c0683767993fc257f297279939c96d37c55de247bc95e7c4fde24a36534033893dc2577c1c099642e99cb6bb956de92b7dc40ae249fe5330cbe95b5642d1b7c4936cb6638ceb5720a398512ae2497e5326120cfca597216619a67652c198b11cab3f2957c4595f224992c93f5d878926c255b49f13c49ae92ab3817479251c828642c6e421ecb63198c57652a994a00d6fc4816cb6237ccabf2943cc581303f92c3721891ce8b6429590a08313792c132d801a4fc488e92a3a0107323f92b7ffd98636528198a036cfc48f6ca5e1ab0f891fc243fd9e0e4477257eed2d0e547b293ece4c4103792b9325791981bc927e41322c87323b9496e0201961bc94c329307e0dc48deca5b0ee4b991bc242f7120ce8d64adacc541ca8d64255989083a3792b37296ef8d1fc94972125f9e1fc94832929f9a1fc926641352bc7123192b637550f323f9483ee2c18c1fc957f96aa8e547b2916c44088d1fc956d92ad7f9915c241799a0cc8de4aa5c85a2ce8d642299c804596e240fc9438243fc2a0bc9428082fc2a53652ae29a1bc94172901e123792816420423437927fe41fc33037927d641f18b855ee917bf47c78913c95a7fecdab328fcca3e7e555592a4ba560bc2aefc83b7a595e95a372d455e344b28eacc3d5f8900c95a17ecc87e41c398747f990fc949fee950bc938320e1ce542b25376ba4e2e040fc283d42a2e040bc282522da7c22de016d227a7c28170a0b4cba930200c28a3712a9c87f31ecea9300b98053f732afc07fff9214e85fd603ffee654180fe3f91ca7c22be0153ecfa9f01dbe93c083e03eb88f6f39106c87ed9cca7f603e988f07f21fb80ed7799dffc07bf09e12fc07a6c374ffe43fb01eacc7d9f80f9c07e77133fe03e3c1781c8cffc07378cec9fc07be83ef3898ffc07258ceb7fc07b683edb895ffc07138cef7e53e701d5c0705731f180ec3e13bf781e9603a6894fbc073f09c5e944f6139584e09de03c7c171dcc9a7301c0c6702e781dfe03717380fec06bbb96d1e85dff0db05f328dc06b7793a8fc26c309ba77229bc06af7120fe84d56035efe639b00a5805df1fcf81ddb01bc6f2279c06a7712a87c268309acbc5a1f0197ce605b90e6c069b49af1c0a97c16526f01db80db7e52b8fc26430995be751980db3adf0283c068f49e151780daffd1b8fc262b098de9ae7c06a58cd27e73970181ce6c875603018cc05ae037fc15f30e050380da7b99443612fd80ba6f31c180da3613c7fc25d70170b1c07e682b9a47027bc056fe9c09df0193ebb6e1bc05ab096a7d30036c36617a86ee014700a23f2640097e1321f720367c15970200c602c18cb076ac257f0950fc30026c36414c000b682ad60aa265c0557c9564d18058c420e74038fe13163951b980aa6e26a37b018162bdaddc053f01421ab1b380c87612e18c052b014dc86010c86c1be090670141ce5929580bff057b6ba008682a1a8614dd80b7bf5ce9af013fca4f7d584bb70d78712b013ecc407a40973612e209a1bf8047c826fed066e829ba465363013cc24ddb281b7f056beb38197e02558ce06d6c25a19cc065682955c371b380b6761341b38094ef24d9e18094692bf6a6013b00959ae06c6c25857ae063e828ffcce9cf80a5f79d8131bc1465ceb89adb0158c272e828bf85a8bab701509264c0413712c271e82875cae160bc142729b135361aa1ff2c4417090c772622018c8d2897fe01f5ec5897d601f4b0be01eb8877b35f1149e42e330310fcca3c3124b61a9de1b25de8177f8b894380a47a1754aac03ebb84894180a43e53b25ce8173389825fc849fd42c25c68171a84f4aec849dd23ce51d7407a953ca2be80ac280c66de1b670acc00d7403ddace4057401b958f2e6ddbc0b15b82c5c167a54c9fbe7fec16892d7cff5a3a6252fdec5f3b3e45de1ae70a792f7eedef590246f9fdbe7aa295dbb6be743922e9fcba74dba75b7eec190ee9ebbc7c1922edda5f338a4abe7ea792df6e6b9791ec05e3c178f05ec9dbb735e7774efdc3bb78a842b77e5dc0a79ed5c3b0d40deb81b7762c6ad73ebbcda7ae12edc05a3c0a573e95c3112ee9c3be79a9170e55c390e36811be7c671b9095c38174e308f07717eff7c63416a9c7fdb37cea3c6b970c8f7fda3d6f1107bbed12f958efbd537aaa5d271a233df2a943ac72998f2ada6a971b854b856c5d438cfe1ebbb07a5c6f15fd9374aa6ca69f54b8df358cdb7caa5c6f114dfea961ac78fd4d87c0fa554389e467dffced4377e0040df18b0a86edccdbe5d4a35d318c45437df8026df681cf5cd7d8ac7b77351d9f86b7d7b98bac64d7c3b98bac6af59956fcfa3aae037851fdf1ea5a671dfb73fa969dc87507de72c158dfb96b36f25f58c1785e17d5f31758ca3df574c1de33f35df3e475df318dffe465df3097c7b9abae65985efafa28a719ffbfe21aa18bfe0fba95431ae7e3f10558cf7f2be1d88aae61dbe4ba864daa354b50ff1ada4aab9af4e9b6f213815adf19cfae53ff0f84e03a95efcb3bcf9f628758bdf34dfbea56a7109be1d4bd5e2e99115bed139aa990fc3bef31f3505b711f6ed656a99af3043e6db87a864ee51df9ea792b94f7dbb9d4a06a792f96fcaf76351adf807bbef106a1557facea056710d7c6f50ab3812cc775345c13570a1f067df19d429ed43d4b17729702c7c3b9c4ac537e0f8fe3155cc7f08570adf4e15cc715c9037df774a8de2427854beef9dfae52ff57de3d42f8fc0f78da37e7903beef9afae51cf2f0f8fe39158a73d823f6fd72aa978b18dbf1fdc3a23e710bce9c7de33bd589e3b10fdf384c75e22972c8f9be67ea096ee2fb96a927f85dfbbe61ea09befef8ce40d426ee64dff88fdac471d4f7b3a94c5c83ef2f53997809fffd5f2a13a7800897efdba67e5f3475ab6f1e75c97fd537c65297f803be7d2c6dd2f84a5df2fe847e5f41ea1247fabe72ea127fac37dfe998aae5c23d2b7ca772aa12c753c8beb196979ae597ec1bbba959ae816faca666f90523fa8dcdd42ca7c0372e53477ce32a6a9687f8ee71a9401a5751b37ec4770e84e2692ca666bd8b0bdf984bcdf213df384bcd72157f03b34efcabdfbd36344fff04a5618d91a859b7c4371ea2667907e137a652b35c441413a7efde9c9ac49fcb772f8e9ac483625bbe7f8e8ac49d0bd6b70aa79ae0137cab6daa099e420ed9b73ba958de2b32e61bbd52af9c00dfe810f5ca8fbef39d7ae53f2f3776aa917fb3ef6f538df805fb46a1d2babe6654232f1404e5fbb6a956fe5301c8378a27b588f79ed6be5333bcd5594cadfa21bb1cdf17c0a42bf405242a91ff38df17bc54228e81ef0b5a2a117fc0f785212a110fa211fbee20a50e710e7580be7d8254213ec1b70f4f15e2124451f3fdb34be75a6846a5fa0e7876be5f8dfac34d00bf1f8dfac3897468be7b53aa0f275e01fabe20a6f6707cf62d6446ede1570bcb373683fae91753a7be4459d537504d95f2070011f956c1d41d9ed9d47daff0a1467916f4bd81941ae517b0d2be8948541deecbfb1e5ea93afcc2f7104bd5e117ebfba1d0383dbc5275fcc77d0be1541dae21c877b14c85f2639b6fa23235874f70e19b088b9ac33bf8261a537378f39b484dcde127be89b6d41cee5176be854fea93e7acef609cfae43fe43ba8a63e7991906fa29a8ac343e0a2e2f004a0df443315877ff826565171f8866f22998ac35dec9bc8a5e270bffa260e5171b87761f826fa507138d237714ac5e137be894f2a0eefc17d0fd5a84eee66be876aaa933fd8f7104c75f200b871ae6f21b974901f75f81642930e72f45b082d1de4187c0b8da583dca5be85b8d241ae0e69f3addea582bc02df6a5c2ac84b8c01c6495bb8e90a6bbe1d904a01f905342dff9dddd23f5e81ef9c96fe71a5efbc95fe7107f29da9d23f7e2c62f58da9523c4fc0379e4af17cf9ed6b184763a914ef4d7ce3a814cf53b465f9feb7f4ce95be7f4e7ae7177cff5a7ae724fefbcfd23b4f9167eddb81a9b48f5b5005e73ba896da390574e2be57a46d1adba57b7ec49a14be895a299d03adbe8b5b299dffdc3731504ae7184cf04dbc4be99cc4b7d047eaa3897729dd8b98f22d0426d5e38ef72d4496e6f19f1233df2cb4523ceec1ecec5b83f48ea7789223502ae72b3e7cff9f54ce31f87ebc54ce497cbf5c2ae7bf355adfc6b434ceffcd778baad4ab8b7669dc6be0bbf896c6b9aae3ebdbe82dade3e9d9b78cb814ce7ded5b065c4ac73be48d11317c8b6093cef10ddf22d4a4739c822853be4788a5723cc5f708b3548ebbd4f708b0548e8f60d2f60d002c13f80680189ad500784be3fc0354b27c7b13d4497b550ae741e4b9fb4e00d6d2caf4cd7f00fb5605a56e1c0216be9d2e7df31075ca7cfbcca46cdc8b0cfa46bdd2354ee21b6d82fa48d7b8ef1b9d4ad7b804dfa853bac67b55df972d5de34ef57dc7d2351ec2f7d5ba59d7ea525da9748d13bf2f54bac685df1fa82e5de321be7fceb3f9b6748d5ff87eb5748ddfb56f77c240bac6d5ef12d2359ee1bb46bac68fdfca748da3df32d2350efc8e91ae71105adf1b80a46a9c02df1b9c52356ec116d9b708b55405b7e04ccbf7b5ba54a99b47e0fb3ea56eeefbbe4ea99b9ff87ebcd4cd81df5f97bab9f0fbe95237c7f0fd71a99bffd4b70b4add7cf9ed6ba99b53e0dbb1a46e7ec7be4148dd7cc3378cd4cdddea9b44eae61950f39dc649d3f8118dcb77364bd1f84dfbc670e9196fc03746939e710ce4fbaaa566dcebbeaf5b6ac6d5a76f1c969af13cf5ad5aa177fa8249cdfc0915fc7cbf575ac62f90c3f28db9a46ddefcc66ad2368fc037264bdb5cc637164bdb1cf88dbdd23627f1f49dbaa564dca5be51ad948c7750f69d7da46c8e427d63b794cd51b3ef1c96b2b9777ddfb794cd6bdcf9be5de918bf76df17aa7059dfa874ccdfaaefbf4bc7f80da79f4bd7dec17cbf18b6d21f275dfb1a4abebf4a2ac63fd0f76ba5623cc6f75fa562fcb5be3d4f2ac623f0fd50a99840a918f7af6f57938a7119dfae968af11357dfee94aab90841dfc7348c5fbbef0f691857cb947c7f5a0ac63dc7f7bfa55f3c027fbe2fc4a569ee52df17c4d234771fdf177ca4690ec2b790a034cd45f816ca4bd37cc4f7b0cbbfbe8756c40e427969da3f1721b334ed0960944bd31e836f235c9ae62358f8ce20977af10fdf19e2522f9ee13b035ceac58fbe7b5c523f9d214eeae54f7c676093414d0635a9173f7e67f032cba0957af1047c6760937a71df7706b3d48b13e0fd637cffa6d2299d412af5f21a7c13e5a55edc9dbe89ec522f5e02fd26aa4bbdf8856fa2b8d48b9b7857bf875e4ee0f7308b00dfc32ba1d50595882ef5f218367c13e549bdb8f11be542ed88e6522f57f9fd5f21be1f2be56aa2b8d4cb7720e2927a79e1371197d48b93f826324bbdf8051ddf1acc52346fbf355449d13cc6f767a55cad01498af65ff6dd439266690d6029da1bcbbe87e8d22e5ec237062e69175f7e63189276f10abe3170a55d9cc43706a9b48b03bf87ecd22eee4edf437369173ff13d249776f107f23db492e07b5895dae9a1b8b4cb13e07ba82dede20ff6ddab82c6f59056dae50160e49b435acac55d7c73a892727127fbe6d09572f187fbdec09672710ab2c0f936be614bb7b808df4629bab9748ba7f8363aa55b5cf85d0c946ef10abe8b6fd22d6ee2c377f12ddde2ff5d144bb77809df45aa748bab25be8971e916efa07e13ddd22d1ef442fb6ed3331fbe9df9f6b9548b237d7b5baac59fc9d677c6c2f09daff0583720357b4ff2ed51690a6e01dbdcb7b349cb9c005f3bbe553529167f200c97ef142abde2bef68d0a4aaf789efb7e3254acd12a29d93fd6374a955a71e31b1fdf782ce5d3372c45e1d1adef5f4b517009a624f9c6009552f109cea47d67ad542c15f30190f5f9c664a9144ff18d91a452bc826f3c2495e22dbeb1582ac5bdea1b6fa5525c3dfbae2065a1af9954caffbabe3f2e95e21dbe1f2e95e211a4b0f5fdab4be77a838f14ec85f8e0f86611288de239ce370bbbf4cb256001977e5def621127fdba998fdd37714e0ac53b5061f29d66a54f1cc316976f175c69975fa073f3ed65a913c754dffe943af1df73f5ed6cd213bce847cdb78bb39489bb17aeef00d0a55b6ee47afbe6c0962ef10bbe7f76e95c73584b97fc89ef5f5d3ad71cd6d225bffc5681a0293487b574c92fbf399ca54bdcf7cdc12c5de2fef62d548576690e65e992bf7762df3faa54cb2330c3e73bb8962af108b0ccf91696a5597eebbe836a6996fb550adf1e04a549fcc994f9e6809722f1a71bf24de4969ae0efe35b049214cb4bc87d8b704a79748621e99177b96fa239e91127f14d44961e71146cdf46aff4ca8357df9fa5f2e8e15d7af5f7ea846f0c66a9110ff18d814b6ac4ff1b0397d488fb9b6f0c5ca9117fac6f0c4052239ecef916c24b8b38befb1eda4a8bf805f27d212e2de21bbe2fcca545fc9fb07c1bcf52abf6009656fd95fbf6509712f16be6bb035d4ac46fd93706837ee90e68299177303bbe7f66d2219ed17cf704a5423cf8f5dd0b945279104d916fff4a83f8082776bed5bb14883f1056f5ddeb4a7b78f3bbd724ede12a0f3edf13a455fac3d2b11671964e5de114d537864aa5dc049a25df42b97487c7f816ce49777803be856ce90ed75025ecdb82b634cafdcfb70bb5abf194cad51678a551d7d7be05709546f989ef1a7269a0b6002b8d7ab5ee5b0066d228ffa96f0168a5518e410f9def21b254871bbf87c8521daef43df426d5e1c4efa138a90e37e164ee9b282885728ffa26c649a1bca88bcf370cb0348713dd4d7d57b0953eb970c8d3b7902ec5e199cbb7702bc5e1c0b6b56f0f53a9934bf0dd4150eae424fe84f91e6aa183fcc2f7700b1de4c0267dbe51365490abdf281b2ac889df281b2ac8af936ff40fda8283f08de2a12d3846f38d76a1815c007ccc7ca77928201f22f3ed6343f33c68f5dd0383e679c6fb56cfd03cf70067e7fbaac1495a680d65e18750be87c0a07fbce8c5c277110bc5739f189fef6215ba8257f0b5f6fd53285ca779d0bbffc97dbf165aa7d329b4cffbd4772a85f6710cbe5327b48fff77ea84f6710cbe5320681f57bf531f681fffaa6f940cede3148495f9569f503e5ea2c79b6fac06adf30c947dfbb4d03d1e819f29df4694ce2f1803e63bc542f578893074be7f58d0394751e0f23d230b95f34bf7bdcea176fcd703d077c643e9f8437d1bf1d21f9d81a0741edb7d6328948e0bd37cab50e81c7fb1ef340a9de346b1efcb0595e3117c19f2fd4050388e814b856f5f17fac6552bb6ef6c86ba711954be3794a16ffe83be3794a16d9c43def78628d44a07a150369f817c6f8842ad34b00b65f3eef40dac82b2f19be71b080465e3a98f6fdf1dcac6d1ae6f9f16cac67d6cdfea13cac635a439f27debd0358e627ddf27748dff90ef5783aef1625e9cef9c85aa714cf58db150153cadfafe26a89bfbd477c6c35afd56a8dbaff87e1fa89be73ed70d4df31a7cdf2e348d7ff84e9be0258d82414db8f8fb72a169fca723cff79fa168fce77c3f167ac6637cbf157ac65fc99defde186ac61f6882c2376a8596f10f7560be6f13b4cd71dcf73741dbfc3a7d7b1d4ac6fdccd4775a87b239c622e81be8858e7197fa761fea910656a1639e78f7ed7343d7fcdbbe7d6850318e0a61f2fd6da89a3b14a7efde191ac69dedbb778586710ee47c0bcd50300efc168ea1607c88421e204ae2db573686a6b9b37dfbbc7c4dd0348ff1adfe5183b40f0b4dfbfff661a1692ec2b7cf094d7309be7b74689a2fbf7b70689a1b7b7068da67f8eec541d37c02b36f0f4b9bf4afa15e5e4598ef22158ae658c7b7710ae5e22ef55dcc8372f1744e8eef3b04dde2a99d9aef0f849eb50a04d5f2cb6f550ad5e2c13053be3bc441cddcc5be3b98a1669ea18d856f5f1d5ae61a98987d13c9d02cee7681bedd0c8ac5677c3b1b8ac57f8993ef0c4ee815f7b96f2239f48afbdb3791177ac5b3d3370634f48a3fa0e59b031c4ae6eef6cd610d257309c8be87e6a0553c9dfabe9087567197fbbec005ade2aff57d410bade218c9b71016b48a5fac6f63178a8203037d0fedd0317fb5ef611c4ac57f7ea6f889ef3b874ef11ff38d9fd030fff07df3d03047a1bedf0d95e2d7edfbbb50299e527dbf1d2ac57feddbe15029fe79bedd0b95e2a9dd778642c17c08e4fbbaa151dcc7be2f161ac55b7cdf216814ffaaefcf8346618346f10c72bef31bfae52ec8ed7b78874271bffa1ebea1505ce97bc8864271b77bf28d9f502f9fe0fb0642bdfce9027dcf409f3886ef10d027fe41d5b7dfa15d4efc763ab4cb41f8f637689717a16df9f62a28976f3873fac648d013fcc73c7de7309cd5c23cb4c9ab7bbe8d6c2813bf5cdf780e2b69221674eb1dccf7f00dbac485d87c07dd502df73d7d03a750259ed7a8f9f62668121fbef9f9c669184903d95024ef7b947c0703a1585ec177300fc5725f9d6f611a7ac431f03d34438fb89f9930e5dbabd02bbf8092ef07835a35de428dfc0379be5d0d2de2ead7f773a145fca27dff185ac4f15c94ef9b8656b9b3f9be58689513bfef155ae5788520df1f071de2123cf9fe2894aa311d2ae4bfcc4c0524be711c1ac4b18f077c633a3488df407ddfd80c1ac4657ce338681077a8ef2b851269cc8606f99cf68dd7d020ae7ee3266810cf60beb10f3488a379df970efdd1770e0ae41dccf76583027137f37dd15020feeaf7e58202f10bbeef190ac43deafb96a1407cf97dc750207ec18eef0c87f6f00edf390edac33bb8f0e13bbf417bf8e37dbb1ad4c797f8ce6e680f7fb7efdc85f6703c86c104f13b63e52ab48763f09d87a03ddcdb841bd0ef0c85f6f0044cf08d03a13dfccfc67c5fb3de53a351e8d46bf08d42a1537eabecbebd0ee5d16f86ee78fcf67dc3d01d3e54f6fd60d01dfe74df3ff5d7c7b7e3a13cfaa550a97e2c74c7f52c50bed53234ca1fec5b0543a3dc9fb6beb319aac39fed3ba7a13afcfe29f3fdcb8342b9ebb8f25dac4273b8efc872f64dd4863ef9896f0f94f39aa80d7dfa0f2bf14de4853ef9891d70df23e0501c8e917c8f80429dbc8309df172d0f7267dbf2ed3bcb82fcbff39b34af7d6759d083603bf3fd4d3220eff0fd5919901fbf1f4906e41fe0a4beff2bb3e0fffd5e9905d75096e5fbebf21fbff0fd74f98fbb91ef2b95fdf873bd7da76719cf5dcd773a9657709ce3846f22b57ce72dbe89cef29d5f235f7c29be2510cb7dfcdf182508cb7d1e7335f946a7f053ffec72ddbb1422df1aa6f21ef7b16f0d48f21e4f9ff0a8127c7b30cb74fedf1eca329d1fbf3d60c974fe55807ca757598f7b95efd42aeb71e7fa4eabb21e77b3ef542aebf11b26e33b0592f5b8eae33b0d7405b5aa859d5a85ba83ba8796f5e01febf0eddbca7a3cc5fbf65d653d8ed7be7b68b21e47b7be7b67598fbbd877af2aeb7174ee5b0593f5f8bdfa56b5b21e277eab59598ffb4c7cab48b21ecf55be55aaacc78b78770ec9a7be53b1acc7b1d377ea94f5f803f946edb21ec765df685dd6e3f7ed1b8dcb7a3c47b9f39d022ae7711ff2ed60994f7798cb759a823f39cf15e19b02b99cc7bdedcdb788b77cc72f9212df22d8f21dc7c0eefb03902ce7d7cff787b16cc71fc8f707ae6cc723500583579ef3c46f0c5f798e4fe01badc3508da12bcf79a7fb1eaacb739c02acef0c7f72a016a2ca72fe93c07de739398e6730fbc65d198e03715786f30d58a1cf7706b3fcc6d5ae390cdf19ccb21b8ff19da12cbbf10404cafbbe593847531096dfdef78d812eb7d01480e5b7173a51e01bc55c6ee33dafb42f5f7e0f856536ee56df4360998d0720eadb1897d738d02cc7770f4956d318b0b20aef65df1450c13486adacc26f20f7ed63cb6eee4fdfbeb5ece60758e13bd895d3f80fcbb70ae4b6d040bb8ce63378f9261a92cfb8a37d1341e533fec09f6fa05836e3cd6fa05736e341b3101bbe814fb98c0f208c91c437d1566ef3a099ad6fac2693f118df584d26e33d2fdff92bb37903be7395cce6c438dfd8298f71037c7b956cd7d8298f790dbe6f9e3cc609e003ce770779cd2790a7ce3706b29aabdf1e95d5fcc3f7476531ed5059ed8763dfc71cc69f87a06f0cf2974605e5b4773537dfc5b1ecc58deebe7b69194cfbb232daff90ef5e5a06d33eab8cf627e27cfbc87217572a13e7bb04554d6b90b93476ca5ada00790bf615b0be6f957ce66ef57daff299bb1d26df1bb2997ff0f57d22a7e09e63ce37c6cb659ea2eafb98b3b8b36047e45b084e456b0da85d7a3895b1dc0538f916aae52b6d8cca64ef576f47be7b5ad98a07bdbed5ad6cc57dec5b1d92ad3886acef1e5daee241413abe9f2a8ff90627acf9469d321537c05993ef0c268bb98a2041be03f0264f71156251df982a877904beb18f1ce610c821f3ed805896e2432b56be8b6919cc8364df44bc0ce6f789d93788b11cc57b51cebe0f3095bffc9776e7fbbec9508da22c43f90b6fc07ca77f320afd7fb2d7a361e87c3bf0969fb8a740f6ade12e77f9fdfa2ea192690d6bb9eb8370be375c65273ee27b435576e2426abe3578652e1706d2f17dc22a9fe042aaef2235b989fbd67791596ee20628f30d00b3ccc455af6f003c65262e03ec1b82afbce54468be1fc89397383ef2ed80a0ace529be1dc8cb5aee2bfb2e919695f873f92e1196953805be4b8065257ec7be4b5465252ea4f5fd405756e2d9ccf703705989f7c8be4998c94a3cbb7d9318cb4afc71487d13a9493607aa9cf58e86cfb7884039891397ccf9f6dd65248e1af9fe896513dcdf7cfb0265133cedf1fd5393b1dce88685ef1475f9880ff1b07c77c893af3c015fbe89d424fb835536f225b6be43b46523ee60df21ceb2116fc077882ad988a7f80e21968db808df21906423ee73df21acb2114fc3be41586523aec1b788a76cc4bf8beb9ba895adfcd3beef90de8e264e65ab2756f91eb2c956ee47e07c63b0cb45fcbfe0be5120b9ca95bed1a75ce53ff69def72951bf1fc7c4f809689f4045579c83fddf704517988fbfa7c4ff09585b82a04ef3b8895a9fcfef90e4ee520fe6883be8b8132107728b5ef9f53fee177eddbe7967ff8bff9f6a5e51f4ec2936f615af6e12a9fefe158eee1699130df2bf29413e579f3fd03cb3cfcd7e4dbc725f3702292ef1e98ccc34178d9fa7ebb2ce55e2485ef1f96bcc323a8fbee69651d9d9ac951cf9cbbfb763639878738fb76a98cc3f3202ddf572b3b79d1cbf7576120fd55f253632078d0cd90f67da5b0202700956ff50cb7e07ea54717f03bd5c281dca3e0f05da74f18d07d37df6917cef304dc2cdca7d32e9c777d58beb31b66c141547d3f1dfee3187c3f1cfee3792ec4b79f613fed6f7885fe2d8c779dca9dd9b70fc176aef45d03db39f1bbc5768eb7e484ecf1fff3ed81309da360df8e87e91cb77dfb1da6730bbeb31935addd0ed33d567b27df1af18d84bff40553b3b443613d578f5f351a4ca001896f77c27abcc8cdf757e13c2ec1372a85e5f40fc179dec142fcd9f703c179dcc4d9b7cb613cfe72dffee56bdae3309e7720dffe06e3f119df4e85ebdadf603cff5bdfee86e73cc5b7a3c173fe54dfbdaaeba79d0ddf79b7fb76357cc773d4b79f61397fa96309df8e05cbb9bb7dfb18b6e31742f876316cc7fdcdb77be138cf80c1b777e138bf70df97cbb773e1b8bf72df3d300cdd3b1bea08f4da9be038fc73be3d0bd7711ffb7624b88e7b94896fbfc2751c4719c4f6ed1bc3709ee1cf376a86e9f8109a6f1c08cff1a36f8c87e7f892d5776f8a02df3d291ca71d097ef3187c3b12fcc63f7c7b157ee31dbe7d087ee3eee3bb55cbb44be1378fe1dba1f01b7724dfee84dff88a3352df29b09b6e81df1ed77d5f80df1ccdaafafe3cbca6af1b6ef323be2f1adcc63debfba261365e0013be1f0d56e3772ad0f765c36e4e80fbf67dadb09b23a0cdf7ef09a771045cf9762aac42633a8ce64378f1a7efefc267fce8fbb5f019f72adf5f85cff8d0e9dbbff0193f32f9be6bd88cfb990adf570d2ee3eff47db9e032ee6a4a74f8be59b88cbbd6f7a5c265dca5c2be53b534dce6187ca768b8cd1d0ceddbc7301977b936df9e86d71c45f2ed5678cd2bf8f62abce62ff67dedf0987629bcf60ef79db7305b7b145e7b67fbf628bce66a956f0260311e011f037cff1cace617be3f0e56f3f731f6eddbc261fc0a327ef7f270187f30df3d371cc67d267cfbe63018ff13f87c8b80d3dc81a8df30709abbf85e81d3dca3be0980d3fccf507d6734dcc53340e63b4b612efe3c887c7780b7788ae65b037ce605a833e1fbaac166ee4fac7c7f1d4ec19d0bd9f7083a9cc533c002f3ed65188bfb0f2cdfb80aa3e04e36e51b83c1608d66612a2f83cab7511016f37ff36d6cc362fe54dfc6332ce6cf38dfee86a738fafd5cf8ab9d0d9ef21ec8d9f0947fd6f93666e130c7f06db4c2612e0c224486a5fccdf32d7485a5b8e7b0fbc651188a5ff8c64f188a1bbfb11b8ed2371086f22dbeef1f0cc513f03d0357e96b87a17ca6fabe603014177ebf18b6d2970b86f2177cbf204cd6970b86f2c2bbef1784c93a6b61af6fe1f68dcde028adaac14ffec3b76a063f715f90ef1e17dce54ff59d9ff095ee816127efe2c9b74f612ebf59df273097c3f8fe80b91c83b36f1f107c827b971ddf4133b88977f01d54c34dfc82f90e5ee1262ee31ba361b00e3ee1267fe11bf80737710dbe8176b8890b99f906a2c14d5cf5f1edb3c34cbc826f1f1d66e224be7d793013d740189eef4fc326f889ef47c326380b1f59dfd90c63f9edf39deff01107cef9c65af8ca59444df9f62e5cc4d3bc6f1070956330e67b023ca4bd0916f20708f47dbd30958bf0ed663091be5d98ea9d8c9eefcba5b6c97970909bc7be331b1cc49f74df2e86adfad5f08fffadefa753ddfa87868df473c13f2e86b06f87c23e1c0ffa7633b8875fc0cad5b7c7e129ffb06f9f83a7fcd9befd0d9ef28f0bf1ed6af0940b35f97635ccc331f871e41b9dc352ce811c2edfbd381cd53e30ace3bf8890eff7ba81fc220972e73bc605e4157c97b87fba830be88fdf19ee9f767101fddb9d80cb6ede63f08db1dc3cbf5adf18ebe67905beb1d5cdf3e7f2ed588c7737ef1d8f0d9b9be72e3afc8a0e13f8c66237cf0df07dd5dc3cffb76fc7e2f8dbab00bf7decb2d0f7ece6bd890edfd7ece6f985ef5b76f37cc3f72dbb79de419d6fd5ece2398c6f35ece239a6fa56bb2e9e0380eabbe9a2b19a8bf71848f3adc6b92bf8f25b55735770ff52fb76ba7be7425ebeaf8fdbc73daccfb76febda796661ecfbae5d3e3ee2fbb25d3eee62e27c7bd6ad7319df8ee4d6f93dfbae71f7b8bac3eafbc52e9dab4150f876b4abc75513f2be3deee6717cd7e5dbe1d4b3feb28be77f57dfbf75f1f84701bf8fee9c3fe03b0277ce2f9b6f0dee1df72b267cdf2cd54efb9f2bf72e280bd7f76d72edb88cffbe5ad78e3b96ef122a99be57d7ce4f50e6db9bdc3877b2ef09dc3aed6337ee8de2be25b8704e029def1be7d271a2ddf755bb73dcd3beafd99de30ee4f9be68378e2bd5d1f3ed6c178efb9d6f9fbb6fdccba8d87d07ff5c37ee7ed40cfa6ede3747817c3bd87d73154c91efdb75d7f8046adf1ee7aaf1ab87cff7e3a983da815c157ee8a9856fcfba6e5e820cdbf705378d17d9847cfbd535e345354ebeffcf2de321f0be1dedb6399187d8b7f3b2695c76c97c8636df19efb23902cc7ca7b8637c298ef8ed79374c7fd85dfb0e49f07cfbdc15e3289cbedfe9aa39009c9885f0fd5d178c6758fbf62af78ba74a9a7cfbdaf5e224be7ded7af1f6dbd5ae170fd176e5dbab2e171f3ef9feacdba53dceddf227dc6c7da76aee990b5b58f29de7ae993fde370ae49a398af58d5e5d3347b5be33dc35f3122d44f97eb39b8277f0fd6537052f0186cd778a76cbbc441914bef1d5c5ea7fbb591ea3f9feb79bc523f893e79b5875afb823f9264edd2bee809e32df9e75adf88fec1b03d78a3fe01b03d78a6f7013e73ba3b928b8e77de7b18b82afe0fa7ea83be6ffe6f4dd7b73a97889b925dfd8ed8a39f0cf3786ba620e5cfbce5557cc7d66df59ea8ab98a95f7fd736e98bf0a6bbe9dcb95e268dbb78f5d294e94f6ed7417cc2f04fa76b80be6bf85eddbe76e14a7c0b7e7dd28fe5a63be835ff7cb43bcf9eeb1dd2ff760f6fdcbbb5f6e84fb0e9add2ff7b3efa0d9fdf2abe63b75ba5f6efc46f3ee971f7da37fee9713cfbe552cf7cb1dec3b3876bf1c68f6dd4bbb5fbefc76b6fba47b5ceed77fd7770fcbfd7263dbb71a75bf1c846fd5e97e7931ef5b9dbb5f8e9b7ca370f7cb97dfbd2af7cbddcc772fec7ef99bf90e02b95f4ee4e6eddbd12e147733df7e76a1b831edceb7066a58a781aed7430026f7dd23bb5d7ecbbe7b486e979ff8ee59dd2ecf80f5adb6dd2e4fcbe0f90e4a5d279ec19b6fa099ebc4afd637f0ea3a7122d7b7bfb968ed8b739dfcfbf8f6bdb94efcc3111cdff8e972758c7bc2dfb3ef16f704378ecd7d0fd56e13c7f03d4cbb4dbc82ef21da6de21af81e7edd268e9b7c0fb16e132fbe91f27da52e1327e6f986719938072c48be7b5e77cb337cf7b8ee96833802e7db077797f8c5abf30de3a2e927bb5acf61ccd5b7575d258ecbb6be3fed66b908df4f76b3dc44da37d2cd72d5c895ef0b6437897fd9f785ac9bc47d5744be51b48bc483706ddf5e764df00c39007d37e01e71136440be512cf7ca1ff08d92dd2b37fef946e9ee95df90fafeb96bc47b6867bef3dab5f20b5956f8ce686e1147e138a5b855975824caf7f57189f825fbfeb84bc48166e67ce32a77886f88e2c7bfbe097085f886a7ef2bf67adaff5c21ef67df7e77853896fb76ab2bc45134df205c218ebdbe27b8427c288ccbb7ea75a93c4392ae6ff4ee06710f7fbed1b01bc48543ca7c5f88ba407c08d009dfff767fb82feafb4edd1f8ed5be3feffef0601a24df0ee6faf0601597efa08fdbc37f7fbe817477ca3de080f34d80cbc373dcf7f24a39896fe5957257f34d812be58ef61dc29572a2b73cdf17deee0e7f3cdf17ea6e9447c0eabb38e7ea702ffb269e5d1dee6cbe89785787fbd9b7b1cad5e1c4adefa2dcd5e1ed77d1e9eaf013df44415787dfaf6fa2dcd5e11ee79bd87675f8577d1bb7ae0e5fe17c0be55d283ff12df4e742f98641df434e378763abb3ef1b779ffcab6e7c9770d3fac2dda727e115e6fb3e5d1cded3a2fb4eb9ae93e31c4abeef901fe40e80a57d4bf082fca6d9f12df4f12df806bc6fa1996fc18d70df41241fc8836c947cbfdb03f21f92ef1bf680fcb7beefd503722130df78ea01f98c6f2cf5803cbb7de3bc07e4ead4f7300dbb3da08b967ddf3c0fc8532cdffff5801c03f97eb03ba5dfe901bdaf8bd9771af7799ee109a0ef0be659f0a641e8dbff79a1bc6f14ccfff1bb06ef3b97bd1fbfd0f68d9bbc1fbf50f69da2793c27427de7b6aba5f1d4e3bd073757dfaa98dcb7faf52b3876fa56b57e05f7bc6f15eb5770c7fb56ab7e05bf5866be87684adfc33412df43b48ba5876297acafd3dfdd0d72dfb7edef9c88f58de3fece1dcd3786fb3b07967d5fbbbf73f4eefb6afd9d5facefbffb3bffadef7ff3777edbbc7dfb867c1f0fa1ecdbb5be8f17fb48f906e2bd9dbfa06fa0dadbf907fa0666bd9dc7f80622793b57fa065ebd9df7aad8f976a9e7e31eaa8c7d7b95af731ce83bd3dd2aed605ff78ed6c2774af77b3cf541e53bc7b96d3a73b9673a957bbaeb64dc7ca76e9fc79f3ceabeafddcf398aaa6f35cfdb711ce85bad7b3beeab73e1438718ffdd1bfb38aff1dd13fb388751e2bb07f671be41da3bf0bb77e7fbeed519377cf7e8f0776fcef8dd937b3c9dcdbece632063f93ad7e7e61b857a385ff18dc39e4ea34e0ff709f8ce821ece590cf9d60086d31150c3f4737d9c7b5148f3fdc3f270dcf8fd2b7b389ea2f9f6b9fd1bf740df3eb47fe326be7d58fe8dab100be13b0b7a37ee57df59edddb8f23b9fbd1bbff09dcdde8d8388f3fd82fecd5da8df37eadf5c28f6fd81fecd85b6be5dcdb7f134cbeadbb805df3ee4dbf8866f07f26dbc02dfb74f7d1befa07ebbd4b7713f5bf23dfc7a36ee6ddf58ede53ae8f46cbef90dcc7b36fe03f21d2c7b369e61ed5b0816ccf36cdc00ea7710ebd9b8df7d63b2a7d398eee53490eed95c0dbe8172cfc627f00d44f36cfc839315be7d62bfc6d3bb6fdce4efb4cfead7fc5fb1f02d64f66a1c0fc2f17dc1ee55f01ffb1e7a7a15dcd17c5fa87b15dc77d5f67d01eedd7c82ef0b6fdecd4124f9f6b14fe38ff6ed5a9fc6f3906f87fa347e7124f9f6fd79348e06b2f27dc1e9cd78fa04e35b88edcd388ef32dc4e5cdb8fbf816327b33fe73df42606fc6bd4a886fa12a6fc631dbb790d59b71165cbe8173be8c3fa1be6fda93698ce5dbfe5a4df09dbbbecd2fd9779efa3677a76f5cf76d1e0349f98de3becdaf8f6facf66dee65dff8ecdbbc58e43b637936b720cab78feac7f877597d6b20fb35f7b6a96f639e17e358d0f775fab236c6bd98f72f47be89ca5ecd53b86fa23944715ecdf1d3dbab7df0ea1b839a57f3affac680e6d59c00df18ccbc9a7bde3711d5abf9cff926ea7a35f7bd7d13b9bd9a0bb5be89a25ecd55baa857fb3fc300e4d53ec637061fafe6a9d677867968f8ebf56eb097a6bfb498e69bf6f2fd05efaf97e65fce39dfe0fdfd72cef9e6dbbb42598828f7d260b077732fed157f3d111a7e431e7e298761f0f72bdefbeb39f0eb65151a8243451044c3a0070e41008040e18143d14f03003c0cdd2205c3ded01582404416718bc51e0a0d1a822086867e3fa19f90060080a0a01704718be9d09086a0d0ed091551787860e8e1816051e8473400210f430dc1071e1021c20107221040b1d8eb5d101e7a42bd209150702808a2381c16831c6e2e5ea1a107d29cf6f250efe61f881e8a7b6fcee92f1df63804857ab9e7407a7f3fa12c34d4ebf57ac35f31182c0e7fc3a120080ec5a1a1872187e02f13fd723083d050242a0e8bf9c7a158fc11391024529173310f158043f0d7eb095d0dbd9ce6a19b0645047f976838bc45c55fcfc3b0572c3e30945e0ee9f0f7131afa0d158bc5eca10842c43013f5f250030777182cfe821a1c18ba2022084270000e1488e8411014221a8a20e7f4172ca6f7a643f7de7b530e2987f4773d68e03024baf9de60bec39befbdf9de9b837948c3bd227e1a3c14d3609ade617a87e9bd69dabbc5dfbdc37c7b39a7f7e65f9a6f90a8171431cce9cdbd5ffeddde2de6f4de7cef4dd3f40673efe6dcbbbddfcdc39b7be90dde61bef7e6defddd9b7f37e71f08a15f9af66e30df9b7bf7f6729af3bdf9e6deeddde24f280fef1dba39f5d0eba5bddbbbc5db0391e65f7a7b3d07f2ed05ef30bdc5624eefbdc55c14cac51c4cef2d168b37fdf582f9de62be57e8e6e2cdf90ed3fc13ba37dfded04df3efa6f7de5c1cdee0fda54359e8e662be77e806ef1d0ef3cdf7174cf3cdbde16f9882f85da1210f4269ce37df617ad3e04d732fbdf9a6f90ae59c12dd7b6ffee57b83b97773be37ff7e37f76ebeb9174cd37bd3dffde57b73f0067bc3612f83b8bd60af976f7a87b977efbdb998d394438fa877d37ceff00e7b37a739f7721edefcebdd3bbc37e73c4c6fce37cdf7e69cf34d7ff90eefeddd9bf3bda9d02fe7de2fe7dcebe59b8b6ebef9e67befbd69ceb797d37bd3dfbde9bdc334df7b8732d1cdc3dbbbb99733d14dd3ded02fbd99a858ecf582c5b4772f8760fef584ee7520fd0dd35eb018ec79e80521be09b182648269c1332114a15731cc904737b1aed843e8d64440c3ada110a29c9089b04cc8e6abf21121aa206c210816942254a188823187904d1105e3d370c8706a0864b844184798573c336c326422a4238423d615bb080115cf08fd14af085728be293e213e29c22946e9e257b7b04bc8d5c4bb1616e926e2757777114b314c9842114db1ac2886e884c8849857a453ec53a41a1629aa1196291e299e158d14b9847984788a67825fc13542ade219e156508d5049f10cb14d304e78255c22f421f4117c53641b3a299611e2103a15cf0407097708a58464babb7b6ebadbc974f73f75bb9d5f1a0d3eb6abc265bb73847efcaa9c8b777133dff23bd2cb239af01bfb25f9a109cd8a643f31bf2ec3b72119914e4f107109318e0fc8f0498f8c0502f8c1f9c5f999f9a5799a7bf133ed61babb8d63462c3d36dddd9ea7fb7725c390bb7136aec6e3b81c87fb1cfec7fdb89cdfe92ef2f9f5180621aae9d5e9cde9b5f905f9f9703c13c5b8ee16c6e1713d5e47c887b3e0763ec8df7c8db7f135eee670fc8dd3f1398ee6823c90d7f99d629e6f48ef0fd1c8cfcd8f4a0fae17d71ef743a1bbbbf7d6dd8fa3bb5bc36f4c2f0f51872aa7deb9c4246a0a41ba219e167e51ad5430dd453f42148c3ed4a81e1d314ab5a36e0dd97a18a502143d1dbda81e10b58bca442d4bf354b14ec3b42aa602594b07750fef0cc95a1dd36a9afa674aab58d2bc6ea1bb5b754abf0c5120d25101a981523bd5482aa89bc843f54abda481ba5b05d36a9a2aa6bb55b6165ab5104c310bd14ef14d85a27a51dd5868b54cb71aa6b2a96a5433ddddc13e433c9d473dd3d2dddd453cc5aa744b1aa85ba887318911c9fdd3834acf523faa58a771ddddea0f3548ba960e6a354fbdd2dd2a96344f1553dff878f882f8a67c51ad5a51c7bad340ddbda91e8eee4ef3bad3b6ee56a3a469295b3a4815eb39f57cf47aa859baa481ba7d52be20be1c3e1d44246a552aa85527154b9ad7e95daad6dd695b3a4815eba155ca4735920aeaee7450b7aaa4d5303d29b58a3ad6aa56ab6154356a1a3185a2965ba73badeb21d4904f0f8fa47c5423aa9c56f7a8715adda3b29192f64957e83450a777c3354da4a392a579aa58773aa8d513d21486768664443a6a5bab4f2a0f354ad1ab892708f9a871a996d44e77776f872aa8f794ea51ddb40aa75b9dd3299cf44fb7104c4541754a01a962690bdd69987450ab3852b8f44fab788261ba87724da49396f578a462d241aa987a82aa4435231249cdd42c62906e55482aa85b9d534d48c1a48354b1ee14afd33b552ba5d3dd9dca49ff74ab74299e215c0f8fa86f6a1b154eba47a593cea976e91db5894aa55ef572a46f8843d422a9a04eef522e69a04eef5434558dfaa44aa95186838658845c54272a916e754fea66d866484684d34d54d2699e946eb863c8a78974866e9a4847cda30e5287a8725add93b651a7d41d3d3be2965a27d542fca1fa5159508574ab4eeadc5573d92e5cef87da25ad538da4825431d5290da352e9ee6e55acd339dddda91c1f944f07f14ab5a28ea978d239e99f4eef54b814afd33b558f5aa7c649f7a87bd439e99e144e777a97c6b52aa6e25091a472d23faa587aa7d2a95dea9711883188ba853836bcd33df412fe0882e9a0d9b0ccf00af18d8fcab7c317a4e787a8a5e2a57986749a4847e592d6a947d2352a9f5485e09f219eeea1979a243593665157f8d5e9368e19c37a717a707a6a7e71bf3a3f3dbf3cbe2ae29a1e9d9e9cde9a6ee398d18a91caefcecfce6f4f1ba718ab0cbb0cb30cc18c528c643f3c3fb91f1f639671c96f859fddaf0e3f611c2955a752b84b07e704d904550896e90eae05c504d1beba1b7b75a6c25030182ed39d5aa53bba7194c65b3017a1936e6196eee1093dbc6b221d6ca5f391ce521dec12341bca7513e56026b84e77f7504f13e9e0309d8574e3bbc627748aa42d07690cd6b9d3a96e3ca7d5e41fdd8debe0b0c676f28feca3bb897370981c958d64284c245f6115ecf450ae1bef49a1867d86648dc7701e7c07c775771d3c87e5ba1b8fe96ecc86ff740bd58663dd298f6e3ca7f19814473796c281ba1babe9a8c63dba9b58954e756325b84e77632a53184c773716c328e03a0ca8f191b2ee1ebee1388dcbe420dd8ded746331cc0767c1789d02498d7437d6814d207e0def34910e7e83cdda8783b82453e92ef2b97d2e9fdcd57949e7aece4dba7392ee615b0f8fe42a39abb35877d6ba7579caadcb6339ebd615df74775fbade20e292de0a4420992c9bd0d72e43b975bdbb6bd79dbd6edd137d74ceea7b97bf6e5daf0f1148e7acce4f3a2fb9759d93dcba7b77f90cdfbab3d8adbb76974fc69293dcba0ce5d665af5b579c138492a574eeeabce4d611a70cef0cc98874b2925b17f4ca5bb7eefac95ab72e630976e5adee5c46149251c859b72e5bc96519ebd6e5136e5dd682c9522229111e398532fd5b43edda9846ec72ec0bfa4411cc90ab876386595a454b80e6e926a2f5052d8150881049b14d382698a58765dd2d01caa71badeb2ee215a9ba85712d01bac7e8c5f8c588d66dec62ec62e42204339611cfa0509d72a562e8161a95b90cbf0cb334aa24dba16fd21352b18c8618364482d2e9bca6335c67b81c27fb69d44e77becb6f6958c6831ac982329bec27cbe538e9585e21bfa1507e4ef94f7e23aa150375a35999857eebbca5b31dea95eba4633950a32908ad187da0723dac33246bf40f8a854aa1511afd9142e9ce7bb25c0684aae5b5d4ab533114856ed44b378a07e5814641bba06e1aad92dd34fa95ed6438c231a30fb4857c866a653bd44a77a383522774854ca7335cf683de41c150228da2bd352aa7d1b1eece726995ce6eba1bbdd239ae731e144ca365ba53282957a36428578e43bd74a37650382812540a8d5264a18958685677a3558da2355aa6b35a6a25a341d574a36edd9de7a04efaea41eb74ae835241b9725cdaa451b2eca63b03ca721950ead58d72e94ebf3a15cb68ba3bdb65b914858ca6bbdbd7a31bcdca76dd9de57477a66bd44bf7306f888548071594e7ee9e6c26fb69f48446bb74566bdfa0d449a762994f7e43f314e318791877740bc98c3e50269de5a04e721cdad6681c0a96c3749e93fd74e72ddde897ce6aa85b7707f1867886649dd1ba1b3da1513dd90baad559ae7b688548075592edb21c4a05d58146c92ae436594d0694dff2196218140e05cb6bd0b9ce7550a7cc064d012dd2285a77e7ba2c97fde4b71c07156bdf0f9f0f5f14f10acdeafc864ae9ce7629593a25f3c96fd90faad6dd8dce41c1502cd94dc6ebaca61bd5ca76c42e285ce73a1950fad5a9187aa4d128794dbecb6fd90fd14fb7304c776734594d0694e5725a86cb63d034a81bb44c6735144d37caa6b31aca26a592ddd2279d8aa1649de3f218b42ba769b42ccbe92cd79dd58a4484772d8cebee1e9a80d241c1d031942bc77577e739394ef693dfb29f2c877ae9ee3c07bd8382a16d3aaba1665037590ded91e7740ba91401f98610b1d0acb4ab53b1ac27c5823ee9a095a18f221f9fa0fca73bfbc96f594df683cee95c0715eb6ed4086a865665322958a762e896540afa96c1a07750b06c07f5824ec95b50ad2c069deab1403482eec85c3adb75118d8847b41316692118e29df44a3a25a341a96437f90dda042d239e192641e9a060b9ce106ac8a789748466dad8d5f90cd54a9da45ca958de831a414fe80ea630946b229d2096625d704c58d7c23813540480820be806ba799705140f4d825e351a050592d9721b1a0735019542a3a059501c6858500ef1aebb984698a5bb898186637a1865f885b2607c8202ca6777d090ccf0caf0483a242d928ba4413a856adc03a7c1713058633bdd8da90ce934910e4683e3b40f2c9506498da43bbab114ae929ff2910c95a53a8d9272a53fd225e9533796224619dee9e191a09e6e229de09feec661f28e6c244311add2294cd5180c56cb42305a07f71469ac85eb7477633b1ca4b10e7c85d93a3b6139dd8da9e0263947704a302c2836c431f4d3c3237847ea235582eb7477a6ea2195ee6edc034719eae82196a2599aa42d07e9eee217225e0bb99a7807afe96e2c96a9b01706c365f099ee6eac95fe48737463308d6648363c8297a45be953370683e98674dd8ddd701c13ba710f3ca7715537aed38d8d743716a3460bd7c93fba3195142be5d18d75603ce955baa3bb85433ac8256836946b229d3cd5ddc422e954e31e5849906e88a78974f01e0cd7b8aabb8969452d699294477763abeec66b8dff746338d92a43651d984ee3aaee615d370e83dd3affc055d84837aec362f098dc03e37577e338dd8d93e02f43364da483bde02e225b514baa954a7537ce02d4dd29935448aaa31bebc051780bd7e9c66238097e8257688c0477c16a709c6e2c86b5bad3ac54aa1bd7a544521d98aab10e9c85ebe41fb8aa31156c87016527cc85f5e0bc6eccd68d8f08d16021b807d681adb058e33abc86c7e029980aae4b89a446d21d8d7b60294c06ffe9eece4ef8082ec378d90923096a19ca35910e1e921e4979602adc0383c16cf01b763384332423d2c161700ad809be92cdb0d36dc1dbeefa87a6db43ffd67a60bd281a3c880ff126eeb501d7325a198d188918b1ba7b1866986518c5bb8852dca9bb0be0557a427a54c432ed5bc6aa361e315eb53f71a8d600094230035ca05ba8439823d84230af8365ba7ba86558d6453ac52a615bd1aac825b41b46a9d15dac230c241c34dc52b46be15db77f3916b7d25beba1203421a8d63d941b9211e97896de949e94de97b047514fb7d0ae8571dd432ec3b261949e5707c174d0ac87597a658c5a4625c625c03b638feebe74c432e09fa05650083105e299f08c710ab8c2c503c40bf200d201fb00e7807980778072c43341404134c3b2a219116c686678657824c8153c21d824c824e824a82498c5a17f6bbec3fbf40f4df7ef84ee6ea75aa17f68ba8576f48f4977f8b5fdd61c8817311631621987b81287e227b8973b712f7fea362a804b1952190115d774b79149cfaa87e5548e34681f237ab95fbafb8ab96e80678051424e3d4c332403ce01be35d00b7802710b900d300d11ca5085a15807f10cdd0cc9ba7b4d7a5c18e026d27517d38878c43e443645376196e018e15af04bf7508eb882b04bd8a43885d8d5423e2d8cebeee118110e90ced04a3710acfb27c888c7988638650cd4463646b8ee0eaed0c33bdddd40a8e28eee36b6e936d631decde8ee19e91e1217337af5d1012ed0bbea55f58e38953b77c15c2f17cd5d73d58c4eae9d06be01d601ea300e32ca01c5fc5a30e601e630c231c6318a118a2ac2b57147f7a52bb6308cd3c3284034bf414430c54040394037c038e19bf0046118e21de01ab00bc815ac1bbe0dc980738276433c43b2ee9d307c6b229d5e57900f516ca8a6bbb7158c137ceb6099a1dc908c48a7b755946be38eee4b67fcba6ebe2a97cb3573dbdc30974cf1a9816e6fc441c4e3fb0264131211c2193a15cf08050d730c55185621d2010e0142e9be788063804e4029e00e200ea25451aa813e8055463b4635231b31084aec616cc128a7d70604d2451e40380dc432b6e936d6e96e619f16c6750bc50cc788748053c0adee36c6195708ba09aa102cd3dd432dc3b2b6d14dfcd35d4c23ccd2ddc440c3b326d2f130239811ca75bb72f7cd3817d433c4d3c3b16194a194a1093d26c51c03005e0122117a32aa60a403fc010c028402f2003231be19e318d718e38c7a8c7d8c7f8c7e8c76c63ec630bd244432c3243e234328628e2196be65fa97a37d753f32ad416844f8250443bc233425c44348eac7f563d2fd5beb0ebf9f47f90f17421ce34b1ccc48c488653c621ce24f1c874b6920460186c294e945776bd8d02dbabbbb25d0dddd7dab80b84734e8eeee665b7477f7c572bee8ee1671b1ae9508747777b707dddd211a467777778beeeebe584537461edddd37055f980e927537300ed04707ab0c7d08a3008fdc2de01211babbbb29d0dddd7d4db8588862901a747777dfaaee0ea63004d345331f15df125f171f57fbac5c241478d11decbe5833babb57a447a487a43704d8dd578b6fad81563e35608fee4be4665140830b7477b751cab8a3fbd2dd1488588c4eedfb72b70c7f08a3008ddc133edc23443313c840b7061117eb9611b92c5f7477f735616dd1ddddd7845b84f9e202c4a00607ae09570b714751aa1b88558ceaeecbe46a15a78070803e805897c91dbb54c13d3dbcd3dd3bd345a79f8e5f1471ada8c527c57755c4d17dd1ba2f5bfbfa10c314d57c642e740fb90ccb86519a8861c42b42a860a0605e104db04c07db8265432dc332221d63b1470c1b8619661946e9eeeeee76339ec6c1b8987f72407ed73f34be2ae314e398314bcfcd8fea07c4f9f80a6ee787464307631423d7b573e5fc9a78f8b5fdd6885ffe0b00becb302b0262da737941c541c43cbe2fdd5fd6ed1b6bdf99afabfbd310b3189d8873beb4eecff26c1e2d8387335215e5dab8a35b48d63d940afa21b609b60946099a09a60996e9eeee1e9e11aa0dc7ba7f808a6edab8a38d5142b12220a09cee619a2195ee1fde9debe1e9a5e9a2934f08b1059f909e5cdf3cbd3c40157e2c10ab0cd10cc3fadb10f5f8be7437b0093049b76f8b8f8bef84ee4fe353bb3c6e902f7b157ecb70856e60da2fd030cd900c380798f6fbd39b03aaf9e50da1867c8664c328dfe65378352fa6fbb13c14100ee80574e27b0aba05cb7477770fe586644438dd4425be2cbe223e2b5f5677f750cc304b0f050db1f405f25e5f557cd3c61d6d8c125e215219b2e9e1911ea0200a45158459babb83543a0817a41364238c12e6080a0a9e0996299e09b605d7ba7b2837ec515ca1485594535c52ec12dab530aebb876344373eaa1e5e1393f8a0f852f025f195f990184d7821421ec13a1d14d341b3215a17cd8274c3342d4c1b460dd386598a66b7c73b7922c536dddd972ef847e82308a67bd8664826ec52bcd3dd7de988613ac8021185205c7707cd862af4d04870cf50cd904ce8a587538a29dca9f7f35d3fe4af3c8ffeb0eeee205a0ff3ba6f8f7772f5bc5c918d91877147f18c31ead2bddc4fe9a1e9a2934f4807b704ef04e582290ce50cc9ba1fc9a3f0785eca4b7d95610b432c45b3ebe3b988808a63884e5ac8a78571dd3d1c23d2197a7d92277b1e1ff5634fe5ffdc3c9fe7de793bbff65a1eedbd7477d1a35d2760d6ab11c32e088004be2f1f0abe30df129f97af89cfcaa7219aa598e03ef5c75da917f3719fc2637933625bd10b114fd825e42aa61166299e1162199e400c441c0b5e115609a9826c412e3d9c33241b1e09e619be0dc988747e3b865e8273c520c2bbeeee1e8e15cd7c537c583db7260aea9f94702a5827382628a68366441c432c45b39b76bbdc3397cd1d73e1862c148d14b984762d8cebeee198904b4f859e99a2d34fc7efa97f3c88837e3a7e52be3d3e33be168c3f7e387e503f1e3e2f3fb81f1d1f9a71cbc7c2afccaf8df0cd508b1847ac533c4384fb910d95fcd478996bf1b3e25d914a78d7ddddc331229d9fdbcf8910acf7a667e7f7c3e37e5a4237c2392d9c22d422dcf2f342041b225111009f73bafe5df13547e35f5ced9d3ccff7789ddf150cbf373f25bfacdf125f195f9b11aae84328a7f84338a56865f834e4332423d21976fdbefccefcae3c851fd6cfc8efedb7e647e437e4278428e67eb95e6e9abbe6b25d3861902098205ad06c28274c5304233e115a15a514c5885dc426423e423bc2b8e219611da198e198f08b8aba6219a19ae110629a220a423642158875c3214322c427c23f423fc21584778a5f452fe209c426452ac43f45b1e214615731ac8885e8a42886c8444827d453ac2ac61589148514a98a7e84798a4d8a4c8a5bc525453d453cc5b9e29da25c714ef14dd14d51aba8a498554c52445234a188553c527452e42a1a11ca09ed08930891088f08af8a648a6c421fc137c21f4229421c4230e398dffdc2fc8afcaa7e607e5b7e673f2d3fb35f0abfb29f9c5f9c5f160fe3743f2cbf2bbf2a8ee787820772b7df945fd86f4cefcdef7e527e606a1435870a469552a1d41cea93daa6baa564d4b6748c1a464da3a20976a9675434aa19d54c4a466d53d9d435d58cdaa6aea94a5431aa94148e1a471da3aea927a8615435aa591a475592b6a56452b6744d05a36aa95f543b352ded92a6517ba853691b758fda95c2a5725241a99fd44e8a263d93aa90ae518fa87d52333eb99f1e9ce377073ffdfa18c97e763e3bd80b83e128382e13c14eb25326825bc081705cf681f960384c07e7e13f380f8fc17e301ecec37e70166c0236c364992b63b977b72e4bc9513259feba2b6428d9c9e5939d6426792b2fc94eb2563e219b90534889a456be385f1dbfebe08333a619bba07d2240ed503dc62ec62f0040fb18bb18bb18cf8c5a8c66c6148c65192d73c96da812b448cecb78192fe365bc6c97e1a05ab2a01c0825829a90d9d01e281a740dea869ec976721e1a26db41bfa06f689a9c86a241c3a067d034a81a6a062583b2a161d03468982c27f341d75031392fdbc972b29f8c97d172986c27cbc9715025f92de36538392fcb4195a053729b0c070d838241bfa05eb25cce43d5a063d0b58c872ac97cb21d142db3806a41cdd02ee816f42d8741a75021c42b540b6d8252a14172171450e6830241fda078e811f409c591cf50166e0bf80af682e132912c244b611fd809fe81b564272c280fc12d603b9c879be040180c97c151701b8ec371182e85c27c30150c87e9e03c8c279dc27f301b3e82f960389c87c7603ef907f683f1700bd80fcec379780cf683f3b019668353f0d1e9d093e2554ec4a7fc04e7e152aee54f8c57dee5397a549c8c88867806030f70c0080c305a803ff92046029634902474c0410b161b68700003b895e1961bc23efe35dc32cc52a4ea89f5d47a617a607a5f7a693d2f3db45e971e97de96de98de5aefaca7a567d64ba157d6cbd2c3d2bbd223eb59e955e9a1d09be29bd3f3f2c9f1c50906090209fe0822099a10c40a46059f802d048f04af82468256c122c1aae092a056904870485048d047b047708ab885a88568168c0aea08e608e208ee084605a1808280808079c03f4127e02060a08b0798076401f8078817e401cc03e403ac03ee01d201e77c708a66be373e370ef01e1c3c8923f935f1203ee53c1cca73f893efcdf8c7c8828f3999154876c0c2a9189b1899f4b08c7b1cd08010903a6071df5c31c63b463aa1a7211d900b780664034c612837b402cc523ceb690de77a4a7a5940326015e0146018b00c900d2865d827a836b4021c627433e231ce2106310632d631e20de78c2b008318df18dd18eb18ef8c7c20a00064072c566c7000a7e262c63d178e03941db0d8e0004ea567c27d73dd5cb5fb66bc639403d6117232d219f518c51855108212ca01442bb600ec02e402dc028c033e017601b98067402d403360d9700e9805880578c508553ceb75f5b88678867343b99e925e925be792b974ee9c011473149f8064402b40148063402a4031e014601b900c918ea80728050836f433ac1bde19be195a0146017e01a118dd8c698c678c668c658c6d4632401c4636609571cd38c728c7d8021108b187710d90caf8c6f866ac63c433ae00dc32f231d635ddb0e161c32dc63d178e916e680578a5b8a5a7a408655c03a432bef1b5f1f9f1dd5d389fdd8f878f4dea519ec44d702c3fe2576ec4adbc885739111fe253bee54f3c873fc9f0ad89c01572c31c70af5c2b57cad5ba63174b04ee950e2ed9b572a55c23172cc4d5428201d7eca670bd7c62ae93dbe46e5d2a57ec4e1171b374800017574a89072e100108384004231062bc602e93d82364072eae915be48215cd86612e125f978feb46b95a14a0d4010be0f5ba4fae93cb7595dcac0bc50107187570cdae1711cb75023472a9dcb02be5816ba4d9c1b5ba60f7eb79bd6ed73de13201625d2897caa726d8673847ace2f3e35bc187e53be2bbf2ddf9faf854e819875b7c6ebe34c6297ed7e1d7e4a17ed075fa2e3fe8035da707f35e7ed00bfa32df975ff3757c5bbe275fe65b23e2f1a57d969ff35e5e4e0646aa8f03fc024c1bd60de7826e433b43374336c3344334432b3f400fe7df00c108ad085100a60dcb867c8675c3b9619ca1959f9f1fdebbe9ede9d1f5f200d5f4e47e2cf4ea7a7bfeeddb0ce5862a0cad7cd9af79355fe7e17c567c5c5fe653fb353fe7bffc9697f3708061decdbffd1a1f9a8f226a7d9367e253f2587fe48dbcd57f3d59916e786428f753cfa337a817a80788a835ec13440bae05dd8656847d886f8859c424dfc497e533f3a5f058c314865ffec87085e19c30edaf8662dec85b7d918ff250deebbb9ec89309bb04ff0ce78676beca077920ffe37d7c8f219261dd706e6867783534f253c3b9e11d61da5f11710c010daf145378236ff5554fe4b77e093107d169386898f75ad7c7edf14a3eeba7fc9d97fb2443afa15c3085a19d47f2565eeac37eebb55ec9777dd66bf9336fe6017ddeb3f07f7e85bffb3e6ff77c5ecfe7f9badff3743ff765beedc93cdb8ff935df991ff4832488e03abd1a500930ebeb7c1a5f14df97ef8a8fccb7e4eeb85157c785ba39ee93cfcc10c9b00fd1ca506e686758c7e72758379cf3e1f9561862f161f9a6f8ee88837c7d2edc1de3b3f3f1195ef1d5f9f6f800f9f27c2cfca2fcbe7e507e5d3f273fb79fd7ef894f8f50cb6f09061fe36bbe3cc51fbf2f3f137e58bf353e3cbeb9a1156213df9d620bde43f1bd9def3ffef4bdff7ae3dcf8be6377f7ce8db1bb7b7bdf565df5f9fd9c6ffbfd9be23bfce15e103f10cd18a7ddf812f1f50dbfdc4b853e340781794888210814c2bfa160af5322f4f65a350e7dd8697a31fc7e59d8eb61ac62f5372424ba59d8e9f77abfacf655530cc1221a2ce654c53e0e6a10fde562713824122f6848d37b5b18bceacd3e35f7b23045d13403dbd3567bc5f7bfdebbed58783174b7fbe3472f30abd72ff11b63d5d5debdf7a238cd394531dacb4260da4383283063f761cf2efca5be144d1d03d314fb88d9b7c13df59e0760c6f7aafdbbfedeebcfc38cdb87a22d94e21b446f9a167bdfc04731567bb897a6a90753e11075df75f427a2d19ce2fc23f65a78211b3f008986d798555fef82fbe39c7ef7f71ef8c0c71dfc01515f7b77f646dbbbdbbbdbb3f77edd43fc0ba69fff1bfd46bffbff768abb51efebfedd8edf3bfb6e1ea2feed173beedba97fb777f7ff77f6dbeeb72f6e47dbef776ed4bbdb6fe36ec7ed8e852afeeebe9dbddb6ff7f577eff6f6dbb753ac3adadd6bffe0bd7ffb76da57f88ebfef257adfdce8779afa7777eaa9eaa9e7ef4ed3b41fdfecdda977abed69bb37fa8ed56eefdbeb77dcdfdd9ea29d1b7fcfd5f6d4bb7b9dbb51d4db1be7f7f68b62f485b8d55e507d6f7747bf3ff7fbfdf67e6fd5fd7ddddd8ebd3bfb6df76ec7b8fdb6b7dffcd8bb3d77be287a5dd837dfebfd8dfaedeef6d4ff81d777fbbd1b6df4b6bffbf5eeee7647dbf1ed46bbdd1dfd76eff76e77f77eec8d76df6ef7ee57b1fbc5ee7eafb70b797777bf7b5fffeec7dddf8dbe7777cf7ded68dff6ebeeebffdbc3dfee4bd37b73fab71b981d5fb59bf818fd9bd37c83bd2a1d019808ba74045422188b602c8227117c45f0a4233812c19108ac3a0221110839217742ee049f08a24ef039c1e7040b27f89cb03b317702cf09b9136527ca4ebc9d98f376c2cd89b22e63ba9c48e1440a27ccba9f9c507242c9892627b44e2ce913587d22c889a72ec22bc2eb22334566ba284c5196ee2ea26a13808a9eba4db03151c7c49b6e126326cc4c9c91408144151255485431018404190482207883e00e046f24c8489041a08504190458106091202b6147828c0459092f25a04a4095802a01a404d403721ea8f3001d093212640f8c2141f6801712811ed822d1c203381ec0f1008e0770902023218704190935126424ca1ce04102080920248290a072c08a03650e9439d0e6409b035b1ce0e1000f07843850e54011078638c0c3af46d88d1833026ec498116446a830828c5f8d2832e26a4490115022f68070031127620d083b20ec888022e204113844448988026107849d106b427c016107849d104f219e40c881780342850f523e887de002c2ec43970f681fd04028f9800602c807b40f681ffc7ca8fb80f601ed03da07311fd03e887d18fbd0e4c3d787277ee5571f867c78f22b0f2c7898e201ce439d07380f701ec43c88f1c0c6c3180f543c8c7978e2e1099113222744681e8e74f0e26187071c1dde3adc7590d3414e873a1dce7448d3214d072f1dc01079c9a0d5412c83940c523a4475d0ea70a44354871f1da23ae0c82085439f0c5238dcc92085831a07b50c523248c92065431e07201c8070c0b12150062919a46818b361cd86351bd86818a381cc06340d653494d1506643120d6534dcd140a7618f061634d469c8a3a18c063419a4649092414a062919c8643893614f863d19f6643893414d863319c8649092814b062b19ac649092414a86af0c5e19b488d23220c970956107511a511a511d111fa239a234a235a235a23044654465444e88bc84a2847860a843e403431c86380c7118f2084d617813ea21b444680bc399d016062918ba3068096d0df119ba1b1a347437d436e466a86d28cd1095a1b121b22132a1ad211e433f84b62e5cb970e602dc853b17d25cb87221cb8533a12da12d212e2140425c426184ac0871097909f5102222d4c3af8c74c52bc639c639c62f4638c62fc62fc6354631463346314630452c4538c6326399d1eacbc812a391221ca35411af28a828a74857a4539c2b6229532c8356c4e257c5267ee557688879c51d79444144417968fab8c569e34644435463238af12b62995ff9d570ce108e88647837bc1b021aae30841bc20debf81590883085611732c3b5e1dab0cbf0cbf0cb104da805cb308521962196a19461d8d04ba845c836e41a2a11b60d4d10b60dad8655c2b6a18ea18ee18fa18ea18e36619e304fd826ac239413aa202c230c2354137611a609d18467c22642326113a198d04be825e412360116111e111e112a39221c221c022c12b41346097b08a38283844e41bba05d102f6817bc13bc13d4139c0316011609c2018601c300c300c504cda005cb8265412c40314031412a7c807c825b403e41138226044df8c3076807b413038c038c039c039c03140314730658464c18300b300c38069c02e40272019d00bb805dc02be016100b8805b402e200e20046fdacfcacd8fde4fce07e567e6c7e567e677e607e617e617e6abf2bbfb35f16bffa65fdb27e4c7e593f257ee583fbedc8f3e1f1e1f9f6f8f2f8f2f8e4fcca17477552d57c6ebe345f9aaaa6e251f7f898f8cc7c4c7c633e263e263d3abe233d3a3e213d3cdf0e9f8f1e5e0faf47a7d7a74747ddd353d353eb9551f7f4c07a603d312a557a547a547a5e3d2f754f4fabb7d5b3ea1de91d51f7a879bda81e8f5e542f4a15b447c5a3e251d554382a9c0aa7c2a92aa86a2a1a554d1543453d4195a246514f50a7d42975c994da43cda13af955da42ca429a77277d93bef1abf42ce5927af12bbf4aada44fd2232991fc24a341eda452a81dd40e1a081d840e4203a181d03bd40f6a87da41f5a073681b140e2a078583b6c973a80a790e458396c973a817ea854a41a5a06552d02fb42bcfe53914089a044d820241a986a054680fb4479e437564403950becb78192fcfe5b94c97e9729e0c97e16438194d4693d36415325b2e93d7f2940c2683c953f2945c96a7e42919ccaffe2d573d9c87937f00c281de0ffe83f5e03dffe7ffd8c154b01a5ec36cd80cce82b7e02b980aa6f283f0178e82a3e01c3809cec239b0116c0457e11c982a870e9ce35ab97597856b77edae15b26bc6ed9ab9662ed91d73c75cb58be5a6ddb48b76b95c2c3fe807dd273fe832b94c7ed00fba446ed5adfa4117c785ba5117ea077d0bffe75980f3740fe7b37cd99785f9305dbeccaf9ec717f9b00ffb28dff54ffec917f922afe495bcd55bfd91efe1576ec7ef781fbfe377fc8e1f71389fe347fc889bf131cee6471c8c1ff13147c18ff81177e247fc884ff9944f7577052a40a3bb217000163060b48aa3091324babfd7462c8def7a529da77a517f013262df77aaa7c31f4e18b46f75ae97c325a063e41be8a50af26b46ecdb47a6b6e078c8b70f4c0de4f9eadb97a506f22fd286c27766a302f2340af8df194ecdf31be73bbfa979ee45aa7c1335c974bac84665e13310c7fa2ea6a92c780464bedf4afde39ff5fd40d43fee6cbebd4c6d6ba752d9faa7d43f17eb50f28d0251fd78da630bf88d5ea9787ee11bb552f19c08ef1b4d5357f008047d673775056fd5efdca6aee020867ce330f5cedfec1b5751efbcc4371e53ef7c02dfd84cbd739cf68db1d43b0fe11b5fa977bee11b5ba977fe2aa0f02db452fb7809422bb5cf37c9c0f82e72a9767eb1be8b59aa9d4f70f73d4c53f9f853558df856bbd43abf73be552cb5ce1be027c3b70f8cbac733d6b7ef4cdde379ebdb37a6eaf10c5330f8fe0151f3b86b7d979893f1f40f889ae71fc8f7cf49cde327be7d81d43cee82ee5b8d53f1b87ba96f2a9e77ae36df41a937dfc13575ce7b718ee43be8a5ce79fb1d6ca2ceb94f7d07ab5c08bf8343d4397735df412875ce7fed1b18489d7312ea7c0fb1d43b0eccf32d9ca3de7118dfbd3c2a5d0be7a8771e88e65bb8a6def1eb84e6fb9ea972ee51ecaabe3312358b26a864696a82026494793c249104398ee2384c31e49493350800d31340a010892612f53c6ee50114000309a664edb49068269246e36892236110548e29433423c00480066424dd0594c3a709763a020f6ea0c0a7f2e872ac353dfaacc8122955357a8a9ab27e32b8fc9312169b4a5aa8ea20041fba728ed0b7e6813291c609066cb590312102e263ebf844075b87b537f1004939b9be32919dce3f6d4da0adb0683c23cfa4114b4c9503b16929074022317c06a2ca90bb8e6ddad5aa6f2871eee922459be25e38ad80e944fae659ae35d7fa4783700633d7e51f17fb51f11a59130399ca24c0dd84c854d0380be69ba8fb4a8907499152bc9d3c4fc57929e61f765c0cfeb44307d02e06021342c2ee0ed0470408394a33cdf76eecc3c1fdb5b222148fa13c33ddb53513f0d8c72ac8546c3cec0d2ad2dded48fbefcf114e27f256b9c508608ac76b9688ec4bc3989447392978104acf3429292e1bba2f02c77d77c6ac13a13785b365c14b3e35a9a80d2c17e911e33ecbd4ef54901c6a8aa7711b87d2ece3f72b21819bada0586adb996e36a1157a8d41f1794ea6609a20dd0d6c63287b649b261b298e9dd2bdcf137991a0ab8945512beb4e05477f12c06a534825b8baad2b197b2507c1b5e60151228d1b0c6065a7d921606ddc03808ec36d849ea7040afe82628806071f68d4ab365f1f373a236811316f4e0c0e62e321d2b2a536b19541dd160533518f128d08ce1e2cf689a005af8e97071323d91b7cd65d281b6a4d5e7b00abf97de8c4634486117008ae40e9629404c9206a0f94dbf80ad5fb208dcb3738cf38cae1c46a46f965805ca5661d90b50a68132afc44aef5e6f22316bfce2ee8c033fd319fc2d2c9c049d0cd7e165283e3afb2a15ba02a37f70c489afb0138f7385bd73385a46cbb02519ed5bd78a69d18dc5475ea89c0861f94ba82b3f814efc49c84113ae8b986971bf6813cc3d57aa34c54bba62414d48efb1deaeb7d1c1831ae6b9d48c63714dc12db6c0f2127b5f8c9be1af577fcc171e12438319f01d637ba931c7197d41fb4a0415aa95455477150d052eef20cc01f2b9a46b7844c86ec68d5a790102ab4a0544a95945208b40cd21d68984004c23d21dbe9062677c296a679e3c62bb71a03f7dfc9de7f05644a4a064008dff7b7da4c9383ec484d4b9918e7207410918b7efe5251ead572ee22ec8e85b4741656439791ea4abeb482fd275e717226868d3d256a5e5275d96820f2b95d9bc45df464a2328ffa77b78aa94c2ff1c8f8ba922d4083d240e0fe07d34db256b81622047b86d0f8e5d8bb80b42044f6420ef0719be53ce457d97646c877618e33ae9473c2545aac761d3afb1a0c7057b572c0b6be2117c8d18975dd5de652920e4f3818aea6ff1a40796d2e593081e2059c221d3176c66bd62d4d0edc420101591c3a2037949cec274f0f0cdf5f1ebb3f3998eaa236bab73883bbde76f255a80ed23881055f3117f97cbbe6d56ae8d6a724176d08b87551aad2608f6b6ae7401383dd7865c58f0577254bb1bf486ebde96b257642478b685ffceb4c32d70096bc11bb7f93e20b0e79cbafc12ae4a028a71da52c630c86a6d08d803a6a21d615464d0d17367035a1f504d58234bd58884c3140c5f793ed5003dc0695c743a19d1ab4e31ff89cd4a3309846f67448d38f152247c1cfa71b8825875de8d55482946aabcd23709a905f5f24fb61fbff70a7855d4664c8782e1bb318290baa514882a20f34a2e6113e18993d2b092006ca369f48ad567e22dcabcbe623f3d4687472f91bcc8f7202d2c091445e414914a3d5af5c065621430802c023439e51ee53c7c7b84417f39828c9a28860fab9b70b4365fd2eb0aa1e01be6df72999a0930f34669cc87b7053dfde7a6af650ab19586ae58a1db54ba86a055c20805e3ef81cb3dc413c6230a2ba41ed615ace9de66933b6c957203427c8c980b19f3853894647d4fc1a5d326d7bae136ce3736a308a7ee55c72c0293726002480a6d131368efa9b849a0e985dcb57018441ee05e2c1bd1a9ee263ebfed2d403bf2ac564c1105a744b45a8acbd2799cdf2e779334caf0c924f6ad9a88bd3da9ab19b3d2ca25d2cae7892a315f5f3293781033b271fddf23f390d7d1665a3231a30d1888ff0281c1fe9ae06178107018bfd10258e57308811f295a899aa4131c179859642f88428ae05933f1923949eee05c7c435509842845ac54b8ab3b54506cbfb45ed7508c4b9cfa3e25bb890a1e1a45354a44fd8d9dd1172e60d27da3324a92c077b5f406f3efd97079d6e6e9048f22a7291fc2c95a98ddf0f3a17c05e6045b6e969defb2b0a5b8169ee13eb5667ee59073e288aa8b3c4c3ec5d7aa6067e97ee07d9be60fe6f20533404330793b928825f4efc8940a4461501689bce23cbfa6a2232fd078f09ed115d43085bf66c24a9c8a844261f07385379252d03a5b2928cbccdc4798a473789164d9fb33c8aa7db6b89e08695f0270a4f828b91ab71fa4d9c92ef798c946bf3be994c44a2ee531e3dd92ddafd51a7a853247034d34e6d1fa52eeca566a972a39db8e348dc1603e599e5d625492c878e8dfcd74b8bce6907dee476d346ed8aff6e5b9ffdebb5ebff3b80e9ae882078ae7290d6cf2ae0f6c512b1a263972b9635947a8264d44256ce71a251bff4a9a382ac9feee7979fb0df152fc85bc3ead9b452f904eb54f466a6a91211982f315b138a6f68d8c9b80f9ca7905f99957e3a26ae0580a43ddd773a788769d29316c412b16e0fe243e31eb6b258d85d3b6df7420fa8b0afc24c9ef175501a1774bcaab8dbc02739436446cf5241078fc99cfcf7eb0d145f86cda9832dfcd3a885dbdf1d4d44e58f6e1126c4984ddda2bd3fd83e20b5d032a90ea52535e0ee8a8e9ff2358536ee9f32e1b75084107b52aa4397bd3becf0604cb7ffa4762d13a401c952cfc46b840387f935b0590b4ebfbb60e5d4f657133217436c6c4f3f1e1cda693474ed0ede364485c8e85bb406e9c08d36bc29bce0c7d3be9b80bbf93f247dd776e8909922dc2553de5438bb0102dd143ec43904c8f6767c47b2b1ce4a36e6227e4e042b0663b65f99bd584b2f3b5b005ebae0281dc95ac86635946dd7b5ee3074a6bae4a972aa7d9d0197d356ff6a19401cb1857a416fee8b81b415aa64b5276b7b397687ae138a6ba64084afa66c88a272526a47216556e508e2a7b91db19be6bda513c886a105d4a63755eceef7594117e48841a752717cd1190c90b562dbfaa590ddf38afc0e3f6aad0417450aa6cc2e624f84f7d3b073c97e809a20d30311e77ad7ca1a4261e7c9fc37024e743a7159b25fb0a98a84746fc2808d312b8d0fd45d8f111495f27984a0d459ee4a1a18520123ce035d1ccae04ee84f165c95c5ba3e86e700df6aa50f3302266256809c3db1dc28ba773f335408dc3d1d01a753804817392e89e9712f344f70a8281e542afab8291f34ca883c7916bea1e3c566f2a75a47ad0d334c574e6732138124cd03261fd54eecdaf11a8c9dc6760e705227da0fa0ec2bd4cd178246f6f3952f61479f7318f18c022dc5170b670bc435ba88b83810cb5b6b387c4dbc9d271711f3ad91c5315a7aa41419e8525f51008ae3d5365cec214e786a7c57b76e59e72462f2c5afb66c7101aa947bf15b654174b0e91c4029e88d16e2c71f520b48b245d64b49e84efb4773cceb995b010b1fcc017845de175951bea771000d3232f4808b2a8bfd818cd81fec6d94be11816b15afb664782682400f057a499e6237982a3111101a0b031a0341d9c50e965d3206f3bfb74113b5906dce7a1309d5d53738f63581b4531202a10d858aa34ff5a0aeccf35648c3cf956b9d03aae336e9748ea6b8f7e7a3391e6d1c18f81fa8853c18270f39086529a383f7485e737d49bfe34a583f40826472a96ea2282f3d6811dba2739d2d23582a187814eabc8066c5600dc8ec616985293dbc488c59b7f05bca74d338ca80caee8dfbce28f03342c22902654eb3558985088dce4773a3bd651b5a91884e75d457518e78cb3d923ae9942f58ad5fd186893dae7ea0b9f0fffc41420a42558fe5f86f413139a876718cd37da914cf7b91b4b875c71c3fe273f448ed0b62957375c715c5298ce69457732eabc40a71818460ea634a98c0aa614863c41a4ef35708d9bab020211636ef42506ceb9f0b6d80b189acbd48e68c998b11289060aff9a57ab19a133a585969d22ae9d417023bd53e86acef10ddfe2e96a82737c653ef1450b0b989f88bde5a8214ae0b8300ed4fd940a62ec22047418dcbd6a5e5af3e7050edb376a1741c363a0095bcf5b212d66282db38b3d2da611a46fe8f92444dabd036987423cfb0faa1c9b5891e8e4504c41ed2ee7362a888270df20c7686938957e466662c304c97f0870c7e02857ad1aeee31474fac72c7c68696fa292b4777dc56a6a651488cc6709ef1bde0863e2bb6dfaf6499fd12814470c0959dda144678e75823e14b5a02b8e4a7f8aa56619235c7ed1a0d4c80acf5fd990d9b32962998ce649c4f20ce50dc2db45a219e9ae7560b802e803b497bc977cc1612efe8527f7e8ad21f77109fc86433c7e4ef50e763cfd1aee0afd20612de6d0c1e3fc0a03177accb53d6ff6adf076cf88a832f87fc88a58e5c5128370fdaa842330e5a368b80e27855e7c2abe66384bf0114040045cd76033845e3e0a2af432d691422010439c177a2bdfcb38cbb2bdfbea87c944dba3cbfa883089bb8a47eefb6150f4833e0239003ce35c1c452378addda33bb40159c7863edae1d37a4b38da62cce6bab6e61136487ee5b113c83721aa4bb5e3574d430ab9de380e5f500732f1af2ec4238cc1669b407f724482cca6d6226d1623fa9e567da8f5c882576e8f8f834811b4c104a35991461e4c8160ee9f3e1895e0982a1c8978c99d68a295380161c5a890bd582084c199c83fc0920491754c31ce7e09f0f60c322a64890f499f21ecce2230987014bf8236f8d93e8da4563517011e8818ff3e040f16fa1e50685f041ac51ec6398b914d2c42ea321894cf95ae844205ba1e098fb724cee5a79a978569a4058636d86ce4e7ac108a2ebcf8c29496d33dad959317eeeb6d771fa7be30a4ba081f2a524c3d0827a3fa2184824d0298fe132d0423a1881f2f8a5590444ffdf4ecdf6106cc5fd97a0db5a6efce57770cfdf96c9a934585a95ab399de81a58ddc0e080f29f2c6aea557ec08f510253349e9686abceadb91cc361a0c140a34c2cbbd7a1c448e30a0835940b62d0ce3075e2de70970988e293410a7b65afa14e41c03b43fa43db3bfc52838699b0a822047853b3f5fe3d070e1752723bf7953e46f0d1049714d056154b85bd85ce8f48a4067fa847808043a946df9c2dae2ef7c5a828334089aac5dbaf3052895d7534b5d743295be7249eb6b57b2deeebf7fcb96c1638f3f6b72ad9ee614f6d3b24764fa0ff06c48df10a2058b24e90db9fb86418347617aa549bb424926da40a1301308f45de3ce7d46b9f66286101c041c0505f191870901c3fb94671a5eb0088b6e56ba86d4b8c77f95c435904257389c989e88ecbc657e07e5498c2b815b034bb483f20d07549f95b5c8f03aad52b033dbdf57c3fd85590e63dc1166d01a137e2c523b67e3fdc730ad35f7d7acab63e0b0d813337d40e4cc680a9c9100816b335c86dc8605a048c723421e0e212b6f8d37889f02615d2ff41701d1ece9ec32a404ef8a80cfca71f4927ab98200c17ce5300b057fbedc0ac91bc4ec918a84236d60c0e3c261f1f3eda3362b0b7f49d1cfe22fbc6a923bdefa5c39be2ac3c7b8c1852cbfa092d48bdea2362f0989158a9d822ac4f55c443bdf66a7980e15a595d03bbf99a74e0c52844482fdf1074edff06e3aaad29b8c94a957e534c026208aab2341269ea0f053becab4a8d5a49c9e71dbde4896c32ad6ed6ac79df0abd8e9dba757892c50105b399b87bfcb080ef715d271ffd1ebcfa2bb02727f495837ecf3f024c8c525ed646c8edb2d4e9f49b8a00cd61cb6b8cef5654871c9c9dab6cfec7bb7de3353a74a3da371860f448f78d9b60838cc8ba58702d2d8f07fa43a0d99ebdcbf9a50b56e57580592ee9f0da52fd0073a46b5e4f839718ed6432d76f44568357c034f744a0171057d9b761fc0e0d08330bb78a5f97af858cfb663980a010a5327fe9cac7efc5770348e6d3294230ec8d4a5ef3b1ae7a9f8b738b2e533b5bd5d577447acf89f1cf57346290bada85d4082771121c602d302e684952f0d240d22638c8782f90f5f53235d760f06b2da030db90d9919d278dc8c8c559ea90015c18652023e92ee6d8d13f3526195c239060d0bacd42f40ab1f259c750da6e5c779292ee43966092e2f501cf08e13f947544061099cdd83c260fc78798f78f0a8ab54033a193541136d53f2b379145b52f016e8b36dbf0988845a3cc09d53ad7d8d386b987a2aae0a2adf1338a48a0ace78c71f7543025a00696b39b4775c20ff214380900d4196033c12cdfa5e172c3f72f44f46d3ea72b9e396517daa486a340b2846ef8eabb5a2773e128b53a1cb8e0faa7611c18d8fbfcfcd5e3ec55f1e177273f2bf1cf650d5f80accd080ebd9a77b18dd3cc13f17d71a5d005fd50fe4421b9b75fa5941c417440f480e28f3ec4c761933b0df9412944d960a3bc3dd76ffa9e9b020e0f3522f2f3acf68bca317ac51ef7af728f6803d29759fe3c128cd90cc187b4f386c8d6b381305bbcdcaa9a6ffa3cb2af56c41446a53cc54389daef4e7b58c4d011735d9cc04bae4af282ab9c80d6c58ba1bbbf198144100f9b03c584ed82f862d26ede0141a44861baa2514d149c21952636cb61125288244ce51f060ff979c0b7071a975171be6d28e930514345885d268c3a5065fa363e87e08e4fbf46a376cf0f72ba9c153ab3dc92db1e2982050b80956e5670605430384511a1e11d9652e7594844a2c0853e0bd5d3d53bd7126e770d5927aac061cb4deede08b29509023e012213186ff2758e669608817c6e0ee0345b2a3f25a69292265ce305546c6fae13cec1884dcf9cb58f4a874314c048499cc6ec516d6ac35438a48a870d4093129a689b7fb2242895744b5c6a923ece86984d8bb1b06a04ac8aa53309b11d02ffef29a0bff5223f5a940061c2061b56eef3f7b0b662c1810cee7341f64c3f63c689d63d82e05f55e3de9808af3f4948a2982fceab7e000221cabcda9cd936e7be033d905ffaf95f7a4624e6b545570b8073abce50ceb54d83ee24e76613a08cf850b1b45748cc076ce3842b10aa066dff228f867dffb9475905ce4b83e94c6972a7e31d1840e7d3c97bd7f89323a25e4a70e872eb91d142cb6db051b851db36252e1a0f30860ba47f5466b480382cd1b94907601dcd83da3f336e0e127084a864ac4a8da813ad106e2273a35e862711e0c07b1503a79344a1fe858a72683f94aa129b0907a967bf1b99dc88c104bba67fe920231b48c9c0388ce7806b9050ec8052c9a5f9b9c0faad9c6b3ee0a2ad0908bc531d913c37e36697a3e00466231f9f08c297a7a0ef2208d4ff5188ac80c7bb05d72279dfe8fd19e240454ceaa4b5a55176b55616348c9bfeb1c553a593efeb478559437c9e650c954234797d5c5dd07c018804947aa6f33dbd7d1d21514a861fd7e8e2cad795a18965b147c6177eb78c470c62b7e80f640d4ae6f0c59e446f7bf9c0047b025d136958896afd6439dac62c13cd96e89db8e24566b3377506ef4b778eefd5d42ed5334a347461c71c63020f370bc2cbbd2993be573078b4356a953759a1f44495c90f683772de52d6cc6b854cac5e3c3fe8096e44d9d8ab89f8e8ff62ed68698f8a8b109acce2edd877057e198e657d4dead170373a05361a62866125209c48caebe8141270465936df8db688418dd695ec9296e6657a5b3d352abd732942830bb8102c7adbf3052c01b4414fed18e921598c3d9cf8b25d9e8561c641a0530ddc9ae8eceb3c7f17ec641d50621c1ded66987d993f338b29aaab82658db4df0e675b48e8dccffc391a81e2228a8e0ed5b59aa42b8cf4fe9e10244cb6ae238e386812383064455e77f927801a8d534fab66a965303351d4405b80df1022db055d154c4dc59fc6c442d2827ec8a85bb40c0628caaf6744c654d9151a4031a7022141d01fcaed6d7dbca7600c762c5e3c5ccbd33b845719a4d440891a933e0e90c39f65838c579c27ffa8fbea2c379e39111b32f34af9a42feff23d894ec70cb0de6698030db37baa7d7088e234919792e40e097e83a093543aaa847c912e144bb997b9643a2e25446212ceaaeadd0074e1de87cc66c39fc1e0d0421bd12add70d421257620df829a31b43d9e3e9082c9e3e3de29bef212acc39e4f0ba922314cedbb133c5fc313d5cfa9f7873b4d269eb088e50b7aab55ad9054088ab988630ef64f7387289a72a318e6cbc41de99cb4ee59f9c5100a3fcca2b27f934bb1dcdc38b9be4e4fc20864b3dfa161eec2adf8042a14939a15e5d2b73612f02fa4eb7fee6a9a26394e563cd08135641ed03a50fddc057a3c43af31a282ae429c4808fa879babd9dbe01478bcd495afad5aefc629f4eeb78964b520583a2423198b191e41b0ac7d67cb4e6882318b09c8d49f1b5d65efaa832cdce4a1c12e40baf16a58a7eb2080f6e6f1111ed82e6c53c1070340c39132743fcce6c816f02c94cefd4b6ea603818d4bfb04bc86a7144581133de43a3a408c55d3a397f1d89fc1f4b72c7aca2a64168a64ec74cc89b45daa0da6ffa25b18d7fd1015b73164c350be3b4f4a1a212d58a0cca0d31f4c445921b480504c8008a4c8c7417acbbd8209589dbac75ed4bbb672634828638167b194634803cd7fc43ad6c03433667dd479c4a098a9289b14c3bbc6d853013c242dec00654c53e98b020c91908e7b018be4c84dc21c6492878fea9139
5	1	\\x011ac8d01903220a000102010001011700000000000001036370750b6e616e6f7365636f6e64730000	\\x013fcb716e046028b52ffd20608d0200f20411197049d401c0df8b9a4c616eaddea5ab3c55150e095a91bd650a00bcbbd7fb37fef73799230fa52d10021983730ce530d2145a2229084ce52a4ce50adcffb604112fe982030044480016043c2833	\\x01ae20f973056028b52ffd20608d0200f20411197049d401c0df8b9a4c616eaddea5ab3c55150e095a91bd650a80c3bbd7fb37fef7f71c43398c348596480a4232471e4a5b200432064ce52a4ce50adcffb604112fe982030044480016043c2833
\.

COPY profiles.failures (step, level, subject, starts_at, series_id, message, tries, since, failed_at) FROM stdin;
\.

COPY profiles.handovers (source_id, snapshot_id, at, seconds, is_delta, gaps_are_idle, has_window) FROM stdin;
\.

COPY profiles.horizons (source_id, raw_since, hourly_since, daily_since, is_due) FROM stdin;
\.

COPY profiles.members (number, schema, is_open, has_any_service, turn_at) FROM stdin;
1	profiles_member_1	t	f	2026-12-31 16:46:58.973058+00
2	profiles_member_2	t	f	2026-12-31 16:46:59.022446+00
\.

COPY profiles.owners (id, priority, owner, function, file, service, own, is_loaded) FROM stdin;
1	0	checkout	^shop/cart	\N	\N	\N	f
\.

COPY profiles.packed_20261231 (snapshot_id, series_id, at, dictionary_id, default_column, sample_types, units, totals, samples, details) FROM stdin;
4	3	2026-12-31 10:00:00+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
20	3	2026-12-31 10:00:10+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
24	3	2026-12-31 10:00:20+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
38	3	2026-12-31 10:00:30+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
46	3	2026-12-31 10:00:40+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
59	3	2026-12-31 10:00:50+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
64	3	2026-12-31 10:01:00+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
77	3	2026-12-31 10:01:10+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
86	3	2026-12-31 10:01:20+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
102	3	2026-12-31 10:01:30+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
111	3	2026-12-31 10:01:40+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
122	3	2026-12-31 10:01:50+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
5	4	2026-12-31 10:00:00+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
15	4	2026-12-31 10:00:10+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
25	4	2026-12-31 10:00:20+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
37	4	2026-12-31 10:00:30+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
53	4	2026-12-31 10:00:40+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
63	4	2026-12-31 10:00:50+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
71	4	2026-12-31 10:01:00+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
79	4	2026-12-31 10:01:10+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
85	4	2026-12-31 10:01:20+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
103	4	2026-12-31 10:01:30+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
109	4	2026-12-31 10:01:40+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
117	4	2026-12-31 10:01:50+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
6	5	2026-12-31 10:00:00+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
19	5	2026-12-31 10:00:10+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
31	5	2026-12-31 10:00:20+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
43	5	2026-12-31 10:00:30+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
44	5	2026-12-31 10:00:40+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
57	5	2026-12-31 10:00:50+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
66	5	2026-12-31 10:01:00+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
80	5	2026-12-31 10:01:10+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
89	5	2026-12-31 10:01:20+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
98	5	2026-12-31 10:01:30+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
106	5	2026-12-31 10:01:40+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
115	5	2026-12-31 10:01:50+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
7	6	2026-12-31 10:00:00+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
22	6	2026-12-31 10:00:10+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
32	6	2026-12-31 10:00:20+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
42	6	2026-12-31 10:00:30+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
47	6	2026-12-31 10:00:40+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
54	6	2026-12-31 10:00:50+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
65	6	2026-12-31 10:01:00+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
78	6	2026-12-31 10:01:10+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
92	6	2026-12-31 10:01:20+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
99	6	2026-12-31 10:01:30+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
110	6	2026-12-31 10:01:40+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
121	6	2026-12-31 10:01:50+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
8	7	2026-12-31 10:00:00+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
14	7	2026-12-31 10:00:10+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
26	7	2026-12-31 10:00:20+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
34	7	2026-12-31 10:00:30+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
48	7	2026-12-31 10:00:40+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
56	7	2026-12-31 10:00:50+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
69	7	2026-12-31 10:01:00+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
83	7	2026-12-31 10:01:10+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
87	7	2026-12-31 10:01:20+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
96	7	2026-12-31 10:01:30+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
108	7	2026-12-31 10:01:40+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
116	7	2026-12-31 10:01:50+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
9	8	2026-12-31 10:00:00+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
17	8	2026-12-31 10:00:10+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
29	8	2026-12-31 10:00:20+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
35	8	2026-12-31 10:00:30+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
50	8	2026-12-31 10:00:40+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
61	8	2026-12-31 10:00:50+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
73	8	2026-12-31 10:01:00+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
82	8	2026-12-31 10:01:10+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
91	8	2026-12-31 10:01:20+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
100	8	2026-12-31 10:01:30+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
113	8	2026-12-31 10:01:40+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
118	8	2026-12-31 10:01:50+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
10	9	2026-12-31 10:00:00+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
18	9	2026-12-31 10:00:10+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
33	9	2026-12-31 10:00:20+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
41	9	2026-12-31 10:00:30+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
45	9	2026-12-31 10:00:40+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
60	9	2026-12-31 10:00:50+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
72	9	2026-12-31 10:01:00+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
75	9	2026-12-31 10:01:10+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
90	9	2026-12-31 10:01:20+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
94	9	2026-12-31 10:01:30+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
105	9	2026-12-31 10:01:40+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
123	9	2026-12-31 10:01:50+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
11	10	2026-12-31 10:00:00+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
21	10	2026-12-31 10:00:10+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
28	10	2026-12-31 10:00:20+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
40	10	2026-12-31 10:00:30+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
49	10	2026-12-31 10:00:40+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
58	10	2026-12-31 10:00:50+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
68	10	2026-12-31 10:01:00+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
74	10	2026-12-31 10:01:10+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
84	10	2026-12-31 10:01:20+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
97	10	2026-12-31 10:01:30+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
104	10	2026-12-31 10:01:40+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
120	10	2026-12-31 10:01:50+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
12	11	2026-12-31 10:00:00+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
16	11	2026-12-31 10:00:10+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
30	11	2026-12-31 10:00:20+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
39	11	2026-12-31 10:00:30+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
52	11	2026-12-31 10:00:40+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
62	11	2026-12-31 10:00:50+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
70	11	2026-12-31 10:01:00+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
81	11	2026-12-31 10:01:10+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
88	11	2026-12-31 10:01:20+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
95	11	2026-12-31 10:01:30+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
107	11	2026-12-31 10:01:40+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
114	11	2026-12-31 10:01:50+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
13	12	2026-12-31 10:00:00+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
23	12	2026-12-31 10:00:10+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
27	12	2026-12-31 10:00:20+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
36	12	2026-12-31 10:00:30+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
51	12	2026-12-31 10:00:40+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
55	12	2026-12-31 10:00:50+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
67	12	2026-12-31 10:01:00+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
76	12	2026-12-31 10:01:10+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
93	12	2026-12-31 10:01:20+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
101	12	2026-12-31 10:01:30+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
112	12	2026-12-31 10:01:40+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
119	12	2026-12-31 10:01:50+00	1	1	{cpu}	{nanoseconds}	{1}	\\x01d1197b20012a020100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N
124	13	2026-12-31 10:00:00+00	2	1	{goroutine}	{count}	{10}	\\x010b166bea01260401001c0000000000010100017f017f017f1402017f00000000000000000000000000000000	\N
125	13	2026-12-31 10:01:00+00	2	1	{goroutine}	{count}	{10}	\\x010b166bea01260401001c0000000000010100017f017f017f1402017f00000000000000000000000000000000	\N
126	13	2026-12-31 10:02:00+00	2	1	{goroutine}	{count}	{10}	\\x010b166bea01260401001c0000000000010100017f017f017f1402017f00000000000000000000000000000000	\N
127	14	2026-12-31 10:00:00+00	2	1	{goroutine}	{count}	{20}	\\x01a3228b0601260401001c0000000000010100017f017f017f2802017f00000000000000000000000000000000	\N
128	14	2026-12-31 10:01:00+00	2	1	{goroutine}	{count}	{20}	\\x01a3228b0601260401001c0000000000010100017f017f017f2802017f00000000000000000000000000000000	\N
129	14	2026-12-31 10:02:00+00	2	1	{goroutine}	{count}	{20}	\\x01a3228b0601260401001c0000000000010100017f017f017f2802017f00000000000000000000000000000000	\N
\.

COPY profiles.packed_20270101 (snapshot_id, series_id, at, dictionary_id, default_column, sample_types, units, totals, samples, details) FROM stdin;
\.

COPY profiles.packed_20270102 (snapshot_id, series_id, at, dictionary_id, default_column, sample_types, units, totals, samples, details) FROM stdin;
\.

COPY profiles.packed_20270103 (snapshot_id, series_id, at, dictionary_id, default_column, sample_types, units, totals, samples, details) FROM stdin;
\.

COPY profiles.packed_default (snapshot_id, series_id, at, dictionary_id, default_column, sample_types, units, totals, samples, details) FROM stdin;
\.

COPY profiles.raw_20261231 (snapshot_id, series_id, at, sample_types, units, totals, default_column, sample_labels, profile) FROM stdin;
\.

COPY profiles.raw_20270101 (snapshot_id, series_id, at, sample_types, units, totals, default_column, sample_labels, profile) FROM stdin;
\.

COPY profiles.raw_20270102 (snapshot_id, series_id, at, sample_types, units, totals, default_column, sample_labels, profile) FROM stdin;
\.

COPY profiles.raw_20270103 (snapshot_id, series_id, at, sample_types, units, totals, default_column, sample_labels, profile) FROM stdin;
\.

COPY profiles.raw_default (snapshot_id, series_id, at, sample_types, units, totals, default_column, sample_labels, profile) FROM stdin;
\.

COPY profiles.retentions (selector, raw_retention, hourly_retention, daily_retention) FROM stdin;
\.

COPY profiles.rollups_packed (series_id, bucket, dictionary_id, default_column, level, sample_types, units, totals, lost_labels, samples, details, tally) FROM stdin;
1	2026-12-01 00:00:00+00	5	1	day	{cpu}	{nanoseconds}	{1}	{}	\\x01866d42a7012a0a0100200000008090dfc04a00010100017f017f017f0202017f00000000000000000000000000000000	\N	1
1	2026-12-25 00:00:00+00	3	1	day	{cpu}	{nanoseconds}	{2}	{}	\\x010ca99952012a060100200000008090dfc04a00010100017f017f017f0402017f00000000000000000000000000000000	\N	1
1	2026-12-25 10:00:00+00	3	1	hour	{cpu}	{nanoseconds}	{2}	{}	\\x010ca99952012a060100200000008090dfc04a00010100017f017f017f0402017f00000000000000000000000000000000	\N	0
3	2026-12-31 10:00:00+00	1	1	hour	{cpu}	{nanoseconds}	{12}	{}	\\x0177e1cd3a012b0201002000000080c0f588fe0600010100017f017f017f1802017f00000000000000000000000000000000	\N	0
4	2026-12-31 10:00:00+00	1	1	hour	{cpu}	{nanoseconds}	{12}	{}	\\x0177e1cd3a012b0201002000000080c0f588fe0600010100017f017f017f1802017f00000000000000000000000000000000	\N	0
5	2026-12-31 10:00:00+00	1	1	hour	{cpu}	{nanoseconds}	{12}	{}	\\x0177e1cd3a012b0201002000000080c0f588fe0600010100017f017f017f1802017f00000000000000000000000000000000	\N	0
6	2026-12-31 10:00:00+00	1	1	hour	{cpu}	{nanoseconds}	{12}	{}	\\x0177e1cd3a012b0201002000000080c0f588fe0600010100017f017f017f1802017f00000000000000000000000000000000	\N	0
7	2026-12-31 10:00:00+00	1	1	hour	{cpu}	{nanoseconds}	{12}	{}	\\x0177e1cd3a012b0201002000000080c0f588fe0600010100017f017f017f1802017f00000000000000000000000000000000	\N	0
8	2026-12-31 10:00:00+00	1	1	hour	{cpu}	{nanoseconds}	{12}	{}	\\x0177e1cd3a012b0201002000000080c0f588fe0600010100017f017f017f1802017f00000000000000000000000000000000	\N	0
9	2026-12-31 10:00:00+00	1	1	hour	{cpu}	{nanoseconds}	{12}	{}	\\x0177e1cd3a012b0201002000000080c0f588fe0600010100017f017f017f1802017f00000000000000000000000000000000	\N	0
10	2026-12-31 10:00:00+00	1	1	hour	{cpu}	{nanoseconds}	{12}	{}	\\x0177e1cd3a012b0201002000000080c0f588fe0600010100017f017f017f1802017f00000000000000000000000000000000	\N	0
11	2026-12-31 10:00:00+00	1	1	hour	{cpu}	{nanoseconds}	{12}	{}	\\x0177e1cd3a012b0201002000000080c0f588fe0600010100017f017f017f1802017f00000000000000000000000000000000	\N	0
12	2026-12-31 10:00:00+00	1	1	hour	{cpu}	{nanoseconds}	{12}	{}	\\x0177e1cd3a012b0201002000000080c0f588fe0600010100017f017f017f1802017f00000000000000000000000000000000	\N	0
13	2026-12-31 10:00:00+00	2	1	hour	{goroutine}	{count}	{30}	{}	\\x01941c8fa101260401001c0000000000010100017f017f017f3c02017f00000000000000000000000000000000	\N	0
14	2026-12-31 10:00:00+00	2	1	hour	{goroutine}	{count}	{60}	{}	\\x019d37439101260401001c0000000000010100017f017f017f7802017f00000000000000000000000000000000	\N	0
2	2026-12-25 00:00:00+00	4	2	day	{samples,cpu}	{count,nanoseconds}	{1428,5712000000}	{}	\\x01e180049301ca0a080100c10200010001808080048699bf93c79dbbf431e4ea9bb01680a4e803990a24001b04007a92e6b9358d3e4f511e715cc028fba9c8bad6fb352d5d2905cd0280aaaaaaaaaaaaaaaa6a5d555555555505a8aaaaeab5d7555555d5aaaaaaaaaa00555555555555555555555555abaaaa0e5055555555555555555555555555555505a8aaaaaa5a5b55555555555555b5aa16a0aa6a55555555555555abaaaaaaaaaa02b45555555555adaaaaaaaaaaaaaaaa2a4055d5aa6a5555555555f5aaaaaaaaaa00555555555555abaaaaaaaaaaaaaaaa2a405555555557afaa76f5555555555501aaaa55555555ad5a5555bbaa55555501aa6a5555adeaaaaa6ad556adaa565580d55555abb55aad56555df5aaeb06acbe56ab55557db5aaaaaaaaaaaa0a5055555555555555555555555555555505a8aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa025455555555b5aaaaaaaaaaaaaaaaaaaa0055555555555555555dd5aaaaaaaaaa0a5055555555555555555555555555555505a8aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa0254555555555505f80501000000e474edabedffffff2bacaab4942aa90a85a4d20cf4cfd9dce4dae59287d2af0da5d050d39510360c139294aa61612507ca76d5d5b67a4bf654e190210bb5619636a194424a4b4285a142591b0686ada76dfdb8ad3b5621096d48a95019161a869a86501692501a2a558506ca25d748fee8fb7042f52a0ca129955055a19e0a21a464b64c2194a49040429cfc2fcff2ff2f4c9c2c24cf92c92cccfccff422cfc99f9cc924cf9cffc4a4f6eedb5657f7b7eed67ab7046112924ffe247e6226e6a77f4a22912479ca242266fe6711e1a467fe7f7a1121ab76ddbdabaa5a557fb5fe561df061428a8c9e2814e57fa7c9db2173720f673a1e9998f3b25124a25291221225e9eed5bdad5557abea80fcbdd0fe727be7987cf7bfe58977decbece50fffeccfc3f9d55aab5bdbd5aa5755ddebb60e9e84bc49da343987e49de46316ee2777c734b790cb723279aaf7dad5576db56fb5d555af1dfc3f1987fb1f8e3b7dffe6c2304b9291e77372fbb7fdceb2fc6a6fbbdddaaaeaf7babaaa12769dc2e7237e42623edc45dc4722e4ffe7c35ddec5dfc53f5cfcddff43c2df459e525292a4545249922aa552a952295595a44a124266c2e76777437b35563954993794b5a3439b37823994bb39565b837b955bb9499252aaaaaaaaaaaaaaaaaaaaaaaaaaaa84d86dee58dd505dee0d8e88d0506eee58ed0e8de0ddd8d808ddd6d0b1521b351d55555555555555555555555555abf50e6c6db3a5d9562dbb9a2acdb66dd555dd49b6eb59563ddb9297e4ca4b9a945249ce3225499dcc9624d7837aea64db76ed59b6a6d69267db9a2d4bab55bb95acd69e65a6a49993d9a52495e4255b49ca24b524b307b5ed5a96ad55de36d99ae6b9b66cbbae0ae0c0d1b6458f034c26ed92264997924cf6492a422421a92a4a124242371e74c3756323c2011c201cf40120204003202234020220345c233440f701c2eaba5555a5564a6952b5aa5a6b5dea006ffb1e078ea368711ce88f16450fe0f85b000000000000805429918484a4a8482429894a2989242415feffff03feffff0104020285017fc0ffd73bade4bfbfffffffff03feffff7fffffffffff01fffedfffffffffff03fefffffffff5ffffff03feffbbcfff9dccffff0ff8fffffffffffeff0ff8ffdf7fffdfffff3fe0fffffffff7f5fdef0c20278808feff5faeffffffffffff07fcffffffdfffffff07fcffffffffff0ffc8f07fc3fc00000f00fbf3ff2b9ffff07dc9bff7fffa3e80302121e8450b48966efc25f46db99118977920fb5b302004444449224555555d7feffa3e80300000000000000000000000000000000	\N	1
2	2026-12-25 10:00:00+00	4	2	hour	{samples,cpu}	{count,nanoseconds}	{1428,5712000000}	{}	\\x0179de2d0101ad0b080100c10200010001808080048699bf93c79dbbf431e4ea9bb01680a4e803990a24001b0408192a3b4c5d6e7f08192a3b4c5d6e7f0899ff7f555555559204cd0280aaaaaaaaaaaaaaaa6a5d555555555505a8aaaaeab5d7555555d5aaaaaaaaaa00555555555555555555555555abaaaa0e5055555555555555555555555555555505a8aaaaaa5a5b55555555555555b5aa16a0aa6a55555555555555abaaaaaaaaaa02b45555555555adaaaaaaaaaaaaaaaa2a4055d5aa6a5555555555f5aaaaaaaaaa00555555555555abaaaaaaaaaaaaaaaa2a405555555557afaa76f5555555555501aaaa55555555ad5a5555bbaa55555501aa6a5555adeaaaaa6ad556adaa565580d55555abb55aad56555df5aaeb06acbe56ab55557db5aaaaaaaaaaaa0a5055555555555555555555555555555505a8aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa025455555555b5aaaaaaaaaaaaaaaaaaaa0055555555555555555dd5aaaaaaaaaa0a5055555555555555555555555555555505a8aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa0254555555555505db060300000000000000000000e7f093a70e8a3a2ffdfc3e8917a1ffffff4b52494949925252292549499200f3f2000040040f43f2f330f42004402433f030302023222444ff3040034422a0adaa5ab5d5aaaa6a5555555d5555253c3d0dc0088cc0cf13100c08901010c8bc90fc0809c18bccffc0d00f09d0c3c3b4aaaab6aaaaaa6ab5aa5657ad6a2b01808846641e08465e9ee64960e0e76160fe411e6648e047645e08e65fe8ff694855d5aab656b555d7aa5ab5ea7a9500f34400404f03330f42422f43f4443ff40020ff3323240202042f2034432242a355b5aa55ad5a6bd5555555abaaaa0e286afa75e9ff256a1275699324e9172f5dd3a74dd4a5fd14318abebf281a37a256175f348a28ae388a0389a23e7dd429513a7f8e94469d1b4949bf2469bcf49f97c4621c8d6854d43822e288232222aa7b11ebf171c08f9b2469faa64954499325d99e3c49f374d9d7e45fbabe8d1111b5e288d1586d5739bddcd2936e3e20c9fa6ce9b33569fe344bdae75f93acefd6274ff226cfd35dcd6aaa3d69d529696bd6545656ca1df03fc9926c59d23d49f63fcdfb34499a7d59da277d9fe4cf4b72bdf6f24ad299eb95f63cd349392049f23d4df2344d96254b9fe7fdff26499ea44dda267bdf579d72956f559d9949f296be5e6526c1aca92cbfeab3a2f2cb2cc22ca32afe3fbfcce22dec2deccbc2deecbfa2ec2de25555a5aa922a95aaaa54aa54a5aa4a5572d024751e00418100099020089a060d9224489b00455220454a88482222220a231461211c85610b475df8220c1de1f04180a60110002992244190a601da20091004095064d226ad938817210a218e5685c217e1428d288a0a31548485288a84ee55d5ee5dedee1dd99659ddd955916ee99d9e1d19dded9669eded1d51e9de6dadeaaab3dc9754ba6757563ba52e615a77745b5aba475a7bbb5777467645a5bb57a5b7777564a76566b777465a7bbb6e2935d5da734ab5b49bcbf7544b9816e991eded5e9d6d55d5ed5e5d15ed91deeeee91d9c041f7718f88080c779f2969b676556b4b4dabe666d3aad6928408748f708fc040747777c7710ff7c1c1f19841440f7474470ff7400ff7081f746dadf6eeb46666c9f76fdd553eb09338863dcf0e1218b66323711c1bf6ec640000000000001049225114224429298a4a44492951458848c2ffff7fc0ffff3f000020020285017fc0ffd73bade4bfbfffffffff03feffff7fffffffffff01fffedfffffffffff03fefffffffff5ffffff03feffbbcfff9dccffff0ff8fffffffffffeff0ff8ffdf7fffdfffff3fe0fffffffff7f5fdef0c20278808feff5faeffffffffffff07fcffffffdfffffff07fcffffffffff0ffc8f07fc3fc00000f00fbf3ff2b9ffff07dc9bff7fffa3e80302121e84f89109c4df2f6633dd70346d81f1e9302a3900ac28ada4228ac4694bdbffa3e80300000000000000000000000000000000	\N	0
\.

COPY profiles.rollups_unpacked (series_id, level, bucket, sample_types, units, totals, default_column, sample_labels, lost_labels, profile) FROM stdin;
\.

COPY profiles.series (id, source_id, labels, labels_key, last_seen, is_joint, present_since, present_until, has_lost_rows, is_handed_over) FROM stdin;
1	1	{"pod": "a", "version": "1", "__name__": "process_cpu", "service_name": "api"}	\\x7e9491e00f475c139aa1fafb64ba8ad6142c434e60da1251c06694d32ef57c0d	2026-12-31 16:46:57.370262+00	f	-infinity	infinity	f	f
2	2	{"__name__": "real", "service_name": "shop"}	\\x050d9d4d9196dd1a8694a8e20acb17b6732d736c1ebd3e669caad024bb293fe1	2026-12-31 16:46:57.372462+00	f	-infinity	infinity	f	f
3	3	{"pod": "e", "version": "2", "__name__": "process_cpu", "service_name": "api"}	\\x115415b101ff1fb8ec4792e6c06b74e7407b41a48f163b2d293b9754f1ee487c	2026-12-31 16:46:57.384923+00	f	-infinity	infinity	f	f
4	4	{"pod": "d", "version": "2", "__name__": "process_cpu", "service_name": "api"}	\\xd2f10260da6f321c7fc7abeae0e3bce098c5c94f0fa4442466234241d84cbdfd	2026-12-31 16:46:57.384923+00	f	-infinity	infinity	f	f
5	5	{"pod": "j", "version": "2", "__name__": "process_cpu", "service_name": "api"}	\\x0081102a323c856b2ab9b19a80801f4176edb16c6908640a8c7517c16abb5269	2026-12-31 16:46:57.384923+00	f	-infinity	infinity	f	f
6	6	{"pod": "i", "version": "2", "__name__": "process_cpu", "service_name": "api"}	\\x70611ee30747cfd280a700f52707a2da7ad1c20acabcaa92a6f48dd68a42ce3b	2026-12-31 16:46:57.384923+00	f	-infinity	infinity	f	f
7	7	{"pod": "b", "version": "2", "__name__": "process_cpu", "service_name": "api"}	\\x070d8022f50d6c7c94d92435a3957eb348ca63515f9c716fbc9068060507aef2	2026-12-31 16:46:57.384923+00	f	-infinity	infinity	f	f
8	8	{"pod": "a", "version": "2", "__name__": "process_cpu", "service_name": "api"}	\\x11c43152f27fee52a7a6b7c2199f3dd15062ea00caa7d6d2a2895e19d5a3b7a1	2026-12-31 16:46:57.384923+00	f	-infinity	infinity	f	f
9	9	{"pod": "h", "version": "2", "__name__": "process_cpu", "service_name": "api"}	\\x4cec3cdd00ef45c4ff049ead0060b1e9440ae250bcb6b6344146f4ad5ff76395	2026-12-31 16:46:57.384923+00	f	-infinity	infinity	f	f
10	10	{"pod": "g", "version": "2", "__name__": "process_cpu", "service_name": "api"}	\\x84e0a98a50bb57b70a123157e4e21ee6544d75b5b109724836b5db6dbe28aa80	2026-12-31 16:46:57.384923+00	f	-infinity	infinity	f	f
11	11	{"pod": "f", "version": "2", "__name__": "process_cpu", "service_name": "api"}	\\xfb7b7ba572e0ac0a97c68da1275d368a8142701d5d5b8e7cd2df420a0128c485	2026-12-31 16:46:57.384923+00	f	-infinity	infinity	f	f
12	12	{"pod": "c", "version": "2", "__name__": "process_cpu", "service_name": "api"}	\\xa47d335ecd24b86493341cbed0bf9c2ce080a45f60d5c97720868bebd803f697	2026-12-31 16:46:57.384923+00	f	-infinity	infinity	f	f
13	13	{"pod": "1", "__name__": "goroutines", "service_name": "api"}	\\xd578469d3ac2cf1c840c8d3fcec1bd695febe41629af639ca662d3484bc43681	2026-12-31 16:46:57.494255+00	f	-infinity	infinity	f	f
14	14	{"pod": "2", "__name__": "goroutines", "service_name": "api"}	\\xe508f2425ebd8e21274c5a9aabbe1b27ed59ad7c5d286c3ca5c3b491623f1510	2026-12-31 16:46:57.494255+00	f	-infinity	infinity	f	f
\.

COPY profiles.settings (split_labels, rules, raw_retention, hourly_retention, daily_retention, hourly_granularity, hourly_keep_labels, hourly_max_nodes, daily_granularity, daily_keep_labels, daily_max_nodes, max_labels, max_label_name_length, max_label_value_length, max_series, schedule, only_row, gauge_types, span_labels, hourly_forget_labels, daily_forget_labels) FROM stdin;
{}	[]	\N	\N	\N	\N	{}	\N	\N	{}	\N	64	256	2048	100000	* * * * *	t	{}	{}	{}	{}
\.

COPY profiles.snapshots (id, source_id, at, digest, seconds, arrived_at, rolled_up, discarded_profiles, discarded_samples, discarded_bytes, is_delta, gaps_are_idle, has_window, push_id, pushed_at) FROM stdin;
4	3	2026-12-31 10:00:00+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:00+00	t	0	0	0	f	f	f	\N	\N
20	3	2026-12-31 10:00:10+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:10+00	t	0	0	0	f	f	f	\N	\N
24	3	2026-12-31 10:00:20+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:20+00	t	0	0	0	f	f	f	\N	\N
5	4	2026-12-31 10:00:00+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:00+00	t	0	0	0	f	f	f	\N	\N
15	4	2026-12-31 10:00:10+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:10+00	t	0	0	0	f	f	f	\N	\N
25	4	2026-12-31 10:00:20+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:20+00	t	0	0	0	f	f	f	\N	\N
6	5	2026-12-31 10:00:00+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:00+00	t	0	0	0	f	f	f	\N	\N
19	5	2026-12-31 10:00:10+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:10+00	t	0	0	0	f	f	f	\N	\N
7	6	2026-12-31 10:00:00+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:00+00	t	0	0	0	f	f	f	\N	\N
22	6	2026-12-31 10:00:10+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:10+00	t	0	0	0	f	f	f	\N	\N
8	7	2026-12-31 10:00:00+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:00+00	t	0	0	0	f	f	f	\N	\N
14	7	2026-12-31 10:00:10+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:10+00	t	0	0	0	f	f	f	\N	\N
26	7	2026-12-31 10:00:20+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:20+00	t	0	0	0	f	f	f	\N	\N
9	8	2026-12-31 10:00:00+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:00+00	t	0	0	0	f	f	f	\N	\N
17	8	2026-12-31 10:00:10+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:10+00	t	0	0	0	f	f	f	\N	\N
10	9	2026-12-31 10:00:00+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:00+00	t	0	0	0	f	f	f	\N	\N
18	9	2026-12-31 10:00:10+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:10+00	t	0	0	0	f	f	f	\N	\N
11	10	2026-12-31 10:00:00+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:00+00	t	0	0	0	f	f	f	\N	\N
21	10	2026-12-31 10:00:10+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:10+00	t	0	0	0	f	f	f	\N	\N
12	11	2026-12-31 10:00:00+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:00+00	t	0	0	0	f	f	f	\N	\N
16	11	2026-12-31 10:00:10+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:10+00	t	0	0	0	f	f	f	\N	\N
13	12	2026-12-31 10:00:00+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:00+00	t	0	0	0	f	f	f	\N	\N
23	12	2026-12-31 10:00:10+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:10+00	t	0	0	0	f	f	f	\N	\N
27	12	2026-12-31 10:00:20+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:20+00	t	0	0	0	f	f	f	\N	\N
37	4	2026-12-31 10:00:30+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:30+00	t	0	0	0	f	f	f	\N	\N
53	4	2026-12-31 10:00:40+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:40+00	t	0	0	0	f	f	f	\N	\N
63	4	2026-12-31 10:00:50+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:50+00	t	0	0	0	f	f	f	\N	\N
71	4	2026-12-31 10:01:00+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:00+00	t	0	0	0	f	f	f	\N	\N
79	4	2026-12-31 10:01:10+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:10+00	t	0	0	0	f	f	f	\N	\N
31	5	2026-12-31 10:00:20+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:20+00	t	0	0	0	f	f	f	\N	\N
43	5	2026-12-31 10:00:30+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:30+00	t	0	0	0	f	f	f	\N	\N
44	5	2026-12-31 10:00:40+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:40+00	t	0	0	0	f	f	f	\N	\N
57	5	2026-12-31 10:00:50+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:50+00	t	0	0	0	f	f	f	\N	\N
66	5	2026-12-31 10:01:00+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:00+00	t	0	0	0	f	f	f	\N	\N
32	6	2026-12-31 10:00:20+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:20+00	t	0	0	0	f	f	f	\N	\N
42	6	2026-12-31 10:00:30+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:30+00	t	0	0	0	f	f	f	\N	\N
47	6	2026-12-31 10:00:40+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:40+00	t	0	0	0	f	f	f	\N	\N
54	6	2026-12-31 10:00:50+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:50+00	t	0	0	0	f	f	f	\N	\N
34	7	2026-12-31 10:00:30+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:30+00	t	0	0	0	f	f	f	\N	\N
48	7	2026-12-31 10:00:40+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:40+00	t	0	0	0	f	f	f	\N	\N
56	7	2026-12-31 10:00:50+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:50+00	t	0	0	0	f	f	f	\N	\N
69	7	2026-12-31 10:01:00+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:00+00	t	0	0	0	f	f	f	\N	\N
29	8	2026-12-31 10:00:20+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:20+00	t	0	0	0	f	f	f	\N	\N
35	8	2026-12-31 10:00:30+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:30+00	t	0	0	0	f	f	f	\N	\N
50	8	2026-12-31 10:00:40+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:40+00	t	0	0	0	f	f	f	\N	\N
61	8	2026-12-31 10:00:50+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:50+00	t	0	0	0	f	f	f	\N	\N
73	8	2026-12-31 10:01:00+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:00+00	t	0	0	0	f	f	f	\N	\N
33	9	2026-12-31 10:00:20+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:20+00	t	0	0	0	f	f	f	\N	\N
41	9	2026-12-31 10:00:30+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:30+00	t	0	0	0	f	f	f	\N	\N
45	9	2026-12-31 10:00:40+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:40+00	t	0	0	0	f	f	f	\N	\N
60	9	2026-12-31 10:00:50+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:50+00	t	0	0	0	f	f	f	\N	\N
72	9	2026-12-31 10:01:00+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:00+00	t	0	0	0	f	f	f	\N	\N
75	9	2026-12-31 10:01:10+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:10+00	t	0	0	0	f	f	f	\N	\N
28	10	2026-12-31 10:00:20+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:20+00	t	0	0	0	f	f	f	\N	\N
40	10	2026-12-31 10:00:30+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:30+00	t	0	0	0	f	f	f	\N	\N
49	10	2026-12-31 10:00:40+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:40+00	t	0	0	0	f	f	f	\N	\N
58	10	2026-12-31 10:00:50+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:50+00	t	0	0	0	f	f	f	\N	\N
68	10	2026-12-31 10:01:00+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:00+00	t	0	0	0	f	f	f	\N	\N
74	10	2026-12-31 10:01:10+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:10+00	t	0	0	0	f	f	f	\N	\N
30	11	2026-12-31 10:00:20+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:20+00	t	0	0	0	f	f	f	\N	\N
39	11	2026-12-31 10:00:30+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:30+00	t	0	0	0	f	f	f	\N	\N
52	11	2026-12-31 10:00:40+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:40+00	t	0	0	0	f	f	f	\N	\N
62	11	2026-12-31 10:00:50+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:50+00	t	0	0	0	f	f	f	\N	\N
70	11	2026-12-31 10:01:00+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:00+00	t	0	0	0	f	f	f	\N	\N
36	12	2026-12-31 10:00:30+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:30+00	t	0	0	0	f	f	f	\N	\N
51	12	2026-12-31 10:00:40+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:40+00	t	0	0	0	f	f	f	\N	\N
55	12	2026-12-31 10:00:50+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:50+00	t	0	0	0	f	f	f	\N	\N
67	12	2026-12-31 10:01:00+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:00+00	t	0	0	0	f	f	f	\N	\N
76	12	2026-12-31 10:01:10+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:10+00	t	0	0	0	f	f	f	\N	\N
38	3	2026-12-31 10:00:30+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:30+00	t	0	0	0	f	f	f	\N	\N
46	3	2026-12-31 10:00:40+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:40+00	t	0	0	0	f	f	f	\N	\N
85	4	2026-12-31 10:01:20+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:20+00	t	0	0	0	f	f	f	\N	\N
103	4	2026-12-31 10:01:30+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:30+00	t	0	0	0	f	f	f	\N	\N
109	4	2026-12-31 10:01:40+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:40+00	t	0	0	0	f	f	f	\N	\N
117	4	2026-12-31 10:01:50+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:50+00	t	0	0	0	f	f	f	\N	\N
80	5	2026-12-31 10:01:10+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:10+00	t	0	0	0	f	f	f	\N	\N
89	5	2026-12-31 10:01:20+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:20+00	t	0	0	0	f	f	f	\N	\N
98	5	2026-12-31 10:01:30+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:30+00	t	0	0	0	f	f	f	\N	\N
106	5	2026-12-31 10:01:40+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:40+00	t	0	0	0	f	f	f	\N	\N
92	6	2026-12-31 10:01:20+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:20+00	t	0	0	0	f	f	f	\N	\N
99	6	2026-12-31 10:01:30+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:30+00	t	0	0	0	f	f	f	\N	\N
110	6	2026-12-31 10:01:40+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:40+00	t	0	0	0	f	f	f	\N	\N
121	6	2026-12-31 10:01:50+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:50+00	t	0	0	0	f	f	f	\N	\N
83	7	2026-12-31 10:01:10+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:10+00	t	0	0	0	f	f	f	\N	\N
87	7	2026-12-31 10:01:20+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:20+00	t	0	0	0	f	f	f	\N	\N
96	7	2026-12-31 10:01:30+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:30+00	t	0	0	0	f	f	f	\N	\N
108	7	2026-12-31 10:01:40+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:40+00	t	0	0	0	f	f	f	\N	\N
82	8	2026-12-31 10:01:10+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:10+00	t	0	0	0	f	f	f	\N	\N
91	8	2026-12-31 10:01:20+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:20+00	t	0	0	0	f	f	f	\N	\N
100	8	2026-12-31 10:01:30+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:30+00	t	0	0	0	f	f	f	\N	\N
113	8	2026-12-31 10:01:40+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:40+00	t	0	0	0	f	f	f	\N	\N
118	8	2026-12-31 10:01:50+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:50+00	t	0	0	0	f	f	f	\N	\N
90	9	2026-12-31 10:01:20+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:20+00	t	0	0	0	f	f	f	\N	\N
94	9	2026-12-31 10:01:30+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:30+00	t	0	0	0	f	f	f	\N	\N
105	9	2026-12-31 10:01:40+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:40+00	t	0	0	0	f	f	f	\N	\N
123	9	2026-12-31 10:01:50+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:50+00	t	0	0	0	f	f	f	\N	\N
84	10	2026-12-31 10:01:20+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:20+00	t	0	0	0	f	f	f	\N	\N
97	10	2026-12-31 10:01:30+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:30+00	t	0	0	0	f	f	f	\N	\N
104	10	2026-12-31 10:01:40+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:40+00	t	0	0	0	f	f	f	\N	\N
120	10	2026-12-31 10:01:50+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:50+00	t	0	0	0	f	f	f	\N	\N
81	11	2026-12-31 10:01:10+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:10+00	t	0	0	0	f	f	f	\N	\N
88	11	2026-12-31 10:01:20+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:20+00	t	0	0	0	f	f	f	\N	\N
95	11	2026-12-31 10:01:30+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:30+00	t	0	0	0	f	f	f	\N	\N
107	11	2026-12-31 10:01:40+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:40+00	t	0	0	0	f	f	f	\N	\N
114	11	2026-12-31 10:01:50+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:50+00	t	0	0	0	f	f	f	\N	\N
93	12	2026-12-31 10:01:20+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:20+00	t	0	0	0	f	f	f	\N	\N
101	12	2026-12-31 10:01:30+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:30+00	t	0	0	0	f	f	f	\N	\N
112	12	2026-12-31 10:01:40+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:40+00	t	0	0	0	f	f	f	\N	\N
119	12	2026-12-31 10:01:50+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:50+00	t	0	0	0	f	f	f	\N	\N
124	13	2026-12-31 10:00:00+00	\\xf5892da790c184b3abd905b1b47429e9eadcc9f34de089ec6fbcf62a9847756f	0	2026-12-31 10:00:00+00	t	0	0	0	f	f	f	\N	\N
125	13	2026-12-31 10:01:00+00	\\xf5892da790c184b3abd905b1b47429e9eadcc9f34de089ec6fbcf62a9847756f	0	2026-12-31 10:01:00+00	t	0	0	0	f	f	f	\N	\N
126	13	2026-12-31 10:02:00+00	\\xf5892da790c184b3abd905b1b47429e9eadcc9f34de089ec6fbcf62a9847756f	0	2026-12-31 10:02:00+00	t	0	0	0	f	f	f	\N	\N
127	14	2026-12-31 10:00:00+00	\\x827ecdd039e01aa4f17043d816e2fe1df819c694c96b3d9e8777ff30f9730a06	0	2026-12-31 10:00:00+00	t	0	0	0	f	f	f	\N	\N
128	14	2026-12-31 10:01:00+00	\\x827ecdd039e01aa4f17043d816e2fe1df819c694c96b3d9e8777ff30f9730a06	0	2026-12-31 10:01:00+00	t	0	0	0	f	f	f	\N	\N
129	14	2026-12-31 10:02:00+00	\\x827ecdd039e01aa4f17043d816e2fe1df819c694c96b3d9e8777ff30f9730a06	0	2026-12-31 10:02:00+00	t	0	0	0	f	f	f	\N	\N
59	3	2026-12-31 10:00:50+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:00:50+00	t	0	0	0	f	f	f	\N	\N
64	3	2026-12-31 10:01:00+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:00+00	t	0	0	0	f	f	f	\N	\N
77	3	2026-12-31 10:01:10+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:10+00	t	0	0	0	f	f	f	\N	\N
86	3	2026-12-31 10:01:20+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:20+00	t	0	0	0	f	f	f	\N	\N
102	3	2026-12-31 10:01:30+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:30+00	t	0	0	0	f	f	f	\N	\N
111	3	2026-12-31 10:01:40+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:40+00	t	0	0	0	f	f	f	\N	\N
122	3	2026-12-31 10:01:50+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:50+00	t	0	0	0	f	f	f	\N	\N
115	5	2026-12-31 10:01:50+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:50+00	t	0	0	0	f	f	f	\N	\N
65	6	2026-12-31 10:01:00+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:00+00	t	0	0	0	f	f	f	\N	\N
78	6	2026-12-31 10:01:10+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:10+00	t	0	0	0	f	f	f	\N	\N
116	7	2026-12-31 10:01:50+00	\\x492f4f3151585c38e48d093dffd59fa585d7afafd3d1d74e1c01eb4ac60f4899	10	2026-12-31 10:01:50+00	t	0	0	0	f	f	f	\N	\N
\.

COPY profiles.sources (id, labels, labels_key, writer, kind, all_types, shared_types, baseline_at, baseline_arrived_at, restarts, misdated, without_cpu_time, forgotten_labels, last_folded_at, has_lost_rows, inherited_until) FROM stdin;
1	{"pod": "a", "version": "1", "__name__": "process_cpu", "service_name": "api"}	\\xc6104382879a891a9e0cb348d333b6b775dbc58f8cadd70e93bedf13255a0968	postgres	process_cpu	{cpu:nanoseconds}	{cpu:nanoseconds}	\N	\N	0	0	0	\N	\N	f	\N
2	{"__name__": "real", "service_name": "shop"}	\\xf36a6a0fa8b44f65c0339ee940f918c58ff4a1369a48999732b533720779cbb0	postgres	process_cpu	{cpu:nanoseconds,samples:count}	{cpu:nanoseconds,samples:count}	\N	\N	0	0	0	\N	\N	f	\N
3	{"pod": "e", "version": "2", "__name__": "process_cpu", "service_name": "api"}	\\xddf514954fd61ce9d6a7a7e816555888869c5ec46e1403b80ccf8a91ea2bd775	postgres	process_cpu	{cpu:nanoseconds}	{cpu:nanoseconds}	\N	\N	0	0	0	\N	\N	f	\N
4	{"pod": "d", "version": "2", "__name__": "process_cpu", "service_name": "api"}	\\xd1c6d943ad40306fccc4fb9fa2c02566a6197fd4a345021eb15cd82fce55119d	postgres	process_cpu	{cpu:nanoseconds}	{cpu:nanoseconds}	\N	\N	0	0	0	\N	\N	f	\N
5	{"pod": "j", "version": "2", "__name__": "process_cpu", "service_name": "api"}	\\x419c87633602575b309fc9cf76313ce4c4820e90bc8f060452098a51af96b061	postgres	process_cpu	{cpu:nanoseconds}	{cpu:nanoseconds}	\N	\N	0	0	0	\N	\N	f	\N
6	{"pod": "i", "version": "2", "__name__": "process_cpu", "service_name": "api"}	\\x0626ccdee9a932aabc550c3b5441ff6090ebcd37015de2228b72d09421f4646f	postgres	process_cpu	{cpu:nanoseconds}	{cpu:nanoseconds}	\N	\N	0	0	0	\N	\N	f	\N
7	{"pod": "b", "version": "2", "__name__": "process_cpu", "service_name": "api"}	\\xd7ff89ec75b6f05ee7a5b20822ac99ba62289bdafd231e353e5d6128c516543d	postgres	process_cpu	{cpu:nanoseconds}	{cpu:nanoseconds}	\N	\N	0	0	0	\N	\N	f	\N
8	{"pod": "a", "version": "2", "__name__": "process_cpu", "service_name": "api"}	\\xd1a48a2a7c512a3730e55de391e35a822893db3541e44953b59552aee5dfa054	postgres	process_cpu	{cpu:nanoseconds}	{cpu:nanoseconds}	\N	\N	0	0	0	\N	\N	f	\N
9	{"pod": "h", "version": "2", "__name__": "process_cpu", "service_name": "api"}	\\x3cd22ad15c0c0c08a90a06180bf7b1a4133c4b9c2573909ce1126175eec0495e	postgres	process_cpu	{cpu:nanoseconds}	{cpu:nanoseconds}	\N	\N	0	0	0	\N	\N	f	\N
10	{"pod": "g", "version": "2", "__name__": "process_cpu", "service_name": "api"}	\\x376df78fd0299c0b61eaf5f5eddc941e1c08535eb01bd6242248f97bb0015bee	postgres	process_cpu	{cpu:nanoseconds}	{cpu:nanoseconds}	\N	\N	0	0	0	\N	\N	f	\N
11	{"pod": "f", "version": "2", "__name__": "process_cpu", "service_name": "api"}	\\x7c619e92e5e1aa39060770397934d285fe3db5df32456f3e0a636f75400d74c9	postgres	process_cpu	{cpu:nanoseconds}	{cpu:nanoseconds}	\N	\N	0	0	0	\N	\N	f	\N
12	{"pod": "c", "version": "2", "__name__": "process_cpu", "service_name": "api"}	\\x0c549579241ef3e59c03a6f1fd79a16204685a37e95e5e3dadf30295e053dcbd	postgres	process_cpu	{cpu:nanoseconds}	{cpu:nanoseconds}	\N	\N	0	0	0	\N	\N	f	\N
13	{"pod": "1", "__name__": "goroutines", "service_name": "api"}	\\x85a34c7b165a28714bd5fdd8071cb7ff4c5de744a0056a4e1472a9a9e9f2845c	postgres	goroutines	{goroutine:count}	{goroutine:count}	\N	\N	0	0	0	\N	\N	f	\N
14	{"pod": "2", "__name__": "goroutines", "service_name": "api"}	\\x3f8ec7df5f3faa11a1af2d517e6c7d9054b07305ed1a471c16d815b95d54407a	postgres	goroutines	{goroutine:count}	{goroutine:count}	\N	\N	0	0	0	\N	\N	f	\N
\.

COPY profiles.sum_parts (first_series, since, place, samples) FROM stdin;
3	2026-12-31 10:00:00+00	1	\\x01578460760127020100200000000000010100017f017f017ff00102017f00000000000000000000000000000000
\.

COPY profiles.sums (first_series, since, dictionary_id, series_ids, sample_types, units, default_column, lost_labels) FROM stdin;
3	2026-12-31 10:00:00+00	1	{3,4,5,6,7,8,9,10,11,12}	{cpu}	{nanoseconds}	1	{}
\.

COPY profiles.symbols (build_id, stretch, file, start, "limit", has_lines, symbols, added_by, added_at) FROM stdin;
\.

COPY profiles.tallies (dictionary_id, level, bucket, number, rollups, functions, packages, charges) FROM stdin;
5	day	2026-12-01 00:00:00+00	1	1	\\x01e9e394b606470600000401040384ad026d61696e2e6d61696e7265676578702e4d6174636873686f702f636172742e416464000208010102800d02801620202020202020202020202020202020	\\x010b05301a063706000004010302b04a6d61696e72656765787073686f702f63617274000208010102800d02801620202020202020202020202020202020	\\x0142cce72f063b060000030103022a116d61696e2e6d61696e73686f702f636172742e416464017f0208010102800502800520202020202020202020202020202020
3	day	2026-12-25 00:00:00+00	1	1	\\x018ad2a87d06470600000401040384ad026d61696e2e6d61696e7265676578702e4d6174636873686f702f636172742e416464000208020102800d02801620202020202020202020202020202020	\\x0168340cd1063706000004010302b04a6d61696e72656765787073686f702f63617274000208020102800d02801620202020202020202020202020202020	\\x0121fddbe4063b060000030103022a116d61696e2e6d61696e73686f702f636172742e416464017f0208020102800502800520202020202020202020202020202020
4	day	2026-12-25 00:00:00+00	1	1	\\x0103f768dc06b3940228b52ffd6033896d6001ca1d766c54205ad6a603cb0f8b574a3441a7e4427d04bae2d58c30c5ddeb7f4628b73ba60995497fcd52233b99a09472d542b6bdd3ca0212d3de5a4f496fdf55c5a7a7aaeb1eeb32611fc58eb3806741f9bd11219910f0ff0e6e07c605ca05a1ffba7ee9af9508a4fdd7d58e9ada86a96fcff9375aea97fefa08fadb4f6ed5bdd42f9d876b56e4188ea4f3b4e5784b5ac8fba9f44ffa6ba156e4dfe6070327bb6e7f38fa0a3e41411b7e04dda3d24d1c2dcd7cadf95af3f62bb98e47a5ff46a5d7a37efe7efe2be7b5fcd9ed4af95c67c7c9c93badd8aca879c8eecc8447a5ffd5da32eb6ad5830047db5a56e1ec7cecd9b5d3a6dde0641738d945c129593c94e3a51c6ffbc776b2aad37bf58139efeda2353617b9f37e6a0ad99db5503fffd69c08a4d17a9dc8743bf84c3db96d3534259a0ab3a17d69779359acebfc6921efe270cdba92ca8ea3ece47b93bc5dde1bc7ed44846c37a97efeed2ff7cd73b762bd79e9af7ee92f6f97f725915cc76b6c14c7edf2a9ca594f5bce48e5e4b86b386ed4f7c671a31ed64f2ba95bccba1c65255a88d24a1281b43bdf939b160a3b897e76493f89401a5f77d1e658efd1bef9c91beb25cfb69dc24e7aef6cdb897a72d3f8fa912233438a0c9911c2b3b333411c8e631027f4feaaf7b47e9f4c39efbc57d66661252df49c2302695cfd3cb9ba959662d7dca6f9a237b9b78eb4e6783f052b09a5f300d64b1eafcf5172d4e4fd1dcde4beb4ad8e16c221251181b42f7a32dfa569532bd6397a1b7aa425ed36cbcc141172adec642653efa752a6be0d3db6c7f7360ef5e4a6d5b7a1bfb82959a476d5af1df6a4a7ed6c85440a765a5f9049ac973ca47ef6d856b74d6b8d16823d6976a41c4520ed61fd74b6ab6f56723e59c9f9c4a3ddaaff7dbbae2a7935bd61c5e7cff26bd3a2aca16025bd5c3d911b47693c2ab91a69897af25ed642de5c8db424fdf5f2d26ed514ac392a697bcd55523f7bd3f6e488f2d77520ab15eb1cf54b7fbd2495acf88cc3d19acab36b4e0b79ad93bd5fde84abf77ab5d013ed36e1eaa5f3f4ad93d4cfb393b9b7dd7e35865c5dd92f7ea3e6e4d851ceed55dd8335474d0f92a29cb751e1e8553d49e8ef7dd56d386ed4ab7a122de4dd75e04804d26e7fb8ea2772f3a8f4dfc251bf741ed605a74dcf154fc92e1a2d34a7ec386e54abfba485bc396e9408a455d9812be9af57d32191829d36a3bda4f2d539a4e769c3f5acd5de3a634fd949e7d142de2f9de72958a337c7ade4b9bd6f9d242de4fdd2794420cdca2732ed92ace81c7275c5baccbacd2a04a45165870f7174a10d3154a6d00f1f136a098a0c5712b2ece5470c284e44629366f880054200eaa10d0b6881020a95c01a123080019ef084510f0d59e8b08215641cd1d91293f5b8f0c87cc462b1586c4b961f70400440fcb0c2ca1167d0a0b3c30848b00693110861ca0f03ee153e3ac083116041640c1c5c293e60a230c3032a08400c95131488a172528509939f9f9f292a22b484c2286215d3f32488010891c944f92104301d2c60852ad9195804e0c6045cc4f105a80a317eb6a0e2f951c28f8a081515958a4a143d1c01670108d042195594a1050e8e04050f8cc1013f7a620358810e0e152e3436e860852a8038a92252824ab5e4a726f5b3440544e493da8007a2d088c4f0801e7c7aeca8d223da2215c5050e109260208014c431c51a71146185082e6b2ca1a212fd4c495111a2262525d50125a854aa25371802892247d2708306323c208d06745374d124884eeb0940e088c010b8200611c4e0110215a608b202d5f7f3f3f393a3c8cfcfcf4f15d5195f9c600d276a9a28a2891b2532373656a8818091216c1a1ecc06399481a4084114a180162e0cf8f129110124e5858f2904243525d5854aa532a2a7c701b623ccf8b828808c12289813cc1c00658320f01a2f27a4a00370d4c00553388145152c90a2c2b2a50d13a07ea4a854aa940f126a041d30700b0cd44083582ce685283cc1011b3a5c800901ce50021b6988000a26425002663b300625a8542a958a89286451430c015881050a0d3dbc7481c70920d0030c109830ca0811a123880d6af400851e6ed0465dc200424600000954c10541ae38c2861c36aaa854a29f1f185461324595fa01038736b6a043ac8a13ace801950df8200113018ec8e28d1b8ab851802a564000d2c0734094284590b2848ac88b1f2a4bbcf89122a2824a693145e4d34ca839c20239505cc0558ae900a2890db49ad0801955c0b2c6172cb065073b614b4580c931456452a9544e7ebcf0f9f9f1c2479592125ac289d7153d341aaf6a52011c509cb11abde08072c10a30c0244a0ea0a824e022051a34e498229222fa99b2e4470a90253e3e4b4ca6d00f1fd30e5ea0e507688811c78b892468f4e0c48a2bc041c281115c04460a4041440102ac505281326ad8c10b2a3fb4d0c2c767892900a92ed8308180e0d9c2ce1b1e80cd4491397021001098818501dcc0031fe0d08af524200c26a8f102026461c2084f9880c7921afc987ef8f8fc48494d31a5bca0f2c3c7f463ca8e143cd9620b1e42a8c007366850059102051b1c008c1830c0b801871a006109223bdf1261ac8a2a3f2b70928612542a95aa0914c85842c442430b5c7498c2062e7c08230119f0c1824d11585c3102d4088803c2b00383116a045a84a83157b444214b6883c80b0bfcf0f9e16302d204083f62a854a894140ea0518304174d02002d6c18f1a8978c38cc0002041d04f1841f2008d180d10ba04cd14cc84143172e3b2e90653a02d29fdbed773d6784f4e5d1f3e7d5e6bfae5d7e7d33fbca7ed5d304716c6075c579b20656575c11235d7de6fa26d3f3e7d586ebb4e1685b4bf372f45c67d749d6a685267f32362702692e5aa3ff35b23d69ce6a4b1a0ca472caccc9f186d755bfaf3fae6df8dab5fc5176aa3dd15bafaa5b76e757d36bc1ea495e4d594394b0e2f3a75d979df67d5fae5e9da35dcb1f4ef8f62bbd3ae7c4752b362b5270da7b599759edafea9e16eab9e2ef566ba18eb4bdbb4659b0baf7f62b7d5f2d64c1ea49a67fdc4e7fd9e6ebdc1eb43d579ce26faba957f5dffeb2cd9cfc6d6127f16065bde4f9f6b490659cefd9355ac8320eac73bcdf240269d7f237e2a939edf5b753777ca9d7dfb490bfad375aa8889122462cbf368ed270345a680891a752250269517ef559c67ea6cbf3bdd1b63a7356dba43ff914741d132a95632a79547aa59ee457bc5d3367b5b07e1087eb6eb855ffdb5cd71e9be3b851929a6a6c44206dce6a5bb1ced59cb26b9408a47194fd08b322b3a2cc64eacda4e6748b719ced57499a37b93f5c51e9bcc371a33eced1fae39c2772d3426dc31477a68fedb2e69abe9ea54ea2852c7f2f475ea33ca7796a7a50e703733acab9519316128134b962191972752559df6c358f5a99fe29bb2377c52b6e8fbf9ba2a931b528c87ae93ced512bd31e7f92669404f5ea1cad3dfea4d7d374d0c1b093f5a9ce0d4af5b15d7254469eb651f37b96fb3f83b161252d94b25fbfccfcdea332ca592452b0d322056d3a521ded25bd51e1dc90ba5b964a25132b3aaba24719d665d6dff6242702694388784f8e65589759acf8f2759bb422fffdfa6f789bb48befabe9673fd3951c55d1fa7d355efed8f9f4ea9c0f57367c5a49dfb7a67aaeb87edffef89adeab8595b49057db7e3f8e632dd4c4ab7bd3ead2455b368bd49afc72b9788793935d392da42f78c11d0b2bf5336741b06df836fcf0e76412d71c6d7bc17bbd5e1b3e5579afbefeda6b6c7fb17b949deb9067d7dcdbb1bab5d5c9aaca9fa047e5bdf2732f59b055ebece7f94ce5e79dbabcf392ca9754ce12d7b0e6a8843547a5c7adc8a7f76a3ffb49c955d637ce9c349759517ad3f66e66ec9a4e09eb258f5b98dbe6c01961dd79756f6ea3a6769eb1b97e79abfdae74b69f2b36ea63e7536c272b9d8f3d678dadd8ac18a9fc29c1282fafa827ef75de013db75d3363d7701cf794365ac8bb159b451281b4db367c53a4cd756c4f7d6fbdb5225b0adaefdb753a30d9d12a5f5279c371345aa8a7b41181ac6c75f2697326caf1528e9b16da4420cd9b528e57a67aa13395a3d6e4176de79395fef72595b1d6745d7d307e9ff4677bfb258bc7d42ffd05935dfbc975bf6fdfcbd59ca7d2ed5cc97babb51f489babf4614d69b7bdde4fa51729c8bae0ec6e5379c34d098e6a1298ecba4e885b58cf3437ab3fad510bf513b9855c5d69a12ee4c9ced5377f3b275279faefb7d6e417375bdab885955a935f5ac82f6d5b9d676ceeca1d2de4ed9af5b63f6dce14fa83937754b1edd6364c7d9cd3364cbdf7bd346dc3142bbe7c6d1f41ffadafb3fdd8b337168a3af88dfaa49fbc9fca7afbfb63e7d3c7ce278eb2b7d50127ef74a6cec49938534d423b495f677be33a9182918236d5664a1b6eb6b4710b2b5d7943fbeb59f2eeba66c6aef9be4aba204f525f5ae5f576d14a729d399934279342ae7ebf5d676b61a5d099ca910d531d29ff751d6eb6b409d99da6afb39da14de59454caaf378fca5b27e9635b586b211148f3bece56a67ade2ee9355f759b97d4a4856895cf73f25f6aaa5e8c4944a0eac5e879de53daaf92bcda68deefd57e52a67a7d9d6d4707eba63d7f5e3b99ea3dac9fa3b215eb5c69a128132b2753bdafba4db718477bca7f698d32d563428a9810a8b99ae316d6b79e628cb8f52453bd981088a3a5182862feca9bd6e4576b324fdb1ab757e758b055ebcd7b5f6ad2426d6bdc38d3ad272df4b4bfaf924420ed2fcb54cf5bbaf3a85f3a4ff44eafa69bf65f676db4ff3acf699e4ab75ac8daf68e4a3f554e0b59eb396b216b39b69bb7d74f4dcf75dafcd76901cdd92246fe72d7c493f70ef95bc40891bfdc3511726fc7c854a628c72dde9a33277f9b17eb9ca1adb1a39cb7c5df6df2758b3f56ec167f972789b2ddbac5df952e8e3f9c69d3a4ab7efa5a9451ac973cad58672bd659a77cb07a4df2f5df70bb4f7447ee24c7ada4e66c969bd5e9306da7b1dcac57f5b0dd7e26ae59f156cf55637bf56c75b6332f615d57fcf2dbc3f9f6beaea13a97714849bebdb0fadfe63c5bff46afbe9ab69cbfdbaf797b9ef4544f906b56dcb80956d6163d2a171029d869b5d6b49c717268951fd96d247b4dcb19c71b452f7a60b7f805eb07bbe79fcdd91b29d885feb4b5da5153a460c716569a2cdff9d48abceac89eb2dd8915b9e4b56b62bb5f97821d476517d91fd62f61ddb6fbb571eda4bff25e9a8f20d75c2bf2dfd0a65cb446396f11232917add115db29b328c7ebd5bfe0f35fef7e7d2947ef39398693ea44dffce42ddd79d49aa01c326ba5edea56ac73e5adecd7eda748c36b1a5262daceaf5a433d393ff6ee2fe884e39e205771da253f72644fd51cfbf11021df9e16eac0d1ea45037eec5efd2b95f427fff9b7af716ee844ae16b2ddaf6b19a715f9b76f4f0bf5c7deb5feb6629da376d605bf37cad625f844a409fd29db0bfa9027d2f9fbc01beb9c4fa3ad560bdd97a3f6d8529d7671bc3545d31edbbe207fdb7d39b2aa4ee7daf0599149b1ce49e36455db55bf96334e5339a9e9e5c8722b7949e54a0b51b6f7e3389a87f56b217ee67a825cbd94edf67d1fd6f42595ddde51b61b8ee566cd1892bea6e0abba47d96e93fd69d3f4e59e73caaebdfbb579b569b7795853cff9a65991e367abbdddb461aae78a532b7ee9cd51f9a2aaa67252e964a5f3ddf2cae379d25fc9cb4fde845ebffe4c936b12cbcdeab9624a41144765d7f2ca434ae2794f124de8af8598b6d3dc97a3e8c53a27c36477b967bb16bacfbf596e254ffbafbcb446ca76c379e7bfde5dd74449d936118134bf546aa17aa2208a159f71b4d05f6a128134183f0daf4cfc0be2b0e2f3e7dc33c63a27c7b1166a2a59913fdb7fb590075a2a5f5eb9c34db0b22eeb82560bc9d528f4efcab522fbb722af6eb3e233ce9c3c270d47a58d16b2b0f61a25026916d65ebb2b64779a26ddf1a560ca14befd4af5a9a9c1c93b1db933f1734da915d93afff6d594d7a8afbacdd3076bc83791829d6b1ecfaea5793cbb0e27ef84b6c668c3546f1f98e3514659c6e1a84c42e65c5873d43427939ce368b40627ef844aeffc5b4c10bfc179001352c484bcba774c90234f25c80404403121d0c33a15f3ea9c28e7d62dc6e1664b9baed3691bbebf8d9263e9bc734da68f73c211375bda7c3d4b345aa86df8dee0e49d87754ed84958c61181b48f3dbb762aab132aeb128df56c7bca4e86f56c67cf15735476d7eb5be9f1764ddf3a23ebf9d4aaf586a3fc7d95e4de1cf79144202d36ac656ef5eaac39cf7fb55b7b4a9b5753edd65b9f7fd36e6d2b4fdaad3d65270269b7f6ad9374abedeb7c0abd4125b4d00d4a250269d341bf6127e151f9d568c1128e0987e3467d75fbb07eaed95fdb4dea9d7fd3422290f6b7dffeb36450dfd77b5e2af96b54c8d5917b752f515a49add8ace81c4733394a5a2947d4299552d22eef4d8b14b4f19e1c65252fd6955476de5ffdd52ffd45abbd8daadb4d8ae3f8afbcde76f4ce7f390a56f75a91571e951cedd37b5d31a53572ac8554a81b4a6be4dfbe6fbbbc2fa5b5454156ec385ae364eac9cd46a7147275d5ad586f386e0fb9baa2b4927a72a6074fa1bfb7b36db75e6d3e36a5355ae9298e8215a585deabbd943df5b7c1271ac5d1be5c2779da72924420cdfeb364bee97b3dfdad4aa8ac4b6a6cbee94be7a1b4c6076b7f32a585744420ed9bd2a7262246a810224f4d458c3cd769a38538ca28195674d658cf9f576f34d6f3d7d1c17adbe57d352af9bbde9c578d4afe38ae730146882842640895fc71cef14a4eab32b4356ab5cad056925665e84ffb8689205258c669e929d665252290166978c311ac396ad2fae5bc1e95ded6aa86142164821fe86dadeac8102113fc8e0c11c2710c566f269ff40f3199cb177c7a5cd2b8e200180c0c0e55c06c5e6488652123168319e1c0831446391481d9e18620c706424caca04105017c90ba8031810f1d3c7a32981c487ca680a9a2470e1f36c462599665599665990e3062760628628805a1c715df2900342f3c6801e43463840619841c2087ca0b3d7af0e0f1b2438f1da00072fa61472c06658c8c0c2f7c71c6961e972eb22c139285a5b141073fa4bc5cf179713e3ee4b853982106920328d9c11120626e4c201683a3a7a7a7c764448c0a3bf800080f34a01f1f8abce000e425091f25df173f4c43643bc6f8818c15941104140488610bcc113c686258a8c292099c20dbaa586192440d3b5080c50d579a44e00765cc3821138b6d41924de14ac643f692b99c78642931d8e007e6e78b213f21f84207123090c8a5e50a92ac072856b26c0c2c64d901440b0d2b82f031c3184376f0404b083a3e30a50458969821f6469665591057b22ccba0c4ae64599621118b01c1c7153e60743024c70f33231be488c2c78b1e6e58d940051757f8b8410908c68a8f9753152710728513b3c4042a62b19e2ccb5cb22ccb5e7400a304064910b1582ca6c510a09c21a2946074dce0460b14b04506561598b9c98e70e191652e2e2c2b59663a0da1023167c020e141810ecc208314a88461805bdac882406535cc34be40011f2ec8c0f0811333481cc95eb2ac273b92c930062b59e6128bc5625b5cb222399400f9c4643a3eac30c347171bc8b2300179315129a2051ac000a50d1a2c35ccb00435d4a0b1f2858e1a485082070d5020091f4d52d0053703981f48609a228a03d4c407549840962b0090808b189abc0145065662760841d663c911bc90018d99014e5603460e0e2020e6032088c9768842002258a81ca4d0f1c30d3e76c891830f3036bc60c1824494129420024ec02c0c40812c8410c2a1c4236454451651b4a84209191401b3840e18378432f498c1011d94b2dc70439209b4200902e0408284862c58902851d105508e251471400b7a6c48907ac82136a005214421a4478f9a1f33591021e2901e76c4dc008209b1d800b670a28c9a240210e248cfcc153e7cc081e5a30240ecccbcec208203a01e971d2f3d5e464530d2043390c0805b03c9144e787c01f303d4a4891e275609c878101b031b64c4a264598f2ceb11839f1348010332243133b32c48173f2e50f2a2c50b54c8a20040cf8ed8962241b8a1041059d0e04571030b31b0e2e2546923056d04891245091cbe88b2c515131862c7078eb002270c91e5d011c64b0c7aa8e8011b8083011758618d181625a42c000e19e230400980c0e2871559a62336c51554a871c54a36ca82384304441892e940c695cc6526cb9078832219c0143e6d6415a88186034df1852c0bc29100200d24282b506481038b0f49d4e4f0c2183da480822b393ca1010e34491400862c93618709b8846896ce8c05bc418328a2c862bec8b21ab629f4d8c0250493984c074a05445e80810e4ca1b12b486cc912cb421c5a62587ab60006166ac4118586c91747ac081183083820cbb24c870c637880054268e002332ca1a286962b5e48595121c960b21e3134d888821a4b80d22a41cf0d625fd08285962664c4aacb15b4c091edf4a46a5045cf4b0e4fe0c1a589255233333f48910132b6a4110537b6c0010612286a54c182052c31304e2f3078e3a5092ec43491b20548881f04c086952c73e99141063c5e483470814496580c096d60a1060ee2e042870e15b081085c644e644180710330d4581b6114c1ca74e4c83297171fb8b8eca02247663291369a2bfbe31c6eb6b4e1e4e49de66a0c2978d2ee831ec731d7acf768df1419f254aa388ea63f5cc9c0643caf9a4779564fc62b47db2527ef7854fa6fd44441547335768d76a49fbdea0e6ed7a41911d23d28e36dadea9ab4e66a9414bc2b8e75727f32a5f527bf3bbe73c54fa55b8eca4e883684511e65546bf2cb86a97ee6e46417956ea99c6de5a9ca8f14e46a0e95cc2271b3a5cd6c69c324cf6926bbfa764a04d29aca9b997ee9af399bd4fffc79bdde5dd7d41cd60567c7d1b69645a0d78a5fe661fdfdd25fce7fe7d3d8bd741e8dbfe67c6f6d647b31aa6f9da48e726e5f751bff537f38d26298902266d6ba8a09fd69e94a268c0881400c6de7a66445510cac1fc401bf59eb2886e3e68c60420a291a10d35ca55aa4e19531cd5a4722902683e2415169c15327d142b3d653add1421da98e651cdadecb69372aeb125873d474a9e4a71e3725381281b4eb5109aab8bee9bddef77adfeba6bdd7fb046769952fdfd9da8ff45e375ae57b5f2a436dc314a86d98baf5b48540de9ceb7cb7adf1ce5a573141828038537f7c8710792ac19810c89bf36a44db30151302b50d535eeb146344db1a37514c08f4b49d4ffd714e8c112110678a3162d6ba8a098162a088914c481113735b46343879478b7169b45e2750c4b05ef2402052d0e6bd6edaadd1baead6cae0ac5e1d385abd2848c1b6e1736dc307bb6f2ff4df28dbada6bcbbae09fd49dff27ed3b92055ddf0daee5792faad08ae5a7fff7ebdb15ef270d32b4fb352effc9ed3cc29ed8d1b657b633f9157bbf527534fde1695ceba2b5abd8f3dfbd51f7b47395ecaf1528e9772bcb45d25175fef090abacd46c1b6e1fbb52047c13a27476717c7edde5376d52f0d375b86b1e2c04a73d668c1c92e7ee6a26d395b5873d4d41edbfe4a99e5fd544e49d9e6d5b4ba7d357d356d5b57d57e53f995326dafaefa7dcdbaccfa9a822c92e55652737cc6afe337aad55bdedf33875ca83357693c94c324c998423342334992e9e31040404871892e144541b7071380804048c632a13c1849831c497218c731a418423522224d9242736700bc0b1c8ef6d140c1a259c87ed96378cb1020ad46c5feb58bb2215f2700ff6192aa956c589f7cb8444c0c43b484c3d1bf8c29eb2c3cc92253cf607558ce9f8385ec24c193edbb80db927a136e5a82b9ddb7911b57a18e025e9fec0dd25212b14912b20a36065bee97d1d0f2456ae27a2ca1d8d90651bf999da816a28fa00b23df669b08f87212d7d04d4712b45488da625026ecdab895140639e9e1088043bbf3181a1aaa2d55bb9d2f9f83f45a91864238e69f827f89964dbb95674cbc110857b68ae52e3130230766de1d9c5aa3d22150af59ac2494122e376072b9f55f798e545208b9482e51fa9088846a2041877f67c6913ba70a5a089f216e4da60c0cb0dd696b19021e0984882fc75bd79ab6c06927c27422ac6607c92c2692fb94a4b985cc630c1fb6e30d0cf2c787d81aaaad618d815aaa784eff66c318efb49b632809ce732caf620234a73ac84a5ca8c8eabda16b4b64c12471e07ebf1f180a8107f1aa6b3758ba2351124655b84b2658b11ed03c34da6c2d095cc199f1b890eba053a4e1c79be8aa155e71cfd97f0b4270c45346774575867a5647ea26bf55521953b1e1273c0ceaecda44610129957d3e23c25b54a384fd49b2979f6701210451078f0982cdc22e22a92e890ab9a6c61fd555a2d7a7257e347bff3deda8d02b460d2a36bc09f5b244c872a83ffd8e500eedcd6e0c451b5e4f3c8156d86385cd705f35901d7599214145f84b15aa042cacd1be9752594bdb015708630d70036fb7a2879968982cc2a56222823be664867f3298c52c1e9998447c8e11f38ca052ee61d139417a2881538d8c935d8b47f8004015b0be146805de09ce4f4ba40b4b8e350010666137740b37c0e5629a0151bc0112812b231e119bacd49f026e42b165100f802c4d0c3be255d9afd9d566725cf8725dd536d2452bcbd6139a6dcca92fd05ad7e1bbe2f894623abdbec3e0ec8a87e368984cdb2ac09a785390f99ba40e1c78486d9b04bbc22039d4978c47bf0c32a42bd576a770ba401b216b092775ae55dc1726bc300f1d115a0355b95136539234c75a6729d48cc380911c4b36652916f103f799a7d1fc01767696cb20f1448c2c95dddcabdaf137bd5c8ae0235d070c9e279ffed04cf94996c41df3fabaed8e2a424a6f9d587b90e1795570404e2cba3aacc6b732d43795e6342c4cb6050dddc598cc691929827b1dbd67f2c61f46d561d0089a2742a2300d250e53d5f704296bff052e0a41014049ccfffb9f90b79733ffbf293824707d7c16b89c59c109c4d828f91c3c421244fd621c62f0f61df7f1d69832392c232a0b38818ef383acbaf23cbe1318e1e948cc2888cc842a766e25f901d2419c57a7036e0961ef39087f4bf02b11501d4a55b4bb9a171795bde0dc5fc8a74a1d2c91ae6bdbc00d95afddea110abb616db714cba14fbc79b7a57df24aec22b6e0d31ad35587cc4cb15bb93d54c62df8e32df9f10dc2df5950f554765e110d7c1ceaaa1c1ddc309aa7b021d7fbe6b3a1058285f75feae42ce874a2d12e13ceb84b49057da6cc1254c4de0cc06269fb945fd1c257254d13209967771a03edfd702b1b188cbb93d2d6128943f51f980d0482612ebd452bf98102d06fd1c7921c42b97b1a16ffbc266b0ce269879a310d44dfc27d03704093694adc626beaa0b3eb9c4cd0e20976fef42f5cfa5b31f7f589c64b902b62365ddbe372a1a2317e40a4a572172531624e7ba1304bc586de92a3b7b268127ecd79152828a09c9e4dac1756e07f4ad571fa89128bcff361789841dbf049316f205d0386a15dfe4870ed2beaaadfb74be8de71ec533fe4df02b523391720117892c81d2a0225f48326263c30a246b720688638888db95b0f07d57a8db803fc0fac346bcaa335e7876a6801bc7fac1490491a47446aa25bef50efd7d0ac233fab0ff8757f8f890485c52649f55fdf480248556031efa7f016586a32ef002936c647753e1caa374f641fb0e848a25e9b975cc89a40144ece77d42eae5aaf66f35433c851a96d9d28bcff0c47272449885115eb87669e4caefe298cfe32212815322f7e3951772d9ff7f002eaa6cece3d5d83febc4f5e5f8ae09d24ca7b224e57d036a1553b12910fa0addb6f41b5a00a628a44f06f70b392072b724f991d2a7062f75af7a035f4caae4edc869b36eb85e7b6c4a105ab038c99636a42ea86c23d0d7b826083787d13197aad01a4bd5e516b71d37a673f4a36f8b27178b850863601362402aae4221ecf0247fe09fe881b3484a8a0d92a954a31ead77bfbd422de429ae523f00a5ee45761f90b8540e8f1085d6d6e64a1d792e3e8dc6838a06aeee803d045f2a5b0682551d23b67084d46cf21ee4310ac5aa98011063bc645e072e7799f2c7ecd23cb348baa298cc885068e0d3c0ee1112d3724925fb607876bdb5c98fdce986d6bb0a453afec43a9abfe2389435cfd3022b78b8a12fb01fcdcb4445c712a3ac9c93d8a482d4ac2c164fea41bc6034bdb812ea96c5c1369919f1b34c17ee2313799c3a2a98b12166786b2058c475864751cd7e1c4fdcdc1a44a838d2d2ee3d61c8aa8816f6974735118abfc1a62b34d9320fef9a4cc8fe71c4fb9e940eca76a0d1ad7a86f76ba6ecfd80dc1e2153471afd7720124175eecd22c33fbbf3a032740f2f9befe0551d34e32f7da3013e5293c79dce609eb93a2c685ab8269633e3ee7becdf922e1d124d2b9b79bb5d61843604af7c2f672f89e260b4cc0dc65a8caadb809e3ca5ded41e12bc42368c218bb2b72f9d47b4802d0c27640e154789c8f6800e1074da91f9e21465c0d00a2561e82d047b8d97000cad44a0a9c393e10033c4ebb60db5a7a66d2e941a5c2bd077d42ec810654f1280041cf78b2eb9499facf73c2a4be9fb057271425da1c7aebed5bc5070d9f46d5e259b56804e1710acd91cdc237b2201ba176e5ca91287a6dee1a4b00021480eec32057e89ebe82fcf0f2e6f4c02ba0770b737663b1300f0ad9443b2b01ad928f0c2872155fe45fe3e23b532b6c08539ef03ab27b05871f31d1fa4caef56eafd805f7828fea0b7b6b85d828b6ae07ac2022b65b40df5430a474e5b996ee5d37c8560b35f33901d630adca135860d4576088291a6e5a54125b406b1e250382bc4464b3579a8d4a734dd78b48c92f76878a2e596eb3bb02a8c68fd07d7b81d45b684e6d64027e824e6ba6b24c415d3e3bf31cf2c6d4608a3ebf60515ca991555ab43c5b6473867d596606909365e66c066bcb82b928f3dbceab12eebf72f8fe4b630d57418699a4b82ca010129e950dc970b10d1a1c469e8e43d69e8823813f171f713318457b1e10c58418f71fa2779e237d80590bf6d13fca76d9707a68def25a800988787139071de0a18cf26bd79536e8f12ada1824c892562c31cec4368a718fe373b025a6865ffdc141794a56a87bdd612e41b4ac9c222b080719ca4c5ac2b8a73bcf7271ef50388e36fc30eec3dbcf3a621a3008e83b6ba75e0caeed35a58b4b30f7bf8ed594e28a6ef9d513709ab11e7b07a72e5b9b41126c645dfee1e8dc33b97aff4438bcca4a5adb96573815dd86f9909e64454e4165e546b79c3403255acf270809ee54792845e671e7def6b016fdfab79ad2df0cdef40dc767bb8ae3d0718ad81e1ffa1fe5845812d9fda8b911281974d864603ba609182ab5223955cac393136cdde5f0348883a310ac75426fc20d68fcccbd43c819f25445ec773ba13968e0c4720615135d2d0aa622cc765bba0da4e9083569d624cafad4db7bde7de523c1ca3f04dfe683c5cc7cb340a5c98a11491a9f5e433a7166b32e3fccc73e4db2a66b19cbc326de3ca85f19011779cb943ce7be1e14bd8b1a1b8d0351e5d7860a021aca25d873a09226c7632a0db3e2c1107ba9a2d5b54fb1a150143ea2fb85dedd2bf622125b80e3caa14a339a9006c05b2c3d9181cd28d849bce364726e80c71eca322a0e8b6e2826ba67a6d5be953c0999ad774e045a86e6e5ed2a304976eb2f7de5bb33e2d571db1fe86905cdfb7da74e8f5fc2e934ce3cbf0a0e3d7e1062a6dcd0465ffbf7e282437512380c54d1f63f23dd484c4c860c477e85836825ed0fe1e2ca46b73ad29d855739f9b002ad1f55f5278c945a6404948bdb41fda0efb0a36a7544f9745a86a02003c522d93077cbeb4ae1776b59b1d96ffb02ddfa272441a7c8905bf1d39247be92b39019d5e49aaba85c0a5ed98599470b3c86992aa2885e2a4104b43cd8d573c9382663d9232a52041be647204b8a9f12a5b40f1bc98bae617f07f536f5a8dfd869fb5c1858566eb0113427cbd912ed089500a3055f98e23e71533b4ea12fe1df8866a2d8d1b1f1eb1d58f6aa50aecd890d3435dfb2962823a926d9da5b6cec1aa5f90336e2e5a24f7971fd7baa4bb1a238b3d259957f341360ff78e57f7a04a02277ee889868a74c59072987141abfe3b4885fbc626e8c344b675cb1fe9244706f4094ae0d99ebf2fa66f0089615fc8012bc8566d5ab36489e87597497da2380c0eaff1c22de4d3bcbb89b052e40f617f23c8261c7e2fccf28e02ecae2368aa87e3a96819ba993b3e68ed92f870352028d79457f04cb0cae0090ab81de515da1b640d5699873a0d16146c90434077debee595b1d90004caf7e7b6535263256b17a0b9842e932e408ffa4d074eea6e4f1543dc96fe2199c6f116291e47f100f14a9b11a0c383ff0ad1f4b3e11854fb0058965dcbe0374a6486e100285a31f029ee41b76ee41ce815567becf03e61e80f722900af634224c202269cb86b2b66b542c8e8efcbd0b97577695751929416106cfc584894fa0187bb8a633288506a018f105486be91e560e277e6b1588a936498eeec4a3b842a2c39e27f2ce6b7276936a37f0b684213da9e3447c38eb6fb53a584b0c6c93ea096b5ce598b681520c0d5ad3ea362a513988322b5218908982f9545a3de4d83cc00da48fe1b846b561e61026aa95099d0abaff624c44c74956861a87f1b6842a6ad3919dbf1b47807e11dae6aa0c90b5ed9cdc7941dce202eb6cfcc6763941c4aaac6ec9fde164498648e6841d8a8214c4e4c62b2a031f598eaa5c3b99201f844522aa4776bf2d932f4dadb96209b9caa3115a651b9b7c28b8a1e50153e853af86959e8f80d96f81d73c16fa1f5bc6886b7ab74c757208b27342b48114daa21f7a5b02da30f78dd63431a1e324279299fa9b10336967990f882dd277ba040531204f868935dfc655e9a70940c002a88139196e272c32c32008e27bc93ced142e605e5284281ca7619ed6c35968232763a45bee70ed8594d6d1c2297b51e97cf63f54259d7d2019778dbc4e4b9916c5682d2d9da7a66c9553b322d450a7ea35393e15d7beb358c7bab682f4910afc0b8872b1ff1d142a4e3025a0e91a92a218c0c8751de05eb125dce8cfbdd00b268c70b6e27ce1802b326716ba729cfe69538f8a4311f8de3505720391e0e1b37f6ecf9412055a7fea6a74d9f08ed7287954400f971ba2c8b7bb80374e932786026ef847602bfd670490121cb6132d5a1953ff7e87a13e67ff2ac3fd10bc77bdea53158696a6f8b543b1a0a756064b90f8a879b9cc1b025b17b76fa811ff8762f07df14c798ebbe4bda431b62ad7e90e573c97178db947a68a825c309570f446b9f046e7e0225d155fb248f17cf24af0e77cafe5a8e5d2f06bc1932afa33a5bbe7ab47b6d0658cdf7154337d1d3b437593e0d9d662e0072d818d2ff4ea5240406a2df565658bf479589b3e9bb486ebd86153fc8bacc770c6c7a968515ef52c27b0290047056edeccc9f52abcbbc958dc2e72dcf44545b2c1a1a2a2b8aa0904877825a5f26f13697ebeaf9c206bda75ec17ea070077cf327e9991786f43423a8f16a96670974a1a038bf2fd832887ea721d03d5db17c33fb699eb59c003ba92ad59de3ec2020d115cc22caebe6475d0cdf79eadf40b88080b8e59129caec55b5d6f2d8c748cdeaf7d3f14915c206f00b2d2ea4714b05548bcc8143c2bd3fc53aca0bb50af6e	\\x01eb005c3206ec0828b52ffd606c03a51500a6ea8f45f0d2a40dc03e03dafeb850db7e1ea0cc0a7bec2bf8752c260a55a1b3ee7fcc1ae4374a8237d7815db24936212734b7a46e298173bc84c79a4fef90c50465d9166fc441d17682006c006900cfe5d78b56cd7abe79d24e9447db993ecc18e5554eab46f972c3e7f2e025df793d0a2deeb7f3f9df0dc7d7faad476b52d59d2ad90fe9f5726e7cabc7dcbf593eafccba53f53a35b188e10a8e22181a76189d5244344ea372c1a627844f4b504f8e889f1e382f54a64bc229878e0540352bd3885c03030a220ed98a1118528d73250194fa455988652016211629ecdfac69c147a195f63e09ebec87f4d6fe47eb63303111479818dc14051f9621963f93f71f7bdfb67fb39ef6247607d242ea32f7ddfeb9b4bdc1df5a18f373896fc6f0ba8c514adc8ffdd6f95c3eacd8afaed5e38b8e7a2edfc2cfd6e373f9190613e358f0df6bfdd16e39da2d3ff69c3b4e9a2fc7f73e0dbeddf2bb5acbc61f9b5e8db187b7e9bc1ef6f0c6d6fa65cf4e71f6beadbfe3fb5afffbb6b9ffdba22cc40f7b58b187d54e587d46bbf54f9aa59d29eb117fd6323be9a314c6bce57c618db3fac3d775becd700a1c29c8ceca448864c2c515909182a9949c4370e49c00e71218cd183274c328a885a9c52ab508cb0a88c587cdcc0a6544c8e44e1608c4706e4525030d9eebe4e1840da21cb83a218dc4a418dc0895549800e2c7a70490130be71c4a84a3221243422818991c39930e3c0d4e9c7351a1f30300ddf990c24029008fbc7222b2e40e9c0c4871b122992191483a244e06c2cbf5d943799c36eb3a1ff707302010128955e80116740998a211543503e1a100ccc0849989c841b3bc7206f9b2b978c0e812b8351b5f1808686232ee16c77c0b161fcf843a15acc929fed9e52ff3f012789a7f0b6f79e89036803973f42d9e482bddcc365a95854597800bd46d5dd908038b08924e60335eb0d016453603	\\x01f125b4f906910328b52ffd6091009d0400a4060600000d01090344f8feff7ba5aaaa6d61696e2e6c6f616473657276652e66756e6331696e69746f72646572733233343536736f757263370903d8b66ddb765555557265636f72642f676f041c01010f86331a00cc656cc4b10382878992090400b5aaaa8092f40100201000e33a778949d8d0164a683b30a3e0624016201f900cd440cb7a4a2833e699a2b4ac866d1903
\.

COPY profiles.unbounded_labels (group_key, label, series_id, since, last_seen) FROM stdin;
\.

COPY profiles.upkeep (version, raw_since, hourly_since, daily_since, maintained_at, last_problem, last_problem_at, unconverted_from, running, swept_for, crowded_at, crowded_series) FROM stdin;
3	2026-12-28 00:00:00+00	2026-12-21 00:00:00+00	-infinity	2026-12-31 16:46:59.151323+00	\N	\N	\N	\N	\\xd0c9cda9581bc95df45503fd64ffe2bc4530963d8a1188a1ad397c98978f805c	\N	\N
\.

COPY profiles_member_1.baselines (source_id, place, entry) FROM stdin;
460476318320036865	0	\\x01ebe4ee9b0300010b616c6c6f635f7370616365056279746573c80100000202040509096d61696e616c6c6f63020207070e0e000100000000000002000000000000000000010103030304c80102020808000001010000000101000000010100010102010104010100
460476318320036865	1	\\x01a592eeda08ebe4ee9b03010b616c6c6f635f7370616365056279746573840200000000000000000000000000000101020202003c00000000000000000101080000000000000000010100
\.

COPY profiles_member_1.builds (source_id, since, build_id) FROM stdin;
\.

COPY profiles_member_1.copied (day, labels_key, labels, steps) FROM stdin;
\.

COPY profiles_member_1.coverage (source_id, level, bucket, snapshots, seconds, first_at, last_at, rolled_up, untimed, span, is_delta, runs, weight, too_sparse_for, run_seconds, gaps_are_idle, has_window) FROM stdin;
460476318320036865	hour	2026-12-31 10:00:00+00	1	60	2026-12-31 10:11:00+00	2026-12-31 10:11:00+00	f	0	["2026-12-31 10:10:00+00","2026-12-31 10:11:00+00"]	t	{"(\\"2026-12-31 10:11:00+00\\",\\"2026-12-31 10:11:00+00\\",1)"}	\N	\N	{60}	f	f
\.

COPY profiles_member_1.dictionaries (id, group_key, level, day, hours, generation, bytes, is_sealed, has_lost_rows, has_leftovers, needs_scrub, needs_tally) FROM stdin;
460476318340525057	\\xb5cb90cd9d2ddf7d21bb3cb07380f511d7b20d048d1ff262de6c91b13c690719	raw	2026-12-31 00:00:00+00	{"2026-12-31 10:00:00+00"}	1	319	f	f	f	f	f
\.

COPY profiles_member_1.dictionary_parts (dictionary_id, generation, labels, names, stacks) FROM stdin;
460476318340525057	1	\\x01bd87bb71032c82b0d5e2b2b1f8e30c0001020100010119000000000000010b616c6c6f635f73706163650562797465730000	\\x013f7609a5044382b0d5e2b2b1f8e30c000103010002020203010101000000000100046d61696e05616c6c6f630100000002000000000001000000000001010000010001010100010205	\\x01ca004a43054382b0d5e2b2b1f8e30c00010301000202020301010100000000010005616c6c6f63046d61696e0100000002000000000001000000000001010000010001010101010005
\.

COPY profiles_member_1.failures (step, level, subject, starts_at, series_id, message, tries, since, failed_at) FROM stdin;
\.

COPY profiles_member_1.handovers (source_id, snapshot_id, at, seconds, is_delta, gaps_are_idle, has_window) FROM stdin;
\.

COPY profiles_member_1.horizons (source_id, raw_since, hourly_since, daily_since, is_due) FROM stdin;
\.

COPY profiles_member_1.members (number, schema, is_open, has_any_service, turn_at) FROM stdin;
\.

COPY profiles_member_1.owners (id, priority, owner, function, file, service, own, is_loaded) FROM stdin;
1	0	checkout	^shop/cart	\N	\N	\N	f
\.

COPY profiles_member_1.packed_default (snapshot_id, series_id, at, dictionary_id, default_column, sample_types, units, totals, samples, details) FROM stdin;
460476318323544065	460476318323911937	2026-12-31 10:11:00+00	460476318340525057	1	{alloc_space}	{bytes}	{30}	\\x0139c94c43012e82b0d5e2b2b1f8e30c01001c0000000000010100017f017f017f3c02017f00000000000000000000000000000000	\N
\.

COPY profiles_member_1.raw_default (snapshot_id, series_id, at, sample_types, units, totals, default_column, sample_labels, profile) FROM stdin;
\.

COPY profiles_member_1.retentions (selector, raw_retention, hourly_retention, daily_retention) FROM stdin;
\.

COPY profiles_member_1.rollups_packed (series_id, bucket, dictionary_id, default_column, level, sample_types, units, totals, lost_labels, samples, details, tally) FROM stdin;
460476318323911937	2026-12-31 10:00:00+00	460476318340525057	1	hour	{alloc_space}	{bytes}	{30}	{}	\\x0139c94c43012e82b0d5e2b2b1f8e30c01001c0000000000010100017f017f017f3c02017f00000000000000000000000000000000	\N	0
\.

COPY profiles_member_1.rollups_unpacked (series_id, level, bucket, sample_types, units, totals, default_column, sample_labels, lost_labels, profile) FROM stdin;
\.

COPY profiles_member_1.series (id, source_id, labels, labels_key, last_seen, is_joint, present_since, present_until, has_lost_rows, is_handed_over) FROM stdin;
460476318323911937	460476318320036865	{"__name__": "memory", "service_name": "api"}	\\xcbc1ecb2a1fc983b69cce4907785a679c40c3aefbfab660d0e0fa387d52b2e6b	2026-12-31 16:46:58.434882+00	f	-infinity	infinity	f	f
\.

COPY profiles_member_1.settings (split_labels, rules, raw_retention, hourly_retention, daily_retention, hourly_granularity, hourly_keep_labels, hourly_max_nodes, daily_granularity, daily_keep_labels, daily_max_nodes, max_labels, max_label_name_length, max_label_value_length, max_series, schedule, only_row, gauge_types, span_labels, hourly_forget_labels, daily_forget_labels) FROM stdin;
{}	[]	\N	\N	\N	\N	{}	\N	\N	{}	\N	64	256	2048	100000	* * * * *	t	{}	{}	{}	{}
\.

COPY profiles_member_1.snapshots (id, source_id, at, digest, seconds, arrived_at, rolled_up, discarded_profiles, discarded_samples, discarded_bytes, is_delta, gaps_are_idle, has_window, push_id, pushed_at) FROM stdin;
460476318323544065	460476318320036865	2026-12-31 10:11:00+00	\\xd33fd031f2804dc43eede4a29e161b2256c6e9823e6f9af830329607e4673ec4	60	2026-12-31 16:46:58.434882+00	t	0	0	0	t	f	f	\N	\N
\.

COPY profiles_member_1.sources (id, labels, labels_key, writer, kind, all_types, shared_types, baseline_at, baseline_arrived_at, restarts, misdated, without_cpu_time, forgotten_labels, last_folded_at, has_lost_rows, inherited_until) FROM stdin;
460476318320036865	{"__name__": "memory", "service_name": "api"}	\\x818da91e50a5d24b6a89a5018ac5b0890b5978fa4c68b90f230a1d6772c5a1c7	postgres	memory	{alloc_space:bytes}	{alloc_space:bytes}	2026-12-31 10:11:00+00	2026-12-31 16:46:58.446517+00	0	0	0	\N	\N	f	\N
\.

COPY profiles_member_1.sum_parts (first_series, since, place, samples) FROM stdin;
\.

COPY profiles_member_1.sums (first_series, since, dictionary_id, series_ids, sample_types, units, default_column, lost_labels) FROM stdin;
\.

COPY profiles_member_1.symbols (build_id, stretch, file, start, "limit", has_lines, symbols, added_by, added_at) FROM stdin;
\.

COPY profiles_member_1.tallies (dictionary_id, level, bucket, number, rollups, functions, packages, charges) FROM stdin;
\.

COPY profiles_member_1.unbounded_labels (group_key, label, series_id, since, last_seen) FROM stdin;
\.

COPY profiles_member_1.upkeep (version, raw_since, hourly_since, daily_since, maintained_at, last_problem, last_problem_at, unconverted_from, running, swept_for, crowded_at, crowded_series) FROM stdin;
3	2026-12-28 00:00:00+00	2026-12-21 00:00:00+00	-infinity	2026-12-31 16:46:59.0221+00	\N	\N	\N	\N	\\xd0c9cda9581bc95df45503fd64ffe2bc4530963d8a1188a1ad397c98978f805c	\N	\N
\.

COPY profiles_member_2.baselines (source_id, place, entry) FROM stdin;
\.

COPY profiles_member_2.builds (source_id, since, build_id) FROM stdin;
\.

COPY profiles_member_2.copied (day, labels_key, labels, steps) FROM stdin;
\.

COPY profiles_member_2.coverage (source_id, level, bucket, snapshots, seconds, first_at, last_at, rolled_up, untimed, span, is_delta, runs, weight, too_sparse_for, run_seconds, gaps_are_idle, has_window) FROM stdin;
460476318313984258	hour	2026-12-31 10:00:00+00	1	10	2026-12-31 10:10:00+00	2026-12-31 10:10:00+00	f	0	["2026-12-31 10:10:00+00","2026-12-31 10:10:10+00"]	f	{"(\\"2026-12-31 10:10:00+00\\",\\"2026-12-31 10:10:00+00\\",1)"}	\N	\N	{10}	f	f
\.

COPY profiles_member_2.dictionaries (id, group_key, level, day, hours, generation, bytes, is_sealed, has_lost_rows, has_leftovers, needs_scrub, needs_tally) FROM stdin;
460476318381835522	\\xc77b8be1ccc339f654b77b70a825ee7a70b2c2762783f8ab7928b5343dec11b6	raw	2026-12-31 00:00:00+00	{"2026-12-31 10:00:00+00"}	1	438	f	f	f	f	f
\.

COPY profiles_member_2.dictionary_parts (dictionary_id, generation, labels, names, stacks) FROM stdin;
460476318381835522	1	\\x01d3a1455b032a8494888ab3b1f8e30c000102010001011700000000000001036370750b6e616e6f7365636f6e64730000	\\x014b2ec8a604688494888ab3b1f8e30c000104010003030304010101000000000100096d61696e2e6d61696e0d73686f702f636172742e4164640c7265676578702e4d6174636801000000020000000300000000000100000000000101000000000102000001000102010002020307	\\x01ab50ab6305688494888ab3b1f8e30c000104010003030304010101000000000100096d61696e2e6d61696e0c7265676578702e4d617463680d73686f702f636172742e41646401000000020000000300000000000100000000000101000000000102000001000102010002030207
\.

COPY profiles_member_2.failures (step, level, subject, starts_at, series_id, message, tries, since, failed_at) FROM stdin;
\.

COPY profiles_member_2.handovers (source_id, snapshot_id, at, seconds, is_delta, gaps_are_idle, has_window) FROM stdin;
\.

COPY profiles_member_2.horizons (source_id, raw_since, hourly_since, daily_since, is_due) FROM stdin;
\.

COPY profiles_member_2.members (number, schema, is_open, has_any_service, turn_at) FROM stdin;
\.

COPY profiles_member_2.owners (id, priority, owner, function, file, service, own, is_loaded) FROM stdin;
1	0	checkout	^shop/cart	\N	\N	\N	f
\.

COPY profiles_member_2.packed_default (snapshot_id, series_id, at, dictionary_id, default_column, sample_types, units, totals, samples, details) FROM stdin;
460476318315606530	460476318316091650	2026-12-31 10:10:00+00	460476318381835522	1	{cpu}	{nanoseconds}	{400}	\\x011760145601338494888ab3b1f8e30c0100200000008090dfc04a00010100017f017f017fa00602017f00000000000000000000000000000000	\N
\.

COPY profiles_member_2.raw_default (snapshot_id, series_id, at, sample_types, units, totals, default_column, sample_labels, profile) FROM stdin;
460476318503186178	460476318316091650	2026-12-31 10:11:00+00	{cpu}	{nanoseconds}	{8000}	1	{}	\\x1f8b08000000000000ffe362e16011600d6838b17e81aa102717331333a310d3013b25360e4625260e4625360e2625260e2625360e6625260e662d160e4601462d160e2601262d160e660166230623cedcc4cc3c3d1061c453949a9e5a51a0e79b58929c61c45b9c915fa09f9c5854a2e7989262c49c5c506ac49d9798975f9c9a9c9f97520c00bce034297d000000
\.

COPY profiles_member_2.retentions (selector, raw_retention, hourly_retention, daily_retention) FROM stdin;
\.

COPY profiles_member_2.rollups_packed (series_id, bucket, dictionary_id, default_column, level, sample_types, units, totals, lost_labels, samples, details, tally) FROM stdin;
460476318316091650	2026-12-31 10:00:00+00	460476318381835522	1	hour	{cpu}	{nanoseconds}	{400}	{}	\\x011760145601338494888ab3b1f8e30c0100200000008090dfc04a00010100017f017f017fa00602017f00000000000000000000000000000000	\N	0
\.

COPY profiles_member_2.rollups_unpacked (series_id, level, bucket, sample_types, units, totals, default_column, sample_labels, lost_labels, profile) FROM stdin;
\.

COPY profiles_member_2.series (id, source_id, labels, labels_key, last_seen, is_joint, present_since, present_until, has_lost_rows, is_handed_over) FROM stdin;
460476318316091650	460476318313984258	{"__name__": "process_cpu", "service_name": "web"}	\\x5ad85c7fb07f9eb0b04486e2faad692f23409da448a78ee4f98477a9003207e1	2026-12-31 16:46:59.151843+00	f	-infinity	infinity	f	f
\.

COPY profiles_member_2.settings (split_labels, rules, raw_retention, hourly_retention, daily_retention, hourly_granularity, hourly_keep_labels, hourly_max_nodes, daily_granularity, daily_keep_labels, daily_max_nodes, max_labels, max_label_name_length, max_label_value_length, max_series, schedule, only_row, gauge_types, span_labels, hourly_forget_labels, daily_forget_labels) FROM stdin;
{}	[]	\N	\N	\N	\N	{}	\N	\N	{}	\N	64	256	2048	100000	* * * * *	t	{}	{}	{}	{}
\.

COPY profiles_member_2.snapshots (id, source_id, at, digest, seconds, arrived_at, rolled_up, discarded_profiles, discarded_samples, discarded_bytes, is_delta, gaps_are_idle, has_window, push_id, pushed_at) FROM stdin;
460476318315606530	460476318313984258	2026-12-31 10:10:00+00	\\x1191ac57a65a5dcd1ae9578ce5a70981c171494ee692c12f322ce9b8fdfe4c15	10	2026-12-31 16:46:58.40685+00	t	0	0	0	f	f	f	\N	\N
460476318503186178	460476318313984258	2026-12-31 10:11:00+00	\\xa8e6e036751365a8d93c40895b2b8d6c55af9cf5bd315d7b81dae62a87ac984e	10	2026-12-31 16:46:59.151843+00	f	0	0	0	f	f	f	\N	\N
\.

COPY profiles_member_2.sources (id, labels, labels_key, writer, kind, all_types, shared_types, baseline_at, baseline_arrived_at, restarts, misdated, without_cpu_time, forgotten_labels, last_folded_at, has_lost_rows, inherited_until) FROM stdin;
460476318313984258	{"__name__": "process_cpu", "service_name": "web"}	\\xa8a50f7106979b1803b6524711476a3ad3c66cb62828463549a75f4430105701	postgres	process_cpu	{cpu:nanoseconds}	{cpu:nanoseconds}	\N	\N	0	0	0	\N	\N	f	\N
\.

COPY profiles_member_2.sum_parts (first_series, since, place, samples) FROM stdin;
\.

COPY profiles_member_2.sums (first_series, since, dictionary_id, series_ids, sample_types, units, default_column, lost_labels) FROM stdin;
\.

COPY profiles_member_2.symbols (build_id, stretch, file, start, "limit", has_lines, symbols, added_by, added_at) FROM stdin;
\.

COPY profiles_member_2.tallies (dictionary_id, level, bucket, number, rollups, functions, packages, charges) FROM stdin;
\.

COPY profiles_member_2.unbounded_labels (group_key, label, series_id, since, last_seen) FROM stdin;
\.

COPY profiles_member_2.upkeep (version, raw_since, hourly_since, daily_since, maintained_at, last_problem, last_problem_at, unconverted_from, running, swept_for, crowded_at, crowded_series) FROM stdin;
3	2026-12-28 00:00:00+00	2026-12-21 00:00:00+00	-infinity	2026-12-31 16:46:59.102495+00	\N	\N	\N	\N	\\xd0c9cda9581bc95df45503fd64ffe2bc4530963d8a1188a1ad397c98978f805c	\N	\N
\.

SELECT pg_catalog.setval('profiles.dictionaries_id_seq', 5, true);

SELECT pg_catalog.setval('profiles.live_series_bound', 14, true);

SELECT pg_catalog.setval('profiles.owners_id_seq', 1, true);

SELECT pg_catalog.setval('profiles.series_id_seq', 14, true);

SELECT pg_catalog.setval('profiles.snapshots_id_seq', 129, true);

SELECT pg_catalog.setval('profiles.sources_id_seq', 14, true);

ALTER TABLE ONLY profiles.baselines
    ADD CONSTRAINT baselines_pkey PRIMARY KEY (source_id, place);

ALTER TABLE ONLY profiles.builds
    ADD CONSTRAINT builds_pkey PRIMARY KEY (source_id, since);

ALTER TABLE ONLY profiles.copied
    ADD CONSTRAINT copied_pkey PRIMARY KEY (day, labels_key);

ALTER TABLE ONLY profiles.coverage
    ADD CONSTRAINT coverage_pkey PRIMARY KEY (source_id, level, bucket);

ALTER TABLE ONLY profiles.dictionaries
    ADD CONSTRAINT dictionaries_pkey PRIMARY KEY (id);

ALTER TABLE ONLY profiles.dictionary_parts
    ADD CONSTRAINT dictionary_parts_pkey PRIMARY KEY (dictionary_id, generation);

ALTER TABLE ONLY profiles.failures
    ADD CONSTRAINT failures_pkey PRIMARY KEY (step, level, subject, starts_at);

ALTER TABLE ONLY profiles.handovers
    ADD CONSTRAINT handovers_pkey PRIMARY KEY (source_id, snapshot_id);

ALTER TABLE ONLY profiles.horizons
    ADD CONSTRAINT horizons_pkey PRIMARY KEY (source_id);

ALTER TABLE ONLY profiles.members
    ADD CONSTRAINT members_pkey PRIMARY KEY (number);

ALTER TABLE ONLY profiles.owners
    ADD CONSTRAINT owners_pkey PRIMARY KEY (id);

ALTER TABLE ONLY profiles.raw_packed
    ADD CONSTRAINT raw_packed_pkey PRIMARY KEY (series_id, at, snapshot_id);

ALTER TABLE ONLY profiles.packed_20261231
    ADD CONSTRAINT packed_20261231_pkey PRIMARY KEY (series_id, at, snapshot_id);

ALTER TABLE ONLY profiles.packed_20270101
    ADD CONSTRAINT packed_20270101_pkey PRIMARY KEY (series_id, at, snapshot_id);

ALTER TABLE ONLY profiles.packed_20270102
    ADD CONSTRAINT packed_20270102_pkey PRIMARY KEY (series_id, at, snapshot_id);

ALTER TABLE ONLY profiles.packed_20270103
    ADD CONSTRAINT packed_20270103_pkey PRIMARY KEY (series_id, at, snapshot_id);

ALTER TABLE ONLY profiles.packed_default
    ADD CONSTRAINT packed_default_pkey PRIMARY KEY (series_id, at, snapshot_id);

ALTER TABLE ONLY profiles.raw_unpacked
    ADD CONSTRAINT raw_pkey PRIMARY KEY (snapshot_id, series_id, at);

ALTER TABLE ONLY profiles.raw_20261231
    ADD CONSTRAINT raw_20261231_pkey PRIMARY KEY (snapshot_id, series_id, at);

ALTER TABLE ONLY profiles.raw_20270101
    ADD CONSTRAINT raw_20270101_pkey PRIMARY KEY (snapshot_id, series_id, at);

ALTER TABLE ONLY profiles.raw_20270102
    ADD CONSTRAINT raw_20270102_pkey PRIMARY KEY (snapshot_id, series_id, at);

ALTER TABLE ONLY profiles.raw_20270103
    ADD CONSTRAINT raw_20270103_pkey PRIMARY KEY (snapshot_id, series_id, at);

ALTER TABLE ONLY profiles.raw_default
    ADD CONSTRAINT raw_default_pkey PRIMARY KEY (snapshot_id, series_id, at);

ALTER TABLE ONLY profiles.retentions
    ADD CONSTRAINT retentions_pkey PRIMARY KEY (selector);

ALTER TABLE ONLY profiles.rollups_packed
    ADD CONSTRAINT rollups_packed_pkey PRIMARY KEY (series_id, level, bucket);

ALTER TABLE ONLY profiles.rollups_unpacked
    ADD CONSTRAINT rollups_pkey PRIMARY KEY (series_id, level, bucket);

ALTER TABLE ONLY profiles.series
    ADD CONSTRAINT series_pkey PRIMARY KEY (id);

ALTER TABLE ONLY profiles.series
    ADD CONSTRAINT series_source_id_labels_key_key UNIQUE (source_id, labels_key);

ALTER TABLE ONLY profiles.settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY profiles.snapshots
    ADD CONSTRAINT snapshots_pkey PRIMARY KEY (id);

ALTER TABLE ONLY profiles.snapshots
    ADD CONSTRAINT snapshots_source_id_at_digest_key UNIQUE (source_id, at, digest);

ALTER TABLE ONLY profiles.sources
    ADD CONSTRAINT sources_labels_key_key UNIQUE (labels_key);

ALTER TABLE ONLY profiles.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (id);

ALTER TABLE ONLY profiles.sum_parts
    ADD CONSTRAINT sum_parts_pkey PRIMARY KEY (first_series, since, place);

ALTER TABLE ONLY profiles.sums
    ADD CONSTRAINT sums_pkey PRIMARY KEY (first_series, since);

ALTER TABLE ONLY profiles.symbols
    ADD CONSTRAINT symbols_pkey PRIMARY KEY (build_id, stretch);

ALTER TABLE ONLY profiles.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (dictionary_id, level, bucket, number);

ALTER TABLE ONLY profiles.unbounded_labels
    ADD CONSTRAINT unbounded_labels_pkey PRIMARY KEY (group_key, label);

ALTER TABLE ONLY profiles.upkeep
    ADD CONSTRAINT upkeep_pkey PRIMARY KEY (version);

ALTER TABLE ONLY profiles_member_1.baselines
    ADD CONSTRAINT baselines_pkey PRIMARY KEY (source_id, place);

ALTER TABLE ONLY profiles_member_1.builds
    ADD CONSTRAINT builds_pkey PRIMARY KEY (source_id, since);

ALTER TABLE ONLY profiles_member_1.copied
    ADD CONSTRAINT copied_pkey PRIMARY KEY (day, labels_key);

ALTER TABLE ONLY profiles_member_1.coverage
    ADD CONSTRAINT coverage_pkey PRIMARY KEY (source_id, level, bucket);

ALTER TABLE ONLY profiles_member_1.dictionaries
    ADD CONSTRAINT dictionaries_pkey PRIMARY KEY (id);

ALTER TABLE ONLY profiles_member_1.dictionary_parts
    ADD CONSTRAINT dictionary_parts_pkey PRIMARY KEY (dictionary_id, generation);

ALTER TABLE ONLY profiles_member_1.failures
    ADD CONSTRAINT failures_pkey PRIMARY KEY (step, level, subject, starts_at);

ALTER TABLE ONLY profiles_member_1.handovers
    ADD CONSTRAINT handovers_pkey PRIMARY KEY (source_id, snapshot_id);

ALTER TABLE ONLY profiles_member_1.horizons
    ADD CONSTRAINT horizons_pkey PRIMARY KEY (source_id);

ALTER TABLE ONLY profiles_member_1.members
    ADD CONSTRAINT members_pkey PRIMARY KEY (number);

ALTER TABLE ONLY profiles_member_1.owners
    ADD CONSTRAINT owners_pkey PRIMARY KEY (id);

ALTER TABLE ONLY profiles_member_1.raw_packed
    ADD CONSTRAINT raw_packed_pkey PRIMARY KEY (series_id, at, snapshot_id);

ALTER TABLE ONLY profiles_member_1.packed_default
    ADD CONSTRAINT packed_default_pkey PRIMARY KEY (series_id, at, snapshot_id);

ALTER TABLE ONLY profiles_member_1.raw_unpacked
    ADD CONSTRAINT raw_pkey PRIMARY KEY (snapshot_id, series_id, at);

ALTER TABLE ONLY profiles_member_1.raw_default
    ADD CONSTRAINT raw_default_pkey PRIMARY KEY (snapshot_id, series_id, at);

ALTER TABLE ONLY profiles_member_1.retentions
    ADD CONSTRAINT retentions_pkey PRIMARY KEY (selector);

ALTER TABLE ONLY profiles_member_1.rollups_packed
    ADD CONSTRAINT rollups_packed_pkey PRIMARY KEY (series_id, level, bucket);

ALTER TABLE ONLY profiles_member_1.rollups_unpacked
    ADD CONSTRAINT rollups_pkey PRIMARY KEY (series_id, level, bucket);

ALTER TABLE ONLY profiles_member_1.series
    ADD CONSTRAINT series_pkey PRIMARY KEY (id);

ALTER TABLE ONLY profiles_member_1.series
    ADD CONSTRAINT series_source_id_labels_key_key UNIQUE (source_id, labels_key);

ALTER TABLE ONLY profiles_member_1.settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY profiles_member_1.snapshots
    ADD CONSTRAINT snapshots_pkey PRIMARY KEY (id);

ALTER TABLE ONLY profiles_member_1.snapshots
    ADD CONSTRAINT snapshots_source_id_at_digest_key UNIQUE (source_id, at, digest);

ALTER TABLE ONLY profiles_member_1.sources
    ADD CONSTRAINT sources_labels_key_key UNIQUE (labels_key);

ALTER TABLE ONLY profiles_member_1.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (id);

ALTER TABLE ONLY profiles_member_1.sum_parts
    ADD CONSTRAINT sum_parts_pkey PRIMARY KEY (first_series, since, place);

ALTER TABLE ONLY profiles_member_1.sums
    ADD CONSTRAINT sums_pkey PRIMARY KEY (first_series, since);

ALTER TABLE ONLY profiles_member_1.symbols
    ADD CONSTRAINT symbols_pkey PRIMARY KEY (build_id, stretch);

ALTER TABLE ONLY profiles_member_1.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (dictionary_id, level, bucket, number);

ALTER TABLE ONLY profiles_member_1.unbounded_labels
    ADD CONSTRAINT unbounded_labels_pkey PRIMARY KEY (group_key, label);

ALTER TABLE ONLY profiles_member_1.upkeep
    ADD CONSTRAINT upkeep_pkey PRIMARY KEY (version);

ALTER TABLE ONLY profiles_member_2.baselines
    ADD CONSTRAINT baselines_pkey PRIMARY KEY (source_id, place);

ALTER TABLE ONLY profiles_member_2.builds
    ADD CONSTRAINT builds_pkey PRIMARY KEY (source_id, since);

ALTER TABLE ONLY profiles_member_2.copied
    ADD CONSTRAINT copied_pkey PRIMARY KEY (day, labels_key);

ALTER TABLE ONLY profiles_member_2.coverage
    ADD CONSTRAINT coverage_pkey PRIMARY KEY (source_id, level, bucket);

ALTER TABLE ONLY profiles_member_2.dictionaries
    ADD CONSTRAINT dictionaries_pkey PRIMARY KEY (id);

ALTER TABLE ONLY profiles_member_2.dictionary_parts
    ADD CONSTRAINT dictionary_parts_pkey PRIMARY KEY (dictionary_id, generation);

ALTER TABLE ONLY profiles_member_2.failures
    ADD CONSTRAINT failures_pkey PRIMARY KEY (step, level, subject, starts_at);

ALTER TABLE ONLY profiles_member_2.handovers
    ADD CONSTRAINT handovers_pkey PRIMARY KEY (source_id, snapshot_id);

ALTER TABLE ONLY profiles_member_2.horizons
    ADD CONSTRAINT horizons_pkey PRIMARY KEY (source_id);

ALTER TABLE ONLY profiles_member_2.members
    ADD CONSTRAINT members_pkey PRIMARY KEY (number);

ALTER TABLE ONLY profiles_member_2.owners
    ADD CONSTRAINT owners_pkey PRIMARY KEY (id);

ALTER TABLE ONLY profiles_member_2.raw_packed
    ADD CONSTRAINT raw_packed_pkey PRIMARY KEY (series_id, at, snapshot_id);

ALTER TABLE ONLY profiles_member_2.packed_default
    ADD CONSTRAINT packed_default_pkey PRIMARY KEY (series_id, at, snapshot_id);

ALTER TABLE ONLY profiles_member_2.raw_unpacked
    ADD CONSTRAINT raw_pkey PRIMARY KEY (snapshot_id, series_id, at);

ALTER TABLE ONLY profiles_member_2.raw_default
    ADD CONSTRAINT raw_default_pkey PRIMARY KEY (snapshot_id, series_id, at);

ALTER TABLE ONLY profiles_member_2.retentions
    ADD CONSTRAINT retentions_pkey PRIMARY KEY (selector);

ALTER TABLE ONLY profiles_member_2.rollups_packed
    ADD CONSTRAINT rollups_packed_pkey PRIMARY KEY (series_id, level, bucket);

ALTER TABLE ONLY profiles_member_2.rollups_unpacked
    ADD CONSTRAINT rollups_pkey PRIMARY KEY (series_id, level, bucket);

ALTER TABLE ONLY profiles_member_2.series
    ADD CONSTRAINT series_pkey PRIMARY KEY (id);

ALTER TABLE ONLY profiles_member_2.series
    ADD CONSTRAINT series_source_id_labels_key_key UNIQUE (source_id, labels_key);

ALTER TABLE ONLY profiles_member_2.settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY profiles_member_2.snapshots
    ADD CONSTRAINT snapshots_pkey PRIMARY KEY (id);

ALTER TABLE ONLY profiles_member_2.snapshots
    ADD CONSTRAINT snapshots_source_id_at_digest_key UNIQUE (source_id, at, digest);

ALTER TABLE ONLY profiles_member_2.sources
    ADD CONSTRAINT sources_labels_key_key UNIQUE (labels_key);

ALTER TABLE ONLY profiles_member_2.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (id);

ALTER TABLE ONLY profiles_member_2.sum_parts
    ADD CONSTRAINT sum_parts_pkey PRIMARY KEY (first_series, since, place);

ALTER TABLE ONLY profiles_member_2.sums
    ADD CONSTRAINT sums_pkey PRIMARY KEY (first_series, since);

ALTER TABLE ONLY profiles_member_2.symbols
    ADD CONSTRAINT symbols_pkey PRIMARY KEY (build_id, stretch);

ALTER TABLE ONLY profiles_member_2.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (dictionary_id, level, bucket, number);

ALTER TABLE ONLY profiles_member_2.unbounded_labels
    ADD CONSTRAINT unbounded_labels_pkey PRIMARY KEY (group_key, label);

ALTER TABLE ONLY profiles_member_2.upkeep
    ADD CONSTRAINT upkeep_pkey PRIMARY KEY (version);

CREATE INDEX coverage_level_rolled_up_bucket_idx ON profiles.coverage USING btree (level, rolled_up, bucket);

CREATE INDEX dictionaries_day_level_group_key_idx ON profiles.dictionaries USING btree (day, level, group_key);

CREATE INDEX dictionaries_id_idx ON profiles.dictionaries USING btree (id) WHERE has_lost_rows;

CREATE INDEX dictionaries_to_tally ON profiles.dictionaries USING btree (id) WHERE needs_tally;

CREATE INDEX horizons_raw_since_idx ON profiles.horizons USING btree (raw_since);

CREATE INDEX horizons_source_id_idx ON profiles.horizons USING btree (source_id) WHERE is_due;

CREATE INDEX raw_packed_dictionary_id_idx ON ONLY profiles.raw_packed USING btree (dictionary_id);

CREATE INDEX packed_20261231_dictionary_id_idx ON profiles.packed_20261231 USING btree (dictionary_id);

CREATE INDEX packed_20270101_dictionary_id_idx ON profiles.packed_20270101 USING btree (dictionary_id);

CREATE INDEX packed_20270102_dictionary_id_idx ON profiles.packed_20270102 USING btree (dictionary_id);

CREATE INDEX packed_20270103_dictionary_id_idx ON profiles.packed_20270103 USING btree (dictionary_id);

CREATE INDEX packed_default_at_idx ON profiles.packed_default USING btree (at);

CREATE INDEX packed_default_dictionary_id_idx ON profiles.packed_default USING btree (dictionary_id);

CREATE INDEX raw_series_id_at_idx ON ONLY profiles.raw_unpacked USING btree (series_id, at);

CREATE INDEX raw_20261231_series_id_at_idx ON profiles.raw_20261231 USING btree (series_id, at);

CREATE INDEX raw_20270101_series_id_at_idx ON profiles.raw_20270101 USING btree (series_id, at);

CREATE INDEX raw_20270102_series_id_at_idx ON profiles.raw_20270102 USING btree (series_id, at);

CREATE INDEX raw_20270103_series_id_at_idx ON profiles.raw_20270103 USING btree (series_id, at);

CREATE INDEX raw_default_at_idx ON profiles.raw_default USING btree (at);

CREATE INDEX raw_default_series_id_at_idx ON profiles.raw_default USING btree (series_id, at);

CREATE INDEX rollups_packed_dictionary_id_idx ON profiles.rollups_packed USING btree (dictionary_id);

CREATE INDEX series_id_idx ON profiles.series USING btree (id) WHERE has_lost_rows;

CREATE INDEX series_present_until_idx ON profiles.series USING btree (present_until);

CREATE INDEX snapshots_arrived_at_idx ON profiles.snapshots USING btree (arrived_at) WHERE rolled_up;

CREATE INDEX snapshots_source_id_at_idx ON profiles.snapshots USING btree (source_id, at) WHERE (NOT rolled_up);

CREATE INDEX sources_having_lost_rows ON profiles.sources USING btree (id) WHERE has_lost_rows;

CREATE INDEX sources_having_oddities ON profiles.sources USING btree (id) WHERE ((restarts > 0) OR (misdated > 0) OR (without_cpu_time > 0));

CREATE INDEX sources_id_idx ON profiles.sources USING btree (id) WHERE (forgotten_labels IS NOT NULL);

CREATE INDEX sources_labels_idx ON profiles.sources USING hash (labels);

CREATE INDEX sums_dictionary_id_idx ON profiles.sums USING btree (dictionary_id);

CREATE INDEX sums_due ON profiles.sums USING btree (since) WHERE (sample_types IS NULL);

CREATE INDEX sums_since_idx ON profiles.sums USING btree (since);

CREATE INDEX coverage_level_rolled_up_bucket_idx ON profiles_member_1.coverage USING btree (level, rolled_up, bucket);

CREATE INDEX dictionaries_day_level_group_key_idx ON profiles_member_1.dictionaries USING btree (day, level, group_key);

CREATE INDEX dictionaries_id_idx ON profiles_member_1.dictionaries USING btree (id) WHERE has_lost_rows;

CREATE INDEX dictionaries_to_tally ON profiles_member_1.dictionaries USING btree (id) WHERE needs_tally;

CREATE INDEX horizons_raw_since_idx ON profiles_member_1.horizons USING btree (raw_since);

CREATE INDEX horizons_source_id_idx ON profiles_member_1.horizons USING btree (source_id) WHERE is_due;

CREATE INDEX packed_default_at_idx ON profiles_member_1.packed_default USING btree (at);

CREATE INDEX raw_packed_dictionary_id_idx ON ONLY profiles_member_1.raw_packed USING btree (dictionary_id);

CREATE INDEX packed_default_dictionary_id_idx ON profiles_member_1.packed_default USING btree (dictionary_id);

CREATE INDEX raw_default_at_idx ON profiles_member_1.raw_default USING btree (at);

CREATE INDEX raw_series_id_at_idx ON ONLY profiles_member_1.raw_unpacked USING btree (series_id, at);

CREATE INDEX raw_default_series_id_at_idx ON profiles_member_1.raw_default USING btree (series_id, at);

CREATE INDEX rollups_packed_dictionary_id_idx ON profiles_member_1.rollups_packed USING btree (dictionary_id);

CREATE INDEX series_id_idx ON profiles_member_1.series USING btree (id) WHERE has_lost_rows;

CREATE INDEX series_present_until_idx ON profiles_member_1.series USING btree (present_until);

CREATE INDEX snapshots_arrived_at_idx ON profiles_member_1.snapshots USING btree (arrived_at) WHERE rolled_up;

CREATE INDEX snapshots_source_id_at_idx ON profiles_member_1.snapshots USING btree (source_id, at) WHERE (NOT rolled_up);

CREATE INDEX sources_having_lost_rows ON profiles_member_1.sources USING btree (id) WHERE has_lost_rows;

CREATE INDEX sources_having_oddities ON profiles_member_1.sources USING btree (id) WHERE ((restarts > 0) OR (misdated > 0) OR (without_cpu_time > 0));

CREATE INDEX sources_id_idx ON profiles_member_1.sources USING btree (id) WHERE (forgotten_labels IS NOT NULL);

CREATE INDEX sources_labels_idx ON profiles_member_1.sources USING hash (labels);

CREATE INDEX sums_dictionary_id_idx ON profiles_member_1.sums USING btree (dictionary_id);

CREATE INDEX sums_due ON profiles_member_1.sums USING btree (since) WHERE (sample_types IS NULL);

CREATE INDEX sums_since_idx ON profiles_member_1.sums USING btree (since);

CREATE INDEX coverage_level_rolled_up_bucket_idx ON profiles_member_2.coverage USING btree (level, rolled_up, bucket);

CREATE INDEX dictionaries_day_level_group_key_idx ON profiles_member_2.dictionaries USING btree (day, level, group_key);

CREATE INDEX dictionaries_id_idx ON profiles_member_2.dictionaries USING btree (id) WHERE has_lost_rows;

CREATE INDEX dictionaries_to_tally ON profiles_member_2.dictionaries USING btree (id) WHERE needs_tally;

CREATE INDEX horizons_raw_since_idx ON profiles_member_2.horizons USING btree (raw_since);

CREATE INDEX horizons_source_id_idx ON profiles_member_2.horizons USING btree (source_id) WHERE is_due;

CREATE INDEX packed_default_at_idx ON profiles_member_2.packed_default USING btree (at);

CREATE INDEX raw_packed_dictionary_id_idx ON ONLY profiles_member_2.raw_packed USING btree (dictionary_id);

CREATE INDEX packed_default_dictionary_id_idx ON profiles_member_2.packed_default USING btree (dictionary_id);

CREATE INDEX raw_default_at_idx ON profiles_member_2.raw_default USING btree (at);

CREATE INDEX raw_series_id_at_idx ON ONLY profiles_member_2.raw_unpacked USING btree (series_id, at);

CREATE INDEX raw_default_series_id_at_idx ON profiles_member_2.raw_default USING btree (series_id, at);

CREATE INDEX rollups_packed_dictionary_id_idx ON profiles_member_2.rollups_packed USING btree (dictionary_id);

CREATE INDEX series_id_idx ON profiles_member_2.series USING btree (id) WHERE has_lost_rows;

CREATE INDEX series_present_until_idx ON profiles_member_2.series USING btree (present_until);

CREATE INDEX snapshots_arrived_at_idx ON profiles_member_2.snapshots USING btree (arrived_at) WHERE rolled_up;

CREATE INDEX snapshots_source_id_at_idx ON profiles_member_2.snapshots USING btree (source_id, at) WHERE (NOT rolled_up);

CREATE INDEX sources_having_lost_rows ON profiles_member_2.sources USING btree (id) WHERE has_lost_rows;

CREATE INDEX sources_having_oddities ON profiles_member_2.sources USING btree (id) WHERE ((restarts > 0) OR (misdated > 0) OR (without_cpu_time > 0));

CREATE INDEX sources_id_idx ON profiles_member_2.sources USING btree (id) WHERE (forgotten_labels IS NOT NULL);

CREATE INDEX sources_labels_idx ON profiles_member_2.sources USING hash (labels);

CREATE INDEX sums_dictionary_id_idx ON profiles_member_2.sums USING btree (dictionary_id);

CREATE INDEX sums_due ON profiles_member_2.sums USING btree (since) WHERE (sample_types IS NULL);

CREATE INDEX sums_since_idx ON profiles_member_2.sums USING btree (since);

ALTER INDEX profiles.raw_packed_dictionary_id_idx ATTACH PARTITION profiles.packed_20261231_dictionary_id_idx;

ALTER INDEX profiles.raw_packed_pkey ATTACH PARTITION profiles.packed_20261231_pkey;

ALTER INDEX profiles.raw_packed_dictionary_id_idx ATTACH PARTITION profiles.packed_20270101_dictionary_id_idx;

ALTER INDEX profiles.raw_packed_pkey ATTACH PARTITION profiles.packed_20270101_pkey;

ALTER INDEX profiles.raw_packed_dictionary_id_idx ATTACH PARTITION profiles.packed_20270102_dictionary_id_idx;

ALTER INDEX profiles.raw_packed_pkey ATTACH PARTITION profiles.packed_20270102_pkey;

ALTER INDEX profiles.raw_packed_dictionary_id_idx ATTACH PARTITION profiles.packed_20270103_dictionary_id_idx;

ALTER INDEX profiles.raw_packed_pkey ATTACH PARTITION profiles.packed_20270103_pkey;

ALTER INDEX profiles.raw_packed_dictionary_id_idx ATTACH PARTITION profiles.packed_default_dictionary_id_idx;

ALTER INDEX profiles.raw_packed_pkey ATTACH PARTITION profiles.packed_default_pkey;

ALTER INDEX profiles.raw_pkey ATTACH PARTITION profiles.raw_20261231_pkey;

ALTER INDEX profiles.raw_series_id_at_idx ATTACH PARTITION profiles.raw_20261231_series_id_at_idx;

ALTER INDEX profiles.raw_pkey ATTACH PARTITION profiles.raw_20270101_pkey;

ALTER INDEX profiles.raw_series_id_at_idx ATTACH PARTITION profiles.raw_20270101_series_id_at_idx;

ALTER INDEX profiles.raw_pkey ATTACH PARTITION profiles.raw_20270102_pkey;

ALTER INDEX profiles.raw_series_id_at_idx ATTACH PARTITION profiles.raw_20270102_series_id_at_idx;

ALTER INDEX profiles.raw_pkey ATTACH PARTITION profiles.raw_20270103_pkey;

ALTER INDEX profiles.raw_series_id_at_idx ATTACH PARTITION profiles.raw_20270103_series_id_at_idx;

ALTER INDEX profiles.raw_pkey ATTACH PARTITION profiles.raw_default_pkey;

ALTER INDEX profiles.raw_series_id_at_idx ATTACH PARTITION profiles.raw_default_series_id_at_idx;

ALTER INDEX profiles_member_1.raw_packed_dictionary_id_idx ATTACH PARTITION profiles_member_1.packed_default_dictionary_id_idx;

ALTER INDEX profiles_member_1.raw_packed_pkey ATTACH PARTITION profiles_member_1.packed_default_pkey;

ALTER INDEX profiles_member_1.raw_pkey ATTACH PARTITION profiles_member_1.raw_default_pkey;

ALTER INDEX profiles_member_1.raw_series_id_at_idx ATTACH PARTITION profiles_member_1.raw_default_series_id_at_idx;

ALTER INDEX profiles_member_2.raw_packed_dictionary_id_idx ATTACH PARTITION profiles_member_2.packed_default_dictionary_id_idx;

ALTER INDEX profiles_member_2.raw_packed_pkey ATTACH PARTITION profiles_member_2.packed_default_pkey;

ALTER INDEX profiles_member_2.raw_pkey ATTACH PARTITION profiles_member_2.raw_default_pkey;

ALTER INDEX profiles_member_2.raw_series_id_at_idx ATTACH PARTITION profiles_member_2.raw_default_series_id_at_idx;

CREATE STATISTICS profiles.baselines_is_divided ON _pprof.refuse_divided('profiles.baselines'::regclass) FROM profiles.baselines;
ALTER STATISTICS profiles.baselines_is_divided SET STATISTICS 0;

CREATE STATISTICS profiles.builds_is_divided ON _pprof.refuse_divided('profiles.builds'::regclass) FROM profiles.builds;
ALTER STATISTICS profiles.builds_is_divided SET STATISTICS 0;

CREATE STATISTICS profiles.coverage_is_divided ON _pprof.refuse_divided('profiles.coverage'::regclass) FROM profiles.coverage;
ALTER STATISTICS profiles.coverage_is_divided SET STATISTICS 0;

CREATE STATISTICS profiles.dictionaries_is_divided ON _pprof.refuse_divided('profiles.dictionaries'::regclass) FROM profiles.dictionaries;
ALTER STATISTICS profiles.dictionaries_is_divided SET STATISTICS 0;

CREATE STATISTICS profiles.dictionary_parts_is_divided ON _pprof.refuse_divided('profiles.dictionary_parts'::regclass) FROM profiles.dictionary_parts;
ALTER STATISTICS profiles.dictionary_parts_is_divided SET STATISTICS 0;

CREATE STATISTICS profiles.failures_is_divided ON _pprof.refuse_divided('profiles.failures'::regclass) FROM profiles.failures;
ALTER STATISTICS profiles.failures_is_divided SET STATISTICS 0;

CREATE STATISTICS profiles.handovers_is_divided ON _pprof.refuse_divided('profiles.handovers'::regclass) FROM profiles.handovers;
ALTER STATISTICS profiles.handovers_is_divided SET STATISTICS 0;

CREATE STATISTICS profiles.horizons_is_divided ON _pprof.refuse_divided('profiles.horizons'::regclass) FROM profiles.horizons;
ALTER STATISTICS profiles.horizons_is_divided SET STATISTICS 0;

CREATE STATISTICS profiles.raw_packed_is_divided ON _pprof.refuse_divided('profiles.raw_packed'::regclass) FROM profiles.raw_packed;
ALTER STATISTICS profiles.raw_packed_is_divided SET STATISTICS 0;

CREATE STATISTICS profiles.raw_unpacked_is_divided ON _pprof.refuse_divided('profiles.raw_unpacked'::regclass) FROM profiles.raw_unpacked;
ALTER STATISTICS profiles.raw_unpacked_is_divided SET STATISTICS 0;

CREATE STATISTICS profiles.rollups_packed_is_divided ON _pprof.refuse_divided('profiles.rollups_packed'::regclass) FROM profiles.rollups_packed;
ALTER STATISTICS profiles.rollups_packed_is_divided SET STATISTICS 0;

CREATE STATISTICS profiles.rollups_unpacked_is_divided ON _pprof.refuse_divided('profiles.rollups_unpacked'::regclass) FROM profiles.rollups_unpacked;
ALTER STATISTICS profiles.rollups_unpacked_is_divided SET STATISTICS 0;

CREATE STATISTICS profiles.snapshots_is_divided ON _pprof.refuse_divided('profiles.snapshots'::regclass) FROM profiles.snapshots;
ALTER STATISTICS profiles.snapshots_is_divided SET STATISTICS 0;

CREATE STATISTICS profiles.sources_is_divided ON _pprof.refuse_divided('profiles.sources'::regclass) FROM profiles.sources;
ALTER STATISTICS profiles.sources_is_divided SET STATISTICS 0;

CREATE STATISTICS profiles.sum_parts_is_divided ON _pprof.refuse_divided('profiles.sum_parts'::regclass) FROM profiles.sum_parts;
ALTER STATISTICS profiles.sum_parts_is_divided SET STATISTICS 0;

CREATE STATISTICS profiles.sums_is_divided ON _pprof.refuse_divided('profiles.sums'::regclass) FROM profiles.sums;
ALTER STATISTICS profiles.sums_is_divided SET STATISTICS 0;

CREATE STATISTICS profiles.tallies_is_divided ON _pprof.refuse_divided('profiles.tallies'::regclass) FROM profiles.tallies;
ALTER STATISTICS profiles.tallies_is_divided SET STATISTICS 0;

CREATE STATISTICS profiles.unbounded_labels_is_divided ON _pprof.refuse_divided('profiles.unbounded_labels'::regclass) FROM profiles.unbounded_labels;
ALTER STATISTICS profiles.unbounded_labels_is_divided SET STATISTICS 0;

CREATE TRIGGER add_to_members AFTER INSERT ON profiles.owners REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION _pprof.copy_to_members();

CREATE TRIGGER copy_to_members AFTER UPDATE OR TRUNCATE ON profiles.owners FOR EACH STATEMENT EXECUTE FUNCTION _pprof.copy_to_members();

CREATE TRIGGER copy_to_members AFTER INSERT OR DELETE OR UPDATE OR TRUNCATE ON profiles.retentions FOR EACH STATEMENT EXECUTE FUNCTION _pprof.copy_to_members();

CREATE TRIGGER copy_to_members AFTER INSERT OR UPDATE ON profiles.settings FOR EACH STATEMENT EXECUTE FUNCTION _pprof.copy_to_members();

CREATE TRIGGER copy_to_members AFTER INSERT OR DELETE OR UPDATE ON profiles.symbols FOR EACH ROW EXECUTE FUNCTION _pprof.copy_to_members();

CREATE TRIGGER delete_from_members AFTER DELETE ON profiles.owners REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION _pprof.copy_to_members();

CREATE TRIGGER empty_members AFTER TRUNCATE ON profiles.symbols FOR EACH STATEMENT EXECUTE FUNCTION _pprof.copy_to_members();

CREATE TRIGGER is_divided BEFORE TRUNCATE ON profiles.baselines FOR EACH STATEMENT EXECUTE FUNCTION _pprof.refuse_truncate();

CREATE TRIGGER is_divided BEFORE TRUNCATE ON profiles.builds FOR EACH STATEMENT EXECUTE FUNCTION _pprof.refuse_truncate();

CREATE TRIGGER is_divided BEFORE TRUNCATE ON profiles.coverage FOR EACH STATEMENT EXECUTE FUNCTION _pprof.refuse_truncate();

CREATE TRIGGER is_divided BEFORE TRUNCATE ON profiles.dictionaries FOR EACH STATEMENT EXECUTE FUNCTION _pprof.refuse_truncate();

CREATE TRIGGER is_divided BEFORE TRUNCATE ON profiles.dictionary_parts FOR EACH STATEMENT EXECUTE FUNCTION _pprof.refuse_truncate();

CREATE TRIGGER is_divided BEFORE TRUNCATE ON profiles.failures FOR EACH STATEMENT EXECUTE FUNCTION _pprof.refuse_truncate();

CREATE TRIGGER is_divided BEFORE TRUNCATE ON profiles.handovers FOR EACH STATEMENT EXECUTE FUNCTION _pprof.refuse_truncate();

CREATE TRIGGER is_divided BEFORE TRUNCATE ON profiles.horizons FOR EACH STATEMENT EXECUTE FUNCTION _pprof.refuse_truncate();

CREATE TRIGGER is_divided BEFORE TRUNCATE ON profiles.raw_packed FOR EACH STATEMENT EXECUTE FUNCTION _pprof.refuse_truncate();

CREATE TRIGGER is_divided BEFORE TRUNCATE ON profiles.raw_unpacked FOR EACH STATEMENT EXECUTE FUNCTION _pprof.refuse_truncate();

CREATE TRIGGER is_divided BEFORE TRUNCATE ON profiles.rollups_packed FOR EACH STATEMENT EXECUTE FUNCTION _pprof.refuse_truncate();

CREATE TRIGGER is_divided BEFORE TRUNCATE ON profiles.rollups_unpacked FOR EACH STATEMENT EXECUTE FUNCTION _pprof.refuse_truncate();

CREATE TRIGGER is_divided BEFORE TRUNCATE ON profiles.snapshots FOR EACH STATEMENT EXECUTE FUNCTION _pprof.refuse_truncate();

CREATE TRIGGER is_divided BEFORE TRUNCATE ON profiles.sources FOR EACH STATEMENT EXECUTE FUNCTION _pprof.refuse_truncate();

CREATE TRIGGER is_divided BEFORE TRUNCATE ON profiles.sum_parts FOR EACH STATEMENT EXECUTE FUNCTION _pprof.refuse_truncate();

CREATE TRIGGER is_divided BEFORE TRUNCATE ON profiles.sums FOR EACH STATEMENT EXECUTE FUNCTION _pprof.refuse_truncate();

CREATE TRIGGER is_divided BEFORE TRUNCATE ON profiles.tallies FOR EACH STATEMENT EXECUTE FUNCTION _pprof.refuse_truncate();

CREATE TRIGGER is_divided BEFORE TRUNCATE ON profiles.unbounded_labels FOR EACH STATEMENT EXECUTE FUNCTION _pprof.refuse_truncate();

CREATE TRIGGER keep_folded_gauges BEFORE UPDATE OF gauge_types ON profiles.settings FOR EACH ROW EXECUTE FUNCTION _pprof.keep_folded_gauges();

CREATE TRIGGER write_through INSTEAD OF INSERT OR DELETE OR UPDATE ON profiles.raw FOR EACH ROW EXECUTE FUNCTION _pprof.write_through();

CREATE TRIGGER write_through INSTEAD OF INSERT OR DELETE OR UPDATE ON profiles.rollups FOR EACH ROW EXECUTE FUNCTION _pprof.write_through();

CREATE TRIGGER write_through INSTEAD OF INSERT OR DELETE OR UPDATE ON profiles_member_1.raw FOR EACH ROW EXECUTE FUNCTION _pprof.write_through();

CREATE TRIGGER write_through INSTEAD OF INSERT OR DELETE OR UPDATE ON profiles_member_1.rollups FOR EACH ROW EXECUTE FUNCTION _pprof.write_through();

CREATE TRIGGER write_through INSTEAD OF INSERT OR DELETE OR UPDATE ON profiles_member_2.raw FOR EACH ROW EXECUTE FUNCTION _pprof.write_through();

CREATE TRIGGER write_through INSTEAD OF INSERT OR DELETE OR UPDATE ON profiles_member_2.rollups FOR EACH ROW EXECUTE FUNCTION _pprof.write_through();

ALTER TABLE ONLY profiles.builds
    ADD CONSTRAINT builds_source_id_fkey FOREIGN KEY (source_id) REFERENCES profiles.sources(id) ON DELETE CASCADE;

ALTER TABLE ONLY profiles.dictionary_parts
    ADD CONSTRAINT dictionary_parts_dictionary_id_fkey FOREIGN KEY (dictionary_id) REFERENCES profiles.dictionaries(id) ON DELETE CASCADE;

ALTER TABLE ONLY profiles.failures
    ADD CONSTRAINT failures_series_id_fkey FOREIGN KEY (series_id) REFERENCES profiles.series(id) ON DELETE CASCADE;

ALTER TABLE ONLY profiles.handovers
    ADD CONSTRAINT handovers_source_id_fkey FOREIGN KEY (source_id) REFERENCES profiles.sources(id) ON DELETE CASCADE;

ALTER TABLE ONLY profiles.horizons
    ADD CONSTRAINT horizons_source_id_fkey FOREIGN KEY (source_id) REFERENCES profiles.sources(id) ON DELETE CASCADE;

ALTER TABLE ONLY profiles.series
    ADD CONSTRAINT series_source_id_fkey FOREIGN KEY (source_id) REFERENCES profiles.sources(id);

ALTER TABLE ONLY profiles.sum_parts
    ADD CONSTRAINT sum_parts_first_series_since_fkey FOREIGN KEY (first_series, since) REFERENCES profiles.sums(first_series, since) ON DELETE CASCADE;

ALTER TABLE ONLY profiles.sums
    ADD CONSTRAINT sums_dictionary_id_fkey FOREIGN KEY (dictionary_id) REFERENCES profiles.dictionaries(id) ON DELETE CASCADE;

ALTER TABLE ONLY profiles.tallies
    ADD CONSTRAINT tallies_dictionary_id_fkey FOREIGN KEY (dictionary_id) REFERENCES profiles.dictionaries(id) ON DELETE CASCADE;

ALTER TABLE ONLY profiles.unbounded_labels
    ADD CONSTRAINT unbounded_labels_series_id_fkey FOREIGN KEY (series_id) REFERENCES profiles.series(id) ON DELETE CASCADE;

ALTER TABLE ONLY profiles_member_1.builds
    ADD CONSTRAINT builds_source_id_fkey FOREIGN KEY (source_id) REFERENCES profiles_member_1.sources(id) ON DELETE CASCADE;

ALTER TABLE ONLY profiles_member_1.dictionary_parts
    ADD CONSTRAINT dictionary_parts_dictionary_id_fkey FOREIGN KEY (dictionary_id) REFERENCES profiles_member_1.dictionaries(id) ON DELETE CASCADE;

ALTER TABLE ONLY profiles_member_1.failures
    ADD CONSTRAINT failures_series_id_fkey FOREIGN KEY (series_id) REFERENCES profiles_member_1.series(id) ON DELETE CASCADE;

ALTER TABLE ONLY profiles_member_1.handovers
    ADD CONSTRAINT handovers_source_id_fkey FOREIGN KEY (source_id) REFERENCES profiles_member_1.sources(id) ON DELETE CASCADE;

ALTER TABLE ONLY profiles_member_1.horizons
    ADD CONSTRAINT horizons_source_id_fkey FOREIGN KEY (source_id) REFERENCES profiles_member_1.sources(id) ON DELETE CASCADE;

ALTER TABLE ONLY profiles_member_1.series
    ADD CONSTRAINT series_source_id_fkey FOREIGN KEY (source_id) REFERENCES profiles_member_1.sources(id);

ALTER TABLE ONLY profiles_member_1.sum_parts
    ADD CONSTRAINT sum_parts_first_series_since_fkey FOREIGN KEY (first_series, since) REFERENCES profiles_member_1.sums(first_series, since) ON DELETE CASCADE;

ALTER TABLE ONLY profiles_member_1.sums
    ADD CONSTRAINT sums_dictionary_id_fkey FOREIGN KEY (dictionary_id) REFERENCES profiles_member_1.dictionaries(id) ON DELETE CASCADE;

ALTER TABLE ONLY profiles_member_1.tallies
    ADD CONSTRAINT tallies_dictionary_id_fkey FOREIGN KEY (dictionary_id) REFERENCES profiles_member_1.dictionaries(id) ON DELETE CASCADE;

ALTER TABLE ONLY profiles_member_1.unbounded_labels
    ADD CONSTRAINT unbounded_labels_series_id_fkey FOREIGN KEY (series_id) REFERENCES profiles_member_1.series(id) ON DELETE CASCADE;

ALTER TABLE ONLY profiles_member_2.builds
    ADD CONSTRAINT builds_source_id_fkey FOREIGN KEY (source_id) REFERENCES profiles_member_2.sources(id) ON DELETE CASCADE;

ALTER TABLE ONLY profiles_member_2.dictionary_parts
    ADD CONSTRAINT dictionary_parts_dictionary_id_fkey FOREIGN KEY (dictionary_id) REFERENCES profiles_member_2.dictionaries(id) ON DELETE CASCADE;

ALTER TABLE ONLY profiles_member_2.failures
    ADD CONSTRAINT failures_series_id_fkey FOREIGN KEY (series_id) REFERENCES profiles_member_2.series(id) ON DELETE CASCADE;

ALTER TABLE ONLY profiles_member_2.handovers
    ADD CONSTRAINT handovers_source_id_fkey FOREIGN KEY (source_id) REFERENCES profiles_member_2.sources(id) ON DELETE CASCADE;

ALTER TABLE ONLY profiles_member_2.horizons
    ADD CONSTRAINT horizons_source_id_fkey FOREIGN KEY (source_id) REFERENCES profiles_member_2.sources(id) ON DELETE CASCADE;

ALTER TABLE ONLY profiles_member_2.series
    ADD CONSTRAINT series_source_id_fkey FOREIGN KEY (source_id) REFERENCES profiles_member_2.sources(id);

ALTER TABLE ONLY profiles_member_2.sum_parts
    ADD CONSTRAINT sum_parts_first_series_since_fkey FOREIGN KEY (first_series, since) REFERENCES profiles_member_2.sums(first_series, since) ON DELETE CASCADE;

ALTER TABLE ONLY profiles_member_2.sums
    ADD CONSTRAINT sums_dictionary_id_fkey FOREIGN KEY (dictionary_id) REFERENCES profiles_member_2.dictionaries(id) ON DELETE CASCADE;

ALTER TABLE ONLY profiles_member_2.tallies
    ADD CONSTRAINT tallies_dictionary_id_fkey FOREIGN KEY (dictionary_id) REFERENCES profiles_member_2.dictionaries(id) ON DELETE CASCADE;

ALTER TABLE ONLY profiles_member_2.unbounded_labels
    ADD CONSTRAINT unbounded_labels_series_id_fkey FOREIGN KEY (series_id) REFERENCES profiles_member_2.series(id) ON DELETE CASCADE;

ALTER TABLE profiles.baselines ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.builds ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.copied ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.coverage ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.dictionaries ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.dictionary_parts ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.failures ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.handovers ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.horizons ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.members ENABLE ROW LEVEL SECURITY;

CREATE POLICY no_joint_series ON profiles.series AS RESTRICTIVE USING ((NOT is_joint));

CREATE POLICY no_policy ON profiles.copied USING (( SELECT (NOT row_security_active(('profiles.series'::regclass)::oid))));

CREATE POLICY no_policy ON profiles.dictionaries USING (( SELECT (NOT row_security_active(('profiles.series'::regclass)::oid))));

CREATE POLICY no_policy ON profiles.dictionary_parts USING (( SELECT (NOT row_security_active(('profiles.series'::regclass)::oid))));

CREATE POLICY no_policy ON profiles.failures USING (( SELECT (NOT row_security_active(('profiles.series'::regclass)::oid))));

CREATE POLICY no_policy ON profiles.retentions USING (( SELECT (NOT row_security_active(('profiles.series'::regclass)::oid))));

CREATE POLICY no_policy ON profiles.sum_parts USING (( SELECT (NOT row_security_active(('profiles.series'::regclass)::oid))));

CREATE POLICY no_policy ON profiles.sums USING (( SELECT (NOT row_security_active(('profiles.series'::regclass)::oid))));

CREATE POLICY no_policy ON profiles.symbols USING (( SELECT (NOT row_security_active(('profiles.series'::regclass)::oid))));

CREATE POLICY no_policy ON profiles.tallies USING (( SELECT (NOT row_security_active(('profiles.series'::regclass)::oid))));

CREATE POLICY own_source ON profiles.baselines USING ((( SELECT (NOT row_security_active(('profiles.series'::regclass)::oid))) OR (EXISTS ( SELECT
   FROM profiles.sources s
  WHERE (s.id = baselines.source_id)))));

CREATE POLICY own_source ON profiles.builds USING ((( SELECT (NOT row_security_active(('profiles.series'::regclass)::oid))) OR (EXISTS ( SELECT
   FROM profiles.sources s
  WHERE (s.id = builds.source_id)))));

CREATE POLICY own_source ON profiles.coverage USING ((( SELECT (NOT row_security_active(('profiles.series'::regclass)::oid))) OR (EXISTS ( SELECT
   FROM profiles.sources s
  WHERE (s.id = coverage.source_id)))));

CREATE POLICY own_source ON profiles.handovers USING ((( SELECT (NOT row_security_active(('profiles.series'::regclass)::oid))) OR (EXISTS ( SELECT
   FROM profiles.sources s
  WHERE (s.id = handovers.source_id)))));

CREATE POLICY own_source ON profiles.horizons USING ((( SELECT (NOT row_security_active(('profiles.series'::regclass)::oid))) OR (EXISTS ( SELECT
   FROM profiles.sources s
  WHERE (s.id = horizons.source_id)))));

CREATE POLICY own_source ON profiles.snapshots USING ((( SELECT (NOT row_security_active(('profiles.series'::regclass)::oid))) OR (EXISTS ( SELECT
   FROM profiles.sources s
  WHERE (s.id = snapshots.source_id)))));

CREATE POLICY own_source ON profiles.sources USING ((( SELECT (NOT row_security_active(('profiles.series'::regclass)::oid))) OR (writer = CURRENT_USER)));

ALTER TABLE profiles.packed_20261231 ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.packed_20270101 ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.packed_20270102 ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.packed_20270103 ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.packed_default ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.raw_20261231 ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.raw_20270101 ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.raw_20270102 ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.raw_20270103 ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.raw_default ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.raw_packed ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.raw_unpacked ENABLE ROW LEVEL SECURITY;

CREATE POLICY read_only ON profiles.members FOR SELECT USING (true);

ALTER TABLE profiles.retentions ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.rollups_packed ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.rollups_unpacked ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.snapshots ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.sources ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.sum_parts ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.sums ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.symbols ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.tallies ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.unbounded_labels ENABLE ROW LEVEL SECURITY;

CREATE POLICY visible_series ON profiles.builds FOR SELECT USING ((EXISTS ( SELECT
   FROM ONLY profiles.series s
  WHERE (s.source_id = builds.source_id))));

CREATE POLICY visible_series ON profiles.coverage FOR SELECT USING ((EXISTS ( SELECT
   FROM ONLY profiles.series s
  WHERE (s.source_id = coverage.source_id))));

CREATE POLICY visible_series ON profiles.failures USING ((EXISTS ( SELECT
   FROM ONLY profiles.series s
  WHERE (s.id = failures.series_id))));

CREATE POLICY visible_series ON profiles.handovers FOR SELECT USING ((EXISTS ( SELECT
   FROM ONLY profiles.series s
  WHERE (s.source_id = handovers.source_id))));

CREATE POLICY visible_series ON profiles.horizons FOR SELECT USING ((EXISTS ( SELECT
   FROM ONLY profiles.series s
  WHERE (s.source_id = horizons.source_id))));

CREATE POLICY visible_series ON profiles.raw_packed USING ((EXISTS ( SELECT
   FROM ONLY profiles.series s
  WHERE (s.id = raw_packed.series_id)))) WITH CHECK (( SELECT (NOT row_security_active(('profiles.series'::regclass)::oid))));

CREATE POLICY visible_series ON profiles.raw_unpacked USING ((EXISTS ( SELECT
   FROM ONLY profiles.series s
  WHERE (s.id = raw_unpacked.series_id))));

CREATE POLICY visible_series ON profiles.rollups_packed USING ((EXISTS ( SELECT
   FROM ONLY profiles.series s
  WHERE (s.id = rollups_packed.series_id)))) WITH CHECK (( SELECT (NOT row_security_active(('profiles.series'::regclass)::oid))));

CREATE POLICY visible_series ON profiles.rollups_unpacked USING ((EXISTS ( SELECT
   FROM ONLY profiles.series s
  WHERE (s.id = rollups_unpacked.series_id))));

CREATE POLICY visible_series ON profiles.snapshots FOR SELECT USING ((EXISTS ( SELECT
   FROM ONLY profiles.series s
  WHERE (s.source_id = snapshots.source_id))));

CREATE POLICY visible_series ON profiles.unbounded_labels USING ((EXISTS ( SELECT
   FROM ONLY profiles.series s
  WHERE (s.id = unbounded_labels.series_id))));

ALTER TABLE profiles_member_1.baselines ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_1.builds ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_1.copied ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_1.coverage ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_1.dictionaries ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_1.dictionary_parts ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_1.failures ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_1.handovers ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_1.horizons ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_1.members ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_1.owners ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_1.packed_default ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_1.raw_default ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_1.raw_packed ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_1.raw_unpacked ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_1.retentions ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_1.rollups_packed ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_1.rollups_unpacked ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_1.series ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_1.settings ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_1.snapshots ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_1.sources ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_1.sum_parts ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_1.sums ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_1.symbols ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_1.tallies ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_1.unbounded_labels ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_1.upkeep ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_2.baselines ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_2.builds ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_2.copied ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_2.coverage ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_2.dictionaries ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_2.dictionary_parts ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_2.failures ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_2.handovers ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_2.horizons ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_2.members ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_2.owners ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_2.packed_default ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_2.raw_default ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_2.raw_packed ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_2.raw_unpacked ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_2.retentions ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_2.rollups_packed ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_2.rollups_unpacked ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_2.series ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_2.settings ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_2.snapshots ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_2.sources ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_2.sum_parts ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_2.sums ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_2.symbols ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_2.tallies ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_2.unbounded_labels ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles_member_2.upkeep ENABLE ROW LEVEL SECURITY;

