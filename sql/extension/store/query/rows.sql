
-- The store: the one place that loads rows of profile data
--
-- Every snapshot is counted by exactly one piece: the coarsest bucket that holds it among those
-- that a plan reads, or else itself.  OFFSET 0 keeps each lookup here to its index, whatever the
-- planner believes of a young table.

-- The pieces of a plan: each bucket, and each span of a source's snapshots within a day.
CREATE OR REPLACE FUNCTION _pprof.batches(store name, plan _pprof.plan)
RETURNS TABLE (
    source_id bigint, level text, since timestamptz, until timestamptz, snapshot_ids bigint[],
    snapshots bigint, is_neighbour boolean)
LANGUAGE pprof_store_sql STABLE AS $$
    WITH days AS (
        SELECT _pprof.bucket_of('24 hours', day) AS day FROM _pprof.partitions(store, 'packed')),
    edges AS MATERIALIZED (
        SELECT edge * day AS edge FROM unnest(plan.edges) AS edge JOIN days ON edge && day
        UNION ALL
        SELECT unnest(plan.edges - coalesce(range_agg(day), '{}')) FROM days),
    listed AS (
        SELECT p.*, false AS is_neighbour
        FROM unnest(plan.source_ids) AS s (id),
             unnest(multirange(plan.asked) - plan.edges) AS inner_part,
             LATERAL (SELECT source_id, level, at, snapshot_id, snapshots FROM @store@._pieces
                      WHERE source_id = s.id AND level = 'raw' AND NOT rolled_up
                        AND at >= lower(inner_part) AND at < upper(inner_part) OFFSET 0) AS p
        UNION ALL
        SELECT p.*, false
        FROM unnest(plan.readings) AS r, unnest(plan.source_ids) AS s (id),
             LATERAL (SELECT source_id, level, at, snapshot_id, snapshots FROM @store@._pieces
                      WHERE source_id = s.id AND level <> 'raw' AND level = r.level
                        AND at >= lower(r.buckets) AND at < upper(r.buckets)
                        AND NOT (rolled_up AND at <@ r.coarser) OFFSET 0) AS p
        WHERE NOT isempty(r.buckets)
        UNION ALL
        SELECT source_id, level, at, snapshot_id, snapshots, is_neighbour FROM unnest(plan.pieces))
    SELECT s.id, 'raw', lower(edge), upper(edge), NULL, 1::bigint, false
    FROM edges, unnest(plan.source_ids) AS s (id),
         LATERAL (SELECT FROM @store@.snapshots
                  WHERE source_id = s.id AND at >= lower(edge) AND at < upper(edge)
                  ORDER BY at LIMIT 1) AS some_snapshot
    UNION ALL
    SELECT source_id, level, min(at), max(at) + interval '1 us',
           array_agg(snapshot_id) FILTER (WHERE level = 'raw'), min(snapshots), is_neighbour
    FROM listed GROUP BY source_id, level, is_neighbour, _pprof.floor('1 hour', at)
$$;

-- The rows of a plan in which samples may match.  A packed one has no profile and no summary.
-- They come by day and service, so that few dictionaries are needed at a time.  Last come the parts of
-- its sums, each as a row of the sum's first series, with no snapshot and no totals.  Of a series that has the
-- "skimmed_label", a batch's first row may stand for all.
CREATE OR REPLACE FUNCTION _pprof.rows(store name, plan _pprof.plan, skimmed_label text DEFAULT NULL)
RETURNS TABLE (
    batch bigint, source_id bigint, series_id bigint, labels jsonb, level text, snapshot_id bigint,
    at timestamptz, snapshots bigint, sample_types text[], units text[], totals bigint[],
    default_column integer, lost_labels text[], all_match boolean, sample_labels jsonb,
    profile pprof, dictionary_id bigint, samples _pprof.packed, details _pprof.packed, is_neighbour boolean,
    tally integer)
