
-- The store: regressions

-- With the "base" plan, it is more of the same question, so that a member reads both sides in one snapshot.
CREATE OR REPLACE FUNCTION _pprof.plan_side(
    store name, side text, selector text, range tstzrange, group_by text[] DEFAULT '{}',
    base _pprof.plan DEFAULT NULL, OUT plan _pprof.plan, OUT shapes _pprof.shape[])
LANGUAGE plpgsql STABLE AS $$
DECLARE
    tick CONSTANT interval := '1 microsecond';
BEGIN
    IF range IS NULL OR isempty(range) THEN
        RAISE invalid_parameter_value USING MESSAGE = format('the %s range is null or empty', side);
    END IF;
    plan := _pprof.make_plan(store, selector, other_labels => group_by, finest => true, asked => _pprof.range_of(
        lower(range) + tick * (NOT lower_inc(range))::integer,
        upper(range) + tick * upper_inc(range)::integer));
    plan.question.asked_at := coalesce((base.question).asked_at, (plan.question).asked_at);
    shapes := _pprof.shapes(store, plan);
    PERFORM _pprof.check_shapes(store, plan, shapes, group_by);
END
$$;

CREATE OR REPLACE FUNCTION _pprof.enough_profiles(side text, profiles bigint) RETURNS bigint
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF coalesce(profiles, 0) < 3 THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('too few profiles to tell a regression from noise: the %s range has %s, and needs 3',
                             side, coalesce(profiles, 0)),
            HINT = 'Widen the range, or check the selector.';
    END IF;
    RETURN profiles;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.shares_part(
    store name, member integer, question _pprof.question, wanted _pprof.result_column)
RETURNS SETOF _pprof.share
LANGUAGE pprof_store_sql STABLE SET jit = off
AS 'SELECT * FROM _pprof.flat_shares(store, (_pprof.survey_for(store, question)).plan, wanted)';

-- With the members' pooled in.  In a part that lacks a function, every profile has a share of 0.
CREATE OR REPLACE FUNCTION _pprof.shares(store name, plan _pprof.plan, wanted _pprof.result_column)
RETURNS _pprof.share[]
LANGUAGE sql STABLE
RETURN CASE WHEN (plan).members IS NULL THEN ARRAY(SELECT s FROM _pprof.flat_shares(store, plan, wanted) AS s)
ELSE ARRAY(
    WITH parts AS MATERIALIZED (
        SELECT 0 AS member, * FROM _pprof.flat_shares(store, plan, wanted)
        UNION ALL
        SELECT * FROM unnest((plan).members) AS member, _pprof.shares_part(store, member, (plan).question, wanted)),
    pooled AS (
        SELECT *, sum(mean * profiles) OVER (PARTITION BY name) / total AS whole_mean
        FROM parts, (SELECT sum(profiles)::bigint FROM (SELECT DISTINCT member, profiles FROM parts) AS p) AS t (total))
    SELECT (name, whole_mean,
            (sum(variance * (profiles - 1) + profiles * (mean - whole_mean) ^ 2)
             + (total - sum(profiles)) * whole_mean ^ 2) / greatest(total - 1, 1), total)::_pprof.share
    FROM pooled GROUP BY name, whole_mean, total) END;

-- The score is Welch's t: the change in standard errors.
CREATE OR REPLACE FUNCTION pprof_regressions(
    selector text, base tstzrange, other tstzrange, sample_type text DEFAULT NULL,
    other_selector text DEFAULT NULL, min_change float8 DEFAULT 1.0, store name DEFAULT 'profiles')
RETURNS TABLE (
    name text, base_pct float8, other_pct float8, change float8, score float8, base_profiles bigint,
    other_profiles bigint)
LANGUAGE plpgsql STABLE COST 1000000 ROWS 10 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    before record;
    after record;
    wanted _pprof.result_column;
    base_shares _pprof.share[];
    other_shares _pprof.share[];
BEGIN
    PERFORM _pprof.enter(store);
    IF min_change IS NULL OR min_change NOT BETWEEN 0 AND 100 THEN
        RAISE invalid_parameter_value USING MESSAGE = 'min_change must be between 0 and 100 points';
    END IF;
    before := _pprof.plan_side(store, 'base', selector, base);
    after := _pprof.plan_side(store, 'other', coalesce(other_selector, selector), other, '{}', before.plan);
    wanted := (_pprof.columns_named(_pprof.columns_of(store, before.shapes || after.shapes),
                                    sample_type))[1];
    base_shares := _pprof.shares(store, before.plan, wanted);
    other_shares := _pprof.shares(store, after.plan, wanted);
    base_profiles := _pprof.enough_profiles('base', (base_shares[1]).profiles);
    other_profiles := _pprof.enough_profiles('other', (other_shares[1]).profiles);

    RETURN QUERY
    SELECT o.name, coalesce(b.mean, 0), o.mean, c.growth,
           coalesce(c.growth / nullif(c.error, 0), 'infinity'),
           base_profiles, other_profiles
    FROM unnest(other_shares) AS o LEFT JOIN unnest(base_shares) AS b ON b.name = o.name,
         LATERAL (SELECT o.mean - coalesce(b.mean, 0),
                         sqrt(o.variance / other_profiles + coalesce(b.variance, 0) / base_profiles)
         ) AS c (growth, error)
    -- The slack lets a change of exactly min_change through, whatever floating point made of it.
    WHERE c.growth >= min_change - 1e-9 AND c.growth > sqrt(greatest(o.variance, b.variance)) + 1e-9
      AND c.growth >= 3 * c.error
    ORDER BY c.growth DESC, o.name COLLATE "C";
END
$$;
COMMENT ON FUNCTION pprof_regressions(text, tstzrange, tstzrange, text, text, float8, name) IS
    'the functions whose share grew by more than it varies between profiles';
