
-- The store: label names and values, for pickers

-- The labels of the rows that may match.  Raw rows answer for a wanted one that the rollups have
-- lost, for as long as they are there.
CREATE OR REPLACE FUNCTION _pprof.label_pairs(
    store name, selector text, since timestamptz, until timestamptz, wanted text)
RETURNS TABLE (name text, value text)
LANGUAGE plpgsql STABLE AS $$
DECLARE
    plan _pprof.plan;
BEGIN
    PERFORM _pprof.enter(store);
    plan := _pprof.make_plan(store, selector, _pprof.range_of(since, until), NULL,
                             CASE WHEN NOT _pprof.is_built_in_span_label(wanted)
                                       AND wanted <> ALL (_pprof.span_labels(store)) THEN ARRAY[wanted] END);
    RETURN QUERY
    SELECT key, jsonb_array_elements_text(CASE WHEN of_series THEN jsonb_build_array(e.value) ELSE e.value END)
    FROM _pprof.labels_of(store, plan), jsonb_each(labels) AS e;
END
$$;

CREATE OR REPLACE FUNCTION pprof_label_names(
    selector text DEFAULT '{}', since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL,
    store name DEFAULT 'profiles')
RETURNS SETOF text
LANGUAGE sql STABLE COST 100000 ROWS 10 SET search_path = pg_catalog, pg_temp SET jit = off
BEGIN ATOMIC
    SELECT p.name FROM _pprof.label_pairs(store, selector, since, until, NULL) AS p
    GROUP BY p.name ORDER BY p.name COLLATE "C";
END;
COMMENT ON FUNCTION pprof_label_names(text, timestamptz, timestamptz, name) IS
    'the names of the labels in a range, for a picker';

CREATE OR REPLACE FUNCTION pprof_label_values(
    name text, selector text DEFAULT '{}', since timestamptz DEFAULT NULL,
    until timestamptz DEFAULT NULL, store name DEFAULT 'profiles')
RETURNS SETOF text
LANGUAGE sql STABLE COST 100000 ROWS 50 SET search_path = pg_catalog, pg_temp SET jit = off
BEGIN ATOMIC
    SELECT p.value
    FROM _pprof.label_pairs(store, selector, since, until, pprof_label_values.name) AS p
    WHERE p.name = pprof_label_values.name GROUP BY p.value ORDER BY p.value COLLATE "C";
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
    FROM _pprof.survey(store, selector, since, until), unnest(_pprof.columns_of(store, shapes)) AS c,
         _pprof.unit_base(c.unit) AS base;
END;
COMMENT ON FUNCTION pprof_sample_types(text, timestamptz, timestamptz, name) IS
    'the sample types that a query would give, for a picker';
