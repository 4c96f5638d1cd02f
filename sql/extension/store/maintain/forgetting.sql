
-- The store: summing old rollups over labels such as "pod"
--
-- Once a level is the finest that is left of a day, the sources that differ only in such labels are
-- folded into a joint source.  Its buckets are read, deleted from and expired like any others:
--
-- * Their runs are solid (src/store/time/history.h), and are the time in which any of those was present.
-- * Their gauges are multiplied by the seconds that they stood for, and their weight is that time.
-- * Their counters are plain sums.  One number of seconds must turn all of those into rates, so
--   only sources that profiled the same part of their time, their "duty", are summed.
-- * Their rows have the forgotten labels as lost ones, for which planning does not let them answer.
--
-- A source is left alone if neither it nor its series have such a label, or if it stands for much time outside its
-- buckets, as one that sends every three hours does until its hours have gone.  The price is small errors at the edges.
-- In the first day that is not yet folded, a pod is present from its first snapshot and not from midnight, and so lacks
-- up to one interval.  A bucket keeps whole units times seconds, so under a second of presence may round a gauge to 0.

-- The sources that one joint source, but for their duties, takes the place of in a day.
CREATE TYPE _pprof.fold AS (day timestamptz, source_ids bigint[], forgotten text[]);

-- A source's bucket, when in it the source was present, for how many seconds that is, and as how many
-- processes.  Its duty is NULL if it has no rate.
CREATE TYPE _pprof.member AS (
    piece _pprof.piece, present tstzmultirange, seconds float8, tracks float8, duty float8);

-- Days are made from hours, so they forget what hours do.
CREATE OR REPLACE FUNCTION _pprof.labels_to_forget(store name, level text) RETURNS text[]
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT CASE level WHEN 'hour' THEN hourly_forget_labels
                      ELSE hourly_forget_labels || daily_forget_labels END
    FROM @store@.settings
$$;

-- Sources wait until none of them has anything finer left in the day, or a snapshot that is still
-- remembered: until then, old profiles may be being loaded.  "source_ids" are NULL for all.
CREATE OR REPLACE FUNCTION _pprof.folds(store name, fold_level text, days tstzrange, source_ids bigint[])
RETURNS SETOF _pprof.fold
LANGUAGE pprof_store_sql STABLE SET plan_cache_mode = force_custom_plan AS $$
    WITH named AS MATERIALIZED (
        SELECT s.id, s.labels - forget AS labels, kind, all_types, shared_types,
               ARRAY(SELECT DISTINCT label COLLATE "C" FROM unnest(forgotten_labels || forget) AS label
                     ORDER BY 1) AS forgotten
        FROM _pprof.labels_to_forget(store, fold_level) AS forget, @store@.sources s
        WHERE (source_ids IS NULL OR s.id = ANY (source_ids))
          AND (s.labels ?| forget
               OR EXISTS (SELECT FROM ONLY @store@.series WHERE source_id = s.id AND labels ?| forget)))
    SELECT c.bucket, array_agg(s.id ORDER BY s.id), forgotten
    FROM _pprof.levels(store) AS l, named s,
         LATERAL (SELECT bucket FROM @store@.coverage
                  WHERE source_id = s.id AND level = 'day' AND bucket >= l.kept_since
                    AND bucket < l.finer_since AND bucket <@ days
                    AND too_sparse_for IS DISTINCT FROM fold_level
                    AND NOT EXISTS (SELECT FROM @store@.horizons WHERE source_id = s.id AND bucket < CASE fold_level
                                        WHEN 'hour' THEN hourly_since ELSE daily_since END) OFFSET 0) AS c
    WHERE l.name = fold_level
    GROUP BY c.bucket, s.labels, kind, all_types, shared_types, forgotten
    HAVING NOT bool_or(
        EXISTS (SELECT FROM @store@.snapshots
                WHERE source_id = s.id AND at >= c.bucket AND at < c.bucket + interval '24 hours')
        OR EXISTS (SELECT FROM @store@.coverage
                   WHERE source_id = s.id AND level = 'hour' AND bucket >= c.bucket
                     AND bucket < c.bucket + interval '24 hours'
                     AND (fold_level = 'day' OR NOT rolled_up)))
$$;

CREATE OR REPLACE FUNCTION _pprof.seconds_in(times tstzmultirange) RETURNS float8
LANGUAGE sql IMMUTABLE
RETURN (SELECT coalesce(sum(extract(epoch FROM upper(part) - lower(part))), 0) FROM unnest(times) AS part);

