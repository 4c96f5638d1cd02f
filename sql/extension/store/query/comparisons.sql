-- Comparing two sides by what they cost, as pgpprof diff does
--
-- A side's *weight* turns its values into costs.  Scaling the profile itself would round each sample.

-- A merged profile, and where it came from: a selection from a store, or else so many profiles of
-- so many seconds.  "work" is what it got done, if the user says.
CREATE TYPE _pprof.diff_side AS (
    profile pprof, profiles bigint, seconds float8,
    selector text, since timestamptz, until timestamptz, store name, work float8);

-- The sample type that a report means by "wanted".  NULL for an unknown one, which reports refuse.
CREATE OR REPLACE FUNCTION _pprof.chosen_sample_type(
    profile pprof, wanted text, OUT sample_type text, OUT unit text, OUT total bigint)
LANGUAGE sql IMMUTABLE
BEGIN ATOMIC
    SELECT sample_type, unit, total FROM pprof_totals(profile)
    WHERE coalesce(wanted, (pprof_info(profile)).default_sample_type) IN (sample_type, sample_type || ':' || unit);
END;

-- The seconds that a selection's counters stand for.  A cost also has the rates that hold into the range
-- from before, and so would scale functions that did not change.
CREATE OR REPLACE FUNCTION _pprof.seconds_exposed(side _pprof.diff_side, sample_type text) RETURNS float8
LANGUAGE sql STABLE
RETURN (SELECT _pprof.counters_exposure(
                   side.store, _pprof.narrowed(plan, shapes, (_pprof.one_column(side.store, shapes, sample_type))[1]))
        FROM _pprof.make_plan(side.store, side.selector, _pprof.range_of(side.since, side.until)) AS plan,
             _pprof.shapes(side.store, plan) AS shapes);

-- "rate" is the weight for each second, or for each snapshot of a gauge, and may be unknown.  Only a
-- store knows how long its sources were profiled.  Its times become nanoseconds, since
-- pprof_format_value goes only to larger units.
CREATE OR REPLACE FUNCTION _pprof.side_rate(
    side _pprof.diff_side, sample_type text, sample_unit text,
    OUT profiles bigint, OUT is_gauge boolean, OUT rate_unit text, OUT rate float8)
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT side.profiles, false, sample_unit, 1 / nullif(side.seconds, 0) WHERE side.selector IS NULL
    UNION ALL
    SELECT profiles, is_gauge, CASE WHEN is_time THEN 'nanoseconds' ELSE unit END,
           CASE WHEN is_gauge THEN coalesce(cost / nullif(total, 0), 0)
                WHEN cost_unit !~ '/profile$'
                THEN _pprof.rate_in_seconds(1 / _pprof.seconds_exposed(side, sample_type || ':' || unit), unit)
           END * CASE WHEN is_time THEN 1e9 ELSE 1 END
    FROM pprof_query_cost(side.selector, side.since, side.until, sample_type || ':' || sample_unit, side.store),
         LATERAL (SELECT cost_unit !~ '^cores$|/(s|profile)$', cost_unit IN ('cores', 'seconds', 'seconds/s')
                 ) AS kind (is_gauge, is_time)
    WHERE side.selector IS NOT NULL AND sample_type IS NOT NULL;
END;

CREATE OR REPLACE FUNCTION _pprof.side_weight(per text, work float8, profiles bigint, rate float8) RETURNS float8
LANGUAGE sql IMMUTABLE
RETURN CASE per WHEN 'unit of work' THEN 1 / work WHEN 'profile' THEN 1 / nullif(profiles, 0)::float8 ELSE rate END;

