
-- The store: the daily partitions of raw rows

-- The prefix is "raw" for those of raw_unpacked, and "packed" for those of raw_packed.
CREATE OR REPLACE FUNCTION _pprof.partitions(store name, prefix text)
RETURNS TABLE (partition regclass, day timestamptz)
LANGUAGE plpgsql STABLE ROWS 20 AS $$
BEGIN
    RETURN QUERY
    SELECT c.oid::regclass, to_date(right(c.relname, 8), 'YYYYMMDD')::timestamp AT TIME ZONE 'UTC'
    FROM pg_inherits i JOIN pg_class c ON c.oid = i.inhrelid
    WHERE i.inhparent = (SELECT _pprof.relation(
              store, CASE prefix WHEN 'raw' THEN 'raw_unpacked' ELSE 'raw_packed' END))
      AND c.relname ~ '^[a-z]+_[0-9]{8}$';
END
$$;

-- A snapshot still lists a partition that was dropped after it was taken, but cannot read its rows.
-- The answer holds for as long as the caller has a lock on raw_unpacked.
CREATE OR REPLACE FUNCTION _pprof.dropped_days(store name) RETURNS tstzmultirange
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT range_agg(_pprof.bucket_of('24 hours', day)) FROM _pprof.partitions(store, 'raw')
    WHERE pg_partition_root(partition) IS NULL
$$;

CREATE OR REPLACE FUNCTION _pprof.refuse_dropped(at timestamptz) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RAISE serialization_failure USING
        MESSAGE = format('the raw rows of %s were dropped after this query''s snapshot was taken', at),
        HINT = 'A new transaction will read the rollups of that time.';
END
$$;

-- Row security with no policy also holds against a later GRANT ON ALL TABLES.
CREATE OR REPLACE FUNCTION _pprof.seal_partition(partition regclass) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    holder text;
BEGIN
    EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY', partition);
    FOR holder IN
        SELECT DISTINCT _pprof.grantee_name(grantee)
        FROM pg_class, aclexplode(relacl) WHERE oid = partition AND grantee <> relowner
    LOOP
        EXECUTE format('REVOKE ALL ON %s FROM %s', partition, holder);
    END LOOP;
END
$$;

-- A row that is dated further ahead than these waits in the default partition until its day nears.
CREATE OR REPLACE FUNCTION _pprof.missing_partitions(store name) RETURNS SETOF timestamptz
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT _pprof.floor('24 hours', now()) + ahead * interval '24 hours'
    FROM generate_series(0, 3) AS ahead
    UNION
    SELECT _pprof.floor('24 hours', at) FROM @store@.raw_default
    WHERE at < now() AND at >= (SELECT greatest(raw_since, _pprof.horizon(raw_retention))
                                FROM @store@.upkeep, @store@.settings)
    UNION
    SELECT day FROM _pprof.partitions(store, 'raw'), @store@.upkeep WHERE day < now() AND day >= raw_since
    EXCEPT
    SELECT day FROM _pprof.partitions(store, 'raw') AS unpacked
    JOIN _pprof.partitions(store, 'packed') AS packed USING (day)
    ORDER BY 1
$$;

-- Makes a day's partitions, and moves its rows out of the default one.  Under a weaker lock, an
-- insert on its way there would fail.  The other days are not locked, since VACUUM may have them.
CREATE OR REPLACE FUNCTION _pprof.add_partitions(store name, day timestamptz) RETURNS void
LANGUAGE plpgsql SET DateStyle = ISO AS $$
DECLARE
    kind record;
    partition text;
BEGIN
    FOR kind IN
        VALUES ('raw', 'LOCK ONLY %1$I.raw_unpacked, %1$I.raw_default IN ACCESS EXCLUSIVE MODE;
                        CREATE TABLE %2$s (LIKE %1$I.raw_unpacked);
                        WITH moved AS (DELETE FROM %1$I.raw_default WHERE at >= %3$L AND at < %4$L
                                       RETURNING *)
                        INSERT INTO %2$s TABLE moved;
                        ALTER TABLE %1$I.raw_unpacked'),
               ('packed', 'CREATE TABLE %2$s (LIKE %1$I.raw_packed INCLUDING STORAGE);
                           ALTER TABLE %1$I.raw_packed')
    LOOP
        CONTINUE WHEN day IN (SELECT p.day FROM _pprof.partitions(store, kind.column1) AS p);
        partition := format('%I.%s_%s', store, kind.column1, to_char(day AT TIME ZONE 'UTC', 'YYYYMMDD'));
        PERFORM _pprof.execute_as(_pprof.owner(store), format(
            kind.column2 || ' ATTACH PARTITION %2$s FOR VALUES FROM (%3$L) TO (%4$L)', store,
            partition, day, day + interval '24 hours'));
        PERFORM _pprof.seal_partition(partition::regclass);
    END LOOP;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.is_rolled_up(store name, during tstzrange) RETURNS boolean
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT NOT EXISTS (SELECT FROM @store@.snapshots WHERE NOT rolled_up AND at <@ during)
$$;

-- A day's raw rows have gone from these; its rollups may still be in them.
CREATE OR REPLACE FUNCTION _pprof.mark_raw_dictionaries(store name, of_day timestamptz) RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.dictionaries SET has_lost_rows = true, needs_scrub = true
    WHERE level = 'raw' AND day = of_day
$$;

-- Drops a day's partitions, if all of it is rolled up.
CREATE OR REPLACE FUNCTION _pprof.drop_partitions(store name, day timestamptz) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    partition regclass;
BEGIN
    EXECUTE format('LOCK ONLY %1$I.raw_packed, ONLY %1$I.raw_unpacked IN ACCESS EXCLUSIVE MODE', store);
    IF NOT _pprof.is_rolled_up(store, _pprof.bucket_of('24 hours', day)) THEN
        RETURN;
    END IF;
    FOR partition IN
        SELECT p.partition FROM unnest(ARRAY['raw', 'packed']) AS prefix, _pprof.partitions(store, prefix) AS p
        WHERE p.day = drop_partitions.day
    LOOP
        EXECUTE format('DROP TABLE %s', partition);
    END LOOP;
    PERFORM _pprof.mark_raw_dictionaries(store, day);
END
$$;
