-- For year.go: pods that send small profiles, and copies of a day that the store has made of them

CREATE SCHEMA year;

CREATE TABLE year.types (name text, is_cumulative boolean, profile pprof);

-- A profile whose samples are those of so many requests, each with an id of its own.
CREATE FUNCTION year.requests(profile pprof, requests integer) RETURNS pprof
LANGUAGE sql
RETURN (SELECT pprof_merge(pprof_set_labels(profile, jsonb_build_object('request_id', gen_random_uuid())))
        FROM generate_series(1, requests));

CREATE FUNCTION year.push(service text, pod text) RETURNS bigint
LANGUAGE sql
RETURN (SELECT pprof_ingest(profile, jsonb_build_object('service_name', service, 'pod', pod), clock_timestamp())
        FROM year.types WHERE name = 'process_cpu');

CREATE FUNCTION year.is_refused(service text, pod text) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
    RETURN year.push(service, pod) = 0;
EXCEPTION WHEN program_limit_exceeded THEN
    RETURN true;
END
$$;

-- What today's pods send in their nth minute.  The first pod is busy.
CREATE FUNCTION year.arrivals(pods integer, minute integer)
RETURNS TABLE (profile pprof, labels jsonb, is_cumulative boolean)
LANGUAGE sql
BEGIN ATOMIC
    SELECT CASE WHEN is_cumulative THEN pprof_scale(profile, minute)
                WHEN name = 'process_cpu' THEN year.requests(profile, CASE pod WHEN 1 THEN 400 ELSE 3 END)
                ELSE profile END,
           jsonb_build_object('__name__', name, 'service_name', 'shop', 'pod', current_date || '-' || pod), is_cumulative
    FROM generate_series(1, pods) AS pod, year.types ORDER BY pod;
END;

CREATE TABLE year.minute AS SELECT * FROM year.arrivals(0, 0);

CREATE PROCEDURE year.send_minute()
LANGUAGE plpgsql AS $$
DECLARE
    arrival record;
BEGIN
    FOR arrival IN TABLE year.minute LOOP
        PERFORM pprof_ingest(arrival.profile, arrival.labels, clock_timestamp(), arrival.is_cumulative);
        COMMIT;
    END LOOP;
END
$$;

-- Keeps in a new schema all that the store now has of the pods that match, but for their baselines.
CREATE PROCEDURE year.keep(original name, pods text)
LANGUAGE plpgsql SET search_path = public AS $$
BEGIN
    EXECUTE format('CREATE SCHEMA %1$I; SET LOCAL search_path = %1$I', original);
    CREATE TABLE sources AS SELECT * FROM profiles.sources WHERE labels ->> 'pod' ~ pods;
    CREATE TABLE series AS SELECT * FROM profiles.series WHERE source_id IN (SELECT id FROM sources);
    CREATE TABLE snapshots AS SELECT * FROM profiles.snapshots WHERE source_id IN (SELECT id FROM sources);
    CREATE TABLE coverage AS SELECT * FROM profiles.coverage WHERE source_id IN (SELECT id FROM sources);
    CREATE TABLE raw_packed AS SELECT * FROM profiles.raw_packed WHERE series_id IN (SELECT id FROM series);
    CREATE TABLE rollups_packed AS SELECT * FROM profiles.rollups_packed WHERE series_id IN (SELECT id FROM series);
    CREATE TABLE dictionaries AS SELECT * FROM profiles.dictionaries
    WHERE id IN (SELECT dictionary_id FROM raw_packed UNION SELECT dictionary_id FROM rollups_packed);
    CREATE TABLE dictionary_parts AS SELECT * FROM profiles.dictionary_parts
    WHERE dictionary_id IN (SELECT id FROM dictionaries);
    ASSERT NOT EXISTS (SELECT FROM profiles.raw_unpacked WHERE series_id IN (SELECT id FROM series))
       AND NOT EXISTS (SELECT FROM profiles.rollups_unpacked WHERE series_id IN (SELECT id FROM series))
       AND NOT EXISTS (SELECT FROM series WHERE present_until = 'infinity'), 'maintenance has not finished with these';
END
$$;

