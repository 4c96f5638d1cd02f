
-- The store: rollups

CREATE OR REPLACE FUNCTION _pprof.lock_upkeep(store name) RETURNS void
LANGUAGE pprof_store_sql AS 'LOCK @store@.upkeep IN EXCLUSIVE MODE';

-- Apart from the lock, since parsing this takes a weaker one, on which two sessions would deadlock.
CREATE OR REPLACE FUNCTION _pprof.touch_upkeep(store name) RETURNS void
LANGUAGE pprof_store_sql AS 'UPDATE @store@.upkeep SET version = version';

-- Whatever changes a rollup calls this first, so one transaction does so at a time.  The update
-- makes one whose snapshot is older than the last change fail, rather than miss that change.
CREATE OR REPLACE FUNCTION _pprof.claim_rollups(store name) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM _pprof.lock_upkeep(store);
    PERFORM _pprof.touch_upkeep(store);
END
$$;

CREATE OR REPLACE FUNCTION _pprof.finer_level(store name, level _pprof.level) RETURNS text
LANGUAGE sql STABLE
RETURN coalesce((SELECT l.name FROM _pprof.levels(store) AS l
                 WHERE l.length < (level).length ORDER BY l.length DESC LIMIT 1), 'raw');

-- NULL for "are_rolled_up" takes both kinds.
CREATE OR REPLACE FUNCTION _pprof.pieces_in(
    store name, source bigint, piece_level text, during tstzrange, are_rolled_up boolean)
RETURNS _pprof.piece[]
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT ARRAY(SELECT piece FROM @store@._pieces
                 WHERE source_id = source AND level = piece_level AND at >= lower(during)
                   AND at < upper(during) AND rolled_up = coalesce(are_rolled_up, rolled_up))
$$;

CREATE OR REPLACE FUNCTION _pprof.mark_rolled_up(store name, pieces _pprof.piece[]) RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.snapshots SET rolled_up = true
    WHERE id = ANY (ARRAY(SELECT snapshot_id FROM unnest(pieces)));
    UPDATE @store@.coverage c SET rolled_up = true
    FROM unnest(pieces) AS p WHERE (c.source_id, c.level, c.bucket) = (p.source_id, p.level, p.at);
$$;

CREATE OR REPLACE FUNCTION _pprof.series_of(store name, source bigint) RETURNS bigint[]
LANGUAGE pprof_store_sql STABLE AS 'SELECT array_agg(id) FROM @store@.series WHERE source_id = source';

-- The sum of a plan's rows, as small as a level wants it, and the labels that went into it.  With
-- a "node_budget", each row is first cut to its share of that many nodes.
CREATE OR REPLACE FUNCTION _pprof.sum_rows(
    store name, plan _pprof.plan, target _pprof.level, node_budget integer, OUT profile pprof,
    OUT former_labels text[])
LANGUAGE pprof_store_sql STABLE AS $$
    WITH inputs AS MATERIALIZED (SELECT * FROM _pprof.rows(store, plan))
    SELECT CASE WHEN target.granularity IS NULL AND target.max_nodes IS NULL THEN merged
                ELSE @extschema@.pprof_compact(merged, coalesce(target.granularity, 'functions'),
                                               target.keep_labels, target.max_nodes) END,
           ARRAY(SELECT unnest(lost_labels) FROM inputs
                 UNION SELECT jsonb_object_keys(sample_labels) FROM inputs)
    FROM (SELECT _pprof.rollup(
              CASE WHEN node_budget IS NULL THEN profile
                   ELSE @extschema@.pprof_compact(
                       profile, max_nodes => (SELECT node_budget / count(*) + 1 FROM inputs)::integer)
              END, (SELECT span_labels FROM @store@.settings))
          FROM inputs) AS m (merged)
$$;

-- Makes a series' rollup the sum of its rows in some pieces.
CREATE OR REPLACE FUNCTION _pprof.write_rollup(
    store name, series bigint, level _pprof.level, bucket tstzrange, pieces _pprof.piece[])
RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    plan _pprof.plan := _pprof.plan_of_pieces(ARRAY[series], bucket, pieces);
    total record;
