-- Writes small JFR recordings from JSON, for the tests and the fuzzer's seeds.
CREATE SCHEMA jfr;

-- A field is 'name type', with * for the key of a constant and [] for an array.
CREATE FUNCTION jfr.types() RETURNS jsonb RETURN '{
    "boolean": [], "char": [], "int": [], "long": [], "float": [], "double": [], "java.lang.String": [],
    "Symbol": ["string java.lang.String"], "Class": ["name *Symbol"], "Method": ["type *Class", "name *Symbol"],
    "Frame": ["method *Method", "lineNumber int"], "Trace": ["truncated boolean", "frames Frame[]"],
    "Thread": ["osName java.lang.String", "javaName java.lang.String", "virtual boolean"],
    "jdk.ThreadStart": ["thread *Thread"], "State": ["name java.lang.String"],
    "jdk.ActiveSetting": ["startTime long", "id long", "name java.lang.String", "value java.lang.String"],
    "jdk.ExecutionSample": ["startTime long", "sampledThread *Thread", "stackTrace *Trace", "state *State",
                            "spanId long", "spanName long", "contextId long"],
    "jdk.CPUTimeSample": ["stackTrace *Trace", "samplingPeriod long"], "jdk.CPUTimeSamplesLost": ["lostSamples int"],
    "profiler.WallClockSample": ["stackTrace *Trace", "state *State", "samples int"],
    "jdk.ObjectAllocationInNewTLAB": ["stackTrace *Trace", "allocationSize long", "tlabSize long"],
    "jdk.ObjectAllocationOutsideTLAB": ["stackTrace *Trace", "allocationSize long"],
    "jdk.ObjectAllocationSample": ["startTime long", "eventThread *Thread", "stackTrace *Trace", "weight long"],
    "profiler.Malloc": ["stackTrace *Trace", "size long"],
    "profiler.LiveObject": ["stackTrace *Trace", "objectClass *Class", "allocationSize long"],
    "jdk.JavaMonitorEnter": ["duration long", "stackTrace *Trace"],
    "jdk.ThreadPark": ["duration long", "eventThread *Thread", "stackTrace *Trace"]}'::jsonb;

-- Trace 1 is App.main:3, and trace 2 is App.work:7 called from there.
CREATE FUNCTION jfr.pools() RETURNS jsonb RETURN '{
    "Symbol": {"1": {"string": "App"}, "2": {"string": "main"}, "3": {"string": "work"}}, "Class": {"1": {"name": 1}},
    "Method": {"1": {"type": 1, "name": 2}, "2": {"type": 1, "name": 3}},
    "Trace": {"1": {"frames": [{"method": 1, "lineNumber": 3}]},
              "2": {"frames": [{"method": 2, "lineNumber": 7}, {"method": 1, "lineNumber": 3}]}},
    "State": {"1": {"name": "STATE_RUNNABLE"}, "2": {"name": "STATE_SLEEPING"}, "3": {"name": "STATE_DEFAULT"}}}'::jsonb;

CREATE FUNCTION jfr.number(number bigint, width int, compressed boolean) RETURNS bytea LANGUAGE plpgsql AS $$
DECLARE
    bytes bytea := '';
BEGIN
    IF NOT compressed THEN
        RETURN substr(int8send(number), 9 - width);
    END IF;
    WHILE number NOT BETWEEN 0 AND 127 AND length(bytes) < 8 LOOP
        bytes := bytes || set_byte('\x00', 0, (number & 127 | 128)::int);
        number := (number >> 7) & x'01ffffffffffffff'::bigint;
    END LOOP;
    RETURN bytes || set_byte('\x00', 0, number::int);
END $$;

CREATE FUNCTION jfr.id(types jsonb, type text) RETURNS bigint
RETURN (SELECT n + 1 FROM jsonb_object_keys(types) WITH ORDINALITY AS t (name, n) WHERE name = type);