-- A source's buckets around a day.  The days before may have been folded, and then its last snapshot in
-- those is all that tells whether it was there at midnight.  That gets a window like those that follow,
-- or it would be taken for another process's.
CREATE OR REPLACE FUNCTION _pprof.pieces_around(store name, source bigint, level text, day timestamptz)
RETURNS _pprof.piece[]
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT ARRAY(
        WITH buckets AS (
            SELECT *, coalesce(gaps_are_idle, _pprof.labels_say_idle(labels)) AS is_idle
            FROM unnest(_pprof.pieces_in(store, id, pieces_around.level, around, NULL)))
        SELECT (id, level, NULL, at, snapshots, untimed, seconds, starts_at, ends_at, is_delta, runs, weight,
                run_seconds, is_idle, has_window)::_pprof.piece
        FROM buckets
        UNION ALL
        (SELECT (id, 'raw', 0, last_folded_at, 1, 0, seconds / greatest(snapshots - untimed, 1), last_folded_at,
                 last_folded_at, is_delta, NULL, 1, NULL, is_idle, has_window)::_pprof.piece
         FROM buckets WHERE last_folded_at <@ around AND last_folded_at < day AND at >= day ORDER BY at LIMIT 1))
    FROM @store@.sources, tstzrange(day - interval '96 hours', day + interval '120 hours') AS around
    WHERE id = source
$$;

-- Each of a source's pieces, with all the time for which the source is present, and for which it has a
-- rate.  The piece's counters, over "profiled", are that rate.  Of the store's own deltas there is one
-- fewer than of readings; an upload's counters move with its gauges.  A gauge that ends with its window is
-- spread over the idle time of its bucket.
CREATE OR REPLACE FUNCTION _pprof.judge_pieces(pieces _pprof.piece[])
RETURNS TABLE (piece _pprof.piece, present tstzmultirange, rated tstzmultirange, tracks float8, profiled float8)
LANGUAGE sql IMMUTABLE
BEGIN ATOMIC
    SELECT piece, present, CASE WHEN (piece).is_delta AND (piece).has_window IS NOT TRUE THEN rated ELSE present END,
           track_seconds / CASE WHEN (piece).gaps_are_idle AND (piece).has_window AND NOT (piece).is_delta
                                THEN _pprof.seconds_in(present * multirange(
                                    _pprof.bucket_of(_pprof.length_of((piece).level), (piece).at)))
                                ELSE gauge_seconds END,
           profiled
    FROM (SELECT pieces[place] AS piece, range_agg(c.present) OVER () AS rated,
                 range_agg(g.present + CASE WHEN (pieces[place]).gaps_are_idle THEN coalesce(c.present, '{}')
                                            ELSE '{}' END) OVER () AS present,
                 track_seconds, _pprof.seconds_in(g.present) AS gauge_seconds,
                 _pprof.seconds_in(c.present) / c.factor AS profiled
          FROM (SELECT place, range_agg(tstzrange(since, until)) AS present,
                       sum(tracks * extract(epoch FROM until - since)) AS track_seconds
                FROM _pprof.extents(pieces, true) GROUP BY place) AS g
               LEFT JOIN (SELECT place, sum(factor) AS factor, range_agg(tstzrange(since, until)) AS present
                          FROM _pprof.extents(pieces, false) GROUP BY place) AS c USING (place)) AS judged;
END;

CREATE OR REPLACE FUNCTION _pprof.mark_too_sparse(store name, source bigint, day timestamptz, for_level text)
RETURNS bigint
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.coverage SET too_sparse_for = for_level
    WHERE (source_id, level, bucket) = (source, 'day', day) RETURNING source_id
$$;

-- The buckets to fold.  A joint source is present only within its buckets, so a source that stands
-- for more than a quarter of a bucket outside its own is marked, and stays as it is.  So is one with
-- gaps that are too long to bill, since a joint source has none.
CREATE OR REPLACE FUNCTION _pprof.take_members(store name, fold_level _pprof.level, fold _pprof.fold)
RETURNS _pprof.member[]
LANGUAGE pprof_store_sql AS $$
    WITH histories AS MATERIALIZED (
        SELECT source_id, pieces,
               _pprof.has_unbilled_gaps(pieces, _pprof.bucket_of('24 hours', fold.day)) AS has_unbilled_gaps
        FROM unnest(fold.source_ids) AS s (source_id),
             _pprof.pieces_around(store, source_id, fold_level.name, fold.day) AS pieces),
    buckets AS MATERIALIZED (
        SELECT source_id, j.present * multirange(around) AS present, rated, piece, tracks, profiled, has_unbilled_gaps,
               _pprof.bucket_of(fold_level.length, (piece).at) AS bucket
        FROM tstzrange(fold.day, fold.day + interval '24 hours' + fold_level.length) AS around,
             histories, _pprof.judge_pieces(pieces) AS j
        WHERE (piece).at <@ around),
    sparse AS (
        SELECT _pprof.mark_too_sparse(store, source_id, fold.day, fold_level.name)
        FROM buckets GROUP BY source_id, present
        HAVING _pprof.seconds_in(present - range_agg(bucket)) > extract(epoch FROM fold_level.length) / 4
            OR bool_or(has_unbilled_gaps))
    SELECT ARRAY(
        SELECT (piece, own, _pprof.seconds_in(own), tracks,
                profiled / nullif(_pprof.seconds_in(rated * multirange(bucket)), 0))::_pprof.member
        FROM buckets, LATERAL (SELECT present * multirange(bucket)) AS o (own)
        WHERE lower(bucket) < fold.day + interval '24 hours' AND (source_id IN (TABLE sparse)) IS NOT TRUE)
