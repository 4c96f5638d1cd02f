
-- The store: deletion
--
-- Samples are removed from the finest level that is left, and the coarser ones are made again.

CREATE OR REPLACE FUNCTION _pprof.forget_snapshot_if_empty(
    store name, snapshot bigint, taken_at timestamptz)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.snapshots
    WHERE id = snapshot
      AND NOT EXISTS (SELECT FROM @store@.raw WHERE snapshot_id = snapshot AND at = taken_at)
$$;

-- An emptied bucket no longer counts towards means and rates, and its profiles may be loaded again.
CREATE OR REPLACE FUNCTION _pprof.forget_bucket_if_empty(
    store name, source bigint, bucket_level text, during tstzrange)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.coverage
    WHERE source_id = source AND level = bucket_level AND bucket = lower(during) AND NOT EXISTS (
        SELECT FROM @store@.series s JOIN @store@.rollups r ON r.series_id = s.id
        WHERE s.source_id = source AND r.level = bucket_level AND r.bucket = lower(during));
    DELETE FROM @store@.snapshots
    WHERE source_id = source AND rolled_up AND at >= lower(during) AND at < upper(during)
      AND NOT _pprof.has_bucket(store, ARRAY[source], bucket_level, lower(during));
$$;

-- Removes the matching samples from a plan's rows, and gives those that held some.
CREATE OR REPLACE FUNCTION _pprof.delete_from_rows(store name, plan _pprof.plan)
RETURNS TABLE (source_id bigint, level text, at timestamptz)
LANGUAGE plpgsql AS $$
DECLARE
    old record;
    span_labels text[] := _pprof.span_labels(store);
    whole @extschema@.pprof;
    rest @extschema@.pprof;
BEGIN
    FOR old IN SELECT * FROM _pprof.rows(store, plan) LOOP
        rest := NULL;
        IF NOT old.all_match THEN
            CONTINUE WHEN old.profile IS NULL AND _pprof.selector_match(
                plan.selector, old.labels,
                _pprof.unpack_labels(store, old.level, old.series_id, coalesce(old.snapshot_id, 0),
                                     old.at, span_labels)) IS FALSE;
            whole := coalesce(old.profile, _pprof.unpack(store, old.level, old.series_id,
                                                         coalesce(old.snapshot_id, 0), old.at));
            rest := _pprof.selector_pick(whole, plan.selector, old.labels, false);
            CONTINUE WHEN (@extschema@.pprof_info(rest)).samples = (@extschema@.pprof_info(whole)).samples;
        END IF;
        PERFORM _pprof.remove_row(store, old.level, old.series_id, old.snapshot_id, old.at, true);
        PERFORM _pprof.add_row(store, old.level, old.series_id, old.snapshot_id, old.at, rest,
                               old.lost_labels);
        PERFORM _pprof.forget_snapshot_if_empty(store, old.snapshot_id, old.at);
        RETURN QUERY VALUES (old.source_id, old.level, old.at);
    END LOOP;
END
$$;

-- A rollup that was made again, now or for a late row, has left in its dictionary what was deleted.
CREATE OR REPLACE FUNCTION _pprof.forget_replaced_rows(store name, plan _pprof.plan) RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.dictionaries SET has_lost_rows = true, needs_scrub = true
    WHERE (has_lost_rows OR has_leftovers) AND _pprof.bucket_of('24 hours', day) && plan.asked
      AND group_key IN (SELECT _pprof.group_key(labels) FROM @store@.series
                        WHERE id = ANY (plan.series_ids))
$$;

CREATE OR REPLACE FUNCTION pprof_delete(
    selector text, since timestamptz, until timestamptz, store name DEFAULT 'profiles')
RETURNS bigint
LANGUAGE plpgsql COST 1000000 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    plan _pprof.plan;
    touched record;
    changed bigint := 0;
BEGIN
    PERFORM _pprof.enter(store);
    IF row_security_active(_pprof.relation(store, 'series')) THEN
        RAISE insufficient_privilege USING
            MESSAGE = 'pprof_delete cannot run under row security',
            DETAIL = 'It makes rollups again, for which it must see every series of a source.';
    END IF;
    PERFORM _pprof.claim_rollups(store);
    plan := _pprof.make_plan(store, selector, _pprof.range_of(since, until), finest => true);

    FOR touched IN
        WITH outcome AS MATERIALIZED (SELECT * FROM _pprof.delete_from_rows(store, plan))
        SELECT o.source_id, l AS level, _pprof.bucket_of(l.length, o.at) AS bucket,
               l.name = o.level AS is_finest, count(*) AS row_count
        FROM outcome o, _pprof.levels(store) AS l
        GROUP BY 1, 2, 3, 4, l.length
        ORDER BY l.length
    LOOP
        changed := changed + touched.row_count * (touched.level).is_coarsest::integer;
        IF touched.is_finest THEN
            PERFORM _pprof.forget_bucket_if_empty(store, touched.source_id, (touched.level).name,
                                                  touched.bucket);
        ELSIF lower(touched.bucket) >= (touched.level).finer_since THEN
            PERFORM _pprof.rebuild_bucket(store, touched.source_id, touched.level, touched.bucket);
        END IF;
    END LOOP;
    PERFORM _pprof.forget_replaced_rows(store, plan);
    PERFORM _pprof.delete_baselines(store, selector, plan.asked);
    RETURN changed;
END
$$;
COMMENT ON FUNCTION pprof_delete(text, timestamptz, timestamptz, name) IS
    'removes the matching samples from every level, and returns how many rows held some';
