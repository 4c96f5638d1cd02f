-- The store that the manual's guides read: the last two hours of two services, with a profile for each minute.
-- Several guides start with it, and a second load would double every figure.
SELECT to_regclass('profiles.series') IS NOT NULL AND to_regclass('traffic') IS NOT NULL AS shop_is_loaded \gset
\if :shop_is_loaded
\warn 'The example is here already.  For fresh profiles, load it into an empty database.'
\else

SET client_min_messages = warning;
SELECT pprof_create_store();

INSERT INTO profiles.owners (owner, function)
VALUES ('checkout', '^shop/cart'), ('payments', '^shop/pay'), ('discovery', '^shop/index');

-- CPU and waits are in milliseconds for each minute, so 60,000 is one core.  An hour ago, api went from v1 to v2.
SELECT count(pprof_ingest(profile, labels, at, false))
FROM (SELECT pprof_set_duration(pprof_from_folded(string_agg('main.serve;' || stack || ' ' || value, E'\n'), sample_type, unit),
                                CASE WHEN type <> 'memory' THEN interval '1 min' ELSE '0' END) AS profile,
             jsonb_build_object('__name__', type, 'service_name', service, 'version', version) AS labels,
             now() - (120 - minute) * interval '1 min' AS at
      FROM generate_series(0, 119) AS minute,
           LATERAL (VALUES ('api', 'process_cpu', 'shop/cart.Total', 60000),
                           ('api', 'process_cpu', 'shop/cart.Total;encoding/json.Marshal', 30000),
                           ('api', 'process_cpu', 'shop/pay.Check;regexp.Compile', 30000 * (minute / 60)),
                           ('api', 'memory', 'shop/pay.Load', 50000000),
                           ('api', 'memory', 'shop/cart.Remember;bytes.Clone', 1000000 * minute),
                           ('api', 'mutex', 'shop/cart.Total;sync.(*Mutex).Unlock', 12000),
                           ('api', 'mutex', 'shop/pay.Check;sync.(*Mutex).Unlock', 3000),
                           ('search', 'process_cpu', 'shop/index.Find', 45000),
                           ('search', 'process_cpu', 'shop/index.Find;encoding/json.Unmarshal', 15000)
                   ) AS samples (service, type, stack, value)
           JOIN (VALUES ('process_cpu', 'cpu', 'milliseconds'), ('memory', 'inuse_space', 'bytes'), ('mutex', 'delay', 'milliseconds')
                ) AS types (type, sample_type, unit) USING (type),
           concat('v', CASE service WHEN 'api' THEN 1 + minute / 60 ELSE 1 END) AS version
      GROUP BY minute, service, version, type, sample_type, unit ORDER BY minute) AS profiles;

-- What a tracer adds: samples with the id of their span, and a table of those spans.
SELECT pprof_ingest(pprof_set_duration(pprof_agg(stack::text[], value, jsonb_build_object('span_id', span), 'wall', 'milliseconds'), '1 min'),
                    '{"__name__": "wall", "service_name": "api"}', now() - interval '10 min')
FROM (VALUES ('a1', '{main.serve, shop/pay.Check, net.Dial}', 1900), ('a1', '{main.serve, shop/cart.Total}', 100),
             ('b2', '{main.serve, shop/cart.Total}', 40)) AS samples (span, stack, value);
CREATE TABLE spans AS
SELECT span_id, now() - interval '570 s' AS started, duration
FROM (VALUES ('a1', interval '2 s'), ('b2', '40 ms')) AS s (span_id, duration);

-- What a load balancer knows.
CREATE TABLE traffic AS
SELECT now() - minutes * interval '1 min' AS at, service_name, requests
FROM generate_series(1, 120) AS minutes, (VALUES ('api', 7000), ('search', 1200)) AS t (service_name, requests);
\endif
