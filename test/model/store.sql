-- A plain model of a store, for test/t/019_store_model.pl, and random moves that are made on both.

SELECT pprof_create_store();

-- Every sample that was stored, and has neither been deleted nor expired.
CREATE TABLE samples (service text, tenant text, at timestamptz, value bigint);

-- Before which times a service has no raw rows, hours and days.
CREATE TABLE kept (service text, raw timestamptz, hour timestamptz, day timestamptz);

CREATE TABLE moves (id serial, move text, outcome text);
CREATE TABLE differences (after_move int, what text);

CREATE FUNCTION tenant(number int) RETURNS text RETURN md5(number::text);
CREATE FUNCTION up_to(most int) RETURNS int RETURN floor(random() * (most + 1));
CREATE FUNCTION one_of(VARIADIC choices text[]) RETURNS text RETURN choices[1 + up_to(cardinality(choices) - 1)];

CREATE FUNCTION day_of(at timestamptz) RETURNS timestamptz RETURN date_trunc('day', at, 'UTC');
CREATE FUNCTION since(retention interval) RETURNS timestamptz RETURN coalesce(day_of(now() - retention), '-infinity');

-- Few days and hours, so that profiles share buckets, and ranges cut them.
CREATE FUNCTION some_time() RETURNS timestamptz
RETURN day_of(now()) - (1 + 2 * up_to(3)) * interval '24 hours' + up_to(5) * interval '30 minutes';

CREATE FUNCTION note(move text, outcome text DEFAULT NULL) RETURNS void LANGUAGE sql
AS 'INSERT INTO moves (move, outcome) VALUES ($1, $2)';
CREATE FUNCTION differ(what text) RETURNS void LANGUAGE sql
AS 'INSERT INTO differences SELECT max(id), what FROM moves';

-- Each tenant has functions and labels of its own, which are long enough to be compressed.
CREATE FUNCTION profile_of(tenants text[], value bigint, type text, unit text, label text) RETURNS pprof
RETURN (SELECT pprof_agg(ARRAY['main', repeat('f', 60) || tenant], value,
                         jsonb_build_object(label, tenant, 'path', '/' || tenant), type, unit)
        FROM unnest(tenants) AS tenant);

-- "own" has a source for each tenant, "split" a series, and "mixed" and "heap" only samples.
CREATE FUNCTION send(service text, tenants text[], taken timestamptz) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    value bigint := 1 + up_to(99);
    labels jsonb := jsonb_build_object('service_name', service);
    profile pprof := profile_of(tenants, value, 'n', 'count', 'tenant');
    what text := format('send %s %s at %s', service, tenants, taken);
BEGIN
    IF service = 'own' THEN
        tenants := tenants[:1];
        labels := labels || jsonb_build_object('tenant', tenants[1]);
        profile := profile_of(tenants, value, 'n', 'count', 'owner');
        IF up_to(2) = 0 THEN
            profile := pprof_from_folded('', 'n', 'count');
            tenants := '{}';
        END IF;
    END IF;
    UPDATE profiles.settings SET split_labels = CASE service WHEN 'split' THEN '{tenant}' ELSE '{}' END::text[];
    PERFORM pprof_ingest(profile, labels, taken);
    INSERT INTO samples SELECT service, unnest(tenants), taken, value;
    PERFORM note(what, 'stored');
EXCEPTION WHEN invalid_parameter_value THEN
    PERFORM note(what, 'refused to store');
    PERFORM differ(SQLERRM) FROM kept k, profiles.settings
    WHERE k.service = send.service
      AND taken >= CASE WHEN SQLERRM ~ 'too old' THEN greatest(day, since(daily_retention)) ELSE raw END;
END $$;

-- The next snapshot of a process in which every tenant allocates.
CREATE TABLE heap (at timestamptz, allocated bigint);
CREATE FUNCTION send_heap() RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    tenants text[] := ARRAY[tenant(1), tenant(2), tenant(3)];
    last heap := (SELECT heap FROM heap);
    next heap := (coalesce(last.at, day_of(now()) - interval '48 hours') + interval '20 minutes',
                  coalesce(last.allocated, 0) + 1 + up_to(99));
BEGIN
    UPDATE profiles.settings SET split_labels = '{}';
    PERFORM pprof_ingest(profile_of(tenants, next.allocated, 'alloc_space', 'bytes', 'tenant'),
                         '{"service_name": "heap"}', next.at, true);
    INSERT INTO samples SELECT 'heap', unnest(tenants), next.at, next.allocated - last.allocated
    WHERE last IS NOT NULL;
    UPDATE heap SET (at, allocated) = (next.at, next.allocated);
    PERFORM note('send a snapshot');
