
-- The store: label names and values, for pickers

-- Raw rows answer for a label that the rollups have lost, for as long as they are there.  An unbounded label, like a
-- span label, has no values to pick from.
CREATE OR REPLACE FUNCTION _pprof.picker_plan(store name, selector text, asked tstzrange, wanted text)
RETURNS _pprof.plan
LANGUAGE plpgsql STABLE AS $$
DECLARE
    matching record := _pprof.series_matching(store, selector, asked);
    plan _pprof.plan := _pprof.plan_of_series(selector, asked, matching.series_ids, matching.source_ids,
                                              _pprof.horizons_in(store, selector, asked));
BEGIN
    IF wanted = '__owner__' THEN
        RETURN plan;
    END IF;
    plan.series_ids := _pprof.series_keeping(store, plan.series_ids, wanted);
    RETURN _pprof.choose_levels(store, plan, NULL,
                                CASE WHEN NOT _pprof.is_built_in_span_label(wanted)
                                          AND wanted <> ALL (_pprof.span_labels(store)) THEN ARRAY[wanted] END);
END
$$;

CREATE OR REPLACE FUNCTION _pprof.own_picks(store name, plan _pprof.plan, wanted text) RETURNS SETOF text
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF wanted = '__owner__' THEN
        RETURN QUERY SELECT unnest(_pprof.owners_of(store, _pprof.labels_of_series(store, plan.series_ids)));
    ELSE
        RETURN QUERY SELECT * FROM _pprof.picks_of(store, plan, wanted);
    END IF;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.picks_part(store name, member integer, question _pprof.question, wanted text)
RETURNS SETOF text
LANGUAGE pprof_store_sql STABLE SET jit = off AS $$
    SELECT DISTINCT *
    FROM _pprof.own_picks(store, _pprof.picker_plan(store, question.selector, question.asked, wanted), wanted)
$$;

-- A label's values, or for NULL the labels' names.
CREATE OR REPLACE FUNCTION _pprof.picks(store name, selector text, since timestamptz, until timestamptz, wanted text)
RETURNS SETOF text
LANGUAGE plpgsql STABLE AS $$
DECLARE
    asked tstzrange;
    plan _pprof.plan;
BEGIN
    PERFORM _pprof.enter(store);
    asked := _pprof.range_of(since, until);
    plan := _pprof.with_members(store, _pprof.picker_plan(store, selector, asked, wanted), selector, asked);
    RETURN QUERY
    SELECT pick COLLATE "C" FROM _pprof.own_picks(store, plan, wanted) AS pick
    UNION
    SELECT pick FROM unnest(plan.members) AS member, _pprof.picks_part(store, member, plan.question, wanted) AS pick
    ORDER BY 1;
    IF NOT FOUND AND wanted IS DISTINCT FROM '__owner__' THEN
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
