
-- The store: how each sender times its profiles
--
-- docs/senders.md has the table.  Ingest notes the answers beside a snapshot.  For one that was stored
-- without them, a query asks its labels.

-- Whether the sender profiles all the time, and leaves out the profiles that are empty.
CREATE OR REPLACE FUNCTION _pprof.gaps_are_idle(labels jsonb, route_says_so boolean) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN coalesce(labels ->> '__gaps__' = 'idle',
                route_says_so OR labels ->> 'pyroscope_spy' IN ('dotnetspy', 'alloy.java')
                OR labels ->> 'spy_name' = 'dotnetspy'
                OR labels ->> 'otel.scope.name' = 'com.grafana.alloy/pyroscope.ebpf', false);

-- The route was not kept, but OpenTelemetry's eBPF profiler always names the process so.
CREATE OR REPLACE FUNCTION _pprof.labels_say_idle(labels jsonb) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN _pprof.gaps_are_idle(labels, labels ? 'process.pid');

CREATE OR REPLACE FUNCTION _pprof.labels_say_stamped_at_end(labels jsonb) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN (labels ->> 'pyroscope_spy' = 'nodespy'
        OR labels ->> '__name__' IN ('memory', 'mutex', 'block')
           AND (labels ->> 'pyroscope_spy' = 'gospy'
                OR labels ->> 'otel.scope.name' = 'com.grafana.alloy/pyroscope.scrape')) IS TRUE;

-- Go's heap, mutex and block profiles, and Node's wall time, are timed as they are written.  Other
-- runtimes' agents copy Go's sample types, but not that.
CREATE OR REPLACE FUNCTION _pprof.types_say_stamped_at_end(profile pprof, given jsonb) RETURNS boolean
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
    RETURN (SELECT (period_type = 'wall' AND sample_types[1:2] IN ('{sample,wall}', '{samples,wall}')
                    OR coalesce(given ->> 'process.runtime.name', 'go') = 'go'
                       AND (period_type = 'space' AND sample_types @> '{alloc_objects,alloc_space}'
                            OR period_type = 'contentions' AND sample_types @> '{contentions,delay}')) IS TRUE
            FROM @extschema@.pprof_info(profile));
END
$$;

-- What a push knows beside its labels.  It reaches pprof_ingest as JSON, in the label __route__.
CREATE OR REPLACE FUNCTION _pprof.route_label(
    route text, received_at timestamptz, since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL)
RETURNS jsonb
LANGUAGE sql STABLE PARALLEL SAFE
RETURN jsonb_build_object('__route__', jsonb_build_object(
    'name', route, 'received_at', received_at, 'since', since, 'until', until)::text);

-- The seconds from an upload's "from" to its "until", if that is when the profile was taken.
CREATE OR REPLACE FUNCTION _pprof.upload_seconds(since timestamptz, until timestamptz, taken_at timestamptz)
RETURNS float8
LANGUAGE sql STABLE PARALLEL SAFE
RETURN CASE WHEN greatest(since - taken_at, taken_at - until) <= until - since
            THEN nullif(_pprof.seconds_profiled(until - since), 0) END;

-- The columns of a snapshot that say what time it stands for.  "route" is NULL unless it was pushed.
CREATE OR REPLACE FUNCTION _pprof.timing_of(
    profile pprof, given jsonb, taken_at timestamptz, route jsonb, OUT seconds float8,
    OUT is_stamped_at_end boolean, OUT gaps_are_idle boolean, OUT has_window boolean)
LANGUAGE plpgsql STABLE AS $$
DECLARE
    since timestamptz := route ->> 'since';
    until timestamptz := route ->> 'until';
    uploaded float8 := _pprof.upload_seconds(since, until, taken_at);
    is_otlp boolean := route ->> 'name' IS NOT DISTINCT FROM 'otlp';
    duration interval := @extschema@.pprof_duration(profile); -- so that seconds_profiled can be inlined
    has_counter boolean := EXISTS (SELECT FROM @extschema@.pprof_totals(profile)
                                   WHERE NOT _pprof.is_built_in_gauge(sample_type));
BEGIN
    IF given ->> '__gaps__' NOT IN ('idle', 'unprofiled') THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('label __gaps__ is "%s", but must be "idle" or "unprofiled"',
                             left(given ->> '__gaps__', 40));
    END IF;

    IF has_counter THEN
        seconds := _pprof.seconds_profiled(duration);
    ELSIF uploaded < 10 AND since = date_trunc('second', since) AND taken_at <> date_trunc('second', taken_at) THEN
        -- Cut to whole seconds, so short a window could overlap the last by enough to pass for another process's.
        seconds := greatest(uploaded - 1, 0);
    ELSE
        seconds := coalesce(uploaded, 0);
    END IF;

    -- A duration that is longer than the upload's may be all the life of the process.
    has_window := (seconds > 0 AND seconds <= uploaded + 1) IS TRUE;
    is_stamped_at_end := CASE WHEN seconds = 0 OR is_otlp THEN false
                              WHEN uploaded IS NOT NULL THEN until - taken_at < taken_at - since
                              WHEN taken_at = since THEN false
                              ELSE _pprof.types_say_stamped_at_end(profile, given) END;

    -- A step that was copied from Pyroscope stands for its window and no more, even if it has only gauges.
    gaps_are_idle := given ? '__copied__'
                     OR has_counter AND _pprof.gaps_are_idle(given, is_otlp OR route IS NOT NULL AND seconds = 0);
END
$$;