END $$;

-- A delete may be refused only if an edge is within the finest bucket that is left.
CREATE FUNCTION remove(of_service text, of_tenant text, since timestamptz, until timestamptz) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    selector text := format('{%s}', concat_ws(', ', 'service_name="' || of_service || '"',
                                              'tenant="' || of_tenant || '"'));
    what text := format('delete %s from %s to %s', selector, since, until);
BEGIN
    PERFORM pprof_delete(selector, since, until);
    DELETE FROM samples
    WHERE (service <> of_service OR tenant <> of_tenant) IS NOT TRUE AND at <@ tstzrange(since, until);
    PERFORM note(what, 'deleted');
EXCEPTION WHEN invalid_parameter_value THEN
    PERFORM note(what, 'refused to delete');
    PERFORM differ(SQLERRM) WHERE NOT EXISTS (
        SELECT FROM kept, unnest(ARRAY[since, until]) AS edge
        WHERE service = coalesce(of_service, service)
          AND (edge < hour AND edge > day_of(edge) OR edge < raw AND edge > date_trunc('hour', edge, 'UTC')));
END $$;

CREATE FUNCTION change_settings() RETURNS void LANGUAGE sql AS $$
    UPDATE profiles.settings SET (raw_retention, hourly_retention, daily_retention) = (
        SELECT raw * interval '1 day', hour * interval '1 day', (greatest(hour, 4) + up_to(6)) * interval '1 day'
        FROM (SELECT raw, raw + up_to(3) FROM up_to(6) AS raw) AS days (raw, hour));
    SELECT note(format('keep %s, %s, %s', raw_retention, hourly_retention, daily_retention)) FROM profiles.settings;
$$;

-- A rule is never taken back, and need not keep its levels in order.
CREATE FUNCTION add_rule(service text) RETURNS void LANGUAGE sql AS $$
    INSERT INTO profiles.retentions
    VALUES (format('{service_name="%s"}', service), nullif(up_to(4), 4) * interval '1 day',
            nullif(up_to(6), 6) * interval '1 day', nullif(4 + up_to(4), 8) * interval '1 day')
    ON CONFLICT DO NOTHING;
    SELECT note(string_agg(r::text, ' ')) FROM profiles.retentions r;
$$;

-- Series are then retired, and snapshots forgotten.
CREATE FUNCTION let_time_pass() RETURNS void LANGUAGE sql AS $$
    UPDATE profiles.series SET last_seen = last_seen - interval '30 days';
    UPDATE profiles.snapshots SET arrived_at = arrived_at - interval '30 days';
    SELECT note('let time pass');
$$;

CREATE FUNCTION check_answers() RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    since timestamptz := day_of(some_time());
BEGIN
    PERFORM differ(format('%s from %s: %s has %s, not %s', service, since, tenant, got.value, expected.value))
    FROM (SELECT service, right(stack[2], 32) AS tenant, sum(value) AS value
          FROM kept, pprof_stacks(pprof_query(format('{service_name="%s"}', service), since)) GROUP BY 1, 2) AS got
         FULL JOIN (SELECT service, tenant, sum(value) AS value FROM samples
                    WHERE at >= since GROUP BY 1, 2) AS expected
         USING (service, tenant)
    WHERE got.value IS DISTINCT FROM expected.value;
END $$;

CREATE FUNCTION check_tables() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM differ(format('%s, %s of %s: %s has %s, not %s', service, level, at, tenant, got.value, expected.value))
    FROM (SELECT s.labels ->> 'service_name' AS service, level, at, right(stack[2], 32) AS tenant, sum(value) AS value
          FROM (SELECT series_id, 'raw' AS level, at, profile FROM profiles.raw
                UNION ALL
                SELECT series_id, level, bucket, profile FROM profiles.rollups) AS r
               JOIN profiles.series s ON s.id = series_id, pprof_stacks(profile)
          GROUP BY 1, 2, 3, 4) AS got
         FULL JOIN (SELECT service, level, bucket AS at, tenant, sum(value) AS value
                    FROM samples JOIN kept USING (service),
                         LATERAL (VALUES ('raw', at, raw), ('hour', date_trunc('hour', at, 'UTC'), hour),
                                         ('day', day_of(at), day)) AS l (level, bucket, since)
                    WHERE at >= since GROUP BY 1, 2, 3, 4) AS expected
         USING (service, level, at, tenant)
    WHERE got.value IS DISTINCT FROM expected.value;
    PERFORM differ('a series has no row: ' || labels::text) FROM profiles.series
    WHERE id NOT IN (SELECT series_id FROM profiles.raw UNION SELECT series_id FROM profiles.rollups);
    PERFORM differ(message) FROM profiles.failures;
