
-- The store: the profile of a selector and a range

-- For each source, 1 for each gauge that it has.
CREATE OR REPLACE FUNCTION _pprof.gauge_weights(shapes _pprof.shape[], columns _pprof.result_column[])
RETURNS _pprof.source_weights[]
LANGUAGE sql IMMUTABLE
RETURN ARRAY(
    SELECT (source_id, array_agg((having_it.id IS NOT NULL)::integer ORDER BY place))::_pprof.source_weights
    FROM (SELECT DISTINCT source_id FROM unnest(shapes)) AS s CROSS JOIN generate_subscripts(columns, 1) AS place
         LEFT JOIN (SELECT place, _pprof.sources_having(columns[place], shapes)
                    FROM generate_subscripts(columns, 1) AS place WHERE (columns[place]).is_gauge
                   ) AS having_it (its_place, id) ON (its_place, id) = (place, source_id)
    GROUP BY source_id ORDER BY source_id);

-- Without those of neighbours alone, unless they have a gauge.
CREATE OR REPLACE FUNCTION _pprof.shapes_that_count(store name, shapes _pprof.shape[]) RETURNS _pprof.shape[]
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN ARRAY(SELECT s FROM unnest(shapes) AS s
                 WHERE snapshots > 0 OR EXISTS (SELECT FROM unnest(sample_types) AS name
                                                WHERE _pprof.is_gauge(store, name)));
END
$$;

-- Plans a question, and finds the sample types of the rows that answer it.
CREATE OR REPLACE FUNCTION _pprof.survey(
    store name, selector text, since timestamptz, until timestamptz, is_report boolean, OUT plan _pprof.plan,
    OUT shapes _pprof.shape[])
LANGUAGE plpgsql STABLE AS $$
DECLARE
    found record;
BEGIN
    PERFORM _pprof.enter(store);
    found := _pprof.shaped_plan(store, _pprof.profile_plan(store, selector, _pprof.range_of(since, until)), is_report);
    plan := found.plan;
    shapes := _pprof.shapes_that_count(store, found.shapes);
    PERFORM _pprof.check_shapes(store, plan, shapes);
END
$$;

-- A request for some columns, with every label but no comment.
CREATE OR REPLACE FUNCTION _pprof.request_for(
    plan _pprof.plan, shapes _pprof.shape[], columns _pprof.result_column[], by_names boolean)
RETURNS _pprof.request
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF plan.members IS NOT NULL THEN
        plan.members := _pprof.members_among(ARRAY(SELECT source_id FROM unnest(shapes)));
    END IF;
    RETURN (plan, columns,
            CASE WHEN EXISTS (SELECT FROM unnest(columns) WHERE is_gauge)
                 THEN _pprof.gauge_weights(shapes, columns) ELSE '{}' END,
            true, by_names, NULL, NULL, false, NULL, NULL, false, NULL)::_pprof.request;
END
$$;

-- Of the sources that have some shapes: their first and last service, and if it is wanted, their time.
CREATE OR REPLACE FUNCTION _pprof.outline(store name, plan _pprof.plan, shapes _pprof.shape[], with_times boolean)
RETURNS TABLE (first_service text, last_service text, since timestamptz, until timestamptz)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT * FROM (SELECT min(service), max(service)
                   FROM ONLY @store@.series, coalesce(labels ->> 'service_name', '') AS service
                   WHERE id = ANY (plan.series_ids)
                     AND source_id IN (SELECT source_id FROM unnest(shapes))) AS services,
                  (SELECT min(starts_at), max(ends_at) FROM _pprof.history(store, plan)
                   WHERE with_times AND NOT is_context AND source_id IN (SELECT source_id FROM unnest(shapes))) AS times
    UNION ALL
    SELECT p.* FROM unnest(plan.members) AS member, _pprof.outline_part(store, member, plan.question, with_times) AS p
$$;

CREATE OR REPLACE FUNCTION _pprof.outline_part(store name, member integer, question _pprof.question, with_times boolean)
RETURNS TABLE (first_service text, last_service text, since timestamptz, until timestamptz)
LANGUAGE pprof_store_sql STABLE SET jit = off AS $$
    SELECT o.* FROM _pprof.survey_for(store, question),
                    _pprof.outline(store, plan, _pprof.shapes_that_count(store, shapes), with_times) AS o
$$;

-- A request for all the columns, timed as the range.  An open end is that of the data.
CREATE OR REPLACE FUNCTION _pprof.whole_request(
    store name, selector text, since timestamptz, until timestamptz, by_names boolean)
RETURNS _pprof.request
LANGUAGE plpgsql STABLE AS $$
DECLARE
    found record := _pprof.survey(store, selector, since, until, is_report => false);
    request _pprof.request := _pprof.request_for(
        found.plan, found.shapes,
        _pprof.columns_that_fit(_pprof.columns_of(store, found.shapes), found.shapes), by_names);
    is_open boolean := (isfinite(since) AND isfinite(until)) IS NOT TRUE;
