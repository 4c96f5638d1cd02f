
-- The store: levels, and cutting time into their buckets
--
-- Buckets count from the Unix epoch, and a day is 24 hours, so no time zone moves them.

CREATE OR REPLACE FUNCTION _pprof.length_of(level text) RETURNS interval
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE level WHEN 'hour' THEN interval '1 hour' WHEN 'day' THEN interval '24 hours' END;

-- See maintain/sums.sql.  An hour holds a whole number of them.
CREATE OR REPLACE FUNCTION _pprof.sum_length() RETURNS interval
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN interval '5 minutes';

-- The levels of rollups, finest first.  Each is made from the one before, and the first from raw.
CREATE OR REPLACE FUNCTION _pprof.levels(store name, own _pprof.horizons DEFAULT NULL) RETURNS SETOF _pprof.level
LANGUAGE pprof_store_sql STABLE ROWS 2 AS $$
    SELECT l.name, _pprof.length_of(l.name), l.is_coarsest, l.kept_since, l.finer_since, l.retention, l.granularity,
           l.keep_labels, l.max_nodes
    FROM @store@.settings, @store@.upkeep,
         LATERAL (VALUES
             ('hour', false, greatest(hourly_since, own.hourly_since), greatest(raw_since, own.raw_since),
              hourly_retention, hourly_granularity, hourly_keep_labels, hourly_max_nodes),
             ('day', true, greatest(daily_since, own.daily_since), greatest(hourly_since, own.hourly_since),
              daily_retention, daily_granularity, daily_keep_labels, daily_max_nodes)
         ) AS l (name, is_coarsest, kept_since, finer_since, retention, granularity, keep_labels, max_nodes)
$$;

CREATE OR REPLACE FUNCTION _pprof.is_exact(level _pprof.level) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN (level).granularity IS NULL AND (level).max_nodes IS NULL;

-- The start of the bucket that holds a time.
CREATE OR REPLACE FUNCTION _pprof.floor(length interval, at timestamptz) RETURNS timestamptz
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN date_bin(length, at, timestamptz 'epoch');

-- The first start of a bucket from a time on.
CREATE OR REPLACE FUNCTION _pprof.ceil(length interval, at timestamptz) RETURNS timestamptz
LANGUAGE sql STABLE PARALLEL SAFE
RETURN _pprof.floor(length, at - interval '1 microsecond') + length;

CREATE OR REPLACE FUNCTION _pprof.bucket_of(length interval, at timestamptz) RETURNS tstzrange
LANGUAGE sql STABLE PARALLEL SAFE
RETURN tstzrange(_pprof.floor(length, at), _pprof.floor(length, at) + length);

-- The part of a range that whole buckets fill.
CREATE OR REPLACE FUNCTION _pprof.whole_buckets(length interval, range tstzrange) RETURNS tstzrange
LANGUAGE sql STABLE PARALLEL SAFE
RETURN CASE WHEN _pprof.ceil(length, lower(range)) < _pprof.floor(length, upper(range))
    THEN tstzrange(_pprof.ceil(length, lower(range)), _pprof.floor(length, upper(range)))
    ELSE 'empty' END;

-- The first day that a retention keeps.  No profile is a thousand years old, and no timestamp ten thousand.
CREATE OR REPLACE FUNCTION _pprof.horizon(retention interval) RETURNS timestamptz
LANGUAGE sql STABLE PARALLEL SAFE
RETURN CASE WHEN retention < '1000 years'
            THEN _pprof.floor('24 hours', least(now(), (now() AT TIME ZONE 'UTC' - retention) AT TIME ZONE 'UTC'))
            ELSE '-infinity' END;

-- The finest level that is left for a time; NULL where raw rows are.
CREATE OR REPLACE FUNCTION _pprof.level_left_at(store name, at timestamptz, own _pprof.horizons DEFAULT NULL)
RETURNS _pprof.level
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (SELECT l FROM _pprof.levels(store, own) AS l WHERE at < finer_since ORDER BY length DESC LIMIT 1);
END
$$;

CREATE OR REPLACE FUNCTION _pprof.horizons_of(store name, source_ids bigint[]) RETURNS _pprof.horizons
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT max(raw_since), max(hourly_since), max(daily_since) FROM @store@.horizons WHERE source_id = ANY (source_ids)
$$;
