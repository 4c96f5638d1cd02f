
-- The store: changes and slowdowns
--
-- A top list of each side picks each group's candidates.  Only those are then followed through time.

CREATE TYPE _pprof.side_piece AS (
    source_id bigint, at timestamptz, snapshots bigint, weight float8, seconds float8, is_joint boolean);

-- One side of a comparison.  Its pieces are in the order of their sources, and its work is 0 if none is given.
-- The summed plan is the same with sums, or NULL.
CREATE TYPE _pprof.side AS (plan _pprof.plan, pieces _pprof.side_piece[], work float8, summed_plan _pprof.plan);

-- The whole has no name.  A sweep also gives what got cheaper, and leaves out a group that it cannot compare.
-- A group that did not change has one row, of only its labels.
CREATE OR REPLACE FUNCTION _pprof.changes_of(
    store name, base _pprof.side, other _pprof.side, wanted _pprof.result_column, group_by text[],
    min_change float8, false_alarm float8, is_sweep boolean)
RETURNS TABLE (
    labels jsonb, name text, called_from text, base_cost float8, other_cost float8, is_timed boolean,
    change_pct float8, score float8)
AS 'MODULE_PATHNAME', 'pprof_changes_of' LANGUAGE c STABLE STRICT;

CREATE OR REPLACE FUNCTION _pprof.joint_sources_among(store name, source_ids bigint[]) RETURNS SETOF bigint
LANGUAGE pprof_store_sql STABLE
AS 'SELECT id FROM @store@.sources WHERE id = ANY (source_ids) AND forgotten_labels IS NOT NULL';

-- The shapes are of both sides, since a source may have had nothing to report in one.  But a part of a distributed
-- store cannot tell what its sources reported to another, and so gives the pieces of them all.
CREATE OR REPLACE FUNCTION _pprof.side_of(
    store name, plan _pprof.plan, shapes _pprof.shape[], wanted _pprof.result_column, group_by text[], work float8,
    is_member boolean DEFAULT false)
RETURNS _pprof.side
LANGUAGE plpgsql STABLE AS $$
DECLARE
    having_it bigint[] := ARRAY(SELECT _pprof.sources_having(wanted, shapes));
    timed _pprof.plan := plan;
    summed _pprof.plan;
BEGIN
    plan.source_ids := ARRAY(SELECT unnest(having_it) INTERSECT SELECT unnest(plan.source_ids) ORDER BY 1);
    IF plan.members IS NOT NULL THEN
        -- Any member may have taken over a source of the store's own.
        plan.members := ARRAY(SELECT m FROM unnest(plan.members) AS m
                              WHERE -m = ANY (having_it) OR 0 < ANY (having_it));
        plan.question.types := ARRAY(SELECT DISTINCT type FROM unnest(shapes));
        plan.question.wanted := wanted;
    ELSIF NOT is_member THEN
        timed := plan;
    END IF;
    IF NOT wanted.is_gauge AND _pprof.are_alike(shapes) THEN
        summed := plan;
        summed.sums := _pprof.sums_for_groups(store, plan, group_by);
    END IF;
    RETURN (plan,
            ARRAY(SELECT (p.*,
                          source_id IN (SELECT _pprof.joint_sources_among(store, timed.source_ids)))::_pprof.side_piece
                  FROM _pprof.piece_times(store, timed) AS p
                  WHERE CASE WHEN wanted.is_gauge THEN weight ELSE snapshots END > 0 ORDER BY source_id),
            coalesce(work, 0), CASE WHEN summed.sums IS NOT NULL THEN summed END)::_pprof.side;
END
$$;

-- A member's parts of the two scans of a side: see src/store/query/slowdown_scan.c.
-- The question's other_labels are those to group by.

CREATE OR REPLACE FUNCTION _pprof.top_lists_of(
    store name, side _pprof.side, wanted _pprof.result_column, group_by text[])
RETURNS bytea
AS 'MODULE_PATHNAME', 'pprof_top_lists_of' LANGUAGE c STABLE STRICT;

CREATE OR REPLACE FUNCTION _pprof.block_sums_of(
    store name, plan _pprof.plan, wanted _pprof.result_column, group_by text[], task bytea)
RETURNS bytea
AS 'MODULE_PATHNAME', 'pprof_block_sums_of' LANGUAGE c STABLE STRICT;

-- Without the sources that are known to be of other types.
CREATE OR REPLACE FUNCTION _pprof.own_side(store name, question _pprof.question) RETURNS _pprof.side
LANGUAGE plpgsql STABLE AS $$
DECLARE
    whole _pprof.question := question;
    survey _pprof.survey;
    plan _pprof.plan;
    shapes _pprof.shape[];
