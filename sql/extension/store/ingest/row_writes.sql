
-- The store: the one place that writes rows of profile data

-- A rollup notes which of "former_labels" its samples no longer have.  A NULL profile is no row.
CREATE OR REPLACE FUNCTION _pprof.add_row(
    store name, row_level text, series bigint, snapshot bigint, row_at timestamptz, content pprof,
    former_labels text[] DEFAULT '{}')
RETURNS void
LANGUAGE pprof_store_sql AS $$
    WITH summary AS (
        SELECT s.* FROM @store@.settings, _pprof.summary(content, span_labels) AS s
        WHERE content IS NOT NULL),
    as_raw AS (
        INSERT INTO @store@.raw_unpacked (
            snapshot_id, series_id, at, sample_types, units, totals, default_column, sample_labels,
            profile)
        SELECT snapshot, series, row_at, *, content FROM summary WHERE row_level = 'raw')
    INSERT INTO @store@.rollups_unpacked (
        series_id, level, bucket, sample_types, units, totals, default_column, sample_labels,
        lost_labels, profile)
    SELECT series, row_level, row_at, *,
           ARRAY(SELECT DISTINCT label FROM unnest(former_labels) AS label
                 WHERE NOT sample_labels ? label ORDER BY 1),
           content
    FROM summary WHERE row_level <> 'raw'
$$;

CREATE OR REPLACE FUNCTION _pprof.add_packed_rollup(
    store name, row_level text, series bigint, row_at timestamptz, total _pprof.packed_sum,
    lost text[])
RETURNS void
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.rollups_packed (
        series_id, level, bucket, sample_types, units, totals, default_column, dictionary_id, samples,
        lost_labels)
    SELECT series, row_level, row_at, (total).*, lost
$$;

-- Moves rows into the packed tables, and adds to the dictionary what they need.
CREATE OR REPLACE FUNCTION _pprof.pack_rows(
    store name, row_level text, keys _pprof.row_key[], dictionary bigint)
RETURNS void
LANGUAGE pprof_store_sql SET enable_seqscan = off SET enable_hashjoin = off SET enable_mergejoin = off
AS $$
    WITH raw_rows AS (
        DELETE FROM @store@.raw_unpacked r USING unnest(keys) AS k
        WHERE row_level = 'raw' AND (r.snapshot_id, r.series_id, r.at) = (k.snapshot_id, k.series_id, k.at)
        RETURNING r.series_id, r.snapshot_id, r.at, sample_types, units, totals, default_column,
                  NULL::text[] AS lost_labels, profile),
    rollups AS (
        DELETE FROM @store@.rollups_unpacked r USING unnest(keys) AS k
        WHERE (r.series_id, r.level, r.bucket) = (k.series_id, row_level, k.at)
        RETURNING r.series_id, NULL::bigint, r.bucket, sample_types, units, totals, default_column,
                  lost_labels, profile),
    inputs AS MATERIALIZED (
        SELECT row_number() OVER (ORDER BY series_id, at) AS n, *
        FROM (TABLE raw_rows UNION ALL TABLE rollups) AS taken),
    growth AS MATERIALIZED (
        SELECT (g).*
        FROM (SELECT _pprof.pack(store, dictionary, profile, (SELECT span_labels FROM @store@.settings))
              FROM inputs HAVING count(*) > 0 OFFSET 0) AS p (g)),
    outputs AS (
        SELECT i.*, o.samples, o.details
        FROM (SELECT array_agg((series_id, snapshot_id, at, sample_types, units, totals,
                                default_column, lost_labels)::_pprof.row_head) AS heads
              FROM inputs) AS h,
             growth g,
             LATERAL (SELECT unnest(h.heads) AS head, unnest(g.samples) AS samples,
                             unnest(g.details) AS details) AS o,
             LATERAL (SELECT (o.head).*) AS i),
    new_part AS (
        INSERT INTO @store@.dictionary_parts (dictionary_id, generation, labels, names, stacks)
        SELECT dictionary, generation, labels, names, stacks FROM growth),
    new_size AS (
        UPDATE @store@.dictionaries SET (generation, bytes) = (g.generation, g.bytes)
        FROM growth g WHERE id = dictionary),
    as_raw AS (
        INSERT INTO @store@.raw_packed (
            snapshot_id, series_id, at, sample_types, units, totals, default_column, dictionary_id,
            samples, details)
        SELECT snapshot_id, series_id, at, sample_types, units, totals, default_column, dictionary,
               samples, details
        FROM outputs WHERE row_level = 'raw')
    INSERT INTO @store@.rollups_packed (
        series_id, level, bucket, sample_types, units, totals, default_column, lost_labels,
        dictionary_id, samples, details)
    SELECT series_id, row_level, at, sample_types, units, totals, default_column, lost_labels,
           dictionary, samples, details
    FROM outputs WHERE row_level <> 'raw'
