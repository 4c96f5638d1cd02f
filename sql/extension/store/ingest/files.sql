-- What a file or a scraped response means, as pgpprof load and scrape take them

-- Folded text says nothing of what it counts.
CREATE OR REPLACE FUNCTION _pprof.retype_counts(profile pprof, sample_type text, unit text, period bigint)
RETURNS pprof
LANGUAGE sql IMMUTABLE
RETURN CASE WHEN sample_type IS NOT NULL AND (pprof_info(profile)).sample_types = '{samples}'
                 AND pprof_type(profile) = 'samples'
            THEN pprof_retype(profile, sample_type, unit, period) ELSE profile END;

-- The given labels win, except that the profiles of one file keep their types.  A lone one gets no
-- label for a type that pprof_type tells.
CREATE OR REPLACE FUNCTION _pprof.file_labels(profile pprof, own jsonb, given jsonb, is_one_of_several boolean)
RETURNS jsonb
LANGUAGE sql STABLE
RETURN CASE WHEN is_one_of_several
            THEN own || given || jsonb_strip_nulls(jsonb_build_object('__name__', own -> '__name__'))
            WHEN own ->> '__name__' = pprof_type(profile) THEN own - '__name__' || given
            ELSE own || given END;

-- The time of modification, the sample type and the duration are for profiles that have none.  But "starts_at" moves
-- the file's first profile there, and the others with it.  OFFSET 0 keeps the planner from converting a profile once
-- for each use of it.
CREATE OR REPLACE FUNCTION _pprof.file_profiles(
    file bytea, format text, given jsonb, modified_at timestamptz, starts_at timestamptz,
    sample_type text, unit text, period bigint, duration interval, symbols pprof[])
RETURNS TABLE (profile pprof, labels jsonb, at timestamptz)
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT CASE WHEN duration IS NULL OR pprof_duration(profile) IS NOT NULL THEN profile
                ELSE pprof_set_duration(profile, duration) END,
           _pprof.file_labels(profile, labels, given, is_one_of_several),
           coalesce(starts_at + coalesce(extract(epoch FROM pprof_time(profile) - first_at), 0) * interval '1 s',
                    pprof_time(profile), modified_at)
    FROM (SELECT pprof_symbolize_with(_pprof.retype_counts(profile, sample_type, unit, period), symbols) AS profile,
                 labels, count(*) OVER () > 1 AS is_one_of_several, min(pprof_time(profile)) OVER () AS first_at
          FROM pprof_import_all(file, format) OFFSET 0) AS converted
    OFFSET 0;
END;

-- The given labels name the type that the endpoint has in Go, but Node's /profile gives wall time.
-- Many error messages read as folded text, which has no type and no time, so that may give no row.
CREATE OR REPLACE FUNCTION _pprof.response_profile(
    response bytea, given jsonb, received_at timestamptz, allow_folded boolean)
RETURNS TABLE (profile pprof, labels jsonb, at timestamptz)
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT profile,
           CASE WHEN given ->> '__name__' = 'process_cpu' AND pprof_type(profile) = 'wall'
                THEN given || '{"__name__": "wall"}' ELSE given END,
           coalesce(pprof_time(profile), received_at)
    FROM pprof_import(response) AS profile
    WHERE allow_folded OR pprof_type(profile) IS DISTINCT FROM 'samples' OR pprof_time(profile) IS NOT NULL;
END;
