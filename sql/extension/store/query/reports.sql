
-- The store: reports that add up only one sample type, and store no profile in between

-- The one column that a report is about, as its request's default; none if there are no rows.
CREATE OR REPLACE FUNCTION _pprof.one_column(store name, shapes _pprof.shape[], sample_type text)
RETURNS _pprof.result_column[]
LANGUAGE sql STABLE
RETURN ARRAY(SELECT (name, unit, is_gauge, true)::_pprof.result_column
             FROM unnest(_pprof.columns_named(_pprof.columns_of(store, shapes), sample_type))
             ORDER BY is_default DESC LIMIT 1);

-- The same, with the shapes that it is for.  Where types are grouped apart, each has its own default.
CREATE OR REPLACE FUNCTION _pprof.column_of_each_type(
    store name, shapes _pprof.shape[], sample_type text, group_by text[])
RETURNS TABLE (own_shapes _pprof.shape[], wanted _pprof.result_column)
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT array_agg(s), (_pprof.one_column(store, array_agg(s), sample_type))[1] FROM unnest(shapes) AS s
    GROUP BY CASE WHEN sample_type IS NULL AND '__name__' = ANY (group_by) THEN _pprof.one_name(s.type) END
    ORDER BY min(s.type COLLATE "C");
END;

CREATE OR REPLACE FUNCTION _pprof.report_request(
    store name, selector text, since timestamptz, until timestamptz, sample_type text)
RETURNS _pprof.request
LANGUAGE sql STABLE
RETURN (SELECT _pprof.request_for(plan, shapes, _pprof.one_column(store, shapes, sample_type), true)
        FROM _pprof.survey(store, selector, since, until, is_report => true));

CREATE OR REPLACE FUNCTION pprof_query_flamegraph(
    selector text, since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL,
    sample_type text DEFAULT NULL, max_nodes integer DEFAULT 8192, store name DEFAULT 'profiles')
RETURNS TABLE (level integer, value bigint, self bigint, label text)
LANGUAGE sql STABLE COST 500000 ROWS 200 SET search_path = pg_catalog, pg_temp SET jit = off
BEGIN ATOMIC
    SELECT level, value, self, label
    FROM _pprof.flamegraph_of(store, _pprof.report_request(store, selector, since, until, sample_type),
                              NULL, max_nodes);
END;
COMMENT ON FUNCTION pprof_query_flamegraph(text, timestamptz, timestamptz, text, integer, name) IS
    'pprof_flamegraph of pprof_query_tree';

CREATE OR REPLACE FUNCTION pprof_query_flamegraph_diff(
    base_selector text, base_since timestamptz, base_until timestamptz, other_selector text,
    other_since timestamptz, other_until timestamptz, sample_type text DEFAULT NULL,
    max_nodes integer DEFAULT 8192, store name DEFAULT 'profiles')
RETURNS TABLE (
    level integer, value bigint, self bigint, label text, "valueRight" bigint, "selfRight" bigint)
LANGUAGE plpgsql STABLE COST 1000000 ROWS 200 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    base record := _pprof.survey(store, base_selector, base_since, base_until, is_report => true);
    other record := _pprof.survey(store, other_selector, other_since, other_until, is_report => true);
    others_default _pprof.result_column := (_pprof.one_column(store, other.shapes, NULL))[1];
    columns _pprof.result_column[] := _pprof.one_column(
        store, base.shapes || other.shapes,
        coalesce(sample_type, others_default.name || ':' || others_default.unit));
BEGIN
    RETURN QUERY SELECT * FROM _pprof.flamegraph_of(
        store, _pprof.request_for(base.plan, base.shapes, columns, true),
        _pprof.request_for(other.plan, other.shapes, columns, true), max_nodes);
END
$$;
COMMENT ON FUNCTION pprof_query_flamegraph_diff(
    text, timestamptz, timestamptz, text, timestamptz, timestamptz, text, integer, name) IS
    'pprof_flamegraph_diff of two calls of pprof_query_tree';

-- The tree of names will do for functions, unless one goes by its address: a merge moves those.
CREATE OR REPLACE FUNCTION pprof_query_top(
    selector text, since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL,
    sample_type text DEFAULT NULL, granularity text DEFAULT 'functions', store name DEFAULT 'profiles')
RETURNS TABLE (
    name text, file text, line bigint, flat bigint, flat_pct float8, cum bigint, cum_pct float8)
LANGUAGE plpgsql STABLE COST 500000 ROWS 200 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    request _pprof.request := _pprof.report_request(store, selector, since, until, sample_type);
BEGIN
    PERFORM _pprof.check_granularity(granularity);
    IF granularity = 'own' THEN
        RETURN QUERY SELECT * FROM @extschema@.pprof_top(_pprof.attributed_sum(store, request));
        RETURN;
    ELSIF granularity = 'functions' THEN
        RETURN QUERY WITH top AS (SELECT * FROM _pprof.top_of(store, request, granularity))
        SELECT * FROM top WHERE NOT EXISTS (SELECT FROM top t WHERE starts_with(t.name, '0x'));
    END IF;
    IF NOT FOUND OR granularity IS DISTINCT FROM 'functions' THEN
        request.by_names := false;
        request.keep_labels := '{}';
        RETURN QUERY SELECT * FROM _pprof.top_of(store, request, granularity);
    END IF;
END
$$;
COMMENT ON FUNCTION pprof_query_top(text, timestamptz, timestamptz, text, text, name) IS
    'pprof_top of pprof_query';
