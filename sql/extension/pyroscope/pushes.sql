
-- The store: pushes from Pyroscope's agents
--
-- These run as their caller, and reach the store only through pprof_ingest.  But a distributed store first offers a
-- push to its service's member, as it came, since reading it is half the work.

-- One of Connect's Push has its labels as the parameters.
CREATE TYPE _pprof.push AS (
    route text, parameters jsonb, body bytea, sample_type_config bytea, jfr_labels bytea, sender text,
    received_at timestamptz);

-- The profiles of a request, as they are to be stored.  A period type is type:unit.
CREATE OR REPLACE FUNCTION _pprof.read_upload(
    parameters jsonb, body bytea, config jsonb, jfr_labels bytea, since timestamptz, until timestamptz)
RETURNS TABLE (labels jsonb, period_type text, profile pprof)
AS 'MODULE_PATHNAME', 'pprof_read_upload' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000 ROWS 1;

CREATE OR REPLACE FUNCTION _pprof.upload_service(parameters jsonb) RETURNS text
AS 'MODULE_PATHNAME', 'pprof_upload_service' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

CREATE OR REPLACE FUNCTION _pprof.read_push(given jsonb, raw_profile bytea)
RETURNS TABLE (labels jsonb, period_type text, profile pprof)
AS 'MODULE_PATHNAME', 'pprof_read_push' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000 ROWS 1;

-- Replicas with the same labels would be one source, in which only their windows could tell them apart.
-- Go's __session_id__ is only a hash of the host's name, which containers may share.
CREATE OR REPLACE FUNCTION _pprof.names_a_replica(labels jsonb) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN labels ?| '{instance, service.instance.id, service_instance_id,
                   pod, pod_name, k8s.pod.name, k8s_pod_name, k8s.pod.uid, k8s_pod_uid,
                   kubernetes_pod_name, container.id, container_id,
                   host, hostname, host.name, host_name, host.id, host_id}';

CREATE OR REPLACE FUNCTION _pprof.tenant_label() RETURNS jsonb
LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    IF strpos(_pprof.org_id(), '|') > 0 THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('a push belongs to one tenant, not to %s', to_json(left(_pprof.org_id(), 200)));
    END IF;
    RETURN jsonb_strip_nulls(jsonb_build_object('__tenant__', _pprof.org_id()));
END
$$;

CREATE OR REPLACE FUNCTION _pprof.pushed_labels(labels jsonb, period_type text, sender text)
RETURNS jsonb
LANGUAGE sql STABLE PARALLEL SAFE
RETURN labels || _pprof.tenant_label()
    || CASE WHEN period_type = _pprof.usual_period(labels ->> '__name__') THEN '{}'
            ELSE jsonb_build_object('__period__', period_type) END
    || CASE WHEN sender IS NULL OR _pprof.names_a_replica(labels) THEN '{}'
            ELSE jsonb_build_object('instance', sender) END;

-- The agent's own retry will have another "now", so the store could not tell that it is a repeat.
CREATE OR REPLACE FUNCTION _pprof.skip_untimed(what text, store name) RETURNS bigint
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM _pprof.admit_writer(store);
    RAISE WARNING 'skipped a profile of %, which has no time of its own', what
    USING ERRCODE = '01000', DETAIL = 'With no received_at, it could be counted twice.';
    RETURN 0;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.store_pushed(
    labels jsonb, profile pprof, received_at timestamptz, store name)
RETURNS bigint
LANGUAGE plpgsql AS $$
DECLARE
    taken_at timestamptz := coalesce(@extschema@.pprof_time(profile), received_at);
BEGIN
    IF taken_at IS NULL THEN
        RETURN _pprof.skip_untimed((labels - '{__route__,__profile_id__}'::text[])::text, store);
    END IF;
    RETURN @extschema@.pprof_ingest(profile, labels, taken_at, false, store);
END
$$;

CREATE OR REPLACE FUNCTION _pprof.sample_type_config(part bytea) RETURNS jsonb
LANGUAGE plpgsql STABLE STRICT AS $$
DECLARE
    config jsonb;
BEGIN
    config := nullif(nullif(convert_from(part, 'UTF8'), '')::jsonb, 'null');
    IF jsonb_typeof(config) <> 'object' THEN
        RAISE data_exception USING MESSAGE = format('it is a JSON %s, not an object', jsonb_typeof(config));
    END IF;
    RETURN config;
EXCEPTION WHEN data_exception THEN
    RAISE invalid_text_representation USING MESSAGE = format('invalid sample_type_config: %s', SQLERRM);
END
$$;

CREATE OR REPLACE FUNCTION _pprof.profiles_of(push _pprof.push) RETURNS TABLE (labels jsonb, profile pprof)
LANGUAGE plpgsql STABLE ROWS 1 AS $$
DECLARE
    since timestamptz;
    until timestamptz;
BEGIN
    IF push.route = 'push' THEN
        RETURN QUERY
        SELECT _pprof.pushed_labels(p.labels, period_type, push.sender) || _pprof.route_label('push', push.received_at),
               p.profile
        FROM _pprof.read_push(push.parameters, push.body) AS p;
        RETURN;
    END IF;
    since := _pprof.pyroscope_time(push.parameters ->> 'from', push.received_at);
    until := _pprof.pyroscope_time(push.parameters ->> 'until', push.received_at);
    RETURN QUERY
    SELECT _pprof.pushed_labels(p.labels, period_type, push.sender)
           || _pprof.route_label('ingest', push.received_at, since, until), p.profile
    FROM _pprof.read_upload(push.parameters, push.body, _pprof.sample_type_config(push.sample_type_config),
                            push.jfr_labels, since, until) AS p;
