CREATE SCHEMA otlp;
SET search_path = otlp, public;

-- For numbers below 128, and lengths below 16384.
CREATE FUNCTION num(field int, number int) RETURNS bytea RETURN set_byte(set_byte('\x0000', 0, field << 3), 1, number);
CREATE FUNCTION msg(field int, VARIADIC parts bytea[]) RETURNS bytea
RETURN set_byte('\x00', 0, field << 3 | 2) || (SELECT after_length(string_agg(part, '')) FROM unnest(parts) AS part);

-- One request with every table, whose samples are in each layout, packed and not.
INSERT INTO files
SELECT 'otlp',
       msg(1, msg(1, msg(1, msg(1, 'process.executable.name'), msg(2, msg(1, 'app'))), msg(1, num(3, 1), msg(2, num(3, 7)))),
           msg(2, msg(1, msg(3, msg(1, 'k'), msg(2, msg(5, msg(1, num(8, 2)))))),
               msg(2, msg(1, num(1, 1), num(2, 2)), samples, '\x190100000000000000', num(4, 9),
                   msg(5, num(1, 3), num(2, 4)), num(6, 10), num(11, 1))))
       || msg(2, msg(5, ''), msg(5, 'samples'), msg(5, 'count'), msg(5, 'cpu'), msg(5, 'nanoseconds'), msg(5, 'service.name'),
              msg(5, 'process.executable.build_id.gnu'), msg(1, ''), msg(1, num(1, 1), num(2, 9), num(4, 1), num(5, 1)),
              msg(2, ''), msg(2, num(1, 1), num(2, 5)), msg(2, msg(3, num(1, 1), num(2, 3)), msg(3, num(1, 1)), num(4, 3)),
              msg(3, ''), msg(3, num(1, 1), num(2, 2), num(3, 3), num(4, 1)),
              msg(4, ''), msg(4, msg(1, '0123456789abcdef'), msg(2, '01234567')),
              msg(6, ''), msg(6, num(1, 6), msg(2, msg(1, 'ab'))), msg(6, num(1, 5), msg(2, num(8, 3))),
              msg(6, num(1, 2), msg(2, num(3, 4)), num(3, 4)), msg(7, ''), msg(7, msg(1, '\x010200')))
FROM (VALUES (msg(2, num(1, 1), msg(2, '\x0203'), num(3, 1), msg(4, '\x0102')) || msg(2, msg(5, '01234567'))),
             (msg(2, num(1, 1), msg(2, '\x05'), msg(3, '\x0203'), num(4, 1))),
             (msg(2, num(1, 1), num(2, 2), num(3, 1), '\x290100000000000000'))) AS t (samples);

INSERT INTO files VALUES ('otlp', convert_to(
    '{"resourceProfiles":[{"resource":{"attributes":[{"key":"service.name","value":{"stringValue":"\u00e9"}}]},'
    '"scope_profiles":[{"scope":{"attributes":[{"keyStrindex":1,"value":{"arrayValue":{"values":[{"intValue":"-1"}]}}}]},'
    '"profiles":[{"sampleType":{"typeStrindex":1,"unitStrindex":2},"timeUnixNano":"1","durationNano":1e3,"period":null,'
    '"samples":[{"stackIndex":1,"attributeIndices":[0],"linkIndex":1,"values":["2"],"timestampsUnixNano":[3]}],"x":[{}]}]}]}],'
    '"dictionary":{"stringTable":["","off_cpu","nanoseconds"],"mappingTable":[{"memoryLimit":"9","attributeIndices":[0]}],'
    '"locationTable":[{"address":"1","lines":[{"line":2}]}],"functionTable":[{"nameStrindex":1}],'
    '"linkTable":[{},{"traceId":"000102030405060708090a0b0c0d0e0f","spanId":"8PHy8/T19vc="}],'
    '"attributeTable":[{"keyStrindex":1,"value":{"stringValueStrindex":2}}],"stackTable":[{},{"locationIndices":[0,0]}]}}',
    'UTF8'));

RESET search_path;
