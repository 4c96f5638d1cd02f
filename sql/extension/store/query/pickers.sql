
-- The store: label names and values, for pickers

-- A label's values, or for NULL the labels' names.  Raw rows answer for one that the rollups have lost,
-- for as long as they are there.  An unbounded label, like a span label, has no values to pick from.
CREATE OR REPLACE FUNCTION _pprof.picks(store name, selector text, since timestamptz, until timestamptz, wanted text)
RETURNS SETOF text
LANGUAGE plpgsql STABLE AS $$
DECLARE
    plan _pprof.plan;
BEGIN
    PERFORM _pprof.enter(store);
    SELECT (_pprof.plan_of_series(selector, asked, series_ids, source_ids, horizons)).* INTO plan
    FROM _pprof.range_of(since, until) AS asked, _pprof.series_matching(store, selector, asked),
         _pprof.horizons_in(store, selector, asked) AS horizons;
    IF wanted = '__owner__' THEN
        RETURN QUERY
        SELECT owner FROM unnest(_pprof.owners_of(store, _pprof.labels_of_series(store, plan.series_ids))) AS owner
        ORDER BY owner COLLATE "C";
        RETURN;
    END IF;
    plan.series_ids := _pprof.series_keeping(store, plan.series_ids, wanted);
    plan := _pprof.choose_levels(store, plan, NULL,
                                 CASE WHEN NOT _pprof.is_built_in_span_label(wanted)
                                           AND wanted <> ALL (_pprof.span_labels(store)) THEN ARRAY[wanted] END);
    RETURN QUERY SELECT DISTINCT pick COLLATE "C" FROM _pprof.picks_of(store, plan, wanted) AS pick ORDER BY 1;
    IF NOT FOUND THEN
        PERFORM _pprof.note_selector(store, plan), _pprof.note_label(store, plan, wanted);
    END IF;
END
$$;

CREATE OR REPLACE FUNCTION pprof_label_names(
    selector text DEFAULT '{}', since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL,
    store name DEFAULT 'profiles')
RETURNS SETOF text
LANGUAGE sql STABLE COST 100000 ROWS 10 SET search_path = pg_catalog, pg_temp SET jit = off
BEGIN ATOMIC
    SELECT * FROM _pprof.picks(store, selector, since, until, NULL);
END;
COMMENT ON FUNCTION pprof_label_names(text, timestamptz, timestamptz, name) IS
    'the names of the labels in a range, for a picker';

CREATE OR REPLACE FUNCTION pprof_label_values(
    name text, selector text DEFAULT '{}', since timestamptz DEFAULT NULL,
    until timestamptz DEFAULT NULL, store name DEFAULT 'profiles')
RETURNS SETOF text
LANGUAGE sql STABLE COST 100000 ROWS 50 SET search_path = pg_catalog, pg_temp SET jit = off
BEGIN ATOMIC
    SELECT * FROM _pprof.picks(store, selector, since, until, name) WHERE name IS NOT NULL;
END;
COMMENT ON FUNCTION pprof_label_values(text, text, timestamptz, timestamptz, name) IS
    'the values of a label in a range, for a picker';

CREATE OR REPLACE FUNCTION pprof_sample_types(
    selector text, since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL,
    store name DEFAULT 'profiles')
RETURNS TABLE (
    sample_type text, unit text, base_unit text, base_factor bigint, is_gauge boolean, is_default boolean)
LANGUAGE sql STABLE COST 100000 ROWS 4 SET search_path = pg_catalog, pg_temp SET jit = off
BEGIN ATOMIC
    SELECT c.name, c.unit, base, _pprof.unit_factor(c.unit, base), c.is_gauge, c.is_default
    FROM _pprof.survey(store, selector, since, until, is_report => true),
         unnest(_pprof.columns_of(store, shapes)) AS c,
         _pprof.unit_base(c.unit) AS base;
END;
COMMENT ON FUNCTION pprof_sample_types(text, timestamptz, timestamptz, name) IS
    'the sample types that a query would give, for a picker';
