
-- The store: steps that follow the calendar

CREATE OR REPLACE FUNCTION _pprof.check_calendar_step(step interval) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF step <= '0' OR (date_trunc('month', step) <> '0')::integer + (extract(day FROM step) <> 0)::integer
                      + (step <> date_trunc('day', step))::integer > 1 THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('step must be positive, and in months, in days or in hours and less, not %s', step);
    END IF;
END
$$;

-- The edges of the steps that cover a finite range.  Months count from a January, weeks from a Monday, and all
-- else from the Unix epoch.  Only days and months follow the time zone.
CREATE OR REPLACE FUNCTION _pprof.step_edges(range tstzrange, step interval, time_zone text) RETURNS timestamptz[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    months integer := extract(year FROM step) * 12 + extract(month FROM step);
    days integer := extract(day FROM step);
    zone text := CASE WHEN months + days > 0 THEN time_zone ELSE 'UTC' END;
    since timestamp := lower(range) AT TIME ZONE zone;
    first timestamp;
BEGIN
    IF step IS NULL THEN
        RETURN ARRAY[lower(range), upper(range)];
    ELSIF extract(epoch FROM upper(range) - lower(range)) > 8388608 * extract(epoch FROM step) THEN
        RAISE program_limit_exceeded USING
            MESSAGE = 'the range has more than 8388608 steps', HINT = 'Take longer ones.';
    END IF;
    first := CASE WHEN months > 0 THEN date_trunc('month', since) - make_interval(
                      months => (extract(year FROM since) * 12 + extract(month FROM since) - 1)::integer % months)
                  WHEN days > 0 AND days % 7 = 0 THEN date_bin(step, since, timestamp '1970-01-05')
                  ELSE date_bin(step, since, timestamp 'epoch') END;
    RETURN ARRAY(SELECT edge AT TIME ZONE zone
                 FROM generate_series(first - step * (first AT TIME ZONE zone > lower(range))::integer,
                                      upper(range) AT TIME ZONE zone + 2 * step, step) AS edge);
END
$$;

-- The longest buckets that such edges do not cut.  A zone's offset may change, so that of a year is taken.
CREATE OR REPLACE FUNCTION _pprof.grain_of(step interval, time_zone text) RETURNS interval
LANGUAGE sql STABLE
RETURN CASE WHEN step IS NULL THEN NULL WHEN date_trunc('day', step) = '0' THEN step
            ELSE (SELECT CASE WHEN bool_and(seconds = 0) THEN interval '24 hours'
                              WHEN bool_and(seconds % 3600 = 0) THEN '1 hour' ELSE '1 second' END
                  FROM generate_series(now() - interval '1 year', now(), '1 month') AS at,
                       extract(epoch FROM (at AT TIME ZONE time_zone) - (at AT TIME ZONE 'UTC')) AS seconds) END;
