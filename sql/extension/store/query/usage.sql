
-- The store as a fact table

-- Its means are in the column's own unit, for each second if it is a counter.
CREATE TYPE _pprof.usage_row AS (
    "time" timestamptz, seconds float8, labels jsonb, name text, file text, line bigint, flat float8, cum float8,
    is_settled boolean);

-- "edges" are those of the steps.
CREATE OR REPLACE FUNCTION _pprof.usage_of(
    store name, plan _pprof.plan, wanted _pprof.result_column, range tstzrange, edges timestamptz[], group_by text[],
    granularity text, is_own boolean, names text)
RETURNS SETOF _pprof.usage_row
AS 'MODULE_PATHNAME', 'pprof_usage_of' LANGUAGE c STABLE;

-- The time that a plan's profiles stand for.
CREATE OR REPLACE FUNCTION _pprof.usage_span(
    store name, plan _pprof.plan, wanted _pprof.result_column, OUT since timestamptz, OUT until timestamptz)
AS 'MODULE_PATHNAME', 'pprof_usage_span' LANGUAGE c STABLE STRICT;

CREATE OR REPLACE FUNCTION _pprof.usage_part(
    store name, member integer, question _pprof.question, range tstzrange, edges timestamptz[], group_by text[],
    granularity text, is_own boolean, names text)
RETURNS SETOF _pprof.usage_row
LANGUAGE pprof_store_sql STABLE SET jit = off AS $$
    SELECT * FROM _pprof.usage_of(store, (_pprof.survey_for(store, question)).plan, question.wanted, range, edges,
                                  group_by, granularity, is_own, names)
$$;

CREATE OR REPLACE FUNCTION _pprof.usage_span_part(
    store name, member integer, question _pprof.question, OUT since timestamptz, OUT until timestamptz)
LANGUAGE pprof_store_sql STABLE SET jit = off
AS 'SELECT * FROM _pprof.usage_span(store, (_pprof.survey_for(store, question)).plan, question.wanted)';

-- With the members' rows added in, and in the same order.  A step of a group is settled if it is in every part.
CREATE OR REPLACE FUNCTION _pprof.whole_usage(
    store name, plan _pprof.plan, wanted _pprof.result_column, range tstzrange, edges timestamptz[], group_by text[],
    granularity text, is_own boolean, names text)
RETURNS SETOF _pprof.usage_row
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT * FROM _pprof.usage_of(store, plan, wanted, range, edges, group_by, granularity, is_own, names)
    WHERE (plan).members IS NULL
    UNION ALL
    (SELECT "time", max(seconds), labels, name, file, line, sum(flat), sum(cum),
            bool_and(bool_and(is_settled)) OVER (PARTITION BY "time", labels)
     FROM (SELECT * FROM _pprof.usage_of(store, plan, wanted, range, edges, group_by, granularity, is_own, names)
           UNION ALL
           SELECT u.* FROM unnest((plan).members) AS member, _pprof.usage_part(
               store, member, (plan).question, range, edges, group_by, granularity, is_own, names) AS u) AS parts
     WHERE (plan).members IS NOT NULL
     GROUP BY "time", labels, name, file, line
     ORDER BY "time", labels, sum(flat)::real DESC, name COLLATE "C" NULLS FIRST, file COLLATE "C" NULLS FIRST,
              line NULLS FIRST);
END;

-- Whether a timeline fills gaps in a range, between one source's pieces, that are too long to bill.
CREATE OR REPLACE FUNCTION _pprof.has_unbilled_gaps(pieces _pprof.piece[], range tstzrange) RETURNS boolean
AS 'MODULE_PATHNAME', 'pprof_has_unbilled_gaps' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000;

-- A range, with the data's own ends in place of those that were left open.
CREATE OR REPLACE FUNCTION _pprof.closed_range(
    store name, plan _pprof.plan, wanted _pprof.result_column, asked tstzrange, has_end boolean)
