
-- The store: rollups
--
-- Whatever changes a rollup first locks the table upkeep, so one transaction does so at a time.

CREATE TYPE _pprof_input AS (
    series_id bigint, profile pprof, sample_labels jsonb, lost_labels text[]);
COMMENT ON TYPE _pprof_input IS 'a row that goes into a rollup';

-- What a source's bucket is made of: the given snapshots' rows, or the given hours' rollups.
CREATE OR REPLACE FUNCTION _pprof_inputs(source bigint, snapshot_ids bigint[], hours timestamptz[])
RETURNS SETOF _pprof_input
LANGUAGE sql STABLE AS $$
    SELECT series_id, profile, sample_labels, '{}'::text[] FROM raw
    WHERE snapshot_id = ANY (snapshot_ids)
    UNION ALL
    SELECT series_id, profile, sample_labels, lost_labels
    FROM series s JOIN rollups r ON r.series_id = s.id
    WHERE s.source_id = source AND r.level = 'hour' AND r.bucket = ANY (hours)
$$;
COMMENT ON FUNCTION _pprof_inputs(bigint, bigint[], timestamptz[]) IS
    'the rows that a rollup takes in';

CREATE OR REPLACE FUNCTION _pprof_compact_for(rollup_level text, profile pprof) RETURNS pprof
LANGUAGE sql STABLE AS $$
    SELECT CASE WHEN granularity IS NULL AND max_nodes IS NULL THEN profile
                ELSE pprof_compact(profile, coalesce(granularity, 'functions'), keep_labels,
                                   max_nodes) END
    FROM settings,
         LATERAL (VALUES ('hour', hourly_granularity, hourly_keep_labels, hourly_max_nodes),
                         ('day', daily_granularity, daily_keep_labels, daily_max_nodes)
         ) AS s (level, granularity, keep_labels, max_nodes)
    WHERE level = rollup_level
$$;
COMMENT ON FUNCTION _pprof_compact_for(text, pprof) IS 'a rollup, as small as settings want it';

-- With a "node_budget", each input is first cut to its share of that many nodes.
CREATE OR REPLACE FUNCTION _pprof_write_rollup(
    target bigint, rollup_level text, rollup_bucket timestamptz, source bigint,
    snapshot_ids bigint[], hours timestamptz[], node_budget integer)
RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    WITH old AS (
        DELETE FROM rollups
        WHERE series_id = target AND level = rollup_level AND bucket = rollup_bucket
        RETURNING series_id, profile, sample_labels, lost_labels),
    inputs AS (TABLE old UNION ALL SELECT * FROM _pprof_inputs(source, snapshot_ids, hours)
               WHERE series_id = target),
    merged AS MATERIALIZED (
        SELECT _pprof_compact_for(rollup_level, _pprof_rollup(
            CASE WHEN node_budget IS NULL THEN profile
                 ELSE pprof_compact(profile, max_nodes => (SELECT node_budget / count(*) + 1
                                                           FROM inputs)::integer) END)) AS profile
        FROM inputs)
    INSERT INTO rollups
    SELECT target, rollup_level, rollup_bucket, s.*,
           ARRAY(SELECT unnest(lost_labels) FROM inputs
                 UNION SELECT key FROM inputs i, jsonb_object_keys(i.sample_labels) AS key
                 WHERE NOT s.sample_labels ? key),
           m.profile
    FROM merged m, _pprof_summary(m.profile) AS s;
END
$$;
COMMENT ON FUNCTION _pprof_write_rollup(
    bigint, text, timestamptz, bigint, bigint[], timestamptz[], integer) IS
    'adds rows to the rollup of one series';

-- Adds snapshots, or hours, to a bucket of their source.
CREATE OR REPLACE FUNCTION _pprof_add_to_bucket(
    source bigint, rollup_level text, rollup_bucket timestamptz, snapshot_ids bigint[],
    hours timestamptz[])
RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    target bigint;
BEGIN
    FOR target IN SELECT DISTINCT series_id FROM _pprof_inputs(source, snapshot_ids, hours) LOOP
        BEGIN
            PERFORM _pprof_write_rollup(target, rollup_level, rollup_bucket, source, snapshot_ids,
                                        hours, NULL);
        EXCEPTION WHEN program_limit_exceeded THEN
            PERFORM _pprof_write_rollup(target, rollup_level, rollup_bucket, source, snapshot_ids,
                                        hours, 1000000);
        END;
    END LOOP;

    INSERT INTO coverage AS c
    SELECT source, rollup_level, rollup_bucket, sum(snapshots), sum(seconds), min(first_at),
           max(last_at), false
    FROM (SELECT 1, seconds, at, at FROM snapshots WHERE id = ANY (snapshot_ids)
          UNION ALL
          SELECT snapshots, seconds, first_at, last_at FROM coverage
          WHERE source_id = source AND level = 'hour'
            AND bucket = ANY (hours)) AS p (snapshots, seconds, first_at, last_at)
    HAVING count(*) > 0
    ON CONFLICT (source_id, level, bucket) DO UPDATE
    SET snapshots = c.snapshots + excluded.snapshots, seconds = c.seconds + excluded.seconds,
        first_at = least(c.first_at, excluded.first_at),
        last_at = greatest(c.last_at, excluded.last_at);
