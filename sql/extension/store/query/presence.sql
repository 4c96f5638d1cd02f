
-- The store: the times of a plan's profiles
--
-- SQL chooses the pieces in and around a range, and src/store/time/extents.h says what each stands for.

-- A range without the few rounds of a source's snapshots at each end, which are all that its neighbours depend on.
CREATE OR REPLACE FUNCTION _pprof.middle_of(store name, source bigint, since timestamptz, until timestamptz)
RETURNS tstzrange
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT tstzrange(first.at, last.at)
    FROM (SELECT 16 + 2 * count(*) FROM @store@.snapshots
          WHERE source_id = source AND at >= since AND at < since + interval '1 minute') AS ends (size),
         LATERAL (SELECT at FROM @store@.snapshots WHERE source_id = source AND at >= since AND at < until
                  ORDER BY at OFFSET size LIMIT 1) AS first,
         LATERAL (SELECT at FROM @store@.snapshots WHERE source_id = source AND at > first.at AND at < until
                  ORDER BY at DESC OFFSET size LIMIT 1) AS last
$$;

-- How far apart the snapshots of one round of a source's processes may be.
CREATE OR REPLACE FUNCTION _pprof.reach_of_round(seconds float8) RETURNS interval
LANGUAGE sql IMMUTABLE
RETURN make_interval(secs => least(greatest(seconds, 5), 3600));

-- Source by source: the pieces of a plan, and as context the nearest on each side, since an edge must
-- end nothing.  Those are of the finest level that is left, and no snapshot is in two pieces.  It takes eight
-- snapshots of each process to see its pace, and those beside the nearest tell how many processes there are.
-- One that "is elsewhere" has the id 0: see members/handover.sql.
CREATE OR REPLACE FUNCTION _pprof.history(store name, plan _pprof.plan, skips_middle boolean DEFAULT false)
RETURNS TABLE (
    source_id bigint, was_stamped_at_end boolean, gaps_are_idle boolean, is_context boolean, level text,
    snapshot_id bigint, at timestamptz, snapshots bigint, untimed bigint, seconds float8,
    starts_at timestamptz, ends_at timestamptz, is_delta boolean, weight float8, has_window boolean,
    runs _pprof.run[], run_seconds float8[], is_elsewhere boolean)
