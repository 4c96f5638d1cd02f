
-- The store: the daily partitions of raw rows
--
-- They are there so that a day can be dropped at once.  No row ever moves between them, which would take a
-- long lock and be lost on a logical subscriber.  So a day whose rows have come before its partition stays
-- in the default one, from which they are packed, or else deleted a batch at a time.
-- A member has only the default ones: under Citus, each DDL statement needs every worker, and waits for any move.

-- The prefix is "raw" for those of raw_unpacked, and "packed" for those of raw_packed.
CREATE OR REPLACE FUNCTION _pprof.partitioned_table(store name, prefix text) RETURNS regclass
LANGUAGE sql STABLE
RETURN _pprof.relation(store, CASE prefix WHEN 'raw' THEN 'raw_unpacked' ELSE 'raw_packed' END);

CREATE OR REPLACE FUNCTION _pprof.partitions(store name, prefix text)
RETURNS TABLE (partition regclass, day timestamptz)
LANGUAGE plpgsql STABLE ROWS 20 AS $$
BEGIN
    RETURN QUERY
    SELECT c.oid::regclass, to_date(right(c.relname, 8), 'YYYYMMDD')::timestamp AT TIME ZONE 'UTC'
    FROM pg_inherits i, LATERAL (SELECT oid, relname FROM pg_class WHERE oid = i.inhrelid OFFSET 0) AS c
    WHERE i.inhparent = (SELECT _pprof.partitioned_table(store, prefix)) AND c.relname ~ '^[a-z]+_[0-9]{8}$';
END
$$;

-- A snapshot still lists a partition that was dropped after it was taken, but cannot read its rows.
-- The answer holds for as long as the caller has a lock on the tables of raw rows.
CREATE OR REPLACE FUNCTION _pprof.dropped_days(store name) RETURNS tstzmultirange
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT range_agg(_pprof.bucket_of('24 hours', day))
    FROM unnest('{raw, packed}'::text[]) AS prefix, _pprof.partitions(store, prefix)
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

-- The days of a range of which the default partition has unpacked rows.
CREATE OR REPLACE FUNCTION _pprof.days_in_default(store name, since timestamptz, until timestamptz)
RETURNS SETOF timestamptz
LANGUAGE pprof_store_sql STABLE SET enable_seqscan = off AS $$
    WITH RECURSIVE days (day) AS (
        SELECT _pprof.floor('24 hours', min(at)) FROM @store@.raw_default WHERE at >= since
        UNION ALL
        SELECT (SELECT _pprof.floor('24 hours', min(at)) FROM @store@.raw_default WHERE at >= day + interval '24 hours')
        FROM days WHERE day < until)
    SELECT day FROM days WHERE day < until
$$;

-- Attaching a partition reads all of the default one under a lock, so that must be small.
CREATE OR REPLACE FUNCTION _pprof.may_add_partition(store name, prefix text, day timestamptz) RETURNS boolean
LANGUAGE pprof_store_sql SET enable_seqscan = off AS $$
    SELECT pg_relation_size(_pprof.relation(store, prefix || '_default')) < 64 << 20 AND NOT EXISTS (
        SELECT FROM @store@.raw_default WHERE prefix = 'raw' AND at >= day AND at < day + interval '24 hours'
        UNION ALL
        SELECT FROM @store@.packed_default WHERE prefix = 'packed' AND at >= day AND at < day + interval '24 hours')
$$;

-- The days whose raw rows are worth packing.  Those that are dated further ahead wait until their day nears.
CREATE OR REPLACE FUNCTION _pprof.days_to_pack(store name) RETURNS SETOF timestamptz
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT day FROM _pprof.partitions(store, 'raw'), @store@.upkeep WHERE day >= raw_since
    UNION
    SELECT _pprof.days_in_default(store, greatest(raw_since, _pprof.horizon(raw_retention)),
                                  _pprof.floor('24 hours', now()) + interval '96 hours')
    FROM @store@.upkeep, @store@.settings
$$;

CREATE OR REPLACE FUNCTION _pprof.missing_partitions(store name) RETURNS TABLE (prefix text, day timestamptz)
LANGUAGE pprof_store_sql AS $$
    SELECT * FROM (
        SELECT prefix, _pprof.floor('24 hours', now()) + ahead * interval '24 hours'
        FROM unnest('{raw, packed}'::text[]) AS prefix, generate_series(0, 3) AS ahead
        UNION
        SELECT 'packed', _pprof.days_to_pack(store)
        EXCEPT
        SELECT prefix, day FROM unnest('{raw, packed}'::text[]) AS prefix, _pprof.partitions(store, prefix)
    ) AS missing (prefix, day)
    WHERE NOT _pprof.is_member(store) AND _pprof.may_add_partition(store, prefix, day)
$$;

-- Under a weaker lock, an insert on its way to the default partition would fail.  The other days are not
-- locked, since VACUUM may have them.
CREATE OR REPLACE FUNCTION _pprof.add_partition(store name, prefix text, day timestamptz) RETURNS void
LANGUAGE plpgsql SET DateStyle = ISO AS $$
DECLARE
    parent regclass := _pprof.partitioned_table(store, prefix);
    partition text := format('%I.%s_%s', store, prefix, to_char(day AT TIME ZONE 'UTC', 'YYYYMMDD'));
BEGIN
    EXECUTE format('LOCK ONLY %s, %s IN ACCESS EXCLUSIVE MODE', parent, _pprof.relation(store, prefix || '_default'));
    IF to_regclass(partition) IS NULL AND _pprof.may_add_partition(store, prefix, day) THEN
        PERFORM _pprof.execute_as(_pprof.owner(store), format(
            'CREATE TABLE %1$s (LIKE %2$s INCLUDING STORAGE);
             ALTER TABLE %2$s ATTACH PARTITION %1$s FOR VALUES FROM (%3$L) TO (%4$L)',
            partition, parent, day, day + interval '24 hours'));
        PERFORM _pprof.seal_partition(partition::regclass);
    END IF;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.lock_raw(store name) RETURNS void
LANGUAGE pprof_store_sql AS 'LOCK ONLY @store@.raw_packed, ONLY @store@.raw_unpacked IN ACCESS EXCLUSIVE MODE';

CREATE OR REPLACE FUNCTION _pprof.partitions_of_day(store name, of_day timestamptz) RETURNS SETOF regclass
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT partition FROM unnest('{raw, packed}'::text[]) AS prefix, _pprof.partitions(store, prefix)
    WHERE day = of_day;
END;
