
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

CREATE SCHEMA profiles;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE profiles.coverage (
    source_id bigint NOT NULL,
    level text NOT NULL,
    bucket timestamp with time zone NOT NULL,
    snapshots bigint NOT NULL,
    seconds double precision NOT NULL,
    first_at timestamp with time zone NOT NULL,
    last_at timestamp with time zone NOT NULL,
    rolled_up boolean NOT NULL,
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
    discarded_bytes bigint NOT NULL
);

CREATE TABLE profiles.sources (
    id bigint NOT NULL,
    labels jsonb NOT NULL,
    labels_key bytea NOT NULL,
    writer name DEFAULT CURRENT_USER NOT NULL,
    kind text NOT NULL,
    all_types text[] NOT NULL,
    shared_types text[] NOT NULL,
    baseline public.pprof,
    omitted public.pprof,
    baseline_at timestamp with time zone,
    baseline_arrived_at timestamp with time zone,
    restarts bigint DEFAULT 0 NOT NULL
);

CREATE VIEW profiles.discards WITH (security_invoker='true') AS
 SELECT date_bin('01:00:00'::interval, n.at, '1970-01-01 00:00:00+00'::timestamp with time zone) AS "time",
    s.labels,
    (sum(n.discarded_profiles))::bigint AS profiles,
    (sum(n.discarded_samples))::bigint AS samples,
    (sum(n.discarded_bytes))::bigint AS bytes
   FROM (profiles.snapshots n
     JOIN profiles.sources s ON ((s.id = n.source_id)))
  WHERE (n.discarded_samples > 0)
  GROUP BY (date_bin('01:00:00'::interval, n.at, '1970-01-01 00:00:00+00'::timestamp with time zone)), s.labels;