BEGIN
    whole.types := NULL;
    survey := _pprof.survey_for(store, whole);
    plan := survey.plan;
    shapes := ARRAY(SELECT s FROM unnest(survey.shapes) AS s WHERE type = ANY (question.types));
    plan.source_ids := ARRAY(SELECT unnest(plan.source_ids) EXCEPT SELECT source_id FROM unnest(survey.shapes)
                             UNION SELECT source_id FROM unnest(shapes));
    RETURN _pprof.side_of(store, plan, shapes, question.wanted, question.other_labels, NULL, is_member => true);
END
$$;

CREATE OR REPLACE FUNCTION _pprof.top_lists_part(store name, member integer, question _pprof.question) RETURNS bytea
LANGUAGE pprof_store_sql STABLE SET jit = off SET plan_cache_mode = force_generic_plan
AS 'SELECT _pprof.top_lists_of(store, _pprof.own_side(store, question), question.wanted, question.other_labels)';

CREATE OR REPLACE FUNCTION _pprof.block_sums_part(store name, member integer, question _pprof.question, task bytea)
RETURNS bytea
LANGUAGE pprof_store_sql STABLE SET jit = off SET plan_cache_mode = force_generic_plan AS $$
    SELECT _pprof.block_sums_of(store, (_pprof.survey_for(store, question)).plan, question.wanted,
                                question.other_labels, task)
$$;

-- These two are for C.  A plan that it was handed may have no question, and so get no part.
CREATE OR REPLACE FUNCTION _pprof.ask_for_top_lists(store name, number integer, plan _pprof.plan) RETURNS bytea
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN coalesce(_pprof.top_lists_part(store, number, plan.question), '');
END
$$;

CREATE OR REPLACE FUNCTION _pprof.ask_for_block_sums(store name, number integer, plan _pprof.plan, task bytea)
RETURNS bytea
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN coalesce(_pprof.block_sums_part(store, number, plan.question, task), '');
END
$$;

-- plan_side, as more of the base's question, so that a member reads both sides in one snapshot.
CREATE OR REPLACE FUNCTION _pprof.plan_other_side(
    store name, base _pprof.question, selector text, range tstzrange, OUT plan _pprof.plan, OUT shapes _pprof.shape[])
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF isempty(range) IS NOT FALSE THEN
        RAISE invalid_parameter_value USING MESSAGE = 'the other range is null or empty';
    END IF;
    plan := _pprof.make_plan(store, selector, other_labels => base.other_labels, finest => true,
                             asked => _pprof.range_of(lower(range) + interval '1 us' * (NOT lower_inc(range))::integer,
                                                      upper(range) + interval '1 us' * upper_inc(range)::integer));
    plan.question.asked_at := base.asked_at;
    shapes := _pprof.shapes(store, plan);
    PERFORM _pprof.check_shapes(store, plan, shapes, base.other_labels);
END
$$;

CREATE OR REPLACE FUNCTION _pprof.check_slowdown_arguments(
    min_change float8, base_work float8, other_work float8)
RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF (min_change >= 0 AND min_change < 'infinity') IS NOT TRUE THEN
        RAISE invalid_parameter_value USING MESSAGE = format(
            'min_change must be a percentage of 0 or more, not %s', coalesce(min_change::text, 'null'));
    ELSIF (base_work IS NULL) <> (other_work IS NULL) THEN
        RAISE invalid_parameter_value USING MESSAGE = 'base_work and other_work must be given together';
    ELSIF base_work NOT BETWEEN 1e-30 AND 1e30 OR other_work NOT BETWEEN 1e-30 AND 1e30 THEN
        RAISE invalid_parameter_value USING MESSAGE = format(
            'base_work and other_work must be between 1e-30 and 1e30, not %s and %s', base_work, other_work);
    END IF;
END
$$;

-- The defaults are those of pprof_slowdowns.
CREATE OR REPLACE FUNCTION _pprof.changes(
    selector text, base tstzrange, other tstzrange, sample_type text, other_selector text,
    min_change float8 DEFAULT 1.0, base_work float8 DEFAULT NULL, other_work float8 DEFAULT NULL,
    group_by text[] DEFAULT '{}', is_sweep boolean DEFAULT false, false_alarm float8 DEFAULT 0.01,
    lists_unchanged boolean DEFAULT false, store name DEFAULT 'profiles')
RETURNS TABLE (
    labels jsonb, name text, called_from text, base_cost float8, other_cost float8, unit text, change_pct float8,
    score float8)
LANGUAGE plpgsql STABLE COST 1000000 ROWS 10 SET search_path = pg_catalog, pg_temp SET jit = off
SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    before record;
    after record;