BEGIN
    BEGIN
        total := _pprof.sum_rows(store, plan, level, NULL);
    EXCEPTION WHEN program_limit_exceeded THEN
        total := _pprof.sum_rows(store, plan, level, 1000000);
    END;
    PERFORM _pprof.remove_row(store, level.name, series, NULL, lower(bucket));
    PERFORM _pprof.add_row(store, level.name, series, NULL, lower(bucket), total.profile,
                           total.former_labels);
END
$$;

-- Makes a source's bucket the sum of some pieces, and removes it if there are none.
CREATE OR REPLACE FUNCTION _pprof.write_coverage(
    store name, source bigint, bucket_level text, starts_at timestamptz, pieces _pprof.piece[])
RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.coverage
    WHERE pieces = '{}' AND source_id = source AND level = bucket_level AND bucket = starts_at;

    INSERT INTO @store@.coverage (source_id, level, bucket, snapshots, seconds, first_at, last_at,
                                  rolled_up, untimed, span, is_delta, runs)
    SELECT source, bucket_level, starts_at, snapshots, seconds, (runs[1]).first_at,
           (runs[cardinality(runs)]).last_at, false, untimed, span, is_delta, runs
    FROM (SELECT sum(snapshots) AS snapshots, sum(untimed) AS untimed, sum(seconds) AS seconds,
                 tstzrange(min(lower(span)), max(upper(span)), '[]') AS span,
                 bool_or(is_delta) AS is_delta, _pprof.join_runs(runs) AS runs
          FROM unnest(pieces) HAVING count(*) > 0) AS total
    ON CONFLICT (source_id, level, bucket) DO UPDATE
    SET (snapshots, seconds, first_at, last_at, untimed, span, is_delta, runs) = (
        excluded.snapshots, excluded.seconds, excluded.first_at, excluded.last_at, excluded.untimed,
        excluded.span, excluded.is_delta, excluded.runs);
$$;

-- Makes a source's bucket the sum of some pieces.  Only series with a row in "changed" are touched.
CREATE OR REPLACE FUNCTION _pprof.write_bucket(
    store name, source bigint, level _pprof.level, bucket tstzrange, pieces _pprof.piece[],
    changed _pprof.piece[])
RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    series bigint;
BEGIN
    FOR series IN SELECT DISTINCT series_id FROM _pprof.rows(
        store, _pprof.plan_of_pieces(_pprof.series_of(store, source), bucket, changed))
    LOOP
        PERFORM _pprof.write_rollup(store, series, level, bucket, pieces);
    END LOOP;
    PERFORM _pprof.write_coverage(store, source, level.name, lower(bucket), pieces);
END
$$;

-- Adds to a source's bucket what is new in the level below.  Late pieces go on into each coarser
-- bucket that has taken this one already.
CREATE OR REPLACE FUNCTION _pprof.roll_up(
    store name, source bigint, target _pprof.level, starts_at timestamptz)
RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    pending _pprof.piece[] := _pprof.pieces_in(store, source, _pprof.finer_level(store, target),
                                               _pprof.bucket_of(target.length, starts_at), false);
    level _pprof.level;
    bucket tstzrange;
BEGIN
    PERFORM _pprof.mark_rolled_up(store, pending);
    FOR level IN SELECT * FROM _pprof.levels(store) WHERE length >= target.length LOOP
        bucket := _pprof.bucket_of(level.length, starts_at);
        PERFORM _pprof.write_bucket(
            store, source, level, bucket,
            _pprof.pieces_in(store, source, level.name, bucket, NULL) || pending, pending);
        EXIT WHEN _pprof.pieces_in(store, source, level.name, bucket, true) = '{}';
    END LOOP;
END
$$;

-- Makes a bucket again from the finer level, which must still be there.
CREATE OR REPLACE FUNCTION _pprof.rebuild_bucket(
    store name, source bigint, level _pprof.level, bucket tstzrange)
RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    finer _pprof.piece[] := _pprof.pieces_in(store, source, _pprof.finer_level(store, level), bucket,
                                             true);
BEGIN
    PERFORM _pprof.write_bucket(store, source, level, bucket, finer,
                                finer || _pprof.pieces_in(store, source, level.name, bucket, NULL));
END
$$;
