
-- The store: partitions and retention

CREATE OR REPLACE FUNCTION _pprof_partition_name(day timestamptz) RETURNS text
LANGUAGE sql STABLE
RETURN 'raw_' || to_char(day AT TIME ZONE 'UTC', 'YYYYMMDD');
COMMENT ON FUNCTION _pprof_partition_name(timestamptz) IS 'the name of a day''s partition';

CREATE OR REPLACE FUNCTION _pprof_partitions() RETURNS TABLE (partition regclass, day timestamptz)
LANGUAGE sql STABLE AS $$
    SELECT c.oid::regclass, to_date(substr(c.relname, 5), 'YYYYMMDD')::timestamp AT TIME ZONE 'UTC'
    FROM pg_inherits i JOIN pg_class c ON c.oid = i.inhrelid
    WHERE i.inhparent = 'raw'::regclass AND c.relname ~ '^raw_[0-9]{8}$'
$$;
COMMENT ON FUNCTION _pprof_partitions() IS 'the daily partitions of raw';

-- Row security with no policy also holds against a later GRANT ON ALL TABLES.
CREATE OR REPLACE FUNCTION _pprof_seal_partition(partition regclass) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    holder text;
BEGIN
    EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY', partition);
    FOR holder IN
        SELECT DISTINCT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
        FROM pg_class, aclexplode(relacl) WHERE oid = partition AND grantee <> relowner
    LOOP
        EXECUTE format('REVOKE ALL ON %s FROM %s', partition, holder);
    END LOOP;
END
$$;
COMMENT ON FUNCTION _pprof_seal_partition(regclass) IS
    'leaves a partition readable only through raw';

CREATE OR REPLACE FUNCTION _pprof_missing_partitions() RETURNS SETOF timestamptz
LANGUAGE sql STABLE AS $$
    SELECT _pprof_floor('day', now()) + ahead * _pprof_length('day')
    FROM generate_series(0, 3) AS ahead
    UNION
    SELECT _pprof_floor('day', at) FROM raw_default
    WHERE at >= (SELECT greatest(raw_since, _pprof_horizon(raw_retention)) FROM upkeep, settings)
    EXCEPT
    SELECT day FROM _pprof_partitions()
    ORDER BY 1
$$;
COMMENT ON FUNCTION _pprof_missing_partitions() IS 'the days that need a partition';

CREATE OR REPLACE FUNCTION _pprof_add_partition(day timestamptz) RETURNS void
LANGUAGE plpgsql SET DateStyle = ISO AS $$
DECLARE
    partition text := _pprof_partition_name(day);
BEGIN
    IF day IN (SELECT p.day FROM _pprof_partitions() AS p) THEN
        RETURN;
    END IF;

    -- Under a weaker lock, an insert on its way to the default partition would fail.
    LOCK raw IN ACCESS EXCLUSIVE MODE;
    EXECUTE format(
        'CREATE TABLE %1$I (LIKE raw);
         WITH moved AS (DELETE FROM raw_default WHERE at >= %2$L AND at < %3$L RETURNING *)
         INSERT INTO %1$I TABLE moved;
         ALTER TABLE raw ATTACH PARTITION %1$I FOR VALUES FROM (%2$L) TO (%3$L)',
        partition, day, day + _pprof_length('day'));
    PERFORM _pprof_seal_partition(partition::regclass);
END
$$;
COMMENT ON FUNCTION _pprof_add_partition(timestamptz) IS
    'makes a day''s partition, with its rows from the default one';

CREATE OR REPLACE FUNCTION _pprof_drop_partition(day timestamptz) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    LOCK raw IN ACCESS EXCLUSIVE MODE;
    IF NOT EXISTS (SELECT FROM snapshots WHERE NOT rolled_up AND _pprof_floor('day', at) = day) THEN
        EXECUTE format('DROP TABLE IF EXISTS %I.%I', current_schema, _pprof_partition_name(day));
    END IF;
END
$$;
COMMENT ON FUNCTION _pprof_drop_partition(timestamptz) IS
    'drops a day''s partition, if all of it is rolled up';

-- A horizon never moves back: what lay before it has gone.
CREATE OR REPLACE FUNCTION _pprof_expire() RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    kept record;
BEGIN
    UPDATE upkeep
    SET raw_since = greatest(raw_since, _pprof_horizon(raw_retention)),
        hourly_since = greatest(hourly_since, _pprof_horizon(hourly_retention)),
        daily_since = greatest(daily_since, _pprof_horizon(daily_retention))
    FROM settings
    RETURNING raw_since, hourly_since, daily_since, raw_retention INTO kept;

    DELETE FROM raw_default r
    WHERE at < kept.raw_since
      AND NOT EXISTS (SELECT FROM snapshots WHERE id = r.snapshot_id AND NOT rolled_up);
    DELETE FROM snapshots
    WHERE rolled_up AND at < kept.raw_since AND arrived_at < _pprof_horizon(kept.raw_retention);
    WITH expired AS (
        DELETE FROM coverage
        WHERE level = 'hour' AND rolled_up AND bucket < kept.hourly_since
           OR level = 'day' AND NOT rolled_up AND bucket < kept.daily_since
        RETURNING source_id, level, bucket)
    DELETE FROM rollups r USING expired e JOIN series s USING (source_id)
    WHERE r.series_id = s.id AND r.level = e.level AND r.bucket = e.bucket;

    UPDATE sources SET baseline = NULL, omitted = NULL, baseline_arrived_at = NULL
    WHERE id IN (SELECT id FROM sources
                 WHERE baseline_arrived_at < _pprof_horizon(greatest(kept.raw_retention, '1 day'))
                 FOR NO KEY UPDATE SKIP LOCKED);
END
$$;
COMMENT ON FUNCTION _pprof_expire() IS 'removes the rows that retention no longer keeps';

CREATE OR REPLACE FUNCTION _pprof_series_is_unused(target bigint) RETURNS boolean
LANGUAGE sql STABLE AS $$
    SELECT NOT EXISTS (SELECT FROM rollups WHERE series_id = target)
       AND NOT EXISTS (SELECT FROM raw WHERE series_id = target)
$$;
COMMENT ON FUNCTION _pprof_series_is_unused(bigint) IS 'whether no level has a row of a series';

CREATE OR REPLACE FUNCTION _pprof_source_is_unused(source bigint) RETURNS boolean
LANGUAGE sql STABLE AS $$
    SELECT NOT EXISTS (SELECT FROM series WHERE source_id = source)
       AND NOT EXISTS (SELECT FROM snapshots WHERE source_id = source)
$$;
COMMENT ON FUNCTION _pprof_source_is_unused(bigint) IS
    'whether a source has no series and no snapshot';

-- Each check is made again under the lock, to see any ingest that has finished meanwhile.
CREATE OR REPLACE FUNCTION _pprof_remove_unused() RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    ids bigint[];
BEGIN
    ids := ARRAY(SELECT id FROM series WHERE _pprof_series_is_unused(id) FOR UPDATE SKIP LOCKED);
    DELETE FROM series WHERE id = ANY (ids) AND _pprof_series_is_unused(id);

    ids := ARRAY(SELECT id FROM sources
                 WHERE baseline IS NULL AND _pprof_source_is_unused(id) FOR UPDATE SKIP LOCKED);
    WITH removed AS (DELETE FROM sources
                     WHERE id = ANY (ids) AND _pprof_source_is_unused(id) RETURNING id)
    DELETE FROM coverage WHERE source_id IN (TABLE removed);
END
$$;
COMMENT ON FUNCTION _pprof_remove_unused() IS 'removes the series and sources that have no data';
