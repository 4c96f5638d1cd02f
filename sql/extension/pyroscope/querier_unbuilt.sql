
-- Pyroscope's queries: refusing the fields that are not built, where to skip one would change the answer

-- A key of an object that is not known, and says something.
CREATE OR REPLACE FUNCTION _pprof.querier_other_key(object jsonb, known text[], pattern text) RETURNS text
LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    IF jsonb_typeof(object) IS DISTINCT FROM 'object' THEN
        RETURN NULL;
    END IF;
    RETURN (SELECT min(key) FROM jsonb_each(object)
            WHERE key <> ALL (known) AND key ~* pattern AND value NOT IN ('null', '""', '[]', '{}', '"{}"'));
END
$$;

-- Later releases of the protocol add fields.  Those that pick samples are known by their place or name.
-- A name with "_" is the other spelling of a field.
CREATE OR REPLACE FUNCTION _pprof.querier_unbuilt(store name, method text, request jsonb) RETURNS text
LANGUAGE sql STABLE
RETURN coalesce(
    _pprof.querier_other_key(
        request,
        CASE WHEN method = 'SelectSeries' THEN '{labelSelector,stackTraceSelector}'
             WHEN method = 'SelectHeatmap' THEN '{labelSelector}'
             WHEN method IN ('GetProfileStats', 'ProfileTypes', 'LabelNames', 'LabelValues', 'Series') THEN '{}'
             ELSE '{labelSelector,stackTraceSelector,spanSelector,traceIdSelector,profileIdSelector}' END::text[],
        '_|filter|selector'),
    'stackTraceSelector.' || _pprof.querier_other_key(
        request -> 'stackTraceSelector',
        CASE WHEN method = 'SelectSeries' THEN '{frameFilter}'
             WHEN method = 'SelectMergeProfile'
                  OR method = 'SelectMergeStacktraces' AND request ->> 'format' IN ('4', 'PROFILE_FORMAT_PPROF')
             THEN '{callSite,frameFilter,goPgo}' ELSE '{callSite,frameFilter}' END::text[], ''),
    'stackTraceSelector.frameFilter.' || _pprof.querier_other_key(
        request #> '{stackTraceSelector,frameFilter}',
        '{includeFunctionNames,excludeFunctionNames,includeFunctionNameRegexes,excludeFunctionNameRegexes}', ''),
    CASE WHEN method <> 'SelectSeries' THEN NULL
         WHEN coalesce(request ->> 'aggregation', '0') IN ('0', 'TIME_SERIES_AGGREGATION_TYPE_SUM') THEN NULL
         WHEN NOT _pprof.is_gauge(store, (_pprof.querier_type(request ->> 'profileTypeID')).sample_type)
         THEN 'aggregation' END);

CREATE OR REPLACE FUNCTION _pprof.querier_check_built(store name, method text, request jsonb) RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    field text := _pprof.querier_unbuilt(store, method, request);
BEGIN
    IF field IS NOT NULL THEN
        RAISE feature_not_supported USING
            MESSAGE = format('%s is not supported', left(field, 80)),
            HINT = CASE WHEN field = 'aggregation' THEN 'Counters are summed; only gauges are averaged.'
                        WHEN strpos(field, '_') > 0 THEN 'Fields are spelled as in labelSelector.'
                        ELSE format('Without it, %s would answer another question.', method) END;
    END IF;
END
$$;
