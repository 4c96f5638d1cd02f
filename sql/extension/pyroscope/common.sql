
-- The store as Pyroscope's clients see it: what pushes and queries share

-- Pyroscope's type ids end in the period type, which the store does not keep beside a series.  So a
-- series is taken to have the usual one of its name, unless its label __period__ says another.
CREATE OR REPLACE FUNCTION _pprof.usual_period(name text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN name = 'process_cpu' THEN 'cpu:nanoseconds'
            WHEN name = 'wall' THEN 'wall:nanoseconds'
            WHEN name = 'memory' THEN 'space:bytes'
            WHEN name IN ('mutex', 'block') THEN 'contentions:count'
            WHEN name IN ('goroutine', 'goroutines') THEN 'goroutine:count'
            ELSE ':' END;

-- A time in a URL: a count since 1970 whose digits give its unit, a date, "now" or "now-1h".
-- NULL if it is absent or empty.
CREATE OR REPLACE FUNCTION _pprof.pyroscope_time(given text, now timestamptz) RETURNS timestamptz
LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    offset_parts text[];
BEGIN
    IF coalesce(given, '') = '' THEN
        RETURN NULL;
    ELSIF given ~ '^(19|2[0-9])[0-9]{2}(0[1-9]|1[0-2])(0[1-9]|[12][0-9]|3[01])$' THEN
        RETURN to_date(given, 'YYYYMMDD')::timestamp AT TIME ZONE 'UTC';
    ELSIF given ~ '^([0-9]{1,11}|[0-9]{13}|[0-9]{16}|[0-9]{19})$' THEN
        RETURN timestamptz 'epoch' + _pprof.exact_interval(
            given::numeric * CASE length(given) WHEN 13 THEN 1e-3 WHEN 16 THEN 1e-6 WHEN 19 THEN 1e-9 ELSE 1 END);
    END IF;
    offset_parts := regexp_match(given, '^now(?:([-+][0-9]{1,9})([smhdwMy]))?$');
    IF offset_parts IS NULL THEN
        RAISE invalid_datetime_format USING
            MESSAGE = format('invalid time %s', to_json(left(given, 40))),
            HINT = 'Give seconds or milliseconds since 1970, "now", or a time such as "now-1h".';
    END IF;
    RETURN now + _pprof.exact_interval(coalesce(offset_parts[1]::numeric, 0) * CASE offset_parts[2]
        WHEN 'm' THEN 60 WHEN 'h' THEN 3600 WHEN 'd' THEN 86400 WHEN 'w' THEN 7 * 86400
        WHEN 'M' THEN 30 * 86400 WHEN 'y' THEN 365 * 86400 ELSE 1 END);
END
$$;

-- What the header X-Scope-OrgID would say: a tenant, or for a query several with "|" between.  NULL for none.
CREATE OR REPLACE FUNCTION _pprof.org_id() RETURNS text
LANGUAGE sql STABLE PARALLEL SAFE
RETURN nullif(current_setting('pprof.org_id', true), '');