$$;

-- A row that is "forgotten", rather than replaced, must leave nothing in its dictionary.
CREATE OR REPLACE FUNCTION _pprof.remove_row(
    store name, row_level text, series bigint, snapshot bigint, row_at timestamptz,
    forgotten boolean)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    WITH plain_raw AS (
        DELETE FROM @store@.raw_unpacked
        WHERE row_level = 'raw' AND snapshot_id = snapshot AND series_id = series AND at = row_at),
    plain_rollup AS (
        DELETE FROM @store@.rollups_unpacked
        WHERE series_id = series AND level = row_level AND bucket = row_at),
    packed_raw AS (
        DELETE FROM @store@.raw_packed
        WHERE row_level = 'raw' AND snapshot_id = snapshot AND series_id = series AND at = row_at
        RETURNING dictionary_id),
    packed_rollup AS (
        DELETE FROM @store@.rollups_packed
        WHERE series_id = series AND level = row_level AND bucket = row_at RETURNING dictionary_id)
    UPDATE @store@.dictionaries SET has_lost_rows = true, needs_scrub = needs_scrub OR forgotten
    WHERE id = (TABLE packed_raw UNION ALL TABLE packed_rollup)
      AND NOT (has_lost_rows AND needs_scrub >= forgotten)
$$;

-- No index spans both forms of row.  What a role that cannot read slips past this, packing reports.
CREATE OR REPLACE FUNCTION _pprof.check_not_packed(
    store name, level text, series bigint, snapshot bigint, at timestamptz)
RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF NOT (has_table_privilege(_pprof.relation(store, 'raw_packed'), 'SELECT')
            AND has_table_privilege(_pprof.relation(store, 'rollups_packed'), 'SELECT')) THEN
        RETURN;
    END IF;
    IF EXISTS (SELECT FROM _pprof.packed_row(store, level, series, snapshot, at)) THEN
        RAISE unique_violation USING MESSAGE = format('series %s already has this row at %s', series, at);
    END IF;
END
$$;

-- Lets users go on writing to raw and rollups, which were tables.  A changed row is a plain one.
CREATE OR REPLACE FUNCTION _pprof.write_through() RETURNS trigger
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF TG_OP <> 'INSERT' AND TG_TABLE_NAME = 'raw' THEN
        PERFORM _pprof.remove_row(TG_TABLE_SCHEMA, 'raw', OLD.series_id, OLD.snapshot_id, OLD.at, true);
    ELSIF TG_OP <> 'INSERT' THEN
        PERFORM _pprof.remove_row(TG_TABLE_SCHEMA, OLD.level, OLD.series_id, NULL, OLD.bucket, true);
    END IF;
    IF TG_OP = 'DELETE' THEN
        RETURN OLD;
    ELSIF TG_TABLE_NAME = 'raw' THEN
        PERFORM _pprof.check_not_packed(TG_TABLE_SCHEMA, 'raw', NEW.series_id, NEW.snapshot_id, NEW.at);
    ELSE
        PERFORM _pprof.check_not_packed(TG_TABLE_SCHEMA, NEW.level, NEW.series_id, NULL, NEW.bucket);
    END IF;
    EXECUTE format('INSERT INTO %I.%I SELECT ($1).*', TG_TABLE_SCHEMA, TG_TABLE_NAME || '_unpacked')
    USING NEW;
    RETURN NEW;
END
$$;
