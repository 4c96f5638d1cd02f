
-- The store: the one place that loads rows of profile data, and the one that writes them
--
-- Every snapshot is counted by exactly one piece: the coarsest bucket that holds it among those
-- that a plan reads, or else itself.

-- OFFSET 0 keeps each lookup to its index, whatever the planner believes of a young table.
CREATE OR REPLACE FUNCTION _pprof.pieces(store name, plan _pprof.plan) RETURNS SETOF _pprof.piece
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT (p.piece).*
    FROM unnest(plan.source_ids) AS s (id),
         LATERAL (
             SELECT e.piece
             FROM unnest(plan.edges) AS edge,
                  LATERAL (SELECT piece FROM @store@._pieces
                           WHERE source_id = s.id AND level = 'raw' AND at >= lower(edge)
                             AND at < upper(edge) OFFSET 0) AS e
             UNION ALL
             SELECT piece FROM @store@._pieces
             WHERE source_id = s.id AND level = 'raw' AND NOT rolled_up
               AND at >= lower(plan.asked) AND at < upper(plan.asked) AND NOT at <@ plan.edges
             UNION ALL
             SELECT b.piece
             FROM unnest(plan.readings) AS r,
                  LATERAL (SELECT piece FROM @store@._pieces
                           WHERE source_id = s.id AND level <> 'raw' AND level = r.level
                             AND at >= lower(r.buckets) AND at < upper(r.buckets)
                             AND NOT (rolled_up AND at <@ r.coarser) OFFSET 0) AS b
             OFFSET 0) AS p
    UNION ALL
    SELECT * FROM unnest(plan.pieces)
$$;

-- The rows of a plan in which samples may match.
--
-- Asking for the time 'infinity' too keeps the default partition from being pruned: a row that
-- maintenance has moved out of it since the query began is still visible only there.
CREATE OR REPLACE FUNCTION _pprof.rows(store name, plan _pprof.plan)
RETURNS TABLE (
    source_id bigint, series_id bigint, labels jsonb, level text, snapshot_id bigint,
    at timestamptz, snapshots bigint, sample_types text[], units text[], totals bigint[],
    default_column integer, sample_labels jsonb, lost_labels text[], profile pprof,
    all_match boolean)
LANGUAGE pprof_store_sql STABLE AS $$
    WITH chosen AS MATERIALIZED (
        SELECT s.* FROM unnest(plan.series_ids) AS wanted (id),
                        LATERAL (SELECT id, source_id, labels FROM @store@.series
                                 WHERE id = wanted.id OFFSET 0) AS s),
    judged AS (
        SELECT p.source_id, s.id, s.labels, p.level, p.snapshot_id, p.at, p.snapshots, r.*,
               _pprof.selector_match(plan.selector, s.labels, r.sample_labels) AS verdict
        FROM _pprof.pieces(store, plan) AS p JOIN chosen s USING (source_id),
             LATERAL (
                 SELECT sample_types, units, totals, default_column, sample_labels,
                        '{}'::text[] AS lost_labels, profile
                 FROM @store@.raw
                 WHERE p.level = 'raw' AND snapshot_id = p.snapshot_id AND series_id = s.id
                   AND at IN (p.at, 'infinity')
                   AND (at >= lower(plan.counted) AND at < upper(plan.counted) OR at = 'infinity')
                 UNION ALL
                 SELECT sample_types, units, totals, default_column, sample_labels, lost_labels,
                        profile
                 FROM @store@.rollups
                 WHERE p.level <> 'raw' AND series_id = s.id AND level = p.level AND bucket = p.at
                 OFFSET 0) AS r
        OFFSET 0)
    SELECT source_id, id, labels, level, snapshot_id, at, snapshots, sample_types, units, totals,
           default_column, sample_labels, lost_labels, profile, verdict IS TRUE
    FROM judged WHERE verdict IS NOT FALSE
$$;

-- The samples of a row that match.
CREATE OR REPLACE FUNCTION _pprof.matching(
    selector text, profile pprof, labels jsonb, all_match boolean)
RETURNS pprof
LANGUAGE sql IMMUTABLE
RETURN CASE WHEN all_match THEN profile
    ELSE _pprof.selector_pick(profile, selector, labels, true) END;

-- A rollup notes which of "former_labels" its samples no longer have.  A NULL profile is no row.
CREATE OR REPLACE FUNCTION _pprof.add_row(
    store name, row_level text, series bigint, snapshot bigint, row_at timestamptz, content pprof,
    former_labels text[] DEFAULT '{}')
RETURNS void
LANGUAGE pprof_store_sql AS $$
    WITH summary AS (
        SELECT s.* FROM @store@.settings, _pprof.summary(content, span_labels) AS s
        WHERE content IS NOT NULL),
    as_raw AS (
        INSERT INTO @store@.raw_unpacked (
            snapshot_id, series_id, at, sample_types, units, totals, default_column, sample_labels,
            profile)
        SELECT snapshot, series, row_at, *, content FROM summary WHERE row_level = 'raw')
    INSERT INTO @store@.rollups_unpacked (
        series_id, level, bucket, sample_types, units, totals, default_column, sample_labels,
        lost_labels, profile)
    SELECT series, row_level, row_at, *,
           ARRAY(SELECT DISTINCT label FROM unnest(former_labels) AS label
                 WHERE NOT sample_labels ? label ORDER BY 1),
           content
    FROM summary WHERE row_level <> 'raw'
$$;

CREATE OR REPLACE FUNCTION _pprof.remove_row(
    store name, row_level text, series bigint, snapshot bigint, row_at timestamptz)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.raw_unpacked
    WHERE row_level = 'raw' AND snapshot_id = snapshot AND series_id = series AND at = row_at;
    DELETE FROM @store@.rollups_unpacked
    WHERE series_id = series AND level = row_level AND bucket = row_at;
$$;
