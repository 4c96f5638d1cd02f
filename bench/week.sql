-- For week.go: services that send the generated profiles, and plain tables of the same figures

CREATE SCHEMA week;

CREATE TABLE week.sent (labels jsonb, minute integer, delay interval, profile pprof);

INSERT INTO profiles.owners (owner, function)
VALUES ('early', '\.[A-Ha-h][^.]*$'), ('middle', '\.[I-Qi-q][^.]*$'), ('late', NULL);

-- Takes so many pods of each service from the session's table arrivals.  If they go "in turn", they are one pod.
CREATE PROCEDURE week.deal(services integer, pods integer, in_turn boolean)
LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO week.sent
    SELECT jsonb_build_object('service_name', 'service-' || number % services,
                              'pod', 'pod-' || CASE WHEN in_turn THEN number % services ELSE number END),
           extract(minute FROM at)::integer % 2,
           make_interval(mins => -(number / services) * in_turn::integer,
                         secs => floor(extract(second FROM at) / 20) * 20),
           file::pprof
    FROM arrivals, LATERAL (SELECT substr(pod, 5)::integer) AS p (number)
    WHERE number < services * pods;
END
$$;

-- Those of the last minute, or those before.
CREATE PROCEDURE week.send(noon timestamptz, of_minute integer, are_last boolean)
LANGUAGE plpgsql AS $$
DECLARE
    place tid;
BEGIN
    FOR place IN SELECT ctid FROM week.sent WHERE minute = of_minute AND (delay >= '0') = are_last ORDER BY delay LOOP
        PERFORM pprof_ingest(profile, labels, noon + delay) FROM week.sent WHERE ctid = place;
        COMMIT;
    END LOOP;
END
$$;

-- In seconds.  They are made from the profiles that were sent, and not from the store's rows.
CREATE PROCEDURE week.make_plain_tables(since timestamptz, until timestamptz)
LANGUAGE plpgsql AS $$
BEGIN
    CREATE TABLE IF NOT EXISTS week.merged AS
    SELECT labels ->> 'service_name' AS service, minute, pprof_merge(profile) AS profile FROM week.sent GROUP BY 1, 2;
    CREATE TABLE IF NOT EXISTS week.figures AS
    SELECT service, minute, granularity, name, flat / 1e9::float8 AS flat, cum / 1e9::float8 AS cum
    FROM week.merged, unnest('{functions, packages}'::text[]) AS granularity,
         pprof_top(profile, granularity => granularity)
    UNION ALL
    SELECT service, minute, granularity, NULL, sum(value) / 1e9::float8, sum(value) / 1e9::float8
    FROM week.merged, pprof_samples(profile), unnest('{functions, packages}'::text[]) AS granularity
    WHERE stack = '{}' GROUP BY 1, 2, 3
    UNION ALL
    SELECT service, minute, 'owners', labels ->> '__owner__', sum(value) / 1e9::float8, sum(value) / 1e9::float8
    FROM week.merged, pprof_samples(pprof_attribute(profile, _pprof.owner_rules('profiles'))) GROUP BY 1, 2, 4;

    DROP TABLE IF EXISTS week.functions, week.packages, week.owners;
    CREATE TEMP TABLE days ON COMMIT DROP AS
    SELECT day, (ordinality - 1) % 2 AS minute
    FROM generate_series(since, until - interval '1 s', '1 day') WITH ORDINALITY AS d (day);
    CREATE TABLE week.functions AS
    SELECT service, day, name, flat, cum FROM days JOIN week.figures USING (minute) WHERE granularity = 'functions';
    CREATE TABLE week.packages AS
    SELECT service, day, name, flat, cum FROM days JOIN week.figures USING (minute) WHERE granularity = 'packages';
    CREATE TABLE week.owners AS
    SELECT service, day, name, flat, cum FROM days JOIN week.figures USING (minute) WHERE granularity = 'owners';
END
$$;
