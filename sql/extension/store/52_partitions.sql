
-- The store: the daily partitions of raw rows

CREATE OR REPLACE FUNCTION _pprof.partitions(store name)
RETURNS TABLE (partition regclass, day timestamptz)
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT c.oid::regclass, to_date(substr(c.relname, 5), 'YYYYMMDD')::timestamp AT TIME ZONE 'UTC'
    FROM pg_inherits i JOIN pg_class c ON c.oid = i.inhrelid
    WHERE i.inhparent = _pprof.relation(store, 'raw_unpacked') AND c.relname ~ '^raw_[0-9]{8}$';
END;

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
    EXCEPT
    SELECT day FROM _pprof.partitions(store)
    ORDER BY 1
$$;

-- Makes a day's partition, with its rows from the default one.  Under a weaker lock, an insert on
-- its way to the default partition would fail.
CREATE OR REPLACE FUNCTION _pprof.add_partition(store name, day timestamptz) RETURNS void
LANGUAGE plpgsql SET DateStyle = ISO AS $$
DECLARE
    partition text := format('%I.raw_%s', store, to_char(day AT TIME ZONE 'UTC', 'YYYYMMDD'));
BEGIN
    IF day IN (SELECT p.day FROM _pprof.partitions(store) AS p) THEN
        RETURN;
    END IF;
    PERFORM _pprof.execute_as(_pprof.owner(store), format(
        'LOCK %1$I.raw_unpacked IN ACCESS EXCLUSIVE MODE;
         CREATE TABLE %2$s (LIKE %1$I.raw_unpacked);
         WITH moved AS (DELETE FROM %1$I.raw_default WHERE at >= %3$L AND at < %4$L RETURNING *)
         INSERT INTO %2$s TABLE moved;
         ALTER TABLE %1$I.raw_unpacked ATTACH PARTITION %2$s FOR VALUES FROM (%3$L) TO (%4$L)',
        store, partition, day, day + interval '24 hours'));
    PERFORM _pprof.seal_partition(partition::regclass);
END
$$;

CREATE OR REPLACE FUNCTION _pprof.is_rolled_up(store name, during tstzrange) RETURNS boolean
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT NOT EXISTS (SELECT FROM @store@.snapshots WHERE NOT rolled_up AND at <@ during)
$$;

-- Drops a day's partition, if all of it is rolled up.
CREATE OR REPLACE FUNCTION _pprof.drop_partition(store name, day timestamptz) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    partition regclass;
BEGIN
    EXECUTE format('LOCK %I.raw_unpacked IN ACCESS EXCLUSIVE MODE', store);
    SELECT p.partition INTO partition FROM _pprof.partitions(store) AS p
    WHERE p.day = drop_partition.day AND _pprof.is_rolled_up(store, _pprof.bucket_of('24 hours', p.day));
    IF FOUND THEN
        EXECUTE format('DROP TABLE %s', partition);
    END IF;
END
$$;
