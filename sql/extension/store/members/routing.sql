
-- A distributed store: sending a profile to its member
--
-- A source that the store had before its members is *handed over* by its first later profile: the member gets its
-- baseline, so that no delta is lost, and its id, so that a query can tell it for one source.  Profiles up to the
-- store's last stay the store's, so a repeat is still known.
--
-- src/store/access/intake.c runs this as the store's owner.

CREATE TYPE _pprof.inherited_source AS (
    id bigint, writer name, kind text, all_types text[], shared_types text[], baseline_at timestamptz,
    baseline_arrived_at timestamptz, baseline bytea[], until timestamptz);

-- NULL if the store takes it itself.  Volatile, so as to see the members of a distribution that it waited for.
CREATE OR REPLACE FUNCTION _pprof.member_of_service(store name, service text) RETURNS integer
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.member_by_hash(service, count(*)) FROM @store@.members WHERE is_open AND service <> ''
    HAVING count(*) > 0
$$;

CREATE OR REPLACE FUNCTION _pprof.has_own_sources(store name) RETURNS boolean
LANGUAGE pprof_store_sql STABLE AS 'SELECT EXISTS (TABLE @store@.sources)';

-- The time of the last profile that some sources have.
CREATE OR REPLACE FUNCTION _pprof.last_time(store name, source_ids bigint[]) RETURNS timestamptz
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT max(greatest(baseline_at, (SELECT max(at) FROM @store@.snapshots WHERE source_id = s.id),
                        (SELECT last_at FROM @store@.coverage WHERE source_id = s.id AND level = 'day'
                         ORDER BY bucket DESC LIMIT 1)))
    FROM @store@.sources s WHERE id = ANY (source_ids)
$$;

CREATE OR REPLACE FUNCTION _pprof.close_sources(store name, source_ids bigint[]) RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.drop_baselines(store, ARRAY(
        SELECT id FROM @store@.sources WHERE id = ANY (source_ids) AND baseline_arrived_at IS NOT NULL));
    UPDATE ONLY @store@.series SET is_handed_over = true WHERE source_id = ANY (source_ids) AND NOT is_handed_over;
$$;

CREATE OR REPLACE FUNCTION _pprof.sources_to_inherit(store name, source_ids bigint[], until timestamptz)
RETURNS SETOF _pprof.inherited_source
LANGUAGE pprof_store_sql AS $$
    SELECT id, writer, kind, all_types, shared_types, baseline_at, baseline_arrived_at,
           _pprof.baseline_entries(store, id), until
    FROM (SELECT * FROM @store@.sources WHERE id = ANY (source_ids) ORDER BY id FOR NO KEY UPDATE) AS locked
$$;

-- The member commits first.  If the store then fails to, it hands the source over again, to no effect.
CREATE OR REPLACE FUNCTION _pprof.inherit(store name, given jsonb, old _pprof.inherited_source) RETURNS void
LANGUAGE pprof_store_sql AS $$
    WITH added AS (
        INSERT INTO @store@.sources (id, labels, labels_key, writer, kind, all_types, shared_types, baseline_at,
                                     baseline_arrived_at, inherited_until)
        VALUES (old.id, given, _pprof.source_key(given, old.kind, old.all_types), old.writer, old.kind, old.all_types,
                old.shared_types, old.baseline_at, old.baseline_arrived_at, old.until)
        ON CONFLICT DO NOTHING RETURNING id)
    INSERT INTO @store@.baselines (source_id, place, entry)
    SELECT id, place - 1, entry FROM added, unnest(old.baseline) WITH ORDINALITY AS b (entry, place)
$$;

CREATE OR REPLACE FUNCTION _pprof.inherit_and_ingest(
    store name, profile pprof, labels jsonb, at timestamptz, cumulative boolean, caller name, under_policy boolean,
    inherited _pprof.inherited_source[])
RETURNS _pprof.intake
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM _pprof.inherit(store, _pprof.given_labels(profile, labels), old) FROM unnest(inherited) AS old;
    RETURN _pprof.ingest(store, profile, labels, at, cumulative, caller, under_policy);
END
$$;

CREATE OR REPLACE FUNCTION _pprof.ingest_part(
    store name, member integer, profile pprof, labels jsonb, at timestamptz, cumulative boolean, caller name,
    under_policy boolean, inherited _pprof.inherited_source[])
RETURNS _pprof.intake
LANGUAGE pprof_store_sql SET jit = off SET plan_cache_mode = force_generic_plan SET enable_seqscan = off
AS 'SELECT * FROM _pprof.inherit_and_ingest(store, profile, labels, at, cumulative, caller, under_policy, inherited)';

CREATE OR REPLACE FUNCTION _pprof.route_profile(
    store name, profile pprof, labels jsonb, at timestamptz, cumulative boolean, caller name, under_policy boolean)
RETURNS _pprof.intake
LANGUAGE plpgsql AS $$
DECLARE
    member integer;
    own bigint[];
    until timestamptz;
    inherited _pprof.inherited_source[];
BEGIN
    PERFORM _pprof.upgrade_if_old(store);
    member := _pprof.member_of_service(store, labels ->> 'service_name');
    IF member IS NOT NULL THEN
        at := coalesce(at, @extschema@.pprof_time(profile), clock_timestamp());
        own := _pprof.rows_of_source(store, _pprof.given_labels(profile, labels));
    END IF;
    IF own IS NOT NULL THEN
        until := _pprof.last_time(store, own);
    END IF;
    IF member IS NULL OR at <= until THEN
        RETURN _pprof.ingest(store, profile, labels, at, cumulative, caller, under_policy);
    ELSIF own IS NOT NULL THEN
        PERFORM _pprof.convert_baseline(store, id) FROM unnest(own) AS id;
        inherited := ARRAY(SELECT s FROM _pprof.sources_to_inherit(store, own, until) AS s);
        PERFORM _pprof.close_sources(store, own);
    END IF;
    RETURN _pprof.ingest_part(store, member, profile, labels, at, cumulative, caller, under_policy, inherited);
END
$$;

-- Whether a member can take a profile with no word from the store, which may have its source.
CREATE OR REPLACE FUNCTION _pprof.knows_source(store name, given jsonb, taken_at timestamptz) RETURNS boolean
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT count(*) > 0 AND (taken_at <= max(inherited_until)) IS NOT TRUE FROM @store@.sources WHERE labels = given
$$;
