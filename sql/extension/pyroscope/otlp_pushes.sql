
-- The store: pushes in OTLP, whose profiles are stored or refused one by one

CREATE OR REPLACE FUNCTION _pprof.read_otlp_push(request bytea)
RETURNS TABLE (labels jsonb, period_type text, profile pprof)
AS 'MODULE_PATHNAME', 'pprof_read_otlp_push' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000 ROWS 10;

-- Stores the profiles from "first" on; or none of them, if one is refused, and then says which.
CREATE OR REPLACE FUNCTION _pprof.try_pushes(
    labels jsonb[], profiles pprof[], first integer, received_at timestamptz, store name,
    OUT stored bigint, OUT refused integer, OUT reason text)
LANGUAGE plpgsql AS $$
BEGIN
    stored := 0;
    FOR i IN first..cardinality(labels) LOOP
        refused := i;
        stored := stored + _pprof.store_pushed(labels[i], profiles[i], received_at, store);
    END LOOP;
    refused := NULL;
EXCEPTION WHEN data_exception OR program_limit_exceeded THEN
    stored := 0;
    reason := format('%s of %s: %s', coalesce(labels[refused] ->> '__name__', 'profile'),
                     left(labels[refused] ->> 'service_name', 100), SQLERRM);
END
$$;

-- The order is that of the sources, so that two requests never wait for each other.
--
-- A subtransaction for each profile would overflow the 64 that other sessions' snapshots can hold.
-- So one tries all that are left, and those before a refusal are stored again without one.
CREATE OR REPLACE FUNCTION pprof_otlp_push(
    request bytea, sender text DEFAULT NULL, received_at timestamptz DEFAULT clock_timestamp(),
    store name DEFAULT 'profiles', OUT stored bigint, OUT rejected bigint, OUT error_message text)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    all_labels jsonb[];
    profiles @extschema@.pprof[];
    first integer := 1;
    attempt record;
BEGIN
    PERFORM _pprof.admit_writer(store);
    PERFORM pg_current_xact_id(); -- near wraparound this is program_limit_exceeded, which is no profile's fault
    SELECT array_agg(labels || _pprof.route_label('otlp', received_at)), array_agg(profile)
    INTO all_labels, profiles
    FROM (SELECT _pprof.pushed_labels(labels, period_type, sender) AS labels, profile
          FROM _pprof.read_otlp_push(request) WITH ORDINALITY
          ORDER BY 1, ARRAY(SELECT sample_type || ':' || unit FROM @extschema@.pprof_totals(profile)),
                   @extschema@.pprof_time(profile), ordinality) AS sorted;
    stored := 0;
    rejected := 0;
    BEGIN
        WHILE first <= cardinality(all_labels) LOOP
            attempt := _pprof.try_pushes(all_labels, profiles, first, received_at, store);
            stored := stored + attempt.stored;
            EXIT WHEN attempt.refused IS NULL;
            FOR i IN first..attempt.refused - 1 LOOP
                stored := stored + _pprof.store_pushed(all_labels[i], profiles[i], received_at, store);
            END LOOP;
            rejected := rejected + 1;
            error_message := coalesce(error_message, attempt.reason);
            first := attempt.refused + 1;
        END LOOP;
    EXCEPTION WHEN data_exception OR program_limit_exceeded THEN
        RAISE serialization_failure USING
            MESSAGE = format('the store changed while it took the request: %s', SQLERRM);
    END;
END
$$;
COMMENT ON FUNCTION pprof_otlp_push(bytea, text, timestamptz, name) IS
    'stores the profiles of an OTLP request, and counts those that are refused';
