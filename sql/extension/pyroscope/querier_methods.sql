
-- Pyroscope's queries: the older GET routes, and the function that answers every method

-- A URL's parameters as a SelectMergeStacktraces request.  The type id stands in the place of __name__.
CREATE OR REPLACE FUNCTION _pprof.render_request(parameters jsonb, query text, since text, until text)
RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
DECLARE
    id text;
    matchers text;
BEGIN
    SELECT min(value) FILTER (WHERE is_id), string_agg(_pprof.matcher(name, operator, value), '') FILTER (WHERE NOT is_id)
    INTO id, matchers
    FROM _pprof.selector_matchers(nullif(parameters ->> query, '')),
         LATERAL (SELECT name = '__name__' AND operator = '=') AS t (is_id);
    IF id IS NULL THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('%s must start with a profile type id', query),
            HINT = 'A query looks like process_cpu:cpu:nanoseconds:cpu:nanoseconds{service_name="api"}.';
    END IF;
    RETURN jsonb_build_object(
        'profileTypeID', id, 'labelSelector', '{' || matchers || '}',
        'start', _pprof.querier_ms(_pprof.pyroscope_time(parameters ->> since, now())),
        'end', _pprof.querier_ms(_pprof.pyroscope_time(parameters ->> until, now())),
        'maxNodes', coalesce(nullif(_pprof.querier_number(parameters, 'maxNodes'), 0),
                             _pprof.querier_number(parameters, 'max-nodes')));
END
$$;

-- The round number of seconds that comes nearest to 1,500 steps.
CREATE OR REPLACE FUNCTION _pprof.render_step(span tstzrange) RETURNS bigint
LANGUAGE sql IMMUTABLE
RETURN (SELECT step
        FROM unnest('{15, 20, 30, 60, 120, 300, 600, 900, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400,
                      604800, 2592000, 31536000}'::bigint[]) AS step
        ORDER BY abs(step - extract(epoch FROM upper(span) - lower(span)) / 1500), step LIMIT 1);

-- A value for every step from the round time before the start, and so none for the last point.
CREATE OR REPLACE FUNCTION _pprof.render_timeline(span tstzrange, step bigint, times bigint[], amounts bigint[])
RETURNS jsonb
LANGUAGE sql STABLE
RETURN jsonb_build_object(
    'startTime', _pprof.querier_ms(lower(span)) / 1000 / step * step, 'durationDelta', step,
    'samples', ARRAY(
        SELECT greatest(sum(value), 0)
        FROM generate_series(_pprof.querier_ms(lower(span)) / 1000 / step,
                             _pprof.querier_ms(upper(span)) / 1000 / step - 1) AS place
             LEFT JOIN unnest(times, amounts) AS p (at, value) ON at / 1000 / step = place
        GROUP BY place ORDER BY place));

CREATE OR REPLACE FUNCTION _pprof.render_timelines(store name, request jsonb, label text) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
DECLARE
    span tstzrange := _pprof.querier_span(request);
    step bigint := _pprof.render_step(span);
BEGIN
    RETURN (
        WITH points AS (
            SELECT labels, (date_part('epoch', unnest(times)) * 1000)::bigint AS at, unnest(amounts) AS value
            FROM _pprof.querier_points(
                store, request || jsonb_build_object('step', step, 'groupBy', array_remove(ARRAY[label], NULL)))),
        groups AS (
            SELECT coalesce(labels ->> label, '*') AS name,
                   _pprof.render_timeline(span, step, array_agg(at), array_agg(value)) AS timeline
            FROM points WHERE label IS NOT NULL GROUP BY 1)
        SELECT jsonb_build_object('timeline', _pprof.render_timeline(span, step, array_agg(at), array_agg(value)),
                                  'groups', (SELECT jsonb_object_agg(name, timeline) FROM groups))
        FROM points);
END
$$;

CREATE OR REPLACE FUNCTION _pprof.render_reply(graph jsonb, type _pprof.profile_type, more jsonb) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN more || jsonb_build_object(
        'version', 1,
        'flamebearer', jsonb_build_object('names', graph -> 'names', 'levels', graph -> 'levels',
                                          'numTicks', graph -> 'total', 'maxSelf', graph -> 'maxSelf'),
        'metadata', jsonb_build_object(
            'format', CASE WHEN graph ? 'leftTicks' THEN 'double' ELSE 'single' END,
            'spyName', '', 'name', type.sample_type,
            'sampleRate', CASE type.sample_type WHEN 'cpu' THEN coalesce(_pprof.unit_factor('seconds', type.unit), 1000000000)
                                                ELSE 100 END,
            'units', CASE WHEN type.sample_type = 'cpu' THEN 'samples'
                          WHEN type.sample_type IN ('samples', 'goroutine', 'alloc_objects', 'inuse_objects')
                          THEN 'objects' ELSE type.unit END));
END
$$;

CREATE OR REPLACE FUNCTION _pprof.render(store name, parameters jsonb) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
DECLARE
    request jsonb := _pprof.render_request(parameters, 'query', 'from', 'until');
BEGIN
    IF parameters ->> 'format' = 'dot' THEN
        RAISE feature_not_supported USING MESSAGE = 'the format DOT is not supported';
    END IF;
    IF parameters ->> 'aggregation' = 'avg' THEN
        PERFORM _pprof.querier_check_built(store, 'SelectSeries', request || '{"aggregation": 1}');
    END IF;
    RETURN _pprof.render_reply((_pprof.querier_graph(store, ARRAY[request], 'bare')).json,
                               _pprof.querier_type(request ->> 'profileTypeID'),
                               _pprof.render_timelines(store, request, nullif(parameters ->> 'groupBy', '')));
END
$$;

