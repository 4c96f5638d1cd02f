
-- The store: choosing the rows that answer a question
--
-- Every snapshot is counted by exactly one of: its day, if that lies in "days" and holds it; its
-- hour, if that lies in "hours" and holds it; or itself.

CREATE TYPE _pprof_plan AS (
    selector text,
    series_ids bigint[],    -- those that may match
    source_ids bigint[],
    asked tstzrange,
    days tstzrange,
    hours tstzrange,        -- includes the days
    edges tstzmultirange);  -- read from raw rows even where they are rolled up
COMMENT ON TYPE _pprof_plan IS 'which level of a store answers for which times';

CREATE OR REPLACE FUNCTION _pprof_range(since timestamptz, until timestamptz) RETURNS tstzrange
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF since > until THEN
        RAISE invalid_parameter_value
            USING MESSAGE = format('since (%s) is after until (%s)', since, until);
    END IF;
    RETURN tstzrange(coalesce(since, '-infinity'), coalesce(until, 'infinity'));
END
$$;
COMMENT ON FUNCTION _pprof_range(timestamptz, timestamptz) IS
    'a range whose open ends are infinite';

-- Where raw rows have gone, a bucket counts if it starts in the range: an edge moves up to the
-- next start.
CREATE OR REPLACE FUNCTION _pprof_answerable_edge(edge timestamptz, source_ids bigint[]) RETURNS timestamptz
LANGUAGE plpgsql STABLE AS $$
DECLARE
    finest text := (SELECT CASE WHEN edge < hourly_since THEN 'day'
                                WHEN edge < raw_since THEN 'hour' END FROM upkeep);
    moved timestamptz := coalesce(_pprof_ceil(finest, edge), edge);
BEGIN
    IF moved <> edge AND EXISTS (
        SELECT FROM coverage WHERE source_id = ANY (source_ids) AND level = finest
          AND bucket = _pprof_floor(finest, edge))
    THEN
        RAISE WARNING 'the edge of the range at % counts as %', edge, moved USING
            DETAIL = format('Only rollups of a whole %s are left for that time.', finest);
    END IF;
    RETURN moved;
END
$$;
COMMENT ON FUNCTION _pprof_answerable_edge(timestamptz, bigint[]) IS
    'the edge of a range, as finely as the store still knows it';

CREATE OR REPLACE FUNCTION _pprof_step_fits(level text, step interval) RETURNS boolean
LANGUAGE sql IMMUTABLE
RETURN step IS NULL OR extract(epoch FROM step) % extract(epoch FROM _pprof_length(level)) = 0;
COMMENT ON FUNCTION _pprof_step_fits(text, interval) IS 'whether steps are made of whole buckets';

-- Why a level's rollups in a range cannot answer for a step or for labels; NULL if they can.
CREATE OR REPLACE FUNCTION _pprof_objection(
    rollup_level text, range tstzrange, series_ids bigint[], step interval, label_names text[])
RETURNS text
LANGUAGE sql STABLE AS $$
    SELECT reason
    FROM series s JOIN rollups r ON r.series_id = s.id,
         LATERAL (
             SELECT format('a step of %s', step) WHERE NOT _pprof_step_fits(rollup_level, step)
             UNION ALL
             SELECT format('the label "%s"', label) FROM unnest(label_names) AS label
             WHERE NOT s.labels ? label
               AND label = ANY (r.lost_labels || _pprof_span_labels())
         ) AS o (reason)
    WHERE s.id = ANY (series_ids) AND r.level = rollup_level AND r.bucket >= lower(range)
      AND r.bucket < upper(range)
    LIMIT 1
$$;
COMMENT ON FUNCTION _pprof_objection(text, tstzrange, bigint[], interval, text[]) IS
    'why rollups cannot answer';

-- "gone" is where the next finer level has gone, so that this one must answer.
CREATE OR REPLACE FUNCTION _pprof_usable_buckets(
    level text, whole tstzrange, gone tstzrange, coarser tstzrange, series_ids bigint[],
    step interval, label_names text[], finest boolean)
RETURNS tstzrange
LANGUAGE plpgsql STABLE AS $$
DECLARE
    objection text;
BEGIN
    IF NOT finest AND _pprof_step_fits(level, step)
        AND _pprof_objection(level, whole, series_ids, step, label_names) IS NULL
    THEN
        RETURN whole;
    END IF;
    SELECT _pprof_objection(level, needed, series_ids, step, label_names) INTO objection
    FROM unnest(multirange(whole * gone) - multirange(coarser)) AS needed ORDER BY 1 LIMIT 1;
    IF objection IS NOT NULL THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('rollups by the %s cannot answer for %s, and nothing finer is left before %s',
                             level, objection, upper(gone)),
            HINT = 'Start the range later, or ask for less detail.';
    END IF;
    RETURN whole * gone;