RETURNS tstzrange
LANGUAGE sql STABLE
RETURN CASE WHEN isfinite(lower(asked)) AND has_end THEN asked ELSE (
    SELECT asked * tstzrange(CASE WHEN NOT isfinite(lower(asked)) THEN since END, CASE WHEN NOT has_end THEN until END)
    FROM (SELECT min(since), max(until)
          FROM (SELECT * FROM _pprof.usage_span(store, plan, wanted)
                UNION ALL
                SELECT s.* FROM unnest((plan).members) AS member,
                                _pprof.usage_span_part(store, member, (plan).question) AS s) AS parts
         ) AS span (since, until)) END;

CREATE OR REPLACE FUNCTION pprof_usage(
    selector text, since timestamptz, until timestamptz, step interval DEFAULT NULL, group_by text[] DEFAULT '{}',
    granularity text DEFAULT NULL, sample_type text DEFAULT NULL, names text DEFAULT NULL,
    time_zone text DEFAULT 'UTC', store name DEFAULT 'profiles')
RETURNS TABLE (
    "time" timestamptz, seconds float8, labels jsonb, name text, file text, line bigint, flat float8, cum float8,
    unit text, is_settled boolean)
LANGUAGE plpgsql STABLE COST 1000000 ROWS 1000 SET search_path = pg_catalog, pg_temp SET jit = off
SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    asked tstzrange := _pprof.range_of(since, until) * tstzrange('-infinity', now());
    plan _pprof.plan;
    shapes _pprof.shape[];
BEGIN
    PERFORM _pprof.enter(store);
    PERFORM _pprof.check_steps(NULL, group_by), _pprof.check_calendar_step(step), _pprof.check_granularity(granularity);
    time_zone := coalesce(time_zone, 'UTC');
    PERFORM now() AT TIME ZONE time_zone;
    IF names IS NOT NULL AND granularity IS NULL THEN
        RAISE invalid_parameter_value USING MESSAGE = 'names needs a granularity, such as "functions"';
    END IF;
    plan := _pprof.with_neighbours(
        store, _pprof.make_plan(store, selector, asked, _pprof.grain_of(step, time_zone), group_by, spreads => true));
    PERFORM _pprof.warn_of_lost_files(store, plan) WHERE granularity = 'own';
    shapes := _pprof.shapes(store, plan);
    PERFORM _pprof.check_shapes(store, plan, shapes, group_by);
    IF shapes = '{}' THEN
        RETURN;
    END IF;
    RETURN QUERY
    WITH types AS MATERIALIZED (
        SELECT wanted, own_plan, range, _pprof.rate_in_seconds(1, (wanted).unit) AS scale,
               _pprof.cost_unit(wanted, 's') AS unit_name
        FROM _pprof.column_of_each_type(store, shapes, sample_type, group_by),
             LATERAL (SELECT _pprof.narrowed(plan, own_shapes, wanted)) AS n (own_plan),
             _pprof.closed_range(store, own_plan, wanted, asked, isfinite(until) IS TRUE) AS range
        WHERE NOT isempty(range)),
    used AS MATERIALIZED (
        SELECT u.*, scale, unit_name
        FROM types, _pprof.whole_usage(store, own_plan, wanted, range, _pprof.step_edges(range, step, time_zone),
                                       coalesce(group_by, '{}'), replace(granularity, 'own', 'functions'),
                                       granularity = 'own', names) AS u)
    SELECT u.time, u.seconds, u.labels, u.name, u.file, u.line, u.flat * scale, u.cum * scale, unit_name, u.is_settled
    FROM used AS u
    WHERE (SELECT bool_and(_pprof.note_label(store, plan, label)) FROM unnest(group_by) AS label
           WHERE EXISTS (TABLE used) AND NOT EXISTS (SELECT FROM used g WHERE g.labels ? label)) IS NOT FALSE;
    IF NOT FOUND AND names IS NOT NULL AND granularity <> 'files' THEN
        PERFORM _pprof.note_frame(
            store, plan, CASE granularity WHEN 'packages' THEN '__package__' ELSE '__function__' END, names, true);
    END IF;
END
$$;
COMMENT ON FUNCTION pprof_usage(text, timestamptz, timestamptz, interval, text[], text, text, text, text, name) IS
    'what was used in each step, by group and by function, package or file';