BEGIN
    request.keeps_comments := true;
    IF is_open OR NOT by_names THEN
        SELECT CASE WHEN NOT by_names AND min(first_service) <> max(last_service) THEN '{service_name}'::text[] END,
               min(o.since), max(o.until)
        INTO request.series_labels, request.since, request.until
        FROM _pprof.outline(store, request.plan, found.shapes, is_open) AS o;
    END IF;
    request.since := CASE WHEN isfinite(since) THEN since ELSE request.since END;
    request.until := CASE WHEN isfinite(until) THEN until ELSE request.until END;
    RETURN request;
END
$$;

-- The sum of a request, with as much detail as a profile has room for.
CREATE OR REPLACE FUNCTION _pprof.sum_that_fits(
    store name, request _pprof.request, OUT profile pprof, OUT left_out text)
LANGUAGE plpgsql STABLE AS $$
DECLARE
    max_nodes integer;
    comments text;
    detail text;
    passed_limit text;
BEGIN
    LOOP
        BEGIN
            profile := CASE WHEN max_nodes IS NULL THEN _pprof.profile_of(store, request)
                            ELSE _pprof.compact_of(store, request, 'functions', '{}', max_nodes) END;
            left_out := nullif(concat_ws(' and ', comments, detail), '');
            RETURN;
        EXCEPTION WHEN program_limit_exceeded THEN
            GET STACKED DIAGNOSTICS passed_limit = CONSTRAINT_NAME;
            IF request.keeps_comments AND passed_limit = 'max_comments' THEN
                request.keeps_comments := false;
                comments := 'comments';
            ELSIF max_nodes < 1000 THEN
                RAISE;
            ELSIF request.by_names THEN
                max_nodes := coalesce(max_nodes / 100, 1000000);
                detail := format('all but the %s heaviest nodes of the tree of function names', max_nodes);
            ELSIF request.span_labels IS NULL THEN
                request.span_labels := _pprof.span_labels(store);
                detail := 'span labels';
            ELSIF request.keep_labels IS DISTINCT FROM '{}' THEN
                request.keep_labels := '{}';
                request.series_labels := NULL;
                detail := 'all labels';
            ELSE
                request.by_names := true;
                detail := 'labels, addresses, files and lines';
            END IF;
        END;
    END LOOP;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.answer(store name, request _pprof.request) RETURNS pprof
LANGUAGE plpgsql STABLE AS $$
DECLARE
    answer record := _pprof.sum_that_fits(store, request);
BEGIN
    IF answer.left_out IS NOT NULL THEN
        RAISE WARNING 'the result leaves out %', answer.left_out
        USING DETAIL = 'With them it would pass the limits of a profile. Its totals are exact.',
              HINT = 'Select less, or say what to keep with pprof_query_compact.';
    END IF;
    RETURN answer.profile;
END
$$;

CREATE OR REPLACE FUNCTION pprof_query(
    selector text, since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL,
    store name DEFAULT 'profiles')
RETURNS pprof
LANGUAGE sql STABLE COST 1000000 SET search_path = pg_catalog, pg_temp SET jit = off
RETURN _pprof.answer(store, _pprof.whole_request(store, selector, since, until, by_names => false));
COMMENT ON FUNCTION pprof_query(text, timestamptz, timestamptz, name) IS
    'the merged profile of a selector and a time range';

CREATE OR REPLACE FUNCTION pprof_query_tree(
    selector text, since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL,
    store name DEFAULT 'profiles')
RETURNS pprof
LANGUAGE sql STABLE COST 500000 SET search_path = pg_catalog, pg_temp SET jit = off
RETURN _pprof.answer(store, _pprof.whole_request(store, selector, since, until, by_names => true));
COMMENT ON FUNCTION pprof_query_tree(text, timestamptz, timestamptz, name) IS
    'pprof_query by function names alone';

CREATE OR REPLACE FUNCTION pprof_query_compact(
    selector text, since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL,
    granularity text DEFAULT 'functions', keep_labels text[] DEFAULT '{}',
    max_nodes integer DEFAULT NULL, store name DEFAULT 'profiles')
RETURNS pprof
LANGUAGE plpgsql STABLE COST 500000 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    request _pprof.request := _pprof.whole_request(store, selector, since, until, false);
BEGIN
    PERFORM _pprof.check_granularity(granularity);
    request.keep_labels := coalesce(keep_labels, '{}');
    request.series_labels := keep_labels;
    IF granularity = 'own' THEN
        RETURN @extschema@.pprof_compact(_pprof.attributed_sum(store, request), 'functions',
                                         request.keep_labels, max_nodes);
    END IF;
    RETURN _pprof.compact_of(store, request, granularity, keep_labels, max_nodes);
END
$$;
COMMENT ON FUNCTION pprof_query_compact(text, timestamptz, timestamptz, text, text[], integer, name) IS
    'pprof_compact of pprof_query, of any size';
