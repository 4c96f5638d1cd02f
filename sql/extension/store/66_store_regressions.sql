
-- The store: regressions

CREATE TYPE _pprof_share AS (name text, mean float8, variance float8, profiles bigint);
COMMENT ON TYPE _pprof_share IS 'a function''s flat share in percent, over some profiles';

CREATE OR REPLACE FUNCTION _pprof_shares(plan _pprof_plan, type_name text) RETURNS SETOF _pprof_share
LANGUAGE sql STABLE AS $$
    WITH flats AS (
        SELECT r.source_id, r.at, r.snapshot_id, t.name, sum(t.flat)::float8 AS flat
        FROM _pprof_rows(plan) AS r,
             pprof_top(CASE WHEN type_name = ANY (r.sample_types)
                            THEN _pprof_matching(plan, r.profile, r.labels, r.all_match) END,
                                type_name) AS t
        WHERE t.flat > 0
        GROUP BY 1, 2, 3, 4),
    shares AS (
        SELECT name, 100 * flat / sum(flat) OVER (PARTITION BY source_id, at, snapshot_id) AS share
        FROM flats),
    counted AS (SELECT count(*) AS n
                FROM (SELECT DISTINCT source_id, at, snapshot_id FROM flats) AS p)
    -- A profile that lacks a function has a share of 0, and no row.
    SELECT name, sum(share) / n,
           (var_pop(share) * count(*) + avg(share) ^ 2 * count(*) * (n - count(*)) / n)
               / nullif(n - 1, 0),
           n
    FROM shares, counted
    GROUP BY name, n
$$;
COMMENT ON FUNCTION _pprof_shares(_pprof_plan, text) IS
    'how each function''s share varies between profiles';

CREATE OR REPLACE FUNCTION _pprof_side_plan(side text, selector text, range tstzrange) RETURNS _pprof_plan
LANGUAGE plpgsql STABLE AS $$
DECLARE
    tick CONSTANT interval := '1 microsecond';
    plan _pprof_plan;
BEGIN
    IF range IS NULL OR isempty(range) THEN
        RAISE invalid_parameter_value USING MESSAGE = format('the %s range is null or empty', side);
    END IF;
    plan := _pprof_make_plan(selector, finest => true, asked => _pprof_range(
        lower(range) + tick * (NOT lower_inc(range))::integer,
        upper(range) + tick * upper_inc(range)::integer));
    PERFORM _pprof_check_one_type(plan);
    RETURN plan;
END
$$;
COMMENT ON FUNCTION _pprof_side_plan(text, text, tstzrange) IS
    'plans one side of pprof_regressions';

CREATE OR REPLACE FUNCTION _pprof_enough_profiles(side text, profiles bigint) RETURNS bigint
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
COMMENT ON FUNCTION _pprof_enough_profiles(text, bigint) IS
    'the number of profiles, or an error if it is too small';

-- The score is Welch's t: the change in standard errors.
CREATE OR REPLACE FUNCTION pprof_regressions(
    selector text, base tstzrange, other tstzrange, sample_type text DEFAULT NULL,
    other_selector text DEFAULT NULL, min_change float8 DEFAULT 1.0, store name DEFAULT 'profiles')
RETURNS TABLE (
    name text, base_pct float8, other_pct float8, change float8, score float8, base_profiles bigint,
    other_profiles bigint)
LANGUAGE plpgsql STABLE COST 1000000 ROWS 10
SET search_path = pg_catalog, @extschema@, pg_temp SET jit = off AS $$
DECLARE
    base_plan _pprof_plan;
    other_plan _pprof_plan;
    type_name text;
    base_shares _pprof_share[];
    other_shares _pprof_share[];
BEGIN
    PERFORM _pprof_enter(store);
    IF min_change IS NULL OR min_change NOT BETWEEN 0 AND 100 THEN
        RAISE invalid_parameter_value USING MESSAGE = 'min_change must be between 0 and 100 points';
    END IF;
    base_plan := _pprof_side_plan('base', selector, base);
    other_plan := _pprof_side_plan('other', coalesce(other_selector, selector), other);
    type_name := coalesce(_pprof_resolve_type(other_plan, sample_type),
                          _pprof_resolve_type(base_plan, sample_type));
    base_shares := ARRAY(SELECT s FROM _pprof_shares(base_plan, type_name) AS s);
    other_shares := ARRAY(SELECT s FROM _pprof_shares(other_plan, type_name) AS s);
    base_profiles := _pprof_enough_profiles('base', (base_shares[1]).profiles);
    other_profiles := _pprof_enough_profiles('other', (other_shares[1]).profiles);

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