$$;

-- Duties of one class are within 2% of each other.  Sources that have no rate have no class.
CREATE OR REPLACE FUNCTION _pprof.duty_class(member _pprof.member) RETURNS integer
LANGUAGE sql IMMUTABLE
RETURN round(ln((member).duty) / ln(1.02));

CREATE OR REPLACE FUNCTION _pprof.add_joint_source(
    store name, key bytea, labels jsonb, kind text, all_types text[], shared_types text[], forgotten text[])
RETURNS bigint
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.sources (labels_key, labels, kind, all_types, shared_types, forgotten_labels)
    VALUES (key, labels, kind, all_types, shared_types, forgotten) RETURNING id
$$;

CREATE OR REPLACE FUNCTION _pprof.joint_source(store name, fold _pprof.fold, duty integer)
RETURNS bigint
LANGUAGE pprof_store_sql AS $$
    SELECT coalesce((SELECT id FROM @store@.sources WHERE labels_key = key),
                    _pprof.add_joint_source(store, key, labels - fold.forgotten, kind, all_types, shared_types,
                                            fold.forgotten))
    FROM @store@.sources,
         _pprof.labels_key(jsonb_build_array(labels - fold.forgotten, kind, all_types, shared_types,
                                             fold.forgotten, duty)) AS key
    WHERE id = fold.source_ids[1]
$$;

-- It does not count as live.
CREATE OR REPLACE FUNCTION _pprof.find_joint_series(store name, joint bigint, given jsonb, day timestamptz)
RETURNS bigint
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.series (source_id, labels, labels_key, last_seen, is_joint)
    VALUES (joint, given, _pprof.labels_key(given), day, true) ON CONFLICT DO NOTHING RETURNING id;
    UPDATE ONLY @store@.series SET present_since = '-infinity', present_until = 'infinity'
    WHERE source_id = joint AND labels_key = _pprof.labels_key(given) RETURNING id;
$$;

-- The series of a joint source, with those that each is the sum of.
CREATE OR REPLACE FUNCTION _pprof.joint_series(
    store name, joint bigint, fold _pprof.fold, source_ids bigint[])
RETURNS TABLE (id bigint, series_ids bigint[])
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.find_joint_series(store, joint, labels - fold.forgotten, fold.day), array_agg(id)
    FROM ONLY @store@.series WHERE source_id = ANY (source_ids) GROUP BY labels - fold.forgotten
$$;

-- Makes a joint series' rollup the sum of a plan's rows.  Samples lose the forgotten labels too,
-- and any that one of the rows has lost, since the others alone would give a part for the whole.
CREATE OR REPLACE FUNCTION _pprof.write_joint_rollup(
    store name, series bigint, level _pprof.level, plan _pprof.plan, members _pprof.member[],
    forgotten text[])
RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    columns _pprof.result_column[] := _pprof.columns_of(store, _pprof.shapes(store, plan));
    former record := _pprof.former_labels(store, plan);
    weights _pprof.source_weights[] := ARRAY(
        SELECT ((piece).source_id,
                array_fill(tracks * seconds / (piece).weight, ARRAY[cardinality(columns)]))::_pprof.source_weights
        FROM unnest(members) ORDER BY (piece).source_id);
    profile @extschema@.pprof := (_pprof.sum_that_fits(store, (
        plan, columns, weights, false, false, NULL, _pprof.span_labels(store) || forgotten || former.lost,
        true, NULL, NULL, _pprof.is_exact(level), NULL))).profile;
BEGIN
    profile := _pprof.compact_for(level, profile);
    PERFORM _pprof.remove_row(store, level.name, series, NULL, lower(plan.asked), forgotten => false);
    PERFORM _pprof.add_row(store, level.name, series, NULL, lower(plan.asked), profile,
                           former.all_labels || forgotten);
END
$$;