LANGUAGE pprof_store_sql STABLE AS $$
    WITH summed AS MATERIALIZED (
        SELECT ordinality, s.*
        FROM unnest(plan.sums) WITH ORDINALITY AS k,
             LATERAL (SELECT * FROM @store@.sums
                      WHERE (first_series, since) = (k.first_series, k.since) OFFSET 0) AS s),
    chosen AS MATERIALIZED (
        SELECT s.*, coalesce(skipped, '{}') AS skipped,
               _pprof.selector_match(plan.selector, labels, NULL) IS TRUE AS all_match,
               min(concat(labels ->> 'service_name', labels -> '__name__') COLLATE "C")
                   OVER (PARTITION BY source_id) AS service
        FROM unnest(plan.series_ids) AS wanted (id),
             LATERAL (SELECT id, source_id, labels FROM ONLY @store@.series
                      WHERE id = wanted.id OFFSET 0) AS s
             LEFT JOIN (SELECT id, range_agg(_pprof.bucket_of(_pprof.sum_length(), since)) AS skipped
                        FROM summed, unnest(series_ids) AS id GROUP BY id) AS in_sums ON in_sums.id = s.id)
    SELECT w.batch, w.source_id, w.id, w.labels, w.level, r.snapshot_id, r.at, w.snapshots,
           sample_types, units, totals, default_column, lost_labels,
           w.all_match OR sample_labels IS NOT NULL
               AND _pprof.selector_match(plan.selector, w.labels, sample_labels) IS TRUE,
           sample_labels, profile, dictionary_id, samples, details, w.is_neighbour, tally
    FROM (SELECT ordinality AS batch, * FROM _pprof.batches(store, plan) WITH ORDINALITY
               JOIN chosen USING (source_id)
          ORDER BY _pprof.floor('24 hours', since), service, CASE WHEN level <> 'raw' THEN since END,
                   ordinality, id
          OFFSET 0) AS w,
         LATERAL (
             SELECT p.*
             FROM unnest(multirange(tstzrange(w.since, w.until)) - w.skipped) AS part, LATERAL (
                 SELECT snapshot_id, at, sample_types, units, totals, default_column,
                        '{}'::text[] AS lost_labels, NULL::jsonb AS sample_labels,
                        NULL::@extschema@.pprof AS profile, dictionary_id, samples, details, NULL::integer AS tally
                 FROM @store@.raw_packed
                 WHERE series_id = w.id AND at >= lower(part) AND at < upper(part)
                   AND at >= lower(plan.reach) AND at < upper(plan.reach) OFFSET 0) AS p
             WHERE w.level = 'raw'
             UNION ALL
             SELECT snapshot_id, at, sample_types, units, totals, default_column, '{}',
                    sample_labels, profile, NULL, NULL, NULL, NULL
             FROM @store@.raw_unpacked
             WHERE w.level = 'raw' AND series_id = w.id AND at >= w.since AND at < w.until
               AND at >= lower(plan.reach) AND at < upper(plan.reach)
             UNION ALL
             SELECT NULL, bucket, sample_types, units, totals, default_column, lost_labels, NULL,
                    NULL, dictionary_id, samples, details, tally
             FROM @store@.rollups_packed
             WHERE w.level <> 'raw' AND series_id = w.id AND level = w.level AND bucket = w.since
             UNION ALL
             SELECT NULL, bucket, sample_types, units, totals, default_column, lost_labels,
                    sample_labels, profile, NULL, NULL, NULL, NULL
             FROM @store@.rollups_unpacked
             WHERE w.level <> 'raw' AND series_id = w.id AND level = w.level AND bucket = w.since
             LIMIT CASE WHEN w.labels ? skimmed_label AND w.all_match AND w.snapshot_ids IS NULL THEN 1 END) AS r
    WHERE CASE WHEN w.level = 'raw' AND tstzrange(w.since, w.until) && (SELECT _pprof.dropped_days(store))
               THEN _pprof.refuse_dropped(w.since) ELSE true END
      AND (w.snapshot_ids IS NULL OR r.snapshot_id = ANY (w.snapshot_ids))
      AND (w.all_match OR sample_labels IS NULL
           OR _pprof.selector_match(plan.selector, w.labels, sample_labels) IS NOT FALSE)
    UNION ALL
    SELECT -ordinality, source_id, id, labels, 'raw', NULL, since, 1, sample_types, units, '{}', default_column,
           lost_labels, all_match, NULL, NULL, dictionary_id, samples, NULL, false, NULL
    FROM summed s JOIN chosen ON id = first_series
         LEFT JOIN LATERAL (SELECT samples FROM @store@.sum_parts
                            WHERE (first_series, since) = (s.first_series, s.since) OFFSET 0) AS parts ON true
$$;

-- For src/store/scan/unpacking.c
CREATE OR REPLACE FUNCTION _pprof.packed_row(
    store name, row_level text, series bigint, snapshot bigint, row_at timestamptz)
RETURNS TABLE (dictionary_id bigint, samples _pprof.packed, details _pprof.packed)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT dictionary_id, samples, details FROM @store@.raw_packed
    WHERE row_level = 'raw' AND series_id = series AND at = row_at AND snapshot_id = snapshot
    UNION ALL
    SELECT dictionary_id, samples, details FROM @store@.rollups_packed
    WHERE row_level <> 'raw' AND series_id = series AND level = row_level AND bucket = row_at
$$;

-- For src/store/scan/dictionary_cache.c.  A part gets another version whenever it is written.
CREATE OR REPLACE FUNCTION _pprof.dictionary_parts(store name, dictionary bigint)
RETURNS TABLE (labels _pprof.packed, names _pprof.packed, stacks _pprof.packed, version text)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT labels, names, stacks, concat_ws(' ', tableoid, dictionary_id, xmin, ctid)
    FROM @store@.dictionary_parts WHERE dictionary_id = dictionary ORDER BY generation
$$;

-- For src/store/scan/parallel.c.  A role under a policy sees none, so no policy is ever run by a worker.
CREATE OR REPLACE FUNCTION _pprof.rollup_dictionaries(store name, plan _pprof.plan)
RETURNS TABLE (id bigint, bytes bigint)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT id, bytes FROM @store@.dictionaries
    WHERE id = ANY (ARRAY(
        SELECT DISTINCT dictionary_id
        FROM unnest(plan.readings) AS r, unnest(plan.series_ids) AS s (id),
             LATERAL (SELECT dictionary_id FROM @store@.rollups_packed
                      WHERE series_id = s.id AND level = r.level AND bucket >= lower(r.buckets)
                        AND bucket < upper(r.buckets) AND NOT bucket <@ r.coarser OFFSET 0) AS p
        WHERE NOT isempty(r.buckets)))
    ORDER BY bytes DESC, id
$$;
