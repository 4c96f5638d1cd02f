-- The helpers that every other test uses.  They write protobuf themselves, so that
-- no test input depends on the extension's own writer.
CREATE EXTENSION pprof;

-- The planner takes these helpers' tiny sets to be large, and compiling them would take minutes.
SELECT format('ALTER DATABASE %I SET jit = off', current_database()) AS statement \gset
:statement;

CREATE FUNCTION varint(number bigint) RETURNS bytea LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    bytes bytea := '';
BEGIN
    WHILE number NOT BETWEEN 0 AND 127 LOOP
        bytes := bytes || set_byte('\x00', 0, (number & 127 | 128)::int);
        number := (number >> 7) & x'01ffffffffffffff'::bigint;
    END LOOP;
    RETURN bytes || set_byte('\x00', 0, number::int);
END $$;

-- A number field, a message field, and a string table that starts with the empty string.
CREATE FUNCTION num(field int, number bigint) RETURNS bytea IMMUTABLE STRICT
RETURN varint(field << 3) || varint(number);
CREATE FUNCTION msg(field int, VARIADIC parts bytea[]) RETURNS bytea IMMUTABLE
RETURN (SELECT varint(field << 3 | 2) || varint(length(body)) || body
        FROM (SELECT coalesce(string_agg(part, ''), '') FROM unnest(parts) AS part) AS t (body));
CREATE FUNCTION strings(VARIADIC items text[]) RETURNS bytea IMMUTABLE
RETURN (SELECT string_agg(msg(6, convert_to(item, 'UTF8')), '') FROM unnest(''::text || items) AS item);

-- Samples are written 'a;b 3 30 {"k": "v"}', root first, and joined by "|".  A frame may be
-- name@address, and "-" is the empty stack.  The time is in seconds.
CREATE FUNCTION file_of(samples text, types text DEFAULT 'samples:count', period_type text DEFAULT NULL,
                        at int DEFAULT NULL) RETURNS bytea
