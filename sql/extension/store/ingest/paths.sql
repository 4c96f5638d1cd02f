
-- The labels and the time in a file's path, as pgpprof load --pattern takes them

-- A pattern's parts: a label in braces, a field of a time after "%", a "*", or any other character.
CREATE OR REPLACE FUNCTION _pprof.path_tokens(pattern text) RETURNS TABLE (token text, place bigint, regex text)
LANGUAGE sql IMMUTABLE
BEGIN ATOMIC
    SELECT token, place,
           CASE WHEN token ~ '^[{][^{}/]+[}]$' THEN '([^/]+?)'
                WHEN token = '%Y' THEN '([0-9]{4})'
                WHEN token IN ('%m', '%d', '%H', '%M', '%S') THEN '([0-9]{2})'
                WHEN token = '%z' THEN '(Z|[-+][0-9]{2}:?[0-9]{2})'
                WHEN token = '%s' THEN '([0-9]{19}|[0-9]{16}|[0-9]{13}|[0-9]{9,10})'
                WHEN token = '*' THEN '[^/]*?'
                WHEN token = '%%' THEN '%'
                WHEN token !~ '^[%{}]' THEN regexp_replace(token, E'[][\\\\.+?()^$|]', E'\\\\\\&') END
    FROM regexp_matches(pattern, '[{][^{}]*[}]|%.|.', 'g') WITH ORDINALITY AS m (match, place),
         LATERAL (SELECT match[1]) AS t (token);
END;

-- The regular expression for a pattern, which must match the end of a path from a "/" on, and what each group is.
CREATE OR REPLACE FUNCTION _pprof.path_regex(pattern text, OUT regex text, OUT fields text[])
LANGUAGE plpgsql IMMUTABLE STRICT AS $$
DECLARE
    bad text := (SELECT token FROM _pprof.path_tokens(pattern) AS t WHERE t.regex IS NULL ORDER BY place LIMIT 1);
BEGIN
    SELECT CASE WHEN starts_with(pattern, '/') THEN '^' ELSE '(?:^|/)' END || string_agg(t.regex, '' ORDER BY place) || '$',
           array_agg(token ORDER BY place) FILTER (WHERE starts_with(t.regex, '('))
    INTO regex, fields FROM _pprof.path_tokens(pattern) AS t;
    IF bad IS NOT NULL OR fields IS NULL THEN
        RAISE invalid_parameter_value USING
            MESSAGE = coalesce('the pattern cannot have ' || to_json(bad), 'the pattern has no label and no time'),
            HINT = 'It takes {label}, *, %Y, %m, %d, %H, %M, %S, %z, %s and %%.';
    ELSIF fields && '{%Y,%m,%d,%H,%M,%S,%z}' AND (NOT fields @> '{%Y,%m,%d}' OR '%s' = ANY (fields)) THEN
        RAISE invalid_parameter_value USING MESSAGE = 'a time in a pattern needs all of %Y, %m and %d, or else only %s';
    END IF;
END
$$;

-- What a file's path says of it; nothing for no pattern.  A time is in UTC unless it has a zone.
-- "." and ".." are no names of directories, so they give no label.
CREATE OR REPLACE FUNCTION _pprof.path_meaning(path text, pattern text, OUT labels jsonb, OUT at timestamptz)
LANGUAGE plpgsql STABLE AS $$
DECLARE
    names text := regexp_replace(regexp_replace(path, '^(.*/)?[.][.]/', ''), '(?<![^/])[.]/+|(?<=/)/+', '', 'g');
    parts jsonb := (SELECT jsonb_object(fields, regexp_match(names, regex)) FROM _pprof.path_regex(pattern));
BEGIN
    IF pattern IS NOT NULL AND parts IS NULL THEN
        RAISE invalid_parameter_value USING MESSAGE = format('its path does not match the pattern "%s"', pattern);
    END IF;
    SELECT coalesce(jsonb_object_agg(btrim(key, '{}'), value), '{}') INTO labels
    FROM jsonb_each(parts) WHERE starts_with(key, '{');
    IF parts ? '%Y' THEN
        parts := '{"%H": "00", "%M": "00", "%S": "00", "%z": "Z"}' || parts;
        at := format('%s-%s-%s %s:%s:%s%s', parts ->> '%Y', parts ->> '%m', parts ->> '%d', parts ->> '%H',
                     parts ->> '%M', parts ->> '%S', parts ->> '%z');
    ELSE
        at := _pprof.pyroscope_time(parts ->> '%s', NULL);
    END IF;
END
$$;
