
-- A distributed store: handing a source over to its member
--
-- A source that the store had before its members is *handed over* by its first later profile: the member gets its
-- baseline, so that no delta is lost, and its id, so that a query can tell it for one source.  Profiles up to the
-- store's last stay the store's, so a repeat is still known.
--
-- How long a profile stands for depends on those around it.  So each side also keeps, in the table handovers, the times
-- of the other's nearest snapshots, and _pprof.history gives those as context.

CREATE TYPE _pprof.inherited_source AS (
    id bigint, writer name, kind text, all_types text[], shared_types text[], baseline_at timestamptz,
    baseline_arrived_at timestamptz, baseline bytea[], until timestamptz, last_snapshots jsonb);

-- The time of the last profile that some sources have.
CREATE OR REPLACE FUNCTION _pprof.last_time(store name, source_ids bigint[]) RETURNS timestamptz
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT max(greatest(baseline_at, (SELECT max(at) FROM @store@.snapshots WHERE source_id = s.id),
                        (SELECT last_at FROM @store@.coverage WHERE source_id = s.id AND level = 'day'
                         ORDER BY bucket DESC LIMIT 1)))
    FROM @store@.sources s WHERE id = ANY (source_ids)
$$;

-- As rows of handovers.  It takes eight for each process, as _pprof.history does.
CREATE OR REPLACE FUNCTION _pprof.last_snapshots(store name, source bigint) RETURNS jsonb
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT jsonb_agg(s)
    FROM (SELECT at - _pprof.reach_of_round(seconds) FROM @store@.snapshots WHERE source_id = source
          ORDER BY at DESC LIMIT 1) AS last_round (since),
         LATERAL (SELECT source_id, id AS snapshot_id, at, seconds, is_delta, gaps_are_idle, has_window
                  FROM @store@.snapshots WHERE source_id = source ORDER BY at DESC
                  LIMIT (SELECT 8 * count(*) FROM @store@.snapshots WHERE source_id = source AND at > since)) AS s
$$;

CREATE OR REPLACE FUNCTION _pprof.add_handover_rows(store name, snapshots jsonb) RETURNS void
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.handovers SELECT * FROM jsonb_populate_recordset(NULL::@store@.handovers, snapshots)
    ON CONFLICT DO NOTHING
$$;

-- The store's side

CREATE OR REPLACE FUNCTION _pprof.sources_to_inherit(store name, source_ids bigint[], until timestamptz)
RETURNS SETOF _pprof.inherited_source
LANGUAGE pprof_store_sql AS $$
    SELECT id, writer, kind, all_types, shared_types, baseline_at, baseline_arrived_at,
           _pprof.baseline_entries(store, id), until, _pprof.last_snapshots(store, id)
    FROM (SELECT * FROM @store@.sources WHERE id = ANY (source_ids) ORDER BY id FOR NO KEY UPDATE) AS locked
$$;

CREATE OR REPLACE FUNCTION _pprof.close_sources(store name, source_ids bigint[]) RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.drop_baselines(store, ARRAY(
        SELECT id FROM @store@.sources WHERE id = ANY (source_ids) AND baseline_arrived_at IS NOT NULL));
    UPDATE ONLY @store@.series SET is_handed_over = true WHERE source_id = ANY (source_ids) AND NOT is_handed_over;
$$;

-- How many of the member's first snapshots the store wants: as many as it gave, unless they come days later.
CREATE OR REPLACE FUNCTION _pprof.snapshots_wanted(given bigint, silence interval) RETURNS bigint
LANGUAGE sql IMMUTABLE
RETURN CASE WHEN silence < interval '96 hours' THEN greatest(given, 8) ELSE 0 END;

CREATE OR REPLACE FUNCTION _pprof.fetch_first_snapshots(
    store name, number integer, old _pprof.inherited_source, taken_at timestamptz)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.add_handover_rows(store, _pprof.first_snapshots_part(store, number, old.id, wanted))
    FROM _pprof.snapshots_wanted(jsonb_array_length(old.last_snapshots), taken_at - old.until) AS wanted
    WHERE wanted > (SELECT count(*) FROM @store@.handovers WHERE source_id = old.id)
$$;

-- The member's side

-- The member commits first.  If the store then fails to, it hands the source over again, to no effect.
CREATE OR REPLACE FUNCTION _pprof.inherit(store name, given jsonb, old _pprof.inherited_source) RETURNS void
LANGUAGE pprof_store_sql AS $$
    WITH added AS (
        INSERT INTO @store@.sources (id, labels, labels_key, writer, kind, all_types, shared_types, baseline_at,
                                     baseline_arrived_at, inherited_until)
        VALUES (old.id, given, _pprof.source_key(given, old.kind, old.all_types), old.writer, old.kind, old.all_types,
                old.shared_types, old.baseline_at, old.baseline_arrived_at, old.until)
        ON CONFLICT DO NOTHING RETURNING id),
    baseline AS (
        INSERT INTO @store@.baselines (source_id, place, entry)
        SELECT id, place - 1, entry FROM added, unnest(old.baseline) WITH ORDINALITY AS b (entry, place))
    SELECT _pprof.add_handover_rows(store, old.last_snapshots) FROM added
$$;

-- Volatile, so as to be sent the way that the ingest before it was.
CREATE OR REPLACE FUNCTION _pprof.first_snapshots_part(store name, member integer, source bigint, wanted bigint)
RETURNS jsonb
LANGUAGE pprof_store_sql AS $$
    SELECT jsonb_agg(s)
    FROM (SELECT source_id, id AS snapshot_id, at, seconds, is_delta, gaps_are_idle, has_window
          FROM @store@.snapshots WHERE source_id = source ORDER BY at LIMIT wanted) AS s
$$;

-- Whether a profile must go by way of the store: it may be the store's own, or one whose time the store wants.
CREATE OR REPLACE FUNCTION _pprof.is_being_handed_over(
    store name, source bigint, inherited_until timestamptz, taken_at timestamptz)
RETURNS boolean
LANGUAGE pprof_store_sql STABLE STRICT AS $$
    SELECT taken_at <= inherited_until
        OR wanted > (SELECT count(*) FROM (SELECT FROM @store@.snapshots WHERE source_id = source LIMIT wanted) AS s)
    FROM _pprof.snapshots_wanted((SELECT count(*) FROM @store@.handovers WHERE source_id = source),
                                 taken_at - inherited_until) AS wanted
$$;