END
$$;

-- On a member.  It takes all or nothing, and nothing if a profile is of another service, has no time, or, where the
-- store "has_sources", may be of one of those.
CREATE OR REPLACE FUNCTION _pprof.take_push(
    store name, push _pprof.push, service text, has_sources boolean, caller name, under_policy boolean)
RETURNS _pprof.intake
LANGUAGE plpgsql AS $$
DECLARE
    pushed record;
    one _pprof.intake;
    whole _pprof.intake := (0, '{}');
BEGIN
    FOR pushed IN
        SELECT *, bool_and((labels ->> 'service_name' = service AND at IS NOT NULL AND (
                      NOT has_sources OR _pprof.knows_source(store, _pprof.given_labels(profile, labels), at))) IS TRUE
                  ) OVER () AS is_taken
        FROM _pprof.profiles_of(push), coalesce(@extschema@.pprof_time(profile), push.received_at) AS at
    LOOP
        IF NOT pushed.is_taken THEN
            RETURN (NULL::bigint, whole.claimed);
        END IF;
        one := _pprof.ingest(store, pushed.profile, pushed.labels, pushed.at, false, caller, under_policy);
        whole := (whole.stored + one.stored, whole.claimed || one.claimed);
    END LOOP;
    RETURN whole;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.push_part(
    store name, member integer, push _pprof.push, service text, has_sources boolean, caller name, under_policy boolean)
RETURNS _pprof.intake
LANGUAGE pprof_store_sql SET jit = off SET plan_cache_mode = force_generic_plan SET enable_seqscan = off
AS 'SELECT * FROM _pprof.take_push(store, push, service, has_sources, caller, under_policy)';

-- src/store/access/intake.c runs this as the store's owner.
CREATE OR REPLACE FUNCTION _pprof.route_push(store name, push _pprof.push, caller name, under_policy boolean)
RETURNS _pprof.intake
LANGUAGE plpgsql AS $$
DECLARE
    service text := CASE push.route WHEN 'push' THEN coalesce(push.parameters ->> 'service_name', 'unknown_service')
                                    ELSE _pprof.upload_service(push.parameters) END;
    member integer;
BEGIN
    PERFORM _pprof.upgrade_if_old(store);
    member := _pprof.member_of_service(store, service);
    IF member IS NULL THEN
        RETURN (NULL::bigint, '{}'::jsonb[]);
    END IF;
    RETURN _pprof.push_part(store, member, push, service, _pprof.has_own_sources(store), caller, under_policy);
END
$$;

-- The number of rows stored, or NULL if no member has taken it.
CREATE OR REPLACE FUNCTION _pprof.offer_push(push _pprof.push, store name) RETURNS bigint
AS 'MODULE_PATHNAME', 'pprof_offer_push' LANGUAGE c;

CREATE OR REPLACE FUNCTION _pprof.store_push(push _pprof.push, store name) RETURNS bigint
LANGUAGE plpgsql AS $$
DECLARE
    stored bigint := _pprof.offer_push(push, store);
BEGIN
    IF stored IS NULL THEN
        SELECT coalesce(sum(_pprof.store_pushed(labels, profile, push.received_at, store)), 0) INTO stored
        FROM _pprof.profiles_of(push);
    END IF;
    RETURN stored;
END
$$;

CREATE OR REPLACE FUNCTION pprof_pyroscope_ingest(
    parameters jsonb, body bytea, sample_type_config bytea DEFAULT NULL, jfr_labels bytea DEFAULT NULL,
    sender text DEFAULT NULL, received_at timestamptz DEFAULT clock_timestamp(),
    store name DEFAULT 'profiles')
RETURNS bigint
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    IF received_at IS NULL
       AND (starts_with(parameters ->> 'from', 'now') OR starts_with(parameters ->> 'until', 'now'))
    THEN
        RETURN _pprof.skip_untimed(parameters ->> 'name', store);
    END IF;
    RETURN _pprof.store_push(('ingest', parameters, body, sample_type_config, jfr_labels, sender, received_at), store);
END
$$;
COMMENT ON FUNCTION pprof_pyroscope_ingest(jsonb, bytea, bytea, bytea, text, timestamptz, name) IS
    'stores an upload to Pyroscope''s /ingest, and returns the number of rows stored';

CREATE OR REPLACE FUNCTION pprof_pyroscope_push(
    labels jsonb, raw_profile bytea, sender text DEFAULT NULL,
    received_at timestamptz DEFAULT clock_timestamp(), store name DEFAULT 'profiles')
RETURNS bigint
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    RETURN _pprof.store_push(('push', labels, raw_profile, NULL, NULL, sender, received_at), store);
END
$$;
COMMENT ON FUNCTION pprof_pyroscope_push(jsonb, bytea, text, timestamptz, name) IS
    'stores one profile of Pyroscope''s Push, and returns the number of rows stored';