-- The kinds are those of src/pack/envelope.h.
CREATE FUNCTION year.in_dictionary(value _pprof.packed, kind integer, dictionary bigint) RETURNS _pprof.packed
AS '$libdir/pprof', 'pprof_in_dictionary' LANGUAGE c STRICT;

CREATE FUNCTION year.details_of(details _pprof.packed, samples _pprof.packed) RETURNS _pprof.packed
AS '$libdir/pprof', 'pprof_details_of' LANGUAGE c STRICT;

-- Reserves ids for a copy of a table, and gives what to add to the original's.
CREATE FUNCTION year.reserve(original name, relation name) RETURNS bigint
LANGUAGE plpgsql AS $$
DECLARE
    sequence regclass := pg_get_serial_sequence('profiles.' || relation, 'id');
    shift bigint;
BEGIN
    EXECUTE format('SELECT setval($1, nextval($1) + max(id) - min(id)) - max(id) FROM %I.%I', original, relation)
    INTO shift USING sequence;
    RETURN coalesce(shift, 0);
END
$$;

-- Adds what was kept to the store again, as other pods' and some days later.
CREATE PROCEDURE year.copy(original name, days integer)
LANGUAGE plpgsql SET session_replication_role = replica AS $$
DECLARE
    shifts jsonb := (SELECT jsonb_object_agg(t, year.reserve(original, t))
                     FROM unnest('{sources, series, snapshots, dictionaries}'::name[]) AS t);
    labels text := format($l$labels || jsonb_build_object('pod', labels ->> 'pod' || '-%s')$l$, shifts -> 'sources');
    dictionary text := 'dictionary_id + ' || (shifts ->> 'dictionaries');
    statement text;
BEGIN
    EXECUTE format($p$SELECT _pprof.add_partition('profiles', prefix, day + $1)
                      FROM (SELECT date_trunc('day', at) FROM %I.raw_packed LIMIT 1) AS r (day),
                           unnest('{raw, packed}'::text[]) AS prefix$p$, original) USING days * interval '24 hours';
    FOR statement IN
        SELECT format('INSERT INTO profiles.%I (%s) OVERRIDING SYSTEM VALUE SELECT %s FROM %I.%1$I',
                      table_name, string_agg(c, ', '), string_agg(CASE
            WHEN c = 'id' THEN 'id + ' || (shifts ->> table_name)
            WHEN c = 'source_id' THEN c || ' + ' || (shifts ->> 'sources')
            WHEN c = 'series_id' THEN c || ' + ' || (shifts ->> 'series')
            WHEN c = 'snapshot_id' THEN c || ' + ' || (shifts ->> 'snapshots')
            WHEN c = 'dictionary_id' THEN dictionary
            WHEN c = 'details' THEN format('year.details_of(details, year.in_dictionary(samples, 1, %s))', dictionary)
            WHEN udt_name = 'packed' THEN format('year.in_dictionary(%s, %s, %s)', c,
                                                 array_position('{samples, details, labels, names, stacks}', c), dictionary)
            WHEN c = 'labels' AND udt_name = 'jsonb' THEN labels
            WHEN c = 'labels_key' AND table_name = 'sources' THEN format('_pprof.source_key(%s, kind, all_types)', labels)
            WHEN c = 'labels_key' THEN format('_pprof.labels_key(%s)', labels)
            WHEN c IN ('baseline_at', 'baseline_arrived_at') THEN 'NULL'
            WHEN c = 'span' THEN $e$tstzrange(lower(span) + $1, upper(span) + $1, '[]')$e$
            WHEN c = 'hours' THEN 'ARRAY(SELECT unnest(hours) + $1)'
            WHEN c = 'runs' THEN 'ARRAY(SELECT (first_at + $1, last_at + $1, snapshots)::_pprof.run FROM unnest(runs))'
            WHEN udt_name = 'timestamptz' THEN c || ' + $1'
            ELSE c END, ', '), original)
        FROM information_schema.columns, quote_ident(column_name) AS c
        WHERE table_schema = original GROUP BY table_name
    LOOP
        EXECUTE statement USING days * interval '24 hours';
    END LOOP;
END
$$;