BEGIN
    PERFORM _pprof.enter(store);
    PERFORM _pprof.check_slowdown_arguments(min_change, base_work, other_work), _pprof.check_steps(NULL, group_by);
    before := _pprof.plan_side(store, 'base', selector, base, group_by);
    after := _pprof.plan_other_side(store, (before.plan).question, other_selector, other);

    -- With no shapes there is still one comparison, which says what is missing.
    RETURN QUERY
    WITH types AS MATERIALIZED (
        SELECT own_shapes AS shapes, coalesce(wanted, ('', '', false, true)::_pprof.result_column) AS wanted,
               false_alarm / count(*) OVER () AS own_false_alarm
        FROM (SELECT) AS one
             LEFT JOIN _pprof.column_of_each_type(store, before.shapes || after.shapes, sample_type, group_by) ON true),
    compared AS MATERIALIZED (
        SELECT c.*, wanted
        FROM types, _pprof.changes_of(store, _pprof.side_of(store, before.plan, shapes, wanted, group_by, base_work),
                                      _pprof.side_of(store, after.plan, shapes, wanted, group_by, other_work),
                                      wanted, group_by, min_change, own_false_alarm, is_sweep) AS c)
    SELECT c.labels, c.name, c.called_from, _pprof.rate_in_seconds(c.base_cost, (wanted).unit),
           _pprof.rate_in_seconds(c.other_cost, (wanted).unit),
           _pprof.cost_unit(wanted,
                            CASE WHEN base_work IS NOT NULL THEN 'work' WHEN is_timed THEN 's' ELSE 'profile' END),
           c.change_pct, c.score
    FROM compared AS c
    WHERE (c.score IS NOT NULL OR lists_unchanged)
      AND (SELECT bool_and(_pprof.note_label(store, after.plan, label)) FROM unnest(group_by) AS label
           WHERE EXISTS (TABLE compared) AND NOT EXISTS (SELECT FROM compared g WHERE g.labels ? label)) IS NOT FALSE
    -- As a real, so that floating point does not part equal changes.
    ORDER BY c.labels::text COLLATE "C", abs(c.change_pct)::real DESC, c.name IS NOT NULL,
             c.name IS DISTINCT FROM c.called_from, c.name COLLATE "C";
END
$$;

CREATE OR REPLACE FUNCTION pprof_changes(
    selector text, base tstzrange, other tstzrange, group_by text[] DEFAULT '{service_name}',
    sample_type text DEFAULT NULL, min_change float8 DEFAULT 1.0, store name DEFAULT 'profiles')
RETURNS TABLE (
    labels jsonb, name text, called_from text, base_cost float8, other_cost float8, unit text, change_pct float8,
    score float8)
LANGUAGE plpgsql STABLE COST 1000000 ROWS 10 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
BEGIN
    RETURN QUERY SELECT * FROM @extschema@.pprof_changes(ARRAY[selector, selector], base, other, group_by,
                                                         sample_type, min_change, store);
END
$$;
COMMENT ON FUNCTION pprof_changes(text, tstzrange, tstzrange, text[], text, float8, name) IS
    'for every group, the whole and the functions whose cost changed by more than noise';

-- A literal is taken for text, so no call of the other is ambiguous.
CREATE OR REPLACE FUNCTION pprof_changes(
    selectors text[], base tstzrange, other tstzrange, group_by text[] DEFAULT '{service_name}',
    sample_type text DEFAULT NULL, min_change float8 DEFAULT 1.0, store name DEFAULT 'profiles')
RETURNS TABLE (
    labels jsonb, name text, called_from text, base_cost float8, other_cost float8, unit text, change_pct float8,
    score float8)
LANGUAGE plpgsql STABLE COST 1000000 ROWS 10 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
BEGIN
    IF array_dims(selectors) IS DISTINCT FROM '[1:2]' THEN
        RAISE invalid_parameter_value USING MESSAGE = 'selectors must be two: that of the base, and that of the other';
    END IF;
    RETURN QUERY SELECT * FROM _pprof.changes(selectors[1], base, other, sample_type, selectors[2], min_change,
                                              group_by => coalesce(group_by, '{}'), is_sweep => true, store => store);
END
$$;
COMMENT ON FUNCTION pprof_changes(text[], tstzrange, tstzrange, text[], text, float8, name) IS
    'the same, with a selector for each side';

CREATE OR REPLACE FUNCTION pprof_slowdowns(
    selector text, base tstzrange, other tstzrange, sample_type text DEFAULT NULL,
    other_selector text DEFAULT NULL, min_change float8 DEFAULT 1.0, base_work float8 DEFAULT NULL,
    other_work float8 DEFAULT NULL, store name DEFAULT 'profiles')
RETURNS TABLE (
    name text, base_cost float8, other_cost float8, unit text, change_pct float8, score float8)
LANGUAGE plpgsql STABLE COST 1000000 ROWS 10 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
BEGIN
    RETURN QUERY
    SELECT coalesce(c.name, 'total'), c.base_cost, c.other_cost, c.unit, c.change_pct, c.score
    FROM _pprof.changes(selector, base, other, sample_type, coalesce(other_selector, selector), min_change, base_work,
                        other_work, store => store) AS c;
END
$$;
COMMENT ON FUNCTION pprof_slowdowns(
    text, tstzrange, tstzrange, text, text, float8, float8, float8, name) IS
    'the whole and the functions whose cost grew by more than noise';
