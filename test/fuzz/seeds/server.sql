INSERT INTO requests
SELECT convert_to(format(E'POST %s HTTP/1.1\nHost: localhost:1\n%s\n\n', path, headers), 'UTF8') || body
FROM (VALUES
    ('/ingest?name=a%7Bb%3Dc%7D&from=1&format=jfr', E'X-Forwarded-For: [::1]:2, 1.2.3.4\nContent-Type: multipart/form-data; boundary=x',
     E'--x\r\nContent-Disposition: form-data; name="jfr"\r\n\r\nab\r\n--x\r\nContent-Disposition: form-data; name="labels"; filename="f"\r\n\r\n\r\n--x--\r\n'::bytea),
    ('/ingest?name=a', E'Forwarded: for="1.2.3.4:5"\nOrigin: http://localhost:1\nContent-Encoding: gzip', pprof_to_bytea(pprof_from_folded('a 1'))),
    ('/push.v1.PusherService/Push', 'Content-Type: application/proto', '\x0a0f0a060a016112016212050a03616263'),
    ('/push.v1.PusherService/Push', 'Content-Type: application/json',
     '{"series": [{"labels": [{"name": "a", "value": "b"}], "samples": [{"raw_profile": "YW-_Yg", "ID": null}]}]}'),
    ('/v1development/profiles', E'Sec-Fetch-Site: none\nContent-Type: application/x-protobuf', '\x1200'),
    ('/querier.v1.QuerierService/SelectSeries', E'Connect-Timeout-Ms: 5\nContent-Type: application/json',
     '{"profileTypeID": "a", "start": "-1", "end": 2e3, "groupBy": ["a"], "step": 1.5, "aggregation": "TIME_SERIES_AGGREGATION_TYPE_AVERAGE",
       "exemplarType": 7, "stackTraceSelector": {"callSite": [{"name": "f"}], "goPgo": {"keepLocations": 5, "aggregateCallees": true}}}'),
    ('/querier.v1.QuerierService/Diff', 'Content-Type: application/proto', '\x0a090a0161180130043a0012021801')
) AS t (path, headers, body);

INSERT INTO requests VALUES (E'GET /pyroscope/render?query=a&from HTTP/1.1\nHost: [::1]'), ('GET /metrics HTTP/1.0'),
    ('GET /api/top-diff?selector=%27%5C&since= HTTP/1.0'), ('GET /api/download/svg HTTP/1.0'), ('GET /static/client/web/main.js HTTP/1.0');
