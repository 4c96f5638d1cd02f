
-- The store: slowdowns
--
-- A top list of each side picks the candidates.  Only those are then followed through time.

-- Successive pieces, in the order of time and source, from this first one on.
CREATE TYPE _pprof.side_block AS (at timestamptz, source_id bigint, exposure float8, snapshots bigint);

-- One side of a comparison.  "per" is what its exposures count, as for _pprof.cost_unit.
CREATE TYPE _pprof.side AS (plan _pprof.plan, blocks _pprof.side_block[], per text, total float8);

CREATE TYPE _pprof.function_sums AS (name text, base_cum float8, other_cum float8);

-- The whole has no name.
CREATE OR REPLACE FUNCTION _pprof.slowdowns_of(
    store name, base _pprof.side, other _pprof.side, wanted _pprof.result_column,
    functions _pprof.function_sums[], min_change float8)
RETURNS TABLE (name text, base_cost float8, other_cost float8, change_pct float8, score float8)
AS 'MODULE_PATHNAME', 'pprof_slowdowns_of' LANGUAGE c STABLE STRICT;

-- Profiles that are near in time share their load, and a gauge remembers its past.  So noise is
-- judged between a few long blocks, and not between profiles.
CREATE OR REPLACE FUNCTION _pprof.side_of(
    store name, side_name text, plan _pprof.plan, shapes _pprof.shape[], wanted _pprof.result_column,
    work float8)
RETURNS _pprof.side
LANGUAGE plpgsql STABLE AS $$
DECLARE
    side _pprof.side;
BEGIN
    WITH pieces AS (
        SELECT *, ntile(CASE WHEN wanted.is_gauge THEN 10 ELSE 20 END) OVER (ORDER BY at, source_id) AS block
        FROM _pprof.exposures(store, plan, shapes, wanted) WHERE exposure > 0),
    blocks AS (
        SELECT block, min(at) AS at, (array_agg(source_id ORDER BY at, source_id))[1] AS source_id,
               sum(exposure) * CASE WHEN work IS NULL THEN 1 WHEN wanted.is_gauge THEN work
                                    ELSE work / sum(sum(exposure)) OVER () END AS exposure,
               sum(snapshots) AS snapshots, bool_or(is_timed) AS is_timed
        FROM pieces GROUP BY block)
    SELECT plan, array_agg((at, source_id, exposure, snapshots)::_pprof.side_block ORDER BY block),
           CASE WHEN work IS NOT NULL THEN 'work' WHEN bool_or(is_timed) THEN 's' ELSE 'profile' END
    INTO side.plan, side.blocks, side.per FROM blocks;
    IF coalesce(cardinality(side.blocks), 0) < 3 THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('too few profiles to tell a slowdown from noise: the %s range has %s, and needs 3',
                             side_name, coalesce(cardinality(side.blocks), 0)),
            HINT = 'Widen the range, or check the selector. Where raw rows have gone, a rollup counts as one profile.';
    END IF;
    side.total := coalesce((SELECT totals[1] FROM _pprof.step_sums(store, plan, wanted, _pprof.steps_of(plan), '{}')), 0);
    RETURN side;
END
$$;

-- A joint source (maintain/forgetting.sql) costs as much as all its pods together.
CREATE OR REPLACE FUNCTION _pprof.mixes_joint_sources(store name, shapes _pprof.shape[]) RETURNS boolean
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT count(DISTINCT forgotten_labels IS NULL) > 1 FROM @store@.sources
    WHERE id = ANY (ARRAY(SELECT source_id FROM unnest(shapes)))
$$;

-- Plain sums, also of a gauge.
CREATE OR REPLACE FUNCTION _pprof.cums_of(store name, plan _pprof.plan, wanted _pprof.result_column)
RETURNS TABLE (name text, cum bigint)
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT name, cum FROM _pprof.top_of(
        store,
        _pprof.request_for(plan, '{}',
                           ARRAY[((wanted).name, (wanted).unit, false, true)::_pprof.result_column], true),
        'functions');
END;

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

CREATE OR REPLACE FUNCTION pprof_slowdowns(
    selector text, base tstzrange, other tstzrange, sample_type text DEFAULT NULL,
    other_selector text DEFAULT NULL, min_change float8 DEFAULT 1.0, base_work float8 DEFAULT NULL,
    other_work float8 DEFAULT NULL, store name DEFAULT 'profiles')
RETURNS TABLE (
    name text, base_cost float8, other_cost float8, unit text, change_pct float8, score float8)
LANGUAGE plpgsql STABLE COST 1000000 ROWS 10 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    before record;
    after record;
    wanted _pprof.result_column;
    base_side _pprof.side;
    other_side _pprof.side;
    functions _pprof.function_sums[];
BEGIN
    PERFORM _pprof.enter(store);
    PERFORM _pprof.check_slowdown_arguments(min_change, base_work, other_work);
    before := _pprof.plan_side(store, 'base', selector, base);
    after := _pprof.plan_side(store, 'other', coalesce(other_selector, selector), other);
    wanted := (_pprof.one_column(store, before.shapes || after.shapes, sample_type))[1];
    base_side := _pprof.side_of(store, 'base', before.plan, before.shapes, wanted, base_work);
    other_side := _pprof.side_of(store, 'other', after.plan, after.shapes, wanted, other_work);
    IF base_side.per <> other_side.per THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('the profiles of the %s range have no duration, and those of the %s range do',
                             VARIADIC CASE base_side.per WHEN 's' THEN '{other,base}'::text[] ELSE '{base,other}' END),
            HINT = 'Give base_work and other_work, such as the seconds that each side profiled.';
    ELSIF (base_work IS NULL OR wanted.is_gauge)
        AND _pprof.mixes_joint_sources(store, before.shapes || after.shapes)
    THEN
        RAISE invalid_parameter_value USING
            MESSAGE = 'cannot compare single sources with sources that were summed over forgotten labels',
            HINT = 'Keep both ranges before, or both after, the time when the labels are forgotten.';
    END IF;
    functions := ARRAY(
        SELECT (b.name, sum(b.base_cum), sum(b.other_cum))::_pprof.function_sums
        FROM (SELECT c.name, c.cum, 0 FROM _pprof.cums_of(store, before.plan, wanted) AS c
              UNION ALL
              SELECT c.name, 0, c.cum FROM _pprof.cums_of(store, after.plan, wanted) AS c
             ) AS b (name, base_cum, other_cum)
        GROUP BY b.name ORDER BY b.name COLLATE "C");

    RETURN QUERY
    SELECT coalesce(s.name, 'total'), _pprof.rate_in_seconds(s.base_cost, wanted.unit),
           _pprof.rate_in_seconds(s.other_cost, wanted.unit), _pprof.cost_unit(wanted, base_side.per),
           s.change_pct, s.score
    FROM _pprof.slowdowns_of(store, base_side, other_side, wanted, functions, min_change) AS s
    -- As a real, so that floating point does not part equal changes.
    ORDER BY s.change_pct::real DESC, s.name COLLATE "C" NULLS FIRST;
END
$$;
COMMENT ON FUNCTION pprof_slowdowns(
    text, tstzrange, tstzrange, text, text, float8, float8, float8, name) IS
    'the whole and the functions whose cost grew by more than noise';
