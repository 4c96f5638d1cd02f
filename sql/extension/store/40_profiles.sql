
-- The store: the profile of a selector and a range

-- For each source, what to multiply each column by so that its gauges add up to their mean.
CREATE OR REPLACE FUNCTION _pprof.gauge_weights(
    store name, plan _pprof.plan, shapes _pprof.shape[], columns _pprof.result_column[])
RETURNS TABLE (source_id bigint, weights float8[], span tstzrange)
LANGUAGE pprof_store_sql STABLE AS $$
    WITH visits AS MATERIALIZED (
        SELECT * FROM _pprof.visits(store, plan, NULL)
        WHERE source_id IN (SELECT source_id FROM unnest(shapes))),
    shares AS MATERIALIZED (
        SELECT place, s.source_id, s.share
        FROM generate_subscripts(columns, 1) AS place,
             _pprof.shares(
                 CASE WHEN (columns[place]).is_gauge
                      THEN (SELECT _pprof.presence_around(store, plan)) END,
                 ARRAY(SELECT (source_id, lower(during), upper(during))::_pprof.visit FROM visits
                       WHERE source_id IN (SELECT _pprof.sources_having(columns[place], shapes))),
                 false) AS s)
    SELECT source_id, array_agg(coalesce(share / snapshots::float8, 0) ORDER BY place), span
    FROM visits CROSS JOIN generate_subscripts(columns, 1) AS place
         LEFT JOIN shares USING (source_id, place)
    GROUP BY source_id, span
$$;

CREATE OR REPLACE FUNCTION _pprof.blend_rows(
    store name, plan _pprof.plan, shapes _pprof.shape[], columns _pprof.result_column[],
    by_names boolean, since timestamptz, until timestamptz)
RETURNS pprof
LANGUAGE pprof_store_sql STABLE AS $$
    WITH weighed AS MATERIALIZED (SELECT * FROM _pprof.gauge_weights(store, plan, shapes, columns))
    SELECT _pprof.blend(
        _pprof.matching(plan.selector, profile, labels, all_match), weights, columns, by_names,
        CASE WHEN isfinite(since) THEN since ELSE (SELECT min(lower(span)) FROM weighed) END,
        CASE WHEN isfinite(until) THEN until ELSE (SELECT max(upper(span)) FROM weighed) END)
    FROM _pprof.rows(store, plan) JOIN weighed USING (source_id)
$$;

CREATE OR REPLACE FUNCTION _pprof.query(
    store name, selector text, since timestamptz, until timestamptz, by_names boolean)
RETURNS pprof
LANGUAGE plpgsql STABLE AS $$
DECLARE
    plan _pprof.plan;
    shapes _pprof.shape[];
    columns _pprof.result_column[];
BEGIN
    PERFORM _pprof.enter(store);
    plan := _pprof.make_plan(store, selector, _pprof.range_of(since, until));
    shapes := _pprof.shapes(store, plan);
    PERFORM _pprof.check_one_type(selector, shapes);
    columns := _pprof.columns_that_fit(_pprof.columns_of(store, shapes), shapes);
    RETURN CASE WHEN columns <> '{}'
                THEN _pprof.blend_rows(store, plan, shapes, columns, by_names, since, until) END;
END
$$;

CREATE OR REPLACE FUNCTION pprof_query(
    selector text, since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL,
    store name DEFAULT 'profiles')
RETURNS pprof
LANGUAGE sql STABLE COST 1000000 SET search_path = pg_catalog, pg_temp SET jit = off
RETURN _pprof.query(store, selector, since, until, by_names => false);
COMMENT ON FUNCTION pprof_query(text, timestamptz, timestamptz, name) IS
    'the merged profile of a selector and a time range';

CREATE OR REPLACE FUNCTION pprof_query_tree(
    selector text, since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL,
    store name DEFAULT 'profiles')
RETURNS pprof
LANGUAGE sql STABLE COST 500000 SET search_path = pg_catalog, pg_temp SET jit = off
RETURN _pprof.query(store, selector, since, until, by_names => true);
COMMENT ON FUNCTION pprof_query_tree(text, timestamptz, timestamptz, name) IS
    'pprof_query by function names alone';
