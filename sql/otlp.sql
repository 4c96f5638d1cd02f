-- OpenTelemetry's export request.  Protobuf is written with num and msg, by field number.
\pset format unaligned
\pset tuples_only on
CREATE SCHEMA otlp;
SET search_path = otlp, public;

CREATE FUNCTION str(field int, string text) RETURNS bytea RETURN msg(field, convert_to(string, 'UTF8'));
CREATE FUNCTION packed(field int, VARIADIC numbers bigint[]) RETURNS bytea
RETURN (SELECT msg(field, string_agg(varint(n), '')) FROM unnest(numbers) AS n);
CREATE FUNCTION times(count int) RETURNS bytea RETURN msg(5, decode(repeat('0100000000000000', count), 'hex'));
CREATE FUNCTION pair(field int, key text, value bytea) RETURNS bytea RETURN msg(field, str(1, key), msg(2, value));

-- Stack 1 is main;work, with work inlined.  Stack 2 is main and a native frame that has no name.
CREATE FUNCTION dictionary(VARIADIC more bytea[]) RETURNS bytea
RETURN msg(2, VARIADIC ARRAY(SELECT str(5, s) FROM unnest(
        '{"",samples,count,cpu,nanoseconds,main,work,a.c,/bin/app,process.executable.build_id.gnu,thread,service.name,off_cpu,space,bytes}'::text[]) AS s)
    || ARRAY[msg(1, ''), msg(1, num(1, 4096), num(2, 8192), num(3, 64), num(4, 8), packed(5, 1)),
             msg(2, ''), msg(2, msg(3, num(1, 2), num(2, 7)), msg(3, num(1, 1), num(2, 3))), msg(2, msg(3, num(1, 1))),
             msg(2, num(1, 1), num(2, 4100)),
             msg(3, ''), msg(3, num(1, 5), num(3, 7)), msg(3, num(1, 6), num(3, 7)),
             msg(4, ''), msg(6, ''), msg(6, num(1, 9), msg(2, str(1, 'abcd'))),
             msg(7, ''), msg(7, packed(1, 1)), msg(7, packed(1, 3, 2))] || more);
CREATE FUNCTION attribute(key int, value bytea, unit int DEFAULT NULL) RETURNS bytea
RETURN msg(6, num(1, key), msg(2, value), num(3, unit));
CREATE FUNCTION link() RETURNS bytea RETURN msg(4, msg(1, '\x000102030405060708090a0b0c0d0e0f'), msg(2, '\xf0f1f2f3f4f5f6f7'));
CREATE FUNCTION counts() RETURNS bytea RETURN msg(1, num(1, 1), num(2, 2));
CREATE FUNCTION request(profile bytea, more bytea DEFAULT '', resource bytea DEFAULT '', scope bytea DEFAULT '') RETURNS bytea
RETURN msg(1, msg(1, resource), msg(2, msg(1, scope), msg(2, profile))) || dictionary(more);

CREATE FUNCTION rows_of(file bytea, format text DEFAULT NULL) RETURNS SETOF text LANGUAGE plpgsql AS $$
BEGIN
    RETURN QUERY SELECT labels::text || ' ' || shown(profile) FROM pprof_import_all(file, format);
EXCEPTION WHEN OTHERS THEN
    RETURN NEXT SQLSTATE || ' ' || SQLERRM;
END $$;
CREATE FUNCTION sample(fields bytea, more bytea DEFAULT '') RETURNS SETOF text
BEGIN ATOMIC SELECT rows_of(request(counts() || msg(2, num(1, 1), fields), more)); END;
CREATE FUNCTION from_json(request text) RETURNS SETOF text
BEGIN ATOMIC SELECT rows_of(convert_to(request, 'UTF8'), 'otlp'); END;

-- Values are summed, and without values each timestamp counts 1.
SELECT sample(packed(4, 2, 3)), sample(times(3)), sample(packed(4, 2, 7) || times(2));

-- Counts with a period of CPU time become that time.  Frames keep their lines, and mappings their build ids.
SELECT labels, pprof_to_raw(profile)
FROM pprof_import_all(request(counts() || msg(2, num(1, 1), times(2)) || msg(2, num(1, 2), times(1))
    || '\x1900ca9a3b00000000'::bytea || num(4, 5000000000) || msg(5, num(1, 3), num(2, 4)) || num(6, 10)));