-- A string may also be {"key": 1}, {"utf16": [65]}, or {"bytes": "41", "encoding": 5}.  What is missing is 0 or null.
CREATE FUNCTION jfr.value(types jsonb, type text, value jsonb, compressed boolean) RETURNS bytea LANGUAGE plpgsql AS $$
DECLARE
    width int := CASE WHEN type LIKE '*%' OR type = 'long' THEN 8 WHEN type = 'int' THEN 4 WHEN type = 'char' THEN 2 END;
    bytes bytea := '';
    item jsonb;
    field text;
BEGIN
    IF type LIKE '%[]' THEN
        FOR item IN SELECT jsonb_array_elements(value) LOOP
            bytes := bytes || jfr.value(types, left(type, -2), item, compressed);
        END LOOP;
        RETURN jfr.number(coalesce(jsonb_array_length(value), 0), 4, compressed) || bytes;
    ELSIF width IS NOT NULL THEN
        RETURN jfr.number(CASE jsonb_typeof(value) WHEN 'string' THEN jfr.id(types, value #>> '{}')
                               ELSE coalesce(value::bigint, 0) END, width, compressed);
    ELSIF type IN ('boolean', 'float', 'double') THEN
        RETURN jfr.number(coalesce(value::int, 0), CASE type WHEN 'boolean' THEN 1 WHEN 'float' THEN 4 ELSE 8 END, false);
    ELSIF type <> 'java.lang.String' THEN
        FOR field IN SELECT jsonb_array_elements_text(types -> type) LOOP
            bytes := bytes || jfr.value(types, split_part(field, ' ', 2), value -> split_part(field, ' ', 1), compressed);
        END LOOP;
        RETURN bytes;
    ELSIF value IS NULL OR value = '""' THEN
        RETURN set_byte('\x00', 0, (value IS NOT NULL)::int);
    ELSIF value -> 'key' IS NOT NULL THEN
        RETURN '\x02' || jfr.value(types, 'long', value -> 'key', compressed);
    ELSIF value -> 'utf16' IS NOT NULL THEN
        RETURN '\x04' || jfr.value(types, 'char[]', value -> 'utf16', compressed);
    END IF;
    bytes := coalesce(decode(value ->> 'bytes', 'hex'), convert_to(value #>> '{}', 'UTF8'));
    RETURN set_byte('\x00', 0, coalesce((value ->> 'encoding')::int, 3)) || jfr.number(length(bytes), 4, compressed) || bytes;
END $$;

-- As in the JDK's, a compressed size is padded to four bytes.
CREATE FUNCTION jfr.record(id bigint, body bytea, compressed boolean) RETURNS bytea
RETURN (SELECT CASE WHEN compressed THEN substr(jfr.number(size + (1 << 28), 4, true), 1, 3) || set_byte('\x00', 0, size >> 21)
                    ELSE int4send(size) END || rest
        FROM byteacat(jfr.number(id, 8, compressed), body) AS rest, int4pl(length(rest), 4) AS size);

CREATE FUNCTION jfr.metadata(types jsonb, compressed boolean) RETURNS bytea LANGUAGE sql AS $$
    -- An element is its name, its attributes, and its children.  Here a count is a number, and a word a string.
    WITH token AS (
        SELECT n, token FROM jsonb_array_elements(jsonb_build_array('root', 0, (SELECT count(*) FROM jsonb_each(types))) || (
            SELECT jsonb_path_query_array(jsonb_agg(element ORDER BY id, n), '$[*][*]')
            FROM jsonb_each(types) AS class, jfr.id(types, key) AS id, LATERAL (
                SELECT 0, jsonb_build_array('class', 2, 'name', key, 'id', id::text, jsonb_array_length(value))
                UNION ALL
                SELECT n, jsonb_build_array('field', 4, 'name', split_part(field, ' ', 1),
                                            'class', coalesce(jfr.id(types, btrim(split_part(field, ' ', 2), '*[]')), 999)::text,
                                            'constantPool', (field ~ '\*')::text, 'dimension', (field ~ '\[')::int::text, 0)
                FROM jsonb_array_elements_text(value) WITH ORDINALITY AS t (field, n)) AS t (n, element))
        ) WITH ORDINALITY AS t (token, n)),
    word AS MATERIALIZED (SELECT array_agg(DISTINCT token) AS words FROM token WHERE jsonb_typeof(token) = 'string')
    SELECT jfr.record(0, decode(repeat('00', CASE WHEN compressed THEN 3 ELSE 24 END), 'hex')
                         || jfr.value(types, 'java.lang.String[]', to_jsonb(words), compressed)
                         || (SELECT string_agg(jfr.number(coalesce(array_position(words, token) - 1, token::int), 4, compressed),
                                               '' ORDER BY n) FROM token), compressed)
    FROM word
$$;

CREATE FUNCTION jfr.checkpoint(types jsonb, pools jsonb, compressed boolean) RETURNS bytea
RETURN jfr.record(1, decode(repeat('00', CASE WHEN compressed THEN 4 ELSE 25 END), 'hex') || (
    SELECT jfr.number(count(*), 4, compressed) || string_agg(jfr.number(jfr.id(types, pool.key), 8, compressed) || (
        SELECT jfr.number(count(*), 4, compressed)
               || string_agg(jfr.number(key::bigint, 8, compressed) || jfr.value(types, pool.key, value, compressed), '')
        FROM jsonb_each(pool.value)), '')
    FROM jsonb_each(pools) AS pool), compressed);

-- An event names its type under "is".  Types and pools replace the usual ones.  A tick is a millisecond.
CREATE FUNCTION jfr.chunk(events jsonb, pools jsonb DEFAULT '{}', types jsonb DEFAULT '{}', compressed boolean DEFAULT true,
                          start_second bigint DEFAULT 1000, more_records bytea DEFAULT '') RETURNS bytea LANGUAGE plpgsql AS $$
DECLARE
    all_types jsonb := jfr.types() || types;
    head bytea := jfr.metadata(all_types, compressed) || (
        SELECT coalesce(string_agg(jfr.record(jfr.id(all_types, e ->> 'is'), jfr.value(all_types, e ->> 'is', e, compressed),
                                              compressed), ''), '')
        FROM jsonb_array_elements(events) AS e);
    tail bytea := jfr.checkpoint(all_types, jfr.pools() || pools, compressed) || more_records;
BEGIN
    RETURN '\x464c520000020001' || int8send(68 + length(head) + length(tail)) || int8send(68 + length(head)) || int8send(68)
           || int8send(start_second * 1000000000) || int8send(10000000000) || int8send(0) || int8send(1000)
           || int4send(compressed::int) || head || tail;
END $$;

CREATE FUNCTION jfr.setting(name text, value text, ticks int DEFAULT 0) RETURNS jsonb
RETURN jsonb_build_array(jsonb_build_object('is', 'jdk.ActiveSetting', 'id', 'jdk.ExecutionSample', 'name', name,
                                            'value', value, 'startTime', ticks));

CREATE FUNCTION jfr.enabled(event text, value boolean DEFAULT true) RETURNS jsonb
RETURN jsonb_set(jfr.setting('enabled', value::text), '{0,id}', to_jsonb(event));

-- One event of every kind.
CREATE FUNCTION jfr.every_event() RETURNS jsonb RETURN jfr.setting('period', '20 ms') || '[
    {"is": "jdk.ExecutionSample", "stackTrace": 2, "state": 1}, {"is": "profiler.WallClockSample", "stackTrace": 1, "samples": 3},
    {"is": "jdk.ObjectAllocationInNewTLAB", "stackTrace": 1, "allocationSize": 16, "tlabSize": 4096},
    {"is": "jdk.ObjectAllocationOutsideTLAB", "stackTrace": 2, "allocationSize": 9000},
    {"is": "jdk.ObjectAllocationSample", "stackTrace": 1, "weight": 500}, {"is": "profiler.Malloc", "stackTrace": 1, "size": 8},
    {"is": "profiler.LiveObject", "stackTrace": 2, "objectClass": 1, "allocationSize": 24},
    {"is": "jdk.JavaMonitorEnter", "stackTrace": 1, "duration": 4},
    {"is": "jdk.ThreadPark", "stackTrace": 2, "duration": 5}]';