LANGUAGE sql IMMUTABLE SET search_path = public AS $$
    WITH sample AS (
        SELECT n, string_to_array(nullif(m[1], '-'), ';') AS frames, string_to_array(trim(m[2]), ' ')::bigint[] AS vals,
               coalesce(m[3], '{}')::jsonb AS labels
        FROM string_to_table(nullif(samples, ''), '|') WITH ORDINALITY AS t (line, n),
             regexp_match(trim(line), '^(\S+)([-0-9 ]+)(\{.*)?$') AS m),
    label AS (SELECT n, key, v FROM sample, jsonb_each(labels), jsonb_path_query(value, '$[*]') AS v),
    frame AS (SELECT coalesce(array_agg(DISTINCT f), '{}') AS list FROM sample, unnest(frames) AS f),
    string AS (SELECT ARRAY(SELECT split_part(unnest(list), '@', 1) FROM frame
                            UNION SELECT unnest(ARRAY[key, v #>> '{}']) FROM label
                            UNION SELECT regexp_split_to_table(concat_ws(' ', types, period_type), '[ :]')) AS pool),
    field AS (
        SELECT 1 AS rank, n, msg(CASE WHEN is_period THEN 11 ELSE 1 END, num(1, array_position(pool, split_part(t, ':', 1))),
                                 num(2, array_position(pool, split_part(t, ':', 2)))) AS bytes
        FROM string, (SELECT *, false FROM string_to_table(types, ' ') WITH ORDINALITY
                      UNION ALL SELECT period_type, 0, true WHERE period_type IS NOT NULL) AS t (t, n, is_period)
        UNION ALL
        SELECT 2, n, msg(2, (SELECT string_agg(num(1, array_position(list, f)), '' ORDER BY depth DESC)
                             FROM unnest(frames) WITH ORDINALITY AS t (f, depth)),
                         (SELECT string_agg(num(2, v), '') FROM unnest(vals) AS v),
                         (SELECT string_agg(msg(3, num(1, array_position(pool, key)),
                                                CASE jsonb_typeof(v) WHEN 'number' THEN num(3, v::bigint)
                                                     ELSE num(2, array_position(pool, v #>> '{}')) END), '')
                          FROM label WHERE label.n = sample.n))
        FROM sample, frame, string
        UNION ALL
        SELECT 3, id, msg(4, num(1, id), num(3, nullif(split_part(f, '@', 2), '')::bigint), msg(4, num(1, id)))
                      || msg(5, num(1, id), num(2, array_position(pool, split_part(f, '@', 1))))
        FROM frame, string, unnest(list) WITH ORDINALITY AS t (f, id)
        UNION ALL SELECT 4, 0, strings(VARIADIC pool) FROM string
        UNION ALL SELECT 5, 0, num(9, at * 1000000000::bigint) WHERE at IS NOT NULL)
    SELECT string_agg(bytes, '' ORDER BY rank, n) FROM field
$$;

CREATE FUNCTION p(samples text, types text DEFAULT 'samples:count', period_type text DEFAULT NULL,
                  at int DEFAULT NULL) RETURNS pprof IMMUTABLE
RETURN file_of(samples, types, period_type, at);

-- The samples in the same notation, sorted.
CREATE FUNCTION shown(profile pprof) RETURNS text IMMUTABLE STRICT
RETURN (SELECT coalesce(string_agg(line, ' | ' ORDER BY line COLLATE "C"), '(no samples)')
        FROM pprof_samples(profile),
             concat_ws(' ', coalesce(nullif(array_to_string(stack, ';'), ''), '-'), array_to_string(all_values, ' '),
                       nullif(labels, '{}')) AS line);

-- A statement's error, with its SQLSTATE.
CREATE FUNCTION error_of(statement text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    detail text;
    hint text;
BEGIN
    EXECUTE statement;
    RETURN 'no error';
EXCEPTION WHEN OTHERS THEN
    GET STACKED DIAGNOSTICS detail = PG_EXCEPTION_DETAIL, hint = PG_EXCEPTION_HINT;
    RETURN concat_ws(E'\n', SQLSTATE || ' ' || SQLERRM, nullif(detail, ''), nullif(hint, ''));
END $$;
CREATE FUNCTION refusal(file bytea) RETURNS text RETURN error_of(format('SELECT %L::bytea::pprof', file));

-- For properties: compared(name, got, expected [, tolerance]) counts its cases, and lists those that differ.
-- A NULL on either side differs, so that two missing answers never agree.
CREATE FUNCTION add_case(cases text[], name text, got anycompatible, expected anycompatible) RETURNS text[] LANGUAGE sql AS $$
    SELECT array_append(cases, CASE WHEN (got = expected) IS NOT TRUE THEN format('%s: got %L, expected %L', name, got, expected) END) $$;
CREATE FUNCTION add_case(cases text[], name text, got numeric, expected numeric, tolerance numeric) RETURNS text[]
RETURN add_case(cases, name, CASE WHEN abs(got - expected) <= tolerance THEN expected ELSE got END, expected);
CREATE FUNCTION list_cases(cases text[]) RETURNS text
RETURN format('%s compared, %s differ', cardinality(cases), cardinality(array_remove(cases, NULL)))
       || array_to_string(''::text || (array_remove(cases, NULL))[:10], E'\n');
CREATE AGGREGATE compared(text, anycompatible, anycompatible) (SFUNC = add_case, STYPE = text[], INITCOND = '{}', FINALFUNC = list_cases);
CREATE AGGREGATE compared(text, numeric, numeric, numeric) (SFUNC = add_case, STYPE = text[], INITCOND = '{}', FINALFUNC = list_cases);
SELECT compared(name, got, expected) AS exactly, compared(name, got, expected, 1) AS within_one
FROM (VALUES ('same', 1, 1), ('near', 2, 1), ('far', 3, 1), ('null', NULL, 1), ('nulls', NULL, NULL)) AS t (name, got, expected);

-- Few names and labels, so that random profiles overlap.  Call setseed first.
CREATE FUNCTION one_of(VARIADIC choices anyarray) RETURNS anyelement LANGUAGE sql AS
'SELECT choices[1 + floor(random() * cardinality(choices))]';
CREATE FUNCTION random_profile(types text, least_value int DEFAULT 0) RETURNS pprof LANGUAGE plpgsql AS $$
DECLARE
    samples text[];
BEGIN
    FOR sample IN 0..floor(random() * 12) LOOP
        samples := samples || concat_ws(' ',
            (SELECT string_agg(one_of('a'::text, 'b', 'c', 'a@1', 'd@2'), ';') FROM generate_series(1, one_of(1, 2, 3, 4))),
            (SELECT string_agg((least_value + floor(random() * 9))::text, ' ') FROM string_to_table(types, ' ')),
            jsonb_strip_nulls(jsonb_build_object(
                'k', one_of('x'::text, 'y', NULL), 'j', one_of('x'::text, NULL), 'bytes', one_of(16, NULL, NULL, NULL),
                'span_id', one_of('s1'::text, 's2', NULL, NULL, NULL, NULL))));
    END LOOP;
    RETURN p(array_to_string(samples, '|'), types);
END $$;

-- What goes in comes out.
SELECT shown(p('a;b 3 30 {"k": "v", "n": [1, 2]} | - 1 -1', 'samples:count cpu:nanoseconds'));

-- For the store: a time so far from the start of today, a CPU and a heap profile, and a quiet drop.
CREATE TABLE suite_start AS SELECT now() AS taken;
GRANT SELECT ON suite_start TO PUBLIC;
CREATE FUNCTION t(shift interval) RETURNS timestamptz STABLE
RETURN (SELECT date_trunc('day', taken, 'UTC') + extract(epoch FROM shift) * interval '1 second' FROM suite_start);
CREATE FUNCTION cpu(samples text, seconds int DEFAULT 10) RETURNS pprof IMMUTABLE
RETURN file_of(samples, 'cpu:nanoseconds') || num(10, seconds * 1000000000::bigint);
CREATE FUNCTION heap(samples text) RETURNS pprof IMMUTABLE
RETURN p(samples, 'alloc_space:bytes inuse_space:bytes');
CREATE PROCEDURE fresh_store() LANGUAGE sql SET client_min_messages = warning AS
'DROP SCHEMA IF EXISTS profiles CASCADE; SELECT pprof_create_store()';

-- For holding the store "many", which has members, to the plain store "one".  A statement names its store as @.
CREATE PROCEDURE on_both(statement text) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE replace(statement, '@', 'one');
    EXECUTE replace(statement, '@', 'many');
END $$;

-- A statement's rows or error, with nine digits of each fraction.
CREATE FUNCTION answer_of(statement text, store name) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    rows text;
BEGIN
    EXECUTE format('SELECT string_agg(r::text, E''\n'') FROM (%s) AS r', replace(statement, '@', store)) INTO rows;
    RETURN (SELECT coalesce(string_agg(coalesce(to_char(m[1]::float8, '9.99999999EEEE'), m[2]), ''), 'no rows')
            FROM regexp_matches(rows, '(\d+(?:\.\d+)?(?:e[-+]\d+)?)|(\D+)', 'g') AS m);
EXCEPTION WHEN OTHERS THEN
    RETURN SQLSTATE || ' ' || replace(SQLERRM, store, '@');
END $$;
