
-- The store: judging a profile's time

-- How far a sound clock may be from the server's.
CREATE OR REPLACE FUNCTION _pprof.clock_slack() RETURNS interval
LANGUAGE sql IMMUTABLE
RETURN interval '10 minutes';

-- 1 for a clock that is ahead, -1 for one that was never set, and otherwise 0.
CREATE OR REPLACE FUNCTION _pprof.clock_error(at timestamptz, arrived_at timestamptz)
RETURNS integer
LANGUAGE sql STABLE
RETURN CASE WHEN at > arrived_at + _pprof.clock_slack() THEN 1
            WHEN at < timestamptz '1990-01-01Z' THEN -1 ELSE 0 END;

-- One converter writes the time since 1970 as the duration.
CREATE OR REPLACE FUNCTION _pprof.seconds_profiled(duration interval) RETURNS float8
LANGUAGE sql IMMUTABLE
RETURN CASE WHEN duration BETWEEN '0' AND '366 days' THEN extract(epoch FROM duration) ELSE 0 END;

-- The key to store a profile under; NULL if it is a repeat.  That is its digest, unless it is the twin
-- of one that has it: an equal profile of another process, pushed with another id in the same interval.
-- With no duration, the interval is taken to be the agents' usual one.
CREATE OR REPLACE FUNCTION _pprof.free_key(
    store name, source_ids bigint[], taken_at timestamptz, file_digest bytea, id_hash bytea,
    received timestamptz, profiled float8)
RETURNS bytea
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT CASE WHEN count(*) = 0 THEN file_digest
                WHEN bool_and((push_id <> id_hash
                               AND abs(extract(epoch FROM received - pushed_at)) <= coalesce(nullif(profiled, 0), 15))
                              IS TRUE)
                THEN file_digest || id_hash END
    FROM @store@.snapshots
    WHERE source_id = ANY (source_ids) AND at = taken_at AND digest IN (file_digest, file_digest || id_hash)
$$;

-- Whether a bucket has summed more snapshots than there are keys left for.
CREATE OR REPLACE FUNCTION _pprof.has_forgotten_keys(
    store name, source_ids bigint[], bucket_level text, during tstzrange)
RETURNS boolean
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT EXISTS (
        SELECT FROM @store@.coverage c
        WHERE source_id = ANY (source_ids) AND level = bucket_level AND bucket = lower(during)
          AND c.snapshots > (SELECT count(*) FROM @store@.snapshots
                             WHERE source_id = c.source_id AND rolled_up AND at >= lower(during)
                               AND at < upper(during)))
$$;

-- Refuses what is too old to keep, or to tell from a repeat.
CREATE OR REPLACE FUNCTION _pprof.check_age(store name, given jsonb, source_ids bigint[], taken_at timestamptz)
RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    level _pprof.level;
    own_level _pprof.level;
    kept_since timestamptz;
BEGIN
    IF taken_at >= _pprof.horizon('0') THEN
        RETURN;
    END IF;
    FOR level IN SELECT * FROM _pprof.levels(store, _pprof.horizons_of(store, source_ids)) LOOP
        kept_since := greatest(level.kept_since, _pprof.horizon(level.retention));
        own_level := CASE WHEN taken_at < level.finer_since THEN level ELSE own_level END;
    END LOOP;
    IF taken_at < kept_since THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('profile of %s is too old: the store keeps nothing before %s',
                             taken_at, kept_since),
            HINT = 'See daily_retention in the store''s settings and retentions.';
    ELSIF given ? '__copied__' THEN
        RETURN; -- pyroscope/copy_overlap.sql knows its repeats
    ELSIF own_level.name IS NOT NULL AND _pprof.has_forgotten_keys(
        store, source_ids, own_level.name, _pprof.bucket_of(own_level.length, taken_at))
    THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('profile of %s may be a repeat: its source already has data for that %s',
                             taken_at, own_level.name),
            DETAIL = 'The store no longer knows which profiles those were.',
            HINT = 'Remove them with pprof_delete first, or give this one other labels.';
    ELSIF own_level.name IS NOT NULL THEN
        PERFORM _pprof.check_not_folded(store, given, own_level, taken_at);
    END IF;
END
$$;