END
$$;
COMMENT ON FUNCTION _pprof_usable_buckets(
    text, tstzrange, tstzrange, tstzrange, bigint[], interval, text[], boolean) IS
    'the times for which a level is read';

-- "finest" asks for the finest level that is left, rather than the coarsest that fits.
CREATE OR REPLACE FUNCTION _pprof_make_plan(
    selector text, asked tstzrange, step interval DEFAULT NULL, other_labels text[] DEFAULT '{}',
    finest boolean DEFAULT false)
RETURNS _pprof_plan
LANGUAGE plpgsql STABLE AS $$
DECLARE
    label_names text[] := _pprof_selector_labels(selector) || other_labels;
    plan _pprof_plan;
    kept record;
    answerable tstzrange := 'empty';
BEGIN
    plan.selector := selector;
    plan.asked := asked;
    SELECT array_agg(id), array_agg(DISTINCT source_id) INTO plan.series_ids, plan.source_ids
    FROM series WHERE _pprof_selector_match(selector, labels, NULL) IS NOT FALSE;
    SELECT raw_since, hourly_since INTO kept FROM upkeep;

    IF NOT isempty(asked) THEN
        answerable := tstzrange(_pprof_answerable_edge(lower(asked), plan.source_ids),
                                _pprof_answerable_edge(upper(asked), plan.source_ids));
    END IF;
    plan.days := _pprof_usable_buckets(
        'day', _pprof_whole_buckets('day', answerable), tstzrange('-infinity', kept.hourly_since),
        'empty', plan.series_ids, step, label_names, finest);
    plan.hours := _pprof_usable_buckets(
        'hour', _pprof_whole_buckets('hour', answerable), tstzrange('-infinity', kept.raw_since),
        plan.days, plan.series_ids, step, label_names, finest);

    -- Days are made of hours, so where those cannot answer, neither may these.
    plan.days := plan.days * plan.hours;
    plan.edges := multirange(answerable) - multirange(plan.hours);
    RETURN plan;
END
$$;
COMMENT ON FUNCTION _pprof_make_plan(text, tstzrange, interval, text[], boolean) IS
    'plans a read of a store';

CREATE OR REPLACE FUNCTION _pprof_pieces(plan _pprof_plan)
RETURNS TABLE (
    source_id bigint, level text, snapshot_id bigint, at timestamptz, snapshots bigint,
    seconds float8, first_at timestamptz, last_at timestamptz)
LANGUAGE sql STABLE AS $$
    SELECT source_id, 'raw', id, at, 1::bigint, seconds, at, at
    FROM unnest(plan.edges) AS edge, snapshots
    WHERE source_id = ANY (plan.source_ids) AND at >= lower(edge) AND at < upper(edge)
    UNION ALL
    SELECT source_id, 'raw', id, at, 1, seconds, at, at
    FROM snapshots
    WHERE source_id = ANY (plan.source_ids) AND NOT rolled_up AND at <@ plan.asked
      AND NOT at <@ plan.edges
    UNION ALL
    SELECT source_id, level, NULL, bucket, snapshots, seconds, first_at, last_at
    FROM coverage
    WHERE source_id = ANY (plan.source_ids) AND level = 'hour'
      AND bucket >= lower(plan.hours) AND bucket < upper(plan.hours)
      AND NOT (rolled_up AND bucket <@ plan.days)
    UNION ALL
    SELECT source_id, level, NULL, bucket, snapshots, seconds, first_at, last_at
    FROM coverage
    WHERE source_id = ANY (plan.source_ids) AND level = 'day' AND bucket >= lower(plan.days)
      AND bucket < upper(plan.days)
$$;
COMMENT ON FUNCTION _pprof_pieces(_pprof_plan) IS 'the snapshots and buckets that a plan reads';

-- Raw rows are found by their snapshot, not their time: pruning by time would miss the rows that
-- maintenance has moved out of the default partition since the query began.
CREATE OR REPLACE FUNCTION _pprof_rows(plan _pprof_plan)
RETURNS TABLE (
    source_id bigint, series_id bigint, labels jsonb, level text, snapshot_id bigint,
    at timestamptz, sample_types text[], units text[], totals bigint[], default_column integer,
    sample_labels jsonb, profile pprof, all_match boolean)
LANGUAGE sql STABLE AS $$
    SELECT p.source_id, s.id, s.labels, p.level, p.snapshot_id, p.at, r.sample_types, r.units,
           r.totals, r.default_column, r.sample_labels, r.profile,
           _pprof_selector_match(plan.selector, s.labels, r.sample_labels) IS TRUE
    FROM _pprof_pieces(plan) AS p
         JOIN series s ON s.source_id = p.source_id AND s.id = ANY (plan.series_ids),
         LATERAL (
             SELECT sample_types, units, totals, default_column, sample_labels, profile FROM raw
             WHERE p.level = 'raw' AND raw.snapshot_id = p.snapshot_id AND raw.series_id = s.id
             UNION ALL
             SELECT sample_types, units, totals, default_column, sample_labels, profile FROM rollups
             WHERE p.level <> 'raw' AND rollups.series_id = s.id AND rollups.level = p.level
               AND bucket = p.at) AS r
    WHERE _pprof_selector_match(plan.selector, s.labels, r.sample_labels) IS NOT FALSE
