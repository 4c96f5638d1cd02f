
-- The store: the labels of sources and series

-- Labels as a key short enough for a B-tree.
CREATE OR REPLACE FUNCTION _pprof.labels_key(labels jsonb) RETURNS bytea
LANGUAGE sql STABLE PARALLEL SAFE
RETURN sha256(convert_to(labels::text, 'UTF8'));

CREATE OR REPLACE FUNCTION _pprof.broken_label_limit(
    store name, labels jsonb, OUT setting text, OUT most integer, OUT size integer, OUT what text)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT c.*
    FROM @store@.settings s, jsonb_each_text(labels) AS l,
         LATERAL (VALUES
             ('max_labels', s.max_labels, (SELECT count(*)::integer FROM jsonb_each(labels)),
              'the number of labels'),
             ('max_label_name_length', s.max_label_name_length, length(l.key),
              format('the length of the label name "%s"', left(l.key, 40))),
             ('max_label_value_length', s.max_label_value_length, length(l.value),
              format('the length of the value of label "%s"', left(l.key, 40)))
         ) AS c (setting, most, size, what)
    WHERE c.size > c.most
    LIMIT 1
$$;

CREATE OR REPLACE FUNCTION _pprof.check_labels(store name, labels jsonb) RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    broken record := _pprof.broken_label_limit(store, labels);
BEGIN
    IF broken IS NOT NULL THEN
        RAISE program_limit_exceeded USING
            MESSAGE = format('%s is %s, but %s is %s', broken.what, broken.size, broken.setting,
                             broken.most),
            HINT = format('Change the labels, or raise %s in the store''s settings.',
                          broken.setting);
    END IF;
    IF labels ? '' THEN
        RAISE invalid_parameter_value USING MESSAGE = 'a label has an empty name';
    END IF;
END
$$;

-- The labels given, with the type among them.
CREATE OR REPLACE FUNCTION _pprof.name_source(profile pprof, labels jsonb) RETURNS jsonb
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    given jsonb := _pprof.source_labels(coalesce(labels, '{}'));
    kind text := @extschema@.pprof_type(profile);
BEGIN
    IF given ? '__name__' THEN
        RETURN given;
    ELSIF kind IS NULL THEN
        RAISE invalid_parameter_value USING
            MESSAGE = 'profile does not say what type it is', HINT = 'Give it the label __name__.';
    ELSIF kind = 'mutex' AND (@extschema@.pprof_info(profile)).period_type IS DISTINCT FROM 'mutex'
    THEN
        RAISE invalid_parameter_value USING
            MESSAGE = 'profile could be Go''s block profile or its mutex profile',
            HINT = 'Give it the label __name__, as "block" or "mutex"; pgpprof load has --type.';
    END IF;
    RETURN given || jsonb_build_object('__name__', kind);
END
$$;

-- Those of its source: without the ones that only say how it came.
CREATE OR REPLACE FUNCTION _pprof.given_labels(profile pprof, labels jsonb) RETURNS jsonb
LANGUAGE sql IMMUTABLE
RETURN _pprof.name_source(profile, labels) - '{__route__,__profile_id__,__baseline_since__}'::text[];
