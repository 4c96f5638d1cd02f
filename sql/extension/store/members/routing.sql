
-- A distributed store: sending a profile to its member
--
-- src/store/access/intake.c runs this as the store's owner.

-- NULL if the store takes it itself.  Volatile, so as to see the members of a distribution that it waited for.
CREATE OR REPLACE FUNCTION _pprof.member_of_service(store name, service text) RETURNS integer
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.member_by_hash(service, count(*)) FROM @store@.members WHERE is_open AND service <> ''
    HAVING count(*) > 0
$$;

CREATE OR REPLACE FUNCTION _pprof.has_own_sources(store name) RETURNS boolean
LANGUAGE pprof_store_sql STABLE AS 'SELECT EXISTS (TABLE @store@.sources)';

CREATE OR REPLACE FUNCTION _pprof.inherit_and_ingest(
    store name, profile pprof, labels jsonb, at timestamptz, cumulative boolean, caller name, under_policy boolean,
    inherited _pprof.inherited_source[])
RETURNS _pprof.intake
LANGUAGE plpgsql AS $$
BEGIN
    BEGIN
        PERFORM pg_current_xact_id();
    EXCEPTION WHEN program_limit_exceeded THEN -- a worker's wraparound must not pass for a refusal of the profile
        RAISE serialization_failure USING MESSAGE = SQLERRM;
    END;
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
    given jsonb;
    own bigint[];
    until timestamptz;
    inherited _pprof.inherited_source[];
    intake _pprof.intake;
BEGIN
    PERFORM _pprof.upgrade_if_old(store);
    member := _pprof.member_of_service(store, labels ->> 'service_name');
    IF member IS NOT NULL THEN
        at := coalesce(at, @extschema@.pprof_time(profile), clock_timestamp());
        given := _pprof.given_labels(profile, labels);
        own := _pprof.rows_of_source(store, given);
    END IF;
    IF own IS NOT NULL THEN
        until := _pprof.last_time(store, own);
    END IF;
    IF member IS NULL OR at <= until THEN
        RETURN _pprof.ingest(store, profile, labels, at, cumulative, caller, under_policy);
    END IF;
    PERFORM _pprof.check_age(store, given, own, at); -- the store may have it in a joint source
    IF own IS NOT NULL THEN
        PERFORM _pprof.convert_baseline(store, id) FROM unnest(own) AS id;
        inherited := ARRAY(SELECT s FROM _pprof.sources_to_inherit(store, own, until) AS s);
        PERFORM _pprof.close_sources(store, own);
    END IF;
    intake := _pprof.ingest_part(store, member, profile, labels, at, cumulative, caller, under_policy, inherited);
    IF own IS NOT NULL THEN
        PERFORM _pprof.fetch_first_snapshots(store, member, old, at) FROM unnest(inherited) AS old;
    END IF;
    RETURN intake;
END
$$;

-- Whether a member can take a profile with no word from the store, which may have its source, or for an earlier day
-- a joint one.
CREATE OR REPLACE FUNCTION _pprof.knows_source(store name, given jsonb, taken_at timestamptz) RETURNS boolean
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT count(*) > 0 AND taken_at >= _pprof.horizon('0')
       AND bool_or(_pprof.is_being_handed_over(store, id, inherited_until, taken_at)) IS NOT TRUE
    FROM @store@.sources WHERE labels = given
$$;