-- Other profiles are named after their period's type, else by pprof_type.  No time is made up.
SELECT labels ->> '__name__', pprof_time(profile), pprof_duration(profile), pprof_total(profile)
FROM (VALUES (msg(1, num(1, 12), num(2, 4))), (msg(1, num(1, 3), num(2, 4))),
             (msg(1, num(1, 3), num(2, 4)) || msg(5, num(1, 3), num(2, 4)) || num(6, 10)),
             (counts() || msg(5, num(1, 13), num(2, 14)) || num(6, 512))) AS t (header),
     pprof_import_all(request(header || msg(2, num(1, 1), packed(4, 3))));

-- async-profiler names both types after its engine.  Counts of a clock become time, and hidden classes lose their addresses.
SELECT engine, unit, labels ->> '__name__', substring(pprof_to_raw(profile) FROM 'PeriodType: ([^\n]*)'),
       substring(pprof_to_raw(profile) FROM 'Samples:\n([^\n]*)'), shown(profile)
FROM (VALUES ('itimer', 'count', 'ns'), ('perf_events', 'ns', 'ns'), ('wall', 'count', 'ns'), ('object_sampler', 'bytes', 'bytes'),
             ('object_sampler', 'count', 'bytes'), ('lock_tracer', 'ns', 'ns'), ('perf_events', 'count', 'total')) AS t (engine, unit, period_unit),
     pprof_import_all(request(msg(1, num(1, 15), num(2, 16)) || msg(5, num(1, 15), num(2, 17)) || num(6, 10) || msg(2, num(1, 3), packed(4, 3)),
                              str(5, engine) || str(5, unit) || str(5, period_unit) || str(5, 'LambdaForm$MH.0x7f00.invoke')
                              || msg(3, num(1, 18)) || msg(2, msg(3, num(1, 3))) || msg(7, packed(1, 4))));

-- A gauge is a point at the end of its window, here from second 1 to 6.  A counter keeps the window.
SELECT type, extract(epoch FROM pprof_time(profile))::int, pprof_duration(profile)
FROM unnest('{inuse_space, alloc_space}'::text[]) AS type,
     pprof_import_all(request(msg(1, num(1, 15), num(2, 14)) || '\x1900ca9a3b00000000'::bytea || num(4, 5000000000), str(5, type)));
SELECT rows_of(request(counts() || '\x19ffffffffffffff7f'::bytea || num(4, 1)));

-- Strings and integers of the resource, then of the scope, are labels.  Keys and strings may be indexes.
SELECT rows_of(request(counts(), '',
    pair(1, 'pid', num(3, -7)) || pair(1, 'flag', num(2, 1)) || pair(1, 'process.executable.name', str(1, 'app'))
    || pair(1, '__name__', str(1, 'no')) || msg(1, num(3, 10), msg(2, num(8, 5))),
    pair(3, 'pid', num(3, 8)) || pair(3, 'one', msg(5, msg(1, str(1, 'x')))) || pair(3, 'two', msg(5, msg(1, str(1, 'x')), msg(1, '')))));

-- A sample's service wins over the resource's, and each service is a row.
SELECT rows_of(request(counts() || msg(2, num(1, 1), packed(2, 2), packed(4, 1)) || msg(2, num(1, 1), packed(4, 2))
                       || msg(2, num(1, 1), packed(2, 3), packed(4, 4)) || msg(2, packed(2, 2), packed(4, 8)),
                       attribute(11, str(1, 'web')) || attribute(11, str(1, 'api')), pair(1, 'service.name', str(1, 'api'))));

-- Attributes and links are sample labels.  An integer is a number only if it has a unit; the first of a key wins.
SELECT sample(packed(2, 2, 3, 4) || num(3, 1) || packed(4, 1),
              link() || attribute(10, num(3, 12)) || attribute(13, num(3, 64), 14) || attribute(10, str(1, 'late')));

-- Rows that share a dictionary hold only what they use, and go into a store.
CREATE TABLE shared AS
SELECT * FROM pprof_import_all(dictionary('') || (
    SELECT string_agg(msg(1, msg(1, pair(1, 'process.pid', num(3, pid))),
                          msg(2, msg(2, counts(), msg(2, num(1, pid), times(pid)), msg(5, num(1, 3), num(2, 4)), num(6, 10)))), '')
    FROM generate_series(1, 2) AS pid));
