-- The store: labels with very many values.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SET TimeZone = UTC;
SET DateStyle = ISO;
SET IntervalStyle = postgres;
-- Twelve profiles of an hour, with 500 samples each.  No request comes twice, while 3,000 customers all do.
CALL fresh_store();
CREATE FUNCTION pg_temp.send(service text, hour interval) RETURNS numeric LANGUAGE sql AS $$
    SELECT sum(pprof_ingest(profile, jsonb_build_object('service_name', service), t(hour) + n * interval '5 min'))
    FROM generate_series(0, 11) AS n, LATERAL (
        SELECT pprof_agg('{f}', 1, jsonb_build_object('request_id', concat(hour, '/', i), 'customer', 'c' || i % 3000))
        FROM generate_series(n * 500, n * 500 + 499) AS i) AS p (profile) $$;
CREATE FUNCTION pg_temp.rollups() RETURNS TABLE (level text, samples bigint, total bigint, lost text[]) LANGUAGE sql AS $$
    SELECT level, (pprof_info(profile)).samples, pprof_total(profile), lost_labels FROM profiles.rollups ORDER BY 1, bucket $$;
SELECT pg_temp.send('api', '-2 days'), pg_temp.send('api', '-2 days 01:00');
CALL pprof_maintain();

-- Rollups keep the customers and leave out the requests, and health says so.
SELECT * FROM pg_temp.rollups();
SELECT problem, service_name, detail FROM profiles.problems;

-- Raw rows still answer for a request.  Pickers leave it out, as they do a span label.
SELECT shown(pprof_query('{request_id="-2 days/7"}')), pprof_total(pprof_query('{customer="c7"}'));
SELECT ARRAY(SELECT pprof_label_names()), (SELECT count(*) FROM pprof_label_values('customer')),
       (SELECT count(*) FROM pprof_label_values('request_id'));

-- Another service's label of that name is its own affair.
SELECT pprof_ingest(p('f 1 {"request_id": "few"}'), '{"service_name": "batch"}', t('-2 days'));
UPDATE profiles.settings SET raw_retention = '0';
CALL pprof_maintain();
SELECT shown(pprof_query('{service_name="batch", request_id="few"}')), pprof_total(pprof_query('{customer="c7"}'));

-- Without raw rows, a question about a request is refused, and not answered with nothing.
SELECT left(error_of($$SELECT pprof_query('{request_id="-2 days/7"}')$$), 67);
SELECT ARRAY(SELECT pprof_label_values('request_id'));

-- Ids that were packed before they were found out are left out too.
CALL fresh_store();
SELECT pg_temp.send('api', '-2 days');
SELECT _pprof.pack_keys('profiles', 'raw', id, t('-2 days'), _pprof.next_batch('profiles', 'raw', ARRAY[id], t('-2 days'))) > 0
FROM profiles.series;
CALL pprof_maintain();
SELECT * FROM pg_temp.rollups();
SELECT pprof_total(pprof_query('{request_id="-2 days/7"}'));

-- The settings can say that a label must stay.
CALL fresh_store();
UPDATE profiles.settings SET hourly_keep_labels = '{request_id}';
SELECT pg_temp.send('api', '-2 days');
CALL pprof_maintain();
SELECT * FROM pg_temp.rollups();
SELECT problems FROM profiles.health;