$$;
COMMENT ON FUNCTION _pprof_rows(_pprof_plan) IS
    'the raw rows and rollups of a plan in which samples may match';

CREATE OR REPLACE FUNCTION _pprof_matching(plan _pprof_plan, profile pprof, labels jsonb, all_match boolean)
RETURNS pprof
LANGUAGE sql IMMUTABLE
RETURN CASE WHEN all_match THEN profile
    ELSE _pprof_selector_pick(profile, (plan).selector, labels, true) END;
COMMENT ON FUNCTION _pprof_matching(_pprof_plan, pprof, jsonb, boolean) IS
    'the samples of a row that match';

CREATE OR REPLACE FUNCTION _pprof_step_of(plan _pprof_plan, step interval, at timestamptz) RETURNS timestamptz
LANGUAGE sql IMMUTABLE
RETURN coalesce(date_bin(step, at, timestamptz 'epoch'), lower((plan).asked));
COMMENT ON FUNCTION _pprof_step_of(_pprof_plan, interval, timestamptz) IS
    'the start of the step that holds a time';

CREATE OR REPLACE FUNCTION _pprof_presence(plan _pprof_plan, step interval)
RETURNS TABLE (
    step_at timestamptz, source_id bigint, snapshots numeric, seconds float8, first_at timestamptz,
    last_at timestamptz, minutes int8range)
LANGUAGE sql STABLE AS $$
    SELECT _pprof_step_of(plan, step, at), source_id, sum(snapshots), sum(seconds),
           min(first_at), max(last_at),
           int8range(floor(extract(epoch FROM min(first_at)) / 60)::bigint,
                     floor(extract(epoch FROM max(last_at)) / 60)::bigint, '[]')
    FROM _pprof_pieces(plan)
    GROUP BY 1, 2
$$;
COMMENT ON FUNCTION _pprof_presence(_pprof_plan, interval) IS
    'how often and how long each source was profiled in each step';

CREATE OR REPLACE FUNCTION _pprof_count_minutes(minutes int8multirange) RETURNS numeric
LANGUAGE sql IMMUTABLE
RETURN (SELECT sum(upper(run) - lower(run)) FROM unnest(minutes) AS run);
COMMENT ON FUNCTION _pprof_count_minutes(int8multirange) IS 'how many minutes a set holds';

-- Block and mutex profiles would merge without complaint, so a selector must ask for that.
CREATE OR REPLACE FUNCTION _pprof_check_one_type(plan _pprof_plan, group_by text[] DEFAULT '{}') RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    types text[];
BEGIN
    IF '__name__' = ANY (_pprof_selector_labels(plan.selector) || group_by) THEN
        RETURN;
    END IF;
    types := ARRAY(SELECT DISTINCT labels ->> '__name__' FROM _pprof_rows(plan) ORDER BY 1);
    IF cardinality(types) > 1 THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('selector matches several types of profile: %s',
                             array_to_string(types, ', ')),
            HINT = format('Name one before the braces, as in %s{...}.', types[1]);
    END IF;
END
$$;
COMMENT ON FUNCTION _pprof_check_one_type(_pprof_plan, text[]) IS
    'refuses to add up profiles of several types by accident';

-- The name of a sample type as the rows have it; by default, that of the latest row's default.
CREATE OR REPLACE FUNCTION _pprof_resolve_type(plan _pprof_plan, wanted text) RETURNS text
LANGUAGE plpgsql STABLE AS $$
DECLARE
    resolved text;
    known text;
BEGIN
    IF wanted IS NULL THEN
        RETURN (SELECT sample_types[default_column] FROM _pprof_rows(plan)
                ORDER BY at DESC, series_id LIMIT 1);
    END IF;
    SELECT min(name) FILTER (WHERE wanted IN (name, name || ':' || unit)),
           string_agg(DISTINCT name, ', ')
    INTO resolved, known
    FROM (SELECT DISTINCT sample_types, units FROM _pprof_rows(plan)) AS r,
        unnest(sample_types, units) AS t (name, unit);
    IF resolved IS NULL AND known IS NOT NULL THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('no selected profile has the sample type "%s"', wanted),
            HINT = format('Their sample types are %s.', known);
    END IF;
    RETURN resolved;
END
$$;
COMMENT ON FUNCTION _pprof_resolve_type(_pprof_plan, text) IS
    'the sample type that an argument means';