LANGUAGE pprof_store_sql STABLE AS $$
    WITH bounds AS MATERIALIZED (
        SELECT greatest(raw_since, (plan.horizons).raw_since) AS raw_since, lower(plan.asked) AS since,
               upper(plan.asked) AS until,
               greatest(upper(plan.asked), (SELECT max(upper(buckets)) FROM unnest(plan.readings))) AS buckets_until
        FROM @store@.upkeep),
    levels AS MATERIALIZED (
        SELECT l.* FROM bounds, _pprof.levels(store, plan.horizons) AS l
        WHERE since < finer_since + interval '96 hours'),
    parts AS MATERIALIZED (
        SELECT plan.edges AS times, true AS is_edge
        UNION ALL
        SELECT multirange(plan.asked) - plan.edges, false),
    sources AS MATERIALIZED (
        SELECT id, multirange(coalesce(CASE WHEN skips_middle AND until > since + interval '15 minutes'
                                            THEN _pprof.middle_of(store, id, since, until) END, 'empty')) AS skipped
        FROM bounds, (SELECT DISTINCT unnest(plan.source_ids)) AS s (id) ORDER BY id),
    raw AS NOT MATERIALIZED (
        SELECT source_id, rolled_up, gaps_are_idle, level, snapshot_id, at, snapshots, untimed, seconds, starts_at,
               ends_at, is_delta, weight, has_window, NULL::_pprof.run[] AS runs, run_seconds
        FROM @store@._pieces WHERE level = 'raw'),
    buckets AS NOT MATERIALIZED (
        SELECT source_id, rolled_up, gaps_are_idle, level, snapshot_id, at, snapshots, untimed, seconds, starts_at,
               ends_at, is_delta, weight, has_window, runs, run_seconds
        FROM @store@._pieces WHERE level <> 'raw')
    SELECT s.id, p.gaps_are_idle IS NULL AND sender.stamps_at_end, coalesce(p.gaps_are_idle, sender.gaps_are_idle),
           is_context, level, snapshot_id, at, snapshots, untimed, seconds, starts_at, ends_at, is_delta, weight,
           has_window, runs, run_seconds, snapshot_id IS NOT DISTINCT FROM 0
    FROM sources s,
         LATERAL (SELECT _pprof.labels_say_stamped_at_end(labels), _pprof.labels_say_idle(labels)
                  FROM ONLY @store@.series WHERE source_id = s.id ORDER BY labels_key LIMIT 1
         ) AS sender (stamps_at_end, gaps_are_idle),
         LATERAL (
             SELECT false AS is_context, p.*
             FROM parts, unnest(times - skipped) AS part, LATERAL (
                 SELECT * FROM raw WHERE source_id = s.id AND is_edge AND at >= lower(part) AND at < upper(part)
                 UNION ALL
                 SELECT * FROM raw
                 WHERE source_id = s.id AND NOT is_edge AND NOT rolled_up AND at >= lower(part) AND at < upper(part)
                 OFFSET 0) AS p
             UNION ALL
             SELECT false, p.*
             FROM unnest(plan.readings) AS r, LATERAL (
                 SELECT * FROM buckets
                 WHERE source_id = s.id AND level = r.level AND at >= lower(r.buckets) AND at < upper(r.buckets)
                   AND NOT (rolled_up AND at <@ r.coarser) OFFSET 0) AS p
             WHERE NOT isempty(r.buckets)
             UNION ALL
             SELECT true, p.*
             FROM bounds,
                  LATERAL (SELECT at, _pprof.reach_of_round(seconds) AS reach FROM raw
                           WHERE source_id = s.id AND at < since AND at >= least(raw_since, since - interval '96 hours')
                           ORDER BY at DESC LIMIT 1) AS nearest,
                  LATERAL (SELECT * FROM raw
                           WHERE source_id = s.id AND at < since AND at >= least(raw_since, since - interval '96 hours')
                             AND (at >= raw_since OR NOT rolled_up)
                           ORDER BY at DESC
                           LIMIT (SELECT 8 * count(*) FROM raw
                                  WHERE source_id = s.id AND at > nearest.at - reach AND at < nearest.at + reach)) AS p
             UNION ALL
             SELECT true, p.*
             FROM bounds,
                  LATERAL (SELECT at, _pprof.reach_of_round(seconds) AS reach FROM raw
                           WHERE source_id = s.id AND at >= until ORDER BY at LIMIT 1) AS nearest,
                  LATERAL (SELECT * FROM raw
                           WHERE source_id = s.id AND at >= until AND (at >= raw_since OR NOT rolled_up)
                           ORDER BY at
                           LIMIT (SELECT 8 * count(*) FROM raw
                                  WHERE source_id = s.id AND at > nearest.at - reach AND at < nearest.at + reach)) AS p
             UNION ALL
             SELECT true, p.*
             FROM bounds, levels l, LATERAL (
                 (SELECT * FROM buckets
                  WHERE source_id = s.id AND level = l.name AND at < least(since, l.finer_since)
                    AND (at >= l.kept_since OR NOT rolled_up) ORDER BY at DESC LIMIT 8)
                 UNION ALL
                 (SELECT * FROM buckets
                  WHERE source_id = s.id AND level = l.name AND at >= buckets_until AND at < l.finer_since
                    AND (at >= l.kept_since OR NOT rolled_up) ORDER BY at LIMIT 8)) AS p
             UNION ALL
             SELECT true, source_id, false, gaps_are_idle, 'raw', 0, at, 1, 0, seconds, at, at, is_delta, 1, has_window,
                    NULL, NULL
             FROM @store@.handovers WHERE source_id = s.id
             OFFSET 0) AS p
$$;

-- The pieces outside a plan's range that stand for some time within it.
CREATE OR REPLACE FUNCTION _pprof.neighbours(store name, plan _pprof.plan, of_counters boolean, of_gauges boolean)
RETURNS TABLE (
    source_id bigint, level text, snapshot_id bigint, at timestamptz, snapshots bigint, window_overlaps boolean)
AS 'MODULE_PATHNAME', 'pprof_neighbours' LANGUAGE c STABLE STRICT;

