-- pgpprof load, scrape and symbols.  A statement that takes a file answers with one number.

-- name: file_time
timestamptz 'epoch' + :microseconds::bigint * interval '1 us'

-- name: file_path
:name

-- name: no_path
-- A path need not be valid text, so it is sent only if it is needed.
NULL

-- name: file_profiles
(SELECT labels AS path_labels, at AS path_time FROM _pprof.path_meaning(:path, :pattern)) AS path,
_pprof.file_profiles(:file, :format, path_labels || :labels, :file_time, coalesce(:time, path_time),
                     :sample_type, :unit, :period, :seconds * interval '1 s', :symbols::bytea[]::pprof[]) AS file

-- name: check_reading
SELECT (SELECT count(*) FROM pprof_import_all(NULL, :format)), _pprof.path_regex(:pattern), :time::timestamptz

-- name: earliest_microsecond
SELECT coalesce(extract(epoch FROM min(at)) * 1000000, 0)::bigint FROM :file_profiles

-- name: cumulative_source
-- A number that the snapshots of one source share; 0 for any other file.
SELECT CASE WHEN count(*) = 1 AND bool_or(has_counter) THEN min(hashtextextended(labels::text || types, 0)) | 1 ELSE 0 END
FROM :file_profiles,
     LATERAL (SELECT string_agg(sample_type || ':' || unit, ' ' ORDER BY sample_type, unit), bool_or(_pprof.is_counter(sample_type))
              FROM pprof_totals(profile)) AS t (types, has_counter)

-- name: kinship
-- See load/lineage.h.
SELECT CASE WHEN pprof_delta(earlier.profile, later.profile, on_reset => 'null') IS NULL THEN 0
            WHEN EXISTS (SELECT FROM pprof_totals(earlier.profile) WHERE _pprof.is_counter(sample_type) AND total > 0) THEN 1
            ELSE 2 END
FROM _pprof.file_profiles(:earlier, :format, '{}', NULL, NULL, :sample_type, :unit, :period, NULL, '{}') AS earlier,
     _pprof.file_profiles(:file, :format, '{}', NULL, NULL, :sample_type, :unit, :period, NULL, '{}') AS later

-- name: load_into_store
SELECT coalesce(sum(pprof_ingest(profile, labels, at, :cumulative, :store)), 0) FROM :file_profiles

-- name: load_into_table
WITH stored AS (
    INSERT INTO :table (:columns) SELECT :values FROM :file_profiles, CAST(:name AS text) AS file_name
    WHERE NOT EXISTS (SELECT FROM :table AS t WHERE :is_repeat OFFSET 0) RETURNING 1)
SELECT count(*) FROM stored

-- name: table_columns
-- Those that are known by type and name.  A repeat has the same time and labels, where those are
-- kept, and an equal profile; the cheap tests come first.
SELECT string_agg(quote_ident(attname), ', ' ORDER BY attnum), string_agg(value, ', ' ORDER BY attnum),
       string_agg(format(test, attname), ' AND ')
FROM pg_attribute
JOIN (VALUES ('pprof'::regtype, '', 'file.profile',
              'pprof_time(t.%1$I) IS NOT DISTINCT FROM pprof_time(file.profile)
               AND pprof_total(t.%1$I) = pprof_total(file.profile) AND t.%1$I = file.profile'),
             ('timestamptz', '^(taken_at|at|time)$', 'file.at', 't.%I = file.at'),
             ('jsonb', '^labels$', 'file.labels', 't.%I = file.labels'),
             ('text', '^(file|filename|name|path)$', 'file_name', NULL)
     ) AS known (type, pattern, value, test) ON atttypid = type AND attname ~ pattern
WHERE attrelid = :table::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
HAVING count(*) FILTER (WHERE value = 'file.profile') = 1

-- name: find_table
SELECT coalesce(to_regclass(:table)::text,
                (SELECT string_agg(quote_ident(part), '.') FROM unnest(parse_ident(:table)) AS part)) AS name,
       to_regclass(:table) IS NULL AS is_missing

-- name: create_profiles_table
CREATE TABLE :table (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, file text,
                     taken_at timestamptz NOT NULL, labels jsonb NOT NULL, profile pprof NOT NULL)

-- name: index_profiles_table
CREATE INDEX ON :table (taken_at)

-- name: store_response
-- It is -1 for folded text that is not allowed.  The label's time is on the target's own clock.
SELECT coalesce(sum(pprof_ingest(profile, labels || baseline, at, :cumulative, :store)), -1)
FROM _pprof.response_profile(:file, :labels, :file_time, :allow_folded),
     jsonb_strip_nulls(jsonb_build_object('__baseline_since__', at - :watched_seconds::float8 * interval '1 s')) AS baseline

-- name: symbols_into_store
SELECT pprof_add_symbols(:symbols::bytea[]::pprof[], :replace, :store)

-- name: create_symbols_table
CREATE TABLE :table (build_id text, file text, symbols pprof NOT NULL)

-- name: symbols_into_table
-- A binary with no build id is known by its file.
WITH new AS (SELECT build_id, file, symbols FROM unnest(:symbols::bytea[]::pprof[]) AS symbols, pprof_mappings(symbols)),
     binary_id (id) AS (SELECT coalesce(build_id, file) FROM new LIMIT 1),
     old AS (DELETE FROM :table WHERE :replace AND coalesce(build_id, file) = (TABLE binary_id)),
     stored AS (INSERT INTO :table (build_id, file, symbols) SELECT * FROM new
                WHERE :replace OR NOT EXISTS (SELECT FROM :table AS t WHERE coalesce(t.build_id, t.file) = (TABLE binary_id))
                RETURNING 1)
SELECT count(*) FROM stored

-- name: missing_symbols
SELECT build_id, file FROM :store.missing_symbols ORDER BY 2, 1

-- name: load_owners
SELECT pprof_load_owners(:contents, :service, :root, :store) AS rules

-- name: copy_task
SELECT pprof_pyroscope_copy(:task, :answers, :store)
