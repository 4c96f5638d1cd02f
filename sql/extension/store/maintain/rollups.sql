
-- The store: rollups

CREATE OR REPLACE FUNCTION _pprof.lock_upkeep(store name) RETURNS void
LANGUAGE pprof_store_sql AS $$SELECT _pprof.lock_storage('@store@.upkeep', 'EXCLUSIVE')$$;

-- Apart from the lock, since parsing this takes a weaker one, on which two sessions would deadlock.
CREATE OR REPLACE FUNCTION _pprof.touch_upkeep(store name) RETURNS void
LANGUAGE pprof_store_sql AS 'UPDATE @store@.upkeep SET version = version';

-- Whatever changes a rollup calls this first, so one transaction does so at a time.  The update
-- makes one whose snapshot is older than the last change fail, rather than miss that change.
CREATE OR REPLACE FUNCTION _pprof.claim_rollups(store name) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM _pprof.lock_upkeep(store);
    PERFORM _pprof.check_library();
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
    SELECT ARRAY(SELECT (source_id, level, snapshot_id, at, snapshots, untimed, seconds, starts_at,
                         ends_at, is_delta, runs, weight, run_seconds, gaps_are_idle, has_window)::_pprof.piece
                 FROM @store@._pieces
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
LANGUAGE pprof_store_sql STABLE AS 'SELECT array_agg(id) FROM ONLY @store@.series WHERE source_id = source';

-- The labels that a plan's rows have or had.  Their sum must leave out the "lost" ones, which some row has
-- lost already, since the others alone would give a part for the whole.
CREATE OR REPLACE FUNCTION _pprof.former_labels(
    store name, plan _pprof.plan, OUT all_labels text[], OUT lost text[], OUT unbounded text[])
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT array_agg(DISTINCT label), coalesce(array_agg(DISTINCT label) FILTER (WHERE is_lost), '{}'),
           coalesce(array_agg(label) FILTER (WHERE is_unbounded), '{}')
    FROM (SELECT * FROM _pprof.label_census(store, plan) WHERE NOT _pprof.is_unlisted_label(label)
          UNION ALL
          SELECT unnest(lost_labels), true, false FROM _pprof.rows(store, plan)) AS l
$$;

CREATE OR REPLACE FUNCTION _pprof.compact_for(level _pprof.level, profile pprof) RETURNS pprof
LANGUAGE sql IMMUTABLE
RETURN CASE WHEN _pprof.is_exact(level) THEN profile
            ELSE @extschema@.pprof_compact(profile, coalesce((level).granularity, 'functions'),
                                           (level).keep_labels, (level).max_nodes) END;

-- The sum of a plan's rows, as small as a level wants it.  An exact one leaves its frames unnamed,
-- so that symbols which replace today's apply to it too.
CREATE OR REPLACE FUNCTION _pprof.sum_for(store name, plan _pprof.plan, level _pprof.level, left_out text[])
RETURNS pprof
LANGUAGE plpgsql STABLE AS $$
DECLARE
    is_exact boolean := _pprof.is_exact(level);
    columns _pprof.result_column[] := ARRAY(
        SELECT (name, unit, false, is_default)::_pprof.result_column
        FROM unnest(_pprof.columns_of(store, _pprof.shapes(store, plan))));
    total record := _pprof.sum_that_fits(store, (
        plan, columns, '{}', false, false, CASE WHEN NOT is_exact THEN level.keep_labels END,
        left_out, false, NULL, NULL, is_exact, NULL));
BEGIN
    RETURN _pprof.compact_for(level, total.profile);
END
$$;

-- Makes a series' rollup the sum of its rows in some pieces.  Where they are all in one dictionary,
-- that takes only adding numbers.
CREATE OR REPLACE FUNCTION _pprof.write_rollup(
    store name, series bigint, level _pprof.level, bucket tstzrange, pieces _pprof.piece[])
RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    plan _pprof.plan := _pprof.plan_of_pieces(ARRAY[series], bucket, pieces);
    former record := _pprof.former_labels(store, plan);
    left_out text[];
    packed _pprof.packed_sum;
    profile @extschema@.pprof;
BEGIN
    PERFORM _pprof.note_unbounded_labels(store, series, former.unbounded, former.all_labels);
    left_out := _pprof.labels_left_out(store, series) || former.lost;
    IF _pprof.is_exact(level) AND _pprof.may_pack(store, level.name) THEN
        packed := _pprof.sum_packed(store, plan, left_out);
    END IF;
    IF packed IS NULL THEN
        profile := _pprof.sum_for(store, plan, level, left_out);
    END IF;
    PERFORM _pprof.remove_row(store, level.name, series, NULL, lower(bucket), forgotten => false);
    IF packed IS NULL THEN
        PERFORM _pprof.add_row(store, level.name, series, NULL, lower(bucket), profile, former.all_labels);
    ELSE
        PERFORM _pprof.add_packed_rollup(
            store, level.name, (series, NULL, lower(bucket), packed.sample_types, packed.units, packed.totals,
                                packed.default_column, former.lost),
            packed.dictionary_id, packed.samples, NULL);
    END IF;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.put_bucket(store name, piece _pprof.piece, last_at timestamptz) RETURNS void
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.coverage (source_id, level, bucket, snapshots, seconds, first_at, last_at, rolled_up,
                                  untimed, span, is_delta, runs, weight, run_seconds, gaps_are_idle, has_window)
    VALUES (piece.source_id, piece.level, piece.at, piece.snapshots, piece.seconds, (piece.runs[1]).first_at,
            last_at, false, piece.untimed, tstzrange(piece.starts_at, piece.ends_at, '[]'), piece.is_delta,
            piece.runs, nullif(piece.weight, piece.snapshots), piece.run_seconds, piece.gaps_are_idle,
            piece.has_window)
    ON CONFLICT (source_id, level, bucket) DO UPDATE
    SET (snapshots, seconds, first_at, last_at, untimed, span, is_delta, runs, weight, run_seconds, gaps_are_idle,
         has_window) = (
        excluded.snapshots, excluded.seconds, excluded.first_at, excluded.last_at, excluded.untimed,
        excluded.span, excluded.is_delta, excluded.runs, excluded.weight, excluded.run_seconds,
        excluded.gaps_are_idle, excluded.has_window)
$$;

-- Makes a source's bucket the sum of some pieces, and removes it if there are none.
CREATE OR REPLACE FUNCTION _pprof.write_coverage(
    store name, source bigint, bucket_level text, bucket_at timestamptz, pieces _pprof.piece[])
RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.coverage
    WHERE pieces = '{}' AND source_id = source AND level = bucket_level AND bucket = bucket_at;

    SELECT _pprof.put_bucket(store, (
        source, bucket_level, NULL, bucket_at, sum(snapshots), sum(untimed), sum(seconds), min(starts_at),
        max(ends_at), bool_or(is_delta), joined.runs, sum(weight), joined.run_seconds, bool_or(gaps_are_idle),
        bool_or(has_window))::_pprof.piece, last_at)
    FROM unnest(pieces),
         (SELECT array_agg((first_at, last_at, snapshots)::_pprof.run), array_agg(seconds), max(last_at)
          FROM (SELECT * FROM _pprof.joined_runs(pieces) ORDER BY first_at) AS r
         ) AS joined (runs, run_seconds, last_at)
    GROUP BY joined.runs, joined.run_seconds, last_at;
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

-- Each source's first snapshot that is not rolled up, without reading the others.
CREATE OR REPLACE FUNCTION _pprof.first_pending(store name)
RETURNS TABLE (source_id bigint, at timestamptz, arrived_at timestamptz)
LANGUAGE pprof_store_sql STABLE SET enable_seqscan = off AS $$
    WITH RECURSIVE firsts AS (
        (SELECT source_id, at, arrived_at FROM @store@.snapshots WHERE NOT rolled_up ORDER BY source_id, at LIMIT 1)
        UNION ALL
        SELECT next.* FROM firsts, LATERAL (
            SELECT source_id, at, arrived_at FROM @store@.snapshots
            WHERE NOT rolled_up AND source_id > firsts.source_id ORDER BY source_id, at LIMIT 1) AS next)
    TABLE firsts
$$;

-- For each source, the first hour that has ended and is not rolled up; or, past those that fail, the next.
CREATE OR REPLACE FUNCTION _pprof.hours_to_roll_up(store name) RETURNS TABLE (source_id bigint, hour timestamptz)
LANGUAGE pprof_store_sql STABLE AS $$
    WITH RECURSIVE hours (source_id, hour) AS (
        SELECT source_id, _pprof.floor('1 hour', at) FROM _pprof.first_pending(store)
        UNION ALL
        SELECT source_id, (SELECT _pprof.floor('1 hour', min(at)) FROM @store@.snapshots
                           WHERE source_id = hours.source_id AND NOT rolled_up AND at >= hour + interval '1 hour')
        FROM hours JOIN @store@.failures ON (step, level, subject, starts_at) = ('roll up', 'hour', source_id, hour))
    SELECT * FROM hours WHERE hour < _pprof.floor('1 hour', now())
$$;

-- A day waits for its hours, or each would make it again; but not for one that fails.
CREATE OR REPLACE FUNCTION _pprof.days_to_roll_up(store name) RETURNS TABLE (source_id bigint, day timestamptz)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT *
    FROM (SELECT DISTINCT source_id, _pprof.floor('24 hours', bucket)
          FROM (SELECT source_id, bucket FROM @store@.coverage
                WHERE level = 'hour' AND NOT rolled_up AND bucket < _pprof.floor('24 hours', now())
                ORDER BY bucket LIMIT 100000) AS hours) AS days (id, day)
    WHERE (SELECT true FROM @store@.snapshots
           WHERE source_id = days.id AND NOT rolled_up AND at >= day AND at < day + interval '24 hours' LIMIT 1) IS NULL
       OR id IN (SELECT subject FROM @store@.failures WHERE step = 'roll up')
$$;

-- What is late may be due for retention, or for forgetting labels.
CREATE OR REPLACE FUNCTION _pprof.note_late_rollup(store name, source bigint) RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.upkeep SET swept_for = NULL WHERE swept_for IS NOT NULL;
    UPDATE @store@.horizons SET is_due = true WHERE source_id = source AND NOT is_due;
$$;

-- Adds to a source's bucket what is new in the level below, or as much of it as one step may take.  Late
-- pieces go on into each coarser bucket that has taken this one already.  Planning for each source would take
-- longer than the work.
CREATE OR REPLACE FUNCTION _pprof.roll_up(
    store name, source bigint, target _pprof.level, starts_at timestamptz)
RETURNS void
LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan SET enable_seqscan = off AS $$
DECLARE
    pending _pprof.piece[] := (_pprof.pieces_in(store, source, _pprof.finer_level(store, target),
                                                _pprof.bucket_of(target.length, starts_at), false))[:1000];
    level _pprof.level;
    bucket tstzrange;
BEGIN
    PERFORM _pprof.mark_rolled_up(store, pending);
    PERFORM _pprof.note_late_rollup(store, source) WHERE starts_at < _pprof.horizon('0');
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