CREATE OR REPLACE FUNCTION _pprof.with_pieces(plan _pprof.plan, pieces _pprof.piece_key[], kind text)
RETURNS _pprof.plan
LANGUAGE plpgsql STABLE AS $$
BEGIN
    plan.question.kind := kind;
    plan.pieces := plan.pieces || pieces;
    plan.reach := range_merge(plan.reach, coalesce(
        (SELECT tstzrange(min(at), max(at) + interval '1 us') FROM unnest(pieces) HAVING count(*) > 0), 'empty'));
    RETURN plan;
END
$$;

-- For a timeline.
CREATE OR REPLACE FUNCTION _pprof.with_neighbours(store name, plan _pprof.plan) RETURNS _pprof.plan
LANGUAGE sql STABLE
RETURN _pprof.with_pieces(plan, ARRAY(
    SELECT (source_id, level, snapshot_id, at, snapshots, true)::_pprof.piece_key
    FROM _pprof.neighbours(store, plan, true, true) WHERE (plan).asked <> '[-infinity,infinity)'), 'timeline');

-- A role under a policy does not see the sources, and so must take any to have a gauge.
CREATE OR REPLACE FUNCTION _pprof.sources_with_gauges(store name, source_ids bigint[]) RETURNS bigint[]
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT array_agg(wanted.id)
    FROM @store@.settings, unnest(source_ids) AS wanted (id)
         LEFT JOIN LATERAL (SELECT all_types FROM @store@.sources WHERE id = wanted.id OFFSET 0) AS s ON true
    WHERE all_types IS NULL OR EXISTS (
        SELECT FROM unnest(all_types) AS type, left(type, -1 - length(split_part(type, ':', -1))) AS name
        WHERE _pprof.is_built_in_gauge(name) OR name = ANY (gauge_types))
$$;

CREATE OR REPLACE FUNCTION _pprof.selects_spans(store name, selector text) RETURNS boolean
LANGUAGE sql STABLE
RETURN EXISTS (
    SELECT FROM _pprof.selector_matchers(selector)
    WHERE (_pprof.is_built_in_span_label(name) OR name = ANY (_pprof.span_labels(store)))
      AND _pprof.selector_match(selector, jsonb_build_object(name, ''), NULL) IS FALSE);

-- For a profile: the snapshots whose gauges hold into the range.  A span is looked up by its own times,
-- so for one, the profiles that were being taken then count as if they were timed in the range.
CREATE OR REPLACE FUNCTION _pprof.profile_plan(store name, selector text, asked tstzrange) RETURNS _pprof.plan
LANGUAGE plpgsql STABLE AS $$
DECLARE
    plan _pprof.plan := _pprof.make_plan(store, selector, asked);
    selects_spans boolean := _pprof.selects_spans(store, selector);
    nearby _pprof.plan := plan;
BEGIN
    IF NOT selects_spans THEN
        nearby.source_ids := _pprof.sources_with_gauges(store, plan.source_ids);
    END IF;
    IF nearby.source_ids IS NULL OR asked = '[-infinity,infinity)' THEN
        plan.question.kind := 'profile';
        RETURN plan;
    END IF;
    RETURN _pprof.with_pieces(plan, ARRAY(
        SELECT (source_id, level, snapshot_id, at, snapshots, NOT (window_overlaps AND level = 'raw'))::_pprof.piece_key
        FROM _pprof.neighbours(store, nearby, selects_spans, true)), 'profile');
END
$$;

-- Of a plan's pieces, how long their counters were profiled or idle; 0 if they do not say.
CREATE OR REPLACE FUNCTION _pprof.piece_times(store name, plan _pprof.plan)
RETURNS TABLE (source_id bigint, at timestamptz, snapshots bigint, weight float8, seconds float8)
AS 'MODULE_PATHNAME', 'pprof_piece_times' LANGUAGE c STABLE STRICT;

-- Of one source's pieces, by their places.  Over an extent, a piece's sum counts "factor" times.
CREATE OR REPLACE FUNCTION _pprof.extents(pieces _pprof.piece[], of_gauges boolean)
RETURNS TABLE (place integer, since timestamptz, until timestamptz, tracks float8, factor float8)
AS 'MODULE_PATHNAME', 'pprof_extents' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000;

CREATE OR REPLACE FUNCTION _pprof.joined_runs(pieces _pprof.piece[])
RETURNS TABLE (first_at timestamptz, last_at timestamptz, snapshots bigint, seconds float8)
AS 'MODULE_PATHNAME', 'pprof_joined_runs' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000;