END
$$;
COMMENT ON FUNCTION _pprof_add_to_bucket(bigint, text, timestamptz, bigint[], timestamptz[]) IS
    'adds rows to the rollups of one source';

CREATE OR REPLACE FUNCTION _pprof_snapshots_in(source bigint, hour timestamptz, are_rolled_up boolean)
RETURNS bigint[]
LANGUAGE sql STABLE AS $$
    SELECT array_agg(id) FROM snapshots
    WHERE source_id = source AND at >= hour AND at < hour + _pprof_length('hour')
      AND rolled_up = are_rolled_up
$$;
COMMENT ON FUNCTION _pprof_snapshots_in(bigint, timestamptz, boolean) IS
    'the snapshots that an hour holds, or has yet to take';

CREATE OR REPLACE FUNCTION _pprof_hours_in(source bigint, day timestamptz, are_rolled_up boolean)
RETURNS timestamptz[]
LANGUAGE sql STABLE AS $$
    SELECT array_agg(bucket) FROM coverage
    WHERE source_id = source AND level = 'hour' AND bucket >= day
      AND bucket < day + _pprof_length('day')
      AND rolled_up = are_rolled_up
$$;
COMMENT ON FUNCTION _pprof_hours_in(bigint, timestamptz, boolean) IS
    'the hours that a day holds, or has yet to take';

CREATE OR REPLACE FUNCTION _pprof_roll_up_hour(source bigint, hour timestamptz) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    pending bigint[] := _pprof_snapshots_in(source, hour, false);
BEGIN
    UPDATE snapshots SET rolled_up = true WHERE id = ANY (pending);
    PERFORM _pprof_add_to_bucket(source, 'hour', hour, pending, NULL);

    -- Late rows go into the day as well, if it has taken their hour already.
    PERFORM _pprof_add_to_bucket(source, 'day', _pprof_floor('day', hour), pending, NULL)
    FROM coverage WHERE source_id = source AND level = 'hour' AND bucket = hour AND rolled_up;
END
$$;
COMMENT ON FUNCTION _pprof_roll_up_hour(bigint, timestamptz) IS
    'adds a source''s new snapshots to their hour';

CREATE OR REPLACE FUNCTION _pprof_roll_up_day(source bigint, day timestamptz) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    pending timestamptz[] := _pprof_hours_in(source, day, false);
BEGIN
    UPDATE coverage SET rolled_up = true
    WHERE source_id = source AND level = 'hour' AND bucket = ANY (pending);
    PERFORM _pprof_add_to_bucket(source, 'day', day, NULL, pending);
END
$$;
COMMENT ON FUNCTION _pprof_roll_up_day(bigint, timestamptz) IS
    'adds a source''s new hours to their day';

-- Makes a bucket again from the finer level, which must still be there.
CREATE OR REPLACE FUNCTION _pprof_rebuild_bucket(source bigint, rollup_level text, rollup_bucket timestamptz)
RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    was_rolled_up boolean;
BEGIN
    DELETE FROM coverage
    WHERE source_id = source AND level = rollup_level AND bucket = rollup_bucket
    RETURNING rolled_up INTO was_rolled_up;
    DELETE FROM rollups r USING series s
    WHERE s.source_id = source AND r.series_id = s.id AND r.level = rollup_level
      AND r.bucket = rollup_bucket;
    PERFORM _pprof_add_to_bucket(
        source, rollup_level, rollup_bucket,
        CASE rollup_level WHEN 'hour' THEN _pprof_snapshots_in(source, rollup_bucket, true) END,
        CASE rollup_level WHEN 'day' THEN _pprof_hours_in(source, rollup_bucket, true) END);
    UPDATE coverage SET rolled_up = true
    WHERE was_rolled_up AND source_id = source AND level = rollup_level AND bucket = rollup_bucket;
END
$$;
COMMENT ON FUNCTION _pprof_rebuild_bucket(bigint, text, timestamptz) IS
    'makes a source''s bucket afresh';