CREATE OR REPLACE FUNCTION _pprof.render_diff(store name, parameters jsonb) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
DECLARE
    base jsonb := _pprof.render_request(parameters, 'leftQuery', 'leftFrom', 'leftUntil');
    other jsonb := _pprof.render_request(parameters, 'rightQuery', 'rightFrom', 'rightUntil');
    type _pprof.profile_type := _pprof.querier_type(base ->> 'profileTypeID');
    graph jsonb;
BEGIN
    IF type <> _pprof.querier_type(other ->> 'profileTypeID') THEN
        RAISE invalid_parameter_value USING MESSAGE = 'leftQuery and rightQuery must be of one profile type';
    END IF;
    graph := (_pprof.querier_graph(store, ARRAY[base, other], 'bare')).json;
    RETURN _pprof.render_reply(graph, type, jsonb_build_object(
        'timeline', NULL, 'groups', NULL, 'leftTicks', graph -> 'leftTicks', 'rightTicks', graph -> 'rightTicks'));
END
$$;

-- As in a query of render, the type id stands in the place of __name__.
CREATE OR REPLACE FUNCTION _pprof.render_label_values(store name, parameters jsonb) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF coalesce(parameters ->> 'label', '') = '' THEN
        RAISE invalid_parameter_value USING MESSAGE = 'label is required';
    END IF;
    RETURN _pprof.querier_label_values(store, jsonb_build_object(
        'name', CASE parameters ->> 'label' WHEN '__name__' THEN '__profile_type__' ELSE parameters ->> 'label' END,
        'matchers', ARRAY(
            SELECT '{' || _pprof.matcher(CASE name WHEN '__name__' THEN '__profile_type__' ELSE name END, operator, value) || '}'
            FROM _pprof.selector_matchers(nullif(parameters ->> 'query', ''))),
        'start', _pprof.querier_ms(_pprof.pyroscope_time(parameters ->> 'from', now())),
        'end', _pprof.querier_ms(_pprof.pyroscope_time(parameters ->> 'until', now())))) -> 'names';
END
$$;

-- pgpprof serve calls this, and so is spared turning a flame graph or a timeline from JSON into protobuf.
-- Planning a statement takes longer than most of these take to run, so each is planned once.  That is also why
-- a function that cannot be inlined is in PL/pgSQL: LANGUAGE sql would plan it at every call.
CREATE OR REPLACE FUNCTION _pprof.querier_reply(method text, request jsonb, store name, takes_protobuf boolean)
RETURNS _pprof.reply
LANGUAGE plpgsql STABLE COST 500000 SET search_path = pg_catalog, pg_temp SET jit = off
SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    form text := CASE WHEN takes_protobuf THEN 'protobuf' ELSE 'json' END;
    reply _pprof.reply;
BEGIN
    PERFORM _pprof.enter(store);
    IF jsonb_typeof(request) IS DISTINCT FROM 'object' THEN
        RAISE invalid_parameter_value USING MESSAGE = 'request must be a JSON object';
    END IF;
    IF method = 'Diff' THEN
        PERFORM _pprof.querier_check_built(store, method, request -> side) FROM unnest('{left,right}'::text[]) AS side;
    ELSIF method NOT IN ('render', 'render-diff', 'label-values') THEN
        PERFORM _pprof.querier_check_built(store, method, request);
    END IF;
    CASE method
    WHEN 'GetProfileStats' THEN reply.json := _pprof.querier_stats(store);
    WHEN 'ProfileTypes' THEN reply.json := _pprof.querier_profile_types(store, request);
    WHEN 'LabelNames' THEN reply.json := _pprof.querier_label_names(store, request);
    WHEN 'LabelValues' THEN reply.json := _pprof.querier_label_values(store, request);
    WHEN 'Series' THEN reply.json := _pprof.querier_series(store, request);
    WHEN 'SelectSeries' THEN reply := _pprof.querier_select_series(store, request, takes_protobuf);
    WHEN 'SelectHeatmap' THEN reply.json := _pprof.querier_heatmap(store, request);
    WHEN 'SelectMergeStacktraces' THEN reply := _pprof.querier_stacktraces(store, request, form);
    WHEN 'SelectMergeSpanProfile' THEN reply := _pprof.querier_span_profile(store, request, form);
    WHEN 'SelectMergeProfile' THEN reply.json := _pprof.querier_profile(store, request);
    WHEN 'Diff' THEN reply := _pprof.querier_graph(store, ARRAY[request -> 'left', request -> 'right'], form);
    WHEN 'render' THEN reply.json := _pprof.render(store, request);
    WHEN 'render-diff' THEN reply.json := _pprof.render_diff(store, request);
    WHEN 'label-values' THEN reply.json := _pprof.render_label_values(store, request);
    WHEN 'AnalyzeQuery' THEN
        RAISE feature_not_supported USING MESSAGE = format('the method %s is not supported', method);
    ELSE
        RAISE invalid_parameter_value USING
            MESSAGE = format('unknown method %s', coalesce(to_json(left(method, 40)), 'null')),
            HINT = 'Name a method of Pyroscope''s QuerierService, such as SelectSeries, or render or render-diff.';
    END CASE;
    RETURN reply;
END
$$;

CREATE OR REPLACE FUNCTION pprof_pyroscope_query(
    method text, request jsonb DEFAULT '{}', store name DEFAULT 'profiles')
RETURNS jsonb
LANGUAGE plpgsql STABLE COST 500000 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
BEGIN
    RETURN (_pprof.querier_reply(method, request, store, false)).json;
END
$$;
COMMENT ON FUNCTION pprof_pyroscope_query(text, jsonb, name) IS 'answers a call of Pyroscope''s query API';