SELECT labels, shown(profile), pprof_to_raw(profile) LIKE '%abcd%' AS has_mapping FROM shared;
CALL fresh_store();
SELECT sum(pprof_ingest(profile, labels, now() - interval '1 min')) FROM shared;
SELECT shown(pprof_query('process_cpu{service_name="unknown_service", "process.pid"="1"}', NULL, NULL));

-- An empty request has no rows.
SELECT (SELECT count(*) FROM rows_of('', 'otlp')), (SELECT count(*) FROM rows_of('\x1200')),
       (SELECT count(*) FROM rows_of(request(''))), (SELECT count(*) FROM from_json('{}')),
       (SELECT count(*) FROM rows_of('{"dictionary":{}}'));

-- 1.8 and 1.9 had values, attributes and link in fields 2, 3 and 4.  Each pair here is one sample, new and old.
SELECT clue, sample(new, more), ARRAY(SELECT sample(new, more)) = ARRAY(SELECT sample(old, more)) AS same
FROM (VALUES ('packed', packed(2, 2) || packed(4, 1), packed(2, 1) || packed(3, 2), attribute(10, str(1, 't'))),
             ('repeated', num(4, 1) || num(4, 1), num(2, 1) || num(2, 1), ''),
             ('no such attribute', num(4, 9) || times(1), num(2, 9) || times(1), ''),
             ('no values', num(4, 1), num(2, 1), link()),
             ('too few values', packed(2, 2) || times(2), packed(2, 1, 1) || num(3, 2) || times(2), attribute(10, str(1, 't'))),
             ('unused attribute', packed(2, 2) || times(1), num(3, 2) || times(1), attribute(10, str(1, 't'))),
             ('unused link', num(3, 1) || times(1), num(4, 1) || times(1), link())) AS t (clue, new, old, more);

-- What could be either is refused, and so is a mixture.
SELECT sample(packed(2, 1) || times(1));
SELECT rows_of(request(counts() || msg(2, packed(4, 1)) || msg(2, packed(2, 1), packed(3, 1))));

-- So are 1.7, with its list of locations, its time or its attributes, and what had no dictionary.
SELECT rows_of(file)
FROM (VALUES (request(counts() || packed(3, 1))), (request(counts() || num(4, 1790000000000000000))),
             (request(counts(), msg(6, str(1, 'key')))),
             (msg(1, msg(2, msg(2, counts(), msg(2, packed(3, 1))))) || msg(2, str(5, ''))),
             (msg(1, msg(2, msg(2, counts(), str(10, '')))))) AS t (file);

-- async-profiler 4.1 sends 1.7, and its string 0 is not empty either.  The version is the cause to name.
SELECT rows_of(msg(1, msg(2, msg(2, counts(), counts(), msg(2, packed(3, 1, 1))))) || msg(2, str(5, 'itimer'), str(5, 'count'), str(5, 'ns')));

-- Unknown fields are skipped.  A pprof file is no request, even if it starts like one; a request is no pprof value.
SELECT rows_of(request(counts() || num(99, 1) || msg(2, num(1, 1), str(9, 'x'), packed(4, 1)), num(8, 1)) || num(3, 1));
SELECT rows_of(msg(1, str(3, 'x'), num(1, 1)) || msg(2, num(2, 5)) || strings('samples'));
SELECT refusal(request(counts()));

-- A resource of 123 bytes starts with a newline and a brace.
SELECT encode(substr(file, 1, 2), 'hex'), (SELECT count(*) FROM pprof_import_all(file))
FROM request(counts(), '', pair(1, 'k', str(1, repeat('x', 100)))) AS file;

-- Errors give the path.
SELECT sample(fields, more)
FROM (VALUES (num(1, 3) || times(1), ''::bytea), (num(1, 3) || times(1), msg(7, packed(1, -1))), ('', ''),
             (num(3, 1) || packed(4, 1), msg(4, msg(2, '\x01'))), (msg(4, '\x80'), ''), (msg(1, '') || times(1), ''),
             (packed(4, 9223372036854775807, 1), ''), ('\x07', '')) AS t (fields, more);
