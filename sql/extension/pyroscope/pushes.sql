
-- The store: pushes from Pyroscope's agents
--
-- These run as their caller, and reach the store only through pprof_ingest.

-- The profiles of a request, as they are to be stored.  A period type is type:unit.
CREATE OR REPLACE FUNCTION _pprof.read_upload(
    parameters jsonb, body bytea, config jsonb, jfr_labels bytea, since timestamptz, until timestamptz)
RETURNS TABLE (labels jsonb, period_type text, profile pprof)
AS 'MODULE_PATHNAME', 'pprof_read_upload' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000 ROWS 1;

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

CREATE OR REPLACE FUNCTION pprof_pyroscope_ingest(
    parameters jsonb, body bytea, sample_type_config bytea DEFAULT NULL, jfr_labels bytea DEFAULT NULL,
    sender text DEFAULT NULL, received_at timestamptz DEFAULT clock_timestamp(),
    store name DEFAULT 'profiles')
RETURNS bigint
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    since timestamptz;
    until timestamptz;
    stored bigint;
BEGIN
    IF received_at IS NULL
       AND (starts_with(parameters ->> 'from', 'now') OR starts_with(parameters ->> 'until', 'now'))
    THEN
        RETURN _pprof.skip_untimed(parameters ->> 'name', store);
    END IF;
    since := _pprof.pyroscope_time(parameters ->> 'from', received_at);
    until := _pprof.pyroscope_time(parameters ->> 'until', received_at);
    SELECT sum(_pprof.store_pushed(_pprof.pushed_labels(labels, period_type, sender)
                                   || _pprof.route_label('ingest', received_at, since, until),
                                   profile, received_at, store)) INTO stored
    FROM _pprof.read_upload(parameters, body, _pprof.sample_type_config(sample_type_config), jfr_labels,
                            since, until);
    IF stored IS NULL THEN
        PERFORM _pprof.admit_writer(store);
    END IF;
    RETURN coalesce(stored, 0);
END
$$;
COMMENT ON FUNCTION pprof_pyroscope_ingest(jsonb, bytea, bytea, bytea, text, timestamptz, name) IS
    'stores an upload to Pyroscope''s /ingest, and returns the number of rows stored';

CREATE OR REPLACE FUNCTION pprof_pyroscope_push(
    labels jsonb, raw_profile bytea, sender text DEFAULT NULL,
    received_at timestamptz DEFAULT clock_timestamp(), store name DEFAULT 'profiles')
RETURNS bigint
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    given ALIAS FOR labels;
    stored bigint;
BEGIN
    SELECT sum(_pprof.store_pushed(_pprof.pushed_labels(p.labels, p.period_type, sender)
                                   || _pprof.route_label('push', received_at),
                                   p.profile, received_at, store)) INTO stored
    FROM _pprof.read_push(given, raw_profile) AS p;
    IF stored IS NULL THEN
        PERFORM _pprof.admit_writer(store);
    END IF;
    RETURN coalesce(stored, 0);
END
$$;
COMMENT ON FUNCTION pprof_pyroscope_push(jsonb, bytea, text, timestamptz, name) IS
    'stores one profile of Pyroscope''s Push, and returns the number of rows stored';
