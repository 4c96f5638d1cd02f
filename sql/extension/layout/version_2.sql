
-- From a store of version 1 to version 2.  Nothing here reads or rewrites a large table.

CREATE OR REPLACE FUNCTION _pprof.make_version_2(store name) RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.upkeep SET version = 2;

    ALTER TABLE @store@.settings
        ADD gauge_types text[] NOT NULL DEFAULT '{}' CHECK (array_position(gauge_types, NULL) IS NULL),
        ADD span_labels text[] NOT NULL DEFAULT '{}' CHECK (array_position(span_labels, NULL) IS NULL);

    -- For the view health.
    ALTER TABLE @store@.sources
        ADD misdated bigint NOT NULL DEFAULT 0,
        ADD without_cpu_time bigint NOT NULL DEFAULT 0;

    -- See 24_baselines.sql.  The entries are compressed already.
    CREATE TABLE @store@.baselines (
        source_id bigint, place integer, entry bytea NOT NULL, PRIMARY KEY (source_id, place));
    ALTER TABLE @store@.baselines ALTER entry SET STORAGE external, ENABLE ROW LEVEL SECURITY;
    CREATE POLICY own_source ON @store@.baselines USING (source_id IN (SELECT id FROM @store@.sources));

    -- A delta that the store took stands for the time before it.
    ALTER TABLE @store@.snapshots ADD is_delta boolean NOT NULL DEFAULT false;

    -- A bucket that 1.0 made has no span and no runs.  "untimed" snapshots had no duration.
    ALTER TABLE @store@.coverage
        ADD untimed bigint NOT NULL DEFAULT 0,
        ADD span tstzrange,
        ADD is_delta boolean NOT NULL DEFAULT false,
        ADD runs _pprof.run[];

    -- Views take these names.
    ALTER TABLE @store@.raw RENAME TO raw_unpacked;
    ALTER TABLE @store@.rollups RENAME TO rollups_unpacked;
$$;

CREATE OR REPLACE FUNCTION _pprof.grant_version_2(store name) RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.copy_grants(store, 'raw_unpacked', 'raw'),
           _pprof.copy_grants(store, 'rollups_unpacked', 'rollups'),
           _pprof.copy_grants(store, 'sources', 'baselines', only_readers => true),
           _pprof.copy_grants(store, 'snapshots', '_pieces', only_readers => true)
$$;
