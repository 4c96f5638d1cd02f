
-- The store: the one place that writes rows of profile data

CREATE OR REPLACE FUNCTION _pprof.add_raw(store name, head _pprof.row_head, labels jsonb, content pprof)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.raw_unpacked (
        snapshot_id, series_id, at, sample_types, units, totals, default_column, sample_labels, profile)
    VALUES (head.snapshot_id, head.series_id, head.at, head.sample_types, head.units, head.totals,
            head.default_column, labels, content)
$$;

CREATE OR REPLACE FUNCTION _pprof.add_rollup(
    store name, level text, head _pprof.row_head, labels jsonb, content pprof)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.rollups_unpacked (
        series_id, level, bucket, sample_types, units, totals, default_column, lost_labels, sample_labels,
        profile)
    VALUES (head.series_id, level, head.at, head.sample_types, head.units, head.totals,
            head.default_column, head.lost_labels, labels, content)
$$;

CREATE OR REPLACE FUNCTION _pprof.add_packed_raw(
    store name, head _pprof.row_head, dictionary bigint, samples _pprof.packed, details _pprof.packed)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.raw_packed (
        snapshot_id, series_id, at, sample_types, units, totals, default_column, dictionary_id, samples,
        details)
    VALUES (head.snapshot_id, head.series_id, head.at, head.sample_types, head.units, head.totals,
            head.default_column, dictionary, samples, details)
$$;

CREATE OR REPLACE FUNCTION _pprof.add_packed_rollup(
    store name, level text, head _pprof.row_head, dictionary bigint, samples _pprof.packed,
    details _pprof.packed)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.rollups_packed (
        series_id, level, bucket, sample_types, units, totals, default_column, lost_labels, dictionary_id,
        samples, details)
    VALUES (head.series_id, level, head.at, head.sample_types, head.units, head.totals,
            head.default_column, head.lost_labels, dictionary, samples, details);
    UPDATE @store@.dictionaries SET needs_tally = true WHERE id = dictionary AND NOT needs_tally;
$$;

-- A rollup notes which of "former_labels" its samples no longer have.  A NULL profile is no row.
CREATE OR REPLACE FUNCTION _pprof.add_row(
    store name, level text, series bigint, snapshot bigint, at timestamptz, content pprof,
    former_labels text[] DEFAULT '{}')
RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    summary record := _pprof.summary(content, _pprof.span_labels(store));
    head _pprof.row_head;
BEGIN
    IF summary IS NULL THEN
        RETURN;
    END IF;
    head := (series, snapshot, at, summary.sample_types, summary.units, summary.totals,
             summary.default_column, '{}'::text[]);
    IF level = 'raw' THEN
        PERFORM _pprof.add_raw(store, head, summary.sample_labels, content);
    ELSE
        head.lost_labels := ARRAY(SELECT DISTINCT label FROM unnest(former_labels) AS label
                                  WHERE NOT summary.sample_labels ? label ORDER BY 1);
        PERFORM _pprof.add_rollup(store, level, head, summary.sample_labels, content);
    END IF;
END
$$;

-- Locks some plain rows, and gives their heads, their packed forms, and what those add to the dictionary.
CREATE OR REPLACE FUNCTION _pprof.packed_forms(
    store name, row_level text, keys _pprof.row_key[], dictionary bigint, span_labels text[],
    OUT heads _pprof.row_head[], OUT growth _pprof.growth)
LANGUAGE pprof_store_sql AS $$
    WITH plain AS MATERIALIZED (
        SELECT k.*, r.*
        FROM unnest(keys) AS k,
             LATERAL (
                 (SELECT * FROM (
                     SELECT sample_types, units, totals, default_column, NULL::text[] AS lost_labels, profile
                     FROM @store@.raw_unpacked
                     WHERE row_level = 'raw' AND (snapshot_id, series_id, at) = (k.snapshot_id, k.series_id, k.at)
                     FOR UPDATE) AS raw)
                 UNION ALL
                 (SELECT * FROM (
                     SELECT sample_types, units, totals, default_column, lost_labels, profile
                     FROM @store@.rollups_unpacked
                     WHERE row_level <> 'raw' AND (series_id, level, bucket) = (k.series_id, row_level, k.at)
                     FOR UPDATE) AS rollup)) AS r
        ORDER BY k.series_id, k.at)
    SELECT array_agg((series_id, snapshot_id, at, sample_types, units, totals, default_column,
                      lost_labels)::_pprof.row_head),
           _pprof.pack(store, dictionary, profile, span_labels)
    FROM plain HAVING count(*) > 0
$$;

CREATE OR REPLACE FUNCTION _pprof.replace_with_packed(
    store name, row_level text, heads _pprof.row_head[], dictionary bigint, growth _pprof.growth)