SELECT rows_of(file)
FROM (VALUES (request(msg(2, times(1)))), (request(counts()) || request(counts())), (substr(request(counts()), 1, 40)),
             (request(counts() || num(6, -1))), (msg(2, str(5, 'x'))),
             (request(counts() || msg(2, times(2)) || msg(5, num(1, 3), num(2, 4)) || num(6, 9223372036854775807)))) AS t (file);

-- JSON gives what protobuf does: with either spelling, keys in any order, and integers as numbers or strings.
CREATE TABLE texts AS SELECT $${"dictionary": {
    "stringTable": ["", "samples", "count", "m\u0061in", "thread"], "future": [{"a": null}],
    "stackTable": [{}, {"locationIndices": ["1"]}], "functionTable": [{}, {"nameStrindex": 3}],
    "locationTable": [{}, {"address": "18446744073709551615", "lines": [{"functionIndex": 1, "line": null}]}],
    "linkTable": [{}, {"traceId": "000102030405060708090A0B0C0D0E0F", "spanId": "f0f1f2f3f4f5f6f7"}],
    "attributeTable": [{}, {"value": {"intValue": "-12"}, "keyStrindex": 4}]},
  "resourceProfiles": [{"scopeProfiles": [{"profiles": [{"timeUnixNano": 1790000000000000000,
    "samples": [{"values": ["9007199254740993", 1e1], "stackIndex": 1, "linkIndex": 1, "attributeIndices": [1]}],
    "sampleType": {"typeStrindex": 1, "unitStrindex": 2}}]}],
    "resource": {"attributes": [{"key": "service.name", "value": {"stringValue": "api"}}]}}]}$$ AS camel;
SELECT rows_of(convert_to(camel, 'UTF8')) FROM texts;
SELECT form, pprof_import(convert_to(other, 'UTF8')) = pprof_import(convert_to(camel, 'UTF8')) AS same
FROM texts, LATERAL (VALUES
    ('snake_case', lower(regexp_replace(camel, '([a-z])([A-Z])', '\1_\2', 'g'))),
    ('1.8', replace(replace(camel, '"samples":', '"sample":'), '"lines"', '"line"')),
    ('base64', replace(camel, 'f0f1f2f3f4f5f6f7', '8PHy8/T19vc=')),
    ('CRLF', E'\r\n' || replace(camel, E'\n', E'\r\n'))) AS t (form, other);
SELECT from_json(replace(camel, good, bad))
FROM texts, (VALUES ('1e1', '1.5'), ('"18446744073709551615"', '-1'), ('f0f1', 'f0'), ('"stackIndex": 1', '"stackIndex": 2'),
                    ('"timeUnixNano"', '"timeNanos"'), ('"sampleType": {', '"sampleType": [{'), ('"api"}}]}}]}', '"api"')) AS t (good, bad);

SET client_min_messages = warning;
DROP SCHEMA otlp, profiles CASCADE;

-- A file of JSON may hold several requests, each with its own dictionary.  The first is the Collector's empty one.
\set idle '{"dictionary":{"mappingTable":[{}],"stringTable":[""],"attributeTable":[{"value":{}}],"stackTable":[{}]}}'
SELECT count(*) FROM pprof_import_all(convert_to(:'idle', 'UTF8'));
SELECT pprof_to_folded(profile) = name || ' ' || n || E'\n' AS is_own
FROM pprof_import_all((
    SELECT convert_to(:'idle' || string_agg(format('
        {"resourceProfiles": [{"scopeProfiles": [{"profiles": [{"sampleType": {"typeStrindex": 1}, "samples": [{"stackIndex": 1, "values": [%1$s]}]}]}]}],
         "dictionary": {"stringTable": ["", "events", "f%1$s"], "functionTable": [{}, {"nameStrindex": 2}],
                        "locationTable": [{}, {"lines": [{"functionIndex": 1}]}], "stackTable": [{}, {"locationIndices": [1]}]}}', n), '' ORDER BY n), 'UTF8')
    FROM generate_series(1, 2) AS n)) WITH ORDINALITY AS t (labels, profile, n), concat('f', n) AS name;
SELECT count(*) FROM pprof_import_all(convert_to(repeat(:'idle', 65537), 'UTF8'));