-- The members as one piece, which profiled the same part of their joint time as they did of theirs.
CREATE OR REPLACE FUNCTION _pprof.joint_piece(members _pprof.member[]) RETURNS _pprof.piece
LANGUAGE sql IMMUTABLE
BEGIN ATOMIC
    SELECT (NULL, (members[1]).piece.level, NULL, (members[1]).piece.at, snapshots,
            CASE WHEN duty = 0 THEN snapshots ELSE 0 END,
            duty * _pprof.seconds_in(present), starts_at, ends_at, is_delta,
            ARRAY(SELECT (lower(part), upper(part), 1::bigint << 40)::_pprof.run
                  FROM unnest(present) AS part),
            _pprof.seconds_in(present), NULL, false, false)::_pprof.piece
    FROM (SELECT sum((piece).snapshots) AS snapshots, range_agg(present) AS present,
                 coalesce(sum(duty * seconds) / sum(seconds), 0) AS duty,
                 min((piece).starts_at) AS starts_at, max((piece).ends_at) AS ends_at,
                 bool_or((piece).is_delta) AS is_delta
          FROM unnest(members)) AS total;
END;

-- Adds members to a joint source's bucket.  What that has already is one more member.
CREATE OR REPLACE FUNCTION _pprof.fold_bucket(
    store name, joint bigint, level _pprof.level, bucket tstzrange, fold _pprof.fold,
    members _pprof.member[])
RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    pieces _pprof.piece[];
    series record;
BEGIN
    members := members || ARRAY(
        SELECT (piece, present, (piece).weight, tracks, profiled / (piece).weight)::_pprof.member
        FROM _pprof.judge_pieces(_pprof.pieces_in(store, joint, level.name, bucket, NULL)));
    pieces := ARRAY(SELECT piece FROM unnest(members));
    FOR series IN
        SELECT * FROM _pprof.joint_series(store, joint, fold, ARRAY(SELECT source_id FROM unnest(pieces)))
    LOOP
        PERFORM _pprof.write_joint_rollup(store, series.id, level,
                                          _pprof.plan_of_pieces(series.series_ids, bucket, pieces),
                                          members, fold.forgotten);
    END LOOP;
    PERFORM _pprof.write_coverage(store, joint, level.name, lower(bucket),
                                  ARRAY[_pprof.joint_piece(members)]);
END
$$;

-- Removes every level of some sources' day.
CREATE OR REPLACE FUNCTION _pprof.remove_folded(store name, source_ids bigint[], day tstzrange)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.sources s SET last_folded_at = greatest(last_folded_at, c.last_at)
    FROM @store@.coverage c
    WHERE s.id = ANY (source_ids) AND forgotten_labels IS NULL
      AND (c.source_id, c.level, c.bucket) = (s.id, 'day', lower(day));

    SELECT _pprof.remove_bucket(store, source_id, level, bucket) FROM @store@.coverage
    WHERE source_id = ANY (source_ids) AND bucket >= lower(day) AND bucket < upper(day);
$$;

-- Folds a day of some sources that are alike.  Where that is by the hour, the day is made again.
CREATE OR REPLACE FUNCTION _pprof.fold_day(store name, level_name text, source_ids bigint[], starts_at timestamptz)
RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    day tstzrange := _pprof.bucket_of('24 hours', starts_at);
    level _pprof.level := (SELECT l FROM _pprof.levels(store) AS l WHERE name = level_name);
    fold _pprof.fold := (SELECT f FROM _pprof.folds(store, level_name, day, source_ids) AS f LIMIT 1);
    members _pprof.member[];
    class integer;
    joint bigint;
BEGIN
    IF fold IS NULL THEN
        RETURN;
    END IF;
    members := _pprof.take_members(store, level, fold);
    FOR class IN SELECT DISTINCT _pprof.duty_class(m) FROM unnest(members) AS m LOOP
        joint := _pprof.joint_source(store, fold, class);
        IF NOT level.is_coarsest AND starts_at < (_pprof.horizons_of(store, ARRAY[joint])).hourly_since THEN
            RAISE object_not_in_prerequisite_state USING MESSAGE = 'their joint source keeps no hours of that day';
        END IF;
        PERFORM _pprof.fold_bucket(store, joint, level, _pprof.bucket_of(level.length, (piece).at), fold,
                                   array_agg(m))
        FROM unnest(members) AS m WHERE _pprof.duty_class(m) IS NOT DISTINCT FROM class
        GROUP BY (piece).at;
        IF NOT level.is_coarsest THEN
            PERFORM _pprof.mark_rolled_up(store, _pprof.pieces_in(store, joint, level.name, day, false));
            PERFORM _pprof.rebuild_bucket(store, joint, l, day) FROM _pprof.levels(store) AS l
            WHERE is_coarsest;
        END IF;
    END LOOP;
    PERFORM _pprof.remove_folded(store, ARRAY(SELECT (piece).source_id FROM unnest(members)), day);
END
$$;
