
-- The store: deletion
--
-- Samples are removed from the finest level that is left, and the coarser ones are made again.

-- False if no sample of the row matched.
CREATE OR REPLACE FUNCTION _pprof_delete_from_row(
    plan _pprof_plan, row_level text, target bigint, snapshot bigint, row_at timestamptz,
    labels jsonb, content pprof, all_match boolean)
RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
    rest pprof := CASE WHEN NOT all_match
        THEN _pprof_selector_pick(content, plan.selector, labels, false) END;
    lost text[];
BEGIN
    IF (pprof_info(rest)).samples = (pprof_info(content)).samples THEN
        RETURN false;
    ELSIF row_level = 'raw' THEN
        DELETE FROM raw WHERE snapshot_id = snapshot AND series_id = target;
        INSERT INTO raw SELECT snapshot, target, row_at, s.*, rest FROM _pprof_summary(rest) AS s
        WHERE rest IS NOT NULL;
        DELETE FROM snapshots
        WHERE id = snapshot AND NOT EXISTS (SELECT FROM raw WHERE snapshot_id = snapshot);
    ELSE
        DELETE FROM rollups WHERE series_id = target AND level = row_level AND bucket = row_at
        RETURNING lost_labels INTO lost;
        INSERT INTO rollups SELECT target, row_level, row_at, s.*, lost, rest
        FROM _pprof_summary(rest) AS s WHERE rest IS NOT NULL;
    END IF;
    RETURN true;
END
$$;
COMMENT ON FUNCTION _pprof_delete_from_row(
    _pprof_plan, text, bigint, bigint, timestamptz, jsonb, pprof, boolean) IS
    'removes the matching samples from a raw row or a rollup';

-- An emptied bucket no longer counts towards means and rates, and its profiles may be loaded again.
CREATE OR REPLACE FUNCTION _pprof_forget_if_empty(source bigint, rollup_level text, rollup_bucket timestamptz)
RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM coverage
    WHERE source_id = source AND level = rollup_level AND bucket = rollup_bucket AND NOT EXISTS (
        SELECT FROM series s JOIN rollups r ON r.series_id = s.id
        WHERE s.source_id = source AND r.level = rollup_level AND r.bucket = rollup_bucket);
    IF FOUND THEN
        DELETE FROM snapshots
        WHERE source_id = source AND rolled_up AND at >= rollup_bucket
          AND at < rollup_bucket + _pprof_length(rollup_level);
    END IF;
END
$$;
COMMENT ON FUNCTION _pprof_forget_if_empty(bigint, text, timestamptz) IS
    'removes the traces of a bucket that has no rollup left';

CREATE OR REPLACE FUNCTION pprof_delete(
    selector text, since timestamptz, until timestamptz, store name DEFAULT 'profiles')
RETURNS bigint
LANGUAGE plpgsql COST 1000000 SET search_path = pg_catalog, @extschema@, pg_temp SET jit = off AS $$
DECLARE
    plan _pprof_plan;
    touched record;
    changed bigint := 0;
BEGIN
    PERFORM _pprof_enter(store);
    IF row_security_active('series') THEN
        RAISE insufficient_privilege USING
            MESSAGE = 'pprof_delete cannot run under row security',
            DETAIL = 'It makes rollups again, for which it must see every series of a source.';
    END IF;
    LOCK upkeep IN EXCLUSIVE MODE;
    plan := _pprof_make_plan(selector, _pprof_range(since, until), finest => true);

    FOR touched IN
        WITH outcome AS MATERIALIZED (
            SELECT source_id, level, at,
                   _pprof_delete_from_row(plan, level, series_id, snapshot_id, at, labels, profile,
                                          all_match) AS was_changed
            FROM _pprof_rows(plan))
        SELECT o.source_id, b.level, _pprof_floor(b.level, o.at) AS bucket,
               b.level = o.level AS is_finest,
               count(*) AS row_count
        FROM outcome o, (VALUES ('hour'), ('day')) AS b (level)
        WHERE o.was_changed
        GROUP BY 1, 2, 3, 4
        ORDER BY b.level = 'day'
    LOOP
        changed := changed + CASE touched.level WHEN 'day' THEN touched.row_count ELSE 0 END;
        IF touched.is_finest THEN
            PERFORM _pprof_forget_if_empty(touched.source_id, touched.level, touched.bucket);
        ELSIF touched.bucket >= (
            SELECT CASE touched.level WHEN 'hour' THEN raw_since ELSE hourly_since END FROM upkeep)
        THEN
            PERFORM _pprof_rebuild_bucket(touched.source_id, touched.level, touched.bucket);
        END IF;
    END LOOP;
    RETURN changed;
END
$$;
COMMENT ON FUNCTION pprof_delete(text, timestamptz, timestamptz, name) IS
    'removes the matching samples from every level, and returns how many rows held some';