RETURNS void
LANGUAGE pprof_store_sql SET enable_seqscan = off SET enable_hashjoin = off SET enable_mergejoin = off
AS $$
    DELETE FROM @store@.raw_unpacked r USING unnest(heads) AS h
    WHERE row_level = 'raw' AND (r.snapshot_id, r.series_id, r.at) = (h.snapshot_id, h.series_id, h.at);
    DELETE FROM @store@.rollups_unpacked r USING unnest(heads) AS h
    WHERE row_level <> 'raw' AND (r.series_id, r.level, r.bucket) = (h.series_id, row_level, h.at);

    INSERT INTO @store@.dictionary_parts (dictionary_id, generation, labels, names, stacks)
    VALUES (dictionary, growth.generation, growth.labels, growth.names, growth.stacks);
    UPDATE @store@.dictionaries SET generation = growth.generation, bytes = growth.bytes WHERE id = dictionary;

    SELECT CASE row_level WHEN 'raw' THEN _pprof.add_packed_raw(store, head, dictionary, samples, details)
           ELSE _pprof.add_packed_rollup(store, row_level, head, dictionary, samples, details) END
    FROM (SELECT unnest(heads), unnest(growth.samples), unnest(growth.details)) AS r (head, samples, details);
    SELECT _pprof.outdate_sums(store, dictionary, heads) WHERE row_level = 'raw';
$$;

-- A row that is "forgotten", rather than replaced, must leave nothing in its dictionary.
CREATE OR REPLACE FUNCTION _pprof.remove_row(
    store name, row_level text, series bigint, snapshot bigint, row_at timestamptz,
    forgotten boolean)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.raw_unpacked
    WHERE row_level = 'raw' AND snapshot_id = snapshot AND series_id = series AND at = row_at;
    DELETE FROM @store@.rollups_unpacked WHERE series_id = series AND level = row_level AND bucket = row_at;

    UPDATE @store@.dictionaries SET has_lost_rows = true, needs_scrub = needs_scrub OR forgotten
    WHERE id = (SELECT dictionary_id FROM _pprof.packed_row(store, row_level, series, snapshot, row_at))
      AND NOT (has_lost_rows AND needs_scrub >= forgotten);
    DELETE FROM @store@.raw_packed
    WHERE row_level = 'raw' AND snapshot_id = snapshot AND series_id = series AND at = row_at;
    DELETE FROM @store@.rollups_packed WHERE series_id = series AND level = row_level AND bucket = row_at;
$$;

CREATE OR REPLACE FUNCTION _pprof.remove_raw_rows(store name, keys _pprof.row_key[]) RETURNS void
LANGUAGE pprof_store_sql SET enable_seqscan = off SET enable_hashjoin = off SET enable_mergejoin = off AS $$
    UPDATE @store@.dictionaries SET has_lost_rows = true, needs_scrub = true
    WHERE NOT needs_scrub AND id = ANY (ARRAY(
        SELECT DISTINCT dictionary_id FROM unnest(keys) JOIN @store@.raw_packed USING (series_id, at, snapshot_id)));
    DELETE FROM @store@.raw_packed r USING unnest(keys) AS k
    WHERE (r.snapshot_id, r.series_id, r.at) = (k.snapshot_id, k.series_id, k.at);
    DELETE FROM @store@.raw_unpacked r USING unnest(keys) AS k
    WHERE (r.snapshot_id, r.series_id, r.at) = (k.snapshot_id, k.series_id, k.at);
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

-- Lets users write to the views raw and rollups.  A changed row is a plain one.
CREATE OR REPLACE FUNCTION _pprof.write_through() RETURNS trigger
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF _pprof.member_of_id(OLD.series_id) > 0 OR _pprof.member_of_id(NEW.series_id) > 0 THEN
        RAISE feature_not_supported USING
            MESSAGE = format('the rows of a member cannot be written through the view %s', TG_TABLE_NAME),
            HINT = 'Use pprof_delete and pprof_ingest.';
    ELSIF TG_OP <> 'INSERT' AND TG_TABLE_NAME = 'raw' THEN
        PERFORM _pprof.remove_row(TG_TABLE_SCHEMA, 'raw', OLD.series_id, OLD.snapshot_id, OLD.at, true);
    ELSIF TG_OP <> 'INSERT' THEN
        PERFORM _pprof.remove_row(TG_TABLE_SCHEMA, OLD.level, OLD.series_id, NULL, OLD.bucket, true);
    END IF;
    IF TG_OP = 'DELETE' THEN
        PERFORM _pprof.note_emptied(TG_TABLE_SCHEMA, ARRAY[OLD.series_id]);
        RETURN OLD;
    END IF;
    PERFORM _pprof.revive_if_retired(TG_TABLE_SCHEMA, NEW.series_id);
    IF TG_TABLE_NAME = 'raw' THEN
        PERFORM _pprof.check_not_packed(TG_TABLE_SCHEMA, 'raw', NEW.series_id, NEW.snapshot_id, NEW.at);
    ELSE
        PERFORM _pprof.check_not_packed(TG_TABLE_SCHEMA, NEW.level, NEW.series_id, NULL, NEW.bucket);
    END IF;
    EXECUTE format('INSERT INTO %I.%I VALUES (($1).*)', TG_TABLE_SCHEMA, TG_TABLE_NAME || '_unpacked')
    USING NEW;
    RETURN NEW;
END
$$;