CREATE TABLE profiles.raw (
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

CREATE TABLE profiles.rollups (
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

CREATE TABLE profiles.series (
    id bigint NOT NULL,
    source_id bigint NOT NULL,
    labels jsonb NOT NULL,
    labels_key bytea NOT NULL,
    last_seen timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE profiles.upkeep (
    version integer NOT NULL,
    raw_since timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    hourly_since timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    daily_since timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    maintained_at timestamp with time zone,
    last_problem text,
    last_problem_at timestamp with time zone
);

CREATE VIEW profiles.health WITH (security_invoker='true') AS
 SELECT ( SELECT count(*) AS count
           FROM profiles.series) AS series,
    ( SELECT (sum(pg_total_relation_size((pg_inherits.inhrelid)::regclass)))::bigint AS sum
           FROM pg_inherits
          WHERE (pg_inherits.inhparent = ('profiles.raw'::regclass)::oid)) AS raw_bytes,
    pg_total_relation_size('profiles.rollups'::regclass) AS rollup_bytes,
    ( SELECT GREATEST((now() - min(GREATEST((public._pprof_floor('hour'::text, snapshots.at) + '01:00:00'::interval), snapshots.arrived_at))), '00:00:00'::interval) AS "greatest"
           FROM profiles.snapshots
          WHERE (NOT snapshots.rolled_up)) AS rollup_lag,
    ( SELECT (COALESCE(sum(sources.restarts), (0)::numeric))::bigint AS "coalesce"
           FROM profiles.sources) AS restarts,
    upkeep.maintained_at AS last_maintenance,
    upkeep.last_problem,
    upkeep.last_problem_at
   FROM profiles.upkeep;

CREATE VIEW profiles.profile_list WITH (security_invoker='true') AS
 SELECT r.at AS "time",
    (s.labels ->> 'service_name'::text) AS service_name,
    (s.labels ->> '__name__'::text) AS type,
    s.labels,
    r.sample_types[r.default_column] AS sample_type,
    r.units[r.default_column] AS unit,
    r.totals[r.default_column] AS total,
    pg_column_size(r.profile) AS bytes,
    r.profile
   FROM (profiles.raw r
     JOIN profiles.series s ON ((s.id = r.series_id)));

CREATE TABLE profiles.raw_20261224 (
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

CREATE TABLE profiles.raw_20261225 (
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

CREATE TABLE profiles.raw_20261226 (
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

CREATE TABLE profiles.raw_20261227 (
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

CREATE TABLE profiles.raw_20261228 (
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

ALTER TABLE profiles.series ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME profiles.series_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE VIEW profiles.services WITH (security_invoker='true') AS
 SELECT (series.labels ->> 'service_name'::text) AS service_name,
    (series.labels ->> '__name__'::text) AS type,
    count(*) AS series,
    count(DISTINCT series.source_id) AS sources,
    max(series.last_seen) AS last_seen
   FROM profiles.series
  GROUP BY (series.labels ->> 'service_name'::text), (series.labels ->> '__name__'::text);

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
    max_labels integer DEFAULT 30 NOT NULL,
    max_label_name_length integer DEFAULT 256 NOT NULL,
    max_label_value_length integer DEFAULT 2048 NOT NULL,
    max_series integer DEFAULT 10000 NOT NULL,
    schedule text DEFAULT '* * * * *'::text NOT NULL,
    only_row boolean DEFAULT true NOT NULL,
    CONSTRAINT daily_rollups_outlast_hourly_ones CHECK (((daily_retention IS NULL) OR ((daily_retention >= hourly_retention) IS TRUE))),
    CONSTRAINT hourly_rollups_outlast_raw_rows CHECK (((hourly_retention IS NULL) OR ((hourly_retention >= raw_retention) IS TRUE))),
    CONSTRAINT settings_daily_granularity_check CHECK ((daily_granularity = ANY (ARRAY['functions'::text, 'lines'::text, 'files'::text]))),
    CONSTRAINT settings_daily_max_nodes_check CHECK ((daily_max_nodes > 0)),
    CONSTRAINT settings_hourly_granularity_check CHECK ((hourly_granularity = ANY (ARRAY['functions'::text, 'lines'::text, 'files'::text]))),
    CONSTRAINT settings_hourly_max_nodes_check CHECK ((hourly_max_nodes > 0)),
    CONSTRAINT settings_only_row_check CHECK (only_row),
    CONSTRAINT settings_raw_retention_check CHECK ((raw_retention >= '00:00:00'::interval)),
    CONSTRAINT settings_rules_check CHECK (public._pprof_rules_are_valid(rules)),
    CONSTRAINT settings_split_labels_check CHECK ((array_position(split_labels, NULL::text) IS NULL))
);

ALTER TABLE profiles.snapshots ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME profiles.snapshots_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

ALTER TABLE profiles.sources ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME profiles.sources_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE VIEW profiles.top_functions WITH (security_invoker='true') AS
 SELECT s.service_name,
    s.type,
    t.name,
    t.flat,
    t.flat_pct,
    t.cum,
    t.cum_pct
   FROM profiles.services s,
    LATERAL public.pprof_top(public.pprof_query_tree(format('{%s, service_name=%s}'::text, to_json(s.type), to_json(COALESCE(s.service_name, ''::text))), (now() - '01:00:00'::interval), NULL::timestamp with time zone, public._pprof_store_of('profiles.series'::regclass))) t(name, file, line, flat, flat_pct, cum, cum_pct);

CREATE VIEW profiles.usage_by_minute WITH (security_invoker='true') AS
 SELECT by_source."time",
    by_source.service_name,
    by_source.type,
    by_source.sample_type,
    by_source.unit,
    round(sum(by_source.value)) AS value,
    (sum(by_source.profiles))::bigint AS profiles
   FROM ( SELECT date_bin('00:01:00'::interval, r.at, '1970-01-01 00:00:00+00'::timestamp with time zone) AS "time",
            (s.labels ->> 'service_name'::text) AS service_name,
            (s.labels ->> '__name__'::text) AS type,
            t.sample_type,
            t.unit,
            count(DISTINCT r.snapshot_id) AS profiles,
            (sum(t.total) / (
                CASE
                    WHEN public._pprof_is_gauge(t.sample_type) THEN count(DISTINCT r.snapshot_id)
                    ELSE (1)::bigint
                END)::numeric) AS value
           FROM (profiles.raw r
             JOIN profiles.series s ON ((s.id = r.series_id))),
            LATERAL UNNEST(r.sample_types, r.units, r.totals) t(sample_type, unit, total)
          GROUP BY (date_bin('00:01:00'::interval, r.at, '1970-01-01 00:00:00+00'::timestamp with time zone)), (s.labels ->> 'service_name'::text), (s.labels ->> '__name__'::text), t.sample_type, t.unit, s.source_id) by_source
  GROUP BY by_source."time", by_source.service_name, by_source.type, by_source.sample_type, by_source.unit;

ALTER TABLE ONLY profiles.raw ATTACH PARTITION profiles.raw_20261224 FOR VALUES FROM ('2026-12-24 00:00:00+00') TO ('2026-12-25 00:00:00+00');

ALTER TABLE ONLY profiles.raw ATTACH PARTITION profiles.raw_20261225 FOR VALUES FROM ('2026-12-25 00:00:00+00') TO ('2026-12-26 00:00:00+00');

ALTER TABLE ONLY profiles.raw ATTACH PARTITION profiles.raw_20261226 FOR VALUES FROM ('2026-12-26 00:00:00+00') TO ('2026-12-27 00:00:00+00');

ALTER TABLE ONLY profiles.raw ATTACH PARTITION profiles.raw_20261227 FOR VALUES FROM ('2026-12-27 00:00:00+00') TO ('2026-12-28 00:00:00+00');

ALTER TABLE ONLY profiles.raw ATTACH PARTITION profiles.raw_20261228 FOR VALUES FROM ('2026-12-28 00:00:00+00') TO ('2026-12-29 00:00:00+00');

ALTER TABLE ONLY profiles.raw ATTACH PARTITION profiles.raw_default DEFAULT;

COPY profiles.coverage (source_id, level, bucket, snapshots, seconds, first_at, last_at, rolled_up) FROM stdin;
1	day	2026-01-10 00:00:00+00	1	0	2026-01-10 10:10:00+00	2026-01-10 10:10:00+00	f
1	hour	2026-11-10 10:00:00+00	1	0	2026-11-10 10:10:00+00	2026-11-10 10:10:00+00	t
1	day	2026-11-10 00:00:00+00	1	0	2026-11-10 10:10:00+00	2026-11-10 10:10:00+00	f
1	hour	2026-12-24 10:00:00+00	1	0	2026-12-24 10:10:00+00	2026-12-24 10:10:00+00	t
1	day	2026-12-24 00:00:00+00	1	0	2026-12-24 10:10:00+00	2026-12-24 10:10:00+00	f
2	hour	2026-12-24 10:00:00+00	1	60	2026-12-24 10:11:00+00	2026-12-24 10:11:00+00	t
2	day	2026-12-24 00:00:00+00	1	60	2026-12-24 10:11:00+00	2026-12-24 10:11:00+00	f
\.

COPY profiles.raw_20261224 (snapshot_id, series_id, at, sample_types, units, totals, default_column, sample_labels, profile) FROM stdin;
3	1	2026-12-24 10:10:00+00	{cpu}	{nanoseconds}	{4}	1	{"k": ["v"]}	\\x1f8b08000000000000ff0500410a8020acad25c308c463c71d3dee47621d429a9154df0f4f3c0517178f081168258680e2180419c4310a322662086322c6403a28548557e9cc87297dedae3a96ebd1d9b2b5be97665bff012bcc495857000000
4	3	2026-12-24 10:11:00+00	{alloc_space}	{bytes}	{30}	1	{}	\\x1f8b08000000000000ffe362e16016601162e76262641262945362e3605462e2605462e3605262e260d262e1601460d462e1601260326230624dccc9c94f3662c94dcccc33e20673e28b0b1293538d58932a4b528b01a629dc924e000000
5	4	2026-12-24 10:20:00+00	{cpu}	{nanoseconds}	{8}	1	{}	\\x1f8b08000000000000ff0540c10a80200c6d6bd8c32ee227ece8717f24e621a81958ff1f51b026c95b64e24cd000520669002b838b8012150127b6c5e4aa6f37b9ebe9b6b6e7b3ddab8fd9dbf063fe151469384b000000
\.

COPY profiles.raw_20261225 (snapshot_id, series_id, at, sample_types, units, totals, default_column, sample_labels, profile) FROM stdin;
\.

COPY profiles.raw_20261226 (snapshot_id, series_id, at, sample_types, units, totals, default_column, sample_labels, profile) FROM stdin;
\.

COPY profiles.raw_20261227 (snapshot_id, series_id, at, sample_types, units, totals, default_column, sample_labels, profile) FROM stdin;
\.

COPY profiles.raw_20261228 (snapshot_id, series_id, at, sample_types, units, totals, default_column, sample_labels, profile) FROM stdin;
\.

COPY profiles.raw_default (snapshot_id, series_id, at, sample_types, units, totals, default_column, sample_labels, profile) FROM stdin;
\.

COPY profiles.rollups (series_id, level, bucket, sample_types, units, totals, default_column, sample_labels, lost_labels, profile) FROM stdin;
2	hour	2026-11-10 10:00:00+00	{cpu}	{nanoseconds}	{2}	1	{"k": ["v"]}	{}	\\x1f8b08000000000000ff0540b10a802010ed5e971c46208e8d8e8ef747620d216924d5ef8765999cf18b05c813561672084628402818418020b2901b230b1ceba054945ee5331d55f96b77d1315f8fce35d5d6f7dcead67fcc0e730557000000
1	hour	2026-12-24 10:00:00+00	{cpu}	{nanoseconds}	{4}	1	{"k": ["v"]}	{}	\\x1f8b08000000000000ff0500410a8020acad25c308c463c71d3dee47621d429a9154df0f4f3c0517178f081168258680e2180419c4310a322662086322c6403a28548557e9cc87297dedae3a96ebd1d9b2b5be97665bff012bcc495857000000
3	hour	2026-12-24 10:00:00+00	{alloc_space}	{bytes}	{30}	1	{}	{}	\\x1f8b08000000000000ffe362e16016601162e76262641262945362e3605462e2605462e3605262e260d262e1601460d462e1601260326230624dccc9c94f3662c94dcccc33e20673e28b0b1293538d58932a4b528b01a629dc924e000000
1	day	2026-01-10 00:00:00+00	{cpu}	{nanoseconds}	{1}	1	{"k": ["v"]}	{}	\\x1f8b08000000000000ff0540b10a802010ed5d971c46208e8d8e8ef747620d216924d5ef8765999cf18b2582075616380a461048108c5020a1c80237461672ac83a2285ee5331d55f96b77d1315f8fce35d5d6f7dcead67f9fec56c657000000
2	day	2026-11-10 00:00:00+00	{cpu}	{nanoseconds}	{2}	1	{"k": ["v"]}	{}	\\x1f8b08000000000000ff0540b10a802010ed5e971c46208e8d8e8ef747620d216924d5ef8765999cf18b05c813561672084628402818418020b2901b230b1ceba054945ee5331d55f96b77d1315f8fce35d5d6f7dcead67fcc0e730557000000
1	day	2026-12-24 00:00:00+00	{cpu}	{nanoseconds}	{4}	1	{"k": ["v"]}	{}	\\x1f8b08000000000000ff0500410a8020acad25c308c463c71d3dee47621d429a9154df0f4f3c0517178f081168258680e2180419c4310a322662086322c6403a28548557e9cc87297dedae3a96ebd1d9b2b5be97665bff012bcc495857000000
3	day	2026-12-24 00:00:00+00	{alloc_space}	{bytes}	{30}	1	{}	{}	\\x1f8b08000000000000ffe362e16016601162e76262641262945362e3605462e2605462e3605262e260d262e1601460d462e1601260326230624dccc9c94f3662c94dcccc33e20673e28b0b1293538d58932a4b528b01a629dc924e000000
\.

COPY profiles.series (id, source_id, labels, labels_key, last_seen) FROM stdin;
1	1	{"tenant": "a", "__name__": "process_cpu", "service_name": "api"}	\\xd17207119d7c2dc38647817daddb8086801b86aef8aaf59c9c4f3dd3473515c5	2026-12-25 13:02:25.681373+00
2	1	{"tenant": "b", "__name__": "process_cpu", "service_name": "api"}	\\xd4c753df6ecc1e18c1bf6c755420d86ba7933c82200e56f5ac94c398b8b8ab66	2026-12-25 13:02:25.681373+00
3	2	{"__name__": "memory", "service_name": "api"}	\\xcbc1ecb2a1fc983b69cce4907785a679c40c3aefbfab660d0e0fa387d52b2e6b	2026-12-25 13:02:25.693625+00
4	1	{"__name__": "process_cpu", "service_name": "api"}	\\x29722164b3db530f254d96af5e77f93be7c791bf7b9f22cd2accfffaf57125ec	2026-12-25 13:02:25.724295+00
\.

COPY profiles.settings (split_labels, rules, raw_retention, hourly_retention, daily_retention, hourly_granularity, hourly_keep_labels, hourly_max_nodes, daily_granularity, daily_keep_labels, daily_max_nodes, max_labels, max_label_name_length, max_label_value_length, max_series, schedule, only_row) FROM stdin;
{tenant}	[]	14 days	90 days	\N	\N	{}	\N	\N	{}	\N	30	256	2048	10000	* * * * *	t
\.

COPY profiles.snapshots (id, source_id, at, digest, seconds, arrived_at, rolled_up, discarded_profiles, discarded_samples, discarded_bytes) FROM stdin;
1	1	2026-01-10 10:10:00+00	\\x8c70f3f4bb810bb0d0c2416ed6890c2f6e6e2722f524bba5577d8158675f2eab	0	2026-12-25 13:02:25.681373+00	t	0	0	0
2	1	2026-11-10 10:10:00+00	\\xd6313ac89e139369eefc3bc5d687b9ad5357dff4520d911c89d3564da0b4c0d3	0	2026-12-25 13:02:25.681373+00	t	0	0	0
3	1	2026-12-24 10:10:00+00	\\xeb066537884d65499a4eeb8d958498c3577a719a46a617f4500e9a45c5adcfaf	0	2026-12-25 13:02:25.681373+00	t	0	0	0
4	2	2026-12-24 10:11:00+00	\\xd33fd031f2804dc43eede4a29e161b2256c6e9823e6f9af830329607e4673ec4	60	2026-12-25 13:02:25.693625+00	t	0	0	0
5	1	2026-12-24 10:20:00+00	\\xfe02cf6dfcbd98e4bb14de62488aaa4dfaa58c6a40045b37f51c266b49dccc00	0	2026-12-25 13:02:25.724295+00	f	0	0	0
\.

COPY profiles.sources (id, labels, labels_key, writer, kind, all_types, shared_types, baseline, omitted, baseline_at, baseline_arrived_at, restarts) FROM stdin;
1	{"__name__": "process_cpu", "service_name": "api"}	\\x29722164b3db530f254d96af5e77f93be7c791bf7b9f22cd2accfffaf57125ec	postgres	process_cpu	{cpu:nanoseconds}	{cpu:nanoseconds}	\N	\N	\N	\N	0
2	{"__name__": "memory", "service_name": "api"}	\\xcbc1ecb2a1fc983b69cce4907785a679c40c3aefbfab660d0e0fa387d52b2e6b	postgres	memory	{alloc_space:bytes}	{alloc_space:bytes}	\\x1f8b08000000000000ffe362e160166011e2e062626412626a625462e3605462e2605462e3605262e260d262e1601460d462e1601260326230624dccc9c94f3662c94dcccc33e20673e28b0b1293538d58932a4b528b0115400da04f000000	\N	2026-12-24 10:11:00+00	2026-12-25 13:02:25.693625+00	0
\.

COPY profiles.upkeep (version, raw_since, hourly_since, daily_since, maintained_at, last_problem, last_problem_at) FROM stdin;
1	2026-12-11 00:00:00+00	2026-09-26 00:00:00+00	-infinity	2026-12-25 13:02:25.724172+00	\N	\N
\.

SELECT pg_catalog.setval('profiles.series_id_seq', 4, true);

SELECT pg_catalog.setval('profiles.snapshots_id_seq', 5, true);

SELECT pg_catalog.setval('profiles.sources_id_seq', 2, true);

ALTER TABLE ONLY profiles.coverage
    ADD CONSTRAINT coverage_pkey PRIMARY KEY (source_id, level, bucket);

ALTER TABLE ONLY profiles.raw
    ADD CONSTRAINT raw_pkey PRIMARY KEY (snapshot_id, series_id, at);

ALTER TABLE ONLY profiles.raw_20261224
    ADD CONSTRAINT raw_20261224_pkey PRIMARY KEY (snapshot_id, series_id, at);

ALTER TABLE ONLY profiles.raw_20261225
    ADD CONSTRAINT raw_20261225_pkey PRIMARY KEY (snapshot_id, series_id, at);

ALTER TABLE ONLY profiles.raw_20261226
    ADD CONSTRAINT raw_20261226_pkey PRIMARY KEY (snapshot_id, series_id, at);

ALTER TABLE ONLY profiles.raw_20261227
    ADD CONSTRAINT raw_20261227_pkey PRIMARY KEY (snapshot_id, series_id, at);

ALTER TABLE ONLY profiles.raw_20261228
    ADD CONSTRAINT raw_20261228_pkey PRIMARY KEY (snapshot_id, series_id, at);

ALTER TABLE ONLY profiles.raw_default
    ADD CONSTRAINT raw_default_pkey PRIMARY KEY (snapshot_id, series_id, at);

ALTER TABLE ONLY profiles.rollups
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

ALTER TABLE ONLY profiles.upkeep
    ADD CONSTRAINT upkeep_pkey PRIMARY KEY (version);

CREATE INDEX coverage_level_rolled_up_bucket_idx ON profiles.coverage USING btree (level, rolled_up, bucket);

CREATE INDEX raw_series_id_at_idx ON ONLY profiles.raw USING btree (series_id, at);

CREATE INDEX raw_20261224_series_id_at_idx ON profiles.raw_20261224 USING btree (series_id, at);

CREATE INDEX raw_20261225_series_id_at_idx ON profiles.raw_20261225 USING btree (series_id, at);

CREATE INDEX raw_20261226_series_id_at_idx ON profiles.raw_20261226 USING btree (series_id, at);

CREATE INDEX raw_20261227_series_id_at_idx ON profiles.raw_20261227 USING btree (series_id, at);

CREATE INDEX raw_20261228_series_id_at_idx ON profiles.raw_20261228 USING btree (series_id, at);

CREATE INDEX raw_default_at_idx ON profiles.raw_default USING btree (at);

CREATE INDEX raw_default_series_id_at_idx ON profiles.raw_default USING btree (series_id, at);

CREATE INDEX snapshots_arrived_at_idx ON profiles.snapshots USING btree (arrived_at) WHERE rolled_up;

CREATE INDEX snapshots_source_id_at_idx ON profiles.snapshots USING btree (source_id, at) WHERE (NOT rolled_up);

ALTER INDEX profiles.raw_pkey ATTACH PARTITION profiles.raw_20261224_pkey;

ALTER INDEX profiles.raw_series_id_at_idx ATTACH PARTITION profiles.raw_20261224_series_id_at_idx;

ALTER INDEX profiles.raw_pkey ATTACH PARTITION profiles.raw_20261225_pkey;

ALTER INDEX profiles.raw_series_id_at_idx ATTACH PARTITION profiles.raw_20261225_series_id_at_idx;

ALTER INDEX profiles.raw_pkey ATTACH PARTITION profiles.raw_20261226_pkey;

ALTER INDEX profiles.raw_series_id_at_idx ATTACH PARTITION profiles.raw_20261226_series_id_at_idx;

ALTER INDEX profiles.raw_pkey ATTACH PARTITION profiles.raw_20261227_pkey;

ALTER INDEX profiles.raw_series_id_at_idx ATTACH PARTITION profiles.raw_20261227_series_id_at_idx;

ALTER INDEX profiles.raw_pkey ATTACH PARTITION profiles.raw_20261228_pkey;

ALTER INDEX profiles.raw_series_id_at_idx ATTACH PARTITION profiles.raw_20261228_series_id_at_idx;

ALTER INDEX profiles.raw_pkey ATTACH PARTITION profiles.raw_default_pkey;

ALTER INDEX profiles.raw_series_id_at_idx ATTACH PARTITION profiles.raw_default_series_id_at_idx;

ALTER TABLE ONLY profiles.series
    ADD CONSTRAINT series_source_id_fkey FOREIGN KEY (source_id) REFERENCES profiles.sources(id);

ALTER TABLE profiles.coverage ENABLE ROW LEVEL SECURITY;

CREATE POLICY own_source ON profiles.coverage USING ((source_id IN ( SELECT sources.id
   FROM profiles.sources)));

CREATE POLICY own_source ON profiles.snapshots USING ((source_id IN ( SELECT sources.id
   FROM profiles.sources)));

CREATE POLICY own_source ON profiles.sources USING (((NOT row_security_active(('profiles.series'::regclass)::oid)) OR (writer = CURRENT_USER)));

ALTER TABLE profiles.raw ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.raw_20261224 ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.raw_20261225 ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.raw_20261226 ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.raw_20261227 ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.raw_20261228 ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.raw_default ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.rollups ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.snapshots ENABLE ROW LEVEL SECURITY;

ALTER TABLE profiles.sources ENABLE ROW LEVEL SECURITY;

CREATE POLICY visible_series ON profiles.coverage FOR SELECT USING ((source_id IN ( SELECT series.source_id
   FROM profiles.series)));

CREATE POLICY visible_series ON profiles.raw USING ((series_id IN ( SELECT series.id
   FROM profiles.series)));

CREATE POLICY visible_series ON profiles.rollups USING ((series_id IN ( SELECT series.id
   FROM profiles.series)));

CREATE POLICY visible_series ON profiles.snapshots FOR SELECT USING ((source_id IN ( SELECT series.source_id
   FROM profiles.series)));

