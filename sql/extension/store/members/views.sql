
-- The store: the rows that it and each of its members give to its views

-- For src/store/members/series_wrapper.c
CREATE OR REPLACE FUNCTION _pprof.series_of_members(store name)
RETURNS TABLE (
    id bigint, source_id bigint, labels jsonb, labels_key bytea, last_seen timestamptz, is_joint boolean,
    present_since timestamptz, present_until timestamptz, has_lost_rows boolean, is_handed_over boolean)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT s.* FROM _pprof.all_parts(store) AS member, _pprof.series_part(store, member, NULL, NULL) AS s
    WHERE member > 0
$$;

CREATE OR REPLACE FUNCTION _pprof.services_part(store name, member integer)
RETURNS TABLE (
    service_name text, type text, series bigint, sources bigint, last_seen timestamptz, silent_sources jsonb)
LANGUAGE pprof_store_sql STABLE SET jit = off AS $$
    SELECT labels ->> 'service_name', labels ->> '__name__', count(*) FILTER (WHERE NOT is_handed_over),
           count(DISTINCT source_id) FILTER (WHERE NOT is_handed_over), max(last_seen),
           coalesce(jsonb_agg(labels) FILTER (WHERE source_id IN (SELECT source_id FROM _pprof.silent_sources(store))),
                    '[]')
    FROM ONLY @store@.series GROUP BY 1, 2
$$;

CREATE OR REPLACE FUNCTION _pprof.kinds_part(store name, member integer, since timestamptz)
RETURNS TABLE (service_name text, type text)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT DISTINCT labels ->> 'service_name', labels ->> '__name__' FROM ONLY @store@.series
    WHERE present_until > since
$$;

-- The services and types that have been present since a time.
CREATE OR REPLACE FUNCTION _pprof.kinds(store name, since timestamptz) RETURNS TABLE (service_name text, type text)
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT DISTINCT k.* FROM _pprof.all_parts(store) AS member, _pprof.kinds_part(store, member, since) AS k;
END;

CREATE OR REPLACE FUNCTION _pprof.discards_part(store name, member integer)
RETURNS TABLE ("time" timestamptz, labels jsonb, profiles bigint, samples bigint, bytes bigint)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT _pprof.floor('1 hour', n.at), s.labels, sum(n.discarded_profiles)::bigint, sum(n.discarded_samples)::bigint,
           sum(n.discarded_bytes)::bigint
    FROM @store@.snapshots n JOIN @store@.sources s ON s.id = n.source_id
    WHERE n.discarded_samples > 0
    GROUP BY 1, 2
$$;

-- The rows of profile data come a series at a time, so that a condition on series saves the others.
CREATE OR REPLACE FUNCTION _pprof.heads_part(store name, member integer, series bigint, are_raw boolean)
RETURNS TABLE (
    level text, snapshot_id bigint, at timestamptz, sample_types text[], units text[], totals bigint[],
    default_column integer, lost_labels text[], bytes integer)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT 'raw', snapshot_id, at, sample_types, units, totals, default_column, NULL, bytes
    FROM @store@._raw WHERE are_raw AND series_id = series
    UNION ALL
    SELECT level, NULL, bucket, sample_types, units, totals, default_column, lost_labels, NULL
    FROM @store@._rollups WHERE NOT are_raw AND series_id = series
$$;

CREATE OR REPLACE FUNCTION _pprof.profile_part(
    store name, member integer, series bigint, row_level text, snapshot bigint, row_at timestamptz)
RETURNS pprof
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT profile FROM @store@._raw
    WHERE row_level = 'raw' AND (series_id, snapshot_id, at) = (series, snapshot, row_at)
    UNION ALL
    SELECT profile FROM @store@._rollups WHERE (series_id, level, bucket) = (series, row_level, row_at)
$$;

CREATE OR REPLACE FUNCTION _pprof.sample_labels_part(
    store name, member integer, series bigint, row_level text, snapshot bigint, row_at timestamptz)
RETURNS jsonb
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT sample_labels FROM @store@._raw
    WHERE row_level = 'raw' AND (series_id, snapshot_id, at) = (series, snapshot, row_at)
    UNION ALL
    SELECT sample_labels FROM @store@._rollups WHERE (series_id, level, bucket) = (series, row_level, row_at)
$$;

-- The table series gets its members' rows.  The views take the place of those of the same names, which read only
-- the store's own tables, and are quicker.
CREATE OR REPLACE FUNCTION _pprof.make_distributed_views(store name) RETURNS void
LANGUAGE pprof_store_sql SET client_min_messages = error AS $$
    CREATE FOREIGN TABLE IF NOT EXISTS @store@._members_series () INHERITS (@store@.series) SERVER pprof_members;

    CREATE OR REPLACE VIEW @store@.raw WITH (security_invoker) AS
    SELECT snapshot_id, s.id AS series_id, at, sample_types, units, totals, default_column,
           _pprof.sample_labels_part(store, member, s.id, level, snapshot_id, at) AS sample_labels,
           _pprof.profile_part(store, member, s.id, level, snapshot_id, at) AS profile
    FROM _pprof.store_of('@store@.series') AS store, @store@.series s, _pprof.member_of_id(s.id) AS member,
         _pprof.heads_part(store, member, s.id, true);

    CREATE OR REPLACE VIEW @store@.rollups WITH (security_invoker) AS
    SELECT s.id AS series_id, level, at AS bucket, sample_types, units, totals, default_column,
           _pprof.sample_labels_part(store, member, s.id, level, NULL, at) AS sample_labels, lost_labels,
           _pprof.profile_part(store, member, s.id, level, NULL, at) AS profile
    FROM _pprof.store_of('@store@.series') AS store, @store@.series s, _pprof.member_of_id(s.id) AS member,
         _pprof.heads_part(store, member, s.id, false);

    CREATE OR REPLACE VIEW @store@.profile_list WITH (security_invoker) AS
    SELECT at AS "time", labels ->> 'service_name' AS service_name, labels ->> '__name__' AS type, labels,
           sample_types[default_column] AS sample_type, units[default_column] AS unit,
           totals[default_column] AS total, bytes,
           _pprof.profile_part(store, member, s.id, level, snapshot_id, at) AS profile
    FROM _pprof.store_of('@store@.series') AS store, @store@.series s, _pprof.member_of_id(s.id) AS member,
         _pprof.heads_part(store, member, s.id, true);

    CREATE OR REPLACE VIEW @store@.services WITH (security_invoker) AS
    SELECT service_name, type, sum(series)::bigint AS series, sum(sources)::bigint AS sources,
           max(last_seen) AS last_seen, jsonb_path_query_array(jsonb_agg(silent_sources), 'strict $[*][*]')
               AS silent_sources
    FROM _pprof.store_of('@store@.series') AS store, _pprof.all_parts(store) AS member,
         _pprof.services_part(store, member)
    GROUP BY 1, 2;

    CREATE OR REPLACE VIEW @store@.usage_by_minute WITH (security_invoker) AS
    SELECT u.time, service_name, type, u.sample_type, u.unit, u.value, u.profiles
    FROM _pprof.store_of('@store@.series') AS store, _pprof.kinds(store, '-infinity'),
         _pprof.usage_by_minute(store, service_name, type) AS u;
$$;