-- Both sides are weighed in one way.  "per" is NULL if seconds are asked for, and a side has none.
CREATE OR REPLACE FUNCTION _pprof.weigh_sides(
    base _pprof.diff_side, other _pprof.diff_side, sample_type text, unit text, asked text,
    OUT per text, OUT cost_unit text, OUT base_profiles bigint, OUT other_profiles bigint,
    OUT base_weight float8, OUT other_weight float8)
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT per, CASE WHEN per IN ('second', 'snapshot') THEN o.rate_unit ELSE unit END, b.profiles, o.profiles,
           _pprof.side_weight(per, base.work, b.profiles, b.rate),
           _pprof.side_weight(per, other.work, o.profiles, o.rate)
    FROM _pprof.side_rate(base, sample_type, unit) AS b, _pprof.side_rate(other, sample_type, unit) AS o,
         LATERAL (SELECT CASE WHEN other.work IS NOT NULL THEN 'unit of work'
                              WHEN b.is_gauge OR o.is_gauge THEN 'snapshot'
                              WHEN asked = 'profile' OR (asked IS NULL AND other.selector IS NULL) THEN 'profile'
                              WHEN b.rate IS NOT NULL AND o.rate IS NOT NULL THEN 'second'
                              WHEN asked IS NULL THEN 'profile' END) AS basis (per);
END;

-- The verdict on two totals.  The change is rounded, so that exactly the allowed growth passes.
CREATE OR REPLACE FUNCTION _pprof.judge_costs(
    base_total bigint, base_weight float8, other_total bigint, other_weight float8, allowed_pct float8,
    OUT base_cost float8, OUT other_cost float8, OUT change_pct float8, OUT failed boolean)
LANGUAGE sql IMMUTABLE
BEGIN ATOMIC
    SELECT b, o, pct, allowed_pct IS NOT NULL AND coalesce(pct > allowed_pct, o > 0)
    FROM (SELECT coalesce(base_total, 0) * base_weight, coalesce(other_total, 0) * other_weight) AS costs (b, o),
         LATERAL (SELECT round((100 * (o - b) / nullif(abs(b), 0))::numeric, 6)::float8) AS change (pct);
END;

-- Two costs that differ only by the rounding of their weights are the same.
CREATE OR REPLACE FUNCTION _pprof.cost_change(base float8, other float8) RETURNS float8
LANGUAGE sql IMMUTABLE
RETURN CASE WHEN abs(other - base) <= 1e-12 * abs(base) THEN 0 ELSE other - base END;

-- pprof_compare_by, by change of cost if "absolute", and else of share.
CREATE OR REPLACE FUNCTION _pprof.ranked_changes(
    base pprof, base_weight float8, other pprof, other_weight float8,
    granularity text, sample_type text, absolute boolean, by_cum boolean)
RETURNS TABLE (name text, file text, line bigint, base_flat bigint, other_flat bigint, base_cum bigint,
               other_cum bigint, flat_change float8, cum_change float8)
LANGUAGE sql IMMUTABLE
BEGIN ATOMIC
    SELECT name, file, line, base_flat, other_flat, base_cum, other_cum, flat, cum
    FROM pprof_compare_by(base, other, granularity, sample_type) WITH ORDINALITY,
         LATERAL (SELECT flat_change, cum_change WHERE NOT absolute
                  UNION ALL
                  SELECT _pprof.cost_change(base_flat * base_weight, other_flat * other_weight),
                         _pprof.cost_change(base_cum * base_weight, other_cum * other_weight) WHERE absolute
                 ) AS change (flat, cum)
    ORDER BY CASE WHEN by_cum THEN abs(cum) END DESC, abs(flat) DESC, abs(cum) DESC, ordinality;
END;

-- A cost too small for two decimals, as that of one request may be, gets an exponent.
CREATE OR REPLACE FUNCTION _pprof.format_cost(cost float8, unit text) RETURNS text
LANGUAGE sql STABLE
RETURN CASE WHEN cost = 0 OR abs(cost) >= 0.1 THEN pprof_format_value(cost, unit)
            ELSE ltrim(to_char(cost, '9.9EEEE')) || ltrim(pprof_format_value(1, unit), '1.0') END;