END $$;

CREATE PROCEDURE maintain() LANGUAGE plpgsql AS $$
BEGIN
    CALL pprof_maintain();
    UPDATE kept SET (raw, hour, day) = (
        SELECT greatest(raw, since(least(s.raw_retention, r.raw_retention, r.hourly_retention, r.daily_retention))),
               greatest(hour, since(least(s.hourly_retention, r.hourly_retention, r.daily_retention))),
               greatest(day, since(least(s.daily_retention, r.daily_retention)))
        FROM profiles.settings s LEFT JOIN profiles.retentions r ON selector = format('{service_name="%s"}', service));
    DELETE FROM samples s USING kept k WHERE s.service = k.service AND at < day;
    PERFORM note('maintain'), check_tables(), check_answers();
END $$;

CREATE PROCEDURE play(seed int, length int) LANGUAGE plpgsql AS $$
DECLARE
    service text;
    roll int;
    since timestamptz;
BEGIN
    SET client_min_messages = error;
    DROP SCHEMA profiles CASCADE;
    PERFORM pprof_create_store(), setseed(1.0 / seed);
    TRUNCATE samples, kept, differences, heap;
    INSERT INTO kept SELECT unnest('{own, split, mixed, heap}'::text[]), '-infinity', '-infinity', '-infinity';
    INSERT INTO heap DEFAULT VALUES;
    FOR turn IN 1..length LOOP
        service := one_of('own', 'own', 'split', 'mixed');
        roll := CASE WHEN turn <= 10 THEN up_to(8) ELSE up_to(21) END;
        since := some_time();
        IF roll <= 6 THEN
            PERFORM send(service, ARRAY[tenant(1 + up_to(1)), tenant(3)], since + turn * interval '1 s');
        ELSIF roll <= 8 THEN
            PERFORM send_heap();
        ELSIF roll <= 10 THEN
            PERFORM change_settings();
        ELSIF roll <= 12 THEN
            PERFORM add_rule(one_of(service, service, 'heap'));
        ELSIF roll <= 13 THEN
            PERFORM let_time_pass();
        ELSIF roll <= 17 THEN
            PERFORM remove(CASE WHEN roll <= 15 THEN service END, CASE WHEN roll >= 15 THEN tenant(2 + up_to(1)) END,
                           since, since + one_of('30 minutes', '1 hour', '24 hours', '70 hours')::interval);
            PERFORM check_answers();
        ELSE
            CALL maintain();
        END IF;
    END LOOP;
    PERFORM send_heap(), send('own', ARRAY[tenant(1)], day_of(now()) - interval '1 hour'), check_answers();
END $$;

CREATE PROCEDURE remove_tenant(number int) LANGUAGE plpgsql AS $$
BEGIN
    PERFORM remove(NULL, tenant(number), NULL, NULL);
    CALL maintain();
END $$;

CREATE FUNCTION stored(pprof) RETURNS bytea LANGUAGE internal STRICT AS 'byteasend';
CREATE FUNCTION stored(_pprof.packed) RETURNS bytea LANGUAGE internal STRICT AS 'byteasend';
CREATE FUNCTION stored(bytea) RETURNS bytea RETURN $1;
CREATE FUNCTION stored(anyelement) RETURNS bytea LANGUAGE sql AS $$SELECT convert_to($1::text, 'UTF8')$$;

-- Every value in every table of the store, in hex.
CREATE FUNCTION stored_values() RETURNS TABLE (relation name, hex text) LANGUAGE plpgsql AS $$
DECLARE
    query text;
BEGIN
    FOR query IN
        SELECT format('SELECT %L::name, encode(v, ''hex'') FROM %s, unnest(ARRAY[%s]) AS v WHERE v <> ''''', relname,
                      c.oid::regclass, string_agg(format('stored(%I)', attname), ', '))
        FROM pg_class c JOIN pg_attribute ON attrelid = c.oid AND attnum > 0 AND NOT attisdropped
        WHERE relnamespace = 'profiles'::regnamespace AND relkind IN ('r', 'p') AND NOT relispartition
        GROUP BY c.oid, relname
    LOOP
        RETURN QUERY EXECUTE query;
    END LOOP;
END $$;
